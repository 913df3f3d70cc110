//! What battle models do: the report of `battle`.

mod page;
mod story;

pub(crate) use story::stories;

use super::{Cell, Report, Sheet, Table, words};
use crate::battle::{Flag, Fortune, Ground, Matchup};
use crate::scenario::Change;
use crate::stats::Estimate;
use crate::study::battle::{Bout, Contender, Showing};

/// A report that has a range of odds speaks first of those nearest to these.
const TYPICAL_ODDS: f64 = 1.5;

/// What a report on models says beside its findings.
pub(crate) struct Remarks<'a> {
    /// What `--set` changed.
    pub set: &'a [Change],
    pub cautions: Vec<String>,
    pub seed: u64,
}

impl Remarks<'_> {
    /// An empty report, whose title ends with the changes.
    pub(super) fn report(&self, title: String) -> Report {
        let changed: Vec<String> = self.set.iter().map(Change::to_string).collect();
        let title = if changed.is_empty() { title } else { format!("{title}, with {}", words::list(&changed)) };
        Report { changed, ..Report::new(title) }
    }
}

/// There is at least one showing, and all have the same matchups.
pub(crate) fn report(showings: &[Showing], remarks: Remarks) -> Report {
    let bouts = &showings[0].bouts;
    let distance = |&index: &usize| libm::log(bouts[index].matchup.odds() / TYPICAL_ODDS).abs();
    let typical = (0..bouts.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
    let (verdict, method) = (verdict(showings, typical), method(showings, remarks.seed));

    let mut report = remarks.report(title(showings.iter().map(|showing| &showing.contender)));
    report.verdict(&verdict);
    for caution in &remarks.cautions {
        report.caution(caution);
    }
    let tables = tables(showings, typical);
    for (heading, table) in &tables {
        report.heading(heading).table(table.clone());
    }
    report.paragraph(&method).sheet(sheet(showings));
    let page = page::begin(&report.title, &verdict, remarks.cautions, showings, typical);
    let page = tables.into_iter().fold(page, |page, (heading, table)| page.section(&heading, "", table));
    report.page = Some(page.block(super::html::note(&method)).finish());
    report
}

fn title<'a>(contenders: impl Iterator<Item = &'a Contender>) -> String {
    let mut names: Vec<&str> = contenders.map(|contender| contender.name.as_str()).collect();
    names.dedup();
    match names.len() {
        ..=3 => format!("Battles under {}", words::list(names)),
        many => format!("Battles under {many} models"),
    }
}

fn label(contender: &Contender) -> String {
    let varied = contender.varied.iter().map(|change| format!(", {} {}", key(&change.path), change.value));
    contender.name.clone() + &varied.collect::<String>()
}

/// Leaves out a model's name that all the showings share.
fn short_label(showing: &Showing, showings: &[Showing]) -> String {
    let (name, label) = (&showing.contender.name, label(&showing.contender));
    let shared = showings.iter().all(|other| other.contender.name == *name);
    label.strip_prefix(&format!("{name}, ")).filter(|_| shared).unwrap_or(&label).into()
}

fn key(path: &str) -> &str {
    path.trim_start_matches("battle.")
}

/// `3:2` where small whole numbers say it, and otherwise `1.37:1` or `1:1.37`.
pub(super) fn odds_in_words(odds: f64) -> String {
    let is_whole = |below: &f64| (odds * below - (odds * below).round()).abs() < 0.003 * odds * below;
    match (1..=6).map(f64::from).find(is_whole).filter(|&below| below == 1.0 || odds * below < 9.5) {
        Some(below) => format!("{:.0}:{below}", odds * below),
        None if odds > 1.0 => format!("{}:1", hundredths(odds)),
        None => format!("1:{}", hundredths(1.0 / odds)),
    }
}

fn hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

fn figures(matchup: &Matchup) -> String {
    let [first, second] = matchup.figures.map(|figures| words::count(figures.into()));
    format!("{first} against {second}")
}

/// Everything about a matchup but its figures.
fn conditions(matchup: &Matchup) -> String {
    let [first, second] = Flag::BOTH.map(|army| {
        let (quality, generals) = (matchup.quality[army.index()], matchup.generals[army.index()]);
        let led = if generals == 0 { "no general".into() } else { words::counted(generals.into(), "general") };
        format!("quality {quality} and {led}")
    });
    let ground =
        ["The ground is open", "B holds the ground", "B holds a fortress"][Ground::of(&matchup.field) as usize];
    if first == second {
        format!("Each side has {first}. {ground}.")
    } else {
        format!("A has {first}; B has {second}. {ground}.")
    }
}

