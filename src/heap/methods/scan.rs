//! Looking through the splits of one heap for certain values.
//!
//! The values sought lie in a window of 128, and are the bits of a `u128`.

use crate::cpu::Cpu;
use crate::heap::values::{each_width, wide, Values};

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
        // These loops vectorise, and mostly show that a chunk has nothing of interest.
        let mut few = missing;
        let mut found = false;
        for _ in 0..missing.count_ones().min(3) {
            found |= values().fold(false, |any, value| any | (value == few.trailing_zeros()));
            few &= few - 1;
        }
        if found || few != 0 {
            values().for_each(|value| missing &= !1u128.checked_shl(value).unwrap_or(0));
        }
    }
    missing
}

/// The same as `portable`, 32 splits at a time, for values below 2^15 in one or two bytes. Ignores what is
/// left over after whole vectors, and what lies past a chunk.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2")]
unsafe fn avx2<C>(left: &[C], right: &[C], base: usize, mut missing: u128) -> u128 {
    use std::arch::x86_64::*;
    use std::mem::MaybeUninit;
    // SAFETY: the caller has checked the features. Each chunk has 32 cells, which is one vector
    // of one-byte cells or two of two-byte cells, and all accesses are unaligned ones.
    // `found` is read only at indices that were written.
    unsafe {
        let table = |bits: u128| {
            _mm256_broadcastsi128_si256(_mm_set_epi64x((bits >> 64) as i64, bits as i64))
        };
        let load = |cells: &[C], index: usize| {
            _mm256_loadu_si256(cells.as_ptr().cast::<__m256i>().add(index))
        };
        let reversed = |cells: &[C], index: usize, order: u128| {
            let halves = cells.as_ptr().cast::<__m128i>().add(2 * index);
            _mm256_shuffle_epi8(_mm256_loadu2_m128i(halves, halves.add(1)), table(order))
        };
        // Hits are noted without a branch, and dealt with afterwards.
        let (sought, mut found, mut hit) =
            (table(missing), MaybeUninit::<[[u8; 32]; CHUNK / 32]>::uninit(), 0u32);
        let found = found.as_mut_ptr().cast::<__m256i>();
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
        let misses = |values: __m256i| {
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(hits(values), _mm256_setzero_si256())) as u32
        };
        for (index, (left, right)) in
            (0..CHUNK / 32).zip(left.chunks_exact(32).zip(right.rchunks_exact(32)))
        {
            // Values outside the window get their top bit set, for which a shuffle gives zero.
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
                _mm256_packus_epi16(half(0), half(1))
            };
            _mm256_storeu_si256(found.add(index), values);
            hit |= u32::from(misses(values) != u32::MAX) << index;
        }
        while hit != 0 {
            let values = found.add(hit.trailing_zeros() as usize);
            let mut lanes = !misses(_mm256_loadu_si256(values));
            while lanes != 0 {
                missing &=
                    !(1 << (*values.cast::<u8>().add(lanes.trailing_zeros() as usize) & 127));
                lanes &= lanes - 1;
            }
            hit &= hit - 1;
        }
    }
    missing
}

#[cfg(not(target_arch = "x86_64"))]
unsafe fn avx2<C: Copy + Into<u32>>(left: &[C], right: &[C], base: usize, missing: u128) -> u128 {
    portable(left, right, base, missing)
}

fn strike<C: Copy + Into<u32>>(
    vectors: bool,
    left: &[C],
    right: &[C],
    base: usize,
    mut missing: u128,
) -> u128 {
    if !vectors || left.len() < 32 {
        return portable(left, right, base, missing);
    }
    // What is left over after whole vectors is covered by one more that overlaps them.
    let overlap = (left.len() % 32 > 0).then(|| (&left[left.len() - 32..], &right[..32]));
    for (left, right) in [(left, right)].into_iter().chain(overlap) {
        // SAFETY: `vectors` comes from `Cpu::has_vectors`, and is off for wider values.
        missing = unsafe { avx2(left, right, base, missing) };
    }
    missing
}

/// How many splits are scanned at a time.
const CHUNK: usize = 1024;

/// The splits of a heap in two.
pub(super) struct Splits {
    /// The amounts whose taking may split the rest.
    pub(super) amounts: Vec<usize>,
    pub(super) unequal: bool,
}

impl Splits {
    /// For each amount, what is left of the heap and the end of the range of the smaller part.
    pub(super) fn remainders(&self, heap: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        let rests = self
            .amounts
            .iter()
            .map_while(move |&amount| heap.checked_sub(amount).filter(|&rest| rest > 1));
        rests.map(|rest| (rest, (rest - usize::from(self.unequal)) / 2 + 1))
    }

    /// Those of `missing`, the values from `base` on, that no split has. `base` is a multiple of
    /// 128 below the bound.
    pub(super) fn lacking(
        &self,
        cpu: Cpu,
        values: &Values,
        heap: usize,
        base: usize,
        mut missing: u128,
    ) -> u128 {
        let vectors = cpu.has_vectors() && values.bound <= 1 << 15;
        // The amounts take turns, since a value may come from one of them alone.
        for first in (1..=heap / 2).step_by(CHUNK) {
            for (rest, end) in self.remainders(heap).filter(|remainder| remainder.1 > first) {
                if missing == 0 {
                    return 0;
                }
                let end = end.min(first + CHUNK);
                missing = each_width!(&values.cells, cells => strike(vectors, &cells[first..end], &cells[rest + 1 - end..=rest - first], base, missing));
            }
        }
        missing
    }
}
