//! What is legal in a scenario, but probably not what its designer meant.

use super::rounding::COARSE;
use super::{Domain, Force, Kind, MAX_CARDS, Place, Scenario, Side, Surface};
use crate::battle::Flag;
use crate::form::{Fault, listed};
use crate::sorting::Arrange;

impl Scenario {
    /// Doubts about the design, in the order of their lines.
    pub(crate) fn smells(&self) -> Vec<Fault> {
        let mut nose = Nose { scenario: self, found: Vec::new() };
        nose.key_boxes();
        nose.victory();
        nose.switches();
        nose.unused_data();
        nose.found.extend(self.idle_settings());
        nose.found.extend(self.rules_rounded_away());
        nose.balance();
        self.misjudgement().into_iter().for_each(|(problem, remedy)| nose.note(&["sides"], problem, remedy));
        self.sides.iter().for_each(|side| nose.army(side));
        nose.found.arrange_by_key(|smell| smell.line);
        nose.found
    }

    /// What winning every box of the first so many turns would give, as far as a side has counters to hold them.
    pub(crate) fn most_points_in(&self, turns: usize) -> f64 {
        let floor = if self.rules.key_boxes_unopposed { 0 } else { 2 };
        let best = |place: Place| f64::from((2 + self.matrix.modifier(place)).max(floor));
        let counters = self.sides.iter().map(|side| side.counters.len()).max().unwrap_or(0);
        let on_line = |line| {
            let mut boxes: Vec<f64> = (0..self.matrix.width()).map(|column| best(Place::new(line, column))).collect();
            boxes.arrange_by(|one, other| other.total_cmp(one));
            boxes.into_iter().take(counters).sum::<f64>()
        };
        (0..turns.min(self.matrix.turns)).map(on_line).sum()
    }
}

struct Nose<'a> {
    scenario: &'a Scenario,
    found: Vec<Fault>,
}

fn counters(side: &Side, wanted: impl Fn(&Force) -> bool) -> usize {
    side.counters_where(|force| force.raised_by.is_none() && wanted(force)).len()
}

