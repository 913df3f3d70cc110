//! A sweep as curves with their bands, or as a heat map where curves would be too many.

use super::held;
use crate::report::html::{self, Axis, Cell, HeatMap, Ink, LineChart, Series, Shading, note};
use crate::report::studies::phrases;
use crate::report::summary;
use crate::scenario::Player;
use crate::sim::{Measure, Metric};
use crate::stats::Estimate;
use crate::study::Verdict;
use crate::study::sweep::{Curve, Point, Swept};
use maud::{Markup, html};

const MOST_CURVES: usize = 6;
const MOST_MAP_ROWS: usize = 40;
const MOST_MAP_COLUMNS: usize = 13;
const MOST_DOT_ROWS: usize = 60;

/// Whether the main setting is a number that takes several values.
fn has_curves(found: &Swept, curves: &[Curve]) -> bool {
    found.grid.is_numeric(found.grid.main_axis()) && curves.iter().any(|curve| curve.points.len() > 1)
}

pub(super) fn balance(found: &Swept, curves: &[Curve], tolerance: f64) -> Markup {
    let scenario = found.base.scenario();
    let even = 1.0 / scenario.sides.len() as f64;
    if !has_curves(found, curves) && found.points.len() <= MOST_DOT_ROWS {
        let row =
            |point: &Point| (phrases::typed(&found.grid.changes(&point.at)), point.measured.score(Player::new(0)));
        return html! { (phrases::scores(scenario, tolerance, found.points.iter().map(row))) };
    }
    if !has_curves(found, curves) || curves.len() > MOST_CURVES {
        return heat_map(found, curves, tolerance);
    }
    let crossings: Vec<f64> = curves.iter().flat_map(|curve| &curve.crossings).map(|crossing| crossing.at).collect();
    html! { @for side in scenario.players().take(scenario.distinct_scores()) {
        @let chart = chart(found, curves, Metric { measure: Measure::Score, side: Some(side) });
        @let marks = if side.index() == 0 { crossings.clone() } else { Vec::new() };
        (chart.zone(even - tolerance, even + tolerance, "fair").marks(marks, "crosses even"))
    } }
}

/// Small charts of the other metrics, where there are few enough curves to draw.
pub(super) fn others(found: &Swept, curves: &[Curve]) -> Option<Markup> {
    use Measure::{Battles, DrawRate, EarlyFinishRate, Losses, Routs, Turns};
    let metrics = Metric::all(&[found.base.scenario()]).into_iter();
    let metrics =
        metrics.filter(|it| matches!(it.measure, Losses | DrawRate | Battles | Routs | EarlyFinishRate | Turns));
    (has_curves(found, curves) && curves.len() <= MOST_CURVES)
        .then(|| html! { div.pair { @for metric in metrics { (chart(found, curves, metric)) } } })
}

fn chart(found: &Swept, curves: &[Curve], metric: Metric) -> LineChart {
    let series = |(index, curve): (usize, &Curve)| {
        let drawn = |&(x, point): &(f64, &Point)| {
            let Estimate { value, low, high, .. } = point.measured.figure(metric)?;
            Some(html::Point { x, y: value, low, high })
        };
        let own_ink = metric.side.map_or(Ink::PLAIN, |side| Ink::nth(side.index()));
        let ink = if curves.len() == 1 { own_ink } else { Ink::nth(index) };
        Series { name: held(curve), ink, points: curve.points.iter().filter_map(drawn).collect() }
    };
    let main = &found.grid.axes[found.grid.main_axis()];
    let across = Axis::new(&main.path);
    let is_whole = main.values().all(|value| value.number().is_some_and(|number| number.fract() == 0.0));
    let up = Axis::new(summary::label(found.base.scenario(), metric));
    LineChart::new(if is_whole { across.whole() } else { across }, up).series(curves.iter().enumerate().map(series))
}

/// At most so many indexes below `count`, evenly spread and with both ends.
fn spread(count: usize, most: usize) -> Vec<usize> {
    if count <= most { (0..count).collect() } else { (0..most).map(|step| step * (count - 1) / (most - 1)).collect() }
}

fn heat_map(found: &Swept, curves: &[Curve], tolerance: f64) -> Markup {
    let (scenario, main) = (found.base.scenario(), found.grid.main_axis());
    let axis = &found.grid.axes[main];
    let (rows, columns) = (spread(curves.len(), MOST_MAP_ROWS), spread(axis.len() as usize, MOST_MAP_COLUMNS));
    let cell = |curve: &Curve, column: usize| {
        let point = curve.points.iter().find(|(_, point)| point.at[main] == column as u64);
        point.map_or_else(Cell::default, |(_, point)| {
            let score = point.measured.score(Player::new(0)).value;
            Cell {
                value: Some(score),
                text: format!("{score:.2}"),
                marked: point.verdict == Verdict::Fair,
                ..Cell::default()
            }
        })
    };
    let row = |&index: &usize| {
        let values: Vec<_> = curves[index].held.iter().map(|change| change.value.to_string()).collect();
        (values.join(", "), columns.iter().map(|&column| cell(&curves[index], column)).collect())
    };
    let corner: Vec<_> = curves[0].held.iter().map(|change| phrases::short(&change.path)).collect();
    let headings = columns.iter().map(|&column| axis.value(column as u64).to_string()).collect();
    let [above, below] = phrases::directions(scenario).map(|direction| direction.replacen("helps", "favours", 1));
    let shading =
        Shading::Sides { centre: 1.0 / scenario.sides.len() as f64, least_reach: 4.0 * tolerance, above, below };
    let is_thinned = rows.len() < curves.len() || (columns.len() as u64) < axis.len();
    let (side, path) = (phrases::first_side(scenario), &axis.path);
    html! {
        (note(&format!("The score of {side}, with {path} across. A frame marks a fair point.")))
        (HeatMap::new(corner.join(", "), headings, rows.iter().map(row).collect(), shading))
        @if is_thinned { (note("Only some of the points are shown; sweep.csv has them all.")) }
    }
}
