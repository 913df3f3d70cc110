//! The learning rule: a policy gradient with an entropy term, and generalised advantages from a judge of positions.

use super::course::{Course, Period, Rivals};
use super::judge::Judge;
use super::marks::Marks;
use super::method::{Method, Penalties, between};
use super::notebook::{Notebook, Scribe};
use super::pupil::{NetPupil, Pupil};
use super::watch::Watch;
use super::whim::Whim;
use crate::commander::Commander;
use crate::commander::trained::{ATTENTION, Briefing, Lore, Mind};
use crate::dice::{Dice, Key};
use crate::game::{Attention, Foul, Front, Game, Luck, Moves, Order, Question, Seats, View};
use crate::processor::accelerated;
use crate::scenario::{Line, Player};

/// Batches between two settlings of the weights.
const SETTLING: u64 = 16;
/// Campaigns on one course before the next.
const SITTING: u64 = 16;
/// A seat's form rests on about so many of its latest campaigns.
const FORM_SPAN: f32 = 5000.0;

/// Who sits in a seat.
pub(super) enum Seat {
    /// The pupil with this index. Several seats may share one.
    Pupil(usize),
    Rivals(Rivals),
}

pub(super) struct School {
    pub pupils: Vec<Pupil>,
    /// By pupil.
    pub judges: Vec<Judge>,
    seats: Vec<Seat>,
    /// By seat, as is the next.
    notebooks: Vec<Notebook>,
    /// A trailing average of the score.
    forms: Vec<f32>,
    method: Method,
    penalties: Penalties,
}

/// The seats of one campaign.
struct Class<'a> {
    school: &'a mut School,
    briefings: &'a [Briefing],
    period: Period,
}

impl Class<'_> {
    #[inline(always)]
    fn decide<T>(
        &mut self,
        player: Player,
        dice: &mut Dice,
        decide: impl FnOnce(Result<Mind<Scribe>, &mut dyn Commander>, &mut Dice) -> T,
    ) -> T {
        let (school, seat) = (&mut *self.school, player.index());
        match &mut school.seats[seat] {
            Seat::Pupil(pupil) => {
                let pupil = &school.pupils[*pupil];
                let journal = &mut Scribe::new(&mut school.notebooks[seat], pupil.magnet(), &school.penalties);
                let net = pupil.net.as_ref().map(|pupil| &pupil.net);
                decide(Ok(Mind::new(&self.briefings[seat], net, &pupil.table.rows, journal)), dice)
            }
            Seat::Rivals(rivals) => decide(Err(rivals.playing(self.period)), dice),
        }
    }
}

impl Seats for Class<'_> {
    fn attention(&self, player: Player) -> Attention {
        match &self.school.seats[player.index()] {
            Seat::Pupil(_) => ATTENTION,
            Seat::Rivals(rivals) => rivals.attention(),
        }
    }

    fn deploy(&mut self, view: &View, moves: &mut Moves, dice: &mut Dice) -> Result<(), Foul> {
        self.decide(view.player(), dice, |decider, dice| match decider {
            Ok(mut mind) => {
                mind.deploy(view, moves, dice);
                Ok(())
            }
            Err(rival) => rival.deploy(view, moves, dice),
        })
    }

    fn order(&mut self, view: &View, front: Front, dice: &mut Dice) -> Result<Order, Foul> {
        self.decide(view.player(), dice, |decider, dice| match decider {
            Ok(mut mind) => Ok(mind.order(view, front, dice)),
            Err(rival) => rival.order(view, front, dice),
        })
    }

    fn answer(&mut self, view: &View, question: &Question, dice: &mut Dice) -> Result<u32, Foul> {
        self.decide(view.player(), dice, |decider, dice| match decider {
            Ok(mut mind) => Ok(mind.answer(view, question, dice)),
            Err(rival) => rival.answer(view, question, dice),
        })
    }
}

impl School {
    pub fn new(lore: Vec<Lore>, seats: Vec<Seat>, method: Method) -> Self {
        School {
            judges: lore.iter().map(|lore| Judge::from_stored(lore, seats.len())).collect(),
            pupils: lore.into_iter().map(|lore| Pupil::new(lore.net, lore.table, &method)).collect(),
            notebooks: seats.iter().map(|_| Notebook::default()).collect(),
            forms: vec![0.0; seats.len()],
            seats,
            method,
            penalties: Penalties::default(),
        }
    }

    pub fn lore(&self, pupil: usize) -> Lore {
        let Pupil { net, table } = &self.pupils[pupil];
        let mut lore = Lore { table: table.averaged(), ..Lore::of(net.as_ref().map(NetPupil::averaged)) };
        self.judges[pupil].store_in(&mut lore);
        lore
    }

    /// How well a seat has scored of late.
    pub fn form(&self, seat: Player) -> f32 {
        self.forms[seat.index()]
    }

