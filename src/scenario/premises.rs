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
    /// The first of each kind, and how many versions have that very one.
    quirks: Vec<(Quirk, usize)>,
}

/// Something about a scenario that may sway its figures unnoticed.
#[derive(PartialEq)]
struct Quirk {
    /// What it is about, and whose.
    kind: (&'static str, String),
    sentences: String,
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
            match self.quirks.iter_mut().find(|(known, _)| known.kind == quirk.kind) {
                Some((known, versions)) => *versions += usize::from(*known == quirk),
                None => self.quirks.push((quirk, 1)),
            }
        }
    }

    /// The titles of the rules that some versions ask for, and that none plays.
    pub fn idle_rules(&self) -> impl Iterator<Item = &'static str> {
        self.asked.difference(&self.played).copied()
    }

    /// Cautions about the armies. They tell of secrets, so they are not for a player's eyes.
    pub fn quirks(&self) -> impl Iterator<Item = String> {
        self.quirks.iter().map(|(Quirk { sentences, .. }, versions)| match *versions == self.versions {
            true => sentences.clone(),
            false => format!("In {versions} of the {} versions played: {sentences}", self.versions),
        })
    }
}

fn quirks(scenario: &Scenario) -> Vec<Quirk> {
    let mut quirks = Vec::new();
    let mut note = |about, whose: &str, sentences| quirks.push(Quirk { kind: (about, whose.into()), sentences });
    if let Some((problem, remedy)) = scenario.misjudgement() {
        note("misjudgement", "", format!("Play may be poor: {problem}. To mend that, {remedy}."));
    }
    for side in &scenario.sides {
        scenario.surprise(side).into_iter().for_each(|surprise| note("surprise", &side.key, surprise));
    }
    if scenario.sides.iter().any(|side| side.coarse_force().is_some()) {
        let (problem, remedy) = super::smells::COARSE;
        note("rounding", "", format!("Many counters have so few figures that {problem}. To mend that, {remedy}."));
    }
    quirks
}
