//! How the primers are learnt: in rounds, each on made-up scenarios of its own.

use super::course::Course;
use super::judge::net::{BREADTH, FACTS};
use super::made_up::made_up;
use super::method::{Method, between};
use super::school::{School, Seat};
use crate::commander::trained::net::{NEURONS, Net, Neurons, ONE};
use crate::commander::trained::{Fact, Lore, Topic};
use crate::dice::Key;
use std::ops::Range;

/// Pairs are for its start and its end.
pub(super) struct Stage {
    pub rounds: Range<u64>,
    pub fleets: bool,
    /// For each round.
    pub courses: u64,
    pub campaigns: u64,
    pub batch: u64,
    pub rates: (f32, f32),
    /// What temperatures are multiplied by.
    pub warmths: (f32, f32),
    pub patience: (f32, f32),
    pub judge_rates: (f32, f32),
}

pub(super) const FIRST: Stage = Stage {
    rounds: 0..32,
    fleets: false,
    courses: 210,
    campaigns: 150_000,
    batch: 256,
    rates: (0.014, 0.01),
    warmths: (2.2, 1.2),
    patience: (0.85, 0.85),
    judge_rates: (0.01, 0.01),
};
pub(super) const SECOND: Stage =
    Stage { rounds: 32..112, batch: 512, rates: (0.011, 0.002), warmths: (1.3, 0.9), ..FIRST };
/// The judge has its network from here on, and is trusted more as that learns. It ends with the primer for land campaigns.
pub(super) const THIRD: Stage = Stage {
    rounds: 112..136,
    rates: (0.007, 0.002),
    warmths: (1.0, 0.9),
    patience: (0.85, 0.65),
    judge_rates: (0.006, 0.002),
    ..SECOND
};
pub(super) const AT_SEA: Stage = Stage {
    rounds: 136..166,
    fleets: true,
    campaigns: 75_000,
    batch: 256,
    rates: (0.011, 0.003),
    warmths: (3.0, 1.0),
    ..THIRD
};

/// Where learning starts from nothing. Each neuron has a random slope for each fact, and a faint say in each option.
pub(super) fn beginner(luck: Key) -> Lore {
    let (mut net, mut dice) = (Net::silent(), luck.dice());
    let mut draw = |most: f32| most * ONE * (2.0 * dice.fraction() - 1.0);
    for topic in Topic::ALL {
        for rows in net.0[topic.fact_rows()].chunks_mut(Fact::VALUES) {
            let slopes = [(); NEURONS].map(|()| draw(0.035));
            for (row, value) in rows.iter_mut().zip(-6i8..) {
                row.0 = slopes.map(|slope| (slope * f32::from(value)).round() as i16);
            }
        }
        net.0[topic.option_rows()].iter_mut().for_each(|row| row.0.fill_with(|| draw(0.05).round() as i16));
    }
    Lore::of(Some(net))
}

/// The same for the judge's network, whose neurons speak for and against by turns.
pub(super) fn beginning_judge(luck: Key) -> Vec<Neurons> {
    let (mut rows, mut dice) = (Vec::new(), luck.named("judge").dice());
    for _ in 0..FACTS {
        let slopes = [(); BREADTH].map(|()| [(); NEURONS].map(|()| 0.03 * ONE * (2.0 * dice.fraction() - 1.0)));
        for value in (-6i8..).take(Fact::VALUES) {
            rows.extend(slopes.map(|slopes| Neurons(slopes.map(|slope| (slope * f32::from(value)).round() as i16))));
        }
    }
    rows.extend([Neurons(std::array::from_fn(|neuron| [1, -1][neuron % 2] * (0.1 * ONE) as i16)); 2 * BREADTH]);
    rows
}

impl Stage {
    pub fn learn(&self, lore: Lore, luck: Key) -> Lore {
        self.rounds.clone().fold(lore, |lore, round| self.learn_round(lore, round, luck.with(round)))
    }

    fn learn_round(&self, lore: Lore, round: u64, key: Key) -> Lore {
        let course = |course| Course::new(&made_up(course, self.fleets, &mut key.with(course).dice()));
        let courses: Vec<_> = (0..self.courses).map(course).collect();
        let mut school = School::new(vec![lore], vec![Seat::Pupil(0), Seat::Pupil(0)], self.method(round));
        school.study(&courses, self.campaigns, key.named("campaigns"), &()).unwrap();
        school.lore(0)
    }

    fn method(&self, round: u64) -> Method {
        let done = (round - self.rounds.start) as f32 / (self.rounds.end - self.rounds.start) as f32;
        let (rate, warmth) = (between(self.rates, done), between(self.warmths, done));
        Method {
            batch: self.batch,
            rates: (rate, rate),
            net_pace: 1.0,
            table_pace: 0.0,
            whims: (0.25, 0.25),
            patience: between(self.patience, done),
            judge_rate: between(self.judge_rates, done),
            temperatures: [0.004, 0.001, 0.0014, 0.0004, 0.0004].map(|least| least * warmth),
            cooling: 1.0,
            memory: 0.1,
            ..Method::SELF_PLAY
        }
    }
}
