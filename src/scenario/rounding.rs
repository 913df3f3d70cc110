//! Where counting in whole figures may spoil what a designer meant.

use super::{BATTLE_REACH, Force, Scenario, Side};
use crate::form::Fault;

/// The longest rest after a battle [3.2.2.4].
const MOST_STEPS: u32 = 1 + BATTLE_REACH as u32;
/// The pursuit die's best roll [7].
const BEST_ROLL: f64 = 6.0;

/// In a counter with fewer figures than this, one figure is about as much as a won battle costs.
const FEW_FIGURES: u32 = 8;
/// What follows from that, and the remedy.
pub(super) const COARSE: (&str, &str) = (
    "rounding may decide the balance, since each counter's losses and recovery are in whole figures",
    "count in tenths or hundredths of a figure, so that a ship or a tank can be damaged",
);

impl Side {
    /// The first force with very few figures in a counter, if such forces are over a quarter of the side's strength.
    pub(super) fn coarse_force(&self) -> Option<&Force> {
        let mut coarse = self.starting().filter(|force| (1..FEW_FIGURES).contains(&force.figures.total()));
        let [part, whole]: [f64; 2] =
            [coarse.clone().map(Force::strength).sum(), self.starting().map(Force::strength).sum()];
        coarse.next().filter(|_| 4.0 * part > whole)
    }
}

impl Scenario {
    /// A doubt for each rule whose greatest effect is less than one figure.
    pub(super) fn rules_rounded_away(&self) -> Vec<Fault> {
        let (root, mut doubts) = (&self.source.full, Vec::new());
        let forces = self.sides.iter().flat_map(|side| &side.forces).filter(|force| force.count > 0);
        let largest = forces.map(|force| force.figures.rest.max(force.figures.pursuers)).max().unwrap_or(0);
        let recovery = self.rules.recovery;
        if root.dotted("rules.recovery").is_given() && recovery.share() > 0.0 && recovery.of(MOST_STEPS * largest) == 0
        {
            let problem = "is so small that no rest ever brings back a whole figure";
            doubts.push(Fault::under(root, &["rules", "recovery"], problem, "raise it: 0.2 is a fifth of the losses"));
        }
        if let Some(pursuit) = self.rules.pursuit
            && (f64::MIN_POSITIVE..f64::from(pursuit.divisor)).contains(&(BEST_ROLL * self.most_pursuers()))
        {
            let problem = "is so large, for so few pursuers, that no pursuit ever takes a whole figure";
            doubts.push(Fault::under(root, &["rules", "pursuit", "divisor"], problem, "lower it, or add `pursuers`"));
        }
        doubts
    }

    /// The most that could win one battle together, by their ratings: those of all sides but one.
    fn most_pursuers(&self) -> f64 {
        let rated = |force: &Force| force.count as f64 * f64::from(force.figures.pursuers) * force.pursuit_rating;
        let by_side = self.sides.iter().map(|side| side.forces.iter().map(rated).sum::<f64>());
        by_side.clone().sum::<f64>() - by_side.fold(f64::INFINITY, f64::min)
    }
}
