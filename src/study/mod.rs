//! The designer's questions, each a plan of runs in a [`Lab`]. Nothing here starts a thread or opens a file.

pub(crate) mod arena;
pub(crate) mod audit;
pub(crate) mod battle;
pub(crate) mod bench;
pub(crate) mod boxes;
pub(crate) mod compare;
pub(crate) mod distil;
pub(crate) mod exploit;
mod finding;
pub(crate) mod forecast;
mod habits;
#[cfg(test)]
mod honesty_tests;
mod lab;
pub(crate) mod replay;
pub(crate) mod rules;
pub(crate) mod run;
pub(crate) mod sweep;
pub(crate) mod train;
pub(crate) mod tune;
mod variants;
mod verdict;

pub(crate) use crate::learn::exam::Lapse;
pub(crate) use finding::Finding;
pub(crate) use habits::{Habits, Rate};
pub(crate) use lab::{
    Cast, Comparison, End, Fingerprint, Host, Lab, Ledger, MOST_CAMPAIGNS, MOST_TRAININGS, Measured, Plan, PolicyFile,
    Progress, Role, Task,
};
pub(crate) use variants::{Learning, Skipped};
pub(crate) use verdict::Verdict;
