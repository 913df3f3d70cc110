//! A distilled table, and how far it departs from its original.

use super::battle::{Remarks, odds_in_words, result_bars};
use super::html::{Axis, Ink, LineChart, Page, Point, Series, Tone, note};
use super::{Cell, Report, Sheet, Table, words};
use crate::battle::{Fortune, Ground, Row};
use crate::learn::distil::{Departure, Distilled, Scope, Trial};
use crate::scenario::{Scenario, Value};
use crate::sim::Difference;
use crate::stats::Estimate;
use crate::study::Finding;
use crate::study::distil::Distillation;
use maud::html;

pub(crate) const TABLE_FILE: &str = "table.csv";
/// A table whose scores are typically further out than this gets a caution.
const ROUGH: f64 = 0.02;

/// The keys of a `[battle]` table that plays `table.csv`.
pub(crate) fn battle_keys(table: &Distilled) -> Vec<(&'static str, Value)> {
    let named = [("model", "table"), ("file", TABLE_FILE), ("between", "blend")].map(|(key, text)| (key, text.into()));
    named.into_iter().chain(table.bonuses.keys().map(|(key, number)| (key, number.into()))).collect()
}

/// Whether a table moves a scenario's balance enough to call for a caution.
pub(crate) fn is_far(gap: &Finding) -> bool {
    gap.is_clear() && gap.value().abs() > ROUGH
}

/// How the table plays a scenario.
pub(crate) fn in_campaigns(scenario: &Scenario, gap: &Finding) -> String {
    let Difference { metric, base, variant, estimate } = gap.difference;
    let scores = scenario.side(metric.side.unwrap_or_default()).does("scores");
    let advice =
        if is_far(gap) { " So take this scenario's balance from the original, and not from the table." } else { "" };
    let (campaigns, gap) = (words::counted(estimate.n, "campaign"), words::signed(&estimate));
    format!(
        "Over {campaigns} between steady commanders, {scores} {base:.3} with the original and {variant:.3} with the \
         table, a difference of {gap}.{advice}"
    )
}

/// `check` tells how it played a scenario, if that is no caution.
pub(crate) fn report(
    name: &str,
    scope: &Scope,
    found: &Distillation,
    check: Option<String>,
    remarks: Remarks,
) -> Report {
    let mut report = remarks.report(format!("A table distilled from {name}"));
    let Remarks { mut cautions, seed, .. } = remarks;
    let Distillation { table, departure } = found;
    let gap = departure.beyond_luck();
    let verdict = format!(
        "On fresh battles the table's score typically departs from the original's by {:.3}, where the luck of the check \
         alone would give {:.3}.",
        departure.typical(Trial::score_gap),
        departure.typical(Trial::luck),
    );
    if gap > ROUGH {
        cautions.push(format!(
            "The table is rough: about {gap:.2} of that gap is its own. More --battles will help, unless the model's \
             chances jump from one odds to the next."
        ));
    }
    let keys: String = battle_keys(table).iter().map(|(key, value)| format!("{key} = {}\n", value.to_json())).collect();
    let keys = format!("[battle]\n{keys}");
    let usage = format!("To use it, keep {TABLE_FILE} beside your scenario, and make this its [battle] table:");
    let method = [method(scope, found, seed)].into_iter().chain(check).collect::<Vec<_>>().join(" ");

    report.verdict(&verdict);
    for caution in &cautions {
        report.caution(caution);
    }
    report.table(gaps(departure)).paragraph(&method).paragraph(&usage).paragraph(keys.trim_end());
    report.sheet(table_sheet(&table.rows)).sheet(departure_sheet(departure)).file("battle.toml", keys.as_str());
    let page = Page::new(&report.title, "Does it fight as the original does?")
        .verdict(if gap > ROUGH { Tone::Unsure } else { Tone::Plain }, &verdict, [""; 0])
        .warnings(cautions)
        .section(
            "The check",
            "Each dot is a matchup that the table was not made from. On the line, the table and the original agree.",
            html! { (agreement(departure)) (gaps(departure)) (note(&method)) },
        )
        .section("Part of the table", "For large armies of equal quality, on open ground.", excerpt(&table.rows))
        .section("Using it", &usage, html! { pre { (keys) } });
    report.page = Some(page.finish());
    report
}

