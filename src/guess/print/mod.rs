//! Writing a rule down, for people and for the compiler.

mod code;
mod heap_function;
mod prime_functions;
pub(crate) mod rust;
mod terms;
pub(crate) mod words;
