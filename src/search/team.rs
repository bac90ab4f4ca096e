//! Several threads on one question.

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::search::worker::{answer, Answer, Goal, Shared};

/// Puts one question to a team of threads. It is behind a pointer so that only
/// `Search::with_threads` needs the game to be `Sync`.
pub(super) type Team<G> = fn(
    usize,
    &G,
    &Shared<<G as ImpartialGame>::Position>,
    &<G as ImpartialGame>::Position,
    Goal,
) -> Answer<<G as ImpartialGame>::Position>;

pub(super) fn as_team<G: ImpartialGame + Sync>(
    threads: usize,
    game: &G,
    shared: &Shared<G::Position>,
    position: &G::Position,
    goal: Goal,
) -> Answer<G::Position>
where
    G::Position: Send + Sync,
{
    shared.finished.store(false, Relaxed);
    let work = || answer(game, shared, threads, position, goal);
    thread::scope(|scope| {
        // A thread that the system refuses is only one helper fewer.
        let helpers: Vec<_> =
            (1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work)).collect();
        let own = work();
        let theirs = helpers
            .into_iter()
            .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        // The first to finish cancels the others, so that error counts last.
        let rank = |answer: &Answer<_>| {
            answer
                .as_ref()
                .map_or_else(|failure| 1 + u8::from(failure.0 == Error::Cancelled), |_| 0)
        };
        theirs.fold(own, |best, other| if rank(&other) < rank(&best) { other } else { best })
    })
}
