//! The matrix, with each box's points and battles.

use crate::report::html::{Cell, HeatMap, Shading};
use crate::report::{Table, words};
use crate::scenario::{Place, Player, Scenario, Surface};
use crate::sim::BoxFigures;

/// With more sides than this, a cell of the picture has room only for the one that takes most.
const MOST_SIDES_SHOWN: usize = 4;

/// A box's troops and fleets together.
struct Takings {
    /// By player.
    points: Vec<f64>,
    /// The chance of one. A shared box has that on land, and then that at sea.
    battles: Vec<f64>,
}

impl Takings {
    fn at(place: Place, scenario: &Scenario, boxes: &[BoxFigures]) -> Self {
        let here = || boxes.iter().filter(move |figures| figures.place == place);
        let points = |player: Player| here().map(|figures| figures.points[player.index()].value).sum();
        Takings {
            points: scenario.players().map(points).collect(),
            battles: here().map(|it| it.battles.value).collect(),
        }
    }

    fn battles(&self) -> String {
        self.battles.iter().map(|&chance| words::percent(chance)).collect::<Vec<_>>().join("/")
    }

    fn points(&self, between: &str) -> String {
        let places = if self.points.len() == 2 { 2 } else { 1 };
        self.points.iter().map(|points| format!("{points:.places$}")).collect::<Vec<_>>().join(between)
    }
}

fn sides(scenario: &Scenario) -> String {
    scenario.sides.iter().map(|side| side.name.as_str()).collect::<Vec<_>>().join(" : ")
}

pub(super) fn heading(scenario: &Scenario) -> String {
    let key_boxes = if scenario.matrix.key_boxes.iter().any(|&modifier| modifier != 0) { " [key box]" } else { "" };
    let domains = if scenario.matrix.has_column(Surface::Shared) { " (land/sea)" } else { "" };
    format!("Points ({}) and battles{domains} in each box{key_boxes}", sides(scenario))
}

pub(super) fn table(scenario: &Scenario, boxes: &[BoxFigures]) -> Table {
    let matrix = &scenario.matrix;
    let cell = |place: Place| {
        let takings = Takings::at(place, scenario, boxes);
        let has_key_boxes = (0..matrix.turns).any(|line| matrix.modifier(Place::new(line, place.column.index())) != 0);
        let key = match matrix.modifier(place) {
            0 => " ".repeat(if has_key_boxes { 5 } else { 0 }),
            modifier => format!(" [{modifier:+}]"),
        };
        let width = 4 * takings.battles.len();
        format!("{} {:>width$}{key}", takings.points(":"), takings.battles())
    };
    let row = |line: usize| {
        [(line + 1).to_string()].into_iter().chain((0..matrix.width()).map(move |at| cell(Place::new(line, at))))
    };
    let header = ["Turn"].into_iter().chain(matrix.columns.iter().map(|column| column.name.as_str()));
    Table::new(header).rows((0..matrix.turns).map(row))
}

pub(super) fn lead(scenario: &Scenario) -> String {
    let domains = if scenario.matrix.has_column(Surface::Shared) { " (on land/at sea)" } else { "" };
    let points = match scenario.sides.len() {
        ..=MOST_SIDES_SHOWN => format!("The mean points that each side takes in each box ({})", sides(scenario)),
        _ => "The side that takes most points in each box, its mean".into(),
    };
    format!("{points}, and how often a battle is fought there{domains}.")
}

pub(super) fn heat_map(scenario: &Scenario, boxes: &[BoxFigures]) -> HeatMap {
    let shading = match &scenario.sides[..] {
        [first, second] => Shading::Sides {
            centre: 0.0,
            least_reach: 0.5,
            above: format!("{} more", first.does("takes")),
            below: format!("{} more", second.does("takes")),
        },
        _ => Shading::Amount { meaning: "More battles".into() },
    };
    HeatMap::of_matrix(scenario, shading, |place| {
        let takings = Takings::at(place, scenario, boxes);
        let value = match takings.points[..] {
            [first, second] => first - second,
            _ => takings.battles.iter().sum(),
        };
        let detail = match (takings.battles(), scenario.matrix.modifier(place)) {
            (battles, 0) => format!("battle {battles}"),
            (battles, modifier) => format!("battle {battles}, key box {modifier:+}"),
        };
        let best = scenario.sides.iter().zip(&takings.points).max_by(|one, other| one.1.total_cmp(other.1));
        let text = match best.filter(|_| scenario.sides.len() > MOST_SIDES_SHOWN) {
            Some((side, &points)) if points > 0.0 => format!("{} {points:.1}", side.name),
            Some(_) => "0".into(),
            None => takings.points(" : "),
        };
        Cell { value: Some(value), text, detail, marked: false }
    })
}
