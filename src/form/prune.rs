//! Takes the defaults out of a file in full, so that they follow later changes as they would in the original.

use super::{Node, Scope, Shape, Value, conform, join};

/// A short file that [`conform`] fills in to the same as this one. The paths that are `kept` stay, defaults or not.
pub(crate) fn prune(full: &Node, shape: &Shape, kept: &[&str]) -> Node {
    let mut short = full.clone();
    prune_table(&mut short, &mut Vec::new(), shape, &mut |path, _| kept.contains(&join(path).as_str()));
    if conform(&short, shape) == conform(full, shape) { short } else { full.clone() }
}

/// The paths that [`prune`] must keep: those that the original gives, though they only repeat a default.
pub(crate) fn written_defaults(full: &Node, shape: &Shape) -> Vec<String> {
    let mut written = Vec::new();
    prune_table(&mut full.clone(), &mut Vec::new(), shape, &mut |path, node| {
        let is_written = node.is_given() && !matches!(node.value, Value::Table(_) | Value::Missing);
        written.extend(is_written.then(|| join(path)));
        is_written
    });
    written.reverse();
    written
}

/// Whether to keep a value that is a default.
type Keeps<'a> = dyn FnMut(&[String], &Node) -> bool + 'a;

/// Goes backwards, since a default may depend on whether a later key is written.
fn prune_table(root: &mut Node, path: &mut Vec<String>, shape: &Shape, keeps: &mut Keeps) {
    for name in root.under(path).keys().into_iter().rev() {
        path.push(name.clone());
        let is_default = match shape {
            Shape::Table(keys) => keys.iter().find(|key| key.name == name).is_some_and(|key| {
                prune_table(root, path, &key.shape, keeps);
                *root.under(path) == Node::new(key.default_in(&Scope { root, path }))
            }),
            Shape::Named { entry, .. } => {
                prune_table(root, path, entry, keeps);
                false
            }
            Shape::Keyed(_, _, default) => *root.under(path) == Node::new(default()),
            Shape::Open(resolve) => {
                let table = root.under(&path[..path.len() - 1]);
                let mut without = table.clone();
                without.remove(&name);
                resolve(&without) == resolve(table)
            }
            _ => false,
        };
        let goes = is_default && !keeps(path, root.under(path));
        path.pop();
        if goes {
            root.under_mut(path).remove(&name);
        }
    }
}
