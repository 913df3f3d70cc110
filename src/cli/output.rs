//! A report folder's life: chosen and checked before the work, filled after it.

use super::store::{Checkpoint, Folder, History, Manifest, Shards};
use super::{Desk, Failure, terminal};
use crate::report::{Dialect, Report, html};
use crate::sim::{Halt, Shard};
use serde::Serialize;
use std::path::{Path, PathBuf};

const PAGE: &str = "report.html";

#[derive(Clone, clap::Args)]
pub(crate) struct Output {
    /// The folder for the report [default: a new numbered one under reports/, with a row in reports/history.csv]
    #[arg(long, value_name = "DIR", help_heading = "Report")]
    pub out: Option<PathBuf>,
    /// A remark to keep with the report and in the history
    #[arg(long, value_name = "TEXT", help_heading = "Report", allow_hyphen_values = true)]
    pub note: Option<String>,
    /// How your spreadsheet expects CSV [default: comma]
    #[arg(long, value_name = "DIALECT", help_heading = "Report", ignore_case = true)]
    pub csv: Option<Dialect>,
    /// Continue this same command from where it was stopped
    #[arg(long, help_heading = "Report")]
    pub resume: bool,
}

impl Output {
    /// For a command that has no commanders. `options` are those that decide its results.
    pub fn produce(
        &self,
        command: &str,
        options: &impl Serialize,
        work: impl Fn(&Desk) -> Result<Report, Failure>,
    ) -> Result<(), Failure> {
        let orders = Manifest::new(command, options, self.csv.unwrap_or_default(), self.note.clone());
        self.carry_out(orders, Desk::new(), None, &work)
    }

    /// `unfinished` is the folder to resume in, where the user named it as the scenario.
    pub(super) fn carry_out(
        &self,
        orders: Manifest,
        mut desk: Desk,
        unfinished: Option<&Path>,
        work: &dyn Fn(&Desk) -> Result<Report, Failure>,
    ) -> Result<(), Failure> {
        let history = History::here();
        let chosen = self.out.clone().or(unfinished.map(Into::into));
        let chosen = chosen.or_else(|| self.resume.then(|| left_unfinished(&history, &orders)).flatten());
        let path = chosen.clone().map_or_else(|| history.new_folder(&orders), Ok)?;
        if self.resume && is_finished_shard(&path, &orders, &desk) {
            terminal::say(&format!("The shard in {} is already finished.", path.display()));
            return Ok(());
        }
        desk.folder = Some(self.claim(&path, chosen.is_none(), &desk.for_checkpoint(&orders))?);

        let report = work(&desk);
        let manifest = Manifest { inputs: desk.inputs(), ..orders };
        let folder = desk.folder.take().expect("the folder was just claimed");
        let report = match (report, manifest.shard) {
            (Ok(report), Some(_)) if report.partial => return Err(abandon(folder, Failure::Interrupted)),
            (Ok(report), Some(shard)) => shard_report(&report, shard),
            (Ok(report), None) => report,
            (Err(failure), _) => return Err(abandon(folder, failure)),
        };
        let mut manifest = Manifest { partial: report.partial, trainings: report.trainings, ..manifest };
        let saved = save(&folder, &report, &mut manifest);
        // Results that can't be saved are still worth seeing.
        let shown = terminal::show(&report);
        if let Err(halt) = saved {
            return Err(abandon(folder, halt.into()));
        }
        if self.out.is_none()
            && history.holds(&path)
            && let Err(halt) = history.record(&path, &manifest, &report)
        {
            terminal::warn(&format!("the history has no row for this report: {halt}"));
        }
        terminal::say(&format!("\nThe report is in {}: open {PAGE} there.", path.display()));
        if report.partial {
            return Err(abandon(folder, Failure::Interrupted));
        }
        folder.finish();
        shown
    }

