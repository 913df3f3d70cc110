//! Turns any battle model into a combat results table, by fighting battles at every point of a grid.

mod column;
mod departure;
mod scope;
#[cfg(test)]
mod tests;
mod training;

pub(crate) use departure::{Departure, Trial};
pub(crate) use scope::Scope;
pub(crate) use training::for_training;

use crate::battle::{BattleModel, Bonuses, GoOn, Row, Table};
use crate::dice::Key;
use crate::parallel;
use column::Column;
use std::sync::Arc;

/// A table that stands in for a model. Its columns are meant to be blended.
pub(crate) struct Distilled {
    pub rows: Vec<Row>,
    pub bonuses: Bonuses,
}

impl Distilled {
    /// Shares about `battles` out over the grid, on every thread. The result doesn't depend on how many there are.
    ///
    /// `go_on` hears of each batch of battles, and may call the work off.
    pub fn new(model: &dyn BattleModel, scope: &Scope, battles: u64, key: Key, go_on: &GoOn) -> Option<Self> {
        let columns = scope.columns(&model.profile(), battles, key);
        let measure = |column: &Column| {
            Some(column.rows(column.matchup.tally_on_all_threads(model, column.battles, column.key, go_on)?))
        };
        Some(Distilled { rows: parallel::each_or_none(&columns, measure)?.concat(), bonuses: model.profile().bonuses })
    }

    /// The same table, made on this thread alone.
    fn on_one_thread(model: &dyn BattleModel, scope: &Scope, battles: u64, key: Key) -> Self {
        let columns = scope.columns(&model.profile(), battles, key);
        let measure = |column: &Column| {
            // Whatever is trained after Ctrl-C is thrown away, so any table will do.
            let battles = if crate::interrupt::requested() { 1 } else { column.battles };
            column.rows(column.matchup.tally_on_one_thread(model, battles, column.key))
        };
        Distilled { rows: columns.iter().flat_map(measure).collect(), bonuses: model.profile().bonuses }
    }

    /// How many were fought to make it.
    pub fn battles(&self) -> u64 {
        self.rows.iter().map(|row| row.weight).sum::<f64>() as u64
    }

    pub fn model(&self) -> Arc<dyn BattleModel> {
        Arc::new(Table::new(&self.rows, true, self.bonuses))
    }
}
