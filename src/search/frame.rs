//! One position on the line of play, and what to ask next about its options.
//!
//! A position has the value k exactly when every smaller value is ruled out and no option has the
//! value k. An option with the value k rules k out. So each pass over the options seeks one value,
//! and stops at the first option that has it. This is the search of Lemoine and Viennot, on
//! couples of a position and a nimber.

use std::hash::Hash;

use crate::search::expansion::{Arena, Choice, Part};
use crate::search::knowledge::{Goal, Knowledge};
use crate::search::shared::Shared;
use crate::search::table::Access;

/// How far above the least open value a goal may lie and still be sought first.
const NEAR: u32 = 4;
/// How much harder an option is taken to be if the table knows nothing of it. Much of what lies
/// below one that was met before is in the table.
const UNMET: u64 = 4;

/// What is to be found out about a part.
#[derive(Clone, Copy)]
pub(super) struct Question {
    /// The place of the part in the arena, where what is known of it is kept.
    pub(super) part: usize,
    pub(super) goal: Goal,
}

pub(super) struct Frame {
    pub(super) question: Question,
    pub(super) hash: u64,
    /// Where its options start in the arena. They run to the end while it is the top frame.
    pub(super) first_choice: usize,
    pub(super) first_part: usize,
    pub(super) steps_before: u64,
    pub(super) pass: Pass,
}

/// One pass over the options of a frame.
#[derive(Default)]
pub(super) struct Pass {
    /// The value that it seeks, or `None` between passes.
    sought: Option<u32>,
    /// The next option to try.
    next: usize,
    /// The options from here on have been put off once.
    put_off: usize,
    /// Whether an earlier pass has shown that no option has the goal's value.
    goal_is_absent: bool,
}

/// Options are tried in the order of this.
fn rank<P>(choice: &Choice, parts: &[Part<P>]) -> u64 {
    let is_unmet = choice.start < choice.end && parts[choice.end - 1].known == Knowledge::default();
    choice.cost.saturating_mul(if is_unmet { UNMET } else { 1 })
}

impl Frame {
    /// Starts a pass. `least` is the least value that is not ruled out.
    fn begin_pass<P>(&mut self, arena: &mut Arena<P>, least: u32) {
        // Some option is likely to have a low goal. For a high one, the position more likely has a
        // lower value.
        let is_worth_seeking = |&goal: &u32| !self.pass.goal_is_absent && goal - least < NEAR;
        self.pass.sought = Some(self.question.goal.filter(is_worth_seeking).unwrap_or(least));
        self.pass.next = self.first_choice;
        self.pass.put_off = arena.choices.len();
        let choices = &mut arena.choices[self.first_choice..];
        for choice in choices.iter_mut() {
            choice.rank = rank(choice, &arena.parts);
        }
        choices.sort_by_key(|choice| choice.rank);
    }

    /// Goes on with the top frame until it needs to know more of a part, or has met its goal.
    #[inline]
    pub(super) fn next_question<P: Clone + Eq + Hash>(
        &mut self,
        arena: &mut Arena<P>,
        table: &mut Access<P>,
        shared: &Shared<P>,
    ) -> Option<Question> {
        let Question { part: own, goal } = self.question;
        loop {
            let known = arena.parts[own].known;
            if known.meets(goal) {
                return None;
            }
            let Some(sought) = self.pass.sought.filter(|&sought| !known.rules_out(sought)) else {
                if self.pass.goal_is_absent && goal == Some(known.least()) {
                    arena.parts[own].known = Knowledge::exactly(known.least());
                    return None;
                }
                self.begin_pass(arena, known.least());
                continue;
            };
            let pass = &mut self.pass;
            let Some(choice) = arena.choices.get_mut(pass.next) else {
                // No option has the value that was sought.
                if sought == known.least() {
                    arena.parts[own].known = Knowledge::exactly(sought);
                }
                pass.sought = None;
                pass.goal_is_absent = true;
                continue;
            };
            if choice.start == choice.end {
                arena.parts[own].known.exclude(choice.settled);
                pass.next += 1;
                continue;
            }
            // Every part but the hardest needs its value. That one needs only a yes or a no.
            let part_goal = (choice.start + 1 == choice.end).then_some(sought ^ choice.settled);
            let part = &mut arena.parts[choice.start];
            if !part.known.meets(part_goal) {
                part.refresh(table);
            }
            let may_wait = (self.first_choice + 1..pass.put_off).contains(&pass.next);
            if let Some(value) = part.known.value() {
                choice.settled ^= value;
                choice.start += 1;
            } else if part.known.meets(part_goal) {
                pass.next += 1;
            } else if may_wait && shared.is_busy(part.hash) {
                arena.choices[pass.next..].rotate_left(1);
                pass.put_off -= 1;
            } else {
                return Some(Question { part: choice.start, goal: part_goal });
            }
        }
    }
}
