//! The report of `boxes`.

use super::dossier::{Dossier, Opening};
use super::phrases;
use crate::report::html::{Cell, HeatMap, Shading, Tone};
use crate::report::{Report, Sheet, Table, summary, words};
use crate::scenario::{Place, Player, Premises, Scenario};
use crate::sorting::Arrange;
use crate::stats::Estimate;
use crate::study::boxes::{BoxValue, Valued};
use crate::study::{Finding, Lab, Learning};
use maud::html;

const MOST_LISTED: usize = 10;
pub(super) const DECIDES: &str = "The share of campaigns in which the winner would lose its winning lead, had its points in \
    that box gone to the runner-up.";

pub(crate) fn report(lab: &Lab, found: &Valued) -> Report {
    let scenario = found.base.scenario();
    let mut clear: Vec<&BoxValue> = found.values.iter().filter(|value| value.finding().is_clear()).collect();
    clear.arrange_by(|one, other| other.finding().value().abs().total_cmp(&one.finding().value().abs()));
    let question = "What is a +1 or a -1 worth in each box?";
    let mut dossier = Dossier::new(lab, &found.base, found.lapse.as_ref(), question, opening(found));
    dossier.rests_on(&Premises::of([scenario]));
    dossier.cautions(summary::mostly_drawn(&found.measured));

    let is_marked = scenario.matrix.key_boxes.iter().any(|&mark| mark != 0);
    let on_top = if is_marked { "Each +1 or -1 is added to any mark that the box has now. " } else { "" };
    let unit = format!("{on_top}Each figure is the change for {}, in campaigns in 100", phrases::first_side(scenario));
    let maps = html! { div.pair { @for change in [1, -1] {
        div { h3 { (format!("With {change:+} added to the box")) } (heat_map(found, change)) }
    } } };
    dossier.chart("What each box is worth", &format!("{unit}. A frame marks one that luck can't explain."), maps);
    dossier
        .tell("What each box is worth", &format!("{unit}. A star marks one that luck can't explain."))
        .table(table(found));
    if !clear.is_empty() {
        let rows = clear.iter().take(MOST_LISTED).map(|value| phrases::effect(mark(scenario, value), value.finding()));
        dossier.chart("The strongest marks", "", phrases::score_effects(scenario, rows));
    }
    dossier.chart("Which boxes decide campaigns", DECIDES, deciding_map(scenario, &found.decisive));
    let shares = |place| vec![words::percent(found.decisive[scenario.matrix.index(place)].value)];
    dossier.tell("Which boxes decide campaigns", DECIDES).table(by_box(scenario, &[""], shares));
    dossier.skipped(&found.skipped);

    dossier.report.sheet(values_sheet(found)).sheet(deciding_sheet(scenario, &found.decisive));
    dossier.report.score = Some(found.measured.score(Player::new(0)));
    let notes = phrases::learning(&found.base, Learning::Adapt).into_iter().chain([phrases::CORRECTED.into()]);
    dossier.finish(lab, &found.base, &found.measured, notes)
}

/// `+1 on turn 4 in James River`.
fn mark(scenario: &Scenario, value: &BoxValue) -> String {
    format!("{:+} on {}", value.change, phrases::place(scenario, value.place))
}

/// It goes by every side's score, where the maps show only the first one's.
fn opening(found: &Valued) -> Opening {
    let scenario = found.base.scenario();
    let least_visible = phrases::least_visible(found.values.iter().flat_map(|value| &value.scores));
    let mut clear: Vec<_> = found.values.iter().map(|value| (value, Finding::strongest(&value.scores))).collect();
    clear.retain(|(_, finding)| finding.is_clear());
    clear.arrange_by(|one, other| other.1.value().abs().total_cmp(&one.1.value().abs()));
    let Some(strongest @ (_, top)) = clear.first() else {
        let headline = "No single mark moves the balance by enough to tell.".into();
        return Opening { tone: Tone::Unsure, headline, more: vec![least_visible] };
    };
    let does = |&(value, finding): &(&BoxValue, &Finding)| {
        format!("a {}, which {}", mark(scenario, value), phrases::does(scenario, finding))
    };
    let opposite =
        clear.iter().find(|(_, finding)| finding.metric() == top.metric() && finding.value() * top.value() < 0.0);
    let mut more = Vec::from_iter(opposite.map(|value| format!("The strongest the other way is {}.", does(value))));
    more.push(format!("Of {} marks tried, {} had a clear effect.", found.values.len(), clear.len()));
    more.extend((scenario.sides.len() > 2).then(|| "box_values.csv has the effects on every side.".into()));
    more.push(least_visible);
    Opening { tone: Tone::Plain, headline: format!("The strongest mark is {}.", does(strongest)), more }
}

