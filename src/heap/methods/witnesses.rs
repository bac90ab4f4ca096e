//! Checking that a block of heaps has every smaller rare value among its options.
//!
//! Each value has a bitset of the recent heaps that have it. Splitting off a small heap of value
//! x from every heap of a block gives the option v wherever the bitset of x ^ v is set. Small
//! heaps are tried in the order that makes this likeliest.

use crate::cpu::Cpu;
use crate::heap::methods::blocks::BLOCK;
use crate::heap::methods::mask::Mask;
use crate::heap::methods::planes::{Window, COLUMNS, HISTORY};
use crate::heap::methods::scan::Splits;
use crate::heap::values::Values;

/// After this many rounds of 16 probes, a value counts as half as frequent.
const ROUNDS: usize = 6;

/// A bit for each heap of a block.
type Lanes = [u64; BLOCK / 64];

/// Eight places to look whose distances agree modulo 8, so that one shift serves them all.
struct Probe {
    /// Byte offsets in the bitsets, from the block's column less `excess`.
    offsets: [i32; 8],
    excess: usize,
}

pub(super) struct Witnesses {
    bitsets: Window,
    /// For each value, where to look for it.
    probes: Vec<Vec<Probe>>,
    /// For each heap of the block, and each 128 values, those that the probes did not find.
    missing: Vec<u128>,
}

/// A block's worth of bits, and a byte more for the shift.
type Run = [u8; BLOCK / 8 + 1];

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

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
unsafe fn unite_avx2<const N: usize>(runs: [&Run; N], shift: usize) -> Lanes {
    use std::arch::x86_64::*;
    // SAFETY: the caller has checked the feature, each load lies within a run of 33 bytes, and
    // any vector is a valid `Lanes`.
    unsafe {
        let (mut low, mut last) = (_mm256_setzero_si256(), 0);
        for run in runs {
            low = _mm256_or_si256(low, _mm256_loadu_si256(run.as_ptr().cast()));
            last |= run[BLOCK / 8];
        }
        let high = _mm256_blend_epi32::<0xC0>(
            _mm256_permute4x64_epi64::<0x39>(low),
            _mm256_set1_epi64x(last.into()),
        );
        let (down, up) = (_mm_cvtsi32_si128(shift as i32), _mm_cvtsi32_si128(64 - shift as i32));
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
    let (mut distances, length) = (vec![Vec::new(); values.bound], values.len());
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

impl Witnesses {
    /// `frequencies` counts each value among the recent heaps.
    pub(super) fn new(splits: &Splits, mask: Mask, values: &Values, frequencies: &[usize]) -> Self {
        let (bound, distances) = (values.bound, distances(splits, values));
        // A frequent value may keep to some residues, so each round of it makes the next less promising.
        let met = (0..bound).filter(|&value| frequencies[value] > 0);
        let mut order: Vec<(usize, usize)> =
            met.flat_map(|value| (0..32).map(move |round| (value, round))).collect();
        order.sort_by_cached_key(|&(value, round)| ((round + ROUNDS) << 20) / frequencies[value]);
        let probes = (0..bound).map(|wanted| {
            let (mut probes, mut waiting) = (Vec::new(), [(0, [0; 8]); 8]);
            let is_rare = !mask.is_common(0, wanted) || !mask.is_common(1, wanted);
            for &(value, round) in &order {
                if !is_rare || probes.len() >= 128 {
                    break;
                }
                for &distance in distances[value ^ wanted].iter().skip(16 * round).take(16) {
                    let (count, offsets) = &mut waiting[distance % 8];
                    offsets[*count] = (value * COLUMNS / 8) as i32 - (distance / 8) as i32;
                    *count = (*count + 1) % 8;
                    if *count == 0 {
                        probes.push(Probe { offsets: *offsets, excess: distance % 8 });
                    }
                }
            }
            for (excess, (count, offsets)) in
                waiting.into_iter().enumerate().filter(|entry| entry.1 .0 > 0)
            {
                probes.push(Probe {
                    offsets: std::array::from_fn(|index| offsets[index % count]),
                    excess,
                });
            }
            probes
        });
        Self {
            bitsets: Window::new(bound, 8, values.len()),
            probes: probes.collect(),
            missing: vec![0; BLOCK * bound.div_ceil(128)],
        }
    }

    #[inline(always)]
    pub(super) fn slide_to(&mut self, heap: usize) {
        self.bitsets.slide_to(heap);
    }

    /// Sets or clears the bit of a heap.
    #[inline(always)]
    pub(super) fn toggle(&mut self, heap: usize, value: usize) {
        let bit = value * COLUMNS + self.bitsets.column(heap);
        self.bitsets.bytes[bit / 8] ^= 1 << (bit % 8);
    }

    /// Fills `missing` for the block from `start` on. Returns whether anything is.
    #[inline(always)]
    fn probe(&mut self, cpu: Cpu, mask: Mask, start: usize) -> bool {
        let (bytes, column, windows) =
            (&self.bitsets.bytes[..], self.bitsets.column(start), self.missing.len() / BLOCK);
        let (mut above, mut any): (Lanes, bool) = Default::default();
        for (value, probes) in self.probes.iter().enumerate().rev() {
            let rare_in = |lane: usize| {
                u64::from(!mask.is_common(start + lane, value)) * (0x5555_5555_5555_5555 << lane)
            };
            let mut open = above.map(|lanes| lanes & (rare_in(0) | rare_in(1)));
            let own = lanes_at(cpu, bytes, value * COLUMNS + column, &[0]);
            above = std::array::from_fn(|index| above[index] | own[index]);
            for probes in probes.chunks(2) {
                // Among many values, the last heap or two are found faster by scanning.
                // Counting the words' union is cheaper, and an undercount only leaves more to scan.
                if open.iter().fold(0, |union, lanes| union | lanes).count_ones() < windows as u32 {
                    break;
                }
                for probe in probes {
                    let found = lanes_at(cpu, bytes, column - probe.excess, &probe.offsets);
                    open = std::array::from_fn(|index| open[index] & !found[index]);
                }
            }
            for (index, mut lanes) in open.into_iter().enumerate() {
                while lanes != 0 {
                    self.missing
                        [(64 * index + lanes.trailing_zeros() as usize) * windows + value / 128] |=
                        1 << (value % 128);
                    (lanes, any) = (lanes & (lanes - 1), true);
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
        let (start, windows) = (values.len() - BLOCK, self.missing.len() / BLOCK);
        if !cpu.run(
            #[inline(always)]
            || self.probe(cpu, mask, start),
        ) {
            return BLOCK;
        }
        let failed = self.missing.iter().enumerate().filter(|entry| *entry.1 != 0).find(
            |&(index, &missing)| {
                let (heap, base) = (start + index / windows, index % windows * 128);
                let bit = |amount: &usize| {
                    1u128.checked_shl(values.get(heap - amount) ^ base as u32).unwrap_or(0)
                };
                let missing =
                    singles.iter().fold(missing, |missing, amount| missing & !bit(amount));
                splits.lacking(cpu, values, heap, base, missing) != 0
            },
        );
        let confirmed = failed.map_or(BLOCK, |failed| failed.0 / windows);
        self.missing.fill(0);
        confirmed
    }
}
