//! A rule that a table suggests.

use std::fmt;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use crate::engine::guess::{Claim, Guess};
use crate::error::Error;
use crate::guess::heaps::Heaps;
use crate::guess::of_heap::observed::Observed;
use crate::guess::of_heap::periods::Repeating;
use crate::guess::of_heap::{Failed, HeapRule, Shape};
use crate::guess::of_pair::fitting::Square;
use crate::guess::print::rust::rule_in_rust;
use crate::guess::print::words::rule_in_words;
use crate::guess::rule::{Question, Rule, FIRST_BOUND};
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// A rule that fits a table of values or of outcomes. **Nothing proves that it goes on.**
///
/// It is about one heap, or as `Conjecture<(u128, u128)>` about two. The surest way to get one is
/// [`find_rule`](crate::guess::find_rule), which tests it against the game. It prints as a few lines
/// that you can read, and [`to_rust`](Self::to_rust) writes it as a function. No engine uses it
/// unless you hand it over, for instance through [`with_known_value`](crate::FromFn::with_known_value).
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
pub struct Conjecture<H = u128> {
    pub(crate) rule: Rule,
    pub(crate) question: Question,
    pub(crate) seen: RangeInclusive<usize>,
    tested: Option<u128>,
    asked: PhantomData<H>,
}

/// What a table with this entry is about.
fn question_of<A: Guess>(entry: A) -> Question {
    match entry.claim() {
        Claim::Value(_) => Question::Values,
        Claim::Outcome(_) => Question::Outcomes,
    }
}

/// The entries as numbers, unless one is too large.
fn as_numbers<A: Guess + Copy>(entries: &[A]) -> Option<Vec<i64>> {
    entries.iter().map(|entry| i64::try_from(entry.claim().as_number()).ok()).collect()
}

impl Conjecture {
    /// The shortest rule that a table from heap 0 confirms, or `None` if there is no such rule.
    ///
    /// A table cannot show a move that only larger heaps have. If you have the game, prefer
    /// [`find_rule`](crate::guess::find_rule). A few thousand values suit most games. Values from
    /// 2^63 on give no rule.
    ///
    /// # Complexity
    ///
    /// About linear in the table, with 16 bytes for each value.
    pub fn fit<A: Guess + Copy>(table: &[A]) -> Option<Self> {
        Self::fit_from(0, table)
    }

    /// As [`fit`](Self::fit), for a table that starts at the heap `first`. That must lie below 2^24.
    pub fn fit_from<A: Guess + Copy>(first: usize, table: &[A]) -> Option<Self> {
        let question = question_of(*table.first()?);
        let values = as_numbers(table).filter(|_| first < FIRST_BOUND)?;
        let rule = Rule::OfHeap(HeapRule::shortest(Observed { first, values: &values })?);
        let seen = first..=first + table.len() - 1;
        Some(Self::new(rule, question, seen, None))
    }

    fn repeating(&self) -> Option<(&Repeating, usize)> {
        match &self.rule {
            Rule::OfHeap(rule @ HeapRule { shape: Shape::Repeating(cycle), .. }) => {
                Some((cycle, rule.regular_from()))
            }
            _ => None,
        }
    }

    /// The length of the period, if the rule is one.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{games::Kayles, guess::Conjecture};
    ///
    /// let values: Vec<_> = (0..1000u32).map(Kayles::grundy).collect();
    /// let rule = Conjecture::fit(&values).expect("Kayles has a period");
    /// assert_eq!((rule.preperiod(), rule.period(), rule.saltus()), (Some(71), Some(12), Some(0)));
    /// ```
    #[must_use]
    pub fn period(&self) -> Option<usize> {
        self.repeating().map(|(cycle, _)| cycle.starts.len())
    }

    /// The first heap from which the [`period`](Self::period) holds.
    #[must_use]
    pub fn preperiod(&self) -> Option<usize> {
        self.repeating().map(|(_, preperiod)| preperiod)
    }

    /// What each round of the [`period`](Self::period) adds to the values: zero for a plain period.
    #[must_use]
    pub fn saltus(&self) -> Option<u64> {
        self.repeating().map(|(cycle, _)| cycle.saltus.unsigned_abs())
    }
}

impl Conjecture<(u128, u128)> {
    /// As [`fit`](Conjecture::fit), for a game of two heaps. The pair (a, b) has the entry
    /// `rows[a - first][b - first]`.
    ///
    /// The rule is fitted to the largest square in the corner, and must hold on any other entries
    /// too. A side of 64 or 128 suits most games.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::guess::Conjecture;
    ///
    /// let rows: Vec<Vec<u32>> = (0..64).map(|a| (0..64).map(|b| a ^ b).collect()).collect();
    /// let rule = Conjecture::fit_grid(0, &rows).expect("this is Nim");
    /// assert!(rule.to_string().ends_with("g(a, b) = a XOR b"));
    /// ```
    pub fn fit_grid<A: Guess + Copy>(first: usize, rows: &[impl AsRef<[A]>]) -> Option<Self> {
        let question = question_of(*rows.first()?.as_ref().first()?);
        let rows = rows.iter().map(|row| as_numbers(row.as_ref())).collect::<Option<Vec<_>>>();
        let rows = rows.filter(|_| first < FIRST_BOUND)?;
        let mut side = 0;
        let mut narrowest = usize::MAX;
        for row in &rows {
            narrowest = narrowest.min(row.len());
            side += usize::from(side < narrowest);
        }
        let cell = |[a, b]: [usize; 2]| rows[a - first][b - first];
        let rule = Square { first, end: first + side, cell: &cell }.shortest_rule()?;
        let holds = (first as u128..).zip(&rows).all(|(a, row)| {
            let mut cells = (first as u128..).zip(row);
            cells.all(|(b, &value)| rule.number_at([a, b]) == Ok(value as u128))
        });
        let seen = first..=first + side - 1;
        holds.then(|| Self::new(Rule::OfPair(Box::new(rule)), question, seen, None))
    }
}