fn value_of(found: &Valued, place: Place, change: i32) -> Option<&BoxValue> {
    found.values.iter().find(|value| value.place == place && value.change == change)
}

fn in_hundreds(value: &BoxValue) -> String {
    format!("{:+.1}", 100.0 * value.finding().value()).replace("-0.0", "0.0").replace("+0.0", "0.0")
}

fn heat_map(found: &Valued, change: i32) -> HeatMap {
    let scenario = found.base.scenario();
    // Both maps share one scale, and noise alone stays pale.
    let reach = |value: &BoxValue| value.finding().value().abs().max(2.0 * value.finding().least_visible());
    let [above, below] = phrases::directions(scenario);
    let shading =
        Shading::Sides { centre: 0.0, least_reach: found.values.iter().map(reach).fold(0.0, f64::max), above, below };
    HeatMap::of_matrix(scenario, shading, |place| {
        value_of(found, place, change).map_or_else(Cell::default, |value| Cell {
            value: Some(value.finding().value()),
            text: in_hundreds(value),
            detail: format!("\u{b1}{:.1}", 100.0 * value.finding().difference.estimate.margin()),
            marked: value.finding().is_clear(),
        })
    })
}

fn table(found: &Valued) -> Table {
    let cell =
        |value: &BoxValue| format!("{}{}", in_hundreds(value), if value.finding().is_clear() { "*" } else { " " });
    let cells = |place| [1, -1].map(|change| value_of(found, place, change).map(cell).unwrap_or_default()).into();
    by_box(found.base.scenario(), &["\n+1 ", "\n-1 "], cells)
}

/// The matrix as a table, with a cell for each of `parts` in every box.
fn by_box(scenario: &Scenario, parts: &[&str], cells: impl Fn(Place) -> Vec<String>) -> Table {
    let (matrix, mut header) = (&scenario.matrix, vec!["Turn".to_string()]);
    for column in &matrix.columns {
        header.extend(
            parts.iter().enumerate().map(|(at, part)| format!("{}{part}", if at == 0 { &column.name } else { "" })),
        );
    }
    let row = |line: usize| {
        let cells = (0..matrix.width()).flat_map(|column| cells(Place::new(line, column)));
        std::iter::once((line + 1).to_string()).chain(cells).collect::<Vec<_>>()
    };
    Table::new(header).rows((0..matrix.turns).map(row))
}

pub(super) fn deciding_map(scenario: &Scenario, decisive: &[Estimate]) -> HeatMap {
    HeatMap::of_matrix(scenario, Shading::Amount { meaning: "decides more campaigns".into() }, |place| {
        let (share, modifier) = (decisive[scenario.matrix.index(place)].value, scenario.matrix.modifier(place));
        let detail = if modifier == 0 { String::new() } else { format!("key box {modifier:+}") };
        Cell { value: Some(share), text: words::percent(share), detail, marked: false }
    })
}

fn place_cells(scenario: &Scenario, place: Place) -> [crate::report::Cell; 2] {
    [(place.line.index() + 1).into(), (&scenario.matrix.columns[place.column.index()].name).into()]
}

fn values_sheet(found: &Valued) -> Sheet {
    let header = ["turn", "column", "change", "difference", "low", "high", "n", "clear", "least_visible", "side"];
    let mut sheet = Sheet::new("box_values.csv", header);
    let sides = &found.base.scenario().sides;
    let rows = found.values.iter().flat_map(|value| value.scores.iter().zip(sides).map(move |score| (value, score)));
    for (BoxValue { place, change, .. }, (finding, side)) in rows {
        let Estimate { value, low, high, n } = finding.difference.estimate;
        let figures = [(*change).into(), value.into(), low.into(), high.into(), n.into()];
        let judged = [u32::from(finding.is_clear()).into(), finding.least_visible().into(), (&side.key).into()];
        sheet.row(place_cells(found.base.scenario(), *place).into_iter().chain(figures).chain(judged));
    }
    sheet
}

pub(super) fn deciding_sheet(scenario: &Scenario, decisive: &[Estimate]) -> Sheet {
    let mut sheet = Sheet::new("deciding_boxes.csv", ["turn", "column", "decides", "low", "high", "n"]);
    scenario
        .matrix
        .places()
        .zip(decisive)
        .for_each(|(place, share)| sheet.row_with(place_cells(scenario, place), share));
    sheet
}
