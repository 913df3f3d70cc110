//! Plays many campaigns on all cores, and tallies them. Nothing here knows a rule.

mod batch;
mod halt;
mod relay;
mod shard;
mod share;
pub(crate) mod speed;
mod tally;

pub(crate) use batch::{Batch, Lineup, Listed, training_of};
pub(crate) use halt::Halt;
pub(crate) use shard::Shard;
pub(crate) use share::share_out;
pub(crate) use tally::{
    BoxFigures, Difference, Drama, DramaFigures, Figure, Measure, Metric, NOTABLE_AMONG, Notable, Overview, Paired,
    Reading, SCORE, SCORE_PARTS, Sketch, Summary, Tallies, Tally, TurnFigures, score_parts,
};
