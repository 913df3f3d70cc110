//! Whether a side should switch coalition, what it should order in each box of the line, and where it should move.
//!
//! A first round of campaigns finds what the side's commander does, and so which choices to try. A second round, on
//! other luck, plays each choice out on the same deals.

use super::dealer::{Counts, Deal, Dealer};
use super::mix;
use super::plans::Plan;
use super::script::Script;
use crate::game::{Face, Foul, Front, Game, Luck, Order, View};
use crate::scenario::{CounterSet, Line, Place, Player, PlayerSet};
use crate::sim::{Halt, SCORE, score_parts};
use crate::sorting::Arrange;
use crate::stats::{Confidence, Estimate};
use std::collections::BTreeMap;

const MOST_SURVEYED: u64 = 1_000;
/// How many of the commander's own ways to move are tried, besides the plain ones.
const OWN_PLANS: usize = 4;
/// A move has many more choices than an order, so they are tried on only one campaign in this many.
const MOVES_TRIED_ON: u64 = 3;
/// A move is advised on only if it comes up at least once in this many campaigns, given the order.
const RAREST: u64 = 20;

pub(crate) struct Advice {
    pub side: Player,
    /// With declarations still to come, whether its orders and moves assume that it switches coalition.
    pub switches: Option<bool>,
    /// In the order of play.
    pub questions: Vec<Question>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Decision {
    Loyalty,
    Order,
    /// A move out of a box in which the side gives no order.
    Move,
    MoveAfterWithdrawing,
    /// After ordering fight, when no battle followed.
    MoveAfterStanding,
    MoveAfterBattle,
}

pub(crate) struct Question {
    /// None for loyalty.
    pub front: Option<Front>,
    pub decision: Decision,
    /// The best first.
    pub choices: Vec<Choice>,
}

pub(crate) struct Choice {
    pub action: Action,
    /// On how many faces of a die to make it.
    pub faces: u32,
    pub score: Estimate,
    /// How far it falls short of the best, on the same luck.
    pub cost: Estimate,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Declare {
        switch: bool,
    },
    Order(Order),
    /// Each counter as it stands in the position, its box, and its [steps](crate::game::Route::steps).
    Moves(Vec<(Face, Place, i32)>),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Candidate {
    Declare { switch: bool },
    Order { fight: bool },
    Plan(Plan),
}

/// A stack of the side's on the line, and its counters in classes that can't be told apart.
struct Stack {
    front: Front,
    classes: Vec<CounterSet>,
}

/// For each stack and decision: how often each candidate was the commander's own, and how often it was open.
type Survey = BTreeMap<(Option<usize>, Decision), BTreeMap<Candidate, [u64; 2]>>;

/// A decision that is to be tried out.
struct Trial {
    stack: Option<usize>,
    decision: Decision,
    /// With how often the commander chose each.
    candidates: Vec<(Candidate, f64)>,
}

impl Trial {
    /// Puts the scores for no and yes, to fighting or to switching, in the order of the candidates.
    fn arrange(&self, [no, yes]: [i64; 2]) -> Vec<i64> {
        let is_yes =
            |it: &Candidate| matches!(it, Candidate::Order { fight: true } | Candidate::Declare { switch: true });
        self.candidates.iter().map(|(candidate, _)| if is_yes(candidate) { yes } else { no }).collect()
    }
}

struct Adviser {
    side: Player,
    /// The turn, if it is to advise on the declaration.
    declarations: Option<Line>,
    /// As in [`Advice`].
    switches: Option<bool>,
    stacks: Vec<Stack>,
}

pub(super) fn advise(dealer: &Dealer, side: Player, campaigns: u64) -> Result<Advice, Halt> {
    let setting = dealer.setting(0);
    let game = setting.deal(Luck::default());
    let (view, is_open) = (game.view(side), !game.is_over());
    let diplomacy = view.rules().diplomacy.filter(|rule| rule.switching && is_open && !dealer.position.at_orders);

    // The boxes come second, since who is an enemy there depends on the declaration.
    let adviser = Adviser { side, declarations: Some(view.line()), switches: None, stacks: Vec::new() };
    let can_pay = diplomacy.is_some_and(|rule| view.points(side) >= rule.switch_cost);
    let mut questions = if can_pay { ask(dealer, &adviser, &view, campaigns)? } else { Vec::new() };
    let commonest = questions.iter().flat_map(|question| &question.choices).rev().max_by_key(|choice| choice.faces);
    let switches = diplomacy.map(|_| commonest.is_some_and(|it| it.action == Action::Declare { switch: true }));
    let adviser =
        Adviser { side, declarations: None, switches, stacks: if is_open { stacks(&view) } else { Vec::new() } };
    questions.extend(ask(dealer, &adviser, &view, campaigns)?);
    Ok(Advice { side, switches, questions })
}

fn ask(dealer: &Dealer, adviser: &Adviser, view: &View, campaigns: u64) -> Result<Vec<Question>, Halt> {
    let (surveyed, mut survey) = (campaigns.min(MOST_SURVEYED), Survey::new());
    let merge = |part: Survey| {
        for (question, candidates) in part {
            for (candidate, [own, open]) in candidates {
                let counts = survey.entry(question).or_default().entry(candidate).or_default();
                *counts = [counts[0] + own, counts[1] + open];
            }
        }
    };
    dealer.deal(0..surveyed, |deal, survey| adviser.survey(deal, survey), merge)?;
    let trials: Vec<Trial> =
        survey.into_iter().filter_map(|(question, seen)| shortlist(question, seen, surveyed)).collect();

    let (mut counts, last_for_moves) = (Counts::default(), surveyed + campaigns.div_ceil(MOVES_TRIED_ON));
    let try_out =
        |deal: &mut Deal, counts: &mut Counts| adviser.try_out(deal, &trials, deal.campaign < last_for_moves, counts);
    dealer.deal(surveyed..surveyed + campaigns, try_out, |part| counts.merge(&part))?;
    Ok(trials.iter().enumerate().filter_map(|(index, trial)| adviser.judge(view, index, trial, &counts)).collect())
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

/// The commander's commonest choices, and the plain ones that were nearly always open.
fn shortlist(
    (stack, decision): (Option<usize>, Decision),
    seen: BTreeMap<Candidate, [u64; 2]>,
    surveyed: u64,
) -> Option<Trial> {
    let asked: u64 = seen.values().map(|counts| counts[0]).sum();
    let mut candidates: Vec<_> = seen.into_iter().collect();
    candidates.arrange_by_key(|(_, [own, _])| std::cmp::Reverse(*own));
    let wanted = |(rank, (_, [own, open])): &(usize, (_, [u64; 2]))| *rank < OWN_PLANS && *own > 0 || 2 * open > asked;
    let candidates =
        candidates.into_iter().enumerate().filter(wanted).map(|(_, (candidate, [own, _]))| (candidate, own as f64));
    (asked * RAREST >= surveyed).then(|| Trial { stack, decision, candidates: candidates.collect() })
}

impl Adviser {
    fn script<'a>(&self, stack: usize, order: Order, plan: Option<&'a Plan>) -> Script<'a> {
        let orders = Some((PlayerSet::of(self.side), order));
        let loyalty = self.switches.map(|switches| (self.side, switches));
        Script { front: self.stacks[stack].front, orders, loyalty, mover: Some(self.side), plan, ..Script::default() }
    }

