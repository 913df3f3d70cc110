//! Dotted paths: finding the value that one names, written or not, and changing it.

use super::names::{excerpt, nearest};
use super::shape::suggest_key;
use super::{At, Axis, Fault, Naming, Node, Scope, Shape, Value, find, suggest};

/// One step down a tree.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    Key(String),
    /// A key that a file may also write as its number.
    Numbered(String, usize),
    /// The item at `index` of a list of `length`.
    Item {
        index: usize,
        length: usize,
    },
}

/// Where a path leads.
#[derive(Clone)]
pub(crate) struct Location {
    pub steps: Vec<Step>,
    /// `None` inside an open table.
    pub shape: Option<Shape>,
    /// Set if the path goes through a name that the file does not have yet.
    pub novelty: Option<Fault>,
}

/// Keys as a dotted path, with quotes round any that hold a dot, a quote or a sign that options use.
pub(crate) fn join(keys: &[impl AsRef<str>]) -> String {
    let quoted = |key: &str| match key {
        _ if key.contains('"') => format!("'{key}'"),
        _ if key.contains(['.', '=', '+', '\'']) => format!("\"{key}\""),
        _ => key.to_string(),
    };
    keys.iter().map(|key| quoted(key.as_ref())).collect::<Vec<_>>().join(".")
}

fn split(path: &str) -> Vec<&str> {
    let mut segments = Vec::new();
    let mut rest = path;
    loop {
        let quote = rest.chars().next().filter(|first| matches!(first, '"' | '\''));
        let quoted = quote.and_then(|quote| rest[1..].split_once(quote));
        let (segment, after) = match quoted {
            Some((inside, "")) => (inside, None),
            Some((inside, after)) if after.starts_with('.') => (inside, Some(&after[1..])),
            _ => rest.split_once('.').map_or((rest, None), |(segment, after)| (segment, Some(after))),
        };
        segments.push(segment);
        match after {
            Some(after) => rest = after,
            None => return segments,
        }
    }
}

/// Follows a path through a file that [`conform`](super::conform) has filled in.
pub(crate) fn locate(path: &str, root: &Node, whole: &Shape) -> Result<Location, Fault> {
    let fault = |(problem, remedy)| Fault::new(At::Elsewhere, excerpt(path.trim()), problem, remedy);
    let segments = split(path.trim());
    if segments.len() > 16 || segments.iter().any(|segment| segment.trim().is_empty()) {
        return Err(fault(("this is not a path".into(), "write keys with one dot between each two".into())));
    }
    let mut found = Location { steps: Vec::new(), shape: Some(*whole), novelty: None };
    let mut rest = &segments[..];
    while let Some(&typed) = rest.first() {
        let (node, keys) = (found.get(root), found.keys());
        let members = |axis: &Axis| (axis.members)(&Scope { root, path: &keys }).unwrap_or_default();
        let item = |axis: &Axis, members: &[String], rest: &mut &[&str]| {
            let index = axis.find(&take_name(rest, members), members).map_err(fault)?;
            Ok(Step::Item { index, length: members.len() })
        };
        let (step, shape) = match found.shape {
            Some(Shape::Table(known)) => {
                let names: Vec<_> = known.iter().map(|key| key.name).collect();
                let unknown =
                    || fault((format!("there is no key `{}`", excerpt(typed)), suggest_key(typed, known, whole)));
                let key = known[find(&take_name(&mut rest, &names), &names).ok_or_else(unknown)?];
                (Step::Key(key.name.into()), Some(key.shape))
            }
            Some(Shape::Named { noun, entry, least, .. }) => {
                let names = node.keys();
                let name = take_name(&mut rest, &names);
                let index = find(&name, &names);
                if index.is_none() {
                    let unknown = fault((format!("there is no {noun} `{}`", excerpt(&name)), suggest(&name, &names)));
                    // A new entry is made only by giving it whole, or under a name that is plainly not a slip.
                    if !rest.is_empty() && (least > 1 || nearest(&name, &names).is_some()) {
                        return Err(unknown);
                    }
                    found.novelty = Some(unknown);
                }
                (Step::Key(index.map_or(name, |index| names[index].clone())), Some(*entry))
            }
            Some(Shape::Keyed(axis, entry, _)) => {
                let members = members(axis);
                let index = axis.find(&take_name(&mut rest, &members), &members).map_err(fault)?;
                let name = members[index].clone();
                (
                    if axis.naming == Naming::Name { Step::Key(name) } else { Step::Numbered(name, index + 1) },
                    Some(*entry),
                )
            }
            Some(Shape::Per(axis, shape) | Shape::OneOrPer(axis, shape)) => {
                (item(axis, &members(axis), &mut rest)?, Some(*shape))
            }
            Some(Shape::List { item: shape, .. }) => (item(&ITEMS, &numbers(node), &mut rest)?, Some(*shape)),
            None if !node.items().is_empty() => (item(&ITEMS, &numbers(node), &mut rest)?, None),
            Some(Shape::Open(_)) | None if node.is_missing() || matches!(node.value, Value::Table(_)) => {
                let names = node.keys();
                let name = take_name(&mut rest, &names);
                let index = find(&name, &names);
                if index.is_none() {
                    found.novelty =
                        Some(fault((format!("there is no key `{}`", excerpt(&name)), suggest(&name, &names))));
                }
                (Step::Key(index.map_or(name, |index| names[index].clone())), None)
            }
            _ => return Err(fault((format!("`{}` has no parts", found.path()), "end the path there".into()))),
        };
        found.steps.push(step);
        found.shape = shape;
    }
    Ok(found)
}

