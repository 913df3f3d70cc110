//! What a placement or move does to a counter: recovery [3.2.2.4, 9.3] and forced marches [8].

use super::event::Journey;
use super::hunch::{COUNTERS, Hunch, STRENGTH, coarse, each, only, picked, times};
use super::movement::March;
use super::routes::{Manner, NEAR, Way};
use super::sheet::{Leg, Legs, Sheet};
use super::umpire::Umpire;
use super::{Event, Front, Game, RuleUse, Rulebook};
use crate::battle::Pools;
use crate::scenario::{CounterId, CounterSet, MAX_PLAYERS, Place, Player, Rate};

/// A forced march costs one figure in this many, for each line saved.
const STRAGGLERS: u32 = 10;

/// The share of its losses that a counter recovers, as a binary fraction. It is rounded up, but by so little that no
/// product with a counter's losses crosses a whole number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Recovery(u64);

impl Recovery {
    const BITS: u32 = 42;
    pub const NONE: Recovery = Recovery(0);

    pub fn new(rate: Rate, steps: i32) -> Self {
        let millionths = u64::from(rate.of(1_000_000)) * steps.max(0) as u64;
        Recovery((millionths.min(1_000_000) << Self::BITS).div_ceil(1_000_000))
    }

    #[inline(always)]
    fn share(self) -> f32 {
        self.0 as i64 as f32 / (1u64 << Self::BITS) as f32
    }

    #[inline(always)]
    fn of(self, lost: Pools) -> Pools {
        lost.map(|lost| ((u64::from(lost) * self.0) >> Self::BITS) as u32)
    }
}

impl<S, const PLAIN: bool> Umpire<'_, '_, S, PLAIN> {
    /// Carries out what a player has written for these counters.
    #[inline(always)]
    pub(super) fn make_moves(&mut self, march: March, sheet: &Sheet, moved: CounterSet) {
        let March { player, exit, .. } = march;
        let Some(from) = march.from else {
            return sheet.each(
                #[inline(always)]
                |leg| self.put_down(player, leg.counters, exit.ways()[leg.way].leads_from(0)),
            );
        };
        // Most moves do nothing to a counter but bring back some losses, and that is seen to below.
        let eventful = match &sheet.legs {
            _ if self.keeps_events() => moved,
            None => CounterSet::EMPTY,
            Some(legs) => {
                let unusual = legs.iter().filter(|leg| exit.is_eventful && exit.ways()[leg.way].is_eventful());
                unusual.fold(moved & Self::narrow(self.camps[player.index()].spent), |all, leg| all | leg.counters)
            }
        };
        if !eventful.is_empty() {
            self.game.travel_each(march, from, sheet.legs.as_deref(), sheet.by_route, eventful);
        }
        let camp = &mut self.camps[player.index()];
        camp.gone |= moved;
        let arriving = moved - Self::narrow(camp.spent);
        match &sheet.legs {
            None => {
                let board = &mut self.board[..];
                (0..NEAR).for_each(|route| board[exit.near[route]] |= sheet.by_route[route] & arriving);
            }
            Some(legs) => self.arrive_and_recover(march, legs, arriving),
        }
        if self.estimates.are_kept() {
            self.follow_moves(march, from, sheet, arriving);
        }
        if !PLAIN {
            self.game.count_use(RuleUse::NationMoves, (moved & self.game.book.roster(player).nationals).len() as u64);
        }
    }

    #[inline(always)]
    fn arrive_and_recover(&mut self, March { player, exit, manner, .. }: March, legs: &[Leg], arriving: CounterSet) {
        let game = &mut *self.game;
        let (roster, ways) = (game.book.roster(player), exit.ways());
        let (army, board) = (&mut game.troops[roster.first..], &mut game.board[exit.base..]);
        let is_weighed = game.estimates.are_kept();
        let fought = if manner.battle { roster.combat } else { CounterSet::EMPTY };
        for leg in legs {
            let (way, counters) = (&ways[leg.way], leg.counters & arriving);
            board[usize::from(way.offset)] |= counters;
            for counter in (counters & fought).iter() {
                let troops = &mut army[counter.index()];
                troops.figures = troops.figures.plus(way.recovery.of(std::mem::take(&mut troops.lost)));
                if is_weighed {
                    game.strengths.note(player, counter, troops);
                }
            }
        }
    }

