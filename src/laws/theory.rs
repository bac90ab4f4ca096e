//! The laws of sums, each as the solver's answer against brute force.

use std::fmt::Debug;

use crate::game::ImpartialGame;
use crate::laws::brute::{ensure, Brute, Stop};
use crate::laws::replica::Replica;
use crate::nimber::Nimber;
use crate::search::Search;
use crate::solver::Solver;
use crate::sum::SumMove;

pub(super) struct Theory<'a, G: ImpartialGame> {
    pub(super) brute: Brute<'a, G>,
    solver: Solver<&'a G>,
}

fn agree(what: &str, solved: Nimber, played: usize) -> Result<(), Stop> {
    ensure(solved == played.into(), || {
        format!("the solver gives {what} the value {solved}, but playing it out gives *{played}")
    })
}

/// A seeded opponent, by Knuth's linear congruential generator.
fn pick<T>(mut choices: Vec<T>, seed: &mut u64) -> Option<T> {
    *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
    let index = ((*seed >> 33) as usize).checked_rem(choices.len())?;
    Some(choices.swap_remove(index))
}

fn all_moves<G: ImpartialGame>(game: &G, positions: &[G::Position]) -> Vec<SumMove<G::Move>> {
    let in_summand =
        |(summand, position)| game.moves(position).map(move |mv| SumMove { summand, mv });
    positions.iter().enumerate().flat_map(in_summand).collect()
}

fn after<G: ImpartialGame>(
    game: &G,
    positions: &[G::Position],
    mv: &SumMove<G::Move>,
) -> Vec<G::Position> {
    let mut next = positions.to_vec();
    next.remove(mv.summand);
    next.extend(game.play(&positions[mv.summand], &mv.mv));
    next
}

impl<'a, G: ImpartialGame> Theory<'a, G>
where
    G::Position: Debug,
    G::Move: PartialEq + Debug,
{
    pub(super) fn new(game: &'a G) -> Self {
        Self { brute: Brute::new(game), solver: Solver::new(game) }
    }

    pub(super) fn zero_is_loss(&mut self, g: &G::Position) -> Result<(), Stop> {
        let wins = self.brute.sum(&[g])?.wins;
        let value = self.solver.grundy(g)?;
        let searched = Search::new(self.brute.game).outcome(g)?;
        ensure(wins == searched.is_win(), || {
            format!("the search finds a {searched}, unlike minimax")
        })?;
        ensure(wins == (value != Nimber::ZERO), || {
            format!("the value is {value}, but minimax {}", if wins { "wins" } else { "loses" })
        })
    }

    pub(super) fn sum_is_xor(&mut self, g: &G::Position, h: &G::Position) -> Result<(), Stop> {
        let played = self.brute.sum(&[g, h])?.value;
        agree("G + H", self.solver.grundy(g)? ^ self.solver.grundy(h)?, played)
    }

    pub(super) fn nim_heap_cancels(&mut self, g: &G::Position) -> Result<(), Stop> {
        let most = self.brute.sum(&[g])?.value + 1;
        let value = self.solver.grundy(g)?;
        let mut state = self.brute.state([g.clone()])?;
        // Heaps above the true value all win alike, and the claimed one may be huge.
        state.push(self.brute.nim_heap(value.min(most.into()))?);
        ensure(!self.brute.facts(&state)?.wins, || format!("G + {value} is not lost"))
    }

    pub(super) fn commutes(&mut self, g: &G::Position, h: &G::Position) -> Result<(), Stop> {
        let played = self.brute.sum(&[g, h])?.value;
        let (replica, [g, h]) = Replica::of(&mut self.brute, [g, h])?;
        agree("G + H", replica.pair(g, h)?, played)?;
        agree("H + G", replica.pair(h, g)?, played)
    }

    pub(super) fn associates(
        &mut self,
        g: &G::Position,
        h: &G::Position,
        k: &G::Position,
    ) -> Result<(), Stop> {
        let played = self.brute.sum(&[g, h, k])?.value;
        let (replica, numbers) = Replica::of(&mut self.brute, [g, h, k])?;
        let [left, right] = replica.triples(numbers)?;
        agree("(G + H) + K", left, played)?;
        agree("G + (H + K)", right, played)
    }

    pub(super) fn empty_is_neutral(&mut self, g: &G::Position) -> Result<(), Stop> {
        let played = self.brute.sum(&[g])?.value;
        let (replica, [g]) = Replica::of(&mut self.brute, [g])?;
        agree("G + 0", replica.with_empty_game(g)?, played)
    }

    pub(super) fn pairs_cancel(&mut self, g: &G::Position, h: &G::Position) -> Result<(), Stop> {
        let wins = self.brute.sum(&[g, h, h])?.wins;
        let outcome = self.solver.outcome(g)?;
        ensure(wins == outcome.is_win(), || format!("G is a {outcome}, but G + H + H is not"))
    }

    pub(super) fn mirror_wins(&mut self, g: &G::Position, mut seed: u64) -> Result<(), Stop> {
        self.brute.sum(&[g])?;
        let (game, mut sides) = (self.brute.game, [vec![g.clone()], vec![g.clone()]]);
        loop {
            self.brute.spend(1)?;
            let choices = (0..2).flat_map(|side| {
                all_moves(game, &sides[side]).into_iter().map(move |mv| (side, mv))
            });
            // The first player loses by running out of moves.
            let Some((side, mv)) = pick(choices.collect(), &mut seed) else {
                return Ok(());
            };
            let twin = &sides[1 - side];
            ensure(all_moves(game, twin).contains(&mv), || {
                format!("{mv:?} cannot be mirrored in {twin:?}")
            })?;
            sides = sides.map(|positions| after(game, &positions, &mv));
            ensure(sides[0] == sides[1], || {
                format!("{mv:?} leads to both {:?} and {:?}", sides[0], sides[1])
            })?;
        }
    }

    /// At each turn the solver's winning moves are exactly those of minimax, so no opponent can
    /// escape; one seeded opponent decides which turns are looked at.
    pub(super) fn winning_moves_win(
        &mut self,
        g: &G::Position,
        h: &G::Position,
        mut seed: u64,
    ) -> Result<(), Stop> {
        let (game, mut positions) = (self.brute.game, vec![g.clone(), h.clone()]);
        let mut mover_must_win = self.brute.sum(&[g, h])?.wins;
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
            let choices = if mover_must_win { found } else { all_moves(game, &positions) };
            let Some(mv) = pick(choices, &mut seed) else {
                return ensure(!mover_must_win, || {
                    format!("the winner has no move in {positions:?}")
                });
            };
            positions = after(game, &positions, &mv);
            mover_must_win = !mover_must_win;
        }
    }
}
