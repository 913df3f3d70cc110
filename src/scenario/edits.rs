//! How one scenario differs from another.

use super::Scenario;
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
        let mut edits = Vec::new();
        collect(&self.source.full, &other.source.full, &mut Vec::new(), &mut edits);
        if other.side_out_of_place(&self.side_keys()).is_some() {
            let [before, after] = [self, other].map(|scenario| scenario.side_keys().join(", ").into());
            edits.push(Edit { path: "the order of sides".into(), before, after });
        }
        edits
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
