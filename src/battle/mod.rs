//! Battle models: what stands in for the tabletop. Nothing here knows the matrix or the points.

mod bonuses;
mod catalog;
#[cfg(test)]
mod conformance;
mod lanchester;
mod matchup;
mod model;
mod odds;
#[cfg(test)]
mod pages;
mod parameters;
mod sheet;
mod table;
mod tactical;

pub(crate) use bonuses::Bonuses;
pub use catalog::battle_models;
#[cfg(test)]
pub(crate) use catalog::defaults;
pub(crate) use catalog::{build, caveat, names, parameters, summary};
pub(crate) use matchup::{GoOn, Matchup, Tally};
pub(crate) use model::fingerprint;
pub use model::{Army, Battle, BattleModel, BattleResult, Battlefield, Flag, Pools, Profile, Unit};
pub(crate) use odds::{Odds, OddsParameters};
pub(crate) use parameters::{Parameter, ParameterFault, ParameterKind};
pub(crate) use sheet::{Notation, Record, RowFault, Sheet};
pub(crate) use table::{Fortune, Ground, Row, Table, parse_odds, rows_from_csv};
