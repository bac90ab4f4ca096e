//! A candidate multiplied by counters, and the states of that product that positions reach.
//!
//! A counter follows the number of copies of one heap: exactly up to a threshold, and modulo a
//! period from there on. So the product tells apart positions that the candidate confuses. Each
//! state takes the outcome that the options of its least position give.
//!
//! Invariant: states are found in the order of their least positions. An option is a smaller
//! position, so its state has an outcome by the time that is needed.

use crate::error::Error;
use crate::limits::Limits;
use crate::misere::quotient::monoid::{Monoid, Position, IDENTITY};
use crate::misere::quotient::verify::Moves;

/// The number of a state that no position has reached.
const UNSEEN: u32 = u32::MAX;

/// The periods of counters. Most quotients need a period of two. One that needs more shows it by
/// ever larger thresholds, so the period grows with the threshold.
const PERIODS: [usize; 6] = [2, 2, 4, 12, 24, 120];
const THRESHOLDS_PER_PERIOD: usize = 6;

/// The memory that a state is charged, apart from a `u32` for each generator.
const STATE_BYTES: usize = 128;
const MOST_GENERATORS_CHARGED: usize = 64;

/// Counts the copies of one heap, as one digit of a number in mixed radix.
struct Counter {
    heap: u32,
    /// The place value of its digit.
    stride: usize,
    /// The digit that follows the last one.
    threshold: usize,
    radix: usize,
}

impl Counter {
    /// The reading of all counters after one more copy of this heap.
    #[inline]
    fn advance(&self, reading: usize) -> usize {
        let digit = reading / self.stride % self.radix;
        if digit + 1 < self.radix {
            reading + self.stride
        } else {
            reading - (digit - self.threshold) * self.stride
        }
    }
}

/// An element of the product.
#[derive(Clone, Copy)]
struct State {
    /// The digits of all the counters.
    reading: u32,
    element: u16,
}

impl State {
    /// The state of the position with no heaps.
    const EMPTY: Self = Self { reading: 0, element: IDENTITY };
}

/// The product of a candidate and counters.
pub(super) struct Product<'a> {
    monoid: &'a Monoid,
    /// For each heap that is counted, the reading that follows each reading when it is added.
    next_readings: Vec<Option<Vec<u32>>>,
    state_count: usize,
}

impl<'a> Product<'a> {
    /// Has a counter for each size of heap in `counted`, whose threshold is its number of copies.
    pub(super) fn new(monoid: &'a Monoid, counted: &[u32], limits: &Limits) -> Result<Self, Error> {
        let mut counters = Vec::new();
        let mut readings = 1usize;
        for index in first_copies(counted) {
            let heap = counted[index];
            let threshold = counted[index..].iter().take_while(|&&other| other == heap).count();
            let period = PERIODS[(threshold / THRESHOLDS_PER_PERIOD).min(PERIODS.len() - 1)];
            let radix = threshold + period;
            counters.push(Counter { heap, stride: readings, threshold, radix });
            readings = readings.saturating_mul(radix);
        }
        let state_count = readings.saturating_mul(monoid.order());
        let state_bytes = STATE_BYTES + 4 * monoid.heaps.len().min(MOST_GENERATORS_CHARGED);
        limits.allow(state_count.saturating_mul(state_bytes))?;

        let mut next_readings = vec![None; monoid.heaps.len()];
        for counter in counters {
            let next = (0..readings).map(|reading| counter.advance(reading) as u32);
            next_readings[counter.heap as usize] = Some(next.collect());
        }
        Ok(Self { monoid, next_readings, state_count })
    }

    #[inline]
    fn add(&self, state: State, heap: u32) -> State {
        let reading = match &self.next_readings[heap as usize] {
            Some(next) => next[state.reading as usize],
            None => state.reading,
        };
        let element = self.monoid.times(self.monoid.heaps[heap as usize], state.element);
        State { reading, element }
    }

    #[inline]
    fn add_all(&self, state: State, heaps: &[u32]) -> State {
        heaps.iter().fold(state, |state, &heap| self.add(state, heap))
    }

    #[inline]
    fn index(&self, state: State) -> usize {
        state.reading as usize * self.monoid.order() + usize::from(state.element)
    }
}

/// The index of the first copy of each heap of a position.
#[inline]
fn first_copies(position: &[u32]) -> impl Iterator<Item = usize> + '_ {
    (0..position.len()).filter(|&index| index == 0 || position[index - 1] != position[index])
}

/// How the least position of a state arises: from that of an earlier state, by one more heap.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    /// The number of the earlier state.
    pub(super) earlier: u32,
    /// The heap that is added, which is a largest one.
    pub(super) heap: u32,
}

/// The states that occur, numbered in the order of their least positions.
pub(super) struct Reached<'a> {
    product: Product<'a>,
    states: Vec<State>,
    /// The origin of each state. That of state 0, the empty position, has no meaning.
    pub(super) origins: Vec<Origin>,
    /// Whether the least position of each state is lost.
    pub(super) lost: Vec<bool>,
    /// The number of each state, at its [`Product::index`].
    numbers: Vec<u32>,
}

impl<'a> Reached<'a> {
    /// Closes the set of states under adding each heap in turn, from the smallest.
    pub(super) fn new(product: Product<'a>, moves: &Moves) -> Self {
        let mut numbers = vec![UNSEEN; product.state_count];
        numbers[product.index(State::EMPTY)] = 0;
        let mut reached = Self {
            product,
            states: vec![State::EMPTY],
            origins: vec![Origin { earlier: 0, heap: 0 }],
            lost: vec![false],
            numbers,
        };
        let mut position = Position::new();
        for heap in 1..moves.len() as u32 {
            let mut earlier = 0;
            while let Some(&state) = reached.states.get(earlier) {
                let state = reached.product.add(state, heap);
                if reached.number(state) == UNSEEN {
                    let number = reached.states.len();
                    reached.numbers[reached.product.index(state)] = number as u32;
                    reached.states.push(state);
                    reached.origins.push(Origin { earlier: earlier as u32, heap });
                    reached.write_least_position(number, &mut position);
                    reached.lost.push(!reached.has_winning_move(moves, &position));
                }
                earlier += 1;
            }
        }
        reached
    }

    #[inline]
    fn number(&self, state: State) -> u32 {
        self.numbers[self.product.index(state)]
    }

    /// The number of the state that results from adding `heap` to the state with this number.
    #[inline]
    pub(super) fn after(&self, number: usize, heap: u32) -> u32 {
        self.number(self.product.add(self.states[number], heap))
    }

    fn write_least_position(&self, mut number: usize, position: &mut Position) {
        position.clear();
        while number > 0 {
            let origin = self.origins[number];
            position.push(origin.heap);
            number = origin.earlier as usize;
        }
    }

    fn has_winning_move(&self, moves: &Moves, position: &[u32]) -> bool {
        first_copies(position).any(|index| {
            let larger = self.product.add_all(State::EMPTY, &position[..index]);
            let rest = self.product.add_all(larger, &position[index + 1..]);
            moves[position[index] as usize].iter().any(|parts| {
                let option = self.number(self.product.add_all(rest, parts));
                debug_assert!(option != UNSEEN, "an option is a smaller position");
                self.lost[option as usize]
            })
        })
    }
}
