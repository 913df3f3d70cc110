//! The three columns that a policy looks at round a box.

use super::facts::Fact;
use crate::scenario::Column;
use std::array::from_fn;

/// The lane that stands for any column that the matrix lacks. It is empty.
const MISSING: usize = 3;

/// Three adjacent columns, one in each lane. Arrays are by lane.
#[derive(Clone, Debug)]
pub(crate) struct Window {
    first: Column,
    /// The lane of the column that it is round.
    here: u8,
    shapes: [Fact; 4],
    from_here: [[u8; 3]; 4],
    from_lane: [[u8; 3]; 4],
}

impl Window {
    /// The column is in the middle, unless it is at the edge of the matrix.
    pub fn around(column: Column, columns: usize) -> Self {
        let first = column.index().saturating_sub(1).min(columns.saturating_sub(3));
        let (here, real) = (column.index() - first, |lane: usize| if lane < columns { lane % 4 } else { MISSING });
        let roles = |one, other| [one, real(other), real(3usize.wrapping_sub(one + other))].map(|lane| lane as u8);
        let is_inner = |lane| first + lane != 0 && first + lane + 1 != columns;
        Window {
            first: Column::new(first),
            here: here as u8,
            shapes: from_fn(|lane| Fact::flags([is_inner(lane), columns > 2, columns > 3])),
            from_here: from_fn(|there| roles(here, there)),
            from_lane: from_fn(|lane| roles(lane, usize::from(lane != 1))),
        }
    }

    /// The column in lane 0.
    #[inline(always)]
    pub fn first(&self) -> Column {
        self.first
    }

    /// The lane of the column that it is round.
    #[inline(always)]
    pub fn here(&self) -> usize {
        usize::from(self.here) % 4
    }

    /// That lane, another, and then the third. Seen in this order, left and right look alike.
    #[inline(always)]
    pub fn roles_towards(&self, there: usize) -> [usize; 3] {
        self.from_here[there % 4].map(usize::from)
    }

    /// Any lane, its neighbour, and the third.
    #[inline(always)]
    pub fn roles_from(&self, lane: usize) -> [usize; 3] {
        self.from_lane[lane % 4].map(usize::from)
    }

    /// How wide the matrix is, and whether a lane is on its edge.
    #[inline(always)]
    pub fn shape(&self, lane: usize) -> Fact {
        self.shapes[lane % 4]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn either_flank_sees_the_centre_beside_it_and_a_missing_column_as_empty() {
        let roles = |column, columns| {
            let window = Window::around(Column::new(column), columns);
            (window.first().index(), window.roles_from(window.here()))
        };
        assert_eq!([roles(0, 3), roles(1, 3), roles(2, 3)], [(0, [0, 1, 2]), (0, [1, 0, 2]), (0, [2, 1, 0])]);
        assert_eq!([roles(3, 6), roles(5, 6)], [(2, [1, 0, 2]), (3, [2, 1, 0])]);
        assert_eq!([roles(1, 2), roles(0, 1)], [(0, [1, 0, 3]), (0, [0, 3, 3])]);
    }
}
