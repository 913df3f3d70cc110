//! `distil`: make a model into a fast table.

use crate::cli::models::{self, Named};
use crate::cli::{Desk, Failure, Output, numbers};
use crate::form::same;
use crate::learn::distil::Scope;
use crate::report::{self, Dialect, Report};
use crate::scenario::{Change, Scenario, Value};
use crate::study::distil::{campaign_gap, distil};
use serde::Serialize;

pub(super) const EXAMPLES: &str = "Examples:
  sandtable distil two-deck
  sandtable distil castle-war
  sandtable distil virginia --model swath:flamers=0.2";

#[derive(clap::Args)]
pub(crate) struct Distil {
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args, Serialize)]
struct Options {
    /// A battle model, as NAME or NAME:key=value,key=value; or a scenario, for a closer table of just its battles
    #[arg(value_name = "MODEL|SCENARIO", required_unless_present_any = ["model", "set"])]
    source: Option<String>,
    /// The model to distil, in place of the scenario's own
    #[arg(long, value_name = "MODEL")]
    model: Option<String>,
    /// Change a parameter of the model, or any value of the scenario
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    /// The battles to make the table from. A quarter as many again check it
    #[arg(long, value_name = "N", default_value = "2000000", value_parser = numbers::count)]
    battles: u64,
    /// The seed of all luck
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
}

impl Distil {
    pub fn answer(self) -> Result<(), Failure> {
        self.output.produce("distil", &self.options, |desk| self.options.report(desk))
    }
}

impl Options {
    fn report(&self, desk: &Desk) -> Result<Report, Failure> {
        let changes: Vec<Change> = models::parsed("--set", &self.set)?;
        let (named, scenario) = self.subject(desk, &changes)?;
        let (model, scope) = match &scenario {
            Some(scenario) => (scenario.model.clone(), Scope::of(scenario, &scenario.model)),
            None => {
                let model = named.table.build()?;
                (model.clone(), Scope::of_model(&*model))
            }
        };
        let found = distil(desk, &*model, &scope, self.battles, self.seed)?;
        let mut cautions: Vec<_> = scenario.iter().flat_map(own_models).chain(named.caveat()).collect();
        let (mut distilled, mut check) = (None, None);
        if let Some(scenario) = &scenario {
            let mut file = scenario.file().clone();
            file.set("battle", Value::table(report::distil::battle_keys(&found.table)))?;
            distilled = Some(file.to_toml());
            file.inline_files(&|_| Ok(report::distil::table_sheet(&found.table.rows).encode(Dialect::default())))?;
            let gap = campaign_gap(desk, scenario, file.validate()?, self.battles, self.seed)?;
            let told = report::distil::in_campaigns(scenario, &gap);
            if report::distil::is_far(&gap) { cautions.push(told) } else { check = Some(told) }
        }
        let remarks = report::battle::Remarks { set: &changes, cautions, seed: self.seed };
        let mut report = report::distil::report(&named.name, &scope, &found, check, remarks);
        if let Some(distilled) = distilled {
            report.file("distilled.toml", distilled);
            report.paragraph("distilled.toml is the whole scenario with the table in place, ready to run or compare.");
        }
        Ok(report)
    }

    /// The model with every change made, and any scenario with that model in it.
    fn subject(&self, desk: &Desk, changes: &[Change]) -> Result<(Named, Option<Scenario>), Failure> {
        let find = |typed: &Option<String>| typed.as_deref().map(|typed| Named::find(desk, typed)).transpose();
        let (mut named, scenario) = match (find(&self.source)?, find(&self.model)?) {
            (Some(Named { scenario: None, .. }), Some(_)) => {
                return Err(Failure::input("a table is made from one model, and two are named\n  leave out --model"));
            }
            (source, mut model) => {
                if let (Some(source), Some(model)) = (&source, &mut model) {
                    model.table.inherit(&source.table);
                }
                let scenario = source.as_ref().and_then(|source| source.scenario.clone());
                (model.or(source).unwrap_or_else(Named::usual), scenario)
            }
        };
        let is_parameter = |Change { path, .. }: &Change| {
            let is_own = |scenario: &Scenario| {
                models::parameter(path) == path && !same(path, "battle") && scenario.has_path(path)
            };
            scenario.as_ref().is_none_or(|scenario| !models::parameter(path).contains('.') && !is_own(scenario))
        };
        let (parameters, others): (Vec<Change>, Vec<Change>) = changes.iter().cloned().partition(is_parameter);
        models::set(std::slice::from_mut(&mut named), &parameters, &[])?;
        named.take_in_file(desk)?;
        named.table.build()?;
        let scenario = scenario.map(|scenario| named.table.put_in(&scenario)?.changed(&others)).transpose()?;
        Ok((named, scenario))
    }
}

fn own_models(scenario: &Scenario) -> impl Iterator<Item = String> {
    scenario.terrain.iter().flat_map(|terrain| &terrain.fields).filter_map(|field| {
        let (model, _) = field.model.as_ref()?;
        Some(format!(
            "The battlefield {} has a model of its own, {model}, which this table doesn't replace.",
            field.key
        ))
    })
}
