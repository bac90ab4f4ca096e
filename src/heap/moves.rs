//! The moves of a heap game.

use std::fmt;

use crate::game::heap_game::HeapGame;
use crate::game::HeapView;
use crate::game::{ImpartialGame, Options};
use crate::heap::period::Period;
use crate::heap::stride::{passing, splits};

/// Take some counters from a heap, and leave the rest as up to three heaps, from left to right.
///
/// # Examples
///
/// ```
/// use impartial::heap::{HeapGame, HeapMove};
/// use impartial::ImpartialGame;
///
/// let kayles: HeapGame = "0.77".parse()?;
/// assert!(kayles.is_legal(&9, &HeapMove::new(2, &[3, 4]).unwrap()));
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HeapMove {
    taken: u128,
    /// Zeros come last, and stand for no heap.
    parts: [u128; 3],
}

impl HeapMove {
    /// The move that takes `taken` and leaves `parts`, not counting empty ones.
    /// `None` if that is more than three heaps.
    #[must_use]
    pub fn new(taken: u128, parts: &[u128]) -> Option<Self> {
        let mut heaps = parts.iter().copied().filter(|&part| part > 0);
        let parts = [(); 3].map(|()| heaps.next().unwrap_or(0));
        heaps.next().is_none().then_some(Self { taken, parts })
    }

    /// The number of counters taken.
    #[must_use]
    pub fn taken(&self) -> u128 {
        self.taken
    }

    /// The heaps that are left.
    #[must_use]
    pub fn parts(&self) -> &[u128] {
        &self.parts[..self.parts.iter().filter(|&&part| part > 0).count()]
    }
}

/// Prints `take 2 and leave 3 + 5`.
impl fmt::Display for HeapMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<String> = self.parts().iter().map(u128::to_string).collect();
        let left = if parts.is_empty() { "nothing".to_owned() } else { parts.join(" + ") };
        write!(f, "take {} and leave {left}", self.taken)
    }
}

impl HeapGame {
    /// The amounts up to `heap` that can be taken, with their digits.
    pub(super) fn takes(&self, heap: u128) -> impl Iterator<Item = (u128, u8)> + '_ {
        let listed = self.digits.iter().map(|&(amount, digit)| (amount.into(), digit));
        let repeating = (self.cycle_start.into()..=heap).zip(self.cycle.iter().copied().cycle());
        listed.take_while(move |entry| entry.0 <= heap).chain(repeating)
    }

    /// The moves whose parts, padded with zeros, pass `test`: by amount, then by the number of
    /// parts, then from the left. Between them comes a `None` for each try that failed. The test
    /// must have the period in each part, if one is given.
    pub(crate) fn moves_where<'a>(
        &'a self,
        heap: u128,
        period: Option<Period>,
        test: impl Fn([u128; 3]) -> bool + Copy + 'a,
    ) -> impl Iterator<Item = Option<HeapMove>> + 'a {
        self.takes(heap).flat_map(move |(taken, digit)| {
            let rest = heap - taken;
            let allows = move |parts: u8| digit >> parts & 1 == 1;
            let whole =
                Some([rest, 0, 0]).filter(|&parts| allows(u8::from(rest > 0)) && test(parts));
            // Nothing splits a remainder of zero.
            let in_two = in_two(if allows(2) { rest } else { 0 }, period, test);
            let in_two = in_two
                .map(move |found| found.filter(|parts| !self.unequal || parts[0] != parts[1]));
            let in_three = in_three(if allows(3) { rest } else { 0 }, period, test);
            let all = [whole].into_iter().chain(in_two).chain(in_three);
            all.map(move |found| found.map(|parts| HeapMove { taken, parts }))
        })
    }

    /// Whether two codes allow the same moves, however they are written.
    pub(crate) fn has_rules_of(&self, other: &Self) -> bool {
        if self.cycle.is_empty() || other.cycle.is_empty() {
            return self == other;
        }
        // By the theorem of Fine and Wilf, two cycles that agree for this long agree for ever.
        let last =
            self.cycle_start.max(other.cycle_start) + (self.cycle.len() + other.cycle.len()) as u64;
        (0..=last.into()).all(|amount| self.digit(amount) == other.digit(amount))
    }
}

fn in_two(
    rest: u128,
    period: Option<Period>,
    test: impl Fn([u128; 3]) -> bool,
) -> impl Iterator<Item = Option<[u128; 3]>> {
    let lefts = splits(rest, 1, period, move |left, right| test([left, right, 0]));
    lefts.map(move |found| found.map(|left| [left, rest - left, 0]))
}

fn in_three(
    rest: u128,
    period: Option<Period>,
    test: impl Fn([u128; 3]) -> bool + Copy,
) -> impl Iterator<Item = Option<[u128; 3]>> {
    // Once the remainder exceeds this margin, its splits have the same values as those of a
    // remainder one period longer.
    let margin = period.map_or(0, |period| 2 * (period.preperiod() + period.period() + 1) as u128);
    let middles = move |left: u128| {
        splits(rest - left, 1, period, move |middle, right| test([left, middle, right]))
    };
    let lefts =
        passing(1..=rest, period, margin, move |left| middles(left).flatten().next().is_some());
    lefts.flat_map(move |found| {
        let with_left = move |left| {
            middles(left).map(move |found| found.map(|middle| [left, middle, rest - left - middle]))
        };
        found.into_iter().flat_map(with_left).chain([None])
    })
}

impl ImpartialGame for HeapGame {
    type Position = u128;
    type Move = HeapMove;

    fn moves(&self, &heap: &u128) -> impl Iterator<Item = HeapMove> {
        self.moves_where(heap, None, |_| true).flatten()
    }

    fn play(&self, _: &u128, mv: &HeapMove) -> impl IntoIterator<Item = u128> {
        mv.parts.into_iter().filter(|&part| part > 0)
    }

    fn is_legal(&self, &heap: &u128, mv: &HeapMove) -> bool {
        let total = mv.parts.iter().try_fold(mv.taken, |total, &part| total.checked_add(part));
        let allowed = self.digit(mv.taken) >> mv.parts().len() & 1 == 1;
        total == Some(heap) && allowed && !(self.unequal && mv.parts[0] == mv.parts[1])
    }

    fn options(&self, heap: &u128, options: &mut impl Options<u128>) {
        for mv in self.moves(heap).filter(|mv| mv.parts().windows(2).all(|pair| pair[0] <= pair[1]))
        {
            options.push_parts(self.play(heap, &mv));
            if options.is_full() {
                break;
            }
        }
    }

    fn dense_index(&self, &heap: &u128) -> Option<usize> {
        heap.try_into().ok()
    }

    fn move_words(&self) -> Option<fn(&Self::Move) -> String> {
        Some(ToString::to_string)
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn heap_view(&self) -> Option<HeapView<u128, HeapMove>> {
        let view = HeapView::new(self.clone(), |&heap| heap);
        Some(view.with_moves(|taken, parts| Vec::from_iter(HeapMove::new(taken, parts))))
    }
}
