//! How one scenario differs from another.

use super::Scenario;
use super::keys::{SCENARIO, SIDES};
use crate::form::{self, Node, Value};
use std::fmt;

/// One value that differs. Either end may be [`Value::Missing`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Edit {
    path: String,
    before: Value,
    after: Value,
}

impl Edit {
    /// `sides.union.shift=2`. It is for reading, since a long value is abridged.
    pub fn outcome(&self) -> String {
        format!("{}={}", self.path, self.after.abridged())
    }
}

/// `sides.union.shift from 3 to 2`.
impl fmt::Display for Edit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (&self.before, &self.after) {
            (Value::Missing, _) => write!(out, "add {}", self.outcome()),
            (_, Value::Missing) => write!(out, "remove {}", self.path),
            (before, after) => write!(out, "{} from {} to {}", self.path, before.abridged(), after.abridged()),
        }
    }
}

impl Scenario {
    /// What a designer would edit to make this scenario into the other. Defaults that merely follow are left out.
    pub(crate) fn edits_to(&self, other: &Scenario) -> Vec<Edit> {
        let (before, mut after, mut edits) = (&self.source.full, other.source.full.clone(), Vec::new());
        let renames = self.match_sides(&mut after);
        collect(before, &after, &mut Vec::new(), &mut edits);
        edits.extend(self.sides.iter().filter_map(|side| new_order_of_forces(before, &after, &side.key)));
        edits.extend(renames);
        if other.side_out_of_place(&self.side_keys()).is_some() {
            let [before, after] = [self, other].map(|scenario| scenario.side_keys().join(", ").into());
            edits.push(Edit { path: "the order of sides".into(), before, after });
        }
        edits
    }

    /// Gives each side that another file has renamed the key that it has here, throughout, and lists the renames.
    fn match_sides(&self, other: &mut Node) -> Vec<Edit> {
        let (own, theirs, mut renames) = (self.side_keys(), other["sides"].keys(), Vec::new());
        for (place, (old, new)) in own.iter().zip(&theirs).enumerate().filter(|_| own.len() == theirs.len()) {
            if !theirs.contains(old) && !own.contains(new) {
                if let Value::Table(sides) = &mut other.entry("sides").value {
                    sides[place].0.clone_from(old);
                }
                form::rename_references(other, &SCENARIO, &SIDES, [new, old]);
                let [before, after] = [old, new].map(|key| key.as_str().into());
                renames.push(Edit { path: format!("the key of side {}", place + 1), before, after });
            }
        }
        renames
    }

    pub(crate) fn side_keys(&self) -> Vec<String> {
        self.sides.iter().map(|side| side.key.clone()).collect()
    }

    /// The key of a side that has another place in this order. Sides are matched by place, so that one may be renamed.
    pub(crate) fn side_out_of_place(&self, order: &[String]) -> Option<&str> {
        let mut keys = self.sides.iter().map(|side| &side.key).enumerate();
        keys.find(|&(place, key)| order.contains(key) && order.get(place) != Some(key)).map(|(_, key)| key.as_str())
    }
}

/// Counters are numbered in the order of their forces, so with another order the same dice play other campaigns.
fn new_order_of_forces(before: &Node, after: &Node, side: &str) -> Option<Edit> {
    let keys = ["sides", side, "forces"].map(String::from);
    let [old, new] = [before, after].map(|file| file.under(&keys).keys());
    let [old_kept, new_kept] =
        [(&old, &new), (&new, &old)].map(|(own, other)| own.iter().filter(move |key| other.contains(key)));
    let [before, after] = [&old, &new].map(|forces| forces.join(", ").into());
    old_kept.ne(new_kept).then(|| Edit { path: format!("the order of {}", form::join(&keys)), before, after })
}

