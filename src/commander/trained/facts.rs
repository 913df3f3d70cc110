//! Quantities as a policy's network is told them: each a whole number from 0 to 15.

use super::grades::{Race, Unit, whole_up_to};
use crate::game::{Meeting, Sight};
use wide::{f32x4, i32x4};

/// Neighbouring values should mean nearly the same, since they are learnt together.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Fact(u8);

/// A value is kept shifted by this much, so that a processor can find its row without a multiplication.
const SHIFT: u32 = 3;

impl Fact {
    pub const VALUES: usize = 16;
    const MOST: i32 = Fact::VALUES as i32 - 1;

    #[inline(always)]
    const fn exactly(value: u8) -> Fact {
        Fact(value << SHIFT)
    }

    /// Anything out of range counts as the nearest value.
    #[inline(always)]
    pub fn new(value: i32) -> Fact {
        Fact::exactly(value.clamp(0, Fact::MOST) as u8)
    }

    #[inline(always)]
    pub fn count(count: usize) -> Fact {
        Fact::exactly(count.min(Fact::MOST as usize) as u8)
    }

    /// A small amount that may fall either side of 0.
    #[inline(always)]
    pub fn signed(amount: i32) -> Fact {
        Fact::new(amount + Fact::MOST / 2)
    }

    /// From 0 to 1.
    #[inline(always)]
    pub fn share(share: f32) -> Fact {
        Facts::amounts(f32x4::splat(share * Fact::MOST as f32 + 0.5)).lane(0)
    }

    /// Up to four answers, of which the first counts most.
    #[inline(always)]
    pub fn flags<const N: usize>(flags: [bool; N]) -> Fact {
        Fact::exactly(flags.iter().fold(0, |bits, &flag| bits << 1 | u8::from(flag)) << (4 - N))
    }

    /// What the last two meetings in a column showed of the enemy, from its weakness to its troops.
    #[inline(always)]
    pub fn of_meetings([last, earlier]: [Meeting; 2]) -> Fact {
        let shown = |meeting| match meeting {
            Meeting::BothBluffed | Meeting::CalledBluff => 0,
            Meeting::BothWithdrew | Meeting::EnemyWithdrew => 1,
            Meeting::None => 2,
            Meeting::Withdrew | Meeting::WasCalled => 3,
            Meeting::Drew | Meeting::Won | Meeting::Lost => 4,
        };
        Fact::exactly(3 * shown(last) + [0, 0, 1, 2, 1][usize::from(shown(earlier))])
    }

    /// The lead, what each side still needs, and the lines left: likely to be played, and on the matrix.
    #[inline(always)]
    pub fn of_race<const PLAIN: bool>(race: Race, sight: Sight<PLAIN>) -> [Fact; 5] {
        let points = i32x4::from_array([race.lead, race.needs[0], race.needs[1], 2 * race.lines]) >> 1u32;
        let values = points + i32x4::from_array([Fact::MOST / 2, 0, 0, 0]);
        let facts = Facts(values.max(i32x4::ZERO).min(i32x4::splat(Fact::MOST)) << SHIFT);
        let lines = sight.turns() - 1 - sight.line().index();
        [facts.lane(0), facts.lane(1), facts.lane(2), facts.lane(3), Fact::count(lines)]
    }

    #[inline(always)]
    pub fn value(self) -> usize {
        usize::from(self.0 >> SHIFT) % Fact::VALUES
    }
}

/// One fact in each of four lanes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts(i32x4);

impl Facts {
    #[inline(always)]
    pub fn each(fact: impl Fn(usize) -> Fact) -> Facts {
        Facts(i32x4::from_array([fact(0).0.into(), fact(1).0.into(), fact(2).0.into(), 0]))
    }

    /// Rounded down.
    #[inline(always)]
    pub fn amounts(amounts: f32x4) -> Facts {
        Facts(i32x4::from_array(whole_up_to(amounts, Fact::MOST as f32)) << SHIFT)
    }

    /// One strength against another. Near evens a step is 7%, and the last ones are for 4 to 1 and more.
    #[inline(always)]
    pub fn odds(own: f32x4, enemy: f32x4, unit: Unit) -> Facts {
        let (lead, both) = (own - enemy, own + enemy + 0.04 * unit.strength);
        Facts::amounts(lead / (lead.abs() + both * 0.35) * 10.5 + 7.5)
    }

    /// A strength: 0 for none, 9 for a column's usual share, and 15 from about three times that.
    #[inline(always)]
    pub fn level(strengths: f32x4, unit: Unit) -> Facts {
        Facts::amounts(strengths / (strengths + 2.0 * unit.strength) * 25.0 + 0.7)
    }

    #[inline(always)]
    pub fn lane(self, lane: usize) -> Fact {
        Fact(self.0.as_array()[lane % 4] as u8)
    }
}

/// Four facts in each of four lanes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Quartets([i32; 4]);

impl Quartets {
    #[inline(always)]
    pub fn new([one, two, three, four]: [Facts; 4]) -> Self {
        Quartets((one.0 | two.0 << 8u32 | three.0 << 16u32 | four.0 << 24u32).to_array())
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> [Fact; 4] {
        let [one, two, three, four] = self.0[lane % 4].to_le_bytes();
        [Fact(one), Fact(two), Fact(three), Fact(four)]
    }
}

/// Lays lists of facts end to end.
#[inline(always)]
pub(crate) fn joined<const N: usize, const PARTS: usize>(parts: [&[Fact]; PARTS]) -> [Fact; N] {
    let (mut facts, mut end) = ([Fact::default(); N], 0);
    for part in parts {
        facts[end..end + part.len()].copy_from_slice(part);
        end += part.len();
    }
    debug_assert_eq!(end, N);
    facts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_and_levels_span_the_values() {
        let (unit, values) = (Unit::new(400.0), |facts: Facts| [0, 1, 2, 3].map(|lane| facts.lane(lane).value()));
        let own = f32x4::from_array([0.0, 400.0, 440.0, 1200.0]);
        assert_eq!(values(Facts::odds(own, f32x4::splat(400.0), unit)), [0, 7, 8, 13]);
        assert_eq!(values(Facts::odds(own, f32x4::ZERO, unit)), [7, 15, 15, 15]);
        assert_eq!(values(Facts::level(own, unit)), [0, 9, 9, 15]);
    }
}
