//! An opponent for Notakto: both players put crosses on 3 x 3 boards, a board with three in a line
//! is dead, and whoever kills the last board loses.
//!
//! It is held in a struct, saved and restored, and shared by two threads with no lock.

use impartial::misere::GameQuotient;
use impartial::{from_fn, BoxedGame, Error, Opponent};

/// A bit for each cross.
type Board = u16;

const EMPTY: Board = 0;
const LINES: [Board; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
/// The name under which the solution is saved. It must change whenever the rules do.
const RULES: &str = "notakto 3 x 3";

fn notakto() -> BoxedGame<Board> {
    BoxedGame::new(from_fn(|&board: &Board, options| {
        let is_dead = LINES.iter().any(|line| line & !board == 0);
        for cell in (0..9).filter(|cell| !is_dead && board >> cell & 1 == 0) {
            options.push([board | 1 << cell]);
        }
    }))
}

struct App {
    quotient: GameQuotient<BoxedGame<Board>>,
}

impl App {
    /// Solves every sum of boards, once and for all.
    fn solve() -> Result<Self, Error> {
        let mut quotient = GameQuotient::new(notakto());
        quotient.extend_to([EMPTY])?;
        Ok(Self { quotient })
    }

    /// The bytes could as well come from `include_bytes!`.
    fn restore(bytes: &[u8]) -> Result<Self, Error> {
        let mut quotient = GameQuotient::new(notakto());
        quotient.load(RULES, bytes)?;
        Ok(Self { quotient })
    }

    /// Plays a whole game, and says whether the first player wins it.
    fn first_player_wins(&self, boards: usize, mut players: [Opponent; 2]) -> Result<bool, Error> {
        let mut game = self.quotient.solved_sum(vec![EMPTY; boards]);
        let mut turn = 0;
        while let Some(mv) = players[turn].choose(&mut game)? {
            game.play(&mv)?;
            turn = 1 - turn;
        }
        // The other player has killed the last board.
        Ok(turn == 0)
    }
}

fn main() -> Result<(), Error> {
    let bytes = App::solve()?.quotient.save(RULES)?;
    let app = &App::restore(&bytes)?;
    println!("The quotient has order {}, and fits in {} bytes.", app.quotient.order(), bytes.len());

    std::thread::scope(|threads| {
        let games = [3, 101].map(|boards| {
            threads.spawn(move || {
                let players = [Opponent::new(), Opponent::new().with_strength(70).with_seed(1)];
                assert!(app.first_player_wins(boards, players)?);
                println!("On {boards} boards, the perfect player starts and wins.");
                Ok(())
            })
        });
        games.into_iter().try_for_each(|game| game.join().expect("no thread panics"))
    })
}
