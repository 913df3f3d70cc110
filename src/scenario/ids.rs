//! Names for the things in a campaign, sets of them, and how many of each there may be.
//!
//! Each counts from 0 in memory and from 1 when shown or stored.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Add, AddAssign, BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

pub(crate) const MAX_TURNS: usize = 60;
pub(crate) const MAX_COLUMNS: usize = 12;
/// For each side, those that cards may raise included.
pub(crate) const MAX_COUNTERS: usize = 128;
pub(crate) const MAX_FIGURES: u32 = 1_000_000;
pub(crate) const MAX_PLAYERS: usize = 8;
/// For each side.
pub(crate) const MAX_NATIONS: usize = 8;
pub(crate) const MAX_SHIFT: usize = 60;
pub(crate) const MAX_CARDS: usize = 250;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// Its index counts from 0. It is displayed and serialised counting from 1.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u8);

        impl $name {
            /// The one at this index, counting from 0. An index that the scenario doesn't have names nothing in particular.
            #[inline]
            pub const fn new(index: usize) -> Self {
                Self(index as u8)
            }

            /// Its index, counting from 0.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
                (self.index() + 1).fmt(out)
            }
        }

        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.serialize_u16(u16::from(self.0) + 1)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let index = u8::try_from(u16::deserialize(input)?.wrapping_sub(1));
                index.map(Self).map_err(|_| serde::de::Error::custom("expected a number from 1 to 256"))
            }
        }
    };
}

id!(
    /// A side of the scenario, in the order written.
    Player
);
id!(
    /// A line of the matrix, which is also a turn.
    Line
);
id!(
    /// A column of the matrix, in the order written.
    Column
);
id!(
    /// One of a player's own counters, in army-list order.
    CounterId
);

/// A box of the matrix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Place {
    /// Its line.
    #[serde(rename = "turn")]
    pub line: Line,
    /// Its column.
    pub column: Column,
}

impl Place {
    /// The box at these indices, counting from 0.
    #[inline]
    pub const fn new(line: usize, column: usize) -> Self {
        Place { line: Line::new(line), column: Column::new(column) }
    }
}

macro_rules! set {
    ($(#[$doc:meta])* $name:ident of $member:ident in $bits:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct $name(pub(crate) $bits);

        impl $name {
            /// The set with no members.
            pub const EMPTY: Self = Self(0);

            /// The set of one.
            #[inline]
            pub fn of(member: $member) -> Self {
                Self((1 as $bits).wrapping_shl(member.0.into()))
            }

            /// Whether it has no members.
            #[inline]
            pub fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// How many members it has.
            #[inline]
            pub fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            /// Whether this is a member.
            #[inline]
            pub fn contains(self, member: $member) -> bool {
                self.meets(Self::of(member))
            }

            /// Whether the two share a member.
            #[inline]
            pub fn meets(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            /// Its lowest member.
            #[inline]
            pub fn first(self) -> Option<$member> {
                (self.0 != 0).then(|| $member(self.0.trailing_zeros() as u8))
            }
        }

        impl BitAnd for $name {
            type Output = Self;
            #[inline]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl BitOr for $name {
            type Output = Self;
            #[inline]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl BitOrAssign for $name {
            #[inline]
            fn bitor_assign(&mut self, other: Self) {
                self.0 |= other.0;
            }
        }

        impl Sub for $name {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }

        impl SubAssign for $name {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                self.0 &= !other.0;
            }
        }

        impl FromIterator<$member> for $name {
            fn from_iter<I: IntoIterator<Item = $member>>(members: I) -> Self {
                members.into_iter().fold(Self::EMPTY, |set, member| set | Self::of(member))
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.debug_set().entries(self.iter().map(|member| member.index() + 1)).finish()
            }
        }

        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.collect_seq(self.iter())
            }
        }
    };
}

set!(
    /// Some of one player's counters.
    CounterSet of CounterId in u128
);
set!(
    /// Some of the players.
    PlayerSet of Player in u8
);

impl PlayerSet {
    /// Its members, lowest first.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Player> + Clone {
        std::iter::from_fn(move || {
            let member = self.first()?;
            self.0 &= self.0 - 1;
            Some(member)
        })
    }
}

impl CounterSet {
    pub(crate) const ALL: Self = Self(u128::MAX);

    /// Its members, lowest first.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = CounterId> + Clone {
        self.words().map(|(word, base)| CounterId(base + word.trailing_zeros() as u8))
    }

    /// Its members, each as a set of one.
    #[inline]
    pub(crate) fn singles(self) -> impl Iterator<Item = CounterSet> {
        self.words().map(|(word, base)| CounterSet(u128::from(word & word.wrapping_neg()) << base))
    }

    /// Its first so many members.
    #[inline(always)]
    pub(crate) fn take(self, count: usize) -> CounterSet {
        self - CounterSet((0..count).fold(self.0, |rest, _| rest & rest.wrapping_sub(1)))
    }

    /// Its members among the first 64. Where there are no others, this lets the compiler use one machine word.
    #[inline(always)]
    pub(crate) fn lower_half(self) -> CounterSet {
        CounterSet((self.0 as u64).into())
    }

    /// For each member, a machine word in which it is the lowest bit, and the index of that word's bit 0.
    #[inline(always)]
    fn words(self) -> impl Iterator<Item = (u64, u8)> + Clone {
        let (mut word, mut upper, mut base) = (self.0 as u64, (self.0 >> 64) as u64, 0);
        std::iter::from_fn(move || {
            if word == 0 {
                if upper == 0 {
                    return None;
                }
                (word, upper, base) = (upper, 0, 64);
            }
            let found = word;
            word &= word - 1;
            Some((found, base))
        })
    }

    /// One of its members, each as likely as any other.
    #[inline]
    pub fn pick(self, dice: &mut crate::dice::Dice) -> Option<CounterId> {
        self.iter().nth(dice.below(self.len()))
    }
}

/// Victory points, which come in halves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(into = "f64")]
pub struct Points(i32);

impl Points {
    /// No points.
    pub const ZERO: Points = Points(0);

    /// So many whole points.
    #[inline]
    pub const fn whole(points: i32) -> Self {
        Points(2 * points)
    }

    /// So many half points.
    #[inline]
    pub const fn from_halves(halves: i32) -> Self {
        Points(halves)
    }

    /// How many half points these are.
    #[inline]
    pub const fn halves(self) -> i32 {
        self.0
    }
}

impl From<Points> for f64 {
    #[inline]
    fn from(points: Points) -> f64 {
        f64::from(points.0) / 2.0
    }
}

impl Add for Points {
    type Output = Points;
    #[inline]
    fn add(self, other: Points) -> Points {
        Points(self.0 + other.0)
    }
}

impl AddAssign for Points {
    #[inline]
    fn add_assign(&mut self, other: Points) {
        self.0 += other.0;
    }
}

impl Sub for Points {
    type Output = Points;
    #[inline]
    fn sub(self, other: Points) -> Points {
        Points(self.0 - other.0)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        f64::from(*self).fmt(out)
    }
}
