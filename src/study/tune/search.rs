//! Looks for the least changes that meet a goal, in few trials.
//!
//! After a survey, each step gathers candidates round the best so far, and tries the smallest of those that the
//! [`Guide`] thinks likely and that would improve on the answers in hand.

use super::goal::{Goal, Reading};
use super::guide::Guide;
use super::space::{Candidate, Space};
use crate::sim::Halt;
use crate::sorting::Arrange;
use std::collections::{BTreeMap, BTreeSet};

/// How many different answers are sought.
pub(super) const ANSWERS: usize = 3;
/// How many candidates have their neighbours gathered at a time.
const BEAM: usize = 5;
/// Gathering stops at this many allowed candidates, or after this many rounds that found any.
const POOL: usize = 1500;
const DEPTH: usize = 12;
/// How many of the nearest, and again of the smallest, have their chances worked out.
const SHORTLIST: usize = 100;
/// A smaller change is preferred while it has this share of the best chance.
const SPORTING_CHANCE: f64 = 0.3;
/// An illegal candidate is not played, so this many count as one trial.
const ILLEGAL_TO_A_TRIAL: usize = 5;

/// Measures a candidate, or gives `None` for one that is illegal.
pub(super) type Measure<'a> = dyn FnMut(&Candidate) -> Result<Option<Reading>, Halt> + 'a;

pub(super) struct Search<'a> {
    space: &'a Space,
    guide: Guide,
    /// Every candidate that was measured, or found illegal.
    tried: BTreeMap<Candidate, Option<Reading>>,
    /// Those that keep the totals and limits, in the order tried.
    pub trials: Vec<(Candidate, Reading)>,
}

impl<'a> Search<'a> {
    pub fn new(space: &'a Space) -> Self {
        Search { space, guide: Guide::new(), tried: BTreeMap::new(), trials: Vec::new() }
    }

    /// Starts afresh, with the trials so far kept only as hints, whose scores may be off by `bias`.
    pub fn doubting(&self, bias: f64) -> Self {
        let mut search = Search::new(self.space);
        for (candidate, reading) in &self.trials {
            search.guide.learn(self.space.features(candidate), reading, bias);
        }
        search
    }

    pub fn record(&mut self, candidate: Candidate, reading: Option<Reading>) {
        self.tried.insert(candidate.clone(), reading.clone());
        if let Some(reading) = reading {
            self.guide.learn(self.space.features(&candidate), &reading, 0.0);
            self.trials.extend((self.space.breaches(&candidate) == 0).then_some((candidate, reading)));
        }
    }

    /// Makes up to `budget` of the survey's trials.
    pub fn survey(&mut self, goal: &Goal, budget: usize, measure: &mut Measure) -> Result<(), Halt> {
        for candidate in self.space.survey().into_iter().take(budget) {
            let needs_no_change = self.answers(goal).first() == Some(&&self.space.origin());
            if !needs_no_change && !self.tried.contains_key(&candidate) {
                let reading = measure(&candidate)?;
                self.record(candidate, reading);
            }
        }
        Ok(())
    }

    /// Makes up to `budget` more trials, and tells whether it ran out of candidates with any hope first.
    pub fn pursue(&mut self, goal: &Goal, budget: usize, measure: &mut Measure) -> Result<bool, Halt> {
        // Where all can be afforded, nothing is left to a guess.
        let exhaustive = self.space.allowed().is_some_and(|mut all| all.nth(budget).is_none());
        let (mut last_resorts, mut spent) = (ANSWERS, 0);
        while spent < budget * ILLEGAL_TO_A_TRIAL {
            Halt::check()?;
            let mut pool = self.pool(goal);
            if !exhaustive {
                self.drop_those_behind_a_miss(&mut pool, goal);
            }
            let unanswered = self.answers(goal).is_empty();
            let all_out = self.all_out(goal).filter(|_| unanswered);
            let narrowing = self.narrowing(goal);
            let likely = narrowing.as_ref().or_else(|| self.likeliest(&pool, goal, unanswered)).or(all_out.as_ref());
            let is_stuck = unanswered && likely.is_none_or(|likely| self.would_creep(likely));
            let bisection = is_stuck.then(|| self.bisection(goal)).flatten();
            let next = match (bisection.as_ref().or(likely), pool.first()) {
                (Some(likely), _) => likely,
                (None, Some(nearest)) if exhaustive || (unanswered && last_resorts > 0) => {
                    last_resorts = last_resorts.saturating_sub(1);
                    nearest
                }
                (None, _) => return Ok(true),
            };
            let reading = measure(next)?;
            spent += if reading.is_some() { ILLEGAL_TO_A_TRIAL } else { 1 };
            self.record(next.clone(), reading);
        }
        Ok(false)
    }

