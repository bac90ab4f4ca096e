//! Listing a position's options, with what the table knows of each.
//!
//! Most of a search's time goes here. Options are looked up in batches, in flat loops whose
//! branches do not depend on what is found, and most positions are settled by that alone.

use std::hash::Hash;
use std::hint::black_box;
use std::mem::size_of;

use crate::game::{ImpartialGame, Options};
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::search::knowledge::{Knowledge, VALUES};
use crate::search::table::Access;
use crate::support::cpu::Cpu;
use crate::support::footprint::owned_bytes;
use crate::support::room::reserve;

pub(super) struct Part<P> {
    pub(super) position: P,
    pub(super) hash: u64,
    pub(super) known: Knowledge,
    /// The place of its option in the arena.
    choice: usize,
}

impl<P: Clone + Eq + Hash> Part<P> {
    #[inline(always)]
    fn new(game: &impl ImpartialGame<Position = P>, hash: u64, position: P, choice: usize) -> Self {
        let mut known = Knowledge::default();
        match game.known_outcome(&position) {
            Some(Outcome::Loss) => known = Knowledge::exactly(0),
            Some(Outcome::Win) => known.exclude(0),
            None => {}
        }
        Self { position, hash, known, choice }
    }

    #[inline(always)]
    pub(super) fn refresh(&mut self, table: &mut Access<P>) {
        self.known.merge(table.get(self.hash, &self.position));
    }
}

/// One option.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    /// The XOR of the values that are known among its parts.
    pub(super) settled: u32,
    /// How many of its parts the first look-up did not solve.
    unsolved: u32,
    /// The range of its parts in the arena. Once the options are arranged, the range holds only
    /// those that are not in `settled`, easiest first.
    pub(super) start: usize,
    pub(super) end: usize,
    /// How much work it looks like.
    pub(super) cost: u64,
    /// Its place in the order of trial.
    pub(super) rank: u64,
}

/// The options of every position on the line of play.
pub(super) struct Arena<P> {
    pub(super) parts: Vec<Part<P>>,
    pub(super) choices: Vec<Choice>,
    /// The heap memory of the parts.
    owned: usize,
    /// How many options the last position to be expanded had listed.
    pub(super) listed: usize,
    /// Whether the system has refused it memory.
    pub(super) is_refused: bool,
    cpu: Cpu,
}

struct Collector<'a, 'b, G: ImpartialGame> {
    game: &'a G,
    table: &'a mut Access<'b, G::Position>,
    arena: &'a mut Arena<G::Position>,
    /// The most bytes that the arena may take, or zero once it would take more.
    allowance: usize,
    /// How many more parts or options surely fit, so that they need no check.
    room: usize,
    /// The place in the arena of the position's first option.
    first_choice: usize,
    /// The first option and the first part that have not been looked up.
    next_choice: usize,
    next_part: usize,
    /// Bit v is set if an option is known to have the value v.
    reached: u32,
    /// The bit that makes further options needless, if any.
    goal: u32,
}

/// How many options are prefetched before they are looked up.
const BATCH: usize = 8;
/// For how many parts or options room is made at a time.
const ROOM: usize = 64;

impl<G: ImpartialGame> Collector<'_, '_, G> {
    /// Looks up the parts that have been listed since the last time.
    #[inline(always)]
    fn examine(&mut self) {
        let Arena { parts, choices, .. } = &mut *self.arena;
        for part in &mut parts[self.next_part..] {
            let stored = self.table.get(part.hash, &part.position);
            if part.known == Knowledge::default() {
                part.known = stored;
            } else {
                part.known.merge(stored);
            }
            let choice = &mut choices[part.choice];
            // As in the table, `black_box` keeps this from becoming a branch.
            let solved = black_box(u32::from(part.known.value().is_some()));
            choice.settled ^= part.known.least() * solved;
            choice.unsolved -= solved;
        }
        for choice in &choices[self.next_choice..] {
            let is_reached = (choice.unsolved == 0) & (choice.settled < u32::BITS);
            self.reached |= u32::from(is_reached) << (choice.settled % u32::BITS);
        }
        self.next_part = parts.len();
        self.next_choice = choices.len();
    }

    /// Whether one more part or option fits.
    #[inline(always)]
    fn take_room(&mut self) -> bool {
        if self.room == 0 {
            self.room = self.arena.make_room(self.allowance);
            if self.room == 0 {
                self.allowance = 0;
                return false;
            }
        }
        self.room -= 1;
        true
    }

    #[inline(always)]
    fn add_part(&mut self, position: G::Position, settled: &mut Nimber) {
        if let Some(value) = self.game.known_value(&position) {
            *settled ^= value;
        } else if self.take_room() {
            let hash = self.table.hash(&position);
            self.table.prefetch(hash);
            let owned = 2 * owned_bytes(&position);
            if owned > 0 {
                self.arena.owned += owned;
                self.room = 0;
            }
            let part = Part::new(self.game, hash, position, self.arena.choices.len());
            self.arena.parts.push(part);
        }
    }

    /// Makes an option of the parts from `start` on.
    #[inline(always)]
    fn add_choice(&mut self, start: usize, settled: Nimber) {
        let index = self.arena.choices.len();
        let has_too_many = index - self.first_choice >= VALUES as usize
            || self.arena.parts.len() - start > u32::MAX as usize;
        if has_too_many || !self.take_room() {
            self.allowance = 0;
            return;
        }
        let settled = settled.get().min(VALUES.into()) as u32;
        if settled == VALUES {
            // Computed values cannot bring a larger XOR back into range, but the option counts.
            self.arena.truncate(start, index);
        }
        let end = self.arena.parts.len();
        let unsolved = (end - start) as u32;
        self.arena.choices.push(Choice { settled, unsolved, start, end, cost: 0, rank: 0 });
        if index + 1 - self.next_choice >= BATCH {
            self.examine();
        }
    }

