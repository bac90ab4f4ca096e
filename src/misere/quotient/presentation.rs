//! A quotient in generators and relations.
//!
//! The name of an element is its least position, written as a word. Every part of a least position
//! is itself least, so it is enough to give a relation for each word that is not a name although
//! all its proper parts are. These relations rewrite any word to its name.

use std::fmt;

use crate::misere::quotient::monoid::{with_heap, Monoid};
use crate::misere::quotient::{Element, Quotient};

impl Monoid {
    /// The heaps that are no sum of smaller ones.
    fn generators(&self) -> Vec<u32> {
        self.least.iter().filter(|least| least.len() == 1).map(|least| least[0]).collect()
    }
}

/// `ab^2`, with a letter for each generator. After `z` come `a'`, `b'` and so on.
fn word(generators: &[u32], position: &[u32]) -> String {
    let mut word = String::new();
    for (index, generator) in generators.iter().enumerate() {
        let count = position.iter().filter(|&heap| heap == generator).count();
        if count > 0 {
            word.push(char::from(b'a' + (index % 26) as u8));
            word += &"'".repeat(index / 26);
        }
        if count > 1 {
            word += &format!("^{count}");
        }
    }
    if word.is_empty() {
        "1".to_owned()
    } else {
        word
    }
}

impl Quotient {
    /// An element as a word in the generators, such as `ab^2`. Takes O(order).
    #[must_use]
    pub fn name(&self, element: Element) -> Option<String> {
        Some(word(&self.growth.monoid.generators(), self.growth.monoid.least.get(element.index())?))
    }

    /// Equations, such as `b^3 = b`, that define the monoid: each shortest word that is not the
    /// name of its element, with that name. Takes about O(order x generators²).
    #[must_use]
    pub fn relations(&self) -> Vec<(String, String)> {
        let monoid = &self.growth.monoid;
        let generators = monoid.generators();
        let name = |position: &[u32]| &monoid.least[usize::from(monoid.of(position))];
        // Each name with one more generator, no smaller than those that it has.
        let longer = monoid.least.iter().flat_map(|least| {
            generators
                .iter()
                .filter(|&heap| Some(heap) >= least.first())
                .map(|&heap| with_heap(least, heap))
        });
        let parts_are_names = |position: &Vec<u32>| {
            (0..position.len())
                .map(|index| [&position[..index], &position[index + 1..]].concat())
                .all(|rest| *name(&rest) == rest)
        };
        let mut found: Vec<_> = longer
            .filter(|position| name(position) != position && parts_are_names(position))
            .collect();
        found.sort();
        found
            .iter()
            .map(|position| (word(&generators, position), word(&generators, name(position))))
            .collect()
    }
}

/// The presentation, the P-portion, the element of each heap, and the range that is verified.
impl fmt::Display for Quotient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let monoid = &self.growth.monoid;
        let generators = monoid.generators();
        let name = |element: usize| word(&generators, &monoid.least[element]);
        let letters: Vec<String> =
            generators.iter().map(|&heap| word(&generators, &[heap])).collect();
        let relations: Vec<String> =
            self.relations().iter().map(|(long, short)| format!("{long} = {short}")).collect();
        let lost: Vec<String> = self.p_elements().map(|element| name(element.index())).collect();
        let shown =
            self.period.map_or(monoid.heaps.len(), |period| period.preperiod() + period.period());
        let heaps: Vec<String> =
            monoid.heaps[..shown].iter().map(|&element| name(element.into())).collect();
        writeln!(f, "Order {} with {} P-elements", self.order(), lost.len())?;
        writeln!(f, "Q = <{} | {}>", letters.join(", "), relations.join(", "))?;
        writeln!(f, "P = {{{}}}", lost.join(", "))?;
        writeln!(f, "Heaps from 0: {}", heaps.join(" "))?;
        match self.period {
            Some(period) => write!(
                f,
                "Proved for all heaps, with period {} from heap {}",
                period.period(),
                period.preperiod()
            ),
            None => write!(f, "Partial: verified for heaps up to {} only", monoid.heaps.len() - 1),
        }
    }
}
