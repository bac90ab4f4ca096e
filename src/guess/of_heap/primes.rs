//! Finding, factoring and counting primes.

use std::sync::OnceLock;

/// The largest heap that is factored. The primes up to its square root are kept.
pub(crate) const MOST_FACTORED: u64 = 1 << 40;

/// Every prime up to some bound, in order. They factor any number up to its square.
#[derive(Debug)]
pub(crate) struct Primes {
    pub(crate) list: Vec<u32>,
    bound: u64,
}

impl Primes {
    /// By the sieve of Eratosthenes.
    pub(crate) fn up_to(bound: usize) -> Self {
        let mut is_composite = vec![false; bound + 1];
        let mut list = Vec::new();
        for number in 2..=bound {
            if !is_composite[number] {
                list.push(number as u32);
                for multiple in (number.saturating_mul(number)..=bound).step_by(number) {
                    is_composite[multiple] = true;
                }
            }
        }
        Self { list, bound: bound as u64 }
    }

    /// Enough of them for [`MOST_FACTORED`].
    pub(crate) fn shared() -> &'static Self {
        static SHARED: OnceLock<Primes> = OnceLock::new();
        SHARED.get_or_init(|| Self::up_to(1 << (MOST_FACTORED.ilog2() / 2)))
    }

    /// The prime factors of a positive number, from the least, each with its exponent.
    pub(crate) fn factors(&self, mut rest: u64) -> impl Iterator<Item = (u64, u32)> + '_ {
        let mut trials = self.list.iter().map(|&prime| u64::from(prime));
        std::iter::from_fn(move || {
            if rest == 1 {
                return None;
            }
            let mut small = trials.by_ref().take_while(|prime| prime * prime <= rest);
            let prime = small.find(|prime| rest % prime == 0).unwrap_or(rest);
            let mut exponent = 0;
            while rest % prime == 0 {
                rest /= prime;
                exponent += 1;
            }
            Some((prime, exponent))
        })
    }

    /// The place of a prime among them all: 1 for 2, 2 for 3, and so on.
    pub(crate) fn rank(&self, prime: u64) -> u64 {
        if prime <= self.bound {
            return self.list.partition_point(|&other| u64::from(other) <= prime) as u64;
        }
        self.count_up_to(prime)
    }

    /// Legendre's sieve on the quotients of `last` alone, in O(last^(3/4)) time.
    ///
    /// `small[v]` counts the numbers from 2 to v that the primes so far have not struck out, and
    /// `large[d]` does so for v = last / d.
    fn count_up_to(&self, last: u64) -> u64 {
        let root = (1..).take_while(|root: &u64| root * root <= last).count() as u64;
        let mut small: Vec<u64> = (0..=root).map(|v| v.saturating_sub(1)).collect();
        let mut large: Vec<u64> = (0..=root).map(|d| last / d.max(1) - 1).collect();
        let primes = self.list.iter().map(|&prime| u64::from(prime));
        for (earlier, prime) in (0..).zip(primes.take_while(|&prime| prime <= root)) {
            for d in 1..=root.min(last / (prime * prime)) {
                let cofactors = match d * prime {
                    product if product <= root => large[product as usize],
                    product => small[(last / product) as usize],
                };
                large[d as usize] -= cofactors - earlier;
            }
            for v in (prime * prime..=root).rev() {
                small[v as usize] -= small[(v / prime) as usize] - earlier;
            }
        }
        large[1]
    }
}