fn collect(before: &Node, after: &Node, keys: &mut Vec<String>, edits: &mut Vec<Edit>) {
    let parts: Vec<(String, &Node, &Node)> = match (&before.value, &after.value) {
        _ if before == after => return,
        (Value::Table(_), Value::Table(_)) => {
            let added = after.keys().into_iter().filter(|key| before[key.as_str()].is_missing());
            let mut names = before.keys();
            names.extend(added.filter(|key| !before.keys().contains(key)));
            names.into_iter().map(|key| (key.clone(), &before[key.as_str()], &after[key.as_str()])).collect()
        }
        (Value::List(old), Value::List(new)) if old.len() == new.len() && before.texts().is_empty() => (1..)
            .zip(old.iter().zip(new))
            .map(|(number, (old, new)): (usize, _)| (number.to_string(), old, new))
            .collect(),
        _ => {
            let edit = Edit { path: form::join(keys), before: before.value.clone(), after: after.value.clone() };
            return edits.extend((before.is_given() || after.is_given()).then_some(edit));
        }
    };
    for (key, before, after) in parts {
        keys.push(key);
        collect(before, after, keys, edits);
        keys.pop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Change;

    fn edits(changes: &[&str]) -> Vec<String> {
        let base = Scenario::built_in("standard").unwrap();
        let changes: Vec<Change> = changes.iter().map(|typed| typed.parse().unwrap()).collect();
        base.edits_to(&base.changed(&changes).unwrap()).iter().map(Edit::outcome).collect()
    }

    #[test]
    fn a_new_order_of_the_sides_is_an_edit() {
        let [one, other] = [["a", "b"], ["b", "a"]].map(|keys| {
            let sides = keys.map(|key| format!("sides.{key}.forces.line.figures = 9")).join("\n");
            Scenario::from_toml(&format!("format = 1\nname = 'A'\nmatrix = {{ turns = 1, columns = ['A'] }}\n{sides}"))
                .unwrap()
        });
        let edits: Vec<_> = one.edits_to(&other).iter().map(Edit::to_string).collect();
        assert!(
            matches!(&edits[..], [only] if only.starts_with("the order of sides from") && only.contains("b, a")),
            "{edits:?}"
        );
    }

    /// Between two files with these forces, each given as its side, its key and its figures.
    fn told(files: [&[(&str, &str, u32)]; 2]) -> Vec<String> {
        let [one, other] = files.map(|forces| {
            let line =
                |(side, force, figures): &(_, _, _)| format!("sides.{side}.forces.{force}.figures = {figures}\n");
            let sides: String = forces.iter().map(line).collect();
            Scenario::from_toml(&format!("format = 1\nname = 'A'\nmatrix = {{ turns = 1, columns = ['A'] }}\n{sides}"))
                .unwrap()
        });
        one.edits_to(&other).iter().map(Edit::to_string).collect()
    }

    #[test]
    fn a_renamed_side_is_matched_by_its_place() {
        assert_eq!(
            told([&[("a", "x", 9), ("b", "x", 9)], &[("c", "x", 8), ("b", "x", 9)]]),
            ["sides.a.forces.x.figures from 9 to 8", "the key of side 1 from a to c"]
        );
    }

    #[test]
    fn what_refers_to_a_renamed_side_is_no_edit() {
        let file = |side: &str, favour: u32, defender: &str| {
            Scenario::from_toml(&format!(
                "format = 1\nname = 'A'\nmatrix = {{ turns = 1, columns = ['a'] }}
                sides.{side}.forces.x.figures = 9\nsides.b.forces.x.figures = 9
                rules.home_territory.defender = '{side}'\nterrain.pools.a = ['fort', 'hill']
                terrain.fields.fort = {{ fortress = '{side}', favour.{side} = {favour} }}
                terrain.fields.hill.defender = '{defender}'"
            ))
            .unwrap()
        };
        let told = |other| file("a", 2, "a").edits_to(&other).iter().map(Edit::outcome).collect::<Vec<_>>();
        assert_eq!(told(file("c", 2, "c")), ["the key of side 1=c"]);
        assert_eq!(
            told(file("c", 3, "b")),
            ["terrain.fields.fort.favour.a=3", "terrain.fields.hill.defender=b", "the key of side 1=c"]
        );
    }

    #[test]
    fn a_new_order_of_forces_is_an_edit_but_a_gap_is_not() {
        let (x, y, enemy) = (("a", "x", 9), ("a", "y", 8), ("b", "x", 9));
        assert_eq!(told([&[x, y, enemy], &[y, x, enemy]]), [r#"the order of sides.a.forces from "x, y" to "y, x""#]);
        assert_eq!(told([&[x, y, enemy], &[y, enemy]]), ["remove sides.a.forces.x"]);
    }

    #[test]
    fn a_long_list_or_table_is_abridged() {
        let list = Value::list(0..5000);
        let table = Value::table([("rows", list.clone())]);
        for (long, size) in [(list, "(5000 in all)"), (table, "(1 in all)")] {
            let edit = |before: &Value| Edit { path: "a".into(), before: before.clone(), after: long.clone() };
            for told in [edit(&long).to_string(), edit(&Value::Missing).to_string(), edit(&long).outcome()] {
                assert!(told.len() < 300 && told.contains("[0, 1, 2") && told.ends_with(size), "{told}");
            }
        }
        assert_eq!(Value::list(0..3).abridged(), "[0, 1, 2]");
    }

    #[test]
    fn only_what_was_edited_is_listed() {
        for typed in ["sides.red.shift=3", "matrix.key_boxes.4.2=1", "matrix.turns=12", "battle.model=lanchester"] {
            assert_eq!(edits(&[typed]), [typed]);
        }
        assert_eq!(edits(&["sides.red.shift=2", "battle.slope=3"]), [""; 0]);
    }
}
