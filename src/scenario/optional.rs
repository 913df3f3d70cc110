//! The optional rules: the switch of each, and the data that it needs in order to act.

use super::keys::STANDARD_SHIFT;
use super::{Scenario, battles};
use crate::form::{Node, Scope};

/// An optional rule, as it stands in one scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OptionalRule {
    /// Its name in reports, such as `pursuit`.
    pub key: &'static str,
    pub title: &'static str,
    /// Its published number.
    pub number: &'static str,
    /// The path of the key that turns it on and off.
    pub switch: &'static str,
    pub on: bool,
    /// Whether it could act if it were on.
    pub has_data: bool,
    /// The keys that give it its data.
    pub needs: &'static str,
}

impl OptionalRule {
    pub fn is_in_force(&self) -> bool {
        self.on && self.has_data
    }
}

pub(super) struct Definition {
    pub key: &'static str,
    title: &'static str,
    number: &'static str,
    pub switch: &'static str,
    /// Whether a file, checked or not, has its data.
    pub has_data: fn(&Node) -> bool,
    needs: &'static str,
    /// The rule that it is a part of.
    pub within: Option<&'static str>,
    /// Paths that hold its data, with `*` for any one key. Each covers all below it.
    pub data: &'static [&'static str],
    /// Paths that matter only if it is on and has data.
    pub parameters: &'static [&'static str],
}

const fn rule(key: &'static str, title: &'static str, number: &'static str, switch: &'static str) -> Definition {
    Definition { key, title, number, switch, has_data: |_| true, needs: "", within: None, data: &[], parameters: &[] }
}

impl Definition {
    const fn needs(self, needs: &'static str, has_data: fn(&Node) -> bool) -> Self {
        Definition { needs, has_data, ..self }
    }

    const fn paths(self, data: &'static [&'static str], parameters: &'static [&'static str]) -> Self {
        Definition { data, parameters, ..self }
    }

    const fn within(self, rule: &'static str) -> Self {
        Definition { within: Some(rule), ..self }
    }

    pub fn standing(&self, root: &Node) -> OptionalRule {
        let Definition { key, title, number, switch, needs, .. } = *self;
        let outer = RULES.iter().find(|outer| self.within == Some(outer.key));
        let has_data = (self.has_data)(root) && outer.is_none_or(|outer| outer.standing(root).is_in_force());
        OptionalRule { key, title, number, switch, on: root.dotted(switch).is_on(), has_data, needs }
    }
}

