//! Sums of different games in normal play, where each term has an engine of its own.

use std::any::Any;
use std::fmt::Debug;
use std::marker::PhantomData;

use crate::engine::interface::{Engine, MoveOf, PositionOf};
use crate::error::Error;
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::sum::mixed::{Mixed, Mixing};
use crate::sum::mixed_move::{MixedMove, MixedUndo};
use crate::sum::mixed_term::Term;
use crate::sum::of_one_game::Sum;

/// A sum of different games in normal play, each with its own engine and memo. [`Mixed`] has its
/// methods.
///
/// # Examples
///
/// ```
/// use impartial::games::{Kayles, Nim, Take};
/// use impartial::{sum::MixedSum, Solver};
///
/// let mut sum = MixedSum::new();
/// let nim = sum.push(Solver::new(Nim::<u64>::new()), [15, 5]);
/// sum.push(Solver::new(Kayles::<u64>::new()), [70]);
///
/// let best = sum.winning_move()?.expect("15 ^ 5 ^ 6 is not zero");
/// assert_eq!((best.term(), best.mv()), (nim, Some(&Take(12u64))));
/// sum.play(&best)?;
/// assert!(sum.outcome()?.is_loss());
/// # Ok::<(), impartial::Error>(())
/// ```
pub type MixedSum<'a> = Mixed<OwnEngines<'a>>;

/// Values add by XOR, so the terms need share nothing. `'a` is the lifetime of what they borrow.
#[derive(Debug, Default)]
pub struct OwnEngines<'a>(PhantomData<&'a ()>);

impl<'a> Mixing for OwnEngines<'a> {
    type Value = Nimber;
    type Term = dyn Term<Nimber> + 'a;

    fn prepare(&mut self, _: &mut [Box<Self::Term>], _: &mut dyn FnMut()) -> Result<(), Error> {
        Ok(())
    }

    fn is_prepared(&self) -> bool {
        true
    }

    fn note_undo(&mut self, _: &Self::Term, _: &MixedUndo) {}

    fn limit_all(&mut self, terms: &mut [Box<Self::Term>], edit: &mut dyn FnMut(Limits) -> Limits) {
        terms.iter_mut().for_each(|term| term.limit(edit));
    }

    fn shared_steps(&self) -> u64 {
        0
    }
}

impl<'a> Mixed<OwnEngines<'a>> {
    /// Adds a term in normal play, and returns its index, which never changes. Takes O(positions).
    pub fn push<E: Engine<Value = Nimber> + Send + 'a>(
        &mut self,
        engine: E,
        positions: impl IntoIterator<Item = PositionOf<E>>,
    ) -> usize
    where
        PositionOf<E>: Any + Debug + Send,
        MoveOf<E>: Any + Debug + PartialEq + Send + Sync,
    {
        self.push_sum(Sum::new(engine, positions))
    }

    /// Adds a whole sum as a term, such as one from [`Sum::from_parts`], and returns its index.
    pub fn push_sum<E: Engine<Value = Nimber> + Send + 'a>(&mut self, sum: Sum<E>) -> usize
    where
        PositionOf<E>: Any + Debug + Send,
        MoveOf<E>: Any + Debug + PartialEq + Send + Sync,
    {
        self.push_term(Box::new(sum))
    }

    /// The Grundy value: the XOR of the terms' values.
    pub fn grundy(&mut self) -> Result<Nimber, Error> {
        self.start_query()?;
        self.total_without(None)
    }

    /// The Grundy value of one term, or `None` if there is no such term.
    pub fn term_grundy(&mut self, term: usize) -> Result<Option<Nimber>, Error> {
        self.terms.get_mut(term).map(|term| term.term_total()).transpose()
    }

    /// Every move that leaves the sum with the given value, lazily and term by term.
    pub fn moves_to(
        &mut self,
        value: Nimber,
    ) -> Box<dyn Iterator<Item = Result<MixedMove, Error>> + '_> {
        self.wins_beside(value)
    }
}
