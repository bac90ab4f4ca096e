//! Checking a sample of loaded entries against the rules, one move deep.
//!
//! A name for the rules is easily left unchanged when they change. But then some entries are no
//! longer the mex of their options' entries, and in most games a great many are not.

use std::mem::size_of_val;

use crate::error::Error;
use crate::game::closed_forms::closed_value;
use crate::game::{ImpartialGame, Options};
use crate::nimber::mex::mex;
use crate::outcome::Outcome;
use crate::support::footprint::owned_bytes;

/// A sample has the first entries of a list, and about this many others.
const FIRST: usize = 64;
const SPREAD: u64 = 1024;
/// The most options and parts that a check lists for one position, and for all of them.
const MOST_EACH: usize = 1 << 16;
const MOST_IN_ALL: usize = 1 << 20;
/// The fractional part of the golden ratio, in 64 bits.
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// Whether an entry of a list belongs to the sample. The golden ratio keeps it from falling into
/// step with a period of the game.
pub(crate) fn is_sampled(index: usize, length: usize) -> bool {
    let threshold = (u64::MAX / length.max(1) as u64).saturating_mul(SPREAD);
    index < FIRST || (index as u64).wrapping_mul(GOLDEN_RATIO) <= threshold
}

/// A sample in an order in which any first part is spread over the whole, since the work allowed
/// may not suffice for all of it.
pub(crate) fn scattered<T>(sample: &[T]) -> impl Iterator<Item = &T> {
    let mut order: Vec<usize> = (0..sample.len()).collect();
    order.sort_by_key(|&index| (index as u64).wrapping_mul(GOLDEN_RATIO));
    order.into_iter().map(|index| &sample[index])
}

/// Refuses data that contradicts what an engine has found by itself.
pub(crate) fn check_agrees(agrees: bool) -> Result<(), Error> {
    let reason = "it contradicts what is solved already, so it belongs to other rules";
    agrees.then_some(()).ok_or_else(|| Error::unreadable(reason))
}

/// Refuses data in which an entry does not follow from those of its options.
pub(crate) fn check_follows(follows: bool) -> Result<(), Error> {
    let reason = "an entry does not follow from the game's moves, so the rules or hooks differ";
    follows.then_some(()).ok_or_else(|| Error::unreadable(reason))
}

/// What is known of a value: that it is `least`, or only that it is no less. The default says
/// nothing.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Floor {
    pub(crate) least: u128,
    pub(crate) is_exact: bool,
}

impl Floor {
    fn of_outcome(outcome: Outcome) -> Self {
        Self { least: outcome.is_win().into(), is_exact: outcome.is_loss() }
    }

    /// Whether both can be true of one position.
    pub(crate) fn agrees(self, other: Self) -> bool {
        let is_below = |low: Self, high: Self| low.is_exact && low.least < high.least;
        !is_below(self, other) && !is_below(other, self)
    }

    /// Whether it says all that the other says.
    pub(crate) fn implies(self, other: Self) -> bool {
        self == other || !other.is_exact && self.least >= other.least
    }

    /// Of a disjunctive sum in normal play.
    fn plus(self, other: Self) -> Self {
        let zero = Self::of_outcome(Outcome::Loss);
        match (self, other) {
            (only, rest) | (rest, only) if rest == zero => only,
            _ if self.is_exact && other.is_exact => {
                Self { least: self.least ^ other.least, ..self }
            }
            _ => Self::default(),
        }
    }

    /// The mex rule, as far as it goes.
    fn of_options(options: &[Self]) -> Self {
        let values = options.iter().filter(|option| option.is_exact).map(|option| option.least);
        let least = mex(values).get();
        Self { least, is_exact: options.iter().all(|one| one.is_exact || one.least > least) }
    }
}

/// The options of a position, each as its parts with their numbers of copies.
pub(crate) type OptionParts<P> = Vec<Vec<(P, u64)>>;

/// Lists the options of sampled positions, within a fixed amount of work.
pub(crate) struct Audit<'a, G: ImpartialGame> {
    game: &'a G,
    options: OptionParts<G::Position>,
    /// What is left for the current position, and for all.
    left: usize,
    left_in_all: usize,
}

impl<G: ImpartialGame> Options<G::Position> for Audit<'_, G> {
    fn push_copies(&mut self, wholes: impl IntoIterator<Item = (G::Position, u64)>) {
        let game = self.game;
        let split = |(whole, copies)| game.split(whole).into_iter().map(move |part| (part, copies));
        let parts = wholes.into_iter().filter(|&(_, copies)| copies > 0).flat_map(split);
        let parts: Vec<_> = parts.take(self.left).collect();
        let owned: usize =
            parts.iter().map(|(part, _)| size_of_val(part) + owned_bytes(part)).sum();
        self.left = self.left.saturating_sub(1 + parts.len() + owned / 64);
        if self.left > 0 {
            self.options.push(parts);
        }
    }

    fn is_full(&self) -> bool {
        self.left == 0
    }
}

impl<'a, G: ImpartialGame> Audit<'a, G> {
    pub(crate) fn new(game: &'a G) -> Self {
        Self { game, options: Vec::new(), left: 0, left_in_all: MOST_IN_ALL }
    }

    /// The split options of a position, unless they are too many or the game refuses it.
    pub(crate) fn options_of(
        &mut self,
        position: &G::Position,
    ) -> Option<OptionParts<G::Position>> {
        let allowed = self.left_in_all.min(MOST_EACH);
        if allowed == 0 || self.game.validate(position).is_err() {
            return None;
        }
        self.left = allowed;
        self.game.options(position, self);
        self.left_in_all -= allowed - self.left;
        Some(std::mem::take(&mut self.options)).filter(|_| self.left > 0)
    }

    /// What a position's options say of it, given what is `stored` of their parts. In misère play,
    /// where a `finished` game is won, the value 0 stands for a loss and closed forms do not hold.
    pub(crate) fn derive(
        &mut self,
        position: &G::Position,
        finished: Outcome,
        mut stored: impl FnMut(&G::Position) -> Floor,
    ) -> Option<Floor> {
        let game = self.game;
        let options = self.options_of(position)?;
        if options.is_empty() {
            return Some(Floor::of_outcome(finished));
        }
        let mut of_option = |parts: &Vec<(G::Position, u64)>| match (finished, &parts[..]) {
            (_, []) => Floor::of_outcome(finished),
            (Outcome::Win, [(part, 1)]) => stored(part),
            (Outcome::Win, _) => Floor::default(),
            (Outcome::Loss, _) => {
                let odd = parts.iter().filter(|(_, copies)| copies % 2 == 1);
                let floors = odd.map(|(part, _)| with_closed_forms(game, part, &mut stored));
                floors.fold(Floor::of_outcome(finished), Floor::plus)
            }
        };
        Some(Floor::of_options(&options.iter().map(&mut of_option).collect::<Vec<_>>()))
    }
}

fn with_closed_forms<G: ImpartialGame>(
    game: &G,
    part: &G::Position,
    mut stored: impl FnMut(&G::Position) -> Floor,
) -> Floor {
    if let Some(value) = closed_value(game, part) {
        return Floor { least: value.get(), is_exact: true };
    }
    let known = Some(stored(part)).filter(|&floor| floor != Floor::default());
    known.or_else(|| game.known_outcome(part).map(Floor::of_outcome)).unwrap_or_default()
}
