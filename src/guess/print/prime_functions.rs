//! The Rust functions that a rule of prime factors needs.

use crate::guess::of_heap::factors::{Combine, Count, Factored, Weight};
use crate::guess::of_heap::primes::MOST_FACTORED;
use crate::guess::print::code::{Arm, Code};
use crate::guess::print::terms::{plus_constant, shares_of};

/// Lists the primes once. It reaches far enough that the usual contest needs no counting.
const SIEVE: &[&str] = &[
    "static PRIMES: std::sync::OnceLock<Vec<u64>> = std::sync::OnceLock::new();",
    "PRIMES.get_or_init(|| {",
    "    let mut is_prime = vec![true; 1 << 24];",
    "    for p in 2..1 << 12 {",
    "        if is_prime[p] {",
    "            for multiple in (p * p..1 << 24).step_by(p) {",
    "                is_prime[multiple] = false;",
    "            }",
    "        }",
    "    }",
    "    (2..1 << 24).filter(|&p| is_prime[p as usize]).collect()",
    "})",
];

/// Counts the primes up to `p`, given `primes`. It is the method of `Primes::count_up_to`.
const COUNTING: &[&str] = &[
    "if let Ok(index) = primes.binary_search(&p) {",
    "    return index as u64 + 1;",
    "}",
    "// Legendre's sieve: small[v] counts what is left of 2..=v, and large[d] of 2..=p / d.",
    "let root = (p as f64).sqrt() as u64;",
    "let mut small: Vec<u64> = (0..=root).map(|v| v.saturating_sub(1)).collect();",
    "let mut large: Vec<u64> = (0..=root).map(|d| p / d.max(1) - 1).collect();",
    "for (earlier, &q) in (0..).zip(primes).take_while(|&(_, &q)| q <= root) {",
    "    for d in 1..=root.min(p / (q * q)) {",
    "        let near = large.get((d * q) as usize).copied();",
    "        large[d as usize] -= near.unwrap_or_else(|| small[(p / (d * q)) as usize]) - earlier;",
    "    }",
    "    for v in (q * q..=root).rev() {",
    "        small[v as usize] -= small[(v / q) as usize] - earlier;",
    "    }",
    "}",
    "large[1]",
];

/// The arms that give the share of `p` to the power `e`.
fn share_arms(name: &str, rule: &Factored) -> Vec<Arm> {
    let usual = match &rule.weight {
        Weight::ByClass(weights) if weights.len() == 1 => weights[0].to_string(),
        Weight::ByClass(weights) => format!("{weights:?}[(p % {}) as usize]", weights.len()),
        Weight::Prime(more) => plus_constant("p", *more),
        Weight::Rank(more) => plus_constant(&format!("{name}_rank(p)"), *more),
    };
    let (special, usual) = shares_of(rule, &usual, "%");
    let special = special.into_iter().map(|(prime, share)| (prime.to_string(), vec![share]));
    special.chain([("_".to_owned(), vec![usual])]).collect()
}

/// The body of the function that totals the shares, after its check of `n`.
fn write_total(code: &mut Code, name: &str, rule: &Factored) {
    let shares = share_arms(name, rule);
    let least = format!("let p = {name}_least_factor(n);");
    let operator = match rule.combine {
        Combine::Sum => "+=",
        Combine::Xor => "^=",
        Combine::Least => {
            code.add_line(&least);
            return code.add_match(None, "p", &shares);
        }
    };
    let mut counts = rule.special.iter().map(|&(_, weight, count)| (weight != 0, count));
    let needs_exponent = |(has_weight, count): (bool, Count)| has_weight && count != Count::Once;
    let has_exponent = needs_exponent((rule.weight != Weight::ByClass(vec![0]), rule.count))
        || counts.any(needs_exponent);
    code.add_line("let mut total = 0;");
    code.open_block("while n > 1 {");
    code.add_line(&least);
    let dividing: &[&str] = match has_exponent {
        true => &["let mut e = 0;", "while n % p == 0 {", "    n /= p;", "    e += 1;", "}"],
        false => &["while n % p == 0 {", "    n /= p;", "}"],
    };
    dividing.iter().for_each(|line| code.add_line(line));
    if let [(_, only)] = &shares[..] {
        code.add_line(&format!("total {operator} {};", only[0]));
    } else {
        code.add_match(Some("share"), "p", &shares);
        code.add_line(&format!("total {operator} share;"));
    }
    code.close_block("}");
    let total = plus_constant("total", rule.constant);
    code.add_line(&match rule.modulus {
        None => total,
        Some(modulus) if rule.constant == 0 => format!("total % {modulus}"),
        Some(modulus) => format!("({total}) % {modulus}"),
    });
}

/// Adds `fn name_by_factors(n: u64) -> u64`, for the heaps that are no exceptions, and its helpers.
pub(crate) fn write_factoring(code: &mut Code, name: &str, rule: &Factored) {
    let n = if rule.combine == Combine::Least { "n" } else { "mut n" };
    code.open_block(&format!("fn {name}_by_factors({n}: u64) -> u64 {{"));
    let bits = MOST_FACTORED.ilog2();
    code.add_line(&format!("assert!(n <= 1 << {bits}, \"the heap is too large to factor\");"));
    write_total(code, name, rule);
    code.close_block("}");

    let has_ranks = matches!(rule.weight, Weight::Rank(_));
    let primes = format!("let primes = {name}_primes();");
    let mut body: Vec<&str> = if has_ranks {
        vec![&primes, "let mut trials = primes.iter().copied().take_while(|p| p * p <= n);"]
    } else {
        vec!["let mut trials = (2..).take_while(|p| p * p <= n);"]
    };
    body.push("trials.find(|p| n % p == 0).unwrap_or(n)");
    code.add_function(&format!("{name}_least_factor(n: u64) -> u64"), &body);
    if has_ranks {
        code.add_function(
            &format!("{name}_rank(p: u64) -> u64"),
            &[&[&*primes], COUNTING].concat(),
        );
        code.add_function(&format!("{name}_primes() -> &'static [u64]"), SIEVE);
    }
}