    /// Learns from so many campaigns, on each course in turn. Returns false if the watch asked to stop.
    pub fn study(&mut self, courses: &[Course], campaigns: u64, key: Key, watch: &dyn Watch) -> Result<bool, Foul> {
        let (method, whims) = (self.method, key.named("whims"));
        let (batches, term) = (campaigns.div_ceil(method.batch), (watch.bookmark_every() / method.batch).max(1));
        let mut games: Vec<Game> = courses.iter().map(|course| Game::new(&course.book)).collect();
        let mut marks: Vec<Marks> = self.seats.iter().map(|_| Marks::default()).collect();
        // For each course and player, the usual score once set-up is over.
        let mut openings = vec![vec![0.5; self.seats.len()]; courses.len()];
        let bookmark = (batches > term).then(|| watch.recall(key)).flatten();
        let first = bookmark.and_then(|bookmark| self.go_back_to(&bookmark, &mut marks, &mut openings)).unwrap_or(0);
        if first > 0 && !watch.advance(first * method.batch) {
            return Ok(false);
        }
        for batch in first..batches {
            if batch > first && batch.is_multiple_of(term) {
                let bits: Vec<u32> = self.memory(&mut marks, &mut openings).map(|number| number.to_bits()).collect();
                watch.keep(key, &serde_json::to_string(&(batch, bits)).expect("whole numbers are JSON"));
            }
            let done = batch as f32 / batches as f32;
            self.penalties = method.penalties(done);
            for campaign in batch * method.batch..campaigns.min((batch + 1) * method.batch) {
                let course = (campaign / SITTING % courses.len() as u64) as usize;
                let game = &mut games[course];
                game.reset(Luck::keyed(key.with(campaign)));
                let (mut dice, columns) = (whims.with(campaign).dice(), courses[course].scenario().matrix.width());
                for notebook in &mut self.notebooks {
                    notebook.begin(Whim::draw(between(method.whims, done), columns, &mut dice));
                }
                self.play(
                    game,
                    &courses[course].briefings,
                    Period { course, campaign: campaign as usize },
                    &mut marks,
                )?;
                self.take_lessons(game, &mut marks, &mut openings[course]);
                if !watch.advance(1) {
                    return Ok(false);
                }
            }
            let rate = between(method.rates, done);
            let uptake = (SETTLING as f32 / (method.memory * (batch + 1) as f32)).min(1.0);
            for pupil in &mut self.pupils {
                pupil.step(rate, &method);
                if (batches - 1 - batch).is_multiple_of(SETTLING) {
                    pupil.settle(uptake, ((SETTLING * method.batch) as f32 / method.lag).min(1.0));
                }
            }
        }
        Ok(true)
    }

    /// Every number that one batch hands on to the next.
    fn memory<'s>(
        &'s mut self,
        marks: &'s mut [Marks],
        openings: &'s mut [Vec<f32>],
    ) -> impl Iterator<Item = &'s mut f32> {
        let (pupils, judges) = (self.pupils.iter_mut(), self.judges.iter_mut());
        let learnt = pupils.flat_map(Pupil::memory).chain(judges.flat_map(Judge::memory)).chain(&mut self.forms);
        learnt.chain(marks.iter_mut().flat_map(|marks| &mut marks.luck_moments)).chain(openings.iter_mut().flatten())
    }

    /// Returns the batch to go on from, unless the bookmark doesn't fit.
    fn go_back_to(&mut self, bookmark: &str, marks: &mut [Marks], openings: &mut [Vec<f32>]) -> Option<u64> {
        let (batch, bits): (u64, Vec<u32>) = serde_json::from_str(bookmark).ok()?;
        if bits.len() != self.memory(marks, openings).count() {
            return None;
        }
        self.memory(marks, openings).zip(bits).for_each(|(number, bits)| *number = f32::from_bits(bits));
        self.pupils.iter_mut().for_each(Pupil::round_afresh);
        Some(batch)
    }

    /// The players whose prospects are judged, with their judges. Of two, one is the other's complement.
    fn judged(&self, players: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        let pupils = self.seats[..players].iter().enumerate().filter_map(|(seat, sitter)| match sitter {
            Seat::Pupil(pupil) => Some((seat, *pupil)),
            Seat::Rivals(_) => None,
        });
        let judged: arrayvec::ArrayVec<_, { crate::scenario::MAX_PLAYERS }> = pupils.collect();
        judged.into_iter().take(if players == 2 { 1 } else { players })
    }

    /// Plays a campaign a turn at a time.
    fn play(
        &mut self,
        game: &mut Game,
        briefings: &[Briefing],
        period: Period,
        marks: &mut [Marks],
    ) -> Result<(), Foul> {
        for (seat, player) in self.seats.iter_mut().zip((0..briefings.len()).map(Player::new)) {
            if let Seat::Rivals(rivals) = seat {
                rivals.playing(period).begin(&game.view(player), &mut game.planning_dice(player))?;
            }
        }
        for turn in 0.. {
            game.play_quickly(&mut Class { school: self, briefings, period }, Some(Line::new(turn)))?;
            self.notebooks.iter_mut().for_each(Notebook::end_turn);
            if game.is_over() {
                break;
            }
            for (seat, pupil) in self.judged(briefings.len()) {
                marks[seat].observe(game, Player::new(seat), &self.judges[pupil], &briefings[seat]);
            }
        }
        Ok(())
    }

    fn take_lessons(&mut self, game: &Game, marks: &mut [Marks], openings: &mut [f32]) {
        let players = self.seats.len();
        for (seat, form) in self.forms.iter_mut().enumerate() {
            *form += (game.score(Player::new(seat)) as f32 - *form) / FORM_SPAN;
        }
        for (seat, pupil) in self.judged(players) {
            let (judge, opening) = (&mut self.judges[pupil], &mut openings[seat]);
            accelerated(
                #[inline(always)]
                || marks[seat].work_out(game, Player::new(seat), judge, opening, &self.method),
            );
            self.learn(seat, &marks[seat].advantages, 1.0);
            if players == 2 {
                self.learn(1 - seat, &marks[seat].advantages, -1.0);
            }
        }
    }

    fn learn(&mut self, seat: usize, advantages: &[[f32; 2]], sign: f32) {
        let (Seat::Pupil(pupil), notebook) = (&self.seats[seat], &self.notebooks[seat]) else { return };
        accelerated(
            #[inline(always)]
            || notebook.teach(&mut self.pupils[*pupil], advantages, sign),
        );
    }
}
