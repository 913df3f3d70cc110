//! Wording and chart rows that several studies share.

use crate::report::html::{Axis, Effect, Effects, Ink};
use crate::report::{summary, words};
use crate::scenario::{Change, Place, Player, PlayerSet, Scenario};
use crate::sim::{Measure, Metric};
use crate::sorting::Arrange;
use crate::stats::Estimate;
use crate::study::{Cast, Finding, Learning, Measured, Verdict};
use maud::{Markup, html};

pub(super) fn first_side(scenario: &Scenario) -> &str {
    &scenario.sides[0].name
}

/// `Union scores`.
pub(super) fn first_side_scores(scenario: &Scenario) -> String {
    scenario.sides[0].does("scores")
}

/// A difference of score, without its sign, as campaigns that change hands: `3.2 campaigns in 100`.
pub(super) fn in_a_hundred(difference: f64) -> String {
    let places = [0.1, 0.001].iter().take_while(|&&bound| difference.abs() < bound).count();
    format!("{:.places$} campaigns in 100", 100.0 * difference.abs())
}

/// What a difference in the first side's score does: `helps Union by 3.2 campaigns in 100`.
pub(super) fn helps(scenario: &Scenario, difference: f64) -> String {
    format!("{} by {}", moves(scenario, Player::new(0), difference), in_a_hundred(difference))
}

/// The same for a finding about any side's score.
pub(super) fn does(scenario: &Scenario, score: &Finding) -> String {
    format!("{} by {}", whom_it_moves(scenario, score), in_a_hundred(score.value()))
}

/// `helps Union`.
pub(super) fn whom_it_moves(scenario: &Scenario, score: &Finding) -> String {
    moves(scenario, score.metric().side.unwrap_or_default(), score.value())
}

fn moves(scenario: &Scenario, side: Player, difference: f64) -> String {
    let (verb, side) = match scenario.sides.len() {
        2 => ("helps", side.index() ^ usize::from(difference < 0.0)),
        _ => (if difference < 0.0 { "hurts" } else { "helps" }, side.index()),
    };
    format!("{verb} {}", scenario.sides[side].name)
}

/// What a rise and a fall of the first side's score mean.
pub(super) fn directions(scenario: &Scenario) -> [String; 2] {
    let fall = if let [_, other] = &scenario.sides[..] { ("helps", other) } else { ("hurts", &scenario.sides[0]) };
    [format!("helps {}", first_side(scenario)), format!("{} {}", fall.0, fall.1.name)]
}

/// For a cell of a table.
pub(super) fn verdict(scenario: &Scenario, verdict: Verdict) -> String {
    match verdict {
        Verdict::Fair => "fair".into(),
        Verdict::Favours(sides) => format!("favours {}", summary::names(scenario, sides)),
        Verdict::Handicaps(sides) => format!("is hard on {}", summary::names(scenario, sides)),
        Verdict::CantTell => "can't tell".into(),
    }
}

/// To follow "it" in a sentence.
pub(super) fn it_is(scenario: &Scenario, found: Verdict) -> String {
    match found {
        Verdict::Fair => "is fair".into(),
        Verdict::CantTell => "is neither clearly fair nor clearly unfair".into(),
        _ => verdict(scenario, found),
    }
}

/// For a CSV file, where a side goes by its key.
pub(super) fn verdict_key(scenario: &Scenario, verdict: Verdict) -> String {
    let keys = |sides: PlayerSet| sides.iter().map(|side| &*scenario.side(side).key).collect::<Vec<_>>().join("+");
    match verdict {
        Verdict::Fair => "fair".into(),
        Verdict::Favours(sides) => format!("favours:{}", keys(sides)),
        Verdict::Handicaps(sides) => format!("handicaps:{}", keys(sides)),
        Verdict::CantTell => "cant_tell".into(),
    }
}

/// `turn 4 in James River`.
pub(super) fn place(scenario: &Scenario, place: Place) -> String {
    format!("turn {} in {}", place.line.index() + 1, scenario.matrix.columns[place.column.index()].name)
}

/// As they would follow `--set`.
pub(super) fn typed(changes: &[Change]) -> String {
    changes.iter().map(Change::to_string).collect::<Vec<_>>().join("; ")
}

/// A path without the keys that say least, for a heading.
pub(super) fn short(path: &str) -> String {
    let keys = path.split('.').enumerate();
    let telling = keys.filter(|&(depth, key)| !matches!((depth, key), (0, "sides" | "rules") | (2, "forces")));
    telling.map(|(_, key)| key).collect::<Vec<_>>().join(" ")
}

/// A figure with no interval, to three places or so.
pub(super) fn number(value: f64) -> String {
    let places = [100.0, 10.0, 1.0].iter().take_while(|&&bound| value.abs() < bound).count();
    if value.is_finite() { format!("{value:.places$}") } else { "-".into() }
}

/// The same with its sign, unless it rounds to 0.
pub(super) fn signed(value: f64) -> String {
    let sign = if value.abs() < 0.0005 {
        ""
    } else if value > 0.0 {
        "+"
    } else {
        "-"
    };
    format!("{sign}{}", number(value.abs()))
}

