//! The yardstick that takes every choice uniformly.

use super::Commander;
use crate::dice::Dice;
use crate::game::{Attention, Foul, Front, Moves, Order, Question, View};
use crate::scenario::{CounterId, CounterSet};

/// Ten rolls among this many routes use 40 of a word's 64 bits, which leaves no bias worth the name.
const MOST_ROUTES_AT_SPEED: usize = 16;
const ROLLS_IN_A_WORD: u32 = 10;

pub(crate) struct Random;

impl Commander for Random {
    #[inline(always)]
    fn deploy(&mut self, _view: &View, moves: &mut Moves, dice: &mut Dice) -> Result<(), Foul> {
        scatter(moves, dice);
        Ok(())
    }

    #[inline(always)]
    fn order(&mut self, _view: &View, _front: Front, dice: &mut Dice) -> Result<Order, Foul> {
        Ok(Order::fight_if(dice.toss()))
    }

    fn answer(&mut self, _view: &View, question: &Question, dice: &mut Dice) -> Result<u32, Foul> {
        Ok(answer(question, dice))
    }

    fn attention(&self) -> Attention {
        Attention::NONE
    }
}

/// Commits all scouts, pays a pursuit with pursuers first, and is otherwise uniform.
pub(super) fn answer(question: &Question, dice: &mut Dice) -> u32 {
    match question {
        Question::Scouts { .. } | Question::Pursuit { .. } => *question.answers().end(),
        _ => any_answer(question, dice),
    }
}

pub(super) fn any_answer(question: &Question, dice: &mut Dice) -> u32 {
    let (least, most) = question.answers().into_inner();
    least + dice.below((most - least) as usize + 1) as u32
}

/// Sends every counter in hand, independently, to a uniformly chosen legal box.
#[inline(always)]
pub(super) fn scatter(moves: &mut Moves, dice: &mut Dice) {
    let (hand, routes) = (moves.hand(), moves.routes().len());
    if moves.is_simple() {
        moves.send_parts(split(hand, routes, dice));
    } else if moves.is_free() && routes <= MOST_ROUTES_AT_SPEED {
        let (mut bits, mut rolls_left) = (dice.bits(), ROLLS_IN_A_WORD);
        moves.send_each(|| {
            if rolls_left == 0 {
                std::hint::cold_path();
                (bits, rolls_left) = (dice.bits(), ROLLS_IN_A_WORD);
            }
            rolls_left -= 1;
            next_digit(&mut bits, routes)
        });
    } else {
        std::hint::cold_path();
        let mut dice = dice.clone();
        moves.aside(|moves| scatter_with_care(moves, &mut dice));
    }
}

/// Reads random bits as a fraction, and takes off its first digit in this base.
#[inline(always)]
fn next_digit(bits: &mut u64, base: usize) -> usize {
    let product = u128::from(*bits) * base as u128;
    *bits = product as u64;
    (product >> 64) as usize
}

#[inline(never)]
fn scatter_with_care(moves: &mut Moves, dice: &mut Dice) {
    // Limits make the order matter, so it is random too.
    let next = |moves: &Moves, dice: &mut Dice| {
        if moves.is_limited() { moves.hand().pick(dice) } else { moves.hand().first() }
    };
    while let Some(counter) = next(moves, dice)
        && send_anywhere(moves, counter, dice)
    {}
}

/// Sends one counter to a uniformly chosen legal box, if it has one.
pub(super) fn send_anywhere(moves: &mut Moves, counter: CounterId, dice: &mut Dice) -> bool {
    let mut legal = (0..moves.routes().len()).filter(|&route| moves.allowed(route).contains(counter));
    let route = legal.nth(dice.below(legal.clone().count()));
    route.is_some_and(|route| !moves.send(CounterSet::of(counter), route).is_empty())
}

/// The power of two above 3^6, so that an index needs no test.
const DEAL_ROOM: usize = 1024;

/// For one, two and three parts: how many ways there are to deal six counters, and each way. The first part is in the
/// low bits, and the second from bit 32.
static DEALS: [(usize, [u64; DEAL_ROOM]); 3] = [deals(1), deals(2), deals(3)];

const fn deals(parts: usize) -> (usize, [u64; DEAL_ROOM]) {
    let (mut deals, mut deal) = ([0; DEAL_ROOM], 0);
    while deal < parts.pow(6) {
        let mut counter = 0;
        while counter < 6 {
            deals[deal] |= [1, 1 << 32, 0][deal / parts.pow(counter) % parts] << counter;
            counter += 1;
        }
        deal += 1;
    }
    (deal, deals)
}

/// Deals a set into one to three equally likely parts, 24 counters to a random word. Any other part is empty.
#[inline(always)]
fn split(counters: CounterSet, parts: usize, dice: &mut Dice) -> [CounterSet; 3] {
    let (ways, deals) = &DEALS[parts - 1];
    let split_word = |dice: &mut Dice| {
        let mut bits = dice.bits();
        let dealt = (0..4).fold(0, |dealt, _| dealt << 6 | deals[next_digit(&mut bits, *ways) % DEAL_ROOM]);
        [u128::from(dealt as u32), u128::from(dealt >> 32)]
    };
    let [mut first, mut second] = split_word(dice);
    if counters.0 >> 24 != 0 {
        std::hint::cold_path();
        for shift in (24..u128::BITS - counters.0.leading_zeros()).step_by(24) {
            let [more_first, more_second] = split_word(dice);
            first |= more_first << shift;
            second |= more_second << shift;
        }
    }
    [counters & CounterSet(first), counters & CounterSet(second), counters - CounterSet(first | second)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_split_gives_every_counter_even_and_independent_chances() {
        let mut dice = Dice::seeded(1);
        let (low, high) = (CounterId::new(3), CounterId::new(127));
        for parts in [1, 2, 3] {
            let mut seen = vec![0.0; parts * parts];
            for _ in 0..20_000 {
                let dealt = split(CounterSet::ALL, parts, &mut dice);
                let part = |counter| dealt.iter().position(|set| set.contains(counter));
                seen[part(low).unwrap() * parts + part(high).unwrap()] += 1.0;
            }
            let expected = 20_000.0 / seen.len() as f64;
            assert!(seen.iter().all(|count: &f64| (count - expected).abs() <= 4.0 * expected.sqrt()), "{seen:?}");
        }
    }
}
