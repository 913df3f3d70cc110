//! The report of `audit`.

use super::boxes::{DECIDES, deciding_map, deciding_sheet};
use super::dossier::{Dossier, Opening};
use super::phrases::{self, it_is};
use crate::commander::SpecKind;
use crate::report::html::{Axis, Ink, LineChart, Point, Series, Tone};
use crate::report::{Cell, Report, Sheet, Table, summary, words};
use crate::scenario::{Player, Premises, Scenario};
use crate::stats::Estimate;
use crate::study::audit::{Audited, Factor, FixedPlan, Hearing};
use crate::study::{Lab, Verdict};

/// A box that surely decides fewer campaigns than this doesn't matter.
const NEGLIGIBLE: f64 = 0.01;
const MOST_BOXES_NAMED: usize = 8;
const OTHER_MODELS: &str = "With other battle models";
const CORRECTED: &str = "Each other verdict is judged on a wider interval than is shown, to allow for their number.";

pub(crate) fn report(lab: &Lab, found: &Audited) -> Report {
    let (scenario, score) = (found.base.scenario(), found.measured.score(Player::new(0)));
    let (tone, headline) = conclusion(found);
    let (commanders, models) = (summary::commanders(&found.base), summary::models(&scenario.model_names()));
    let sides = scenario.sides.iter().zip(found.measured.scores()).take(scenario.distinct_scores());
    let scores = words::list(sides.map(|(side, score)| format!("{} {}", side.does("scores"), words::interval(&score))));
    let more = vec![format!("With {commanders} and {models} it {}: {scores}.", it_is(scenario, found.verdict))];
    let opening = Opening { tone, headline: headline.clone(), more };
    let mut dossier = Dossier::new(lab, &found.base, found.lapse.as_ref(), "Does the verdict hold?", opening);
    dossier.rests_on(&Premises::of([scenario]));
    dossier.cautions(summary::often_at_peace(scenario, &found.measured));
    let hearings_by_name = found.hearings.iter().map(|it| (format!("with {}", label(it)), &it.measured));
    dossier.cautions(summary::mostly_drawn(&found.measured).or_else(|| summary::mostly_drawn_in(hearings_by_name)));

    let own_models = scenario.terrain.iter().flat_map(|terrain| &terrain.fields).any(|field| field.model.is_some());
    let kept = if own_models { " A battlefield that names its own model keeps it." } else { "" };
    let lead = format!("Each other model has its default parameters.{kept}");
    hearings(&mut dossier, lab, found, Factor::Commanders, "All sides have the same commander.");
    match scenario.uses_main_model() {
        true => hearings(&mut dossier, lab, found, Factor::Model, &lead),
        false => dossier.paragraph(OTHER_MODELS, "None was tried, since every battlefield names its own."),
    }

    dossier.list("Is it worth playing?", "", drama(found));
    dossier.chart("When campaigns are decided", "", settling(&found.drama.settled));
    dossier.chart("Which boxes decide campaigns", DECIDES, deciding_map(scenario, &found.drama.decisive));
    if !found.plans.is_empty() {
        let lead = "What each scores against the best reply that was found.";
        dossier.table("Simple plans", lead, plans(scenario, &found.plans));
    }

    dossier.report.sheets =
        vec![hearings_sheet(found), drama_sheet(found), deciding_sheet(scenario, &found.drama.decisive)];
    let notes = phrases::learning(&found.base, found.learning).into_iter().chain([CORRECTED.into()]);
    let mut report = dossier.finish(lab, &found.base, &found.measured, notes);
    report.score = Some(score);
    report.verdict(headline);
    report
}

fn hearings(dossier: &mut Dossier, lab: &Lab, found: &Audited, factor: Factor, lead: &str) {
    let scenario = found.base.scenario();
    let mut rows: Vec<_> = found.by(factor).map(|it| (label(it), &it.measured, it.verdict)).collect();
    if factor == Factor::Model {
        rows.insert(0, (format!("{} (as written)", scenario.model_name), &found.measured, found.verdict));
    }
    let mut table =
        Table::new([String::new(), format!("Score of {}", phrases::first_side(scenario)), "Verdict".into()]);
    for (name, measured, verdict) in &rows {
        table.row([
            name.clone(),
            words::interval(&measured.score(Player::new(0))),
            phrases::verdict(scenario, *verdict),
        ]);
    }
    let versions: Vec<_> = rows.into_iter().map(|(name, measured, _)| (name, measured)).collect();
    let chart = phrases::each_sides_scores(scenario, lab.tolerance, &versions);
    let heading = if factor == Factor::Model { OTHER_MODELS } else { "With other players" };
    dossier.chart_or_table(heading, lead, chart, table);
}

