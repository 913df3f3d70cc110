//! A scenario with everything that play looks up worked out once.

use super::outlook::HORIZON;
use super::passes::Boxes;
use super::priors::Priors;
use super::routes::Routes;
use super::state::Troops;
use super::strengths::BLOCK;
use crate::battle::{Odds, Pools};
use crate::scenario::{
    Allocation, Column, CounterId, CounterSet, Domain, Kind, MAX_PLAYERS, Matrix, Player, PlayerSet, Scenario, Side,
    Surface,
};
use crate::sorting::Arrange;
use std::cmp::Reverse;

pub(crate) struct Rulebook {
    pub(super) scenario: Scenario,
    /// There is one for any player, so that no index needs a test.
    rosters: [Roster; MAX_PLAYERS],
    /// Every player's counters at full strength, end to end.
    pub(super) muster: Vec<Troops>,
    pub(super) priors: Priors,
    /// How many [blocks](BLOCK) of counters take in any player's last combat counter.
    pub(super) strength_blocks: usize,
    /// The battle model, if it is `odds` and every battle depends on the two armies' strengths and generals alone.
    pub(super) odds: Option<Odds>,
    pub(super) routes: Routes,
    /// Two sides of at most 64 counters, with no fleets.
    pub(super) is_duel: bool,
    /// A duel with no limits, nations, invader, scouts, cards or replacements.
    pub(super) is_plain: bool,
    pub(super) has_fleets: bool,
    /// The columns in resolving order, with room for every bit of a set of boxes.
    pub(super) order: [Column; Boxes::BITS as usize],
    /// The water columns, as bits in resolving order.
    pub(super) water: u16,
    /// Whether any optional rule acts between the start of a turn and its scouting.
    pub(super) has_preliminaries: bool,
    /// The highest-ranking member of each set of players.
    seniors: [Player; 256],
}

/// One player's counters by what they are.
#[derive(Default)]
pub(super) struct Roster {
    /// Where its counters start in [`Rulebook::muster`].
    pub first: usize,
    /// Just past its last combat counter there.
    pub troops_end: usize,
    pub combat: CounterSet,
    pub generals: CounterSet,
    pub phonies: CounterSet,
    /// By [`Domain`].
    pub domains: [CounterSet; 2],
    /// Those that set-up places.
    pub deployed: CounterSet,
    /// Those that lose nothing on a forced march.
    pub tireless: CounterSet,
    /// Those that may force a march.
    pub marchers: CounterSet,
    /// Those whose nation confines them, or has its own shift.
    pub nationals: CounterSet,
    pub figures: u64,
    /// Its combat counters as they are offered replacements: the best first, whatever the order of the file.
    pub by_worth: Vec<CounterId>,
    /// Whether its moves depend on more than the route tables: on limits, or on fleets to board.
    pub gated: bool,
    /// Present if it has limits.
    pub allocation: Option<Allocation>,
}

