//! Results as CSV, terminal text and HTML. Nothing here knows how a result was computed.

pub(crate) mod arena;
pub(crate) mod battle;
pub(crate) mod bench;
mod board;
pub(crate) mod campaigns;
pub(crate) mod catalog;
pub(crate) mod distil;
mod document;
pub(crate) mod exploit;
pub(crate) mod fit;
pub(crate) mod forecast;
mod habits;
pub(crate) mod html;
pub(crate) mod outline;
pub(crate) mod replay;
pub(crate) mod run;
mod sheet;
pub(crate) mod studies;
pub(crate) mod summary;
pub(crate) mod text;
pub(crate) mod train;
pub(crate) mod words;

pub(crate) use document::{Block, Report, Table};
pub(crate) use sheet::{Cell, Dialect, Sheet};
