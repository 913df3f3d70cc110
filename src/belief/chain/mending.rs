//! The search for a first threading that contradicts nothing.

use super::Chain;
use crate::belief::trail::StepId;
use crate::dice::Dice;
use crate::scenario::CounterId;

/// For each attempt at mending in turn, the chance of taking a move for each fault that it adds.
const RESTLESSNESS: [f64; 4] = [0.2, 0.1, 0.3, 0.05];
/// The moves of a first attempt for each step of the trail. Each round of attempts is longer by as much.
const FIRST_ATTEMPT: usize = 12;
const ATTEMPTS: usize = 24;

impl Chain<'_> {
    /// Looks for a consistent threading, and settles for the nearest that it meets. A dead end is seldom left, so each
    /// attempt after the first starts from a new guess.
    pub fn mend(&mut self, dice: &mut Dice) {
        let mut nearest = None;
        for attempt in 0..ATTEMPTS {
            if attempt > 0 {
                *self = Chain::new(self.army, self.trail, dice);
            }
            let (round, restlessness) = (attempt / RESTLESSNESS.len(), RESTLESSNESS[attempt % RESTLESSNESS.len()]);
            for _ in 0..(round + 1) * FIRST_ATTEMPT * self.trail.steps.len() {
                if self.is_consistent() {
                    return;
                }
                if nearest.as_ref().is_none_or(|&(fewest, _)| self.faults < fewest) {
                    nearest = Some((self.faults, self.links.clone()));
                }
                let allowance = (0..).take_while(|_| dice.chance(restlessness)).count();
                self.try_exchange(self.suspect_step(dice), allowance as i64, dice, |_, _, _| true);
            }
        }
        if let Some((_, links)) = nearest.filter(|&(fewest, _)| fewest < self.faults) {
            *self = Chain::linked(self.army, self.trail, links);
        }
    }

    /// A step at which some faulty thread may have gone wrong, or else any.
    fn suspect_step(&self, dice: &mut Dice) -> StepId {
        let drawn = (0..4).map(|_| dice.below(self.threads.len())).find(|&at| self.threads[at].faults > 0);
        let Some(counter) = drawn.or_else(|| self.some_faulty_thread(dice)) else { return self.any_step(dice) };
        let doubtful = &self.threads[counter].doubtful;
        let steps = self.steps_of(CounterId::new(counter)).filter(|step| doubtful.contains(step));
        steps.clone().nth(dice.below(steps.count())).unwrap_or_default()
    }

    /// Half the time, since others must often move out of its way first.
    fn some_faulty_thread(&self, dice: &mut Dice) -> Option<usize> {
        let start = dice.below(self.threads.len());
        let mut counters = (start..self.threads.len()).chain(0..start);
        counters.find(|&counter| self.threads[counter].faults > 0).filter(|_| dice.toss())
    }
}
