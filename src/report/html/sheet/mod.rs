//! The play sheet: all that a club needs at the table to play a scenario, laid out for paper.

mod armies;
mod cards;
mod rules;

use super::{Page, Table, facts, note};
use crate::scenario::{Column, Field, Place, Scenario, Surface};
use maud::{Markup, html};

/// With more headings than this, the matrix fits the paper only if they are turned on their sides.
const MOST_LEVEL_HEADINGS: usize = 7;

/// The whole file.
pub(crate) fn play_sheet(scenario: &Scenario) -> String {
    let mut page = Page::new(scenario.name(), "Play sheet for a SASS campaign")
        .style(include_str!("sheet.css"))
        .section("The matrix", "", matrix(scenario))
        .section("Armies", "", armies::open(scenario));
    if let Some(terrain) = &scenario.terrain {
        let rows = terrain.fields.iter().map(|field| [field.key.clone(), battlefield(scenario, field)]);
        page = page.section("Battlefields", "", Table::new(["Battlefield", "Effect"]).rows(rows));
    }
    page = page.section("The game", "Numbers in brackets are those of the published rules.", rules::basic(scenario));
    let optional = rules::optional(scenario);
    if !optional.is_empty() {
        page = page.section("Optional rules in force", "", facts(optional));
    }
    if !scenario.deck.is_empty() {
        page = page.section("The event deck", "", cards::deck(scenario));
    }
    let lead = "The published rules leave these points open. The simulator plays them so, and its verdicts assume it.";
    page.section("Our readings", lead, rules::readings(scenario)).block(armies::secrets(scenario)).finish()
}

fn matrix(scenario: &Scenario) -> Markup {
    let matrix = &scenario.matrix;
    // A box is twice as wide as a tally, and the turn's number takes what is left.
    let tally_width = 93.0 / (2 * matrix.width() + scenario.sides.len()) as f64;
    let width = |tallies: f64| format!("width:{:.1}%", tallies * tally_width);
    html! {
        div.scroll { table.board.crowded[matrix.width() + scenario.sides.len() > MOST_LEVEL_HEADINGS] {
            thead { tr {
                th { "Turn" }
                @for column in &matrix.columns {
                    th style=(width(2.0)) {
                        span { (column.name) }
                        @match column.surface {
                            Surface::Land => {}
                            Surface::Shared => small { "land and sea" },
                            Surface::Water => small { "water" },
                        }
                    }
                }
                @for side in &scenario.sides { th.tally style=(width(1.0)) { span { (side.name) } small { "points" } } }
            } }
            tbody { @for line in 0..matrix.turns { tr {
                th { (line + 1) }
                @for column in 0..matrix.width() { (cell(scenario, Place::new(line, column))) }
                @for _ in &scenario.sides { td.tally {} }
            } } }
        } }
        (note(&format!("Resolve the columns in this order: {}.", column_names(scenario, matrix.order.iter().copied()))))
    }
}

fn cell(scenario: &Scenario, place: Place) -> Markup {
    let modifier = scenario.matrix.modifier(place);
    html! {
        td {
            @if modifier != 0 { b { (format!("{modifier:+}").replace('-', "\u{2212}")) } }
            @if scenario.has_secret_ground(place) {
                small { "secret" }
            } @else if let Some(terrain) = &scenario.terrain {
                @let pool = terrain.boxes[scenario.matrix.index(place)].iter();
                @let names: Vec<_> = pool.map(|&field| terrain.fields[usize::from(field)].key.as_str()).collect();
                small { @if names.len() > 1 { "draw from: " } (names.join(", ")) }
            }
        }
    }
}

fn battlefield(scenario: &Scenario, field: &Field) -> String {
    let favoured = scenario.sides.iter().zip(&field.favour).filter(|&(_, &favour)| favour != 1.0);
    let mut effects: Vec<_> =
        favoured.map(|(side, favour)| format!("{} at \u{d7}{favour}", side.does("fights"))).collect();
    effects.extend((field.losses != 1.0).then(|| format!("losses are \u{d7}{}", field.losses)));
    // In a battle, the owner of a fortress is its defender.
    effects.extend(match (field.fortress, field.defender) {
        (Some(owner), _) if scenario.sides.len() > 2 => {
            Some(format!("a fortress, where only {} and its allies score for a draw", scenario.side(owner).name))
        }
        (Some(owner), _) => Some(format!("a fortress, where only {} for a draw", scenario.side(owner).does("scores"))),
        (None, defender) => defender.map(|defender| format!("{} defends", scenario.side(defender).name)),
    });
    effects.extend(field.model.as_ref().map(|(name, _)| format!("simulated with the {name} model")));
    if effects.is_empty() { "none".into() } else { effects.join("; ") }
}