    pub fn has_tried_all(&self) -> bool {
        self.space.allowed().is_some_and(|mut all| all.all(|candidate| self.tried.contains_key(&candidate)))
    }

    /// The least trials that meet the goal, without any that merely adds to a smaller one.
    pub fn answers(&self, goal: &Goal) -> Vec<&Candidate> {
        let mut hits: Vec<_> = self.trials.iter().filter(|(_, reading)| goal.is_met(reading)).collect();
        hits.arrange_by(|(_, one), (_, other)| goal.distance(&one.score).total_cmp(&goal.distance(&other.score)));
        hits.arrange_by_key(|(candidate, _)| self.space.size(candidate));
        self.distinct(hits.into_iter().map(|(hit, _)| hit).collect()).take(ANSWERS).collect()
    }

    /// The nearest trial that changes fewer settings than any answer, and that only luck may have kept from the goal.
    pub fn unlucky(&self, goal: &Goal) -> Option<&Candidate> {
        let fewest = self.answers(goal).first().map(|least| self.space.size(least).settings);
        // Trials share their dice, so one unlucky figure can put them all outside a requirement.
        let fewest = fewest.or((!goal.requirements.is_empty()).then_some(usize::MAX))?;
        self.nearest(goal).into_iter().find(|&candidate| {
            (1..fewest).contains(&self.space.size(candidate).settings)
                && self.tried[candidate].as_ref().is_some_and(|reading| goal.may_be_met(reading))
        })
    }

    /// The trials by how near they came: fewest requirements missed, by least, then nearest the target.
    pub fn nearest(&self, goal: &Goal) -> Vec<&Candidate> {
        let mut trials: Vec<_> = self.trials.iter().collect();
        trials.arrange_by_key(|(candidate, _)| self.space.size(candidate));
        trials.arrange_by(|(_, one), (_, other)| goal.distance(&one.score).total_cmp(&goal.distance(&other.score)));
        trials.arrange_by(|(_, one), (_, other)| goal.overshoot(one).total_cmp(&goal.overshoot(other)));
        trials.arrange_by_key(|(_, reading)| goal.unmet(reading).count());
        trials.into_iter().map(|(candidate, _)| candidate).collect()
    }

    /// The trials that came nearer than the scenario as written, or else just that. None merely adds to a nearer one.
    pub fn improvements(&self, goal: &Goal) -> Vec<&Candidate> {
        let (mut nearest, origin) = (self.nearest(goal), self.space.origin());
        if let Some(rank) = nearest.iter().position(|&candidate| *candidate == origin) {
            nearest.truncate(rank.max(1));
        }
        self.distinct(nearest).collect()
    }

