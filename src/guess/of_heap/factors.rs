//! Guessing that a value comes from the heap's prime factors.
//!
//! Each prime has a *weight*, which is read off the table at that prime. The weights must follow a
//! rule of their own, and the composite heaps then bear out how they are combined.

use crate::guess::of_heap::evidence::LEAST_CONFIRMED;
use crate::guess::of_heap::observed::Observed;
use crate::guess::of_heap::primes::Primes;

/// So many of the first primes may have any weight.
const FREE_PRIMES: usize = 4;
/// The largest modulus on which a weight may depend.
const MOST_CLASSES: usize = 8;
/// The most heaps that may be exceptions, besides 0 and 1.
const MOST_EXCEPTIONS: usize = 4;
/// A larger weight could make a total overflow.
const MOST_WEIGHT: i64 = 1 << 48;

/// How the weights of a heap's prime factors make a total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Combine {
    /// The sum of each exponent times its prime's weight.
    WithRepeats,
    /// The sum of the weights.
    WithoutRepeats,
    /// The XOR of each exponent times its prime's weight.
    Xor,
    /// The weight of the least.
    Least,
}

/// The weight of a prime p.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Weight {
    /// The entry at p modulo their number.
    ByClass(Vec<i64>),
    /// p plus this.
    Prime(i64),
    /// The rank of p plus this.
    Rank(i64),
}

impl Weight {
    fn of(&self, prime: u64, primes: &Primes) -> i64 {
        match self {
            Self::ByClass(weights) => weights[(prime % weights.len() as u64) as usize],
            Self::Prime(more) => prime as i64 + more,
            Self::Rank(more) => primes.rank(prime) as i64 + more,
        }
    }

    /// The simplest rule for these primes and their weights.
    fn fitted(weights: &[(u64, i64)], primes: &Primes) -> Option<Self> {
        let (prime, weight) = *weights.first()?;
        let by_class = |classes: usize| {
            let class = |&&(prime, _): &&(u64, i64)| prime as usize % classes;
            let example = |wanted: usize| weights.iter().find(|entry| class(entry) == wanted);
            Self::ByClass((0..classes).map(|r| example(r).map_or(0, |entry| entry.1)).collect())
        };
        let growing =
            [Self::Prime(weight - prime as i64), Self::Rank(weight - primes.rank(prime) as i64)];
        let mut rules = (1..=MOST_CLASSES).map(by_class).chain(growing);
        rules.find(|rule| weights.iter().all(|&(prime, weight)| rule.of(prime, primes) == weight))
    }
}

/// g(n) = the total of n's prime factors, plus `constant`, perhaps reduced by a modulus.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Factored {
    pub(crate) combine: Combine,
    pub(crate) weight: Weight,
    /// The primes that have other weights.
    pub(crate) special: Vec<(u64, i64)>,
    pub(crate) constant: i64,
    pub(crate) modulus: Option<i64>,
}

impl Factored {
    /// The value of a heap that these primes can factor. Heaps 0 and 1 have none.
    pub(crate) fn at(&self, heap: u64, primes: &Primes) -> Option<i64> {
        if heap < 2 {
            return None;
        }
        let weight = |prime: u64| match self.special.iter().find(|entry| entry.0 == prime) {
            Some(&(_, weight)) => weight,
            None => self.weight.of(prime, primes),
        };
        let mut factors = primes.factors(heap);
        let repeated = |(prime, exponent): (u64, u32)| i64::from(exponent) * weight(prime);
        let total: i64 = match self.combine {
            Combine::WithRepeats => factors.map(repeated).sum(),
            Combine::WithoutRepeats => factors.map(|(prime, _)| weight(prime)).sum(),
            Combine::Xor => factors.map(repeated).fold(0, |total, share| total ^ share),
            Combine::Least => weight(factors.next()?.0),
        };
        Some(self.modulus.map_or(total + self.constant, |m| (total + self.constant) % m))
    }

    pub(crate) fn gives(&self, table: Observed<'_>, heap: usize, primes: &Primes) -> bool {
        self.at(heap as u64, primes) == table.at(heap)
    }

    /// About how many numbers it takes to write down.
    pub(crate) fn length(&self) -> usize {
        let weights = match &self.weight {
            Weight::ByClass(weights) => weights.len(),
            _ => 1,
        };
        weights + 2 * self.special.len() + 2
    }

    /// A rule with this constant that is right at every prime of the table.
    fn right_at_primes(table: Observed<'_>, constant: i64, primes: &Primes) -> Option<Self> {
        let weighed = |&prime: &u32| {
            let weight = table.at(prime as usize)?.checked_sub(constant)?;
            (0..MOST_WEIGHT).contains(&weight).then_some((u64::from(prime), weight))
        };
        let weights = primes.list.iter().map(weighed).collect::<Option<Vec<_>>>()?;
        let (free, others) = weights.split_at(FREE_PRIMES);
        let weight = Weight::fitted(others, primes)?;
        let mut special = free.to_vec();
        special.retain(|&(prime, own)| weight.of(prime, primes) != own);
        Some(Self { combine: Combine::WithRepeats, weight, special, constant, modulus: None })
    }
}

/// The first rule of prime factors that the table confirms, with its exceptions.
pub(crate) fn fit_factors(table: Observed<'_>) -> Option<(Factored, Vec<usize>)> {
    let primes =
        Some(table.end()).filter(|_| table.first <= 2).map(|end| Primes::up_to(end - 1))?;
    if primes.list.len() < FREE_PRIMES + LEAST_CONFIRMED {
        return None;
    }
    // Heaps have few factors, so only a small modulus is seen to wrap round often.
    let bound = table.values.iter().max()?.saturating_add(1);
    let small_modulus = Some(bound).filter(|&bound| bound <= i64::from(table.end().ilog2() / 2));
    let combinations = [
        (Combine::WithRepeats, None),
        (Combine::WithoutRepeats, None),
        (Combine::Xor, None),
        (Combine::Least, None),
        (Combine::WithRepeats, small_modulus),
        (Combine::WithoutRepeats, small_modulus),
    ];
    let confirmed = |rule: Factored| {
        let holds = |heap: usize| rule.gives(table, heap, &primes);
        let exceptions = table.exceptions(table.first..table.end(), 2 + MOST_EXCEPTIONS, holds)?;
        let is_earned = table.pays_beyond_periods(rule.length(), &exceptions, 0);
        (is_earned && table.has_settled(&exceptions)).then_some((rule, exceptions))
    };
    [0, -1, 1].into_iter().find_map(|constant| {
        let rule = Factored::right_at_primes(table, constant, &primes)?;
        let variant = |&(combine, modulus): &_| Factored { combine, modulus, ..rule.clone() };
        combinations.iter().map(variant).find_map(confirmed)
    })
}
