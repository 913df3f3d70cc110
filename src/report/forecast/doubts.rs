//! What a position says, or leaves out, that its writer may not have meant.

use crate::position::Position;
use crate::report::words;
use crate::scenario::{Player, Scenario};

pub(super) fn doubts(scenario: &Scenario, position: &Position) -> Vec<String> {
    let mut doubts: Vec<_> =
        scenario.players().filter_map(|player| too_many_points(scenario, position, player)).collect();
    if position.turn.index() < scenario.matrix.turns && !position.is_won_on_points(scenario) {
        doubts.extend(scenario.players().filter_map(|player| missing_counters(scenario, position, player)));
        doubts.extend(missing_battlefields(scenario, position));
    }
    doubts
}

fn too_many_points(scenario: &Scenario, position: &Position, player: Player) -> Option<String> {
    // With diplomacy, a side may be given all that the others have won.
    let givers = if scenario.sides.len() == 2 { 1 } else { scenario.sides.len() };
    let most = scenario.most_points_in(position.turn.index()) * givers as f64;
    let (name, points) = (&scenario.side(player).name, position.sides[player.index()].points);
    (position.turn.index() < scenario.matrix.turns && f64::from(points) > most).then(|| {
        format!("Check the points of {name}: {points} is more than the {most} to be had before turn {}.", position.turn)
    })
}

fn missing_counters(scenario: &Scenario, position: &Position, player: Player) -> Option<String> {
    let unlisted = position.unlisted(scenario, player);
    let counters = match position.uncounted(scenario, player) {
        0 if unlisted.is_empty() => return None,
        0 => words::list(unlisted.iter().map(|(force, count)| format!("{count} {}", force.key))),
        uncounted => words::counted(uncounted as u64, "face-down counter"),
    };
    Some(format!("The position leaves out {counters} of {}, taken to have left the game.", scenario.side(player).name))
}

fn missing_battlefields(scenario: &Scenario, position: &Position) -> Option<String> {
    let missing = position.missing_battlefields(scenario) as u64;
    let battlefields = words::counted(missing, "battlefield");
    (missing > 0).then(|| {
        format!("The position leaves out {battlefields}, drawn afresh for each campaign. Give them in [battlefields].")
    })
}
