//! Fights one battle many times over, away from any campaign.

use super::{Army, Battle, BattleModel, Battlefield, Flag, Fortune, Pools, Unit};
use crate::dice::{Dice, Key};
use crate::stats::{Confidence, Estimate, Mean, Scale, estimate};
use rayon::prelude::*;

/// The most battles between two calls of a [`GoOn`].
const BATCH: u64 = 2000;

/// Hears that so many more battles are fought, and says whether to go on.
pub(crate) type GoOn<'a> = dyn Fn(u64) -> bool + Sync + 'a;

/// Two armies of one counter each, by [`Flag::index`], and their ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Matchup {
    pub figures: [u32; 2],
    pub quality: [f64; 2],
    pub generals: [u32; 2],
    pub field: Battlefield,
}

impl Matchup {
    /// Ordinary troops on open ground.
    pub fn new(figures: [u32; 2]) -> Self {
        Matchup { figures, quality: [1.0; 2], generals: [0; 2], field: Battlefield::default() }
    }

    /// The first army's figures over the second's.
    pub fn odds(&self) -> f64 {
        f64::from(self.figures[0]) / f64::from(self.figures[1])
    }

    pub fn battle(&self) -> Battle {
        let army = |army: usize| {
            let unit = Unit::new(Pools { rest: self.figures[army], pursuers: 0 }, self.quality[army]);
            Army::new([unit], self.generals[army])
        };
        Battle { armies: [army(0), army(1)], field: self.field }
    }

    /// A tally in batches that each have their own luck, so that it is the same on any number of threads.
    ///
    /// `None` if `go_on` calls the work off.
    pub fn tally_on_all_threads(&self, model: &dyn BattleModel, battles: u64, key: Key, go_on: &GoOn) -> Option<Tally> {
        let fight =
            |batch: u64| Some(self.tally_batch(model, battles, key, batch)).filter(|tally| go_on(tally.count()));
        (0..battles.div_ceil(BATCH)).into_par_iter().map(fight).try_reduce(Tally::default, |a, b| Some(a.plus(b)))
    }

    /// The same tally.
    pub fn tally_on_one_thread(&self, model: &dyn BattleModel, battles: u64, key: Key) -> Tally {
        let batches = (0..battles.div_ceil(BATCH)).map(|batch| self.tally_batch(model, battles, key, batch));
        batches.fold(Tally::default(), Tally::plus)
    }

    /// Whether the model fights just as it would on open ground, as far as some battles can show.
    pub fn ground_is_ignored_by(&self, model: &dyn BattleModel) -> bool {
        // At any one odds, a table may show nothing.
        let near = [2, 3, 4, 6, 8].map(|quarters| {
            let figures = [(self.figures[1] * quarters).div_ceil(4), self.figures[1]];
            Matchup { figures, quality: [self.quality[1]; 2], ..*self }
        });
        let is_alike = |&matchup: &Matchup| {
            let tally = |field| Matchup { field, ..matchup }.tally_on_one_thread(model, 200, Key::default());
            tally(self.field) == tally(Battlefield::default())
        };
        self.field != Battlefield::default() && near.iter().chain([self]).all(is_alike)
    }

    fn tally_batch(&self, model: &dyn BattleModel, battles: u64, key: Key, batch: u64) -> Tally {
        self.tally(model, BATCH.min(battles - batch * BATCH), &mut key.with(batch).dice())
    }

    pub fn tally(&self, model: &dyn BattleModel, battles: u64, dice: &mut Dice) -> Tally {
        let mut tally = Tally::default();
        let (fresh, mut battle) = (self.battle(), self.battle());
        for _ in 0..battles {
            // A model of the user's own may have put other armies or ground in place of these.
            for (army, fresh) in battle.armies.iter_mut().zip(&fresh.armies) {
                army.units.clone_from(&fresh.units);
                (army.generals, army.generals_lost) = (fresh.generals, 0);
            }
            battle.field = fresh.field;
            let fortune = Fortune::of(model.fight(&mut battle, dice), Flag::First);
            tally.battles[fortune as usize] += 1;
            let lost = |army: usize| battle.armies[army].units.first().map_or(0, |unit| unit.lost.rest);
            let lost = [0, 1].map(|army| u128::from(lost(army).min(self.figures[army])));
            add(&mut tally.lost[fortune as usize], &lost);
            add(&mut tally.products[fortune as usize], &[lost[0] * lost[0], lost[1] * lost[1], lost[0] * lost[1]]);
        }
        tally
    }
}

