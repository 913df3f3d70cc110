//! The whole state of a campaign. Nothing lives on the call stack across a decision, so a copy made at one
//! goes on from that same decision.

use super::cards::Cards;
use super::diplomacy::Talks;
use super::estimate::Estimates;
use super::movement::Movement;
use super::passes::Passes;
use super::pursuit::Chase;
use super::scouting::Patrol;
use super::sheet::Leg;
use super::strengths::Strengths;
use super::{Event, Face, Front, Luck, Outcome, Resolution, RuleUse, Rulebook, Totals};
use crate::battle::{Battle, Flag, Pools};
use crate::scenario::{
    Allocation, CounterId, CounterSet, FieldId, Line, MAX_PLAYERS, Matrix, Place, Player, PlayerSet, Points, Rules,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Troops {
    pub figures: Pools,
    /// What the counter may recover from with its next move.
    pub lost: Pools,
    pub quality: f64,
}

/// What one player has, besides its boxes and figures.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Camp {
    /// Counters that have left the current line.
    pub gone: CounterSet,
    /// Counters still to be given a box in the present set-up or move.
    pub hand: CounterSet,
    /// Combat counters with no figures.
    pub spent: CounterSet,
    /// Counters on the current line that the enemy has turned up.
    pub face_up: CounterSet,
    pub replacements: u32,
}

/// How far the campaign, and its turn, has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Fresh,
    SetUp,
    Dawn,
    Negotiation,
    Declarations,
    Cards,
    Replacements,
    Orders,
    Passes,
    Over,
}

#[derive(Clone)]
pub(crate) struct Game<'a> {
    pub(super) book: &'a Rulebook,
    pub(super) luck: Luck,
    pub(super) stage: Stage,
    pub(super) line: Line,
    /// By [`Game::slot`]. Counters are not rubbed out as they leave a box, so past lines show who stood where.
    /// Some empty lines follow the last.
    pub(super) board: Vec<CounterSet>,
    /// Laid out as [`Rulebook::muster`].
    pub(super) troops: Vec<Troops>,
    pub(super) camps: [Camp; MAX_PLAYERS],
    pub(super) points: [Points; MAX_PLAYERS],
    /// By [`Flag::index`].
    pub(super) coalitions: [PlayerSet; 2],
    pub(super) winners: PlayerSet,

    /// By domain.
    pub(super) passes: [Passes; 2],
    pub(super) movement: Movement,
    /// Moves that are decided but not yet made, and so still secret.
    pub(super) queued: Vec<(Player, Leg)>,
    pub(super) chase: Option<Chase>,
    pub(super) patrol: Patrol,
    /// By player, for those with limits, while set-up lasts.
    pub(super) allocations: Vec<Option<Allocation>>,
    /// By box, with terrain: the battlefield, and who knows it.
    pub(super) fields: Vec<(FieldId, PlayerSet)>,
    pub(super) cards: Cards,
    pub(super) talks: Talks,
    /// The next pool to be offered replacements: two for each counter of the muster.
    pub(super) next_pool: usize,

    pub(super) estimates: Estimates,
    /// Up to date if estimates are kept.
    pub(super) strengths: Strengths,
    pub(super) totals: Totals,
    pub(super) resolutions: Vec<Resolution>,
    pub(super) standings: Vec<[Points; MAX_PLAYERS]>,
    pub(super) keeps_events: bool,
    pub(super) events: Vec<Event>,

    /// Who watches set-up, and who watches moves.
    pub(super) watchers: [PlayerSet; 2],
    /// Kept between battles, to spare allocations.
    pub(super) table: Battle,
}