/// With a star if it is clear.
pub(super) fn starred(finding: &Finding) -> String {
    format!("{}{}", signed(finding.value()), if finding.is_clear() { "*" } else { " " })
}

/// Whether a finding only repeats another: of two sides, the second score mirrors the first.
pub(super) fn is_mirror(scenario: &Scenario, finding: &Finding) -> bool {
    let metric = finding.metric();
    scenario.sides.len() == 2 && metric.measure == Measure::Score && metric.side == Some(Player::new(1))
}

/// A row for a difference, in the ink of the side that it helps if it is one of score.
pub(super) fn effect(label: String, finding: &Finding) -> Effect {
    let estimate @ Estimate { value, low, high, .. } = finding.difference.estimate;
    // The two colours stand for helping and hurting the first side.
    let is_first_score = finding.metric() == Metric { measure: Measure::Score, side: Some(Player::new(0)) };
    let ink = if is_first_score { Ink::nth(usize::from(value < 0.0)) } else { Ink::PLAIN };
    Effect { label, text: words::signed(&estimate), value, low, high, ink, clear: finding.is_clear() }
}

/// Differences in the first side's score.
pub(super) fn score_effects(scenario: &Scenario, rows: impl IntoIterator<Item = Effect>) -> Effects {
    let ([rise, fall], axis) =
        (directions(scenario), Axis::new(format!("Change in the score of {}", first_side(scenario))));
    Effects::new(axis, 0.0, rows).key(Ink::nth(0), rise).key(Ink::nth(1), fall)
}

/// Scores of the first side, against the fair zone.
pub(super) fn scores(
    scenario: &Scenario,
    tolerance: f64,
    rows: impl IntoIterator<Item = (String, Estimate)>,
) -> Effects {
    scores_against(scenario, Player::new(0), 1.0 / scenario.sides.len() as f64, rows).fair_within(tolerance)
}

/// The same for some versions of a scenario, with a chart for each side whose score is worth telling.
pub(super) fn each_sides_scores(scenario: &Scenario, tolerance: f64, versions: &[(String, &Measured)]) -> Markup {
    let chart = |player: Player| {
        let rows = versions.iter().map(|(name, measured)| (name.clone(), measured.score(player)));
        scores_against(scenario, player, 1.0 / scenario.sides.len() as f64, rows).fair_within(tolerance)
    };
    html! { @for player in scenario.players().take(scenario.distinct_scores()) { (chart(player)) } }
}

/// One side's scores against any one score.
pub(super) fn scores_against(
    scenario: &Scenario,
    player: Player,
    mark: f64,
    rows: impl IntoIterator<Item = (String, Estimate)>,
) -> Effects {
    let row = |(label, score): (String, Estimate)| {
        let Estimate { value, low, high, .. } = score;
        Effect { label, text: words::interval(&score), value, low, high, ink: Ink::nth(player.index()), clear: true }
    };
    Effects::new(Axis::new(format!("Score of {}", scenario.side(player).name)), mark, rows.into_iter().map(row))
}

/// How learnt commanders came to know the variants; nothing for others.
pub(super) fn learning(base: &Cast, learning: Learning) -> Option<String> {
    let note = match learning {
        Learning::FromScratch => "The commanders learnt each variant from scratch.",
        Learning::Adapt if base.adapts() => "The commanders learnt the scenario, then adapted to each variant.",
        Learning::Adapt => "To save time the commanders did not adapt to the variants, so some effects will be off.",
    };
    base.learns().then(|| note.into())
}

/// The exception to adapting, if some variants were `relearnt`.
pub(super) fn relearning(base: &Cast, relearnt: bool) -> Option<String> {
    (relearnt && base.learns()).then(|| "A variant of another size was learnt from scratch.".into())
}

/// Says how much a study of many findings could have missed.
pub(super) fn least_visible<'a>(findings: impl Iterator<Item = &'a Finding>) -> String {
    let mut sizes: Vec<f64> = findings.map(Finding::least_visible).collect();
    sizes.arrange_by(f64::total_cmp);
    let [usual, worst] = [sizes.get(sizes.len() / 2), sizes.last()].map(|size| size.map_or(0.0, |size| size.min(1.0)));
    format!(
        "For this study to tell it from luck, an effect on the score must usually reach about {} ({} at worst).",
        in_a_hundred(usual),
        in_a_hundred(worst).replace(" campaigns in 100", "")
    )
}

pub(super) const CORRECTED: &str = "With so many figures, some 95% intervals will miss 0 by luck. An effect is called \
    clear only if it passes a stricter test, which allows one false finding in twenty whole studies.";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn effects_and_paths_read_plainly() {
        let scenario = Scenario::built_in("standard").unwrap();
        assert_eq!(helps(&scenario, -0.0321), "helps red by 3.2 campaigns in 100");
        assert_eq!([0.254, 0.00042].map(in_a_hundred), ["25 campaigns in 100", "0.04 campaigns in 100"]);
        assert_eq!(short("sides.forces.forces.line.count"), "forces line count");
    }
}
