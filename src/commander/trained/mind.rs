//! One side's policy at work.

use super::briefing::Briefing;
use super::grades::Unit;
use super::net::Net;
use super::size::Size;
use super::weights::{self, Group, Journal, POLICY_ROWS, Row};
use crate::dice::Dice;
use crate::game::Attention;
use crate::scenario::Domain;

/// It lasts for one decision.
pub(crate) struct Mind<'a, J> {
    pub(super) briefing: &'a Briefing,
    pub(super) net: Option<&'a Net>,
    pub(super) table: &'a [Row],
    pub(super) journal: &'a mut J,
    /// The view's, once a tiny or small game has needed them.
    pub(super) fingerprints: Option<[u64; 2]>,
}

pub(crate) const ATTENTION: Attention = Attention { watches_set_up: true, estimates: true, ..Attention::NONE };

impl<'a, J: Journal> Mind<'a, J> {
    #[inline(always)]
    pub fn new(briefing: &'a Briefing, net: Option<&'a Net>, table: &'a [Row], journal: &'a mut J) -> Self {
        Mind { briefing, net, table, journal, fingerprints: None }
    }

    /// A table with extra rows belongs to a challenger, which tells more situations apart than `trained` does, and
    /// can place and route each counter by itself.
    #[inline(always)]
    pub(super) fn is_challenger(&self) -> bool {
        self.table.len() > POLICY_ROWS
    }

    /// Whether the game is less than full-sized, so that each counter matters.
    #[inline(always)]
    pub(super) fn is_fussy(&self) -> bool {
        self.briefing.size != Size::Full
    }

    /// Whether it reads more rows than the usual one.
    #[inline(always)]
    pub(super) fn is_unusual(&self) -> bool {
        self.is_challenger() | self.is_fussy()
    }

    #[inline(always)]
    pub(super) fn unit(&self, domain: Domain) -> Unit {
        self.briefing.units[domain as usize]
    }

    #[inline(always)]
    pub(super) fn choose(&mut self, groups: &[Group], idle: f32, dice: &mut Dice) -> Option<(usize, usize)> {
        let total = groups.iter().fold(idle, |total, group| total + group.total);
        let chosen = weights::draw(groups, idle, total, dice);
        self.journal.chose(groups.len(), total, chosen);
        chosen
    }

    /// Chooses within one group, in which lane 0 is open.
    #[inline(always)]
    pub(super) fn choose_lane(&mut self, group: Group, dice: &mut Dice) -> usize {
        self.choose(&[group], 0.0, dice).map_or(0, |(_, lane)| lane)
    }
}

/// Which of up to eight options there are, as bits.
#[inline(always)]
pub(super) fn options<const N: usize>(open: [bool; N]) -> u8 {
    (0..N).fold(0, |bits, lane| bits | u8::from(open[lane]) << lane)
}
