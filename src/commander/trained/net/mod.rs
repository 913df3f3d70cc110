//! A policy's neural network. Each [`Fact`] picks a row of weights, the rows' sum is the hidden layer, and that gives
//! eight options their log odds. It is all whole numbers, so it is quick, and the same on every machine.

#[cfg(target_arch = "x86_64")]
mod avx2;

use super::facts::Fact;
use super::weights::{DOUBLING, LANES, Topic};
use bytemuck::cast;
use std::array::from_fn;
use std::ops::Range;
use wide::{i16x8, i32x4};

pub(crate) const NEURONS: usize = 32;
pub(crate) const EIGHTS: usize = NEURONS / 8;
/// A weight of this much is 1.
pub(crate) const ONE: f32 = 512.0;
/// No weight is further from 0, so that no output overflows.
pub(crate) const STRONGEST: i16 = 2047;
/// The most that a neuron fires by, for the same reason.
const LOUDEST: i16 = 16_383;
/// The neuron that always fires by 1, and so gives each option a bias.
pub(crate) const CONSTANT: usize = 0;
/// The least and the most that each neuron fires by.
const RANGE: [Neurons; 2] = {
    let mut range = [Neurons([0; NEURONS]), Neurons([LOUDEST; NEURONS])];
    (range[0].0[CONSTANT], range[1].0[CONSTANT]) = (ONE as i16, ONE as i16);
    range
};
/// The most that the network adds to log odds, or takes from them.
const SUREST: i16 = 24 * DOUBLING as i16;

/// So many facts' weights can't overflow, so they may be added in any order. Only the sum of the groups saturates.
const GROUP: usize = 8;

/// What a firing times a weight is shifted by, to make log odds.
const PRODUCT_BITS: i32 = ((ONE * ONE / DOUBLING) as u32).ilog2() as i32;

/// A number for each neuron of the hidden layer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(crate) struct Neurons(pub [i16; NEURONS]);

/// For each value of one fact.
type FactRows = [Neurons; Fact::VALUES];

/// Each topic has a part of its own: a row for each value of each fact, and then one for each option.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Net(pub Box<[Neurons; NET_ROWS]>);

pub(crate) const NET_ROWS: usize = STARTS[Topic::ALL.len()];

/// Each topic's first row, and then the end.
const STARTS: [usize; Topic::ALL.len() + 1] = {
    let (mut starts, mut topic) = ([0; _], 0);
    while topic < Topic::ALL.len() {
        starts[topic + 1] = starts[topic] + Topic::ALL[topic].facts() * Fact::VALUES + Topic::ALL[topic].options();
        topic += 1;
    }
    starts
};

impl Topic {
    /// How many facts its decisions rest on, in whole [groups](GROUP). Stored policies depend on the meaning and the order of each.
    pub(crate) const fn facts(self) -> usize {
        match self {
            Topic::Placement | Topic::Pace => 32,
            Topic::Order => 24,
            Topic::Shift => 64,
            Topic::Question => 8,
        }
    }

    #[inline(always)]
    pub(crate) const fn fact_rows(self) -> Range<usize> {
        STARTS[self as usize]..STARTS[self as usize] + self.facts() * Fact::VALUES
    }

    /// An order has one option, which is to fight.
    const fn options(self) -> usize {
        if matches!(self, Topic::Order) { 1 } else { LANES }
    }

    #[inline(always)]
    pub(crate) const fn option_rows(self) -> Range<usize> {
        self.fact_rows().end..self.fact_rows().end + self.options()
    }
}

impl Net {
    /// A network with no opinion, which can't learn either.
    pub fn silent() -> Self {
        Net(vec![Neurons([0; NEURONS]); NET_ROWS].try_into().expect("it has that length"))
    }

    /// Cuts its log odds to a quarter, so that it tries what it had ruled out. A half is too much left for a short course.
    pub fn soften(&mut self) {
        for row in Topic::ALL.into_iter().flat_map(Topic::option_rows) {
            self.0[row].0.iter_mut().for_each(|weight| *weight /= 4);
        }
    }

