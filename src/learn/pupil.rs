//! One side's table of weights while it is being learnt.

use super::method::Method;
use crate::commander::trained::{DOUBLING, GENERAL_ROWS, HEAVIEST, Row};
use wide::f32x8;

type Lanes = f32x8;

/// How quickly the measure of a weight's usual gradient forgets.
const FORGETTING: f32 = 0.01;

/// Room for every row that a `u16` can name, so that an index needs no test.
const ANY_ROW: usize = 1 << 16;

#[derive(Clone, Copy, Default)]
struct Working {
    /// In doublings of the odds.
    weights: Lanes,
    mean_square: Lanes,
}

pub(super) struct Pupil {
    /// The weights as play reads them.
    pub table: Vec<Row>,
    working: Vec<Working>,
    gradient: Box<[Lanes; ANY_ROW]>,
    /// 1 for each row that has a gradient.
    touched: Box<[u8; ANY_ROW]>,
    /// A trailing average of the weights. Self-play circles round an equilibrium, and this lies nearer its centre.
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
    // Adding 1.5 x 2^23 leaves the nearest whole number in a float's low bits.
    (weights * Lanes::splat(DOUBLING) + Lanes::splat(12_582_912.0)).to_array().map(|weight| weight.to_bits() as i16)
}

/// Packs 64 bytes that are each 0 or 1.
#[inline(always)]
fn bits(flags: [u8; 64]) -> u64 {
    let eights = flags.as_chunks::<8>().0.iter().rev();
    eights.fold(0, |bits, &eight| bits << 8 | u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56)
}

impl Pupil {
    pub fn new(table: Vec<Row>, method: &Method) -> Self {
        let magnet = if method.stiffness > 0.0 { table.clone() } else { Vec::new() };
        Pupil {
            working: table.iter().map(|&row| Working { weights: exact(row), ..Working::default() }).collect(),
            gradient: vec![Lanes::ZERO; ANY_ROW].try_into().expect("it has that length"),
            touched: Box::new([0; ANY_ROW]),
            average: table.iter().copied().map(exact).collect(),
            trail: magnet.iter().copied().map(exact).collect(),
            magnet,
            table,
        }
    }

    #[inline(always)]
    pub fn nudge(&mut self, rows: &[u16], by: Lanes) {
        let (gradient, touched) = (&mut *self.gradient, &mut *self.touched);
        for &row in rows {
            gradient[usize::from(row)] += by;
            touched[usize::from(row)] = 1;
        }
    }

    /// Follows the gradient, each weight by a step scaled to its usual gradient (RMSProp).
    #[inline(always)]
    pub fn step(&mut self, rate: f32, method: &Method) {
        let heaviest = Lanes::splat(f32::from(HEAVIEST) / DOUBLING);
        for (block, touched) in self.touched[..self.table.len()].as_chunks_mut::<64>().0.iter_mut().enumerate() {
            let rate = Lanes::splat(rate * method.paces[usize::from(64 * block >= GENERAL_ROWS)]);
            let mut rows = bits(std::mem::replace(touched, [0; 64]));
            while rows != 0 {
                let row = 64 * block + rows.trailing_zeros() as usize;
                rows &= rows - 1;
                let (gradient, Working { weights, mean_square }) =
                    (std::mem::take(&mut self.gradient[row % ANY_ROW]), &mut self.working[row]);
                // The floor keeps squares from decaying into subnormal numbers, which are slow.
                *mean_square += Lanes::splat(FORGETTING) * (gradient * gradient + Lanes::splat(1e-12) - *mean_square);
                let change = rate * gradient / (mean_square.sqrt() + Lanes::splat(method.caution));
                *weights = (*weights + change).fast_min(heaviest).fast_max(-heaviest);
                self.table[row] = rounded(*weights);
            }
        }
    }

    /// Moves each average this share of the way to the weights.
    pub fn settle(&mut self, average_uptake: f32, magnet_uptake: f32) {
        for (row, Working { weights, mean_square }) in self.working.iter().enumerate() {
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

    /// All that it holds between steps, but for what [`Pupil::round_afresh`] makes from that.
    pub fn memory(&mut self) -> impl Iterator<Item = &mut f32> {
        let working = self.working.iter_mut().flat_map(|working| [&mut working.weights, &mut working.mean_square]);
        working.chain(&mut self.average).chain(&mut self.trail).flat_map(Lanes::as_mut_array)
    }

    pub fn round_afresh(&mut self) {
        self.table = self.working.iter().map(|working| rounded(working.weights)).collect();
        self.magnet = self.trail.iter().copied().map(rounded).collect();
    }

    pub fn averaged(&self) -> Vec<Row> {
        self.average.iter().copied().map(rounded).collect()
    }
}
