//! UVa 1482, Playing With Stones: take at most half of one heap, with heaps up to 2 x 10^18.
//!
//! It needs no crate. `examples/find_rule.rs` prints the function `grundy`.

// Conjecture, seen on heaps 0 to 18325 and tested up to 524288, but not proved.
fn grundy(n: u64) -> u64 {
    match n {
        _ if n % 2 == 1 => grundy(n / 2),
        _ => n / 2,
    }
}

fn main() -> std::io::Result<()> {
    for line in std::io::stdin().lines().skip(2).step_by(2) {
        let line = line?;
        let heaps = line.split_ascii_whitespace().flat_map(str::parse);
        let total = heaps.fold(0, |total, heap| total ^ grundy(heap));
        println!("{}", if total != 0 { "YES" } else { "NO" });
    }
    Ok(())
}
