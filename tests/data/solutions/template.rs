#![allow(dead_code, unused_macros)]

macro_rules! chmax {
    ($a:expr, $b:expr) => {
        if $a < $b {
            $a = $b;
        }
    };
}

fn read<T: std::str::FromStr>(word: &str) -> T {
    word.parse().ok().expect("a number")
}

#[derive(Clone, Copy, Debug)]
struct Modular(u64);

impl Modular {
    fn pow(self, exponent: u64) -> Self {
        (0..exponent).fold(Self(1), |power, _| Self(power.0 * self.0 % 998_244_353))
    }
}

struct Fenwick(Vec<i64>);

impl Fenwick {
    fn sum(&self, end: usize) -> i64 {
        self.0[..end].iter().sum()
    }
}

fn statistics(numbers: &[i64]) -> Box<(i64, f64)> {
    let mut sum = Fenwick(numbers.into()).sum(numbers.len()) * Modular(2).pow(3).0 as i64;
    chmax!(sum, 2i64.pow(4));
    Box::new((sum, (sum as f64 / 2.0).sqrt()))
}

