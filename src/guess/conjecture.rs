//! A rule that a table suggests.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use crate::engine::guess::{Claim, Guess};
use crate::error::Error;
use crate::guess::evidence::{Fitted, Observed};
use crate::guess::formula::{as_sum, Formula, Progression};
use crate::guess::periods::{fit_period, Repeating};
use crate::guess::regular::fit_regular;
use crate::guess::residues::fit_residues;
use crate::guess::wide::Wide;
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// A rule this short is taken with no search for a shorter one.
const SHORT_ENOUGH: usize = 6;
/// The most numbers of a period, and the most exceptions, that are printed.
const MOST_PRINTED: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Shape {
    Repeating(Repeating),
    /// Each heap lies in the class of exactly one of them.
    Formulas(Vec<Formula>),
}

/// A rule that fits a table of values or of outcomes. **Nothing proves that it goes on.**
///
/// It prints as a few lines that you can read and retype. No engine uses it unless you hand it over,
/// for instance through [`with_known_value`](crate::FromFn::with_known_value).
///
/// # Examples
///
/// ```
/// use impartial::{grundy_table, guess::Conjecture};
///
/// // Take at most half of the heap.
/// let values = grundy_table(1000, |heap, values, options| {
///     (1..=heap / 2).for_each(|take| options.push(values[heap - take]));
/// })?;
/// let rule = Conjecture::fit(&values).expect("this game has a simple rule");
/// assert_eq!(rule.to_string(), "\
/// Conjecture, seen on heaps 0 to 1000 but not proved:
///   g(2n) = n
///   g(2n + 1) = g(n)");
/// assert_eq!(rule.conjectured_value(10u128.pow(18))?.get(), 5 * 10u128.pow(17));
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conjecture {
    shape: Shape,
    exceptions: BTreeMap<u128, i64>,
    seen: RangeInclusive<usize>,
    /// Whether the table had only outcomes, as 1 for a win and 0 for a loss.
    is_of_outcomes: bool,
}

fn value_overflow() -> Error {
    Error::TooLarge {
        what: "the number of bits in the conjectured value, at least,",
        size: 129,
        most: 128,
    }
}

fn breakdown(heap: u128) -> Error {
    Error::invalid(format!("the conjecture must be false: it gives heap {heap} no possible value"))
}

impl Conjecture {
    /// The shortest rule that a table from heap 0 confirms, or `None` if there is no such rule.
    ///
    /// It looks for three kinds, each with a few early exceptions:
    ///
    /// - A period, which may add a constant *saltus* to the values each time round.
    /// - A formula g(kn + r) = an + b + c g(jn + s) for each residue r, with j < k <= 64.
    /// - A 2-regular or 3-regular sequence (Allouche and Shallit), of dimension up to 24.
    ///
    /// Formulas are fitted to the first half of the table, and must hold on all the rest. A few
    /// thousand values suit most games. Values from 2^63 on give no rule.
    ///
    /// # Complexity
    ///
    /// Linear in the table, with 16 bytes for each value.
    pub fn fit<A: Guess + Copy>(table: &[A]) -> Option<Self> {
        Self::fit_from(0, table)
    }

    /// As [`fit`](Self::fit), for a table that starts at the heap `first`. That must lie below 2^24.
    pub fn fit_from<A: Guess + Copy>(first: usize, table: &[A]) -> Option<Self> {
        let is_of_outcomes = matches!(table.first()?.claim(), Claim::Outcome(_));
        let number = |entry: &A| match entry.claim() {
            Claim::Value(value) => i64::try_from(value).ok(),
            Claim::Outcome(outcome) => Some(outcome.is_win().into()),
        };
        let values = table.iter().map(number).collect::<Option<_>>().filter(|_| first < 1 << 24)?;
        Self::shortest(&Observed { first, values }, is_of_outcomes)
    }

    fn shortest(table: &Observed, is_of_outcomes: bool) -> Option<Self> {
        let of_formulas = |fitted: Fitted| (Shape::Formulas(fitted.formulas), fitted.exceptions);
        let searches: [&dyn Fn() -> Option<(Shape, Vec<usize>)>; 4] = [
            &|| fit_period(table).map(|(rule, exceptions)| (Shape::Repeating(rule), exceptions)),
            &|| fit_residues(table).map(of_formulas),
            &|| fit_regular(table, 2).map(of_formulas),
            &|| fit_regular(table, 3).map(of_formulas),
        ];
        let mut best: Option<Self> = None;
        for search in searches {
            let shortest = best.as_ref().map_or(usize::MAX, Self::description_length);
            let Some((shape, heaps)) = (shortest > SHORT_ENOUGH).then(search).flatten() else {
                continue;
            };
            let exceptions = heaps.iter().filter_map(|&heap| Some((heap as u128, table.at(heap)?)));
            let seen = table.first..=table.end() - 1;
            let found = Self { shape, exceptions: exceptions.collect(), seen, is_of_outcomes };
            if found.description_length() < shortest {
                best = Some(found);
            }
        }
        best
    }

    /// About how many numbers it takes to write down.
    fn description_length(&self) -> usize {
        let rule = match &self.shape {
            Shape::Repeating(rule) => rule.starts.len(),
            Shape::Formulas(formulas) => formulas.iter().map(Formula::length).sum(),
        };
        rule + self.exceptions.len()
    }

