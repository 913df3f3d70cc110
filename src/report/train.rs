//! The report of `train`.

use super::{Report, habits, summary, words};
use crate::scenario::Player;
use crate::study::train::Findings;
use crate::study::{Cast, Lab, PolicyFile};

pub(crate) fn report(lab: &Lab, cast: &Cast, Findings { file, measured, habits, lapse }: &Findings) -> Report {
    let scenario = cast.scenario();
    let trainings = words::counted(measured.trainings as u64, "independent training");
    let mut report = Report::new(&scenario.name);
    let campaigns = words::counted(cast.budget(), "campaign");
    report.verdict(match cast.specs()[0].training().and_then(|training| training.file.as_ref()) {
        Some(earlier) => {
            format!("{} holds {trainings}, which went on from {earlier} for {campaigns}.", PolicyFile::NAME)
        }
        None => format!("{} holds {trainings} of {campaigns}.", PolicyFile::NAME),
    });
    if file.is_solved() {
        report.paragraph("The scenario is small enough to list every way of playing it, so each training solved it.");
    }
    report.paragraph(format!("To play with it, give --commander trained:file=FOLDER/{}", PolicyFile::NAME));
    for caution in summary::shortfall(measured).into_iter().chain(summary::cautions(lab, cast, lapse.as_ref())) {
        report.caution(caution);
    }
    report.heading("What each side learnt").list(habits::paragraphs(scenario, habits));
    report.heading("How they fare against each other");
    report.paragraph(format!(
        "{}\n{}",
        summary::of_a_hundred(scenario, measured),
        summary::assumptions(cast, measured, lab.seed)
    ));
    report.table(summary::sides_table(scenario, measured));
    report.sheet(summary::sheet(scenario, &measured.figures)).file(PolicyFile::NAME, file.encode());
    Report { score: Some(measured.score(Player::new(0))), trainings: Some(measured.trainings), ..report }
}
