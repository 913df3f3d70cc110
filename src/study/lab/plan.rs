//! How long to play, and why play stopped.

use super::Lab;
use crate::commander::Spec;
use crate::sim::Reading;
use crate::stats;

/// What the tallies are sure to hold.
pub(crate) const MOST_CAMPAIGNS: u64 = 1_000_000_000_000;
/// A precision adds no trainings past this.
pub(crate) const MOST_TRAININGS: usize = 64;

/// Before this many campaigns, a margin is itself too rough to stop on.
const FIRST_LOOK: u64 = 1000;
const MOST_FOR_SLOW_COMMANDERS: u64 = 2000;
const MOST_FOR_SLOW_BATTLES: u64 = 20_000;

/// Why play stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// A fixed count was reached.
    Counted,
    Precise,
    /// The first side's interval left the range of interest.
    Outside,
    /// The campaigns ran out before the precision was reached.
    CampaignCap,
    /// What is left of the margin is the spread between trainings, which more campaigns can't shrink.
    TrainingNoise,
    /// There were campaigns enough for the precision, but an interval over so few trainings is far wider.
    FewTrainings,
    Interrupted,
}

/// When to stop playing. It depends on no clock, so play stops at the same count on every machine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plan {
    first: u64,
    most: u64,
    pub(super) precision: Option<f64>,
    /// Whether the precision is the user's own, and so worth more trainings.
    pub(super) insists: bool,
    interest: Option<(f64, f64)>,
}

impl Plan {
    pub fn fixed(campaigns: u64) -> Self {
        let most = campaigns.max(1);
        Plan { first: most, most, precision: None, insists: false, interest: None }
    }

    /// Until every side's margin is at most `precision`, with at least `first` campaigns and at most `most`.
    pub fn to(precision: f64, first: u64, most: u64) -> Self {
        Plan { first, precision: Some(precision), ..Plan::fixed(most) }
    }

    /// Also stops once the first side's interval lies wholly outside this range.
    pub fn or_outside(self, low: f64, high: f64) -> Self {
        Plan { interest: Some((low, high)), ..self }
    }

    /// The most campaigns that it plays.
    pub fn most(self) -> u64 {
        self.most
    }

    pub(super) fn looks(self) -> impl Iterator<Item = u64> {
        stats::looks(self.first, self.most)
    }

    /// About how many campaigns it takes, if each scatters as a fair toss does.
    pub fn likely(self) -> u64 {
        self.look_for(self.precision.map_or(f64::INFINITY, |precision| precision.powi(-2)))
    }

    /// About how many campaigns it takes, going by these readings after so many.
    pub(super) fn projected(self, readings: &[Reading], campaigns: u64) -> u64 {
        // Play stops for want of trainings once the pooled margin is half the precision.
        let telling =
            |it: &Reading| if self.insists { it.dice_margin.min(2.0 * it.pooled_margin) } else { it.dice_margin };
        let widest = readings.iter().map(telling).fold(0.0, f64::max);
        let needed = |precision: f64| campaigns as f64 * (widest / precision).powi(2);
        self.look_for(self.precision.map_or(f64::INFINITY, needed))
    }

    fn look_for(self, campaigns: f64) -> u64 {
        self.looks().find(|&look| look as f64 >= campaigns).unwrap_or(self.most)
    }

    /// Whether to stop at this look. There is a reading for each player.
    pub(super) fn judge(self, readings: &[Reading], campaigns: u64) -> Option<End> {
        let Some(precision) = self.precision else { return Some(End::Counted) };
        let first = readings[0].estimate;
        let open = || readings.iter().filter(|reading| reading.estimate.margin() > precision);
        let dice_are_spent = |it: &Reading| it.dice_margin <= (precision / 2.0).max(it.estimate.margin() / 3.0);
        // Two trainings widen the dice's margin more than sixfold, which takes 40 times the campaigns to undo.
        let lacks_trainings = |it: &Reading| it.pooled_margin <= precision / 2.0 && it.dice_margin > precision;
        if open().next().is_none() {
            Some(End::Precise)
        } else if self.interest.is_some_and(|(low, high)| first.high < low || first.low > high) {
            Some(End::Outside)
        } else if open().all(dice_are_spent) {
            Some(End::TrainingNoise)
        } else if self.insists && open().all(|it| dice_are_spent(it) || lacks_trainings(it)) {
            Some(End::FewTrainings)
        } else {
            (campaigns >= self.most).then_some(End::CampaignCap)
        }
    }