/// Scores nearer than this are told as one.
const ALIKE: f64 = 0.03;

/// The typical bout, unless the showings are alike there and plainly differ in another.
fn most_telling(showings: &[Showing], typical: usize) -> usize {
    let sure_gap = |bout: usize| {
        let scores = || showings.iter().map(|showing| showing.bouts[bout].score(Flag::First));
        scores().map(|score| score.low).fold(0.0, f64::max) - scores().map(|score| score.high).fold(1.0, f64::min)
    };
    let widest = (0..showings[0].bouts.len()).max_by(|&one, &other| sure_gap(one).total_cmp(&sure_gap(other)));
    widest.filter(|&widest| sure_gap(typical) <= 0.0 && sure_gap(widest) > 0.0).unwrap_or(typical)
}

fn verdict(showings: &[Showing], typical: usize) -> String {
    let told = most_telling(showings, typical);
    let (bout, score) = (&showings[0].bouts[told], |showing: &Showing| showing.bouts[told].score(Flag::First));
    let opening = format!("With {}", figures(&bout.matchup));
    let by_score = |a: &&Showing, b: &&Showing| score(a).value.total_cmp(&score(b).value);
    let is_luck = |least, most| score(least).high >= score(most).low;
    match showings.iter().min_by(by_score).zip(showings.iter().max_by(by_score)).filter(|_| showings.len() > 1) {
        None => {
            let shares = [bout.win_rate(Flag::First), bout.win_rate(Flag::Second), bout.draw_rate()];
            let counts = words::of_a_hundred(&shares.map(|share| share.value));
            format!(
                "{opening}, of 100 battles A wins {}, B wins {}, and {} are drawn.",
                counts[0], counts[1], counts[2]
            )
        }
        Some((least, most)) if is_luck(least, most) && score(most).value - score(least).value < ALIKE => {
            let mean = score(least).value.midpoint(score(most).value);
            format!("{opening}, A scores about {mean:.2} in every case: these battles show no difference in its score.")
        }
        Some((least, most)) => {
            let doubt = if is_luck(least, most) { " That may be luck: more --battles would tell." } else { "" };
            let [least, most] = [least, most]
                .map(|showing| format!("{:.2} ({})", score(showing).value, short_label(showing, showings)));
            format!("{opening}, A's score runs from {least} to {most}.{doubt}")
        }
    }
}

fn method(showings: &[Showing], seed: u64) -> String {
    let bouts = || showings.iter().flat_map(|showing| &showing.bouts);
    let margins = |bout: &Bout| {
        let [wins, losses] = [Bout::win_rate, Bout::share_lost].map(|of| Flag::BOTH.map(|army| of(bout, army)));
        let routs = Flag::BOTH.map(|army| bout.rout_rate(&[army]));
        [wins, losses, routs, [bout.draw_rate(), bout.score(Flag::First)]].into_iter().flatten()
    };
    let margin = bouts().flat_map(margins).map(|estimate| estimate.margin()).fold(0.0, f64::max);
    let first = &showings[0].bouts[0];
    format!(
        "{} A score is wins and half the draws; wins include routs. Each figure comes from {} (seed {seed}), and its 95% \
         interval reaches at most {:.1} percentage points either way.",
        conditions(&first.matchup),
        words::counted(first.tally.count(), "battle"),
        (margin * 1000.0).ceil() / 10.0,
    )
}

fn tables(showings: &[Showing], typical: usize) -> Vec<(String, Table)> {
    let odds = |bout: &Bout| odds_in_words(bout.matchup.odds());
    let bouts = &showings[0].bouts;
    if showings.len() == 1 {
        let (second, rows) =
            (words::count(bouts[0].matchup.figures[1].into()), bouts.iter().map(|bout| (odds(bout), bout)));
        return vec![(format!("Against {second} figures"), results("Odds", rows))];
    }
    let rows = showings.iter().map(|showing| (short_label(showing, showings), &showing.bouts[typical]));
    let mut tables = vec![(format!("With {}", figures(&bouts[typical].matchup)), results("Model", rows))];
    if bouts.len() > 1 {
        let scores = |showing: &Showing| {
            let scores = showing.bouts.iter().map(|bout| format!("{:.2}", bout.score(Flag::First).value));
            std::iter::once(short_label(showing, showings)).chain(scores).collect::<Vec<_>>()
        };
        let table = Table::new(std::iter::once("Model".into()).chain(bouts.iter().map(odds)));
        tables.push(("A's score at each odds".into(), table.rows(showings.iter().map(scores))));
    }
    tables
}

