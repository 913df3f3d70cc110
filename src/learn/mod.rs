//! Learning by playing: training, solving, exploiting, distilling and fitting. Nothing here reads or writes a file.

mod amounts;
mod course;
#[cfg(test)]
mod curriculum;
pub(crate) mod distil;
pub(crate) mod exam;
pub(crate) mod exploit;
pub(crate) mod fit;
mod judge;
#[cfg(test)]
mod made_up;
mod marks;
mod method;
mod notebook;
mod primer;
mod pupil;
mod school;
mod solve;
#[cfg(test)]
mod tests;
mod train;
mod watch;
mod whim;

pub(crate) use train::{
    ADAPT_BUDGET, DEFAULT_BUDGET, DEFAULT_TRAININGS, LONG_ADAPT_BUDGET, Lot, VERSION, adapting_budget, train,
    usual_adapting, usual_budget,
};
pub(crate) use watch::Watch;
