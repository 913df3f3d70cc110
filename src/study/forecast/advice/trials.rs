//! How any decision is put to the test.
//!
//! A first round of campaigns finds what the side's commander does, and so which choices to try. A second round, on
//! other luck, plays each choice out on the same deals.

use super::{Action, Choice, Decision, Question};
use crate::game::{Foul, Front, Order, View};
use crate::sim::{Halt, SCORE};
use crate::sorting::Arrange;
use crate::stats::{Confidence, Estimate};
use crate::study::forecast::dealer::{Counts, Deal, Dealer};
use crate::study::forecast::mix;
use crate::study::forecast::plans::Plan;
use std::collections::BTreeMap;

const MOST_SURVEYED: u64 = 1_000;
/// How many of the commander's own ways to move are tried, besides the plain ones.
const OWN_PLANS: usize = 4;
/// A move has many more choices than an order, so they are tried on only one campaign in this many.
const MOVES_TRIED_ON: u64 = 3;
/// A move is advised on only if it comes up at least once in this many campaigns, given the order.
const RAREST: u64 = 20;

/// Knows how to overrule a commander in some kinds of decision.
pub(super) trait Adviser: Sync {
    /// Notes the choices that come up in a deal.
    fn survey(&self, deal: &mut Deal, survey: &mut Survey) -> Result<(), Foul>;

    /// Plays a deal with each candidate of each trial that comes up, and files the scores.
    fn try_out(&self, deal: &mut Deal, trials: &[Trial], moves_too: bool, counts: &mut Counts) -> Result<(), Foul>;

