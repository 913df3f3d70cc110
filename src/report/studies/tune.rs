//! The report of `tune`.

use super::dossier::{Dossier, Opening};
use super::phrases::{self, number, typed};
use crate::report::html::{self, HeatMap, Shading, Tone};
use crate::report::{Cell, Report, Sheet, Table, summary, words};
use crate::scenario::{Change, Player, Premises, Scenario};
use crate::sim::Measure;
use crate::study::tune::{Answer, Lever, Requirement, Standing, Tuned};
use crate::study::{Lab, Learning, Measured, Verdict};

pub(crate) fn report(lab: &Lab, found: &Tuned) -> Report {
    let (scenario, best) = (found.base.scenario(), &found.answers[0]);
    // What is not fair must not pass for tuned.
    let file = if best.standing <= Standing::Near { "tuned.toml" } else { "nearest.toml" };
    let aim = if found.goal.target == 0.5 { "makes it fair" } else { "meets the target" };
    let question = &format!("What is the least change that {aim}?");
    let mut dossier = Dossier::new(lab, &found.base, found.lapse.as_ref(), question, opening(lab, found, file));
    let answers = found.answers.iter().filter(|answer| !answer.changes.is_empty());
    dossier.rests_on(&Premises::of([scenario].into_iter().chain(answers.map(|answer| answer.cast.scenario()))));
    dossier.cautions(found.broken_totals.iter().map(|total| {
        format!("As written, the scenario does not keep --total {total}, so every answer changes it, fair or not.")
    }));

    let required = found.goal.requirements.iter().zip(&best.reading.required);
    dossier.cautions(required.filter(|(wanted, figure)| wanted.is_in_doubt(figure)).map(|(wanted, figure)| {
        let (metric, figure) = (summary::label(scenario, wanted.metric).to_lowercase(), words::interval(figure));
        format!("Luck leaves it open whether answer 1 meets the requirement on {metric}, at {figure}.")
    }));
    dossier.cautions(summary::often_at_peace(best.cast.scenario(), &best.measured));
    dossier.cautions(
        summary::mostly_drawn(&best.measured).map(|why| format!("{why} --require draw_rate=..0.2 rules that out.")),
    );

    let told = |(number, answer): (usize, &Answer)| {
        let score = words::interval(&answer.reading.score);
        format!("Answer {number}: {}. Score {score}, {}.", edits(scenario, answer), standing(found, answer))
    };
    let afresh =
        "Each was measured on other dice than the search's, and any learnt commanders were trained afresh for it.";
    let lead = if found.trials.is_empty() { "" } else { afresh };
    dossier.list("The answers", lead, (1..).zip(&found.answers).map(told).collect());
    let scores = versions(found).map(|(name, measured)| (name, measured.score(Player::new(0))));
    match found.goal.target {
        0.5 => dossier.chart("The balance", "", phrases::scores(scenario, lab.tolerance, scores)),
        target => dossier.chart(
            "The balance",
            "The upright line is the target.",
            phrases::scores_against(scenario, Player::new(0), target, scores),
        ),
    };
    if best.cast.scenario().matrix.key_boxes != scenario.matrix.key_boxes {
        dossier.chart("The key boxes of the first answer", "A frame marks a change.", key_boxes(scenario, best));
    }
    let lever = |lever: &Lever| {
        format!("{} {}: {}.", lever.change, phrases::helps(scenario, lever.effect.value), words::signed(&lever.effect))
    };
    let lead = "One small step of each, on top of the first answer. Allow them with --vary.";
    dossier.list("The strongest settings left untried", lead, found.levers.iter().map(lever).collect());
    dossier.table("What else changes", "tune.csv has the intervals.", table(found));
    dossier.skipped(&found.skipped);

    dossier.report.sheet(answers_sheet(found)).sheet(trials_sheet(found)).file(file, best.cast.scenario().to_toml());
    dossier.report.file("play-sheet.html", html::play_sheet(best.cast.scenario()));
    dossier.report.score = Some(best.reading.score);
    dossier.report.changed = best.changes.iter().map(Change::to_string).collect();
    let trials = words::counted(found.trials.len() as u64, "trial");
    let search = match found.cut_short {
        true => {
            format!("The search stopped at its limit, after {trials}. Narrower ranges may turn up a smaller change.")
        }
        false if found.trials.is_empty() => "No search was needed.".into(),
        false if best.standing < Standing::Misses || found.tried_all => {
            format!("After {trials}, the search saw no real chance of a better answer.")
        }
        false => format!(
            "After {trials}, the search saw no real chance of meeting the target. What it did not try may come nearer."
        ),
    };
    let learning = phrases::learning(&found.base, Learning::Adapt).filter(|_| !found.trials.is_empty());
    let notes = learning.into_iter().chain(phrases::relearning(&found.base, found.relearnt)).chain([search]);
    dossier.finish(lab, &found.judges, &best.measured, notes)
}

