//! Whether a side should switch coalition, what it should order in each box of the line, and where it should move.

mod boxes;
mod loyalty;
mod trials;

use super::dealer::Dealer;
use crate::game::{Face, Front, Luck, Order};
use crate::scenario::{Place, Player};
use crate::sim::Halt;
use crate::stats::Estimate;
use boxes::BoxAdviser;
use loyalty::LoyaltyAdviser;
use trials::consult;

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

pub(super) fn advise(dealer: &Dealer, side: Player, campaigns: u64) -> Result<Advice, Halt> {
    let setting = dealer.setting(0);
    let game = setting.deal(Luck::default());
    if game.is_over() {
        return Ok(Advice { side, switches: None, questions: Vec::new() });
    }
    let (view, mut questions) = (game.view(side), Vec::new());
    let diplomacy = view.rules().diplomacy.filter(|rule| rule.switching && !dealer.position.at_orders);
    if diplomacy.is_some_and(|rule| view.points(side) >= rule.switch_cost) {
        questions = consult(&LoyaltyAdviser::new(&view), dealer, &view, campaigns)?;
    }

    // The boxes come second, since who is an enemy there depends on the declaration.
    let commonest = questions.iter().flat_map(|question| &question.choices).rev().max_by_key(|choice| choice.faces);
    let switches = diplomacy.map(|_| commonest.is_some_and(|it| it.action == Action::Declare { switch: true }));
    questions.extend(consult(&BoxAdviser::new(&view, switches), dealer, &view, campaigns)?);
    Ok(Advice { side, switches, questions })
}
