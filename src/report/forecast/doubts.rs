//! What a position says, or leaves out, that its writer may not have meant.

use crate::game::quality_after;
use crate::position::{Listed, Position};
use crate::report::words;
use crate::scenario::{Card, Force, Player, Scenario};

pub(super) fn doubts(scenario: &Scenario, position: &Position) -> Vec<String> {
    let mut doubts: Vec<_> =
        scenario.players().filter_map(|player| too_many_points(scenario, position, player)).collect();
    if !position.is_over(scenario) {
        for doubt in [missing_counters, missing_replacements, missing_cards, too_many_cards, odd_quality, early_losses]
        {
            doubts.extend(scenario.players().filter_map(|player| doubt(scenario, position, player)));
        }
        doubts.extend([too_many_played, missing_battlefields].iter().filter_map(|doubt| doubt(scenario, position)));
    }
    doubts
}

/// With diplomacy, a side may be given all that the others have won or drawn.
fn givers(scenario: &Scenario) -> usize {
    if scenario.sides.len() == 2 { 1 } else { scenario.sides.len() }
}

fn too_many_points(scenario: &Scenario, position: &Position, player: Player) -> Option<String> {
    let most = scenario.most_points_in(position.turn.index()) * givers(scenario) as f64;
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

fn missing_replacements(scenario: &Scenario, position: &Position, player: Player) -> Option<String> {
    let (side, standing) = (scenario.side(player), &position.sides[player.index()]);
    let pool = side.replacements.filter(|pool| pool.from.index() < position.draws())?;
    (standing.hidden.is_none() && standing.replacements.is_none()).then(|| {
        let (name, figures) = (&side.name, pool.figures);
        format!("The position leaves out the `replacements` of {name}, so all {figures} are taken to be unspent.")
    })
}

fn missing_cards(scenario: &Scenario, position: &Position, player: Player) -> Option<String> {
    let standing = &position.sides[player.index()];
    (standing.hidden.as_ref()?.cards.is_none() && position.draws() > standing.cards.len()).then(|| {
        let name = &scenario.side(player).name;
        format!("The position leaves out the `cards_held` of {name}, so it is taken to hold no unknown card.")
    })
}

fn too_many_cards(scenario: &Scenario, position: &Position, player: Player) -> Option<String> {
    let (held, most) = (position.sides[player.index()].cards_held(), position.draws() * givers(scenario));
    (held > most).then(|| {
        format!("Check the cards of {}: {held} is more than the {most} to be had so far.", scenario.side(player).name)
    })
}

fn too_many_played(scenario: &Scenario, position: &Position) -> Option<String> {
    let (played, most) = (position.used_up().count(), position.draws() * scenario.sides.len());
    (played > most).then(|| format!("Check `played`: {played} cards is more than the {most} drawn so far."))
}

/// A side's counters on the matrix, each with its force, unless that is a secret.
fn troops<'a>(
    scenario: &'a Scenario,
    position: &'a Position,
    player: Player,
) -> impl Iterator<Item = (&'a Listed, &'a Force)> {
    let counters = position.sides[player.index()].counters.iter();
    counters.filter_map(move |listed| Some((listed, &scenario.side(player).forces[listed.force?])))
}

fn odd_quality(scenario: &Scenario, position: &Position, player: Player) -> Option<String> {
    let levels = |way: i32| {
        let levels = scenario.deck.iter().map(|card| match *card {
            Card::Morale { levels, .. } if levels.signum() == way => levels,
            Card::Spirits => way,
            _ => 0,
        });
        if position.draws() == 0 { 0 } else { levels.sum() }
    };
    let is_odd = |(listed, force): &(&Listed, &Force)| {
        let [least, most] = [-1, 1].map(|way| quality_after(force.quality, levels(way)));
        !(least.min(force.quality) - 1e-6..most + 1e-6).contains(&listed.quality)
    };
    troops(scenario, position, player).find(is_odd).map(|(listed, Force { key, quality, .. })| {
        let name = &scenario.side(player).name;
        format!(
            "Check the quality of the {key} of {name}: no cards could take it from {quality} to {}.",
            listed.quality
        )
    })
}

fn early_losses(scenario: &Scenario, position: &Position, player: Player) -> Option<String> {
    let is_short = |(listed, force): &(&Listed, &Force)| position.draws() == 0 && listed.figures != force.figures;
    troops(scenario, position, player).find(is_short).map(|(_, force)| {
        format!(
            "Check the figures of the {} of {}: none can be lost before turn 1.",
            force.key,
            scenario.side(player).name
        )
    })
}

fn missing_battlefields(scenario: &Scenario, position: &Position) -> Option<String> {
    let missing = position.missing_battlefields(scenario) as u64;
    let battlefields = words::counted(missing, "battlefield");
    (missing > 0).then(|| {
        format!("The position leaves out {battlefields}, drawn afresh for each campaign. Give them in [battlefields].")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCENARIO: &str = "
        format = 1
        name = 'Doubts'
        matrix = { turns = 5, columns = ['A'] }
        cards = { agent = { kind = 'spy', count = 4 }, cheer = { kind = 'morale', levels = 1, count = 2 } }
        sides.blue = { forces.foot.figures = 100, replacements.figures = 30 }
        sides.red = { forces.foot.figures = 100 }";
    const POSITION: &str = "
        format = 1
        turn = 2
        known_to = 'blue'
        sides.blue = { points = 0, counters = [{ box = 'A', force = 'foot', figures = 90, quality = 1.2 }], replacements = 0 }
        sides.red = { points = 0, face_down = { A = 1 }, cards_held = 1 }";

    #[test]
    fn each_slip_and_silence_has_its_doubt() {
        let scenario = Scenario::from_toml(SCENARIO).unwrap();
        let doubts = |text: &str| doubts(&scenario, &Position::parse(text, "", &scenario).unwrap());
        assert_eq!(doubts(POSITION), [""; 0]);
        for (sound, slip, doubt) in [
            (", replacements = 0", "", "all 30 are taken to be unspent"),
            (", cards_held = 1", "", "`cards_held` of red"),
            ("cards_held = 1", "cards_held = 2", "2 is more than the 1"),
            ("1.2", "1.3", "from 1 to 1.3"),
            ("1.2", "0.9", "from 1 to 0.9"),
            ("turn = 2", "turn = 1", "from 1 to 1.2"),
            ("turn = 2", "turn = 1", "none can be lost"),
            ("turn = 2", "turn = 2\nplayed = ['agent', 'cheer', 'cheer']", "3 cards is more than the 2"),
        ] {
            let doubts = doubts(&POSITION.replace(sound, slip));
            assert!(doubts.iter().any(|said| said.contains(doubt)), "{doubt}: {doubts:?}");
        }
    }
}
