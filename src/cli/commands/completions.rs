//! `completions`.

use crate::cli::{Arguments, Failure, terminal};
use crate::commander::Spec;
use clap::{Arg, CommandFactory, ValueHint};
use clap_complete::Shell;

pub(super) const EXAMPLES: &str = "Examples:
  sandtable completions bash > ~/.local/share/bash-completion/completions/sandtable
  sandtable completions zsh > ~/.zfunc/_sandtable
  sandtable completions fish > ~/.config/fish/completions/sandtable.fish";

#[derive(clap::Args)]
pub(crate) struct Completions {
    /// The shell that you use
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn obey(self) -> Result<(), Failure> {
        let mut script = Vec::new();
        let mut command = Arguments::command().mut_args(hinted).mut_subcommands(|command| command.mut_args(hinted));
        clap_complete::generate(self.shell, &mut command, "sandtable", &mut script);
        terminal::print(script)
    }
}

/// A shell offers files for any value, unless it is told better.
fn hinted(option: Arg) -> Arg {
    match option.get_value_names().and_then(<[_]>::first).map(|name| name.as_str()) {
        Some("SPEC" | "[SIDE=]SPEC") => option.value_parser(Spec::names().collect::<Vec<_>>()),
        Some("DIR") => option.value_hint(ValueHint::DirPath),
        Some("FILE" | "SCENARIO" | "MODEL" | "DIALECT") | None => option,
        Some(_) if option.is_positional() || !option.get_action().takes_values() => option,
        Some(_) => option.value_hint(ValueHint::Other),
    }
}
