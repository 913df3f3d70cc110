//! Follows a change of name through a file.

use super::{Axis, Node, Shape, Value};

/// Makes all that refers to the `old` member of an axis refer to `new`, in a file that is in full.
pub(crate) fn rename_references(node: &mut Node, shape: &Shape, axis: &Axis, [old, new]: [&str; 2]) {
    let follow = |part: &mut Node, shape: &Shape| rename_references(part, shape, axis, [old, new]);
    match (*shape, &mut node.value) {
        (Shape::Member(own), Value::Text(name)) if own.noun == axis.noun && name == old => *name = new.into(),
        (Shape::List { item, .. } | Shape::Per(_, item) | Shape::OneOrPer(_, item), Value::List(items)) => {
            items.iter_mut().for_each(|part| follow(part, item));
        }
        (Shape::OneOrPer(_, item), _) => follow(node, item),
        (Shape::Table(keys), Value::Table(entries)) => {
            for (name, part) in entries {
                keys.iter().filter(|key| key.name == name).for_each(|key| follow(part, &key.shape));
            }
        }
        (Shape::Named { entry, .. }, Value::Table(entries)) => {
            entries.iter_mut().for_each(|(_, part)| follow(part, entry));
        }
        (Shape::Keyed(own, entry, _), Value::Table(entries)) => {
            for (name, part) in entries {
                if own.noun == axis.noun && name == old {
                    *name = new.into();
                }
                follow(part, entry);
            }
        }
        _ => {}
    }
}
