//! Runs the code blocks of the pages under `docs/` as doc tests.

#[doc = include_str!("../docs/guide.md")]
mod guide {}
