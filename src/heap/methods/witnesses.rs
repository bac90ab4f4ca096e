//! Checking that a block of heaps has every smaller rare value among its options.
//!
//! The method is a bit-parallel search for witnesses: a witness for a value is a split that has it.
//!
//! Each value has a bitset of the recent heaps that have it. Splitting off a small heap of value
//! x from every heap of a block gives the option v wherever the bitset of x ^ v is set. Small
//! heaps are tried in the order that makes this likeliest. What these probes leave open is settled
//! by scanning all the splits of that one heap, so their choice affects only the speed.
//!
//! Invariants: a heap that has been entered is in the bitset of its value and in no other, and
//! `missing` is clear between blocks.

use crate::heap::methods::mask::Mask;
use crate::heap::methods::scan::{Splits, BAND};
use crate::heap::methods::window::{Window, BLOCK, COLUMNS, HISTORY};
use crate::heap::values::Values;
use crate::support::cpu::Cpu;

/// How many distances are tried in one value's bitset before another value gets a round.
const ROUND: usize = 16;
/// The most rounds that one value gets.
const ROUNDS: usize = 32;
/// After this many rounds, a value counts as half as frequent.
const HALF_LIFE: usize = 6;
/// No further round is planned for a value that has this many probes.
const ENOUGH_PROBES: usize = 128;

/// A bit for each heap of a block.
type Lanes = [u64; BLOCK / 64];
/// The even lanes of one word.
const EVEN_LANES: u64 = 0x5555_5555_5555_5555;

/// A block's worth of bits, and a byte more for the shift.
type Run = [u8; BLOCK / 8 + 1];

/// Eight places to look whose distances agree modulo 8, so that one shift serves them all.
struct Probe {
    /// Byte offsets in the bitsets, from the block's column less `excess`.
    offsets: [i32; 8],
    /// The distances modulo 8.
    excess: usize,
}

pub(super) struct Witnesses {
    /// A row for each value, with a bit for each heap.
    pub(super) bitsets: Window,
    /// For each value, where to look for it.
    probes: Vec<Vec<Probe>>,
    /// For each heap of the block, and each band of values, those that the probes did not find.
    missing: Vec<u128>,
}

/// The OR of the runs, from bit `shift` on. The words at a run's start and a byte later overlap,
/// and agree where they do.
#[inline(always)]
fn unite<const N: usize>(runs: [&Run; N], shift: usize) -> Lanes {
    let word = |start: usize| {
        runs.iter().fold(0, |sum, run| {
            sum | u64::from_le_bytes(run[start..start + 8].try_into().unwrap_or_default())
        })
    };
    std::array::from_fn(|index| word(8 * index) >> shift | word(8 * index + 1) << (8 - shift))
}

/// The same as `unite`, in one vector.
///
/// # Safety
///
/// The processor must support AVX2.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
unsafe fn unite_avx2<const N: usize>(runs: [&Run; N], shift: usize) -> Lanes {
    use std::arch::x86_64::*;
    // SAFETY: the caller has checked the feature, each load lies within a run of 33 bytes, and
    // any vector is a valid `Lanes`.
    unsafe {
        let mut low = _mm256_setzero_si256();
        let mut last = 0;
        for run in runs {
            low = _mm256_or_si256(low, _mm256_loadu_si256(run.as_ptr().cast()));
            last |= run[BLOCK / 8];
        }
        // For each word of `low`, the word after it: words 1 to 3, and then the last byte.
        let high = _mm256_blend_epi32::<0xC0>(
            _mm256_permute4x64_epi64::<0x39>(low),
            _mm256_set1_epi64x(last.into()),
        );
        let down = _mm_cvtsi32_si128(shift as i32);
        let up = _mm_cvtsi32_si128(64 - shift as i32);
        std::mem::transmute::<__m256i, Lanes>(_mm256_or_si256(
            _mm256_srl_epi64(low, down),
            _mm256_sll_epi64(high, up),
        ))
    }
}

/// The OR of the runs that start at `bit` and these byte offsets.
#[inline(always)]
fn lanes_at<const N: usize>(cpu: Cpu, bytes: &[u8], bit: usize, offsets: &[i32; N]) -> Lanes {
    let mut runs = [&[0; BLOCK / 8 + 1]; N];
    for (run, &offset) in runs.iter_mut().zip(offsets) {
        let start = (bit as u32 / 8).wrapping_add(offset as u32) as usize;
        *run = bytes[start..start + BLOCK / 8 + 1].try_into().unwrap_or(*run);
    }
    if cpu.has_vectors() {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: `has_vectors` includes AVX2.
        return unsafe { unite_avx2(runs, bit % 8) };
    }
    unite(runs, bit % 8)
}

/// For each value, the distances at which a heap with it can be split off every later heap.
fn distances(splits: &Splits, values: &Values) -> Vec<Vec<usize>> {
    let length = values.len();
    let mut distances = vec![Vec::new(); values.bound];
    // Below half the remainder, the other part is a heap and is the larger one.
    for part in 1..(length / 2).min(HISTORY) {
        for &amount in &splits.amounts {
            if 2 * part + amount < length && part + amount + 8 <= HISTORY {
                distances[values.get(part) as usize].push(part + amount);
            }
        }
    }
    distances
}

