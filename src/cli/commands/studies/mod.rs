//! The designer's studies, and the options that several of them take.

pub(super) mod audit;
pub(super) mod boxes;
pub(super) mod compare;
pub(super) mod rules;
pub(super) mod sweep;
pub(super) mod tune;

use crate::cli::Failure;
use crate::scenario::{Total, Variation};
use crate::study::Learning;
use serde::Serialize;
use std::str::FromStr;

// What may change. A doc comment here would show in the help.
#[derive(clap::Args, Serialize)]
struct Varying {
    /// A setting and its values: a,b,c or a..b or a..b:step; may be repeated
    #[arg(long, value_name = "PATH=VALUES", help_heading = "Study")]
    vary: Vec<String>,
    /// Keep only the variants in which these settings add up to N; may be repeated
    #[arg(long, value_name = "PATH+PATH=N", help_heading = "Study")]
    total: Vec<String>,
}

impl Varying {
    fn parse(&self) -> Result<(Vec<Variation>, Vec<Total>), Failure> {
        Ok((parse_each("--vary", &self.vary)?, parse_each("--total", &self.total)?))
    }
}

#[derive(clap::Args, Serialize)]
struct Retraining {
    /// Train commanders from scratch on each variant: slower, and surer after a large change
    #[arg(long, help_heading = "Study")]
    retrain: bool,
}

impl Retraining {
    fn learning(&self) -> Learning {
        if self.retrain { Learning::FromScratch } else { Learning::Adapt }
    }
}

fn parse_each<T: FromStr<Err = String>>(option: &str, typed: &[String]) -> Result<Vec<T>, Failure> {
    let parse = |text: &String| text.parse().map_err(|fault| Failure::input(format!("{option} {text}: {fault}")));
    typed.iter().map(parse).collect()
}
