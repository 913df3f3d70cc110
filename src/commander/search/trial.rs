//! Weighs what simulations say of some choices against how often the policy makes them.

use super::choice::{Choice, Shortlist};
use crate::dice::Dice;
use crate::game::{Foul, Game};
use crate::scenario::Player;

/// How far apart in worth a policy's choices tend to be. Evidence is believed as far as it is sharper than this.
const USUAL_EDGE: f64 = 0.03;
/// A believed edge of this much makes a choice e times as likely.
const TEMPERATURE: f64 = 0.008;
/// The variance that a few rounds are taken to have shown already, so that agreeing by chance proves nothing.
const DOUBT: f64 = 0.05;
/// A trial can stop once one choice is this likely to be drawn.
const SETTLED: f64 = 0.97;
/// The share of a campaign's worth that goes by the lead in points, which says more than who won.
const BY_POINTS: f64 = 0.5;
/// This lead in points gets three quarters of that share.
const GOOD_LEAD: f64 = 6.0;

/// What a finished campaign is worth to a player, from 0 to 1.
pub(super) fn worth(game: &Game, player: Player) -> f64 {
    let (score, view) = (game.score(player), game.view(player));
    let best_other = (view.allies() | view.enemies()).iter().map(|other| view.points(other)).max().unwrap_or_default();
    let lead = f64::from(view.points(player) - best_other);
    (1.0 - BY_POINTS) * score + BY_POINTS * (0.5 + 0.5 * lead / (lead.abs() + GOOD_LEAD))
}

pub(super) struct Trial {
    choices: Vec<(Choice, f64)>,
    rounds: u64,
    /// For each choice, the sum of what it did better than its round's mean, and of the squares.
    edges: Vec<[f64; 2]>,
}

impl Trial {
    pub fn new(Shortlist(choices): Shortlist) -> Trial {
        Trial { edges: vec![[0.0; 2]; choices.len()], choices, rounds: 0 }
    }

    /// How many rounds, of one simulation for each choice, a budget is to be spent on.
    pub fn rounds_in(&self, simulations: u64) -> u64 {
        if self.choices.len() > 1 { simulations / self.choices.len() as u64 } else { 0 }
    }

    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    pub fn hold_round(&mut self, mut play: impl FnMut(&Choice) -> Result<f64, Foul>) -> Result<(), Foul> {
        let worths = self.choices.iter().map(|(choice, _)| play(choice)).collect::<Result<Vec<f64>, Foul>>()?;
        let mean = worths.iter().sum::<f64>() / worths.len() as f64;
        for ([sum, squares], worth) in self.edges.iter_mut().zip(worths) {
            *sum += worth - mean;
            *squares += (worth - mean) * (worth - mean);
        }
        self.rounds += 1;
        Ok(())
    }

    pub fn is_settled(&self) -> bool {
        let odds = self.odds();
        odds.iter().any(|&one| one > SETTLED * odds.iter().sum::<f64>())
    }

    /// Draws a choice, so that orders stay mixed wherever the evidence leaves them near equal.
    pub fn choose(mut self, dice: &mut Dice) -> Choice {
        let odds = self.odds();
        let mut left = dice.uniform() * odds.iter().sum::<f64>();
        let drawn = odds.iter().position(|odds| {
            left -= odds;
            left < 0.0
        });
        self.choices.swap_remove(drawn.unwrap_or(0)).0
    }

    fn odds(&self) -> Vec<f64> {
        let (rounds, choices) = (self.rounds.max(1) as f64, self.choices.len().max(2) as f64);
        let scatter: f64 = self.edges.iter().map(|[sum, squares]| squares - sum * sum / rounds).sum();
        let variance = (scatter / (choices - 1.0) + DOUBT) / rounds / rounds;
        let belief = USUAL_EDGE * USUAL_EDGE / (USUAL_EDGE * USUAL_EDGE + variance);
        let best = self.edges.iter().map(|edge| edge[0]).fold(f64::MIN, f64::max);
        let odds = |(&(_, draws), edge): (&(Choice, f64), &[f64; 2])| {
            draws * libm::exp(belief * (edge[0] - best) / rounds / TEMPERATURE)
        };
        self.choices.iter().zip(&self.edges).map(odds).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The chance of the second of two choices, which the policy makes a quarter of the time.
    fn chance_after(rounds: u64, edge: impl Fn(u64) -> f64) -> f64 {
        let mut trial = Trial::new(Shortlist(vec![(Choice::Answer(0), 3.0), (Choice::Answer(1), 1.0)]));
        for round in 0..rounds {
            trial.hold_round(|choice| Ok(if *choice == Choice::Answer(1) { edge(round) } else { 0.0 })).unwrap();
        }
        let odds = trial.odds();
        odds[1] / (odds[0] + odds[1])
    }

    #[test]
    fn the_policy_is_left_only_on_evidence() {
        assert_eq!(chance_after(0, |_| 0.0), 0.25);
        assert_eq!(chance_after(100, |round| [0.5, -0.5][round as usize % 2]), 0.25);
        assert!(chance_after(1, |_| 0.1) < 0.3, "one lucky round");
        assert!(chance_after(100, |round| [0.4, -0.2][round as usize % 2]) > 0.99);
    }
}
