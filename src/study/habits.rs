//! How each side plays, from watching it.

use crate::commander::Table;
use crate::dice::{Dice, Key};
use crate::game::{Attention, Event, Foul, Front, Game, Moves, Order, Question, Rulebook, Seats, View};
use crate::scenario::{Domain, Kind, Line, Place, Player, Scenario};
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
    /// The same two at sea. The others are all of the ground.
    #[serde(default)]
    pub naval_bluffs: Rate,
    #[serde(default)]
    pub naval_withdrawals: Rate,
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
        table.play_until(game, Line::new(0))?;
        scenario.players().zip(&mut habits).for_each(|(player, habits)| habits.note_set_up(&game.view(player)));
        game.play(&mut Onlooker { table, habits: &mut habits }, None)?;
        for event in game.events() {
            if let Event::Moved { player, from, to: Some(to), battle_move, journey: Some(journey) } = *event
                && from.domain == Domain::Ground
            {
                let kind = scenario.side(player).force_of(journey.counter).kind;
                let rests = battle_move.then_some(journey.steps > 1);
                habits[player.index()].note_move(kind, to.column != from.place.column, rests);
            }
        }
        Ok(())
    })?;
    Ok(habits)
}

/// Sees each order as it is written, and so after the turn's switches and cards.
struct Onlooker<'a> {
    table: &'a mut Table,
    habits: &'a mut [Habits],
}

impl Seats for Onlooker<'_> {
    fn attention(&self, player: Player) -> Attention {
        self.table.attention(player)
    }

    fn deploy(&mut self, view: &View, moves: &mut Moves, dice: &mut Dice) -> Result<(), Foul> {
        self.table.deploy(view, moves, dice)
    }

    fn order(&mut self, view: &View, front: Front, dice: &mut Dice) -> Result<Order, Foul> {
        let order = self.table.order(view, front, dice)?;
        self.habits[view.player().index()].note_order(view, front, order);
        Ok(order)
    }

    fn answer(&mut self, view: &View, question: &Question, dice: &mut Dice) -> Result<u32, Foul> {
        self.table.answer(view, question, dice)
    }
}

impl Habits {
    /// It goes by the troops, or by the fleet of a side that has none.
    fn note_set_up(&mut self, view: &View) {
        let by_column = |domain| -> Vec<f64> {
            let stack = |line, column| view.counters(Front { place: Place::new(line, column), domain });
            let strength = |column| (0..view.turns()).map(|line| view.strength(stack(line, column))).sum();
            (0..view.columns()).map(strength).collect()
        };
        let mut armies = [Domain::Ground, Domain::Naval].into_iter().map(by_column);
        let Some(mut strengths) = armies.find(|strengths| strengths.iter().any(|&strength| strength > 0.0)) else {
            return;
        };
        let (total, most) = (strengths.iter().sum::<f64>(), strengths.iter().copied().fold(0.0, f64::max));
        let ties = strengths.iter().filter(|&&strength| strength == most).count() as f64;
        for (rate, &strength) in self.main_body.iter_mut().zip(&strengths) {
            rate.count(f64::from(strength == most) / ties);
        }
        strengths.arrange_by(|one, other| other.total_cmp(one));
        self.split.iter_mut().zip(strengths).for_each(|(rate, strength)| rate.count(strength / total));
    }

    fn note_order(&mut self, view: &View, front: Front, order: Order) {
        let (withdrawals, bluffs) = match front.domain {
            Domain::Ground => (&mut self.withdrawals, &mut self.bluffs),
            Domain::Naval => (&mut self.naval_withdrawals, &mut self.naval_bluffs),
        };
        if view.counters(front).meets(view.all(Kind::Combat)) {
            withdrawals.count(order == Order::Withdraw);
        } else if view.allied_estimate(front).combat == 0.0 {
            bluffs.count(order == Order::Fight);
        }
    }

    /// Only a move after a battle has anything to say of `rests`.
    fn note_move(&mut self, kind: Kind, shifted: bool, rests: Option<bool>) {
        match kind {
            Kind::Combat => {
                self.troop_shifts.count(shifted);
                rests.into_iter().for_each(|rests| self.rests.count(rests));
            }
            Kind::Phony => self.phony_shifts.count(shifted),
            Kind::General => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::Lab;

    fn habits_in(scenario: &Scenario, commander: &str) -> Vec<Habits> {
        let lab = Lab::for_tests(scenario, commander);
        lab.habits(&lab.cast(scenario).unwrap()).unwrap()
    }

    fn habits_of(commander: &str) -> Habits {
        habits_in(&Scenario::built_in("standard").unwrap(), commander).remove(0)
    }

    #[test]
    fn troops_that_a_card_has_just_brought_are_no_bluff() {
        let scenario = Scenario::from_toml(
            "format = 1
            name = 'Levy'
            matrix = { turns = 1, columns = ['A'] }
            cards.levy = { kind = 'reinforcement', count = 2, figures = 500 }
            sides.blue = { phonies = 1, forces.line = { count = 0, figures = 100 } }
            sides.red.forces.line.figures = 100",
        );
        let blue = habits_in(&scenario.unwrap(), "spread").remove(0);
        assert_eq!([blue.bluffs, blue.withdrawals, blue.split[0]].map(Rate::share), [None, Some(0.0), None]);
    }

    #[test]
    fn orders_at_sea_are_counted_apart() {
        let scenario = Scenario::from_toml(
            "format = 1
            name = 'Coast'
            matrix = { turns = 1, columns = ['A'] }
            rules.shared_fleets.columns = ['A']
            sides.blue = { phonies = 1, forces.fleet = { figures = 100, naval = true } }
            sides.red.forces = { line.figures = 100, fleet = { figures = 100, naval = true } }",
        );
        let blue = habits_in(&scenario.unwrap(), "spread").remove(0);
        let rates = [blue.withdrawals, blue.bluffs, blue.naval_withdrawals, blue.naval_bluffs];
        assert_eq!(rates.map(Rate::share), [None, Some(1.0), Some(0.0), None]);
    }

    #[test]
    fn a_side_that_switches_is_not_credited_with_its_enemys_orders() {
        let scenario = Scenario::built_in("italian-wars").unwrap();
        let specs = ["random:withdraw=never", "random", "random", "random"].map(|spec| spec.parse().unwrap());
        let lab = Lab::for_tests(&scenario, "random");
        let habits = lab.habits(&lab.cast_of(&scenario, &specs).unwrap()).unwrap();
        assert_eq!(habits[0].withdrawals.share(), Some(0.0));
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
