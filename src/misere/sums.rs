//! The misère value of a sum of forms, by the normal solver on the sum as one position.

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::misere::census::Census;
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

/// Counts some copies of a form into a census.
pub(super) fn count_form(census: &mut Census, id: Id, copies: u64) -> Result<(), Error> {
    // The copies of *1 must all be counted, so that they can be taken out one by one.
    if copies_that_matter(id, copies)? > 0 || id == STAR {
        census.count_in(id, copies.into());
    }
    Ok(())
}

/// The forms of a census in increasing order, each with the number of copies that matter.
fn counted_forms(census: &Census) -> impl Iterator<Item = (Id, u64)> + '_ {
    let matter = |id, copies: u128| if id == STAR { copies % 2 } else { copies };
    census.counts().map(move |(id, copies)| (id, matter(id, copies).try_into().unwrap_or(u64::MAX)))
}

/// Every copy of those forms.
pub(super) fn form_ids(census: &Census) -> impl Iterator<Item = Id> + '_ {
    counted_forms(census).flat_map(|(id, copies)| (0..copies).map(move |_| id))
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
    /// A census as a position of [`Sums`], if the memory limit allows that.
    fn as_position(&self, census: &Census) -> Result<Vec<Id>, Error> {
        let parts =
            counted_forms(census).fold(0, |parts, (_, copies)| copies.saturating_add(parts));
        self.limits().allow(usize::try_from(parts.saturating_mul(4)).unwrap_or(usize::MAX))?;
        Ok(form_ids(census).collect())
    }

    /// The value of a sum, if that takes no new work.
    pub(super) fn recalled_value(&self, census: &Census) -> Option<MisereValue> {
        let looked_up = || {
            let position = self.as_position(census).ok()?;
            Some(self.sums.stored_value(&Sums(&self.nodes), &position)?.get() as u32)
        };
        nim_value(&self.nodes, counted_forms(census)).or_else(looked_up).map(MisereValue)
    }

    /// The outcome of a sum that is equal to one form which the store has already.
    pub(super) fn recalled_sum(&self, census: &Census) -> Option<Outcome> {
        let id = form_ids(census).try_fold(ZERO, |total, id| self.added(total, id))?;
        Some(Outcome::win_if(self.node(id).wins))
    }

    pub(super) fn value_of_sum(&mut self, census: &Census) -> Result<MisereValue, Error> {
        if let Some(value) = nim_value(&self.nodes, counted_forms(census)) {
            return Ok(MisereValue(value));
        }
        self.sums.agenda.budget.elsewhere = self.bytes() - self.sums.bytes();
        let position = self.as_position(census)?;
        Ok(MisereValue(self.sums.value(&Sums(&self.nodes), position)?.get() as u32))
    }

    /// The misère value of the sum of these forms. It visits the sums that play can reach, which
    /// grow exponentially with the number of different parts that are not nim-heaps.
    pub fn value(&mut self, sum: &[Form]) -> Result<MisereValue, Error> {
        self.begin_query();
        let mut counted = Census::default();
        for &form in sum {
            count_form(&mut counted, self.id(form)?, 1)?;
        }
        self.value_of_sum(&counted)
    }

    /// Whether the player to move wins the sum, at the cost of [`value`](Self::value).
    pub fn outcome(&mut self, sum: &[Form]) -> Result<Outcome, Error> {
        self.value(sum).map(MisereValue::outcome)
    }
}
