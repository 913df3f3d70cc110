//! The options that say what is played, and by whom.

use super::store::{Manifest, Play};
use super::{Desk, Failure, input, numbers};
use crate::commander::Spec;
use crate::form;
use crate::scenario::{Change, Scenario};
use crate::study::{Host, Lab};
use serde_json::{Map, Value};
use std::path::{Path, PathBuf};

const USUAL_COMMANDER: &str = "trained";

#[derive(clap::Args)]
pub(crate) struct Setup {
    /// A scenario file, a built-in scenario's name, or an earlier report folder, which brings its options too
    pub scenario: PathBuf,
    /// Change one value of the scenario, such as sides.union.shift=2; may be repeated
    #[arg(long, value_name = "PATH=VALUE", help_heading = "Play")]
    pub set: Vec<Change>,
    /// Who plays every side, or with SIDE= one side; `sandtable list` names them [default: trained]
    #[arg(long, value_name = "[SIDE=]SPEC", help_heading = "Play")]
    pub commander: Vec<String>,
    /// Where all luck comes from: the same seed gives the same results [default: 1]
    #[arg(long, value_name = "S", value_parser = numbers::seed, allow_negative_numbers = true, help_heading = "Play")]
    seed: Option<u64>,
    /// Give a rough answer soon, with less training and fewer campaigns
    #[arg(long, help_heading = "Play")]
    quick: bool,
}

/// A [`Setup`] with its files read, and a report folder's options filled in.
pub(super) struct Settings {
    pub scenario: Scenario,
    /// By player.
    pub commanders: Vec<Spec>,
    /// The same and the rest, as `run.json` has them.
    pub play: Play,
}

impl Setup {
    /// For a command that leaves no report folder.
    pub fn with_lab<T>(&self, work: impl FnOnce(&Lab, &Scenario) -> Result<T, Failure>) -> Result<T, Failure> {
        let (settings, earlier) = self.resolve(&self.scenario, true)?;
        let mut desk = Desk::new();
        let trainings = earlier.as_ref().and_then(|earlier| earlier.trainings);
        desk.recorded = earlier.map(|earlier| earlier.checksums_of_inputs()).unwrap_or_default();
        work(&Lab { trainings, ..settings.lab(&desk) }, &settings.scenario)
    }

    /// Also gives the orders of the report that `source` names, if it names one. That is usually SCENARIO.
    pub(super) fn resolve(
        &self,
        source: &Path,
        inherits_commanders: bool,
    ) -> Result<(Settings, Option<Manifest>), Failure> {
        let (scenario, earlier) = (input::scenario(source, &self.set)?, input::report_at(source)?);
        let before = earlier.as_ref().and_then(|earlier| earlier.play.as_ref());
        let (bequest, mut commanders) = (before.filter(|_| inherits_commanders), Vec::new());
        for (side, typed) in scenario.sides.iter().zip(typed_commanders(&scenario, &self.commander)?) {
            commanders.push(typed.map_or_else(|| inherited_commander(bequest, &side.key), Ok)?);
        }
        let set = before.into_iter().flat_map(|play| play.set.clone()).chain(self.set.iter().map(Change::to_string));
        let play = Play {
            seed: self.seed.or(before.map(|play| play.seed)).unwrap_or(Lab::SEED),
            campaigns: before.and_then(|play| play.campaigns),
            precision: before.and_then(|play| play.precision),
            quick: self.quick || before.is_some_and(|play| play.quick),
            tolerance: before.map_or(Lab::TOLERANCE, |play| play.tolerance),
            commanders: Settings::by_side(&scenario, &commanders),
            set: set.collect(),
            scenario: scenario.to_record(),
            scenario_text: None,
        };
        Ok((Settings { scenario, commanders, play }, earlier))
    }
}

impl Settings {
    /// As a report recorded them. `origin` names it in faults.
    pub fn recorded(play: Play, origin: &str) -> Result<Self, Failure> {
        let scenario = play.scenario_file(origin).validate()?;
        let commanders = scenario.sides.iter().map(|side| recorded_commander(Some(&play), &side.key));
        Ok(Settings { commanders: commanders.collect::<Result<_, _>>()?, scenario, play })
    }

    /// Commanders as `run.json` has them.
    pub fn by_side(scenario: &Scenario, commanders: &[Spec]) -> Map<String, Value> {
        scenario.sides.iter().zip(commanders).map(|(side, spec)| (side.key.clone(), spec.to_string().into())).collect()
    }

    pub fn lab<'a>(&self, host: &'a dyn Host) -> Lab<'a> {
        let Play { seed, campaigns, precision, quick, tolerance, .. } = self.play;
        Lab { seed, campaigns, precision, quick, tolerance, ..Lab::new(host, &self.scenario, self.commanders.clone()) }
    }
}

fn recorded_commander(play: Option<&Play>, side: &str) -> Result<Spec, Failure> {
    let text = play.and_then(|play| play.commanders.get(side)).and_then(Value::as_str).unwrap_or(USUAL_COMMANDER);
    text.parse().map_err(|fault| Failure::input(format!("{} names a commander wrongly: {fault}", Manifest::FILE)))
}

fn inherited_commander(play: Option<&Play>, side: &str) -> Result<Spec, Failure> {
    match recorded_commander(play, side)? {
        spec if spec.program().is_some() => Err(Failure::input(format!(
            "in that report `{side}` was played by `{spec}`, and only the command line may start a program\n  \
             If you trust it, give it yourself with --commander."
        ))),
        spec => Ok(spec),
    }
}

/// By player. One that is named for a side goes before one for all, in whichever order they come.
fn typed_commanders(scenario: &Scenario, typed: &[String]) -> Result<Vec<Option<Spec>>, Failure> {
    let keys: Vec<_> = scenario.sides.iter().map(|side| &side.key).collect();
    let (mut for_all, mut by_side) = (None, vec![None; keys.len()]);
    for text in typed {
        let fault = |problem: String| Failure::input(format!("--commander {text}: {problem}"));
        // A side's key may itself hold `=`.
        let mut cuts =
            text.match_indices('=').map(|(at, _)| (&text[..at], scenario.player(&text[..at]), &text[at + 1..]));
        let (place, spec) = match cuts.clone().find(|cut| cut.1.is_some()).or(cuts.next()) {
            Some((_, Some(player), spec)) => (&mut by_side[player.index()], spec),
            Some((side, None, spec))
                if !side.contains([':', ',']) && (!side.contains(' ') || spec.parse::<Spec>().is_ok()) =>
            {
                return Err(fault(format!("there is no side `{side}`\n  {}", form::suggest(side, &keys))));
            }
            _ => (&mut for_all, text.as_str()),
        };
        if let Some(first) = place.replace(spec.parse::<Spec>().map_err(fault)?) {
            let remedy = format!("To give each side its own, name the side: --commander {}={first}", keys[0]);
            return Err(fault(format!("`{first}` is already in command\n  {remedy}")));
        }
    }
    Ok(by_side.into_iter().map(|own| own.or_else(|| for_all.clone())).collect())
}
