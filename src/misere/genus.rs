//! The genus, and tameness.

use std::fmt;

use crate::misere::node::{Id, Node};
use crate::misere::value::MisereValue;
use crate::nimber::mex::mex;
use crate::nimber::Nimber;

/// A game's normal value, and the misère values of the game plus 0, 1, 2, ... nim-heaps of size 2.
///
/// It prints as `4^146`; after the last digit, the last two alternate for ever. By the usual
/// short forms, a tame game shows one misère value, as `2^2`, and a nim-heap only its size.
/// A value above 9 is put in parentheses.
///
/// # Examples
///
/// ```
/// use impartial::{games::Kayles, misere::MisereSolver};
///
/// let genus = MisereSolver::new(Kayles::<u32>::new()).genus(&5)?;
/// assert_eq!((genus.to_string().as_str(), genus.is_tame()), ("4^146", false));
/// # Ok::<(), impartial::Error>(())
/// ```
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
    mex(values).get() as u32
}

/// The misère values of a game plus 0, 1, 2, ... heaps of size 2, until they only alternate.
fn misere_values(options: &[&Genus]) -> Vec<u32> {
    let first = least_missing(options.iter().map(|option| option.misere[0]));
    let mut values = vec![if options.is_empty() { 1 } else { first }];
    // Once the options alternate, a value that returns after two steps does so for ever.
    let settled = options.iter().map(|option| option.misere.len()).max().unwrap_or(0);
    while values.len() < settled + 3 || values[values.len() - 1] != values[values.len() - 3] {
        let twos = values.len();
        // A move in a heap of size 2 leaves one such heap fewer, perhaps with a heap of size 1.
        let fewer = values[twos - 1];
        let in_game = options.iter().map(|option| option.value(twos).0);
        values.push(least_missing(in_game.chain([fewer, fewer ^ 1])));
    }
    while matches!(values[..], [.., before, last] if before ^ 2 == last) {
        values.pop();
    }
    values
}

impl Genus {
    pub(super) fn of_nim_heap(size: u32) -> Self {
        let misere = match size {
            0 => vec![1, 2],
            1 => vec![0, 3],
            _ => vec![size],
        };
        Self { normal: size, misere, is_tame: true, is_heap: true }
    }

    /// The genus of the first node that has none in `known`.
    pub(super) fn of_next(nodes: &[Node], known: &[Self]) -> Self {
        let node = &nodes[known.len()];
        let options: Vec<&Self> = node.options.iter().map(|&id| &known[id as usize]).collect();
        let mut genus = Self {
            normal: least_missing(options.iter().map(|option| option.normal)),
            misere: misere_values(&options),
            is_tame: false,
            is_heap: node.heap.is_some(),
        };
        genus.is_tame = genus.is_heap || genus.plays_like_nim(node, nodes, known);
        genus
    }

    /// Conway's test: the genus is that of a position of Nim, the tame options alone give it, and
    /// every wild option can be answered by moving to tame games with the same two values.
    fn plays_like_nim(&self, node: &Node, nodes: &[Node], known: &[Self]) -> bool {
        let tame = |node: &Node| -> Vec<&Self> {
            node.options
                .iter()
                .map(|&id| &known[id as usize])
                .filter(|genus| genus.is_tame)
                .collect()
        };
        let is_answered = |&option: &Id| {
            let answers = || tame(&nodes[option as usize]).into_iter();
            known[option as usize].is_tame
                || answers().any(|answer| answer.normal == self.normal)
                    && answers().any(|answer| answer.misere[0] == self.misere[0])
        };
        let is_genus_of_nim = matches!((self.normal, &self.misere[..]), (0, [1, 2]) | (1, [0, 3]))
            || self.misere == [self.normal];
        is_genus_of_nim
            && least_missing(tame(node).iter().map(|option| option.normal)) == self.normal
            && least_missing(tame(node).iter().map(|option| option.misere[0])) == self.misere[0]
            && node.options.iter().all(is_answered)
    }
}
