//! Heap games through the public API. The kernels have their own tests in `src/heap/tests.rs`.

mod checkpoints;
mod published;
mod rules;
