//! Where a quantity can lie.

/// The range of a quantity, and how its tallied integers map to it.
///
/// The range says how far off an outcome not yet seen could be, which is all there is to go on after one campaign or
/// a clean sweep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scale {
    least: f64,
    most: f64,
    /// For an end that is open, how far out an unseen outcome may plausibly be.
    reach: f64,
    pub(super) parts: f64,
}

impl Scale {
    /// From 0 to 1.
    pub const SHARE: Scale = Scale::between(0.0, 1.0);

    pub const fn between(least: f64, most: f64) -> Self {
        Scale { least, most, reach: most - least, parts: 1.0 }
    }

    /// From 0 up, with no useful bound, in steps of about this size.
    pub const fn counts(typical: f64) -> Self {
        Scale { least: 0.0, most: f64::INFINITY, reach: typical, parts: 1.0 }
    }

    /// The same, tallied as this many parts to the whole.
    pub const fn per(self, parts: f64) -> Self {
        Scale { parts, ..self }
    }

    /// The scale of this quantity less one on another scale, which is tallied in the same parts.
    pub const fn minus(self, other: Scale) -> Self {
        Scale {
            least: self.least - other.most,
            most: self.most - other.least,
            reach: self.reach.max(other.reach),
            ..self
        }
    }

    /// The scale of one such quantity less another.
    pub const fn difference(self) -> Self {
        self.minus(self)
    }

    pub(super) fn clamp(self, value: f64) -> f64 {
        value.max(self.least).min(self.most)
    }

    /// How far below and above this value an unseen outcome could be.
    pub(super) fn room(self, value: f64) -> [f64; 2] {
        [value - self.least, self.most - value]
            .map(|room| if room.is_finite() { room.max(0.0) } else { self.reach.max(value.abs()) })
    }
}
