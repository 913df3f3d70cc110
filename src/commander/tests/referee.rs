//! Follows a campaign's events with books of its own, and checks them against the rules and the players' views.

use super::{Course, campaign};
use crate::commander::Table;
use crate::game::{Event, Face, Foul, Front, Journey, Rulebook, Seats, View};
use crate::scenario::{
    Column, CounterId, CounterSet, Domain, ForcedMarch, Kind, Line, Place, Player, PlayerSet, Points, Scenario, Side,
    Surface,
};

macro_rules! require {
    ($holds:expr, $($fault:tt)+) => {
        if !$holds {
            return Err(Foul::new(format!($($fault)+)));
        }
    };
}

struct Referee<'a> {
    scenario: &'a Scenario,
    /// `None` during set-up.
    turn: Option<Line>,
    /// By player and counter.
    places: Vec<Vec<Option<Place>>>,
    /// By player: every counter that has been on the matrix.
    entered: Vec<CounterSet>,
    points: Vec<Points>,
    /// Who has had an empty counter leave the game this turn. It counted towards limits as its stack's move began.
    bereaved: PlayerSet,
}

/// Plays a campaign to its end, and fails at the first thing that the rules forbid.
pub(super) fn watch(book: &Rulebook, number: u64, table: &mut Table) -> Result<Course, Foul> {
    let (scenario, mut game) = (book.scenario(), campaign(book, number));
    game.keep_events();
    table.take_command(&game)?;
    let mut referee = Referee {
        scenario,
        turn: None,
        places: scenario.sides.iter().map(|side| vec![None; side.counters.len()]).collect(),
        entered: vec![CounterSet::EMPTY; scenario.sides.len()],
        points: vec![Points::ZERO; scenario.sides.len()],
        bereaved: PlayerSet::EMPTY,
    };
    let mut heard = 0;
    for turn in 0..=scenario.matrix.turns {
        game.play(table, Some(Line::new(turn)))?;
        for event in &game.events()[heard..] {
            referee.hear(event).map_err(|fault| Foul::new(format!("{fault}: {event:?}")))?;
        }
        heard = game.events().len();
        scenario.players().try_for_each(|player| referee.check_figures(&game.view(player)))?;
        if scenario.players().any(|player| table.attention(player).estimates) {
            scenario.players().try_for_each(|player| check_noted_strengths(&game.view(player)))?;
        }
        if game.is_over() {
            return Ok(Course::of(&game));
        }
        scenario.players().try_for_each(|player| referee.check_matrix(&game.view(player)))?;
    }
    Err(Foul::new("the campaign outlasted its matrix"))
}

fn check_noted_strengths(view: &View) -> Result<(), Foul> {
    for alone in view.all(Kind::Combat).iter().map(CounterSet::of) {
        let (noted, strength) = (f64::from(view.general_sight().quick_strength(alone)), view.strength(alone));
        let is_near = (noted - strength).abs() <= 1e-5 * strength;
        require!(is_near, "a strength of {strength} is noted as {noted}");
    }
    Ok(())
}

