//! `replay`.

use crate::cli::{Failure, Setup, input, numbers, terminal};
use crate::report::replay::{jsonl, page, story};
use crate::study::replay::{films, position_at, replay};

pub(super) const EXAMPLES: &str = "Examples:
  sandtable replay virginia --commander steady
  sandtable replay virginia --campaign 17 --format jsonl
  sandtable replay virginia --campaign 17 --format html > campaign17.html
  sandtable replay virginia --campaign 17 --position-at 5 --side union > turn5.toml";

#[derive(clap::Args)]
pub(crate) struct Replay {
    #[command(flatten)]
    setup: Setup,
    /// Which campaign of the run, as numbered in campaigns.csv
    #[arg(long, value_name = "K", default_value = "1", value_parser = numbers::count)]
    campaign: u64,
    /// How to tell it
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
    /// Write how it stood as this turn began, as a position file for `sandtable forecast`
    #[arg(long, value_name = "TURN", value_parser = numbers::count, conflicts_with = "format")]
    position_at: Option<u64>,
    /// Keep the position or the page to what this side knew
    #[arg(long, value_name = "SIDE")]
    side: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A story, with the rule number of each step
    Text,
    /// Every event, as one JSON object a line
    Jsonl,
    /// A page that steps through it on the matrix, from any side's view
    Html,
}

impl Replay {
    pub fn obey(self) -> Result<(), Failure> {
        if self.side.is_some() && self.position_at.is_none() && !matches!(self.format, Format::Html) {
            return Err(Failure::input(
                "this format shows every side's secrets\n  Use --side with --format html or --position-at.",
            ));
        }
        if let Some(earlier) = input::report_at(&self.setup.scenario)?.filter(|earlier| earlier.command != "run") {
            terminal::warn(&format!(
                "That report is from `{}`. This is a campaign of a plain run of its scenario, from set-up, and not one of its own.",
                earlier.command
            ));
        }
        self.setup.with_lab(|lab, scenario| {
            let (cast, campaign) = (lab.cast(scenario)?, self.campaign);
            let viewer = self.side.as_deref().map(|side| input::side(scenario, side)).transpose()?;
            lab.cautions(&cast).iter().for_each(|caution| terminal::warn(caution));
            if let Some(turn) = self.position_at {
                let position = position_at(lab, &cast, campaign, turn, viewer)?.to_toml(scenario);
                return terminal::print(format!(
                    "# {}: campaign {campaign} of seed {}\n{position}",
                    scenario.name(),
                    lab.seed
                ));
            }
            let replay = replay(lab, &cast, campaign)?;
            terminal::print(match self.format {
                Format::Text => story(&replay, terminal::screen()),
                Format::Jsonl => jsonl(&replay),
                Format::Html => {
                    let every_view = || [None].into_iter().chain(scenario.players().map(Some)).collect();
                    let viewers = viewer.map_or_else(every_view, |_| vec![viewer]);
                    page(&replay, &films(lab, &cast, campaign, &viewers)?)
                }
            })
        })
    }
}
