//! Several threads on one question.
//!
//! Each searches the whole question, and they share the table. A thread puts off an option that
//! another is busy with, so they drift apart (the method ABDADA). The first to finish stops the rest.

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::search::knowledge::Goal;
use crate::search::shared::Shared;
use crate::search::worker::{answer, Answer, Line};

type Run<G, P> = fn(usize, &G, &Shared<P>, &P, Goal, &mut Option<Line<P>>) -> Answer<P>;

pub(super) struct Team<G: ImpartialGame> {
    pub(super) threads: usize,
    /// [`as_team`], behind a pointer so that only `Search::with_threads` needs the game to be `Sync`.
    pub(super) run: Run<G, G::Position>,
}

/// Lower is better. The first to finish cancels the others, so that error counts last.
fn rank_answer<P>(answer: &Answer<P>) -> u8 {
    match answer {
        Ok(_) => 0,
        Err(failure) if failure.error == Error::Cancelled => 2,
        Err(_) => 1,
    }
}

/// Only the calling thread takes up its `paused` line of play again.
pub(super) fn as_team<G: ImpartialGame + Sync>(
    threads: usize,
    game: &G,
    shared: &Shared<G::Position>,
    position: &G::Position,
    goal: Goal,
    paused: &mut Option<Line<G::Position>>,
) -> Answer<G::Position>
where
    G::Position: Send + Sync,
{
    shared.finished.store(false, Relaxed);
    let help = || answer(game, shared, threads, position, goal, &mut None);
    thread::scope(|scope| {
        // A thread that the system refuses is only one helper fewer.
        let helpers: Vec<_> =
            (1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, help)).collect();
        let mut best = answer(game, shared, threads, position, goal, paused);
        for helper in helpers {
            let other = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            if rank_answer(&other) < rank_answer(&best) {
                best = other;
            }
        }
        best
    })
}
