//! What a run of the laws has checked.

use std::fmt;

use crate::laws::law::Law;

/// How the cases of one law were dealt with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// The law.
    pub law: Law,
    /// The cases that were played out in full.
    pub checked: u32,
    /// The cases that were too large for that, and were checked one step deep or on smaller
    /// positions that play reaches.
    pub reduced: u32,
    /// The cases that led to no check.
    pub skipped: u32,
}

/// The [`Coverage`] of every law, from [`Laws::report`](crate::laws::Laws::report). It prints as a
/// table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report(pub(super) Vec<Coverage>);

impl Report {
    /// A row for each law, in the order of [`Law::ALL`].
    #[must_use]
    pub fn rows(&self) -> &[Coverage] {
        &self.0
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "law              checked  reduced  skipped")?;
        self.0.iter().try_for_each(|Coverage { law, checked, reduced, skipped }| {
            writeln!(f, "{:15} {checked:8} {reduced:8} {skipped:8}", format!("{law:?}"))
        })
    }
}
