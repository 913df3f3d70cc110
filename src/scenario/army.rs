//! A side's validated army list, and what binds it.

use super::{Column, CounterId, Line};
use crate::battle::{Flag, Pools};
use serde::{Deserialize, Serialize};

/// What is on the face of a counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// Troops or ships.
    Combat,
    /// A general, who helps in battle but has no figures.
    General,
    /// A blank.
    Phony,
}

/// What is on the back of a counter, for all to see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Domain {
    /// On land.
    #[default]
    Ground,
    /// At sea.
    Naval,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Side {
    pub key: String,
    pub name: String,
    /// The coalition that it starts in. Of two sides, the first is `First` and the second `Second`.
    pub coalition: Flag,
    /// 0 is the highest, and no two sides share one.
    pub rank: usize,
    pub secret_army: bool,
    /// The forces as written, then the side's `generals`, its `phonies`, home phonies, and one for each
    /// reinforcement card. None is empty.
    pub forces: Vec<Force>,
    /// Force by force, by [`CounterId`].
    pub counters: Vec<Counter>,
    /// The first is the side itself, for forces that name no nation; at most `MAX_NATIONS` follow.
    pub nations: Vec<Nation>,
    /// At most one for each column and `combat_only`.
    pub limits: Vec<Limit>,
    pub replacements: Option<Replacements>,
}

impl Side {
    #[inline]
    pub fn force_of(&self, counter: CounterId) -> &Force {
        &self.forces[self.counters[counter.index()].force]
    }

    /// The force of each counter that it starts with.
    pub fn starting(&self) -> impl Iterator<Item = &Force> + Clone {
        self.counter_ids().map(|counter| self.force_of(counter)).filter(|force| force.raised_by.is_none())
    }

    pub fn starting_figures(&self) -> u64 {
        self.starting().map(|force| u64::from(force.figures.total())).sum()
    }

    /// How many counters of a domain it starts with, which the backs show even of a secret army.
    pub fn backs(&self, domain: Domain) -> usize {
        self.starting().filter(|force| force.domain == domain).count()
    }

    pub fn counter_ids(&self) -> impl Iterator<Item = CounterId> + Clone + use<> {
        (0..self.counters.len()).map(CounterId::new)
    }

    /// A counter as people name it, such as `infantry 3`; the only one of its force has no number.
    pub fn counter_name(&self, counter: CounterId) -> String {
        let force = self.force_of(counter);
        match force.count {
            1 => force.key.clone(),
            _ => format!("{} {}", force.key, self.counters[counter.index()].number),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Counter {
    /// An index into [`Side::forces`].
    pub force: usize,
    /// Which of its force it is, from 1.
    pub number: usize,
    /// Higher for a force that is quicker, or has more pursuers or scouts. Commanders choose by it between counters of
    /// one strength, since the order of the file must not matter.
    pub merit: u8,
}

/// Counters that start alike.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Force {
    /// Unique within the side.
    pub key: String,
    pub count: usize,
    pub kind: Kind,
    pub domain: Domain,
    /// In each counter: at least 1 for combat, else 0.
    pub figures: Pools,
    pub quality: f64,
    pub scouts: u32,
    pub fast: bool,
    pub pursuit_rating: f64,
    /// An index into [`Side::nations`].
    pub nation: usize,
    pub arrives: Line,
    pub column: Option<Column>,
    /// For a counter that stays off the matrix until drawn: its card, as an index into the deck.
    pub raised_by: Option<usize>,
}

impl Force {
    /// One counter's figures times quality.
    pub fn strength(&self) -> f64 {
        f64::from(self.figures.total()) * self.quality
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Nation {
    pub key: String,
    /// For each column, whether its counters may be there.
    pub columns: Vec<bool>,
    /// For each gap between columns, the lines that it takes to cross: 1 to `MAX_SHIFT`.
    pub shift: Vec<usize>,
}

/// A supply or political limit on a whole column [5.2.2].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Limit {
    pub column: Column,
    /// Whether only combat counters count, or all.
    pub combat_only: bool,
    pub least: usize,
    /// `MAX_COUNTERS` for no limit.
    pub most: usize,
    /// Whether `least` is hidden from the other sides.
    pub secret: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Replacements {
    pub from: Line,
    pub figures: u32,
}
