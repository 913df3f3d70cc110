//! Reading and changing a scenario by dotted paths.

use super::keys::SCENARIO;
use super::{Change, Scenario, ScenarioError};
use crate::form::{self, Location, Node, Shape, Value};

/// A number that can be varied, and would then act.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tunable {
    pub path: String,
    pub value: f64,
    /// Whether it takes only whole numbers.
    pub whole: bool,
    /// Its bounds, as far as the key alone decides them.
    pub least: f64,
    pub most: f64,
}

impl Scenario {
    /// The same scenario with one value changed, both as typed after `--set`.
    ///
    /// # Errors
    /// If there is no such path, or the change leaves the scenario unplayable.
    pub fn set(&self, path: &str, value: &str) -> Result<Scenario, ScenarioError> {
        self.with(path, Value::parse(value))
    }

    /// The same for paths and values that are checked only once all are set, such as `matrix.turns` and its key boxes.
    ///
    /// # Errors
    /// As for [`set`](Self::set).
    pub fn set_all(&self, changes: &[(&str, &str)]) -> Result<Scenario, ScenarioError> {
        self.changed(&changes.iter().map(|&(path, value)| Change::new(path, Value::parse(value))).collect::<Vec<_>>())
    }

    pub(crate) fn with(&self, path: &str, value: impl Into<Value>) -> Result<Scenario, ScenarioError> {
        self.changed(&[Change::new(path, value)])
    }

    /// The same scenario with all these changes, checked only after the last.
    pub(crate) fn changed(&self, changes: &[Change]) -> Result<Scenario, ScenarioError> {
        let mut file = self.file().clone();
        file.apply(changes)?;
        file.validate()
    }

    /// The value at a path, written or not. One that has no default, such as a force's `column`, may be missing.
    pub(crate) fn get(&self, path: &str) -> Result<Value, ScenarioError> {
        Ok(self.locate(path)?.get(&self.source.full).value.clone())
    }

    /// The one spelling of a path: keys as defined, and turns, columns and gaps by number.
    pub(crate) fn canonical_path(&self, path: &str) -> Result<String, ScenarioError> {
        Ok(self.locate(path)?.path())
    }

    pub(crate) fn has_path(&self, path: &str) -> bool {
        self.locate(path).is_ok()
    }

    pub(super) fn locate(&self, path: &str) -> Result<Location, ScenarioError> {
        let found = form::locate(path, &self.source.full, &SCENARIO);
        found.and_then(|found| found.novelty.clone().map_or(Ok(found), Err)).map_err(|fault| self.file().error(fault))
    }

    /// Every number that would act if it were varied, but for the key boxes and what is inside lists.
    pub(crate) fn tunables(&self) -> Vec<Tunable> {
        let mut paths = Vec::new();
        collect_numbers(&self.source.full, &mut Vec::new(), &mut paths);
        let acting = paths.into_iter().filter(|path| path != "format" && self.check_acts(path).is_ok());
        acting.filter_map(|path| self.tunable(path)).collect()
    }

    fn tunable(&self, path: String) -> Option<Tunable> {
        let location = self.locate(&path).ok()?;
        let value = location.get(&self.source.full).number()?;
        let (whole, least, most) = match location.shape {
            Some(Shape::Whole(least, most) | Shape::OneOrPer(_, &Shape::Whole(least, most))) => {
                (true, least as f64, most as f64)
            }
            Some(Shape::Number(least, most)) => (false, least, most),
            Some(_) => (true, 1.0, self.matrix.turns as f64),
            None => {
                let mut keys = location.keys();
                let key = keys.pop()?;
                super::battles::bounds(self.source.full.under(&keys), &key)?
            }
        };
        Some(Tunable { path, value, whole, least, most })
    }
}

fn collect_numbers(node: &Node, keys: &mut Vec<String>, paths: &mut Vec<String>) {
    if node.number().is_some() {
        paths.push(form::join(keys));
    }
    if keys.last().is_some_and(|key| key == "shift") {
        paths.extend((1..=node.items().len()).map(|gap| format!("{}.{gap}", form::join(keys))));
    }
    for (key, child) in node.entries() {
        keys.push(key.clone());
        collect_numbers(child, keys, paths);
        keys.pop();
    }
}
