//! A scenario as one player might imagine it: every secret kept from that player is redrawn from a prior.
//!
//! The priors read only what the player may know. docs/scenario.md describes them.

use super::keys::OPEN_GROUND;
use super::presumption::Likeness;
use super::{Domain, Force, Kind, Line, MAX_FIGURES, Place, Player, Scenario, ScenarioFile, Side, Terrain};
use crate::dice::Dice;
use crate::form::{Node, Value};
use crate::sorting::Arrange;

/// Draws that may break a limit before the limits give way.
const TRIES: usize = 30;

/// What the key of an imagined force starts with.
const IMAGINED: &str = "unknown ";

impl Force {
    /// Whether it is a counter made up for a secret army. Only the list of an imagined scenario can be asked.
    pub fn is_imagined(&self) -> bool {
        self.count == 1 && self.key.starts_with(IMAGINED)
    }
}

impl Scenario {
    /// Whether the scenario itself holds something that this player may not know.
    pub(crate) fn has_secrets_from(&self, player: Player) -> bool {
        let secretive = |side: &Side| side.secret_army || side.limits.iter().any(|limit| limit.secret);
        self.others(player).any(secretive) || self.hides_fixed_ground_from(player)
    }

    /// A playable scenario that this player can't tell from the true one before set-up.
    pub(crate) fn imagined_by(&self, player: Player, dice: &mut Dice) -> Scenario {
        if !self.has_secrets_from(player) {
            return self.clone();
        }
        let draw =
            |attempt| ScenarioFile::from_tree(self.redrawn(player, attempt, dice), self.file().origin()).validate();
        let mut imagined =
            (0..=TRIES).map(draw).find_map(Result::ok).expect("free counters with no limits can be set up");
        // The models may have been swapped since the file was read.
        (imagined.model, imagined.model_name) = (self.model.clone(), self.model_name.clone());
        if let (Some(imagined), Some(terrain)) = (&mut imagined.terrain, &self.terrain) {
            imagined.fields.clone_from(&terrain.fields);
        }
        imagined
    }

    fn others(&self, player: Player) -> impl Iterator<Item = &Side> {
        self.players().filter(move |&other| other != player).map(|other| self.side(other))
    }

    /// Whether a player knows a box's battlefield from the start.
    pub(crate) fn sees_ground(&self, player: Player, place: Place) -> bool {
        self.rules.home_territory.as_ref().is_none_or(|home| {
            self.side(home.defender).coalition == self.side(player).coalition || home.known[self.matrix.index(place)]
        })
    }

    /// Whether the file names this box's battlefield, and some side may not see it.
    pub(crate) fn has_secret_ground(&self, place: Place) -> bool {
        self.players().any(|player| self.hides_ground(player, place))
    }

    fn hides_ground(&self, player: Player, place: Place) -> bool {
        let written = &self.source.full["terrain"]["boxes"][place.line.index()][place.column.index()];
        self.terrain.is_some() && written.text() != Some("") && !self.sees_ground(player, place)
    }

    fn hides_fixed_ground_from(&self, player: Player) -> bool {
        self.matrix.places().any(|place| self.hides_ground(player, place))
    }

    fn redrawn(&self, player: Player, attempt: usize, dice: &mut Dice) -> Node {
        let mut root = self.source.full.clone();
        if self.hides_fixed_ground_from(player) {
            self.unfix_ground(player, root.entry("terrain"));
        }
        for side in self.others(player) {
            let written = root.entry("sides").entry(&side.key);
            if side.secret_army {
                let home = self.rules.home_territory.as_ref().filter(|home| self.side(home.defender).key == side.key);
                let home_phonies = home.map_or(0, |_| self.source.full.dotted("rules.home_territory.phonies").count());
                let prior = ArmyPrior::new(side, home_phonies, self.side(player));
                written.remove("generals");
                written.remove("phonies");
                *written.entry("forces") = Node::new(prior.draw(attempt > TRIES / 2, dice));
            }
            redraw_limits(written, self.matrix.width(), attempt, dice);
        }
        root
    }

    /// Leaves each unseen box to be drawn from what the player guesses its column to hold.
    fn unfix_ground(&self, player: Player, terrain: &mut Node) {
        let open = Value::list([OPEN_GROUND]);
        let poolless: Vec<bool> = terrain["pools"].values().map(|pool| pool.value == open).collect();
        let cell = |line: usize, column: usize| match terrain["boxes"][line][column].text() {
            _ if !self.sees_ground(player, Place::new(line, column)) => "",
            Some("") if poolless[column] => OPEN_GROUND,
            fixed => fixed.unwrap_or_default(),
        };
        let row = |line| Value::list((0..self.matrix.width()).map(|column| cell(line, column)));
        *terrain.entry("boxes") = Node::new(Value::list((0..self.matrix.turns).map(row).collect::<Vec<_>>()));
        let Some(Terrain { fields, guesses, .. }) = &self.terrain else { return };
        for (column, guess) in self.matrix.columns.iter().zip(guesses) {
            let names = guess.iter().map(|&id| fields[usize::from(id)].key.as_str());
            *terrain.entry("pools").entry(&column.name) = Node::new(Value::list(names));
        }
    }
}

/// Each secret least number is uniform from 0 to an even share of the counters, and 0 once a few draws have failed.
fn redraw_limits(side: &mut Node, width: usize, attempt: usize, dice: &mut Dice) {
    let count = |combat_only: bool| -> usize {
        let counted = side["forces"].values().filter(|force| !combat_only || force["kind"].text() == Some("combat"));
        let extras = if combat_only { 0 } else { side["generals"].count() + side["phonies"].count() };
        extras + counted.map(|force| force["count"].count()).sum::<usize>()
    };
    let (combat, all) = (count(true), count(false));
    for key in side["limits"].keys() {
        let limit = side.entry("limits").entry(&key);
        if limit["secret"].is_on() {
            let share = if limit["counters"].text() == Some("combat") { combat } else { all }.div_ceil(width);
            let least = dice.below(share.min(limit["most"].count()) + 1);
            *limit.entry("least") = Node::new(if attempt < TRIES / 3 { least } else { 0 });
        }
    }
    if attempt == TRIES {
        side.remove("limits");
    }
}