/// How some battles went, as the first army sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    /// By [`Fortune`].
    pub battles: [u64; 5],
    /// Figures, by [`Fortune`] and army.
    pub lost: [[u128; 2]; 5],
    /// By [`Fortune`]: each army's figures lost squared, and then the one's times the other's.
    pub products: [[u128; 3]; 5],
}

impl Tally {
    fn plus(mut self, other: Tally) -> Tally {
        add(&mut self.battles, &other.battles);
        add(self.lost.as_flattened_mut(), other.lost.as_flattened());
        add(self.products.as_flattened_mut(), other.products.as_flattened());
        self
    }

    pub fn count(&self) -> u64 {
        self.battles.iter().sum()
    }

    pub fn share(&self, fortune: Fortune) -> f64 {
        self.battles[fortune as usize] as f64 / self.count() as f64
    }

    /// The first army's wins and half the draws, as a share.
    pub fn score(&self) -> f64 {
        Fortune::ALL.into_iter().map(|fortune| fortune.score() * self.share(fortune)).sum()
    }

    /// The battles that an army won, routs included.
    pub fn wins(&self, army: Flag) -> u64 {
        let won = Fortune::ALL.into_iter().filter(|fortune| fortune.result(Flag::First).winner() == Some(army));
        won.map(|fortune| self.battles[fortune as usize]).sum()
    }

    /// Either army's score, with its interval.
    pub fn score_estimate(&self, army: Flag) -> Estimate {
        let [wins, draws] = [self.wins(army), self.battles[Fortune::Draw as usize]].map(i128::from);
        let halves = Mean::from_sums(self.count(), 2 * wins + draws, 4 * wins + draws);
        estimate([halves], Scale::SHARE.per(2.0), Confidence::USUAL)
    }

    /// The variance of one battle's score.
    pub fn score_variance(&self) -> f64 {
        let gap = |fortune: Fortune| fortune.score() - self.score();
        Fortune::ALL.into_iter().map(|fortune| gap(fortune) * gap(fortune) * self.share(fortune)).sum()
    }

    /// The figures that an army lost in all the battles together.
    pub fn figures_lost(&self, flag: Flag) -> u128 {
        self.lost.iter().map(|lost| lost[flag.index()]).sum()
    }

    /// The same, with each battle's loss squared.
    pub fn squares_lost(&self, flag: Flag) -> u128 {
        self.products.iter().map(|products| products[flag.index()]).sum()
    }
}

fn add<T: Copy + std::ops::AddAssign>(sums: &mut [T], more: &[T]) {
    sums.iter_mut().zip(more).for_each(|(sum, &more)| *sum += more);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::BattleResult;

    /// Strikes the second army off its list, and takes more from the first than it has.
    struct Careless;

    impl BattleModel for Careless {
        fn fight(&self, battle: &mut Battle, _: &mut Dice) -> BattleResult {
            assert_eq!(battle.armies[1].figures(), 20);
            battle.armies[1].units.clear();
            battle.armies[0].units[0].lost = Pools { rest: u32::MAX, pursuers: u32::MAX };
            BattleResult::Draw
        }
    }

    #[test]
    fn a_careless_model_gets_fresh_armies_and_can_take_no_more_than_they_have() {
        let tally = Matchup::new([10, 20]).tally(&Careless, 3, &mut Dice::seeded(1));
        assert_eq!(Flag::BOTH.map(|flag| tally.figures_lost(flag)), [30, 0]);
    }
}
