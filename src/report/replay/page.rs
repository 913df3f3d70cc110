//! A campaign as a page that steps through it, turn by turn, from any side's view or with everything shown.

use super::{Narrator, Sentence};
use crate::battle::Flag;
use crate::game::{Event, Resolution};
use crate::position::Position;
use crate::report::board::{self, Board};
use crate::report::html::{Page, details, note};
use crate::report::words;
use crate::scenario::{Player, Scenario};
use crate::study::replay::{Film, Replay};
use maud::{Markup, html};

const SCRIPT: &str = include_str!("page.js");

/// `films` are the views to offer, the first of which is shown first.
pub(crate) fn page(replay: &Replay, films: &[Film]) -> String {
    let scenario = &replay.scenario;
    let steps = films.first().map_or(0, |film| film.positions.len());
    let title = |step: usize| if step + 1 == steps { "The end".into() } else { format!("Turn {}", step + 1) };
    let controls = html! {
        nav.controls {
            div {
                button #back type="button" { "\u{2190} Back" }
                select #step aria-label="Turn" { @for step in 0..steps { option value=(step) { (title(step)) } } }
                button #next type="button" { "Next \u{2192}" }
            }
            div role="group" aria-label="Whose view" {
                @for (index, film) in films.iter().enumerate() {
                    button type="button" data-view=(index) aria-pressed=(index == 0) { (view_name(scenario, film.viewer)) }
                }
            }
        }
        noscript { p.warning { "Stepping through the campaign needs JavaScript." } }
    };
    let frames = html! {
        @for (index, film) in films.iter().enumerate() {
            @let chapters = chapters(replay, film.viewer);
            @for (step, position) in film.positions.iter().enumerate() {
                section.frame data-view=(index) data-step=(step) hidden[index + step > 0] {
                    h2 { (title(step)) }
                    (frame(replay, position, step + 1 == steps))
                    @if step == 0 { (details("How the sides set up", story(&chapters[0]))) }
                    @if let Some(chapter) = chapters.get(step + 1) {
                        h3 { @if step + 1 == steps { "The result" } @else { "What happens on this turn" } }
                        (story(chapter))
                    }
                }
            }
        }
    };
    let commanders =
        scenario.sides.iter().zip(&replay.commanders).map(|(side, spec)| format!("{spec} for {}", side.name));
    Page::new(&scenario.name, format!("What happened in campaign {} of seed {}?", replay.campaign, replay.seed))
        .style(board::STYLE)
        .script(SCRIPT)
        .block(controls)
        .block(frames)
        .block(note(&format!(
            "Commanders: {}. Numbers in brackets are those of the published rules. The arrow keys step too.",
            words::list(commanders)
        )))
        .finish()
}

fn view_name(scenario: &Scenario, viewer: Option<Player>) -> String {
    viewer.map_or("Everything".into(), |viewer| format!("As {}", scenario.side(viewer).name))
}

fn frame(replay: &Replay, position: &Position, over: bool) -> Markup {
    let scenario = &replay.scenario;
    let settled = replay.events.iter().filter_map(|event| match event {
        Event::Settled { resolution, .. } if resolution.place.line < position.turn => Some(*resolution),
        _ => None,
    });
    let past: Vec<Resolution> = settled.collect();
    let standing = scenario.sides.iter().zip(&position.sides).map(|(side, standing)| {
        let held = standing.cards_held();
        let cards = match &standing.cards[..] {
            _ if held == 0 => String::new(),
            [] => format!(" (holding {})", words::counted(held as u64, "card")),
            names => format!(" (holding {})", words::list(names)),
        };
        format!("{} {}{cards}", side.name, standing.points)
    });
    html! {
        p.points { @if over { "Points on the table: " } @else { "Points as the turn begins: " } b { (words::list(standing)) } }
        @if scenario.sides.len() > 2 { p { (coalitions(scenario, position)) } }
        (Board { scenario, position, past: Some(&past), is_over: over })
        (board::legend(scenario))
    }
}

fn coalitions(scenario: &Scenario, position: &Position) -> String {
    let members = |flag: Flag| -> Vec<_> {
        let sides = scenario.sides.iter().zip(&position.sides);
        sides.filter(|(side, standing)| standing.coalition(side) == flag).map(|it| &it.0.name).collect()
    };
    match Flag::BOTH.map(members) {
        [first, second] if first.is_empty() || second.is_empty() => "All are in one coalition.".into(),
        [first, second] => format!("Coalitions: {}, against {}.", words::list(first), words::list(second)),
    }
}

/// The set-up, each turn, and the end, as one side saw them or in full.
fn chapters(replay: &Replay, viewer: Option<Player>) -> Vec<Vec<Sentence>> {
    let (mut narrator, mut chapters) = (Narrator::to(&replay.scenario, viewer), vec![Vec::new()]);
    for run in replay.events.chunk_by(Narrator::go_together) {
        let sentences = narrator.tell_seen(run);
        if matches!(run, [Event::TurnBegan { .. } | Event::Ended { .. }]) {
            chapters.push(Vec::new());
        }
        // The matrix shows who stood on the line.
        if let Some(chapter) = chapters.last_mut().filter(|_| !matches!(run, [Event::TurnBegan { .. }])) {
            chapter.extend(sentences);
        }
    }
    chapters
}

fn story(sentences: &[Sentence]) -> Markup {
    html! {
        ul.story { @for Sentence { rule, text, details } in sentences {
            li { span.rule { "[" (rule) "]" } " " (text) @if !details.is_empty() { ul { @for detail in details { li { (detail) } } } } }
        } }
    }
}
