//! `forecast`'s `report.html`.

use super::{advice, battles, moment};
use crate::position::Position;
use crate::report::board::{self, Board};
use crate::report::html::{Axis, Effect, Effects, Ink, Page, Tone, bullets, details};
use crate::report::{run, summary, words};
use crate::scenario::Scenario;
use crate::study::forecast::{BattleWorth, Forecast};
use maud::html;

pub(super) fn page(
    scenario: &Scenario,
    position: &Position,
    forecast: &Forecast,
    (verdict, grounds): (&str, &[String]),
    cautions: Vec<String>,
) -> String {
    let Forecast { measured, battles, advice, .. } = forecast;
    let mut page = Page::new(&scenario.name, format!("Who is winning? A forecast from {}", moment(scenario, position)))
        .style(board::STYLE)
        .verdict(Tone::Plain, verdict, grounds)
        .warnings(cautions)
        .block(run::results(scenario, measured))
        .section(
            "The position",
            "",
            html! { (Board { scenario, position, past: None, is_over: false }) (board::legend(scenario)) },
        );
    for advice in advice.iter().filter(|advice| !advice.questions.is_empty()) {
        let tables =
            advice.questions.iter().map(|question| advice::table(scenario, scenario.side(advice.side), question));
        let all = details("Every choice that was tried", html! { @for table in tables { (table) } });
        let content = html! { (bullets(advice::in_words(scenario, advice))) (all) };
        page = page.section(&advice::heading(scenario, advice), &advice::lead(scenario, advice), content);
    }
    if !battles.is_empty() {
        let charts = html! { @for worth in battles { h3 { (battles::title(scenario, worth)) "\u{2026}" } (chart(forecast, worth)) } };
        page = page.section(
            battles::HEADING,
            &format!("{} The upright line is its score now.", battles::lead(battles)),
            charts,
        );
    }
    let figures = html! { (summary::sides_table(scenario, measured)) (summary::campaign_table(scenario, measured)) };
    let lead =
        "Means at the end of the campaign, each with its 95% interval. Battles are counted from this position on.";
    page.section("The figures", lead, figures).finish()
}

fn chart(forecast: &Forecast, worth: &BattleWorth) -> Effects {
    let now = forecast.measured.score(worth.side).value;
    let rows = worth.results.iter().filter(|after| after.scores[0].n >= battles::FEWEST).map(|after| {
        let (score, ink) = (after.scores[worth.side.index()], Ink::nth(worth.side.index()));
        let label = format!("{} ({})", battles::label(after.fortune), words::percent(after.chance.value));
        Effect {
            label,
            text: words::interval(&score),
            value: score.value,
            low: score.low,
            high: score.high,
            ink,
            clear: !score.contains(now),
        }
    });
    Effects::new(Axis::new("Score for the campaign").including(0.0).including(1.0), now, rows)
}
