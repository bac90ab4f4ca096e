//! Tuples of games are games.

use std::fmt;
use std::marker::PhantomData;

use crate::error::Error;
use crate::game::closed_forms::{closed_value, has_many_moves, KnownMoves, FEW_MOVES};
use crate::game::vetting::refuse_misere;
use crate::game::{ImpartialGame, Options};
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::support::boxing::boxed_iterator;

/// A position of a tuple of two to four games. Tuples nest for more.
///
/// It converts from a tuple of positions. It holds an `Option` for each game, because a move may
/// leave several parts, each of which belongs to one game alone.
///
/// All the games share one memo, whose keys are as wide as the whole tuple. Where that costs too
/// much, [`MixedSum`](crate::sum::MixedSum) gives each game its own.
///
/// # Examples
///
/// ```
/// use impartial::games::{Kayles, Nim, Take};
/// use impartial::{sum::OneOf2, Solver};
///
/// let mut solver = Solver::new((Nim::<u8>::new(), Kayles::<u64>::new()));
/// let position = (9, 70).into();
/// assert_eq!(solver.grundy(&position)?.get(), 9 ^ 6);
/// assert_eq!(solver.winning_move(&position)?, Some(OneOf2::First(Take(3))));
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TuplePosition<T>(T);

impl<T> TuplePosition<T> {
    /// The position in each game, or `None` for a game that has no share in this part.
    pub fn get(&self) -> &T {
        &self.0
    }
}

/// Passes on the options of one summand as options of the tuple.
struct Lift<'a, O, P, Q, F> {
    options: &'a mut O,
    wrap: F,
    /// The other summands, if there are any.
    others: Option<Q>,
    part: PhantomData<P>,
}

impl<O: Options<Q>, P, Q: Clone, F: Fn(P) -> Q> Options<P> for Lift<'_, O, P, Q, F> {
    #[inline]
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (P, u64)>) {
        let parts = parts.into_iter().map(|(part, copies)| ((self.wrap)(part), copies));
        let others = self.others.clone().map(|others| (others, 1));
        self.options.push_copies(parts.chain(others));
    }

    fn is_full(&self) -> bool {
        self.options.is_full()
    }
}

/// The moves of one game that may change its value by XOR with `change`.
fn moves_changing<'a, G: ImpartialGame>(
    game: &'a G,
    part: &'a G::Position,
    change: Nimber,
) -> Box<dyn Iterator<Item = G::Move> + 'a> {
    let own = game.known_value(part);
    match game.known_moves(part, own.unwrap_or_default() ^ change) {
        KnownMoves::Candidates(list) => list(change),
        KnownMoves::All(moves) if own.is_some() => Box::new(moves.into_iter()),
        _ => boxed_iterator(game.moves(part)),
    }
}

/// Whether a game knows of a move to `value` that would be dear to find among its candidates.
fn has_shortcut<G: ImpartialGame>(game: &G, part: &G::Position, value: Nimber) -> bool {
    let is_dear = || closed_value(game, part).is_none() || has_many_moves(game, part);
    match game.known_moves(part, value) {
        KnownMoves::Any(_) | KnownMoves::Counted(..) => is_dear(),
        KnownMoves::All(_) => game.known_value(part).is_none() && is_dear(),
        KnownMoves::Unknown | KnownMoves::Candidates(_) => false,
    }
}

/// A move to `value` from a game's closed forms, for moves or else for values.
fn closed_move<G: ImpartialGame>(game: &G, part: &G::Position, value: Nimber) -> Option<G::Move> {
    let by_values = || {
        let change = game.known_value(part)? ^ value;
        let leaves_value = |mv: &G::Move| {
            let parts = game.play_copies(part, mv).into_iter();
            let values = parts.map(|(part, copies)| Some(game.known_value(&part)?.times(copies)));
            values.sum::<Option<Nimber>>() == Some(value)
        };
        moves_changing(game, part, change).take(FEW_MOVES).find(leaves_value)
    };
    match game.known_moves(part, value) {
        KnownMoves::Unknown | KnownMoves::Candidates(_) => by_values(),
        known => known.first(),
    }
}

/// The position that has `$part` in game `$i` and nothing else.
macro_rules! alone {
    ($i:tt, $part:expr) => {{
        let mut position = Self::Position::default();
        position.0.$i = Some($part);
        position
    }};
}

/// The position without game `$i`, if anything is left.
macro_rules! without {
    ($i:tt, $position:expr) => {{
        let mut others = $position.clone();
        others.0.$i = None;
        Some(others).filter(|others| *others != Self::Position::default())
    }};
}

