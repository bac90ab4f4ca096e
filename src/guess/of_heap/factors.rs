//! Guessing that a value comes from the heap's prime factors.
//!
//! Each prime power p^e of a heap has a *share*: the *weight* of p, times a count that comes from e.
//! The weights are read off the table at the primes, and must follow a rule of their own. The
//! composite heaps then bear out how the shares are counted and combined.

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

/// How the shares of a heap make a total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Combine {
    Sum,
    Xor,
    /// The weight of the least prime alone.
    Least,
}

/// How often a prime with the exponent e counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    Exponent,
    Once,
    /// e modulo this.
    Remainder(u32),
    /// e divided by this, rounded down.
    Quotient(u32),
}

impl Count {
    const TRIED: [Self; 8] = [
        Self::Exponent,
        Self::Once,
        Self::Remainder(2),
        Self::Remainder(3),
        Self::Remainder(4),
        Self::Quotient(2),
        Self::Quotient(3),
        Self::Quotient(4),
    ];

    fn times_for(self, exponent: u32) -> u32 {
        match self {
            Self::Exponent => exponent,
            Self::Once => 1,
            Self::Remainder(modulus) => exponent % modulus,
            Self::Quotient(divisor) => exponent / divisor,
        }
    }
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

/// g(n) = the total of n's shares, plus `constant`, perhaps reduced by a modulus.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Factored {
    pub(crate) combine: Combine,
    pub(crate) weight: Weight,
    pub(crate) count: Count,
    /// The primes that have another weight or another count.
    pub(crate) special: Vec<(u64, i64, Count)>,
    pub(crate) constant: i64,
    pub(crate) modulus: Option<i64>,
}

impl Factored {
    /// The value of a heap that these primes can factor, if it has one.
    pub(crate) fn at(&self, heap: u64, primes: &Primes) -> Option<i64> {
        if heap == 0 {
            return None;
        }
        let mut shares = primes.factors(heap).map(|(prime, exponent)| {
            let (weight, count) = match self.special.iter().find(|entry| entry.0 == prime) {
                Some(&(_, weight, count)) => (weight, count),
                None => (self.weight.of(prime, primes), self.count),
            };
            weight * i64::from(count.times_for(exponent))
        });
        let total: i64 = match self.combine {
            Combine::Sum => shares.sum(),
            Combine::Xor => shares.fold(0, |total, share| total ^ share),
            Combine::Least => shares.next()?,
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
}

/// The weights of all primes: their rule, and those of the first few.
struct Weights {
    rule: Weight,
    free: Vec<(u64, i64)>,
    /// What was taken from the table's values to leave them.
    constant: i64,
}

impl Weights {
    /// Those that are right at every prime of the table, if a prime alone counts once.
    fn at_primes(table: Observed<'_>, constant: i64, primes: &Primes) -> Option<Self> {
        let weighed = |&prime: &u32| {
            let weight = table.at(prime as usize)?.checked_sub(constant)?;
            (0..MOST_WEIGHT).contains(&weight).then_some((u64::from(prime), weight))
        };
        let weights = primes.list.iter().map(weighed).collect::<Option<Vec<_>>>()?;
        let (free, others) = weights.split_at(FREE_PRIMES);
        Some(Self { rule: Weight::fitted(others, primes)?, free: free.to_vec(), constant })
    }

    /// The rules with these weights, from the simplest. The prime 2 may have a count of its own.
    fn candidates(&self, modulus: Option<i64>, primes: &Primes) -> Vec<Factored> {
        let rule = |combine: Combine, count: Count, twos: Count| {
            let counted =
                |&(prime, weight): &_| (prime, weight, if prime == 2 { twos } else { count });
            let mut special: Vec<_> = self.free.iter().map(counted).collect();
            special.retain(|&(prime, weight, own)| {
                (weight, own) != (self.rule.of(prime, primes), count)
            });
            let weight = self.rule.clone();
            Factored { combine, weight, count, special, constant: self.constant, modulus }
        };
        let mut rules = Vec::new();
        // The weights of the least prime can hold any constant or modulus themselves.
        if self.constant == 0 && modulus.is_none() {
            rules.push(rule(Combine::Least, Count::Once, Count::Once));
        }
        for combine in [Combine::Sum, Combine::Xor] {
            rules.extend(Count::TRIED.map(|count| rule(combine, count, count)));
            rules.push(rule(combine, Count::Exponent, Count::Once));
            rules.push(rule(combine, Count::Once, Count::Exponent));
        }
        rules
    }
}

/// The first rule of prime factors that the table confirms, with its exceptions.
pub(crate) fn fit_factors(table: Observed<'_>) -> Option<(Factored, Vec<usize>)> {
    if table.first > 2 {
        return None;
    }
    let primes = Primes::up_to(table.end() - 1);
    if primes.list.len() < FREE_PRIMES + LEAST_CONFIRMED {
        return None;
    }
    // Heaps have few factors, so only a small modulus is seen to wrap round often.
    let bound = table.values.iter().max()?.saturating_add(1);
    let small_modulus = Some(bound).filter(|&bound| bound <= i64::from(table.end().ilog2() / 2));
    let confirmed = |rule: Factored| {
        let holds = |heap: usize| rule.gives(table, heap, &primes);
        let exceptions = table.exceptions(table.first..table.end(), 2 + MOST_EXCEPTIONS, holds)?;
        let is_earned = table.pays_beyond_periods(rule.length(), &exceptions, 0);
        (is_earned && table.has_settled(&exceptions)).then_some((rule, exceptions))
    };
    // Where only higher powers count, the primes do not show their weights.
    let ones = Weights { rule: Weight::ByClass(vec![1]), free: Vec::new(), constant: 0 };
    let read =
        [0, -1, 1].into_iter().filter_map(|constant| Weights::at_primes(table, constant, &primes));
    read.chain([ones]).find_map(|weights| {
        let moduli = [None].into_iter().chain(small_modulus.map(Some));
        moduli.flat_map(|modulus| weights.candidates(modulus, &primes)).find_map(confirmed)
    })
}
