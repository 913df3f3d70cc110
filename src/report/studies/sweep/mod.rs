//! The report of `sweep`.

mod charts;

use super::dossier::{Dossier, Opening};
use super::phrases::{self, number, short};
use crate::report::html::Tone;
use crate::report::{Cell, Report, Sheet, Table, summary, words};
use crate::scenario::{Change, Player, Value};
use crate::sim::{Measure, Metric};
use crate::sorting::Arrange;
use crate::study::sweep::{Curve, Point, Swept};
use crate::study::{Lab, Verdict};

/// A longer sweep shows only the points nearest to even.
const MOST_ROWS: usize = 40;
const MOST_CROSSINGS: usize = 12;

pub(crate) fn report(lab: &Lab, found: &Swept) -> Report {
    let curves = found.curves(found.grid.main_axis());
    let every_way: Vec<Curve> = found.grid.free_axes().into_iter().flat_map(|axis| found.curves(axis)).collect();
    let mut dossier = Dossier::new(
        lab,
        &found.base,
        found.lapse.as_ref(),
        "How does the balance move?",
        opening(found, lab.tolerance),
    );
    dossier.rests_on(&found.premises);
    dossier.cautions(found.points.iter().find_map(|point| summary::shortfall(&point.measured)));
    let is_hollow = |point: &&Point| point.verdict == Verdict::Fair && summary::mostly_drawn(&point.measured).is_some();
    dossier.cautions(Some(found.points.iter().filter(is_hollow).count()).filter(|&count| count > 0).map(|count| {
        format!("At {count} of the fair points, most campaigns have no one winner, which by itself evens the scores.")
    }));
    dossier.chart("The balance", "", charts::balance(found, &curves, lab.tolerance));
    let (whose, lead) = match &found.base.scenario().sides[..] {
        [first, _, _, ..] => (format!("the score of {}", first.name), "The other sides may be far from even there."),
        _ => ("the balance".into(), ""),
    };
    dossier.list(&format!("Where {whose} crosses even"), lead, crossings(found, &every_way));
    if let Some(charts) = charts::others(found, &curves) {
        dossier.chart("What else moves", "", charts);
    }
    let lead = format!("These are the {MOST_ROWS} points nearest to even; sweep.csv has them all.");
    dossier.table("The points", if found.points.len() > MOST_ROWS { &lead } else { "" }, table(found));
    dossier.skipped(&found.skipped);

    dossier.report.sheet(points_sheet(found)).sheet(crossings_sheet(found, &every_way));
    dossier.report.changed = found.grid.axes.iter().map(ToString::to_string).collect();
    let longest = found.points.iter().max_by_key(|point| point.measured.campaigns).expect("a sweep has a point");
    let note = "That many campaigns went to the point that needed most. Every point met the same dice.".into();
    let learning = [phrases::learning(&found.base, found.learning), phrases::relearning(&found.base, found.relearnt)];
    dossier.finish(lab, &found.base, &longest.measured, learning.into_iter().flatten().chain([note]))
}

/// How far the side that is furthest from an even share is from it.
fn unevenness(point: &Point) -> f64 {
    let scores = point.measured.scores();
    scores.iter().map(|score| (score.value - 1.0 / scores.len() as f64).abs()).fold(0.0, f64::max)
}

fn opening(found: &Swept, tolerance: f64) -> Opening {
    let (scenario, points) = (found.base.scenario(), &found.points);
    let count = |verdict| points.iter().filter(|point| point.verdict == verdict).count();
    let (fair, unsure, all) =
        (count(Verdict::Fair), count(Verdict::CantTell), words::counted(points.len() as u64, "point"));
    let nearest =
        points.iter().min_by(|one, other| unevenness(one).total_cmp(&unevenness(other))).expect("a sweep has a point");
    let setting = words::list(found.grid.changes(&nearest.at).iter().map(Change::to_string));
    let (tone, headline) = match (fair, unsure) {
        _ if points.len() == 1 => {
            let (tone, _) = summary::verdict(scenario, &nearest.measured, tolerance);
            (tone, format!("At its one point it {}.", phrases::it_is(scenario, nearest.verdict)))
        }
        (0, 0) => (Tone::Bad, format!("It is not fair at any of the {all}.")),
        (0, _) => (Tone::Unsure, format!("None of the {all} is clearly fair, but {unsure} may be.")),
        _ => (Tone::Good, format!("It is fair at {fair} of the {all}.")),
    };
    let (first_scores, score) =
        (phrases::first_side_scores(scenario), |point: &Point| point.measured.score(Player::new(0)));
    let [least, most] =
        [f64::min, f64::max].map(|pick| points.iter().map(|point| score(point).value).fold(f64::NAN, pick));
    let lead = match points.iter().filter(|point| unevenness(point) == unevenness(nearest)).count() {
        1 => "Nearest to even is".into(),
        ties if ties == points.len() => "No point is nearer to even than another. The first is".into(),
        ties => format!("{ties} points are nearest to even. The first is"),
    };
    let more = vec![
        format!("{lead} {setting}, where {first_scores} {}.", words::interval(&score(nearest))),
        format!("Over the sweep that score runs from {least:.3} to {most:.3}."),
    ];
    Opening { tone, headline, more }
}