fn column_name(scenario: &Scenario, column: Column) -> &str {
    &scenario.matrix.columns[column.index()].name
}

fn column_names(scenario: &Scenario, columns: impl Iterator<Item = Column>) -> String {
    columns.map(|column| column_name(scenario, column)).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ready_made_card_is_not_taken_for_its_namesake_and_no_card_is_a_reserve() {
        let scenario = Scenario::built_in("standard").unwrap();
        let cards = [
            ("rules.ready_deck", "true"),
            ("cards.reinforcement", "{ kind = 'reinforcement', figures = 500 }"),
            ("cards.late", "{ kind = 'reinforcement', turn = 7 }"),
        ];
        let sheet = play_sheet(&scenario.set_all(&cards).unwrap());
        let row = sheet.split("<tr>").find(|row| row.contains("Its figures: 500")).unwrap();
        assert!(row.contains(">1<"), "{row}");
        assert!(!sheet.contains("Reserves are laid"));
    }

    #[test]
    fn it_tells_of_the_exceptions_that_the_scenario_has() {
        let plain = Scenario::built_in("standard").unwrap().set("rules.pursuit", "true").unwrap();
        for (change, exception) in [
            (("rules.forced_march", "true"), "regains nothing"),
            (("sides.red.forces.line.pursuit_rating", "3"), "counts as its force's pursuit rating"),
        ] {
            let told = [&plain, &plain.set_all(&[change]).unwrap()].map(|it| play_sheet(it).contains(exception));
            assert_eq!(told, [false, true], "{exception}");
        }
    }

    #[test]
    fn its_open_part_tells_of_a_secret_minimum_and_not_of_a_secret_armys_generals() {
        let open_part = |generals, phonies| {
            let changes = [
                ("battle.general_risk", "0.4"),
                ("sides.blue.generals", "0"),
                ("sides.red.secret_army", "true"),
                ("sides.red.generals", generals),
                ("sides.red.phonies", phonies),
                ("sides.red.limits.capital", "{ column = 2, least = 3, secret = true }"),
            ];
            let sheet = play_sheet(&Scenario::built_in("standard").unwrap().set_all(&changes).unwrap());
            sheet.split_once("Secret: for").unwrap().0.to_owned()
        };
        assert_eq!(open_part("0", "5"), open_part("2", "3"));
        assert!(open_part("0", "5").contains("a secret minimum in Center"));
    }

    #[test]
    fn it_gives_the_size_of_each_reinforcement_and_keeps_hidden_ground_for_the_defender() {
        let scenario = Scenario::from_toml(
            "format = 1
            name = 'Sheet'
            matrix = { turns = 1, columns = ['A', 'B'] }
            rules.home_territory.defender = 'red'
            terrain = { fields = { bog.losses = 0.5, crag.losses = 2 }, boxes = [['bog', '']], pools.B = ['crag', 'open'] }
            cards.guard = { kind = 'reinforcement', figures = 500, quality = 2, count = 3 }
            cards.levy = { kind = 'reinforcement', figures = 10 }
            sides.blue.forces.line.figures = 100
            sides.red.forces.line.figures = 100",
        )
        .unwrap();
        let sheet = play_sheet(&scenario);
        assert!(
            sheet.contains("Its figures: 500. Its quality: 2.")
                && sheet.contains("Its figures: 10. Its quality: as your")
        );
        let (grid, secrets) = (matrix(&scenario).into_string(), sheet.split_once("Secret: for red only").unwrap().1);
        assert!(
            !grid.contains("bog") && grid.contains("draw from: crag, open") && secrets.contains("turn 1 in A: bog")
        );
    }
}
