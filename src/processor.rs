//! Using the newer instructions of the processor at hand. They change no result: whole-number work is exact, and
//! floats are added and multiplied in the same order, never fused.

/// Whether the processor has AVX2 and BMI.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn is_newer() -> bool {
    use std::arch::is_x86_feature_detected as has;
    use std::sync::LazyLock;

    static HAS_ALL: LazyLock<bool> =
        LazyLock::new(|| has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt"));
    *HAS_ALL
}

/// Runs `work`, which must be marked `#[inline(always)]`, as compiled for AVX2 and BMI if the processor has them.
/// Only what is inlined into `work` gains. A build with debug assertions does without, so as to compile faster.
#[inline(always)]
pub(crate) fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(all(target_arch = "x86_64", not(debug_assertions)))]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn newer<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        if is_newer() {
            // SAFETY: the processor has every feature that `newer` is compiled for.
            #[allow(unsafe_code)]
            return unsafe { newer(work) };
        }
    }
    baseline(work)
}

#[inline(never)]
fn baseline<T>(work: impl FnOnce() -> T) -> T {
    work()
}
