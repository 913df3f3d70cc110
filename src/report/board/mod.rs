//! A position drawn on the matrix, with its counters face up or face down.

use super::html::Ink;
use crate::game::{BoxResult, Resolution};
use crate::position::{Listed, Position, Standing};
use crate::scenario::{Domain, Kind, Line, Place, Player, Scenario, Side};
use maud::{Markup, Render, html};

pub(super) const STYLE: &str = include_str!("board.css");

/// More counters alike than this are drawn as one, with their number.
const MOST_DRAWN: usize = 4;

/// A story's matrix of more lines than this shows only those near the current one, and those that hold counters.
const LONGEST_WHOLE: usize = 15;
const NEAR: usize = 3;

pub(super) struct Board<'a> {
    pub scenario: &'a Scenario,
    pub position: &'a Position,
    /// What came of the boxes so far. Without it, past lines are left out.
    pub past: Option<&'a [Resolution]>,
    pub is_over: bool,
}

impl Render for Board<'_> {
    fn render(&self) -> Markup {
        let (matrix, turn) = (&self.scenario.matrix, self.position.turn);
        let lines = (0..matrix.turns).map(Line::new).filter(|&line| self.shows(line));
        html! {
            div.scroll { table.board style={ "min-width:" (3 + 5 * matrix.width()) "rem" } {
                thead { tr { th.turn scope="col" { "Turn" } @for column in &matrix.columns { th scope="col" { (column.name) } } } }
                tbody { @for line in lines {
                    tr.now[line == turn].past[line < turn] {
                        th.turn scope="row" { (line) }
                        @for column in 0..matrix.width() { td { (self.cell(Place::new(line.index(), column))) } }
                    }
                } }
            } }
        }
    }
}

impl Board<'_> {
    fn shows(&self, line: Line) -> bool {
        let (turns, turn) = (self.scenario.matrix.turns, self.position.turn);
        let stands_there = |standing: &Standing| {
            let backs = standing.hidden.iter().flat_map(|hidden| &hidden.backs).map(|stack| stack.0.place);
            standing.counters.iter().filter_map(|listed| listed.place).chain(backs).any(|place| place.line == line)
        };
        match self.past {
            None => line >= turn,
            Some(_) if turns <= LONGEST_WHOLE || self.is_over => true,
            Some(_) => line.index().abs_diff(turn.index()) <= NEAR || self.position.sides.iter().any(stands_there),
        }
    }

    fn cell(&self, place: Place) -> Markup {
        let (scenario, index) = (self.scenario, self.scenario.matrix.index(place));
        let field = scenario.terrain.as_ref().zip(self.position.fields.get(index).copied().flatten());
        let modifier = Some(scenario.matrix.modifier(place)).filter(|&modifier| modifier != 0);
        html! {
            @if modifier.is_some() || field.is_some() {
                div.ground {
                    @if let Some(modifier) = modifier { b title="Key box" { (format!("{modifier:+}")) } " " }
                    @if let Some((terrain, field)) = field { (terrain.fields[usize::from(field)].key) }
                }
            }
            @for settled in self.past.into_iter().flatten().filter(|settled| settled.place == place) { (self.result(settled)) }
            @for (player, standing) in scenario.players().zip(&self.position.sides) { (self.stack(player, standing, place)) }
        }
    }

    fn result(&self, settled: &Resolution) -> Markup {
        let what = match settled.result {
            BoxResult::Unopposed => "unopposed",
            BoxResult::BothWithdrew => "both withdrew",
            BoxResult::Withdrawal => "enemy withdrew",
            BoxResult::BothBluffed => "both bluffed",
            BoxResult::CalledBluff => "called a bluff",
            BoxResult::Draw => "drawn battle",
            BoxResult::Win => "won a battle",
            BoxResult::Rout => "routed the enemy",
        };
        let at_sea = settled.domain == Domain::Naval && self.scenario.matrix.is_shared(settled.place.column);
        html! {
            div.result {
                @for player in settled.scorers.iter() {
                    span.award style=(Ink::nth(player.index()).tint(0.3).fill()) { (self.scenario.side(player).name) " +" (settled.award) } " "
                }
                (what) @if at_sea { " at sea" }
            }
        }
    }

    fn stack(&self, player: Player, standing: &Standing, place: Place) -> Markup {
        let (side, ink) = (self.scenario.side(player), Ink::nth(player.index()));
        let is_here = |listed: &&Listed| listed.place.map_or(listed.seen_in == [place], |there| there == place);
        let shown: Vec<&Listed> = standing.counters.iter().filter(is_here).collect();
        let backs = standing.hidden.iter().flat_map(|hidden| &hidden.backs).filter(|stack| stack.0.place == place);
        let backs: Vec<(Domain, usize)> = backs
            .map(|(front, count)| {
                (front.domain, count.saturating_sub(shown.iter().filter(|it| it.domain == front.domain).count()))
            })
            .collect();
        let alike = |one: &&Listed, other: &&Listed| {
            (one.force, one.kind, one.domain, one.figures, one.quality)
                == (other.force, other.kind, other.domain, other.figures, other.quality)
        };
        html! {
            @if !shown.is_empty() || !backs.is_empty() {
                div.stack data-side=(side.key) {
                    @for alike in shown.chunk_by(alike) { (several(alike.len(), face(side, alike[0], ink, standing.hidden.is_some()))) }
                    @for (domain, count) in backs { (several(count, back(&side.name, domain, ink))) }
                }
            }
        }
    }
}

