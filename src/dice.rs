//! Keyed random streams. Luck is looked up by what it is for, so drawing more in one place changes no other.

/// A place in the tree of all luck: a seed, then any number of labels such as campaign, purpose and box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Key(u64);

impl Key {
    pub fn new(seed: u64) -> Self {
        Key(0x5a55_1985_c0de_d1ce).with(seed)
    }

    /// The key one level down.
    #[inline]
    pub fn with(self, label: u64) -> Self {
        Key(scramble(self.0.wrapping_add(label.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15))))
    }

    /// The key one level down, for a purpose that is not looked up often.
    pub fn named(self, purpose: &str) -> Self {
        purpose.bytes().fold(self.with(purpose.len() as u64), |key, byte| key.with(byte.into()))
    }

    #[inline]
    pub fn dice(self) -> Dice {
        Dice(self.0)
    }

    /// The dice for one of many labels, which cost nothing until they are rolled.
    #[inline]
    pub fn dice_for(self, label: u64) -> Dice {
        Dice(self.0.wrapping_add(label.wrapping_mul(0x9e37_79b9_7f4a_7c15)))
    }

    /// A number to seed another run with, or to name a thing by its hash.
    pub fn number(self) -> u64 {
        self.0
    }
}

/// The finaliser of Steele, Lea and Flood's SplitMix64.
#[inline]
fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// A stream of random numbers that is the same on every machine.
#[derive(Clone)]
pub struct Dice(u64);

impl Dice {
    /// A stream of its own for each seed, for trying out a commander or a battle model.
    pub fn seeded(seed: u64) -> Self {
        Key::new(seed).dice()
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        // Wang Yi's wyrand. It is spelt out because results must never change with the version of a crate.
        self.0 = self.0.wrapping_add(0x2d35_8dcc_aa6c_78a5);
        let spread = u128::from(self.0) * u128::from(self.0 ^ 0x8bb8_4b93_962e_acc9);
        spread as u64 ^ (spread >> 64) as u64
    }

    /// A whole number from 0 to `count - 1`, or 0 if `count` is 0. The bias is below `count` in 2^64.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }

    /// One roll of a die with this many sides, from 1.
    #[inline]
    pub fn roll(&mut self, sides: u32) -> u32 {
        self.below(sides as usize) as u32 + 1
    }

    /// A fair toss.
    #[inline]
    pub fn toss(&mut self) -> bool {
        self.bits() >> 63 == 1
    }

    /// A number strictly between 0 and 1.
    #[inline]
    pub fn uniform(&mut self) -> f64 {
        ((self.bits() >> 12) as i64 as f64 + 0.5) / (1u64 << 52) as f64
    }

    /// A number from 0 up to 1: coarser than [`Dice::uniform`], and quicker.
    #[inline(always)]
    pub(crate) fn fraction(&mut self) -> f32 {
        (self.bits() >> 40) as i32 as f32 / (1 << 24) as f32
    }

    /// True with this probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.uniform() < probability
    }

    /// Puts the items in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn streams_are_pinned() {
        let mut dice = Key::new(1).with(2).named("battle").dice();
        assert_eq!([dice.bits(), dice.bits()], [5380566847325498444, 11735705060389723022]);
    }

    #[test]
    fn neighbouring_keys_roll_independent_fair_dice() {
        assert_independent(|trial| [trial, trial + 1].map(|label| Key::new(1).with(label).dice()));
        assert_independent(|trial| {
            let first = Key::new(trial).dice_for(1);
            let mut second = first.clone();
            second.bits();
            [first, second]
        });
        for bit in [0, 8, 16, 24, 32, 35] {
            assert_independent(|trial| [0, 1 << bit].map(|label| Key::new(trial).dice_for(label)));
        }
    }

    fn assert_independent(two_dice: impl Fn(u64) -> [Dice; 2]) {
        let mut pairs = [0u32; 36];
        for trial in 0..72_000 {
            let [first, second] = two_dice(trial).map(|mut dice| dice.below(6));
            pairs[first * 6 + second] += 1;
        }
        let chi_squared: f64 = pairs.iter().map(|&seen| (f64::from(seen) - 2000.0).powi(2) / 2000.0).sum();
        assert!(chi_squared < 75.0, "{chi_squared} on 35 degrees of freedom");
    }
}
