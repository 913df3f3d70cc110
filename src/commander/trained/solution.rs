//! The chances of each option in each situation of a game that was small enough to solve, and play by them.

use crate::commander::Commander;
use crate::dice::{Dice, Key};
use crate::game::{Attention, Foul, Front, Moves, Order, Question, View};
use crate::scenario::{Column, CounterSet};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Any one counter of a force, put in a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Placement {
    pub column: Column,
    /// An index into the side's forces.
    pub force: usize,
}

impl Placement {
    /// Each that is legal now, with a counter and the route that would make it.
    pub fn open(view: &View, moves: &Moves) -> Vec<(Placement, CounterSet, usize)> {
        let mut open = Vec::new();
        for (route, way) in moves.routes().enumerate() {
            open.extend(moves.allowed(route).iter().map(|counter| {
                let force = view.side().counters[counter.index()].force;
                (Placement { column: way.to.column, force }, CounterSet::of(counter), route)
            }));
        }
        open.dedup_by_key(|(placement, ..)| *placement);
        open
    }
}

/// All that a player knows as it decides, hashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Juncture(u64);

impl Juncture {
    pub fn of_placement(view: &View) -> Self {
        Juncture(view.fingerprints()[1])
    }

    pub fn of_order(view: &View, front: Front) -> Self {
        Juncture(Key::new(view.fingerprints()[1]).with(front.place.column.index() as u64).number())
    }

    pub fn placing(self, Placement { column, force }: Placement) -> Choice {
        Choice(Key::new(self.0).with(column.index() as u64).with(force as u64).number() as u32)
    }

    pub fn ordering(self, order: Order) -> Choice {
        Choice(Key::new(self.0).with(order as u64).number() as u32)
    }
}

/// One option at one juncture, hashed. Only legal options are looked up, so a rare clash can only bend their chances.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Choice(u32);

/// One side's choices in order, each with its weight against the others at its juncture. Those that are never made are
/// left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Solution(Arc<[(Choice, u8)]>);

impl Solution {
    /// Takes each juncture's options, with their chances on any scale.
    pub fn new(junctures: impl Iterator<Item = Vec<(Choice, f32)>>) -> Self {
        let mut weights = Vec::new();
        for options in junctures {
            let likeliest = options.iter().fold(0.0, |most, &(_, chance)| chance.max(most));
            let weigh = |&(choice, chance): &(Choice, f32)| (choice, (chance / likeliest * 255.0).round() as u8);
            weights.extend(options.iter().map(weigh).filter(|&(_, weight)| weight > 0));
        }
        weights.sort_unstable();
        weights.dedup_by_key(|(choice, _)| *choice);
        Solution(weights.into())
    }

    fn weight(&self, choice: Choice) -> usize {
        self.0.binary_search_by_key(&choice, |&(choice, _)| choice).map_or(0, |index| self.0[index].1.into())
    }

    /// `None` at a juncture that the solution's own play doesn't lead to.
    fn draw<T: Copy>(&self, options: &[T], choice: impl Fn(T) -> Choice, dice: &mut Dice) -> Option<T> {
        let weights: Vec<_> = options.iter().map(|&option| self.weight(choice(option))).collect();
        let (lot, mut so_far) = (dice.below(weights.iter().sum()), 0);
        let drawn = weights.iter().position(|weight| {
            so_far += weight;
            lot < so_far
        });
        drawn.map(|index| options[index])
    }
}

/// Base64 of five bytes for each choice: its hash, low byte first, and its weight.
impl From<Solution> for String {
    fn from(solution: Solution) -> String {
        let bytes =
            solution.0.iter().flat_map(|&(Choice(hash), weight)| hash.to_le_bytes().into_iter().chain([weight]));
        BASE64_STANDARD.encode(bytes.collect::<Vec<_>>())
    }
}

impl TryFrom<String> for Solution {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let bytes = BASE64_STANDARD.decode(text).map_err(|error| format!("a solution can't be read: {error}"))?;
        let (entries, rest) = bytes.as_chunks::<5>();
        let weights: Arc<[_]> =
            entries.iter().map(|&[hash @ .., weight]| (Choice(u32::from_le_bytes(hash)), weight)).collect();
        match rest.is_empty() && weights.is_sorted_by(|one, next| one.0 < next.0) {
            true => Ok(Solution(weights)),
            false => Err("a solution is cut short or out of order".into()),
        }
    }
}

/// Plays by a solution. Where that is silent, as after a blunder or in another scenario, it plays as it has learnt to.
pub(super) struct Solved<C> {
    pub solution: Solution,
    pub learnt: C,
}

impl<C: Commander> Commander for Solved<C> {
    fn deploy(&mut self, view: &View, moves: &mut Moves, dice: &mut Dice) -> Result<(), Foul> {
        let juncture = Juncture::of_placement(view);
        let open = if moves.from().is_none() { Placement::open(view, moves) } else { Vec::new() };
        match self.solution.draw(&open, |(placement, ..)| juncture.placing(placement), dice) {
            Some((_, counter, route)) => _ = moves.send(counter, route),
            None => self.learnt.deploy(view, moves, dice)?,
        }
        Ok(())
    }

    fn order(&mut self, view: &View, front: Front, dice: &mut Dice) -> Result<Order, Foul> {
        let juncture = Juncture::of_order(view, front);
        let solved = self.solution.draw(&[Order::Withdraw, Order::Fight], |order| juncture.ordering(order), dice);
        solved.map_or_else(|| self.learnt.order(view, front, dice), Ok)
    }

    fn answer(&mut self, view: &View, question: &Question, dice: &mut Dice) -> Result<u32, Foul> {
        self.learnt.answer(view, question, dice)
    }

    fn attention(&self) -> Attention {
        self.learnt.attention()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solution() -> Solution {
        let junctures = [vec![(Choice(9), 0.3), (Choice(2), 0.1), (Choice(5), 0.0001)], vec![(Choice(70_000), 1e-5)]];
        Solution::new(junctures.into_iter())
    }

    #[test]
    fn options_are_drawn_by_their_chances_and_none_at_a_strange_juncture() {
        let (solution, mut dice) = (solution(), Dice::seeded(1));
        let drawn: Vec<_> = (0..4000).map(|_| solution.draw(&[2, 5, 9], Choice, &mut dice).unwrap()).collect();
        let times = [2, 5].map(|option| drawn.iter().filter(|&&drawn| drawn == option).count());
        assert!(times[0].abs_diff(1000) < 110 && times[1] == 0, "{times:?}");
        assert_eq!(solution.draw(&[1, 70_000], Choice, &mut dice), Some(70_000));
        assert_eq!(solution.draw(&[1, 3], Choice, &mut dice), None);
    }

    #[test]
    fn a_solution_reads_back_whole_and_a_damaged_one_is_refused() {
        assert_eq!(Solution::try_from(String::from(solution())), Ok(solution()));
        for bytes in [&[1, 0, 0, 0][..], &[2, 0, 0, 0, 9, 1, 0, 0, 0, 9]] {
            assert!(Solution::try_from(BASE64_STANDARD.encode(bytes)).unwrap_err().contains("cut short"));
        }
        assert!(Solution::try_from("A A".to_string()).unwrap_err().contains("can't be read"));
    }
}
