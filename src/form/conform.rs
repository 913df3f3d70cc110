//! Checks a file against its shape, and gives it back in full: keys and names as defined, defaults filled in.

use super::names::excerpt;
use super::plain::{check_name, conform_plain, wrong_type};
use super::shape::suggest_key;
use super::{At, Axis, Fallback, Fault, Key, Naming, Node, Scope, Shape, Value, find, join, listed, same};

/// The file in full, and every fault in it. A faulty value comes back as [`Value::Missing`].
pub(crate) fn conform(root: &Node, shape: &Shape) -> (Node, Vec<Fault>) {
    let mut checker = Checker { root, whole: shape, path: Vec::new(), faults: Vec::new() };
    (checker.node(root, shape), checker.faults)
}

struct Checker<'a> {
    root: &'a Node,
    whole: &'a Shape,
    path: Vec<String>,
    faults: Vec<Fault>,
}

/// A problem and its remedy.
pub(super) type Complaint = (String, String);

impl Checker<'_> {
    fn scope(&self) -> Scope<'_> {
        Scope { root: self.root, path: &self.path }
    }

    fn complain(&mut self, at: At, (problem, remedy): Complaint) -> Value {
        self.faults.push(Fault::new(at, join(&self.path), problem, remedy));
        Value::Missing
    }

    fn under<T>(&mut self, key: &str, check: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(excerpt(key));
        let checked = check(self);
        self.path.pop();
        checked
    }

    fn node(&mut self, node: &Node, shape: &Shape) -> Node {
        let value = self.value(node, shape).unwrap_or_else(|complaint| self.complain(node.at, complaint));
        Node { value, at: node.at }
    }

    fn value(&mut self, node: &Node, shape: &Shape) -> Result<Value, Complaint> {
        match (*shape, &node.value) {
            (Shape::Member(axis), Value::Text(_) | Value::Whole(_) | Value::Number(_)) => self.member(node, axis),
            (Shape::List { item, least, most, distinct }, Value::List(items)) => {
                check_count(items.len(), least, most, "item")?;
                Ok(self.items(items, item, distinct))
            }
            (Shape::Per(axis, item), Value::List(items)) => self.per(items, axis, item),
            (Shape::OneOrPer(axis, item), Value::List(items)) => Ok(match self.per(items, axis, item)? {
                Value::List(all) if !all.is_empty() && all.iter().all(|one| *one == all[0]) => all[0].value.clone(),
                list => list,
            }),
            (Shape::OneOrPer(_, item), _) => self.value(node, item),
            (Shape::Table(keys), Value::Table(_)) => Ok(self.table(node, keys)),
            (Shape::Table(keys), Value::Flag(_)) if shape.has_switch() => {
                Ok(self.table(&Node { value: Value::Table(vec![("enabled".into(), node.clone())]), at: node.at }, keys))
            }
            (Shape::Named { noun, entry, least, most }, Value::Table(entries)) => {
                let counted = check_count(entries.len(), least, most, noun);
                let named = self.named(&entries[..entries.len().min(most + 1)], entry, check_name);
                counted.map(|()| named)
            }
            (Shape::Keyed(axis, entry, default), Value::Table(entries)) => {
                let Some(members) = (axis.members)(&self.scope()) else { return Ok(Value::Missing) };
                let given =
                    Node::new(self.named(entries, entry, |name| Ok(members[axis.find(name, &members)?].clone())));
                let filled = |name: String| match &given[name.as_str()] {
                    entry if entry.is_missing() => (name, Node::new(default()).placed(At::Default(node.at.line()))),
                    entry => (name, entry.clone()),
                };
                Ok(Value::Table(members.into_iter().map(filled).collect()))
            }
            (Shape::Open(resolve), Value::Table(_)) => {
                let (resolved, faults) = resolve(node);
                let outer = join(&self.path);
                self.faults
                    .extend(faults.into_iter().map(|fault| Fault { path: format!("{outer}.{}", fault.path), ..fault }));
                Ok(resolved.value)
            }
            (Shape::Flag | Shape::Whole(..) | Shape::Number(..) | Shape::Text | Shape::Word(_), _) => {
                conform_plain(node, shape)
            }
            _ => Err(wrong_type(node, shape)),
        }
    }

    fn member(&self, node: &Node, axis: &Axis) -> Result<Value, Complaint> {
        let Some(members) = (axis.members)(&self.scope()) else { return Ok(Value::Missing) };
        if let (Value::Number(_), Naming::Name | Naming::NameOrNumber) = (&node.value, axis.naming) {
            return Err(("is a fraction, which loses any last zeros".into(), "put a name in double quotes".into()));
        }
        let index = axis.find(&node.value.to_string(), &members)?;
        Ok(if axis.naming == Naming::Number { (index + 1).into() } else { members[index].as_str().into() })
    }

    fn items(&mut self, items: &[Node], shape: &Shape, distinct: bool) -> Value {
        let mut checked: Vec<Node> = Vec::with_capacity(items.len());
        for (index, item) in items.iter().enumerate() {
            let mut item = self.under(&(index + 1).to_string(), |checker| checker.node(item, shape));
            let repeats =
                |text: &&str| distinct && checked.iter().filter_map(Node::text).any(|known| same(known, text));
            if let Some(text) = item.text().filter(repeats) {
                item.value =
                    self.complain(item.at, (format!("`{text}` is listed twice"), "list each only once".into()));
            }
            checked.push(item);
        }
        Value::List(checked)
    }

    fn per(&mut self, items: &[Node], axis: &Axis, shape: &Shape) -> Result<Value, Complaint> {
        let checked = self.items(items, shape, false);
        match (axis.members)(&self.scope()) {
            Some(members) if members.len() != items.len() => {
                let what = if matches!(shape, Shape::Per(..)) { "row" } else { "value" };
                let problem = format!("has {}, but needs {}", counted(items.len(), what), members.len());
                Err((problem, format!("write one {what} for each {}", axis.noun)))
            }
            _ => Ok(checked),
        }
    }

    fn named(
        &mut self,
        entries: &[(String, Node)],
        shape: &Shape,
        spell: impl Fn(&str) -> Result<String, Complaint>,
    ) -> Value {
        let mut checked: Vec<(String, Node)> = Vec::new();
        for (name, node) in entries {
            match spell(name) {
                Ok(name) if checked.iter().any(|(known, _)| same(known, &name)) => {
                    self.under(&name, |checker| checker.complain(node.at, written_twice()));
                }
                Ok(name) => {
                    self.path.push(name.clone());
                    checked.push((name, self.node(node, shape)));
                    self.path.pop();
                }
                Err(complaint) => drop(self.under(name, |checker| checker.complain(node.at, complaint))),
            }
        }
        Value::Table(checked)
    }

    fn table(&mut self, table: &Node, keys: &[Key]) -> Value {
        let names: Vec<_> = keys.iter().map(|key| key.name).collect();
        let mut written = vec![None; keys.len()];
        let mut misspelt = Vec::new();
        for (name, node) in table.entries().iter().filter(|(_, node)| !node.is_missing()) {
            let complaint = match find(name, &names) {
                Some(index) if written[index].replace(node).is_none() => continue,
                Some(_) => written_twice(),
                None if self.faults.len() > MOST_SUGGESTIONS => ("there is no such key".into(), "remove it".into()),
                None => {
                    misspelt.extend(super::names::nearest(name, &names));
                    ("there is no such key".into(), suggest_key(name, keys, self.whole))
                }
            };
            self.under(name, |checker| checker.complain(node.at, complaint));
        }
        let mut checked = Node { value: Value::Table(Vec::new()), at: table.at };
        for (key, written) in keys.iter().zip(written) {
            let excused = misspelt.contains(&key.name);
            let node = self.under(key.name, |checker| checker.entry(key, written, &checked, excused));
            if let Value::Table(entries) = &mut checked.value {
                entries.push((key.name.into(), node));
            }
        }
        checked.value
    }

    /// One key of a table, given the keys before it. One that is `excused` has been reported under a wrong name.
    fn entry(&mut self, key: &Key, written: Option<&Node>, table: &Node, excused: bool) -> Node {
        let at = At::Default(table.at.line());
        let missing = Node { value: Value::Missing, at };
        if !key.kinds.is_empty() {
            let Some(kind) = table["kind"].text() else { return missing };
            if !key.kinds.contains(&kind) {
                if let Some(node) = written {
                    let remedy = format!("remove it, or set `kind` to {}", listed(key.kinds, "or"));
                    self.complain(node.at, (format!("has no meaning where `kind` is {kind}"), remedy));
                }
                return missing;
            }
        }
        match (written, key.fallback) {
            (Some(node), _) => self.node(node, &key.shape),
            (None, Fallback::Required(example)) if !excused => {
                self.complain(at, ("is missing".into(), format!("add it, for example `{example}`")));
                missing
            }
            (None, _) => match key.default_in(&self.scope()) {
                Value::Missing => missing,
                value => {
                    // A derived default can be faulty only if its source is, and that is reported where it stands.
                    let known = self.faults.len();
                    let node = self.node(&Node::new(value).placed(at), &key.shape);
                    self.faults.truncate(known);
                    node
                }
            },
        }
    }
}

/// Guessing is slow, and a file with more faults than this is hardly of the right kind.
const MOST_SUGGESTIONS: usize = 100;

fn written_twice() -> Complaint {
    ("is written twice, in different spellings".into(), "spell it the same way each time, or remove one".into())
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn check_count(count: usize, least: usize, most: usize, noun: &str) -> Result<(), Complaint> {
    let remedy = match count {
        _ if count < least => format!("write at least {}", counted(least, noun)),
        _ if count > most => format!("the limit is {}", counted(most, noun)),
        _ => return Ok(()),
    };
    Err((format!("has {}", counted(count, noun)), remedy))
}