    /// Takes the guess at a stack along with its counters.
    #[inline(always)]
    fn follow_moves(
        &mut self,
        March { player, exit, manner, .. }: March,
        from: Front,
        sheet: &Sheet,
        arriving: CounterSet,
    ) {
        let plane = if PLAIN { 0 } else { self.plane(from.domain) };
        let (slot, emptied, game) = (self.slot_of(from, player), self.stack(from, player).is_empty(), &mut *self.game);
        let (hunches, mut frontier) = (&mut game.estimates.stacks[plane..], game.estimates.frontier);
        let (counter, counters) = (each(hunches[slot]), hunches[slot].as_array()[COUNTERS].max(1.0));
        if emptied {
            hunches[slot] = Hunch::ZERO;
        }
        let guesses = [counter, picked(counter)];
        let mut follow = |counters: CounterSet, slot: usize, guess: Hunch| {
            hunches[slot] += times(guess, (counters & arriving).len());
            frontier = frontier.max(slot);
        };
        match &sheet.legs {
            None => (0..NEAR).for_each(|route| {
                follow(sheet.by_route[route], exit.near[route], guesses[usize::from(exit.shifts[route])])
            }),
            Some(legs) => {
                let usual_recovery = game.book.scenario.rules.recovery.share() as f32;
                let lost = game.estimates.just_lost[player.index() % MAX_PLAYERS] * f32::from(manner.battle) / counters;
                for (counters, way) in legs.iter().map(|leg| (leg.counters, &exit.ways()[leg.way])) {
                    // The guess allows for one step of recovery. Those of a shift would tell a counter's nation.
                    let shifts = way.column != from.place.column;
                    let rested = f32::from(!shifts) * (way.recovery.share() - usual_recovery);
                    let guess = guesses[usize::from(shifts)] + coarse(only([STRENGTH]) * (lost * rested));
                    follow(counters, exit.base + usize::from(way.offset), guess);
                }
            }
        }
        game.estimates.frontier = frontier;
    }
}

impl Game<'_> {
    /// Brings counters onto the matrix.
    #[inline(always)]
    pub(super) fn put_down(&mut self, player: Player, counters: CounterSet, place: Place) {
        let slot = self.slot(place, player);
        self.board[slot] |= counters;
        if self.estimates.are_kept() {
            self.follow_placement(player, counters, slot);
        }
        if self.keeps_events {
            self.tell_placements(player, counters, place);
        }
    }

    fn tell_placements(&mut self, player: Player, counters: CounterSet, place: Place) {
        for counter in counters.iter() {
            let to = Front { place, domain: self.book.scenario.side(player).force_of(counter).domain };
            self.tell(|_| Event::Placed { player, counter: Some(counter), to });
        }
    }

    #[inline(never)]
    fn travel_each(
        &mut self,
        march: March,
        from: Front,
        legs: Option<&Legs>,
        by_route: [CounterSet; NEAR],
        counters: CounterSet,
    ) {
        let near = by_route.into_iter().enumerate().map(|(way, counters)| Leg { counters, way });
        for leg in near.chain(legs.into_iter().flatten().copied()) {
            for counter in (leg.counters & counters).iter() {
                self.travel(march.player, from, counter, &march.exit.ways()[leg.way], march.manner);
            }
        }
    }

    fn travel(&mut self, player: Player, from: Front, counter: CounterId, way: &Way, manner: Manner) {
        let before = self.troops(player, counter).figures;
        let (lost, shipped) =
            (std::mem::take(&mut self.troops_mut(player, counter).lost), manner.shipped && way.steps < 1);
        let after =
            if shipped { before } else { self.book.after_move(player, counter, [before, lost], way.steps.into()) };
        if after != before {
            self.set_figures(player, counter, after);
        }
        self.count_use(RuleUse::Crossings, (way.boards && !self.camps[player.index()].spent.contains(counter)).into());
        if way.steps < 1 {
            self.count_use(if shipped { RuleUse::CountersShipped } else { RuleUse::ForcedMarches }, 1);
        } else if before.total() == 0 && lost.total() > 0 {
            let usual = Recovery::new(self.rules().recovery, way.steps.into()).of(lost);
            self.count_use(RuleUse::ReducedRecoveries, u64::from(after != usual));
        }
        self.tell(|game| Event::Moved {
            player,
            from,
            to: Some(way.leads_from(game.line.index())).filter(|_| !game.camps[player.index()].spent.contains(counter)),
            battle_move: manner.battle,
            journey: Some(Journey { counter, steps: way.steps.into(), shipped, before, after }),
        });
    }
}

impl Rulebook {
    /// The figures that a counter has after a move of so many steps, with its recovery or its stragglers.
    pub fn after_move(&self, player: Player, counter: CounterId, [figures, lost]: [Pools; 2], steps: i32) -> Pools {
        let rules = &self.scenario.rules;
        let rate = if figures.total() == 0 { rules.wiped_out_recovery } else { rules.recovery };
        match steps {
            1.. => figures.plus(Recovery::new(rate, steps).of(lost)),
            _ if self.roster(player).tireless.contains(counter) => figures,
            _ => figures.minus(figures.map(|pool| (pool * (1 - steps) as u32).div_ceil(STRAGGLERS))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    #[test]
    fn recovery_is_the_exact_share_rounded_down() {
        let mut dice = Dice::seeded(1);
        for _ in 0..20_000 {
            let (millionths, steps) = (dice.below(1_000_001) as u64, dice.roll(4));
            let lost = Pools { rest: 1_000_000 - dice.below(3) as u32, pursuers: dice.roll(1_000_000) };
            let exact = |lost: u32| (u64::from(lost * steps) * millionths / 1_000_000).min(lost.into()) as u32;
            let recovery = Recovery::new(Rate::new(millionths as f64 / 1e6), steps as i32);
            assert_eq!(recovery.of(lost), lost.map(exact));
        }
    }
}
