//! The optional rules' questions. The policy learns when to take the hand-written answer and when one of a few
//! plain alternatives.

use super::facts::{Fact, Facts};
use super::grades::Race;
use super::mind::{Mind, options};
use super::weights::{Journal, LANES, Row, Topic};
use crate::commander::sensible;
use crate::dice::Dice;
use crate::game::{Front, Gift, HORIZON, Question, Target, View, with_sight};
use crate::scenario::{Card, Column, Domain, Place, PlayerSet};

/// Before anything is learnt, the hand-written answer is the likeliest.
const DEFERENCE: Row = [1024, 0, 0, 0, 0, 0, 0, 0];

type Shortlist = [Option<u32>; LANES];

impl<J: Journal> Mind<'_, J> {
    pub fn answer(&mut self, view: &View, question: &Question, dice: &mut Dice) -> u32 {
        let advised = sensible::answer(view, question, dice);
        let (least, most) = question.answers().into_inner();
        let mut shortlist = match *question {
            Question::Card { targets, .. } => self.targets(view, targets, dice),
            Question::Gift { gifts } => bribes(view, gifts, dice),
            _ => amounts(least, most),
        };
        shortlist[0] = Some(advised);

        let (subject, front) = subject(view, question);
        let odds = front.map_or_else(|| self.overall(view), |front| self.balance(view, front));
        let (sight, advice) = (view.general_sight(), usize::from(advised > least) + usize::from(advised == most));
        let (about, advice) = (Fact::count(subject), Fact::count(7 * advice));
        let (allies, coalition) = (Fact::count(5 * view.allies().len()), Fact::flags([view.coalition().index() == 1]));
        let [lead, _, _, likely_lines, lines] = Fact::of_race(Race::for_first_place(sight), sight);
        let facts: [Fact; Topic::Question.facts()] =
            [about, advice, odds, allies, coalition, lead, likely_lines, lines];
        let front = front.unwrap_or(Front { place: Place::new(view.line().index(), 0), ..Front::default() });
        let cues = self.cues(Topic::Question, &facts, front, 2 * subject + view.coalition().index());
        let cues = self.exact(cues, *view, front, (subject as u64) << 32 | u64::from(most));
        let group = self.weigh(cues, options(shortlist.map(|answer| answer.is_some())), DEFERENCE);
        shortlist[self.choose_lane(group, dice)].unwrap_or(advised)
    }

    fn balance(&self, view: &View, front: Front) -> Fact {
        let (own, enemy) = strengths(view, front);
        Facts::odds(own.into(), enemy.into(), self.unit(front.domain)).lane(0)
    }

    fn overall(&self, view: &View) -> Fact {
        let front = |column| Front { place: Place::new(view.line().index(), column), domain: Domain::Ground };
        let columns = (0..view.columns()).map(|column| strengths(view, front(column)));
        let (own, enemy) = columns.fold((0.0, 0.0), |sums, column| (sums.0 + column.0, sums.1 + column.1));
        Facts::odds(own.into(), enemy.into(), self.unit(Domain::Ground)).lane(0)
    }

    /// Holding the card; the target where the player is weakest, most evenly matched or strongest; or any.
    fn targets(&self, view: &View, targets: &[Target], dice: &mut Dice) -> Shortlist {
        let lead_in = |column: Column| {
            let odds = self.balance(view, Front { place: Place { line: view.line(), column }, domain: Domain::Ground });
            odds.value() as i32 - Fact::signed(0).value() as i32
        };
        let leads: Vec<i32> = (0..view.columns()).map(Column::new).map(lead_in).collect();
        let holds = |counter, &column: &usize| {
            let place = Place::new(view.line().index(), column);
            view.domains().iter().any(|&domain| view.counters(Front { place, domain }).contains(counter))
        };
        let placed = targets.iter().zip(0..).filter_map(|(target, index)| {
            let column = match *target {
                Target::Box(place) | Target::Enemy(Front { place, .. }) => place.column.index(),
                Target::Column(column) => column.index(),
                Target::Own(counter) => (0..view.columns()).find(|column| holds(counter, column))?,
                Target::Hold | Target::Battlefield(_) => return None,
            };
            Some((index, leads[column]))
        });
        let mut placed: Vec<(u32, i32)> = placed.collect();
        // Ties go to the first.
        dice.shuffle(&mut placed);
        let least = |key: fn(i32) -> i32| placed.iter().min_by_key(|target| key(target.1)).map(|target| target.0);
        let first = |wanted: fn(&Target) -> bool| targets.iter().position(wanted).map(|index| index as u32);
        [
            None,
            first(|target| *target == Target::Hold),
            least(|lead| lead),
            least(i32::abs),
            least(|lead| -lead),
            first(|target| matches!(target, Target::Battlefield(_))),
            Some(dice.below(targets.len()) as u32),
            None,
        ]
    }
}

/// The player's and the enemy's in a front's column, with the ground allowed for.
fn strengths(view: &View, front: Front) -> (f32, f32) {
    let seen = with_sight!(view, |sight| sight.glance_down_column(front, HORIZON));
    (view.strength(seen.own) as f32 + seen.allied, seen.enemy / view.ground(front).advantage as f32)
}

fn amounts(least: u32, most: u32) -> Shortlist {
    let quarters = |quarters: u64| (most - least >= 4).then(|| least + (u64::from(most - least) * quarters / 4) as u32);
    [None, Some(least), Some(most), quarters(2), quarters(1), quarters(3), None, None]
}

/// Nothing; a point to the last-placed ally or enemy, who can least use it to win; or a card to either.
fn bribes(view: &View, gifts: &[Gift], dice: &mut Dice) -> Shortlist {
    // Allies often tie on points.
    let mut to_last = |among: PlayerSet, card: bool| {
        let last = among.iter().map(|player| (view.points(player), dice.bits(), player)).min()?.2;
        let wanted = |gift: &Gift| match *gift {
            Gift::Point(to) => !card && to == last,
            Gift::Card(to, _) => card && to == last,
            Gift::Nothing => false,
        };
        gifts.iter().position(wanted).map(|index| index as u32)
    };
    let (allies, enemies) = (view.allies(), view.enemies());
    [
        None,
        Some(0),
        to_last(allies, false),
        to_last(enemies, false),
        to_last(allies, true),
        to_last(enemies, true),
        None,
        None,
    ]
}

/// What a question is about, as a number below 16, and where.
fn subject(view: &View, question: &Question) -> (usize, Option<Front>) {
    match *question {
        Question::Scouts { front, .. } => (0, Some(front)),
        Question::Reconnoitre { front, .. } => (1, Some(front)),
        Question::Pursuit { front, .. } => (2, Some(front)),
        Question::Replacements { counter, place, .. } => {
            (3, Some(Front { place, domain: view.side().force_of(counter).domain }))
        }
        Question::Gift { .. } => (4, None),
        Question::Loyalty => (5, None),
        Question::Card { card, .. } => match card {
            Card::Spy => (6, None),
            Card::Disaster { .. } => (7, None),
            Card::Supply { .. } => (8, None),
            Card::Reinforcement { .. } => (9, None),
            Card::Detachment { .. } => (10, None),
            Card::Morale { levels, .. } => (11 + usize::from(levels < 0), None),
            Card::Spirits | Card::SecretPoints { .. } => (13, None),
        },
    }
}
