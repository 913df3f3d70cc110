//! The rows for one kind of ground, laid out to be looked up quickly.

use super::row::{Fortune, Row};
use crate::dice::Dice;
use crate::sorting::Arrange;

/// Steps along one scale, in rising order, each with what lies under it.
struct Scale<T> {
    marks: Vec<f64>,
    steps: Vec<T>,
}

impl<T> Scale<T> {
    /// `rows` are sorted by `mark`.
    fn new(rows: &[Row], mark: fn(&Row) -> f64, step: impl Fn(&[Row]) -> T) -> Self {
        let (marks, steps) = rows.chunk_by(|a, b| mark(a) == mark(b)).map(|rows| (mark(&rows[0]), step(rows))).unzip();
        Scale { marks, steps }
    }

    /// The step at or below `value`, or the lowest.
    #[inline]
    fn below(&self, value: f64) -> usize {
        // Odds of exactly 3:2 must not fall a column for an error in the last digit.
        let value = value * (1.0 + 1e-12);
        self.marks[1..].iter().filter(|&&mark| mark <= value).count()
    }

    /// One of the two steps round `value`, the nearer being the likelier. `luck` is uniform on 0 to 1.
    #[inline]
    fn near(&self, value: f64, luck: f64) -> &T {
        let below = self.below(value);
        let Some(&above) = self.marks.get(below + 1) else { return &self.steps[below] };
        // The way from one mark to the next in ratios, close to ln(value / mark) / ln(above / mark).
        let mark = self.marks[below];
        let further = (value - mark) * (above + mark) > luck * (above - mark) * (value + mark);
        &self.steps[below + usize::from(further)]
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// The chance of this entry or an earlier one of its column.
    up_to: f64,
    pub result: Fortune,
    pub losses: [f64; 2],
}

/// By size, then quality, then odds.
pub(super) struct Chart {
    sizes: Scale<Scale<Scale<Vec<Entry>>>>,
    /// Whether the attacker rolls, or the stronger army.
    pub attacker_rolls: bool,
}

impl Chart {
    /// `rows` is not empty, and every weight is above 0.
    pub fn new(mut rows: Vec<Row>, attacker_rolls: bool) -> Self {
        let place = |row: &Row| [row.size, row.quality, row.odds].map(f64::to_bits);
        rows.arrange_by_key(|row| (place(row), row.result));
        let odds = |rows: &[Row]| Scale::new(rows, |row| row.odds, column);
        let qualities = |rows: &[Row]| Scale::new(rows, |row| row.quality, odds);
        Chart { sizes: Scale::new(&rows, |row| row.size, qualities), attacker_rolls }
    }

    pub fn sizes(&self) -> &[f64] {
        &self.sizes.marks
    }

    #[inline]
    pub fn roll(&self, size: f64, quality: f64, odds: f64, blend: bool, dice: &mut Dice) -> Entry {
        let (roll, bits) = (dice.uniform(), dice.bits());
        let luck = |part: u32| f64::from((bits >> (16 * part)) as u16) / 65536.0;
        let columns = self.sizes.near(size, luck(0)).near(quality, luck(1));
        let column = if blend { columns.near(odds, luck(2)) } else { &columns.steps[columns.below(odds)] };
        column[column[..column.len() - 1].iter().filter(|entry| entry.up_to < roll).count()]
    }
}

fn column(rows: &[Row]) -> Vec<Entry> {
    let total: f64 = rows.iter().map(|row| row.weight).sum();
    let entry = |so_far: &mut f64, row: &Row| {
        *so_far += row.weight;
        Some(Entry { up_to: *so_far / total, result: row.result, losses: [row.loss, row.enemy_loss] })
    };
    rows.iter().scan(0.0, entry).collect()
}
