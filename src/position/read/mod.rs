//! Reads a position file, and refuses one that the scenario could not have come to.

mod cards;
mod rows;
mod side;

use super::boxes::find_box;
use super::keys::{FORMAT, POSITION};
use super::{Position, Setting, Standing};
use crate::form::{self, Fault, Faults, Node};
use crate::game::Luck;
use crate::scenario::{FieldId, Line, Place, Player, Scenario};
use crate::sorting::Arrange;

/// What stands in `battlefields` for one that is not known.
pub(super) const UNKNOWN_FIELD: &str = "?";

impl Position {
    /// Lists every fault, each with its line. `origin` names the file.
    pub fn parse(text: &str, origin: &str, scenario: &Scenario) -> Result<Position, Faults> {
        let (_, written) = form::parse(text, origin)?;
        let refuse =
            |key, problem: String, remedy| Err(Faults::one(origin, Fault::under(&written, &[key], problem, remedy)));
        if let Some(format) = written["format"].whole().filter(|&format| format > FORMAT) {
            let problem = format!("this file is in format {format}, and this sandtable reads only format {FORMAT}");
            return refuse("format", problem, "install a newer sandtable");
        }
        if !written["matrix"].is_missing() {
            let remedy = "`sandtable replay SCENARIO --campaign 1 --position-at 3` writes a position to copy";
            return refuse("matrix", "this is a scenario, not a position".into(), remedy);
        }
        let (root, faults) = form::conform(&written, &POSITION);
        let turn = Line::new(root["turn"].count().saturating_sub(1));
        let at_orders = root["stage"].text() == Some("orders");
        let mut reader = Reader { scenario, turn, at_orders, known_to: None, faults };
        let position = reader.position(&root);
        Faults::check(origin, reader.faults)?;
        let position = position.expect("a position is left unread only for a fault");

        let misfit = |player: Player| {
            let side = scenario.side(player);
            let problem =
                format!("the army of {} can't fill these boxes, given the counters that have been seen", side.name);
            let mut remedy =
                "check the numbers face down against its reserves, nations and limits, and each `seen_in`".to_string();
            if side.forces.iter().any(|force| force.raised_by.is_some()) {
                remedy += "; give as `reinforcements` the number that cards have brought it, lost ones too, and keep \
                           those cards out of another side's `played`";
            }
            Fault::under(&written, &["sides", &side.key, "face_down"], problem, remedy)
        };
        let setting = Setting::of_last_resort(&position, scenario);
        let misfits = setting.misfits();
        // A campaign that was won in the middle of a turn leaves behind whoever had yet to move.
        if !misfits.is_empty() && !setting.deal(Luck::default()).is_over() {
            Faults::check(origin, misfits.into_iter().map(misfit).collect())?;
        }
        Ok(position)
    }
}

/// A value of the file, and its dotted path.
#[derive(Clone)]
struct Spot<'a> {
    node: &'a Node,
    path: Vec<String>,
}

impl<'a> Spot<'a> {
    fn child(&self, key: impl ToString, node: &'a Node) -> Spot<'a> {
        Spot { node, path: [self.path.clone(), vec![key.to_string()]].concat() }
    }

    fn key(&self, key: &str) -> Spot<'a> {
        self.child(key, &self.node[key])
    }

    fn items(&self) -> Vec<Spot<'a>> {
        self.node.items().iter().zip(1..).map(|(node, number)| self.child(number, node)).collect()
    }

    fn entries(&self) -> Vec<(&'a str, Spot<'a>)> {
        self.node.entries().iter().map(|(key, node)| (key.as_str(), self.child(key, node))).collect()
    }
}

struct Reader<'a> {
    scenario: &'a Scenario,
    turn: Line,
    at_orders: bool,
    known_to: Option<Player>,
    faults: Vec<Fault>,
}