impl Nose<'_> {
    fn note(&mut self, keys: &[&str], problem: impl Into<String>, remedy: impl Into<String>) {
        self.found.push(Fault::under(&self.scenario.source.full, keys, problem, remedy));
    }

    fn key_boxes(&mut self) {
        let modifiers = &self.scenario.matrix.key_boxes;
        let (sum, size) = (modifiers.iter().sum::<i32>(), modifiers.iter().map(|modifier| modifier.abs()).sum::<i32>());
        // With more sides there is no target.
        if self.scenario.sides.len() == 2 && sum.abs() > 2 && sum.abs() * 3 > size {
            let effect = if sum > 0 { "sooner" } else { "later, or never" };
            let problem = format!("the modifiers add up to {sum:+}, so the target is reached {effect}");
            self.note(
                &["matrix", "key_boxes"],
                problem,
                "let them about cancel [5.2.1], or change `victory.target` to suit",
            );
        }
        if let Some(lowest) = modifiers.iter().min().filter(|&&lowest| lowest < -2) {
            let problem = format!("{lowest} acts just like -2, since no award is above 2 or falls below 0");
            self.note(&["matrix", "key_boxes"], problem, "write -2");
        }
    }

    fn victory(&mut self) {
        let Scenario { matrix, victory, sides, .. } = self.scenario;
        let by_turn = |turn: usize| self.scenario.most_points_in(turn);
        let most = by_turn(matrix.turns) + f64::from(self.scenario.secret_points());
        let (target, margin) = (f64::from(victory.target), f64::from(victory.margin));
        let soonest = (1..=matrix.turns).find(|&turn| by_turn(turn) >= target).unwrap_or(matrix.turns);
        if sides.len() > 2 {
            let written = &self.scenario.source.full["victory"];
            for key in ["target", "margin", "check"].into_iter().filter(|&key| written[key].is_given()) {
                self.note(
                    &["victory", key],
                    "is not used: with three or more sides the most points win",
                    "leave it out",
                );
            }
            return;
        } else if target > most {
            let problem = format!("{target} points can't be reached: a side can win at most {most}");
            self.note(&["victory", "target"], problem, "lower it, unless every campaign should go to the last turn");
        } else if soonest * 5 <= matrix.turns {
            let problem = format!("{target} points can be reached on turn {soonest} of {}", matrix.turns);
            self.note(&["victory", "target"], problem, "raise it, or the later turns will seldom be played");
        }
        if margin > most {
            let problem = format!("a lead of {margin} can't be reached: a side can win at most {most}");
            self.note(&["victory", "margin"], problem, "lower it, or all that miss the target are draws");
        }
    }

    fn switches(&mut self) {
        for rule in self.scenario.idle_rules() {
            let keys: Vec<_> = rule.switch.split('.').collect();
            if rule.on {
                self.note(&keys, "is on, but has nothing to act on", format!("add {}, or turn it off", rule.needs));
            } else {
                let mut remedy = format!("write `{} = true` under [rules]", keys[1..].join("."));
                if let [_, table, key] = keys[..] {
                    remedy += &format!(", or `{key} = true` if there is a heading [rules.{table}]");
                }
                let problem = "is off by default, so what the file says for this rule is not used";
                self.note(&keys, problem, remedy + "; write `false` if it is meant to be off");
            }
        }
    }

    fn unused_data(&mut self) {
        let scenario = self.scenario;
        if let [only] = &scenario.matrix.columns[..]
            && only.name.contains(',')
        {
            self.note(
                &["matrix", "columns"],
                "is one column, with commas in its name",
                "put each name in its own quotes",
            );
        }
        let fields = scenario.source.full["terrain"]["fields"].keys();
        for field in fields.iter().filter(|field| scenario.terrain.is_some() && !scenario.lies_somewhere(field)) {
            self.note(&["terrain", "fields", field], "lies in no box", "name it in `terrain.pools` or `terrain.boxes`");
        }
        let (cards, draws) = (scenario.deck.len(), scenario.matrix.turns * scenario.sides.len());
        if cards > 0 && cards < draws {
            let problem = format!("the deck has {cards} cards for {draws} draws, so all are drawn, and early");
            let remedy = match scenario.source.full.dotted("rules.ready_deck").is_on() {
                true => {
                    format!("a deck holds at most {MAX_CARDS}, so have fewer turns or sides if every turn needs cards")
                }
                false => "add cards, or `ready_deck = true` under [rules]".into(),
            };
            self.note(&["cards"], problem, remedy);
        }
        let seas: Vec<_> = scenario.matrix.columns.iter().filter(|column| column.surface != Surface::Land).collect();
        if !seas.is_empty()
            && scenario.sides.iter().all(|side| counters(side, |force| force.domain == Domain::Naval) == 0)
        {
            let rule = if seas[0].surface == Surface::Water { "water" } else { "shared_fleets" };
            let problem = format!("no side has a fleet for {}", listed(seas.iter().map(|sea| &sea.name), "or"));
            self.note(&["rules", rule, "columns"], problem, "give some forces `naval = true`");
        }
    }

    fn balance(&mut self) {
        let [first, second] =
            Flag::BOTH.map(|flag| self.scenario.sides.iter().filter(|side| side.coalition == flag).collect::<Vec<_>>());
        let strength = |coalition: &[&Side]| -> f64 {
            let forces = coalition.iter().flat_map(|side| &side.forces).filter(|force| force.raised_by.is_none());
            forces.map(|force| force.count as f64 * force.strength()).sum()
        };
        for (strong, weak) in [(&first, &second), (&second, &first)] {
            let ratio = strength(strong) / strength(weak);
            if ratio.is_finite() && ratio > 2.0 {
                let allies = if strong.len() > 1 { "with its allies, " } else { "" };
                let weak = listed(weak.iter().map(|side| format!("`{}`", side.key)), "and");
                let problem = format!("{allies}is {ratio:.1} times as strong as {weak}, in figures times quality");
                self.note(
                    &["sides", &strong[0].key],
                    problem,
                    "check the figures, since most battles will be one-sided",
                );
            }
        }
    }

    fn shift(&mut self, keys: &[&str], gaps: &[usize]) {
        let Scenario { matrix, rules, .. } = self.scenario;
        // The usual shift is no fault in a very short campaign, and nothing moves in one of a single turn.
        let is_chosen = matrix.turns > 1 && self.scenario.source.full.under(keys).is_given();
        let longest = gaps.iter().enumerate().max_by_key(|&(_, shift)| shift);
        if let Some((gap, shift)) = longest.filter(|&(_, &shift)| shift >= matrix.turns && is_chosen) {
            let has_ships = matrix.columns.iter().skip(gap).take(2).any(|column| column.surface == Surface::Shared);
            let (made, remedy) = match (rules.forced_march.is_some(), has_ships) {
                (true, true) => ("made only by forced march or by ship", "lower it, unless that is meant"),
                (true, false) => ("made only by forced march", "lower it, unless that is meant"),
                (false, true) => ("made only by ship", "lower it, unless that is meant"),
                (false, false) => ("never made", "lower it, unless the gap is meant to be impassable"),
            };
            self.note(
                keys,
                format!("a shift of {shift} lines would end beyond the last turn, so it is {made}"),
                remedy,
            );
        }
    }

    fn army(&mut self, side: &Side) {
        let combat = counters(side, |force| force.kind == Kind::Combat);
        if combat == 0 {
            self.note(&["sides", &side.key, "forces"], "has no combat counter", "raise a force's `count`");
        } else if combat >= 4 && counters(side, |force| force.kind == Kind::Phony) == 0 {
            let remedy = "about half as many phonies as combat counters is usual [1.2]";
            self.note(&["sides", &side.key, "phonies"], "with no phonies, this side can hardly bluff", remedy);
        }
        if let Some(force) = side.coarse_force() {
            let keys = ["sides", &side.key, "forces", &force.key, "figures"];
            self.note(&keys, format!("is so few that {}", COARSE.0), COARSE.1);
        }
        let written = &self.scenario.source.full["sides"][side.key.as_str()];
        self.shift(&["sides", &side.key, "shift"], &side.nations[0].shift);
        for (nation, own) in written["nations"].keys().iter().zip(&side.nations[1..]) {
            if own.shift != side.nations[0].shift {
                self.shift(&["sides", &side.key, "nations", nation, "shift"], &own.shift);
            }
        }
        for nation in written["nations"].keys() {
            if !written["forces"].values().any(|force| force["nation"].text() == Some(&nation)) {
                let remedy = format!("give some forces `nation = \"{nation}\"`");
                self.note(&["sides", &side.key, "nations", &nation], "has no counters", remedy);
            }
        }
        let keys = written["limits"].keys();
        for (key, limit) in keys.iter().zip(&side.limits) {
            let may_come = |force: &Force| side.nations[force.nation].columns[limit.column.index()];
            let is_counted = |force: &Force| may_come(force) && (!limit.combat_only || force.kind == Kind::Combat);
            let counted = side.counters_where(is_counted).len();
            if limit.least == 0 && limit.most >= counted && !limit.secret {
                let problem = format!("can never bind, since only {counted} such counters may go there");
                self.note(&["sides", &side.key, "limits", key], problem, "give it a lower `most`, or a `least`");
            }
        }
    }
}
