//! Varied settings that would silently move another, so that a result would bear the wrong label.

use super::{Scenario, ScenarioError, Total, Value, Variation};
use crate::form::{self, At, Fault};

impl Scenario {
    /// Changes are made in order, so a table or list that is varied after a part of it would undo that part.
    pub(super) fn check_overlaps(&self, variations: &[Variation]) -> Result<(), ScenarioError> {
        let replaced: Vec<_> = variations.iter().filter_map(|variation| self.keys_replaced_by(variation)).collect();
        for (index, later) in replaced.iter().enumerate() {
            let Some(earlier) = replaced[..index].iter().find(|earlier| earlier.starts_with(later)) else { continue };
            let (problem, remedy) = match earlier == later {
                true => ("is varied twice".into(), "give all its values in one list"),
                false => (format!("would undo each value of `{}`", form::join(earlier)), "give its --vary first"),
            };
            return Err(self.file().error(Fault::new(At::Elsewhere, form::join(later), problem, remedy)));
        }
        Ok(())
    }

    fn keys_replaced_by(&self, variation: &Variation) -> Option<Vec<String>> {
        let location = form::locate(&variation.path, &self.source.full, &super::keys::SCENARIO).ok()?;
        let only_switches = location.shape.is_some_and(|shape| shape.has_switch())
            && variation.values().all(|value| matches!(value, Value::Flag(_)));
        Some(location.keys().into_iter().chain(only_switches.then(|| "enabled".into())).collect())
    }

    /// Refuses a total with a term that is not varied, and yet moves with one that is.
    pub(crate) fn check_total(&self, total: &Total, variations: &[Variation]) -> Result<(), ScenarioError> {
        total.holds(self, &[])?;
        let varied: Vec<_> = variations.iter().filter_map(|each| self.canonical_path(&each.path).ok()).collect();
        for path in &total.paths {
            let (path, written) = (self.canonical_path(path)?, self.get(path)?);
            let moves = |change: &_| {
                let tried = self.changed(std::slice::from_ref(change)).and_then(|tried| tried.get(&path));
                tried.is_ok_and(|tried| tried.number() != written.number())
            };
            if !varied.contains(&path)
                && let Some(change) = variations.iter().flat_map(Variation::ends).find(moves)
            {
                let problem = format!("moves with `{}`, so the --total would not be kept", change.path);
                let remedy = format!("give it a --vary too, if only to {}", written.typed());
                return Err(self.file().error(Fault::new(At::Elsewhere, path, problem, remedy)));
            }
        }
        Ok(())
    }
}