    /// How many trainings to try next, after so many ended like this.
    pub(super) fn more_trainings(self, end: End, readings: &[Reading], trainings: usize) -> Option<usize> {
        let precision =
            self.precision.filter(|_| self.insists && matches!(end, End::TrainingNoise | End::FewTrainings))?;
        let widest = readings.iter().map(|reading| reading.estimate.margin()).fold(0.0, f64::max);
        let needed = (trainings as f64 * (widest / precision) * (widest / precision)).ceil() as usize;
        (trainings < MOST_TRAININGS).then(|| needed.max(trainings + trainings.div_ceil(2)).min(MOST_TRAININGS))
    }
}

impl Lab<'_> {
    /// A study's usual plan, unless the user has asked for a count or a precision.
    pub fn plan(&self, usual: Plan) -> Plan {
        let asked = match (self.precision, self.campaigns) {
            (Some(precision), most) => {
                Plan { insists: true, ..Plan::to(precision, FIRST_LOOK, most.unwrap_or(MOST_CAMPAIGNS)) }
            }
            (None, Some(campaigns)) => Plan::fixed(campaigns),
            (None, None) if self.commanders.iter().any(Spec::is_slow) => {
                Plan { most: usual.most.min(MOST_FOR_SLOW_COMMANDERS), ..usual }
            }
            (None, None) if self.slow_battles => Plan { most: usual.most.min(MOST_FOR_SLOW_BATTLES), ..usual },
            (None, None) => usual,
        };
        Plan { interest: usual.interest, ..asked }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{Estimate, Mean, Scale};

    fn reading(margin: f64, dice_margin: f64) -> [Reading; 1] {
        let estimate = Estimate { value: 0.5, low: 0.5 - margin, high: 0.5 + margin, n: 1 };
        [Reading { estimate, dice_margin, pooled_margin: dice_margin }]
    }

    #[test]
    fn play_goes_on_only_while_campaigns_can_help() {
        let plan = Plan::to(0.01, 100, 1000);
        assert_eq!(plan.judge(&reading(0.009, 0.009), 100), Some(End::Precise));
        assert_eq!(plan.judge(&reading(0.02, 0.02), 100), None);
        assert_eq!(plan.judge(&reading(0.02, 0.02), 1000), Some(End::CampaignCap));
        assert_eq!(plan.judge(&reading(0.02, 0.005), 100), Some(End::TrainingNoise));
        assert_eq!(plan.or_outside(0.53, 0.6).judge(&reading(0.02, 0.02), 100), Some(End::Outside));
    }

    #[test]
    fn campaigns_are_not_played_to_make_up_for_too_few_trainings() {
        let plan = Plan { insists: true, ..Plan::to(0.002, FIRST_LOOK, MOST_CAMPAIGNS) };
        // Trainings that all score just about 0.5, so that the dice alone set them apart.
        let stop = |trainings: u64| {
            plan.looks().find_map(|campaigns| {
                let each = campaigns / trainings;
                let wins = |training| each / 2 + training % 2 * each.isqrt();
                let samples = (0..trainings).map(|training| Mean::of_share(wins(training), each));
                Some((plan.judge(&[Reading::of(samples, Scale::SHARE)], campaigns)?, campaigns))
            })
        };
        assert!(matches!(stop(2), Some((End::FewTrainings, ..1_500_000))), "{:?}", stop(2));
        assert!(matches!(stop(8), Some((End::Precise, _))), "{:?}", stop(8));
    }

    #[test]
    fn only_the_users_own_precision_adds_trainings_and_only_up_to_the_cap() {
        let (usual, noisy) = (Plan::to(0.125, 100, 1000), reading(0.25, 0.01));
        let insistent = Plan { insists: true, ..usual };
        assert_eq!(usual.more_trainings(End::TrainingNoise, &noisy, 8), None);
        assert_eq!(insistent.more_trainings(End::TrainingNoise, &noisy, 8), Some(32));
        assert_eq!(insistent.more_trainings(End::FewTrainings, &noisy, 2), Some(8));
        assert_eq!(insistent.more_trainings(End::TrainingNoise, &noisy, 32), Some(MOST_TRAININGS));
        assert_eq!(insistent.more_trainings(End::TrainingNoise, &noisy, MOST_TRAININGS), None);
    }
}
