//! Writes a position as a person would type it, with nothing that goes without saying.

use super::boxes::box_name;
use super::keys::FORMAT;
use super::read::UNKNOWN_FIELD;
use super::{Listed, Position, Standing};
use crate::scenario::{Domain, Kind, Place, Scenario, Side};

impl Position {
    pub fn to_toml(&self, scenario: &Scenario) -> String {
        let mut lines = vec![format!("format = {FORMAT}"), format!("turn = {}", self.turn)];
        lines.extend(self.at_orders.then(|| "stage = \"orders\"".into()));
        lines.extend(self.known_to.map(|viewer| format!("known_to = {}", text(&scenario.side(viewer).key))));
        lines.extend(list("played", self.played.iter().map(|name| text(name))));
        lines.extend(list("revealed", boxes(scenario, &self.revealed)));
        for (side, standing) in scenario.sides.iter().zip(&self.sides) {
            lines.push(format!("\n[sides.{}]", toml_edit::Key::new(&side.key)));
            write_side(&mut lines, scenario, side, standing);
        }
        if let Some(terrain) = scenario.terrain.as_ref().filter(|_| self.fields.iter().any(Option::is_some)) {
            lines.push("\n[battlefields]".into());
            let name =
                |field: &Option<u8>| text(field.map_or(UNKNOWN_FIELD, |field| &terrain.fields[usize::from(field)].key));
            for (row, turn) in
                self.fields.chunks(scenario.matrix.width()).zip(1..).filter(|(row, _)| row.iter().any(Option::is_some))
            {
                lines.extend(list(&format!("{turn}"), row.iter().map(name)));
            }
        }
        lines.join("\n") + "\n"
    }
}

fn write_side(lines: &mut Vec<String>, scenario: &Scenario, side: &Side, standing: &Standing) {
    lines.push(format!("points = {}", standing.points));
    lines.extend(standing.switched.then(|| "switched = true".into()));
    if let Some(hidden) = &standing.hidden {
        for (key, domain) in [("face_down", Domain::Ground), ("face_down_naval", Domain::Naval)] {
            let stacks = hidden.backs.iter().filter(|(front, _)| front.domain == domain);
            let stacks: Vec<_> = stacks
                .map(|(front, count)| format!("{} = {count}", text(&box_name(&scenario.matrix, front.place))))
                .collect();
            lines.extend(
                (domain == Domain::Ground || !stacks.is_empty()).then(|| format!("{key} = {}", inline(&stacks))),
            );
        }
        lines.extend((hidden.reinforcements > 0).then(|| format!("reinforcements = {}", hidden.reinforcements)));
        let cards = hidden.cards.filter(|_| scenario.has_cards_to_hold());
        lines.extend(cards.map(|cards| format!("cards_held = {cards}")));
    }
    for (key, counters) in [("counters", &standing.counters), ("lost", &standing.lost)] {
        let rows =
            counters.chunk_by(|one, other| one == other).map(|alike| format!("  {},\n", row(scenario, side, alike)));
        lines.extend((!counters.is_empty()).then(|| format!("{key} = [\n{}]", rows.collect::<String>())));
    }
    lines.extend(list("cards", standing.cards.iter().map(|name| text(name))));
    lines.extend(list("played", standing.played.iter().map(|name| text(name))));
    lines.extend(standing.replacements.map(|left| format!("replacements = {left}")));
    let shortages = standing.shortages.iter().map(|(column, card)| {
        inline(&[
            format!("column = {}", text(&scenario.matrix.columns[column.index()].name)),
            format!("card = {}", text(card)),
        ])
    });
    lines.extend(list("shortages", shortages));
}

fn row(scenario: &Scenario, side: &Side, alike: &[Listed]) -> String {
    let (listed, mut keys) = (&alike[0], Vec::new());
    let certain = if let [only] = listed.seen_in[..] { Some(only) } else { None };
    keys.extend(listed.place.or(certain).map(|place| format!("box = {}", text(&box_name(&scenario.matrix, place)))));
    let force = listed.force.map(|force| &side.forces[force]);
    match (force, listed.kind) {
        (Some(force), _) => keys.push(format!("force = {}", text(&force.key))),
        (None, Kind::Combat) => {}
        (None, Kind::General) => keys.push("kind = \"general\"".into()),
        (None, Kind::Phony) => keys.push("kind = \"phony\"".into()),
    }
    keys.extend((force.is_none() && listed.domain == Domain::Naval).then(|| "naval = true".into()));
    keys.extend((alike.len() > 1).then(|| format!("count = {}", alike.len())));
    if listed.kind == Kind::Combat {
        let (full, figures) = (force.map(|force| force.figures), listed.figures);
        let usual_pursuers =
            full.map_or(0, |full| full.share(f64::from(figures.total()) / f64::from(full.total())).pursuers);
        keys.extend((full != Some(figures)).then(|| format!("figures = {}", figures.total())));
        keys.extend((figures.pursuers != usual_pursuers).then(|| format!("pursuers = {}", figures.pursuers)));
        keys.extend(
            (listed.quality != force.map_or(1.0, |force| force.quality))
                .then(|| format!("quality = {}", listed.quality)),
        );
        keys.extend(listed.first_seen.map(|figures| format!("first_seen = {figures}")));
    }
    match certain {
        Some(_) if listed.turned_up => keys.push("turned_up = true".into()),
        Some(_) => keys.extend(listed.place.map(|_| "seen = true".into())),
        None => keys.extend(list("seen_in", boxes(scenario, &listed.seen_in))),
    }
    inline(&keys)
}

fn boxes(scenario: &Scenario, places: &[Place]) -> impl Iterator<Item = String> {
    places.iter().map(|&place| text(&box_name(&scenario.matrix, place)))
}

fn text(text: &str) -> String {
    toml_edit::Value::from(text).to_string()
}

/// `None` if it is empty.
fn list(key: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let items: Vec<String> = items.collect();
    (!items.is_empty()).then(|| format!("{key} = [{}]", items.join(", ")))
}

fn inline(entries: &[String]) -> String {
    if entries.is_empty() { "{}".into() } else { format!("{{ {} }}", entries.join(", ")) }
}
