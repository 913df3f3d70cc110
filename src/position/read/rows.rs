//! Reads the rows of `counters` and `lost`, each of which lists some counters that are alike.

use super::{Reader, Spot};
use crate::battle::Pools;
use crate::form;
use crate::position::Listed;
use crate::position::muster::why_not;
use crate::scenario::{Domain, Kind, Place, Player, Side};

impl Reader<'_> {
    /// `listed` counts the counters of each force so far.
    pub(super) fn rows(&mut self, list: &Spot, player: Player, on_matrix: bool, listed: &mut [usize]) -> Vec<Listed> {
        let side = self.scenario.side(player);
        let mut counters = Vec::new();
        for row in list.items().iter().filter(|row| !row.node.is_missing()) {
            let secret = side.secret_army && self.is_hidden(player);
            let face = if secret { self.secret_face(row, on_matrix) } else { self.face(row, side, on_matrix) };
            let Some(mut counter) = face else { continue };
            let count = row.node["count"].count();
            if let Some(index) = counter.force {
                let force = &side.forces[index];
                listed[index] += count;
                if listed[index] > force.count {
                    let problem = format!(
                        "this makes {} counters of `{}`, and {} has {}",
                        listed[index], force.key, side.name, force.count
                    );
                    self.note(row, problem, "list each counter once");
                }
            }
            counter.first_seen = row.node["first_seen"].whole().map(|figures| figures as u32);
            counter.first_seen.take_if(|first| *first <= counter.figures.total() || !side.secret_army);
            if on_matrix {
                self.whereabouts(row, player, &mut counter);
            } else {
                self.forbid(
                    row,
                    &["box", "seen", "seen_in", "turned_up"],
                    "a lost counter is in no box",
                    "remove it, or move the row to `counters`",
                );
            }
            counters.extend(vec![counter; count]);
        }
        counters
    }

    fn face(&mut self, row: &Spot, side: &Side, on_matrix: bool) -> Option<Listed> {
        let keys: Vec<&str> = side.forces.iter().map(|force| force.key.as_str()).collect();
        self.forbid(
            row,
            &["kind", "naval"],
            "is only for a secret army, as others know it",
            "name the `force`, which says what it is",
        );
        if !row.node["force"].is_given() {
            return self.refuse(
                &row.key("force"),
                "is missing",
                format!("add it, for example `force = \"{}\"`", keys[0]),
            );
        }
        let typed = row.node["force"].text()?;
        // The scenario file has `generals` and `phonies`.
        let singular = form::find(typed, &["generals", "phonies"]).map(|index| ["general", "phony"][index]);
        let Some(index) = form::find(typed, &keys).or_else(|| form::find(singular?, &keys)) else {
            return self.refuse(
                &row.key("force"),
                format!("{} has no force `{typed}`", side.name),
                form::suggest(typed, &keys),
            );
        };
        let (force, fresh) = (&side.forces[index], Listed::fresh(index, &side.forces[index]));
        if force.kind != Kind::Combat {
            self.forbid(row, &["figures", "pursuers", "quality"], "only a combat counter has that", "remove it");
            return Some(fresh);
        }
        let (full, name) = (force.figures, &force.key);
        let total = row.node["figures"].whole().map_or(full.total(), |figures| figures as u32);
        if total > full.total() {
            let problem = format!("{total} figures is above full strength");
            return self.refuse(
                &row.key("figures"),
                problem,
                format!("a counter of `{name}` has at most {}", full.total()),
            );
        }
        let in_proportion = full.share(f64::from(total) / f64::from(full.total())).pursuers;
        let pursuers = row.node["pursuers"].whole().map_or(in_proportion, |pursuers| pursuers as u32);
        let (least, most) = (total.saturating_sub(full.rest), total.min(full.pursuers));
        if !(least..=most).contains(&pursuers) {
            let remedy = match full.pursuers {
                0 => format!("`{name}` has none, so leave this key out"),
                _ => format!("of {total} figures of `{name}`, from {least} to {most} can be pursuers"),
            };
            return self.refuse(&row.key("pursuers"), format!("{pursuers} pursuers is not possible"), remedy);
        }
        self.check_not_empty(row, total, on_matrix);
        let quality = row.node["quality"].number().unwrap_or(force.quality);
        Some(Listed { figures: Pools { rest: total - pursuers, pursuers }, quality, ..fresh })
    }

    /// Nothing is held against a secret list, since a refusal would tell what is in it.
    fn secret_face(&mut self, row: &Spot, on_matrix: bool) -> Option<Listed> {
        if row.node["force"].is_given() {
            let remedy = "give what was seen: `figures` and `quality`, or `kind = \"general\"` or `\"phony\"`";
            return self.refuse(&row.key("force"), "this army's list is a secret from the side in `known_to`", remedy);
        }
        let kind = match row.node["kind"].text()? {
            "general" => Kind::General,
            "phony" => Kind::Phony,
            _ => Kind::Combat,
        };
        let [total, pursuers] = ["figures", "pursuers"].map(|key| row.node[key].count() as u32);
        if kind != Kind::Combat {
            self.forbid(row, &["figures", "pursuers", "quality"], "only a combat counter has that", "remove it");
        } else if !row.node["figures"].is_given() {
            return self.refuse(&row.key("figures"), "is missing", "add the figures that were seen, or a `kind`");
        } else if pursuers > total {
            return self.refuse(
                &row.key("pursuers"),
                "there are more pursuers than figures",
                "`figures` counts the pursuers too",
            );
        } else {
            self.check_not_empty(row, total, on_matrix);
        }
        Some(Listed {
            place: None,
            seen_in: Vec::new(),
            turned_up: false,
            force: None,
            kind,
            domain: if row.node["naval"].is_on() { Domain::Naval } else { Domain::Ground },
            figures: Pools { rest: total.saturating_sub(pursuers), pursuers },
            quality: row.node["quality"].number().unwrap_or(1.0),
            first_seen: None,
        })
    }

    /// Only a card can empty a counter without its leaving the game.
    fn check_not_empty(&mut self, row: &Spot, figures: u32, on_matrix: bool) {
        if figures == 0 && on_matrix && self.scenario.deck.is_empty() && row.node["figures"].whole().is_some() {
            self.note(
                &row.key("figures"),
                "a counter with no figures has left the game [3.2.2.4]",
                "list it in `lost`, with no box",
            );
        }
    }

    fn whereabouts(&mut self, row: &Spot, player: Player, counter: &mut Listed) {
        let (side, hidden, spot) = (self.scenario.side(player), self.is_hidden(player), row.key("box"));
        counter.seen_in = self.places(&row.key("seen_in"));
        counter.turned_up = row.node["turned_up"].is_on();
        if !spot.node.is_given() {
            let may_be_vague = hidden && !counter.turned_up;
            if !may_be_vague || row.node["seen_in"].items().is_empty() {
                let or = if may_be_vague { ", or list the boxes that it may be in as `seen_in`" } else { "" };
                self.note(&spot, "is missing", format!("add it, for example `box = \"{} 1\"`{or}", self.turn));
            }
            return;
        }
        let Some(place) = spot.node.text().and_then(|typed| self.place(&spot, typed)) else { return };
        let force = counter.force.map(|force| &side.forces[force]);
        if let Some(problem) = force.and_then(|force| why_not(self.scenario, side, force, self.turn, place)) {
            self.note(&spot, problem, "give the box that it is in now");
        }
        if !counter.seen_in.is_empty() && !counter.seen_in.contains(&place) {
            self.note(&row.key("seen_in"), "leaves out the box that the counter is in", "add that box");
        } else if hidden || counter.turned_up || row.node["seen"].is_on() {
            counter.seen_in = vec![place];
        }
        if counter.turned_up {
            self.check_turned_up(&row.key("turned_up"), place);
        }
        counter.place = Some(place).filter(|_| !hidden);
    }

    fn check_turned_up(&mut self, spot: &Spot, place: Place) {
        if !self.scenario.turns_counters_up() {
            self.note(
                spot,
                "this scenario has no scouts and no spy",
                "write `seen = true` for a counter that was seen",
            );
        } else if !self.at_orders {
            let remedy = "add `stage = \"orders\"` at the top; or write `seen = true`, if it was on an earlier turn";
            self.note(spot, "no counter is face up as a turn begins", remedy);
        } else if place.line != self.turn {
            self.note(spot, "only counters on this turn's line can be turned up", "write `seen = true`");
        }
    }
}
