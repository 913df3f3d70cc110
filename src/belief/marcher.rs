//! One counter followed along some steps of a trail, and how often it fails to fit them.

use super::trail::{Act, Arrival, GroupId, Loss, Shown, StepId, Trail};
use crate::battle::Pools;
use crate::game::{Face, Piece, Rulebook};
use crate::scenario::{CounterId, CounterSet, Force, Kind, Player, Side};

/// Being the wrong counter is worse than having the wrong figures.
const WRONG_COUNTER: u32 = 2;
const WRONG_FIGURES: u32 = 1;

/// The counters that are to be fitted to a trail.
#[derive(Clone, Copy)]
pub(crate) struct Army<'a> {
    pub(super) book: &'a Rulebook,
    pub(super) player: Player,
    pub(super) side: &'a Side,
    /// Those whose cards are taken to have raised another side's counters.
    pub(super) forestalled: CounterSet,
    /// Whether imagined counters are whatever they are first seen to be.
    blank: bool,
}

impl<'a> Army<'a> {
    pub fn new(book: &'a Rulebook, player: Player) -> Self {
        Army { book, player, side: book.scenario().side(player), forestalled: CounterSet::EMPTY, blank: false }
    }

    /// The same army, with nothing assumed of its imagined counters but their backs.
    pub(super) fn blank(self) -> Self {
        Army { blank: self.side.secret_army, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Marcher {
    pub counter: CounterId,
    /// `None` for a blank counter that has not been seen.
    pub kind: Option<Kind>,
    /// Whether it has been seen to have no troops.
    pub unarmed: bool,
    pub piece: Piece,
    pub at: Option<Arrival>,
    pub faults: u32,
    /// The step at which it was first seen.
    pub first_seen: Option<StepId>,
    /// The stack in which it was last seen.
    pub last_seen: Option<GroupId>,
    /// The replacements that it has been seen to have had.
    pub replaced: u32,
    /// How often it has been seen with another quality than before.
    pub surprises: u32,
    /// The stack in which a card left it no figures, or from which one took it, before the orders.
    pub emptied_in: Option<GroupId>,
    /// Whether its figures follow from the record.
    exact: bool,
    /// Whether it may have had replacements since they last did.
    may_grow: bool,
}

impl Marcher {
    #[inline]
    pub fn new(army: &Army, trail: &Trail, counter: CounterId) -> Marcher {
        let force = army.side.force_of(counter);
        Marcher {
            counter,
            kind: Some(force.kind).filter(|_| !(army.blank && force.is_imagined())),
            unarmed: false,
            piece: Piece::fresh(force),
            at: None,
            faults: 0,
            first_seen: None,
            last_seen: None,
            replaced: 0,
            surprises: 0,
            emptied_in: None,
            exact: trail.whole && !army.side.secret_army,
            may_grow: false,
        }
    }

    /// Whether it is a combat counter, or might still turn out to be one.
    #[inline]
    pub fn may_fight(&self) -> bool {
        self.kind.map_or(!self.unarmed, |kind| kind == Kind::Combat)
    }

    /// The most scouts that it can have.
    #[inline]
    pub fn scouts(&self, force: &Force) -> u32 {
        if force.scouts == 0 || !self.exact || self.may_grow || force.kind != Kind::Combat {
            return force.scouts;
        }
        (u64::from(force.scouts) * u64::from(self.piece.figures.total()) / u64::from(force.figures.total())) as u32
    }

    /// Takes a step. `armed` counts the combat counters of a stack.
    #[inline]
    pub fn take(&mut self, army: &Army, trail: &Trail, step: StepId, armed: impl Fn(GroupId) -> usize) {
        match &trail.steps[step].act {
            Act::Wait => {}
            Act::Absent(allowed) => self.must_be_among(*allowed),
            Act::Enter { allowed, arrival, .. } => {
                self.must_be_among(*allowed - army.forestalled);
                self.arrive(army, trail, Some(*arrival));
            }
            Act::Seen { face, turned_up } => {
                self.expect(!(*turned_up && self.piece.face_up), WRONG_COUNTER);
                self.piece.face_up |= turned_up;
                self.show(army, face, step);
            }
            Act::Lies(face) => {
                let fits = face.as_ref().is_none_or(|face| self.may_have(army, face));
                self.expect(fits && self.piece.face_up == face.is_some(), WRONG_COUNTER);
            }
            Act::Fought(casualty) | Act::Pursued(casualty) => {
                self.show(army, &casualty.face, step);
                self.piece.figures = self.piece.figures.minus(casualty.lost);
                let fought = matches!(trail.steps[step].act, Act::Fought(_));
                if fought || army.book.scenario().rules.pursuit.is_some_and(|pursuit| pursuit.recoverable) {
                    self.piece.lost = self.piece.lost.plus(casualty.lost);
                }
            }
            Act::Blank => {
                self.expect(self.kind != Some(Kind::General), WRONG_COUNTER);
                self.kind = self.kind.or(Some(Kind::Phony));
                self.show_no_troops();
            }
            Act::Unarmed => self.show_no_troops(),
            Act::Suffer(loss) => self.suffer(*loss, armed),
            Act::Detach(allowed) => {
                self.expect(army.side.secret_army || allowed.contains(self.counter), WRONG_COUNTER);
                self.expect(self.kind != Some(Kind::General), WRONG_COUNTER);
                self.note_emptied();
                self.piece.figures = Pools::default();
                self.arrive(army, trail, None);
            }
            Act::Fall(arrival) => {
                self.expect(self.kind == Some(Kind::General), WRONG_COUNTER);
                self.arrive(army, trail, *arrival);
            }
            Act::Move { passages, shipped, arrival } => {
                self.march(army, passages, *shipped);
                self.arrive(army, trail, Some(*arrival));
            }
            Act::Disband => {
                // A forced march recovers nothing, and can cost a counter the last figure of each pool.
                let may_hurry = army.book.scenario().rules.forced_march.is_some();
                let marched_to_death = may_hurry && self.piece.figures.total() <= 2;
                self.expect(self.may_fight(), WRONG_COUNTER);
                self.expect(!self.exact || marched_to_death || self.after_move(army, 1).total() == 0, WRONG_COUNTER);
                if !may_hurry && self.at.is_some_and(|at| trail.groups[at.stack].shown != Shown::Everything) {
                    self.note_emptied();
                }
                self.piece.figures = Pools::default();
                self.arrive(army, trail, None);
            }
        }
    }

    #[inline]
    fn expect(&mut self, holds: bool, cost: u32) {
        self.faults += cost * u32::from(!holds);
    }

    #[inline]
    fn must_be_among(&mut self, allowed: CounterSet) {
        self.expect(allowed.contains(self.counter), WRONG_COUNTER);
    }

    #[inline]
    fn arrive(&mut self, army: &Army, trail: &Trail, at: Option<Arrival>) {
        let place = at.map(|at| trail.groups[at.stack].front.place);
        self.may_grow |= place.zip(army.side.replacements).is_some_and(|(place, pool)| place.line >= pool.from);
        self.at = at;
        self.piece = Piece { place, lost: Pools::default(), face_up: false, ..self.piece };
    }

    #[inline]
    fn may_have(&self, army: &Army, face: &Face) -> bool {
        let force = army.side.counters[self.counter.index()].force;
        let same_kind = self.kind.map_or(face.kind != Kind::Combat || !self.unarmed, |kind| kind == face.kind);
        same_kind && face.force.is_none_or(|seen| seen == force)
    }

    #[inline]
    fn show(&mut self, army: &Army, face: &Face, step: StepId) {
        self.expect(self.may_have(army, face), WRONG_COUNTER);
        if self.exact && face.figures != self.piece.figures {
            self.expect(self.may_grow && self.piece.figures.minus(face.figures).total() == 0, WRONG_FIGURES);
            self.replaced += face.figures.minus(self.piece.figures).total();
        }
        if face.quality != self.piece.quality && (self.first_seen.is_some() || !army.side.secret_army) {
            self.expect(!army.book.scenario().deck.is_empty(), WRONG_FIGURES);
            self.surprises += 1;
        }
        self.kind = self.kind.or(Some(face.kind));
        (self.piece.figures, self.piece.quality) = (face.figures, face.quality);
        // A spy may see a counter before the turn's replacements, but a battle comes after them.
        self.may_grow &= self.piece.face_up && self.last_seen != self.at.map(|at| at.stack);
        self.exact = true;
        self.first_seen = self.first_seen.or(Some(step));
        self.last_seen = self.at.map(|at| at.stack);
    }

    #[inline]
    fn show_no_troops(&mut self) {
        let has_troops = self.kind == Some(Kind::Combat) && self.piece.figures.total() > 0;
        self.expect(!has_troops, WRONG_COUNTER);
        self.unarmed = true;
        self.last_seen = self.at.map(|at| at.stack);
    }

    fn suffer(&mut self, loss: Loss, armed: impl Fn(GroupId) -> usize) {
        let figures = self.piece.figures;
        let share = |percent: u32| figures.map(|pool| (u64::from(pool) * u64::from(percent)).div_ceil(100) as u32);
        let lost = match loss {
            Loss::Disaster { percent } => share(percent),
            Loss::Sinking { share } => figures.share(share),
            Loss::Hunger { percent, counters } => {
                // It depends on the other counters, which may be changed without this one being followed again.
                self.exact = false;
                let hungry = self.at.is_some_and(|at| armed(at.stack) >= counters as usize);
                if hungry { share(percent) } else { Pools::default() }
            }
        };
        self.piece.figures = figures.minus(lost);
        if matches!(loss, Loss::Disaster { .. }) && self.exact && !self.may_grow && self.piece.figures.total() == 0 {
            self.note_emptied();
        }
    }

    #[inline]
    fn note_emptied(&mut self) {
        self.emptied_in = self.at.map(|at| at.stack);
    }

    #[inline]
    fn march(&mut self, army: &Army, passages: &[(CounterSet, i32)], shipped: bool) {
        let steps = passages.iter().find(|passage| passage.0.contains(self.counter)).map(|passage| passage.1);
        if army.side.secret_army {
            // Its nations and fast forces are not known, so neither is what a move was to it.
            self.exact &= steps.is_some_and(|steps| steps >= 1) && self.piece.lost.total() == 0;
        } else {
            self.expect(steps.is_some(), WRONG_COUNTER);
        }
        let steps = steps.unwrap_or(1);
        if steps >= 1 && self.piece.lost.total() > 0 || steps < 1 && !shipped {
            self.piece.figures = self.after_move(army, steps);
        }
        if self.kind == Some(Kind::Combat) && self.piece.figures.total() == 0 {
            self.expect(!self.exact || self.may_grow, WRONG_COUNTER);
            let all_pursue = army.side.force_of(self.counter).figures.rest == 0 && !army.side.secret_army;
            self.piece.figures = Pools { rest: (!all_pursue).into(), pursuers: all_pursue.into() };
            self.exact = false;
        }
    }

    #[inline]
    fn after_move(&self, army: &Army, steps: i32) -> Pools {
        army.book.after_move(army.player, self.counter, [self.piece.figures, self.piece.lost], steps)
    }
}
