//! Whole runs of `impartial table` beside `ogsolve`, if it is on the `PATH`, and the gain from a
//! second thread. Our time includes printing every value to the null device; `ogsolve` prints none.

mod peer;

use std::process::{Command, Stdio};

use peer::{fastest, peer, selected, summarise};

/// The code, the last heap, and the checksum that `ogsolve` prints.
const WORKLOADS: [(&str, usize, &str); 11] = [
    ("0.16", 510_000, "96E0141E"),
    ("0.56", 660_000, "4F02811E"),
    ("0.127", 100_000, "DCB2C4A7"),
    ("0.376", 300_000, "63E42EF"),
    ("0.354", 2_000_000, "2819F242"),
    ("0.106", 2_000_000, "9970FB9C"),
    ("0.6", 500_000, "9D26BEB1"),
    ("0.007", 100_000, "C3F87E57"),
    ("0.172", 100_000, "E97B7A42"),
    ("0.114", 100_000, "417CDA1A"),
    ("0.004", 100_000, "F1134C94"),
];

/// Runs `impartial table`, and gives what it has printed if `out` is a pipe.
fn table(code: &str, last: usize, threads: usize, out: Stdio) -> Vec<u8> {
    let output = Command::new(env!("CARGO_BIN_EXE_impartial"))
        .args(["table", code, &last.to_string(), "--threads", &threads.to_string()])
        .stdout(out)
        .output()
        .unwrap();
    assert!(output.status.success(), "{code}");
    output.stdout
}

fn checksum(code: &str, last: usize, threads: usize) -> String {
    let text = table(code, last, threads, Stdio::piped());
    let mut sum: u16 = 0;
    let mut sum_of_sums: u16 = 0;
    for line in String::from_utf8(text).unwrap().lines() {
        sum = sum.wrapping_add(line.split_once(' ').unwrap().1.parse().unwrap());
        sum_of_sums = sum_of_sums.wrapping_add(sum);
    }
    format!("{:X}", u32::from(sum_of_sums) << 16 | u32::from(sum))
}

fn seconds(code: &str, last: usize, threads: usize) -> f64 {
    fastest(1, || table(code, last, threads, Stdio::null())).1
}

fn main() {
    let mut ratios = Vec::new();
    for (code, last, expected) in WORKLOADS.into_iter().filter(|workload| selected(workload.0)) {
        assert_eq!(checksum(code, last, 1), expected, "{code}");
        let run = |method: &str| {
            let (output, seconds) = peer(1, "ogsolve", &format!("{code} -n {last} -m {method}"))?;
            assert!(output.contains(expected), "{output}");
            Some(seconds)
        };
        // One run of each method finds the best.
        let best = ["rc", "rcs", "rc2", "rc2s"]
            .into_iter()
            // Without heap parity, 0.106 has no sparse space and would take hours.
            .filter(|method| code != "0.106" || method.contains('2'))
            .filter_map(|method| Some((method, run(method)?)))
            .min_by(|a, b| a.1.total_cmp(&b.1));
        // The two take turns, so that a slow spell of the machine does not fall on one alone.
        let mut ours = f64::MAX;
        let mut theirs = f64::MAX;
        for _ in 0..3 {
            ours = ours.min(seconds(code, last, 1));
            theirs = theirs.min(best.and_then(|(method, _)| run(method)).unwrap_or(theirs));
        }
        print!("{code:6} to {last:7}: {:7.1} ms", 1e3 * ours);
        if let Some((method, first)) = best {
            theirs = theirs.min(first);
            ratios.push(theirs / ours);
            print!("  ogsolve {method:4} {:7.1} ms  {:5.1}x", 1e3 * theirs, theirs / ours);
        }
        println!();
    }
    summarise("against ogsolve", &ratios);
    if selected("threads") {
        assert_eq!(checksum("0.6", 1_000_000, 1), checksum("0.6", 1_000_000, 2));
        let [one, two] = [1, 2].map(|threads| seconds("0.6", 10_000_000, threads));
        println!(
            "Officers to 10^7: {one:.2} s on one thread, {two:.2} s on two, {:.2}x",
            one / two
        );
    }
}