    /// Drops the options that have no more to tell, and puts the parts of the others in order.
    #[inline(always)]
    fn arrange(&mut self) {
        let Arena { parts, choices, .. } = &mut *self.arena;
        let mut kept = self.first_choice;
        for index in self.first_choice..choices.len() {
            let mut choice = choices[index];
            let own = &mut parts[choice.start..choice.end];
            match choice.unsolved {
                // Its value is in `reached`.
                0 if choice.settled < u32::BITS => continue,
                0 => choice.start = choice.end,
                1 => {
                    let open =
                        own.iter().position(|part| part.known.value().is_none()).unwrap_or(0);
                    choice.cost = self.game.difficulty(&own[open].position).saturating_add(1);
                    choice.start += open;
                    choice.end = choice.start + 1;
                }
                _ => {
                    let (open, cost) = order(self.game, own);
                    choice.start = choice.end - open;
                    choice.cost = cost;
                }
            }
            choices[kept] = choice;
            kept += 1;
        }
        choices.truncate(kept);
    }
}

/// Moves the open parts to the end, easiest first and without equal pairs. Gives their number
/// and their cost.
fn order<G: ImpartialGame>(game: &G, parts: &mut [Part<G::Position>]) -> (usize, u64) {
    let is_open = |part: &Part<_>| part.known.value().is_none();
    parts.sort_by_key(|part| is_open(part).then(|| game.difficulty(&part.position)));
    let mut start = parts.len();
    for index in (0..parts.len()).rev() {
        if !is_open(&parts[index]) {
            break;
        } else if parts.get(start).is_some_and(|twin| twin.position == parts[index].position) {
            start += 1;
        } else {
            start -= 1;
            parts.swap(index, start);
        }
    }
    let mut cost = 0u64;
    for part in &parts[start..] {
        cost = cost.saturating_add(game.difficulty(&part.position)).saturating_add(1);
    }
    (parts.len() - start, cost)
}

impl<G: ImpartialGame> Options<G::Position> for Collector<'_, '_, G> {
    #[inline(always)]
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (G::Position, u64)>) {
        let game = self.game;
        let start = self.arena.parts.len();
        let mut settled = Nimber::ZERO;
        for (whole, _) in parts.into_iter().filter(|(_, copies)| copies % 2 == 1) {
            for position in game.split(game.reduce(whole)) {
                self.add_part(position, &mut settled);
                if self.allowance == 0 {
                    return;
                }
            }
        }
        self.add_choice(start, settled);
    }

    #[inline(always)]
    fn push_split(&mut self, parts: impl IntoIterator<Item = G::Position>) {
        let start = self.arena.parts.len();
        let mut settled = Nimber::ZERO;
        for position in parts {
            self.add_part(position, &mut settled);
            if self.allowance == 0 {
                return;
            }
        }
        self.add_choice(start, settled);
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.allowance == 0 || self.reached & self.goal != 0
    }
}

impl<P: Clone + Eq + Hash> Arena<P> {
    /// An arena whose first part is `root`.
    pub(super) fn new(
        game: &impl ImpartialGame<Position = P>,
        table: &mut Access<P>,
        root: P,
    ) -> Self {
        let mut root = Part::new(game, table.hash(&root), root, 0);
        root.refresh(table);
        Self {
            parts: vec![root],
            choices: Vec::new(),
            owned: 0,
            listed: 0,
            is_refused: false,
            cpu: Cpu::detect(),
        }
    }

    /// Makes room for some parts or choices within `allowance` bytes, and says for how many.
    #[inline]
    fn make_room(&mut self, allowance: usize) -> usize {
        let largest = size_of::<Part<P>>().max(size_of::<Choice>());
        let room = allowance.saturating_sub(self.bytes()).div_ceil(largest).min(ROOM);
        if reserve(&mut self.parts, room).is_err() || reserve(&mut self.choices, room).is_err() {
            self.is_refused = true;
            return 0;
        }
        room
    }

    #[inline(always)]
    pub(super) fn bytes(&self) -> usize {
        self.parts.len() * size_of::<Part<P>>()
            + self.choices.len() * size_of::<Choice>()
            + self.owned
    }

    #[inline]
    pub(super) fn truncate(&mut self, parts: usize, choices: usize) {
        self.owned -=
            self.parts[parts..].iter().map(|part| 2 * owned_bytes(&part.position)).sum::<usize>();
        self.parts.truncate(parts);
        self.choices.truncate(choices);
    }

    /// Appends the options of a position, and returns what those already solved say of its value.
    /// It may stop once they rule out `goal`. `None` if they do not fit.
    pub(super) fn expand<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        table: &mut Access<P>,
        position: &P,
        goal: Option<u32>,
        allowance: usize,
    ) -> Option<Knowledge> {
        let cpu = self.cpu;
        let first_choice = self.choices.len();
        let next_part = self.parts.len();
        let goal = goal.and_then(|value| 1u32.checked_shl(value)).unwrap_or(0);
        cpu.run(
            #[inline(always)]
            || {
                let mut collector = Collector {
                    game,
                    table,
                    arena: self,
                    allowance,
                    room: 0,
                    first_choice,
                    next_choice: first_choice,
                    next_part,
                    reached: 0,
                    goal,
                };
                game.options(position, &mut collector);
                collector.arena.listed = collector.arena.choices.len() - first_choice;
                if !collector.is_full() {
                    collector.examine();
                }
                if !collector.is_full() {
                    collector.arrange();
                } else if collector.reached & goal == 0 {
                    return None;
                }
                Some(Knowledge::without(collector.reached))
            },
        )
    }
}