    /// Those that no earlier one [undercuts](Space::undercuts).
    fn distinct<'c>(&self, candidates: Vec<&'c Candidate>) -> impl Iterator<Item = &'c Candidate> {
        let mut kept: Vec<&Candidate> = Vec::new();
        candidates.into_iter().filter(move |candidate| {
            let is_new = !kept.iter().any(|earlier| self.space.undercuts(earlier, candidate));
            kept.extend(is_new.then_some(candidate));
            is_new
        })
    }

    /// Every setting pushed towards the target at once, unless that was tried. Where no setting alone moves a hopeless
    /// score, the guide can't know that several together would.
    fn all_out(&self, goal: &Goal) -> Option<Candidate> {
        let reading = |candidate: &Candidate| self.tried.get(candidate).and_then(Option::as_ref);
        let written = reading(&self.space.origin())?;
        let wanted = (goal.target - written.score.value).signum();
        let gain = |probe: &Candidate| reading(probe).map_or(0.0, |probe| wanted * (probe.lead - written.lead));
        Some(self.space.all_out(gain)).filter(|candidate| !self.tried.contains_key(candidate))
    }

    /// Whether a candidate is close to both of the last two trials.
    fn would_creep(&self, next: &Candidate) -> bool {
        self.trials.last_chunk::<2>().is_some_and(|last| last.iter().all(|(it, _)| self.space.are_close(it, next)))
    }

    /// Halfway between two neighbouring trials on opposite sides of the target. The guide's smooth surface can miss a
    /// steep rise in a long range.
    fn bisection(&self, goal: &Goal) -> Option<Candidate> {
        let beyond = |sign: f64| {
            let trials = self.trials.iter().filter(move |(_, it)| sign * (it.score.value - goal.target) > goal.reach());
            trials.map(|(candidate, _)| candidate)
        };
        let brackets = beyond(-1.0).flat_map(|below| beyond(1.0).map(move |above| (below, above)));
        let open = brackets.filter(|(below, above)| !self.trials.iter().any(|(it, _)| it.lies_between(below, above)));
        let middles =
            open.filter_map(|(below, above)| self.space.between(below, above).find(|it| !self.tried.contains_key(it)));
        middles.min_by_key(|middle| self.space.size(middle))
    }

    /// Halfway from an answer to a lesser trial close by. The guide can't tell such neighbours apart, and would try each.
    fn narrowing(&self, goal: &Goal) -> Option<Candidate> {
        let (space, trials) = (self.space, || self.trials.iter().map(|(candidate, _)| candidate));
        self.answers(goal).into_iter().find_map(|answer| {
            let lesser = trials().filter(|trial| space.are_close(trial, answer) && space.undercuts(trial, answer));
            let mut next = lesser.filter(|trial| !trials().any(|other| other.lies_between(trial, answer)));
            next.find_map(|trial| space.between(trial, answer).find(|middle| !self.tried.contains_key(middle)))
        })
    }

    /// Drops the candidates that lie just beyond a miss, on a line from an answer.
    fn drop_those_behind_a_miss(&self, pool: &mut Vec<Candidate>, goal: &Goal) {
        let misses: Vec<_> = self.trials.iter().filter(|(_, reading)| !goal.is_met(reading)).collect();
        for answer in self.answers(goal) {
            pool.retain(|candidate| {
                let hides = |miss| self.space.are_close(miss, candidate) && miss.lies_between(candidate, answer);
                !misses.iter().any(|(miss, _)| hides(miss)) || self.space.between(candidate, answer).next().is_none()
            });
        }
    }

    /// Untried candidates that would improve on the answers in hand, the nearest by guess first.
    fn pool(&self, goal: &Goal) -> Vec<Candidate> {
        let (space, answers) = (self.space, self.answers(goal));
        let improves = |candidate: &Candidate| {
            !answers.iter().any(|answer| space.undercuts(answer, candidate))
                && answers.get(ANSWERS - 1).is_none_or(|last| space.size(candidate) < space.size(last))
        };
        let mut beam = vec![space.origin()];
        beam.extend(answers.iter().copied().chain(self.nearest(goal).into_iter().take(2)).cloned());
        let mut seen: BTreeSet<Candidate> = beam.iter().cloned().collect();
        let (mut pool, mut depth) = (Vec::new(), 0);
        // On the way to a layout that keeps the limits, rounds are free for as long as they get nearer.
        let mut least_breaches = usize::MAX;
        while !beam.is_empty() && pool.len() < POOL && depth < DEPTH {
            let fresh = beam.iter().flat_map(|from| space.neighbours(from)).filter(|next| seen.insert(next.clone()));
            let mut fresh: Vec<_> = fresh.map(|next| (space.breaches(&next), next)).collect();
            let breaches = fresh.iter().map(|&(breaches, _)| breaches).min().unwrap_or(0);
            fresh.retain(|next| next.0 == breaches);
            depth += usize::from(breaches >= least_breaches);
            least_breaches = least_breaches.min(breaches);

            let guessed = |(_, next): (usize, Candidate)| (self.guide.shortfall(&space.features(&next), goal), next);
            let mut fresh: Vec<_> = fresh.into_iter().map(guessed).collect();
            self.rank(&mut fresh);
            beam = fresh.iter().take(BEAM).map(|(_, next)| next.clone()).collect();
            pool.extend(
                fresh.into_iter().filter(|(_, next)| breaches == 0 && !self.tried.contains_key(next) && improves(next)),
            );
        }
        self.rank(&mut pool);
        pool.into_iter().map(|(_, candidate)| candidate).collect()
    }

    /// By shortfall, then by size.
    fn rank(&self, guessed: &mut [(f64, Candidate)]) {
        guessed.arrange_by_key(|(_, candidate)| self.space.size(candidate));
        guessed.arrange_by(|one, other| one.0.total_cmp(&other.0));
    }

    /// The smallest candidate with a sporting chance.
    fn likeliest<'p>(&self, pool: &'p [Candidate], goal: &Goal, unanswered: bool) -> Option<&'p Candidate> {
        let mut shortlist: Vec<_> = pool.iter().collect();
        shortlist[SHORTLIST.min(pool.len())..].arrange_by_key(|candidate| self.space.size(candidate));
        shortlist.truncate(2 * SHORTLIST);
        let weigh = |candidate| (self.guide.chance(&self.space.features(candidate), goal), candidate);
        let mut weighed: Vec<_> = shortlist.into_iter().map(weigh).collect();
        weighed.arrange_by(|one, other| other.0.total_cmp(&one.0));
        let best = weighed.first().filter(|best| best.0 > 0.0)?.0;
        let sporting = weighed.into_iter().take_while(|&(chance, _)| chance >= SPORTING_CHANCE * best);
        // Of those with as few settings, the likeliest teaches most; fewer steps are sought once it has hit.
        let size = |candidate| self.space.size(candidate);
        let sporting = sporting.map(|(_, candidate)| candidate);
        sporting.min_by_key(|&it| (size(it).settings, if unanswered { 0 } else { size(it).steps }))
    }
}
