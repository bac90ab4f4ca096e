//! Timing our code beside another program.

use std::process::Command;
use std::time::Instant;

/// The result, and the least time in seconds of `runs` runs.
pub fn fastest<T>(runs: usize, mut work: impl FnMut() -> T) -> (T, f64) {
    let timed = (0..runs).map(|_| {
        let start = Instant::now();
        (work(), start.elapsed().as_secs_f64())
    });
    timed.min_by(|a, b| a.1.total_cmp(&b.1)).expect("at least one run")
}

/// What a program on the `PATH` prints, and its least time. `None` if it is not installed.
pub fn peer(runs: usize, program: &str, args: &str) -> Option<(String, f64)> {
    let (output, seconds) = fastest(runs, || Command::new(program).args(args.split(' ')).output());
    let output = output.ok()?;
    assert!(output.status.success(), "{program} {args} failed");
    Some((String::from_utf8_lossy(&output.stdout).into_owned(), seconds))
}

/// Whether the words after `cargo bench --bench NAME --` select this workload.
pub fn selected(name: &str) -> bool {
    let filters: Vec<String> =
        std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    filters.is_empty() || filters.iter().any(|filter| name.contains(filter))
}

pub fn summarise(name: &str, ratios: &[f64]) {
    if !ratios.is_empty() {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!(
            "{name}: geometric mean {mean:.1}x, least {:.1}x",
            ratios.iter().copied().fold(f64::MAX, f64::min)
        );
    }
}