impl Referee<'_> {
    fn hear(&mut self, event: &Event) -> Result<(), Foul> {
        match *event {
            Event::Placed { player, counter: Some(counter), to } => self.place(player, counter, to.place)?,
            Event::TurnBegan { turn } => {
                self.bereaved = PlayerSet::EMPTY;
                if self.turn.replace(turn).is_none() {
                    self.scenario.players().try_for_each(|player| self.check_set_up(player))?;
                }
            }
            Event::Moved { player, from, to, battle_move, journey: Some(journey) } => {
                self.take(player, journey.counter, from.place)?;
                match to {
                    Some(to) => self.check_move(player, from, to, battle_move, journey)?,
                    None => {
                        require!(journey.after.total() == 0, "a counter with figures left the game");
                        self.bereaved |= PlayerSet::of(player);
                    }
                }
                self.places[player.index()][journey.counter.index()] = to;
            }
            Event::Detached { player, counter: Some(counter), from } => self.take(player, counter, from.place)?,
            Event::GeneralLost { front, face: Face { player, counter: Some(counter), .. }, returns, .. } => {
                self.take(player, counter, front.place)?;
                self.places[player.index()][counter.index()] = returns.map(|line| Place { line, ..front.place });
            }
            Event::GavePoint { from, to } => {
                self.points[from.index()] += Points::whole(-1);
                self.points[to.index()] += Points::whole(1);
            }
            Event::Declared { switched, cost } => {
                switched.iter().for_each(|player| self.points[player.index()] += Points::ZERO - cost);
            }
            Event::SecretPoints { player, points } => self.points[player.index()] += points,
            Event::Settled { resolution, ref points } => {
                resolution.scorers.iter().for_each(|player| self.points[player.index()] += resolution.award);
                require!(*points == self.points, "the points should be {:?}", self.points);
            }
            Event::Ended { ref points, .. } => {
                require!(*points == self.points, "the points should be {:?}", self.points)
            }
            _ => {}
        }
        require!(self.points.iter().all(|&points| points >= Points::ZERO), "a player is in debt");
        Ok(())
    }

    fn place(&mut self, player: Player, counter: CounterId, place: Place) -> Result<(), Foul> {
        let side = self.scenario.side(player);
        let force = side.force_of(counter);
        require!(!self.entered[player.index()].contains(counter), "a counter was placed twice");
        require!(self.turn.is_some() == force.raised_by.is_some(), "a counter was placed at the wrong time");
        require!(self.turn.map_or(place.line == force.arrives, |turn| place.line >= turn), "it is the wrong line");
        require!(force.column.is_none_or(|column| column == place.column), "it is the wrong column");
        require!(self.may_be_in(side, counter, place.column) && !self.is_afloat(force.domain, place), "it is barred");
        self.entered[player.index()] |= CounterSet::of(counter);
        self.places[player.index()][counter.index()] = Some(place);
        Ok(())
    }

    fn take(&mut self, player: Player, counter: CounterId, from: Place) -> Result<(), Foul> {
        let was = self.places[player.index()][counter.index()].take();
        require!(was == Some(from) && self.turn == Some(from.line), "the counter was in {was:?}");
        Ok(())
    }

    /// The counter has been taken off its box, and not yet put down.
    fn check_move(&self, player: Player, from: Front, to: Place, battle: bool, journey: Journey) -> Result<(), Foul> {
        let (side, counter, here) = (self.scenario.side(player), journey.counter, from.place.column);
        let force = side.force_of(counter);
        require!(to.line > from.place.line && to.line.index() < self.scenario.matrix.turns, "it left the matrix");
        require!(here.index().abs_diff(to.column.index()) <= 1, "it skipped a column");
        require!(self.may_be_in(side, counter, to.column), "it entered a column that is barred to it");
        let usual = if to.column == here { 1 } else { side.nations[force.nation].shift[here.min(to.column).index()] };
        let marches = match self.scenario.rules.forced_march {
            Some(ForcedMarch::Anyone) => true,
            Some(ForcedMarch::FastOnly) => force.fast || force.kind == Kind::Phony,
            None => false,
        };
        let shipped = journey.shipped && self.scenario.matrix.surface(here) == Surface::Shared;
        let least = if from.domain == Domain::Ground && (marches || shipped) { 1 } else { usual };
        let lines = to.line.index() - from.place.line.index();
        require!((least..=usual + 3 * usize::from(battle)).contains(&lines), "it may not go {lines} lines");
        require!(battle || journey.after.total() <= journey.before.total(), "it recovered without a battle");
        if to.column == here {
            return Ok(());
        }
        for limit in side.limits.iter().filter(|limit| !limit.combat_only || force.kind == Kind::Combat) {
            let others = self.count(player, limit.column, limit.combat_only);
            let enough = others >= limit.least || self.bereaved.contains(player);
            require!(limit.column != here || enough, "it left too few behind");
            require!(limit.column != to.column || others < limit.most, "it entered a full column");
        }
        let fleet_waits = || {
            let fleets = |(side, places): (&Side, &Vec<_>)| {
                side.counter_ids().any(|id| side.force_of(id).domain == Domain::Naval && places[id.index()] == Some(to))
            };
            self.scenario.sides.iter().zip(&self.places).any(fleets)
        };
        require!(!self.is_afloat(from.domain, to) || fleet_waits(), "it put to sea without a fleet");
        Ok(())
    }

    fn check_set_up(&self, player: Player) -> Result<(), Foul> {
        let side = self.scenario.side(player);
        let listed = side.counters_where(|force| force.raised_by.is_none());
        require!(self.entered[player.index()] == listed, "{} did not place its whole army", side.key);
        for limit in &side.limits {
            let there = self.count(player, limit.column, limit.combat_only);
            require!((limit.least..=limit.most).contains(&there), "{} set up with {there} against {limit:?}", side.key);
        }
        Ok(())
    }

    /// As a turn is about to begin, every counter is where the events left it, and none is on an earlier line.
    fn check_matrix(&self, view: &View) -> Result<(), Foul> {
        let mut seen = vec![None; view.side().counters.len()];
        for place in self.scenario.matrix.places() {
            let [ground, naval] = [Domain::Ground, Domain::Naval].map(|domain| view.counters(Front { place, domain }));
            for counter in (ground | naval).iter() {
                require!(seen[counter.index()].replace(place).is_none(), "counter {counter} is in two boxes");
            }
        }
        let expected = &self.places[view.player().index()];
        require!(seen == *expected, "before turn {} counters are in {seen:?}, not {expected:?}", view.line());
        Ok(())
    }

    fn check_figures(&self, view: &View) -> Result<(), Foul> {
        for counter in view.side().counter_ids() {
            let (now, start) = (view.face(counter).figures, view.side().force_of(counter).figures);
            require!(now.rest <= start.rest && now.pursuers <= start.pursuers, "{start:?} grew to {now:?}");
        }
        Ok(())
    }

    fn count(&self, player: Player, column: Column, combat_only: bool) -> usize {
        let counted = self.scenario.side(player).counters_where(|force| !combat_only || force.kind == Kind::Combat);
        counted
            .iter()
            .filter(|id| self.places[player.index()][id.index()].is_some_and(|at| at.column == column))
            .count()
    }

    fn may_be_in(&self, side: &Side, counter: CounterId, column: Column) -> bool {
        let force = side.force_of(counter);
        let aground = force.domain == Domain::Naval && self.scenario.matrix.surface(column) == Surface::Land;
        side.nations[force.nation].columns[column.index()] && !aground
    }

    fn is_afloat(&self, domain: Domain, place: Place) -> bool {
        domain == Domain::Ground && self.scenario.matrix.surface(place.column) == Surface::Water
    }
}
