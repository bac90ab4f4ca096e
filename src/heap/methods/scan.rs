//! Looking through the splits of one heap for certain values.
//!
//! The method is a linear scan with an early exit. The values sought lie in one band of 128, and
//! are the bits of a `u128`. Each split that has one of them clears its bit, and the scan ends
//! when none is left. The splits of a remainder pair a run of the table with another, reversed.
//!
//! Invariant: a band starts at a multiple of 128, its `base`. So `value ^ base` is the value's bit
//! if it lies in the band, and at least 128 if it does not.

use crate::heap::values::{each_width, wide, Values};
use crate::support::cpu::Cpu;

/// How many values are sought at a time.
pub(super) const BAND: usize = 128;
/// How many splits are scanned at a time.
const CHUNK: usize = 1024;

/// Clears the bit `v ^ base` of `missing` for each value v that is the XOR of a cell of `left`
/// and the cell as far from the end of `right`. The slices are equally long.
fn portable<C: Copy + Into<u32>>(left: &[C], right: &[C], base: usize, mut missing: u128) -> u128 {
    for (left, right) in left.chunks(64).zip(right.rchunks(64)) {
        let values = || {
            left.iter().zip(right.iter().rev()).map(|(&a, &b)| (wide(a) ^ wide(b) ^ base) as u32)
        };
        if missing == 0 {
            break;
        }
        // Look for up to three values, one at a time. These loops vectorise, and mostly show that
        // a chunk has nothing of interest.
        let mut untried = missing;
        let mut found = false;
        for _ in 0..missing.count_ones().min(3) {
            found |= values().fold(false, |any, value| any | (value == untried.trailing_zeros()));
            untried &= untried - 1;
        }
        if found || untried != 0 {
            values().for_each(|value| missing &= !1u128.checked_shl(value).unwrap_or(0));
        }
    }
    missing
}

/// The same as `portable`, 32 splits at a time, for values below 2^15 in one or two bytes. Ignores
/// what is left over after whole vectors, and what lies past `CHUNK` splits.
///
/// # Safety
///
/// The processor must support AVX2, BMI1 and BMI2, and `C` must be an integer type.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2")]
unsafe fn avx2<C>(left: &[C], right: &[C], base: usize, mut missing: u128) -> u128 {
    use std::arch::x86_64::*;
    use std::mem::MaybeUninit;
    // SAFETY: the caller has checked the features. Each chunk has 32 cells, which is one vector
    // of one-byte cells or two of two-byte cells, and all accesses are unaligned ones.
    // `found` is read only at indices that were written.
    unsafe {
        // The same 16 bytes in both halves, for a shuffle to look up or to follow.
        let table = |bits: u128| {
            _mm256_broadcastsi128_si256(_mm_set_epi64x((bits >> 64) as i64, bits as i64))
        };
        let load = |cells: &[C], index: usize| {
            _mm256_loadu_si256(cells.as_ptr().cast::<__m256i>().add(index))
        };
        // As `load`, but backwards: the halves trade places, and `order` reverses each one's cells.
        let reversed = |cells: &[C], index: usize, order: u128| {
            let halves = cells.as_ptr().cast::<__m128i>().add(2 * index);
            _mm256_shuffle_epi8(_mm256_loadu2_m128i(halves, halves.add(1)), table(order))
        };
        let sought = table(missing);
        // Hits are noted without a branch, and dealt with afterwards: `found` keeps every vector
        // of values, and `hit` has a bit for each vector with a value that is sought.
        let mut found = MaybeUninit::<[[u8; 32]; CHUNK / 32]>::uninit();
        let found = found.as_mut_ptr().cast::<__m256i>();
        let mut hit = 0u32;
        // Non-zero for each value that is sought: byte `value / 8` of `sought`, bit `value % 8`.
        let hits = |values: __m256i| {
            let byte = _mm256_shuffle_epi8(
                sought,
                _mm256_and_si256(_mm256_srli_epi16::<3>(values), _mm256_set1_epi8(15)),
            );
            _mm256_and_si256(
                byte,
                _mm256_shuffle_epi8(table(0x8040_2010_0804_0201_8040_2010_0804_0201), values),
            )
        };
        // A bit for each value that is not sought.
        let misses = |values: __m256i| {
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(hits(values), _mm256_setzero_si256())) as u32
        };
        for (index, (left, right)) in
            (0..CHUNK / 32).zip(left.chunks_exact(32).zip(right.rchunks_exact(32)))
        {
            // Values outside the band get their top bit set, for which a shuffle gives zero.
            let values = if std::mem::size_of::<C>() == 1 {
                let right = reversed(right, 0, 0x0001_0203_0405_0607_0809_0A0B_0C0D_0E0F);
                _mm256_xor_si256(
                    _mm256_xor_si256(load(left, 0), right),
                    _mm256_set1_epi8(base as i8),
                )
            } else {
                let half = |index: usize| {
                    let right =
                        reversed(right, 1 - index, 0x0100_0302_0504_0706_0908_0B0A_0D0C_0F0E);
                    _mm256_xor_si256(
                        _mm256_xor_si256(load(left, index), right),
                        _mm256_set1_epi16(base as i16),
                    )
                };
                // Packing saturates, which keeps a large value outside the band.
                _mm256_packus_epi16(half(0), half(1))
            };
            _mm256_storeu_si256(found.add(index), values);
            hit |= u32::from(misses(values) != u32::MAX) << index;
        }
        while hit != 0 {
            let values = found.add(hit.trailing_zeros() as usize);
            let mut lanes = !misses(_mm256_loadu_si256(values));
            while lanes != 0 {
                let value = *values.cast::<u8>().add(lanes.trailing_zeros() as usize);
                missing &= !(1 << (value & 127));
                lanes &= lanes - 1;
            }
            hit &= hit - 1;
        }
    }
    missing
}

