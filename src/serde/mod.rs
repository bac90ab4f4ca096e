//! The serde forms that no derive can give.

pub mod as_text;
mod forms;
