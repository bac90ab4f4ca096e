//! Every query ends, and is right, whatever has happened to its engine before.

use std::cell::Cell;
use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;
use std::panic::{catch_unwind, resume_unwind, AssertUnwindSafe};

use impartial::games::{Chomp, Wythoff};
use impartial::heap::HeapGame;
use impartial::misere::MisereSolver;
use impartial::{
    from_fn, Error, ImpartialGame, Limits, Nimber, Options, Outcome, Parts, Search, Solver,
};
use proptest::prelude::*;

use crate::common::{naive_mex, seeded, Naive};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct P(u32);

#[test]
fn a_tuple_of_wythoff_and_chomp_has_its_value() {
    let chomp = Chomp::new(2, 2).unwrap();
    let position = ((3, 3), chomp.start()).into();
    assert_eq!(Solver::new((Wythoff::new(), chomp)).grundy(&position), Ok(Nimber::new(4)));
}

#[test]
fn a_tuple_of_a_closure_and_a_heap_game_has_the_xor_of_their_values() {
    let take = from_fn(|&n: &u32, options| (1..=n.min(3)).for_each(|k| options.push([n - k])));
    let splitting = HeapGame::grundys_game();
    let expected = Ok(Nimber::new(Naive::new(&take).value(&15) ^ Naive::new(&splitting).value(&5)));
    let pair = (&take, &splitting);
    assert_eq!(Solver::new(pair).grundy(&(15, 5).into()), expected);
    assert_eq!(Search::new(pair).grundy(&(15, 5).into()), expected);
}

#[test]
fn a_cycle_is_found_each_time_it_is_asked_about() {
    let mut solver = Solver::new(from_fn(|&P(n): &P, options| options.push([P((n + 1) % 16)])));
    for start in [0, 0, 5] {
        assert_eq!(solver.grundy(&P(start)), Err(Error::Cycle { length: 16 }));
        assert_eq!(solver.cycle()[0], P(start));
        assert_eq!(solver.outcome(&P(start)), Err(Error::Cycle { length: 16 }));
    }
}

#[test]
fn the_clone_of_a_stopped_solver_answers_another_query() {
    let chain =
        from_fn(|&P(n): &P, options| (n.max(1) - 1..n).for_each(|to| options.push([P(to)])));
    let mut solver = Solver::new(chain).with_limits(Limits::new().with_steps(100));
    assert_eq!(solver.grundy(&P(1000)), Err(Error::StepLimit { steps: 100 }));
    assert_eq!(solver.clone().with_limits(Limits::new()).grundy(&P(1501)), Ok(Nimber::new(1)));
}

/// For each number, its options. Each is a list of parts with their copies.
type Rules = Vec<Vec<Vec<(usize, u64)>>>;

/// Games that are deep, sometimes wide, and may have moves that split or lead back up.
fn rules() -> impl Strategy<Value = Rules> {
    let rare = |most: u32| prop_oneof![Just(0), 1..most];
    (20..900usize, 1..12usize, rare(4), rare(300), rare(20)).prop_perturb(
        |(size, reach, cycles, splits, wide), mut rng| {
            let mut chance = |permille: u32| rng.next_u32() % 1000 < permille;
            let kinds: Vec<_> =
                (0..size).map(|_| (chance(wide), chance(splits), chance(cycles))).collect();
            let mut below = |end: usize| rng.next_u32() as usize % end;
            let options = |(n, (is_wide, may_split, goes_up)): (usize, (bool, bool, bool))| {
                let nearest = if is_wide { n.min(150) } else { n.min(1 + below(3)) };
                let down = |k| if is_wide { n - 1 - k } else { n - 1 - below(n.min(reach)) };
                let mut options: Vec<_> = (0..nearest).map(down).map(|to| vec![(to, 1)]).collect();
                if may_split && n > 0 {
                    options.push((0..below(4)).map(|_| (below(n), below(4) as u64)).collect());
                }
                if goes_up {
                    options.insert(below(options.len() + 1), vec![(n + below(size - n), 1)]);
                }
                options
            };
            kinds.into_iter().enumerate().map(options).collect()
        },
    )
}

