//! A side's army list, nations and limits.

use super::deck::Dealt;
use super::{File, line, number, text};
use crate::battle::{Flag, Pools};
use crate::form::{Node, same};
use crate::scenario::keys::STANDARD_SHIFT;
use crate::scenario::{Card, Counter, Domain, Force, Kind, Limit, Line, Matrix, Nation, Player, Replacements, Side};

pub(super) const HOME_PHONY: &str = "home phony";

pub(super) fn side(file: File, player: Player, matrix: &Matrix, deck: &[Dealt]) -> Side {
    let sides = file.0["sides"].entries();
    let (key, written) = &sides[player.index()];
    let nations = nations(file, key, written, matrix);
    let forces = forces(file, player, &nations, deck);
    let virtues = |force: &Force| {
        let lines: usize = nations[force.nation].shift.iter().sum();
        let pursuers = if file.plays("pursuit") { force.figures.pursuers } else { 0 };
        (std::cmp::Reverse(lines), force.fast, pursuers, force.scouts)
    };
    let counters = |(force, of): (usize, &Force)| {
        let merit = forces.iter().filter(|other| virtues(other) < virtues(of)).count() as u8;
        (1..=of.count).map(move |number| Counter { force, number, merit })
    };
    let pool = Some(&written["replacements"]).filter(|pool| file.plays("replacements") && pool["figures"].count() > 0);
    Side {
        key: key.clone(),
        name: text(&written["name"]),
        coalition: Flag::first_if(same(&text(&written["coalition"]), &text(&sides[0].1["coalition"]))),
        rank: sides.iter().filter(|(_, other)| other["rank"].count() < written["rank"].count()).count(),
        secret_army: file.plays("secret_armies") && written["secret_army"].is_on(),
        counters: forces.iter().enumerate().flat_map(counters).collect(),
        forces,
        nations,
        limits: written["limits"]
            .values()
            .filter(|_| file.plays("limits"))
            .map(|written| limit(file, written))
            .collect(),
        replacements: pool.map(|pool| Replacements {
            from: line(&pool["from"]).unwrap_or_default(),
            figures: pool["figures"].count() as u32,
        }),
    }
}

fn limit(file: File, written: &Node) -> Limit {
    Limit {
        column: file.column(&written["column"]).unwrap_or_default(),
        combat_only: written["counters"].text() == Some("combat"),
        least: written["least"].count(),
        most: written["most"].count(),
        secret: written["secret"].is_on(),
    }
}

fn nations(file: File, key: &str, side: &Node, matrix: &Matrix) -> Vec<Nation> {
    let all = &file.0["matrix"]["columns"];
    let nation = |key: &str, columns: &Node, shift: &Node| {
        let across = |gap: usize| if shift.number().is_some() { shift.count() } else { shift[gap].count() };
        let across = |gap: usize| if file.plays("interior_lines") { across(gap) } else { STANDARD_SHIFT };
        Nation {
            key: key.into(),
            columns: all.items().iter().map(|column| columns.items().contains(column)).collect(),
            shift: (0..matrix.width() - 1).map(across).collect(),
        }
    };
    let own = side["nations"].entries().iter().filter(|_| file.plays("nations"));
    let own = own.map(|(key, written)| nation(key, &written["columns"], &written["shift"]));
    std::iter::once(nation(key, all, &side["shift"])).chain(own).collect()
}

fn forces(file: File, player: Player, nations: &[Nation], deck: &[Dealt]) -> Vec<Force> {
    let side = &file.0["sides"].entries()[player.index()].1;
    let listed = side["forces"].entries().iter().map(|(key, written)| listed_force(file, key, written, nations));
    let mut forces: Vec<Force> = listed.filter(|force| force.count > 0 && !is_beached(file, force, nations)).collect();
    let home = file.rule("home_territory").filter(|rule| file.player(&rule["defender"]) == Some(player));
    let standing = |force: &&Force| {
        let size = (force.count, force.figures.total(), force.quality.to_bits());
        (force.domain == Domain::Ground, size, std::cmp::Reverse(force.key.clone()))
    };
    let pattern = forces.iter().filter(|force| force.kind == Kind::Combat).max_by_key(standing).cloned();
    let extras = [
        blank("general", Kind::General, side["generals"].count()),
        blank("phony", Kind::Phony, side["phonies"].count()),
        blank(HOME_PHONY, Kind::Phony, home.map_or(0, |rule| rule["phonies"].count())),
    ];
    let raised = deck.iter().enumerate().filter_map(|(index, dealt)| raised_force(index, dealt, pattern.as_ref()));
    for mut force in extras.into_iter().filter(|force| force.count > 0).chain(raised) {
        let mut keys = (b'b'..=b'z').map(char::from).map(String::from).chain((26..).map(|number| number.to_string()));
        let stem = force.key.clone();
        while forces.iter().any(|other| same(&other.key, &force.key)) {
            force.key = format!("{stem} {}", keys.next().unwrap_or_default().to_uppercase());
        }
        forces.push(force);
    }
    forces
}

