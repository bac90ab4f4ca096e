//! Transfinite Nim, whose infinitely many moves keep it out of sums.

use impartial::games::{Ordinal, TransfiniteNim};
use impartial::misere::{Form, Forms};
use impartial::{Error, Nimber};

use crate::failure::Failure;
use crate::games::Game;
use crate::input::terms::contents;
use crate::term::{Choice, Described, Term};

struct Heaps(Vec<Ordinal>);

pub fn game() -> Result<Game, Failure> {
    Ok(Game::new("transfinite", |inside, _| {
        contents(inside, |span| {
            let pieces = span.pieces(|c| matches!(c, ',' | ';' | '\n' | '\r'));
            let heaps = pieces
                .map(|piece| piece.text().parse().map_err(|error| piece.library_error(error)));
            Ok(Box::new(Heaps(heaps.collect::<Result<_, _>>()?)) as Box<dyn Term>)
        })
    }))
}

impl Heaps {
    fn lowered(&self, choice: &Choice) -> Option<Ordinal> {
        choice.mv.parse().ok().filter(|to| self.0.get(choice.summand).is_some_and(|from| to < from))
    }
}

fn no_sums<T>() -> Result<T, Error> {
    Err(Error::Invalid {
        reason: "transfinite Nim must be the only term, in normal play".to_owned(),
    })
}

impl Term for Heaps {
    fn noun(&self) -> &'static str {
        "heap"
    }

    fn typed(&self) -> &'static str {
        "SMALLER-ORDINAL"
    }

    fn summands(&self) -> usize {
        self.0.len()
    }

    fn show(&self, summand: usize) -> String {
        self.0[summand].to_string()
    }

    fn grundy(&mut self) -> Result<Nimber, Error> {
        no_sums()
    }

    fn move_to(&mut self, _: Nimber) -> Result<Option<Choice>, Error> {
        no_sums()
    }

    fn forms(&self, _: &mut Forms) -> Result<Vec<Form>, Error> {
        no_sums()
    }

    fn option_forms(&self, _: &mut Forms) -> Result<Vec<(Choice, Vec<Form>)>, Error> {
        no_sums()
    }

    fn alone(&self) -> Option<Option<Choice>> {
        Some(
            TransfiniteNim::winning_move(&self.0)
                .map(|mv| Choice { summand: mv.heap, mv: mv.to.to_string() }),
        )
    }

    fn first_move(&self) -> Option<Choice> {
        self.0
            .iter()
            .position(|heap| !heap.terms().is_empty())
            .map(|summand| Choice { summand, mv: "0".to_owned() })
    }

    fn describe(&self, choice: &Choice) -> Option<Described> {
        let to = vec![self.lowered(choice)?.to_string()];
        Some(Described { words: "lower it".to_owned(), from: self.show(choice.summand), to })
    }

    fn play(&mut self, choice: &Choice) -> Result<(), Error> {
        self.0[choice.summand] = self
            .lowered(choice)
            .ok_or(Error::IllegalMove { reason: "not a smaller ordinal".to_owned() })?;
        Ok(())
    }
}
