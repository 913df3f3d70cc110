//! One side's policy at work.

use super::facts::{Fact, Facts};
use super::grades::Unit;
use super::net::Net;
use super::size::Size;
use super::weights::{self, Group, Journal, POLICY_ROWS, Row};
use crate::dice::Dice;
use crate::game::{Attention, Front, HORIZON};
use crate::scenario::{CounterSet, Domain, Force, Kind, Place, Player, Scenario, Side, Surface};
use crate::sorting::Arrange;

/// What a policy needs to know of its own army and the open parts of the scenario, worked out once.
#[derive(Clone, Debug)]
pub(crate) struct Briefing {
    /// By domain: the strength of a column's share of the coalition at the start.
    pub units: [Unit; 2],
    /// The combat counters in classes of equal strength, strongest first.
    classes: Vec<CounterSet>,
    pub(super) size: Size,
    /// Its coalition's strength against the other's.
    pub(super) odds: Fact,
    /// The lines that a shift takes: its own, and the enemy's.
    pub(super) shifts: [Fact; 2],
    /// By domain: the optional rules that bear on every move, and whether it is at sea.
    rules: [Fact; 2],
    width: usize,
    /// By box, as are the keys.
    prizes: Vec<i32>,
    keys: Vec<[Fact; 2]>,
}

impl Briefing {
    pub fn new(scenario: &Scenario, seat: Player) -> Self {
        let (side, matrix) = (scenario.side(seat), &scenario.matrix);
        let strength = |force: &Force| force.figures.total() as f32 * force.quality as f32;
        let unit = |domain, barred| {
            let own = side.forces.iter().filter(|force| force.domain == domain && force.raised_by.is_none());
            let total: f32 = own.map(|force| strength(force) * force.count as f32).sum();
            let columns = matrix.columns.iter().filter(|column| column.surface != barred).count().max(1);
            Unit::new((total * scenario.sides.len() as f32 / 2.0 / columns as f32).max(1.0))
        };
        let mut strengths: Vec<f32> =
            side.forces.iter().filter(|force| force.kind == Kind::Combat).map(strength).collect();
        strengths.arrange_by(|one, other| other.total_cmp(one));
        strengths.dedup();
        let class = |each: &f32| side.counters_where(|force| force.kind == Kind::Combat && strength(force) == *each);
        let modifiers = |index: usize| matrix.key_boxes.iter().skip(index).step_by(matrix.width());
        let keys = |index| {
            let below = |lines| modifiers(index).nth(lines).map_or(0, |&modifier| mark(modifier));
            [4 * below(1) + below(2), 2 * (3..3 + HORIZON).map(below).sum::<i32>()].map(Fact::signed)
        };
        let camp = |own| scenario.sides.iter().filter(move |other| (other.coalition == side.coalition) == own);
        let [own, enemy] = [true, false].map(|own| camp(own).map(open_strength).sum::<f32>());
        let rules = &scenario.rules;
        Briefing {
            units: [unit(Domain::Ground, Surface::Water), unit(Domain::Naval, Surface::Land)],
            classes: strengths.iter().map(class).collect(),
            size: Size::of(scenario),
            odds: Facts::odds(own.into(), enemy.into(), Unit::new(1.0)).lane(0),
            shifts: [side, camp(false).next().unwrap_or(side)].map(usual_shift),
            rules: [false, true].map(|naval| {
                Fact::flags([rules.forced_march.is_some(), rules.pursuit.is_some(), rules.scouting, naval])
            }),
            width: matrix.width(),
            prizes: (0..matrix.boxes()).map(|index| modifiers(index).take(HORIZON).copied().map(mark).sum()).collect(),
            keys: (0..matrix.boxes()).map(keys).collect(),
        }
    }

    #[inline(always)]
    pub(super) fn rules(&self, front: Front) -> Fact {
        self.rules[front.domain as usize]
    }

    /// The key modifiers of the two boxes below one, and of the four after those.
    #[inline(always)]
    pub(super) fn keys_below(&self, place: Place) -> [Fact; 2] {
        self.keys.get(place.line.index() * self.width + place.column.index()).copied().unwrap_or_default()
    }

    /// The [`mark`]s of a box and the three below it.
    #[inline(always)]
    pub fn prize(&self, line: usize, column: usize) -> i32 {
        self.prizes.get(line * self.width + column).copied().unwrap_or_default()
    }

    /// The classes that some counters fall in, strongest first.
    #[inline(always)]
    pub(super) fn classes_of(&self, counters: CounterSet) -> impl DoubleEndedIterator<Item = CounterSet> + Clone {
        self.classes.iter().map(move |&class| class & counters).filter(|class| !class.is_empty())
    }

    /// How many they are.
    #[inline(always)]
    pub(super) fn count_classes(&self, counters: CounterSet) -> usize {
        match self.classes[..] {
            [only] => only.meets(counters).into(),
            [one, other] => usize::from(one.meets(counters)) + usize::from(other.meets(counters)),
            _ => self.classes_of(counters).count(),
        }
    }

    /// So many of some combat counters, by the strength that they started with.
    #[inline(always)]
    pub(super) fn strongest(&self, counters: CounterSet, count: usize) -> CounterSet {
        let more = |taken: CounterSet, &class| taken | (counters & class).take(count - taken.len());
        self.classes.iter().fold(CounterSet::EMPTY, more)
    }

    #[inline(always)]
    pub(super) fn weakest(&self, counters: CounterSet) -> CounterSet {
        self.classes_of(counters).next_back().map_or(CounterSet::EMPTY, |class| class.take(1))
    }
}

/// A key modifier as the network is told it. The primers have met only +1 and -1, and would make anything of more, so
/// the rest is left to the box's row of the table.
#[inline(always)]
pub(super) fn mark(modifier: i32) -> i32 {
    modifier.signum()
}

/// As far as anyone may know: a secret army's figures are open, but not their quality.
fn open_strength(side: &Side) -> f32 {
    let quality = |force: &Force| if side.secret_army { 1.0 } else { force.quality };
    let listed = side.forces.iter().filter(|force| force.raised_by.is_none());
    listed.map(|force| f64::from(force.figures.total()) * force.count as f64 * quality(force)).sum::<f64>() as f32
}

fn usual_shift(side: &Side) -> Fact {
    let shifts = &side.nations[0].shift;
    Fact::count((4 * shifts.iter().sum::<usize>() / shifts.len().max(1)).saturating_sub(4))
}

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