fn several(count: usize, counter: Markup) -> Markup {
    html! { @if count > MOST_DRAWN { span.pile { (counter) "\u{d7}" (count) } } @else { @for _ in 0..count { (counter) } } }
}

fn face(side: &Side, listed: &Listed, ink: Ink, remembered: bool) -> Markup {
    let (text, what) = match listed.kind {
        Kind::Combat if listed.quality == 1.0 => {
            (listed.figures.total().to_string(), format!("{} figures", listed.figures.total()))
        }
        Kind::Combat => (
            listed.figures.total().to_string(),
            format!("{} figures of quality {}", listed.figures.total(), listed.quality),
        ),
        Kind::General => ("\u{2605}".into(), "a general".into()),
        Kind::Phony => ("\u{2013}".into(), "a phony".into()),
    };
    let force =
        listed.force.filter(|_| listed.kind == Kind::Combat).map(|force| format!("{}, ", side.forces[force].key));
    let title = format!("{}: {}{what}", side.name, force.unwrap_or_default());
    chip(&text, &title, listed.domain, ink, if remembered { "remembered" } else { "face" })
}

fn back(side: &str, domain: Domain, ink: Ink) -> Markup {
    chip("?", &format!("{side}: face down"), domain, ink, "back")
}

fn chip(text: &str, title: &str, domain: Domain, ink: Ink, class: &str) -> Markup {
    let fill = if class == "back" { ink } else { ink.tint(0.18) };
    html! { span.counter.(class).naval[domain == Domain::Naval] style={ (fill.fill()) ";border-color:" (ink) } title=(title) { (text) } }
}

pub(super) fn legend(scenario: &Scenario) -> Markup {
    let key = |text, domain, class, meaning| html! { span.key { (chip(text, meaning, domain, Ink::PLAIN, class)) " " (meaning) } };
    let has_fleets = scenario.matrix.has_fleets();
    html! {
        p.legend {
            @for (index, side) in scenario.sides.iter().enumerate() { (Ink::nth(index).key(&side.name)) }
            (key("80", Domain::Ground, "face", "figures"))
            (key("\u{2605}", Domain::Ground, "face", "general"))
            (key("\u{2013}", Domain::Ground, "face", "phony"))
            (key("?", Domain::Ground, "back", "face down"))
            (key("80", Domain::Ground, "remembered", "face down, as remembered or guessed"))
            @if has_fleets { (key("80", Domain::Naval, "face", "naval")) }
        }
    }
}
