//! Plays SASS campaigns many times over, to tell a designer whether a scenario is fair, why, and what to change.
//!
//! Start at [`Simulation`]. Types that can be serialised take the shapes of the bot protocol.

mod battle;
mod belief;
mod cli;
mod commander;
mod dice;
mod form;
mod game;
mod interrupt;
mod learn;
mod numeral;
mod parallel;
mod position;
mod processor;
mod report;
mod scenario;
mod sim;
mod simulation;
mod sorting;
mod stats;
mod study;
mod text;

pub use battle::{Army, Battle, BattleModel, BattleResult, Battlefield, Flag, Pools, Profile, Unit, battle_models};
#[doc(hidden)]
pub use cli::command_line;
pub use commander::{Commander, usual_answer};
pub use dice::Dice;
pub use game::{
    Attention, BoxResult, Casualty, Ending, Event, Face, Foul, Front, Gift, Ground, Guess, Hardship, Journey, Moves,
    Order, Question, Resolution, Route, Target, View,
};
pub use scenario::{
    Card, Column, CounterId, CounterSet, Domain, Fault, Kind, Line, Place, Player, PlayerSet, Points, Scenario,
    ScenarioError, Victim, briefing,
};
pub use simulation::{Figure, Results, Simulation, SimulationError};
pub use stats::Estimate;