/// What can be proved of each number, by sweeping over them all until nothing changes.
#[derive(Clone, PartialEq)]
struct Truth {
    /// Whether no cycle can be reached.
    ends: Vec<bool>,
    /// A lost position has the value zero even if a cycle can be reached.
    values: Vec<Option<u128>>,
    wins: Vec<Option<bool>>,
    /// Only for a game whose moves each leave one part.
    wins_misere: Vec<Option<bool>>,
}

/// Whether a position is won, given that of each option.
fn verdict(options: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let options = Vec::from_iter(options);
    match options.contains(&Some(false)) {
        true => Some(true),
        false => (!options.contains(&None)).then_some(false),
    }
}

impl Truth {
    fn of(rules: &Rules) -> Self {
        let size = rules.len();
        let mut truth = Self {
            ends: vec![false; size],
            values: vec![None; size],
            wins: vec![None; size],
            wins_misere: vec![None; size],
        };
        loop {
            let before = truth.clone();
            rules.iter().enumerate().for_each(|(n, options)| truth.learn(n, options));
            if truth == before {
                return truth;
            }
        }
    }

    fn learn(&mut self, n: usize, options: &[Vec<(usize, u64)>]) {
        self.ends[n] = options.iter().flatten().all(|&(to, copies)| copies == 0 || self.ends[to]);
        self.wins[n] = verdict(options.iter().map(|parts| self.wins_of(parts)));
        let values: Option<Vec<_>> = options.iter().map(|parts| self.value_of(parts)).collect();
        self.values[n] = values.map(naive_mex).or((self.wins[n] == Some(false)).then_some(0));
        let replies = options.iter().map(|parts| self.wins_misere[parts.first()?.0]);
        self.wins_misere[n] = verdict(replies).map(|wins| wins || options.is_empty());
    }

    fn value_of(&self, parts: &[(usize, u64)]) -> Option<u128> {
        let mut present = parts.iter().filter(|part| part.1 > 0);
        present
            .try_fold(0, |all, &(n, copies)| Some(all ^ (self.values[n]? * u128::from(copies % 2))))
    }

