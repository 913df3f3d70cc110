//! A commander as the command line names it: `name:key=value,key=value`.

mod options;
#[cfg(test)]
mod tests;

use super::dealer::Dealer;
use super::handicap::Handicaps;
use super::random::Random;
use super::search::search;
use super::{Commander, Ignored, Program, Recruiter, Steady};
use crate::form;
use crate::game::Foul;
use crate::scenario::{MAX_COLUMNS, Player, Scenario};
use options::Options;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spec {
    pub kind: Kind,
    pub handicaps: Handicaps,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Random,
    Spread,
    Mass { columns: usize },
    Steady(Ignored),
    Trained(Training),
    Search { training: Training, simulations: Option<u64> },
    Exec(Program),
}

/// Where a learnt commander's policies come from.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Training {
    pub file: Option<String>,
    /// Campaigns for each training.
    pub budget: Option<u64>,
    pub trainings: Option<usize>,
}

impl Training {
    /// The most trainings that may be asked for.
    pub const MOST: u64 = 256;

    fn read(options: &Options) -> Result<Training, String> {
        Ok(Training {
            file: options.text("file").map(String::from),
            budget: options.count("budget", 0..=1_000_000_000_000)?,
            trainings: options.count("trainings", 1..=Training::MOST)?.map(|count| count as usize),
        })
    }
}

/// Each commander, with the options that it takes besides handicaps.
const KINDS: &[(&str, &[&str])] = &[
    ("trained", &["file", "budget", "trainings"]),
    ("steady", &["ignore"]),
    ("search", &["simulations", "file", "budget", "trainings"]),
    ("random", &[]),
    ("spread", &[]),
    ("mass", &["columns"]),
    ("exec", &["command", "timeout"]),
];

const HANDICAPS: [&str; 4] = ["withdraw", "bluff", "shift", "blunder"];

impl Spec {
    /// The name of each kind of commander.
    pub fn names() -> impl Iterator<Item = &'static str> {
        KINDS.iter().map(|kind| kind.0)
    }

    /// The policies that this commander needs, if any.
    pub fn training(&self) -> Option<&Training> {
        match &self.kind {
            Kind::Trained(training) | Kind::Search { training, .. } => Some(training),
            _ => None,
        }
    }

    /// Whether it is a learnt policy, unaided and unhindered.
    pub fn is_bare_policy(&self) -> bool {
        matches!(self.kind, Kind::Trained(_)) && self.handicaps == Default::default()
    }

    pub fn training_mut(&mut self) -> Option<&mut Training> {
        match &mut self.kind {
            Kind::Trained(training) | Kind::Search { training, .. } => Some(training),
            _ => None,
        }
    }

    /// The program that this commander needs, if any.
    pub fn program(&self) -> Option<&Program> {
        match &self.kind {
            Kind::Exec(program) => Some(program),
            _ => None,
        }
    }

    /// Whether a campaign takes it milliseconds, so that commands should play fewer unless told otherwise.
    pub fn is_slow(&self) -> bool {
        matches!(self.kind, Kind::Exec(_) | Kind::Search { .. })
    }

    /// `supplied` is what this layer can't make: the recruiter for a spec with a training or a program.
    pub fn recruiter(&self, supplied: Option<Arc<dyn Recruiter>>) -> Result<Arc<dyn Recruiter>, Foul> {
        fn seated<C: Commander + 'static>(
            make: impl Fn(&Scenario, Player) -> C + Send + Sync + 'static,
        ) -> Arc<dyn Recruiter> {
            Arc::new(move |scenario: &Scenario, seat| Box::new(make(scenario, seat)) as Box<dyn Commander>)
        }
        let untrained = || Foul::new(format!("`{self}` has not been trained"));
        let able = match self.kind {
            Kind::Random => seated(|_, _| Random),
            Kind::Spread => seated(|_, _| Dealer::spread()),
            Kind::Mass { columns } => seated(move |_, _| Dealer::mass(columns)),
            Kind::Steady(ignored) => seated(move |scenario, seat| Steady::new(scenario, seat, ignored)),
            Kind::Trained(_) => supplied.ok_or_else(untrained)?,
            Kind::Search { simulations, .. } => search(supplied.ok_or_else(untrained)?, simulations),
            Kind::Exec(_) => supplied.ok_or_else(|| Foul::new(format!("only the command line can start `{self}`")))?,
        };
        Ok(self.handicaps.impose(able))
    }
}

