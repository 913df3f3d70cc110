//! Set-up: pick some columns to win, hold the rest with pickets, and hide which is which behind phonies.

use super::Steady;
use super::briefing::{Briefing, ByColumn, share_out};
use super::marches::least_useful;
use crate::dice::Dice;
use crate::game::{Front, Moves, View};
use crate::scenario::{Allocation, Column, CounterSet, Domain, Kind, Limit, MAX_COLUMNS, Place};

/// Each column that it means to win first gets this many times the enemy's likely strength. What is left over is
/// then shared among them.
const FOOTHOLD: f32 = 0.9;
/// It takes on one more column if it has so many footholds' worth left, a number drawn from between these. Of two
/// equal armies on three columns, each then mostly goes for two, and sometimes for one or for all.
const LEAST_CAUTION: f32 = 1.05;
const MOST_CAUTION: f32 = 2.2;
/// While it is so many times as strong as the enemy in all the columns that it has taken on, it is this bold instead.
const OVERWHELMING: f32 = 4.0;
const IDLE_CAUTION: f32 = 0.7;
/// How far the enemy is expected to follow the points: 0 is not at all, and 1 is in proportion.
const LURE: f32 = 0.8;
/// How far a whim may change a column's appeal, and its part of what is left over, as a share either way.
const SET_UP_WHIM: f32 = 0.25;
const SPLIT_WHIM: f32 = 0.3;
/// The chance that a column that it doesn't mean to win gets one combat counter, to call bluffs with.
const PICKET: f32 = 0.5;
/// How many set-ups it picks from, where no battlefields make each campaign's different.
const OPENINGS: usize = 512;

/// The set-ups worked out so far, each as the counters for every column. Each follows from its number alone.
#[derive(Clone, Default)]
pub(super) struct Openings(Vec<Option<Box<[CounterSet]>>>);

/// Counters dealt to columns, before any is put down.
struct Deal {
    hand: CounterSet,
    dealt: ByColumn<CounterSet>,
    /// Who may go in each column next, and who starts on the first line.
    welcome: ByColumn<CounterSet>,
    early: CounterSet,
    /// What its limits still allow, if it has any and heeds them.
    allocation: Option<Allocation>,
}

impl Steady {
    #[inline(never)]
    pub(super) fn set_up(&mut self, view: &View, moves: &mut Moves, dice: &mut Dice) {
        let mut place = |dealt: &[CounterSet]| {
            let routes = moves.routes().len();
            for route in 0..routes {
                moves.send(dealt[moves.route(route).to.column.index()], route);
            }
        };
        if self.has_terrain {
            return place(&self.plan(view, dice));
        }
        let number = dice.below(OPENINGS);
        self.openings.0.resize(OPENINGS, None);
        if self.openings.0[number].is_none() {
            self.openings.0[number] = Some(self.plan(view, &mut Dice::seeded(number as u64))[..view.columns()].into());
        }
        place(self.openings.0[number].as_deref().unwrap_or_default());
    }

    fn plan(&self, view: &View, dice: &mut Dice) -> ByColumn<CounterSet> {
        let mut deal = Deal::new(view, self.allocation.as_deref().copied());
        for &domain in view.domains() {
            let briefing = &self.briefings[domain as usize];
            let quotas = self.quotas(view, domain, briefing, dice);
            // Ties go to the first column, which must not always be the left.
            let mut columns = briefing.columns.clone();
            dice.shuffle(&mut columns);
            deal.deal(view, domain, briefing, &columns, quotas);
        }
        deal.dealt
    }

    /// The strength meant for each column.
    fn quotas(&self, view: &View, domain: Domain, briefing: &Briefing, dice: &mut Dice) -> ByColumn<f32> {
        let (mut points, mut needs, mut appeal) = ([0.0; MAX_COLUMNS], [0.0; MAX_COLUMNS], [0.0; MAX_COLUMNS]);
        for &column in &briefing.columns {
            let (win, advantage) = self.prospects(view, column, domain);
            (points[column], needs[column]) = (win + 0.1, briefing.threat[column] / advantage);
        }
        let average = points.iter().sum::<f32>() / briefing.columns.len() as f32;
        let sway = |most: f32, dice: &mut Dice| 1.0 + most * (2.0 * dice.fraction() - 1.0);
        let lure = points.map(|points| 1.0 + LURE * (points / average - 1.0));
        for &column in &briefing.columns {
            let attainable = (briefing.most[column] / needs[column]).min(1.5).powi(2);
            let price = (1.5 * needs[column] - briefing.least[column]).max(0.3 * needs[column]);
            appeal[column] = points[column] * attainable / price * sway(SET_UP_WHIM, dice);
            needs[column] *= lure[column];
        }
        let caution = LEAST_CAUTION + (MOST_CAUTION - LEAST_CAUTION) * dice.fraction();
        let (mut quotas, mut shares) = (briefing.least, [0.0; MAX_COLUMNS]);
        let (mut spare, mut taken_on) = (briefing.total - quotas.iter().sum::<f32>(), 0.0);
        while let Some(column) =
            greatest(briefing.columns.iter().copied().filter(|&at| appeal[at] > 0.0), |at| appeal[at])
        {
            appeal[column] = 0.0;
            let wanted = ((FOOTHOLD * needs[column]).min(briefing.most[column]) - quotas[column]).max(0.0);
            let caution = if briefing.total > OVERWHELMING * taken_on { IDLE_CAUTION } else { caution };
            let given = if taken_on == 0.0 || spare >= caution * wanted {
                taken_on += briefing.threat[column];
                shares[column] = briefing.threat[column] * lure[column] * sway(SPLIT_WHIM, dice);
                wanted.min(spare)
            } else if quotas[column] == 0.0 && dice.fraction() < PICKET {
                briefing.troops.last().map_or(0.0, |weakest| weakest.1)
            } else {
                0.0
            };
            quotas[column] += given;
            spare -= given;
        }
        let width = view.columns();
        share_out(briefing.total, &mut quotas[..width], &briefing.most, &shares);
        quotas
    }

