//! `run`'s `report.html`.

use super::{PLAY_SHEET, Wording, matrix};
use crate::report::html::{Axis, Effect, Effects, Ink, LineChart, Page, Point, Series, StackedBars, bullets, note};
use crate::report::{summary, words};
use crate::scenario::{Player, Scenario};
use crate::sim::TurnFigures;
use crate::stats::Estimate;
use crate::study::Measured;
use crate::study::run::Findings;
use maud::html;

pub(super) fn page(scenario: &Scenario, findings: &Findings, wording: &Wording, tolerance: f64) -> String {
    let Findings { measured, boxes, turns, .. } = findings;
    let mut page = Page::new(&scenario.name, "Is it fair?")
        .verdict(wording.tone, &wording.verdict, &wording.grounds)
        .warnings(wording.cautions.clone())
        .section(
            "Who wins",
            "Each dot is a side's score, and its line the range in which the true score very likely lies.",
            html! { (results(scenario, measured)) (scores(scenario, measured, tolerance)) },
        )
        .section("Where the points are won", &matrix::lead(scenario), matrix::heat_map(scenario, boxes));
    if turns.len() > 1 {
        let lead = "Each side's mean points after each turn. A campaign that is over counts as it ended.";
        page = page.section("The race for points", lead, race(scenario, turns));
        page = page.section("When campaigns end", "The share that are over after each turn.", endings(turns));
    }
    if !wording.learnt.is_empty() {
        let lead = "A habit that never varies, or that no player would adopt, points to a flaw in the design.";
        page = page.section("What each side learnt", lead, bullets(&wording.learnt));
    }
    let figures = html! { (summary::sides_table(scenario, measured)) (summary::campaign_table(scenario, measured)) };
    page.section("The figures", "Means over all campaigns, each with its 95% interval.", figures)
        .section("Campaigns worth replaying", &wording.how_to_replay, bullets(&wording.notable))
        .block(note(&format!("To play it at the club, print {PLAY_SHEET} from this folder.")))
        .finish()
}

pub(in crate::report) fn results(scenario: &Scenario, measured: &Measured) -> StackedBars {
    let wins = scenario.sides.iter().enumerate().map(|(index, side)| (side.does("wins"), Ink::nth(index)));
    let mut parts: Vec<_> = wins
        .chain([(if scenario.sides.len() == 2 { "Drawn" } else { "Tied" }.into(), Ink::NEUTRAL)])
        .zip(summary::results(measured))
        .collect();
    if parts.len() == 3 {
        parts.swap(1, 2);
    }
    let (parts, shares): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
    StackedBars::new(parts).bar("Results", shares)
}

fn scores(scenario: &Scenario, measured: &Measured, tolerance: f64) -> Effects {
    let even = 1.0 / scenario.sides.len() as f64;
    let row = |player: Player| {
        let score @ Estimate { value, low, high, .. } = measured.score(player);
        let (label, text) = (scenario.side(player).name.clone(), words::interval(&score));
        Effect { label, text, value, low, high, ink: Ink::nth(player.index()), clear: true }
    };
    Effects::new(Axis::new("Score"), even, scenario.players().map(row)).fair_within(tolerance)
}

fn point(turn: &TurnFigures, Estimate { value, low, high, .. }: Estimate) -> Point {
    Point { x: (turn.turn.index() + 1) as f64, y: value, low, high }
}

fn race(scenario: &Scenario, turns: &[TurnFigures]) -> LineChart {
    let series = scenario.sides.iter().enumerate().map(|(index, side)| Series {
        name: side.name.clone(),
        ink: Ink::nth(index),
        points: turns.iter().map(|turn| point(turn, turn.points[index])).collect(),
    });
    let target = scenario.victory.target.into();
    let chart = LineChart::new(Axis::new("Turn").whole(), Axis::new("Points").including(0.0));
    // A target far out of reach would flatten the lines.
    let is_near = turns.iter().flat_map(|turn| &turn.points).any(|points| 3.0 * points.value >= target);
    match scenario.rules.diplomacy {
        None if is_near => chart.series(series).zone(target, target, "Target"),
        _ => chart.series(series),
    }
}

fn endings(turns: &[TurnFigures]) -> LineChart {
    let points = turns.iter().map(|turn| point(turn, turn.over)).collect();
    let share = Axis::new("Campaigns over").percent().including(0.0);
    LineChart::new(Axis::new("Turn").whole(), share).series([Series { name: "Over".into(), ink: Ink::PLAIN, points }])
}