impl Rulebook {
    pub fn new(scenario: &Scenario) -> Self {
        let (matrix, sides) = (&scenario.matrix, &scenario.sides);
        let mut muster = Vec::new();
        let mut rosters: [Roster; MAX_PLAYERS] = Default::default();
        for (side, roster) in sides.iter().zip(&mut rosters) {
            *roster = Roster::new(scenario, side, muster.len());
            muster.extend(side.counter_ids().map(|counter| side.force_of(counter)).map(|force| Troops {
                figures: force.figures,
                lost: Pools::default(),
                quality: force.quality,
            }));
        }
        let senior = |bits: usize| {
            let members = scenario.players().filter(|&player| PlayerSet(bits as u8).contains(player));
            scenario.senior(members.collect()).unwrap_or_default()
        };
        let has_fleets = matrix.has_fleets();
        let routes = Routes::new(scenario, &rosters, has_fleets);
        let has_preliminaries = scenario.rules.diplomacy.is_some()
            || !scenario.deck.is_empty()
            || sides.iter().any(|side| side.replacements.is_some());
        let is_duel =
            sides.len() == 2 && !has_fleets && sides.iter().all(|side| side.counters.len() <= u64::BITS as usize);
        Rulebook {
            muster,
            priors: Priors::new(scenario, Rulebook::slots(scenario)),
            strength_blocks: rosters
                .iter()
                .map(|roster| roster.troops_end - roster.first)
                .fold(1, usize::max)
                .div_ceil(BLOCK),
            odds: Odds::bare(&*scenario.model).filter(|_| scenario.terrain.is_none()),
            routes,
            is_duel,
            is_plain: is_duel
                && !(has_preliminaries || scenario.rules.scouting || scenario.rules.home_territory.is_some())
                && rosters.iter().all(|roster| !roster.gated && roster.nationals.is_empty()),
            has_fleets,
            order: std::array::from_fn(|position| matrix.order.get(position).copied().unwrap_or_default()),
            water: water_columns(matrix),
            has_preliminaries,
            seniors: std::array::from_fn(senior),
            rosters,
            scenario: scenario.clone(),
        }
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// One for each player in each box, and then some, so that a panorama needs no test for the end.
    pub(super) fn slots(scenario: &Scenario) -> usize {
        ((scenario.matrix.turns + HORIZON) * scenario.matrix.width() + 2) * scenario.sides.len()
    }

    #[inline]
    pub(super) fn roster(&self, player: Player) -> &Roster {
        &self.rosters[player.index() % MAX_PLAYERS]
    }

    #[inline]
    pub(super) fn rosters(&self) -> impl Iterator<Item = (Player, &Roster)> {
        self.scenario.players().zip(&self.rosters)
    }

    #[inline]
    pub(super) fn senior(&self, players: PlayerSet) -> Player {
        self.seniors[usize::from(players.0)]
    }

    /// The domains in play, in the order that a line's passes take them.
    #[inline]
    pub(super) fn domains(&self) -> &'static [Domain] {
        if self.has_fleets { &[Domain::Naval, Domain::Ground] } else { &[Domain::Ground] }
    }
}

fn water_columns(matrix: &Matrix) -> u16 {
    let water = matrix.order.iter().map(|&column| matrix.surface(column) == Surface::Water);
    water.enumerate().map(|(position, water)| u16::from(water) << position).sum()
}

impl Roster {
    fn new(scenario: &Scenario, side: &Side, first: usize) -> Self {
        let matrix = &scenario.matrix;
        let of_kind = |kind| side.counters_where(|force| force.kind == kind);
        let marchers =
            side.counters_where(|force| scenario.rules.forced_march.is_some_and(|rule| rule.is_open_to(force)));
        let plain = &side.nations[0];
        let mut by_worth: Vec<_> = of_kind(Kind::Combat).iter().collect();
        by_worth.arrange_by_key(|&counter| {
            let (force, merit) = (side.force_of(counter), side.counters[counter.index()].merit);
            // Positive floats are in the order of their bits.
            (Reverse((force.quality.to_bits(), merit, force.figures.total())), &force.key)
        });
        Roster {
            first,
            by_worth,
            troops_end: first + of_kind(Kind::Combat).iter().last().map_or(0, |counter| counter.index() + 1),
            combat: of_kind(Kind::Combat),
            generals: of_kind(Kind::General),
            phonies: of_kind(Kind::Phony),
            domains: [Domain::Ground, Domain::Naval].map(|domain| side.counters_where(|force| force.domain == domain)),
            deployed: side.counters_where(|force| force.raised_by.is_none()),
            tireless: side.counters_where(|force| force.fast || force.kind != Kind::Combat),
            marchers,
            nationals: side.counters_where(|force| {
                let nation = &side.nations[force.nation];
                nation.columns.contains(&false) || nation.shift != plain.shift
            }),
            figures: side.counter_ids().map(|counter| u64::from(side.force_of(counter).figures.total())).sum(),
            gated: !side.limits.is_empty() || water_columns(matrix) != 0,
            allocation: Allocation::new(matrix, side).ok().filter(|_| !side.limits.is_empty()),
        }
    }
}
