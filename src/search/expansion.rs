//! Listing a position's options, with what the table knows of each.

use std::mem::size_of;

use crate::cpu::Cpu;
use crate::game::{ImpartialGame, Options};
use crate::hash::owned_bytes;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::search::knowledge::{Knowledge, VALUES};
use crate::search::table::Table;

#[derive(Clone)]
pub(super) struct Part<P> {
    pub(super) position: P,
    pub(super) hash: u64,
    pub(super) known: Knowledge,
    pub(super) difficulty: u64,
}

impl<P: Clone + Eq + std::hash::Hash> Part<P> {
    #[inline]
    pub(super) fn new(
        game: &impl ImpartialGame<Position = P>,
        table: &Table<P>,
        position: P,
    ) -> Self {
        let mut known = Knowledge::default();
        match game.known_outcome(&position) {
            Some(Outcome::Loss) => known = Knowledge::exactly(0),
            Some(Outcome::Win) => known.exclude(0),
            None => {}
        }
        Self { hash: table.hash(&position), known, difficulty: 0, position }
    }

    #[inline]
    pub(super) fn refresh(&mut self, table: &Table<P>) {
        self.known.merge(table.get(self.hash, &self.position));
    }
}

/// One option: the XOR of its settled parts, and the places of the others, easiest first.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) settled: u32,
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) cost: u64,
    pub(super) rank: u64,
}

/// The options of every position on the line of play.
pub(super) struct Arena<P> {
    pub(super) parts: Vec<Part<P>>,
    pub(super) choices: Vec<Choice>,
    owned: usize,
}

struct Collector<'a, G: ImpartialGame> {
    game: &'a G,
    table: &'a Table<G::Position>,
    arena: &'a mut Arena<G::Position>,
    /// The most bytes that the arena may take, or zero once it would take more.
    allowance: usize,
    options: u32,
    /// The options before this have been looked up, and tell that much of the position.
    examined: usize,
    known: Knowledge,
    /// The value whose ruling out makes further options needless.
    goal: Option<u32>,
}

impl<G: ImpartialGame> Collector<'_, G> {
    /// Looks up the parts of the options before `end`.
    #[inline(always)]
    fn examine(&mut self, end: usize) {
        let Arena { parts, choices, .. } = &mut *self.arena;
        for choice in &mut choices[std::mem::replace(&mut self.examined, end)..end] {
            for index in choice.start..choice.end {
                parts[index].refresh(self.table);
                if let Some(value) = parts[index].known.value() {
                    choice.settled ^= value;
                    parts.swap(choice.start, index);
                    choice.start += 1;
                }
            }
            if choice.start == choice.end {
                self.known.exclude(choice.settled);
            }
        }
    }

    #[inline(always)]
    fn is_refuted(&self) -> bool {
        self.goal.is_some_and(|value| self.known.rules_out(value))
    }
}

/// How many options a look-up lags behind its prefetch.
const LAG: usize = 4;

impl<G: ImpartialGame> Options<G::Position> for Collector<'_, G> {
    #[inline(always)]
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (G::Position, u64)>) {
        let (start, mut settled) = (self.arena.parts.len(), Nimber::ZERO);
        for (whole, _) in parts.into_iter().filter(|part| part.1 % 2 == 1) {
            for position in self.game.split(self.game.reduce(whole)) {
                let parts = &mut self.arena.parts;
                if let Some(value) = self.game.known_value(&position) {
                    settled ^= value;
                } else if let Some(twin) =
                    parts[start..].iter().take(8).position(|part| part.position == position)
                {
                    self.arena.owned -= 2 * owned_bytes(&parts.swap_remove(start + twin).position);
                } else if self.arena.bytes() < self.allowance
                    && self.arena.parts.try_reserve(1).is_ok()
                {
                    let part = Part::new(self.game, self.table, position);
                    self.table.prefetch(part.hash);
                    self.arena.owned += 2 * owned_bytes(&part.position);
                    self.arena.parts.push(part);
                } else {
                    self.allowance = 0;
                    return;
                }
            }
        }
        self.options = self.options.saturating_add(1);
        if self.options >= VALUES
            || self.arena.bytes() >= self.allowance
            || self.arena.choices.try_reserve(1).is_err()
        {
            self.allowance = 0;
        } else if settled.get() < VALUES.into() {
            // Computed values cannot bring a larger XOR back into range.
            self.arena.choices.push(Choice {
                settled: settled.get() as u32,
                start,
                end: self.arena.parts.len(),
                cost: 0,
                rank: 0,
            });
            self.examine(self.arena.choices.len().saturating_sub(LAG).max(self.examined));
        }
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.allowance == 0 || self.is_refuted()
    }
}

impl<P: Clone + Eq + std::hash::Hash> Arena<P> {
    pub(super) fn new() -> Self {
        Self { parts: Vec::new(), choices: Vec::new(), owned: 0 }
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.parts.len() * size_of::<Part<P>>()
            + self.choices.len() * size_of::<Choice>()
            + self.owned
    }

    pub(super) fn truncate(&mut self, parts: usize, choices: usize) {
        self.owned -=
            self.parts.drain(parts..).map(|part| 2 * owned_bytes(&part.position)).sum::<usize>();
        self.choices.truncate(choices);
    }

    /// Appends the options of a position, and returns what those already solved say of its value.
    /// It may stop once they rule out `goal`. `None` if they do not fit.
    pub(super) fn expand<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        table: &Table<P>,
        position: &P,
        goal: Option<u32>,
        allowance: usize,
    ) -> Option<Knowledge> {
        let first = self.choices.len();
        let mut collector = Collector {
            game,
            table,
            arena: self,
            allowance,
            options: 0,
            examined: first,
            known: Knowledge::default(),
            goal,
        };
        Cpu::detect().run(
            #[inline(always)]
            || {
                game.options(position, &mut collector);
                collector.examine(collector.arena.choices.len());
                if collector.is_full() {
                    return collector.is_refuted().then_some(collector.known);
                }
                for choice in &mut collector.arena.choices[first..] {
                    let parts = &mut collector.arena.parts[choice.start..choice.end];
                    for part in &mut *parts {
                        part.difficulty = game.difficulty(&part.position);
                        choice.cost = choice.cost.saturating_add(part.difficulty).saturating_add(1);
                    }
                    if parts.len() > 1 {
                        parts.sort_by_key(|part| part.difficulty);
                    }
                }
                Some(collector.known)
            },
        )
    }
}
