use impartial::{grundy_table, guess::Conjecture};

fn main() {
    let values = grundy_table(1000, |heap, values, options| {
        (1..=heap / 2).for_each(|take| options.push(values[heap - take]));
    });
    let rule = Conjecture::fit(&values.unwrap()).unwrap();
    println!("{}", rule.conjectured_value(1 << 20).unwrap().get());
}