    /// A column's points for a win and the advantage of its ground, on average.
    fn prospects(&self, view: &View, column: usize, domain: Domain) -> (f32, f32) {
        let fronts = (0..view.turns()).map(|line| Front { place: Place::new(line, column), domain });
        let points: f32 = fronts.clone().map(|front| self.stakes.at(front.place).win).sum();
        (points / view.turns() as f32, self.advantage(view, fronts))
    }
}

impl Deal {
    fn new(view: &View, allocation: Option<Allocation>) -> Deal {
        let (side, none) = (view.side(), [CounterSet::EMPTY; MAX_COLUMNS]);
        let hand = side.counters_where(|force| force.raised_by.is_none());
        let early = side.counters_where(|force| force.arrives.index() == 0);
        let mut deal = Deal { hand, dealt: none, welcome: none, early, allocation };
        if let Some(allocation) = &allocation {
            deal.welcome = allocation.openings();
        } else {
            for column in 0..view.columns() {
                deal.welcome[column] = side.may_start_in(view.matrix(), Column::new(column));
            }
        }
        deal
    }

    fn deal(&mut self, view: &View, domain: Domain, briefing: &Briefing, columns: &[usize], quotas: ByColumn<f32>) {
        let ours = view.all_in(domain);
        // An empty box is two points given away, so every column gets a counter first, the weakest columns first.
        let mut bare = quotas.map(|quota| -quota);
        let mut wanting = quotas;
        while let Some(column) = greatest(columns.iter().copied().filter(|&at| bare[at] <= 0.0), |at| bare[at]) {
            bare[column] = 1.0;
            let able = self.hand & ours & self.early & self.welcome[column];
            let fighters = able & view.all(Kind::Combat);
            let phonies = able.meets(view.all(Kind::Phony));
            // Where a limit leaves no more room than the troops need, a phony would take the place of one.
            let counts_all = |limit: &Limit| limit.column.index() == column && !limit.combat_only;
            let is_full = self.allocation.is_some()
                && view.side().limits.iter().any(counts_all)
                && quotas[column] >= briefing.most[column];
            let guard = least_useful(view, if (phonies && !is_full) || fighters.is_empty() { able } else { fighters });
            wanting[column] -= view.strength(guard) as f32;
            self.give(guard, column);
        }
        for &(counter, weight) in &briefing.troops {
            if let Some(column) = self.place(CounterSet::of(counter), columns, |at| wanting[at]) {
                wanting[column] -= weight;
            }
        }
        let mut unled = quotas;
        for general in (self.hand & ours & view.all(Kind::General)).iter() {
            if let Some(column) = self.place(CounterSet::of(general), columns, |at| unled[at]) {
                unled[column] *= 0.2;
            }
        }
        let mut room = [0.0; MAX_COLUMNS];
        columns.iter().for_each(|&column| room[column] = -((self.dealt[column] & ours).len() as f32));
        for phony in (self.hand & ours).iter() {
            if let Some(column) = self.place(CounterSet::of(phony), columns, |at| room[at]) {
                room[column] -= 1.0;
            }
        }
    }

    /// Gives a counter still in hand to the column that wants it most, of those that it may start in.
    #[inline]
    fn place(&mut self, counter: CounterSet, columns: &[usize], want: impl Fn(usize) -> f32) -> Option<usize> {
        let counter = counter & self.hand;
        let column = greatest(columns.iter().copied().filter(|&at| self.welcome[at].meets(counter)), want)?;
        self.give(counter, column);
        Some(column)
    }

    #[inline]
    fn give(&mut self, counters: CounterSet, column: usize) {
        self.hand -= counters;
        self.dealt[column] |= counters;
        if let Some(allocation) = &mut self.allocation {
            counters.iter().for_each(|counter| _ = allocation.place(counter, Column::new(column)));
            self.welcome = allocation.openings();
        }
    }
}

#[inline]
fn greatest(columns: impl Iterator<Item = usize>, value: impl Fn(usize) -> f32) -> Option<usize> {
    columns.reduce(|best, next| if value(next) > value(best) { next } else { best })
}
