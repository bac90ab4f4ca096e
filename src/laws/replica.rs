//! The laws of tuples, on a numbered copy of the game.
//!
//! The copy has the horizon of brute force, so a case that is cut short there is cut short here too.

use std::collections::HashMap;

use crate::error::Error;
use crate::game::{from_fn, ImpartialGame};
use crate::laws::brute::{Brute, State};
use crate::laws::budget::Stop;
use crate::laws::hidden::Hidden;
use crate::nimber::Nimber;
use crate::solver::Solver;

/// For each number, the options and the known value of its position.
pub(super) struct Replica(HashMap<usize, (Vec<State>, Option<Nimber>)>);

impl Replica {
    /// Copies all that play can reach from `starts`, and gives their numbers.
    pub(super) fn of<const N: usize>(
        brute: &mut Brute<'_>,
        starts: [&Hidden; N],
    ) -> Result<(Self, [usize; N]), Stop> {
        let mut nodes = HashMap::new();
        let numbers = starts.map(|start| brute.number(start));
        for start in numbers {
            for number in brute.reachable(start, |_, _| false)? {
                let known = brute.position(number).and_then(|one| brute.game.known_value(one));
                nodes.insert(number, (brute.options(number)?.to_vec(), known));
            }
        }
        Ok((Self(nodes), numbers))
    }

    pub(super) fn pair(&self, g: usize, h: usize) -> Result<Nimber, Error> {
        Solver::new((self, self)).grundy(&(g, h).into())
    }

    /// The values of (G + H) + K and of G + (H + K).
    pub(super) fn triples(&self, [g, h, k]: [usize; 3]) -> Result<[Nimber; 2], Error> {
        Ok([
            Solver::new(((self, self), self)).grundy(&((g, h).into(), k).into())?,
            Solver::new((self, (self, self))).grundy(&(g, (h, k).into()).into())?,
        ])
    }

    pub(super) fn with_empty_game(&self, g: usize) -> Result<Nimber, Error> {
        Solver::new((self, from_fn(|_: &(), _| {}))).grundy(&(g, ()).into())
    }
}

impl ImpartialGame for Replica {
    type Position = usize;
    type Move = usize;

    fn moves(&self, number: &usize) -> impl Iterator<Item = usize> {
        0..self.0[number].0.len()
    }

    fn play(&self, number: &usize, &mv: &usize) -> impl IntoIterator<Item = usize> {
        self.0[number].0[mv].iter().copied()
    }

    fn known_value(&self, number: &usize) -> Option<Nimber> {
        self.0[number].1
    }
}
