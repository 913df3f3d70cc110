//! `bench`.

use crate::battle;
use crate::cli::{Desk, Failure, Output};
use crate::commander::Spec;
use crate::numeral;
use crate::report::{self, Report};
use crate::scenario::Scenario;
use crate::study::{Lab, bench};
use serde::Serialize;
use std::time::Duration;

pub(super) const EXAMPLES: &str = "Examples:
  sandtable bench
  sandtable bench virginia --commander steady --commander trained --seconds 2
  sandtable bench --model odds --model lanchester --threads 4";

#[derive(clap::Args, Serialize)]
pub(crate) struct Bench {
    /// A scenario file, a built-in scenario's name, or an earlier report folder
    #[arg(default_value = "standard")]
    scenario: String,
    /// A commander to time, on every side; may be repeated [default: each built-in one]
    #[arg(long, value_name = "SPEC")]
    commander: Vec<String>,
    /// A battle model to time; may be repeated [default: the scenario's, and with no --commander each built-in one]
    #[arg(long, value_name = "NAME")]
    model: Vec<String>,
    /// How long to time each row, on one thread and on all
    #[arg(long, value_name = "S", default_value_t = 0.3, value_parser = seconds)]
    seconds: f64,
    #[command(flatten)]
    #[serde(skip)]
    output: Output,
}

fn seconds(text: &str) -> Result<f64, String> {
    let seconds = numeral::amount(text).filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.ok_or_else(|| "give a number from 0.001 to 3600".into())
}

impl Bench {
    pub fn obey(self) -> Result<(), Failure> {
        self.output.produce("bench", &self, |desk| self.report(desk))
    }

    fn report(&self, desk: &Desk) -> Result<Report, Failure> {
        let scenario = desk.scenario(&self.scenario)?;
        let rows = self.rows(&scenario)?;
        let mut thread_counts = vec![1, rayon::current_num_threads()];
        thread_counts.dedup();
        let (mut speeds, mut cautions) = (Vec::new(), Vec::new());
        for (number, (commander, scenario)) in (1..).zip(&rows) {
            let commanders = vec![commander.clone(); scenario.sides.len()];
            // How well a policy plays hardly changes how fast.
            let lab = Lab { quick: true, trainings: Some(1), ..Lab::new(desk, scenario, commanders) };
            let model = scenario.main_model_name();
            lab.say(format!("Timing {commander} with {model} battles ({number} of {})", rows.len()));
            let cast = lab.cast(scenario)?;
            for caution in cast.misfits() {
                cautions.extend((!cautions.contains(&caution)).then_some(caution));
            }
            for &threads in &thread_counts {
                speeds.push(bench::bench(&lab, &cast, threads, Duration::from_secs_f64(self.seconds))?);
            }
        }
        Ok(report::bench::report(&scenario, &speeds, &cautions))
    }

    /// Every pair of the commanders and models that were named. With neither named, each commander on the scenario's
    /// model, then `random` on each other model.
    fn rows(&self, scenario: &Scenario) -> Result<Vec<(Spec, Scenario)>, Failure> {
        let parse =
            |text: &str| text.parse::<Spec>().map_err(|fault| Failure::input(format!("--commander {text}: {fault}")));
        let with_model = |model: &str| {
            scenario
                .check_acts("battle.model")
                .and_then(|()| scenario.with("battle.model", model))
                .map_err(Failure::from)
        };
        let mut commanders = self.commander.iter().map(|text| parse(text)).collect::<Result<Vec<_>, _>>()?;
        let mut variants = self.model.iter().map(|model| with_model(model)).collect::<Result<Vec<_>, _>>()?;
        let mut rows = Vec::new();
        if commanders.is_empty() && variants.is_empty() {
            // Those that can't do without an option, or without a table, are left out.
            rows.extend(Spec::names().flat_map(parse).map(|commander| (commander, scenario.clone())));
            variants
                .extend(battle::names().into_iter().filter(|&model| model != scenario.model_name).flat_map(with_model));
        }
        if commanders.is_empty() {
            commanders.push(parse("random")?);
        } else if variants.is_empty() {
            variants.push(scenario.clone());
        }
        for commander in commanders {
            rows.extend(variants.iter().map(|variant| (commander.clone(), variant.clone())));
        }
        Ok(rows)
    }
}
