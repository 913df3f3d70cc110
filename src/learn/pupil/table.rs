//! The table's part. Each row is seldom read, so only those that were take a step.

use super::{FORGETTING, LEAST_SQUARE};
use crate::commander::trained::{DOUBLING, HEAVIEST, Row};
use crate::learn::method::Method;
use wide::{f32x8, i16x8};

type Lanes = f32x8;

#[derive(Clone, Copy, Default)]
struct Working {
    /// In doublings of the odds.
    weights: Lanes,
    mean_square: Lanes,
    gradient: Option<Lanes>,
}

/// Vectors are by row.
pub(in crate::learn) struct TablePupil {
    /// The weights as play reads them.
    pub rows: Vec<Row>,
    working: Vec<Working>,
    /// The rows that have a gradient, in no order.
    touched: Vec<usize>,
    /// A trailing average of the weights, as for the network.
    average: Vec<Lanes>,
    /// A shorter trailing average, which restrains the weights from moving fast, and the same as play would read it.
    /// Both are empty for a method with no stiffness.
    trail: Vec<Lanes>,
    pub magnet: Vec<Row>,
}

fn exact(row: Row) -> Lanes {
    Lanes::from_array(row.map(|weight| f32::from(weight) / DOUBLING))
}

fn rounded(weights: Lanes) -> Row {
    i16x8::from_i32x8_saturate((weights * DOUBLING).fast_round_int()).to_array()
}

impl TablePupil {
    pub fn new(rows: Vec<Row>, method: &Method) -> Self {
        let magnet = if method.stiffness > 0.0 { rows.clone() } else { Vec::new() };
        TablePupil {
            working: rows.iter().map(|&row| Working { weights: exact(row), ..Working::default() }).collect(),
            touched: Vec::new(),
            average: rows.iter().copied().map(exact).collect(),
            trail: magnet.iter().copied().map(exact).collect(),
            magnet,
            rows,
        }
    }

    #[inline(always)]
    pub fn nudge(&mut self, rows: &[u16], by: Lanes) {
        for row in rows.iter().map(|&row| usize::from(row)) {
            *self.working[row].gradient.get_or_insert_with(|| {
                self.touched.push(row);
                Lanes::ZERO
            }) += by;
        }
    }

    /// Gradients well below `caution` take smaller steps.
    pub fn step(&mut self, rate: f32, caution: f32) {
        let heaviest = Lanes::splat(f32::from(HEAVIEST) / DOUBLING);
        for row in self.touched.drain(..) {
            let Working { weights, mean_square, gradient } = &mut self.working[row];
            let gradient = gradient.take().unwrap_or_default();
            debug_assert!(gradient.is_finite().all(), "the limits below would hide this");
            *mean_square += (gradient * gradient + LEAST_SQUARE - *mean_square) * FORGETTING;
            *weights =
                (*weights + gradient * rate / (mean_square.sqrt() + caution)).fast_min(heaviest).fast_max(-heaviest);
            self.rows[row] = rounded(*weights);
        }
    }

    pub fn settle(&mut self, average_uptake: f32, magnet_uptake: f32) {
        for (row, Working { weights, mean_square, .. }) in self.working.iter().enumerate() {
            if mean_square.as_array()[0] > 0.0 {
                let average = &mut self.average[row];
                *average += Lanes::splat(average_uptake) * (*weights - *average);
                if let Some(trail) = self.trail.get_mut(row) {
                    *trail += Lanes::splat(magnet_uptake) * (*weights - *trail);
                    self.magnet[row] = rounded(*trail);
                }
            }
        }
    }

    pub fn memory(&mut self) -> impl Iterator<Item = &mut f32> {
        let working = self.working.iter_mut().flat_map(|working| [&mut working.weights, &mut working.mean_square]);
        working.chain(&mut self.average).chain(&mut self.trail).flat_map(Lanes::as_mut_array)
    }

    pub fn round_afresh(&mut self) {
        self.rows = self.working.iter().map(|working| rounded(working.weights)).collect();
        self.magnet = self.trail.iter().copied().map(rounded).collect();
    }

    pub fn averaged(&self) -> Vec<Row> {
        self.average.iter().copied().map(rounded).collect()
    }
}