fn results<'a>(heading: &str, rows: impl Iterator<Item = (String, &'a Bout)>) -> Table {
    let percent = |estimate: Estimate| format!("{:.1}%", 100.0 * estimate.value);
    let row = |(label, bout): (String, &Bout)| {
        let [a, b] = Flag::BOTH;
        let shares = [bout.win_rate(a), bout.draw_rate(), bout.win_rate(b), bout.rout_rate(&Flag::BOTH)];
        let shares = shares.into_iter().chain([bout.share_lost(a), bout.share_lost(b)]).map(percent);
        [label, format!("{:.3}", bout.score(a).value)].into_iter().chain(shares)
    };
    let header = [heading, "A's score", "A wins", "Drawn", "B wins", "Routs", "A's loss", "B's loss"];
    Table::new(header).rows(rows.map(row))
}

/// Every varied path, in the order given.
fn varied_paths(showings: &[Showing]) -> Vec<&str> {
    let mut paths = Vec::new();
    for change in showings.iter().flat_map(|showing| &showing.contender.varied) {
        if !paths.contains(&change.path.as_str()) {
            paths.push(&change.path);
        }
    }
    paths
}

fn sheet(showings: &[Showing]) -> Sheet {
    let paths = varied_paths(showings);
    let rest = ["odds", "figures_a", "figures_b", "metric", "side", "value", "low", "high", "n"];
    let mut sheet = Sheet::new("battle.csv", [&["model"], paths.as_slice(), &rest].concat());
    for Showing { contender, bouts } in showings {
        let setting = |path: &&str| {
            let value = &contender.varied.iter().find(|change| change.path == *path)?.value;
            Some(value.number().map_or_else(|| Cell::from(value.to_string()), Cell::from))
        };
        for bout in bouts {
            let [first, second] = bout.matchup.figures;
            let mut row = |metric: &str, side: Option<Flag>, estimate: Estimate| {
                let side = side.map(|army| army.letter().to_ascii_lowercase().to_string());
                let what = [bout.matchup.odds().into(), first.into(), second.into(), metric.into(), side.into()];
                let settings = paths.iter().map(setting).map(Cell::from);
                sheet.row_with([Cell::from(&contender.name)].into_iter().chain(settings).chain(what), &estimate);
            };
            for army in Flag::BOTH {
                row("score", Some(army), bout.score(army));
                row("win_rate", Some(army), bout.win_rate(army));
                row("rout_rate", Some(army), bout.rout_rate(&[army]));
                row("losses", Some(army), bout.losses(army));
                row("loss_share", Some(army), bout.share_lost(army));
            }
            row("draw_rate", None, bout.draw_rate());
        }
    }
    sheet
}

/// Bars of the five results, best for A first. Each is given its shares by [`Fortune`].
pub(super) fn result_bars(bars: impl Iterator<Item = (String, [f64; 5])>) -> super::html::StackedBars {
    use super::html::{Ink, StackedBars};
    let [first, second] = [0, 1].map(Ink::nth);
    let inks = [first, first.tint(0.5), Ink::NEUTRAL, second.tint(0.5), second];
    let names = ["A routs B", "A wins", "drawn", "B wins", "B routs A"].map(String::from);
    let chart = StackedBars::new(names.into_iter().zip(inks));
    bars.fold(chart, |chart, (label, shares)| chart.bar(label, shares.into_iter().rev()))
}

fn shares(bout: &Bout) -> [f64; 5] {
    Fortune::ALL.map(|fortune| bout.tally.share(fortune))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_are_written_as_gamers_say_them() {
        let odds = [1.0, 1.5, 167.0 / 500.0, 0.8, 12.0, 1.37, 1.0 / 1.37, 1e-6, 1.01];
        assert_eq!(
            odds.map(odds_in_words),
            ["1:1", "3:2", "1:3", "4:5", "12:1", "1.37:1", "1:1.37", "1:1000000", "1.01:1"]
        );
    }
}
