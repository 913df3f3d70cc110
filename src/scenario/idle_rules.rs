//! Optional rules that a file seems to ask for, but that are not played.

use super::Scenario;
use super::optional::{OptionalRule, RULES};
use crate::form::Node;
use std::collections::BTreeSet;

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
            is_idle.then_some(standing)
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

/// The rules that some versions of a scenario ask for, and that none plays.
#[derive(Default)]
pub(crate) struct IdleRules {
    asked: BTreeSet<&'static str>,
    played: BTreeSet<&'static str>,
}

impl IdleRules {
    pub fn of(versions: &[&Scenario]) -> Self {
        let mut idle = IdleRules::default();
        versions.iter().for_each(|version| idle.take_in(version));
        idle
    }

    pub fn take_in(&mut self, version: &Scenario) {
        self.asked.extend(version.idle_rules().map(|rule| rule.title));
        self.played.extend(version.optional_rules().iter().filter(|rule| rule.is_in_force()).map(|rule| rule.title));
    }

    pub fn titles(&self) -> impl Iterator<Item = &'static str> {
        self.asked.difference(&self.played).copied()
    }
}
