//! The command line: arguments, progress and exit codes. It supplies files, caches and outside programs to the rest.

mod commands;
mod desk;
mod failure;
mod input;
mod job;
mod models;
mod numbers;
mod output;
mod program;
mod progress;
mod recorded;
mod setup;
mod store;
mod terminal;

use desk::Desk;
use failure::Failure;
pub(crate) use input::read_text;
use job::{Asked, Job, Sharded, Study};
use output::Output;
use setup::Setup;

use clap::Parser;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  sandtable run virginia
  sandtable run virginia --set sides.union.shift=2 --note \"a quicker Union\"
  sandtable help run

Exit codes: 0 done, 1 failed while running, 2 bad input, 130 interrupted.";

/// Tells a wargame designer whether a SASS campaign scenario is fair, why, and what to change
#[derive(Parser)]
#[command(name = "sandtable", version, after_help = EXAMPLES, max_term_width = 110)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
    /// How many threads to use; results are the same with any number [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = numbers::threads, display_order = 900)]
    threads: Option<usize>,
    /// Show no progress, only results, warnings and errors
    #[arg(long, short, global = true, overrides_with = "quiet", display_order = 901)]
    quiet: bool,
}

/// Does what the `sandtable` command does, with this process's arguments. It is for `main` alone, and may end the process.
pub fn command_line() -> ExitCode {
    match obey(Arguments::try_parse().unwrap_or_else(|error| with_tip(error).exit())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            if failure != Failure::Interrupted {
                terminal::complain(&failure);
            }
            failure.exit_code().into()
        }
    }
}

/// The scenario seems to be missing if it follows a flag that takes any words after it.
fn with_tip(mut error: clap::Error) -> clap::Error {
    let greedy = std::env::args_os().find(|word| word == "--entrant" || word == "--key-boxes");
    if let Some(flag) = greedy.filter(|_| error.kind() == ErrorKind::MissingRequiredArgument) {
        let tip = format!("put the scenario before {}, which takes what follows it", flag.display());
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

fn obey(Arguments { command, threads, quiet }: Arguments) -> Result<(), Failure> {
    terminal::heed_no_colour();
    if quiet {
        terminal::be_quiet();
    }
    if let Some(threads) = threads {
        let failed = |error| Failure::running(format!("can't start {threads} threads: {error}\n  Ask for fewer."));
        rayon::ThreadPoolBuilder::new().num_threads(threads).build_global().map_err(failed)?;
    }
    command.obey()
}
