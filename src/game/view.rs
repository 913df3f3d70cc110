//! What one player knows [1.2]. This is all that a commander gets, so nothing here may give away a secret.

use super::hunch::{Hunch, each, times};
use super::state::{Stage, Troops};
use super::{BoxResult, Event, Face, Front, Game, Guess, Resolution};
use crate::battle::Flag;
use crate::processor::accelerated;
use crate::scenario::briefing::Briefing;
use crate::scenario::{
    Card, CounterId, CounterSet, Domain, Field, Force, Kind, Line, Matrix, Place, Player, PlayerSet, Points, Rules,
    Side, Victory,
};
use serde::Serialize;

/// A battlefield, as it bears on the player who looks at it. An unseen one is the average of what it might be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ground {
    /// Whether the player has seen it.
    pub seen: bool,
    /// What it multiplies the player's power by, over what it multiplies the enemy's by.
    pub advantage: f64,
    /// What it multiplies losses by.
    pub losses: f64,
    /// Whose fortress it is known to be.
    pub fortress: Option<Player>,
}

/// One player's knowledge of a campaign. Counters are its own unless a method says otherwise.
///
/// Given a box, counter or player that the scenario doesn't have, a method may panic, or its answer means nothing.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) game: &'a Game<'a>,
    pub(super) player: Player,
}

impl<'a> View<'a> {
    #[inline]
    pub(super) fn new(game: &'a Game<'a>, player: Player) -> Self {
        View { game, player }
    }

    /// Whose view this is.
    #[inline]
    pub fn player(&self) -> Player {
        self.player
    }

    /// The open parts of the scenario. It is made afresh for each call, so keep it.
    pub fn briefing(&self) -> Briefing {
        self.game.book.scenario.briefing(self.player)
    }

    /// The player's coalition. Of two sides, the first is always [`Flag::First`].
    #[inline]
    pub fn coalition(&self) -> Flag {
        self.game.coalition_of(self.player)
    }

    /// The other players of its coalition.
    #[inline]
    pub fn allies(&self) -> PlayerSet {
        self.game.coalitions[self.coalition().index()] - PlayerSet::of(self.player)
    }

    /// The players of the other coalition.
    #[inline]
    pub fn enemies(&self) -> PlayerSet {
        self.game.enemies_of(self.player)
    }

    /// How many lines the matrix has.
    #[inline]
    pub fn turns(&self) -> usize {
        self.matrix().turns
    }

    /// How many columns it has.
    #[inline]
    pub fn columns(&self) -> usize {
        self.matrix().width()
    }

    /// The current line; the first, at set-up.
    #[inline]
    pub fn line(&self) -> Line {
        self.game.line
    }

    /// A box's key modifier [5.2.1].
    #[inline]
    pub fn modifier(&self, place: Place) -> i32 {
        self.matrix().modifier(place)
    }

    /// What a result there would give the side that it pays.
    #[inline]
    pub fn worth(&self, front: Front, result: BoxResult) -> Points {
        self.game.worth(front, result)
    }

    /// A player's open points.
    #[inline]
    pub fn points(&self, player: Player) -> Points {
        self.game.points[player.index()]
    }

    /// The points that win as soon as they are checked [4.1]. With three or more sides they mean nothing.
    #[inline]
    pub fn target(&self) -> Points {
        self.victory().target
    }

    /// The lead that wins after the last line. With three or more sides, any lead does.
    #[inline]
    pub fn margin(&self) -> Points {
        self.victory().margin
    }

    /// The counters of one kind, on the matrix or off it, as one that a card has yet to raise is. A combat counter with
    /// no figures left is not among them.
    #[inline]
    pub fn all(&self, kind: Kind) -> CounterSet {
        let roster = self.game.book.roster(self.player);
        match kind {
            Kind::Combat => self.game.armed(self.player),
            Kind::General => roster.generals,
            Kind::Phony => roster.phonies,
        }
    }

    /// The counters with one kind of back.
    #[inline]
    pub fn all_in(&self, domain: Domain) -> CounterSet {
        self.game.book.roster(self.player).domains[domain as usize]
    }

