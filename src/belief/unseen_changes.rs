//! A threading as a side's holdings, with guesses at the changes that leave no mark in the record.

use super::chain::Chain;
use super::marcher::Marcher;
use super::trail::{Among, Mood};
use crate::battle::Pools;
use crate::dice::Dice;
use crate::game::{Front, Holdings, quality_after};
use crate::scenario::{CounterId, Kind, Line};

impl Chain<'_> {
    /// What the side has on this turn, apart from its cards.
    pub(super) fn holdings(&self, turn: Line, dice: &mut Dice) -> Holdings {
        let mut marchers: Vec<Marcher> = self.marchers().collect();
        for mood in &self.trail.moods {
            self.guess_mood(mood, &mut marchers, dice);
        }
        let replacements = self.spend_replacements(turn, &mut marchers);
        let left = marchers.iter().flat_map(|marcher| {
            let places = self.fronts_of(marcher.counter).map(|front| front.place);
            places.filter(|&place| Some(place) != marcher.piece.place).map(|place| (marcher.counter, place))
        });
        let pieces = marchers.iter().map(|marcher| marcher.piece).collect();
        Holdings { pieces, left: left.collect(), cards: Vec::new(), replacements }
    }

    /// Everywhere that a counter has been.
    pub(super) fn fronts_of(&self, counter: CounterId) -> impl Iterator<Item = Front> {
        let arrivals = self.steps_of(counter).filter_map(|step| self.trail.steps[step].act.arrival());
        arrivals.map(|arrival| self.trail.groups[arrival.stack].front)
    }

    /// Gives a change of quality to a counter that was later seen changed or, failing that, to one not seen since.
    fn guess_mood(&self, mood: &Mood, marchers: &mut [Marcher], dice: &mut Dice) {
        let could = |marcher: &&mut Marcher| {
            let (mut fronts, armed) = (self.fronts_of(marcher.counter), marcher.may_fight());
            match mood.among {
                Among::Line(column) => {
                    armed
                        && fronts.any(|Front { place, .. }| {
                            place.line == mood.turn && column.is_none_or(|it| it == place.column)
                        })
                }
                Among::Front(front) => fronts.any(|visited| visited == front),
                Among::Army => armed && fronts.any(|front| front.place.line >= mood.turn),
            }
        };
        let seen_since =
            |marcher: &Marcher| marcher.last_seen.is_some_and(|at| self.trail.groups[at].front.place.line >= mood.turn);
        let mut candidates: Vec<&mut Marcher> = marchers.iter_mut().filter(could).collect();
        if let Some(changed) = candidates.iter_mut().find(|marcher| marcher.surprises > 0 && seen_since(marcher)) {
            changed.surprises -= 1;
            return;
        }
        candidates.retain(|marcher| !(marcher.may_fight() && seen_since(marcher)));
        let (pick, levels) = (dice.below(candidates.len()), mood.levels.unwrap_or(if dice.toss() { 1 } else { -1 }));
        if let Some(marcher) = candidates.get_mut(pick).filter(|marcher| marcher.may_fight()) {
            marcher.piece.quality = quality_after(marcher.piece.quality, levels);
        }
    }

    /// Takes the side to have filled its ranks as soon as it could, and returns what that leaves in its pool.
    fn spend_replacements(&self, turn: Line, marchers: &mut [Marcher]) -> u32 {
        let Some(pool) = self.army.side.replacements else { return 0 };
        let mut left = marchers.iter().fold(pool.figures, |left, marcher| left.saturating_sub(marcher.replaced));
        let unseen = |marcher: &&mut Marcher| {
            let seen_now = marcher.last_seen.is_some_and(|at| self.trail.groups[at].front.place.line == turn);
            pool.from <= turn && marcher.kind == Some(Kind::Combat) && marcher.piece.place.is_some() && !seen_now
        };
        for marcher in marchers.iter_mut().filter(unseen) {
            let first_seen = marcher
                .first_seen
                .and_then(|step| self.trail.steps[step].act.face())
                .filter(|_| self.army.side.secret_army);
            let full = first_seen.map_or(self.army.side.force_of(marcher.counter).figures, |face| face.figures);
            let missing = full.minus(marcher.piece.figures);
            let rest = missing.rest.min(left);
            let given = Pools { rest, pursuers: missing.pursuers.min(left - rest) };
            marcher.piece.figures = marcher.piece.figures.plus(given);
            left -= given.total();
        }
        left
    }
}
