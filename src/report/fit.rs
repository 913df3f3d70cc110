//! The `odds` model as fitted to a log of battles.

use super::battle::odds_in_words;
use super::html::{Axis, Ink, LineChart, Page, Point, Series, Tone, bullets, note};
use super::{Cell, Report, Sheet, Table, words};
use crate::battle::OddsParameters;
use crate::form::listed;
use crate::learn::fit::{Band, Fit, Fitted, Log};
use maud::html;

const USUAL: OddsParameters = OddsParameters::TABLETOP;
/// The odds that the verdict speaks of.
const TWO_TO_ONE: f64 = 2.0;
/// With fewer battles than this, even the intervals are rough.
const FEW: usize = 20;
/// A score whose interval is wider than this says too little to act on.
const VAGUE: f64 = 0.25;

pub(crate) fn report(log: &Log, fit: &Fit) -> Report {
    let (tone, verdict) = verdict(fit);
    let (bands, keys) = (Band::all(&log.battles, &fit.model()), battle_table(log, fit));
    let (comparison, cautions, notes) = (comparison(fit), cautions(log, fit, &bands), notes(log, fit));
    let usage = "To use the fit, copy the [battle] table in battle.toml into your scenario.";

    let mut report = Report::new(format!("The odds model, fitted to {}", battles(log)));
    report.verdict(&verdict);
    if let Some(comparison) = &comparison {
        report.paragraph(comparison);
    }
    for caution in &cautions {
        report.caution(caution);
    }
    report.table(parameters(fit));
    if !notes.is_empty() {
        report.list(&notes);
    }
    let mut page = Page::new(&report.title, "How much do numbers count in these games?")
        .verdict(tone, &verdict, comparison)
        .warnings(cautions);
    if !bands.is_empty() {
        report.heading("The stronger army's score").table(agreement(&bands));
        let lead =
            "The dots are the log's battles, grouped by their odds. The curve should pass through most of their bars.";
        page = page.section("How well does it fit?", lead, html! { (picture(&bands, fit)) (agreement(&bands)) });
    }
    report.paragraph(usage).sheet(sheet(fit)).file("battle.toml", keys.as_str());
    let method = note("The first three are fitted by maximum likelihood. The shares lost match the log's mean losses.");
    let page = page.section("The parameters", "", html! { (parameters(fit)) (bullets(notes)) (method) });
    report.page = Some(page.section("Using it", usage, html! { pre { (keys) } }).finish());
    report
}

fn battles(log: &Log) -> String {
    words::counted(log.battles.len() as u64, "battle")
}

fn verdict(fit: &Fit) -> (Tone, String) {
    let [score, low, high] = fit.score(TWO_TO_ONE);
    if fit.slope.n == 0 {
        (Tone::Unsure, "Can't tell how much numbers count: every battle in the log was at even odds.".into())
    } else if high - low > VAGUE {
        let range = format!("an army at 2:1 could score anything from {low:.2} to {high:.2}");
        (Tone::Unsure, format!("Can't tell yet how much numbers count: {range}."))
    } else {
        (
            Tone::Plain,
            format!("An army at 2:1 scores {score:.2} ({low:.2} to {high:.2}), counting a draw as half a win."),
        )
    }
}

fn comparison(fit: &Fit) -> Option<String> {
    // By the score and not the slope, since a wide band of draws can outweigh a steep one.
    let ([_, low, high], score) = (fit.score(TWO_TO_ONE), USUAL.score(TWO_TO_ONE));
    let usual = format!("the default model, where it scores {score:.2}");
    match () {
        _ if fit.slope.n == 0 => None,
        _ if high < score => Some(format!("Numbers count for less than in {usual}.")),
        _ if low > score => Some(format!("Numbers count for more than in {usual}.")),
        _ => Some(format!("The log doesn't rule out that numbers count as much as in {usual}.")),
    }
}

fn cautions(log: &Log, fit: &Fit, bands: &[Band]) -> Vec<String> {
    let mut cautions = Vec::new();
    if log.battles.len() < FEW {
        cautions.push(format!(
            "With only {}, every figure here is rough. Add more, above all at uneven odds.",
            battles(log)
        ));
    }
    let open = |(_, fitted): &(&str, Fitted)| fitted.n > 0 && fitted.high.is_infinite();
    if fit.steadied {
        cautions.push(format!(
            "The results are too one-sided to set an upper limit on {}. One imaginary battle, fought by the default model, \
             was added to keep the fit finite: trust the interval, and not the value.",
            words::list(fit.parameters().filter(open).map(|(key, _)| key)),
        ));
    }
    // Half as wide again, since there are several bands.
    if bands.iter().any(|band| (band.expected - band.score.value).abs() > 1.5 * band.score.margin()) {
        cautions.push(
            "The model fits this log badly at some odds, as the table by odds shows. Trust the log over it.".into(),
        );
    }
    cautions.extend(
        fit.exhausted_losses()
            .map(|key| format!("`{key}` is at its limit, so the model's losses may fall short of the log's.")),
    );
    if let Some(bias) = fit.bias_to_first(&log.battles) {
        cautions.push(format!(
            "Side {} scores {:.2} more than its numbers explain. If it is always the attacker, the defender or the same \
             player, it has an advantage that this model leaves out.",
            if bias > 0.0 { "a" } else { "b" },
            bias.abs(),
        ));
    }
    cautions
}

