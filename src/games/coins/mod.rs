//! Coin-turning games.
//!
//! Coins lie in a row, numbered from 1. A move turns some of them over, and the highest of those
//! must go from heads to tails. A row's value is the XOR of the values of its heads.
//!
//! ```
//! use impartial::games::coins::{CoinTurning, MockTurtles};
//!
//! let game = CoinTurning::new(MockTurtles);
//! let heads = [2, 5, 1_000_000_000_000].into();
//! assert_eq!(game.winning_move(&heads)?.unwrap().to_string(), "turn 2, 5, 1000000000000");
//! # Ok::<(), impartial::Error>(())
//! ```

mod custom;
mod grunt;
mod mock_turtles;
mod rule;
mod ruler;
mod tartan;
mod turn_up_to;
mod turning;
mod turnips;

pub use custom::CustomRule;
pub use grunt::Grunt;
pub use mock_turtles::MockTurtles;
pub use rule::{CoinRule, Turn};
pub use ruler::Ruler;
pub use tartan::Tartan;
pub use turn_up_to::TurnUpTo;
pub use turning::CoinTurning;
pub use turnips::Turnips;
