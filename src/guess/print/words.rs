//! A rule as lines for a person to read.

use crate::guess::of_heap::factors::{Combine, Count, Factored, Weight};
use crate::guess::of_heap::formula::{Formula, Progression};
use crate::guess::of_heap::periods::Repeating;
use crate::guess::of_heap::primes::MOST_FACTORED;
use crate::guess::of_heap::{HeapRule, Shape};
use crate::guess::of_pair::key::Key;
use crate::guess::of_pair::{Interior, PairRule};
use crate::guess::print::terms::{
    constant_term, is_identity, lessened, plus_constant, scaled_heap, shares_of, sum_pieces, Term,
};
use crate::guess::rule::Rule;

/// The most numbers of a period that are printed.
const MOST_NUMBERS: usize = 100;
/// The most runs of exceptions that are printed.
const MOST_RUNS: usize = 24;
/// A period is printed with its exceptions only if they make no more runs than this.
const FEW_RUNS: usize = 4;

/// Writes the function that a rule defines, applied to an argument: `g(2n)` or `g(0, 2n)`.
type Applied<'a> = &'a dyn Fn(&str) -> String;

fn in_words(terms: impl IntoIterator<Item = Term>) -> String {
    sum_pieces(terms, "").join(" ")
}

/// A list with commas. Of more than `most` items, those in the middle are left out.
fn with_commas(items: impl Iterator<Item = String>, most: usize) -> String {
    let mut items: Vec<String> = items.collect();
    if let omitted @ 1.. = items.len().saturating_sub(most) {
        items.splice(most / 2..most / 2 + omitted, [format!("... {omitted} more ...")]);
    }
    items.join(", ")
}

fn period_in_words(Repeating { starts, saltus }: &Repeating, g: Applied<'_>) -> String {
    let growth = (i128::from(*saltus), "n".to_owned());
    if let [only] = starts[..] {
        return format!("{} = {}", g("n"), in_words([growth, constant_term(only)]));
    }
    let value = g(&format!("{}n + r", starts.len()));
    if starts.iter().copied().eq(0..starts.len() as i128) {
        return format!("{value} = {}", in_words([growth, (1, "r".to_owned())]));
    }
    let sum = in_words([growth, (1, "t[r]".to_owned())]);
    let list = with_commas(starts.iter().map(i128::to_string), MOST_NUMBERS);
    format!("{value} = {sum}, where t = [{list}]")
}

fn formula_in_words(formula: &Formula, g: Applied<'_>) -> String {
    let at = |Progression { modulus, offset }: Progression| {
        g(&in_words([(modulus as i128, "n".to_owned()), constant_term(offset as i128)]))
    };
    let others = formula.terms.iter().map(|&(factor, term)| (factor.into(), at(term)));
    let own = [(formula.slope.into(), "n".to_owned()), constant_term(formula.constant)];
    let sum = in_words(others.chain(own));
    match formula.divisor {
        1 => format!("{} = {sum}", at(formula.heaps)),
        divisor => format!("{} = ({sum}) / {divisor}", at(formula.heaps)),
    }
}

/// The name of the total of the shares, if it has one.
fn total_by_name(rule: &Factored) -> Option<&'static str> {
    let name = match (rule.combine, rule.count) {
        (Combine::Sum, Count::Exponent) => "the number of prime factors of n, with repeats",
        (Combine::Sum, Count::Once) => "the number of different prime factors of n",
        (Combine::Xor, Count::Exponent) => "the XOR of the exponents of the primes in n",
        _ => return None,
    };
    (rule.weight == Weight::ByClass(vec![1]) && rule.special.is_empty()).then_some(name)
}

fn shares_in_words(rule: &Factored) -> String {
    let weight = match &rule.weight {
        Weight::ByClass(weights) if weights.len() == 1 => weights[0].to_string(),
        Weight::ByClass(weights) => format!("{weights:?}[p mod {}]", weights.len()),
        Weight::Prime(more) => plus_constant("p", *more),
        Weight::Rank(more) => plus_constant("the number of primes up to p", *more),
    };
    let exponent = if rule.combine == Combine::Least { "" } else { ", e" };
    let (special, usual) = shares_of(rule, &weight, "mod");
    let mut line = format!("where s(p{exponent}) = {usual}");
    for (index, (prime, share)) in special.iter().enumerate() {
        line +=
            &format!(", {}s({prime}{exponent}) = {share}", if index == 0 { "but " } else { "" });
    }
    line
}

fn factors_in_words(rule: &Factored, g: Applied<'_>) -> Vec<String> {
    let name = total_by_name(rule);
    let mut total = String::from(name.unwrap_or(match rule.combine {
        Combine::Sum => "the sum of s(p, e) over the prime powers p^e of n",
        Combine::Xor => "the XOR of s(p, e) over the prime powers p^e of n",
        Combine::Least => "s(p) for the least prime factor p of n",
    }));
    if rule.constant != 0 {
        total = plus_constant(&format!("({total})"), rule.constant);
    }
    if let Some(modulus) = rule.modulus {
        total += &format!(", modulo {modulus}");
    }
    let shares = name.is_none().then(|| shares_in_words(rule));
    [format!("{} = {total}", g("n"))].into_iter().chain(shares).collect()
}

