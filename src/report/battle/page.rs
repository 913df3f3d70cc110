//! The curves of `battle`.

use super::{figures, key, odds_in_words, result_bars, shares, short_label, varied_paths};
use crate::battle::Flag;
use crate::report::html::{Axis, Ink, LineChart, Page, Point, Series, Tone, note};
use crate::sorting::Arrange;
use crate::stats::Estimate;
use crate::study::battle::{Bout, Showing};
use maud::html;

/// More lines than this can't be told apart.
const MOST_LINES: usize = 10;
const MOST_BARS: usize = 40;

type Measure = (&'static str, fn(&Bout) -> Estimate);

const SCORE: Measure = ("A's score", |bout| bout.score(Flag::First));
const OTHERS: [Measure; 4] = [
    ("Drawn", Bout::draw_rate),
    ("Routs", |bout| bout.rout_rate(&Flag::BOTH)),
    ("A's loss", |bout| bout.share_lost(Flag::First)),
    ("B's loss", |bout| bout.share_lost(Flag::Second)),
];

/// The page as far as its tables. `typical` is the bout to show where only one fits.
pub(super) fn begin(title: &str, verdict: &str, cautions: Vec<String>, showings: &[Showing], typical: usize) -> Page {
    let page = Page::new(title, "What happens in a battle?").verdict(Tone::Plain, verdict, [""; 0]).warnings(cautions);
    let page = by_parameter(by_odds(page, showings), showings, typical);
    let bars: Vec<(String, &Bout)> = match showings {
        [only] => only.bouts.iter().map(|bout| (odds_in_words(bout.matchup.odds()), bout)).collect(),
        all => all.iter().map(|showing| (short_label(showing, showings), &showing.bouts[typical])).collect(),
    };
    let lead = if showings.len() == 1 { String::new() } else { format!("With {}.", figures(&bars[0].1.matchup)) };
    let bars = spaced(&bars, MOST_BARS).map(|(label, bout)| (label.clone(), shares(bout)));
    page.section("How battles end", &lead, result_bars(bars))
}

fn by_odds(page: Page, showings: &[Showing]) -> Page {
    if showings[0].bouts.len() < 2 {
        return page;
    }
    let chart = |(name, measure): Measure, across: &str| {
        let line = |(index, showing): (usize, &Showing)| {
            let point = |bout: &Bout| point(bout.matchup.odds() / (1.0 + bout.matchup.odds()), measure(bout));
            let name =
                if showings.len() == 1 || name != SCORE.0 { String::new() } else { short_label(showing, showings) };
            Series { name, ink: ink(index), points: showing.bouts.iter().map(point).collect() }
        };
        let lines = spaced(showings, MOST_LINES).enumerate().map(line);
        LineChart::new(Axis::new(across).percent(), Axis::new(name).percent().including(0.0)).series(lines)
    };
    let charts = html! {
        (chart(SCORE, "A's share of all the figures: 33% is 1:2, 50% is even, 67% is 2:1"))
        div.pair { @for measure in OTHERS { (chart(measure, "A's share of all the figures")) } }
        @if showings.len() > MOST_LINES {
            (note(&format!("{MOST_LINES} of the {} cases are drawn. The tables have them all.", showings.len())))
        }
    };
    page.section("How much do numbers count?", "The steeper the curve, the more it pays to mass an army.", charts)
}

/// Where a single number was varied, a chart against it for each model that takes it.
fn by_parameter(mut page: Page, showings: &[Showing], typical: usize) -> Page {
    let [path] = varied_paths(showings)[..] else { return page };
    for sweep in showings.chunk_by(|a, b| a.contender.name == b.contender.name) {
        let at = |showing: &Showing| showing.contender.varied.first()?.value.number();
        let mut steps: Vec<(f64, &Bout)> =
            sweep.iter().filter_map(|showing| Some((at(showing)?, &showing.bouts[typical]))).collect();
        steps.arrange_by(|a, b| a.0.total_cmp(&b.0));
        let line = |(index, (name, measure)): (usize, Measure)| {
            let points = steps.iter().map(|&(x, bout)| point(x, measure(bout))).collect();
            Series { name: name.into(), ink: Ink::nth(index), points }
        };
        if let [(_, bout), _, ..] = steps[..] {
            let chart = LineChart::new(Axis::new(key(path)), Axis::new("Share").percent().including(0.0));
            let lead = format!("Under {}, with {}.", sweep[0].contender.name, figures(&bout.matchup));
            let lines = std::iter::once(SCORE).chain(OTHERS).enumerate().map(line);
            page = page.section(&format!("What does {} change?", key(path)), &lead, chart.series(lines));
        }
    }
    page
}

/// The palette repeats, so later lines are paler.
fn ink(index: usize) -> Ink {
    let ink = Ink::nth(index);
    if (0..index).any(|earlier| Ink::nth(earlier) == ink) { ink.tint(0.4) } else { ink }
}

fn point(x: f64, Estimate { value, low, high, .. }: Estimate) -> Point {
    Point { x, y: value, low, high }
}

/// At most so many items, evenly spread, with the first and the last.
fn spaced<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    let count = items.len().min(most);
    (0..count).map(move |step| &items[step * (items.len() - 1) / (count - 1).max(1)])
}
