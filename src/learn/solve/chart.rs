//! Every course that set-up can take, as a contest to be solved.

use super::layouts::Spread;
use super::payoffs::{Bookmaker, plans};
use super::regret::{Contest, Ending, Table};
use super::script::{Cue, act};
use crate::dice::Key;
use crate::game::{Game, Luck, View};
use crate::learn::Watch;
use crate::scenario::{Column, Player};
use std::collections::BTreeMap;

/// One way that the toss can fall.
pub(super) struct Toss {
    pub luck: Luck,
    /// Who places each counter.
    pub turns: Vec<Player>,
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
pub(super) struct Scene<'a> {
    pub toss: &'a Toss,
    /// Where each counter went.
    pub columns: Vec<Column>,
    /// By side, as indices.
    pub spreads: [usize; 2],
}

impl Scene<'_> {
    /// `None` once set-up is over.
    pub fn mover(&self) -> Option<Player> {
        self.toss.turns.get(self.columns.len()).copied()
    }
}

pub(super) struct Chart<'a> {
    /// By side.
    spreads: &'a [Vec<Spread>; 2],
    /// Each with, by side, the first of its states: there is one for each layout of the spread.
    pub scenes: Vec<(Scene<'a>, [usize; 2])>,
    /// By the finished spreads that meet.
    tables: BTreeMap<[usize; 2], usize>,
    pub contest: Contest,
}

impl<'a> Chart<'a> {
    /// `None` if the watch stopped it.
    pub fn new(
        spreads: &'a [Vec<Spread>; 2],
        tosses: &'a [Toss],
        bookmaker: &mut Bookmaker,
        watch: &dyn Watch,
    ) -> Option<Self> {
        let mut chart = Chart { spreads, scenes: Vec::new(), tables: BTreeMap::new(), contest: Contest::default() };
        let starts: Vec<_> =
            tosses.iter().map(|toss| chart.add(Scene { toss, columns: Vec::new(), spreads: [0; 2] })).collect();
        for (side, strategy) in chart.contest.sides.iter_mut().enumerate() {
            strategy.add(false, starts.iter().map(|first| first[side]));
        }
        let mut meetings: Vec<_> = chart.tables.iter().map(|(&spreads, &table)| (table, spreads)).collect();
        meetings.sort_unstable();
        for (_, indices) in meetings {
            chart.contest.tables.push(table(chart.spreads_at(indices), bookmaker, 1.0 / tosses.len() as f64));
            watch.advance(0).then_some(())?;
        }
        Some(chart)
    }

    pub fn spreads_at(&self, indices: [usize; 2]) -> [&'a Spread; 2] {
        [0, 1].map(|side| &self.spreads[side][indices[side]])
    }

    /// Adds a scene and all that can follow it, and returns its first states.
    fn add(&mut self, scene: Scene<'a>) -> [usize; 2] {
        let first = match scene.mover() {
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
}

fn table([first, second]: [&Spread; 2], bookmaker: &mut Bookmaker, chance: f64) -> Table {
    let (firsts, seconds) = (plans(first, second), plans(second, first));
    let scores: Vec<Vec<f64>> =
        firsts.iter().map(|one| seconds.iter().map(|other| bookmaker.score([one, other])).collect()).collect();
    let by_second = (0..seconds.len()).map(|other| scores.iter().map(|row| (chance * row[other]) as f32).collect());
    let by_first = scores.iter().map(|row| row.iter().map(|score| (chance * (1.0 - score)) as f32).collect());
    Table([by_second.collect(), by_first.collect()])
}
