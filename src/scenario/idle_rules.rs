//! Optional rules that a file seems to ask for, but that are not played.

use super::Scenario;
use super::optional::{OptionalRule, RULES};
use crate::form::Node;

impl Scenario {
    pub(super) fn idle_rules(&self) -> impl Iterator<Item = OptionalRule> {
        let root = &self.source.full;
        RULES.iter().map(|rule| (rule, rule.standing(root))).filter_map(move |(rule, standing)| {
            let tuned = rule.parameters.iter().any(|path| is_written(root, path));
            let written = tuned || (standing.has_data && !rule.data.is_empty());
            let is_idle = match root.dotted(rule.switch).is_given() {
                true => standing.on && !standing.has_data,
                false => !standing.on && !super::keys::is_implied(rule.switch) && written,
            };
            // The file can't show the risk in a program's own model.
            let acts_anyway = rule.key == "general_losses" && self.risks_generals();
            (is_idle && !acts_anyway).then_some(standing)
        })
    }
}

/// Whether the file gives any value but `false` at a path, in which `*` stands for any one key.
fn is_written(node: &Node, path: &str) -> bool {
    match path.split_once(".*.") {
        Some((before, after)) => node.dotted(before).values().any(|each| is_written(each, after)),
        None => node.dotted(path).is_given() && node.dotted(path).value != false.into(),
    }
}
