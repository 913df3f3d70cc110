//! The sequence of a campaign and of each turn [3]. Each step works off its own to-do list in the state, so
//! running the sequence again from the top picks up where it stopped.

use super::luck::Purpose;
use super::state::Stage;
use super::umpire::Umpire;
use super::{Event, Foul, Front, Game, Question, Seats, View};
use crate::dice::Dice;
use crate::scenario::{CounterSet, Line, Place, Player, PlayerSet};

/// Why play stopped short of the step in hand.
pub(super) enum Halt {
    Over,
    Foul(Foul),
}

impl From<Foul> for Halt {
    fn from(foul: Foul) -> Self {
        Halt::Foul(foul)
    }
}

pub(super) type Flow<T = ()> = Result<T, Halt>;

impl Game<'_> {
    /// Plays on from wherever the campaign stands: to its end, or until the turn `until` is about to begin.
    pub fn play(&mut self, mut seats: &mut dyn Seats, until: Option<Line>) -> Result<(), Foul> {
        self.attend_to(&seats);
        self.umpire::<_, false>(&mut seats).play(until)
    }

    /// The same, for seats that take no copy of the game unless they ask for the record.
    #[inline]
    pub fn play_quickly(&mut self, seats: &mut impl Seats, until: Option<Line>) -> Result<(), Foul> {
        self.attend_to(seats);
        if self.book.is_plain && !self.keeps_events {
            self.umpire::<_, true>(seats).play(until)
        } else {
            self.umpire::<&mut dyn Seats, false>(&mut (seats as _)).play(until)
        }
    }

    /// What a player knows.
    #[inline]
    pub fn view(&self, player: Player) -> View<'_> {
        View::new(self, player)
    }

    /// Dice for a commander to make its plan for the whole campaign with.
    #[inline]
    pub fn planning_dice(&self, player: Player) -> Dice {
        self.luck.ponder(player, Purpose::Plan, Front::default(), 0)
    }

    fn attend_to(&mut self, seats: &impl Seats) {
        self.watchers = Default::default();
        for player in self.book.scenario.players() {
            let attention = seats.attention(player);
            for (watchers, watches) in self.watchers.iter_mut().zip([attention.watches_set_up, attention.watches_moves])
            {
                *watchers |= if watches { PlayerSet::of(player) } else { PlayerSet::EMPTY };
            }
            self.keeps_events |= attention.record;
            if attention.estimates && !self.estimates.are_kept() {
                self.start_estimates();
            }
        }
    }

    fn preliminaries(&mut self, seats: &mut impl Seats) -> Flow {
        if self.stage == Stage::Negotiation {
            self.negotiate(seats)?;
            self.stage = Stage::Declarations;
        }
        if self.stage == Stage::Declarations {
            self.declare(seats)?;
            self.draw_cards();
            self.stage = Stage::Cards;
        }
        if self.stage == Stage::Cards {
            self.play_cards(seats)?;
            self.next_pool = 0;
            self.stage = Stage::Replacements;
        }
        self.add_replacements(seats)
    }

    /// Stands for the whole current line where dice need a place.
    pub(super) fn this_turn(&self) -> Front {
        Front { place: Place::new(self.line.index(), 0), ..Front::default() }
    }

    /// Puts an optional rule's question to a player, unless it has only one answer.
    pub(super) fn ask(&self, seats: &mut impl Seats, player: Player, question: Question, mut dice: Dice) -> Flow<u32> {
        let answers = question.answers();
        if answers.start() == answers.end() {
            return Ok(*answers.start());
        }
        let answer = seats.answer(&self.view(player), &question, &mut dice)?;
        if answers.contains(&answer) {
            return Ok(answer);
        }
        let (least, most) = answers.into_inner();
        Err(self.foul(player, &format!("answered {answer}, where {least} to {most} is legal, to {question:?}")))
    }

    #[cold]
    pub(super) fn foul(&self, player: Player, what: &str) -> Halt {
        let name = &self.book.scenario.side(player).name;
        let when = if self.stage == Stage::SetUp { "at set-up".into() } else { format!("on turn {}", self.line) };
        Foul::new(format!("{when} the commander of {name} {what}")).into()
    }
}

impl<S: Seats, const PLAIN: bool> Umpire<'_, '_, S, PLAIN> {
    fn play(self, until: Option<Line>) -> Result<(), Foul> {
        match if self.is_over() { Ok(()) } else { self.run(until) } {
            Ok(()) | Err(Halt::Over) => Ok(()),
            Err(Halt::Foul(foul)) => Err(foul),
        }
    }

    fn run(self, until: Option<Line>) -> Flow {
        self.quickly(
            #[inline(always)]
            |umpire| umpire.run_turns(until),
        )
    }

    #[inline(always)]
    fn run_turns(mut self, until: Option<Line>) -> Flow {
        if self.stage == Stage::Fresh {
            self.tell_battlefields();
            self.set_up()?;
        } else if self.stage != Stage::Dawn {
            if self.chase.is_some() {
                self.deputy().finish_pursuit()?;
            }
            self.deputy().finish_movement()?;
        }
        if self.stage == Stage::SetUp {
            self.allow_for_garrisons();
            self.stage = Stage::Dawn;
        }
        loop {
            if self.stage == Stage::Dawn {
                if until.is_some_and(|until| self.line >= until) {
                    return Ok(());
                }
                self.begin_turn();
            }
            if self.stage < Stage::Orders {
                if !PLAIN && self.book.has_preliminaries {
                    self.game.preliminaries(self.seats)?;
                }
                self.survey();
                self.stage = Stage::Orders;
            }
            if self.stage == Stage::Orders {
                if !PLAIN && self.rules().scouting {
                    self.game.scout(self.seats)?;
                }
                self.write_orders()?;
                if !PLAIN {
                    self.learn_from_sightings();
                }
                self.stage = Stage::Passes;
            }
            for &domain in self.domains() {
                self.make_passes(domain)?;
            }
            self.end_turn()?;
        }
    }

    #[inline(always)]
    fn begin_turn(&mut self) {
        self.tell(|game| Event::TurnBegan { turn: game.line });
        self.stage = Stage::Negotiation;
        if !PLAIN {
            self.game.talks.open(self.game.everyone());
        }
    }

    #[inline(always)]
    fn end_turn(&mut self) -> Flow {
        self.check_target()?;
        if self.on_last_line() {
            return Err(self.end_after_last_line());
        }
        self.game.standings.push(self.game.points);
        self.line = Line::new(self.line.index() + 1);
        self.row += self.matrix().width() * self.player_count();
        self.stage = Stage::Dawn;
        let players = self.player_count();
        for camp in &mut self.camps[..players] {
            (camp.gone, camp.face_up) = (CounterSet::EMPTY, CounterSet::EMPTY);
        }
        Ok(())
    }
}
