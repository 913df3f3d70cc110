//! What a player can work out about each column before set-up, from the open parts of the scenario alone.

use super::ignored::{Ignored, Rule};
use crate::scenario::{Column, CounterId, Domain, Force, Kind, MAX_COLUMNS, Player, Scenario, Side};
use crate::sorting::Arrange;

/// Of a secret army's counters.
const USUAL_COMBAT_SHARE: f32 = 0.625;

pub(super) type ByColumn<T> = [T; MAX_COLUMNS];
/// The least and most strength that a player is known to put in each column.
type Bounds = (ByColumn<f32>, ByColumn<f32>);

/// For one domain.
#[derive(Clone)]
pub(super) struct Briefing {
    /// The columns that the player can be in.
    pub columns: Vec<usize>,
    /// The enemy strength to expect, less what allies should bring.
    pub threat: ByColumn<f32>,
    /// The strength that the player must put in each column, and the most that it can.
    pub least: ByColumn<f32>,
    pub most: ByColumn<f32>,
    pub total: f32,
    /// Its combat counters with their weights, those with the least choice of column first, then the strongest.
    pub troops: Vec<(CounterId, f32)>,
    /// The strength of a typical enemy combat counter.
    pub enemy_counter: f32,
    /// A bit for each column in which its counters would be afloat.
    pub water: u16,
}

struct Briefer<'a> {
    scenario: &'a Scenario,
    seat: Player,
    domain: Domain,
    ignored: Ignored,
}

impl Briefing {
    pub fn new(scenario: &Scenario, seat: Player, domain: Domain, ignored: Ignored) -> Briefing {
        let (briefer, side) = (Briefer { scenario, seat, domain, ignored }, scenario.side(seat));
        let mut troops: Vec<(CounterId, f32)> = (side.counters_where(|force| briefer.fights(force)).iter())
            .map(|counter| (counter, briefer.weight(side.force_of(counter))))
            .collect();
        let choice = |counter| briefer.columns_for(side, side.force_of(counter)).len();
        troops.arrange_by_key(|(counter, _)| std::cmp::Reverse(side.counters[counter.index()].merit));
        troops.arrange_by(|one, other| choice(one.0).cmp(&choice(other.0)).then(other.1.total_cmp(&one.1)));

        let (mut enemies, mut allies) = ([0.0; MAX_COLUMNS], [0.0; MAX_COLUMNS]);
        for player in scenario.players().filter(|&player| player != seat) {
            let sums = if scenario.side(player).coalition == side.coalition { &mut allies } else { &mut enemies };
            sums.iter_mut().zip(briefer.expected(player)).for_each(|(sum, strength)| *sum += strength);
        }
        let total = troops.iter().map(|troops| troops.1).sum();
        let token = 0.02 * total + f32::EPSILON;
        let (least, most) = briefer.bounds(seat);
        let threat =
            std::array::from_fn(|column| (enemies[column] - allies[column]).max(0.3 * enemies[column]) + token);
        let columns = briefer.open_columns();
        let afloat = |column: &usize| domain == Domain::Ground && !columns.contains(column);
        let water = (0..scenario.matrix.width()).filter(afloat).map(|column| 1 << column).sum();
        Briefing { columns, threat, least, most, total, troops, enemy_counter: briefer.enemy_counter(), water }
    }
}

