//! A real number for each neuron, and the arithmetic that learning does on all of them at once.

use crate::commander::trained::net::{CONSTANT, EIGHTS, Neurons, ONE};
use wide::{f32x8, i16x8, i32x8};

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Amounts([f32x8; EIGHTS]);

impl Amounts {
    pub const ZERO: Amounts = Amounts([f32x8::ZERO; EIGHTS]);

    #[inline(always)]
    pub fn of(row: &Neurons) -> Self {
        let mut amounts = Amounts::ZERO;
        for (amounts, eight) in amounts.0.iter_mut().zip(row.eights()) {
            *amounts = i32x8::from(eight).round_float() * ONE.recip();
        }
        amounts
    }

    #[inline(always)]
    pub fn round_into(&self, row: &mut Neurons) {
        for (eight, &amounts) in row.0.as_chunks_mut().0.iter_mut().zip(&self.0) {
            *eight = i16x8::from_i32x8_saturate((amounts * ONE).fast_round_int()).to_array();
        }
    }

    /// Changes each amount, given its fellow in another.
    #[inline(always)]
    pub fn blend(&mut self, other: &Amounts, change: impl Fn(f32x8, f32x8) -> f32x8) {
        for (own, &other) in self.0.iter_mut().zip(&other.0) {
            *own = change(*own, other);
        }
    }

    #[inline(always)]
    pub fn add(&mut self, more: &Amounts, times: f32) {
        self.blend(more, |amounts, more| amounts + more * times);
    }

    /// Goes this share of the way to another.
    #[inline(always)]
    pub fn approach(&mut self, goal: &Amounts, share: f32) {
        self.blend(goal, |amounts, goal| amounts + (goal - amounts) * share);
    }

    /// Leaves zeros.
    #[inline(always)]
    pub fn take(&mut self) -> Amounts {
        std::mem::replace(self, Amounts::ZERO)
    }

    pub fn dot(mut self, other: &Amounts) -> f32 {
        self.blend(other, |own, other| own * other);
        self.each().fold(0.0, |sum, product| sum + *product)
    }

    /// That of the neuron which always fires.
    #[inline(always)]
    pub fn constant(&mut self) -> &mut f32 {
        &mut self.0[CONSTANT / 8].as_mut_array()[CONSTANT % 8]
    }

    pub fn each(&mut self) -> impl Iterator<Item = &mut f32> {
        self.0.iter_mut().flat_map(f32x8::as_mut_array)
    }
}
