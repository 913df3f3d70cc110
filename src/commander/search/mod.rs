//! `search`: tries a trained policy's likeliest choices in worlds sampled from its view, and leans towards those that
//! do better.

mod choice;
mod trial;

use super::{Commander, Recruiter, Table};
use crate::belief::Imagination;
use crate::dice::{Dice, Key};
use crate::game::{Attention, Foul, Front, Game, Luck, Moves, Order, Question, View};
use crate::scenario::{Line, Player, Scenario};
use choice::{Choice, Forced, Shortlist};
use std::sync::Arc;
use trial::Trial;

/// The most campaigns that it plays out for one decision.
const DEFAULT_SIMULATIONS: u64 = 128;
/// How often the policy is asked, to find its likeliest choices; fewer, if there are fewer simulations.
const DRAWS: u64 = 24;
/// Playing a world out costs less than imagining one, so each is played this often.
const PLAYS_OF_A_WORLD: u64 = 4;
/// Worlds are drawn in at most this many batches, each with its own chain and its own guess at any secrets.
const BATCHES: u64 = 3;
/// The most campaigns that it watches to learn the others' habits. It watches two for each simulation.
const MOST_WATCHED: u64 = 2_000;

struct Staff {
    policies: Arc<dyn Recruiter>,
    simulations: u64,
}

/// Recruits commanders that take their choices from these `policies`, and play out campaigns with them.
pub(super) fn search(policies: Arc<dyn Recruiter>, simulations: Option<u64>) -> Arc<dyn Recruiter> {
    Arc::new(Staff { policies, simulations: simulations.unwrap_or(DEFAULT_SIMULATIONS) })
}

impl Recruiter for Staff {
    fn recruit(&self, scenario: &Scenario, seat: Player, training: usize) -> Result<Box<dyn Commander>, Foul> {
        let mut search = Search {
            policy: self.policies.recruit(scenario, seat, training)?,
            players: Players {
                policies: self.policies.clone(),
                seat,
                training,
                blind: scenario.has_secrets_from(seat),
            },
            imagination: Imagination::new(scenario, seat),
            simulations: self.simulations,
        };
        search.study_the_others()?;
        Ok(Box::new(search))
    }

    fn trainings(&self) -> usize {
        self.policies.trainings()
    }
}

/// Who plays out imagined campaigns.
struct Players {
    policies: Arc<dyn Recruiter>,
    seat: Player,
    training: usize,
    /// Whether the others were trained on secrets, in which case the seat's own policy must take their parts.
    blind: bool,
}

impl Players {
    fn table(&self, scenario: &Scenario) -> Result<Table, Foul> {
        let teacher = |player| if self.blind { self.seat } else { player };
        let recruit = |player| self.policies.understudy(scenario, player, teacher(player), self.training);
        Ok(Table::new(scenario.players().map(recruit).collect::<Result<_, _>>()?))
    }
}

struct Search {
    policy: Box<dyn Commander>,
    players: Players,
    imagination: Imagination,
    simulations: u64,
}

impl Search {
    fn study_the_others(&mut self) -> Result<(), Foul> {
        let books = self.imagination.books.clone();
        let campaigns = (2 * self.simulations).min(MOST_WATCHED) / books.len() as u64;
        for (guess, book) in (0..).zip(&books).filter(|_| campaigns > 0) {
            let (mut table, mut game) = (self.players.table(book.scenario())?, Game::new(book));
            game.keep_events();
            for campaign in 0..campaigns {
                game.reset(Luck::keyed(Key::new(guess).named("habits").with(campaign)));
                table.play(&mut game)?;
                for other in book.scenario().players().filter(|&other| other != self.players.seat) {
                    self.imagination.habits[other.index()].watch_play(book, &game, other);
                }
            }
        }
        Ok(())
    }

    fn draw(&mut self, mut ask: impl FnMut(&mut dyn Commander) -> Result<Choice, Foul>) -> Result<Shortlist, Foul> {
        let draws = (0..DRAWS.min(self.simulations)).map(|_| ask(&mut *self.policy));
        Ok(Shortlist::of(draws.collect::<Result<_, _>>()?))
    }

    /// Every choice meets the same worlds and the same luck.
    fn choose(&self, view: &View, shortlist: Shortlist, dice: &mut Dice) -> Result<Choice, Foul> {
        let mut trial = Trial::new(shortlist);
        let (rounds, next_turn) = (trial.rounds_in(self.simulations), Line::new(view.line().index() + 1));
        let worlds = rounds.div_ceil(PLAYS_OF_A_WORLD);
        let batches = BATCHES.min(worlds.div_ceil(PLAYS_OF_A_WORLD));
        for batch in 0..batches {
            if crate::interrupt::requested() || batch > 0 && trial.is_settled() {
                break;
            }
            let worlds = self.imagination.worlds(view, ((worlds + batch) / batches) as usize, dice);
            let mut table = self.players.table(worlds.book.scenario())?;
            for world in worlds.games(view) {
                for _ in 0..PLAYS_OF_A_WORLD.min(rounds - trial.rounds()) {
                    let luck = Luck::keyed(Key::new(dice.bits()));
                    trial.hold_round(|choice| {
                        let mut game = world.clone();
                        game.reroll(luck);
                        table.take_command(&game)?;
                        game.play(&mut Forced::new(&mut table, view.player(), choice), Some(next_turn))?;
                        game.play_quickly(&mut table, None)?;
                        Ok(trial::worth(&game, view.player()))
                    })?;
                }
                if crate::interrupt::requested() {
                    return Ok(trial.choose(dice));
                }
            }
        }
        Ok(trial.choose(dice))
    }
}

impl Commander for Search {
    fn begin(&mut self, view: &View, dice: &mut Dice) -> Result<(), Foul> {
        self.policy.begin(view, dice)
    }

    fn deploy(&mut self, view: &View, moves: &mut Moves, dice: &mut Dice) -> Result<(), Foul> {
        let mut shortlist =
            self.draw(|policy| Ok(Choice::Moves(moves.rehearse(|moves| policy.deploy(view, moves, dice))?)))?;
        if let Some(route) = moves.straight_on().filter(|&route| moves.allowed(route) == moves.hand()) {
            shortlist.add(Choice::Moves(vec![(moves.hand(), route)]));
        }
        self.choose(view, shortlist, dice)?.write(moves);
        Ok(())
    }

    fn order(&mut self, view: &View, front: Front, dice: &mut Dice) -> Result<Order, Foul> {
        let mut shortlist = self.draw(|policy| policy.order(view, front, dice).map(Choice::Order))?;
        [Order::Fight, Order::Withdraw].into_iter().for_each(|order| shortlist.add(Choice::Order(order)));
        Ok(Order::fight_if(self.choose(view, shortlist, dice)? == Choice::Order(Order::Fight)))
    }

    fn answer(&mut self, view: &View, question: &Question, dice: &mut Dice) -> Result<u32, Foul> {
        let mut shortlist = self.draw(|policy| policy.answer(view, question, dice).map(Choice::Answer))?;
        // These can decide a campaign, and are asked seldom.
        if matches!(question, Question::Loyalty | Question::Reconnoitre { .. }) {
            question.answers().for_each(|answer| shortlist.add(Choice::Answer(answer)));
        }
        Ok(self.choose(view, shortlist, dice)?.answer_to(question).unwrap_or(*question.answers().start()))
    }

    fn attention(&self) -> Attention {
        Attention { record: true, ..self.policy.attention() }
    }
}
