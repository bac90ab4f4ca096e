//! Why a command gave no answer.

use std::io::{self, Write};

use impartial::Error;

#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    /// A limit was reached or a file failed: exit status 1.
    Stopped(String),
    /// Bad usage or input: exit status 2.
    Input(String),
    /// The reader has seen enough.
    ClosedPipe,
}

impl Failure {
    pub fn input(message: impl Into<String>) -> Self {
        Self::Input(message.into())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Parse { .. } | Error::Invalid { .. } | Error::IllegalMove { .. } => {
                Self::Input(error.to_string())
            }
            _ => Self::Stopped(error.to_string()),
        }
    }
}

/// Errors of reading name their file where they arise, so this one is of writing.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Stopped(format!("cannot write the output: {error}")),
        }
    }
}

/// Says something on standard error that does not change the answer.
pub fn warn(message: &str) {
    // The answer does not depend on whether anyone is listening.
    let _ = writeln!(io::stderr(), "warning: {message}");
}
