//! The integration tests, in one binary so that they link once.

mod arena;
mod battles;
mod browser;
mod exec;
mod forecast;
mod library;
mod manual;
mod reference;
mod replay;
mod replay_page;
mod run;
mod scenario_files;
mod shards;
mod stopping;
mod stored;
mod studies;
mod study_pages;
mod support;
mod switches;
mod terminal;
mod training;
mod tune;