pub(super) const RULES: &[Definition] = &[
    rule("secret_armies", "Secret army lists", "1.2", "rules.secret_armies")
        .needs("`sides.SIDE.secret_army`", |root| any_side(root, |side| side["secret_army"].is_on()))
        .paths(&["sides.*.secret_army"], &[]),
    rule("general_losses", "Losing generals", "3.2.2", "rules.general_losses")
        .needs("`battle.general_risk` above 0, and `sides.SIDE.generals`", generals_at_risk)
        .paths(&["battle.general_risk", "terrain.fields.*.battle.general_risk"], &[]),
    rule("key_boxes", "Key boxes", "5.2.1", "rules.key_boxes")
        .needs("`matrix.key_boxes`", |root| differs(root.dotted("matrix.key_boxes"), 0))
        .paths(&["matrix.key_boxes"], &["rules.key_boxes_unopposed"]),
    rule("limits", "Supply and political limits", "5.2.2", "rules.limits")
        .needs("`sides.SIDE.limits`", |root| any_side(root, |side| !side["limits"].entries().is_empty()))
        .paths(&["sides.*.limits"], &[]),
    rule("theatre_order", "Theatre order", "5.3", "rules.theatre_order")
        .needs("`matrix.order`", |root| {
            let matrix = &root["matrix"];
            !matrix["order"].is_missing() && matrix["order"] != matrix["columns"]
        })
        .paths(&["matrix.order"], &[]),
    rule("terrain", "Terrain", "5.4", "rules.terrain")
        .needs("`terrain.fields`", |root| !root.dotted("terrain.fields").entries().is_empty())
        .paths(&["terrain.fields"], &["terrain.pools", "terrain.boxes", "rules.home_territory.known"]),
    rule("interior_lines", "Distances and interior lines", "5.6", "rules.interior_lines")
        .needs("a `sides.SIDE.shift` other than 2", |root| {
            let unusual = |owner: &Node| differs(&owner["shift"], STANDARD_SHIFT as i64);
            any_side(root, |side| unusual(side) || side["nations"].values().any(unusual))
        })
        .paths(&["sides.*.shift", "sides.*.nations.*.shift"], &[]),
    rule("fortresses", "Fortresses", "5.7", "rules.fortresses")
        .within("terrain")
        .needs("`terrain.fields.FIELD.fortress`", |root| {
            root.dotted("terrain.fields").values().any(|field| !field["fortress"].is_missing())
        })
        .paths(&["terrain.fields.*.fortress"], &[]),
    rule("nations", "Nations", "5.8.1", "rules.nations")
        .needs("`sides.SIDE.forces.FORCE.nation`", |root| any_force(root, |force| !force["nation"].is_missing()))
        .paths(&["sides.*.forces.*.nation"], &["sides.*.nations"]),
    rule("diplomacy", "Coalition diplomacy", "5.8.2", "rules.diplomacy.enabled")
        .needs("three or more `sides`", |root| root["sides"].entries().len() > 2)
        .paths(&[], &["rules.diplomacy.switching", "rules.diplomacy.gifts", "rules.diplomacy.switch_cost"]),
    rule("shared_fleets", "Fleets in shared columns", "5.9.1", "rules.shared_fleets.enabled")
        .needs("`rules.shared_fleets.columns`", |root| !root.dotted("rules.shared_fleets.columns").items().is_empty())
        .paths(&["rules.shared_fleets.columns"], &[]),
    rule("water", "Water columns", "5.9.2", "rules.water.enabled")
        .needs("`rules.water.columns`", |root| !root.dotted("rules.water.columns").items().is_empty())
        .paths(&["rules.water.columns"], &[]),
    rule("sinking", "Sinking transports", "5.9.2", "rules.water.sinking")
        .within("water")
        .needs("`rules.water.columns`", |_| true),
    rule("home_territory", "Home territory", "6.1", "rules.home_territory.enabled")
        .needs("`rules.home_territory.defender`", |root| !root.dotted("rules.home_territory.defender").is_missing())
        .paths(&["rules.home_territory.defender"], &["rules.home_territory.phonies", "rules.home_territory.known"]),
    rule("scouting", "Scouting", "6.2", "rules.scouting")
        .needs("`sides.SIDE.forces.FORCE.scouts`", |root| any_force(root, |force| differs(&force["scouts"], 0)))
        .paths(&["sides.*.forces.*.scouts"], &[]),
    rule("pursuit", "Pursuit", "7", "rules.pursuit.enabled")
        .needs("`sides.SIDE.forces.FORCE.pursuers`", |root| any_force(root, |force| differs(&force["pursuers"], 0)))
        .paths(
            &["sides.*.forces.*.pursuers"],
            &["rules.pursuit.divisor", "rules.pursuit.recoverable", "sides.*.forces.*.pursuit_rating"],
        ),
    rule("forced_march", "Forced march", "8", "rules.forced_march")
        .needs("two or more `matrix.columns`", |root| root.dotted("matrix.columns").items().len() > 1)
        .paths(&[], &["rules.forced_march_fast_only", "sides.*.forces.*.fast"]),
    rule("reserves", "Reserves", "9.1", "rules.reserves")
        .needs("`sides.SIDE.forces.FORCE.arrives`", |root| any_force(root, |force| differs(&force["arrives"], 1)))
        .paths(&["sides.*.forces.*.arrives"], &[]),
    rule("replacements", "Replacements", "9.2", "rules.replacements")
        .needs("`sides.SIDE.replacements.figures`", |root| {
            any_side(root, |side| differs(&side["replacements"]["figures"], 0))
        })
        .paths(&["sides.*.replacements.figures"], &["sides.*.replacements.from"]),
    rule("reduced_recovery", "Reduced recovery", "9.3", "rules.reduced_recovery")
        .needs("`rules.recovery` above 0", |root| differs(root.dotted("rules.recovery"), 0)),
    rule("events", "Random events", "10", "rules.events")
        .needs("`cards`, or `rules.ready_deck`", |root| {
            root.dotted("rules.ready_deck").is_on()
                || root["cards"].values().any(|card| card["count"].whole() != Some(0))
        })
        .paths(&["cards", "rules.ready_deck"], &[]),
];

/// Whether the switch in hand is on by default, because its rule's data is written.
pub(super) fn is_implied(scope: &Scope) -> bool {
    let path = scope.path.join(".");
    match RULES.iter().find(|rule| rule.switch == path) {
        Some(rule) if rule.key == "events" => {
            !scope.root["cards"].entries().is_empty() || scope.root.dotted("rules.ready_deck").is_on()
        }
        rule => rule.is_some_and(|rule| (rule.has_data)(scope.root)),
    }
}

/// Whether a number, or any in a list or grid, is other than the usual one.
pub(super) fn differs(node: &Node, usual: i64) -> bool {
    node.number().is_some_and(|number| number != usual as f64) || node.items().iter().any(|item| differs(item, usual))
}

fn any_side(root: &Node, test: impl Fn(&Node) -> bool) -> bool {
    root["sides"].values().any(test)
}

fn any_force(root: &Node, test: impl Fn(&Node) -> bool) -> bool {
    any_side(root, |side| side["forces"].values().any(|force| force["count"].whole() != Some(0) && test(force)))
}

fn generals_at_risk(root: &Node) -> bool {
    has_generals(root) && has_risk(root)
}

fn has_risk(root: &Node) -> bool {
    battles::tables(root).iter().any(|keys| differs(&root.under(keys)["general_risk"], 0))
}

fn has_generals(root: &Node) -> bool {
    any_side(root, |side| differs(&side["generals"], 0))
        || any_force(root, |force| force["kind"].text() == Some("general"))
}

impl Scenario {
    /// Whether the rule for losing generals is on, and has a general and a risk to act on.
    pub(crate) fn risks_generals(&self) -> bool {
        let root = &self.source.full;
        self.rules.general_losses && if self.has_replaced_model() { has_generals(root) } else { generals_at_risk(root) }
    }

    /// The same as far as every player knows, since any secret army might have a general.
    pub(crate) fn may_risk_generals(&self) -> bool {
        self.risks_generals() || (self.rules.general_losses && self.has_secret_army() && has_risk(&self.source.full))
    }

    /// Every optional rule, in the order of the published rules.
    pub(crate) fn optional_rules(&self) -> Vec<OptionalRule> {
        RULES.iter().map(|rule| rule.standing(&self.source.full)).collect()
    }
}