impl<'a> Game<'a> {
    /// A campaign before set-up, with the luck of no particular seed until it is [`reset`](Game::reset).
    pub fn new(book: &'a Rulebook) -> Self {
        let mut game = Game {
            book,
            luck: Luck::default(),
            stage: Stage::Fresh,
            line: Line::default(),
            board: vec![CounterSet::EMPTY; Rulebook::slots(&book.scenario)],
            troops: book.muster.clone(),
            camps: Default::default(),
            points: Default::default(),
            coalitions: Default::default(),
            winners: PlayerSet::EMPTY,
            passes: Default::default(),
            movement: Movement::default(),
            queued: Vec::new(),
            chase: None,
            patrol: Patrol::default(),
            allocations: Vec::new(),
            fields: Vec::new(),
            cards: Cards::default(),
            talks: Talks::default(),
            next_pool: 0,
            estimates: Estimates::default(),
            strengths: Strengths::NONE,
            totals: Totals::default(),
            resolutions: Vec::new(),
            standings: Vec::new(),
            keeps_events: false,
            events: Vec::new(),
            watchers: Default::default(),
            table: Battle::default(),
        };
        game.reset(Luck::default());
        game
    }

    /// Starts over, keeping the memory.
    pub fn reset(&mut self, luck: Luck) {
        self.luck = luck;
        self.stage = Stage::Fresh;
        self.line = Line::default();
        self.board.fill(CounterSet::EMPTY);
        self.troops.copy_from_slice(&self.book.muster);
        self.points = Default::default();
        self.coalitions = Default::default();
        for (index, side) in self.book.scenario.sides.iter().enumerate() {
            let replacements = side.replacements.map_or(0, |pool| pool.figures);
            self.camps[index] = Camp { replacements, ..Camp::default() };
            self.coalitions[side.coalition.index()] |= PlayerSet::of(Player::new(index));
        }
        self.winners = PlayerSet::EMPTY;
        self.passes = Default::default();
        self.movement = Movement::default();
        self.queued.clear();
        self.chase = None;
        self.patrol = Patrol::default();
        self.talks.reset();
        self.estimates.stop();
        self.totals = Totals::default();
        self.resolutions.clear();
        self.standings.clear();
        self.events.clear();
        self.draw_battlefields();
        self.shuffle_deck();
    }

    /// From now on, keeps every event of each campaign.
    pub fn keep_events(&mut self) {
        self.keeps_events = true;
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn is_over(&self) -> bool {
        self.stage == Stage::Over
    }

    /// As [`Outcome::winners`].
    pub fn winners(&self) -> PlayerSet {
        self.winners
    }

    /// A player's share of a finished campaign: the winners split 1 evenly.
    #[inline]
    pub(crate) fn score(&self, player: Player) -> f64 {
        let winners = self.winners();
        f64::from(winners.contains(player)) / winners.len() as f64
    }

    pub fn outcome(&self) -> Outcome<'_> {
        let mut losses = [0; MAX_PLAYERS];
        for (lost, (_, roster)) in losses.iter_mut().zip(self.book.rosters()) {
            let left: u32 =
                self.troops[roster.first..roster.troops_end].iter().map(|troops| troops.figures.total()).sum();
            *lost = roster.figures.saturating_sub(left.into());
        }
        Outcome {
            winners: self.winners,
            points: &self.points,
            losses,
            turns: self.line.index() + 1,
            early_finish: !self.on_last_line(),
            totals: &self.totals,
            resolutions: &self.resolutions,
            standings: &self.standings,
            switches: &self.talks.switches,
        }
    }