/// What a player knows of a secret army, and what it may guess from its own.
struct ArmyPrior {
    /// What the back of each counter shows at set-up, in an order that tells nothing.
    backs: Vec<(bool, Line)>,
    figures: u64,
    like: Likeness,
    own_pursuers_per_figure: f64,
    own_scouts_per_figure: f64,
}

impl ArmyPrior {
    fn new(secret: &Side, home_phonies: usize, own: &Side) -> Self {
        let mut backs: Vec<_> = secret.starting().map(|force| (force.domain == Domain::Naval, force.arrives)).collect();
        // Home phonies are no secret, and sort first, being ground counters on line 1.
        backs.arrange();
        backs.drain(..home_phonies);
        let sum = |amount: fn(&Force) -> f64| own.starting().map(amount).sum::<f64>();
        let own_figures = own.starting_figures().max(1) as f64;
        ArmyPrior {
            backs,
            figures: secret.starting_figures(),
            like: Likeness::of([own].into_iter()),
            own_pursuers_per_figure: sum(|force| force.figures.pursuers.into()) / own_figures,
            own_scouts_per_figure: sum(|force| force.scouts.into()) / own_figures,
        }
    }

    /// A `forces` table, with a force for each counter. If `widely`, any number of them may be combat counters.
    fn draw(&self, widely: bool, dice: &mut Dice) -> Value {
        let mut kinds = self.draw_kinds(widely, dice);
        dice.shuffle(&mut kinds);
        // With no troops on the ground, whose backs come first, its reinforcements would be fleets.
        let ground = self.backs.partition_point(|&(naval, _)| !naval);
        if let Some(first) = kinds.iter().position(|&kind| kind == Kind::Combat).filter(|&first| first >= ground) {
            kinds.swap(dice.below(ground), first);
        }
        let troops = self.backs.iter().zip(&kinds).filter(|(_, kind)| **kind == Kind::Combat);
        let sizes: Vec<f64> = troops.map(|(&(naval, _), _)| self.like.size[usize::from(naval)]).collect();
        let (mut figures, worth) = (self.draw_figures(&sizes, dice).into_iter(), between(0.8, 1.2, dice));
        let qualities = self.like.quality.map(|usual| ((usual * worth * 100.0).round() / 100.0).clamp(0.1, 100.0));
        let mut force = |(&(naval, arrives), kind): (&(bool, Line), Kind)| {
            let mut keys =
                vec![("count", 1.into()), ("naval", naval.into()), ("arrives", (arrives.index() + 1).into())];
            keys.push(("kind", Value::from(&serde_json::json!(kind))));
            if let Some(figures) = (kind == Kind::Combat).then(|| figures.next()).flatten() {
                let mounted = !naval && dice.chance(self.own_pursuers_per_figure);
                let scouts = self.own_scouts_per_figure * figures as f64 * between(0.5, 1.5, dice);
                keys.extend([
                    ("figures", figures.into()),
                    ("quality", qualities[usize::from(naval)].into()),
                    ("fast", mounted.into()),
                ]);
                keys.push(("pursuers", if mounted { figures } else { 0 }.into()));
                keys.push(("scouts", (scouts.round().min(MAX_FIGURES.into()) as usize).into()));
            }
            Value::table(keys)
        };
        let mut forces: Vec<Value> = self.backs.iter().zip(kinds).map(&mut force).collect();
        if forces.is_empty() {
            forces.push(Value::table([("kind", "phony".into()), ("count", 0.into())]));
        }
        Value::table(forces.into_iter().enumerate().map(|(index, force)| (format!("{IMAGINED}{}", index + 1), force)))
    }

    fn draw_kinds(&self, widely: bool, dice: &mut Dice) -> Vec<Kind> {
        let counters = self.backs.len();
        let share = if widely { dice.uniform() } else { between(0.5, 0.75, dice) };
        let (fewest, most) = (self.figures.div_ceil(MAX_FIGURES.into()), self.figures.min(counters as u64));
        let combat = ((share * counters as f64).round() as u64).clamp(fewest, most) as usize;
        let generals = (between(0.05, 0.15, dice) * counters as f64).round() as usize;
        let kinds = [(Kind::Combat, combat), (Kind::General, generals), (Kind::Phony, counters)];
        kinds.into_iter().flat_map(|(kind, count)| std::iter::repeat_n(kind, count)).take(counters).collect()
    }

    /// Shares out the known total, each counter taking from 0.75 to 1.25 of its share, by usual size, of what is left.
    fn draw_figures(&self, sizes: &[f64], dice: &mut Dice) -> Vec<usize> {
        let mut left = self.figures;
        let share = |index: usize| {
            let (others, part) = ((sizes.len() - 1 - index) as u64, sizes[index] / sizes[index..].iter().sum::<f64>());
            let wanted = (left as f64 * part * between(0.75, 1.25, dice)).round() as u64;
            let fewest = left.saturating_sub(others * u64::from(MAX_FIGURES)).max(1);
            let taken = wanted.clamp(fewest, (left - others).min(MAX_FIGURES.into()));
            left -= taken;
            taken as usize
        };
        (0..sizes.len()).map(share).collect()
    }
}

fn between(low: f64, high: f64, dice: &mut Dice) -> f64 {
    low + (high - low) * dice.uniform()
}
