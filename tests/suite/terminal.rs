//! Colour, pipes, help and completions.

use crate::support::{Site, words};
use std::process::Stdio;

const RUN: &str = "run standard --commander random --campaigns 10";

#[test]
fn a_pipe_gets_no_colour_unless_it_is_forced() {
    let site = Site::new();
    let coloured = |variables: &[&str]| {
        let output = site.command(RUN).envs(variables.iter().map(|name| (name, "1"))).output().unwrap();
        output.stdout.contains(&0x1b) || output.stderr.contains(&0x1b)
    };
    assert!(!coloured(&[]) && coloured(&["CLICOLOR_FORCE"]) && !coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_loses_no_report() {
    let site = Site::new();
    for arguments in [&format!("{RUN} --out a"), "completions bash", "--help"] {
        let closed = || Stdio::from(std::io::pipe().unwrap().1);
        assert!(site.command(arguments).stdout(closed()).stderr(closed()).status().unwrap().success(), "{arguments}");
    }
    assert!(site.path("a/run.json").exists());
}

#[test]
fn quiet_keeps_the_results() {
    let output = Site::new().command(&format!("{RUN} --quiet")).output().unwrap();
    assert!(output.stderr.is_empty() && !output.stdout.is_empty());
}

#[test]
fn every_command_has_examples_that_use_its_own_options_and_is_completed() {
    let site = Site::new();
    let (help, completions) = (site.run("--help"), site.run("completions fish"));
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    let commands: Vec<_> = commands.filter(|&command| command != "help").collect();
    assert!(commands.contains(&"run") && completions.contains("steady\\t"));
    for command in commands {
        assert!(completions.contains(&format!("-a \"{command}\"")), "{command}");
        assert!(
            include_str!("../../docs/commands.md").contains(&format!("`{command}")),
            "{command} is not in the manual"
        );
        let help = site.run(&format!("{command} --help")).replace("\\\n", "");
        let examples: Vec<_> = help.lines().filter_map(|line| line.strip_prefix("  sandtable ")).collect();
        assert!(!examples.is_empty(), "{command} has no example");
        for example in examples {
            let arguments = words(example).into_iter().take_while(|word| ![">", "|", "#"].contains(&&**word));
            // Every option before it is read and checked first.
            let output = site.command("").args(arguments).arg("--help").output().unwrap();
            assert!(output.status.success(), "{example}: {}", String::from_utf8_lossy(&output.stderr));
        }
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_a_scenario_with_built_in_names_and_files() {
    let site = Site::new();
    site.write("script", site.run("completions bash"));
    site.write("vienna 1683.toml", "");
    let offers = |typed: &str| {
        let press_tab = r#"source ./script; COMP_WORDS=(sandtable "$@"); COMP_CWORD=$#
            read -r _ function _ < <(complete -p sandtable | grep -o -- '-F .*')
            $function sandtable "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"; printf '%s;' "${COMPREPLY[@]}""#;
        let output = site.program("bash").args(["-c", press_tab, "bash"]).args(words(typed)).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    for typed in ["run vi", "check vi", "compare standard vi", "distil vi", "new --from vi"] {
        assert_eq!(offers(typed), "virginia;vienna 1683.toml;", "{typed}");
    }
    assert_eq!(offers("run standard --commander ste"), "steady;");
}

#[test]
fn zsh_and_fish_are_given_the_built_in_scenarios_beside_files() {
    let site = Site::new();
    let offers = |shell: &str, parts: [&str; 2]| {
        let script = site.run(&format!("completions {shell}"));
        script.lines().any(|line| line.contains(" virginia ") && parts.iter().all(|part| line.contains(part)))
    };
    assert!(offers("zsh", [":scenario", "_files"]) && offers("zsh", ["--from", "_files"]));
    assert!(offers("fish", ["subcommand run\"", "\" -a"]) && offers("fish", ["subcommand new\"", "-l from -r -a"]));
}