    /// Takes the folder, with its checkpoint if this job is to go on from that.
    fn claim(&self, path: &Path, created: bool, orders: &Manifest) -> Result<Folder, Failure> {
        let left: Vec<_> = Checkpoint::all_in(path).filter_map(|left| Some((left.orders().ok()?, left))).collect();
        let own = left.iter().find(|(left, _)| difference(left, orders).is_none()).map(|(_, checkpoint)| checkpoint);
        let place = path.display();
        if self.resume
            && own.is_none()
            && let Some(difference) = left.first().and_then(|(left, _)| difference(left, orders))
        {
            let remedy = if left[0].0.is_of_this_build() {
                "Repeat the command as it was"
            } else {
                "Use the build that began it"
            };
            return Err(Failure::input(format!(
                "the work left in {place} differs from this command in its {difference}\n  \
                 {remedy}, or leave out --resume to start again."
            )));
        }
        let folder = Folder::claim(path, created, orders, own.filter(|_| self.resume))?;
        match left.last() {
            None if self.resume => terminal::say("There is nothing to resume, so this starts from the beginning."),
            Some((left, _)) if difference(left, orders).is_some() => {
                terminal::warn(&format!(
                    "once it has results, this takes the place of the unfinished `{}` in {place}",
                    left.command
                ));
            }
            Some(_) if !self.resume => {
                terminal::say("This starts again from the beginning. Another time, --resume would go on.");
            }
            _ => {}
        }
        Ok(folder)
    }
}

/// The first thing that keeps earlier work from being this very job's.
fn difference(earlier: &Manifest, orders: &Manifest) -> Option<String> {
    earlier.differs_from(orders).or((earlier.shard != orders.shard).then(|| "shard".into()))
}

fn left_unfinished(history: &History, orders: &Manifest) -> Option<PathBuf> {
    let same = |left: Manifest| difference(&left, orders).is_none();
    let but_for_build =
        |left| same(Manifest { sandtable: orders.sandtable.clone(), build: orders.build.clone(), ..left });
    let own = history.unfinished(same);
    if own.is_none()
        && let Some(other) = history.unfinished(but_for_build)
    {
        terminal::warn(&format!("only the build of sandtable that began {} can resume it", other.display()));
    }
    own
}

/// So that a scheduler can run every shard again, and only the unfinished ones cost anything.
fn is_finished_shard(path: &Path, orders: &Manifest, desk: &Desk) -> bool {
    let same = |done: Manifest| difference(&done, orders).is_none() && desk.would_read(&done.inputs);
    orders.shard.is_some() && Shards::is_whole(path) && Manifest::read(path).is_ok_and(same)
}

fn abandon(folder: Folder, failure: Failure) -> Failure {
    let resumable = folder.abandon(!matches!(failure, Failure::Input(_)));
    if failure == Failure::Interrupted {
        terminal::say(if resumable {
            "Interrupted. To go on, repeat the command with --resume."
        } else {
            "Interrupted."
        });
    }
    failure
}

/// A shard's own figures are no answer, so it shows none.
fn shard_report(whole: &Report, shard: Shard) -> Report {
    let mut report = Report::new(&whole.title);
    report.verdict(format!("Shard {shard} is finished. Once they all are, `sandtable merge` joins them."));
    Report { commanders: whole.commanders.clone(), ..report }
}

fn save(folder: &Folder, report: &Report, manifest: &mut Manifest) -> Result<(), Halt> {
    for sheet in &report.sheets {
        folder.stage(&sheet.name, |out| out.write_all(&sheet.encode(manifest.csv)))?;
    }
    for (name, contents) in &report.files {
        folder.stage(name, |out| out.write_all(contents))?;
    }
    let page = report.page.clone().unwrap_or_else(|| html::page(report));
    folder.stage(PAGE, |out| out.write_all(page.as_bytes()))?;
    if manifest.shard.is_some() {
        Shards::hand_over(folder, manifest)?;
    }
    folder.publish(manifest.clone())
}