    /// The counters on a front of this line or a later one.
    #[inline]
    pub fn counters(&self, front: Front) -> CounterSet {
        self.game.counters_in(front.place, self.player) & self.all_in(front.domain)
    }

    /// One counter as it stands.
    pub fn face(&self, counter: CounterId) -> Face {
        self.game.face(self.player, counter)
    }

    /// Some counters' figures times quality.
    #[inline]
    pub fn strength(&self, counters: CounterSet) -> f64 {
        self.game.strength(self.player, counters)
    }

    /// How many counters any player has on a front of this line or a later one.
    #[inline]
    pub fn count(&self, front: Front, player: Player) -> usize {
        self.backs(front, player).len()
    }

    /// How many counters the enemies have on a front.
    pub fn enemy_count(&self, front: Front) -> usize {
        self.enemies().iter().map(|enemy| self.count(front, enemy)).sum()
    }

    /// A guess at the enemies' counters on a front, from army lists, moves, battles and counters turned up.
    #[inline(always)]
    pub fn enemy_estimate(&self, front: Front) -> Guess {
        let enemy = Player::new(self.player.index() ^ 1);
        // Once the orders are written, the guess has taken in whatever is face up.
        let has_news = !self.game.camps[enemy.index()].face_up.is_empty() && self.game.stage < Stage::Passes;
        if self.game.player_count() > 2 || has_news {
            return self.estimate_of(self.enemies(), front);
        }
        self.game.book.priors.estimate(times(each(self.game.hunch(front, enemy)), self.backs(front, enemy).len()))
    }

    /// The same for allies. Once orders are due, those who share a box of this line with the player show their counters there.
    #[inline]
    pub fn allied_estimate(&self, front: Front) -> Guess {
        self.estimate_of(self.allies(), front)
    }

    /// Whether the enemy has turned up every counter that the player has on a front of this line [4.2.6].
    #[inline]
    pub fn is_exposed(&self, front: Front) -> bool {
        (self.counters(front) - self.game.camps[self.player.index()].face_up).is_empty()
    }

    /// The enemy counters on a front that are face up now.
    pub fn turned_up(&self, front: Front) -> Vec<Face> {
        let scenario = &self.game.book.scenario;
        let faces = self.enemies().iter().flat_map(|enemy| {
            self.shown(front, enemy)
                .iter()
                .map(move |counter| self.game.face(enemy, counter).seen_by(self.player, scenario))
        });
        let mut faces: Vec<Face> = faces.collect();
        faces.sort_by_key(Face::sort_key);
        faces
    }

    /// The battlefield that a battle on this front would have.
    #[inline(always)]
    pub fn ground(&self, front: Front) -> Ground {
        let plain = Ground { seen: true, advantage: 1.0, losses: 1.0, fortress: None };
        match self.game.field_of(front) {
            None => plain,
            Some(field) if self.game.knows_battlefield(self.player, front.place) => Ground {
                advantage: self.advantage_on(field, front),
                losses: field.losses,
                fortress: field.fortress,
                ..plain
            },
            Some(_) => self.average_ground(front),
        }
    }

