//! One term of a position, whatever its game.

use impartial::heap::HeapMove;
use impartial::misere::{Form, Forms};
use impartial::sum::{Engine, Sum, SumMove};
use impartial::{Error, ImpartialGame, Nimber};

use crate::input::list::numbers;
use crate::input::span::Span;

/// How the positions and moves of a game are written.
pub trait Notation: ImpartialGame + Clone + 'static {
    /// What a summand is called.
    const NOUN: &'static str = "heap";
    /// What follows the summand's number when a move is typed.
    const TYPED: &'static str;

    fn show(&self, position: &Self::Position) -> String;

    /// A picture of the position, if it is small enough to have one.
    fn draw(&self, _: &Self::Position) -> Option<String> {
        None
    }

    fn describe(&self, position: &Self::Position, mv: &Self::Move) -> String;

    /// The numbers to type for a move.
    fn write_move(&self, mv: &Self::Move) -> Vec<u128>;

    /// The move that these numbers name, legal or not.
    fn read_move(&self, position: &Self::Position, numbers: &[u128]) -> Option<Self::Move>;

    /// The positions as numbers, if they are plain heaps.
    fn heaps(_: &[Self::Position]) -> Option<&[u128]> {
        None
    }

    /// The same move in the game's code, for a game of plain heaps.
    fn heap_move(&self, _: &HeapMove) -> Option<Self::Move> {
        None
    }

    /// The winning move of a position on its own, or that it has none, if that is known where
    /// its value is out of reach.
    fn alone(&self, _: &Self::Position) -> Option<Option<Self::Move>> {
        None
    }
}

/// A move in a term, in its typed form.
pub type Choice = SumMove<String>;

/// A list with commas, cut short if it is long.
pub fn joined(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(40).map(|item| item.to_string()).collect();
    shown.extend(items.next().map(|_| format!("and {} more", items.count() + 1)));
    shown.join(", ")
}

/// A legal move, spelt out.
pub struct Described {
    pub words: String,
    pub from: String,
    pub to: Vec<String>,
}

pub trait Term {
    fn noun(&self) -> &'static str;
    fn typed(&self) -> &'static str;
    fn summands(&self) -> usize;
    fn show(&self, summand: usize) -> String;
    fn draw(&self, _summand: usize) -> Option<String> {
        None
    }
    /// As [`Notation::alone`], if the term is the whole position.
    fn alone(&self) -> Option<Option<Choice>>;
    fn grundy(&mut self) -> Result<Nimber, Error>;
    fn move_to(&mut self, value: Nimber) -> Result<Option<Choice>, Error>;
    fn first_move(&self) -> Option<Choice>;
    /// `None` if the move is illegal.
    fn describe(&self, choice: &Choice) -> Option<Described>;
    fn play(&mut self, choice: &Choice) -> Result<(), Error>;
    /// The misère form of each summand.
    fn forms(&self, forms: &mut Forms) -> Result<Vec<Form>, Error>;
    /// Each move, with the forms of the parts that it leaves of its summand.
    fn option_forms(&self, forms: &mut Forms) -> Result<Vec<(Choice, Vec<Form>)>, Error>;
    /// As [`Notation::heap_move`].
    fn heap_move(&self, _summand: usize, _: &HeapMove) -> Option<Choice> {
        None
    }
    /// The summands, if they are plain heaps.
    fn heaps(&self) -> Option<&[u128]> {
        None
    }
}

/// Some positions of one game, with the engine that solves them.
pub struct Solved<E: Engine> {
    game: E::Game,
    sum: Sum<E>,
}

impl<G: Notation, E: Engine<Game = G> + 'static> Solved<E>
where
    G::Move: PartialEq,
{
    pub fn boxed(game: G, engine: E, positions: Vec<G::Position>) -> Box<dyn Term> {
        Box::new(Self { game, sum: Sum::new(engine, positions) })
    }

    fn write(&self, summand: usize, mv: &G::Move) -> Choice {
        let typed: Vec<String> = self.game.write_move(mv).iter().map(u128::to_string).collect();
        Choice { summand, mv: typed.join("; ") }
    }

    fn read(&self, choice: &Choice) -> Option<(&G::Position, G::Move)> {
        let position = self.sum.positions().get(choice.summand)?;
        Some((position, self.game.read_move(position, &numbers(Span::argument(&choice.mv)).ok()?)?))
    }
}

impl<G: Notation, E: Engine<Game = G> + 'static> Term for Solved<E>
where
    G::Move: PartialEq,
{
    fn noun(&self) -> &'static str {
        G::NOUN
    }

    fn typed(&self) -> &'static str {
        G::TYPED
    }

    fn summands(&self) -> usize {
        self.sum.positions().len()
    }

    fn show(&self, summand: usize) -> String {
        self.game.show(&self.sum.positions()[summand])
    }

    fn draw(&self, summand: usize) -> Option<String> {
        self.game.draw(&self.sum.positions()[summand])
    }

    fn grundy(&mut self) -> Result<Nimber, Error> {
        self.sum.grundy()
    }

    fn move_to(&mut self, value: Nimber) -> Result<Option<Choice>, Error> {
        let found = self.sum.moves_to(value).next().transpose()?;
        Ok(found.map(|found| self.write(found.summand, &found.mv)))
    }

    fn alone(&self) -> Option<Option<Choice>> {
        let [position] = self.sum.positions() else { return None };
        Some(self.game.alone(position)?.map(|mv| self.write(0, &mv)))
    }

    fn forms(&self, forms: &mut Forms) -> Result<Vec<Form>, Error> {
        forms.of(&self.game, self.sum.positions().iter().cloned())
    }

    fn option_forms(&self, forms: &mut Forms) -> Result<Vec<(Choice, Vec<Form>)>, Error> {
        let (mut choices, mut parts) = (Vec::new(), Vec::new());
        for (summand, position) in self.sum.positions().iter().enumerate() {
            for mv in self.game.moves(position) {
                let start = parts.len();
                parts.extend(self.game.play(position, &mv));
                choices.push((self.write(summand, &mv), start..parts.len()));
            }
        }
        let parts = forms.of(&self.game, parts)?;
        Ok(choices.into_iter().map(|(choice, range)| (choice, parts[range].to_vec())).collect())
    }

    fn heap_move(&self, summand: usize, mv: &HeapMove) -> Option<Choice> {
        Some(self.write(summand, &self.game.heap_move(mv)?))
    }

    fn first_move(&self) -> Option<Choice> {
        self.sum.positions().iter().enumerate().find_map(|(summand, position)| {
            Some(self.write(summand, &self.game.moves(position).next()?))
        })
    }

    fn describe(&self, choice: &Choice) -> Option<Described> {
        let (position, mv) = self.read(choice)?;
        let to = self
            .game
            .try_play(position, &mv)
            .ok()?
            .iter()
            .map(|part| self.game.show(part))
            .collect();
        Some(Described {
            words: self.game.describe(position, &mv),
            from: self.game.show(position),
            to,
        })
    }

    fn play(&mut self, choice: &Choice) -> Result<(), Error> {
        let unreadable =
            || Error::IllegalMove { reason: "the position has no such move".to_owned() };
        let (_, mv) = self.read(choice).ok_or_else(unreadable)?;
        self.sum.play(&SumMove { summand: choice.summand, mv })
    }

    fn heaps(&self) -> Option<&[u128]> {
        G::heaps(self.sum.positions())
    }
}