static ITEMS: Axis = Axis { noun: "item", naming: Naming::Number, members: |_| None };

fn numbers(list: &Node) -> Vec<String> {
    (1..=list.items().len()).map(|number| number.to_string()).collect()
}

/// Takes one segment, or as many as make up a known name with dots in it.
fn take_name(rest: &mut &[&str], names: &[impl AsRef<str>]) -> String {
    let count = (2..=rest.len()).rev().find(|&count| find(&rest[..count].join("."), names).is_some()).unwrap_or(1);
    let (taken, left) = rest.split_at(count);
    *rest = left;
    taken.join(".").trim().into()
}

/// `a, b` or `[a, b]`, which is what a shell leaves of `["a", "b"]`.
fn unquoted_list(text: &str) -> Option<Value> {
    let inside = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).unwrap_or(text);
    let is_whole = |item: &str| !item.starts_with(['[', '"', '\'']) && item.contains('[') == item.contains(']');
    let items = inside.split(',').map(str::trim);
    items.clone().all(is_whole).then(|| Value::list(items))
}

impl Step {
    /// A single value that stands for a whole list is each of its items.
    fn follow<'a>(&self, node: &'a Node) -> &'a Node {
        match self {
            Step::Key(key) | Step::Numbered(key, _) => &node[key.as_str()],
            Step::Item { .. } if node.number().is_some() => node,
            Step::Item { index, .. } => &node[*index],
        }
    }
}

impl Location {
    /// Each step's key, or its number from 1.
    pub fn keys(&self) -> Vec<String> {
        let key = |step: &Step| match step {
            Step::Key(key) | Step::Numbered(key, _) => key.clone(),
            Step::Item { index, .. } => (index + 1).to_string(),
        };
        self.steps.iter().map(key).collect()
    }

    /// The one spelling of this path.
    pub fn path(&self) -> String {
        join(&self.keys())
    }

    pub fn get<'a>(&self, root: &'a Node) -> &'a Node {
        self.steps.iter().fold(root, |node, step| step.follow(node))
    }

    /// Changes the file as `written`. A list that is not written there is first copied from the file in `full`.
    pub fn set(mut self, written: &mut Node, full: &Node, mut value: Value) -> Result<(), Fault> {
        match (self.shape, &value) {
            (Some(shape), Value::Flag(_)) if shape.has_switch() => self.steps.push(Step::Key("enabled".into())),
            (Some(Shape::Text), Value::Whole(whole)) => value = whole.to_string().into(),
            (Some(Shape::List { item: Shape::Member(_), .. }), &Value::Whole(whole)) => value = Value::list([whole]),
            (Some(Shape::List { .. }), Value::Text(text)) => {
                let remedy = "write it like `North,South` or `[North, South]`";
                let broken = || Fault::new(At::Elsewhere, self.path(), "has a stray bracket or quote", remedy);
                value = unquoted_list(text).ok_or_else(broken)?;
            }
            _ => {}
        }
        let (mut node, mut full) = (written, full);
        for step in &self.steps {
            node = match step {
                Step::Numbered(_, number) if !node[number.to_string().as_str()].is_missing() => {
                    node.entry(&number.to_string())
                }
                Step::Key(key) | Step::Numbered(key, _) => {
                    if let Value::Flag(_) = node.value {
                        node.value = Value::Table(vec![("enabled".into(), node.clone())]);
                    }
                    node.entry(key)
                }
                Step::Item { index, length } => {
                    if !matches!(node.value, Value::List(_)) {
                        let item = |index| Step::Item { index, length: *length }.follow(full).value.clone();
                        node.value = Node::new(Value::list((0..*length).map(item))).placed(At::Elsewhere).value;
                    }
                    let item = if let Value::List(items) = &mut node.value { items.get_mut(*index) } else { None };
                    item.ok_or_else(|| {
                        Fault::new(At::Elsewhere, self.path(), "the list is too short", "write it in full")
                    })?
                }
            };
            full = step.follow(full);
        }
        *node = Node::new(value).placed(At::Elsewhere);
        Ok(())
    }
}
