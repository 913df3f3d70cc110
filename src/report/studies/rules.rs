//! The report of `rules`.

use super::dossier::{Dossier, Opening};
use super::phrases::{self, is_mirror, number, starred};
use crate::report::html::{Axis, Effects, Tone};
use crate::report::{Cell, Report, Sheet, Table, summary, words};
use crate::scenario::{OptionalRule, Player, Premises, Scenario};
use crate::sim::{Difference, Measure};
use crate::sorting::Arrange;
use crate::stats::Estimate;
use crate::study::rules::{Interaction, RuleEffect, Weighed};
use crate::study::{Finding, Lab, Learning};
use maud::{Markup, html};

const MOST_PAIRS_NAMED: usize = 8;

pub(crate) fn report(lab: &Lab, found: &Weighed) -> Report {
    let scenario = found.base.scenario();
    let mut effects: Vec<&RuleEffect> = found.effects.iter().collect();
    effects.arrange_by(|one, other| other.strongest().value().abs().total_cmp(&one.strongest().value().abs()));
    let mut dossier = Dossier::new(
        lab,
        &found.base,
        found.lapse.as_ref(),
        "What does each optional rule do?",
        opening(scenario, &effects),
    );
    // It switches every rule, so none goes unplayed.
    dossier.cautions(Premises::of([scenario]).quirks());
    dossier.cautions(summary::mostly_drawn(&found.measured));

    if !effects.is_empty() {
        let lead = "What changes when each rule goes from off to on, with the others as written.";
        let rows = effects.iter().map(|effect| phrases::effect(title(&effect.rule), &effect.findings[0]));
        let starred = format!("{lead} A star marks what luck can't explain.");
        dossier.chart("On the balance", lead, phrases::score_effects(scenario, rows));
        dossier.chart("On the campaign", "", other_effects(scenario, &effects));
        dossier.tell("What each rule does", &starred).table(table(scenario, &effects));
        dossier.list(
            "How often each came into play",
            "",
            effects.iter().map(|effect| usage(scenario, effect)).collect(),
        );
    }
    interactions(&mut dossier, scenario, &found.interactions);
    let idle = found.idle.iter().map(|rule| rule.title.to_lowercase());
    if !found.idle.is_empty() {
        let text = format!(
            "These have nothing to act on in this scenario, or are part of a rule that is off: {}.",
            idle.collect::<Vec<_>>().join("; ")
        );
        dossier.paragraph("Not tried", &text);
    }
    dossier.skipped(&found.skipped);

    dossier.report.sheet(rules_sheet(found)).sheet(pairs_sheet(found));
    dossier.report.score = Some(found.measured.score(Player::new(0)));
    let notes = phrases::learning(&found.base, Learning::Adapt).into_iter().chain([phrases::CORRECTED.into()]);
    dossier.finish(lab, &found.base, &found.measured, notes)
}

fn title(rule: &OptionalRule) -> String {
    format!("{} [{}]", rule.title, rule.number)
}

/// `effects` has the strongest first.
fn opening(scenario: &Scenario, effects: &[&RuleEffect]) -> Opening {
    if effects.is_empty() {
        return Opening {
            tone: Tone::Plain,
            headline: "No optional rule can act in this scenario.".into(),
            more: Vec::new(),
        };
    }
    let does = |effect: &RuleEffect| phrases::does(scenario, effect.strongest());
    let (mut clear, never): (Vec<_>, Vec<_>) = (
        effects.iter().filter(|effect| effect.strongest().is_clear()).collect(),
        effects
            .iter()
            // The mere threat of a rule can move the balance.
            .filter(|effect| effect.acted.value == 0.0 && !effect.strongest().is_clear())
            .map(|effect| effect.rule.title.to_lowercase())
            .collect(),
    );
    let (tone, headline) = match (!clear.is_empty()).then(|| clear.remove(0)) {
        Some(top) => {
            (Tone::Plain, format!("The rule that matters most is {}: it {}.", top.rule.title.to_lowercase(), does(top)))
        }
        None => (Tone::Unsure, "No rule moves the balance by enough to tell.".into()),
    };
    let next = clear
        .iter()
        .take(2)
        .map(|effect| format!("The rule for {} {}.", effect.rule.title.to_lowercase(), does(effect)));
    let mut more: Vec<String> = next.collect();
    more.extend(
        (!never.is_empty())
            .then(|| format!("Never came into play, so this says little of them: {}.", never.join("; "))),
    );
    more.push(phrases::least_visible(effects.iter().map(|effect| effect.strongest())));
    Opening { tone, headline, more }
}

fn shown<'a>(scenario: &'a Scenario, findings: &'a [Finding]) -> impl Iterator<Item = &'a Finding> {
    findings.iter().filter(|finding| !is_mirror(scenario, finding))
}

fn table(scenario: &Scenario, effects: &[&RuleEffect]) -> Table {
    let heading = |finding: &Finding| {
        let side = finding.metric().side.map(|side| format!("\n{}", scenario.side(side).name));
        format!("{}{}", finding.metric().name().replace('_', " "), side.unwrap_or_default())
    };
    let row = |effect: &&RuleEffect| {
        let named = [effect.rule.title.to_string(), if effect.rule.on { "on" } else { "off" }.into()];
        named.into_iter().chain(shown(scenario, &effect.findings).map(starred)).collect::<Vec<_>>()
    };
    let header =
        ["rule", "now"].map(String::from).into_iter().chain(shown(scenario, &effects[0].findings).map(heading));
    Table::new(header).rows(effects.iter().map(row))
}

