//! Hints to the processor and the kernel. A large table is otherwise mostly waited for.

/// Starts loading a cache line.
#[inline(always)]
pub(super) fn prefetch<T>(_address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is only a hint and never faults, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}

/// Asks Linux for 2 MiB pages, which spare most look-ups a walk of the page tables.
pub(super) fn prefer_huge_pages<T>(_memory: &mut [T]) {
    #[cfg(all(feature = "huge-pages", target_os = "linux", target_arch = "x86_64", not(miri)))]
    {
        const PAGE: usize = 2 << 20;
        let range = _memory.as_mut_ptr_range();
        let start = (range.start as usize).next_multiple_of(PAGE);
        let end = range.end as usize;
        if start + PAGE <= end {
            // SAFETY: `madvise(start, length, MADV_HUGEPAGE)` on memory that we own changes no
            // contents, and a refusal does no harm. No `extern` block is valid both in Rust 1.75
            // and in edition 2024, hence the bare system call, which clobbers rcx and r11.
            unsafe {
                std::arch::asm!(
                    "syscall",
                    inlateout("rax") 28usize => _,
                    in("rdi") start,
                    in("rsi") (end - start) / PAGE * PAGE,
                    in("rdx") 14usize,
                    lateout("rcx") _,
                    lateout("r11") _,
                    options(nostack),
                );
            }
        }
    }
}
