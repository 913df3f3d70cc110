//! What a round of solving will cost, worked out before anything large is built.

use super::chart::Toss;
use super::layouts::{Spread, meetings};

/// A round takes about as long as a campaign of training for so many states and links, and for so many pairs of plans.
const ENTRIES_A_CAMPAIGN: f64 = 900.0;
const PAIRS_A_CAMPAIGN: f64 = 20_000.0;
/// In campaigns. It keeps a solver to about 250 MB.
const DEAREST: f64 = 10_000.0;

/// The spreads of one side that have as many counters, summed over every order of columns that makes each.
#[derive(Clone, Copy, Default)]
struct Layer {
    spreads: f64,
    layouts: f64,
    /// What can come next: as the enemy sees it, and as the side does.
    columns: f64,
    placements: f64,
}

fn layers(spreads: &[Spread]) -> Vec<Layer> {
    let mut layers = Vec::new();
    for Spread { layouts, onward, orders } in spreads {
        layers.resize(layouts[0].placed.len() + 1, Layer::default());
        let layer = &mut layers[layouts[0].placed.len()];
        layer.spreads += orders;
        layer.layouts += orders * layouts.len() as f64;
        layer.columns += orders * onward.len() as f64;
        layer.placements += orders * layouts.iter().map(|layout| layout.options.len()).sum::<usize>() as f64;
    }
    layers
}

/// The states and links of a [chart](super::chart::Chart) but for its plans. Each scene keeps a history as well.
fn entries_for_set_up(spreads: &[Vec<Spread>; 2], toss: &Toss) -> f64 {
    let (layers, mut placed, mut entries) = (spreads.each_ref().map(|spreads| layers(spreads)), [0; 2], 0.0);
    for step in 0..=toss.turns.len() {
        let side = toss.turns.get(step).map_or(0, |mover| mover.index());
        let [mover, waiter] = [side, 1 - side].map(|side| layers[side][placed[side]]);
        entries += (mover.layouts + mover.placements + mover.spreads * step as f64) * waiter.spreads;
        entries += (mover.spreads + mover.columns) * waiter.layouts;
        placed[side] += 1;
    }
    entries
}

/// In campaigns. `None` if it is too dear.
pub(super) fn round_price(spreads: &[Vec<Spread>; 2], tosses: &[Toss]) -> Option<u64> {
    let mut price = tosses.iter().map(|toss| entries_for_set_up(spreads, toss)).sum::<f64>() / ENTRIES_A_CAMPAIGN;
    // There can be too many meetings to list.
    if price > DEAREST {
        return None;
    }
    for [first, second] in meetings(spreads) {
        let (endings, contested) = (tosses.len() as f64 * first.orders * second.orders, first.contested(second).len());
        let [ones, others] = [first, second].map(|spread| (spread.layouts.len() << contested) as f64);
        price += endings * (2.0 * (ones + others) / ENTRIES_A_CAMPAIGN + ones * others / PAIRS_A_CAMPAIGN);
    }
    (price <= DEAREST).then(|| price.ceil() as u64)
}
