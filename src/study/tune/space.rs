//! Every change that the designer allows, and how large each is.

use super::marks::MarkLimits;
use super::setting::Setting;
use crate::scenario::{Change, Place, Scenario, Total, Variation};
use crate::sim::Halt;
use crate::study::variants::Sum;

/// What one mark moves the search's coordinates by. A whole setting's range moves them by about 1.
const MARK_WEIGHT: f64 = 0.05;
const MOST_SIFTED: usize = 1_000_000;

/// A choice of value for each setting.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate(Vec<usize>);

impl Candidate {
    fn with(&self, setting: usize, choice: usize) -> Candidate {
        let mut changed = self.clone();
        changed.0[setting] = choice;
        changed
    }

    /// Whether it is neither of these, and each of its choices is from the one's to the other's.
    pub fn lies_between(&self, one: &Candidate, other: &Candidate) -> bool {
        let mut choices = self.0.iter().zip(one.0.iter().zip(&other.0));
        self != one && self != other && choices.all(|(own, (from, to))| (from.min(to)..=from.max(to)).contains(&own))
    }
}

/// The size of a change: fewest settings first, then fewest steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Size {
    pub settings: usize,
    pub steps: usize,
}

pub(super) struct Space {
    scenario: Scenario,
    settings: Vec<Setting>,
    sums: Vec<Sum>,
    limits: Option<MarkLimits>,
}

impl Space {
    pub fn new(scenario: &Scenario, vary: &[Variation], totals: &[Total], marks: Option<&str>) -> Result<Self, Halt> {
        scenario.check_variations(vary)?;
        let mut settings: Vec<_> = vary.iter().map(|each| Setting::varied(scenario, each)).collect::<Result<_, _>>()?;
        let sums = totals.iter().map(|total| Sum::new(scenario, total, vary)).collect::<Result<_, _>>()?;
        let limits = marks.map(|typed| MarkLimits::parse(typed, &scenario.matrix)).transpose();
        let limits = limits.map_err(|fault| Halt::Refused(format!("--key-boxes: {fault}")))?;
        if let Some(limits) = &limits {
            scenario.check_acts("matrix.key_boxes")?;
            if let Some(Setting { path, .. }) = settings.iter().find(|each| each.path.starts_with("matrix.key_boxes")) {
                return Err(Halt::Refused(format!("--key-boxes lays out every box, so leave out --vary {path}")));
            }
            settings.extend(scenario.matrix.places().map(|place| Setting::mark(scenario, place, limits)));
        }
        Ok(Space { scenario: scenario.clone(), settings, sums, limits })
    }

    /// The scenario as written.
    pub fn origin(&self) -> Candidate {
        Candidate(self.settings.iter().map(|setting| setting.written).collect())
    }

    /// How many candidates there are, allowed or not.
    pub fn combinations(&self) -> usize {
        self.settings.iter().fold(1, |product: usize, setting| product.saturating_mul(setting.len()))
    }

    /// Every candidate that keeps the totals and limits, unless there are too many combinations to sift.
    pub fn allowed(&self) -> Option<impl Iterator<Item = Candidate>> {
        let count = self.combinations();
        let numbered = |mut number: usize| {
            let choice = |setting: &Setting| {
                let choice = number % setting.len();
                number /= setting.len();
                choice
            };
            Candidate(self.settings.iter().map(choice).collect())
        };
        (count <= MOST_SIFTED).then(|| (0..count).map(numbered).filter(|candidate| self.breaches(candidate) == 0))
    }

    pub fn covers(&self, path: &str) -> bool {
        self.settings.iter().any(|setting| setting.path == path)
    }

