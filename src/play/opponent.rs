//! A computer player for any game in progress.

use crate::error::Error;
use crate::play::playable::{Ask, Playable};

/// If there are at most this many moves, all of them are considered.
const MOST_CONSIDERED: usize = 256;
/// Otherwise some are taken from each of this many places in the sum.
const SAMPLED_PLACES: usize = 8;
/// About how many summands may be looked at, over all the moves that are considered.
const SUMMAND_BUDGET: usize = 1 << 16;
/// Winning replies are counted up to this many.
const MOST_REPLIES: usize = 256;
/// The steps that counting the replies to one move may take.
const STEPS_TO_COUNT: u64 = 256;

/// A computer player, for every kind of sum and at any size.
///
/// At full strength it plays a winning move whenever there is one. In a lost position it plays a
/// move that leaves few winning replies, so that you have the best chance to go wrong. Two
/// opponents with the same seed and strength choose alike.
///
/// # Examples
///
/// ```
/// use impartial::{games::Kayles, Opponent, Solver};
///
/// let mut solver = Solver::new(Kayles::<u64>::new());
/// let mut rows = solver.sum([20, 20]);
/// let mut opponent = Opponent::new().with_strength(80).with_seed(7);
/// while let Some(mv) = opponent.choose(&mut rows)? {
///     rows.play(&mv)?;
/// }
/// assert_eq!(rows.moves().count(), 0);
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Opponent {
    percent: u8,
    /// The state of the generator SplitMix64.
    state: u64,
}

impl Opponent {
    /// An opponent at full strength, with the seed 0.
    pub fn new() -> Self {
        Self { percent: 100, state: 0 }
    }

    /// Plays its best in this percentage of its turns, and a random move in the others. Anything
    /// above 100 counts as 100.
    ///
    /// A random move may be any of the first 65,536 moves of any summand.
    pub fn with_strength(mut self, percent: u8) -> Self {
        self.percent = percent.min(100);
        self
    }

    /// Sets the seed of its random choices.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.state = seed;
        self
    }

    fn random(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    /// All the legal moves if there are at most `most`, and otherwise some from a few `places` in the
    /// sum. They come in a random order.
    fn some_moves<S: Playable + ?Sized>(
        &mut self,
        sum: &S,
        most: usize,
        places: usize,
    ) -> Vec<S::Move> {
        let mut moves: Vec<S::Move> = sum.moves().take(most + 1).collect();
        if moves.len() > most {
            let share = most.div_ceil(SAMPLED_PLACES);
            moves = (0..places).flat_map(|_| sum.sample(self.random(), share)).collect();
        }
        for index in 1..moves.len() {
            moves.swap(index, (self.random() % (index as u64 + 1)) as usize);
        }
        moves
    }

    /// A move for the player whose turn it is, or `None` if the game is over. It does not play it.
    ///
    /// # Errors
    ///
    /// Those of the sum's own `winning_move`. The opponent is then unchanged, so after a step limit
    /// you can ask again and it goes on thinking, or take the [`best_so_far`](Self::best_so_far).
    ///
    /// # Complexity
    ///
    /// That of `winning_move`. In a lost position it also counts the replies to at most 256 moves,
    /// and to fewer in a large sum, within a small fixed number of steps.
    pub fn choose<S: Playable + ?Sized>(&mut self, sum: &mut S) -> Result<Option<S::Move>, Error> {
        let mut next = self.clone();
        let chosen = if next.random() % 100 < next.percent.into() {
            next.best(sum)?
        } else {
            next.some_moves(sum, MOST_CONSIDERED, 1).pop()
        };
        *self = next;
        Ok(chosen)
    }

    /// A move from what the engine has solved so far, for when there is no more time to think. `None`
    /// only if the game is over.
    ///
    /// It is a move that is known to win, or else one that is not known to lose, if there is such a
    /// move among those that it looks at: up to 65,536, and fewer in a large sum. It takes no steps,
    /// and a query that was stopped keeps its place.
    pub fn best_so_far<S: Playable + ?Sized>(&mut self, sum: &mut S) -> Option<S::Move> {
        let mut best = None;
        for mv in self.some_moves(sum, affordable(sum), SAMPLED_PLACES) {
            match sum.ask_after(&mv, Ask::KnownOutcome) {
                Ok(0) => return Some(mv),
                Ok(_) => best = best.or(Some(mv)),
                Err(_) => best = Some(mv),
            }
        }
        best
    }

    fn best<S: Playable + ?Sized>(&mut self, sum: &mut S) -> Result<Option<S::Move>, Error> {
        if let Some(mv) = sum.winning_move()? {
            return Ok(Some(mv));
        }
        let mut moves = self.some_moves(sum, MOST_CONSIDERED, SAMPLED_PLACES);
        moves.truncate(affordable(sum));

        let mut own_steps = Vec::new();
        sum.edit_limits(&mut |limits| {
            own_steps.push(limits.steps);
            let steps = limits.steps.min(STEPS_TO_COUNT);
            limits.with_steps(steps)
        });
        let chosen = hardest_to_answer(sum, moves);
        let mut own_steps = own_steps.into_iter();
        sum.edit_limits(&mut |limits| limits.with_steps(own_steps.next().unwrap_or(u64::MAX)));
        chosen
    }
}

/// How many moves of a sum may each get a query of their own.
fn affordable<S: Playable + ?Sized>(sum: &S) -> usize {
    (SUMMAND_BUDGET / sum.breadth().max(1)).max(2)
}

/// The first of these losing moves that leaves the fewest winning replies.
fn hardest_to_answer<S: Playable + ?Sized>(
    sum: &mut S,
    moves: Vec<S::Move>,
) -> Result<Option<S::Move>, Error> {
    let mut best = None;
    let mut fewest = MOST_REPLIES + 2;
    for mv in moves {
        let replies = match sum.ask_after(&mv, Ask::Wins(fewest.min(MOST_REPLIES))) {
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            // In misère play the last move leaves no reply, and loses on the spot.
            Ok(0) => MOST_REPLIES + 1,
            Ok(replies) => replies as usize,
            Err(_) => MOST_REPLIES,
        };
        if replies < fewest {
            fewest = replies;
            best = Some(mv);
        }
        if fewest == 1 {
            break;
        }
    }
    Ok(best)
}

impl Default for Opponent {
    fn default() -> Self {
        Self::new()
    }
}
