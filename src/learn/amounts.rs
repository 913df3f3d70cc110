//! A real number for each neuron, and the arithmetic that learning does on all of them at once. The loops are plain, so
//! that the compiler can use the widest vectors that the processor has.

use crate::commander::trained::net::{CONSTANT, NEURONS, Neurons, ONE};

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Amounts([f32; NEURONS]);

impl Amounts {
    pub const ZERO: Amounts = Amounts([0.0; NEURONS]);

    #[inline(always)]
    pub fn of(row: &Neurons) -> Self {
        let mut amounts = Amounts::ZERO;
        for (amount, &whole) in amounts.0.iter_mut().zip(&row.0) {
            *amount = f32::from(whole) / ONE;
        }
        amounts
    }

    /// The amounts must fit.
    #[inline(always)]
    pub fn round_into(&self, row: &mut Neurons) {
        // Adding this leaves the nearest whole number in a float's low bits.
        const SHIFT: f32 = (3 << 22) as f32;
        let mut rounded = [0; NEURONS];
        for (whole, amount) in rounded.iter_mut().zip(&self.0) {
            *whole = (amount * ONE + SHIFT).to_bits() as i16;
        }
        row.0 = rounded;
    }

    /// Changes each amount, given its fellow in another.
    #[inline(always)]
    pub fn blend(&mut self, other: &Amounts, change: impl Fn(f32, f32) -> f32) {
        // With copies, the compiler needn't fear that the two overlap.
        let (mut own, other) = (self.0, other.0);
        for lane in 0..NEURONS {
            own[lane] = change(own[lane], other[lane]);
        }
        self.0 = own;
    }

    #[inline(always)]
    pub fn add(&mut self, more: &Amounts, times: f32) {
        self.blend(more, |amount, more| amount + more * times);
    }

    /// Goes this share of the way to another.
    #[inline(always)]
    pub fn approach(&mut self, goal: &Amounts, share: f32) {
        self.blend(goal, |amount, goal| amount + (goal - amount) * share);
    }

    /// Leaves zeros.
    #[inline(always)]
    pub fn take(&mut self) -> Amounts {
        std::mem::replace(self, Amounts::ZERO)
    }

    pub fn dot(&self, other: &Amounts) -> f32 {
        self.0.iter().zip(&other.0).fold(0.0, |sum, (own, other)| sum + own * other)
    }

    /// That of the neuron which always fires.
    #[inline(always)]
    pub fn constant(&mut self) -> &mut f32 {
        &mut self.0[CONSTANT]
    }

    pub fn each(&mut self) -> impl Iterator<Item = &mut f32> {
        self.0.iter_mut()
    }
}