macro_rules! tuple_game {
    ($name:ident, $count:literal, $($i:tt $game:ident $variant:ident),*) => {
        /// A move in one game of a tuple.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
        pub enum $name<$($game),*> {
            $(
                /// A move in that game.
                $variant($game),
            )*
        }

        impl<$($game: fmt::Display),*> fmt::Display for $name<$($game),*> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$variant(mv) => write!(f, "game {}: {mv}", $i + 1),)*
                }
            }
        }

        impl<$($game),*> From<($($game,)*)> for TuplePosition<($(Option<$game>,)*)> {
            fn from(positions: ($($game,)*)) -> Self {
                Self(($(Some(positions.$i),)*))
            }
        }

        impl<$($game: ImpartialGame),*> ImpartialGame for ($($game,)*)
        where
            $($game::Move: PartialEq,)*
        {
            type Position = TuplePosition<($(Option<$game::Position>,)*)>;
            type Move = $name<$($game::Move),*>;

            fn moves(&self, position: &Self::Position) -> impl Iterator<Item = Self::Move> {
                std::iter::empty()$(.chain(
                    position.0.$i.iter().flat_map(|part| self.$i.moves(part)).map($name::$variant)
                ))*
            }

            fn play(&self, position: &Self::Position, mv: &Self::Move) -> impl IntoIterator<Item = Self::Position> {
                let parts = self.play_copies(position, mv).into_iter();
                parts.flat_map(|(part, copies)| (0..copies).map(move |_| part.clone()))
            }

            fn play_copies(&self, position: &Self::Position, mv: &Self::Move) -> impl IntoIterator<Item = (Self::Position, u64)> {
                let others = match mv {
                    $($name::$variant(_) => without!($i, position),)*
                };
                std::iter::empty()$(.chain(
                    match (&position.0.$i, mv) {
                        (Some(part), $name::$variant(mv)) => Some(self.$i.play_copies(part, mv)),
                        _ => None,
                    }
                    .into_iter()
                    .flatten()
                    .map(|(part, copies)| (alone!($i, part), copies))
                ))*
                .chain(others.map(|others| (others, 1)))
            }

            fn is_legal(&self, position: &Self::Position, mv: &Self::Move) -> bool {
                match mv {
                    $($name::$variant(mv) => position.0.$i.iter().any(|part| self.$i.is_legal(part, mv)),)*
                }
            }

            fn validate(&self, position: &Self::Position) -> Result<(), Error> {
                refuse_misere(self.is_misere())?;
                $(position.0.$i.iter().try_for_each(|part| self.$i.validate(part))?;)*
                Ok(())
            }

            fn is_misere(&self) -> bool {
                $(self.$i.is_misere())||*
            }

            fn always_ends(&self) -> bool {
                $(self.$i.always_ends())&&*
            }

            fn options(&self, position: &Self::Position, options: &mut impl Options<Self::Position>) {
                $(if let Some(part) = &position.0.$i {
                    self.$i.options(part, &mut Lift {
                        options: &mut *options,
                        wrap: |part| alone!($i, part),
                        others: without!($i, position),
                        part: PhantomData,
                    });
                })*
            }

            fn split(&self, position: Self::Position) -> impl IntoIterator<Item = Self::Position> {
                std::iter::empty()$(.chain(
                    position.0.$i.into_iter().flat_map(|whole| self.$i.split(whole)).map(|part| alone!($i, part))
                ))*
            }

            fn known_value(&self, position: &Self::Position) -> Option<Nimber> {
                let mut total = Nimber::ZERO;
                $(if let Some(part) = &position.0.$i {
                    total ^= self.$i.known_value(part)?;
                })*
                Some(total)
            }

            fn known_outcome(&self, position: &Self::Position) -> Option<Outcome> {
                if 0 $(+ u8::from(position.0.$i.is_some()))* == 1 {
                    $(if let Some(part) = &position.0.$i {
                        return self.$i.known_outcome(part);
                    })*
                }
                None
            }

            fn known_moves<'a>(&'a self, position: &'a Self::Position, value: Nimber) -> KnownMoves<'a, Self::Move> {
                let values = [$(position.0.$i.as_ref().map_or(Some(Nimber::ZERO), |part| closed_value(&self.$i, part))),*];
                // What a move in one game must leave there, if the others' values are known.
                let wanted = |game: usize| {
                    let mut others = values.iter().enumerate().filter(|(index, _)| *index != game);
                    others.try_fold(value, |wanted, (_, other)| Some(wanted ^ (*other)?))
                };
                let mut is_closed = false;
                $(if let (Some(part), Some(wanted)) = (&position.0.$i, wanted($i)) {
                    is_closed |= has_shortcut(&self.$i, part, wanted);
                })*
                $(if let (Some(part), Some(wanted), true) = (&position.0.$i, wanted($i), is_closed) {
                    if let Some(mv) = closed_move(&self.$i, part, wanted) {
                        return KnownMoves::Any(Some($name::$variant(mv)));
                    }
                })*
                match values.into_iter().sum::<Option<Nimber>>() {
                    Some(own) if is_closed && own <= value => KnownMoves::Any(None),
                    _ => KnownMoves::candidates(move |change| {
                        std::iter::empty()$(.chain(
                            position.0.$i.iter().flat_map(move |part| moves_changing(&self.$i, part, change)).map($name::$variant)
                        ))*
                    }),
                }
            }

            fn working_bytes(&self, position: &Self::Position, listed: usize, mv: Option<&Self::Move>) -> usize {
                0$(.max(match (&position.0.$i, mv) {
                    (Some(part), None) => self.$i.working_bytes(part, listed, None),
                    (Some(part), Some($name::$variant(mv))) => self.$i.working_bytes(part, listed, Some(mv)),
                    _ => 0,
                }))*
            }

            fn reduce(&self, position: Self::Position) -> Self::Position {
                TuplePosition(($(position.0.$i.map(|part| self.$i.reduce(part)),)*))
            }

            fn difficulty(&self, position: &Self::Position) -> u64 {
                0u64$(.saturating_add(position.0.$i.as_ref().map_or(0, |part| self.$i.difficulty(part))))*
            }

            fn dense_index(&self, position: &Self::Position) -> Option<usize> {
                if 0 $(+ u8::from(position.0.$i.is_some()))* == 1 {
                    $(if let Some(part) = &position.0.$i {
                        return self.$i.dense_index(part)?.checked_mul($count)?.checked_add($i);
                    })*
                }
                None
            }
        }
    };
}

tuple_game!(OneOf2, 2, 0 A First, 1 B Second);
tuple_game!(OneOf3, 3, 0 A First, 1 B Second, 2 C Third);
tuple_game!(OneOf4, 4, 0 A First, 1 B Second, 2 C Third, 3 D Fourth);
