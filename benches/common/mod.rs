//! What the Criterion benchmarks share.

use std::time::Duration;

use criterion::Criterion;

pub fn config() -> Criterion {
    Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
}

/// Times the entries of one group, after checking that they all give the same answer.
pub fn compare(criterion: &mut Criterion, name: &str, entries: &[(&str, &dyn Fn() -> u32)]) {
    let mut group = criterion.benchmark_group(name);
    for (label, work) in entries {
        group.bench_function(*label, |bencher| {
            assert_eq!(work(), entries[0].1(), "{name}/{label}");
            bencher.iter(work);
        });
    }
    group.finish();
}

pub fn random(count: usize, below: u64) -> impl Iterator<Item = u64> {
    let step = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    std::iter::successors(Some(7u64), step)
        .skip(1)
        .map(move |state| (state >> 20) % below)
        .take(count)
}
