//! Random scenarios, with random mixes of every option. They are written as text, so a failing one can be run.

use crate::dice::Dice;
use crate::scenario::Scenario;

/// A playable scenario, the same for the same seed.
pub(crate) fn random_scenario(seed: u64) -> Scenario {
    first_playable(seed, false)
}

/// The same, with two sides that the rules treat alike.
pub(super) fn mirrored_scenario(seed: u64) -> Scenario {
    first_playable(seed, true)
}

fn first_playable(seed: u64, mirrored: bool) -> Scenario {
    const UNPLAYABLE: [&str; 4] = ["may start", "no set-up meets", "must start in", "may go to none"];
    let mut dice = Dice::seeded(seed);
    loop {
        let text = Designer::new(&mut dice, mirrored).write();
        match Scenario::from_toml(&text) {
            Ok(scenario) => return scenario,
            Err(error) => assert!(UNPLAYABLE.iter().any(|why| error.to_string().contains(why)), "{error}\n{text}"),
        }
    }
}

struct Designer<'a> {
    dice: &'a mut Dice,
    mirrored: bool,
    turns: usize,
    sides: usize,
    /// For each column: `land`, `shared_fleets` or `water`.
    surfaces: Vec<&'static str>,
    lines: Vec<String>,
}

impl<'a> Designer<'a> {
    fn new(dice: &'a mut Dice, mirrored: bool) -> Self {
        let (turns, width, coastal) = (1 + dice.below(9), 1 + dice.below(5), dice.chance(0.4));
        let sides = if mirrored || dice.chance(0.7) { 2 } else { 3 + dice.below(3) };
        let kinds = if coastal { &["land", "shared_fleets", "water"][..] } else { &["land"] };
        let mut surfaces: Vec<_> = (0..width).map(|_| kinds[dice.below(kinds.len())]).collect();
        surfaces[dice.below(width)] = kinds[dice.below(kinds.len().min(2))];
        Designer { dice, mirrored, turns, sides, surfaces, lines: Vec::new() }
    }

    fn write(mut self) -> String {
        self.lines.push("format = 1\nname = 'Random'".into());
        self.matrix();
        self.rules();
        if self.dice.toss() {
            self.terrain();
        }
        if self.dice.chance(0.4) {
            self.cards();
        }
        let luck = self.dice.clone();
        for side in 0..self.sides {
            if self.mirrored {
                self.dice.clone_from(&luck);
            }
            self.side(side);
        }
        self.lines.join("\n")
    }

    fn matrix(&mut self) {
        let mut columns: Vec<_> = (0..self.surfaces.len()).map(column).collect();
        self.set("matrix.turns", self.turns);
        self.set("matrix.columns", list(columns.clone()));
        self.dice.shuffle(&mut columns);
        self.maybe("matrix.order", &[list(columns)]);
        let key_boxes = self.grid(&["0", "0", "1", "-1", "3", "-3"]);
        self.maybe("matrix.key_boxes", &[key_boxes]);
        self.maybe("victory.target", &[3, 10, 1000]);
        self.maybe("victory.margin", &[1, 5]);
        self.maybe("victory.check", &["'turn'"]);
        self.maybe("victory.minimum_activity", &[0.2, 1.0]);
    }

    fn rules(&mut self) {
        let switches = "phonies_score key_boxes_unopposed general_losses scouting pursuit.enabled pursuit.recoverable \
                        forced_march forced_march_fast_only reduced_recovery water.sinking";
        for switch in switches.split_whitespace() {
            let on = self.dice.toss();
            self.set(&format!("rules.{switch}"), on);
        }
        self.maybe("rules.recovery", &[0.0, 0.5, 1.0]);
        self.maybe("rules.pursuit.divisor", &[5, 10]);
        for surface in ["shared_fleets", "water"] {
            let columns = (0..self.surfaces.len()).filter(|&at| self.surfaces[at] == surface).map(column).collect();
            self.set(&format!("rules.{surface}.columns"), list(columns));
        }
        if self.sides > 2 {
            self.maybe("rules.diplomacy.switch_cost", &[0, 1]);
            for switch in ["enabled", "switching", "gifts"] {
                self.maybe(&format!("rules.diplomacy.{switch}"), &[true, false]);
            }
        }
        if !self.mirrored && self.dice.chance(0.3) {
            let (defender, known) = (self.side_key(), self.column());
            self.set("rules.home_territory.defender", defender);
            self.maybe("rules.home_territory.known", &[format!("[{{ column = {known} }}]"), "[{ turn = 1 }]".into()]);
        }
        self.maybe("battle.model", &["'historical'", "'lanchester'"]);
        self.maybe("battle.general_risk", &[0.3, 1.0]);
    }

    fn terrain(&mut self) {
        self.set("terrain.fields.marsh.losses", 3.0);
        self.set("terrain.fields.hills.battle.model", "'lanchester'");
        self.set("terrain.fields.town.losses", 0.0);
        if !self.mirrored {
            let (favoured, owner) = (self.side_key(), self.side_key());
            self.set(&format!("terrain.fields.hills.favour.{favoured}"), 1.5);
            self.maybe("terrain.fields.town.fortress", &[owner]);
        }
        for at in 0..self.surfaces.len() {
            self.maybe(&format!("terrain.pools.{}", column(at)), &["['hills', 'marsh', 'open']", "['town']"]);
        }
        let boxes = self.grid(&["''", "''", "'hills'", "'town'", "'open'"]);
        self.maybe("terrain.boxes", &[boxes]);
    }

