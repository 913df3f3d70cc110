//! A `[battle]` table by itself, for the commands that study a model away from any campaign.

use super::file::check_format;
use super::{Scenario, ScenarioError, battles};
use crate::battle::{self, BattleModel};
use crate::form::{self, At, Node, Value};
use std::sync::Arc;

const KEY: &str = "battle";

/// A model's name and parameters as typed, which may be faulty.
#[derive(Clone, Debug)]
pub(crate) struct BattleTable {
    /// What messages call it.
    origin: String,
    table: Node,
}

impl BattleTable {
    pub fn of_model(model: &str) -> Self {
        BattleTable { origin: String::new(), table: Node::new(Value::table([("model", model.into())])) }
    }

    pub fn of_scenario(scenario: &Scenario) -> Self {
        let full = &scenario.source.full[KEY];
        let written = full.entries().iter().filter(|(_, node)| node.is_given()).cloned().collect();
        BattleTable {
            origin: scenario.file().origin().into(),
            table: Node { value: Value::Table(written), at: full.at },
        }
    }

    /// The table in a file that holds nothing else, as `fit` writes one. `None` for any other file.
    ///
    /// Its `format` is 1 unless given. None is written, so that the whole file can be pasted into a scenario.
    pub fn of_file(text: &str, origin: &str) -> Result<Option<Self>, ScenarioError> {
        let (_, root) = form::parse(text, origin)?;
        check_format(&root, origin)?;
        let keys = 1 + usize::from(root["format"].whole().is_some_and(|format| format >= 1));
        let alone = root.entries().len() == keys && matches!(root[KEY].value, Value::Table(_));
        Ok(alone.then(|| BattleTable { origin: origin.into(), table: root[KEY].clone() }))
    }

    pub fn model_name(&self) -> String {
        battles::model_name(&self.table)
    }

    /// The keys that its model takes, `model` included.
    pub fn keys(&self) -> Vec<&'static str> {
        [vec!["model"], battles::parameter_keys(&self.model_name())].concat()
    }

    /// Whether the value is allowed is left to [`build`](Self::build).
    pub fn set(&mut self, key: &str, value: Value) {
        let old = self.table.clone();
        *self.table.entry(key) = Node::new(value).placed(At::Elsewhere);
        battles::drop_leftovers(&mut self.table, &old);
    }

    /// Takes from another table what it leaves out of the parameters that every model has.
    pub fn inherit(&mut self, other: &BattleTable) {
        let is_shared = |key: &str| battle::names().iter().all(|model| battles::parameter_keys(model).contains(&key));
        for (key, node) in other.table.entries().iter().filter(|(key, _)| is_shared(key)) {
            if self.table[key.as_str()].is_missing() {
                self.set(key, node.value.clone());
            }
        }
    }

    /// Takes in the CSV file that it names, if any. `read` gives the bytes, or why it can't.
    pub fn inline_file(&mut self, read: &dyn Fn(&str) -> Result<Vec<u8>, String>) -> Result<(), ScenarioError> {
        battles::inline(&mut self.table, KEY, &self.origin, read)
    }

    pub fn build(&self) -> Result<Arc<dyn BattleModel>, ScenarioError> {
        let (full, faults) = battles::resolve(&self.table);
        ScenarioError::check(&self.origin, faults)?;
        let root = Node::new(Value::Table(vec![(KEY.into(), full)]));
        let built = battles::build(&root, &[KEY.into()]);
        built.map(|(_, model)| model).map_err(|faults| ScenarioError::new(&self.origin, faults))
    }

    /// The scenario with this table in place of its own.
    pub fn put_in(&self, scenario: &Scenario) -> Result<Scenario, ScenarioError> {
        scenario.with(KEY, self.table.value.clone())
    }
}
