//! Rounds of attrition under a mix of Lanchester's linear and square laws.

use super::model::reaches;
use super::parameters::Reader;
use super::{Battle, BattleModel, BattleResult, Bonuses, Flag, Profile};
use crate::dice::Dice;

pub(super) struct Lanchester {
    exponent: f64,
    attrition: f64,
    luck: f64,
    rounds: u32,
    break_loss: f64,
    rout_ratio: f64,
    bonuses: Bonuses,
}

impl Lanchester {
    pub fn read(reader: &mut Reader) -> Self {
        Lanchester {
            exponent: reader.real("exponent", 1.5, 1.0..=2.0, "1 is the linear law, 2 the square law"),
            attrition: reader.share("attrition", 0.06, "The share that each of two equal armies loses in a round"),
            luck: reader.share("luck", 1.0, "How far a round's losses stray from their mean, as a share of it"),
            rounds: reader.whole("rounds", 6, 1..=1000, "The rounds after which the battle is drawn"),
            break_loss: reader.real("break_loss", 0.3, 0.01..=1.0, "The share lost at which an army breaks"),
            rout_ratio: reader.real(
                "rout_ratio",
                2.0,
                1.0..=1000.0,
                "It is a rout if the loser's share lost is this many times the winner's",
            ),
            bonuses: Bonuses::read(reader),
        }
    }

    /// The ratio of the armies' numbers, as far as it tells: 1 under the linear law, all of it under the square law.
    fn concentration(&self, ratio: f64) -> f64 {
        match self.exponent {
            1.0 => 1.0,
            1.5 => ratio.sqrt(),
            2.0 => ratio,
            exponent => libm::pow(ratio, exponent - 1.0),
        }
    }

    /// Each army's share lost when one breaks or the rounds run out.
    fn wear_down(
        &self,
        figures: [f64; 2],
        powers: [f64; 2],
        dice: &mut Dice,
        mut watch: impl FnMut(u32, [f64; 2]),
    ) -> ([f64; 2], Option<Flag>) {
        // Split evenly between hitting harder and being hit less, so that only the ratio of powers matters.
        let advantage = (powers[0] / powers[1]).sqrt();
        let mut lost = [0.0; 2];
        for round in 1..=self.rounds {
            let standing = lost.map(|lost| 1.0 - lost);
            let numbers = figures[0] * standing[0] / (figures[1] * standing[1]);
            let edge = advantage * self.concentration(numbers).sqrt();
            let contact = self.attrition * (standing[0] * standing[1]).sqrt();
            let tolls =
                [1.0 / edge, edge].map(|edge| contact * edge * (1.0 + self.luck * (2.0 * dice.uniform() - 1.0)));
            // The round stops at the moment that the first army breaks.
            let lasts = [0, 1].map(|army| (self.break_loss - lost[army]) / tolls[army]);
            let time = lasts[0].min(lasts[1]).min(1.0);
            lost = [0, 1].map(|army| (lost[army] + tolls[army] * time).min(1.0));
            watch(round, lost);
            if lasts[0].min(lasts[1]) <= 1.0 {
                return (lost, Flag::with_more(lasts));
            }
        }
        (lost, None)
    }

    fn play(&self, battle: &mut Battle, dice: &mut Dice, watch: impl FnMut(u32, [f64; 2])) -> BattleResult {
        let figures = [0, 1].map(|army| battle.armies[army].figures() as f64);
        let (lost, winner) = self.wear_down(figures, self.bonuses.powers(battle), dice, watch);
        battle.settle(lost, self.bonuses.general_risk, dice);
        match winner {
            None => BattleResult::Draw,
            Some(winner) if reaches(lost[winner.enemy().index()], self.rout_ratio * lost[winner.index()]) => {
                BattleResult::Rout(winner)
            }
            Some(winner) => BattleResult::Win(winner),
        }
    }
}

impl BattleModel for Lanchester {
    fn fight(&self, battle: &mut Battle, dice: &mut Dice) -> BattleResult {
        self.play(battle, dice, |_, _| {})
    }

    fn narrate(&self, battle: &mut Battle, dice: &mut Dice, story: &mut Vec<String>) -> BattleResult {
        self.play(battle, dice, |round, lost| {
            story.push(format!(
                "After round {round}, A has lost {:.0}% and B {:.0}%.",
                100.0 * lost[0],
                100.0 * lost[1]
            ));
        })
    }

    fn profile(&self) -> Profile {
        Profile::of_ratios(self.bonuses)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn without_luck(typed: &str) -> Lanchester {
        Lanchester::read(&mut Reader::new(
            &format!("luck = 0\nattrition = 0.002\nrounds = 1000\n{typed}").parse().unwrap(),
        ))
    }

    #[test]
    fn it_keeps_lanchesters_invariant_for_any_exponent() {
        for exponent in [1.0, 1.3, 1.5, 2.0] {
            let (figures, quality) = ([300.0, 200.0], [1.0, 1.2]);
            let powers = [figures[0] * quality[0], figures[1] * quality[1]];
            let model = without_luck(&format!("exponent = {exponent}"));
            let (lost, winner) = model.wear_down(figures, powers, &mut Dice::seeded(1), |_, _| {});
            let spent = |army: usize| {
                quality[army] * f64::powf(figures[army], exponent) * (1.0 - f64::powf(1.0 - lost[army], exponent))
            };
            assert!((spent(0) / spent(1) - 1.0).abs() < 0.005, "{exponent}: {lost:?}");
            assert!((lost[1] - 0.3).abs() < 1e-9);
            assert_eq!(winner, Some(Flag::First));
        }
    }

    #[test]
    fn armies_that_break_together_draw() {
        assert_eq!(without_luck("").wear_down([9.0; 2], [9.0; 2], &mut Dice::seeded(1), |_, _| {}).1, None);
    }
}
