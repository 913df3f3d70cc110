//! The points to be had in each box, and in the boxes below it.

use super::feel::Feel;
use crate::game::{BoxResult, Front, View};
use crate::scenario::{Domain, Place};

/// The lines over which a move is judged.
pub(super) const HORIZON: usize = 6;

/// The points at stake in a box.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stake {
    /// For a win, or an enemy withdrawal.
    pub win: f32,
    /// What a rout, or a called bluff, adds to that.
    pub rout: f32,
    /// What each unit of lead in a battle gains, as [`Feel`] has it.
    pub slope: f32,
    /// For having the box alone, with troops and without.
    pub unopposed: f32,
    pub unarmed: f32,
}

impl Stake {
    fn average(view: &View, places: impl ExactSizeIterator<Item = Place>, feel: Feel, heeds_key_boxes: bool) -> Stake {
        let (share, mut sums) = (1.0 / places.len().max(1) as f32, [0.0; 3]);
        for place in places {
            let plain = if view.matrix().is_shared(place.column) { 0.5 } else { 1.0 };
            let results =
                [(BoxResult::Win, plain), (BoxResult::Rout, 2.0 * plain), (BoxResult::Unopposed, 2.0 * plain)];
            for (sum, (result, plain)) in sums.iter_mut().zip(results) {
                let keyed = f64::from(view.worth(Front { place, domain: Domain::Ground }, result)) as f32;
                *sum += share * if heeds_key_boxes { keyed } else { plain };
            }
        }
        let (win, rout, unopposed) = (sums[0], sums[1] - sums[0], sums[2]);
        let unarmed = unopposed * f32::from(view.rules().phonies_score);
        Stake { win, rout, slope: feel.wins * win + feel.routs * rout, unopposed, unarmed }
    }
}

#[derive(Clone, Default)]
pub(super) struct Stakes {
    width: usize,
    /// For each box: its own, and the average of those that troops sent from its line could fight for.
    boxes: Vec<[Stake; 2]>,
}

impl Stakes {
    pub fn new(view: &View, feel: Feel, heeds_key_boxes: bool) -> Stakes {
        let stakes = |place: Place| {
            let line = place.line.index();
            [line..line + 1, line + 1..view.turns()].map(|lines| {
                let places = lines.take(HORIZON).map(|line| Place::new(line, place.column.index()));
                Stake::average(view, places, feel, heeds_key_boxes)
            })
        };
        Stakes { width: view.columns(), boxes: view.matrix().places().map(stakes).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.boxes.is_empty()
    }

    #[inline(always)]
    pub fn at(&self, place: Place) -> Stake {
        self.boxes[place.line.index() * self.width + place.column.index()][0]
    }

    #[inline(always)]
    pub fn below(&self, place: Place) -> Stake {
        self.boxes[place.line.index() * self.width + place.column.index()][1]
    }
}