fn opening(lab: &Lab, found: &Tuned, file: &str) -> Opening {
    let (scenario, best, goal) = (found.base.scenario(), &found.answers[0], &found.goal);
    let change = match best.changes.len() {
        ..=3 => edits(scenario, best),
        many => format!("{many} settings, as answer 1 lists"),
    };
    let aim = if goal.target == 0.5 { "fair".into() } else { format!("within {} of {}", lab.tolerance, goal.target) };
    let nothing = if found.tried_all { "Nothing allowed" } else { "Nothing tried" };
    let (tone, headline) = match best.standing {
        Standing::OnTarget if best.changes.is_empty() => {
            (Tone::Good, "Change nothing: it is already on target.".into())
        }
        Standing::Near if best.changes.is_empty() => {
            (Tone::Good, format!("Change nothing: it is {aim}, and nothing found was nearer."))
        }
        Standing::OnTarget => (Tone::Good, format!("Change {change}.")),
        Standing::Near if goal.distance(&best.reading.score) <= goal.within => {
            (Tone::Good, format!("Change {change}. That is {aim}, though too near the edge to be surely on target."))
        }
        Standing::Near => (Tone::Good, format!("Change {change}. That is {aim}, though not quite on target.")),
        Standing::CantTell if goal.seems_met(&best.reading) => {
            let remedy = "more campaigns or trainings would tell";
            (Tone::Unsure, format!("Perhaps change {change}. That may be {aim}, but the interval is wide: {remedy}."))
        }
        Standing::CantTell => {
            (Tone::Unsure, format!("{nothing} is clearly {aim}. The best found is to change {change}."))
        }
        Standing::Misses if !goal.requirements.is_empty() && found.trials.iter().any(|it| goal.may_be_met(&it.1)) => {
            let doubt = "Can't tell yet whether a change meets the target and the requirements";
            (Tone::Unsure, format!("{doubt}: more campaigns would tell. The best found is to change {change}."))
        }
        Standing::Misses if goal.unmet(&best.reading).next().is_some() => {
            (Tone::Bad, format!("{nothing} meets the requirements. The best found is to change {change}."))
        }
        Standing::Misses if goal.requirements.is_empty() => {
            (Tone::Bad, format!("{nothing} is {aim}. The best found is to change {change}."))
        }
        Standing::Misses => (
            Tone::Bad,
            format!("{nothing} that meets the requirements is {aim}. The best found is to change {change}."),
        ),
    };
    let (before, after) = (found.before.score(Player::new(0)).value, words::interval(&best.reading.score));
    let scores = phrases::first_side_scores(scenario);
    let was_fair = goal.target == 0.5 && Verdict::of(&found.before.scores(), lab.tolerance) == Verdict::Fair;
    let mut more = vec![
        match best.changes.is_empty() {
            true => format!("As written, {scores} {after}."),
            false if was_fair => {
                format!("Then {scores} {after}, against {before:.3} as written, which is fair already.")
            }
            false => format!("Then {scores} {after}, against {before:.3} as written."),
        },
        format!("The target is {}, give or take {}.", goal.target, goal.within),
        format!("The scenario is saved as {file}."),
    ];
    more.extend(barred_by_requirements(found));
    Opening { tone, headline, more }
}

/// Where no answer will do, the trial that had the score and came nearest to the requirements.
fn barred_by_requirements(found: &Tuned) -> Option<String> {
    let (scenario, goal) = (found.base.scenario(), &found.goal);
    let barred = found.trials.iter().filter(|(changes, reading)| {
        !changes.is_empty() && goal.distance(&reading.score) <= goal.within && goal.unmet(reading).next().is_some()
    });
    let (changes, reading) = barred
        .min_by(|one, other| goal.overshoot(&one.1).total_cmp(&goal.overshoot(&other.1)))
        .filter(|_| found.answers[0].standing > Standing::Near)?;
    let figures =
        goal.requirements.iter().zip(&reading.required).filter(|(wanted, figure)| !wanted.admits(figure.value));
    let figures = figures
        .map(|(wanted, figure)| format!("{} at {}", summary::label(scenario, wanted.metric), number(figure.value)));
    Some(format!(
        "A looser requirement might do: in the search, {} scored {:.3}, with {}.",
        typed(changes),
        reading.score.value,
        words::list(figures)
    ))
}

