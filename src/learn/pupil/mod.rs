//! One side's weights while they are being learnt.

mod net;
mod table;

pub(super) use net::NetPupil;
pub(super) use table::TablePupil;

use super::method::Method;
use crate::commander::trained::Row;
use crate::commander::trained::net::Net;
use wide::f32x8;

/// How quickly the measure of a weight's usual gradient forgets.
const FORGETTING: f32 = 0.01;
/// Keeps that measure from decaying into subnormal numbers, which are slow.
const LEAST_SQUARE: f32 = 1e-12;

/// In an order that is the same on every machine.
#[inline(always)]
pub(super) fn sum_of_lanes(lanes: f32x8) -> f32 {
    let [a, b, c, d, e, f, g, h] = lanes.to_array();
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// A trailing copy of the policy, which it is drawn towards. A method with no stiffness has an empty one.
#[derive(Clone, Copy, Default)]
pub(super) struct Magnet<'a> {
    pub net: Option<&'a Net>,
    pub table: &'a [Row],
}

pub(super) struct Pupil {
    pub net: Option<NetPupil>,
    pub table: TablePupil,
}

impl Pupil {
    pub fn new(net: Option<Net>, table: Vec<Row>, method: &Method) -> Self {
        Pupil { net: net.map(|net| NetPupil::new(net, method)), table: TablePupil::new(table, method) }
    }

    #[inline(always)]
    pub fn magnet(&self) -> Magnet<'_> {
        Magnet { net: self.net.as_ref().and_then(|net| net.magnet.as_ref()), table: &self.table.magnet }
    }

    /// Follows the gradient, each weight by a step scaled to its usual gradient (RMSProp).
    pub fn step(&mut self, rate: f32, method: &Method) {
        self.net.iter_mut().for_each(|net| net.step(rate * method.net_pace));
        self.table.step(rate * method.table_pace, method.caution);
    }

    /// Moves each trailing average this share of the way to the weights.
    pub fn settle(&mut self, average_uptake: f32, magnet_uptake: f32) {
        self.net.iter_mut().for_each(|net| net.settle(average_uptake, magnet_uptake));
        self.table.settle(average_uptake, magnet_uptake);
    }

    /// All that it holds between steps, but for what [`Pupil::round_afresh`] makes from that.
    pub fn memory(&mut self) -> impl Iterator<Item = &mut f32> {
        self.net.iter_mut().flat_map(NetPupil::memory).chain(self.table.memory())
    }

    pub fn round_afresh(&mut self) {
        self.net.iter_mut().for_each(NetPupil::round_afresh);
        self.table.round_afresh();
    }
}
