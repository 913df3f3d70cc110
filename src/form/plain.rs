//! Checks single values: switches, numbers, names and words.

use super::conform::Complaint;
use super::names::excerpt;
use super::{Naming, Node, Shape, Value, find, listed, suggest};

const LONGEST_NAME: usize = 60;
const LONGEST_TEXT: usize = 200;

pub(super) fn conform_plain(node: &Node, shape: &Shape) -> Result<Value, Complaint> {
    let outside = || (format!("{} is out of range", node.value), format!("write {}", wanted(shape)));

    match (*shape, &node.value) {
        (Shape::Flag, Value::Flag(_)) => Ok(node.value.clone()),
        (Shape::Whole(least, most), &Value::Whole(whole)) => {
            (least..=most).contains(&whole).then_some(Value::Whole(whole)).ok_or_else(outside)
        }
        // Even 1.000 is refused, since it may be a thousand.
        (Shape::Whole(..), Value::Number(number)) if number.is_finite() => Err((
            "must be a whole number, with no point or comma in it".into(),
            format!("write {}, in plain digits", wanted(shape)),
        )),
        (Shape::Number(least, most), Value::Whole(_) | Value::Number(_)) => {
            // Adding 0 turns -0 into 0.
            let number = node.number().filter(|number| (least..=most).contains(number));
            number.map(|number| Value::Number(number + 0.0)).ok_or_else(outside)
        }
        (Shape::Text, Value::Text(text)) => check_text(text, LONGEST_TEXT).map(Value::Text),
        (Shape::Word(words), Value::Text(text)) => match find(text, words) {
            Some(index) => Ok(words[index].into()),
            None => Err((format!("`{}` is not one of the choices", excerpt(text)), suggest(text, words))),
        },
        _ => Err(wrong_type(node, shape)),
    }
}

/// A name that the writer chose for a table.
pub(super) fn check_name(name: &str) -> Result<String, Complaint> {
    check_text(name, LONGEST_NAME)
}

fn check_text(text: &str, longest: usize) -> Result<String, Complaint> {
    let text = text.trim();
    if text.is_empty() {
        Err(("the name is empty".into(), "write a name".into()))
    } else if text.chars().count() > longest {
        Err(("the name is too long".into(), format!("keep it to {longest} characters")))
    } else if text.contains(char::is_control) {
        Err(("the name holds a line break or a control character".into(), "keep it to plain text on one line".into()))
    } else {
        Ok(text.into())
    }
}

pub(super) fn wrong_type(node: &Node, shape: &Shape) -> Complaint {
    let found = match &node.value {
        Value::Missing => "empty".into(),
        Value::Text(text) => format!("the text \"{}\"", excerpt(text)),
        Value::List(_) => "a list".into(),
        Value::Table(_) => "a table".into(),
        plain => plain.to_string(),
    };
    let quoted = node.text().is_some_and(|text| !matches!(Value::parse(text), Value::Text(_)));
    (format!("can't be {found}"), format!("write {}{}", wanted(shape), if quoted { ", without quotes" } else { "" }))
}

/// What a shape takes, in words.
pub(super) fn wanted(shape: &Shape) -> String {
    match shape {
        Shape::Flag => "true or false".into(),
        Shape::Whole(least, most) if least == most => least.to_string(),
        Shape::Whole(least, most) => format!("a whole number from {least} to {most}"),
        Shape::Number(least, most) => format!("a number from {least} to {most}"),
        Shape::Text => "text in double quotes".into(),
        Shape::Word(words) => listed(words.iter().map(|word| format!("\"{word}\"")), "or"),
        Shape::Member(axis) if axis.naming == Naming::Number => format!("the number of a {}", axis.noun),
        Shape::Member(axis) => format!("the name of a {}", axis.noun),
        Shape::List { item, .. } => format!("a list in [square brackets], each item {}", wanted(item)),
        Shape::Per(axis, _) => format!("a list in [square brackets], with an item for each {}", axis.noun),
        Shape::OneOrPer(axis, item) => format!("{}, or a list with one for each {}", wanted(item), axis.noun),
        _ if shape.has_switch() => "true or false, or a table of its keys".into(),
        Shape::Table(_) | Shape::Open(_) => "a table: keys under a [heading], or { key = value }".into(),
        Shape::Named { noun, .. } => format!("a table with a name for each {noun}, in single [brackets]"),
        Shape::Keyed(axis, ..) => format!("a table with a key for each {}", axis.noun),
    }
}
