//! Which vector instructions may be used.
//!
//! Judges compile without `target-cpu`, so vector code is chosen by run-time feature detection.
//! A safe function that calls a vector kernel takes a [`Cpu`] and asks it first.
//!
//! Invariant: a `Cpu` has vectors only if the processor does. Every kernel's soundness rests on it.

use std::sync::OnceLock;

/// Proof of what the processor supports: only [`Cpu::detect`] can turn vectors on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cpu {
    vectors: bool,
}

impl Cpu {
    /// Keeps to the portable paths, on any processor.
    #[cfg(test)]
    pub(crate) const PORTABLE: Self = Self { vectors: false };

    /// Setting the environment variable `IMPARTIAL_PORTABLE` keeps to the portable paths.
    #[inline]
    pub(crate) fn detect() -> Self {
        static CPU: OnceLock<Cpu> = OnceLock::new();
        *CPU.get_or_init(|| Self {
            vectors: supported() && std::env::var_os("IMPARTIAL_PORTABLE").is_none(),
        })
    }

    /// Whether AVX2, BMI1, BMI2, POPCNT and PCLMULQDQ are all there.
    #[inline]
    pub(crate) fn has_vectors(self) -> bool {
        self.vectors
    }

    /// Runs portable code, compiled for those instructions where they exist. That reaches only
    /// what is inlined, so the closure and what it calls should be `#[inline(always)]`.
    #[inline]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        if self.has_vectors() {
            // SAFETY: `detect` has found every feature that `with_vectors` enables.
            return unsafe { with_vectors(work) };
        }
        work()
    }
}

#[cfg(target_arch = "x86_64")]
fn supported() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("pclmulqdq")
}

#[cfg(not(target_arch = "x86_64"))]
fn supported() -> bool {
    false
}

/// Runs `work`, compiled for the vector instructions as far as it is inlined.
///
/// # Safety
///
/// The processor must support AVX2, BMI1, BMI2 and POPCNT.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
unsafe fn with_vectors<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Stands in on other processors.
///
/// # Safety
///
/// Always safe. It is `unsafe` only to have the same signature everywhere.
#[cfg(not(target_arch = "x86_64"))]
unsafe fn with_vectors<T>(work: impl FnOnce() -> T) -> T {
    work()
}
