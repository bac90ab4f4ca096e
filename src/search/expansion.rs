//! Listing a position's options, with what the table knows of each.
//!
//! Most of a search's time goes here. Options are looked up in batches, in flat loops whose
//! branches do not depend on what is found, and most positions are settled by that alone.

use std::hash::Hash;
use std::mem::size_of;

use crate::cpu::Cpu;
use crate::game::{ImpartialGame, Options};
use crate::hash::owned_bytes;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::search::knowledge::{Knowledge, VALUES};
use crate::search::table::Access;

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

/// One option: the XOR of its settled parts, and the places of the others, easiest first.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) settled: u32,
    pub(super) start: usize,
    pub(super) end: usize,
    /// How much work it looks like, and a place in the order of trial.
    pub(super) cost: u64,
    pub(super) rank: u64,
}

/// The options of every position on the line of play.
pub(super) struct Arena<P> {
    pub(super) parts: Vec<Part<P>>,
    pub(super) choices: Vec<Choice>,
    owned: usize,
    cpu: Cpu,
}

struct Collector<'a, 'b, G: ImpartialGame> {
    game: &'a G,
    table: &'a mut Access<'b, G::Position>,
    arena: &'a mut Arena<G::Position>,
    /// The most bytes that the arena may take, or zero once it would take more.
    allowance: usize,
    /// The position's first option, and the first option and part not yet looked up. Until the
    /// options are complete, the `start` of each only counts its solved parts.
    first: usize,
    examined: (usize, usize),
    /// Bit v is set if an option is known to have the value v.
    reached: u32,
    /// The bit that makes further options needless, if any.
    goal: u32,
}

/// How many options are prefetched before they are looked up.
const BATCH: usize = 8;

impl<G: ImpartialGame> Collector<'_, '_, G> {
    #[inline(always)]
    fn examine(&mut self) {
        let Arena { parts, choices, .. } = &mut *self.arena;
        let (first, first_part) =
            std::mem::replace(&mut self.examined, (choices.len(), parts.len()));
        for part in &mut parts[first_part..] {
            let stored = self.table.get(part.hash, &part.position);
            if part.known == Knowledge::default() {
                part.known = stored;
            } else {
                part.known.merge(stored);
            }
            let (choice, is_solved) = (&mut choices[part.choice], part.known.value().is_some());
            choice.settled ^= part.known.least() * u32::from(is_solved);
            choice.start += usize::from(is_solved);
        }
        for choice in &choices[first..] {
            let is_reached = (choice.start == choice.end) & (choice.settled < 32);
            self.reached |= u32::from(is_reached) << (choice.settled % 32);
        }
    }

    #[inline(always)]
    fn add_part(&mut self, position: G::Position, settled: &mut Nimber) {
        if let Some(value) = self.game.known_value(&position) {
            *settled ^= value;
        } else if self.arena.reserve(self.allowance) {
            let hash = self.table.hash(&position);
            self.table.prefetch(hash);
            self.arena.owned += 2 * owned_bytes(&position);
            let part = Part::new(self.game, hash, position, self.arena.choices.len());
            self.arena.parts.push(part);
        } else {
            self.allowance = 0;
        }
    }

    /// Makes an option of the parts from `start` on.
    #[inline(always)]
    fn add_choice(&mut self, start: usize, settled: Nimber) {
        let (count, end) = (self.arena.choices.len(), self.arena.parts.len());
        if count - self.first >= VALUES as usize || !self.arena.reserve(self.allowance) {
            self.allowance = 0;
        } else if settled.get() >= VALUES.into() {
            // Computed values cannot bring a larger XOR back into range, but the option counts.
            self.arena.truncate(start, count);
            self.arena.choices.push(Choice {
                settled: VALUES,
                start,
                end: start,
                cost: 0,
                rank: 0,
            });
        } else {
            let settled = settled.get() as u32;
            self.arena.choices.push(Choice { settled, start, end, cost: 0, rank: 0 });
            if count + 1 - self.examined.0 >= BATCH {
                self.examine();
            }
        }
    }

    /// Drops the options that have no more to tell, and puts the parts of the others in order.
    #[inline(always)]
    fn arrange(&mut self, mut start: usize) {
        let Arena { parts, choices, .. } = &mut *self.arena;
        let mut kept = self.first;
        for index in self.first..choices.len() {
            let mut choice = choices[index];
            let own = &mut parts[std::mem::replace(&mut start, choice.end)..choice.end];
            if choice.start + 1 == choice.end {
                let open = own.iter().position(|part| part.known.value().is_none());
                choice.start = choice.end - own.len() + open.unwrap_or(0);
                choice.end = choice.start + 1;
                choice.cost = self.game.difficulty(&parts[choice.start].position).saturating_add(1);
            } else if choice.start < choice.end {
                let (open, cost) = order(self.game, own);
                (choice.start, choice.cost) = (choice.end - open, cost);
            } else if choice.settled < 32 {
                continue;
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
    let (mut start, mut cost) = (parts.len(), 0u64);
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
    for part in &parts[start..] {
        cost = cost.saturating_add(game.difficulty(&part.position)).saturating_add(1);
    }
    (parts.len() - start, cost)
}

impl<G: ImpartialGame> Options<G::Position> for Collector<'_, '_, G> {
    #[inline(always)]
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (G::Position, u64)>) {
        let (game, start, mut settled) = (self.game, self.arena.parts.len(), Nimber::ZERO);
        for (whole, _) in parts.into_iter().filter(|part| part.1 % 2 == 1) {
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
        let (start, mut settled) = (self.arena.parts.len(), Nimber::ZERO);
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
        Self { parts: vec![root], choices: Vec::new(), owned: 0, cpu: Cpu::detect() }
    }

    /// Makes room for a part and a choice, if the arena is within `allowance` bytes.
    #[inline(always)]
    fn reserve(&mut self, allowance: usize) -> bool {
        self.parts.len() * size_of::<Part<P>>()
            + self.choices.len() * size_of::<Choice>()
            + self.owned
            < allowance
            && (self.parts.len() < self.parts.capacity() || self.parts.try_reserve(1).is_ok())
            && (self.choices.len() < self.choices.capacity() || self.choices.try_reserve(1).is_ok())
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
        let (cpu, examined) = (self.cpu, (self.choices.len(), self.parts.len()));
        let goal = goal.and_then(|value| 1u32.checked_shl(value)).unwrap_or(0);
        cpu.run(
            #[inline(always)]
            || {
                let first = examined.0;
                let mut collector = Collector {
                    game,
                    table,
                    arena: self,
                    allowance,
                    first,
                    examined,
                    reached: 0,
                    goal,
                };
                game.options(position, &mut collector);
                if !collector.is_full() {
                    collector.examine();
                }
                if !collector.is_full() {
                    collector.arrange(examined.1);
                } else if collector.reached & goal == 0 {
                    return None;
                }
                Some(Knowledge::without(collector.reached))
            },
        )
    }
}
