//! The rule of one heap as a Rust function of `n`.
//!
//! It is a `match` whose first arms are the exceptions. Most rules can be worked out in `u64`. One
//! whose numbers may be negative or too large on the way gets a helper that works in `i128`.

use crate::guess::of_heap::formula::{Formula, Progression};
use crate::guess::of_heap::periods::Repeating;
use crate::guess::of_heap::{HeapRule, Shape};
use crate::guess::print::code::{Arm, Code, Pieces};
use crate::guess::print::prime_functions::write_factoring;
use crate::guess::print::terms::{constant_term, scaled_heap, sum_pieces, Term};

/// Up to this many runs of exceptions, each gets an arm.
const FEW_RUNS: usize = 6;
/// An arm takes about as much text as this many entries of an array.
const ARM_ENTRIES: usize = 8;

/// Whether every number on the way to a formula's value lies between 0 and about its heap.
fn stays_small(formula: &Formula) -> bool {
    let shares = formula.terms.iter().map(|(factor, term)| (*factor, term.modulus));
    let growth: i128 = shares.map(|(factor, modulus)| i128::from(factor) * modulus as i128).sum();
    let factors = formula.terms.iter().map(|&(factor, _)| factor);
    factors.chain([formula.slope, formula.constant]).all(|number| number >= 0)
        && formula.divisor == 1
        && growth + i128::from(formula.slope) <= formula.heaps.modulus as i128
}

/// Writes one function.
struct Writer<'a> {
    rule: &'a HeapRule,
    name: &'a str,
    /// Whether it takes a `u128` and works in `i128`.
    is_wide: bool,
    /// Whether it keeps a memo, without which several terms would take exponential time.
    has_memo: bool,
}

impl Writer<'_> {
    fn number_type(&self) -> &'static str {
        if self.is_wide {
            "i128"
        } else {
            "u64"
        }
    }

    fn recursion(&self, heap: &str) -> String {
        match (self.has_memo, self.is_wide) {
            (true, _) => format!("g({heap})"),
            (false, true) => format!("{}_wide({heap})", self.name),
            (false, false) => format!("{}({heap})", self.name),
        }
    }

    /// `factor` times n / `modulus`, in the type of n.
    fn rounds(factor: i128, modulus: usize) -> Term {
        match (factor, modulus) {
            (_, 1) => (factor, "n".to_owned()),
            (1, _) => (1, format!("n / {modulus}")),
            _ => (factor, format!("(n / {modulus})")),
        }
    }

    /// The same, in the type of values.
    fn growth(&self, factor: i64, modulus: usize) -> Term {
        match (self.is_wide, modulus) {
            (false, _) => Self::rounds(factor.into(), modulus),
            (true, 1) => (factor.into(), "n as i128".to_owned()),
            (true, _) => (factor.into(), format!("(n / {modulus}) as i128")),
        }
    }

    fn period_value(&self, Repeating { starts, saltus }: &Repeating, code: &mut Code) -> Pieces {
        let period = starts.len();
        let within = match starts[..] {
            [only] => constant_term(only),
            _ if starts.iter().copied().eq(0..period as i128) => match self.is_wide {
                true => (1, format!("(n % {period}) as i128")),
                false => (1, format!("n % {period}")),
            },
            _ => {
                let items: Vec<String> = starts.iter().map(i128::to_string).collect();
                code.add_array("CYCLE", self.number_type(), &items);
                (1, format!("CYCLE[(n % {period}) as usize]"))
            }
        };
        sum_pieces([self.growth(*saltus, period), within], " * ")
    }

    fn formula_arm(&self, formula: &Formula) -> Arm {
        let Progression { modulus, offset } = formula.heaps;
        let value_of = |term: Progression| {
            let heap =
                [Self::rounds(term.modulus as i128, modulus), constant_term(term.offset as i128)];
            self.recursion(&sum_pieces(heap, " * ").join(" "))
        };
        let others = formula.terms.iter().map(|&(factor, term)| (factor.into(), value_of(term)));
        let own = [self.growth(formula.slope, modulus), constant_term(formula.constant)];
        let mut value = sum_pieces(others.chain(own), " * ");
        if formula.divisor > 1 {
            let last = value.len() - 1;
            if last > 0 {
                value[0].insert(0, '(');
                value[last].push(')');
            }
            value.push(format!("/ {}", formula.divisor));
        }
        let guard =
            if offset == 0 { String::new() } else { format!(" if n % {modulus} == {offset}") };
        (format!("_{guard}"), value)
    }

    fn exception_arms(&self, code: &mut Code) -> Vec<Arm> {
        let first = self.rule.first as u128;
        let end = self.rule.regular_from() as u128;
        let arm = |low: u128, high: u128, value: String| match high - low {
            0 => (low.to_string(), vec![value]),
            _ => (format!("{low}..={high}"), vec![value]),
        };
        let mut arms = Vec::new();
        if first > 0 {
            arms.push(arm(0, first - 1, format!("panic!(\"the rule starts at {first}\")")));
        }
        let runs = self.rule.exception_runs();
        if runs.len() <= FEW_RUNS || runs.len() * ARM_ENTRIES < (end - first) as usize {
            arms.extend(runs.iter().map(|&(low, high, value)| arm(low, high, value.to_string())));
            return arms;
        }
        let values = (first..end).flat_map(|heap| self.rule.number_at(heap));
        let items: Vec<String> = values.map(|value| value.to_string()).collect();
        code.add_array("START", self.number_type(), &items);
        let index = sum_pieces([(1, "n as usize".to_owned()), constant_term(-(first as i128))], "");
        arms.push(arm(first, end - 1, format!("START[{}]", index.join(" "))));
        arms
    }

    /// The arms of its `match`. The arrays that they need are added to the code.
    fn arms(&self, code: &mut Code) -> Vec<Arm> {
        let mut arms = self.exception_arms(code);
        let otherwise = |value: Pieces| ("_".to_owned(), value);
        match &self.rule.shape {
            Shape::Repeating(cycle) => arms.push(otherwise(self.period_value(cycle, code))),
            Shape::Scaling(scaling) => {
                let smaller = (1, self.recursion(&scaled_heap(*scaling)));
                arms.push(otherwise(sum_pieces([smaller, constant_term(scaling.increment)], "")));
            }
            Shape::Formulas(formulas) => {
                // One class holds heap 0, and it can do without a guard if it comes last.
                let mut formulas: Vec<&Formula> = formulas.0.iter().collect();
                formulas.sort_by_key(|formula| formula.heaps.offset == 0);
                arms.extend(formulas.iter().map(|formula| self.formula_arm(formula)));
            }
            Shape::Factored(_) => {
                let value = match self.is_wide {
                    true => format!("{}_by_factors(n.min(1 << 63) as u64).into()", self.name),
                    false => format!("{}_by_factors(n)", self.name),
                };
                arms.push(otherwise(vec![value]));
            }
        }
        arms
    }

    /// The name of its parameter, which a constant rule does not use.
    fn parameter(&self) -> &'static str {
        match &self.rule.shape {
            Shape::Repeating(Repeating { starts, saltus: 0 })
                if starts.len() == 1 && self.rule.regular_from() == 0 =>
            {
                "_"
            }
            _ => "n",
        }
    }

    fn write_plainly(&self, signature: &str, code: &mut Code) {
        code.open_block(&format!("fn {signature} {{"));
        let arms = self.arms(code);
        code.add_match(None, "n", &arms);
        code.close_block("}");
    }

    fn write_with_memo(&self, code: &mut Code) {
        let name = self.name;
        let memo = "std::collections::BTreeMap<u128, i128>";
        code.open_block(&format!("fn {name}_wide(n: u128, memo: &mut {memo}) -> i128 {{"));
        let arms = self.arms(code);
        code.open_block("if let Some(&value) = memo.get(&n) {");
        code.add_line("return value;");
        code.close_block("}");
        code.add_line(&format!("let mut g = |n: u128| {name}_wide(n, memo);"));
        code.add_match(Some("value"), "n", &arms);
        code.add_line("memo.insert(n, value);");
        code.add_line("value");
        code.close_block("}");
    }
}

