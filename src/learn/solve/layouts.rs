//! Every way that one side can set up, counter by counter.

use super::script::{Cue, Script, act, solo};
use crate::commander::trained::Placement;
use crate::game::{Game, Luck, View};
use crate::scenario::{Column, Player};
use std::collections::BTreeMap;

/// What a side has put down so far. The order doesn't matter, since nobody else knows it and nothing depends on it.
pub(super) struct Layout {
    /// By column, then force.
    pub placed: Vec<Placement>,
    /// What may come next, each with the layout that it makes, as an index within its spread.
    pub options: Vec<(Placement, usize)>,
}

impl Layout {
    /// Placements that make it, in these columns in turn.
    pub fn dealt(&self, columns: impl Iterator<Item = Column>) -> Vec<Placement> {
        let mut left = self.placed.clone();
        let deal = |column| left.iter().position(|each| each.column == column).map(|index| left.remove(index));
        columns.filter_map(deal).collect()
    }
}

/// The layouts that look alike to the enemy, with as many counters in each column.
#[derive(Default)]
pub(super) struct Spread {
    pub layouts: Vec<Layout>,
    /// The spread that another counter in a column makes, as an index.
    pub onward: BTreeMap<Column, usize>,
    /// In how many orders of columns it can be made, which may be more than a whole number holds.
    pub orders: f64,
}

impl Spread {
    /// The columns where it meets another.
    pub fn contested(&self, enemy: &Spread) -> Vec<Column> {
        let [mut own, enemy] = [self, enemy].map(|spread| columns(&spread.layouts[0].placed));
        own.dedup();
        own.retain(|column| enemy.contains(column));
        own
    }
}

/// Every pair of finished spreads.
pub(super) fn meetings(spreads: &[Vec<Spread>; 2]) -> Vec<[&Spread; 2]> {
    let [firsts, seconds] = spreads.each_ref().map(|all| all.iter().filter(|spread| spread.onward.is_empty()));
    firsts.flat_map(|first| seconds.clone().map(move |second| [first, second])).collect()
}

fn columns(placed: &[Placement]) -> Vec<Column> {
    placed.iter().map(|placement| placement.column).collect()
}

/// In order of size, from the empty one. `None` if they hold more than `most` layouts.
pub(super) fn spreads(game: &mut Game, player: Player, most: usize) -> Option<Vec<Spread>> {
    let empty = Layout { placed: Vec::new(), options: Vec::new() };
    let mut spreads = vec![Spread { layouts: vec![empty], orders: 1.0, ..Spread::default() }];
    let (mut spread_indices, mut layout_indices) = (BTreeMap::new(), BTreeMap::new());
    let mut at = 0;
    while at < spreads.len() {
        for layout in 0..spreads[at].layouts.len() {
            let before = spreads[at].layouts[layout].placed.clone();
            for placement in open_after(game, player, &before) {
                let mut placed = before.clone();
                placed.insert(before.partition_point(|&earlier| earlier < placement), placement);
                let next = *spread_indices.entry(columns(&placed)).or_insert_with(|| {
                    spreads.push(Spread::default());
                    spreads.len() - 1
                });
                if spreads[at].onward.insert(placement.column, next).is_none() {
                    spreads[next].orders += spreads[at].orders;
                }
                let index = *layout_indices.entry(placed.clone()).or_insert_with(|| {
                    spreads[next].layouts.push(Layout { placed, options: Vec::new() });
                    spreads[next].layouts.len() - 1
                });
                spreads[at].layouts[layout].options.push((placement, index));
            }
            if layout_indices.len() > most {
                return None;
            }
        }
        at += 1;
    }
    Some(spreads)
}

fn open_after(game: &mut Game, player: Player, placements: &[Placement]) -> Vec<Placement> {
    let mut first = None;
    let mut listen = |view: &View, cue| match cue {
        Cue::Unscripted(open) if view.player() == player => _ = first.get_or_insert(open),
        _ => {}
    };
    act(game, Luck::default(), solo(player, Script { placements, fights: &[] }), Some(&mut listen));
    first.unwrap_or_default()
}