fn method(scope: &Scope, Distillation { table, departure }: &Distillation, seed: u64) -> String {
    format!(
        "The table has {} from {} (seed {seed}). It covers {} ground, and troops up to {:.2} times as good as their \
         enemy, generals and terrain included. The check fought {} more, over {} matchups.",
        words::counted(table.rows.len() as u64, "row"),
        words::counted(table.battles(), "battle"),
        words::list(scope.grounds.iter().map(|ground| ground.name())),
        scope.quality,
        words::count(departure.trials.iter().map(|trial| trial.original.count()).sum()),
        departure.trials.len(),
    )
}

fn gaps(departure: &Departure) -> Table {
    let row = |name: &str, over: &Departure, gap: &dyn Fn(&Trial) -> f64| {
        [name.into(), format!("{:.3}", over.typical(gap)), format!("{:.3}", over.worst(gap))]
    };
    let close = departure.in_close_battles().map(|close| row("score, in close battles", &close, &Trial::score_gap));
    Table::new(["Gap in", "Typical", "Largest"]).rows([row("score", departure, &Trial::score_gap)]).rows(close).rows([
        row("chance of a draw", departure, &|trial| trial.chance_gap(&[Fortune::Draw])),
        row("chance of a rout", departure, &|trial| trial.chance_gap(&[Fortune::Rout, Fortune::Routed])),
        row("mean share lost", departure, &Trial::loss_gap),
    ])
}

fn agreement(departure: &Departure) -> LineChart {
    let on_the_line = |score| Point { x: score, y: score, low: score, high: score };
    let point = |trial: &Trial| {
        let (x, Estimate { value, low, high, .. }) = (trial.original.score(), trial.score_difference());
        Point { x, y: x + value, low: (x + low).max(0.0), high: (x + high).min(1.0) }
    };
    let points = departure.trials.iter().map(point).collect();
    LineChart::new(Axis::new("The original's score"), Axis::new("The table's score"))
        .series([Series { name: String::new(), ink: Ink::NEUTRAL, points: [0.0, 1.0].map(on_the_line).into() }])
        .observations(Series { name: "a matchup, with its 95% interval".into(), ink: Ink::nth(0), points })
}

fn excerpt(rows: &[Row]) -> impl maud::Render {
    let open = || rows.iter().filter(|row| row.ground == Ground::Open && row.quality == 1.0);
    let largest = open().map(|row| row.size).fold(0.0, f64::max);
    let rows: Vec<&Row> = open().filter(|row| row.size == largest && row.odds <= 5.0).collect();
    result_bars(rows.chunk_by(|a, b| a.odds == b.odds).map(|column| {
        let (total, mut shares) = (column.iter().map(|row| row.weight).sum::<f64>(), [0.0; 5]);
        column.iter().for_each(|row| shares[row.result as usize] += row.weight / total);
        (odds_in_words(column[0].odds), shares)
    }))
}

pub(crate) fn table_sheet(rows: &[Row]) -> Sheet {
    let mut sheet = Sheet::new(TABLE_FILE, Row::KEYS);
    for &Row { odds, weight, result, loss, enemy_loss, ground, size, quality } in rows {
        let outcome = [odds.into(), weight.into(), result.name().into(), loss.into(), enemy_loss.into()];
        sheet.row(outcome.into_iter().chain([ground.name().into(), size.into(), quality.into()]));
    }
    sheet
}

fn departure_sheet(departure: &Departure) -> Sheet {
    let armies = ["ground", "figures_a", "figures_b", "quality_a", "quality_b", "generals_a", "generals_b"];
    let mut sheet =
        Sheet::new("departure.csv", armies.into_iter().chain(["original", "table", "difference", "low", "high", "n"]));
    for trial @ Trial { matchup, original, table } in &departure.trials {
        let pairs =
            [matchup.figures.map(Cell::from), matchup.quality.map(Cell::from), matchup.generals.map(Cell::from)];
        let cells = std::iter::once(Ground::of(&matchup.field).name().into()).chain(pairs.into_iter().flatten());
        sheet.row_with(cells.chain([original.score().into(), table.score().into()]), &trial.score_difference());
    }
    sheet
}