/// Adds `fn name(n: u64) -> u64` and its helpers, whose names start with its own. If `takes_u128`,
/// that is the type of `n`.
pub(crate) fn write_heap_function(code: &mut Code, name: &str, rule: &HeapRule, takes_u128: bool) {
    let (is_small, has_memo) = match &rule.shape {
        Shape::Repeating(Repeating { starts, saltus }) => {
            (starts.iter().all(|&start| start >= 0) && *saltus <= starts.len() as i64, false)
        }
        Shape::Formulas(formulas) => {
            (formulas.0.iter().all(stays_small), formulas.0.iter().any(|one| one.terms.len() > 1))
        }
        Shape::Scaling(_) | Shape::Factored(_) => (true, false),
    };
    let writer = Writer { rule, name, is_wide: takes_u128 || has_memo || !is_small, has_memo };
    let n = writer.parameter();
    if writer.is_wide {
        let (heap_type, heap) = if takes_u128 { ("u128", "n") } else { ("u64", "n.into()") };
        let memo = if has_memo { ", &mut Default::default()" } else { "" };
        let call = format!("let value = {name}_wide({heap}{memo});");
        let check = "assert!(value >> 64 == 0, \"the value does not fit\");";
        code.add_function(
            &format!("{name}(n: {heap_type}) -> u64"),
            &[&call, check, "value as u64"],
        );
    }
    if has_memo {
        writer.write_with_memo(code);
    } else if writer.is_wide {
        writer.write_plainly(&format!("{name}_wide({n}: u128) -> i128"), code);
    } else {
        writer.write_plainly(&format!("{name}({n}: u64) -> u64"), code);
    }
    if let Shape::Factored(factored) = &rule.shape {
        write_factoring(code, name, factored);
    }
}
