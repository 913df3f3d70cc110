//! The optional rules that `steady` can be told to play without, so as to measure what using each is worth.

use crate::form;
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    KeyBoxes,
    Limits,
    Terrain,
    InteriorLines,
    Fortresses,
    Nations,
    Diplomacy,
    Gifts,
    SharedFleets,
    Water,
    Sinking,
    HomeTerritory,
    Scouting,
    Pursuit,
    ForcedMarch,
    Reserves,
    Replacements,
    Events,
}

/// In the order of [`Rule`].
const NAMES: [&str; Rule::Events as usize + 1] = [
    "key_boxes",
    "limits",
    "terrain",
    "interior_lines",
    "fortresses",
    "nations",
    "diplomacy",
    "gifts",
    "shared_fleets",
    "water",
    "sinking",
    "home_territory",
    "scouting",
    "pursuit",
    "forced_march",
    "reserves",
    "replacements",
    "events",
];

/// Optional rules that `steady` makes no choice about.
const PASSIVE: [&str; 4] = ["secret_armies", "general_losses", "theatre_order", "reduced_recovery"];

/// A set of rules, written `terrain+scouting`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ignored(u32);

impl Ignored {
    pub const NONE: Ignored = Ignored(0);

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        (0..).zip(NAMES).filter(move |(rule, _)| self.0 >> rule & 1 == 1).map(|(_, name)| name)
    }

    #[inline]
    pub(super) fn heeds(self, rule: Rule) -> bool {
        self.0 >> rule as u32 & 1 == 0
    }
}

impl FromStr for Ignored {
    type Err = String;

    fn from_str(text: &str) -> Result<Ignored, String> {
        text.split('+').map(str::trim).try_fold(Ignored::NONE, |ignored, name| match form::find(name, &NAMES) {
            Some(rule) => Ok(Ignored(ignored.0 | 1 << rule)),
            None if form::find(name, &PASSIVE).is_some() => Err(format!(
                "`{name}` gives a player no choice, so there is nothing to ignore; `sandtable rules` shows what it does"
            )),
            None => Err(format!("there is no rule `{name}` to ignore; {}", form::suggest(name, &NAMES))),
        })
    }
}

impl fmt::Display for Ignored {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.names().collect::<Vec<_>>().join("+"))
    }
}