impl From<Kind> for Spec {
    fn from(kind: Kind) -> Spec {
        Spec { kind, handicaps: Handicaps::default() }
    }
}

impl FromStr for Spec {
    type Err = String;

    fn from_str(text: &str) -> Result<Spec, String> {
        let (typed, options) = text.split_once(':').unwrap_or((text, ""));
        let names: Vec<&str> = Spec::names().collect();
        let (name, keys) = KINDS[form::find(typed, &names).ok_or_else(|| no_such_commander(text, typed, &names))?];
        let options = Options::parse(name, options, &[keys, &HANDICAPS].concat())?;
        let kind = match name {
            "random" => Kind::Random,
            "spread" => Kind::Spread,
            "mass" => Kind::Mass { columns: options.count("columns", 1..=MAX_COLUMNS as u64)?.unwrap_or(1) as usize },
            "steady" => Kind::Steady(options.text("ignore").map_or(Ok(Ignored::NONE), str::parse)?),
            "trained" => Kind::Trained(Training::read(&options)?),
            "search" => Kind::Search {
                training: Training::read(&options)?,
                simulations: options.count("simulations", 1..=1_000_000)?,
            },
            "exec" => {
                let command = options.text("command").ok_or("`exec` needs a program: `exec:command=python3 bot.py`")?;
                let program = Program { command: command.into(), timeout: options.number("timeout", 0.01..=86_400.0)? };
                program.words()?;
                Kind::Exec(program)
            }
            _ => unreachable!("`{name}` is in KINDS, and needs an arm here"),
        };
        let handicaps = Handicaps {
            never_withdraws: options.never("withdraw")?,
            never_bluffs: options.never("bluff")?,
            never_shifts: options.never("shift")?,
            blunder: options.number("blunder", 0.0..=1.0)?.unwrap_or(0.0),
        };
        Ok(Spec { kind, handicaps })
    }
}

fn no_such_commander(text: &str, typed: &str, names: &[&str]) -> String {
    let is_commander = |name: &str| form::find(name, names).is_some();
    match text.trim().split_once([',', ' ', ';']) {
        Some((_, rest)) if rest.split_once('=').is_some_and(|(_, other)| is_commander(other)) => {
            "give each side its own --commander".into()
        }
        None if text.split_once(':').is_some_and(|(_, other)| is_commander(other)) => {
            format!("`=` comes between a side and its commander; write `{}`", text.replacen(':', "=", 1))
        }
        Some((name, options)) if is_commander(name) => {
            format!("a colon comes between a commander and its options; write `{name}:{}`", options.trim())
        }
        _ => format!("there is no commander `{}`; {}", typed.trim(), form::suggest(typed, names)),
    }
}

/// The same text for the same commander, however it was typed.
impl fmt::Display for Spec {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut options = Vec::new();
        // A path or a command goes last, where its end is plain to see.
        let mut last = None;
        let name = match &self.kind {
            Kind::Random => "random",
            Kind::Spread => "spread",
            Kind::Mass { columns } => {
                options.push(format!("columns={columns}"));
                "mass"
            }
            Kind::Steady(ignored) => {
                options.extend((*ignored != Ignored::NONE).then(|| format!("ignore={ignored}")));
                "steady"
            }
            Kind::Trained(_) => "trained",
            Kind::Search { simulations, .. } => {
                options.extend(simulations.map(|simulations| format!("simulations={simulations}")));
                "search"
            }
            Kind::Exec(Program { command, timeout }) => {
                options.extend(timeout.map(|seconds| format!("timeout={seconds}")));
                last = Some(format!("command={command}"));
                "exec"
            }
        };
        if let Some(Training { file, budget, trainings }) = self.training() {
            options.extend(budget.map(|budget| format!("budget={budget}")));
            options.extend(trainings.map(|trainings| format!("trainings={trainings}")));
            last = file.as_ref().map(|file| format!("file={file}"));
        }
        let Handicaps { never_withdraws, never_bluffs, never_shifts, blunder } = self.handicaps;
        for (key, never) in HANDICAPS.iter().zip([never_withdraws, never_bluffs, never_shifts]) {
            options.extend(never.then(|| format!("{key}=never")));
        }
        options.extend((blunder > 0.0).then(|| format!("blunder={blunder}")));
        options.extend(last);
        if options.is_empty() { out.write_str(name) } else { write!(out, "{name}:{}", options.join(",")) }
    }
}
