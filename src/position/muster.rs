//! Matches the rows of a position to the counters of an army list.

use super::matching::{Matching, Stack};
use super::{Listed, Standing};
use crate::battle::Pools;
use crate::belief::{Army, Glimpse, Trail};
use crate::dice::Dice;
use crate::game::{Front, Piece, Rulebook};
use crate::scenario::{
    BATTLE_REACH, Card, CounterId, CounterSet, Domain, Force, Kind, Line, Place, Player, Scenario, Side, Surface,
};

const GENERALS_ABSENCE: usize = 6;

/// Why a counter of this force can't be in a box as a turn begins, if it can't.
pub(super) fn why_not(scenario: &Scenario, side: &Side, force: &Force, turn: Line, place: Place) -> Option<String> {
    let (matrix, nation, name) = (&scenario.matrix, &side.nations[force.nation], &force.key);
    let column = &matrix.columns[place.column.index()].name;
    let waiting = force.arrives >= turn;
    let afloat = force.domain == Domain::Ground && matrix.surface(place.column) == Surface::Water;
    if !(side.may_stand(force, matrix, place.column) || afloat && !waiting && nation.columns[place.column.index()]) {
        return Some(format!("`{name}` can't be in {column}"));
    }
    if waiting {
        return match force.column.filter(|&fixed| fixed != place.column) {
            _ if place.line != force.arrives => {
                Some(format!("`{name}` is set up on line {}, and can't have moved yet", force.arrives))
            }
            fixed => fixed.map(|fixed| {
                format!("`{name}` is set up in {}, and can't have moved yet", matrix.columns[fixed.index()].name)
            }),
        };
    }
    let longest_move = nation.shift.iter().copied().max().unwrap_or(1) + BATTLE_REACH;
    let reach = longest_move.max(if force.kind == Kind::General { GENERALS_ABSENCE } else { 0 });
    let too_far = place.line.index() >= turn.index() + reach
        && place.line != force.arrives
        && !(side.secret_army && force.is_imagined());
    too_far.then(|| format!("`{name}` can't have got as far as line {} by turn {turn}", place.line))
}

/// Whether a counter of this force can have left the game by this turn. Phonies leave it only by a card.
fn is_mortal(scenario: &Scenario, force: &Force, turn: Line) -> bool {
    let detachable = || scenario.deck.iter().any(|card| matches!(card, Card::Detachment { phony: true, .. }));
    force.arrives < turn && (force.kind != Kind::Phony || detachable())
}

/// A side's counters, each with what a position says of it.
pub(super) struct Muster<'a> {
    standing: &'a Standing,
    turn: Line,
    /// By counter.
    rows: Vec<Option<&'a Listed>>,
    /// Those that set-up placed, or that a card is taken to have brought.
    in_play: CounterSet,
}

impl<'a> Muster<'a> {
    /// Guesses which counters cards have brought a hidden side, from the first of some `cards` as far as they fit.
    pub fn new(
        scenario: &Scenario,
        side: &Side,
        standing: &'a Standing,
        turn: Line,
        cards: [&[usize]; 2],
        dice: &mut Dice,
    ) -> Self {
        let deployed = side.counters_where(|force| force.raised_by.is_none());
        let mut muster = Muster { standing, turn, rows: vec![None; side.counters.len()], in_play: deployed };
        let listed = || standing.counters.iter().chain(&standing.lost);
        for row in listed().filter(|row| row.force.is_some()) {
            let of_force = side.counter_ids().filter(|counter| Some(side.counters[counter.index()].force) == row.force);
            muster.assign(row, of_force);
        }
        let brought = standing.hidden.as_ref().map_or(0, |hidden| hidden.reinforcements);
        let unnamed = brought.saturating_sub((muster.in_play - deployed).len());
        if unnamed > 0 {
            let mut offered = Vec::new();
            for cards in cards {
                let raisable = side.counters_where(|force| force.raised_by.is_some_and(|card| cards.contains(&card)));
                let first = offered.len();
                offered.extend((raisable - muster.in_play).iter());
                dice.shuffle(&mut offered[first..]);
            }
            muster.in_play |= muster.raise(scenario, side, &offered, unnamed);
        }
        for row in listed().filter(|row| row.force.is_none()) {
            let fits = |force: &Force| force.domain == row.domain && (force.is_imagined() || force.kind == row.kind);
            let mut counters: Vec<CounterId> = (muster.in_play & side.counters_where(fits)).iter().collect();
            counters.sort_by_key(|&counter| {
                (
                    side.force_of(counter).arrives.max(turn),
                    side.force_of(counter).is_imagined(),
                    side.force_of(counter).arrives,
                )
            });
            muster.assign(row, counters.into_iter());
        }
        muster
    }

