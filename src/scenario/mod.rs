//! A scenario: the file as typed, its paths, and the validated form that the game plays.

mod allocation;
mod army;
mod battle_table;
mod battles;
pub mod briefing;
mod build;
mod built_in;
mod cards;
mod checks;
mod edits;
mod file;
mod idle;
mod idle_rules;
mod ids;
mod keys;
mod model;
mod models_in_play;
mod optional;
mod overlaps;
mod premises;
mod presumption;
mod rounding;
mod schema;
mod secrets;
mod settings;
mod smells;
mod subject;
mod terrain;
#[cfg(test)]
mod tests;
mod vary;

pub(crate) use crate::form::Value;
pub use crate::form::{Fault, Faults as ScenarioError};
pub(crate) use allocation::Allocation;
pub(crate) use army::{Counter, Force, Limit, Nation, Replacements, Side};
pub use army::{Domain, Kind};
pub(crate) use battle_table::BattleTable;
pub use cards::{Card, Victim};
pub(crate) use edits::Edit;
pub(crate) use file::ScenarioFile;
use file::Source;
pub use ids::{Column, CounterId, CounterSet, Line, Place, Player, PlayerSet, Points};
pub(crate) use ids::{
    MAX_CARDS, MAX_COLUMNS, MAX_COUNTERS, MAX_FIGURES, MAX_NATIONS, MAX_PLAYERS, MAX_SHIFT, MAX_TURNS,
};
pub(crate) use keys::STANDARD_SHIFT;
pub use model::Scenario;
pub(crate) use model::{
    BATTLE_REACH, Diplomacy, ForcedMarch, Matrix, Pursuit, Rate, Rules, Surface, Theatre, Victory, VictoryCheck,
};
pub(crate) use optional::OptionalRule;
pub(crate) use premises::Premises;
pub(crate) use schema::json_schema;
pub(crate) use settings::Tunable;
pub(crate) use terrain::{Field, FieldId, HomeTerritory, Terrain};
pub(crate) use vary::{Change, Total, Variation};
