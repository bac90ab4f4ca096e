//! Serde for the types that have invariants. Each is read through its public constructor.

use std::ops::RangeInclusive;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::Error;
use crate::game::Parts;
use crate::games::coins::{CoinRule, Grunt, Turn, TurnUpTo};
use crate::games::{BoundedNim, Chomp, Cram, Drawing, MooresNim, NodeKayles, Ordinal, Staircase};
use crate::graph::Graph;
use crate::heap::{HeapGame, HeapMove};
use crate::misere::Genus;
use crate::nimber::heap_size::HeapSize;
use crate::nimber::Nimber;
use crate::support::buffered::Number;

/// Stores each type as its notation.
macro_rules! as_text {
    ($($name:ty),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
                output.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                String::deserialize(input)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_text!(Nimber, Ordinal, HeapGame, Cram);

/// Stores a type as named fields, each given with its type and how to get it from `$own`.
/// `$build` makes the type from those fields again, and returns a `Result`.
macro_rules! as_fields {
    (
        $name:ident $(<$size:ident>)?,
        |$own:ident| { $($(#[$how:meta])? $field:ident: $kind:ty = $get:expr),* },
        $build:expr
    ) => {
        const _: () = {
            mod stored {
                #[derive(serde::Serialize, serde::Deserialize)]
                #[serde(deny_unknown_fields)]
                pub(super) struct $name $(<$size>)? { $($(#[$how])? pub(super) $field: $kind),* }
            }

            impl $(<$size: HeapSize + Serialize>)? Serialize for $name $(<$size>)? {
                fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
                    let $own = self;
                    stored::$name { $($field: $get),* }.serialize(output)
                }
            }

            impl<'de $(, $size: HeapSize + Deserialize<'de>)?> Deserialize<'de>
                for $name $(<$size>)?
            {
                fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                    let stored::$name { $($field),* } = Deserialize::deserialize(input)?;
                    $build.map_err(D::Error::custom)
                }
            }
        };
    };
}

as_fields!(
    BoundedNim<T>,
    |game| {
        #[serde(deserialize_with = "crate::support::buffered::number", bound(deserialize = "T: serde::Deserialize<'de>"))]
        least: T = *game.amounts().start(),
        #[serde(deserialize_with = "crate::support::buffered::number")]
        most: T = *game.amounts().end()
    },
    Self::from_amounts(least..=most)
);
as_fields!(
    Chomp,
    |game| {
        rows: usize = game.rows(&game.start()).len(),
        columns: usize = game.rows(&game.start())[0]
    },
    Self::new(rows, columns)
);
as_fields!(
    NodeKayles,
    |game| { vertices: usize = game.vertices(), edges: Vec<(usize, usize)> = game.edges().collect() },
    Self::new(vertices, edges)
);
as_fields!(
    Graph,
    |game| { vertices: usize = game.vertices(), edges: Vec<(usize, usize)> = game.edges().collect() },
    Self::new(vertices, edges)
);
as_fields!(Grunt, |rule| { coins: usize = rule.last_coin() as usize }, Self::new(coins));
as_fields!(
    TurnUpTo,
    |rule| { most_coins: usize = rule.most_coins(), coins: usize = rule.last_coin() as usize },
    Self::new(most_coins, coins)
);
as_fields!(
    Drawing,
    |drawing| { ground: usize = drawing.ground(), edges: Vec<(usize, usize)> = drawing.edges().to_vec() },
    Self::new(ground, edges)
);
as_fields!(
    Staircase,
    |stairs| {
        #[serde(deserialize_with = "crate::support::buffered::numbers")]
        steps: Vec<u128> = stairs.steps().to_vec()
    },
    Self::new(steps)
);
as_fields!(
    HeapMove,
    |mv| {
        #[serde(deserialize_with = "crate::support::buffered::number")]
        taken: u128 = mv.taken(),
        #[serde(deserialize_with = "crate::support::buffered::numbers")]
        parts: Vec<u128> = mv.parts().to_vec()
    },
    Self::new(taken, &parts).ok_or("a move leaves at most three heaps")
);
as_fields!(
    Turn,
    |turn| { runs: Vec<(u64, u64)> = turn.runs().iter().cloned().map(|run| run.into_inner()).collect() },
    turn_of(runs)
);

fn turn_of(runs: Vec<(u64, u64)>) -> Result<Turn, Error> {
    let runs: Vec<RangeInclusive<u64>> =
        runs.into_iter().map(|(first, last)| first..=last).collect();
    let is_apart =
        |pair: &[RangeInclusive<u64>]| *pair[0].end() < pair[1].start().saturating_sub(1);
    if runs.iter().any(RangeInclusive::is_empty) || !runs.windows(2).all(is_apart) {
        return Err(Error::invalid("runs of coins must increase, with gaps between them"));
    }
    Ok(Turn(runs))
}

impl<T: HeapSize> Serialize for MooresNim<T> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        self.most_heaps().serialize(output)
    }
}

impl<'de, T: HeapSize> Deserialize<'de> for MooresNim<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Self::new(usize::deserialize(input)?).map_err(D::Error::custom)
    }
}

impl<P: Serialize> Serialize for Parts<P> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        // Some formats need the length first.
        self.counted().collect::<Vec<_>>().serialize(output)
    }
}

impl<'de, P: Deserialize<'de>> Deserialize<'de> for Parts<P> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let parts: Vec<(Number<P>, u64)> = Vec::deserialize(input)?;
        Ok(Self::from_copies(parts.into_iter().map(|(part, copies)| (part.0, copies))))
    }
}

impl Serialize for Genus {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_str(self)
    }
}
