//! `completions`.

use crate::cli::{Arguments, Failure, terminal};
use crate::commander::Spec;
use crate::scenario::Scenario;
use clap::{Arg, Command, CommandFactory, ValueHint};
use clap_complete::Shell;
use std::collections::BTreeSet;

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
        let command = Arguments::command().mut_args(hinted).mut_subcommands(|command| command.mut_args(hinted));
        // The generators offer either names or files, and a scenario may be either.
        let names = Vec::from_iter(Scenario::built_in_names()).join(" ");
        terminal::print(match self.shell {
            Shell::Bash => {
                // It lists the names once for each scenario that a command takes.
                let script =
                    generated(Shell::Bash, naming_scenarios(command)).replace(&format!("{names} {names}"), &names);
                script.replace("complete -F _sandtable ", "complete -F _sandtable_with_files ") + &bash_files(&names)
            }
            Shell::Zsh => generated(Shell::Zsh, naming_scenarios(command))
                .replace(&format!(":({names})"), &format!(":{{compadd {names}; _files}}")),
            Shell::Fish => generated(Shell::Fish, command.clone()) + &fish_scenarios(&command, &names),
            other => generated(other, command),
        })
    }
}

fn generated(shell: Shell, mut command: Command) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "sandtable", &mut script);
    String::from_utf8_lossy(&script).into()
}

fn takes_a_scenario(option: &Arg) -> bool {
    option.get_value_names().into_iter().flatten().any(|name| name.ends_with("SCENARIO") || name == "OTHER")
}

fn naming_scenarios(command: Command) -> Command {
    let named = |option: Arg| match takes_a_scenario(&option) {
        true => option.value_parser(Vec::from_iter(Scenario::built_in_names())),
        false => option,
    };
    command.mut_subcommands(|command| command.mut_args(named))
}

/// Bash falls back on files only where nothing else matches, so this adds them wherever a built-in scenario does.
fn bash_files(names: &str) -> String {
    format!(
        r#"
_sandtable_with_files() {{
    _sandtable "$@"
    local offer file
    for offer in "${{COMPREPLY[@]}}"; do
        if [[ " {names} " == *" $offer "* ]]; then
            compopt -o filenames 2>/dev/null
            while IFS= read -r file; do COMPREPLY+=("$file"); done < <(compgen -f -- "$2")
            break
        fi
    done
}}
"#
    )
}

/// Fish offers files beside these.
fn fish_scenarios(command: &Command, names: &str) -> String {
    let mut lines = String::new();
    for subcommand in command.get_subcommands() {
        let options = subcommand.get_arguments().filter(|option| takes_a_scenario(option));
        let places: BTreeSet<_> =
            options.map(|option| option.get_long().map(|long| format!(" -l {long} -r"))).collect();
        for place in places {
            let (name, place) = (subcommand.get_name(), place.unwrap_or_default());
            lines += &format!(
                "complete -c sandtable -n \"__fish_sandtable_using_subcommand {name}\"{place} -a \"{names}\"\n"
            );
        }
    }
    lines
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
