//! The tally behind `boxes.csv`: what happens in each box, and who scores there.

use super::sums::{Sums, add_counts, add_sums};
use super::{Tallies, Tally};
use crate::battle::Flag;
use crate::game::{BoxResult, Outcome};
use crate::scenario::{Domain, MAX_PLAYERS, Place, Player, Scenario, Surface};
use crate::stats::{Confidence, Estimate, Mean, Scale};
use serde::{Deserialize, Serialize};

/// Either coalition, or nobody.
const WINNERS: usize = 3;

/// One box, on land or at sea. Every figure is for a whole campaign, whether or not it got that far.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BoxFigures {
    pub place: Place,
    pub domain: Domain,
    /// By player.
    pub points: Vec<Estimate>,
    /// The chance of a battle.
    pub battles: Estimate,
    /// The chance of each result: for each side apart, where there are two and the result favours one.
    pub results: Vec<(BoxResult, Option<Player>, Estimate)>,
    /// The chance that nobody stood there, or that the campaign was over first.
    pub unplayed: Estimate,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Boxes {
    width: usize,
    boxes: usize,
    campaigns: u64,
    slots: Vec<Slot>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Slot {
    /// By result and winner.
    results: [[u64; WINNERS]; BoxResult::ALL.len()],
    /// By player, and last the awards that go to nobody.
    points: [Sums; MAX_PLAYERS + 1],
}

impl Boxes {
    pub fn new(scenario: &Scenario) -> Self {
        let matrix = &scenario.matrix;
        let slots = vec![Slot::default(); matrix.boxes() * (1 + usize::from(matrix.has_fleets()))];
        Boxes { width: matrix.width(), boxes: matrix.boxes(), campaigns: 0, slots }
    }

    #[inline]
    fn slot(&self, place: Place, domain: Domain) -> usize {
        domain as usize * self.boxes + place.line.index() * self.width + place.column.index()
    }

    /// How often a slot had a result that passes the test.
    fn count(&self, slot: usize, test: impl Fn(BoxResult, Option<Flag>) -> bool) -> u64 {
        let winners = [None, Some(Flag::First), Some(Flag::Second)];
        let kinds = BoxResult::ALL.into_iter().flat_map(|result| winners.map(|winner| (result, winner)));
        let passed = kinds.filter(|&(result, winner)| test(result, winner));
        passed.map(|(result, winner)| self.slots[slot].results[result as usize][winner_index(winner)]).sum()
    }
}

#[inline]
fn winner_index(winner: Option<Flag>) -> usize {
    winner.map_or(2, Flag::index)
}

impl Tally for Boxes {
    #[inline]
    fn record(&mut self, _: u64, outcomes: &[Outcome]) {
        self.campaigns += 1;
        for settled in outcomes[0].resolutions {
            let slot = self.slot(settled.place, settled.domain);
            let Slot { results, points } = &mut self.slots[slot];
            results[settled.result as usize][winner_index(settled.winner)] += 1;
            // The first round is made even with no scorer, which spares a branch that can't be predicted.
            let mut scorers = settled.scorers.0;
            loop {
                points[scorers.trailing_zeros() as usize].add(settled.award.halves());
                scorers &= scorers.wrapping_sub(1);
                if scorers == 0 {
                    break;
                }
            }
        }
    }

    fn merge(&mut self, other: &Self) {
        self.campaigns += other.campaigns;
        for (slot, more) in self.slots.iter_mut().zip(&other.slots) {
            add_counts(slot.results.as_flattened_mut(), more.results.as_flattened());
            add_sums(&mut slot.points, &more.points);
        }
    }
}

impl Tallies<Boxes> {
    /// Along each line in turn; a shared box has its troops, then its fleets.
    pub(super) fn figures(&self, scenario: &Scenario) -> Vec<BoxFigures> {
        let domains = |place: Place| match scenario.matrix.surface(place.column) {
            Surface::Land => &[Domain::Ground][..],
            Surface::Shared => &[Domain::Ground, Domain::Naval],
            Surface::Water => &[Domain::Naval],
        };
        let figures = |place| domains(place).iter().map(move |&domain| self.one_box(scenario, place, domain));
        scenario.matrix.places().flat_map(figures).collect()
    }

    fn one_box(&self, scenario: &Scenario, place: Place, domain: Domain) -> BoxFigures {
        let slot = self.blank.slot(place, domain);
        let share = |count: &dyn Fn(&Boxes) -> u64| {
            self.estimate(|boxes| Mean::of_share(count(boxes), boxes.campaigns), Scale::SHARE, Confidence::USUAL)
        };
        let most = f64::from(2 + scenario.matrix.modifier(place).max(0));
        let points = |player: Player| {
            let mean = |boxes: &Boxes| boxes.slots[slot].points[player.index()].over(boxes.campaigns);
            self.estimate(mean, Scale::counts(most).per(2.0), Confidence::USUAL)
        };
        let mut results = Vec::new();
        for result in BoxResult::ALL {
            let even = matches!(result, BoxResult::BothWithdrew | BoxResult::BothBluffed | BoxResult::Draw);
            if even || scenario.sides.len() > 2 {
                results.push((result, None, share(&|boxes| boxes.count(slot, |seen, _| seen == result))));
                continue;
            }
            for flag in Flag::BOTH {
                let chance = share(&|boxes| boxes.count(slot, |seen, winner| seen == result && winner == Some(flag)));
                results.push((result, Some(Player::new(flag.index())), chance));
            }
        }
        BoxFigures {
            place,
            domain,
            points: scenario.players().map(points).collect(),
            battles: share(&|boxes| boxes.count(slot, |result, _| result.is_battle())),
            results,
            unplayed: share(&|boxes| boxes.campaigns.saturating_sub(boxes.count(slot, |_, _| true))),
        }
    }
}