    /// Where a matter is decided, if it is in a box.
    fn front(&self, matter: Matter) -> Option<Front>;
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Matter {
    /// Which of the side's stacks it is about, in the order of play; 0 if it is about none.
    pub stack: usize,
    pub decision: Decision,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Candidate {
    Declare { switch: bool },
    Order { fight: bool },
    Plan(Plan),
}

/// How often a candidate was the commander's own, and how often it was on offer.
#[derive(Clone, Copy, Default)]
pub(super) struct Sightings {
    pub own: u64,
    pub open: u64,
}

#[derive(Default)]
pub(super) struct Survey(BTreeMap<Matter, BTreeMap<Candidate, Sightings>>);

impl Survey {
    pub fn note(&mut self, matter: Matter, candidate: Candidate, more: Sightings) {
        let seen = self.0.entry(matter).or_default().entry(candidate).or_default();
        *seen = Sightings { own: seen.own + more.own, open: seen.open + more.open };
    }

    fn merge(&mut self, other: Survey) {
        for (matter, candidates) in other.0 {
            candidates.into_iter().for_each(|(candidate, seen)| self.note(matter, candidate, seen));
        }
    }

    /// For each matter that came up often enough: the commander's commonest choices, and the plain ones that were
    /// usually open.
    fn shortlist(self, surveyed: u64) -> Vec<Trial> {
        let mut trials = Vec::new();
        for (matter, seen) in self.0 {
            let asked: u64 = seen.values().map(|seen| seen.own).sum();
            let mut seen: Vec<_> = seen.into_iter().collect();
            seen.arrange_by_key(|(_, seen)| std::cmp::Reverse(seen.own));
            let wanted = |(rank, (candidate, Sightings { own, open }))| {
                (rank < OWN_PLANS && own > 0 || 2 * open > asked).then_some((candidate, own as f64))
            };
            if asked * RAREST >= surveyed {
                let candidates = seen.into_iter().enumerate().filter_map(wanted).collect();
                trials.push(Trial { number: trials.len(), matter, candidates });
            }
        }
        trials
    }
}

/// A decision that is to be tried out.
pub(super) struct Trial {
    /// What its scores are filed under.
    number: usize,
    pub matter: Matter,
    /// With how often the commander chose each.
    pub candidates: Vec<(Candidate, f64)>,
}

pub(super) fn consult(
    adviser: &dyn Adviser,
    dealer: &Dealer,
    view: &View,
    campaigns: u64,
) -> Result<Vec<Question>, Halt> {
    let (surveyed, mut survey) = (campaigns.min(MOST_SURVEYED), Survey::default());
    dealer.deal(0..surveyed, |deal, survey| adviser.survey(deal, survey), |part| survey.merge(part))?;
    let trials = survey.shortlist(surveyed);

    let (mut counts, last_for_moves) = (Counts::default(), surveyed + campaigns.div_ceil(MOVES_TRIED_ON));
    let try_out =
        |deal: &mut Deal, counts: &mut Counts| adviser.try_out(deal, &trials, deal.campaign < last_for_moves, counts);
    dealer.deal(surveyed..surveyed + campaigns, try_out, |part| counts.merge(&part))?;
    Ok(trials.iter().filter_map(|trial| trial.judge(view, adviser.front(trial.matter), &counts)).collect())
}

impl Trial {
    /// Files one deal's scores, which are by candidate: each with itself, and its lead over another with that one.
    pub fn file(&self, scores: &[i64], training: usize, counts: &mut Counts) {
        for (one, score) in scores.iter().enumerate() {
            for (other, rival) in scores.iter().enumerate().skip(one) {
                counts.add([self.number, one, other], training, if one == other { *score } else { score - rival });
            }
        }
    }

    /// The same for the scores with no and with yes, to fighting or to switching.
    pub fn file_answers(&self, [no, yes]: [i64; 2], training: usize, counts: &mut Counts) {
        let score = |(candidate, _): &(Candidate, f64)| match candidate {
            Candidate::Order { fight: true } | Candidate::Declare { switch: true } => yes,
            _ => no,
        };
        self.file(&self.candidates.iter().map(score).collect::<Vec<_>>(), training, counts);
    }

    fn judge(&self, view: &View, front: Option<Front>, counts: &Counts) -> Option<Question> {
        let candidates = 0..self.candidates.len();
        let scores: Vec<Estimate> =
            candidates.clone().map(|one| counts.estimate([self.number, one, one], SCORE, Confidence::USUAL)).collect();
        // Of equals, the commander's favourite comes first.
        let best = candidates.clone().rev().max_by(|&one, &other| scores[one].value.total_cmp(&scores[other].value))?;
        let cost = |other: usize| {
            let lead = |pair: [usize; 2]| {
                counts.estimate(
                    [self.number, pair[0], pair[1]],
                    SCORE.difference(),
                    Confidence::among(scores.len() - 1),
                )
            };
            match other.cmp(&best) {
                std::cmp::Ordering::Less => lead([other, best]).flipped(),
                std::cmp::Ordering::Equal => Estimate::exact(0.0, scores[best].n),
                std::cmp::Ordering::Greater => lead([best, other]),
            }
        };
        let (costs, habits): (Vec<_>, Vec<_>) =
            candidates.clone().map(|one| (cost(one), self.candidates[one].1)).unzip();
        let faces = mix::faces(&habits, &costs, best, scores[best].value);
        let choice = |one: usize| {
            let action = match &self.candidates[one].0 {
                Candidate::Declare { switch } => Action::Declare { switch: *switch },
                Candidate::Order { fight } => Action::Order(Order::fight_if(*fight)),
                Candidate::Plan(plan) => Action::Moves(
                    plan.moves.iter().map(|&(counter, to, steps)| (view.face(counter), to, steps)).collect(),
                ),
            };
            Choice { action, faces: faces[one], score: scores[one], cost: costs[one] }
        };
        let mut choices: Vec<Choice> = candidates.map(choice).collect();
        choices.arrange_by(|one, other| other.score.value.total_cmp(&one.score.value));
        (scores[best].n > 0).then_some(Question { front, decision: self.matter.decision, choices })
    }
}