impl<H: Heaps> Conjecture<H> {
    /// A test at a heap that was also seen adds nothing, so it is not kept.
    pub(crate) fn new(
        rule: Rule,
        question: Question,
        seen: RangeInclusive<usize>,
        tested: Option<u128>,
    ) -> Self {
        let tested = tested.filter(|&heap| heap > *seen.end() as u128);
        Self { rule, question, seen, tested, asked: PhantomData }
    }

    /// The heaps on which it was seen to hold, every one. With two heaps, each has this range.
    #[must_use]
    pub fn seen(&self) -> RangeInclusive<usize> {
        self.seen.clone()
    }

    /// The largest heap beyond [`seen`](Self::seen) at which it was tested against the game's moves,
    /// or `None` if there was no such test.
    #[must_use]
    pub fn tested(&self) -> Option<u128> {
        self.tested
    }

    /// The value that the rule gives a heap, or a pair of heaps.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the table had only outcomes or starts above the heap, or if the rule
    /// gives a negative value or a fraction. [`Error::TooLarge`] if the value exceeds `u128`, if a
    /// number above 2^40 would have to be factored, or if heaps from 2^64 on would be interleaved.
    ///
    /// # Complexity
    ///
    /// Logarithmic in the heap n. A rule of prime factors takes O(n^(1/2)) time, and O(n^(3/4)) if
    /// it needs the rank of a large prime.
    pub fn conjectured_value(&self, heap: H) -> Result<Nimber, Error> {
        if self.question == Question::Outcomes {
            return Err(Error::invalid(
                "a table of outcomes says nothing of values; ask for conjectured_outcome",
            ));
        }
        self.checked_number(heap).map(Nimber::new)
    }

    /// Who wins according to the rule, with the cost and the errors of
    /// [`conjectured_value`](Self::conjectured_value). It serves for a table of outcomes too.
    pub fn conjectured_outcome(&self, heap: H) -> Result<Outcome, Error> {
        self.checked_number(heap).map(|number| Outcome::win_if(number != 0))
    }

    fn checked_number(&self, heap: H) -> Result<u128, Error> {
        let [a, b] = heap.to_sizes();
        let number = match self.rule.number_at([a, b]) {
            Ok(2..) if self.question == Question::Outcomes => Err(Failed::Impossible),
            number => number,
        };
        let place =
            || if H::IS_PAIR { format!("the pair ({a}, {b})") } else { format!("heap {a}") };
        number.map_err(|failed| match failed {
            Failed::BeforeStart => {
                let first = self.seen.start();
                Error::invalid(format!("the table starts at heap {first}, after {}", place()))
            }
            Failed::Beyond(most) => {
                Error::TooLarge { what: "the heap for this kind of rule", size: a.max(b), most }
            }
            Failed::Overflow => Error::TooLarge {
                what: "the number of bits in the conjectured value, at least,",
                size: 129,
                most: 128,
            },
            Failed::Impossible => Error::invalid(format!(
                "the conjecture must be false: it gives {} no possible value",
                place()
            )),
        })
    }

    /// The rule as the source of `fn grundy(n: u64) -> u64`, with any helpers that it needs.
    ///
    /// It needs no crate. For two heaps it takes `a` and `b`, and for outcomes it is called `wins`
    /// and returns a `bool`. It panics where [`conjectured_value`](Self::conjectured_value) would
    /// refuse the heap, or where the value exceeds `u64`.
    ///
    /// # Examples
    ///
    /// ```
    /// let values: Vec<u32> = (0..100).map(|heap| heap % 4).collect();
    /// let rule = impartial::guess::Conjecture::fit(&values).expect("this has a period");
    /// assert_eq!(rule.to_rust().lines().collect::<Vec<_>>(), [
    ///     "// Conjecture, seen on heaps 0 to 99 but not proved.",
    ///     "fn grundy(n: u64) -> u64 {",
    ///     "    n % 4",
    ///     "}",
    /// ]);
    /// ```
    #[must_use]
    pub fn to_rust(&self) -> String {
        format!("// {}.\n{}", self.headline(), rule_in_rust(&self.rule, self.question))
    }

    fn headline(&self) -> String {
        let first = self.seen.start();
        let last = self.seen.end();
        match self.tested {
            None => format!("Conjecture, seen on heaps {first} to {last} but not proved"),
            Some(far) => format!(
                "Conjecture, seen on heaps {first} to {last} and tested up to {far}, but not proved"
            ),
        }
    }
}

impl<H: Heaps> fmt::Display for Conjecture<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:", self.headline())?;
        rule_in_words(&self.rule).iter().try_for_each(|line| write!(f, "\n  {line}"))?;
        if self.question == Question::Outcomes {
            write!(f, "\n  where 1 is a win for the player to move, and 0 is a loss")?;
        }
        Ok(())
    }
}