impl Briefer<'_> {
    fn fights(&self, force: &Force) -> bool {
        force.kind == Kind::Combat && force.domain == self.domain && force.raised_by.is_none()
    }

    /// One counter's strength, less for the turns that it will miss.
    fn weight(&self, force: &Force) -> f32 {
        let missed = force.arrives.index() as f32 / self.scenario.matrix.turns as f32;
        let share = if self.ignored.heeds(Rule::Reserves) { (1.0 - missed).powi(2) } else { 1.0 };
        force.figures.total() as f32 * force.quality as f32 * share
    }

    fn enemy_counter(&self) -> f32 {
        let (mut strength, mut counters) = (0.0, 0.0);
        let coalition = self.scenario.side(self.seat).coalition;
        for side in self.scenario.sides.iter().filter(|side| side.coalition != coalition) {
            if side.secret_army {
                strength += self.scenario.presumed_strength(side, self.domain) as f32;
                counters += side.backs(self.domain) as f32 * USUAL_COMBAT_SHARE;
                continue;
            }
            for force in side.forces.iter().filter(|force| self.fights(force)) {
                strength += force.count as f32 * force.figures.total() as f32 * force.quality as f32;
                counters += force.count as f32;
            }
        }
        strength / f32::max(counters, 1.0)
    }

    fn open_columns(&self) -> Vec<usize> {
        self.scenario.matrix.columns_bearing(self.domain).map(Column::index).collect()
    }

    fn columns_for(&self, side: &Side, force: &Force) -> Vec<usize> {
        let mut columns = self.open_columns();
        columns.retain(|&column| force.column.is_none_or(|fixed| fixed.index() == column));
        columns.retain(|&column| side.nations[force.nation].columns[column] || !self.ignored.heeds(Rule::Nations));
        columns
    }

    /// For a player whose army list is known.
    fn bounds(&self, player: Player) -> Bounds {
        let side = self.scenario.side(player);
        let (mut least, mut most, mut total, mut counters) = ([0.0; MAX_COLUMNS], [0.0; MAX_COLUMNS], 0.0, 0);
        for force in side.forces.iter().filter(|force| self.fights(force)) {
            let (columns, strength) = (self.columns_for(side, force), self.weight(force) * force.count as f32);
            for &column in &columns {
                most[column] += strength;
                least[column] += if columns.len() == 1 { strength } else { 0.0 };
            }
            (total, counters) = (total + strength, counters + force.count);
        }
        self.within_limits(player, total / counters.max(1) as f32, (least, most))
    }

    /// Narrows bounds to what is known of a player's limits, where a combat counter has the strength `each`.
    fn within_limits(&self, player: Player, each: f32, (mut least, mut most): Bounds) -> Bounds {
        for limit in self.scenario.side(player).limits.iter().filter(|_| self.ignored.heeds(Rule::Limits)) {
            let column = limit.column.index();
            most[column] = f32::min(most[column], limit.most as f32 * each);
            if limit.combat_only && (player == self.seat || !limit.secret) {
                least[column] = f32::max(least[column], limit.least as f32 * each).min(most[column]);
            }
        }
        (least, most)
    }

    /// Another player's strength, spread as evenly as its bounds allow.
    fn expected(&self, player: Player) -> ByColumn<f32> {
        let side = self.scenario.side(player);
        let (total, (mut spread, most)) = if side.secret_army {
            let (total, mut most) = (self.scenario.presumed_strength(side, self.domain) as f32, [0.0; MAX_COLUMNS]);
            self.open_columns().into_iter().for_each(|column| most[column] = total);
            let each = total / (side.backs(self.domain).max(1) as f32 * USUAL_COMBAT_SHARE);
            (total, self.within_limits(player, each, ([0.0; MAX_COLUMNS], most)))
        } else {
            let troops = side.forces.iter().filter(|force| self.fights(force));
            (troops.map(|force| self.weight(force) * force.count as f32).sum(), self.bounds(player))
        };
        share_out(total, &mut spread, &most, &[1.0; MAX_COLUMNS]);
        spread
    }
}

/// Adds to `amounts`, in proportion to `shares` and up to `most`, until they come to `total` or can take no more.
pub(super) fn share_out(total: f32, amounts: &mut [f32], most: &[f32], shares: &[f32]) {
    for _ in 0..amounts.len() {
        let open = |column: &usize| amounts[*column] < most[*column];
        let all_shares: f32 = (0..amounts.len()).filter(open).map(|column| shares[column]).sum();
        let spare = total - amounts.iter().sum::<f32>();
        if spare <= 0.001 * total || all_shares == 0.0 {
            return;
        }
        for (column, amount) in amounts.iter_mut().enumerate() {
            *amount = (*amount + spare * shares[column] / all_shares).min(most[column]).max(*amount);
        }
    }
}
