//! Guesses at what a player can't see, each consistent with all that it has seen.
//!
//! The public record of one side's counters is a [`Trail`]: steps that somebody took, with no word of who. A
//! [`Chain`] threads the side's counters through those steps until nothing seen is contradicted, and then wanders
//! among such threadings, favouring those that suit the side's [`Habits`]. Nothing here is given the live game.

mod chain;
mod deal;
mod habits;
mod marcher;
mod reading;
mod rivals;
mod secret_army;
mod sightings;
#[cfg(test)]
mod tests;
mod trail;
mod unseen_changes;
mod worlds;

pub(crate) use chain::Chain;
pub(crate) use deal::Pack;
pub(crate) use habits::Habits;
pub(crate) use marcher::Army;
pub(crate) use secret_army::{Glimpse, revise};
pub(crate) use sightings::{Sighting, sightings};
pub(crate) use trail::Trail;
pub(crate) use worlds::Imagination;
