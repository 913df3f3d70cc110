//! What to order in each box of the line, and where to move from it.

use super::Decision;
use super::trials::{Adviser, Candidate, Matter, Sightings, Survey, Trial};
use crate::game::{Face, Foul, Front, Game, Order, View};
use crate::scenario::{CounterSet, Place, Player, PlayerSet};
use crate::sim::score_parts;
use crate::study::forecast::dealer::{Counts, Deal};
use crate::study::forecast::plans::Plan;
use crate::study::forecast::script::Script;

/// A stack of the side's on the line, and its counters in classes that can't be told apart.
struct Stack {
    front: Front,
    classes: Vec<CounterSet>,
}

fn stacks(view: &View) -> Vec<Stack> {
    let places = view.matrix().order.iter().map(|&column| Place { line: view.line(), column });
    let fronts = view.domains().iter().flat_map(|&domain| places.clone().map(move |place| Front { place, domain }));
    let stack = |front| {
        let (counters, face) = (view.counters(front), |counter| Face { counter: None, ..view.face(counter) });
        let class = |counter| counters.iter().filter(|&other| face(other) == face(counter)).collect::<CounterSet>();
        let firsts = counters.iter().filter(|&counter| class(counter).first() == Some(counter));
        Stack { front, classes: firsts.map(class).collect() }
    };
    fronts.map(stack).filter(|stack| !stack.classes.is_empty()).collect()
}

pub(super) struct BoxAdviser {
    side: Player,
    /// As in [`Advice`](super::Advice).
    switches: Option<bool>,
    stacks: Vec<Stack>,
}

impl BoxAdviser {
    pub fn new(view: &View, switches: Option<bool>) -> Self {
        BoxAdviser { side: view.player(), switches, stacks: stacks(view) }
    }

    fn script<'a>(&self, stack: usize, order: Order, plan: Option<&'a Plan>) -> Script<'a> {
        let orders = Some((PlayerSet::of(self.side), order));
        let loyalty = self.switches.map(|switches| (self.side, switches));
        Script { front: self.stacks[stack].front, orders, loyalty, mover: Some(self.side), plan, ..Script::default() }
    }

    /// Plays a deal with each order that the side gets to give in a box, and shows `note` the move that followed.
    fn with_each_order(
        &self,
        deal: &mut Deal,
        stack: usize,
        surveys: bool,
        mut note: impl FnMut(&mut Deal, Order, &Script, Option<Decision>, &Game) -> Result<(), Foul>,
    ) -> Result<(), Foul> {
        for order in [Order::Withdraw, Order::Fight] {
            let mut script = Script { surveys, ..self.script(stack, order, None) };
            let game = deal.play(&mut script)?;
            let decision = script.seen.battle_moves.map(|battle| match (battle, script.seen.inclination, order) {
                (true, ..) => Decision::MoveAfterBattle,
                (_, None, _) => Decision::Move,
                (_, _, Order::Withdraw) => Decision::MoveAfterWithdrawing,
                (_, _, Order::Fight) => Decision::MoveAfterStanding,
            });
            note(deal, order, &script, decision, &game)?;
            if script.seen.inclination.is_none() {
                break;
            }
        }
        Ok(())
    }
}

impl Adviser for BoxAdviser {
    fn survey(&self, deal: &mut Deal, survey: &mut Survey) -> Result<(), Foul> {
        for (stack, Stack { classes, .. }) in self.stacks.iter().enumerate() {
            let size: usize = classes.iter().map(|class| class.len()).sum();
            self.with_each_order(deal, stack, true, |_, order, Script { seen, .. }, decision, _| {
                if let Some(inclination) = seen.inclination {
                    survey.note(
                        Matter { stack, decision: Decision::Order },
                        Candidate::Order { fight: order == Order::Fight },
                        Sightings { own: (order == inclination).into(), open: 1 },
                    );
                }
                let Some(decision) = decision else { return Ok(()) };
                let plain = seen.plain_plans.iter().map(|plan| (plan, Sightings { own: 0, open: 1 }));
                for (plan, sightings) in plain.chain([(&seen.own_plan, Sightings { own: 1, open: 0 })]) {
                    let plan = plan.tidied(classes);
                    if plan.moves.len() == size {
                        survey.note(Matter { stack, decision }, Candidate::Plan(plan), sightings);
                    }
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    fn try_out(&self, deal: &mut Deal, trials: &[Trial], moves_too: bool, counts: &mut Counts) -> Result<(), Foul> {
        let score = |game: &Game| score_parts(&game.outcome(), self.side);
        for stack in 0..self.stacks.len() {
            let find = |decision| trials.iter().find(|trial| trial.matter == Matter { stack, decision });
            let mut by_order = Vec::new();
            self.with_each_order(deal, stack, false, |deal, order, _, decision, game| {
                by_order.push(score(game));
                let Some(trial) = decision.and_then(find).filter(|_| moves_too) else { return Ok(()) };
                let plans = trial.candidates.iter().filter_map(|(candidate, _)| match candidate {
                    Candidate::Plan(plan) => Some(plan),
                    Candidate::Declare { .. } | Candidate::Order { .. } => None,
                });
                let scores = plans.map(|plan| Ok(score(&deal.play(&mut self.script(stack, order, Some(plan)))?)));
                trial.file(&scores.collect::<Result<Vec<_>, Foul>>()?, deal.training, counts);
                Ok(())
            })?;
            if let (Some(trial), &[withdraw, fight]) = (find(Decision::Order), &by_order[..]) {
                trial.file_answers([withdraw, fight], deal.training, counts);
            }
        }
        Ok(())
    }

    fn front(&self, matter: Matter) -> Option<Front> {
        Some(self.stacks[matter.stack].front)
    }
}
