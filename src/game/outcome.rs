//! What came of each box, and of a whole campaign.

use crate::battle::Flag;
use crate::scenario::{Domain, MAX_PLAYERS, Place, PlayerSet, Points};
use serde::Serialize;

/// What happened in a box [4.2].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BoxResult {
    /// Only one side was there.
    Unopposed,
    /// Both sides withdrew.
    BothWithdrew,
    /// One side withdrew, and the other held the box.
    Withdrawal,
    /// Both stood to fight, but neither had troops.
    BothBluffed,
    /// Both stood to fight, and one was shown to have no troops.
    CalledBluff,
    /// A battle was drawn.
    Draw,
    /// A battle was won.
    Win,
    /// A battle ended in a rout.
    Rout,
}

impl BoxResult {
    pub(crate) const ALL: [BoxResult; 8] = [
        BoxResult::Unopposed,
        BoxResult::BothWithdrew,
        BoxResult::Withdrawal,
        BoxResult::BothBluffed,
        BoxResult::CalledBluff,
        BoxResult::Draw,
        BoxResult::Win,
        BoxResult::Rout,
    ];

    /// Whether a battle was fought.
    #[inline]
    pub fn is_battle(self) -> bool {
        matches!(self, BoxResult::Draw | BoxResult::Win | BoxResult::Rout)
    }
}

/// One box settled, on land or at sea. All of it is public.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Resolution {
    /// The box.
    pub place: Place,
    /// Whether this was its troops or its fleets.
    pub domain: Domain,
    /// What happened.
    pub result: BoxResult,
    /// The coalition that had the better of it, if one did.
    pub winner: Option<Flag>,
    /// The players who were there.
    pub present: PlayerSet,
    /// The players who each got `award`.
    pub scorers: PlayerSet,
    /// The points given, which may be none.
    pub award: Points,
}

/// An optional rule coming into play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleUse {
    /// Awards that a key box changed.
    KeyBoxAwards,
    /// Stacks that a supply or political limit kept from a shift.
    LimitedMoves,
    /// Battles on ground that favours a side, changes losses or has its own model.
    TerrainBattles,
    /// Battles for a fortress.
    Sieges,
    GeneralsLost,
    /// Moves by counters that their nation confines, or gives a shift of its own.
    NationMoves,
    /// Orders that an invader wrote without having seen the battlefield.
    BlindOrders,
    /// Counters turned up by scouts.
    CountersScouted,
    /// Pursuits that took some figures.
    Pursuits,
    /// Figures lost to pursuit.
    PursuitLosses,
    /// Counters that forced a march.
    ForcedMarches,
    /// Wiped-out counters that recovered at the reduced rate.
    ReducedRecoveries,
    /// Figures added as replacements.
    Replacements,
    /// With secret points, which are shown and not played.
    CardsPlayed,
    NavalBattles,
    /// Counters shipped out of a shared box.
    CountersShipped,
    /// Counters that boarded a fleet to cross water.
    Crossings,
    /// Figures that sank with their transports.
    FiguresSunk,
    Gifts,
    Switches,
    /// Turns with every player in one coalition.
    TurnsOfPeace,
}

impl RuleUse {
    pub const COUNT: usize = RuleUse::TurnsOfPeace as usize + 1;
}

/// Counts kept as a campaign goes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Totals {
    pub battles: u32,
    pub routs: u32,
    /// Battles past 2:1 in figures.
    pub lopsided_battles: u32,
    /// The figures brought to all battles by both sides.
    pub battle_figures: u64,
    /// By [`RuleUse`].
    pub uses: [u64; RuleUse::COUNT],
}

/// A finished campaign, as tallies read it. Arrays are by player.
pub(crate) struct Outcome<'a> {
    /// Who came first: one player, or all that tied. Both, in a drawn two-sided campaign.
    pub winners: PlayerSet,
    /// With secret points, if the last line was played.
    pub points: &'a [Points; MAX_PLAYERS],
    /// Figures lost, net of recovery and replacements.
    pub losses: [u64; MAX_PLAYERS],
    /// The number of the last turn played, from 1.
    pub turns: usize,
    /// Whether the target was reached before the last turn.
    pub early_finish: bool,
    pub totals: &'a Totals,
    /// In the order settled. A box that nobody stood in has none.
    pub resolutions: &'a [Resolution],
    /// The open points after each turn played, the last included.
    pub standings: &'a [[Points; MAX_PLAYERS]],
    /// For each turn played, who switched coalition. Empty without diplomacy.
    pub switches: &'a [PlayerSet],
}
