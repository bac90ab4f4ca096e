//! Transfinite Nim, whose infinitely many moves keep it out of sums.

use impartial::games::Ordinal;
use impartial::sum::MixedMove;

use crate::failure::Failure;
use crate::games::Game;
use crate::input::span::Span;
use crate::input::table::pieces;
use crate::position::sum::Sum;
use crate::position::term::{Described, TermText};

/// The index of the only term.
const TERM: usize = 0;

pub fn game(name: &str) -> Game {
    Game::new(name, |sum, inside, _| {
        sum.push_transfinite(inside.text(read_heaps)?)?;
        Ok(Box::new(Ordinals))
    })
}

fn read_heaps(span: Span<'_>) -> Result<Vec<Ordinal>, Failure> {
    let pieces = pieces(span, |c| matches!(c, ',' | ';'));
    pieces.map(|piece| piece.text().parse().map_err(|error| piece.library_error(error))).collect()
}

struct Ordinals;

impl TermText for Ordinals {
    fn noun(&self) -> &'static str {
        "heap"
    }

    fn typed(&self) -> &'static str {
        "SMALLER-ORDINAL"
    }

    fn show(&self, sum: &Sum, summand: usize) -> String {
        sum.positions::<Ordinal>(TERM)[summand].to_string()
    }

    fn read_move(&self, _: &Sum, summand: usize, text: &str) -> Option<MixedMove> {
        let to: Ordinal = text.to_lowercase().parse().ok()?;
        Some(MixedMove::new(TERM, summand, to))
    }

    fn describe(&self, sum: &Sum, mv: &MixedMove) -> Option<Described> {
        let from = sum.positions::<Ordinal>(TERM).get(mv.summand())?;
        let to = mv.mv::<Ordinal>().filter(|&to| to < from)?;
        Some(Described {
            words: "lower it".to_owned(),
            from: from.to_string(),
            to: vec![to.to_string()],
        })
    }
}
