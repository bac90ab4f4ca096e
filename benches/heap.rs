//! Octal games beside `ogsolve`, if it is on the `PATH`, and the gain from a second thread.

mod peer;

use impartial::heap::HeapTable;
use peer::{fastest, peer, selected, summarise};

/// The code, the last heap, and the checksum that `ogsolve` prints.
const WORKLOADS: [(&str, usize, &str); 8] = [
    ("0.16", 510_000, "96E0141E"),
    ("0.56", 660_000, "4F02811E"),
    ("0.127", 100_000, "DCB2C4A7"),
    ("0.376", 300_000, "63E42EF"),
    ("0.354", 2_000_000, "2819F242"),
    ("0.106", 2_000_000, "9970FB9C"),
    ("0.6", 500_000, "9D26BEB1"),
    ("0.007", 100_000, "C3F87E57"),
];

fn checksum(code: &str, last: usize, threads: usize) -> String {
    let mut table = HeapTable::new(code.parse().unwrap()).with_threads(threads);
    table.extend_to(last).unwrap();
    let (a, b) = table.values().fold((0u16, 0u16), |(a, b), value| {
        let a = a.wrapping_add(value.get() as u16);
        (a, b.wrapping_add(a))
    });
    format!("{:X}", u32::from(b) << 16 | u32::from(a))
}

fn main() {
    let mut ratios = Vec::new();
    for (code, last, expected) in WORKLOADS.into_iter().filter(|workload| selected(workload.0)) {
        let (ours, seconds) = fastest(3, || checksum(code, last, 1));
        assert_eq!(ours, expected, "{code}");
        print!("{code:6} to {last:7}: {:7.1} ms", 1e3 * seconds);
        // One run of each method finds the best, which is then timed like ours.
        let run = |runs, method| peer(runs, "ogsolve", &format!("{code} -n {last} -m {method}"));
        let methods = ["rc", "rcs", "rc2", "rc2s"]
            .into_iter()
            // Without heap parity, 0.106 has no sparse space and would take hours.
            .filter(|method| code != "0.106" || method.contains('2'))
            .filter_map(|method| Some((method, run(1, method)?.1)));
        if let Some((method, first)) = methods.min_by(|a, b| a.1.total_cmp(&b.1)) {
            let (output, theirs) = run(2, method).unwrap();
            assert!(output.contains(&ours), "{output}");
            ratios.push(theirs.min(first) / seconds);
            print!(
                "  ogsolve {method:4} {:7.1} ms  {:5.1}x",
                1e3 * theirs.min(first),
                theirs.min(first) / seconds
            );
        }
        println!();
    }
    summarise("against ogsolve", &ratios);
    if selected("threads") {
        let [one, two] = [1, 2].map(|threads| fastest(2, || checksum("0.6", 10_000_000, threads)));
        assert_eq!(one.0, two.0);
        println!(
            "Officers to 10^7: {:.2} s on one thread, {:.2} s on two, {:.2}x",
            one.1,
            two.1,
            one.1 / two.1
        );
    }
}
