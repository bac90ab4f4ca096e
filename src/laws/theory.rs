//! The laws of sums, each as the solver's answer against brute force.

use crate::game::vetting::{is_closing, real_moves};
use crate::game::ImpartialGame;
use crate::laws::brute::Brute;
use crate::laws::budget::{ensure, pick, Stop};
use crate::laws::hidden::{AnyGame, Hidden};
use crate::laws::law::Law;
use crate::laws::replica::Replica;
use crate::limits::Limits;
use crate::misere::MisereSolver;
use crate::nimber::Nimber;
use crate::search::Search;
use crate::solver::Solver;
use crate::sum::SumMove;

/// The seed of the opponent's moves. It is fixed, so that a case is its positions and nothing more.
const OPPONENT: u64 = 0x9E37_79B9_7F4A_7C15;

pub(super) struct Theory<'a> {
    pub(super) brute: Brute<'a>,
    limits: Limits,
    solver: Solver<AnyGame<'a>>,
}

fn agree(what: &str, solved: Nimber, played: usize) -> Result<(), Stop> {
    ensure(solved == played.into(), || {
        format!("the solver gives {what} the value {solved}, but playing it out gives *{played}")
    })
}

fn choose<T>(mut choices: Vec<T>, seed: &mut u64) -> Option<T> {
    pick(choices.len(), seed).map(|index| choices.swap_remove(index))
}

fn all_moves(game: AnyGame<'_>, positions: &[Hidden]) -> Vec<SumMove<Hidden>> {
    let in_summand =
        |(summand, position)| real_moves(&game, position).map(move |mv| SumMove { summand, mv });
    positions.iter().enumerate().flat_map(in_summand).collect()
}

fn after(game: AnyGame<'_>, positions: &[Hidden], mv: &SumMove<Hidden>) -> Vec<Hidden> {
    let mut next = positions.to_vec();
    next.remove(mv.summand);
    next.extend(game.play(&positions[mv.summand], &mv.mv));
    next
}

impl<'a> Theory<'a> {
    /// Wrong hooks can make a small game endless, so an engine may take only this many steps.
    pub(super) fn new(game: AnyGame<'a>, steps: u64) -> Self {
        let limits = Limits::new().with_steps(steps);
        Self {
            brute: Brute::new(game),
            solver: Solver::new(game).with_limits(limits.clone()),
            limits,
        }
    }

