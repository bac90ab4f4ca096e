//! A heap game played on a row of cells, where a move says which cells it takes.
//!
//! The row falls into *runs* of neighbouring cells that can be played. Each run is one heap of the
//! code, so the row's value is the XOR of their values.

use std::fmt;
use std::ops::Range;

use crate::engine::interface::Engine;
use crate::engine::judge::Judge;
use crate::engine::listing::{count, until_error};
use crate::error::Error;
use crate::game::heap_game::{may_leave, HeapGame};
use crate::limits::Limits;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::play::playable::{rotation, spread, Ask, Hints, Playable};
use crate::support::budget::Budget;

/// The number of crosses in a line that wins Treblecross.
const LINE: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum RowRules {
    /// A move takes adjacent cells, as the code allows.
    Taking,
    /// A move marks a cell that has no marked neighbour.
    DawsonsChess,
    /// A move marks any free cell, and three marks in a line end the game.
    Treblecross,
}

/// A row of cells in the middle of a game, with the table that values it.
///
/// A [`HeapMove`](crate::heap::HeapMove) does not say where in a row it was played. Here a move is
/// the range of cells that it takes or marks, counted from 0. A cell is `true` while it is free.
///
/// The engine is a [`HeapTable`](crate::heap::HeapTable), a mutable reference to one, or its
/// read-only view. Once that has the values, each query takes time in proportion to the moves.
///
/// # Examples
///
/// ```
/// use impartial::heap::{HeapTable, Row};
///
/// // Kayles, with the third of seven pins knocked down.
/// let pins = "..X....".chars().map(|cell| cell == '.');
/// let mut row = Row::new(HeapTable::new("0.77".parse()?), pins)?;
/// let winning = row.winning_moves().collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(winning, [0..1, 1..2, 3..5, 5..7]);
/// row.play(&(5..7))?;
/// assert_eq!(row.to_string(), "..X..XX");
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Errors
///
/// Each query has the errors of the engine.
#[derive(Clone)]
pub struct Row<E> {
    engine: E,
    cells: Vec<bool>,
    rules: RowRules,
}

/// What is needed to take back a move in a row. With the feature `serde`, it can be stored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RowUndo(Range<usize>);

impl<E: Engine<Game = HeapGame, Value = Nimber>> Row<E> {
    /// A row in which a move takes adjacent free cells, as the engine's code allows.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the code can split a heap without taking from it, or leave three.
    pub fn new(engine: E, cells: impl IntoIterator<Item = bool>) -> Result<Self, Error> {
        let game = engine.game();
        if game.digit(0) != 0 || game.most_parts() > 2 {
            return Err(Error::invalid(
                "a move in a row takes adjacent cells, so the code must start with 0 and have no digit above 7",
            ));
        }
        Ok(Self { engine, cells: cells.into_iter().collect(), rules: RowRules::Taking })
    }

    fn marking(
        engine: E,
        cells: impl IntoIterator<Item = bool>,
        rules: RowRules,
        code: &HeapGame,
    ) -> Result<Self, Error> {
        if engine.game() != code {
            return Err(Error::invalid(format!("these rules need a table of the code {code}")));
        }
        Ok(Self { engine, cells: cells.into_iter().collect(), rules })
    }

    /// Dawson's chess: a move marks one free cell whose neighbours are both unmarked. On the
    /// chessboard, that is the file of the pawn that advances.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] unless the engine's game is [`HeapGame::dawsons_chess`].
    pub fn dawsons_chess(engine: E, cells: impl IntoIterator<Item = bool>) -> Result<Self, Error> {
        Self::marking(engine, cells, RowRules::DawsonsChess, &HeapGame::dawsons_chess())
    }

    /// Treblecross: a move marks any free cell, and whoever makes three marks in a line wins.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] unless the engine's game is [`HeapGame::treblecross`], or if there are
    /// fewer than three cells, so that nobody could win.
    pub fn treblecross(engine: E, cells: impl IntoIterator<Item = bool>) -> Result<Self, Error> {
        let row = Self::marking(engine, cells, RowRules::Treblecross, &HeapGame::treblecross())?;
        if row.cells.len() < LINE {
            return Err(Error::invalid("a Treblecross strip needs at least three cells"));
        }
        Ok(row)
    }