    fn chosen<'a>(&'a self, candidate: &'a Candidate) -> impl Iterator<Item = (&'a Setting, usize)> {
        self.settings.iter().zip(candidate.0.iter().copied())
    }

    pub fn changes(&self, candidate: &Candidate) -> Vec<Change> {
        let changed = self.chosen(candidate).filter(|(setting, choice)| *choice != setting.written);
        let mut changes: Vec<_> = changed.map(|(setting, choice)| setting.change(choice)).collect();
        // A default may follow another setting, as the target does the turns. To stay as it was, it must be written.
        for (setting, choice) in self.chosen(candidate) {
            if choice == setting.written && setting.place.is_none() && self.is_moved(&setting.path, &changes) {
                changes.push(setting.change(choice));
            }
        }
        changes
    }

    fn is_moved(&self, path: &str, changes: &[Change]) -> bool {
        let after = self.scenario.changed(changes).and_then(|changed| changed.get(path));
        matches!((self.scenario.get(path), after), (Ok(before), Ok(after)) if before != after)
    }

    pub fn size(&self, candidate: &Candidate) -> Size {
        let steps = || self.chosen(candidate).map(|(setting, choice)| setting.steps(choice));
        Size { settings: steps().filter(|&steps| steps > 0).count(), steps: steps().sum() }
    }

    /// Whether `one` changes nothing that `other` leaves alone, and takes no more steps.
    pub fn undercuts(&self, one: &Candidate, other: &Candidate) -> bool {
        let mut pairs = self.chosen(one).zip(&other.0);
        pairs.all(|((setting, mine), &theirs)| mine == setting.written || theirs != setting.written)
            && self.size(one).steps <= self.size(other).steps
    }

    /// Whether two candidates differ by only a sliver of each setting's range.
    pub fn are_close(&self, one: &Candidate, other: &Candidate) -> bool {
        self.chosen(one).zip(&other.0).all(|((setting, mine), &theirs)| setting.are_close(mine, theirs))
    }

    fn marks<'a>(&'a self, candidate: &'a Candidate) -> impl Iterator<Item = (Place, i32)> {
        self.chosen(candidate).filter_map(|(setting, choice)| Some((setting.place?, setting.number(choice) as i32)))
    }

    fn excess(&self, sum: &Sum, candidate: &Candidate) -> f64 {
        sum.excess(|term| self.settings[term].number(candidate.0[term]))
    }

    /// How far a candidate is from keeping the totals and limits, and its marks on the matrix; 0 if it does.
    pub fn breaches(&self, candidate: &Candidate) -> usize {
        let sums = self.sums.iter().filter(|sum| self.excess(sum, candidate) != 0.0).count();
        let varied_turns = self.chosen(candidate).find(|(setting, _)| setting.path == "matrix.turns");
        let turns =
            varied_turns.map_or(self.scenario.matrix.turns, |(setting, choice)| setting.number(choice) as usize);
        let is_lost = |place: Place| place.line.index() >= turns;
        let changed = self.chosen(candidate).filter(|(setting, choice)| *choice != setting.written);
        let stranded = changed.filter(|(setting, _)| setting.place.is_some_and(is_lost)).count();
        let marks = self.marks(candidate).filter(|&(place, _)| !is_lost(place));
        sums + stranded + self.limits.as_ref().map_or(0, |limits| limits.breaches(marks))
    }

    /// The candidates one change away.
    pub fn neighbours(&self, from: &Candidate) -> Vec<Candidate> {
        let settings = self.settings.iter().enumerate();
        let moves = settings.flat_map(|(at, each)| each.choices_from(from.0[at]).into_iter().map(move |to| (at, to)));
        moves.flat_map(|(setting, choice)| self.moved(from, setting, choice)).collect()
    }

    /// One setting changed, with each way for another to keep up its total.
    fn moved(&self, from: &Candidate, setting: usize, choice: usize) -> Vec<Candidate> {
        let moved = from.with(setting, choice);
        let mut ways = Vec::new();
        for sum in self.sums.iter().filter(|sum| sum.terms.contains(&setting)) {
            let excess = self.excess(sum, &moved);
            for &other in sum.terms.iter().filter(|&&other| other != setting) {
                let needed = self.settings[other].number(moved.0[other]) - excess;
                ways.extend(self.settings[other].choice_of(needed).map(|choice| moved.with(other, choice)));
            }
        }
        if ways.is_empty() { vec![moved] } else { ways }
    }

    /// The allowed candidates between two, from the middle outwards. There are none unless the two differ only in one
    /// ordered setting, and in any other that keeps up its total.
    pub fn between(&self, one: &Candidate, other: &Candidate) -> impl Iterator<Item = Candidate> {
        let is_the_difference = |&at: &usize| {
            self.settings[at].ordered && one.0[at] != other.0[at] && self.moved(one, at, other.0[at]).contains(other)
        };
        let along = move |setting: usize| {
            let (from, to) = (one.0[setting], other.0[setting]);
            let middle = from.midpoint(to);
            let choices = (0..from.abs_diff(to) / 2).flat_map(move |offset| [middle - offset, middle + 1 + offset]);
            choices.flat_map(move |choice| self.moved(one, setting, choice))
        };
        let candidates = (0..self.settings.len()).find(is_the_difference).into_iter().flat_map(along);
        candidates.filter(move |candidate| candidate.lies_between(one, other) && self.breaches(candidate) == 0)
    }

    /// Each setting but the marks at each of its extremes, alone: the setting, the choice, and the candidate.
    fn probes(&self) -> impl Iterator<Item = (usize, usize, Candidate)> {
        let settings = self.settings.iter().enumerate().filter(|(_, setting)| setting.place.is_none());
        let choices = settings.flat_map(|(at, setting)| setting.extremes().into_iter().map(move |to| (at, to)));
        choices.map(|(setting, choice)| (setting, choice, self.moved(&self.origin(), setting, choice).remove(0)))
    }

    /// Every setting at once at the extreme that gains most alone, or as written if none gains.
    pub fn all_out(&self, gain: impl Fn(&Candidate) -> f64) -> Candidate {
        let (mut candidate, mut best) = (self.origin(), vec![0.0; self.settings.len()]);
        for (setting, choice, probe) in self.probes() {
            let gain = gain(&probe);
            if gain > best[setting] {
                (candidate.0[setting], best[setting]) = (choice, gain);
            }
        }
        candidate
    }

    /// What to try first, to learn which way each setting pulls. One mark does too little to measure cheaply, so
    /// marks are raised a whole column or turn at a time.
    pub fn survey(&self) -> Vec<Candidate> {
        let mut survey = vec![self.origin()];
        survey.extend(self.probes().map(|(.., probe)| probe));
        let raised = |is_raised: &dyn Fn(Place) -> bool| {
            let choice = |each: &Setting| if each.place.is_some_and(is_raised) { each.len() - 1 } else { each.written };
            Candidate(self.settings.iter().map(choice).collect())
        };
        if self.limits.is_some() {
            survey.extend(
                (0..self.scenario.matrix.width()).map(|column| raised(&|place| place.column.index() == column)),
            );
            survey.extend((0..self.scenario.matrix.turns).map(|line| raised(&|place| place.line.index() == line)));
        }
        survey
    }

    /// Coordinates in which candidates that should score alike lie near each other.
    pub fn features(&self, candidate: &Candidate) -> Vec<f64> {
        let (mut features, width, turns) = (Vec::new(), self.scenario.matrix.width(), self.scenario.matrix.turns);
        // Marks in one column or on one turn act alike, so each also counts towards its column, its turn and the whole.
        let mut shared = vec![0.0; if self.limits.is_some() { width + turns + 1 } else { 0 }];
        for (setting, choice) in self.chosen(candidate) {
            let Some(place) = setting.place else {
                setting.describe(choice, &mut features);
                continue;
            };
            let added = MARK_WEIGHT * (setting.number(choice) - setting.number(setting.written));
            features.push(added / 2.0);
            for group in [place.column.index(), width + place.line.index(), width + turns] {
                shared[group] += added;
            }
        }
        features.extend(shared);
        features
    }
}