/// `union shift 2, confederate shift 3`.
fn held(curve: &Curve) -> String {
    curve.held.iter().map(|change| format!("{} {}", short(&change.path), change.value)).collect::<Vec<_>>().join(", ")
}

fn crossings(found: &Swept, curves: &[Curve]) -> Vec<String> {
    let mut told = Vec::new();
    for curve in curves {
        let path = &found.grid.axes[curve.axis].path;
        let with = if curve.held.is_empty() { "At".into() } else { format!("With {}, at", held(curve)) };
        for crossing in &curve.crossings {
            let ([from, to], at) = (crossing.between, number(crossing.at));
            told.push(match crossing.is_rough {
                true => {
                    format!("{with} {} somewhere between {from} and {to}. Smaller steps would place it.", short(path))
                }
                false => format!("{with} {} of about {at} (between {from} and {to}).", short(path)),
            });
        }
    }
    if told.len() > MOST_CROSSINGS {
        let more = format!("There are {} more in crossings.csv.", told.len() - MOST_CROSSINGS);
        told.splice(MOST_CROSSINGS.., [more]);
    }
    told
}

fn table(found: &Swept) -> Table {
    let scenario = found.base.scenario();
    let mut shown: Vec<&Point> = found.points.iter().collect();
    shown.arrange_by(|one, other| unevenness(one).total_cmp(&unevenness(other)));
    shown.truncate(MOST_ROWS);
    shown.arrange_by_key(|point| &point.at);

    let overall = [
        ("draws", Measure::DrawRate),
        ("battles", Measure::Battles),
        ("routs", Measure::Routs),
        ("turns", Measure::Turns),
    ];
    let scored = &scenario.sides[..scenario.distinct_scores()];
    let mut header: Vec<String> = found.grid.axes.iter().map(|axis| short(&axis.path)).collect();
    header.extend(scored.iter().map(|side| format!("score of {}", side.name)));
    header
        .extend(["verdict"].into_iter().chain(overall.map(|(heading, _)| heading)).chain(["losses"]).map(String::from));
    let row = |point: &&Point| {
        let mut row: Vec<String> =
            found.grid.changes(&point.at).iter().map(|change| change.value.to_string()).collect();
        row.extend(point.measured.scores()[..scored.len()].iter().map(words::interval));
        row.push(phrases::verdict(scenario, point.verdict));
        let figure =
            |measure, side| number(point.measured.figure(Metric { measure, side }).map_or(f64::NAN, |it| it.value));
        row.extend(overall.map(|(_, measure)| figure(measure, None)));
        row.push(scenario.players().map(|side| figure(Measure::Losses, Some(side))).collect::<Vec<_>>().join(" / "));
        row
    };
    Table::new(header).rows(shown.iter().map(row))
}

fn value_cell(value: &Value) -> Cell {
    value.number().map_or_else(|| value.to_string().into(), Cell::from)
}

fn points_sheet(found: &Swept) -> Sheet {
    let (scenario, paths) = (found.base.scenario(), found.grid.axes.iter().map(|axis| axis.path.as_str()));
    let mut sheet = Sheet::new("sweep.csv", paths.chain(["metric", "side", "value", "low", "high", "n"]));
    for point in &found.points {
        let values: Vec<Cell> = found.grid.changes(&point.at).iter().map(|change| value_cell(&change.value)).collect();
        for figure in &point.measured.figures {
            sheet.row_with(values.iter().cloned().chain(summary::cells(scenario, figure.metric)), &figure.estimate);
        }
    }
    sheet
}

fn crossings_sheet(found: &Swept, curves: &[Curve]) -> Sheet {
    let paths = found.grid.axes.iter().map(|axis| axis.path.as_str());
    let mut sheet = Sheet::new("crossings.csv", paths.chain(["path", "at", "from", "to"]));
    for curve in curves {
        let axes = found.grid.axes.iter().enumerate();
        let held =
            axes.map(|(at, axis)| curve.constant(at).map_or(Cell::Blank, |index| value_cell(&axis.value(index))));
        for crossing in &curve.crossings {
            let place = [(&found.grid.axes[curve.axis].path).into(), crossing.at.into()];
            sheet.row(held.clone().chain(place).chain(crossing.between.map(Cell::from)));
        }
    }
    sheet
}