fn notes(log: &Log, fit: &Fit) -> Vec<String> {
    let assumed: Vec<&str> = fit.parameters().filter(|(_, fitted)| fitted.n == 0).map(|(key, _)| key).collect();
    let notes = [
        (!assumed.is_empty())
            .then(|| format!("The log says nothing of {}, so we assume a value.", words::list(assumed))),
        log.perhaps_misnamed.as_ref().map(|(unread, lacking)| {
            let (unread, lacking) = (words::list(unread), listed(lacking, "or"));
            format!("These columns were not read: {unread}. If one of them holds {lacking}, give it that heading.")
        }),
        (fit.slope.n > 0 && fit.slope.value < 1e-3)
            .then(|| "No slope fits the log better than its least, 0, at which numbers count for nothing.".into()),
        match fit.defeats {
            [_, 0] => None,
            [0, _] => Some(
                "The log doesn't tell a rout's losses from other defeats', so rout_loss is a copy of loser_loss."
                    .into(),
            ),
            [_, unknown] => Some(format!(
                "The loser's losses in {} were not used, since `rout` is unknown there. Fill it in to use them.",
                words::counted(unknown as u64, "battle")
            )),
        },
        (fit.draw_band.value < 1e-4).then(|| "No battle was drawn, so the fitted model never draws.".into()),
        log.blank_means_no_rout
            .then(|| "No win is marked no under rout, so empty cells and dashes were read as no.".into()),
    ];
    notes.into_iter().flatten().collect()
}

fn interval(fitted: Fitted) -> String {
    match fitted {
        Fitted { n: 0, .. } => "assumed".into(),
        Fitted { low, high, .. } if high.is_infinite() => format!("{low:.2} or more"),
        Fitted { low, high, .. } => format!("{low:.2} to {high:.2}"),
    }
}

fn parameters(fit: &Fit) -> Table {
    let OddsParameters { slope, draw_band, rout_edge, winner_loss, loser_loss, rout_loss, draw_loss } = USUAL;
    let usual = [slope, draw_band, rout_edge, winner_loss, loser_loss, rout_loss, draw_loss];
    let row = |((key, fitted), usual): ((&str, Fitted), f64)| {
        [
            key.into(),
            format!("{:.2}", fitted.value),
            interval(fitted),
            words::count(fitted.n as u64),
            format!("{usual:.2}"),
        ]
    };
    Table::new(["Parameter", "Value", "95% interval", "Cases", "Default"]).rows(fit.parameters().zip(usual).map(row))
}

fn agreement(bands: &[Band]) -> Table {
    let row = |&Band { odds, score, expected }: &Band| {
        let mut ends = vec![odds_in_words(odds[0]), odds_in_words(odds[2])];
        ends.dedup();
        let seen = format!("{:.2} ({:.2} to {:.2})", score.value, score.low, score.high);
        [ends.join(" to "), words::count(score.n), seen, format!("{expected:.2}")]
    };
    Table::new(["Odds", "Battles", "In the log", "Fitted"]).rows(bands.iter().map(row))
}

fn picture(bands: &[Band], fit: &Fit) -> LineChart {
    const STEPS: u32 = 50;
    let share = |odds: f64| odds / (1.0 + odds);
    let end = bands.iter().map(|band| share(band.odds[1]) + 0.02).fold(0.75, f64::max).min(0.999);
    let curve = |name: &str, ink, scores: &dyn Fn(f64) -> [f64; 3]| {
        let point = |step| {
            let x = 0.5 + (end - 0.5) * f64::from(step) / f64::from(STEPS);
            let [y, low, high] = scores(x / (1.0 - x));
            Point { x, y, low, high }
        };
        Series { name: name.into(), ink, points: (0..=STEPS).map(point).collect() }
    };
    let dot =
        |Band { odds, score, .. }: &Band| Point { x: share(odds[1]), y: score.value, low: score.low, high: score.high };
    let across = Axis::new("Its share of both armies: 50% is even, 60% is 3:2, 67% is 2:1, 75% is 3:1").percent();
    LineChart::new(across, Axis::new("The stronger army's score").including(1.0))
        .series([
            curve("fitted, with its 95% interval", Ink::nth(0), &|odds| fit.score(odds)),
            curve("the default model", Ink::nth(1), &|odds| [USUAL.score(odds); 3]),
        ])
        .observations(Series { name: "the log".into(), ink: Ink::PLAIN, points: bands.iter().map(dot).collect() })
}

fn sheet(fit: &Fit) -> Sheet {
    let mut sheet = Sheet::new("fit.csv", ["parameter", "value", "low", "high", "n"]);
    for (key, Fitted { value, low, high, n }) in fit.parameters() {
        let [low, high] = [low, high].map(|end| Cell::from((n > 0).then(|| rounded(end))));
        sheet.row([key.into(), rounded(value).into(), low, high, n.into()]);
    }
    sheet
}

/// To the places that the search for a parameter makes sure of.
fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

fn battle_table(log: &Log, fit: &Fit) -> String {
    let line = |(key, fitted): (&str, Fitted)| {
        format!("{:<22}# {}\n", format!("{key} = {:.4}", fitted.value), interval(fitted))
    };
    let lines: String = fit.parameters().map(line).collect();
    format!("# Fitted to {}. The comments give 95% intervals.\n[battle]\nmodel = \"odds\"\n{lines}", battles(log))
}