    fn search(&self) -> Search<AnyGame<'a>> {
        Search::new(self.brute.game).with_limits(self.limits.clone())
    }

    /// Checks any law but that of the hooks.
    pub(super) fn check(&mut self, law: Law, at: &[Hidden]) -> Result<(), Stop> {
        match law {
            Law::HooksAgree => Ok(()),
            Law::ZeroIsLoss => self.zero_is_loss(&at[0]),
            Law::SumIsXor => self.sum_is_xor(&at[0], &at[1]),
            Law::NimHeapCancels => self.nim_heap_cancels(&at[0]),
            Law::SumsCommute => self.commutes(&at[0], &at[1]),
            Law::SumsAssociate => self.associates(&at[0], &at[1], &at[2]),
            Law::EmptyIsNeutral => self.empty_is_neutral(&at[0]),
            Law::PairsCancel => self.pairs_cancel(&at[0], &at[1]),
            Law::MirrorWins => self.mirror_wins(&at[0]),
            Law::WinningMovesWin => self.winning_moves_win(&at[0], &at[1]),
        }
    }

    fn zero_is_loss(&mut self, g: &Hidden) -> Result<(), Stop> {
        let played = self.brute.sum(&[g])?;
        let value = self.solver.grundy(g)?;
        ensure(played.wins != value.is_zero(), || {
            format!(
                "the value is {value}, but minimax {}",
                if played.wins { "wins" } else { "loses" }
            )
        })?;
        let decided = Solver::new(self.brute.game).with_limits(self.limits.clone()).outcome(g)?;
        ensure(played.wins == decided.is_win(), || {
            format!("the solver finds a {decided}, unlike minimax")
        })?;
        let searched = self.search().outcome(g)?;
        ensure(played.wins == searched.is_win(), || {
            format!("the search finds a {searched}, unlike minimax")
        })?;
        // Closed forms, and so a horizon, say nothing of misère play.
        if self.brute.has_horizon || self.brute.game.is_misere() {
            return Ok(());
        }
        let misere =
            MisereSolver::new(self.brute.game).with_limits(self.limits.clone()).outcome(g)?;
        ensure(played.wins_misere == misere.is_win(), || {
            format!("the misère solver finds a {misere}, unlike minimax")
        })
    }

    fn sum_is_xor(&mut self, g: &Hidden, h: &Hidden) -> Result<(), Stop> {
        let played = self.brute.sum(&[g, h])?.value;
        agree("G + H", self.solver.grundy(g)? ^ self.solver.grundy(h)?, played)?;
        let mut search = self.search();
        let searched = search.grundy(g)? ^ search.grundy(h)?;
        ensure(searched == played.into(), || {
            format!(
                "the search gives G + H the value {searched}, but playing it out gives *{played}"
            )
        })
    }

    fn nim_heap_cancels(&mut self, g: &Hidden) -> Result<(), Stop> {
        let most = self.brute.sum(&[g])?.value + 1;
        let value = self.solver.grundy(g)?;
        let mut state = self.brute.state([g.clone()])?;
        // Heaps above the true value all win alike, and the claimed one may be huge.
        state.push(self.brute.nim_heap(value.min(most.into()))?);
        ensure(!self.brute.facts(&state)?.wins, || format!("G + {value} is not lost"))
    }

    fn commutes(&mut self, g: &Hidden, h: &Hidden) -> Result<(), Stop> {
        let played = self.brute.sum(&[g, h])?.value;
        let (replica, [g, h]) = Replica::of(&mut self.brute, [g, h])?;
        agree("G + H", replica.pair(g, h)?, played)?;
        agree("H + G", replica.pair(h, g)?, played)
    }

    fn associates(&mut self, g: &Hidden, h: &Hidden, k: &Hidden) -> Result<(), Stop> {
        let played = self.brute.sum(&[g, h, k])?.value;
        let (replica, numbers) = Replica::of(&mut self.brute, [g, h, k])?;
        let [left, right] = replica.triples(numbers)?;
        agree("(G + H) + K", left, played)?;
        agree("G + (H + K)", right, played)
    }

    fn empty_is_neutral(&mut self, g: &Hidden) -> Result<(), Stop> {
        let played = self.brute.sum(&[g])?.value;
        let (replica, [g]) = Replica::of(&mut self.brute, [g])?;
        agree("G + 0", replica.with_empty_game(g)?, played)
    }

    fn pairs_cancel(&mut self, g: &Hidden, h: &Hidden) -> Result<(), Stop> {
        let wins = self.brute.sum(&[g, h, h])?.wins;
        let outcome = self.solver.outcome(g)?;
        ensure(wins == outcome.is_win(), || format!("G is a {outcome}, but G + H + H is not"))
    }

    /// After any move in G + G, the solver must find that copying it wins.
    fn mirror_wins(&mut self, g: &Hidden) -> Result<(), Stop> {
        let mut seed = OPPONENT;
        self.brute.sum(&[g])?;
        let game = self.brute.game;
        let mut side = vec![g.clone()];
        // The first player loses by running out of moves.
        while let Some(mv) = choose(all_moves(game, &side), &mut seed) {
            self.brute.budget.spend(1)?;
            ensure(all_moves(game, &side).contains(&mv), || {
                format!("{mv:?} cannot be mirrored in {side:?}")
            })?;
            let moved = after(game, &side, &mv);
            // A game with misère play built in has no sums.
            if !game.is_misere() {
                let mut sum = self.solver.sum(side.iter().chain(&moved).cloned());
                let replies = sum.winning_moves().collect::<Result<Vec<_>, _>>()?;
                ensure(replies.contains(&mv), || {
                    format!("the solver does not find that copying {mv:?} wins in {side:?}")
                })?;
            }
            if self.brute.has_horizon {
                break;
            }
            side = moved;
        }
        Ok(())
    }

    /// At each turn the solver's winning moves are exactly those of minimax, so no opponent can
    /// escape; one seeded opponent decides which turns are looked at.
    fn winning_moves_win(&mut self, g: &Hidden, h: &Hidden) -> Result<(), Stop> {
        let mut seed = OPPONENT;
        let game = self.brute.game;
        // A game with misère play built in has no sums.
        let start = if game.is_misere() { &[g][..] } else { &[g, h] };
        let mut mover_must_win = self.brute.sum(start)?.wins;
        let mut positions: Vec<Hidden> = start.iter().copied().cloned().collect();
        loop {
            let mut expected = Vec::new();
            for mv in all_moves(game, &positions) {
                let state = self.brute.state(after(game, &positions, &mv))?;
                if !self.brute.facts(&state)?.wins {
                    expected.push(mv);
                }
            }
            let found = self
                .solver
                .sum(positions.clone())
                .winning_moves()
                .collect::<Result<Vec<_>, _>>()?;
            ensure(found == expected, || {
                format!(
                    "in {positions:?} the solver's winning moves are {found:?}, not {expected:?}"
                )
            })?;
            if self.brute.has_horizon {
                return Ok(());
            }
            let choices = if mover_must_win { found } else { all_moves(game, &positions) };
            let Some(mv) = choose(choices, &mut seed) else {
                // All that may be left to the winner is a closing move.
                return ensure(
                    !mover_must_win || positions.iter().any(|last| is_closing(&game, last)),
                    || format!("the winner has no move in {positions:?}"),
                );
            };
            positions = after(game, &positions, &mv);
            mover_must_win = !mover_must_win;
        }
    }
}
