//! Writes changed values back into the text that they came from, keeping its comments and layout.

use super::{Node, Value, parse};
use toml_edit::{DocumentMut, Item, RawString, Table, TableLike};

/// `text`, changed as little as will make it read as `wanted`.
pub(crate) fn rewrite(text: &str, wanted: &Node) -> String {
    let (mut document, old) = match (text.parse::<DocumentMut>(), parse(text, "")) {
        (Ok(document), Ok((_, old))) => (document, old),
        _ => (DocumentMut::new(), Node::new(Value::Missing)),
    };
    update_table(document.as_table_mut(), &old, wanted, 0);
    document.to_string()
}

/// The depth from which new tables are written on one line.
const INLINE_DEPTH: usize = 2;

fn update_table(table: &mut dyn TableLike, old: &Node, wanted: &Node, depth: usize) {
    for (key, _) in old.entries().iter().filter(|(key, _)| wanted[key.as_str()].is_missing()) {
        table.remove(key);
    }
    for (key, node) in wanted.entries().iter().filter(|(_, node)| !node.is_missing()) {
        let spelt = old.entries().iter().map(|(known, _)| known).find(|known| super::same(known, key)).unwrap_or(key);
        match table.get_mut(spelt) {
            Some(item) => update_item(item, &old[key.as_str()], node, depth),
            None => drop(table.insert(key, new_item(node, depth))),
        }
    }
}

fn update_item(item: &mut Item, old: &Node, wanted: &Node, depth: usize) {
    match (item, &wanted.value) {
        _ if old == wanted => {}
        (Item::Value(value), _) => update_value(value, old, wanted),
        (Item::Table(table), Value::Table(_)) => {
            let depth = if table.is_dotted() { INLINE_DEPTH.max(depth + 1) } else { depth + 1 };
            update_table(table, old, wanted, depth);
        }
        (Item::ArrayOfTables(tables), Value::List(items))
            if tables.len() == items.len() && items.iter().all(|item| matches!(item.value, Value::Table(_))) =>
        {
            for (index, table) in tables.iter_mut().enumerate() {
                update_table(table, &old[index], &items[index], INLINE_DEPTH + 1);
            }
        }
        (item, _) => *item = new_item(wanted, depth),
    }
}

fn update_value(value: &mut toml_edit::Value, old: &Node, wanted: &Node) {
    match (value, &wanted.value) {
        _ if old == wanted => {}
        (toml_edit::Value::InlineTable(table), Value::Table(entries)) => {
            let is_one_line = !undecorated(table.clone()).contains('\n');
            update_table(table, old, wanted, usize::MAX / 2);
            if entries.len() != old.entries().len() && is_one_line {
                table.fmt();
            }
        }
        (toml_edit::Value::Array(array), Value::List(items))
            if array.len() == items.len() || (!items.is_empty() && undecorated(array.clone()).contains('\n')) =>
        {
            for (index, (value, item)) in array.iter_mut().zip(items).enumerate() {
                update_value(value, &old[index], item);
            }
            resize_rows(array, items);
        }
        (value, _) => {
            let mut new = wanted.value.to_inline();
            let mut decor = value.decor().clone();
            // Numbers that were lined up in a grid stay so.
            let padding =
                decor.prefix().and_then(|prefix| prefix.as_str()).filter(|prefix| prefix.trim_matches(' ').is_empty());
            if let (Some(padding), Value::Whole(before), Value::Whole(after)) = (padding, &old.value, &wanted.value)
                && before.abs_diff(0) < 10
                && after.abs_diff(0) < 10
            {
                let width = (padding.len() + usize::from(*before < 0)).saturating_sub(usize::from(*after < 0));
                decor.set_prefix(" ".repeat(width));
            }
            *new.decor_mut() = decor;
            *value = new;
        }
    }
}

/// A value's text, without the comments before and after it.
fn undecorated(value: impl Into<toml_edit::Value>) -> String {
    value.into().decorated("", "").to_string()
}

/// Drops or adds lines at the end of a list. The comment beside a row is kept with whatever comes after that row.
fn resize_rows(array: &mut toml_edit::Array, items: &[Node]) {
    let text = |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or_default().to_owned();
    let (length, mut after_last) = (array.len(), text(Some(array.trailing())));
    if length == items.len() {
        return;
    } else if let Some(first_dropped) = array.get(items.len()) {
        after_last = text(first_dropped.decor().prefix());
        (items.len()..length).rev().for_each(|index| drop(array.remove(index)));
    } else if let Some(last) = array.iter_mut().last() {
        after_last = text(last.decor().suffix()) + &after_last;
        last.decor_mut().set_suffix("");
    }
    for item in items.iter().skip(length) {
        let comment = std::mem::take(&mut after_last);
        array.push_formatted(item.value.to_inline().decorated(format!("{}\n  ", comment.trim_end()), ""));
    }
    array.set_trailing_comma(true);
    array.set_trailing(format!("{}\n", after_last.trim_end()));
}

fn new_item(node: &Node, depth: usize) -> Item {
    let holds_tables = node.values().all(|child| matches!(child.value, Value::Table(_)));
    match &node.value {
        Value::Table(entries)
            if depth < INLINE_DEPTH || (depth == INLINE_DEPTH && holds_tables && !entries.is_empty()) =>
        {
            let mut table = Table::new();
            table.set_implicit(!entries.is_empty());
            table.set_dotted(depth == INLINE_DEPTH);
            update_table(&mut table, &Node::new(Value::Missing), node, depth + 1);
            Item::Table(table)
        }
        Value::List(rows) if rows.len() > 1 && rows.iter().all(|row| !row.items().is_empty()) => {
            let mut grid = toml_edit::Array::new();
            for row in rows {
                grid.push_formatted(row.value.to_inline().decorated("\n  ", ""));
            }
            grid.set_trailing_comma(true);
            grid.set_trailing("\n");
            Item::Value(grid.into())
        }
        value => Item::Value(value.to_inline()),
    }
}