    /// Whether each cell is free.
    pub fn cells(&self) -> &[bool] {
        &self.cells
    }

    /// The cells within `reach` of one, as far as the row goes.
    fn around(&self, cell: usize, reach: usize) -> &[bool] {
        &self.cells[cell.saturating_sub(reach)..self.cells.len().min(cell + reach + 1)]
    }

    /// The runs of cells that can be played. In Treblecross, a mark within two cells of another
    /// lets the opponent complete a line, so those cells are left out.
    fn runs(&self) -> Vec<Range<usize>> {
        let reach = match self.rules {
            RowRules::Taking => 0,
            RowRules::DawsonsChess => 1,
            RowRules::Treblecross => 2,
        };
        let mut runs: Vec<Range<usize>> = Vec::new();
        for cell in (0..self.cells.len()).filter(|&cell| !self.around(cell, reach).contains(&false))
        {
            match runs.last_mut() {
                Some(run) if run.end == cell => run.end += 1,
                _ => runs.push(cell..cell + 1),
            }
        }
        runs
    }

    fn heap_of(&self, run: &Range<usize>) -> usize {
        run.len() + if self.rules == RowRules::Treblecross { 2 } else { 0 }
    }

    /// The heaps that a move leaves on its two sides.
    fn sides(&self, run: &Range<usize>, cells: &Range<usize>) -> [usize; 2] {
        let lost_neighbour = usize::from(self.rules == RowRules::DawsonsChess);
        [cells.start - run.start, run.end - cells.end]
            .map(|side| side.saturating_sub(lost_neighbour))
    }

    fn may_take(&self, run: &Range<usize>, cells: &Range<usize>) -> bool {
        let parts = usize::from(cells.start > run.start) + usize::from(cells.end < run.end);
        may_leave(self.engine.game().digit(cells.len() as u128), parts)
    }