    /// How each neuron fires, and the log odds that follow.
    #[inline(always)]
    pub fn think<const N: usize>(&self, topic: Topic, facts: &[Fact; N]) -> (Neurons, i16x8) {
        debug_assert_eq!(N, topic.facts());
        let (rows, options) = (self.0[topic.fact_rows()].as_chunks().0, &self.0[topic.option_rows()]);
        let rows = rows.first_chunk::<N>().expect("a topic has rows for each of its facts");
        #[cfg(target_arch = "x86_64")]
        if crate::processor::is_newer() {
            // SAFETY: the processor has AVX2.
            #[allow(unsafe_code)]
            return unsafe { avx2::think(facts, rows, options) };
        }
        think(facts, rows, options)
    }
}

#[inline(never)]
fn think(facts: &[Fact], rows: &[FactRows], options: &[Neurons]) -> (Neurons, i16x8) {
    let mut sums = [i16x8::ZERO; EIGHTS];
    for (rows, facts) in rows.chunks(GROUP).zip(facts.chunks(GROUP)) {
        for (eight, sum) in sums.iter_mut().enumerate() {
            let weights = rows.iter().zip(facts).map(|(rows, fact)| rows[fact.value()].eights()[eight]);
            *sum = sum.saturating_add(weights.fold(i16x8::ZERO, |part, weights| part + weights));
        }
    }
    let firing: [i16x8; EIGHTS] =
        from_fn(|eight| sums[eight].max(RANGE[0].eights()[eight]).min(RANGE[1].eights()[eight]));
    let mut log_odds = [0; LANES];
    for (log_odds, row) in log_odds.iter_mut().zip(options) {
        let parts = firing.iter().zip(row.eights()).fold(i32x4::ZERO, |sum, (by, weights)| sum + by.dot(weights));
        *log_odds = (parts.reduce_add() >> PRODUCT_BITS).clamp((-SUREST).into(), SUREST.into()) as i16;
    }
    (Neurons(cast(firing)), i16x8::from_array(log_odds))
}

impl Neurons {
    #[inline(always)]
    pub fn eights(&self) -> [i16x8; EIGHTS] {
        cast(self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    #[test]
    fn facts_fire_neurons_and_neurons_sway_options() {
        let (mut net, topic) = (Net::silent(), Topic::Question);
        let (facts, options) = (topic.fact_rows().start, topic.option_rows().start);
        net.0[facts + 3].0[1..3].copy_from_slice(&[1024, 256]);
        net.0[facts + Fact::VALUES + 5].0[1..3].copy_from_slice(&[-256, -512]);
        net.0[options + 2].0[1..3].copy_from_slice(&[-1024, 2000]);
        let mut seen = [Fact::default(); 8];
        (seen[0], seen[1]) = (Fact::count(3), Fact::count(5));
        // One neuron fires by 2 - 0.5, and is heard -2 times over. The other stays silent.
        assert_eq!(net.think(topic, &seen).1.to_array(), [0, 0, -3 * DOUBLING as i16, 0, 0, 0, 0, 0]);
    }

    fn assert_alike<const N: usize>(net: &Net, topic: Topic, dice: &mut Dice) {
        let facts = [(); N].map(|()| Fact::count(dice.below(Fact::VALUES)));
        let (rows, options) = (net.0[topic.fact_rows()].as_chunks().0, &net.0[topic.option_rows()]);
        assert_eq!(net.think(topic, &facts), think(&facts, rows, options));
    }

    #[test]
    fn every_processor_thinks_alike() {
        let (mut net, mut dice) = (Net::silent(), Dice::seeded(1));
        for most in [40, 400, STRONGEST] {
            net.0.iter_mut().for_each(|row| row.0.fill_with(|| dice.below(2 * most as usize + 1) as i16 - most));
            for _ in 0..100 {
                assert_alike::<24>(&net, Topic::Order, &mut dice);
                assert_alike::<64>(&net, Topic::Shift, &mut dice);
            }
        }
    }

    #[test]
    fn the_strongest_weights_overflow_nothing() {
        let mut net = Net::silent();
        net.0.fill(Neurons([STRONGEST; NEURONS]));
        assert_eq!(net.think(Topic::Shift, &[Fact::default(); 64]).1, i16x8::splat(SUREST));
    }
}
