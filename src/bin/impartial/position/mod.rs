//! A whole position: a sum, and the way to read and print each of its terms.

pub mod notation;
pub mod sum;
pub mod term;

use impartial::sum::MixedMove;

use crate::effort::Effort;
use crate::failure::Failure;
use crate::games;
use crate::input::heaps::HeapFile;
use crate::input::layout::Layout;
use crate::input::span::Span;
use crate::input::terms::{contents, path, terms, Inside};
use crate::position::notation::joined_from;
use crate::position::sum::Sum;
use crate::position::term::{Described, TermText};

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
    pub effort: Effort,
    #[command(flatten)]
    pub layout: Layout,
}

pub struct Term {
    /// The name of its game.
    pub name: String,
    pub text: Box<dyn TermText>,
    is_nim: bool,
}

pub struct Position {
    pub sum: Sum,
    /// In the order of the sum's terms.
    pub terms: Vec<Term>,
}

/// Where a summand is. Both indices count from 0.
#[derive(Clone, Copy)]
pub struct Place {
    pub term: usize,
    pub summand: usize,
}

impl Args {
    /// Applies `read` to the one file that the position names.
    pub fn with_file<T>(
        &self,
        read: impl FnOnce(HeapFile<'_>) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let text = self.position.join(" ");
        let mut written = terms(Span::argument(&text))?;
        written.retain(|term| path(term.inside).is_some());
        match written[..] {
            [term] => contents(term.inside, |file| read(HeapFile::new(file, &self.layout)?)),
            _ => Err(Failure::input(
                "--each-row needs exactly one term with a file, such as nim(@FILE)",
            )),
        }
    }
}

impl Position {
    /// `standard_input` is whether a term may read its heaps from there.
    /// `row` stands in for the file that a term names.
    pub fn read(
        args: &Args,
        mut standard_input: bool,
        row: Option<&[u128]>,
    ) -> Result<Self, Failure> {
        let text = args.position.join(" ");
        let mut position = Self { sum: Sum::new(args.misere), terms: Vec::new() };
        let terms = terms(Span::argument(&text))?;
        if args.layout.selects() && terms.iter().all(|term| path(term.inside).is_none()) {
            return Err(Failure::input("the options for files need a term such as nim(@FILE)"));
        }
        for written in terms {
            let game = games::game(written.game)?;
            let file = path(written.inside);
            if file == Some("-") && !std::mem::take(&mut standard_input) {
                return Err(written.inside.error("standard input is already in use; name a file"));
            }
            let inside = Inside { span: written.inside, layout: &args.layout, row: file.and(row) };
            let text = (game.push_term)(&mut position.sum, inside, &args.effort)?;
            position.terms.push(Term { name: game.name, text, is_nim: game.is_nim });
        }
        Ok(position)
    }

    /// All the heaps, if every term is Nim.
    pub fn nim_heaps(&self) -> Option<impl Iterator<Item = &u128>> {
        let heaps = (0..self.terms.len()).flat_map(|term| self.sum.positions(term));
        self.terms.iter().all(|term| term.is_nim).then_some(heaps)
    }

    /// How the terms were understood, where that is easily mistaken.
    pub fn notes(&self) -> impl Iterator<Item = String> + '_ {
        self.terms.iter().filter_map(|term| {
            let note = term.text.explain(&self.sum)?;
            Some(format!("In {}, {note}", term.name))
        })
    }

    /// The number of summands in the terms before this one, which may be one past the last.
    pub fn summands_before(&self, term: usize) -> usize {
        (0..term).map(|earlier| self.sum.summands(earlier)).sum()
    }

    /// The place of the summand that has this index in the whole position.
    pub fn locate(&self, mut index: usize) -> Option<Place> {
        for term in 0..self.terms.len() {
            match index.checked_sub(self.sum.summands(term)) {
                Some(rest) => index = rest,
                None => return Some(Place { term, summand: index }),
            }
        }
        None
    }

    /// A term as it would be typed, cut short if it is long.
    pub fn show_term(&self, index: usize) -> String {
        let term = &self.terms[index];
        let count = self.sum.summands(index);
        let summands = (0..count).map(|summand| term.text.show(&self.sum, summand));
        format!("{}({})", term.name, joined_from(summands, count as u128))
    }

    /// One summand, as a term of its own.
    pub fn show_summand(&self, place: Place) -> String {
        let term = &self.terms[place.term];
        format!("{}({})", term.name, term.text.show(&self.sum, place.summand))
    }

    /// `None` if the move is illegal.
    pub fn describe(&self, mv: &MixedMove) -> Option<Described> {
        self.terms[mv.term()].text.describe(&self.sum, mv)
    }
}
