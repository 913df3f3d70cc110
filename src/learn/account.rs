//! What each side learnt, in plain words, from watching it play.

use crate::commander::{Policy, Table, trained};
use crate::dice::Key;
use crate::game::{Event, Foul, Front, Game, Luck, Order, Rulebook};
use crate::scenario::{Domain, Kind, Line, Place, Player, Scenario};
use std::sync::Arc;

/// About so many boxes are watched: 2,000 standard campaigns.
const BOXES: usize = 60_000;
/// A habit kept this often is no mix at all.
const ALL_BUT_ALWAYS: f64 = 0.97;

/// How often something was done, of the times that it could have been.
#[derive(Clone, Copy, Default)]
struct Rate {
    done: f64,
    chances: f64,
}

impl Rate {
    fn count(&mut self, done: bool) {
        self.done += f64::from(done);
        self.chances += 1.0;
    }

    fn share(self) -> Option<f64> {
        (self.chances > 0.0).then(|| self.done / self.chances)
    }
}

#[derive(Clone, Default)]
struct Habits {
    /// Summed over campaigns: the columns' shares of the troops at set-up, from the largest down.
    by_size: Vec<f64>,
    /// How often each column had the most.
    main_effort: Vec<f64>,
    bluffs: Rate,
    withdrawals: Rate,
    troop_shifts: Rate,
    phony_shifts: Rate,
    rests: Rate,
}

/// A paragraph for each side.
pub(crate) fn account(scenario: &Scenario, policies: &[Arc<Policy>]) -> Vec<String> {
    let Ok(habits) = watch(scenario, policies) else { return Vec::new() };
    scenario.sides.iter().zip(habits).map(|(side, habits)| habits.describe(&side.name, scenario)).collect()
}

fn campaigns(scenario: &Scenario) -> u64 {
    (BOXES / scenario.matrix.boxes()).min(2000) as u64
}

fn watch(scenario: &Scenario, policies: &[Arc<Policy>]) -> Result<Vec<Habits>, Foul> {
    let zeros = vec![0.0; scenario.matrix.width()];
    let blank = Habits { by_size: zeros.clone(), main_effort: zeros, ..Habits::default() };
    let mut habits = vec![blank; scenario.sides.len()];
    let (book, recruiter) = (Rulebook::new(scenario), trained(policies.to_vec()));
    let mut game = Game::new(&book);
    game.keep_events();
    for training in 0..policies.len() {
        let commanders = scenario.players().map(|seat| recruiter.recruit(scenario, seat, training));
        let mut table = Table::new(commanders.collect::<Result<_, _>>()?);
        for campaign in (0..campaigns(scenario)).skip(training).step_by(policies.len()) {
            game.reset(Luck::keyed(Key::default().named("account").with(campaign)));
            table.play_until(&mut game, Line::new(0))?;
            scenario.players().zip(&mut habits).for_each(|(player, habits)| habits.note_set_up(&game, player));
            while !game.is_over() {
                let (dawn, told) = (game.clone(), game.events().len());
                game.play(&mut table, Some(Line::new(dawn.view(Player::new(0)).line().index() + 1)))?;
                for (player, habits) in scenario.players().zip(&mut habits) {
                    game.events()[told..].iter().for_each(|event| habits.note(event, &dawn, player));
                }
            }
        }
    }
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
        for (column, &strength) in strengths.iter().enumerate() {
            self.main_effort[column] += f64::from(strength == most) / ties;
        }
        strengths.sort_by(|one, other| other.total_cmp(one));
        self.by_size.iter_mut().zip(strengths).for_each(|(sum, strength)| *sum += strength / total);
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

    fn describe(&self, name: &str, scenario: &Scenario) -> String {
        let percent = |share: f64| format!("{:.0}%", 100.0 * share);
        let mean = |sum: &f64| percent(sum / campaigns(scenario) as f64);
        let mut sentences = Vec::new();
        if self.by_size.len() > 1 {
            let split: Vec<String> = self.by_size.iter().map(mean).collect();
            let columns = scenario.matrix.columns.iter().zip(&self.main_effort);
            let efforts = columns.clone().map(|(column, times)| format!("{} {}", column.name, mean(times)));
            sentences.push(format!("{name}: the army splits about {}, largest share first.", split.join(" / ")));
            sentences.push(
                match columns.clone().find(|(_, times)| **times > ALL_BUT_ALWAYS * campaigns(scenario) as f64) {
                    Some((column, _)) => format!("Its main body all but always starts in {}.", column.name),
                    None => format!("Where its main body starts: {}.", efforts.collect::<Vec<_>>().join(", ")),
                },
            );
        }
        let habits = [
            (self.withdrawals, "Facing the enemy with troops, it withdraws", "of the time"),
            (self.bluffs, "With no troops in the box, it bluffs", "of the time"),
            (self.troop_shifts, "Its troops shift column on", "of their moves"),
            (self.phony_shifts, "Its phonies shift on", "of theirs"),
            (self.rests, "After a battle", "of its troops drop back to rest"),
        ];
        let told = habits
            .iter()
            .filter_map(|(rate, before, after)| Some(format!("{before} {} {after}.", percent(rate.share()?))));
        sentences.extend(told);
        if self.by_size.len() == 1 {
            sentences.insert(0, format!("{name}: the army has one column to hold."));
        }
        sentences.join(" ")
    }
}
