//! A study of a scenario, from its options to its report folder.

use super::recorded::{is_untyped, recorded_options};
use super::setup::Settings;
use super::store::{Checkpoint, Manifest, Shards};
use super::{Desk, Failure, Output, Setup, input, numbers};
use crate::commander::Spec;
use crate::report::{Dialect, Report};
use crate::scenario::Scenario;
use crate::sim::Shard;
use crate::study::Lab;
use serde::Serialize;
use std::path::Path;

/// A command's own options, and what it does with them.
///
/// They are kept in `run.json`, under the names of their fields. Each must be absent, false or empty unless typed:
/// where none is typed, a report folder of the same command brings its own.
pub(crate) trait Study: clap::Args + Serialize {
    const NAME: &str;
    /// Whether its report has the scenario's file, changed. `run.json` then keeps the comments and layout too.
    const REWRITES_SCENARIO: bool = false;
    /// Whether it takes the commanders of a report folder that is named as its scenario.
    const INHERITS_COMMANDERS: bool = true;

    /// Lets its options change the commanders, which are by player, before they are recorded.
    fn appoint(&self, _scenario: &Scenario, _commanders: &mut [Spec]) -> Result<(), Failure> {
        Ok(())
    }

    fn report(&self, job: &Job) -> Result<Report, Failure>;
}

/// What a study has to work with.
pub(crate) struct Job<'a> {
    pub lab: &'a Lab<'a>,
    pub scenario: &'a Scenario,
    pub(super) desk: &'a Desk,
    pub(super) dialect: Dialect,
}

impl Job<'_> {
    /// A second file, built-in scenario or report folder, with `--set` applied to it too.
    pub fn other_scenario(&self, typed: &str) -> Result<Scenario, Failure> {
        self.desk.scenario(typed)
    }

    /// Reads a text file, and keeps it in `run.json` under `role`.
    pub fn read_text(&self, role: &str, path: impl AsRef<Path>) -> Result<String, Failure> {
        self.desk.read_text(role, path)
    }
}

// A study with the options that all share. A doc comment here would show in the help.
#[derive(clap::Args)]
pub(crate) struct Asked<S: Study> {
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    study: S,
    #[command(flatten)]
    terms: Terms,
}

// How much to play, and where the report goes.
#[derive(clap::Args)]
struct Terms {
    /// How many campaigns to play, such as 50000 or 2M; with --precision, the most to play
    #[arg(long, value_name = "N", value_parser = numbers::count, allow_negative_numbers = true, help_heading = "Play")]
    campaigns: Option<u64>,
    /// Play until each score is known to within this much either way, such as 0.005
    #[arg(long, value_name = "P", value_parser = numbers::precision, help_heading = "Play")]
    precision: Option<f64>,
    /// How far from even a score may be, and still be called fair [default: 0.05]
    #[arg(long, value_name = "T", value_parser = numbers::tolerance, help_heading = "Report")]
    tolerance: Option<f64>,
    #[command(flatten)]
    output: Output,
}

// A study that several machines can share.
#[derive(clap::Args)]
pub(crate) struct Sharded<S: Study> {
    #[command(flatten)]
    asked: Asked<S>,
    /// Play only part I of N, for `sandtable merge` to join; needs --campaigns
    #[arg(long, value_name = "I/N", help_heading = "Play")]
    shard: Option<Shard>,
}

impl<S: Study> Sharded<S> {
    pub fn answer(self) -> Result<(), Failure> {
        self.asked.answer_part(self.shard)
    }
}

impl<S: Study> Asked<S> {
    pub fn answer(self) -> Result<(), Failure> {
        self.answer_part(None)
    }

    fn answer_part(self, shard: Option<Shard>) -> Result<(), Failure> {
        let Asked { setup, mut study, terms } = self;
        let appoint: Appointer = &|scenario, commanders| study.appoint(scenario, commanders);
        let mut brief = Brief::new(setup, terms, shard, S::INHERITS_COMMANDERS, appoint)?;
        brief.settings.play.scenario_text = S::REWRITES_SCENARIO.then(|| brief.settings.scenario.to_toml());
        if let Some(earlier) = brief.earlier.clone().filter(|earlier| earlier.command == S::NAME) {
            let repeats = is_untyped(&study);
            if repeats || brief.resumes_there {
                brief.desk.take_up(&earlier)?;
            }
            if repeats {
                brief.trust_only_typed_programs();
                study = recorded_options(&earlier.options)?;
            }
        }
        let orders = brief.orders(S::NAME, &study);
        brief.carry_out(orders, &|job| study.report(job))
    }
}

/// [`Study::appoint`] and [`Study::report`] for a study of any type, so that what all share is compiled once.
type Appointer<'a> = &'a dyn Fn(&Scenario, &mut [Spec]) -> Result<(), Failure>;
type Reporter<'a> = &'a dyn Fn(&Job) -> Result<Report, Failure>;

