//! Finding a game's rule, and testing it against the game.

mod far_test;
mod inquiry;
mod meter;
mod oracle;
mod samples;
mod table;
mod tally;

use std::fmt;
use std::ops::RangeInclusive;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::guess::conjecture::Conjecture;
use crate::guess::heaps::Heaps;
use crate::guess::rule::Question;
use crate::guess::search::far_test::Verdict;
use crate::guess::search::inquiry::Inquiry;
use crate::guess::search::oracle::GameOracle;
use crate::limits::Limits;
use crate::nimber::heap_size::Widen;
use crate::tables::printout::Printout;

/// How a search for a rule ended. It prints as the rule, or else as the heaps grouped by value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum RuleSearch<H = u128> {
    /// This rule passed every test. It is still not proved.
    Found(Conjecture<H>),
    /// The heaps up to `last` show no rule that passes. There may still be one.
    NotFound {
        /// The last heap that was tabulated.
        last: usize,
        /// If they suggest a rule, a heap at which it fails. Of a pair, this is the larger heap.
        refuted: Option<u128>,
        /// The first heaps of each small value, which is how people spot a rule.
        groups: Printout,
    },
}

impl<H> RuleSearch<H> {
    /// The rule, if one was found.
    pub fn found(self) -> Option<Conjecture<H>> {
        match self {
            Self::Found(rule) => Some(rule),
            Self::NotFound { .. } => None,
        }
    }
}

impl<H: Heaps> fmt::Display for RuleSearch<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Found(rule) => fmt::Display::fmt(rule, f),
            Self::NotFound { last, refuted, groups } => {
                match refuted {
                    Some(heap) => write!(f, "The rule of the heaps up to {last} fails at {heap}.")?,
                    None => write!(f, "The heaps up to {last} show no rule.")?,
                }
                write!(f, " By value, they are:\n{groups}")
            }
        }
    }
}

/// Finds a rule for the values of a game on one heap or two, and tests it against the game's moves.
///
/// It tabulates the first `heaps` and fits a rule. It tries that at ever larger heaps, where it must
/// equal the mex of what it gives the options, and compares it with a longer table. If the rule
/// fails, it fits a longer table. With two heaps, each has the range `heaps`.
///
/// The game is asked only about `heaps` and about what play reaches from them. So give the range
/// that your problem has, and make sure that your rules do not overflow in it.
///
/// # Examples
///
/// ```
/// use impartial::{from_fn, guess::find_rule, Limits};
///
/// // Take 1 or 2500. No table of under 2500 heaps shows the second move.
/// let game = from_fn(|&heap: &u64, options| {
///     [1, 2500].iter().flat_map(|&take| heap.checked_sub(take)).for_each(|rest| options.push([rest]));
/// });
/// let rule = find_rule(game, 0..=10u64.pow(18), Limits::new())?.found().expect("it has a period");
/// assert_eq!(rule.period(), Some(2501));
/// assert_eq!(rule.conjectured_value(2500)?.get(), 2);
/// assert_eq!(rule.tested(), Some(10u128.pow(18)));
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Complexity
///
/// It times the rules. It gives up on tables after four seconds or 2^20 heaps, and tries no larger
/// heap after one that took 40 ms or had over 2^20 options. So in a game with many moves, how far it
/// gets depends on the machine, and it gets further in an optimised build.
///
/// # Errors
///
/// Those of a [`Solver`](crate::Solver) within `limits`, where each far heap is a step too.
/// [`Error::Invalid`] if there are no `heaps`, or if the target has no clock. [`Error::TooLarge`] if
/// the first heap is 2^24 or more, or a value of the table is 2^63 or more.
pub fn find_rule<G: ImpartialGame<Position = P>, P: Heaps>(
    game: G,
    heaps: RangeInclusive<P::Size>,
    limits: Limits,
) -> Result<RuleSearch<P::Asked>, Error> {
    search_for_rule(game, heaps, Question::Values, &limits)
}

/// As [`find_rule`], for who wins. The outcomes often have a rule where the values have none.
///
/// Outcomes do not tell who wins a sum, so a far heap cannot be tested if one of its moves leaves
/// several parts.
pub fn find_outcome_rule<G: ImpartialGame<Position = P>, P: Heaps>(
    game: G,
    heaps: RangeInclusive<P::Size>,
    limits: Limits,
) -> Result<RuleSearch<P::Asked>, Error> {
    search_for_rule(game, heaps, Question::Outcomes, &limits)
}

fn search_for_rule<G: ImpartialGame<Position = P>, P: Heaps>(
    game: G,
    heaps: RangeInclusive<P::Size>,
    question: Question,
    limits: &Limits,
) -> Result<RuleSearch<P::Asked>, Error> {
    let mut oracle = GameOracle::new(game, question, limits);
    let heaps = heaps.start().widen()..=heaps.end().widen();
    let mut inquiry = Inquiry::new(&mut oracle, question, P::IS_PAIR, heaps, limits)?;
    let found = inquiry.search()?;
    let table = inquiry.table;
    let last = table.end() - 1;
    Ok(match found {
        Some((rule, Verdict::Passed(tested))) => {
            RuleSearch::Found(Conjecture::new(rule, question, table.first..=last, tested))
        }
        Some((_, Verdict::Refuted(heap))) => {
            RuleSearch::NotFound { last, refuted: Some(heap), groups: table.grouped(question) }
        }
        None => RuleSearch::NotFound { last, refuted: None, groups: table.grouped(question) },
    })
}

impl<H: Heaps> Conjecture<H> {
    /// Tests a rule that was fitted to a table of your own, at heaps up to `last`, as [`find_rule`]
    /// tests its rules. Gives `None` if the game refutes it.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{guess::Conjecture, heap::HeapGame, Limits};
    ///
    /// let parities: Vec<u32> = (0..2000).map(|heap| heap % 2).collect();
    /// let rule = Conjecture::fit(&parities).expect("this has a period");
    /// let game = HeapGame::subtraction([1, 2500])?;
    /// assert_eq!(rule.test_against(game, 1 << 60, Limits::new())?, None);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    pub fn test_against<G: ImpartialGame<Position = P>, P: Heaps<Asked = H>>(
        self,
        game: G,
        last: P::Size,
        limits: Limits,
    ) -> Result<Option<Self>, Error> {
        let mut oracle = GameOracle::new(game, self.question, &limits);
        let heaps = *self.seen.start() as u128..=last.widen();
        let mut inquiry = Inquiry::new(&mut oracle, self.question, P::IS_PAIR, heaps, &limits)?;
        Ok(match inquiry.test(&self.rule)? {
            Verdict::Passed(tested) => {
                let seen = *self.seen.start()..=(inquiry.table.end() - 1).max(*self.seen.end());
                Some(Self::new(self.rule, self.question, seen, tested))
            }
            Verdict::Refuted(_) => None,
        })
    }
}
