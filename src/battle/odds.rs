//! The default model: one logistic roll, shifted by the odds.

use super::model::leadership;
use super::parameters::Reader;
use super::{Battle, BattleModel, BattleResult, Bonuses, Flag, Fortune, Profile};
use crate::dice::Dice;
use crate::processor::accelerated;
use std::any::Any;
use wide::f64x2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct OddsParameters {
    pub slope: f64,
    pub draw_band: f64,
    pub rout_edge: f64,
    pub winner_loss: f64,
    pub loser_loss: f64,
    pub rout_loss: f64,
    pub draw_loss: f64,
}

impl OddsParameters {
    /// Assumptions about tabletop play, not measurements.
    pub const TABLETOP: Self = OddsParameters {
        slope: 3.0,
        draw_band: 0.4,
        rout_edge: 2.5,
        winner_loss: 0.15,
        loser_loss: 0.30,
        rout_loss: 0.50,
        draw_loss: 0.20,
    };

    /// What `fit` makes of 239 land battles of 1600-1899.
    ///
    /// Contains information from the CDB90 Battle Dataset (Jeffrey B. Arnold, <https://github.com/jrnold/CDB90>;
    /// original data: US Army Concepts Analysis Agency), made available under the ODC Attribution License.
    const HISTORICAL: Self = OddsParameters {
        slope: 0.43,
        draw_band: 0.06,
        rout_edge: 1.66,
        winner_loss: 0.11,
        loser_loss: 0.18,
        rout_loss: 0.36,
        draw_loss: 0.15,
    };

    /// The largest `slope`, `draw_band` and `rout_edge`.
    pub const MOST: f64 = 50.0;

    /// The chance of each result for an army at these odds, by [`Fortune`].
    pub fn chances(&self, odds: f64) -> [f64; 5] {
        let cuts = [self.draw_band.max(self.rout_edge), self.draw_band];
        let below = |cut: f64| 1.0 / (1.0 + libm::exp(self.slope * libm::log(odds) - cut));
        let below = [0.0, below(-cuts[0]), below(-cuts[1]), below(cuts[1]), below(cuts[0]), 1.0];
        std::array::from_fn(|fortune| below[fortune + 1] - below[fortune])
    }

    /// The wins and half the draws of an army at these odds, as a share.
    pub fn score(&self, odds: f64) -> f64 {
        Fortune::ALL.into_iter().zip(self.chances(odds)).map(|(fortune, chance)| fortune.score() * chance).sum()
    }

    fn read(reader: &mut Reader, usual: Self) -> Self {
        let mut edge = |key, default, about| reader.real(key, default, 0.0..=Self::MOST, about);
        OddsParameters {
            slope: edge("slope", usual.slope, "How much the odds matter; 0 makes every battle a toss"),
            draw_band: edge("draw_band", usual.draw_band, "The edge up to which a battle is drawn"),
            rout_edge: edge("rout_edge", usual.rout_edge, "The edge past which a win is a rout"),
            winner_loss: reader.share("winner_loss", usual.winner_loss, "The share that a winner loses at even odds"),
            loser_loss: reader.share("loser_loss", usual.loser_loss, "The share that a loser loses at even odds"),
            rout_loss: reader.share("rout_loss", usual.rout_loss, "The share that a routed side loses at even odds"),
            draw_loss: reader.share("draw_loss", usual.draw_loss, "The share that each loses in a draw at even odds"),
        }
    }
}

/// Works with e^edge, which spares two logarithms a battle.
#[derive(Clone, Copy)]
pub(crate) struct Odds {
    parameters: OddsParameters,
    bonuses: Bonuses,
    /// The slope, where it is small and whole, so that multiplying can stand in for a power.
    whole_slope: Option<u8>,
    decisive: f64,
    crushing: f64,
    /// For a draw, a win and a rout, and by who is ahead: the shares lost at even odds, and the most that they can be.
    tolls: [[[f64x2; 2]; 2]; 3],
}

impl Odds {
    pub(super) fn tabletop(reader: &mut Reader) -> Self {
        Odds::new(OddsParameters::read(reader, OddsParameters::TABLETOP), Bonuses::read(reader))
    }

    pub(super) fn historical(reader: &mut Reader) -> Self {
        Odds::new(OddsParameters::read(reader, OddsParameters::HISTORICAL), Bonuses::read(reader))
    }

    fn new(parameters: OddsParameters, bonuses: Bonuses) -> Self {
        let OddsParameters { draw_loss, winner_loss, loser_loss, rout_loss, .. } = parameters;
        let toll = |ahead: f64, behind: f64, most_behind: f64| {
            [[[ahead, behind], [0.5, most_behind]], [[behind, ahead], [most_behind, 0.5]]]
                .map(|toll| toll.map(f64x2::from_array))
        };
        Odds {
            tolls: [
                toll(draw_loss, draw_loss, 0.5),
                toll(winner_loss, loser_loss, 1.0),
                toll(winner_loss, rout_loss, 1.0),
            ],
            parameters,
            bonuses,
            whole_slope: (0..8).find(|&whole| f64::from(whole) == parameters.slope),
            decisive: libm::exp(parameters.draw_band),
            crushing: libm::exp(parameters.rout_edge),
        }
    }

