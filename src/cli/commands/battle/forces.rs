//! The armies and the ground, as typed.

use crate::battle::{Ground, Matchup, parse_odds};
use crate::cli::{Failure, numbers};
use crate::form::{find, listed};
use crate::numeral;
use crate::scenario::{MAX_FIGURES, Variation};
use crate::sorting::Arrange;
use serde::Serialize;

const USUAL_FIGURES: u32 = 600;
const USUAL_ODDS: &str = "1:3,1:2,2:3,5:6,1:1,6:5,3:2,2:1,3:1";
const MOST_ODDS: u64 = 200;

#[derive(clap::Args, Serialize)]
#[command(next_help_heading = "Forces")]
pub(super) struct Forces {
    /// Each army's figures; or one number, for B's figures at every odds [default: 600]
    #[arg(long, value_name = "A:B")]
    figures: Option<String>,
    /// A's figures to B's: a list such as 1:2,1:1,3:2 or a range such as 1..3:0.25 [default: 1:3 to 3:1]
    #[arg(long, value_name = "LIST")]
    odds: Option<String>,
    /// Each army's quality [default: 1:1]
    #[arg(long, value_name = "A:B")]
    quality: Option<String>,
    /// Each army's generals [default: 0:0]
    #[arg(long, value_name = "A:B")]
    generals: Option<String>,
    /// What B holds: open (nothing), defended or fortress [default: open]
    #[arg(long)]
    ground: Option<String>,
}

impl Forces {
    /// At least one, from A's worst odds to its best. With no odds given, `just_one` makes them even.
    pub fn matchups(&self, just_one: bool) -> Result<Vec<Matchup>, Failure> {
        let quality = |text: &str| numeral::amount(text).filter(|quality| (0.01..=100.0).contains(quality));
        let quality = pair("--quality", &self.quality, "from 0.01 to 100, such as 1.2:1", quality)?.unwrap_or([1.0; 2]);
        let generals = |text: &str| text.parse().ok().filter(|&generals| generals <= 100);
        let generals = pair("--generals", &self.generals, "from 0 to 100, such as 1:0", generals)?.unwrap_or([0; 2]);
        let field = self.ground()?.field();
        let mut all = self.figures(just_one)?;
        all.arrange();
        all.dedup();
        Ok(all.into_iter().map(|figures| Matchup { figures, quality, generals, field }).collect())
    }

    fn ground(&self) -> Result<Ground, Failure> {
        let Some(typed) = &self.ground else { return Ok(Ground::Open) };
        let refusal = || refuse("--ground", typed, &format!("write {}", listed(Ground::NAMES, "or")));
        find(typed, &Ground::NAMES).map(|index| Ground::ALL[index]).ok_or_else(refusal)
    }

    fn figures(&self, just_one: bool) -> Result<Vec<[u32; 2]>, Failure> {
        let count = |text: &str| numbers::count(text).ok().and_then(|count| fielded(count as f64));
        let second = match self.figures.as_deref().map(count) {
            None => USUAL_FIGURES,
            Some(Some(second)) => second,
            Some(None) => {
                let both = pair("--figures", &self.figures, "from 1 to 1000000, such as 600:400", count)?;
                let remedy = "give --figures one number, which is B's, or leave out --odds";
                let twice = Failure::input(format!("--figures and --odds both say how large A is\n  {remedy}"));
                return if self.odds.is_some() { Err(twice) } else { Ok(Vec::from_iter(both)) };
            }
        };
        let first = |odds: &f64| fielded((odds * f64::from(second)).round()).map(|first| [first, second]);
        let Some(typed) = &self.odds else {
            return Ok(all_odds(if just_one { "1" } else { USUAL_ODDS })?.iter().filter_map(first).collect());
        };
        let remedy = format!("against {second} figures, keep A between 1 figure and 1,000,000");
        all_odds(typed)?.iter().map(first).collect::<Option<_>>().ok_or_else(|| refuse("--odds", typed, &remedy))
    }
}

fn fielded(figures: f64) -> Option<u32> {
    (1.0..=MAX_FIGURES as f64).contains(&figures).then_some(figures as u32)
}

fn all_odds(typed: &str) -> Result<Vec<f64>, Failure> {
    let refusal = |remedy: &str| refuse("--odds", typed, remedy);
    let too_many = || refusal(&format!("give at most {MOST_ODDS} odds"));
    let odds: Option<Vec<f64>> = if typed.contains("..") {
        let range: Variation = format!("odds={typed}").parse().map_err(|remedy: String| refusal(&remedy))?;
        (range.len() <= MOST_ODDS).then(|| range.values().map(|odds| odds.number()).collect()).ok_or_else(too_many)?
    } else if typed.contains(':') && !typed.split(',').all(|odds| odds.contains(':')) {
        return Err(refusal("commas separate odds, so write a fraction with a point, and all as ratios or none"));
    } else {
        typed.split(',').map(parse_odds).collect()
    };
    let odds = odds.ok_or_else(|| refusal("write odds above 0, such as 1:2,1:1,3:2 or 0.5..2:0.25"))?;
    if odds.len() as u64 > MOST_ODDS { Err(too_many()) } else { Ok(odds) }
}

/// A value for each army, with a colon between.
fn pair<T>(
    option: &str,
    typed: &Option<String>,
    range: &str,
    read: impl Fn(&str) -> Option<T>,
) -> Result<Option<[T; 2]>, Failure> {
    let Some(typed) = typed else { return Ok(None) };
    let both = typed.split_once(':').and_then(|(first, second)| Some([read(first.trim())?, read(second.trim())?]));
    both.map(Some).ok_or_else(|| refuse(option, typed, &format!("write A's, a colon and B's, each {range}")))
}

fn refuse(option: &str, typed: &str, remedy: &str) -> Failure {
    Failure::input(format!("{option} can't be `{typed}`\n  {remedy}"))
}