/// Whether this is a fleet that has somewhere to be only under a rule that is off.
fn is_beached(file: File, force: &Force, nations: &[Nation]) -> bool {
    let columns = file.0["matrix"]["columns"].items().iter().enumerate();
    let open = columns.filter(|&(index, _)| {
        nations[force.nation].columns[index] && force.column.is_none_or(|column| column.index() == index)
    });
    let mut rules = open.filter_map(|(_, name)| file.naval_rule(name)).peekable();
    force.domain == Domain::Naval && rules.peek().is_some() && !rules.any(|(rule, _)| file.plays(rule))
}

/// Counters with no figures.
fn blank(key: &str, kind: Kind, count: usize) -> Force {
    Force {
        key: key.into(),
        count,
        kind,
        domain: Domain::Ground,
        figures: Pools::default(),
        quality: 1.0,
        scouts: 0,
        fast: false,
        pursuit_rating: 1.0,
        nation: 0,
        arrives: Line::new(0),
        column: None,
        raised_by: None,
    }
}

fn listed_force(file: File, key: &str, written: &Node, nations: &[Nation]) -> Force {
    let kind = match written["kind"].text() {
        Some("general") => Kind::General,
        Some("phony") => Kind::Phony,
        _ => Kind::Combat,
    };
    let (figures, pursuers) = (written["figures"].count() as u32, written["pursuers"].count() as u32);
    let nation = nations[1..].iter().position(|nation| written["nation"].text() == Some(&nation.key));
    Force {
        domain: if written["naval"].is_on() { Domain::Naval } else { Domain::Ground },
        figures: Pools { rest: figures - pursuers, pursuers },
        quality: written["quality"].number().unwrap_or(1.0),
        scouts: if file.plays("scouting") { number(&written["scouts"]) as u32 } else { 0 },
        fast: file.plays("forced_march") && written["fast"].is_on(),
        pursuit_rating: written["pursuit_rating"].number().unwrap_or(1.0),
        nation: nation.map_or(0, |index| index + 1),
        arrives: line(&written["arrives"]).filter(|_| file.plays("reserves")).unwrap_or_default(),
        column: file.column(&written["column"]),
        ..blank(key, kind, written["count"].count())
    }
}

/// What a side with no troops to take as a pattern is sent.
const USUAL_FIGURES: u32 = 100;

/// The counter that a card brings, after the `pattern` of the side's most numerous force.
fn raised_force(index: usize, dealt: &Dealt, pattern: Option<&Force>) -> Option<Force> {
    let Card::Reinforcement { turn, phony } = dealt.card else { return None };
    let plain = |figures| Pools { rest: figures, pursuers: 0 };
    let force = match pattern {
        _ if phony => blank("new phony", Kind::Phony, 1),
        Some(pattern) => Force {
            figures: plain(dealt.figures.unwrap_or(pattern.figures.total())),
            quality: dealt.quality.unwrap_or(pattern.quality),
            nation: pattern.nation,
            ..blank("reinforcement", Kind::Combat, 1)
        },
        None => Force {
            figures: plain(dealt.figures.unwrap_or(USUAL_FIGURES)),
            quality: dealt.quality.unwrap_or(1.0),
            ..blank("reinforcement", Kind::Combat, 1)
        },
    };
    let domain = pattern.map_or(Domain::Ground, |pattern| pattern.domain);
    Some(Force { domain, arrives: turn.unwrap_or_default(), raised_by: Some(index), ..force })
}
