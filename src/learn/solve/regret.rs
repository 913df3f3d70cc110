//! Finds an equilibrium of a two-sided game by counterfactual regret minimisation (Zinkevich and others, 2007), in
//! the predictive form of Farina, Kroer and Sandholm (2021). It knows nothing of the rules.

use std::ops::Range;

/// What one side may know at some moment. A state leads only to earlier ones in the list, and to none if it is a plan.
struct State {
    /// Whether the side picks one of its links. If not, the enemy or the toss does.
    decides: bool,
    links: Range<u32>,
}

impl State {
    fn links(&self) -> Range<usize> {
        self.links.start as usize..self.links.end as usize
    }
}

/// One side's states, and its strategy so far.
#[derive(Default)]
pub(super) struct Strategy {
    states: Vec<State>,
    /// By link, as are the next three: the state that it leads to.
    targets: Vec<u32>,
    chances: Vec<f32>,
    regrets: Vec<f32>,
    /// How often each has been taken, with later rounds counting for more. These are what converge.
    habits: Vec<f32>,
    /// By state, as is the next: the chance that the side's own choices allow it.
    reach: Vec<f32>,
    /// What it is worth to the side, times the chance that the enemy's choices allow it.
    worth: Vec<f32>,
}

/// The plans that meet at the end of one public course of the game.
pub(super) struct Ending {
    /// By side: the first of a run of states.
    pub plans: [usize; 2],
    /// An index into [`Contest::tables`].
    pub table: usize,
}

/// What plans score against each other. By side: its score, in a row for each of the enemy's plans.
pub(super) struct Table(pub [Vec<Vec<f32>>; 2]);

impl Strategy {
    /// Returns the state's index. The last one added is where the game starts.
    pub fn add(&mut self, decides: bool, targets: impl Iterator<Item = usize>) -> usize {
        let first = self.targets.len();
        self.targets.extend(targets.map(|state| state as u32));
        let (end, links) = (self.targets.len(), self.targets.len() - first);
        self.states.push(State { decides, links: first as u32..end as u32 });
        self.chances.resize(end, if decides { 1.0 / links as f32 } else { 1.0 });
        self.regrets.resize(end, 0.0);
        self.habits.resize(end, 0.0);
        self.reach.push(0.0);
        self.worth.push(0.0);
        self.states.len() - 1
    }

    pub fn next_index(&self) -> usize {
        self.states.len()
    }

    /// The chance that the side's own choices lead to a state, and then take each of its links.
    pub fn flows(&self, state: usize) -> impl Iterator<Item = f32> {
        self.chances[self.states[state].links()].iter().map(move |chance| chance * self.reach[state])
    }

    /// Works out `reach`, and adds this much of the present strategy to the habits.
    fn flow(&mut self, weight: f32) {
        self.reach.fill(0.0);
        self.reach[self.states.len() - 1] = 1.0;
        for state in (0..self.states.len()).rev() {
            let reach = self.reach[state];
            if reach > 0.0 {
                for link in self.states[state].links() {
                    self.reach[self.targets[link] as usize] += reach * self.chances[link];
                    self.habits[link] += weight * reach * self.chances[link];
                }
            }
        }
    }

    /// Goes back from the plans' worth. At each decision it leans to what would have done better, as if this round
    /// were to come again.
    fn regret(&mut self) {
        for state in 0..self.states.len() {
            let links = self.states[state].links();
            if links.is_empty() {
                continue;
            }
            let (targets, chances) = (&self.targets[links.clone()], &mut self.chances[links.clone()]);
            let worths = targets.iter().map(|&target| self.worth[target as usize]);
            let usual: f32 = worths.clone().zip(&*chances).map(|(worth, chance)| worth * chance).sum();
            if self.states[state].decides {
                for ((worth, regret), chance) in worths.zip(&mut self.regrets[links]).zip(&mut *chances) {
                    *regret = (*regret + worth - usual).max(0.0);
                    *chance = (*regret + worth - usual).max(0.0);
                }
                normalise(chances);
            }
            self.worth[state] = usual;
        }
    }

    /// What the best answer is worth, given the plans' worth.
    #[cfg(test)]
    fn best_worth(&mut self) -> f32 {
        for state in 0..self.states.len() {
            let worths = self.targets[self.states[state].links()].iter().map(|&target| self.worth[target as usize]);
            let best = if self.states[state].decides { worths.reduce(f32::max) } else { worths.reduce(|a, b| a + b) };
            self.worth[state] = best.unwrap_or(self.worth[state]);
        }
        self.worth[self.states.len() - 1]
    }

    /// Takes up its habits, but for those with under this share of their decision.
    fn settle(&mut self, rarest: f32) {
        for state in self.states.iter().filter(|state| state.decides) {
            let chances = &mut self.chances[state.links()];
            chances.copy_from_slice(&self.habits[state.links()]);
            normalise(chances);
            chances.iter_mut().filter(|chance| **chance < rarest).for_each(|chance| *chance = 0.0);
            normalise(chances);
        }
        self.flow(0.0);
    }
}

/// With nothing to go on, all are as likely.
fn normalise(chances: &mut [f32]) {
    let (total, even) = (chances.iter().sum::<f32>(), 1.0 / chances.len() as f32);
    chances.iter_mut().for_each(|chance| *chance = if total > 0.0 { *chance / total } else { even });
}

/// A game in which the two sides' scores add up to 1.
#[derive(Default)]
pub(super) struct Contest {
    pub sides: [Strategy; 2],
    pub endings: Vec<Ending>,
    /// Their scores are already weighed by the toss.
    pub tables: Vec<Table>,
}

impl Contest {
    /// Rounds count from 1. In each, the sides learn in turn.
    pub fn play_round(&mut self, round: u64) {
        for side in 0..2 {
            self.sides[1 - side].flow(round as f32 * round as f32);
            self.weigh_plans(side);
            self.sides[side].regret();
        }
    }

    /// Ends the learning. Dropping the choices that are left over from early rounds makes the solution smaller.
    pub fn settle(&mut self, rarest: f32) {
        self.sides.iter_mut().for_each(|side| side.settle(rarest));
    }

    /// Each side's score with its best answer to the other, once they have settled.
    #[cfg(test)]
    pub fn best_scores(&mut self) -> [f32; 2] {
        [0, 1].map(|side| {
            self.weigh_plans(side);
            self.sides[side].best_worth()
        })
    }

    fn weigh_plans(&mut self, side: usize) {
        let Ok([own, enemy]) = self.sides.get_disjoint_mut([side, 1 - side]) else { unreachable!("there are two") };
        for ending in &self.endings {
            let rows = &self.tables[ending.table].0[side];
            let worths = &mut own.worth[ending.plans[side]..][..rows[0].len()];
            worths.fill(0.0);
            for (row, &reach) in rows.iter().zip(&enemy.reach[ending.plans[1 - side]..]) {
                if reach > 0.0 {
                    worths.iter_mut().zip(row).for_each(|(worth, score)| *worth += reach * score);
                }
            }
        }
    }
}