    /// Every box settled so far, in order.
    #[inline]
    pub fn resolutions(&self) -> &'a [Resolution] {
        &self.game.resolutions
    }

    /// Everything that the player has seen happen, oldest first.
    ///
    /// # Panics
    /// If none is kept, because the commander's [`Attention`](super::Attention) leaves it out.
    pub fn record(&self) -> impl Iterator<Item = Event> + use<'a> {
        assert!(self.game.keeps_events, "a commander that reads the record must set `record` in its `attention`");
        self.record_from(0)
    }

    /// The cards that the player holds.
    pub fn cards(&self) -> impl Iterator<Item = Card> + use<'a> {
        self.game.cards_held(self.player)
    }

    /// How many cards any player holds.
    pub fn cards_held_by(&self, player: Player) -> usize {
        self.game.cards_held(player).count()
    }

    /// The figures left in the player's pool of replacements [9.2].
    pub fn replacements(&self) -> u32 {
        self.game.camps[self.player.index()].replacements
    }

    /// This turn's gifts so far, as giver and receiver [5.8.2].
    pub(crate) fn gifts(&self) -> &'a [(Player, Player)] {
        &self.game.talks.gifts
    }

    /// The record without its first `skipped` entries.
    pub(crate) fn record_from(&self, skipped: usize) -> impl Iterator<Item = Event> + use<'a> {
        let View { game, player } = *self;
        let seen = game.events.iter().filter_map(move |event| event.seen_by(player, &game.book.scenario));
        let mut seen: Vec<Event> = seen.skip(skipped).collect();
        // The order in which another player wrote a stack's moves might tell which counters are troops.
        let march = |event: &Event| match *event {
            Event::Moved { player: mover, from, to, .. } if mover != player => Some(((mover, from), to)),
            _ => None,
        };
        let together =
            |one: &Event, next: &Event| march(one).zip(march(next)).is_some_and(|(one, next)| one.0 == next.0);
        for moves in seen.chunk_by_mut(together) {
            moves.sort_by_key(|event| march(event).map(|(_, to)| to));
        }
        seen.into_iter()
    }

    #[inline]
    pub(crate) fn matrix(&self) -> &'a Matrix {
        self.game.matrix()
    }

    #[inline]
    pub(crate) fn rules(&self) -> &'a Rules {
        self.game.rules()
    }

    #[inline]
    pub(crate) fn victory(&self) -> &'a Victory {
        &self.game.book.scenario.victory
    }

    /// The player's own part of the scenario.
    #[inline]
    pub(crate) fn side(&self) -> &'a Side {
        self.game.book.scenario.side(self.player)
    }

    /// Any player's army list, unless it is a secret from this one.
    pub(crate) fn army_list(&self, player: Player) -> Option<&'a [Force]> {
        let side = self.game.book.scenario.side(player);
        (player == self.player || !side.secret_army).then_some(&side.forces)
    }

    /// The guess at one other player's counters on a front.
    pub(crate) fn estimate_for(&self, player: Player, front: Front) -> Guess {
        self.estimate_of(PlayerSet::of(player), front)
    }

    /// The domains in play.
    #[inline]
    pub(crate) fn domains(&self) -> &'static [Domain] {
        self.game.book.domains()
    }

    /// Puts counters in order of strength, and then of their other merits.
    #[inline(always)]
    pub(crate) fn usefulness(&self, counter: CounterId) -> u64 {
        // Positive floats are in the order of their bits.
        let strength = self.game.troops(self.player, counter).weight().to_bits();
        u64::from(strength) << 8 | u64::from(self.side().counters[counter.index()].merit)
    }

    /// What some troops would be worth after a move of so many steps, with their recovery or stragglers rounded.
    #[inline(never)]
    pub(crate) fn strength_after(&self, troops: CounterSet, steps: i32) -> f32 {
        let after = |counter| {
            let Troops { figures, lost, quality } = *self.game.troops(self.player, counter);
            f64::from(self.game.book.after_move(self.player, counter, [figures, lost], steps).total()) * quality
        };
        troops.iter().map(after).sum::<f64>() as f32
    }

    /// The strength that some troops lost in the battle that they are about to move from.
    #[inline(always)]
    pub(crate) fn just_lost(&self, troops: CounterSet) -> f32 {
        let mut lost = 0.0;
        for counter in troops.iter() {
            lost += self.game.troops(self.player, counter).lost_weight();
        }
        lost
    }

    /// The counters that may force a march and lose nothing by it.
    #[inline]
    pub(crate) fn free_marchers(&self) -> CounterSet {
        let roster = self.game.book.roster(self.player);
        roster.marchers & roster.tireless
    }

    /// How many counters any player has yet to put down at set-up.
    #[inline(always)]
    pub(crate) fn unplaced(&self, player: Player) -> usize {
        let unplaced = self.game.camps[player.index()].hand | self.game.queued_for(player);
        if self.game.stage == Stage::SetUp { unplaced.len() } else { 0 }
    }

    #[inline]
    fn backs(&self, front: Front, player: Player) -> CounterSet {
        self.game.counters_in(front.place, player) & self.game.book.roster(player).domains[front.domain as usize]
    }

    /// Another player's counters on a front whose faces this one can see.
    #[inline(always)]
    pub(super) fn shown(&self, front: Front, other: Player) -> CounterSet {
        if front.place.line != self.game.line {
            CounterSet::EMPTY
        } else if self.enemies().contains(other) {
            self.backs(front, other) & self.game.camps[other.index()].face_up
        } else if self.game.stage >= Stage::Orders && !self.counters(front).is_empty() {
            self.backs(front, other)
        } else {
            CounterSet::EMPTY
        }
    }

    #[inline]
    fn estimate_of(&self, players: PlayerSet, front: Front) -> Guess {
        if players.is_empty() {
            return Guess::default();
        }
        accelerated(
            #[inline(always)]
            || self.add_up_guesses(players, front),
        )
    }

    #[inline(always)]
    fn add_up_guesses(&self, players: PlayerSet, front: Front) -> Guess {
        let (game, mut sum) = (self.game, Hunch::ZERO);
        let mut certain = Guess::default();
        for player in players.iter() {
            let shown = self.shown(front, player);
            sum += times(each(game.hunch(front, player)), (self.backs(front, player) - shown).len());
            if !shown.is_empty() {
                certain.counters += shown.len() as u32;
                certain.combat += (shown & game.armed(player)).len() as f64;
                certain.strength += game.strength(player, shown);
            }
        }
        let guessed = game.book.priors.estimate(sum);
        Guess {
            counters: guessed.counters + certain.counters,
            combat: guessed.combat + certain.combat,
            strength: guessed.strength + certain.strength,
            ..guessed
        }
    }

    #[inline]
    fn advantage_on(&self, field: &Field, front: Front) -> f64 {
        let [own, enemy] = match self.game.player_count() {
            2 => [self.player, Player::new(self.player.index() ^ 1)],
            _ => self.likely_seniors(front),
        };
        field.favour[own.index()] / field.favour[enemy.index()]
    }

    /// Who would lead each coalition in a battle on a front, if the player were there. With no enemy in that box yet,
    /// it is one of those in its column, or failing that one of those who may go there.
    #[inline(never)]
    fn likely_seniors(&self, front: Front) -> [Player; 2] {
        let stands = |player, line| {
            !self.backs(Front { place: Place::new(line, front.place.column.index()), ..front }, player).is_empty()
        };
        let is_there = |&player: &Player| stands(player, front.place.line.index());
        let is_near = |&player: &Player| (self.line().index()..self.turns()).any(|line| stands(player, line));
        let may_come = |&player: &Player| {
            let (side, column) = (self.game.book.scenario.side(player), front.place.column);
            let welcome = |force: &Force| force.count > 0 && side.may_stand(force, self.matrix(), column);
            self.army_list(player).is_none_or(|forces| forces.iter().any(welcome))
        };
        let tests: [&dyn Fn(&Player) -> bool; 3] = [&is_there, &is_near, &may_come];
        let mut enemies = tests.into_iter().map(|test| self.enemies().iter().filter(test).collect::<PlayerSet>());
        let enemies = enemies.find(|enemies| !enemies.is_empty()).unwrap_or(self.enemies());
        let own = self.allies().iter().filter(is_there).chain([self.player]).collect();
        [own, enemies].map(|players| self.game.book.senior(players))
    }

    /// An invader knows what kinds of ground a column has, but not where they lie.
    fn average_ground(&self, front: Front) -> Ground {
        let mut average = Ground { seen: false, advantage: 0.0, losses: 0.0, fortress: None };
        if let Some(terrain) = &self.game.book.scenario.terrain {
            let pool = &terrain.guesses[front.place.column.index()];
            for field in pool.iter().map(|&field| &terrain.fields[usize::from(field)]) {
                average.advantage += self.advantage_on(field, front) / pool.len() as f64;
                average.losses += field.losses / pool.len() as f64;
            }
        }
        average
    }
}
