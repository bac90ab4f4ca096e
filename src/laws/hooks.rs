//! Each optional method of a game against `moves` and `play`.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt::Debug;

use crate::game::{ImpartialGame, Options};
use crate::laws::brute::{ensure, Brute, State, Stop};
use crate::nimber::Nimber;

/// Checks the hooks of one game, and remembers across cases what it has checked.
pub(super) struct Hooks<P> {
    values: HashMap<usize, usize>,
    indices: HashMap<usize, P>,
    passed: HashSet<P>,
}

struct Collector<'a, 'b, G: ImpartialGame> {
    brute: &'a mut Brute<'b, G>,
    options: Result<BTreeSet<State>, Stop>,
}

fn listed<P: Clone>(parts: impl IntoIterator<Item = (P, u64)>) -> impl Iterator<Item = P> {
    parts.into_iter().flat_map(|(part, copies)| (0..copies).map(move |_| part.clone()))
}

impl<G: ImpartialGame> Options<G::Position> for Collector<'_, '_, G> {
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (G::Position, u64)>) {
        match (&mut self.options, self.brute.spend(1).and(self.brute.state(listed(parts)))) {
            (Ok(options), Ok(option)) => drop(options.insert(option)),
            (_, Err(stop)) => self.options = Err(stop),
            _ => {}
        }
    }

    fn is_full(&self) -> bool {
        self.options.is_err()
    }
}

impl<P: Clone + Eq + std::hash::Hash + Debug> Hooks<P> {
    pub(super) fn new() -> Self {
        Self { values: HashMap::new(), indices: HashMap::new(), passed: HashSet::new() }
    }

    /// Checks every position that play can reach from `start`.
    pub(super) fn check<G>(&mut self, brute: &mut Brute<'_, G>, start: &P) -> Result<(), Stop>
    where
        G: ImpartialGame<Position = P>,
        G::Move: PartialEq + Debug,
    {
        let order = brute.reachable(start)?;
        brute.values(&order, &mut self.values)?;
        for position in &order {
            if !self.passed.contains(position) {
                let checked = self
                    .check_values(brute, position)
                    .and_then(|()| check_legality(brute, position, &order))
                    .and_then(|()| check_trees(brute, position));
                checked.map_err(|stop| match stop {
                    Stop::Broken(reason) => Stop::Broken(format!("at {position:?}, {reason}")),
                    Stop::TooLarge => Stop::TooLarge,
                })?;
                self.passed.insert(position.clone());
            }
        }
        Ok(())
    }

    fn value(&self, state: &State) -> Nimber {
        state.iter().map(|part| Nimber::from(self.values[part])).sum()
    }

    fn check_values<G>(&mut self, brute: &mut Brute<'_, G>, position: &P) -> Result<(), Stop>
    where
        G: ImpartialGame<Position = P>,
        G::Move: PartialEq + Debug,
    {
        let (game, state) = (brute.game, brute.state([position.clone()])?);
        let value = self.value(&state);
        if let Some(known) = game.known_value(position) {
            ensure(known == value, || {
                format!("known_value gives {known}, but the value is {value}")
            })?;
        }
        if let Some(known) = game.known_outcome(position) {
            ensure(known == value.outcome(), || {
                format!("known_outcome gives a {known}, but the value is {value}")
            })?;
        }
        let reduced = game.reduce(position.clone());
        if reduced != *position {
            let order = brute.reachable(&reduced)?;
            brute.values(&order, &mut self.values)?;
            let its_value = self.value(&brute.state([reduced.clone()])?);
            ensure(its_value == value, || {
                format!("reduce gives {reduced:?} of value {its_value}, but the value is {value}")
            })?;
        }
        ensure(game.difficulty(position) == game.difficulty(position), || {
            "difficulty differs from call to call".to_owned()
        })?;
        // Engines index canonical parts only, so mirror images may share an index.
        for part in game.split(position.clone()) {
            if let Some(index) = game.dense_index(&part) {
                let owner = self.indices.entry(index).or_insert_with(|| part.clone());
                ensure(*owner == part, || {
                    format!("dense_index gives {index} to both {owner:?} and {part:?}")
                })?;
            }
        }
        let moves: Vec<G::Move> = game.moves(position).collect();
        let options = brute.options(state[0])?.to_vec();
        ensure(moves.len() == options.len(), || "moves differs from call to call".to_owned())?;
        for (mv, option) in moves.iter().zip(&options) {
            let copies = brute.state(listed(game.play_copies(position, mv)))?;
            ensure(copies == *option, || format!("play_copies and play disagree on {mv:?}"))?;
        }
        let changes: Vec<Nimber> =
            options.iter().map(|option| self.value(option) ^ value).collect();
        let extremes = [1, 2, 3, 1 << 64, u128::MAX].map(Nimber::new);
        for change in changes.iter().copied().chain(extremes).collect::<BTreeSet<_>>() {
            brute.spend(moves.len() / 16)?;
            let mut candidates = game.candidate_moves(position, change).peekable();
            for (mv, &its_change) in moves.iter().zip(&changes) {
                let offered = candidates.next_if_eq(mv).is_some();
                ensure(offered || its_change != change, || {
                    format!("candidate_moves for the change {change} lacks {mv:?}, or has it out of order")
                })?;
            }
            if let Some(extra) = candidates.next() {
                return Err(Stop::Broken(format!(
                    "candidate_moves offers {extra:?}, which is illegal or out of order"
                )));
            }
        }
        Ok(())
    }
}

/// Tries the position's own moves, and as likely illegal ones, those of positions around it.
fn check_legality<G: ImpartialGame>(
    brute: &Brute<'_, G>,
    position: &G::Position,
    order: &[G::Position],
) -> Result<(), Stop>
where
    G::Move: PartialEq + Debug,
{
    let game = brute.game;
    let legal: Vec<G::Move> = game.moves(position).collect();
    let others = order.iter().rev().step_by(order.len().div_ceil(3));
    for mv in others.chain([position]).flat_map(|source| game.moves(source).take(256)) {
        let (claimed, listed) = (game.is_legal(position, &mv), legal.contains(&mv));
        ensure(claimed == listed, || format!("is_legal says {claimed} of {mv:?}, unlike moves"))?;
    }
    Ok(())
}

/// `split` and `options` must keep the game tree, and not the value alone.
fn check_trees<G: ImpartialGame>(
    brute: &mut Brute<'_, G>,
    position: &G::Position,
) -> Result<(), Stop> {
    let game = brute.game;
    let whole = brute.state([position.clone()])?;
    let parts = brute.state(game.split(position.clone()))?;
    let same = parts == whole || brute.facts(&parts)?.tree == brute.facts(&whole)?.tree;
    ensure(same, || "split changes the game tree".to_owned())?;

    let mut collector = Collector { brute, options: Ok(BTreeSet::new()) };
    game.options(position, &mut collector);
    let pushed = collector.options?;
    let played: BTreeSet<State> = brute.options(whole[0])?.iter().cloned().collect();
    let mut trees = |options: &BTreeSet<State>| -> Result<BTreeSet<usize>, Stop> {
        options.iter().map(|option| Ok(brute.facts(option)?.tree)).collect()
    };
    let same = pushed == played || trees(&pushed)? == trees(&played)?;
    ensure(same, || "options disagrees with moves and play".to_owned())
}
