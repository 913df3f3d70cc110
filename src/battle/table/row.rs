//! One row of a combat results table, and the words and numbers that it is written in.

use crate::battle::{BattleResult, Battlefield, Flag};
use crate::numeral;

/// A result as one army sees it, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fortune {
    Routed,
    Lose,
    Draw,
    Win,
    Rout,
}

impl Fortune {
    pub const ALL: [Fortune; 5] = [Fortune::Routed, Fortune::Lose, Fortune::Draw, Fortune::Win, Fortune::Rout];
    pub const NAMES: [&str; 5] = ["routed", "lose", "draw", "win", "rout"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn of(result: BattleResult, army: Flag) -> Fortune {
        match result {
            BattleResult::Draw => Fortune::Draw,
            BattleResult::Win(winner) if winner == army => Fortune::Win,
            BattleResult::Rout(winner) if winner == army => Fortune::Rout,
            BattleResult::Win(_) => Fortune::Lose,
            BattleResult::Rout(_) => Fortune::Routed,
        }
    }

    #[inline]
    pub fn result(self, army: Flag) -> BattleResult {
        use BattleResult::{Draw, Rout, Win};
        [Rout(army.enemy()), Win(army.enemy()), Draw, Win(army), Rout(army)][self as usize]
    }

    /// A win counts 1 and a draw a half.
    pub fn score(self) -> f64 {
        [0.0, 0.0, 0.5, 1.0, 1.0][self as usize]
    }
}

/// How a battlefield is held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ground {
    /// By nobody.
    #[default]
    Open,
    Defended,
    Fortress,
}

impl Ground {
    pub const ALL: [Ground; 3] = [Ground::Open, Ground::Defended, Ground::Fortress];
    pub const NAMES: [&str; 3] = ["open", "defended", "fortress"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    #[inline]
    pub fn of(field: &Battlefield) -> Ground {
        match (field.defender, field.fortified) {
            (None, _) => Ground::Open,
            (Some(_), false) => Ground::Defended,
            (Some(_), true) => Ground::Fortress,
        }
    }

    /// Such a battlefield, which the second army holds if anyone does.
    pub fn field(self) -> Battlefield {
        let defender = (self != Ground::Open).then_some(Flag::Second);
        Battlefield { defender, fortified: self == Ground::Fortress, ..Battlefield::default() }
    }
}

/// One thing that can happen at given odds, as the army that rolls sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Row {
    pub ground: Ground,
    /// The figures in the larger army. Rows that name none all have 1.
    pub size: f64,
    /// The roller's power for each figure, over the enemy's.
    pub quality: f64,
    /// The roller's power over the enemy's.
    pub odds: f64,
    pub weight: f64,
    pub result: Fortune,
    pub loss: f64,
    pub enemy_loss: f64,
}

impl Row {
    /// A row's keys in a scenario, which are also its columns in a spreadsheet.
    pub const KEYS: [&str; 8] = ["odds", "weight", "result", "loss", "enemy_loss", "ground", "size", "quality"];
    pub const REQUIRED: [&str; 4] = ["odds", "result", "loss", "enemy_loss"];
}

/// Odds such as `3:2`, `3-2`, `3 to 2` or `1.5`.
pub(crate) fn parse_odds(text: &str) -> Option<f64> {
    let text = text.to_lowercase().replace("to", ":").replace(['-', '–', '/'], ":");
    let odds = match text.split_once(':') {
        Some((own, enemy)) => numeral::amount(own)? / numeral::amount(enemy)?,
        None => numeral::amount(&text)?,
    };
    (1e-6..=1e6).contains(&odds).then_some(odds)
}
