//! Which rows of a policy's table a situation picks.
//!
//! A situation is some facts, each a small whole number. A table has a row for each combination of bands of a few of
//! them. The number of that row is a sum with a term for each fact, so the terms for all of a decision's tables are
//! worked out at compile time, and a fact is then one vector addition.

use crate::game::Meeting;
use std::ops::Add;
use wide::u16x16;

const MOST_TABLES: usize = 16;

/// For each table, a row or a part of its number.
#[derive(Clone, Copy)]
pub(super) struct Rows(u16x16);

impl Rows {
    #[inline(always)]
    pub fn each(self) -> [u16; MOST_TABLES] {
        self.0.to_array()
    }
}

impl Add for Rows {
    type Output = Rows;

    #[inline(always)]
    fn add(self, other: Rows) -> Rows {
        Rows(self.0 + other.0)
    }
}

/// A quantity, with the values that can be told apart. Any beyond them count as the nearest.
#[derive(Clone, Copy)]
pub(super) struct Fact {
    /// Where its terms start in the chart.
    first: usize,
    least: i32,
    most: i32,
}

/// A fact, and the values at which each band but the first begins.
pub(super) struct Bands(Fact, &'static [i32]);

impl Fact {
    /// Comes before a chart's first fact.
    pub const NONE: Fact = Fact { first: 0, least: 0, most: -1 };

    pub const fn then(self, least: i32, most: i32) -> Fact {
        Fact { first: self.end(), least, most }
    }

    /// How many terms it and those before it have.
    pub const fn end(self) -> usize {
        self.first + (self.most - self.least + 1) as usize
    }

    pub const fn by(self, edges: &'static [i32]) -> Bands {
        Bands(self, edges)
    }

    /// A band for each value. It must count from 0.
    pub const fn each(self) -> Bands {
        const COUNTING: [i32; 15] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        assert!(self.least == 0);
        Bands(self, COUNTING.split_at(self.most as usize).0)
    }
}

/// Declares a chart's facts, each with its least and most, and `TERMS`, the room that they need.
macro_rules! facts {
    ($($(#[$doc:meta])* $name:ident: $least:expr, $most:expr;)*) => {
        facts!(@after $crate::commander::trained::chart::Fact::NONE; $($(#[$doc])* $name: $least, $most;)*);
    };
    (@after $last:expr; $(#[$doc:meta])* $name:ident: $least:expr, $most:expr; $($rest:tt)*) => {
        $(#[$doc])*
        const $name: $crate::commander::trained::chart::Fact = $last.then($least, $most);
        facts!(@after $name; $($rest)*);
    };
    (@after $last:expr;) => {
        const TERMS: usize = $last.end();
    };
}
pub(super) use facts;

/// How many of the edges a value has reached.
pub(super) const fn band(value: i32, edges: &[i32]) -> usize {
    let mut band = 0;
    while band < edges.len() && value >= edges[band] {
        band += 1;
    }
    band
}

/// The tables of one kind of decision. The last is *local*: its row is hashed with the box, and so holds what is true
/// of one scenario only. Stored policies depend on every edge, and on the order of tables and charts.
pub(super) struct Chart<const TABLES: usize, const TERMS: usize> {
    /// Each table's first row.
    pub start: Rows,
    /// The row after its last general table.
    pub end: usize,
    terms: [Rows; TERMS],
}

impl<const TABLES: usize, const TERMS: usize> Chart<TABLES, TERMS> {
    pub const fn new(first_row: usize, tables: [&[Bands]; TABLES]) -> Self {
        let (mut start, mut terms, mut end, mut table) = ([0; MOST_TABLES], [[0; MOST_TABLES]; TERMS], first_row, 0);
        while table < TABLES {
            let (mut size, mut index) = (1, tables[table].len());
            while index > 0 {
                index -= 1;
                let Bands(fact, edges) = tables[table][index];
                let mut value = fact.least;
                while value <= fact.most {
                    terms[fact.first + (value - fact.least) as usize][table] += (size * band(value, edges)) as u16;
                    value += 1;
                }
                size *= edges.len() + 1;
            }
            start[table] = end as u16;
            table += 1;
            end += if table < TABLES { size } else { 0 };
        }
        let start = Rows(u16x16::from_array(start));
        let (mut chart, mut term) = (Chart { start, end, terms: [start; TERMS] }, 0);
        while term < TERMS {
            chart.terms[term] = Rows(u16x16::from_array(terms[term]));
            term += 1;
        }
        chart
    }

    /// A fact's part in every table's row.
    #[inline(always)]
    pub fn of(&self, fact: Fact, value: impl Reading) -> Rows {
        self.terms[fact.first + (value.whole().max(fact.least).min(fact.most) - fact.least) as usize]
    }
}

/// What can be the value of a fact.
pub(super) trait Reading: Copy {
    fn whole(self) -> i32;
}

impl Reading for i32 {
    #[inline(always)]
    fn whole(self) -> i32 {
        self
    }
}

/// A count of counters, columns or the like, which is below 256.
impl Reading for usize {
    #[inline(always)]
    fn whole(self) -> i32 {
        (self as u8).into()
    }
}

impl Reading for bool {
    #[inline(always)]
    fn whole(self) -> i32 {
        self.into()
    }
}

impl Reading for Meeting {
    #[inline(always)]
    fn whole(self) -> i32 {
        self as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    facts! {
        LEAD: -3, 3;
        LED: 0, 1;
    }

    #[test]
    fn each_combination_of_bands_has_a_row_of_its_own() {
        let chart: Chart<3, TERMS> =
            Chart::new(10, [&[LEAD.by(&[-1, 2]), LED.each()], &[LEAD.by(&[0])], &[LED.each()]]);
        let rows =
            |lead: i32, led: bool| (chart.start + chart.of(LEAD, lead) + chart.of(LED, led)).each()[..3].to_vec();
        assert_eq!(rows(-9, false), [10, 16, 18]);
        assert_eq!(rows(-1, true), [13, 16, 19]);
        assert_eq!(rows(1, false), [12, 17, 18]);
        assert_eq!(rows(9, true), [15, 17, 19]);
        assert_eq!(chart.end, 18);
    }
}
