//! The likelihood of a log under the `odds` model, and its peak.
//!
//! Each battle says that its edge lay between two cuts. The log of that chance is a sum of concave functions of linear
//! forms in the parameters, so there is one peak and Newton's method finds it.

use crate::battle::OddsParameters;

/// `slope`, `draw_band` and `rout_edge`.
pub(super) type Point = [f64; 3];

const MOST: f64 = OddsParameters::MOST;
pub(super) const DRAW_BAND: Point = [0.0, 1.0, 0.0];
pub(super) const ROUT_EDGE: Point = [0.0, 0.0, 1.0];

/// One battle, as seen by a side that did not lose it.
#[derive(Clone, Copy)]
pub(super) struct Observation {
    pub log_odds: f64,
    /// The cut that its edge was above, as multiples of the parameters.
    pub above: Point,
    /// The cut that it was below, if any.
    pub below: Option<Point>,
    pub weight: f64,
}

fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

/// The log of the logistic function, and its first two derivatives.
fn log_logistic(edge: f64) -> [f64; 3] {
    let small = libm::exp(-edge.abs());
    let rest = if edge > 0.0 { small } else { 1.0 } / (1.0 + small);
    [edge.min(0.0) - libm::log1p(small), rest, -rest * (1.0 - rest)]
}

/// ln(1 - e^-width), and its first two derivatives.
fn log_gap(width: f64) -> [f64; 3] {
    let slope = 1.0 / libm::expm1(width);
    [libm::log(-libm::expm1(-width.max(0.0))), slope, -slope * (1.0 + slope)]
}

/// The points within bounds that have one parameter fixed, or none: an origin plus up to `lengths` along each axis.
struct Region {
    origin: Point,
    axes: [Point; 3],
    lengths: [f64; 3],
}

impl Region {
    fn new(fixed: Option<(usize, f64)>) -> Self {
        // Widening the draw band pushes the rout edge out with it, so that they never cross.
        let (slope, both) = ([1.0, 0.0, 0.0], [0.0, 1.0, 1.0]);
        let (origin, band, lengths) = match fixed {
            None => ([0.0; 3], both, [MOST; 3]),
            Some((0, value)) => ([value, 0.0, 0.0], both, [0.0, MOST, MOST]),
            Some((1, value)) => ([0.0, value, value], both, [MOST, 0.0, MOST]),
            Some((_, value)) => ([0.0, 0.0, value], DRAW_BAND, [MOST, value, 0.0]),
        };
        Region { origin, axes: [slope, band, ROUT_EDGE], lengths }
    }

    fn point(&self, along: Point) -> Point {
        [0, 1, 2].map(|parameter| self.origin[parameter] + dot(along, self.axes.map(|axis| axis[parameter])))
    }
}

/// The log-likelihood somewhere in a region, with its derivatives along the axes.
#[derive(Default)]
struct Height {
    value: f64,
    gradient: Point,
    curvature: [Point; 3],
}

impl Height {
    fn at(observations: &[Observation], region: &Region, along: Point) -> Self {
        let (point, mut height) = (region.point(along), Height::default());
        for seen in observations {
            let mut add = |form: Point, term: fn(f64) -> [f64; 3]| {
                let [value, first, second] = term(dot(form, point)).map(|part| part * seen.weight);
                let form = region.axes.map(|axis| dot(form, axis));
                height.value += value;
                for row in 0..3 {
                    height.gradient[row] += first * form[row];
                    height.curvature[row] = minus(height.curvature[row], form.map(|part| second * form[row] * part));
                }
            };
            let odds = [seen.log_odds, 0.0, 0.0];
            add(minus(odds, seen.above), log_logistic);
            if let Some(below) = seen.below {
                add(minus(below, odds), log_logistic);
                add(minus(below, seen.above), log_gap);
            }
        }
        height
    }

    /// Newton's step along the `free` axes, shortened by `damping`.
    fn step(&self, free: [bool; 3], damping: f64) -> Point {
        let entry = |row: usize, column: usize| {
            let curvature = if free[row] && free[column] { self.curvature[row][column] } else { 0.0 };
            curvature + if row == column { damping } else { 0.0 }
        };
        let mut rows = [0, 1, 2]
            .map(|row| [entry(row, 0), entry(row, 1), entry(row, 2), if free[row] { self.gradient[row] } else { 0.0 }]);
        // The matrix is positive definite, so elimination needs no pivoting.
        for pivot in 0..3 {
            let unit = rows[pivot].map(|entry| entry / rows[pivot][pivot]);
            rows = rows.map(|row| std::array::from_fn(|column| row[column] - row[pivot] * unit[column]));
            rows[pivot] = unit;
        }
        rows.map(|row| row[3])
    }
}

/// The likeliest point, with one parameter fixed or none, and its log-likelihood.
pub(super) fn peak(observations: &[Observation], fixed: Option<(usize, f64)>) -> (Point, f64) {
    let region = Region::new(fixed);
    let mut along = region.lengths.map(|length| (length / 2.0).min(1.0));
    let mut height = Height::at(observations, &region, along);
    let mut damping = 1e-3;
    for _ in 0..200 {
        if !height.value.is_finite() || damping > 1e9 {
            break;
        }
        let free = [0, 1, 2].map(|axis| {
            if height.gradient[axis] > 0.0 { along[axis] < region.lengths[axis] } else { along[axis] > 0.0 }
        });
        let step = height.step(free, damping);
        if dot(step, height.gradient) < 1e-10 {
            break;
        }
        let next = [0, 1, 2].map(|axis| (along[axis] + step[axis]).clamp(0.0, region.lengths[axis]));
        let there = Height::at(observations, &region, next);
        if there.value > height.value {
            (along, height, damping) = (next, there, (damping / 10.0).max(1e-9));
        } else {
            damping *= 10.0;
        }
    }
    (region.point(along), height.value)
}

/// Half the 95th percentile of chi-squared with one degree of freedom.
const DROP: f64 = 1.920_729;

/// Points on the edge of the slopes and draw bands that are plausible together, for slopes from `low` to `high`.
pub(super) fn outline(observations: &[Observation], [low, high]: [f64; 2], top: f64) -> Vec<[f64; 2]> {
    const STEPS: u32 = 16;
    let edges = |step| {
        // Scores change fastest at small slopes.
        let slope = low + (high.min(MOST) - low) * (f64::from(step) / f64::from(STEPS)).powi(2);
        let (region, ([_, band, rout_edge], _)) = (Region::new(Some((0, slope))), peak(observations, Some((0, slope))));
        let plausible = |other| Height::at(observations, &region, [0.0, other, rout_edge - band]).value >= top - DROP;
        [0.0, MOST].map(|far| [slope, boundary(band, far, plausible)])
    };
    (0..=STEPS).flat_map(edges).collect()
}

/// The ends of a parameter's 95% profile-likelihood interval. The upper is infinite if the log sets no limit.
pub(super) fn interval(observations: &[Observation], parameter: usize, (best, top): (Point, f64)) -> [f64; 2] {
    let plausible = |value: f64| peak(observations, Some((parameter, value))).1 >= top - DROP;
    let inside = best[parameter].min(MOST);
    let low = if plausible(0.0) { 0.0 } else { boundary(inside, 0.0, plausible) };
    [low, if plausible(MOST) { f64::INFINITY } else { boundary(inside, MOST, plausible) }]
}

/// Where, on the way from `inside` to `outside`, something stops holding.
pub(super) fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    while (inside - outside).abs() > 1e-5 {
        let middle = inside.midpoint(outside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside.midpoint(outside)
}
