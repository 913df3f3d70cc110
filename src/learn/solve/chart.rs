//! Every course that set-up can take, as a contest to be solved, and its answer read back as the players would look it up.

use super::layouts::Spread;
use super::payoffs::{Bookmaker, plans};
use super::regret::{Contest, Ending, Table};
use super::script::{Cue, Script, act};
use crate::commander::trained::{Choice, Juncture, Solution};
use crate::dice::Key;
use crate::game::{Game, Luck, View};
use crate::scenario::{Column, Player};
use std::collections::BTreeMap;

/// A juncture that a side's own choices lead to less often than this is left to what the side has learnt.
const RAREST_JUNCTURE: f32 = 1e-5;

/// One way that the toss can fall.
pub(super) struct Toss {
    luck: Luck,
    /// Who places each counter.
    turns: Vec<Player>,
}

impl Toss {
    /// Both of them.
    pub fn both(game: &mut Game) -> Vec<Toss> {
        let mut tosses: Vec<Toss> = Vec::new();
        for luck in (0..64).map(|attempt| Luck::keyed(Key::new(attempt))) {
            let mut turns = Vec::new();
            let mut listen = |view: &View, cue| turns.extend(matches!(cue, Cue::Unscripted(_)).then(|| view.player()));
            act(game, luck, Default::default(), Some(&mut listen));
            if tosses.iter().all(|toss| toss.turns != turns) {
                tosses.push(Toss { luck, turns });
            }
        }
        tosses
    }
}

/// What both sides have seen so far.
#[derive(Clone)]
struct Scene<'a> {
    toss: &'a Toss,
    /// Where each counter went.
    columns: Vec<Column>,
    /// By side, as indices.
    spreads: [usize; 2],
}

pub(super) struct Chart<'a> {
    /// By side.
    spreads: &'a [Vec<Spread>; 2],
    /// Each with, by side, the first of its states: there is one for each layout of the spread.
    scenes: Vec<(Scene<'a>, [usize; 2])>,
    /// By the finished spreads that meet.
    tables: BTreeMap<[usize; 2], usize>,
    pub contest: Contest,
}

impl<'a> Chart<'a> {
    pub fn new(spreads: &'a [Vec<Spread>; 2], tosses: &'a [Toss], bookmaker: &mut Bookmaker) -> Self {
        let mut chart = Chart { spreads, scenes: Vec::new(), tables: BTreeMap::new(), contest: Contest::default() };
        let starts: Vec<_> =
            tosses.iter().map(|toss| chart.add(Scene { toss, columns: Vec::new(), spreads: [0; 2] })).collect();
        for (side, strategy) in chart.contest.sides.iter_mut().enumerate() {
            strategy.add(false, starts.iter().map(|first| first[side]));
        }
        let mut meetings: Vec<_> = chart.tables.iter().map(|(&spreads, &table)| (table, spreads)).collect();
        meetings.sort_unstable();
        let tabulate = |(_, indices)| table(chart.spreads_at(indices), bookmaker, 1.0 / tosses.len() as f64);
        chart.contest.tables = meetings.into_iter().map(tabulate).collect();
        chart
    }

    fn spreads_at(&self, indices: [usize; 2]) -> [&'a Spread; 2] {
        [0, 1].map(|side| &self.spreads[side][indices[side]])
    }

    /// Adds a scene and all that can follow it, and returns its first states.
    fn add(&mut self, scene: Scene<'a>) -> [usize; 2] {
        let first = match scene.toss.turns.get(scene.columns.len()) {
            Some(mover) => self.add_placement(&scene, mover.index()),
            None => self.add_orders(&scene),
        };
        self.scenes.push((scene, first));
        first
    }

    fn add_placement(&mut self, scene: &Scene<'a>, mover: usize) -> [usize; 2] {
        let (spreads, waiter) = (self.spreads_at(scene.spreads), 1 - mover);
        let mut sequels = BTreeMap::new();
        for (&column, &spread) in &spreads[mover].onward {
            let mut sequel = scene.clone();
            sequel.columns.push(column);
            sequel.spreads[mover] = spread;
            sequels.insert(column, self.add(sequel));
        }
        let first = self.contest.sides.each_ref().map(|side| side.next_index());
        for layout in &spreads[mover].layouts {
            let targets = layout.options.iter().map(|(placement, next)| sequels[&placement.column][mover] + next);
            self.contest.sides[mover].add(true, targets);
        }
        for layout in 0..spreads[waiter].layouts.len() {
            self.contest.sides[waiter].add(false, sequels.values().map(|first| first[waiter] + layout));
        }
        first
    }