/// All that was asked but the study's own options.
struct Brief {
    setup: Setup,
    output: Output,
    settings: Settings,
    desk: Desk,
    /// That of the report folder that was named as the scenario.
    earlier: Option<Manifest>,
    /// Whether `--resume` finds work left in that folder.
    has_work_left: bool,
    /// Whether that work is to be finished there.
    resumes_there: bool,
}

impl Brief {
    fn new(
        setup: Setup,
        terms: Terms,
        shard: Option<Shard>,
        inherits_commanders: bool,
        appoint: Appointer,
    ) -> Result<Self, Failure> {
        let Terms { campaigns, precision, tolerance, output } = terms;
        let left = Checkpoint::latest_in(input::report_folder(&setup.scenario)).filter(|_| output.resume);
        let resumes_there = left.is_some() && output.out.is_none();
        // The folder may hold an earlier report too, with other orders than the work to be finished.
        let source = left.as_ref().filter(|_| resumes_there).map_or(setup.scenario.as_path(), Checkpoint::folder);
        let (mut settings, earlier) = setup.resolve(source, inherits_commanders)?;
        appoint(&settings.scenario, &mut settings.commanders)?;
        let play = &mut settings.play;
        play.commanders = Settings::by_side(&settings.scenario, &settings.commanders);
        if campaigns.is_some() || precision.is_some() {
            (play.campaigns, play.precision) = (campaigns, precision);
        }
        play.tolerance = tolerance.unwrap_or(play.tolerance);

        let mut desk = Desk::new();
        (desk.changes, desk.keeps_inputs) = (setup.set.clone(), true);
        desk.shard = shard.or(earlier.as_ref().filter(|_| resumes_there).and_then(|resumed| resumed.shard));
        if desk.shard.is_some() && (play.campaigns.is_none() || play.precision.is_some()) {
            return Err(Failure::input(
                "shards can't see each other's results, so they must know beforehand how much to play\n  \
                 Give --campaigns, and no --precision.",
            ));
        }
        if let Some(earlier) = &earlier {
            desk.recorded = earlier.checksums_of_inputs();
        }
        Ok(Brief { setup, output, settings, desk, earlier, has_work_left: left.is_some(), resumes_there })
    }

    fn trust_only_typed_programs(&mut self) {
        self.desk.trusted = Some(self.settings.commanders.iter().filter_map(|spec| spec.program().cloned()).collect());
    }

    fn orders(&self, command: &str, options: &impl Serialize) -> Manifest {
        let earlier = self.earlier.as_ref();
        let dialect = self.output.csv.or(earlier.map(|earlier| earlier.csv)).unwrap_or_default();
        let resumed_note = earlier.filter(|_| self.resumes_there).and_then(|resumed| resumed.note.clone());
        let orders = Manifest::new(command, options, dialect, self.output.note.clone().or(resumed_note));
        Manifest { play: Some(self.settings.play.clone()), shard: self.desk.shard, ..orders }
    }

    fn carry_out(self, orders: Manifest, report: Reporter) -> Result<(), Failure> {
        let Brief { setup, output, settings, desk, has_work_left, resumes_there, .. } = self;
        let (dialect, unfinished) = (orders.csv, resumes_there.then(|| input::report_folder(&setup.scenario)));
        output.carry_out(orders, desk, unfinished, &|desk| {
            if !has_work_left {
                desk.guard(&setup.scenario)?;
            }
            report(&Job { lab: &settings.lab(desk), scenario: &settings.scenario, desk, dialect })
        })
    }
}

/// Goes through the study again, taking each step's counts from the shards.
pub(super) fn merge<S: Study>(shards: Shards, output: &Output) -> Result<(), Failure> {
    let mut orders = shards.orders();
    if output.csv.is_some_and(|dialect| dialect != orders.csv) {
        return Err(Failure::input("the shards were made with another --csv\n  Leave it out here."));
    }
    orders.note = output.note.clone().or(orders.note);
    let study: S = recorded_options(&orders.options)?;
    report_from(shards, orders, output, &|job| study.report(job))
}

fn report_from(shards: Shards, orders: Manifest, output: &Output, report: Reporter) -> Result<(), Failure> {
    let play = orders.play.clone().ok_or_else(|| Failure::input("the shards are damaged: they hold no scenario"))?;
    let (settings, dialect) = (Settings::recorded(play, Manifest::FILE)?, orders.csv);
    let mut desk = Desk::new();
    (desk.recorded, desk.trusted, desk.merging) = (orders.inputs.clone(), Some(Vec::new()), Some(shards));
    output.carry_out(orders, desk, None, &|desk| {
        desk.merging.iter().flat_map(Shards::folders).try_for_each(|folder| desk.guard(folder).map(drop))?;
        report(&Job { lab: &settings.lab(desk), scenario: &settings.scenario, desk, dialect })
    })
}