    #[inline(always)]
    fn advantage(&self, ratio: f64) -> f64 {
        match self.whole_slope {
            Some(slope) => {
                let (square, factor) = (ratio * ratio, |bit: u8, power| if slope & bit != 0 { power } else { 1.0 });
                factor(1, ratio) * factor(2, square) * factor(4, square * square)
            }
            None => libm::pow(ratio, self.parameters.slope),
        }
    }

    /// A model, if it is this one and puts no general at risk.
    pub fn bare(model: &dyn BattleModel) -> Option<Odds> {
        (model as &dyn Any).downcast_ref::<Odds>().filter(|odds| odds.bonuses.general_risk == 0.0).copied()
    }

    #[inline(always)]
    pub fn leadership(&self, has_general: bool) -> f64 {
        leadership(self.bonuses.general_bonus, has_general)
    }

    /// The result between armies of these powers, and the share that each loses. `losses` is the ground's.
    #[inline(always)]
    pub fn decide(&self, powers: [f64; 2], losses: f64, dice: &mut Dice) -> (BattleResult, [f64; 2]) {
        let against = f64x2::from_array([powers[1], powers[0]]) / f64x2::from_array(powers);
        let luck = dice.uniform();
        let (first, second) = (self.advantage(against.as_array()[1]) * luck, 1.0 - luck);
        let ahead = Flag::first_if(first > second);
        let (more, less) = if first > second { (first, second) } else { (second, first) };
        let decided = more > less * self.decisive;
        let grade = usize::from(decided) + usize::from(decided & (more > less * self.crushing));

        let [base, most] = self.tolls[grade][ahead.index()];
        let shares = (base * (against.sqrt() * losses)).fast_min(most);
        ([BattleResult::Draw, BattleResult::Win(ahead), BattleResult::Rout(ahead)][grade], shares.to_array())
    }

    #[inline(always)]
    fn roll(&self, battle: &mut Battle, dice: &mut Dice) -> BattleResult {
        let (result, shares) = self.decide(self.bonuses.powers(battle), battle.field.losses, dice);
        battle.armies.iter_mut().zip(shares).for_each(|(army, share)| army.set_share_lost(share));
        battle.risk_generals(self.bonuses.general_risk, dice);
        result
    }
}

impl BattleModel for Odds {
    fn fight(&self, battle: &mut Battle, dice: &mut Dice) -> BattleResult {
        accelerated(
            #[inline(always)]
            || self.roll(battle, dice),
        )
    }

    fn narrate(&self, battle: &mut Battle, dice: &mut Dice, story: &mut Vec<String>) -> BattleResult {
        let OddsParameters { slope, draw_band, rout_edge, .. } = self.parameters;
        let ([first, second], luck) = (self.bonuses.powers(battle), dice.clone().uniform());
        let (odds, luck) = (slope * libm::log(first / second), libm::log(luck / (1.0 - luck)));
        let [first, second] = [first, second].map(|power| format!("{power:.*}", if power < 10.0 { 2 } else { 0 }));
        story.push(format!("A has power {first} and B {second}, which gives A an edge of {odds:+.2}."));
        story.push(format!("Luck adds {luck:+.2}, to make {:+.2}.", odds + luck));
        story.push(format!("Up to {draw_band} either way is a draw, and past {rout_edge} a rout."));
        self.fight(battle, dice)
    }

    fn profile(&self) -> Profile {
        Profile::of_ratios(self.bonuses)
    }
}

#[cfg(test)]
mod tests {
    use crate::battle::{Flag, Fortune, Matchup, build};
    use crate::dice::Dice;

    #[test]
    fn results_and_losses_follow_the_formula() {
        for (name, slope, draw_band, rout_edge) in [("odds", 3.0, 0.4, 2.5), ("historical", 0.43, 0.06, 1.66)] {
            let model = build(name, &toml::Table::new()).unwrap();
            let matchup = Matchup { generals: [1, 0], ..Matchup::new([1200, 1000]) };
            let tally = matchup.tally(&*model, 100_000, &mut Dice::seeded(1));
            let mut so_far = 0.0;
            for (fortune, cut) in Fortune::ALL.into_iter().zip([-rout_edge, -draw_band, draw_band, rout_edge]) {
                so_far += tally.share(fortune);
                let expected = 1.0 / (1.0 + f64::exp(slope * f64::ln(1.32) - cut));
                assert!((so_far - expected).abs() < 0.005, "{name}, {fortune:?}: {so_far}, not {expected}");
            }
        }
    }

    #[test]
    fn losses_are_the_base_times_the_root_of_the_odds_and_capped() {
        let model = build("odds", &"slope = 0".parse().unwrap()).unwrap();
        let mean_losses = |figures, flag: Flag| {
            let tally = Matchup::new(figures).tally(&*model, 200, &mut Dice::seeded(1));
            [0, 1, 2, 3, 4].map(|fortune| tally.lost[fortune][flag.index()] / u128::from(tally.battles[fortune]))
        };
        assert_eq!(mean_losses([100, 100], Flag::First), [50, 30, 20, 15, 15]);
        assert_eq!(mean_losses([10, 10], Flag::First), [5, 3, 2, 2, 2]);
        assert_eq!(mean_losses([900, 100], Flag::First), [150, 90, 60, 45, 45]);
        assert_eq!(mean_losses([900, 100], Flag::Second), [45, 45, 50, 90, 100]);
    }
}
