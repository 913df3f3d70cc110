//! Settings that can't act, because of something else that the scenario lacks.

use super::optional::{Definition, RULES};
use super::{Change, Kind, Scenario, ScenarioError, Variation};
use crate::form::{At, Fault, Node};

const ABOUT_MOVES: &[&str] =
    &["sides.*.shift", "sides.*.nations.*.shift", "rules.recovery", "rules.reduced_recovery", "rules.forced_march"];

impl Scenario {
    /// Refuses a path that is unknown, or whose value would make no difference, naming the key that is missing.
    pub(crate) fn check_acts(&self, path: &str) -> Result<(), ScenarioError> {
        let location = self.locate(path)?;
        let mut keys = location.keys();
        if !location.get(&self.source.full)["enabled"].is_missing() {
            keys.push("enabled".into());
        }
        let by_rule = RULES.iter().find_map(|rule| idle_under(rule, &keys, &self.source.full));
        match by_rule.or_else(|| self.idle_in_itself(&keys)) {
            Some((why, remedy)) => Err(self.file().error(Fault::new(
                At::Elsewhere,
                location.path(),
                format!("can't act, because {why}"),
                remedy,
            ))),
            None => Ok(()),
        }
    }

    /// The same for settings that are varied together, where one may give another what it lacks.
    pub(crate) fn check_variations(&self, variations: &[Variation]) -> Result<(), ScenarioError> {
        let ends = |variation: &Variation| [0, variation.len() - 1].map(|index| variation.change(index));
        let mut trials: Vec<Vec<Change>> = variations.iter().flat_map(ends).map(|change| vec![change]).collect();
        trials.extend([0, 1].map(|end| variations.iter().map(|variation| ends(variation)[end].clone()).collect()));
        let mut paths = Vec::new();
        for variation in variations {
            let acts =
                |trial: &Vec<Change>| self.changed(trial).is_ok_and(|tried| tried.check_acts(&variation.path).is_ok());
            self.check_acts(&variation.path)
                .or_else(|idle| if trials.iter().any(acts) { Ok(()) } else { Err(idle) })?;
            let path = self.canonical_path(&variation.path).unwrap_or_else(|_| variation.path.clone());
            if paths.contains(&path) {
                return Err(self.file().error(Fault::new(
                    At::Elsewhere,
                    path,
                    "is varied twice",
                    "give all its values in one list",
                )));
            }
            paths.push(path);
        }
        Ok(())
    }

    /// The reasons that are not simply an optional rule's being off or without data.
    fn idle_in_itself(&self, keys: &[String]) -> Option<(String, String)> {
        let root = &self.source.full;
        let under = |patterns: &[&str]| is_under(keys, patterns);
        let owner = root.under(&keys[..keys.len().min(if keys[0] == "cards" { 2 } else { 4 })]);
        let afloat = self.matrix.has_fleets();
        let has = |kind| self.sides.iter().flat_map(|side| &side.forces).any(|force| force.kind == kind);
        let is_force = under(&["sides.*.forces.*.*"]);
        let (why, remedy) = match keys.last()?.as_str() {
            key if key != "count" && (is_force || under(&["cards.*.*"])) && owner["count"].whole() == Some(0) => {
                ("`count` is 0 there", "raise that `count`")
            }
            _ if is_force && owner["naval"].is_on() && !afloat => {
                ("fleets are left out", "turn on `rules.shared_fleets.enabled` or `rules.water.enabled`")
            }
            "pursuit_rating" if is_force && owner["pursuers"].count() == 0 => {
                ("the force has no `pursuers`", "give it some")
            }
            "from" if under(&["sides.*.replacements"]) && root.under(&keys[..3])["figures"].count() == 0 => {
                ("the side's `replacements.figures` is 0", "give it some")
            }
            "general_risk" if !has(Kind::General) => ("no side has a general", "add `sides.SIDE.generals`"),
            "switch_cost" if under(&["rules.diplomacy"]) && !root.dotted("rules.diplomacy.switching").is_on() => {
                ("`rules.diplomacy.switching` is off", "add `--set rules.diplomacy.switching=true`")
            }
            _ if under(&["sides.*.shift", "sides.*.nations.*.shift"]) && self.matrix.width() == 1 => {
                ("there is only one column", "add to `matrix.columns`")
            }
            _ if under(ABOUT_MOVES) && self.matrix.turns == 1 => {
                ("nothing moves in a campaign of one turn", "raise `matrix.turns`")
            }
            _ if under(&["rules.phonies_score"]) && !has(Kind::Phony) && !has(Kind::General) => {
                ("no side has a phony or a general", "add `sides.SIDE.phonies`")
            }
            _ if under(&["victory.target", "victory.margin", "victory.check"]) && self.sides.len() > 2 => {
                ("with three or more `sides` the most points win", "leave it out")
            }
            _ if under(&["sides.*.rank", "sides.*.coalition"]) && self.sides.len() == 2 => {
                ("there are only two `sides`", "add a side")
            }
            _ if under(&["terrain.fields.*"]) && !self.lies_somewhere(&keys[2]) => {
                ("no box has that battlefield", "name it in `terrain.pools` or `terrain.boxes`")
            }
            _ => return None,
        };
        Some((why.into(), remedy.into()))
    }

    pub(super) fn lies_somewhere(&self, field: &str) -> bool {
        let named = |terrain: &super::Terrain| {
            terrain.boxes.iter().flatten().any(|&id| terrain.fields[usize::from(id)].key == field)
        };
        self.terrain.as_ref().is_some_and(named)
    }
}

fn is_under(keys: &[String], patterns: &[&str]) -> bool {
    patterns.iter().any(|pattern| {
        let mut keys = keys.iter();
        pattern.split('.').all(|wanted| keys.next().is_some_and(|key| wanted == "*" || wanted == key))
    })
}

fn idle_under(rule: &Definition, keys: &[String], root: &Node) -> Option<(String, String)> {
    let (is_switch, is_data) = (is_under(keys, &[rule.switch]), is_under(keys, rule.data));
    if !is_switch && !is_data && !is_under(keys, rule.parameters) {
        return None;
    }
    let outer = RULES.iter().find(|outer| rule.within == Some(outer.key)).map(|outer| outer.standing(root));
    let standing = outer.filter(|outer| !outer.is_in_force()).unwrap_or(rule.standing(root));
    let is_own = standing.key == rule.key;
    let follows_data = !root.dotted(standing.switch).is_given() && super::keys::is_implied(standing.switch);
    let off = (format!("`{}` is off", standing.switch), format!("add `--set {}=true`", standing.switch));
    if is_own && is_data {
        (!standing.on && !follows_data).then_some(off)
    } else if !standing.has_data && (standing.on || follows_data || is_switch) {
        Some((format!("the rule needs {}", standing.needs), "add that to the scenario, or give it with `--set`".into()))
    } else {
        (!(standing.on || (is_own && is_switch))).then_some(off)
    }
}