/// Stands in for the kernel on other processors.
///
/// # Safety
///
/// Always safe. It is `unsafe` only to have the kernel's signature.
#[cfg(not(target_arch = "x86_64"))]
unsafe fn avx2<C: Copy + Into<u32>>(left: &[C], right: &[C], base: usize, missing: u128) -> u128 {
    portable(left, right, base, missing)
}

/// As `portable`, for up to `CHUNK` splits, by the fastest kernel that `cpu` allows. If it has
/// vectors, the values must be below 2^15.
fn strike<C: Copy + Into<u32>>(
    cpu: Cpu,
    left: &[C],
    right: &[C],
    base: usize,
    mut missing: u128,
) -> u128 {
    debug_assert!(left.len() == right.len() && left.len() <= CHUNK);
    if !cpu.has_vectors() || left.len() < 32 {
        return portable(left, right, base, missing);
    }
    // What is left over after whole vectors is covered by one more that overlaps them.
    let overlap = (left.len() % 32 > 0).then(|| (&left[left.len() - 32..], &right[..32]));
    for (left, right) in [(left, right)].into_iter().chain(overlap) {
        // SAFETY: `has_vectors` includes AVX2, BMI1 and BMI2, and a table's cells are integers.
        missing = unsafe { avx2(left, right, base, missing) };
    }
    missing
}

/// The splits of a heap in two.
pub(super) struct Splits {
    /// The amounts whose taking may split the rest, in order.
    pub(super) amounts: Vec<usize>,
    /// Whether the two parts must differ.
    pub(super) unequal: bool,
}

impl Splits {
    /// `(rest, end)` for each amount: `rest` counters are left, and the smaller part is in `1..end`.
    pub(super) fn remainders(&self, heap: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        let rests = self
            .amounts
            .iter()
            .map_while(move |&amount| heap.checked_sub(amount).filter(|&rest| rest > 1));
        rests.map(|rest| (rest, (rest - usize::from(self.unequal)) / 2 + 1))
    }

    /// Those of `missing`, in the band from `base` on, that no split of `heap` has.
    pub(super) fn lacking(
        &self,
        cpu: Cpu,
        values: &Values,
        heap: usize,
        base: usize,
        mut missing: u128,
    ) -> u128 {
        debug_assert!(base % BAND == 0 && base < values.bound);
        // The vector kernel packs its values as signed 16-bit numbers.
        let cpu = if values.bound <= 1 << 15 { cpu } else { Cpu::PORTABLE };
        // The amounts take turns, since a value may come from one of them alone.
        for first in (1..=heap / 2).step_by(CHUNK) {
            for (rest, end) in self.remainders(heap).filter(|&(_, end)| end > first) {
                if missing == 0 {
                    return 0;
                }
                let end = end.min(first + CHUNK);
                missing = each_width!(&values.cells, cells => {
                    let larger = &cells[rest + 1 - end..=rest - first];
                    strike(cpu, &cells[first..end], larger, base, missing)
                });
            }
        }
        missing
    }
}
