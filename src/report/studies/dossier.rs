//! A study's report, written once for both the terminal and the page.

use super::phrases;
use crate::report::html::{Page, Tone, bullets, details};
use crate::report::{Report, Sheet, Table, summary, words};
use crate::scenario::Premises;
use crate::study::{Cast, Lab, Lapse, Measured, Skipped};
use maud::{Render, html};

/// More skipped variants than this are only counted, and left to `skipped.csv`.
const MOST_SKIPS_NAMED: usize = 8;

/// The answer to a study's question.
pub(super) struct Opening {
    pub tone: Tone,
    pub headline: String,
    pub more: Vec<String>,
}

pub(super) struct Dossier {
    pub report: Report,
    page: Page,
    /// The names of the battle models that the figures rest on.
    models: Vec<String>,
}

impl Dossier {
    pub fn new(lab: &Lab, base: &Cast, lapse: Option<&Lapse>, question: &str, opening: Opening) -> Self {
        let (name, Opening { tone, headline, more }) = (base.scenario().name(), opening);
        let mut report = Report::new(format!("{name}: {question}"));
        report.verdict(&headline);
        if !more.is_empty() {
            report.paragraph(more.join(" "));
        }
        let page = Page::new(name, question).verdict(tone, &headline, more);
        let mut dossier = Dossier { report, page, models: base.scenario().model_names() };
        dossier.cautions(summary::cautions_on_play(lab, base, lapse));
        dossier
    }

    /// Gives the cautions, and notes the battle models, of the versions whose figures are shown.
    pub fn rests_on(&mut self, premises: &Premises) {
        self.models.clone_from(&premises.models);
        self.cautions(summary::cautions_on_design(premises));
    }

    fn draw(&mut self, change: impl FnOnce(Page) -> Page) {
        self.page = change(std::mem::take(&mut self.page));
    }

    /// These must come before any section.
    pub fn cautions(&mut self, cautions: impl IntoIterator<Item = String>) {
        for caution in cautions {
            self.report.caution(&caution);
            self.draw(|page| page.warnings([caution]));
        }
    }

    /// A table for the terminal, and a chart that shows the same for the page.
    pub fn chart_or_table(&mut self, heading: &str, lead: &str, chart: impl Render, table: Table) {
        self.chart(heading, lead, html! { (chart) (details("The figures", &table)) });
        self.tell(heading, lead).table(table);
    }

    /// For the page alone.
    pub fn chart(&mut self, heading: &str, lead: &str, chart: impl Render) {
        self.draw(|page| page.section(heading, lead, chart));
    }

    /// Starts a section for the terminal alone.
    pub fn tell(&mut self, heading: &str, lead: &str) -> &mut Report {
        self.report.heading(heading);
        if lead.is_empty() { &mut self.report } else { self.report.paragraph(lead) }
    }

    pub fn table(&mut self, heading: &str, lead: &str, table: Table) {
        self.chart(heading, lead, &table);
        self.tell(heading, lead).table(table);
    }

    /// Nothing, if there are no items.
    pub fn list(&mut self, heading: &str, lead: &str, items: Vec<String>) {
        if !items.is_empty() {
            self.chart(heading, lead, bullets(&items));
            self.tell(heading, lead).list(items);
        }
    }

    pub fn paragraph(&mut self, heading: &str, text: &str) {
        self.chart(heading, "", html! { p { (text) } });
        self.tell(heading, text);
    }

    pub fn skipped(&mut self, skipped: &[Skipped]) {
        if skipped.is_empty() {
            return;
        }
        let mut sheet = Sheet::new("skipped.csv", ["changes", "reason"]);
        let mut items = Vec::new();
        for Skipped { changes, reason } in skipped {
            sheet.row([phrases::typed(changes).into(), reason.into()]);
            items.extend((items.len() < MOST_SKIPS_NAMED).then(|| format!("{} ({reason})", phrases::typed(changes))));
        }
        let unnamed = (skipped.len() - items.len()) as u64;
        items.extend((unnamed > 0).then(|| format!("and {} more, in skipped.csv", words::count(unnamed))));
        self.list("Skipped as illegal", "", items);
        self.report.sheet(sheet);
    }

    /// Ends with the assumptions, and any notes on the method.
    pub fn finish(
        mut self,
        lab: &Lab,
        base: &Cast,
        measured: &Measured,
        notes: impl IntoIterator<Item = String>,
    ) -> Report {
        let assumptions = [summary::assumptions_with(&self.models, base, measured, lab.seed)].into_iter().chain(notes);
        self.list("What this rests on", "", assumptions.collect());
        Report { page: Some(self.page.finish()), ..self.report }
    }
}