fn label(hearing: &Hearing) -> String {
    hearing.level.map_or_else(|| hearing.name.clone(), |level| format!("{level} ({})", hearing.name))
}

/// One sentence.
fn conclusion(found: &Audited) -> (Tone, String) {
    let scenario = found.base.scenario();
    let factors = [(Factor::Commanders, "who plays"), (Factor::Model, "the battle model")];
    let differs = |factor| match found.verdict {
        // With no verdict of its own to go against, it takes two that disagree.
        Verdict::CantTell => {
            found.dissent(factor).any(|one| found.hearings.iter().any(|other| one.verdict.contradicts(other.verdict)))
        }
        _ => found.dissent(factor).next().is_some(),
    };
    let causes: Vec<_> = factors.iter().filter(|(factor, _)| differs(*factor)).collect();
    let stands = it_is(scenario, found.verdict);
    if !causes.is_empty() {
        let dissent: Vec<&Hearing> = causes.iter().flat_map(|(factor, _)| found.dissent(*factor)).collect();
        let on = words::list(causes.iter().map(|(_, cause)| format!("on {cause}")));
        let exceptions = exceptions(scenario, &dissent);
        return (Tone::Bad, format!("The verdict depends {on}: as you have it, it {stands}, but it {exceptions}."));
    }
    let unsure: Vec<_> = found
        .hearings
        .iter()
        .filter(|it| it.verdict == Verdict::CantTell)
        .map(|it| it.level.unwrap_or(&it.name))
        .collect();
    let nuances: Vec<_> =
        found.hearings.iter().filter(|it| ![found.verdict, Verdict::CantTell].contains(&it.verdict)).collect();
    match found.verdict {
        Verdict::CantTell if nuances.is_empty() => {
            (Tone::Unsure, format!("There is no verdict to uphold yet: it {stands}."))
        }
        Verdict::CantTell => {
            let exceptions = exceptions(scenario, &nuances);
            (Tone::Unsure, format!("There is no verdict to uphold yet: it {stands}, though it {exceptions}."))
        }
        _ if !nuances.is_empty() => {
            let exceptions = exceptions(scenario, &nuances);
            (Tone::Unsure, format!("The verdict holds in part: as you have it, it {stands}, and it {exceptions}."))
        }
        _ if unsure.is_empty() => {
            let tried = if scenario.uses_main_model() { "commander and battle model" } else { "commander" };
            (Tone::Good, format!("The verdict holds: it {stands} with every {tried} tried."))
        }
        _ => (
            Tone::Unsure,
            format!("Nothing overturns the verdict that it {stands}, but it is unclear with {}.", words::list(unsure)),
        ),
    }
}

/// `favours Union with spread and swath, and is fair with random`.
fn exceptions(scenario: &Scenario, dissent: &[&Hearing]) -> String {
    let mut verdicts: Vec<Verdict> = Vec::new();
    for hearing in dissent {
        verdicts.extend((!verdicts.contains(&hearing.verdict)).then_some(hearing.verdict));
    }
    let told = |&verdict: &Verdict| {
        let names = dissent.iter().filter(|it| it.verdict == verdict).map(|it| it.level.unwrap_or(&it.name));
        // One that settles nothing itself is an exception only because it rules the verdict out.
        let is =
            if verdict == Verdict::CantTell { "is fair or leans another way".into() } else { it_is(scenario, verdict) };
        format!("{is} with {}", words::list(names))
    };
    verdicts.iter().map(told).collect::<Vec<_>>().join(", and ")
}