/// The probes for the value `wanted`. `order` lists bitsets by value, each with a round's number.
fn plan_probes(wanted: usize, order: &[(usize, usize)], distances: &[Vec<usize>]) -> Vec<Probe> {
    let mut probes = Vec::new();
    // For each excess, the offsets that do not fill a probe yet, and their number.
    let mut waiting = [[0; 8]; 8];
    let mut counts = [0; 8];
    for &(value, round) in order {
        if probes.len() >= ENOUGH_PROBES {
            break;
        }
        for &distance in distances[value ^ wanted].iter().skip(ROUND * round).take(ROUND) {
            let excess = distance % 8;
            let count = &mut counts[excess];
            waiting[excess][*count] = (value * COLUMNS / 8) as i32 - (distance / 8) as i32;
            *count = (*count + 1) % 8;
            if *count == 0 {
                probes.push(Probe { offsets: waiting[excess], excess });
            }
        }
    }
    // A probe that is not full repeats its offsets.
    for excess in (0..8).filter(|&excess| counts[excess] > 0) {
        let offsets = std::array::from_fn(|index| waiting[excess][index % counts[excess]]);
        probes.push(Probe { offsets, excess });
    }
    probes
}

impl Witnesses {
    /// `frequencies` counts each value among the recent heaps.
    pub(super) fn new(splits: &Splits, mask: Mask, values: &Values, frequencies: &[usize]) -> Self {
        let bound = values.bound;
        let distances = distances(splits, values);
        // The bitsets of frequent values come first. But such a value may keep to some residues,
        // so each round of it makes the next less promising. The shift keeps the quotient precise.
        let met = (0..bound).filter(|&value| frequencies[value] > 0);
        let mut order: Vec<_> =
            met.flat_map(|value| (0..ROUNDS).map(move |round| (value, round))).collect();
        order
            .sort_by_cached_key(|&(value, round)| ((round + HALF_LIFE) << 20) / frequencies[value]);
        let probes = (0..bound).map(|wanted| {
            if mask.is_common(0, wanted) && mask.is_common(1, wanted) {
                return Vec::new();
            }
            plan_probes(wanted, &order, &distances)
        });
        Self {
            bitsets: Window::new(bound, 8, values.len()),
            probes: probes.collect(),
            missing: vec![0; BLOCK * bound.div_ceil(BAND)],
        }
    }

    /// Sets or clears the bit of a heap.
    #[inline(always)]
    pub(super) fn toggle(&mut self, heap: usize, value: usize) {
        let bit = value * COLUMNS + self.bitsets.column(heap);
        self.bitsets.bytes[bit / 8] ^= 1 << (bit % 8);
    }

    /// Fills `missing` for the block from `start` on. Returns whether any value is missing.
    #[inline(always)]
    fn probe(&mut self, cpu: Cpu, mask: Mask, start: usize) -> bool {
        let bytes = &self.bitsets.bytes[..];
        let column = self.bitsets.column(start);
        let bands = self.missing.len() / BLOCK;
        // The heaps whose guess is above `value`.
        let mut above = Lanes::default();
        let mut any = false;
        for (value, probes) in self.probes.iter().enumerate().rev() {
            // The lanes of one parity, if the value is rare there.
            let rare_in = |parity: usize| {
                u64::from(!mask.is_common(start + parity, value)) * (EVEN_LANES << parity)
            };
            // The heaps that still need a witness for the value.
            let mut open = above.map(|lanes| lanes & (rare_in(0) | rare_in(1)));
            let own = lanes_at(cpu, bytes, value * COLUMNS + column, &[0]);
            above = std::array::from_fn(|index| above[index] | own[index]);
            for probes in probes.chunks(2) {
                // Among many values, the last heap or two are found faster by scanning.
                // Counting the words' union is cheaper, and an undercount only leaves more to scan.
                if open.iter().fold(0, |union, lanes| union | lanes).count_ones() < bands as u32 {
                    break;
                }
                for probe in probes {
                    let found = lanes_at(cpu, bytes, column - probe.excess, &probe.offsets);
                    open = std::array::from_fn(|index| open[index] & !found[index]);
                }
            }
            for (index, mut lanes) in open.into_iter().enumerate() {
                while lanes != 0 {
                    let lane = 64 * index + lanes.trailing_zeros() as usize;
                    self.missing[lane * bands + value / BAND] |= 1 << (value % BAND);
                    lanes &= lanes - 1;
                    any = true;
                }
            }
        }
        any
    }

    /// How many heaps of the table's last block, from its start, have every smaller rare value
    /// as an option.
    pub(super) fn confirmed(
        &mut self,
        cpu: Cpu,
        splits: &Splits,
        singles: &[usize],
        mask: Mask,
        values: &Values,
    ) -> usize {
        let start = values.len() - BLOCK;
        let bands = self.missing.len() / BLOCK;
        let any_missing = cpu.run(
            #[inline(always)]
            || self.probe(cpu, mask, start),
        );
        if !any_missing {
            return BLOCK;
        }
        let mut open = self.missing.iter().enumerate().filter(|&(_, &missing)| missing != 0);
        let failed = open.find(|&(index, &missing)| {
            let heap = start + index / bands;
            let base = index % bands * BAND;
            // A move that leaves one heap is a witness too. Outside the band, a value has no bit.
            let bit = |amount: &usize| {
                1u128.checked_shl(values.get(heap - amount) ^ base as u32).unwrap_or(0)
            };
            let missing = singles.iter().fold(missing, |missing, amount| missing & !bit(amount));
            splits.lacking(cpu, values, heap, base, missing) != 0
        });
        let confirmed = failed.map_or(BLOCK, |(index, _)| index / bands);
        self.missing.fill(0);
        confirmed
    }
}
