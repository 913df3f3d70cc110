//! [`super::think`] with 256-bit vectors, which the compiler can't be relied on to find.

use super::{FactRows, GROUP, Neurons, PRODUCT_BITS, RANGE, SUREST};
use crate::commander::trained::{Fact, LANES};
use bytemuck::cast;
use std::arch::x86_64::*;
use wide::i16x8;

#[inline(always)]
fn halves(row: &Neurons) -> [__m256i; 2] {
    cast(row.0)
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn think<const N: usize>(facts: &[Fact; N], rows: &[FactRows; N], options: &[Neurons]) -> (Neurons, i16x8) {
    let mut sums = [_mm256_setzero_si256(); 2];
    for (facts, rows) in facts.as_chunks::<GROUP>().0.iter().zip(rows.as_chunks::<GROUP>().0) {
        let mut part = [_mm256_setzero_si256(); 2];
        for index in 0..GROUP {
            let weights = halves(&rows[index][facts[index].value()]);
            part = [_mm256_add_epi16(part[0], weights[0]), _mm256_add_epi16(part[1], weights[1])];
        }
        sums = [_mm256_adds_epi16(sums[0], part[0]), _mm256_adds_epi16(sums[1], part[1])];
    }
    let (least, most) = (halves(&RANGE[0]), halves(&RANGE[1]));
    let fire = |half: usize| _mm256_min_epi16(_mm256_max_epi16(sums[half], least[half]), most[half]);
    let (firing, mut parts) = ([fire(0), fire(1)], [_mm256_setzero_si256(); LANES]);
    for (parts, row) in parts.iter_mut().zip(options) {
        let weights = halves(row);
        *parts = _mm256_add_epi32(_mm256_madd_epi16(firing[0], weights[0]), _mm256_madd_epi16(firing[1], weights[1]));
    }
    let log_odds = |first: usize| {
        let pair = |first: usize| _mm256_hadd_epi32(parts[first], parts[first + 1]);
        let four = _mm256_hadd_epi32(pair(first), pair(first + 2));
        _mm_srai_epi32::<PRODUCT_BITS>(_mm_add_epi32(_mm256_castsi256_si128(four), _mm256_extracti128_si256::<1>(four)))
    };
    let log_odds: i16x8 = cast(_mm_packs_epi32(log_odds(0), log_odds(4)));
    (Neurons(cast(firing)), log_odds.min(i16x8::splat(SUREST)).max(i16x8::splat(-SUREST)))
}
