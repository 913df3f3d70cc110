//! TOML files as people type them. Nothing here knows the game.
//!
//! A file is [`parse`]d into [`Node`]s that remember their lines. One [`Shape`] then describes its keys, and
//! drives checking ([`conform`]), dotted paths ([`locate`]) and the JSON Schema ([`schema`]).

mod conform;
mod convert;
mod fault;
mod names;
mod node;
mod parse;
mod path;
mod plain;
mod prune;
mod rename;
mod repair;
mod schema;
mod shape;
mod slips;
mod write;

pub(crate) use conform::conform;
pub use fault::{Fault, Faults};
pub(crate) use names::{find, listed, same, suggest};
pub(crate) use node::{At, Node, Value};
pub(crate) use parse::{MAX_BYTES, decode, parse};
pub(crate) use path::{Location, Step, join, locate};
pub(crate) use prune::{prune, written_defaults};
pub(crate) use rename::rename_references;
pub(crate) use schema::schema;
pub(crate) use shape::{Axis, Fallback, Key, Naming, Scope, Shape};
pub(crate) use write::rewrite;
