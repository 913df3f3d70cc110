//! The report of `run`.

mod matrix;
mod page;
mod sheets;

pub(super) use page::results;

use super::html::{self, Tone};
use super::{Report, habits, summary, words};
use crate::scenario::{Player, Scenario};
use crate::sim::{NOTABLE_AMONG, Notable, Sketch};
use crate::sorting::Arrange;
use crate::study::run::Findings;
use crate::study::{Cast, End, Lab};

const PLAY_SHEET: &str = "play-sheet.html";
const FALLIBLE: &str = "Trained commanders are strong but not perfect, and the interval can't cover a plan that they all \
                        overlook. The exploit command searches for one.";

/// What the terminal and the page both say.
struct Wording {
    tone: Tone,
    verdict: String,
    /// The results of 100 campaigns, the score, and the assumptions.
    grounds: Vec<String>,
    cautions: Vec<String>,
    /// A paragraph for each side that learnt.
    learnt: Vec<String>,
    notable: Vec<String>,
    how_to_replay: String,
}

pub(crate) fn report(lab: &Lab, cast: &Cast, findings: &Findings) -> Report {
    let (scenario, measured) = (cast.scenario(), &findings.measured);
    let wording = Wording::new(lab, cast, findings);
    let mut report = Report::new(&scenario.name);
    report.verdict(&wording.verdict).paragraph(wording.grounds.join("\n"));
    for caution in &wording.cautions {
        report.caution(caution);
    }
    report.table(summary::sides_table(scenario, measured));
    report.heading(matrix::heading(scenario)).table(matrix::table(scenario, &findings.boxes));
    if !wording.learnt.is_empty() {
        report.heading("What each side learnt").list(&wording.learnt);
    }
    report.heading("Campaigns worth replaying").list(&wording.notable).paragraph(&wording.how_to_replay);

    report.sheet(summary::sheet(scenario, &measured.figures));
    report.sheet(sheets::boxes(scenario, &findings.boxes)).sheet(sheets::turns(scenario, &findings.turns));
    report.file(PLAY_SHEET, html::play_sheet(scenario));
    Report {
        page: Some(page::page(scenario, findings, &wording, lab.tolerance)),
        score: Some(measured.score(Player::new(0))),
        trainings: cast.learns().then_some(measured.trainings),
        partial: measured.end == End::Interrupted,
        ..report
    }
}

impl Wording {
    fn new(lab: &Lab, cast: &Cast, findings: &Findings) -> Self {
        let (scenario, measured) = (cast.scenario(), &findings.measured);
        let (tone, verdict) = summary::verdict(scenario, measured, lab.tolerance);
        let mut grounds = vec![
            summary::of_a_hundred(scenario, measured),
            summary::grounds(scenario, measured, lab.tolerance),
            summary::assumptions(cast, measured, lab.seed),
        ];
        grounds.extend(cast.learns().then(|| FALLIBLE.into()));
        let cautions = [
            summary::shortfall(measured),
            summary::mostly_drawn(measured),
            summary::often_at_peace(scenario, measured),
        ]
        .into_iter()
        .flatten()
        .chain(summary::cautions(lab, cast, findings.lapse.as_ref()));
        let among = match measured.campaigns > NOTABLE_AMONG {
            true => format!("These are from the first {}. ", words::count(NOTABLE_AMONG)),
            false => String::new(),
        };
        let example = findings.notable.typical.as_ref().map_or(1, |sketch| sketch.campaign);
        Wording {
            tone,
            verdict,
            grounds,
            cautions: cautions.collect(),
            learnt: habits::paragraphs(scenario, &findings.habits).into_iter().chain(habits::caveat(cast)).collect(),
            notable: notable(scenario, &findings.notable),
            how_to_replay: format!(
                "{among}To read one, give this report's folder: sandtable replay FOLDER --campaign {example}"
            ),
        }
    }
}

fn notable(scenario: &Scenario, notable: &Notable) -> Vec<String> {
    let line = |kind: &str, sketch: &Sketch, more: String| {
        format!("{kind}: campaign {}. {}{more}.", sketch.campaign, ending(scenario, sketch))
    };
    let typical = notable
        .typical
        .iter()
        .map(|it| line("Typical", it, format!(", with {}", words::counted(it.battles.into(), "battle"))));
    let closest = notable
        .closest
        .iter()
        .map(|it| line("Closest", it, format!(", after {} of lead", words::counted(it.lead_changes as u64, "change"))));
    let comeback =
        notable.comeback.iter().map(|it| line("Greatest comeback", it, format!(", from {} behind", it.deficit())));
    typical.chain(closest).chain(comeback).collect()
}

/// `Won by Union, 14 to 9 on turn 10`.
fn ending(scenario: &Scenario, sketch: &Sketch) -> String {
    let mut points: Vec<_> = sketch.points().collect();
    points.arrange_by(|one, other| other.cmp(one));
    let points = points.iter().map(ToString::to_string).collect::<Vec<_>>().join(" to ");
    let tie = if scenario.sides.len() == 2 { "Drawn" } else { "Tied" };
    let result = sketch.winner.map_or(tie.into(), |winner| format!("Won by {},", scenario.side(winner).name));
    format!("{result} {points} on turn {}", sketch.turns)
}
