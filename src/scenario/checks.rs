//! Checks that the values of a file agree with each other. A value that is faulty in itself is missing here.

use super::MAX_CARDS;
use crate::form::{Fault, Node, listed, same};

pub(super) fn agreement(root: &Node) -> Vec<Fault> {
    let mut checks = Checks { root, faults: Vec::new() };
    checks.column_names();
    checks.order();
    checks.surfaces();
    checks.coalitions();
    checks.ranks();
    checks.side_keys();
    checks.side_names();
    checks.fortresses();
    checks.home_territory();
    checks.cards();
    for (key, side) in root["sides"].entries() {
        checks.forces(key, side);
        checks.limits(key, side);
    }
    checks.faults
}

struct Checks<'a> {
    root: &'a Node,
    faults: Vec<Fault>,
}

impl Checks<'_> {
    fn fault(&mut self, keys: &[&str], problem: impl Into<String>, remedy: impl Into<String>) {
        self.faults.push(Fault::under(self.root, keys, problem, remedy));
    }

    /// Paths and keys may give a column by its number.
    fn column_names(&mut self) {
        let columns = self.root["matrix"]["columns"].items();
        let misleads = |&(index, name): &(usize, &str)| {
            (1..=columns.len()).any(|number| number != index + 1 && same(name, &number.to_string()))
        };
        if let Some((index, name)) = columns.iter().map(|name| name.text().unwrap_or("")).enumerate().find(misleads) {
            let problem = format!("column {} is called `{name}`, which is another column's number", index + 1);
            self.fault(&["matrix", "columns"], problem, format!("put a word in its name, such as \"Zone {name}\""));
        }
    }

    fn order(&mut self) {
        let (columns, order) = (&self.root["matrix"]["columns"], &self.root["matrix"]["order"]);
        let left_out: Vec<_> = columns.texts().into_iter().filter(|column| !order.texts().contains(column)).collect();
        if !order.is_missing() && !order.items().iter().any(Node::is_missing) && !left_out.is_empty() {
            self.fault(
                &["matrix", "order"],
                format!("leaves out {}", listed(left_out, "and")),
                "list every column once",
            );
        }
    }

    fn side_keys(&mut self) {
        for (key, _) in self.root["sides"].entries().iter().filter(|(key, _)| same(key, "draw")) {
            self.fault(&["sides", key], "reports say `draw` where no side wins", "give the side another key");
        }
    }

    fn side_names(&mut self) {
        let sides = self.root["sides"].entries();
        let names: Vec<&str> = sides.iter().map(|(key, side)| side["name"].text().unwrap_or(key)).collect();
        for (index, (key, _)) in sides.iter().enumerate().filter(|&(index, _)| names[..index].contains(&names[index])) {
            let problem = format!("another side is called {} too, so no report could tell them apart", names[index]);
            self.fault(&["sides", key, "name"], problem, "give each side a name of its own");
        }
    }

    fn fortresses(&mut self) {
        let switch = self.root.dotted("rules.fortresses");
        let is_played = switch.is_on() || !switch.is_given();
        for (key, field) in self.root["terrain"]["fields"].entries().iter().filter(|_| is_played) {
            if let (Some(owner), Some(defender)) = (field["fortress"].text(), field["defender"].text())
                && !same(owner, defender)
            {
                let problem = format!("this is a fortress of `{owner}`, and its owner always defends it");
                self.fault(&["terrain", "fields", key, "defender"], problem, "remove it, or remove `fortress`");
            }
        }
    }

    fn surfaces(&mut self) {
        let [shared, water] = ["shared_fleets", "water"].map(|rule| self.root["rules"][rule]["columns"].texts());
        for column in water.iter().filter(|column| shared.contains(column)) {
            let problem = format!("{column} is in `rules.shared_fleets.columns` too");
            self.fault(&["rules", "water", "columns"], problem, "make it either shared or water");
        }
    }

    fn coalitions(&mut self) {
        let sides = self.root["sides"].entries();
        let Some(names) = sides.iter().map(|(_, side)| side["coalition"].text()).collect::<Option<Vec<_>>>() else {
            return;
        };
        let distinct =
            names.iter().enumerate().filter(|&(index, name)| !names[..index].iter().any(|other| same(name, other)));
        let distinct: Vec<_> = distinct.map(|(_, name)| format!("`{name}`")).collect();
        if let Some((last, _)) = sides.last().filter(|_| sides.len() > 1 && distinct.len() != 2) {
            let problem =
                format!("the {} sides must start in two coalitions, not in {}", sides.len(), listed(distinct, "and"));
            let remedy = "keep two sides, or give every side `coalition = \"NAME\"`, with two names in all";
            self.fault(&["sides", last, "coalition"], problem, remedy);
        }
        let switch = self.root.dotted("rules.diplomacy.enabled");
        if sides.len() == 2 && switch.is_on() && switch.is_given() {
            let problem = "diplomacy needs three or more sides, and there are two";
            self.fault(&["rules", "diplomacy", "enabled"], problem, "add a side, or turn it off");
        }
    }

    fn ranks(&mut self) {
        let sides = self.root["sides"].entries();
        for (index, (key, side)) in sides.iter().enumerate().filter(|(_, (_, side))| !side["rank"].is_missing()) {
            if let Some((rival, _)) = sides[..index].iter().find(|(_, other)| other["rank"] == side["rank"]) {
                let problem = format!("`{rival}` has rank {} too", side["rank"].value);
                self.fault(&["sides", key, "rank"], problem, "give every side a `rank` of its own, or give none");
            }
        }
    }

    fn home_territory(&mut self) {
        let home = self.root.dotted("rules.home_territory");
        let wanted = home["enabled"].is_on()
            || (!home["enabled"].is_given() && (home["phonies"].is_given() || !home["known"].items().is_empty()));
        if wanted && !home["defender"].is_given() {
            let keys = ["rules", "home_territory", "defender"];
            self.fault(&keys, "is missing", "name the side that is at home, as `defender = \"KEY\"`");
        }
    }

    fn cards(&mut self) {
        let cards = &self.root["cards"];
        let count: usize = cards.values().map(|card| card["count"].count()).sum();
        if count > MAX_CARDS {
            self.fault(&["cards"], format!("the deck has {count} cards"), format!("the limit is {MAX_CARDS}"));
        }
        for (key, card) in cards.entries().iter().filter(|(_, card)| card["phony"].is_on()) {
            for detail in ["figures", "quality"].into_iter().filter(|&detail| !card[detail].is_missing()) {
                self.fault(&["cards", key, detail], "has no meaning for a phony", "remove it, or remove `phony`");
            }
        }
    }

    fn forces(&mut self, side_key: &str, side: &Node) {
        for (key, force) in side["forces"].entries() {
            let (pursuers, figures) = (force["pursuers"].count(), force["figures"].count());
            if figures > 0 && pursuers > figures {
                let problem = format!("{pursuers} pursuers are more than the counter's {figures} figures");
                let remedy = "pursuers are some of the `figures`: write no more than those";
                self.fault(&["sides", side_key, "forces", key, "pursuers"], problem, remedy);
            }
        }
        let listed: usize = side["forces"].values().map(|force| force["count"].count()).sum();
        let counters = listed + side["generals"].count() + side["phonies"].count();
        if counters > super::MAX_COUNTERS {
            self.faults.push(too_many_counters(self.root, side_key, counters, "generals and phonies"));
        }
    }

    fn limits(&mut self, side_key: &str, side: &Node) {
        let limits = side["limits"].entries();
        for (index, (key, limit)) in limits.iter().enumerate() {
            let keys = ["sides", side_key, "limits", key];
            let (least, most) = (limit["least"].count(), limit["most"].count());
            if least > most && !limit["most"].is_missing() {
                self.fault(
                    &keys,
                    format!("`least` is {least}, more than `most`, {most}"),
                    "lower one or raise the other",
                );
            }
            let alike = |other: &Node| other["column"] == limit["column"] && other["counters"] == limit["counters"];
            let twin = limits[..index].iter().find(|(_, other)| alike(other) && !other["column"].is_missing());
            if let Some((twin, _)) = twin {
                let problem = format!("`{twin}` already limits the same counters in that column");
                self.fault(&keys, problem, "make them one limit, with both `least` and `most`");
            }
        }
    }
}

pub(super) fn too_many_counters(root: &Node, side: &str, counters: usize, included: &str) -> Fault {
    let remedy = format!("the limit is {} a side: use fewer counters, with more figures in each", super::MAX_COUNTERS);
    Fault::under(root, &["sides", side], format!("has {counters} counters, {included} included"), remedy)
}
