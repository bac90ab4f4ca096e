//! Choosing the tool for a position in misère play.

use impartial::games::MisereNim;
use impartial::misere::{Forms, Quotient};
use impartial::{Error, Outcome};

use crate::effort::Effort;
use crate::failure::Failure;
use crate::games::Game;
use crate::position::{locate, nim_heaps, Move, Terms};
use crate::term::Choice;

/// Up to this many counters in all, playing a sum out is faster than finding a quotient.
const FEW: u128 = 30;

pub enum Misere {
    Nim,
    Quotient(Box<Quotient>),
    Forms(Box<Forms>),
}

/// All the heaps, if every term is of one heap game.
fn heaps(terms: &Terms) -> Option<Vec<u128>> {
    let lists = terms.iter().map(|(name, term)| term.heaps().filter(|_| *name == terms[0].0));
    Some(lists.collect::<Option<Vec<_>>>()?.concat())
}

impl Misere {
    /// `game` is that of the first term.
    pub fn new(game: &Game, terms: &Terms, effort: &Effort) -> Result<Self, Failure> {
        if nim_heaps(terms).is_some() {
            return Ok(Self::Nim);
        }
        let many = heaps(terms).filter(|heaps| {
            heaps.iter().fold(0u128, |total, &heap| total.saturating_add(heap)) > FEW
        });
        if let (Some(largest), Ok(rules)) =
            (many.and_then(|heaps| heaps.into_iter().max()), game.heap_rules())
        {
            let mut quotient = Quotient::new(rules).with_limits(effort.steps_for_a_while());
            match quotient.extend_to(largest.try_into().unwrap_or(usize::MAX)) {
                Ok(()) => return Ok(Self::Quotient(Box::new(quotient))),
                Err(_) if largest > 100 => {
                    return Err(Failure::Stopped(format!("heap {largest} needs the misère quotient, which was found only up to heap {}", quotient.last_heap())));
                }
                Err(_) => {}
            }
        }
        Ok(Self::Forms(Box::new(Forms::new().with_limits(effort.steps()))))
    }

    pub fn solve(&mut self, terms: &Terms) -> Result<(Outcome, Option<Move>), Error> {
        let heaps = || heaps(terms).unwrap_or_default();
        match self {
            Self::Nim => {
                let heaps = heaps();
                let best = MisereNim::winning_move(&heaps).and_then(|mv| {
                    let (place, summand) = locate(terms, mv.heap)?;
                    Some((place, Choice { summand, mv: (mv.from - mv.to).to_string() }))
                });
                Ok((MisereNim::outcome(&heaps), best))
            }
            Self::Quotient(quotient) => {
                let heaps = heaps();
                let best = quotient.winning_move(&heaps)?.and_then(|found| {
                    let (place, summand) = locate(terms, found.summand)?;
                    Some((place, terms[place].1.heap_move(summand, &found.mv)?))
                });
                Ok((quotient.outcome(&heaps)?, best))
            }
            Self::Forms(forms) => by_forms(forms, terms),
        }
    }
}

fn by_forms(forms: &mut Forms, terms: &Terms) -> Result<(Outcome, Option<Move>), Error> {
    let summands =
        terms.iter().map(|(_, term)| term.forms(forms)).collect::<Result<Vec<_>, _>>()?;
    let (all, mut first) = (summands.concat(), 0);
    let outcome = forms.outcome(&all)?;
    for (place, (_, term)) in terms.iter().enumerate().filter(|_| outcome.is_win()) {
        for (choice, mut sum) in term.option_forms(forms)? {
            sum.extend(
                all.iter()
                    .enumerate()
                    .filter(|other| other.0 != first + choice.summand)
                    .map(|other| other.1),
            );
            if forms.outcome(&sum)?.is_loss() {
                return Ok((outcome, Some((place, choice))));
            }
        }
        first += term.summands();
    }
    Ok((outcome, None))
}
