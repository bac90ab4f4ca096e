//! UVa 1482, Playing With Stones: take at most half of one heap, with heaps up to 2 x 10^18.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let values = impartial::grundy_table(1000, |heap, values, options| {
        (1..=heap / 2).for_each(|take| options.push(values[heap - take]));
    })?;
    let rule = impartial::guess::Conjecture::fit(&values).ok_or("the table shows no rule")?;
    for line in std::io::stdin().lines().skip(2).step_by(2).collect::<Result<Vec<_>, _>>()? {
        let heaps = line.split_ascii_whitespace().flat_map(str::parse);
        let total: Result<impartial::Nimber, _> = heaps.map(|n| rule.conjectured_value(n)).sum();
        println!("{}", if total?.outcome().is_win() { "YES" } else { "NO" });
    }
    Ok(())
}