    fn add_orders(&mut self, scene: &Scene) -> [usize; 2] {
        let (spreads, tables) = (self.spreads_at(scene.spreads), self.tables.len());
        let sets_of_orders = 1 << spreads[0].contested(spreads[1]).len();
        let plans = self.contest.sides.each_ref().map(|side| side.next_index());
        self.contest.endings.push(Ending { plans, table: *self.tables.entry(scene.spreads).or_insert(tables) });
        [0, 1].map(|side| {
            let (strategy, layouts) = (&mut self.contest.sides[side], spreads[side].layouts.len());
            for _ in 0..layouts * sets_of_orders {
                strategy.add(false, std::iter::empty());
            }
            let first = strategy.next_index();
            for layout in 0..layouts {
                strategy.add(true, (plans[side] + layout * sets_of_orders..).take(sets_of_orders));
            }
            first
        })
    }

    /// Plays up to each decision that a side may come to, to learn how it would know it.
    pub fn solution(&self, game: &mut Game, player: Player) -> Solution {
        let (side, mut junctures) = (player.index(), BTreeMap::<Juncture, Vec<(Choice, f32)>>::new());
        let mut note = |juncture, choice, flow| {
            let options = junctures.entry(juncture).or_default();
            match options.iter_mut().find(|(seen, _)| *seen == choice) {
                Some((_, total)) => *total += flow,
                None => options.push((choice, flow)),
            }
        };
        for (scene, first) in &self.scenes {
            let (spreads, mover) = (self.spreads_at(scene.spreads), scene.toss.turns.get(scene.columns.len()));
            if mover.is_some_and(|&mover| mover != player) {
                continue;
            }
            let plans = if mover.is_none() { plans(spreads[side], spreads[1 - side]) } else { Vec::new() };
            for (index, layout) in spreads[side].layouts.iter().enumerate() {
                let flows = self.contest.sides[side].flows(first[side] + index);
                if flows.clone().sum::<f32>() < RAREST_JUNCTURE {
                    continue;
                }
                let placements = [0, 1].map(|seat| {
                    let turns = scene.toss.turns.iter().zip(&scene.columns);
                    let columns = turns.filter(|(mover, _)| mover.index() == seat).map(|(_, &column)| column);
                    spreads[seat].layouts[if seat == side { index } else { 0 }].dealt(columns)
                });
                let mut act_out = |fights, listen: &mut dyn FnMut(&View, Cue)| {
                    let scripts = placements.each_ref().map(|placements| Script { placements, fights });
                    act(game, scene.toss.luck, scripts, Some(listen));
                };
                if mover.is_some() {
                    let mut juncture = None;
                    act_out(&[], &mut |view, _| _ = juncture.get_or_insert_with(|| Juncture::of_placement(view)));
                    let juncture = juncture.expect("the script stops short");
                    for (&(placement, _), flow) in layout.options.iter().zip(flows) {
                        note(juncture, juncture.placing(placement), flow);
                    }
                    continue;
                }
                let own_plans = plans.iter().filter(|plan| std::ptr::eq(plan.layout, layout));
                for (plan, flow) in own_plans.zip(flows).filter(|&(_, flow)| flow > 0.0) {
                    act_out(&plan.fights, &mut |view, cue| match cue {
                        Cue::Order(front, order) if view.player() == player => {
                            let juncture = Juncture::of_order(view, front);
                            note(juncture, juncture.ordering(order), flow);
                        }
                        _ => {}
                    });
                }
            }
        }
        Solution::new(junctures.into_values())
    }
}

fn table([first, second]: [&Spread; 2], bookmaker: &mut Bookmaker, chance: f64) -> Table {
    let (firsts, seconds) = (plans(first, second), plans(second, first));
    let scores: Vec<Vec<f64>> =
        firsts.iter().map(|one| seconds.iter().map(|other| bookmaker.score([one, other])).collect()).collect();
    let by_second = (0..seconds.len()).map(|other| scores.iter().map(|row| (chance * row[other]) as f32).collect());
    let by_first = scores.iter().map(|row| row.iter().map(|score| (chance * (1.0 - score)) as f32).collect());
    Table([by_second.collect(), by_first.collect()])
}