impl Reader<'_> {
    /// Notes a fault, and gives `None` for the value.
    fn refuse<T>(&mut self, spot: &Spot, problem: impl Into<String>, remedy: impl Into<String>) -> Option<T> {
        self.faults.push(Fault::new(spot.node.at, form::join(&spot.path), problem, remedy));
        None
    }

    fn note(&mut self, spot: &Spot, problem: impl Into<String>, remedy: impl Into<String>) {
        self.refuse::<()>(spot, problem, remedy);
    }

    /// Refuses any of these keys that the file has.
    fn forbid(&mut self, table: &Spot, keys: &[&str], problem: &str, remedy: &str) {
        for spot in keys.iter().map(|key| table.key(key)).filter(|spot| spot.node.is_given()) {
            self.note(&spot, problem, remedy);
        }
    }

    fn position(&mut self, root: &Node) -> Option<Position> {
        let (root, turns) = (Spot { node: root, path: Vec::new() }, self.scenario.matrix.turns);
        root.node["turn"].whole()?;
        if self.turn.index() > turns {
            let remedy = format!("write a turn from 1 to {turns}, or {} for a campaign that is over", turns + 1);
            return self.refuse(&root.key("turn"), format!("the scenario has only {turns} turns"), remedy);
        }
        if root.node["known_to"].is_given() {
            self.known_to = Some(self.player(&root.key("known_to"), root.node["known_to"].text()?)?);
        }
        let position = Position {
            turn: self.turn,
            at_orders: self.at_orders,
            known_to: self.known_to,
            played: self.played(&root.key("played")),
            fields: self.battlefields(&root.key("battlefields")),
            revealed: self.revealed(&root.key("revealed")),
            sides: self.sides(&root.key("sides"))?,
        };
        self.check_deck(&root, &position);
        Some(position)
    }

    fn player(&mut self, spot: &Spot, typed: &str) -> Option<Player> {
        let sides = &self.scenario.sides;
        let (keys, names): (Vec<_>, Vec<_>) = sides.iter().map(|side| (&side.key, &side.name)).unzip();
        let index = form::find(typed, &keys).or(form::find(typed, &names));
        let problem = format!("{} has no side `{typed}`", self.scenario.name);
        index.map(Player::new).or_else(|| self.refuse(spot, problem, form::suggest(typed, &keys)))
    }

    fn sides(&mut self, table: &Spot) -> Option<Vec<Standing>> {
        let (mut sides, known) = (vec![None; self.scenario.sides.len()], self.faults.len());
        for (key, spot) in table.entries() {
            let Some(player) = self.player(&spot, key) else { continue };
            if sides[player.index()].replace(self.standing(&spot, player)).is_some() {
                self.note(&spot, "this side is given twice", "keep one");
            }
        }
        if self.faults.len() == known && !table.node.is_missing() {
            for (side, _) in self.scenario.sides.iter().zip(&sides).filter(|(_, standing)| standing.is_none()) {
                let heading = form::join(&["sides", &side.key]);
                self.note(
                    table,
                    format!("{} is missing", side.name),
                    format!("add `[{heading}]`, with its points and counters"),
                );
            }
        }
        sides.into_iter().collect()
    }

    fn place(&mut self, spot: &Spot, typed: &str) -> Option<Place> {
        find_box(&self.scenario.matrix, self.turn, typed)
            .map_or_else(|(problem, remedy)| self.refuse(spot, problem, remedy), Some)
    }

    fn places(&mut self, list: &Spot) -> Vec<Place> {
        let mut places: Vec<Place> =
            list.items().iter().filter_map(|spot| self.place(spot, spot.node.text()?)).collect();
        places.arrange();
        places.dedup();
        places
    }

    fn revealed(&mut self, list: &Spot) -> Vec<Place> {
        if self.scenario.rules.home_territory.is_none() && !list.node.items().is_empty() {
            self.note(list, "this scenario hides no battlefield", "remove it");
        }
        self.places(list)
    }

    fn battlefields(&mut self, table: &Spot) -> Vec<Option<FieldId>> {
        let matrix = &self.scenario.matrix;
        if self.scenario.terrain.is_none() {
            if !table.node.entries().is_empty() {
                self.note(table, "this scenario has no terrain", "remove the table");
            }
            return Vec::new();
        }
        let mut fields = vec![None; matrix.boxes()];
        for (key, row) in table.entries() {
            let Some(number) = key.parse::<usize>().ok().filter(|number| (1..=matrix.turns).contains(number)) else {
                self.note(
                    &row,
                    format!("there is no line `{key}`"),
                    format!("name each row by its turn, from 1 to {}", matrix.turns),
                );
                continue;
            };
            if row.node.items().len() != matrix.width() && !row.node.is_missing() {
                let remedy = format!("write one for each column, and \"{UNKNOWN_FIELD}\" for one that is not known");
                self.note(&row, format!("the row needs {} battlefields", matrix.width()), remedy);
                continue;
            }
            for (column, spot) in row.items().iter().enumerate() {
                let place = Place::new(number - 1, column);
                fields[matrix.index(place)] = self.battlefield(spot, place).filter(|_| place.line >= self.turn);
            }
        }
        fields
    }

    fn battlefield(&mut self, spot: &Spot, place: Place) -> Option<FieldId> {
        let (terrain, typed) = (self.scenario.terrain.as_ref()?, spot.node.text()?);
        let keys: Vec<&str> = terrain.fields.iter().map(|field| field.key.as_str()).collect();
        let field = match form::find(typed, &keys) {
            Some(field) => field as FieldId,
            None if typed == UNKNOWN_FIELD => return None,
            None => {
                return self.refuse(spot, format!("there is no battlefield `{typed}`"), form::suggest(typed, &keys));
            }
        };
        // To check one that the side can't see would be to tell it.
        let pool = &terrain.boxes[self.scenario.matrix.index(place)];
        if self.known_to.is_none_or(|viewer| self.scenario.sees_ground(viewer, place)) && !pool.contains(&field) {
            let possible =
                keys.iter().zip(0..).filter(|(_, field)| pool.contains(field)).map(|(key, _)| format!("`{key}`"));
            return self.refuse(
                spot,
                format!("this box can't be `{typed}`"),
                format!("the scenario gives it {}", form::listed(possible, "or")),
            );
        }
        Some(field)
    }
}
