//! The misère value of a sum of forms, by the normal solver on the sum as one position.

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::misere::forms::{Form, Forms, Id, Node, STAR, ZERO};
use crate::misere::value::MisereValue;
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// The most equal parts in a sum, other than those equal to 0 or *1.
const COPIES: u64 = 1 << 24;

/// Adds copies of a form to a sum. Empty games vanish, and *1 + *1 does even in misère play.
pub(super) fn include(sum: &mut Vec<Id>, id: Id, copies: u64) -> Result<(), Error> {
    let copies = if id == ZERO {
        0
    } else if id == STAR {
        copies % 2
    } else {
        copies
    };
    Error::check_size("the number of copies of a part", copies.into(), COPIES.into())?;
    sum.resize(sum.len() + copies as usize, id);
    Ok(())
}

/// Sorts a sum, so that the order of its parts makes no new position.
fn tidy(mut sum: Vec<Id>) -> Vec<Id> {
    sum.sort_unstable();
    let (zeros, small) =
        (sum.partition_point(|&id| id == ZERO), sum.partition_point(|&id| id <= STAR));
    sum.drain(..small - (small - zeros) % 2);
    sum
}

struct Sums<'a>(&'a [Node]);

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

    /// The rule of misère Nim, which covers the end of the game too.
    fn known_value(&self, sum: &Vec<Id>) -> Option<Nimber> {
        let total = sum.iter().try_fold(0, |total, &id| Some(total ^ self.0[id as usize].heap?))?;
        Some(Nimber::new((total ^ u32::from(sum.iter().all(|&id| id <= STAR))).into()))
    }
}

impl Forms {
    pub(super) fn value_of(&mut self, sum: Vec<Id>) -> Result<MisereValue, Error> {
        self.sums.limits.memory =
            self.limits.memory.saturating_sub(self.bytes() - self.sums.bytes());
        match self.sums.part(&Sums(&self.nodes), tidy(sum)) {
            Err(Error::MemoryLimit { .. }) => Err(self.limits.out_of_memory()),
            value => Ok(MisereValue(value?.get() as u32)),
        }
    }

    /// The misère value of the sum of these forms. It visits the sums that play can reach, which
    /// grow exponentially with the number of different parts that are not nim-heaps.
    pub fn value(&mut self, sum: &[Form]) -> Result<MisereValue, Error> {
        self.begin_query();
        self.value_of(sum.iter().map(|&form| self.id(form)).collect::<Result<_, _>>()?)
    }

    /// Whether the player to move wins the sum, at the cost of [`value`](Self::value).
    pub fn outcome(&mut self, sum: &[Form]) -> Result<Outcome, Error> {
        self.value(sum).map(MisereValue::outcome)
    }
}
