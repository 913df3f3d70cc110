//! What a policy needs to know of its own army and the open parts of the scenario, worked out once.

use super::facts::{Fact, Facts};
use super::grades::Unit;
use super::size::Size;
use super::window::Window;
use crate::game::{Front, HORIZON};
use crate::scenario::{CounterSet, Domain, Force, Kind, Matrix, Place, Player, Scenario, Side};
use crate::sorting::Arrange;
use std::cmp::Reverse;
use std::ops::Range;

#[derive(Clone, Debug)]
pub(crate) struct Briefing {
    /// By domain: the strength of a column's share of the coalition at the start.
    pub units: [Unit; 2],
    /// The combat counters in classes that the rules in play can't tell apart, the strongest first.
    classes: Vec<CounterSet>,
    pub(super) size: Size,
    /// Its coalition's strength against the other's.
    pub odds: Fact,
    /// The lines that a shift takes: its own, and the enemy's.
    pub shifts: [Fact; 2],
    /// How many lines below the first hold any side's reserves, up to the horizon. Their backs show even in a secret army.
    pub(super) reserves_in_sight: usize,
    /// By domain: the optional rules that bear on every move, and whether it is at sea.
    rules: [Fact; 2],
    width: usize,
    /// By box.
    locales: Vec<Locale>,
}

/// What is fixed about one box and those round it.
#[derive(Clone, Debug)]
pub(crate) struct Locale {
    pub window: Window,
    /// For each lane of the window: the key modifiers of the two boxes below this line, and of the four after those.
    pub keys: [Facts; 2],
    /// Its own key modifier.
    pub key: Fact,
    /// The [`mark`]s of the box and the three below it.
    pub prize: i32,
    /// At set-up: the prize, and whether it is on the edge of the matrix.
    pub(super) site: [Fact; 2],
}

impl Locale {
    fn new(matrix: &Matrix, place: Place) -> Self {
        let (window, column) = (Window::around(place.column, matrix.width()), place.column.index());
        let mark_below = |column: usize, lines: usize| {
            let line = place.line.index() + lines;
            let exists = line < matrix.turns && column < matrix.width();
            if exists { mark(matrix.modifier(Place::new(line, column))) } else { 0 }
        };
        let marks = |column, lines: Range<usize>| lines.map(|lines| mark_below(column, lines)).sum::<i32>();
        let keys =
            |amount: &dyn Fn(usize) -> i32| Facts::each(|lane| Fact::signed(amount(window.first().index() + lane)));
        let prize = marks(column, 0..HORIZON);
        Locale {
            keys: [
                keys(&|column| 4 * mark_below(column, 1) + mark_below(column, 2)),
                keys(&|column| 2 * marks(column, 3..3 + HORIZON)),
            ],
            key: Fact::signed(3 * mark_below(column, 0)),
            prize,
            site: [Fact::signed(2 * prize), Fact::flags([column == 0 || column + 1 == matrix.width()])],
            window,
        }
    }
}

impl Briefing {
    pub fn new(scenario: &Scenario, seat: Player) -> Self {
        let (side, matrix) = (scenario.side(seat), &scenario.matrix);
        let strength = |force: &Force| force.figures.total() as f32 * force.quality as f32;
        let unit = |domain| {
            let own = side.forces.iter().filter(|force| force.domain == domain && force.raised_by.is_none());
            let total: f32 = own.map(|force| strength(force) * force.count as f32).sum();
            let columns = matrix.columns_bearing(domain).count().max(1);
            Unit::new((total * scenario.sides.len() as f32 / 2.0 / columns as f32).max(1.0))
        };
        // Within a class counters are picked in the order of the file, which must not matter.
        let rank = |force: &Force| {
            let rules = &scenario.rules;
            let lines: usize = side.nations[force.nation].shift.iter().sum();
            let (fast, pursuers) =
                (rules.forced_march.map(|_| force.fast), rules.pursuit.map(|_| force.figures.pursuers));
            // Positive floats are in the order of their bits.
            Reverse((strength(force).to_bits(), Reverse(lines), fast, pursuers, rules.scouting.then_some(force.scouts)))
        };
        let mut ranks: Vec<_> = side.forces.iter().filter(|force| force.kind == Kind::Combat).map(rank).collect();
        ranks.arrange();
        ranks.dedup();
        let class = |each: &_| side.counters_where(|force| force.kind == Kind::Combat && rank(force) == *each);
        let camp = |own| scenario.sides.iter().filter(move |other| (other.coalition == side.coalition) == own);
        let [own, enemy] = [true, false].map(|own| camp(own).map(|side| open_strength(scenario, side)).sum::<f32>());
        let arrivals = scenario.sides.iter().flat_map(Side::starting).map(|force| force.arrives.index());
        let rules = &scenario.rules;
        Briefing {
            units: [Domain::Ground, Domain::Naval].map(unit),
            classes: ranks.iter().map(class).collect(),
            size: Size::of(scenario),
            odds: Facts::odds(own.into(), enemy.into(), Unit::new(1.0)).lane(0),
            shifts: [side, camp(false).next().unwrap_or(side)].map(usual_shift),
            rules: [false, true].map(|naval| {
                Fact::flags([rules.forced_march.is_some(), rules.pursuit.is_some(), rules.scouting, naval])
            }),
            reserves_in_sight: arrivals.filter(|&lines| lines <= HORIZON).max().unwrap_or(0),
            width: matrix.width(),
            locales: matrix.places().map(|place| Locale::new(matrix, place)).collect(),
        }
    }

    #[inline(always)]
    pub fn rules(&self, front: Front) -> Fact {
        self.rules[front.domain as usize]
    }

    #[inline(always)]
    pub fn locale(&self, place: Place) -> &Locale {
        &self.locales[place.line.index() * self.width + place.column.index()]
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
fn mark(modifier: i32) -> i32 {
    modifier.signum()
}

/// As far as anyone may know: a secret army's figures are open, but not their quality.
fn open_strength(scenario: &Scenario, side: &Side) -> f32 {
    if side.secret_army {
        return [Domain::Ground, Domain::Naval]
            .map(|domain| scenario.presumed_strength(side, domain) as f32)
            .iter()
            .sum();
    }
    let listed = side.forces.iter().filter(|force| force.raised_by.is_none());
    listed.map(|force| f64::from(force.figures.total()) * force.count as f64 * force.quality).sum::<f64>() as f32
}

fn usual_shift(side: &Side) -> Fact {
    let shifts = &side.nations[0].shift;
    Fact::count((4 * shifts.iter().sum::<usize>() / shifts.len().max(1)).saturating_sub(4))
}