    /// The heaps on which it was seen to hold.
    #[must_use]
    pub fn seen(&self) -> RangeInclusive<usize> {
        self.seen.clone()
    }

    /// The value that the rule gives a heap, in logarithmic time.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if the value exceeds `u128`. [`Error::Invalid`] if the table had only
    /// outcomes or starts above the heap, or if the rule gives a negative value or a fraction.
    pub fn conjectured_value(&self, heap: u128) -> Result<Nimber, Error> {
        if self.is_of_outcomes {
            return Err(Error::invalid(
                "a table of outcomes says nothing of values; ask for conjectured_outcome",
            ));
        }
        self.number_at(heap).map(Nimber::new)
    }

    /// Who wins a heap according to the rule, at the cost of
    /// [`conjectured_value`](Self::conjectured_value).
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the table starts above the heap or the rule breaks down there, and
    /// [`Error::TooLarge`] if it overflows.
    pub fn conjectured_outcome(&self, heap: u128) -> Result<Outcome, Error> {
        match self.number_at(heap)? {
            2.. if self.is_of_outcomes => Err(breakdown(heap)),
            number => Ok(Outcome::win_if(number != 0)),
        }
    }

    fn number_at(&self, heap: u128) -> Result<u128, Error> {
        let first = *self.seen.start();
        if heap < first as u128 {
            return Err(Error::invalid(format!(
                "the table starts at heap {first}, after heap {heap}"
            )));
        }
        let number = match &self.shape {
            _ if self.exceptions.contains_key(&heap) => {
                Wide::of_signed(self.exceptions[&heap].into())
            }
            Shape::Repeating(Repeating { starts, saltus }) => {
                let period = starts.len() as u128;
                let start = Wide::of_signed(starts[(heap % period) as usize]);
                start
                    .plus_multiple(*saltus, Wide::of_unsigned(heap / period))
                    .ok_or_else(value_overflow)?
            }
            Shape::Formulas(formulas) => self.by_formulas(formulas, heap)?,
        };
        if number.is_negative() {
            return Err(breakdown(heap));
        }
        number.to_unsigned().ok_or_else(value_overflow)
    }

    /// Works down to the exceptions on an explicit stack. Each formula refers to smaller heaps, and
    /// the memo holds a few for each digit of the heap.
    fn by_formulas(&self, formulas: &[Formula], heap: u128) -> Result<Wide, Error> {
        let exceptions = self.exceptions.iter();
        let mut memo: BTreeMap<u128, Wide> =
            exceptions.map(|(&heap, &value)| (heap, Wide::of_signed(value.into()))).collect();
        let mut stack = vec![heap];
        while let Some(&top) = stack.last() {
            let covers = |formula: &&Formula| {
                top % formula.heaps.modulus as u128 == formula.heaps.offset as u128
            };
            let formula = formulas.iter().find(covers).ok_or_else(|| breakdown(top))?;
            let n = top / formula.heaps.modulus as u128;
            let constant = Wide::of_signed(formula.constant.into());
            let mut total = constant.plus_multiple(formula.slope, Wide::of_unsigned(n));
            let depth = stack.len();
            for &(factor, term) in &formula.terms {
                let smaller =
                    term.at(n).filter(|&smaller| smaller < top).ok_or_else(|| breakdown(top))?;
                match memo.get(&smaller) {
                    Some(&value) => {
                        total = total.and_then(|total| total.plus_multiple(factor, value))
                    }
                    None => stack.push(smaller),
                }
            }
            if stack.len() == depth {
                let value = total.ok_or_else(value_overflow)?.divided_exactly(formula.divisor);
                memo.insert(top, value.ok_or_else(|| breakdown(top))?);
                stack.pop();
            }
        }
        Ok(memo[&heap])
    }
}

/// A list with commas, cut short if it is very long.
fn with_commas(items: impl ExactSizeIterator<Item = String>) -> String {
    let omitted = items.len().saturating_sub(MOST_PRINTED);
    let rest = (omitted > 0).then(|| format!("and {omitted} more"));
    items.take(MOST_PRINTED).chain(rest).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Conjecture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Conjecture, seen on heaps {} to {} but not proved:",
            self.seen.start(),
            self.seen.end()
        )?;
        match &self.shape {
            Shape::Repeating(Repeating { starts, saltus }) => {
                let growth = (i128::from(*saltus), "n".to_owned());
                if let [only] = starts[..] {
                    let heaps = Progression { modulus: 1, offset: 0 };
                    write!(f, "\n  {heaps} = {}", as_sum([growth, (only, String::new())]))?;
                } else {
                    let sum = as_sum([growth, (1, "t[r]".to_owned())]);
                    let list = with_commas(starts.iter().map(i128::to_string));
                    write!(f, "\n  g({}n + r) = {sum}, where t = [{list}]", starts.len())?;
                }
            }
            Shape::Formulas(formulas) => {
                formulas.iter().try_for_each(|formula| write!(f, "\n  {formula}"))?
            }
        }
        if !self.exceptions.is_empty() {
            let exceptions =
                self.exceptions.iter().map(|(heap, value)| format!("g({heap}) = {value}"));
            write!(f, "\n  except that {}", with_commas(exceptions))?;
        }
        if self.is_of_outcomes {
            write!(f, "\n  where 1 is a win for the player to move, and 0 is a loss")?;
        }
        Ok(())
    }
}
