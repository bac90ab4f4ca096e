//! The printed function of each kind of rule, compiled and compared with its conjecture.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use impartial::games::coins::{CoinRule, MockTurtles};
use impartial::games::{Kayles, LaskersNim};
use impartial::guess::Conjecture;

use super::pairs::{by_keys, grid, grid_of_steps};
use super::primes::by_factors;
use super::{dividing, gcd, values_of, FAR};

fn tabulated(first: u64, value: impl Fn(u64) -> u64) -> Conjecture {
    let table: Vec<u64> = (first..3000).map(value).collect();
    Conjecture::fit_from(first as usize, &table).unwrap()
}

fn stern(n: u64) -> u64 {
    match n {
        0 | 1 => n,
        _ if n % 2 == 0 => stern(n / 2),
        _ => stern(n / 2) + stern(n / 2 + 1),
    }
}

/// A weight for each three neighbouring bits, which makes long formulas.
fn weighted_digits(n: u64) -> u64 {
    let patterns = [(0b101, 7), (0b011, 1000), (0b111, 123_456), (0b100, 31)];
    let weight = |shift: u64| patterns.iter().find(|p| p.0 == n >> shift & 7).map_or(0, |p| p.1);
    (0..64).map(weight).sum()
}

fn rules_of_one_heap() -> Vec<Conjecture> {
    let of_game =
        |rests: &dyn Fn(u64) -> Vec<u64>| Conjecture::fit(&values_of(rests, 2000)).unwrap();
    let mut rules = vec![
        tabulated(0, |_| 7),
        tabulated(0, |n| n),
        tabulated(5, |n| 3 * n - 2),
        tabulated(0, |n| n % 4),
        tabulated(0, |n| n / 3),
        tabulated(0, |n| (n * n % 211) * 17),
        tabulated(0, |n| (n * n % 13) << 50),
        tabulated(0, |n| Kayles::grundy(n).get() as u64),
        tabulated(1, |n| Kayles::grundy(n).get() as u64),
        tabulated(0, |n| LaskersNim::grundy(n).get() as u64),
        tabulated(0, |n| MockTurtles.value(n + 1).get() as u64),
        tabulated(1, |n| 1 << n.trailing_zeros()),
        tabulated(1, |n| n.ilog2().into()),
        tabulated(0, |n| n * (n + 1) / 2),
        tabulated(0, stern),
        tabulated(0, weighted_digits),
        of_game(&dividing),
        of_game(&|n| (n - n / 2..n).collect()),
        of_game(&|n| (n - n / 3..n).collect()),
        of_game(&|n| (0..n).filter(|rest| gcd(n, n - rest) == 1).collect()),
    ];
    rules.extend(by_factors().into_iter().map(|value| tabulated(0, value)));
    rules
}

fn rules_of_two_heaps() -> Vec<Conjecture<(u128, u128)>> {
    let mut rules: Vec<_> =
        by_keys().into_iter().map(|value| Conjecture::fit_grid(0, &grid(value, 0, 128))).collect();
    rules.extend([
        Conjecture::fit_grid(1, &grid(|a, b| ((a - 1) | (b - 1)).trailing_ones().into(), 1, 64)),
        Conjecture::fit_grid(0, &grid_of_steps(&[(1, 0), (0, 1), (1, 1)], 128)),
        Conjecture::fit_grid(0, &grid_of_steps(&[(1, 2), (2, 1)], 128)),
        Conjecture::fit_grid(
            0,
            &grid(|a, b| if a > b { (a - b) % 3 } else { (b - a) % 2 }, 0, 128),
        ),
        Conjecture::fit_grid(0, &grid(|_, _| 1, 0, 64)),
    ]);
    rules.into_iter().map(Option::unwrap).collect()
}

/// Each function in a module of its own, and assertions about them.
#[derive(Default)]
struct Program {
    modules: Vec<String>,
    checks: String,
}