    fn wins_of(&self, parts: &[(usize, u64)]) -> Option<bool> {
        match parts.iter().filter(|part| part.1 > 0).collect::<Vec<_>>()[..] {
            [&(n, 1)] => self.wins[n],
            _ => self.value_of(parts).map(|value| value > 0),
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Query {
    Value,
    Outcome,
    WinningMove,
    Misere,
}

/// What goes wrong while a query is first asked.
#[derive(Clone, Copy, Debug)]
enum Trouble {
    Nothing,
    Steps(u64),
    Memory(usize),
    Cancel,
    /// The rules panic at this call.
    Panic(usize),
}

#[derive(Clone, Debug)]
struct Event {
    query: Query,
    number: prop::sample::Index,
    trouble: Trouble,
    is_cloned: bool,
    #[cfg_attr(not(feature = "serde"), allow(dead_code))]
    is_reloaded: bool,
    /// Whether it is asked again, in slices of so many steps, until it has an answer.
    slices: Option<u64>,
}

fn events() -> impl Strategy<Value = Vec<Event>> {
    let query = prop::sample::select(
        &[Query::Value, Query::Outcome, Query::WinningMove, Query::Misere][..],
    );
    let trouble = prop_oneof![
        Just(Trouble::Nothing),
        (0..400u64).prop_map(Trouble::Steps),
        (0..20_000usize).prop_map(Trouble::Memory),
        Just(Trouble::Cancel),
        (0..400usize).prop_map(Trouble::Panic),
    ];
    let event = (
        query,
        any::<prop::sample::Index>(),
        trouble,
        any::<bool>(),
        prop::bool::weighted(0.2),
        prop::option::weighted(0.3, 1..60u64),
    );
    let event = event.prop_map(|(query, number, trouble, is_cloned, is_reloaded, slices)| Event {
        query,
        number,
        trouble,
        is_cloned,
        is_reloaded,
        slices,
    });
    prop::collection::vec(event, 1..12)
}

#[cfg(feature = "serde")]
trait Storable: serde::Serialize + serde::de::DeserializeOwned {}
#[cfg(not(feature = "serde"))]
trait Storable {}

impl Storable for Styled {}
impl Storable for String {}
impl Storable for i64 {}

/// Plays the events on a game whose numbers stand for the positions that `encode` makes.
fn check<T: Clone + Eq + Hash + Storable>(
    rules: &Rules,
    events: &[Event],
    encode: impl Fn(usize) -> T,
    modulus: Option<usize>,
) {
    let truth = Truth::of(rules);
    let never_splits = rules.iter().flatten().all(|parts| matches!(parts[..], [(_, 1)]));
    let positions: Vec<T> = (0..rules.len()).map(encode).collect();
    let numbers: HashMap<&T, usize> = positions.iter().zip(0..).collect();
    let calls_left = Cell::new(usize::MAX);
    // Repeating the options of every tenth number makes a query long enough to hear a cancel.
    let repeats = Cell::new(1);
    let game = from_fn(|position: &T, options| {
        let n = numbers[position];
        let count =
            rules[n].len() * if n % 10 == 0 && rules[n].len() < 9 { repeats.get() } else { 1 };
        for parts in rules[n].iter().cycle().take(count) {
            options
                .push_copies(parts.iter().map(|&(part, copies)| (positions[part].clone(), copies)));
        }
        if calls_left.replace(calls_left.get().wrapping_sub(1)) == 0 {
            resume_unwind(Box::new(()));
        }
    });
    let game = Indexed(&game, &|position: &T| Some(numbers[position] % modulus?));
    let mut engines = (Solver::new(&game), MisereSolver::new(&game));

    let ask = |(solver, misere): &mut (Solver<_>, MisereSolver<_>),
               query,
               n: usize,
               limits: Limits| {
        solver.set_limits(limits.clone());
        misere.set_limits(limits);
        let position = &positions[n];
        let agrees =
            |wins: Option<bool>| move |found: Outcome| assert_eq!(Some(found.is_win()), wins);
        let (result, cycle): (Result<(), Error>, &[T]) = match query {
            Query::Misere if never_splits => {
                (misere.outcome(position).map(agrees(truth.wins_misere[n])), misere.cycle())
            }
            Query::Value | Query::Misere => {
                let value: Result<Nimber, Error> = solver.grundy(position);
                (value.map(|value| assert_eq!(Some(value.get()), truth.values[n])), solver.cycle())
            }
            Query::Outcome => (solver.outcome(position).map(agrees(truth.wins[n])), solver.cycle()),
            Query::WinningMove => {
                let best = solver.winning_move(position).map(|best: Option<Parts<T>>| match best {
                    None => assert_eq!(truth.wins[n], Some(false)),
                    Some(left) => {
                        let left: Vec<_> =
                            left.counted().map(|(part, copies)| (numbers[part], copies)).collect();
                        assert_eq!(truth.wins_of(&left), Some(false));
                    }
                });
                (best, solver.cycle())
            }
        };
        if let Err(Error::Cycle { length }) = result {
            assert!(!truth.ends[n] && length == cycle.len() && length > 0);
            for (from, to) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
                let mut parts = rules[numbers[from]].iter().flatten();
                assert!(parts.any(|&(part, copies)| part == numbers[to] && copies > 0));
            }
            return Ok(());
        }
        result
    };

    for event in events {
        let n = event.number.index(rules.len());
        let (limits, excuse) = match event.trouble {
            Trouble::Steps(steps) => {
                (Limits::new().with_steps(steps), Some(Error::StepLimit { steps }))
            }
            Trouble::Memory(bytes) => {
                (Limits::new().with_memory(bytes), Some(Error::MemoryLimit { bytes }))
            }
            Trouble::Cancel => {
                (Limits::new().with_progress(|_| ControlFlow::Break(())), Some(Error::Cancelled))
            }
            _ => (Limits::new(), None),
        };
        calls_left.set(if let Trouble::Panic(calls) = event.trouble { calls } else { usize::MAX });
        repeats.set(if let Trouble::Cancel = event.trouble { 3000 } else { 1 });
        match catch_unwind(AssertUnwindSafe(|| ask(&mut engines, event.query, n, limits))) {
            Ok(result) => assert!(result.is_ok() || result.clone().err() == excuse, "{result:?}"),
            Err(panic) if panic.is::<()>() => {}
            Err(panic) => resume_unwind(panic),
        }
        calls_left.set(usize::MAX);
        repeats.set(1);
        if event.is_cloned {
            engines = engines.clone();
        }
        #[cfg(feature = "serde")]
        if event.is_reloaded {
            let saved = [engines.0.save("").unwrap(), engines.1.save("").unwrap()];
            engines = (Solver::new(&game), MisereSolver::new(&game));
            // The second time, each is merged with itself.
            for _ in 0..2 {
                engines.0.load("", &saved[0]).unwrap();
                engines.1.load("", &saved[1]).unwrap();
            }
        }
        if let Some(steps) = event.slices {
            let mut slices = (0..3 * rules.len())
                .map(|_| ask(&mut engines, event.query, n, Limits::new().with_steps(steps)));
            assert_eq!(
                slices.find(|result| *result != Err(Error::StepLimit { steps })),
                Some(Ok(()))
            );
        }
    }
    for query in [Query::Outcome, Query::Misere, Query::Value] {
        assert_eq!(ask(&mut engines, query, rules.len() - 1, Limits::new()), Ok(()));
    }
}

/// A game with a dense index that it may also withhold.
struct Indexed<'a, G: ImpartialGame>(&'a G, &'a dyn Fn(&G::Position) -> Option<usize>);

impl<G: ImpartialGame> ImpartialGame for Indexed<'_, G> {
    type Position = G::Position;
    type Move = G::Move;

    fn moves(&self, position: &G::Position) -> impl Iterator<Item = G::Move> {
        self.0.moves(position)
    }

    fn play(&self, position: &G::Position, mv: &G::Move) -> impl IntoIterator<Item = G::Position> {
        self.0.play(position, mv)
    }

    fn options(&self, position: &G::Position, options: &mut impl Options<G::Position>) {
        self.0.options(position, options);
    }

    fn dense_index(&self, position: &G::Position) -> Option<usize> {
        self.1(position)
    }
}

/// A number that hashes in one of several styles, most of them unhelpful.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Styled(usize, u8);

impl Hash for Styled {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self(n, style) = *self;
        match style {
            0 => n.hash(state),
            1 => (n / 3).hash(state),
            2 => (n % 17, n / 17).hash(state),
            3 => (n % 5 > 0).then_some(n).ok_or((n, 1)).hash(state),
            _ => (n * 1_000_003).hash(state),
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn structs_survive_any_history(rules in rules(), events in events(), style in 0..5u8, modulus in prop::option::weighted(0.2, 50..1000usize)) {
        check(&rules, &events, |n| Styled(n, style), modulus);
    }
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn strings_survive_any_history(rules in rules(), events in events(), modulus in prop::option::of(50..1000usize)) {
        check(&rules, &events, |n| n.to_string(), modulus);
    }

    #[test]
    fn integers_survive_any_history(rules in rules(), events in events(), stride in prop::sample::select(&[1, -7, 100][..])) {
        check(&rules, &events, |n| 5000 + stride * n as i64, None);
    }
}
