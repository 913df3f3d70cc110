//! Reads one side of a position, and holds it against the army list.

use super::{Reader, Spot};
use crate::game::Front;
use crate::position::boxes::box_name;
use crate::position::{Hidden, Listed, Standing, front_order};
use crate::scenario::{Domain, Kind, Line, Player, Points, Side, Surface};
use crate::sorting::Arrange;

impl Reader<'_> {
    pub(super) fn is_hidden(&self, player: Player) -> bool {
        self.known_to.is_some_and(|viewer| viewer != player)
    }

    pub(super) fn standing(&mut self, table: &Spot, player: Player) -> Standing {
        let (side, known) = (self.scenario.side(player), self.faults.len());
        let mut listed = vec![0; side.forces.len()];
        let mut standing = Standing {
            points: self.points(&table.key("points")),
            switched: table.node["switched"].is_on(),
            counters: self.rows(&table.key("counters"), player, true, &mut listed),
            lost: self.rows(&table.key("lost"), player, false, &mut listed),
            cards: self.hand(&table.key("cards")),
            played: self.played(&table.key("played")),
            replacements: self.replacements(&table.key("replacements"), side),
            shortages: self.shortages(&table.key("shortages")),
            hidden: None,
        };
        if standing.switched && self.scenario.rules.diplomacy.is_none_or(|diplomacy| !diplomacy.switching) {
            self.note(&table.key("switched"), "no side can switch in this scenario", "remove it");
        }
        if self.is_hidden(player) {
            let problem = format!("only {} knows which cards it has used up unseen", side.name);
            self.forbid(table, &["played"], &problem, "move any that were seen to `played` at the top of the file");
            standing.hidden = Some(self.hidden(table, side, &standing));
        } else {
            let problem = format!("{} can't be face down to whoever knows this position", side.name);
            let remedy = "list its `counters` and `cards`; or name another side in `known_to`, at the top of the file";
            self.forbid(table, &["face_down", "face_down_naval", "cards_held", "reinforcements"], &problem, remedy);
        }
        if self.faults.len() == known {
            self.check_sightings(table, &standing);
            self.check_limits(table, side, &standing);
        }
        standing.sorted()
    }

    fn points(&mut self, spot: &Spot) -> Points {
        let halves = 2.0 * spot.node.number().unwrap_or_default();
        let halved = self.scenario.matrix.has_column(Surface::Shared);
        if halves % if halved { 1.0 } else { 2.0 } != 0.0 {
            let remedy = if halved { "write whole or half points" } else { "write a whole number" };
            self.note(spot, format!("no side can have {} points", spot.node.value), remedy);
        }
        Points::from_halves(halves as i32)
    }

    fn replacements(&mut self, spot: &Spot, side: &Side) -> Option<u32> {
        let (left, pool) = (spot.node.whole()? as u32, side.replacements.map_or(0, |pool| pool.figures));
        if left > pool {
            return self.refuse(
                spot,
                format!("{} has only {pool} replacements in all", side.name),
                "give what is left of them",
            );
        }
        Some(left)
    }

    fn hidden(&mut self, table: &Spot, side: &Side, standing: &Standing) -> Hidden {
        let mut backs = Vec::new();
        for (key, domain) in [("face_down", Domain::Ground), ("face_down_naval", Domain::Naval)] {
            self.backs(&table.key(key), domain, &mut backs);
        }
        if !table.node["face_down"].is_given() && !table.node["face_down_naval"].is_given() {
            let remedy = "give how many counters it has in each box, as in `face_down = { \"5 Center\" = 4 }`";
            self.note(
                &table.key("face_down"),
                format!("is missing, and {} is hidden from the side in `known_to`", side.name),
                remedy,
            );
        }
        backs.arrange_by_key(|&(front, _)| front_order(front));

        let [deployed, raisable] =
            [false, true].map(|raised| side.counters_where(|force| force.raised_by.is_some() == raised).len());
        let accounted = backs.iter().map(|stack| stack.1).sum::<usize>() + standing.lost.len();
        let is_raised = |listed: &&Listed| listed.force.is_some_and(|force| side.forces[force].raised_by.is_some());
        let needed = standing
            .counters
            .iter()
            .chain(&standing.lost)
            .filter(is_raised)
            .count()
            .max(accounted.saturating_sub(deployed));
        let reinforcements = table.node["reinforcements"].whole().map_or(needed.min(raisable), |given| given as usize);
        if reinforcements > raisable {
            self.note(&table.key("reinforcements"), format!("the deck has only {raisable} reinforcements"), "lower it");
        } else if needed > reinforcements {
            let problem = format!(
                "these and the lost make {accounted} counters, and {} has {}",
                side.name,
                deployed + reinforcements
            );
            self.note(&table.key("face_down"), problem, "count them again");
        }
        let cards = table.node["cards_held"].whole().map(|held| held as usize);
        let cards = cards.or((!self.scenario.has_cards_to_hold()).then_some(0));
        if cards.is_some_and(|cards| cards < standing.cards.len()) {
            self.note(&table.key("cards_held"), "is fewer than `cards` names", "count those too");
        }
        Hidden { backs, cards, reinforcements }
    }

    fn backs(&mut self, table: &Spot, domain: Domain, backs: &mut Vec<(Front, usize)>) {
        for (key, spot) in table.entries() {
            let Some(place) = self.place(&spot, key) else { continue };
            let front = Front { place, domain };
            if backs.iter().any(|stack| stack.0 == front) {
                self.note(&spot, "this box is given twice", "keep one");
            } else if domain == Domain::Naval && !self.scenario.matrix.bears(place.column, domain) {
                self.note(
                    &spot,
                    "no fleet can be in a land column",
                    "move it to `face_down`, or to a column with water",
                );
            } else if spot.node.count() > 0 {
                backs.push((front, spot.node.count()));
            }
        }
    }

    /// The counters seen must have room in the boxes that they are said to be in.
    fn check_sightings(&mut self, table: &Spot, standing: &Standing) {
        let backs = standing.backs();
        let mut checked: Vec<(&[_], Domain)> = Vec::new();
        for Listed { seen_in, domain, .. } in standing.counters.iter().filter(|listed| !listed.seen_in.is_empty()) {
            let within = |other: &&Listed| {
                other.domain == *domain
                    && !other.seen_in.is_empty()
                    && other.seen_in.iter().all(|place| seen_in.contains(place))
            };
            let there = backs.iter().filter(|(front, _)| front.domain == *domain && seen_in.contains(&front.place));
            let (seen, room) =
                (standing.counters.iter().filter(within).count(), there.map(|stack| stack.1).sum::<usize>());
            if seen > room && !checked.contains(&(seen_in, *domain)) {
                let boxes =
                    crate::form::listed(seen_in.iter().map(|&place| box_name(&self.scenario.matrix, place)), "or");
                let problem = format!("{seen} counters were seen in {boxes}, but only {room} lie there");
                self.note(&table.key("counters"), problem, "`face_down` counts every counter in a box, seen or not");
                checked.push((seen_in, *domain));
            }
        }
    }

    /// After set-up, losses can leave a column below its least, and cards can take it above its most [5.2.2].
    fn check_limits(&mut self, table: &Spot, side: &Side, standing: &Standing) {
        let deployed = |listed: &&Listed| listed.force.is_some_and(|force| side.forces[force].raised_by.is_none());
        for limit in side.limits.iter().filter(|_| standing.hidden.is_none()) {
            let counts = |listed: &&Listed| {
                listed.place.is_some_and(|place| place.column == limit.column)
                    && (!limit.combat_only || listed.kind == Kind::Combat)
            };
            let there = standing.counters.iter().filter(deployed).filter(counts).count();
            let bound = match there {
                _ if there > limit.most => format!("at most {}", limit.most),
                _ if there < limit.least && self.turn == Line::default() && self.scenario.deck.is_empty() => {
                    format!("at least {}", limit.least)
                }
                _ => continue,
            };
            let (noun, column) = (if limit.combat_only { "combat counters" } else { "counters" }, limit.column.index());
            let problem = format!("{} has {there} {noun} in {}", side.name, self.scenario.matrix.columns[column].name);
            self.note(&table.key("counters"), problem, format!("the scenario allows {bound} there [5.2.2]"));
        }
    }
}