    /// Plays a deal with the side loyal and then not, if it gets to choose. Gives its score with each, and whether its
    /// commander would have switched.
    fn with_each_declaration(&self, deal: &mut Deal) -> Result<Option<([i64; 2], bool)>, Foul> {
        let Some(line) = self.declarations else { return Ok(None) };
        let (front, mut scores, mut own) =
            (Front { place: Place::new(line.index(), 0), ..Front::default() }, [0; 2], false);
        for switch in [false, true] {
            let mut script = Script { front, loyalty: Some((self.side, switch)), ..Script::default() };
            scores[usize::from(switch)] = score_parts(&deal.play(&mut script)?.outcome(), self.side);
            let Some(would_switch) = script.seen.would_switch else { return Ok(None) };
            own = would_switch;
        }
        Ok(Some((scores, own)))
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

    fn survey(&self, deal: &mut Deal, survey: &mut Survey) -> Result<(), Foul> {
        let mut note = |question, candidate, [own, open]: [bool; 2]| {
            let counts = survey.entry(question).or_default().entry(candidate).or_default();
            *counts = [counts[0] + u64::from(own), counts[1] + u64::from(open)];
        };
        if let Some((_, own)) = self.with_each_declaration(deal)? {
            for switch in [false, true] {
                note((None, Decision::Loyalty), Candidate::Declare { switch }, [switch == own, true]);
            }
        }
        for (stack, Stack { classes, .. }) in self.stacks.iter().enumerate() {
            self.with_each_order(deal, stack, true, |_, order, Script { seen, .. }, decision, _| {
                let mut count = |decision, candidate, counts| note((Some(stack), decision), candidate, counts);
                if let Some(inclination) = seen.inclination {
                    count(
                        Decision::Order,
                        Candidate::Order { fight: order == Order::Fight },
                        [order == inclination, true],
                    );
                }
                if let Some(decision) = decision {
                    let whole =
                        |plan: &Plan| plan.moves.len() == classes.iter().map(|class| class.len()).sum::<usize>();
                    let plans =
                        [(&seen.own_plan, true)].into_iter().chain(seen.plain_plans.iter().map(|plan| (plan, false)));
                    for (plan, own) in
                        plans.map(|(plan, own)| (plan.tidied(classes), own)).filter(|plan| whole(&plan.0))
                    {
                        count(decision, Candidate::Plan(plan), [own, !own]);
                    }
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    fn try_out(&self, deal: &mut Deal, trials: &[Trial], moves_too: bool, counts: &mut Counts) -> Result<(), Foul> {
        let training = deal.training;
        let score = |game: &Game| score_parts(&game.outcome(), self.side);
        // A candidate's score is filed with itself, and its lead over another with that one.
        let mut file = |trial: usize, scores: &[i64]| {
            for (one, score) in scores.iter().enumerate() {
                for (other, rival) in scores.iter().enumerate().skip(one) {
                    counts.add([trial, one, other], training, if one == other { *score } else { score - rival });
                }
            }
        };
        if let Some(trial) = trials.iter().position(|trial| trial.decision == Decision::Loyalty)
            && let Some((scores, _)) = self.with_each_declaration(deal)?
        {
            file(trial, &trials[trial].arrange(scores));
        }
        for stack in 0..self.stacks.len() {
            let find = |decision| {
                trials.iter().position(|trial| (trial.stack, Some(trial.decision)) == (Some(stack), decision))
            };
            let mut by_order = Vec::new();
            self.with_each_order(deal, stack, false, |deal, order, _, decision, game| {
                by_order.push(score(game));
                let Some(trial) = find(decision).filter(|_| moves_too) else { return Ok(()) };
                let plans = trials[trial].candidates.iter().filter_map(|(candidate, _)| match candidate {
                    Candidate::Plan(plan) => Some(plan),
                    Candidate::Declare { .. } | Candidate::Order { .. } => None,
                });
                let scores = plans.map(|plan| Ok(score(&deal.play(&mut self.script(stack, order, Some(plan)))?)));
                file(trial, &scores.collect::<Result<Vec<_>, Foul>>()?);
                Ok(())
            })?;
            if let (Some(trial), &[withdraw, fight]) = (find(Some(Decision::Order)), &by_order[..]) {
                file(trial, &trials[trial].arrange([withdraw, fight]));
            }
        }
        Ok(())
    }

    fn judge(&self, view: &View, index: usize, trial: &Trial, counts: &Counts) -> Option<Question> {
        let candidates = 0..trial.candidates.len();
        let scores: Vec<Estimate> =
            candidates.clone().map(|one| counts.estimate([index, one, one], SCORE, Confidence::USUAL)).collect();
        // Of equals, the commander's favourite comes first.
        let best = candidates.clone().rev().max_by(|&one, &other| scores[one].value.total_cmp(&scores[other].value))?;
        let cost = |other: usize| {
            let lead = |pair: [usize; 2]| {
                counts.estimate([index, pair[0], pair[1]], SCORE.difference(), Confidence::among(scores.len() - 1))
            };
            match other.cmp(&best) {
                std::cmp::Ordering::Less => lead([other, best]).flipped(),
                std::cmp::Ordering::Equal => Estimate::exact(0.0, scores[best].n),
                std::cmp::Ordering::Greater => lead([best, other]),
            }
        };
        let (costs, habits): (Vec<_>, Vec<_>) =
            candidates.clone().map(|one| (cost(one), trial.candidates[one].1)).unzip();
        let faces = mix::faces(&habits, &costs, best, scores[best].value);
        let choice = |one: usize| {
            let action = match &trial.candidates[one].0 {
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
        (scores[best].n > 0).then(|| Question {
            front: trial.stack.map(|stack| self.stacks[stack].front),
            decision: trial.decision,
            choices,
        })
    }
}
