//! Games on a list of edges. Vertices are typed and printed by their names.

use std::sync::Arc;

use impartial::games::{Geography, NodeKayles};
use impartial::graph::Graph;
use impartial::sum::MixedMove;
use impartial::{Error, Search, Solver};

use crate::failure::Failure;
use crate::games::Game;
use crate::input::edges::EdgeList;
use crate::input::span::{quote, Span};
use crate::input::suggest;
use crate::input::terms::Inside;
use crate::position::notation::joined;
use crate::position::sum::{Ruleset, Sum};
use crate::position::term::{Described, TermText};

/// A term of a game whose move is a vertex.
struct OnGraph<G: Ruleset> {
    /// The term's index in the sum.
    term: usize,
    game: G,
    list: EdgeList,
    noun: &'static str,
    /// What a move does to its vertex.
    verb: &'static str,
    /// The vertices that stand for a position.
    shown: fn(&G::Position) -> Vec<usize>,
    /// How the term was understood.
    note: Option<String>,
}

impl<G: Ruleset<Choice = usize>> OnGraph<G> {
    fn names(&self, position: &G::Position) -> String {
        joined((self.shown)(position).into_iter().map(|vertex| self.list.name(vertex)))
    }

    fn position<'a>(&self, sum: &'a Sum, summand: usize) -> Option<&'a G::Position> {
        sum.positions(self.term).get(summand)
    }
}

impl<G: Ruleset<Choice = usize>> TermText for OnGraph<G> {
    fn noun(&self) -> &'static str {
        self.noun
    }

    fn typed(&self) -> &'static str {
        "VERTEX"
    }

    fn show(&self, sum: &Sum, summand: usize) -> String {
        self.position(sum, summand).map(|position| self.names(position)).unwrap_or_default()
    }

    fn draw(&self, sum: &Sum, summand: usize) -> Option<String> {
        let moves = self.game.moves(self.position(sum, summand)?);
        let names = joined(moves.map(|vertex| self.list.name(vertex)));
        (!names.is_empty()).then(|| format!("{} one of {names}", self.verb))
    }

    fn explain(&self, _: &Sum) -> Option<String> {
        self.note.clone()
    }

    fn read_move(&self, _: &Sum, summand: usize, text: &str) -> Option<MixedMove> {
        let vertex = self.list.vertex(Span::argument(text).trim().unquoted().text())?;
        Some(MixedMove::new(self.term, summand, vertex))
    }

    fn describe(&self, sum: &Sum, mv: &MixedMove) -> Option<Described> {
        let position = self.position(sum, mv.summand())?;
        let vertex: &usize = mv.mv()?;
        let parts = impartial::try_play(&self.game, position, vertex).ok()?;
        Some(Described {
            words: format!("{} {}", self.verb, self.list.name(*vertex)),
            from: self.names(position),
            to: parts.iter().map(|part| self.names(part)).filter(|to| !to.is_empty()).collect(),
        })
    }
}

/// The names between the square brackets, as in `graph[a,b]`.
fn start_names(brackets: Option<Span<'_>>) -> Vec<String> {
    let names = brackets.into_iter().flat_map(|span| span.split(|rest| rest.strip_prefix(',')));
    names
        .filter(|name| !name.text().is_empty())
        .map(|name| name.unquoted().text().to_owned())
        .collect()
}

/// The vertices with these names, or else the first vertex.
fn starts(names: &[String], list: &EdgeList, inside: Inside<'_>) -> Result<Vec<usize>, Failure> {
    let vertex = |name: &String| {
        list.vertex(name).ok_or_else(|| {
            let hint = suggest::hint(name, list.names());
            inside.error(&format!("this graph has no vertex {}{hint}", quote(name)))
        })
    };
    match names {
        [] if list.vertices() == 0 => Err(inside.error("expected edges, such as a-b, b-c")),
        [] => Ok(vec![0]),
        _ => names.iter().map(vertex).collect(),
    }
}

fn default_start_note(game: &str, names: &[String]) -> Option<String> {
    names
        .is_empty()
        .then(|| format!("the token starts on the first vertex; {game}[NAME] picks another"))
}

pub fn graph(name: &str, brackets: Option<Span<'_>>) -> Result<Game, Failure> {
    let names = start_names(brackets);
    let note = default_start_note(name, &names);
    Ok(Game::new(name, move |sum, inside, effort| {
        let list = inside.edges(!names.is_empty())?;
        let tokens = starts(&names, &list, inside)?;
        let game = Arc::new(Graph::new(list.vertices(), list.edges.iter().copied())?);
        let mut solver = Solver::new(game.clone()).with_limits(effort.limits());
        if let Err(error @ Error::Cycle { .. }) = solver.sum(tokens.clone()).grundy() {
            let names = joined(solver.cycle().iter().map(|&vertex| list.name(vertex)));
            return Err(Failure::Stopped(format!("{error}: {names}")));
        }
        Ok(Box::new(OnGraph {
            term: sum.push(game.clone(), tokens, |_, _| Ok(solver))?,
            game,
            list,
            noun: "token",
            verb: "move to",
            shown: |&token| vec![token],
            note: note.clone(),
        }))
    }))
}

pub fn geography(name: &str, brackets: Option<Span<'_>>) -> Result<Game, Failure> {
    let names = start_names(brackets);
    if let Some(brackets) = brackets.filter(|_| names.len() > 1) {
        return Err(brackets.error("geography has one token"));
    }
    let note = default_start_note(name, &names);
    Ok(Game::new(name, move |sum, inside, _| {
        let list = inside.edges(!names.is_empty())?;
        let game = Arc::new(Geography::new(list.vertices(), list.edges.iter().copied())?);
        let trail = game.start(starts(&names, &list, inside)?[0])?;
        Ok(Box::new(OnGraph {
            term: sum.push(game.clone(), vec![trail], |game, _| Ok(Solver::new(game)))?,
            game,
            list,
            noun: "token",
            verb: "move to",
            shown: |trail| vec![trail.token()],
            note: note.clone(),
        }))
    }))
}

pub fn node_kayles(name: &str) -> Game {
    Game::new(name, |sum, inside, effort| {
        let list = inside.edges(false)?;
        let game = NodeKayles::new(list.vertices(), list.edges.iter().copied())?;
        let search = |game, _: &[u128]| Ok(Search::new(game).with_threads(effort.threads()));
        Ok(Box::new(OnGraph {
            term: sum.push(game.clone(), vec![game.start()], search)?,
            game,
            list,
            noun: "graph",
            verb: "remove",
            shown: |left| (0..128).filter(|vertex| left >> vertex & 1 == 1).collect(),
            note: None,
        }))
    })
}
