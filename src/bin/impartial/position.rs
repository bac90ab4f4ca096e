//! A whole position: a sum of terms, under normal or misère play.

use impartial::{Nimber, Outcome};

use crate::effort::Effort;
use crate::failure::Failure;
use crate::games;
use crate::input::span::Span;
use crate::input::terms::{path, terms};
use crate::misere::Misere;
use crate::term::{joined, Choice, Described, Term};

/// The arguments that `solve` and `play` share.
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A sum of terms, such as 'nim(15,5,8) + kayles(1e18)'; nim(@FILE) reads heaps from a file
    #[arg(required = true)]
    position: Vec<String>,
    /// Whoever makes the last move loses
    #[arg(long)]
    misere: bool,
    #[command(flatten)]
    effort: Effort,
}

/// Each term with the name of its game.
pub type Terms = Vec<(String, Box<dyn Term>)>;

pub struct Position {
    pub terms: Terms,
    /// `None` in normal play.
    pub misere: Option<Misere>,
}

/// All the heaps, if every term is Nim.
pub fn nim_heaps(terms: &Terms) -> Option<impl Iterator<Item = &u128>> {
    let lists = terms.iter().map(|(name, term)| term.heaps().filter(|_| name == "nim"));
    Some(lists.collect::<Option<Vec<_>>>()?.into_iter().flatten())
}

/// The term and summand of the summand with this index in the whole position.
pub fn locate(terms: &Terms, mut index: usize) -> Option<(usize, usize)> {
    for (place, (_, term)) in terms.iter().enumerate() {
        if index < term.summands() {
            return Some((place, index));
        }
        index -= term.summands();
    }
    None
}

/// A move: the index of a term, and the choice there.
pub type Move = (usize, Choice);

pub struct Verdict {
    pub outcome: Outcome,
    /// The value of each term, where values add up.
    pub values: Option<Vec<Nimber>>,
    pub best: Option<Move>,
}

/// A summand that is put into words only if it is printed.
struct Shown<'a>(&'a dyn Term, usize);

impl std::fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.show(self.1))
    }
}

impl Position {
    /// `standard_input` is whether a term may read its heaps from there.
    pub fn read(args: &Args, mut standard_input: bool) -> Result<Self, Failure> {
        let text = args.position.join(" ");
        let effort = args.effort.in_play(args.misere);
        let (mut found, mut first) = (Vec::new(), None);
        for written in terms(Span::argument(&text))? {
            let game = games::game(written.game)?;
            if path(written.inside) == Some("-") && !std::mem::take(&mut standard_input) {
                return Err(written.inside.error("standard input is already in use; name a file"));
            }
            found.push((game.name.clone(), (game.term)(written.inside, &effort)?));
            first.get_or_insert(game);
        }
        let misere = first
            .filter(|_| args.misere)
            .map(|game| Misere::new(&game, &found, &args.effort))
            .transpose()?;
        Ok(Self { terms: found, misere })
    }

    pub fn solve(&mut self) -> Result<Verdict, Failure> {
        if let Some(misere) = &mut self.misere {
            let (outcome, best) = misere.solve(&self.terms)?;
            return Ok(Verdict { outcome, values: None, best });
        }
        if let Some(best) = self.terms[0].1.alone().filter(|_| self.terms.len() == 1) {
            return Ok(Verdict {
                outcome: if best.is_some() { Outcome::Win } else { Outcome::Loss },
                values: None,
                best: best.map(|choice| (0, choice)),
            });
        }
        let values =
            self.terms.iter_mut().map(|(_, term)| term.grundy()).collect::<Result<Vec<_>, _>>()?;
        let total: Nimber = values.iter().sum();
        let mut best = None;
        for (place, (_, term)) in self.terms.iter_mut().enumerate() {
            if let Some(choice) = term.move_to(values[place] + total)? {
                best = Some((place, choice));
                break;
            }
        }
        Ok(Verdict { outcome: total.outcome(), values: Some(values), best })
    }

    pub fn first_move(&self) -> Option<Move> {
        self.terms
            .iter()
            .enumerate()
            .find_map(|(place, (_, term))| Some((place, term.first_move()?)))
    }

    /// A term as it would be typed, cut short if it is long.
    pub fn show(&self, place: usize) -> String {
        let (name, term) = &self.terms[place];
        format!("{name}({})", joined((0..term.summands()).map(|summand| Shown(&**term, summand))))
    }

    /// `take 2 (15 -> 13)`.
    pub fn in_words(mv: &Described) -> String {
        let to = if mv.to.is_empty() { "nothing".to_owned() } else { mv.to.join(" + ") };
        format!("{} ({} -> {to})", mv.words, mv.from)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::input::list::numbers;

    fn text() -> impl Strategy<Value = String> {
        let words = "nim|take|kayles|\\(|\\)|\\[|\\]|\\+|,|;|\\.|\\.\\.|\\^|\\*\\*|e|-|_|#|\"| |\r|\n|é|\u{a0}|0|1|000|128|[0-9]{1,40}|[^@]";
        let soup = || proptest::string::string_regex(&format!("({words}){{0,12}}")).unwrap();
        prop_oneof![
            soup(),
            (soup(), soup()).prop_map(|(a, b)| format!("take[{a}]({b})")),
            soup().prop_map(|a| format!("nim({a})"))
        ]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_text_is_read_or_refused_with_its_place(text in text()) {
            let as_file = numbers(Span::file("file", &text)).err();
            let as_position = Position::read(&Args { position: vec![text], misere: false, effort: Effort::default() }, false).err();
            for failure in as_file.into_iter().chain(as_position) {
                prop_assert!(matches!(&failure, Failure::Input(message) if message.contains("column")), "{:?}", failure);
            }
        }
    }
}
