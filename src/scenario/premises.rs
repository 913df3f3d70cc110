//! What a study's figures rest on, gathered from each version of the scenario that it shows.

use super::Scenario;
use std::collections::BTreeSet;

#[derive(Default)]
pub(crate) struct Premises {
    /// The names of the battle models that some battle could be fought with.
    pub models: Vec<String>,
    versions: usize,
    /// The titles of optional rules.
    asked: BTreeSet<&'static str>,
    played: BTreeSet<&'static str>,
    /// The first of each kind.
    quirks: Vec<Quirk>,
}

/// Something about a scenario that may sway its figures unnoticed.
struct Quirk {
    /// What it is about, and whose.
    kind: (&'static str, String),
    sentences: String,
    /// How many versions have one of the kind, and whether it is the same in those.
    versions: usize,
    is_uniform: bool,
}

impl Premises {
    pub fn of<'a>(versions: impl IntoIterator<Item = &'a Scenario>) -> Self {
        let mut premises = Premises::default();
        versions.into_iter().for_each(|version| premises.take_in(version));
        premises
    }

    pub fn take_in(&mut self, version: &Scenario) {
        self.versions += 1;
        version.add_model_names(&mut self.models);
        self.asked.extend(version.idle_rules().map(|rule| rule.title));
        self.played.extend(version.optional_rules().iter().filter(|rule| rule.is_in_force()).map(|rule| rule.title));
        for quirk in quirks(version) {
            if let Some(known) = self.quirks.iter_mut().find(|known| known.kind == quirk.kind) {
                known.versions += 1;
                known.is_uniform &= known.sentences == quirk.sentences;
            } else {
                self.quirks.push(quirk);
            }
        }
    }

    /// The titles of the rules that some versions ask for, and that none plays.
    pub fn idle_rules(&self) -> impl Iterator<Item = &'static str> {
        self.asked.difference(&self.played).copied()
    }

    /// Cautions about the armies.
    pub fn quirks(&self) -> impl Iterator<Item = String> {
        self.quirks.iter().map(|Quirk { sentences, versions, is_uniform, .. }| {
            let some = format!("{versions} of the {} versions played", self.versions);
            match is_uniform {
                true if *versions == self.versions => sentences.clone(),
                true => format!("In {some}: {sentences}"),
                false => format!(
                    "{sentences} This caution holds to different degrees in {some}, and describes the first of them."
                ),
            }
        })
    }
}

fn quirks(scenario: &Scenario) -> Vec<Quirk> {
    let mut quirks = Vec::new();
    let mut note = |about, whose: &str, sentences| {
        quirks.push(Quirk { kind: (about, whose.into()), sentences, versions: 1, is_uniform: true })
    };
    if let Some((problem, remedy)) = scenario.misjudgement() {
        note("misjudgement", "", format!("Play may be poor: {problem}. To mend that, {remedy}."));
    }
    for side in &scenario.sides {
        scenario.surprise(side).into_iter().for_each(|surprise| note("surprise", &side.key, surprise));
    }
    if scenario.sides.iter().any(|side| side.coarse_force().is_some()) {
        let (problem, remedy) = super::rounding::COARSE;
        note("rounding", "", format!("Many counters have so few figures that {problem}. To mend that, {remedy}."));
    }
    quirks
}
