//! The genus, and tameness.

use std::fmt;

use crate::error::Error;
use crate::mex::mex;
use crate::misere::forms::{Form, Forms, Id};
use crate::misere::value::MisereValue;
use crate::nimber::Nimber;

/// A game's normal value, and the misère values of the game plus 0, 1, 2, ... nim-heaps of size 2.
///
/// It prints as `4^146`; after the last digit, the last two alternate for ever. By the usual
/// short forms, a tame game shows one misère value, as `2^2`, and a nim-heap only its size.
/// A value above 9 is put in parentheses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Genus {
    normal: u32,
    /// From the last on, each is the one before with its 2s bit flipped.
    misere: Vec<u32>,
    is_tame: bool,
    is_heap: bool,
}

impl Genus {
    /// The Grundy value in normal play.
    #[must_use]
    pub fn grundy(&self) -> Nimber {
        Nimber::new(self.normal.into())
    }

    /// The misère value of the game plus that many nim-heaps of size 2, in O(1).
    #[must_use]
    pub fn value(&self, twos: usize) -> MisereValue {
        let index = twos.min(self.misere.len() - 1);
        MisereValue(self.misere[index] ^ (2 * ((twos - index) % 2) as u32))
    }

    /// Whether the game plays like a position of Nim in every sum of tame games. Wild options
    /// are allowed if they can be answered by moving to tame games, as in Conway's definition.
    #[must_use]
    pub fn is_tame(&self) -> bool {
        self.is_tame
    }
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.normal, if self.is_heap { "" } else { "^" })?;
        let shown = if self.is_tame { usize::from(!self.is_heap) } else { self.misere.len() + 1 };
        (0..shown).map(|twos| self.value(twos)).try_for_each(|value| {
            if value.0 > 9 {
                write!(f, "({value})")
            } else {
                write!(f, "{value}")
            }
        })
    }
}

fn least_missing(values: impl Iterator<Item = u32>) -> u32 {
    mex(values.map(|value| Nimber::new(value.into()))).get() as u32
}

impl Forms {
    /// The genus of a form. It computes that of every older form too, once.
    #[inline]
    pub fn genus(&mut self, form: Form) -> Result<Genus, Error> {
        let id = self.id(form)?;
        for next in self.genera.len() as Id..=id {
            self.genera.push(self.genus_from_options(next));
        }
        Ok(self.genera[id as usize].clone())
    }

    #[inline]
    fn genus_from_options(&self, id: Id) -> Genus {
        let genera =
            |id: Id| self.node(id).options.iter().map(|&option| &self.genera[option as usize]);
        let normal = least_missing(genera(id).map(|genus| genus.normal));
        let mut misere = vec![if genera(id).len() == 0 {
            1
        } else {
            least_missing(genera(id).map(|genus| genus.misere[0]))
        }];
        // Once the options alternate, a value that returns after two steps does so for ever.
        let settled = genera(id).map(|genus| genus.misere.len()).max().unwrap_or(0);
        while misere.len() < settled + 3 || misere[misere.len() - 1] != misere[misere.len() - 3] {
            let (twos, last) = (misere.len(), misere[misere.len() - 1]);
            misere.push(least_missing(
                genera(id).map(|genus| genus.value(twos).0).chain([last, last ^ 1]),
            ));
        }
        while matches!(misere[..], [.., before, last] if before ^ 2 == last) {
            misere.pop();
        }
        let is_heap = self.node(id).heap.is_some();
        let like_nim =
            matches!((normal, &misere[..]), (0, [1, 2]) | (1, [0, 3])) || misere == [normal];
        let tame = |id: Id| genera(id).filter(|genus| genus.is_tame);
        let answered = |&option: &Id| {
            self.genera[option as usize].is_tame
                || tame(option).any(|genus| genus.normal == normal)
                    && tame(option).any(|genus| genus.misere[0] == misere[0])
        };
        let is_tame = is_heap
            || like_nim
                && least_missing(tame(id).map(|genus| genus.normal)) == normal
                && least_missing(tame(id).map(|genus| genus.misere[0])) == misere[0]
                && self.node(id).options.iter().all(answered);
        Genus { normal, misere, is_tame, is_heap }
    }
}