    /// The moves within a run, by their number of cells and then from the left.
    fn moves_in(&self, run: Range<usize>) -> Box<dyn Iterator<Item = Range<usize>> + '_> {
        if self.rules != RowRules::Taking {
            return Box::new(run.map(|cell| cell..cell + 1));
        }
        let takes = self.engine.game().takes(run.len() as u128);
        Box::new(takes.flat_map(move |(amount, digit)| {
            let amount = amount as usize;
            let run = run.clone();
            let last = run.end - amount;
            // Only a digit that may leave two heaps allows a move away from the ends.
            let stride = if may_leave(digit, 2) { 1 } else { (last - run.start).max(1) };
            let moves = (run.start..=last).step_by(stride).map(move |start| start..start + amount);
            moves.filter(move |cells| self.may_take(&run, cells))
        }))
    }

    fn has_line(&self) -> bool {
        self.rules == RowRules::Treblecross
            && self.cells.windows(LINE).any(|line| !line.contains(&true))
    }

    /// The Treblecross moves that win on the spot.
    fn completions(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        let is_open = self.rules == RowRules::Treblecross && !self.has_line();
        let completes = move |&cell: &usize| {
            let mut lines = self.around(cell, LINE - 1).windows(LINE);
            self.cells[cell]
                && lines.any(|line| line.iter().filter(|&&is_free| is_free).count() == 1)
        };
        (0..if is_open { self.cells.len() } else { 0 }).filter(completes).map(|cell| cell..cell + 1)
    }

    /// The places where moves are made: the runs, or in Treblecross each free cell.
    fn places(&self) -> Vec<Range<usize>> {
        if self.rules != RowRules::Treblecross {
            return self.runs();
        }
        let end = if self.has_line() { 0 } else { self.cells.len() };
        (0..end).filter(|&cell| self.cells[cell]).map(|cell| cell..cell + 1).collect()
    }

    /// Every legal move, lazily. There is none once the game is over.
    pub fn moves(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        self.places().into_iter().flat_map(|place| self.moves_in(place))
    }

    /// The outcome of a Treblecross strip on which a line is complete, or can be completed.
    fn decided(&self) -> Option<Outcome> {
        let is_over = self.has_line();
        (is_over || self.completions().next().is_some()).then_some(Outcome::win_if(!is_over))
    }

    fn heaps(&self) -> Vec<u128> {
        self.runs().iter().map(|run| self.heap_of(run) as u128).collect()
    }

    /// Whether the player to move wins.
    pub fn outcome(&mut self) -> Result<Outcome, Error> {
        if let Some(outcome) = self.decided() {
            return Ok(outcome);
        }
        let heaps = self.heaps();
        self.engine.begin_query(&heaps)?;
        outcome_of_heaps(self.engine.judge(), &heaps)
    }

    /// Every legal move, with whether it wins.
    fn judged_moves(&mut self) -> Result<impl Iterator<Item = (Range<usize>, bool)> + '_, Error> {
        // While a line can be completed, any other move lets the opponent complete it.
        let runs = if self.decided().is_some() { Vec::new() } else { self.runs() };
        let longest = runs.iter().map(|run| self.heap_of(run)).max().unwrap_or(0);
        let mut values = vec![0; longest + 1];
        // The longest first, so that the table grows once.
        for heap in (0..=longest).rev() {
            values[heap] = self.engine.value(&(heap as u128))?.get();
        }
        let row = &*self;
        let total = runs.iter().fold(0, |total, run| total ^ values[row.heap_of(run)]);
        let completions = Vec::from_iter(row.completions().map(|cells| cells.start));
        Ok(row.moves().map(move |cells| {
            let run = runs.get(runs.partition_point(|run| run.end <= cells.start));
            let wins = match run.filter(|run| run.start <= cells.start) {
                Some(run) => {
                    let [left, right] = row.sides(run, &cells);
                    values[left] ^ values[right] == values[row.heap_of(run)] ^ total
                }
                None => completions.binary_search(&cells.start).is_ok(),
            };
            (cells, wins)
        }))
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the row is lost.
    pub fn winning_move(&mut self) -> Result<Option<Range<usize>>, Error> {
        self.winning_moves().next().transpose()
    }

    /// Every move to a lost row, lazily and in the order of [`moves`](Self::moves).
    ///
    /// Only the values count against the step limit, since a row is no larger than its cells.
    pub fn winning_moves(&mut self) -> impl Iterator<Item = Result<Range<usize>, Error>> + '_ {
        let mut budget = Budget::new(self.engine.limits());
        let is_won = self.outcome().map(Outcome::is_win);
        let mut moves = is_won.and_then(|is_won| is_won.then(|| self.judged_moves()).transpose());
        until_error(move || {
            for (cells, wins) in moves.as_mut().map_err(|error| error.clone())?.iter_mut().flatten()
            {
                budget.work(1)?;
                if wins {
                    return Ok(Some(cells));
                }
            }
            Ok(None)
        })
    }

    /// The number of [`winning_moves`](Self::winning_moves), which it goes through one by one.
    pub fn count_winning_moves(&mut self) -> Result<u64, Error> {
        count(self.winning_moves())
    }

    fn check_move(&self, cells: &Range<usize>) -> Result<(), Error> {
        let Some(played) = self.cells.get(cells.clone()).filter(|played| !played.is_empty()) else {
            let length = self.cells.len();
            return Err(Error::illegal(format!(
                "{cells:?} is no range of cells in a row of {length}"
            )));
        };
        let is_free = |cell: usize| usize::from(self.cells.get(cell) == Some(&true));
        let nearby =
            cells.start - is_free(cells.start.wrapping_sub(1))..cells.end + is_free(cells.end);
        let fault = match self.rules {
            _ if played.contains(&false) => "are not all free",
            RowRules::Taking if self.may_take(&nearby, cells) => return Ok(()),
            RowRules::Taking => "cannot be taken under this code",
            _ if played.len() > 1 => "are more than one",
            RowRules::DawsonsChess if self.around(cells.start, 1).contains(&false) => {
                "touch a mark"
            }
            _ if self.has_line() => "come after the end of the game",
            _ => return Ok(()),
        };
        Err(Error::illegal(format!("the cells {cells:?} {fault}")))
    }

    /// Takes or marks a range of cells.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if the rules do not allow that. The row is then unchanged.
    pub fn play(&mut self, cells: &Range<usize>) -> Result<(), Error> {
        self.check_move(cells)?;
        self.cells[cells.clone()].fill(false);
        Ok(())
    }
}

