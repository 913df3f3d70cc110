//! The `battle` tables of a file: the scenario's own, and those of its battlefields.

use crate::battle::{self, BattleModel};
use crate::form::{self, At, Fault, Faults, Node, Value, find};
use std::sync::Arc;

/// A table's CSV grows about threefold as rows in a scenario, which `new` and `tune` write and which must open again.
pub(super) const MAX_TABLE_BYTES: usize = 1 << 20;
pub(super) const DEFAULT_MODEL: &str = "odds";

/// A battle model with its name.
pub(super) type Model = (String, Arc<dyn BattleModel>);

/// The keys that lead to each battle table that is there, the scenario's first.
pub(super) fn tables(root: &Node) -> Vec<Vec<String>> {
    let own = root["terrain"]["fields"].entries().iter().filter(|(_, field)| !field["battle"].is_missing());
    let own = own.map(|(key, _)| ["terrain", "fields", key, "battle"].map(String::from).to_vec());
    std::iter::once(vec!["battle".into()]).chain(own).collect()
}

pub(super) fn model_name(table: &Node) -> String {
    let typed = if table["model"].is_missing() { DEFAULT_MODEL.into() } else { table["model"].value.to_string() };
    find(&typed, &battle::names()).map_or(typed, |index| battle::names()[index].into())
}

pub(super) fn parameter_keys(model: &str) -> Vec<&'static str> {
    battle::parameters(model).unwrap_or_default().iter().map(|parameter| parameter.key).collect()
}

/// The table in full: the model, then its parameters in their own order and spelling, then any other keys.
pub(super) fn resolve(table: &Node) -> (Node, Vec<Fault>) {
    let default = At::Default(table.at.line());
    let model = model_name(table);
    let at = if table["model"].is_missing() { default } else { table["model"].at };
    let mut entries = vec![("model".to_string(), Node::new(model.as_str()).placed(at))];
    for parameter in battle::parameters(&model).unwrap_or_default() {
        let mut node = match (&table[parameter.key], &parameter.default) {
            (given, Some(value)) if given.is_missing() => Node::new(value).placed(default),
            (given, _) => given.clone(),
        };
        if let (Some(toml::Value::Float(_)), Some(number)) = (&parameter.default, node.number()) {
            node.value = Value::Number(number);
        }
        entries.extend((!node.is_missing()).then(|| (parameter.key.into(), node)));
    }
    let known: Vec<String> = entries.iter().map(|(key, _)| key.clone()).collect();
    let mut faults = Vec::new();
    for (key, node) in table.entries().iter().take(1000) {
        match find(key, &known) {
            None => entries.push((key.clone(), node.clone())),
            Some(index) if std::ptr::eq(node, &table[known[index].as_str()]) => {}
            Some(_) => {
                faults.push(Fault::new(node.at, key, "is written twice, in different spellings", "keep one of them"))
            }
        }
    }
    (Node { value: Value::Table(entries), at: table.at }, faults)
}

/// The model of the table that these keys lead to, in a file in full.
pub(super) fn build(root: &Node, keys: &[String]) -> Result<Model, Vec<Fault>> {
    let table = root.under(keys);
    let name = model_name(table);
    let mut parameters = toml::Table::try_from(&table.value).unwrap_or_default();
    parameters.remove("model");
    let place = |fault: battle::ParameterFault| {
        let mut at = table.at;
        fault.key.split('.').fold(table, |node, key| {
            let inner = key.parse::<usize>().map_or(&node[key], |number| &node[number.saturating_sub(1)]);
            at = if inner.is_missing() { at } else { inner.at };
            inner
        });
        Fault::new(at, format!("{}.{}", form::join(keys), fault.key), fault.problem, fault.remedy)
    };
    let model =
        battle::build(&name, &parameters).map_err(|faults| faults.into_iter().map(place).collect::<Vec<_>>())?;
    Ok((name, model))
}

/// After `model` is changed, drops the parameters of the old model that the new one doesn't have.
pub(super) fn drop_leftovers(table: &mut Node, old: &Node) {
    let (before, after) = (parameter_keys(&model_name(old)), parameter_keys(&model_name(table)));
    for key in before.iter().filter(|key| !after.is_empty() && !after.contains(key)) {
        table.remove(key);
    }
}

/// Replaces a table's `file` by the rows in it.
pub(super) fn inline(
    table: &mut Node,
    path: &str,
    origin: &str,
    read: &dyn Fn(&str) -> Result<Vec<u8>, String>,
) -> Result<(), Faults> {
    let at = table["file"].at;
    let Some(name) = table["file"].text().filter(|_| parameter_keys(&model_name(table)).contains(&"file")) else {
        return Ok(());
    };
    let fault =
        |problem: String, remedy: &str| Faults::one(origin, Fault::new(at, format!("{path}.file"), problem, remedy));
    if !table["rows"].is_missing() && at != At::Elsewhere {
        return Err(fault("the table has `rows` as well".into(), "keep either `file` or `rows`"));
    }
    let bytes =
        read(name).map_err(|why| fault(format!("can't read `{name}`: {why}"), "keep it beside the scenario file"))?;
    if bytes.len() > MAX_TABLE_BYTES {
        let problem = format!("`{name}` is larger than {} MiB", MAX_TABLE_BYTES >> 20);
        return Err(fault(problem, "check that it is the right file"));
    }
    let rows = battle::rows_from_csv(&form::decode(&bytes, name)?).map_err(|faults| {
        let place = |fault: battle::RowFault| Fault::new(At::Line(fault.line), "", fault.problem, fault.remedy);
        Faults::new(name, faults.into_iter().map(place).collect())
    })?;
    table.remove("file");
    *table.entry("rows") = Node::new(&rows).placed(at);
    Ok(())
}

/// Whether a numeric parameter of a table's model is whole, and its least and most.
pub(super) fn bounds(table: &Node, key: &str) -> Option<(bool, f64, f64)> {
    match battle::parameters(&model_name(table))?.into_iter().find(|parameter| parameter.key == key)?.kind {
        battle::ParameterKind::Real { least, most } => Some((false, least, most)),
        battle::ParameterKind::Whole { least, most } => Some((true, least as f64, most as f64)),
        _ => None,
    }
}