    /// So many of the counters `offered`, the first that fit.
    fn raise(&self, scenario: &Scenario, side: &Side, offered: &[CounterId], count: usize) -> CounterSet {
        let stacks = self.stacks(scenario, side, self.in_play | offered.iter().copied().collect());
        let is_bound =
            |force: &Force| !(is_mortal(scenario, force, self.turn) || side.secret_army && force.is_imagined());
        // These must lie somewhere, so they get their room first.
        let bound = self.seen() | (side.counters_where(is_bound) - self.listed());
        let left = |raised: CounterSet| offered.iter().copied().filter(move |&counter| !raised.contains(counter));

        // The backs that no other counter can explain.
        let mut all = Matching::new(&stacks);
        all.admit_all(self.in_play & bound);
        all.admit_all(self.in_play - bound);
        let mut raised: CounterSet =
            left(CounterSet::EMPTY).filter(|&counter| all.admit(counter)).take(count).collect();

        // Each of the rest has left the game, or stands in place of a counter that has.
        let mut standing = Matching::new(&stacks);
        standing.admit_all((self.in_play | raised) & bound);
        let fitting = left(raised).filter(|&counter| !bound.contains(counter) || standing.admit(counter));
        raised |= fitting.take(count - raised.len()).collect();
        raised | left(raised).take(count - raised.len()).collect()
    }

    /// Whether each row has a counter, and the counters can fill the stacks. Limits are not looked at.
    pub fn fits(&self, scenario: &Scenario, side: &Side) -> bool {
        let (stacks, absent) = (self.stacks(scenario, side, self.in_play), self.may_be_absent(scenario, side));
        let mut matching = Matching::new(&stacks);
        let has_room = matching.admit_all(self.in_play - absent);
        matching.admit_all(self.in_play & absent);
        has_room && matching.is_full() && self.listed().len() == self.standing.counters.len() + self.standing.lost.len()
    }

    fn assign(&mut self, row: &'a Listed, mut counters: impl Iterator<Item = CounterId>) {
        if let Some(counter) = counters.find(|counter| self.rows[counter.index()].is_none()) {
            self.rows[counter.index()] = Some(row);
            self.in_play |= CounterSet::of(counter);
        }
    }

    /// The cards that brought its counters.
    pub fn cards_used(&self, side: &Side) -> Vec<usize> {
        self.in_play.iter().filter_map(|counter| side.force_of(counter).raised_by).collect()
    }

    /// By counter, for revising a secret army.
    pub fn glimpses(&self) -> Vec<Glimpse> {
        let glimpse = |&Listed { kind, figures, quality, first_seen, .. }: &Listed| {
            let since = first_seen.map_or(0, |first| first - figures.total());
            let pursuers = (u64::from(since) * u64::from(figures.pursuers) / u64::from(figures.total().max(1))) as u32;
            Glimpse::Face { kind, figures: figures.plus(Pools { rest: since - pursuers, pursuers }), quality }
        };
        self.rows.iter().map(|row| row.map_or(Glimpse::Nothing, glimpse)).collect()
    }

    /// The counters that have a row.
    fn listed(&self) -> CounterSet {
        (0..self.rows.len()).filter(|&counter| self.rows[counter].is_some()).map(CounterId::new).collect()
    }

    /// The counters that others have seen.
    pub fn seen(&self) -> CounterSet {
        let is_seen = |&counter: &usize| self.rows[counter].is_some_and(|row| !row.seen_in.is_empty());
        (0..self.rows.len()).filter(is_seen).map(CounterId::new).collect()
    }

    /// Each counter as it would stand if it were on the matrix.
    pub fn pieces(&self, side: &Side) -> Vec<Piece> {
        let piece = |(counter, row): (CounterId, &Option<&Listed>)| {
            let fresh = Piece::fresh(side.force_of(counter));
            row.map_or(fresh, |&Listed { place, figures, quality, turned_up, .. }| Piece {
                place,
                figures,
                quality,
                face_up: turned_up,
                ..fresh
            })
        };
        side.counter_ids().zip(&self.rows).map(piece).collect()
    }

    pub fn backs(&self) -> Vec<(Front, usize)> {
        self.standing.backs()
    }

    /// Those that have lost all their figures, if they are not on the matrix.
    pub fn in_play(&self) -> CounterSet {
        self.in_play
    }

    /// What each of a hidden side's stacks may hold.
    pub fn trail(&self, book: &Rulebook, player: Player) -> Trail {
        let (scenario, side) = (book.scenario(), book.scenario().side(player));
        let stacks = self.stacks(scenario, side, self.in_play);
        Trail::of_stacks(&Army::new(book, player), self.turn, stacks, self.may_be_absent(scenario, side))
    }

    /// Each stack, with those of some `counters` that may be in it.
    fn stacks(&self, scenario: &Scenario, side: &Side, counters: CounterSet) -> Vec<Stack> {
        let may_hold = |Front { place, domain }: Front| -> CounterSet {
            let may_be_there = |&counter: &CounterId| match self.rows[counter.index()] {
                Some(row) => row.seen_in.contains(&place),
                None => why_not(scenario, side, side.force_of(counter), self.turn, place).is_none(),
            };
            (counters & side.counters_where(|force| force.domain == domain)).iter().filter(may_be_there).collect()
        };
        self.backs().into_iter().map(|(front, count)| (front, count, may_hold(front))).collect()
    }

    fn may_be_absent(&self, scenario: &Scenario, side: &Side) -> CounterSet {
        let (seen, unseen) = (self.seen(), self.in_play - self.listed());
        let missing = (seen | unseen).len().saturating_sub(self.backs().iter().map(|stack| stack.1).sum());
        let mortal = unseen & side.counters_where(|force| is_mortal(scenario, force, self.turn));
        // Any is allowed to have gone if nothing else can explain the count.
        let bound = if missing > mortal.len() || side.secret_army { CounterSet::EMPTY } else { unseen - mortal };
        CounterSet::ALL - seen - bound
    }
}