    fn cards(&mut self) {
        self.maybe("rules.ready_deck", &[true]);
        let (place, turn) = (format!("column = {}", self.column()), format!("turn = {}", self.turn()));
        let kinds: [(&str, &[&str]); 8] = [
            ("spy", &["count = 6"]),
            ("disaster", &["victim = 'both'", "victim = 'drawer'", "percent = 100"]),
            ("supply", &[&place, "counters = 1", "percent = 100"]),
            ("reinforcement", &[&turn, "phony = true", "figures = 7"]),
            ("detachment", &[&place, "phony = true"]),
            ("morale", &[&place, "levels = -20"]),
            ("spirits", &["count = 4"]),
            ("secret_points", &["points = 3"]),
        ];
        for (kind, details) in kinds {
            let detail = details[self.dice.below(details.len())];
            let count =
                if detail.starts_with("count =") { String::new() } else { format!("count = {}, ", self.dice.roll(3)) };
            self.maybe(&format!("cards.{kind}"), &[format!("{{ kind = '{kind}', {count}{detail} }}")]);
        }
    }

    fn side(&mut self, side: usize) {
        self.lines.push(format!("[sides.side{side}]"));
        let coalition = if side < 2 { side } else { self.dice.below(2) };
        self.set("coalition", format!("'league {coalition}'"));
        self.set("rank", self.sides - side);
        let gaps = (1..self.surfaces.len()).map(|_| self.dice.roll(4).to_string()).collect::<Vec<_>>();
        self.maybe("shift", &["1".into(), "3".into(), if gaps.is_empty() { "2".into() } else { list(gaps) }]);
        self.maybe("generals", &[1, 2]);
        self.maybe("phonies", &[1, 3, 6]);
        self.maybe("secret_army", &[true, false]);
        let from = self.turn();
        self.maybe("replacements", &[format!("{{ from = {from}, figures = 5 }}"), "{ figures = 400 }".into()]);
        let home = self.column();
        self.set("nations.ally.shift", 1);
        self.maybe("nations.ally.columns", &[list(vec![home])]);
        for force in 0..self.dice.roll(4) {
            self.force(&format!("forces.force{force}"), force == 0);
        }
        if self.surfaces.contains(&"water") && self.dice.chance(0.7) {
            self.set("forces.fleet", "{ count = 5, figures = 50, naval = true }");
        }
        for (at, counters) in (0..self.surfaces.len()).flat_map(|at| [(at, "combat"), (at, "all")]) {
            if self.dice.chance(0.08) {
                let (least, secret) = (self.dice.below(3), self.dice.toss());
                let bounds = format!("least = {least}, most = {}, secret = {secret}", least + self.dice.below(6));
                let limit = format!("{{ column = {}, counters = '{counters}', {bounds} }}", column(at));
                self.set(&format!("limits.{counters}{at}"), limit);
            }
        }
    }

    fn force(&mut self, path: &str, first: bool) {
        let key = |name: &str| format!("{path}.{name}");
        // Some armies are large enough to need every bit of a set of counters.
        let count = if first && self.dice.chance(0.04) { 30 + self.dice.roll(45) } else { self.dice.roll(5) };
        self.set(&key("count"), count);
        if first || self.dice.chance(0.75) {
            let figures = [1, 3, 40, 100, 100, 120, 120, 1_000_000][self.dice.below(8)];
            self.set(&key("figures"), figures);
            self.maybe(&key("pursuers"), &[figures / 4, figures]);
            self.maybe(&key("quality"), &[0.1, 0.8, 1.3, 100.0]);
            self.maybe(&key("scouts"), &[1, 9, 14]);
            self.maybe(&key("pursuit_rating"), &[0.0, 2.5]);
        } else {
            let kind = ["'general'", "'phony'"][self.dice.below(2)];
            self.set(&key("kind"), kind);
        }
        self.maybe(&key("fast"), &[true]);
        if !first {
            let (turn, start) = (self.turn(), self.column());
            self.maybe(&key("arrives"), &[turn]);
            self.maybe(&key("nation"), &["'ally'"]);
            if self.surfaces.iter().any(|&surface| surface != "land") && self.dice.chance(0.6) {
                self.set(&key("naval"), true);
            } else if self.dice.chance(0.2) {
                self.set(&key("column"), start);
            }
        }
    }

    fn set(&mut self, key: &str, value: impl std::fmt::Display) {
        self.lines.push(format!("{key} = {value}"));
    }

    /// Gives the key one of these values, or leaves it to its default.
    fn maybe(&mut self, key: &str, values: &[impl std::fmt::Display]) {
        if self.dice.chance(0.45) {
            let value = &values[self.dice.below(values.len())];
            self.set(key, value);
        }
    }

    fn grid(&mut self, cells: &[&str]) -> String {
        let mut row = |_| list(self.surfaces.iter().map(|_| cells[self.dice.below(cells.len())].into()).collect());
        list((0..self.turns).map(&mut row).collect())
    }

    fn turn(&mut self) -> usize {
        1 + self.dice.below(self.turns)
    }

    fn column(&mut self) -> String {
        column(self.dice.below(self.surfaces.len()))
    }

    fn side_key(&mut self) -> String {
        format!("'side{}'", self.dice.below(self.sides))
    }
}

fn column(index: usize) -> String {
    format!("'column{index}'")
}

fn list(items: Vec<String>) -> String {
    format!("[{}]", items.join(", "))
}