/// A chart for each metric but the first side's score.
fn other_effects(scenario: &Scenario, effects: &[&RuleEffect]) -> Markup {
    let findings = effects[0].findings.iter().enumerate().skip(1).filter(|(_, finding)| !is_mirror(scenario, finding));
    html! { @for (index, finding) in findings {
        @let rows = effects.iter().map(|effect| phrases::effect(effect.rule.title.into(), &effect.findings[index]));
        h3 { (summary::label(scenario, finding.metric())) }
        (Effects::new(Axis::new("Change from off to on"), 0.0, rows))
    } }
}

fn usage(scenario: &Scenario, effect: &RuleEffect) -> String {
    let (name, share) = (title(&effect.rule), words::percent(effect.acted.value));
    match effect.uses {
        _ if let Some(why) = scenario.why_unusable(&effect.rule) => format!("{name}: never, because {why}."),
        _ if effect.acted.value == 0.0 => format!(
            "{name}: never, in {}. Other players may find a use for it.",
            words::counted(effect.acted.n, "campaign")
        ),
        Some(uses) => {
            let counted = summary::label(scenario, uses.metric).to_lowercase();
            format!("{name}: in {share} of campaigns ({counted}: {} a campaign).", number(uses.estimate.value))
        }
        None => format!("{name}: it changed the course of {share} of campaigns, on the same dice."),
    }
}

fn interactions(dossier: &mut Dossier, scenario: &Scenario, pairs: &[Interaction]) {
    const HEADING: &str = "Rules that act together";
    // Each pair is told by its score if that is clear, or else by what stands out most from luck.
    let prominence = |it: &Finding| (it.metric().measure == Measure::Score, it.value().abs() / it.least_visible());
    let order = |one: &Finding, other: &Finding| prominence(one).partial_cmp(&prominence(other)).expect("it is clear");
    let telling =
        |pair: &Interaction| shown(scenario, &pair.findings).filter(|it| it.is_clear()).copied().max_by(order);
    let mut clear: Vec<_> = pairs.iter().filter_map(|pair| Some((pair.rules, telling(pair)?))).collect();
    clear.arrange_by(|one, other| order(&other.1, &one.1));
    let tell = |([first, second], finding): &([OptionalRule; 2], Finding)| {
        let Difference { metric, base, variant, .. } = finding.difference;
        let [without, with] = [base, variant].map(phrases::signed);
        let (label, second) = (summary::label(scenario, metric), second.title.to_lowercase());
        format!(
            "{label}: the effect of {} is {without} with {second} off, and {with} with it on.",
            first.title.to_lowercase()
        )
    };
    let least_visible = || phrases::least_visible(pairs.iter().map(|pair| &pair.findings[0]));
    let tried = words::counted(pairs.len() as u64, "pair");
    if !clear.is_empty() {
        let lead = format!("Of {tried}, {} clearly did; rule_pairs.csv has them all. {}", clear.len(), least_visible());
        dossier.list(HEADING, &lead, clear.iter().take(MOST_PAIRS_NAMED).map(tell).collect());
    } else if !pairs.is_empty() {
        dossier.paragraph(HEADING, &format!("Of {tried}, none clearly did. {}", least_visible()));
    }
}

fn figures(base: f64, variant: f64, estimate: &Estimate, clear: Option<bool>) -> impl Iterator<Item = Cell> + use<> {
    let numbers = [base, variant, estimate.value, estimate.low, estimate.high].map(Cell::from);
    numbers.into_iter().chain([estimate.n.into(), clear.map(u32::from).into()])
}

fn finding_cells(scenario: &Scenario, finding: &Finding) -> impl Iterator<Item = Cell> + use<> {
    let Difference { metric, base, variant, estimate } = finding.difference;
    summary::cells(scenario, metric).into_iter().chain(figures(base, variant, &estimate, Some(finding.is_clear())))
}

fn rules_sheet(found: &Weighed) -> Sheet {
    let mut sheet =
        Sheet::new("rules.csv", ["rule", "metric", "side", "off", "on", "difference", "low", "high", "n", "clear"]);
    for effect in &found.effects {
        let rule = || std::iter::once(Cell::from(effect.rule.key));
        effect
            .findings
            .iter()
            .for_each(|finding| sheet.row(rule().chain(finding_cells(found.base.scenario(), finding))));
        let uses = effect.uses.map(|uses| (uses.metric.name(), uses.estimate));
        for (metric, estimate) in [("came_into_play", effect.acted)].into_iter().chain(uses) {
            sheet.row(rule().chain([metric.into(), Cell::Blank]).chain(figures(0.0, estimate.value, &estimate, None)));
        }
    }
    sheet
}

fn pairs_sheet(found: &Weighed) -> Sheet {
    let header = ["rule", "other", "metric", "side", "without", "with", "difference", "low", "high", "n", "clear"];
    let mut sheet = Sheet::new("rule_pairs.csv", header);
    for Interaction { rules, findings } in &found.interactions {
        let pair = || rules.map(|rule| Cell::from(rule.key)).into_iter();
        findings.iter().for_each(|finding| sheet.row(pair().chain(finding_cells(found.base.scenario(), finding))));
    }
    sheet
}
