//! The laws, and what is said when one fails.

use std::fmt::{self, Debug};

/// A claim about positions G, H and K of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Law {
    /// Every optional method agrees with `moves` and `play`, wherever play or a hook can lead from G.
    HooksAgree,
    /// The value of G is zero exactly when minimax loses it. The search and the misère solver agree
    /// with minimax too.
    ZeroIsLoss,
    /// The literal sum G + H has the XOR of their values.
    SumIsXor,
    /// G plus the nim-heap of its value is lost.
    NimHeapCancels,
    /// G + H and H + G both have the value of the literal sum.
    SumsCommute,
    /// (G + H) + K and G + (H + K) both have the value of the literal sum.
    SumsAssociate,
    /// Adding the game with no moves changes nothing.
    EmptyIsNeutral,
    /// G + H + H has the outcome of G.
    PairsCancel,
    /// The second player wins G + G by copying each move, and the solver finds that.
    MirrorWins,
    /// Following the solver's winning moves in G + H beats any opponent.
    WinningMovesWin,
}

impl Law {
    /// Every law, in the order in which [`Laws::check`](crate::laws::Laws::check) takes them.
    pub const ALL: &'static [Self] = &[
        Self::HooksAgree,
        Self::ZeroIsLoss,
        Self::SumIsXor,
        Self::NimHeapCancels,
        Self::SumsCommute,
        Self::SumsAssociate,
        Self::EmptyIsNeutral,
        Self::PairsCancel,
        Self::MirrorWins,
        Self::WinningMovesWin,
    ];

    /// How many positions it names.
    pub(super) fn arity(self) -> usize {
        match self {
            Self::SumsAssociate => 3,
            Self::SumIsXor | Self::SumsCommute | Self::PairsCancel | Self::WinningMovesWin => 2,
            _ => 1,
        }
    }
}

/// A law that does not hold, or could not be checked.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation<P> {
    /// The law.
    pub law: Law,
    /// The smallest counterexample found: G, H and K, as many as the law names, or two positions
    /// that a hook confuses. Empty if the law could not be checked.
    pub positions: Vec<P>,
    /// What went wrong.
    pub reason: String,
    /// The settings that repeat the run, if there was a run.
    pub(super) repeat: Option<Repeat>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Repeat {
    pub(super) seed: u64,
    pub(super) cases: u32,
    /// Whether a setting came from the environment, so that the code alone may not repeat the run.
    pub(super) needs_environment: bool,
}

impl fmt::Display for Repeat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "\nTo repeat this, set PROPTEST_RNG_SEED={} and PROPTEST_CASES={}.",
            self.seed, self.cases
        )
    }
}

impl<P: Debug> fmt::Display for Violation<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = if self.positions.is_empty() { "could not be checked" } else { "fails" };
        write!(f, "{:?} {verdict}", self.law)?;
        for (name, position) in [" for G", ", H", ", K"].iter().zip(&self.positions) {
            write!(f, "{name} = {position:?}")?;
        }
        write!(f, ": {}", self.reason)?;
        self.repeat
            .filter(|repeat| repeat.needs_environment)
            .map_or(Ok(()), |repeat| write!(f, "{repeat}"))
    }
}

/// As `Display`, so that `unwrap` reads well, and always with the way to repeat the run.
impl<P: Debug> Debug for Violation<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)?;
        self.repeat
            .filter(|repeat| !repeat.needs_environment)
            .map_or(Ok(()), |repeat| write!(f, "{repeat}"))
    }
}

impl<P: Debug> std::error::Error for Violation<P> {}