fn drama(found: &Audited) -> Vec<String> {
    let (scenario, drama) = (found.base.scenario(), &found.drama);
    let mut told = vec![
        format!(
            "Comebacks: in {} of campaigns the winner was behind after turn {}.",
            words::percent(drama.comebacks.value),
            drama.halfway
        ),
        format!("The lead changes hands {:.1} times a campaign.", drama.lead_changes.value),
    ];
    let won = drama.settled.last().map_or(0.0, |all| all.value);
    let turn_by = |share: f64| 1 + drama.settled.iter().take_while(|settled| settled.value < share * won).count();
    told.push(match won > 0.0 {
        true => format!(
            "The winner leads for good by turn {} of {} half the time, and by turn {} nine times in ten.",
            turn_by(0.5),
            scenario.matrix.turns,
            turn_by(0.9)
        ),
        false => "No campaign had one winner.".into(),
    });

    if scenario.sides.len() > 2 && won > 0.0 && won < 1.0 {
        told.push(format!(
            "In {} of campaigns first place was shared, and those count as having no winner.",
            words::percent(1.0 - won)
        ));
    }

    let idle = scenario.matrix.places().zip(&drama.decisive).filter(|(_, decides)| decides.high < NEGLIGIBLE);
    let idle: Vec<String> = idle.map(|(place, _)| phrases::place(scenario, place)).collect();
    told.push(match idle.len() {
        0 if drama.decisive.iter().all(|decides| decides.low >= NEGLIGIBLE) => {
            "Every box matters: each decides at least 1 campaign in 100.".into()
        }
        0 => "Some boxes may all but never matter, but these campaigns are too few to tell.".into(),
        1..=MOST_BOXES_NAMED => {
            format!("Boxes that all but never matter, deciding under 1 campaign in 100: {}.", words::list(idle))
        }
        many => format!(
            "{many} boxes all but never matter, deciding under 1 campaign in 100; deciding_boxes.csv names them."
        ),
    });

    let dominant = found.plans.iter().filter(|plan| plan.dominant == Some(true)).map(|plan| {
        let (side_has, score) = (scenario.side(plan.side).does("has"), plan.score.value);
        let habit = match plan.plan.kind {
            SpecKind::Mass { columns } => format!("massing in {}", words::counted(columns as u64, "column")),
            _ => "spreading evenly".into(),
        };
        format!("{side_has} a dominant plan: {habit} every time scores {score:.2} against the best reply found.")
    });
    let count = told.len();
    told.extend(dominant);
    if told.len() == count && !found.plans.is_empty() {
        told.push(match found.plans.iter().all(|plan| plan.dominant == Some(false)) {
            true => "No dominant plan: each simple plan that was tried has a reply that punishes it.".into(),
            false => "A simple plan may be dominant, but these campaigns are too few to tell.".into(),
        });
    }
    told
}

fn settling(settled: &[Estimate]) -> LineChart {
    let point =
        |(turn, share): (u32, &Estimate)| Point { x: turn.into(), y: share.value, low: share.low, high: share.high };
    let series = Series { name: String::new(), ink: Ink::PLAIN, points: (1..).zip(settled).map(point).collect() };
    let up = Axis::new("Campaigns whose winner leads from then on").percent().including(0.0).including(1.0);
    LineChart::new(Axis::new("After turn").whole(), up).series([series])
}

fn plans(scenario: &Scenario, plans: &[FixedPlan]) -> Table {
    let row = |it: &FixedPlan| {
        [scenario.side(it.side).name.clone(), it.plan.to_string(), it.reply.to_string(), words::interval(&it.score)]
    };
    Table::new(["Side", "Plan", "Best reply", "Its score"]).rows(plans.iter().map(row))
}

fn hearings_sheet(found: &Audited) -> Sheet {
    let scenario = found.base.scenario();
    let mut sheet =
        Sheet::new("audit.csv", ["commander", "model", "verdict", "metric", "side", "value", "low", "high", "n"]);
    let mut specs: Vec<String> = found.base.specs().iter().map(ToString::to_string).collect();
    if specs.iter().all(|spec| *spec == specs[0]) {
        specs.truncate(1);
    }
    let (commander, model) = (&specs.join(" v "), &scenario.main_model_name());
    let mut rows = vec![(commander, model, found.verdict, &found.measured)];
    for Hearing { factor, name, verdict, measured, .. } in &found.hearings {
        let (who, how) = if *factor == Factor::Commanders { (name, model) } else { (commander, name) };
        let is_base = (who, how, measured) == (commander, model, &found.measured);
        rows.extend((!is_base).then_some((who, how, *verdict, measured)));
    }
    for (commander, model, verdict, measured) in rows {
        for figure in &measured.figures {
            let opening = [commander.into(), model.into(), phrases::verdict_key(scenario, verdict).into()];
            sheet.row_with(opening.into_iter().chain(summary::cells(scenario, figure.metric)), &figure.estimate);
        }
    }
    sheet
}

fn drama_sheet(found: &Audited) -> Sheet {
    let mut sheet = Sheet::new("drama.csv", ["metric", "side", "turn", "plan", "reply", "value", "low", "high", "n"]);
    let overall =
        |metric: &str, turn: Option<usize>| [metric.into(), Cell::Blank, turn.into(), Cell::Blank, Cell::Blank];
    sheet.row_with(overall("comebacks", Some(found.drama.halfway)), &found.drama.comebacks);
    sheet.row_with(overall("lead_changes", None), &found.drama.lead_changes);
    (1..).zip(&found.drama.settled).for_each(|(turn, share)| sheet.row_with(overall("decided_by", Some(turn)), share));
    for FixedPlan { side, plan, reply, score, .. } in &found.plans {
        let side = &found.base.scenario().side(*side).key;
        sheet.row_with(
            ["plan_score".into(), side.into(), Cell::Blank, plan.to_string().into(), reply.to_string().into()],
            score,
        );
    }
    sheet
}