fn heap_rule_in_words(rule: &HeapRule, g: Applied<'_>) -> Vec<String> {
    let mut lines = match &rule.shape {
        Shape::Repeating(cycle) => vec![period_in_words(cycle, g)],
        Shape::Scaling(scaling) => {
            let value = plus_constant(&g(&scaled_heap(*scaling)), scaling.increment);
            vec![format!("{} = {value}, where division rounds down", g("n"))]
        }
        Shape::Formulas(formulas) => {
            formulas.0.iter().map(|one| formula_in_words(one, g)).collect()
        }
        Shape::Factored(factored) => factors_in_words(factored, g),
    };
    let runs = rule.exception_runs();
    let run = |&(first, last, value): &(u128, u128, i64)| match last - first {
        0 => format!("{} = {value}", g(&first.to_string())),
        1 => format!("{} = {} = {value}", g(&first.to_string()), g(&last.to_string())),
        _ => format!("{} = ... = {} = {value}", g(&first.to_string()), g(&last.to_string())),
    };
    let exceptions = with_commas(runs.iter().map(run), MOST_RUNS);
    // A lone exception at the first heap shows the preperiod by itself.
    let preperiod = Some(rule.regular_from())
        .filter(|&heap| heap > rule.first + 1 && matches!(rule.shape, Shape::Repeating(_)));
    lines.extend(match (preperiod, runs.len()) {
        (_, 0) => None,
        (None, _) => Some(format!("except that {exceptions}")),
        (Some(heap), ..=FEW_RUNS) => {
            Some(format!("except that {exceptions}, so the preperiod is {heap}"))
        }
        (Some(heap), _) => Some(format!("from heap {heap} on, which is the preperiod")),
    });
    if let Shape::Factored(_) = rule.shape {
        lines.push(format!("and it is evaluated for n up to 2^{}", MOST_FACTORED.ilog2()));
    }
    lines
}

/// The rule of a function with a name of its own, indented.
fn definition(name: &str, rule: &HeapRule) -> Vec<String> {
    let lines = heap_rule_in_words(rule, &|argument| format!("{name}({argument})"));
    lines.iter().map(|line| format!("  {line}")).collect()
}

fn key_in_words(key: Key, shift: usize) -> String {
    let [a, b] = ["a", "b"].map(|heap| lessened(heap, shift));
    let both = ["a", "b"].map(|heap| plus_constant(heap, -(shift as i128))).join(", ");
    match key {
        Key::Xor => format!("{a} XOR {b}"),
        Key::Or => format!("{a} OR {b}"),
        Key::And => format!("{a} AND {b}"),
        Key::Sum => format!("{a} + {b}"),
        Key::Distance => "|a - b|".to_owned(),
        Key::Least => format!("min({both})"),
        Key::Greatest => format!("max({both})"),
        Key::Gcd => format!("gcd({both})"),
        Key::Interleaved => format!("the bits of {a} and {b} in turn, ending with one of {b}"),
    }
}

fn interior_in_words(pair: &PairRule) -> Vec<String> {
    let (value, definitions) = match &pair.interior {
        Interior::Keyed { key, shift, rule } if is_identity(rule) => {
            (key_in_words(*key, *shift), Vec::new())
        }
        Interior::Keyed { key, shift, rule } => {
            (format!("f({})", key_in_words(*key, *shift)), definition("f", rule))
        }
        Interior::Apart([of_a, of_b]) if of_a == of_b => {
            ("f(a) XOR f(b)".to_owned(), definition("f", of_a))
        }
        Interior::Apart([of_a, of_b]) => {
            ("f(a) XOR h(b)".to_owned(), [definition("f", of_a), definition("h", of_b)].concat())
        }
        Interior::Sliding { period } => {
            let back = |side: usize| if pair.edges[side].is_empty() { 0 } else { *period as i128 };
            let a = plus_constant("a", -back(0));
            let b = plus_constant("b", -back(1));
            (format!("g({a}, {b})"), Vec::new())
        }
    };
    let bounds = ["a", "b"].into_iter().zip(pair.interior_from());
    let bounds = bounds.filter(|&(_, least)| least > pair.first);
    let bounds: Vec<String> = bounds.map(|(heap, least)| format!("{heap} >= {least}")).collect();
    let mut line = format!("g(a, b) = {value}");
    if !bounds.is_empty() {
        line += &format!(" for {}", bounds.join(" and "));
    }
    if !definitions.is_empty() {
        line += ", where";
    }
    [vec![line], definitions].concat()
}

fn pair_rule_in_words(pair: &PairRule) -> Vec<String> {
    let mut lines = interior_in_words(pair);
    let [rows, columns] = &pair.edges;
    let mut add_edge = |rule: &HeapRule, g: Applied<'_>| {
        let own = heap_rule_in_words(rule, g).into_iter();
        lines.extend(
            own.map(|line| if line.starts_with("g(") { line } else { format!("  {line}") }),
        );
    };
    for (a, rule) in (pair.first..).zip(rows) {
        add_edge(rule, &|b| format!("g({a}, {b})"));
    }
    for (b, rule) in (pair.first..).zip(columns).filter(|_| rows != columns) {
        add_edge(rule, &|a| format!("g({a}, {b})"));
    }
    if rows == columns && !rows.is_empty() {
        lines.push(format!("g(a, b) = g(b, a) for b < {}", pair.interior_from()[1]));
    }
    lines
}

pub(crate) fn rule_in_words(rule: &Rule) -> Vec<String> {
    match rule {
        Rule::OfHeap(rule) => heap_rule_in_words(rule, &|heap| format!("g({heap})")),
        Rule::OfPair(rule) => pair_rule_in_words(rule),
    }
}
