//! The library's sums behind one front, so that a command need not know which one it has.

use std::any::Any;
use std::fmt::Debug;

use impartial::games::{Ordinal, TransfiniteNim};
use impartial::misere::MixedMisereSum;
use impartial::sum::{Engine, MixedMove, MixedSum, Playable};
use impartial::{Error, ImpartialGame, Nimber, Opponent, Outcome};

use crate::effort::Effort;
use crate::failure::Failure;

/// The shares of the [spare budget](Effort::spare) for the values of several terms. A lone term
/// has one, since it is the values that explain the answer for a sum.
const SHARES_OF_A_SUM: u64 = 32;

/// A game whose positions and moves a mixed sum can hold.
pub trait Ruleset:
    ImpartialGame<Position = <Self as Ruleset>::Summand, Move = <Self as Ruleset>::Choice>
    + Clone
    + Send
    + 'static
{
    type Summand: Any + Debug + Clone + Send;
    type Choice: Any + Debug + PartialEq + Send + Sync;
}

impl<G: ImpartialGame + Clone + Send + 'static> Ruleset for G
where
    G::Position: Debug + Send,
    G::Move: Debug + PartialEq + Send + Sync,
{
    type Summand = G::Position;
    type Choice = G::Move;
}

pub enum Sum {
    Normal(MixedSum<'static>),
    Misere(Box<MixedMisereSum<'static>>),
    /// One term, whose moves are the ordinals that they leave. With infinitely many of those, it
    /// is no [`ImpartialGame`].
    Transfinite(Vec<Ordinal>),
}

/// The Grundy values of a sum in normal play.
pub struct Values {
    pub terms: Vec<Nimber>,
    pub total: Nimber,
}

pub struct Verdict {
    pub outcome: Outcome,
    /// `None` where values do not add up, or only the outcome is within reach.
    pub values: Option<Values>,
    pub best: Option<MixedMove>,
}

/// What takes back one move.
pub enum Undo {
    Normal(<MixedSum<'static> as Playable>::Undo),
    Misere(<MixedMisereSum<'static> as Playable>::Undo),
    Transfinite { heap: usize, was: Ordinal },
}

fn transfinite_in_a_sum() -> Failure {
    Failure::input("transfinite Nim must be the only term, in normal play")
}

impl Sum {
    /// The empty sum.
    pub fn new(is_misere: bool) -> Self {
        if is_misere {
            Self::Misere(Box::default())
        } else {
            Self::Normal(MixedSum::new())
        }
    }

    pub fn is_misere(&self) -> bool {
        matches!(self, Self::Misere(_))
    }

    /// Adds a term, and returns its index. Only normal play needs the engine.
    pub fn push<G: Ruleset, E: Engine<Game = G, Value = Nimber> + Send + 'static>(
        &mut self,
        game: G,
        positions: Vec<G::Position>,
        engine: impl FnOnce(G, &[G::Position]) -> Result<E, Failure>,
    ) -> Result<usize, Failure> {
        match self {
            Self::Normal(sum) => Ok(sum.push(engine(game, &positions)?, positions)),
            Self::Misere(sum) => Ok(sum.push(game, positions)),
            Self::Transfinite(_) => Err(transfinite_in_a_sum()),
        }
    }

    /// Makes heaps of transfinite Nim the first and last term.
    pub fn push_transfinite(&mut self, heaps: Vec<Ordinal>) -> Result<(), Failure> {
        if !matches!(self, Self::Normal(sum) if !has_term(sum, 0)) {
            return Err(transfinite_in_a_sum());
        }
        *self = Self::Transfinite(heaps);
        Ok(())
    }

    /// The summands of a term that was pushed with positions of type `P`.
    pub fn positions<P: Any>(&self, term: usize) -> &[P] {
        let positions = match self {
            Self::Normal(sum) => sum.positions(term),
            Self::Misere(sum) => sum.positions(term),
            Self::Transfinite(heaps) => {
                (heaps as &dyn Any).downcast_ref::<Vec<P>>().map(Vec::as_slice)
            }
        };
        positions.expect("a term is asked only for the type that it was given")
    }

    /// The number of summands in a term.
    pub fn summands(&self, term: usize) -> usize {
        match self {
            Self::Normal(sum) => sum.copies(term).map_or(0, <[u64]>::len),
            Self::Misere(sum) => sum.copies(term).map_or(0, <[u64]>::len),
            Self::Transfinite(heaps) => heaps.len(),
        }
    }

    /// Runs a query with a progress bar and a patience of its own.
    fn watched<T>(&mut self, effort: &Effort, query: impl FnOnce(&mut Self) -> T) -> T {
        match self {
            Self::Normal(sum) => sum.set_limits(effort.watched()),
            Self::Misere(sum) => {
                sum.set_limits(effort.watched());
                sum.set_quotient_limits(effort.watched_for_a_while());
            }
            Self::Transfinite(_) => {}
        }
        let result = query(self);
        // Dropping the limits clears their progress bar.
        match self {
            Self::Normal(sum) => sum.set_limits(effort.limits()),
            Self::Misere(sum) => {
                sum.set_limits(effort.limits());
                sum.set_quotient_limits(effort.limits());
            }
            Self::Transfinite(_) => {}
        }
        result
    }

    pub fn solve(&mut self, effort: &Effort) -> Result<Verdict, Error> {
        let values = match self {
            Self::Normal(sum) => values_within_reach(sum, effort)?,
            _ => None,
        };
        let outcome = self.watched(effort, |sum| match sum {
            Self::Normal(sum) => sum.outcome(),
            Self::Misere(sum) => sum.outcome(),
            Self::Transfinite(heaps) => Ok(TransfiniteNim::outcome(heaps)),
        })?;
        Ok(Verdict { outcome, values, best: self.winning_move(effort)? })
    }

    /// Fails now if a query in the course of a game is likely to.
    pub fn check_playable(&mut self, effort: &Effort) -> Result<(), Error> {
        self.watched(effort, |sum| match sum {
            // After a move in another term, a term's outcome is not enough.
            Self::Normal(sum) if has_term(sum, 1) => sum.grundy().map(drop),
            _ => Ok(()),
        })?;
        self.winning_move(effort).map(drop)
    }

    pub fn winning_move(&mut self, effort: &Effort) -> Result<Option<MixedMove>, Error> {
        self.watched(effort, |sum| match sum {
            Self::Normal(sum) => sum.winning_move(),
            Self::Misere(sum) => sum.winning_move(),
            Self::Transfinite(heaps) => {
                Ok(TransfiniteNim::winning_move(heaps).map(|mv| MixedMove::new(0, mv.heap, mv.to)))
            }
        })
    }

    /// Up to `most` winning moves. An error is the last item.
    pub fn winning_moves(&mut self, effort: &Effort, most: usize) -> Vec<Result<MixedMove, Error>> {
        // Closed forms may give one move at once where finding the others would never end.
        self.watched(effort, |sum| match sum {
            Self::Normal(sum) => {
                sum.set_limits(effort.watched_for_a_while());
                sum.winning_moves().take(most).collect()
            }
            Self::Misere(sum) => {
                sum.set_limits(effort.watched_for_a_while());
                sum.winning_moves().take(most).collect()
            }
            Self::Transfinite(heaps) => {
                let moves = TransfiniteNim::winning_moves(heaps).take(most);
                moves.map(|mv| Ok(MixedMove::new(0, mv.heap, mv.to))).collect()
            }
        })
    }

    pub fn is_over(&self) -> bool {
        match self {
            Self::Normal(sum) => sum.moves().next().is_none(),
            Self::Misere(sum) => sum.moves().next().is_none(),
            Self::Transfinite(heaps) => heaps.iter().all(|heap| *heap == Ordinal::default()),
        }
    }

    /// The opponent's move, or `None` if the game is over. Transfinite Nim has no random move, so
    /// there it always plays its best.
    pub fn choose(
        &mut self,
        opponent: &mut Opponent,
        effort: &Effort,
    ) -> Result<Option<MixedMove>, Error> {
        self.watched(effort, |sum| match sum {
            Self::Normal(sum) => opponent.choose(sum),
            Self::Misere(sum) => opponent.choose(&mut **sum),
            Self::Transfinite(heaps) => {
                let zero = Ordinal::default();
                let any = heaps.iter().position(|heap| *heap > zero).map(|heap| (heap, zero));
                let best = TransfiniteNim::winning_move(heaps).map(|mv| (mv.heap, mv.to));
                Ok(best.or(any).map(|(heap, to)| MixedMove::new(0, heap, to)))
            }
        })
    }

    pub fn play(&mut self, mv: &MixedMove) -> Result<Undo, Error> {
        match self {
            Self::Normal(sum) => sum.play_undoably(mv).map(Undo::Normal),
            Self::Misere(sum) => sum.play_undoably(mv).map(Undo::Misere),
            Self::Transfinite(heaps) => match (heaps.get_mut(mv.summand()), mv.mv::<Ordinal>()) {
                (Some(heap), Some(to)) if to < heap => {
                    let was = std::mem::replace(heap, to.clone());
                    Ok(Undo::Transfinite { heap: mv.summand(), was })
                }
                _ => Err(Error::IllegalMove { reason: "not a smaller ordinal".to_owned() }),
            },
        }
    }

    pub fn undo(&mut self, undo: Undo) -> Result<(), Error> {
        match (self, undo) {
            (Self::Normal(sum), Undo::Normal(undo)) => sum.undo(undo),
            (Self::Misere(sum), Undo::Misere(undo)) => sum.undo(undo),
            (Self::Transfinite(heaps), Undo::Transfinite { heap, was }) => {
                heaps[heap] = was;
                Ok(())
            }
            _ => unreachable!("a sum keeps its kind while it is played"),
        }
    }
}

fn has_term(sum: &MixedSum<'_>, term: usize) -> bool {
    sum.copies(term).is_some()
}

fn values(sum: &mut MixedSum<'_>) -> Result<Values, Error> {
    let total = sum.grundy()?;
    let terms = (0..).map_while(|term| sum.term_grundy(term).transpose());
    Ok(Values { terms: terms.collect::<Result<_, _>>()?, total })
}

/// The values, unless a closed form gives the outcome and they would take real work.
fn values_within_reach(sum: &mut MixedSum<'_>, effort: &Effort) -> Result<Option<Values>, Error> {
    let steps_before = sum.steps();
    sum.set_limits(effort.limits().with_steps(0));
    let is_outcome_free = sum.outcome().is_ok() && sum.steps() == steps_before;
    if is_outcome_free {
        let shares = if has_term(sum, 1) { SHARES_OF_A_SUM } else { 1 };
        sum.set_limits(effort.spare(shares));
        return Ok(values(sum).ok());
    }
    sum.set_limits(effort.watched());
    values(sum).map(Some)
}
