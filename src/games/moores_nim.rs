//! Moore's Nim.

use std::marker::PhantomData;

use crate::error::Error;
use crate::game::closed_forms::KnownMoves;
use crate::game::ImpartialGame;
use crate::games::nim::NimMove;
use crate::nimber::heap_size::HeapSize;
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// Moore's Nim: take counters from at least one heap and at most k.
///
/// The heaps are lost exactly when every binary column holds a multiple of k + 1 ones. Only the
/// outcome has this closed form; a Grundy value takes a [`Solver`](crate::Solver) and small heaps.
/// A position is all the heaps, and a move lists its changes in the order of the heaps.
///
/// It is also known as Nim_k, or index-k Nim.
///
/// # Examples
///
/// ```
/// use impartial::games::MooresNim;
///
/// assert!(MooresNim::<u32>::new(2)?.outcome(&[5, 5, 5]).is_loss());
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MooresNim<T = u64> {
    most: usize,
    heap: PhantomData<T>,
}

fn changes<T: HeapSize>(heaps: &[T], after: &[T]) -> Vec<NimMove<T>> {
    let all =
        heaps.iter().zip(after).enumerate().map(|(heap, (&from, &to))| NimMove { heap, from, to });
    all.filter(|change| change.from != change.to).collect()
}

impl<T: HeapSize> MooresNim<T> {
    /// A move may change up to `heaps` heaps.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if that is zero.
    pub fn new(heaps: usize) -> Result<Self, Error> {
        let rules = (heaps > 0).then_some(Self { most: heaps, heap: PhantomData });
        rules.ok_or(Error::invalid("a move must be allowed at least one heap"))
    }

    /// The most heaps that a move may change.
    #[cfg(feature = "serde")]
    pub(crate) fn most_heaps(&self) -> usize {
        self.most
    }

    /// Whether the player to move wins, in O(heaps x bits).
    pub fn outcome(&self, heaps: &[T]) -> Outcome {
        Outcome::win_if(self.winning_move(heaps).is_some())
    }

    /// A winning move, or `None` if the heaps are lost. Takes O(heaps x bits).
    pub fn winning_move(&self, heaps: &[T]) -> Option<Vec<NimMove<T>>> {
        let mut after: Vec<u128> = heaps.iter().map(|heap| heap.widen()).collect();
        // Heaps that have lost a higher bit, so that their lower bits are free to choose.
        let mut free: Vec<usize> = Vec::new();
        let modulus = self.most.saturating_add(1);
        for bit in (0..u128::BITS - after.iter().max()?.leading_zeros()).rev().map(|bit| 1 << bit) {
            let ones: Vec<usize> =
                (0..after.len()).filter(|&heap| after[heap] & bit != 0).collect();
            let excess = ones.len() % modulus;
            // Fill the column up with free heaps if there are enough, or else lower the excess.
            if excess > 0 && modulus - excess <= free.len() {
                free[..modulus - excess].iter().for_each(|&heap| after[heap] |= bit);
            } else {
                ones[..excess].iter().for_each(|&heap| after[heap] &= !(bit | (bit - 1)));
                free.extend(&ones[..excess]);
            }
        }
        (!free.is_empty())
            .then(|| changes(heaps, &after.into_iter().map(T::narrow).collect::<Vec<T>>()))
    }
}

impl<T: HeapSize> ImpartialGame for MooresNim<T> {
    type Position = Vec<T>;
    type Move = Vec<NimMove<T>>;

    fn moves(&self, heaps: &Vec<T>) -> impl Iterator<Item = Self::Move> {
        // An odometer that counts down, and skips readings that change too many heaps.
        let mut after = heaps.clone();
        std::iter::from_fn(move || {
            let mut changed = heaps.iter().zip(&after).filter(|(from, to)| from != to).count();
            for (&from, to) in heaps.iter().zip(&mut after) {
                changed -= usize::from(from != *to);
                if *to != T::zero() && changed < self.most {
                    *to = *to - T::one();
                    return Some(changes(heaps, &after));
                }
                *to = from;
            }
            None
        })
        .fuse()
    }

    fn play(&self, heaps: &Vec<T>, mv: &Self::Move) -> impl IntoIterator<Item = Vec<T>> {
        let mut after = heaps.clone();
        mv.iter()
            .filter(|change| change.heap < heaps.len())
            .for_each(|change| after[change.heap] = change.to);
        [after]
    }

    fn is_legal(&self, heaps: &Vec<T>, mv: &Self::Move) -> bool {
        let lowers = |change: &NimMove<T>| {
            heaps.get(change.heap) == Some(&change.from) && change.to < change.from
        };
        (1..=self.most).contains(&mv.len())
            && mv.iter().all(lowers)
            && mv.windows(2).all(|pair| pair[0].heap < pair[1].heap)
    }

    fn known_outcome(&self, heaps: &Vec<T>) -> Option<Outcome> {
        Some(self.outcome(heaps))
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn known_moves(&self, heaps: &Vec<T>, value: Nimber) -> KnownMoves<'_, Self::Move> {
        let winning = self.winning_move(heaps);
        KnownMoves::from_outcome(Outcome::win_if(winning.is_some()), value, || {
            KnownMoves::Any(winning)
        })
    }

    fn difficulty(&self, heaps: &Vec<T>) -> u64 {
        let sizes = heaps.iter().map(|heap| heap.widen().try_into().unwrap_or(u64::MAX));
        sizes.fold(1, |positions: u64, heap: u64| positions.saturating_mul(heap.saturating_add(1)))
    }
}
