//! The report of `compare`.

use super::dossier::{Dossier, Opening};
use super::phrases::{self, in_a_hundred, it_is, number};
use crate::report::html::Tone;
use crate::report::{Report, Sheet, Table, summary, words};
use crate::scenario::{Edit, Player, Premises, Scenario};
use crate::sim::Difference;
use crate::study::compare::Compared;
use crate::study::{Finding, Lab, Verdict};
use maud::html;

const MOST_EDITS_NAMED: usize = 12;

pub(crate) fn report(lab: &Lab, found: &Compared) -> Report {
    let Compared { base, comparison, findings, edits, .. } = found;
    let scenario = base.scenario();
    let mut dossier = Dossier::new(lab, base, found.lapse.as_ref(), "What does this change do?", opening(lab, found));
    dossier.rests_on(&Premises::of([scenario, &found.variant]));
    dossier.cautions(summary::shortfall(&comparison.variant));
    let peace = summary::often_at_peace(&found.variant, &comparison.variant);
    dossier.cautions(peace.map(|peace| format!("After the change: {peace}")));
    let versions = [("before the change", &comparison.base), ("after the change", &comparison.variant)];
    dossier.cautions(summary::mostly_drawn_in(versions));

    let mut named: Vec<String> = edits.iter().take(MOST_EDITS_NAMED).map(ToString::to_string).collect();
    named.extend((edits.len() > named.len()).then(|| format!("and {} more", edits.len() - named.len())));
    dossier.list("The change", "", named);

    let first = Player::new(0);
    let both = [("Before", &comparison.base), ("After", &comparison.variant)];
    let scores = phrases::each_sides_scores(scenario, lab.tolerance, &both.map(|(when, it)| (when.into(), it)));
    let effect = phrases::score_effects(scenario, [phrases::effect("The change".into(), &findings[0])]);
    let lead = "Both versions met the same dice.";
    dossier.chart("The balance", lead, html! { (scores) (effect) });
    dossier.table(
        "Everything that was measured",
        "A star marks a difference that luck can't explain.",
        table(scenario, findings),
    );

    let mut sheet =
        Sheet::new("compare.csv", ["metric", "side", "base", "variant", "difference", "low", "high", "n", "clear"]);
    for finding in findings {
        let Difference { metric, base, variant, estimate } = finding.difference;
        let figures = [base, variant, estimate.value, estimate.low, estimate.high].map(Into::into);
        let last = [estimate.n.into(), u32::from(finding.is_clear()).into()];
        sheet.row(summary::cells(scenario, metric).into_iter().chain(figures).chain(last));
    }
    dossier.report.sheet(sheet);
    dossier.report.score = Some(comparison.variant.score(first));
    dossier.report.changed = edits.iter().map(Edit::outcome).collect();
    dossier.finish(lab, base, &comparison.base, phrases::learning(base, found.learning))
}

fn opening(lab: &Lab, found: &Compared) -> Opening {
    let (scenario, comparison) = (found.base.scenario(), &found.comparison);
    let [before, after] = [&comparison.base, &comparison.variant].map(|it| Verdict::of(&it.scores(), lab.tolerance));
    if comparison.identical {
        let headline = "Nothing changes: the two scenarios are the same.".into();
        return Opening { tone: Tone::Plain, headline, more: vec![format!("It {}.", it_is(scenario, before))] };
    }
    let scores = &found.findings[..scenario.sides.len()];
    let (tone, headline) = match Some(Finding::strongest(scores)).filter(|score| score.is_clear()) {
        Some(score) => (
            Tone::Plain,
            format!("The change {} by about {}.", phrases::whom_it_moves(scenario, score), in_a_hundred(score.value())),
        ),
        None => {
            let most = scores.iter().map(|score| score.strict.high.max(-score.strict.low)).fold(0.0, f64::max);
            (Tone::Unsure, unclear(found, most, lab.tolerance))
        }
    };
    let told = if scores.len() == 2 { &scores[0] } else { Finding::strongest(scores) };
    let Difference { metric, base, variant, .. } = told.difference;
    let side = &scenario.side(metric.side.unwrap_or_default()).name;
    let mut more = vec![format!("The score of {side} goes from {base:.3} to {variant:.3}.")];
    more.push(match before == after {
        true => format!("With the change or without, the scenario {}.", it_is(scenario, after)),
        false => format!(
            "As it was, the scenario {}; with the change it {}.",
            it_is(scenario, before),
            it_is(scenario, after)
        ),
    });
    Opening { tone, headline, more }
}

/// For an effect that luck could explain, and that may be as large as `most`.
fn unclear(found: &Compared, most: f64, tolerance: f64) -> String {
    if most <= tolerance {
        return format!("The effect on the balance is too small to tell: {} at most.", in_a_hundred(most));
    }
    let more = summary::more_would_tell(&found.base);
    format!(
        "The effect on the balance can't be told from luck, but may be as much as {}. {more}",
        in_a_hundred(most.min(1.0))
    )
}

fn table(scenario: &Scenario, findings: &[Finding]) -> Table {
    let row = |finding: &Finding| {
        let Difference { metric, base, variant, estimate } = finding.difference;
        let star = if finding.is_clear() { "*" } else { "" };
        [summary::label(scenario, metric), number(base), number(variant), words::signed(&estimate), star.into()]
    };
    let shown = findings.iter().filter(|finding| !phrases::is_mirror(scenario, finding));
    Table::new(["", "Before", "After", "Difference (95% interval)", ""]).rows(shown.map(row))
}
