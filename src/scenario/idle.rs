//! Settings that can't act, because of something else that the scenario lacks.

use super::optional::{Definition, OptionalRule, RULES, differs};
use super::{Change, Column, Domain, Force, Kind, Nation, Scenario, ScenarioError, Side, Variation};
use crate::form::{self, At, Fault, Node};

const IN_A_FORCE: &str = "sides.*.forces.*.*";
const ABOUT_MOVES: &[&str] =
    &["sides.*.shift", "sides.*.nations.*.shift", "rules.recovery", "rules.reduced_recovery", "rules.forced_march"];

/// Why a setting can't act, and the remedy.
type Reason = (&'static str, &'static str);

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
        let mut trials: Vec<Vec<Change>> =
            variations.iter().flat_map(Variation::ends).map(|change| vec![change]).collect();
        trials.extend([0, 1].map(|end| variations.iter().map(|variation| variation.ends()[end].clone()).collect()));
        for variation in variations {
            let is_given_whole = variations.iter().any(|other| variation.path.starts_with(&format!("{}.", other.path)));
            if let Some(unknown) = self.file().unknown_owner(&variation.path).filter(|_| !is_given_whole) {
                return Err(self.file().error(unknown));
            }
            let acts =
                |trial: &Vec<Change>| self.changed(trial).is_ok_and(|tried| tried.check_acts(&variation.path).is_ok());
            self.check_acts(&variation.path)
                .or_else(|idle| if trials.iter().any(acts) { Ok(()) } else { Err(idle) })?;
        }
        self.check_overlaps(variations)
    }

    /// Why a rule can't act even with its data and its switch on, if it can't.
    pub(crate) fn why_unusable(&self, rule: &OptionalRule) -> Option<&'static str> {
        self.overlooked(&self.locate(rule.switch).ok()?.keys()).map(|(why, _)| why)
    }

    /// The reasons that are not simply an optional rule's being off or without data.
    fn idle_in_itself(&self, keys: &[String]) -> Option<(String, String)> {
        let (why, remedy) = self.left_out(keys).or_else(|| self.overlooked(keys))?;
        Some((why.into(), remedy.into()))
    }

    /// The setting is of a part that is not played. That is either meant, or has a doubt of its own.
    fn left_out(&self, keys: &[String]) -> Option<Reason> {
        let under = |patterns: &[&str]| is_under(keys, patterns);
        let owner = self.source.full.under(&keys[..keys.len().min(if keys[0] == "cards" { 2 } else { 4 })]);
        Some(match keys.last()?.as_str() {
            key if key != "count" && under(&[IN_A_FORCE, "cards.*.*"]) && owner["count"].whole() == Some(0) => {
                ("`count` is 0 there", "raise that `count`")
            }
            _ if under(&[IN_A_FORCE]) && owner["naval"].is_on() && !self.matrix.has_fleets() => {
                ("fleets are left out", "turn on `rules.shared_fleets.enabled` or `rules.water.enabled`")
            }
            _ if under(&["sides.*.nations.*"]) && !self.has_members(&keys[1], &keys[3]) => {
                ("the nation has no counters", "give some forces that `nation`")
            }
            _ if under(&["victory.target", "victory.margin", "victory.check"]) && self.sides.len() > 2 => {
                ("with three or more `sides` the most points win", "leave it out")
            }
            _ if under(&["terrain.fields.*"]) && !self.lies_somewhere(&keys[2]) => {
                ("no box has that battlefield", "name it in `terrain.pools` or `terrain.boxes`")
            }
            _ => return None,
        })
    }

    /// The setting needs something that the designer may have forgotten.
    fn overlooked(&self, keys: &[String]) -> Option<Reason> {
        let root = &self.source.full;
        let under = |patterns: &[&str]| is_under(keys, patterns);
        let has = |kind| self.sides.iter().flat_map(|side| &side.forces).any(|force| force.kind == kind);
        let is_on_a_field = |key: &str| root.dotted("terrain.fields").values().any(|field| !field[key].is_missing());
        Some(match keys.last()?.as_str() {
            "pursuit_rating" if under(&[IN_A_FORCE]) && root.under(&keys[..4])["pursuers"].count() == 0 => {
                ("the force has no `pursuers`", "give it some")
            }
            "fast" if under(&[IN_A_FORCE]) && root.under(&keys[..4])["naval"].is_on() => {
                ("fleets never force a march", "leave it out")
            }
            "from" if under(&["sides.*.replacements"]) && root.under(&keys[..3])["figures"].count() == 0 => {
                ("the side's `replacements.figures` is 0", "give it some")
            }
            "general_risk" | "general_bonus" if !has(Kind::General) => {
                ("no side has a general", "add `sides.SIDE.generals`")
            }
            "defender_bonus" if !is_on_a_field("defender") && !is_on_a_field("fortress") => {
                ("no battlefield has a `defender`", "give one under `terrain.fields`")
            }
            "fortress_bonus" if !is_on_a_field("fortress") => {
                ("no battlefield is a `fortress`", "give one under `terrain.fields`")
            }
            _ if under(&["battle"]) && !self.uses_main_model() => {
                ("every box has a battlefield with a model of its own", "change those under `terrain.fields`")
            }
            "switch_cost" if under(&["rules.diplomacy"]) && !root.dotted("rules.diplomacy.switching").is_on() => {
                ("`rules.diplomacy.switching` is off", "make that `true`")
            }
            _ if under(&["sides.*.shift", "sides.*.nations.*.shift"]) && self.matrix.width() == 1 => {
                ("there is only one column", "add to `matrix.columns`")
            }
            _ if under(&["sides.*.shift"]) && self.is_overridden(&keys[1]) => {
                ("every counter is of a nation with a `shift` of its own", "change those under the side's `nations`")
            }
            _ if under(&["sides.*.shift", "sides.*.nations.*.shift"]) && self.is_never_crossed(keys) => {
                ("a nation's `columns` keep its counters from crossing there", "add to those `columns`")
            }
            _ if under(ABOUT_MOVES) && self.matrix.turns == 1 => {
                ("nothing moves in a campaign of one turn", "raise `matrix.turns`")
            }
            _ if under(&["rules.forced_march"]) && self.matrix.width() > 1 && !self.marches_overland(|_, _| true) => (
                "no ground counter can change column overland",
                "let some stand in two adjacent columns that are not water",
            ),
            _ if under(&["rules.forced_march"]) && self.matrix.width() > 1 && !self.has_shift_to_shorten() => (
                "no counter that may force a march has a shift of 2 or more",
                "raise a `shift`, or make a force `fast`",
            ),
            "key_boxes_unopposed" if !differs(root.dotted("matrix.key_boxes"), 0) => {
                ("no box is a key box", "write `matrix.key_boxes`")
            }
            "switch_cost" | "switching" | "gifts" if under(&["rules.diplomacy"]) && self.sides.len() == 2 => {
                ("there are only two `sides`", "add a side")
            }
            _ if under(&["rules.phonies_score"]) && !has(Kind::Phony) && !has(Kind::General) => {
                ("no side has a phony or a general", "add `sides.SIDE.phonies`")
            }
            _ if under(&["sides.*.rank", "sides.*.coalition"]) && self.sides.len() == 2 => {
                ("there are only two `sides`", "add a side")
            }
            _ => return None,
        })
    }

    fn has_members(&self, side: &str, nation: &str) -> bool {
        self.source.full["sides"][side]["forces"].values().any(|force| force["nation"].text() == Some(nation))
    }

    /// The nation of each force that takes the side's `shift`.
    fn following_the_side<'a>(&'a self, side: &'a Side) -> impl Iterator<Item = &'a Nation> {
        let written = &self.source.full["sides"][side.key.as_str()]["nations"];
        let follows =
            |force: &&Force| force.nation == 0 || !written[side.nations[force.nation].key.as_str()]["shift"].is_given();
        side.forces.iter().filter(follows).map(|force| &side.nations[force.nation])
    }

    /// Whether a side has forces, and none takes its `shift`.
    fn is_overridden(&self, key: &str) -> bool {
        let side = self.sides.iter().find(|side| side.key == key && !side.forces.is_empty());
        side.is_some_and(|side| self.following_the_side(side).next().is_none())
    }

    /// For the keys of a side's or a nation's shift, over one gap or all.
    fn is_never_crossed(&self, keys: &[String]) -> bool {
        let Some(side) = self.sides.iter().find(|side| side.key == keys[1]) else { return false };
        let (gap, nations): (_, Vec<_>) = match &keys[2..] {
            [_, key, _, gap @ ..] => (gap.first(), side.nations.iter().filter(|nation| nation.key == *key).collect()),
            shift => (shift.get(1), self.following_the_side(side).collect()),
        };
        let mut gaps = (1..self.matrix.width()).filter(|number| gap.is_none_or(|gap| *gap == number.to_string()));
        !nations.is_empty() && !gaps.any(|gap| nations.iter().any(|it| it.columns[gap - 1] && it.columns[gap]))
    }

    /// Whether a force that may force a march takes two lines or more to go overland between some two columns.
    fn has_shift_to_shorten(&self) -> bool {
        let may_force = |force: &Force| self.rules.forced_march.is_none_or(|rule| rule.is_open_to(force));
        self.marches_overland(|force, lines| lines > 1 && may_force(force))
    }

    /// Whether any force can go overland between some two columns, and passes a test with the lines that this takes.
    fn marches_overland(&self, test: impl Fn(&Force, usize) -> bool) -> bool {
        self.sides.iter().any(|side| {
            side.forces.iter().filter(|force| force.domain == Domain::Ground).any(|force| {
                let stands = |column| side.may_stand(force, &self.matrix, Column::new(column));
                let mut gaps = side.nations[force.nation].shift.iter().enumerate();
                gaps.any(|(left, &lines)| stands(left) && stands(left + 1) && test(force, lines))
            })
        })
    }

    /// A doubt for each setting that the file writes, and that can't act for want of something else.
    pub(super) fn idle_settings(&self) -> Vec<Fault> {
        let (mut doubts, mut unvisited) = (Vec::new(), vec![(Vec::new(), &self.source.full)]);
        let defaults = form::written_defaults(&self.source.full, &super::keys::SCENARIO);
        while let Some((keys, node)) = unvisited.pop() {
            let entries = node.entries().iter().filter(|(_, entry)| entry.is_given());
            unvisited.extend(entries.map(|(key, entry)| ([&keys[..], std::slice::from_ref(key)].concat(), entry)));
            // Naming a coalition or spelling out a default misleads nobody.
            let is_harmless = is_under(&keys, &["sides.*.coalition"]) || defaults.contains(&form::join(&keys));
            if node.entries().is_empty()
                && !is_harmless
                && self.left_out(&keys).is_none()
                && let Some((why, remedy)) = self.overlooked(&keys)
            {
                let (problem, remedy) = (format!("can't act, because {why}"), format!("{remedy}, or leave this out"));
                doubts.push(Fault::new(node.at, form::join(&keys), problem, remedy));
            }
        }
        doubts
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
