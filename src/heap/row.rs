//! A heap game played on a row of cells, where a move says which cells it takes.
//!
//! The row falls into *runs* of neighbouring cells that can be played. Each run is one heap of the
//! code, so the row's value is the XOR of their values.

use std::fmt;
use std::ops::Range;

use crate::error::Error;
use crate::heap::game::{may_leave, HeapGame};
use crate::limits::Limits;
use crate::meter::Meter;
use crate::outcome::Outcome;
use crate::sum::engine::Engine;
use crate::sum::playable::{Board, Playable};
use crate::sum::summands::SumMove;
use crate::sum::trials::{count, passing_moves, Candidate};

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

/// What is needed to take back a move in a row.
#[derive(Clone, Debug)]
pub struct RowUndo(Range<usize>);

impl<E: Engine<Game = HeapGame>> Row<E> {
    /// A row in which a move takes adjacent free cells, as the engine's code allows.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the code can split a heap without taking from it, or leave three.
    pub fn new(engine: E, cells: impl IntoIterator<Item = bool>) -> Result<Self, Error> {
        let game = engine.rules();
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
        if engine.rules() != code {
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
        may_leave(self.engine.rules().digit(cells.len() as u128), parts)
    }

    /// The moves within a run, by their number of cells and then from the left.
    fn moves_in(&self, run: Range<usize>) -> Box<dyn Iterator<Item = Range<usize>> + '_> {
        if self.rules != RowRules::Taking {
            return Box::new(run.map(|cell| cell..cell + 1));
        }
        let takes = self.engine.rules().takes(run.len() as u128);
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

    /// The legal moves, from the run that has this cell on.
    fn moves_around(&self, first: usize) -> Box<dyn Iterator<Item = Range<usize>> + '_> {
        if self.rules == RowRules::Treblecross {
            let end = if self.has_line() { 0 } else { self.cells.len() };
            return Box::new(
                (first..end).filter(|&cell| self.cells[cell]).map(|cell| cell..cell + 1),
            );
        }
        let runs = self.runs().into_iter().filter(move |run| run.end > first);
        Box::new(runs.flat_map(|run| self.moves_in(run)))
    }

    /// Every legal move, lazily. There is none once the game is over.
    pub fn moves(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        self.moves_around(0)
    }

    /// The value of each heap up to the longest run, and the XOR of those of the runs.
    fn values(&mut self, runs: &[Range<usize>]) -> Result<(Vec<u128>, u128), Error> {
        let longest = runs.iter().map(|run| self.heap_of(run)).max().unwrap_or(0);
        let mut values = vec![0; longest + 1];
        // The longest first, so that the table grows once.
        for heap in (0..=longest).rev() {
            values[heap] = self.engine.sum_grundy(&[heap as u128], &[1])?.get();
        }
        let total = runs.iter().fold(0, |total, run| total ^ values[self.heap_of(run)]);
        Ok((values, total))
    }

    /// Whether the player to move wins.
    ///
    /// # Errors
    ///
    /// Those of the engine, such as a limit.
    pub fn outcome(&mut self) -> Result<Outcome, Error> {
        if self.has_line() || self.completions().next().is_some() {
            return Ok(Outcome::win_if(!self.has_line()));
        }
        let heaps: Vec<u128> = self.runs().iter().map(|run| self.heap_of(run) as u128).collect();
        Ok(self.engine.sum_grundy(&heaps, &vec![1; heaps.len()])?.outcome())
    }

    /// The first of the [`winning_moves`](Self::winning_moves), or `None` if the row is lost.
    ///
    /// # Errors
    ///
    /// Those of the engine, such as a limit.
    pub fn winning_move(&mut self) -> Result<Option<Range<usize>>, Error> {
        self.winning_moves().next().transpose()
    }

    /// Every move to a lost row, lazily and in the order of [`moves`](Self::moves). An error is the
    /// last item.
    ///
    /// # Errors
    ///
    /// Those of the engine, such as a limit.
    pub fn winning_moves(&mut self) -> impl Iterator<Item = Result<Range<usize>, Error>> + '_ {
        // While a line can be completed, any other move lets the opponent complete it.
        let is_decided = self.has_line() || self.completions().next().is_some();
        let runs = if is_decided { Vec::new() } else { self.runs() };
        let (values, total, summands) = match self.values(&runs) {
            Ok((values, total)) => (values, total, Ok(0..if total == 0 { 0 } else { runs.len() })),
            Err(error) => (Vec::new(), 0, Err(error)),
        };
        let row = &*self;
        let open = move |_: &mut Meter, index: usize| {
            let run = runs[index].clone();
            Ok(row
                .moves_in(run.clone())
                .map(move |cells| Candidate::Untested((run.clone(), cells))))
        };
        let passes = move |_: &mut Meter, found: &SumMove<(Range<usize>, Range<usize>)>, _| {
            let (run, cells) = &found.mv;
            let [left, right] = row.sides(run, cells);
            Ok(values[left] ^ values[right] == values[row.heap_of(run)] ^ total)
        };
        let meter = Meter::new(row.engine.current_limits().clone());
        let by_values = passing_moves(meter, summands, open, passes).map(|found| Ok(found?.mv.1));
        row.completions().map(Ok).chain(by_values)
    }

    /// The number of [`winning_moves`](Self::winning_moves), which it goes through one by one.
    ///
    /// # Errors
    ///
    /// Those of the engine, such as a limit.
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

impl<E: Engine<Game = HeapGame>> Playable for Row<E> {
    type Move = Range<usize>;
    type Undo = RowUndo;

    fn undo(&mut self, undo: Self::Undo) -> Result<(), Error> {
        let played = self.cells.get_mut(undo.0).filter(|played| !played.contains(&true));
        played.ok_or_else(|| Error::illegal("that move does not stand in this row"))?.fill(true);
        Ok(())
    }
}

impl<E: Engine<Game = HeapGame>> Board<Range<usize>, RowUndo> for Row<E> {
    fn breadth(&self) -> usize {
        self.cells.len()
    }

    fn moves_from(&self, pick: u64) -> Box<dyn Iterator<Item = Range<usize>> + '_> {
        self.moves_around((pick % self.cells.len().max(1) as u64) as usize)
    }

    fn verdict(&mut self) -> Result<Outcome, Error> {
        self.outcome()
    }

    fn one_win(&mut self) -> Result<Option<Range<usize>>, Error> {
        self.winning_move()
    }

    fn count_wins(&mut self, most: usize) -> Result<u64, Error> {
        count(self.winning_moves().take(most))
    }

    fn make(&mut self, mv: &Range<usize>, is_listed: bool) -> Result<RowUndo, Error> {
        if !is_listed {
            self.check_move(mv)?;
        }
        self.cells[mv.clone()].fill(false);
        Ok(RowUndo(mv.clone()))
    }

    fn edit_limits(&mut self, edit: &mut dyn FnMut(Limits) -> Limits) {
        let limits = self.engine.current_limits().clone();
        self.engine.replace_limits(edit(limits));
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
