//! How each side plays, from watching it.

use crate::dice::Key;
use crate::game::{Event, Front, Game, Order, Rulebook};
use crate::scenario::{Domain, Kind, Place, Player, Scenario};
use crate::sim::{Halt, Lineup};
use crate::sorting::Arrange;
use serde::{Deserialize, Serialize};

const MOST_CAMPAIGNS: usize = 2000;
/// A large matrix is watched for fewer, which come to about so many boxes.
const BOXES: usize = 60_000;
const SLOW_SHARE: usize = 10;

/// How much something was done, of the times that it could have been.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Rate {
    done: f64,
    chances: f64,
}

impl Rate {
    fn count(&mut self, done: impl Into<f64>) {
        self.done += done.into();
        self.chances += 1.0;
    }

    pub fn share(self) -> Option<f64> {
        (self.chances > 0.0).then(|| self.done / self.chances)
    }
}

/// One side's.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Habits {
    /// The columns' shares of the troops at set-up, from the largest down.
    pub split: Vec<Rate>,
    /// By column, how often it had the most.
    pub main_body: Vec<Rate>,
    pub bluffs: Rate,
    pub withdrawals: Rate,
    pub troop_shifts: Rate,
    pub phony_shifts: Rate,
    pub rests: Rate,
}

pub(super) fn campaigns_to_watch(scenario: &Scenario) -> usize {
    (BOXES / scenario.matrix.boxes()).min(MOST_CAMPAIGNS)
}

/// By player. Fewer campaigns are watched if they are `slow`.
pub(super) fn watch(lineup: &Lineup, slow: bool) -> Result<Vec<Habits>, Halt> {
    let scenario = lineup.scenario;
    let usual = campaigns_to_watch(scenario);
    let campaigns = if slow { usual.div_ceil(SLOW_SHARE) } else { usual };
    let columns = vec![Rate::default(); scenario.matrix.width()];
    let blank = Habits { split: columns.clone(), main_body: columns, ..Habits::default() };
    let mut habits = vec![blank; scenario.sides.len()];
    let book = Rulebook::new(scenario);
    let mut game = Game::new(&book);
    game.keep_events();
    lineup.deal(&mut game, campaigns, Key::default().named("account"), |table, game, _| {
        // The game as the last turn began, and how many events it had then.
        let mut last: Option<(Game, usize)> = None;
        table.play_watched(game, |game| {
            for (player, habits) in scenario.players().zip(&mut habits) {
                match &last {
                    None => habits.note_set_up(game, player),
                    Some((dawn, told)) => {
                        game.events()[*told..].iter().for_each(|event| habits.note(event, dawn, player))
                    }
                }
            }
            last = Some((game.snapshot(), game.events().len()));
        })
    })?;
    Ok(habits)
}

impl Habits {
    fn note_set_up(&mut self, game: &Game, player: Player) {
        let view = game.view(player);
        let front = |line, column| Front { place: Place::new(line, column), domain: Domain::Ground };
        let strength = |column| (0..view.turns()).map(|line| view.strength(view.counters(front(line, column)))).sum();
        let mut strengths: Vec<f64> = (0..view.columns()).map(strength).collect();
        let total = strengths.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let most = strengths.iter().copied().fold(0.0, f64::max);
        let ties = strengths.iter().filter(|&&strength| strength == most).count() as f64;
        for (rate, &strength) in self.main_body.iter_mut().zip(&strengths) {
            rate.count(f64::from(strength == most) / ties);
        }
        strengths.arrange_by(|one, other| other.total_cmp(one));
        self.split.iter_mut().zip(strengths).for_each(|(rate, strength)| rate.count(strength / total));
    }

    fn note(&mut self, event: &Event, dawn: &Game, player: Player) {
        let view = dawn.view(player);
        match *event {
            Event::Orders { front, orders } if !view.counters(front).is_empty() => {
                let fights = orders[view.coalition().index()] == Order::Fight;
                if view.counters(front).meets(view.all(Kind::Combat)) {
                    self.withdrawals.count(!fights);
                } else if view.allied_estimate(front).combat == 0.0 {
                    self.bluffs.count(fights);
                }
            }
            Event::Moved { player: mover, from, to: Some(to), battle_move, journey: Some(journey) }
                if mover == player =>
            {
                let shifted = to.column != from.place.column;
                match view.face(journey.counter).kind {
                    Kind::Combat => {
                        self.troop_shifts.count(shifted);
                        if battle_move {
                            self.rests.count(journey.steps > 1);
                        }
                    }
                    Kind::Phony => self.phony_shifts.count(shifted),
                    Kind::General => {}
                }
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::Lab;

    fn habits_of(commander: &str) -> Habits {
        let scenario = Scenario::built_in("standard").unwrap();
        let lab = Lab::for_tests(&scenario, commander);
        lab.habits(&lab.cast(&scenario).unwrap()).unwrap().remove(0)
    }

    #[test]
    fn a_script_shows_the_habits_that_it_was_written_with() {
        let mass = habits_of("mass:columns=2");
        let split: Vec<_> = mass.split.iter().filter_map(|rate| rate.share()).collect();
        assert_eq!(split, [0.5, 0.5, 0.0]);
        let never = [mass.bluffs, mass.withdrawals, mass.troop_shifts, mass.phony_shifts, mass.rests];
        assert_eq!(never.map(Rate::share), [Some(0.0); 5]);

        let random = habits_of("random");
        for rate in [random.bluffs, random.withdrawals] {
            assert!((rate.share().unwrap() - 0.5).abs() < 0.03);
        }
    }
}