fn outcome_of_heaps<'a>(
    mut judge: impl Judge<'a, HeapGame, Nimber>,
    heaps: &[u128],
) -> Result<Outcome, Error> {
    Ok(judge.total(heaps.iter().map(|&heap| (heap, 1)))?.outcome())
}

impl<E: Engine<Game = HeapGame, Value = Nimber>> Playable for Row<E> {
    type Move = Range<usize>;
    type Undo = RowUndo;
    type Snapshot = Vec<bool>;

    fn moves(&self) -> Box<dyn Iterator<Item = Range<usize>> + '_> {
        Box::new(Row::moves(self))
    }

    fn outcome(&mut self) -> Result<Outcome, Error> {
        Row::outcome(self)
    }

    fn winning_move(&mut self) -> Result<Option<Range<usize>>, Error> {
        Row::winning_move(self)
    }

    fn play_undoably(&mut self, cells: &Range<usize>) -> Result<RowUndo, Error> {
        Row::play(self, cells).map(|()| RowUndo(cells.clone()))
    }

    fn undo(&mut self, undo: RowUndo) -> Result<(), Error> {
        let played = self.cells.get_mut(undo.0).filter(|played| !played.contains(&true));
        played.ok_or_else(|| Error::illegal("that move does not stand in this row"))?.fill(true);
        Ok(())
    }

    fn snapshot(&self) -> Vec<bool> {
        self.cells.clone()
    }

    fn hints(&mut self) -> Hints<'_, Range<usize>> {
        match self.judged_moves() {
            Ok(moves) => Box::new(moves.map(|(cells, wins)| Ok((cells, Outcome::win_if(wins))))),
            Err(error) => Box::new(std::iter::once(Err(error))),
        }
    }

    fn breadth(&self) -> usize {
        self.cells.len()
    }

    fn sample(&self, pick: u64, most: usize) -> Vec<Range<usize>> {
        let places = self.places();
        let (indices, pick) = rotation(0, places.len(), pick);
        let mut samples =
            indices.map(|index| spread(|| self.moves_in(places[index].clone()), pick, most));
        samples.find(|moves| !moves.is_empty()).unwrap_or_default()
    }

    fn ask_after(&mut self, cells: &Range<usize>, ask: Ask) -> Result<u64, Error> {
        let undo = self.play_undoably(cells)?;
        let as_number = |outcome: Outcome| outcome.is_win().into();
        let answer = match ask {
            Ask::Outcome => Row::outcome(self).map(as_number),
            Ask::KnownOutcome => {
                let looked_up =
                    || outcome_of_heaps(self.engine.reader(self.engine.limits()), &self.heaps());
                self.decided().map_or_else(looked_up, Ok).map(as_number)
            }
            Ask::Wins(most) => count(self.winning_moves().take(most)),
        };
        self.undo(undo)?;
        answer
    }

    fn edit_limits(&mut self, edit: &mut dyn FnMut(Limits) -> Limits) {
        self.engine.set_limits(edit(self.engine.limits()));
    }
}

/// Prints a `.` for each free cell, and an `X` for each other.
impl<E> fmt::Display for Row<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(
            &self.cells.iter().map(|&is_free| if is_free { '.' } else { 'X' }).collect::<String>(),
        )
    }
}

impl<E> fmt::Debug for Row<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Row").field("cells", &self.to_string()).finish_non_exhaustive()
    }
}
