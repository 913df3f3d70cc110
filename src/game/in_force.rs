//! Which optional rules can come into play in a scenario, and what reports call each.

use super::RuleUse;
use crate::scenario::{Domain, Scenario, Side, Surface};

type Test = fn(&Scenario) -> bool;

/// Each use with its name, and whether a scenario allows it, in the order of the enum.
const USES: [(RuleUse, &str, Test); RuleUse::COUNT] = [
    (RuleUse::KeyBoxAwards, "key_box_awards", |it| it.matrix.key_boxes.iter().any(|&modifier| modifier != 0)),
    (RuleUse::LimitedMoves, "limited_moves", |it| any_side(it, |side| !side.limits.is_empty())),
    (RuleUse::TerrainBattles, "terrain_battles", |it| it.terrain.is_some()),
    (RuleUse::Sieges, "sieges", Scenario::has_fortresses),
    (RuleUse::GeneralsLost, "generals_lost", Scenario::risks_generals),
    (RuleUse::NationMoves, "nation_moves", |it| any_side(it, |side| side.nations.len() > 1)),
    (RuleUse::BlindOrders, "blind_orders", |it| it.rules.home_territory.is_some()),
    (RuleUse::CountersScouted, "counters_scouted", |it| it.rules.scouting),
    (RuleUse::Pursuits, "pursuits", |it| it.rules.pursuit.is_some()),
    (RuleUse::PursuitLosses, "pursuit_losses", |it| it.rules.pursuit.is_some()),
    (RuleUse::ForcedMarches, "forced_marches", |it| it.rules.forced_march.is_some()),
    (RuleUse::ReducedRecoveries, "reduced_recoveries", |it| it.rules.wiped_out_recovery != it.rules.recovery),
    (RuleUse::Replacements, "replacements", |it| any_side(it, |side| side.replacements.is_some())),
    (RuleUse::CardsPlayed, "cards_played", |it| !it.deck.is_empty()),
    (RuleUse::NavalBattles, "naval_battles", |it| any_side(it, has_fleet)),
    (RuleUse::CountersShipped, "counters_shipped", |it| it.matrix.has_column(Surface::Shared)),
    (RuleUse::Crossings, "crossings", |it| it.matrix.has_column(Surface::Water)),
    (RuleUse::FiguresSunk, "figures_sunk", |it| it.rules.sinking && it.matrix.has_column(Surface::Water)),
    (RuleUse::Gifts, "gifts", |it| it.rules.diplomacy.is_some_and(|diplomacy| diplomacy.gifts)),
    (RuleUse::Switches, "switches", |it| it.rules.diplomacy.is_some_and(|diplomacy| diplomacy.switching)),
    (RuleUse::TurnsOfPeace, "turns_of_peace", |it| RuleUse::Switches.in_force(it)),
];

impl RuleUse {
    pub fn all() -> impl Iterator<Item = RuleUse> {
        USES.iter().map(|&(rule, ..)| rule)
    }

    /// Its metric's name in reports.
    pub fn name(self) -> &'static str {
        USES[self as usize].1
    }

    pub fn in_force(self, scenario: &Scenario) -> bool {
        USES[self as usize].2(scenario)
    }
}

fn any_side(scenario: &Scenario, test: fn(&Side) -> bool) -> bool {
    scenario.sides.iter().any(test)
}

fn has_fleet(side: &Side) -> bool {
    side.forces.iter().any(|force| force.domain == Domain::Naval)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_in_the_order_of_the_enum() {
        assert!(RuleUse::all().enumerate().all(|(index, rule)| rule as usize == index));
    }
}
