//! The choices that one seat made in a campaign, kept until it is known how they turned out.

use super::method::{Penalties, Penalty};
use super::pupil::{Magnet, Pupil, sum_of_lanes};
use super::whim::Whim;
use crate::commander::trained::net::Neurons;
use crate::commander::trained::{DOUBLING, Fact, Group, Journal, LANES, Topic};
use crate::scenario::Column;
use wide::{f32x8, i16x8, i32x8};

/// For each lane, and then for none: 1 in that lane.
const ONLY: [f32x8; LANES + 1] = {
    let (mut only, mut lane) = ([f32x8::ZERO; LANES + 1], 0);
    while lane < LANES {
        let mut lanes = [0.0; LANES];
        lanes[lane] = 1.0;
        only[lane] = f32x8::from_array(lanes);
        lane += 1;
    }
    only
};

/// One group of options as it was offered, and what the choice would teach.
struct Entry {
    /// The gradient of the choice's log chance. Until the choice is made, the options' odds.
    towards_choice: f32x8,
    /// The gradient of the penalty on the options' odds. Until then, the penalty on each.
    restraint: f32x8,
    topic: Topic,
    /// Where its rows end.
    end: usize,
    /// Whether the network had a say.
    thought: bool,
}

#[derive(Default)]
pub(super) struct Notebook {
    rows: Vec<u16>,
    /// For the entries that the network had a say in.
    facts: Vec<Fact>,
    firings: Vec<Neurons>,
    entries: Vec<Entry>,
    /// Where set-up's entries end, and then each turn's.
    ends: Vec<usize>,
    whim: Whim,
}

/// Writes one decision in a notebook.
pub(super) struct Scribe<'a> {
    notebook: &'a mut Notebook,
    magnet: Magnet<'a>,
    penalties: &'a Penalties,
    /// For the group in hand: its log odds by the magnet, and whether the network had a say.
    sum: i16x8,
    thought: bool,
}

impl<'a> Scribe<'a> {
    #[inline(always)]
    pub fn new(notebook: &'a mut Notebook, magnet: Magnet<'a>, penalties: &'a Penalties) -> Self {
        Scribe { notebook, magnet, penalties, sum: i16x8::ZERO, thought: false }
    }
}

impl Journal for Scribe<'_> {
    #[inline(always)]
    fn whim(&self, topic: Topic, column: Column, learnt: i16x8) -> i16x8 {
        if topic == Topic::Placement { self.notebook.whim.bend(column, learnt) } else { learnt }
    }

    #[inline(always)]
    fn thought<const N: usize>(&mut self, topic: Topic, facts: &[Fact; N], firing: &Neurons, opinion: i16x8) {
        self.notebook.facts.extend_from_slice(facts);
        self.notebook.firings.push(*firing);
        self.sum = self.magnet.net.map_or(opinion, |net| net.think(topic, facts).1);
        self.thought = true;
    }

    #[inline(always)]
    fn read(&mut self, row: usize) {
        self.notebook.rows.push(row as u16);
        if let Some(&weights) = self.magnet.table.get(row) {
            self.sum += i16x8::from_array(weights);
        }
    }

    #[inline(always)]
    fn weighed(&mut self, topic: Topic, learnt: i16x8, group: &Group) {
        let [learnt, magnet] = [learnt, std::mem::take(&mut self.sum)].map(|sum| i32x8::from(sum).round_float());
        let Penalty { certainty, change } = self.penalties[topic as usize];
        let restraint =
            learnt * f32x8::splat(certainty / DOUBLING) + (learnt - magnet) * f32x8::splat(change / DOUBLING);
        let thought = std::mem::take(&mut self.thought);
        let (odds, end) = (f32x8::from_array(group.odds), self.notebook.rows.len());
        self.notebook.entries.push(Entry { towards_choice: odds, restraint, topic, end, thought });
    }

    #[inline(always)]
    fn chose(&mut self, groups: usize, total: f32, chosen: Option<(usize, usize)>) {
        // Troops afloat may have no option at all, and then there is nothing to learn.
        let each = f32x8::splat(if total > 0.0 { 1.0 / total } else { 0.0 });
        let first = self.notebook.entries.len() - groups;
        let entries = &mut self.notebook.entries[first..];
        let weighted =
            entries.iter().fold(f32x8::ZERO, |sum, entry| sum + entry.towards_choice * each * entry.restraint);
        let mean = f32x8::splat(sum_of_lanes(weighted));
        for (index, entry) in entries.iter_mut().enumerate() {
            let chances = entry.towards_choice * each;
            entry.towards_choice =
                ONLY[chosen.filter(|chosen| chosen.0 == index).map_or(LANES, |chosen| chosen.1)] - chances;
            entry.restraint = chances * (entry.restraint - mean);
        }
    }
}

impl Notebook {
    /// Starts a new campaign.
    pub fn begin(&mut self, whim: Whim) {
        self.whim = whim;
        self.rows.clear();
        self.facts.clear();
        self.firings.clear();
        self.entries.clear();
        self.ends.clear();
    }

    /// Set-up counts as a turn.
    pub fn end_turn(&mut self) {
        self.ends.push(self.entries.len());
    }

    /// `advantages` are by turn, for decisions before its results and for its moves, and are multiplied by `sign`.
    #[inline(always)]
    pub fn teach(&self, pupil: &mut Pupil, advantages: &[[f32; 2]], sign: f32) {
        let (mut first_entry, mut first_row) = (0, 0);
        let (mut facts, mut firings) = (&self.facts[..], self.firings.iter());
        for (&end, advantages) in self.ends.iter().zip(advantages) {
            for entry in &self.entries[first_entry..end] {
                let advantage = sign * advantages[usize::from(matches!(entry.topic, Topic::Shift | Topic::Pace))];
                let by = f32x8::splat(advantage) * entry.towards_choice - entry.restraint;
                pupil.table.nudge(&self.rows[first_row..entry.end], by);
                first_row = entry.end;
                if let Some(net) = pupil.net.as_mut().filter(|_| entry.thought)
                    && let (Some(facts), Some(firing)) = (facts.split_off(..entry.topic.facts()), firings.next())
                {
                    net.nudge(entry.topic, facts, firing, by);
                }
            }
            first_entry = end;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::method::Method;

    #[test]
    fn a_choice_with_no_option_teaches_nothing() {
        let (mut notebook, penalties) = (Notebook::default(), Method::SELF_PLAY.penalties(0.0));
        let mut scribe = Scribe::new(&mut notebook, Magnet::default(), &penalties);
        scribe.weighed(Topic::Shift, i16x8::splat(300), &Group::default());
        scribe.chose(1, 0.0, None);
        let Entry { towards_choice, restraint, .. } = notebook.entries[0];
        assert_eq!([towards_choice.to_array(), restraint.to_array()], [[0.0; LANES]; 2]);
    }
}
