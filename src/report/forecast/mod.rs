//! A forecast and its advice, in words and as sheets.

mod advice;
mod battles;
mod doubts;
mod page;

use super::{Block, Cell, Report, summary, words};
use crate::game::Front;
use crate::position::Position;
use crate::scenario::{Domain, Player, PlayerSet, Points, Premises, Scenario, Surface};
use crate::stats::Estimate;
use crate::study::Lab;
use crate::study::forecast::Forecast;

/// A side's score must be this far above every other's for it to be called ahead.
const CLEAR_LEAD: f64 = 0.1;

pub(crate) fn report(lab: &Lab, scenario: &Scenario, position: &Position, forecast: &Forecast) -> Report {
    let Forecast { cast, measured, battles, advice, .. } = forecast;
    let mut report = Report::new(format!("{}: {}", scenario.name, moment(scenario, position)));
    let (verdict, grounds) = (verdict(scenario, forecast), grounds(lab, scenario, position, forecast));
    let has_secrets = position.known_to.is_some_and(|side| scenario.has_secrets_from(side));
    let mut cautions = if has_secrets { Vec::new() } else { summary::cautions_on_design(&Premises::of([scenario])) };
    cautions.extend(summary::cautions_on_play(lab, cast, forecast.lapse.as_ref()));
    cautions.extend(summary::shortfall(measured).into_iter().chain(doubts::doubts(scenario, position)));
    report.verdict(&verdict);
    for paragraph in &grounds {
        report.paragraph(paragraph);
    }
    for caution in &cautions {
        report.caution(caution);
    }
    report.table(summary::sides_table(scenario, measured));
    report.blocks.extend(battles::blocks(scenario, battles));
    for advice in advice.iter().filter(|advice| !advice.questions.is_empty()) {
        report.blocks.extend([
            Block::Heading(advice::heading(scenario, advice)),
            Block::Paragraph(advice::lead(scenario, advice)),
        ]);
        report.list(advice::in_words(scenario, advice));
    }
    report.sheet(summary::sheet(scenario, &measured.figures));
    report.sheet(advice::sheet(scenario, advice)).sheet(battles::sheet(scenario, battles));
    report.page = Some(page::page(scenario, position, forecast, (&verdict, &grounds), cautions));
    report.score = Some(measured.score(Player::default()));
    report.changed.push(moment(scenario, position));
    report
}

/// `turn 5, as known to Union`.
fn moment(scenario: &Scenario, position: &Position) -> String {
    let when = if position.turn.index() < scenario.matrix.turns {
        format!("turn {}", position.turn)
    } else {
        "the end".into()
    };
    position.known_to.map_or(when.clone(), |viewer| format!("{when}, as known to {}", scenario.side(viewer).name))
}

fn verdict(scenario: &Scenario, forecast: &Forecast) -> String {
    let scores = forecast.measured.scores();
    match (forecast.certain, leaders(&scores)) {
        (Some(winners), _) if winners.len() == 1 => {
            format!("The campaign is decided, for {}.", summary::names(scenario, winners))
        }
        (Some(winners), _) => format!("The campaign is drawn between {}.", summary::names(scenario, winners)),
        (None, Some(leader)) if scores.iter().any(|score| score.value > 0.99) => {
            format!("The campaign is all but decided, for {}.", summary::names(scenario, leader))
        }
        (None, Some(leaders)) => format!("The chances favour {}.", summary::names(scenario, leaders)),
        (None, None) => "No side is clearly ahead.".into(),
    }
}

/// The fewest sides that are each far ahead of all the rest, if there are any.
fn leaders(scores: &[Estimate]) -> Option<PlayerSet> {
    let at_least = |least: &Estimate| {
        let (ahead, behind): (Vec<_>, Vec<_>) = (0..scores.len()).partition(|&side| scores[side].value >= least.value);
        let is_far = |one: &Estimate, other: &Estimate| one.low > other.high && one.value > other.value + CLEAR_LEAD;
        let is_clear = ahead.iter().all(|&one| behind.iter().all(|&other| is_far(&scores[one], &scores[other])));
        (is_clear && !behind.is_empty()).then(|| ahead.into_iter().map(Player::new).collect::<PlayerSet>())
    };
    scores.iter().filter_map(at_least).min_by_key(|leaders| leaders.len())
}

fn grounds(lab: &Lab, scenario: &Scenario, position: &Position, forecast: &Forecast) -> Vec<String> {
    let points =
        scenario.sides.iter().zip(&position.sides).map(|(side, standing)| format!("{} {}", side.name, standing.points));
    let secrets = if scenario.secret_points() > Points::ZERO { ", not counting secret ones" } else { "" };
    let standing = format!("The points stand at {}{secrets}.", words::list(points));
    if forecast.certain.is_some() {
        return vec![format!("{standing} Nothing that is left to play can change the result.")];
    }
    let guessed = match position.known_to {
        Some(_) => {
            " Face-down counters are guessed afresh for each, from what has been seen and from how those commanders play."
        }
        None => "",
    };
    let chances = summary::of_a_hundred(scenario, &forecast.measured).replacen("campaigns", "campaigns from here", 1);
    let idle = forecast
        .advice
        .iter()
        .filter(|advice| advice.questions.is_empty())
        .map(|advice| advice::none(scenario, advice));
    let assumptions = summary::assumptions(&forecast.cast, &forecast.measured, lab.seed) + guessed;
    [format!("{standing} {chances}"), assumptions].into_iter().chain(idle).collect()
}

/// A front of the current line.
fn front_name(scenario: &Scenario, front: Front) -> String {
    let column = &scenario.matrix.columns[front.place.column.index()].name;
    match (scenario.matrix.surface(front.place.column), front.domain) {
        (Surface::Shared, Domain::Naval) => format!("{column} (sea)"),
        (Surface::Shared, Domain::Ground) => format!("{column} (land)"),
        (Surface::Water, Domain::Ground) => format!("{column} (afloat)"),
        _ => column.clone(),
    }
}

/// The `turn`, `column` and `domain` cells.
fn front_cells(scenario: &Scenario, front: Option<Front>) -> [Cell; 3] {
    [
        front.map(|front| front.place.line.index() + 1).into(),
        front.map(|front| &scenario.matrix.columns[front.place.column.index()].name).into(),
        front.map(|front| if front.domain == Domain::Naval { "naval" } else { "ground" }).into(),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lead_may_be_shared() {
        let ahead = |scores: &[f64]| {
            let scores: Vec<_> = scores.iter().map(|&score| Estimate::exact(score, 9)).collect();
            leaders(&scores).map(|leaders| leaders.iter().map(Player::index).collect::<Vec<_>>())
        };
        assert_eq!(ahead(&[0.52, 0.0, 0.48]), Some(vec![0, 2]));
        assert_eq!(ahead(&[0.3, 0.0, 0.7]), Some(vec![2]));
        assert_eq!(ahead(&[0.48, 0.52]), None);
    }
}