    #[inline]
    pub(super) fn matrix(&self) -> &'a Matrix {
        &self.book.scenario.matrix
    }

    #[inline]
    pub(super) fn rules(&self) -> &'a Rules {
        &self.book.scenario.rules
    }

    #[inline]
    pub(super) fn player_count(&self) -> usize {
        self.book.scenario.sides.len()
    }

    #[inline]
    pub(super) fn everyone(&self) -> PlayerSet {
        self.coalitions[0] | self.coalitions[1]
    }

    #[inline]
    pub(super) fn on_last_line(&self) -> bool {
        self.line.index() + 1 == self.matrix().turns
    }

    #[inline]
    pub(super) fn coalition_of(&self, player: Player) -> Flag {
        Flag::first_if(self.coalitions[0].contains(player))
    }

    #[inline]
    pub(super) fn enemies_of(&self, player: Player) -> PlayerSet {
        self.coalitions[self.coalition_of(player).enemy().index()]
    }

    #[inline]
    pub(super) fn slot(&self, place: Place, player: Player) -> usize {
        self.matrix().index(place) * self.player_count() + player.index()
    }

    /// A player's counters that are in a box now.
    #[inline]
    pub(super) fn counters_in(&self, place: Place, player: Player) -> CounterSet {
        let were = self.board[self.slot(place, player)];
        let gone = if place.line == self.line { self.camps[player.index()].gone } else { CounterSet::EMPTY };
        if place.line < self.line { CounterSet::EMPTY } else { were - gone }
    }

    /// A player's counters on a front of the current line.
    #[inline]
    pub(super) fn stack(&self, front: Front, player: Player) -> CounterSet {
        let there = self.board[self.slot(front.place, player)] - self.camps[player.index()].gone;
        there & self.book.roster(player).domains[front.domain as usize]
    }

    /// A player's combat counters that have figures.
    #[inline]
    pub(super) fn armed(&self, player: Player) -> CounterSet {
        self.book.roster(player).combat - self.camps[player.index()].spent
    }

    /// The boxes from the current line on.
    pub(super) fn places_ahead(&self) -> impl Iterator<Item = Place> + use<> {
        let (width, turns) = (self.matrix().width(), self.matrix().turns);
        (self.line.index()..turns).flat_map(move |line| (0..width).map(move |column| Place::new(line, column)))
    }

    pub(super) fn whereabouts(&self, player: Player, counter: CounterId) -> Option<Place> {
        self.places_ahead().find(|&place| self.counters_in(place, player).contains(counter))
    }

    #[inline]
    pub(super) fn troops(&self, player: Player, counter: CounterId) -> &Troops {
        &self.troops[self.book.roster(player).first + counter.index()]
    }

    #[inline]
    pub(super) fn troops_mut(&mut self, player: Player, counter: CounterId) -> &mut Troops {
        &mut self.troops[self.book.roster(player).first + counter.index()]
    }

    /// Figures times quality. An empty `sum` would be -0, which turns the sign of whatever is divided by it.
    #[inline]
    pub(super) fn strength(&self, player: Player, counters: CounterSet) -> f64 {
        let fighting = (counters & self.book.roster(player).combat).iter().map(|counter| self.troops(player, counter));
        fighting.map(|troops| f64::from(troops.figures.total()) * troops.quality).fold(0.0, |sum, more| sum + more)
    }

    /// Gives a combat counter its new figures, noting its strength and whether any are left.
    #[inline]
    pub(super) fn set_figures(&mut self, player: Player, counter: CounterId, figures: Pools) {
        let troops = &mut self.troops[self.book.roster(player).first + counter.index()];
        troops.figures = figures;
        self.strengths.note(player, counter, troops);
        let spent = &mut self.camps[player.index()].spent;
        if figures.total() == 0 {
            *spent |= CounterSet::of(counter);
        } else if !spent.is_empty() {
            *spent -= CounterSet::of(counter);
        }
    }

    pub(super) fn face(&self, player: Player, counter: CounterId) -> Face {
        let side = self.book.scenario.side(player);
        let Troops { figures, quality, .. } = *self.troops(player, counter);
        let (force, kind) = (Some(side.counters[counter.index()].force), side.force_of(counter).kind);
        Face { player, counter: Some(counter), force, kind, figures, quality }
    }

    #[inline]
    pub(super) fn count_use(&mut self, rule: RuleUse, times: u64) {
        self.totals.uses[rule as usize] += times;
    }

    /// Records an event, which is only made if somebody keeps them.
    #[inline]
    pub(super) fn tell(&mut self, event: impl FnOnce(&Self) -> Event) {
        #[cold]
        #[inline(never)]
        fn keep<'a>(game: &mut Game<'a>, event: impl FnOnce(&Game<'a>) -> Event) {
            let event = event(game);
            game.events.push(event);
        }
        if self.keeps_events {
            keep(self, event);
        }
    }
}
