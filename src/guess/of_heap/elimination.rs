//! Writing one column of integers as a combination of others, with small rational factors.
//!
//! Gaussian elimination runs modulo a prime, so no number grows, and Wang's rational reconstruction
//! recovers the fractions. The result is only a proposal, which the caller checks exactly.

const PRIME: u64 = (1 << 61) - 1;
/// The largest numerator and denominator of a factor.
const SMALL: i128 = 1 << 24;

fn times_mod_prime(a: u64, b: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(PRIME)) as u64
}

/// A fraction that is congruent to `residue`, with the first numerator that is at most `most`.
/// This is the extended algorithm of Euclid, stopped early.
fn as_fraction(residue: u64, most: i128) -> (i128, i128) {
    let mut earlier = (i128::from(PRIME), 0);
    let mut later = (i128::from(residue), 1);
    while later.0 > most {
        let quotient = earlier.0 / later.0;
        (earlier, later) =
            (later, (earlier.0 - quotient * later.0, earlier.1 - quotient * later.1));
    }
    later
}

fn inverse_mod_prime(residue: u64) -> u64 {
    let (_one, inverse) = as_fraction(residue, 1);
    inverse.rem_euclid(PRIME.into()) as u64
}

/// Factors for all columns but the last, and a positive divisor, that make the last of them. Where
/// there is a choice, earlier columns are preferred.
pub(crate) fn combination(rows: &[Vec<i64>]) -> Option<(Vec<i64>, i64)> {
    let unknowns = rows.first()?.len() - 1;
    let reduced =
        |row: &Vec<i64>| row.iter().map(|&entry| entry.rem_euclid(PRIME as i64) as u64).collect();
    let mut rows: Vec<Vec<u64>> = rows.iter().map(reduced).collect();
    // The column of the leading one of each finished row.
    let mut pivots = Vec::new();
    for column in 0..=unknowns {
        let Some(found) = (pivots.len()..rows.len()).find(|&row| rows[row][column] != 0) else {
            continue;
        };
        if column == unknowns {
            return None;
        }
        rows.swap(pivots.len(), found);
        let scale = inverse_mod_prime(rows[pivots.len()][column]);
        let pivot: Vec<u64> =
            rows[pivots.len()].iter().map(|&entry| times_mod_prime(entry, scale)).collect();
        for row in &mut rows {
            let multiple = PRIME - row[column];
            for (entry, &other) in row.iter_mut().zip(&pivot).skip(column) {
                *entry = (*entry + times_mod_prime(multiple, other)) % PRIME;
            }
        }
        rows[pivots.len()] = pivot;
        pivots.push(column);
    }

    let mut divisor = 1;
    for row in &rows[..pivots.len()] {
        let (_, denominator) = as_fraction(times_mod_prime(row[unknowns], divisor as u64), SMALL);
        divisor = Some(divisor * denominator.abs()).filter(|&divisor| divisor <= SMALL)?;
    }
    let mut factors = vec![0; unknowns];
    for (row, column) in rows.iter().zip(pivots) {
        let residue = times_mod_prime(row[unknowns], divisor as u64) as i64;
        factors[column] = if residue > PRIME as i64 / 2 { residue - PRIME as i64 } else { residue };
    }
    Some((factors, divisor as i64))
}
