//! The misère value of a sum of forms, by the normal solver on the sum as one position.

use std::collections::BTreeMap;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::misere::forms::{Form, Forms};
use crate::misere::nim_rule::Tally;
use crate::misere::node::{Id, Node, STAR, ZERO};
use crate::misere::value::MisereValue;
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// The most equal parts in a sum, other than those equal to 0 or *1.
const COPIES: u64 = 1 << 24;

/// How many copies of a form count. Empty games vanish, and *1 + *1 does even in misère play.
pub(super) fn copies_that_matter(id: Id, copies: u64) -> Result<u64, Error> {
    let copies = match id {
        ZERO => 0,
        STAR => copies % 2,
        _ => copies,
    };
    Error::check_size("the number of copies of a part", copies.into(), COPIES.into())?;
    Ok(copies)
}

/// A sum of forms, as the positive number of copies of each that matter.
#[derive(Clone, Default)]
pub(super) struct FormSum(BTreeMap<Id, u64>);

impl FormSum {
    fn set(&mut self, id: Id, change: impl FnOnce(u64) -> u64) {
        let copies = change(self.0.remove(&id).unwrap_or(0));
        let copies = if id == STAR { copies % 2 } else { copies };
        if id != ZERO && copies > 0 {
            self.0.insert(id, copies);
        }
    }

    pub(super) fn add(&mut self, id: Id, more: u64) {
        self.set(id, |copies| copies + more);
    }

    pub(super) fn add_all(&mut self, other: &Self) {
        for (&id, &more) in &other.0 {
            self.add(id, more);
        }
    }

    /// Takes out a part of this sum.
    pub(super) fn remove_all(&mut self, part: &Self) {
        for (&id, &fewer) in &part.0 {
            // Only *1 can fall short, and only its parity counts.
            self.set(id, |copies| copies.abs_diff(fewer));
        }
    }

    /// Every copy of every form, in increasing order.
    pub(super) fn ids(&self) -> impl Iterator<Item = Id> + '_ {
        self.0.iter().flat_map(|(&id, &copies)| (0..copies).map(move |_| id))
    }
}

/// Sorts a sum and drops what vanishes, so that equal sums are one position.
pub(super) fn tidy(mut sum: Vec<Id>) -> Vec<Id> {
    sum.sort_unstable();
    let zeros = sum.partition_point(|&id| id == ZERO);
    let stars = sum.partition_point(|&id| id <= STAR) - zeros;
    sum.drain(..zeros + stars / 2 * 2);
    sum
}

/// The value of a sum of nim-heaps, which covers the end of the game too.
fn nim_value(nodes: &[Node], sum: impl Iterator<Item = (Id, u64)>) -> Option<u32> {
    let mut tally = Tally::default();
    for (id, copies) in sum {
        tally.add(nodes[id as usize].heap?.into(), copies);
    }
    Some(tally.value() as u32)
}

/// The game whose positions are tidy sums of forms, and whose Grundy values are misère values.
pub(super) struct Sums<'a>(pub(super) &'a [Node]);

impl ImpartialGame for Sums<'_> {
    type Position = Vec<Id>;
    type Move = (usize, Id);

    fn moves(&self, sum: &Vec<Id>) -> impl Iterator<Item = (usize, Id)> {
        let distinct = (0..sum.len()).filter(|&index| index == 0 || sum[index - 1] != sum[index]);
        distinct.flat_map(|index| {
            self.0[sum[index] as usize].options.iter().map(move |&option| (index, option))
        })
    }

    fn play(
        &self,
        sum: &Vec<Id>,
        &(index, option): &(usize, Id),
    ) -> impl IntoIterator<Item = Vec<Id>> {
        let mut next = sum.clone();
        next[index] = option;
        [tidy(next)]
    }

    fn known_value(&self, sum: &Vec<Id>) -> Option<Nimber> {
        nim_value(self.0, sum.iter().map(|&id| (id, 1))).map(Nimber::from)
    }
}

impl Forms {
    /// The value of a sum, if that takes no new work.
    pub(super) fn recalled_value(&self, sum: &FormSum) -> Result<MisereValue, Error> {
        let counted = sum.0.iter().map(|(&id, &copies)| (id, copies));
        let looked_up = || {
            let parts = sum.0.values().fold(0, |parts, &copies| copies.saturating_add(parts));
            self.limits().allow(usize::try_from(parts.saturating_mul(4)).ok()?).ok()?;
            Some(self.sums.stored_value(&Sums(&self.nodes), &sum.ids().collect())?.get() as u32)
        };
        nim_value(&self.nodes, counted).or_else(looked_up).map(MisereValue).ok_or(Error::Unsolved)
    }

    /// The outcome of a sum that is equal to one form which the store has already.
    pub(super) fn recalled_sum(&self, sum: &FormSum) -> Option<Outcome> {
        let id = sum.ids().try_fold(ZERO, |total, id| self.added(total, id))?;
        Some(Outcome::win_if(self.node(id).wins))
    }

    pub(super) fn value_of(&mut self, sum: &FormSum) -> Result<MisereValue, Error> {
        if let Some(value) = nim_value(&self.nodes, sum.0.iter().map(|(&id, &copies)| (id, copies)))
        {
            return Ok(MisereValue(value));
        }
        self.sums.agenda.elsewhere = self.bytes() - self.sums.bytes();
        let parts: u64 = sum.0.values().sum();
        self.limits().allow(usize::try_from(4 * parts).unwrap_or(usize::MAX))?;
        let value = self.sums.value(&Sums(&self.nodes), sum.ids().collect())?;
        Ok(MisereValue(value.get() as u32))
    }

    /// The misère value of the sum of these forms. It visits the sums that play can reach, which
    /// grow exponentially with the number of different parts that are not nim-heaps.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] for a form from another store, and the errors of the
    /// [`Limits`](crate::Limits).
    pub fn value(&mut self, sum: &[Form]) -> Result<MisereValue, Error> {
        self.begin_query();
        let mut counted = FormSum::default();
        for &form in sum {
            counted.add(self.id(form)?, 1);
        }
        self.value_of(&counted)
    }

    /// Whether the player to move wins the sum, at the cost of [`value`](Self::value).
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] for a form from another store, and the errors of the
    /// [`Limits`](crate::Limits).
    pub fn outcome(&mut self, sum: &[Form]) -> Result<Outcome, Error> {
        self.value(sum).map(MisereValue::outcome)
    }
}
