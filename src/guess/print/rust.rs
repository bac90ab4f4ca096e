//! A rule as Rust source that needs no crate.

use crate::guess::of_heap::HeapRule;
use crate::guess::of_pair::key::Key;
use crate::guess::of_pair::{Interior, PairRule};
use crate::guess::print::code::{Arm, Code};
use crate::guess::print::heap_function::write_heap_function;
use crate::guess::print::terms::{is_identity, lessened, plus_constant};
use crate::guess::rule::{Question, Rule};

const GCD: &[&str] = &["while b > 0 {", "    (a, b) = (b, a % b);", "}", "a"];

const INTERLEAVING: &[&str] = &[
    "let digit = |bit: u32| u128::from(2 * ((a >> bit) & 1) + ((b >> bit) & 1));",
    "(0..64).map(|bit| digit(bit) << (2 * bit)).sum()",
];

/// Writes the function of a pair. Its rules of one heap become numbered helpers.
struct PairWriter<'a> {
    pair: &'a PairRule,
    name: &'a str,
    /// Each different rule, and whether it takes a `u128`.
    helpers: Vec<(&'a HeapRule, bool)>,
}

impl<'a> PairWriter<'a> {
    fn applied(&mut self, rule: &'a HeapRule, heap: &str, is_u128: bool) -> String {
        if is_identity(rule) && !is_u128 {
            return heap.to_owned();
        }
        let helper = (rule, is_u128);
        let index = self.helpers.iter().position(|&other| other == helper).unwrap_or_else(|| {
            self.helpers.push(helper);
            self.helpers.len() - 1
        });
        format!("{}_{index}({heap})", self.name)
    }

    fn key_value(&self, key: Key, shift: usize) -> String {
        let [a, b] = ["a", "b"].map(|heap| lessened(heap, shift));
        let [bare_a, bare_b] = ["a", "b"].map(|heap| plus_constant(heap, -(shift as i128)));
        match key {
            Key::Xor => format!("{a} ^ {b}"),
            Key::Or => format!("{a} | {b}"),
            Key::And => format!("{a} & {b}"),
            Key::Sum => format!("u128::from({bare_a}) + u128::from({bare_b})"),
            Key::Distance => "a.abs_diff(b)".to_owned(),
            Key::Least => format!("{a}.min({bare_b})"),
            Key::Greatest => format!("{a}.max({bare_b})"),
            Key::Gcd | Key::Interleaved => format!("{}_key({bare_a}, {bare_b})", self.name),
        }
    }

    fn interior_value(&mut self) -> String {
        let pair = self.pair;
        match &pair.interior {
            Interior::Keyed { key, shift, rule } => {
                let is_u128 = matches!(key, Key::Sum | Key::Interleaved);
                self.applied(rule, &self.key_value(*key, *shift), is_u128)
            }
            Interior::Apart([of_a, of_b]) => {
                format!("{} ^ {}", self.applied(of_a, "a", false), self.applied(of_b, "b", false))
            }
            Interior::Sliding { period } => {
                let name = self.name;
                let [from_a, from_b] = pair.interior_from();
                // How far a heap lies beyond the last period of its edges, in whole periods.
                let back = |heap: &str, from: usize| match period {
                    1 => lessened(heap, from - 1),
                    _ => format!("{} / {period} * {period}", lessened(heap, from - period)),
                };
                match [0, 1].map(|side| pair.edges[side].is_empty()) {
                    [false, true] => format!("{name}(a - {}, b)", back("a", from_a)),
                    [true, false] => format!("{name}(a, b - {})", back("b", from_b)),
                    _ => format!("{name}(a - {0}, b - {0})", back("a.min(b)", from_a)),
                }
            }
        }
    }

    fn write(mut self, code: &mut Code) {
        let Self { pair, name, .. } = self;
        let interior = self.interior_value();
        let mut arms: Vec<Arm> = Vec::new();
        for (a, rule) in (pair.first..).zip(&pair.edges[0]) {
            arms.push((format!("({a}, _)"), vec![self.applied(rule, "b", false)]));
        }
        for (b, rule) in (pair.first..).zip(&pair.edges[1]) {
            arms.push((format!("(_, {b})"), vec![self.applied(rule, "a", false)]));
        }
        arms.push(("_".to_owned(), vec![interior]));

        code.open_block(&format!("fn {name}(a: u64, b: u64) -> u64 {{"));
        if let first @ 1.. = pair.first {
            code.add_line(&format!(
                "assert!(a.min(b) >= {first}, \"the rule starts at {first}\");"
            ));
        }
        code.add_match(None, "(a, b)", &arms);
        code.close_block("}");
        for (index, (rule, is_u128)) in self.helpers.into_iter().enumerate() {
            write_heap_function(code, &format!("{name}_{index}"), rule, is_u128);
        }
        match pair.interior {
            Interior::Keyed { key: Key::Gcd, .. } => {
                code.add_function(&format!("{name}_key(mut a: u64, mut b: u64) -> u64"), GCD);
            }
            Interior::Keyed { key: Key::Interleaved, .. } => {
                code.add_function(&format!("{name}_key(a: u64, b: u64) -> u128"), INTERLEAVING);
            }
            _ => {}
        }
    }
}

/// The function `grundy`, or for outcomes `wins`, and then its helpers.
pub(crate) fn rule_in_rust(rule: &Rule, question: Question) -> String {
    let mut code = Code::default();
    let name = match question {
        Question::Values => "grundy",
        Question::Outcomes => "won",
    };
    if question == Question::Outcomes {
        match rule {
            Rule::OfHeap(_) => code.add_function("wins(n: u64) -> bool", &["won(n) == 1"]),
            Rule::OfPair(_) => {
                code.add_function("wins(a: u64, b: u64) -> bool", &["won(a, b) == 1"])
            }
        }
    }
    match rule {
        Rule::OfHeap(rule) => write_heap_function(&mut code, name, rule, false),
        Rule::OfPair(pair) => PairWriter { pair, name, helpers: Vec::new() }.write(&mut code),
    }
    code.text
}
