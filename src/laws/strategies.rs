//! Random values, positions and games.

use proptest::collection::vec;
use proptest::prelude::{any, prop_oneof};
use proptest::sample::Index;
use proptest::strategy::Strategy;

use crate::game::ImpartialGame;
use crate::games::{BoundedNim, MisereHeaps};
use crate::nimber::heap_size::HeapSize;
use crate::nimber::Nimber;

/// Nimbers of every bit length, shrinking toward zero.
pub fn nimbers() -> impl Strategy<Value = Nimber> + Clone {
    let of_length = |(bits, value): (u32, u128)| value & u128::MAX >> (128 - bits);
    prop_oneof![0..16u128, (1..=128u32, any::<u128>()).prop_map(of_length)].prop_map(Nimber::new)
}

fn sizes<T: HeapSize>(least: u128, most: T) -> impl Strategy<Value = T> + Clone {
    let most = most.widen().max(least);
    prop_oneof![2 => least..=most.min(4), 5 => least..=most, 1 => (most - least).saturating_sub(2) + least..=most].prop_map(T::narrow)
}

/// Up to `count` heaps of up to `largest` counters, for Nim, Kayles or any other heap game.
/// Both ends of the range come up often. Shrinks toward fewer and smaller heaps.
pub fn heaps<T: HeapSize>(count: usize, largest: T) -> impl Strategy<Value = Vec<T>> + Clone {
    vec(sizes(0, largest), 0..=count)
}

/// The same as [`heaps`], as positions of misère Nim.
pub fn misere_heaps<T: HeapSize>(
    count: usize,
    largest: T,
) -> impl Strategy<Value = MisereHeaps<T>> + Clone {
    heaps(count, largest).prop_map(MisereHeaps::new)
}

/// Rules of bounded Nim that take at most `most` counters, shrinking toward "take one".
pub fn bounded_nims<T: HeapSize>(most: T) -> impl Strategy<Value = BoundedNim<T>> + Clone {
    let rules = |(a, b): (T, T)| BoundedNim::from_amounts(a.min(b)..=a.max(b)).ok();
    (sizes(1, most), sizes(1, most)).prop_filter_map("the bounds are positive and ordered", rules)
}

/// A game given by a list of options for each of the positions `0..=start`.
///
/// An option has up to two parts, all smaller than its position. A move is an option's index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FiniteGame {
    options: Vec<Vec<Vec<usize>>>,
}

impl FiniteGame {
    /// The largest position.
    #[must_use]
    pub fn start(&self) -> usize {
        self.options.len() - 1
    }
}

impl ImpartialGame for FiniteGame {
    type Position = usize;
    type Move = usize;

    fn moves(&self, &position: &usize) -> impl Iterator<Item = usize> {
        0..self.options.get(position).map_or(0, Vec::len)
    }

    fn play(&self, &position: &usize, &mv: &usize) -> impl IntoIterator<Item = usize> {
        let option = self.options.get(position).and_then(|options| options.get(mv));
        option.into_iter().flatten().copied()
    }
}

/// Random games whose [`start`](FiniteGame::start) is at most `largest`, with up to five options
/// a position. Shrinks toward fewer positions, options and parts.
///
/// # Examples
///
/// ```
/// use impartial::laws::{finite_games, Law};
/// use proptest::prelude::*;
///
/// proptest!(ProptestConfig::with_cases(8), |(game in finite_games(5))| {
///     Law::ZeroIsLoss.check(&game, &[game.start()])?;
/// });
/// ```
pub fn finite_games(largest: usize) -> impl Strategy<Value = FiniteGame> + Clone {
    let option = prop_oneof![3 => vec(any::<Index>(), 1), 1 => vec(any::<Index>(), 0..=2)];
    vec(vec(option, 0..=5), 0..=largest).prop_map(|positions| {
        let mut options = vec![Vec::new()];
        for choices in positions {
            let parts =
                |option: &Vec<Index>| option.iter().map(|part| part.index(options.len())).collect();
            options.push(choices.iter().map(parts).collect());
        }
        FiniteGame { options }
    })
}