fn edits(scenario: &Scenario, answer: &Answer) -> String {
    let tuned = answer.cast.scenario();
    let is_mark = |change: &&Change| change.path.starts_with("matrix.key_boxes.");
    let setting = |change: &Change| match scenario.get(&change.path) {
        Ok(before) if !before.typed().is_empty() => {
            format!("{} from {} to {}", change.path, before.abridged(), change.value.typed())
        }
        _ => format!("{} to {}", change.path, change.value.typed()),
    };
    let mut told: Vec<String> = answer.changes.iter().filter(|change| !is_mark(change)).map(setting).collect();
    if answer.changes.iter().any(|change| is_mark(&change)) {
        let moved = scenario
            .matrix
            .places()
            .zip(&tuned.matrix.key_boxes)
            .filter(|&(at, &now)| scenario.matrix.modifier(at) != now);
        told.extend(moved.map(|(at, now)| format!("{} to {}", phrases::place(scenario, at), mark(*now))));
    }
    if told.is_empty() { "nothing".into() } else { words::list(told) }
}

fn mark(modifier: i32) -> String {
    if modifier == 0 { "0".into() } else { format!("{modifier:+}") }
}

fn standing(found: &Tuned, answer: &Answer) -> String {
    let missed = |wanted: &Requirement| summary::label(found.base.scenario(), wanted.metric).to_lowercase();
    let missed: Vec<String> = found.goal.unmet(&answer.reading).map(missed).collect();
    match answer.standing {
        Standing::OnTarget => "on target".into(),
        Standing::Near => "near the target".into(),
        Standing::CantTell => "not clearly within the tolerance".into(),
        Standing::Misses if missed.is_empty() => "too far from the target".into(),
        Standing::Misses => format!("but outside the bounds on {}", words::list(missed)),
    }
}

/// The scenario as written, then each answer.
fn versions(found: &Tuned) -> impl Iterator<Item = (String, &Measured)> {
    let answers =
        (1..).zip(&found.answers).map(|(number, answer): (usize, _)| (format!("Answer {number}"), &answer.measured));
    std::iter::once(("As written".into(), &found.before)).chain(answers)
}

fn key_boxes(scenario: &Scenario, answer: &Answer) -> HeatMap {
    let (tuned, [above, below]) = (answer.cast.scenario(), ["worth more", "worth less"].map(String::from));
    HeatMap::of_matrix(tuned, Shading::Sides { centre: 0.0, least_reach: 2.0, above, below }, |place| {
        let now = tuned.matrix.modifier(place);
        let before = scenario.matrix.key_boxes.get(tuned.matrix.index(place)).copied().filter(|&before| before != now);
        let detail = before.map(|before| format!("was {}", mark(before))).unwrap_or_default();
        html::Cell { value: Some(now.into()), text: mark(now), detail, marked: before.is_some() }
    })
}

fn table(found: &Tuned) -> Table {
    use Measure::{Battles, DrawRate, EarlyFinishRate, Losses, Routs, Turns};
    let is_required = |metric| found.goal.requirements.iter().any(|wanted| wanted.metric == metric);
    let metrics = found.before.figures.iter().map(|figure| figure.metric);
    let shown = metrics.filter(|&it| {
        is_required(it) || matches!(it.measure, Losses | DrawRate | Battles | Routs | EarlyFinishRate | Turns)
    });
    let row = |metric| {
        let figures =
            versions(found).map(move |(_, it)| number(it.figure(metric).map_or(f64::NAN, |figure| figure.value)));
        std::iter::once(summary::label(found.base.scenario(), metric)).chain(figures)
    };
    Table::new(std::iter::once(String::new()).chain(versions(found).map(|(name, _)| name))).rows(shown.map(row))
}

fn answers_sheet(found: &Tuned) -> Sheet {
    let header = ["answer", "changes", "settings", "steps", "result", "metric", "side", "value", "low", "high", "n"];
    let mut sheet = Sheet::new("tune.csv", header);
    let mut add = |opening: [Cell; 5], measured: &Measured| {
        for figure in &measured.figures {
            sheet.row_with(
                opening.iter().cloned().chain(summary::cells(found.base.scenario(), figure.metric)),
                &figure.estimate,
            );
        }
    };
    for (number, answer) in (1u32..).zip(&found.answers) {
        let result = ["on_target", "near", "cant_tell", "misses"][answer.standing as usize];
        let (changes, size) = (typed(&answer.changes), answer.size);
        add([number.into(), changes.into(), size.settings.into(), size.steps.into(), result.into()], &answer.measured);
    }
    add([0.into(), Cell::Blank, 0.into(), 0.into(), "as_written".into()], &found.before);
    sheet
}

fn trials_sheet(found: &Tuned) -> Sheet {
    let mut sheet = Sheet::new("trials.csv", ["trial", "changes", "score", "low", "high", "n"]);
    for (number, (changes, reading)) in (1u32..).zip(&found.trials) {
        sheet.row_with([number.into(), typed(changes).into()], &reading.score);
    }
    sheet
}