impl Program {
    fn add(&mut self, source: String, calls: impl Iterator<Item = (String, String)>) {
        assert!(source.starts_with("// Conjecture, seen on") && source.contains("not proved"));
        let index = self.modules.len();
        let (calls, answers): (Vec<_>, Vec<_>) = calls.unzip();
        assert!(calls.len() > 20, "{source}");
        let calls = calls.join(", ");
        let answers = answers.join(", ");
        let check = format!("assert_eq!(&[{calls}][..], &[{answers}][..], \"rule {index}\");");
        let module =
            format!("mod m{index} {{ include!(\"{index}.rs\"); pub fn check() {{ {check} }} }}");
        writeln!(self.checks, "{module}").unwrap();
        self.modules.push(source);
    }

    fn run(&self, folder: &Path) {
        let files: Vec<_> =
            (0..self.modules.len()).map(|i| folder.join(format!("{i}.rs"))).collect();
        files
            .iter()
            .zip(&self.modules)
            .for_each(|(file, source)| std::fs::write(file, source).unwrap());
        let calls: String = (0..files.len()).map(|index| format!("m{index}::check();")).collect();
        std::fs::write(folder.join("main.rs"), format!("{}fn main() {{ {calls} }}", self.checks))
            .unwrap();
        let succeeds = |command: &mut Command| {
            let output = command.current_dir(folder).output().unwrap();
            let printed = [output.stdout, output.stderr].concat();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&printed));
        };
        succeeds(Command::new("rustfmt").arg("--check").args(&files));
        succeeds(Command::new("rustc").args(["-Dwarnings", "main.rs"]));
        succeeds(&mut Command::new(folder.join("main")));
    }
}

#[test]
fn every_kind_of_rule_compiles_cleanly_and_agrees_with_its_conjecture_far_out() {
    let far = [99_999_989, 3u64.pow(25), 10u64.pow(12), (1 << 40) - 1, FAR, FAR + 1, 3u64.pow(39)];
    let far = far.into_iter().chain([1 << 62, u64::MAX / 3, u64::MAX - 1, u64::MAX]);
    let heaps: Vec<u64> = (0..24).chain(68..74).chain(far).collect();
    let fitting = |value: Result<impartial::Nimber, _>| u64::try_from(value.ok()?.get()).ok();
    let mut program = Program::default();
    for rule in rules_of_one_heap() {
        let value = |&n: &u64| {
            Some((format!("grundy({n})"), fitting(rule.conjectured_value(n.into()))?.to_string()))
        };
        program.add(rule.to_rust(), heaps.iter().filter_map(value));
    }
    let pairs = || heaps.iter().copied().zip(heaps.iter().copied().cycle().step_by(17).skip(1));
    let pairs: Vec<_> =
        pairs().chain(pairs().map(|(a, b)| (b, a))).chain([(FAR, FAR + 7)]).collect();
    for rule in rules_of_two_heaps() {
        let value = |&(a, b): &(u64, u64)| {
            let value = fitting(rule.conjectured_value((a.into(), b.into())))?;
            Some((format!("grundy({a}, {b})"), value.to_string()))
        };
        program.add(rule.to_rust(), pairs.iter().filter_map(value));
    }

    let wins: Vec<bool> = values_of(&dividing, 2000).iter().map(|&value| value > 0).collect();
    let rule = Conjecture::fit(&wins).unwrap();
    let outcome = |&n: &u64| {
        (format!("wins({n})"), rule.conjectured_outcome(n.into()).unwrap().is_win().to_string())
    };
    program.add(rule.to_rust(), heaps.iter().map(outcome));

    let wins: Vec<Vec<bool>> = (0..64).map(|a| (0..64).map(|b| a != b).collect()).collect();
    let rule = Conjecture::fit_grid(0, &wins).unwrap();
    program.add(
        rule.to_rust(),
        pairs.iter().map(|(a, b)| (format!("wins({a}, {b})"), (a != b).to_string())),
    );

    program.run(tempfile::tempdir().unwrap().path());
}

#[test]
fn the_contest_example_holds_the_function_as_it_is_printed() {
    let rule = Conjecture::fit(&values_of(&|n| (n - n / 2..n).collect(), 1000)).unwrap();
    let example = include_str!("../../examples/contest/take_half.rs").replace('\r', "");
    assert!(example.contains(rule.to_rust().split_once('\n').unwrap().1));
}
