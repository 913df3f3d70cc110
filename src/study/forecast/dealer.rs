//! Deals numbered campaigns from a position, each with its commanders.

use super::script::Script;
use crate::belief::{Habits, Imagination};
use crate::commander::{Recruiter, Spec, Table};
use crate::dice::Key;
use crate::game::{Foul, Game, Luck, Rulebook};
use crate::position::{Position, Setting};
use crate::scenario::{Player, Scenario};
use crate::sim::{self, Halt, Lineup, training_of};
use crate::stats::{self, Confidence, Estimate, Mean, Sample, Scale};
use crate::study::{Cast, Lab, Task};
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;
use std::sync::Arc;

/// The campaigns that are watched, up to the position's turn, to learn what hidden sides' stacks tend to hold.
const WATCHED: u64 = 3_000;
const WATCHED_OF_SLOW_COMMANDERS: u64 = 48;
/// Where secrets must be guessed, so many campaigns share a guess.
const CAMPAIGNS_OF_A_SETTING: u64 = 8;

pub(super) struct Dealer<'a> {
    lab: &'a Lab<'a>,
    pub scenario: &'a Scenario,
    pub position: Position,
    pub cast: Cast,
    /// By player.
    seats: Vec<Arc<dyn Recruiter>>,
    habits: Vec<Habits>,
    key: Key,
}

/// One campaign, ready to be played in any number of ways on the same luck.
pub(super) struct Deal<'a> {
    pub campaign: u64,
    pub training: usize,
    pub game: Game<'a>,
    table: &'a mut Table,
}

impl<'a> Deal<'a> {
    /// With the commanders left to themselves.
    pub fn play_on(&mut self) -> Result<Game<'a>, Foul> {
        self.play(&mut Script::default())
    }

    pub fn play(&mut self, script: &mut Script) -> Result<Game<'a>, Foul> {
        let mut game = self.game.clone();
        if !game.is_over() {
            self.table.take_command(&game)?;
            game.play(&mut script.at(self.table), None)?;
        }
        Ok(game)
    }
}

/// What a thread keeps from one campaign to the next.
#[derive(Default)]
struct Desk {
    /// With its number.
    setting: Option<(u64, Setting)>,
    /// By training, for that setting.
    tables: BTreeMap<usize, Table>,
}

impl<'a> Dealer<'a> {
    /// `purpose` keys its luck.
    pub fn new(lab: &'a Lab, scenario: &'a Scenario, position: Position, purpose: &str) -> Result<Self, Halt> {
        // Commanders who had learnt the true scenario would give its secrets away.
        let imagine = |viewer| scenario.imagined_by(viewer, &mut Key::new(lab.seed).named("imagined").dice());
        let cast = lab.cast(position.known_to.map(imagine).as_ref().unwrap_or(scenario))?;
        Dealer::seated(lab, scenario, position, cast, purpose)
    }

    pub fn seated(
        lab: &'a Lab,
        scenario: &'a Scenario,
        position: Position,
        cast: Cast,
        purpose: &str,
    ) -> Result<Self, Halt> {
        let (seats, key) = (lab.recruiters(&cast)?, Key::new(lab.seed).named(purpose));
        let mut dealer = Dealer { lab, scenario, position, cast, seats, habits: Vec::new(), key };
        if let Some(viewer) = dealer.position.known_to {
            dealer.habits = dealer.watch(viewer)?;
        }
        Ok(dealer)
    }

    fn table(&self, scenario: &Scenario, training: usize) -> Result<Table, Foul> {
        Lineup { scenario, seats: self.seats.clone() }.table(training)
    }

    fn watch(&self, viewer: Player) -> Result<Vec<Habits>, Halt> {
        let Imagination { mut habits, books } = Imagination::new(self.scenario, viewer);
        let slow = self.lab.commanders.iter().any(Spec::is_slow);
        let sittings = books.len().max(self.cast.trainings());
        let campaigns = if slow { WATCHED_OF_SLOW_COMMANDERS } else { WATCHED }.div_ceil(sittings as u64);
        for sitting in 0..sittings {
            let book: &Rulebook = &books[sitting % books.len()];
            let (mut table, mut game) = (self.table(book.scenario(), sitting)?, Game::new(book));
            for campaign in 0..campaigns {
                Halt::check()?;
                game.reset(Luck::keyed(self.key.named("habits").with(sitting as u64).with(campaign)));
                table.play_until(&mut game, self.position.turn)?;
                for other in self.scenario.players().filter(|&other| other != viewer && !game.is_over()) {
                    habits[other.index()].watch_stacks(book, &game, other);
                }
            }
        }
        Ok(habits)
    }

    pub fn setting(&self, number: u64) -> Setting {
        Setting::new(&self.position, self.scenario, &self.habits, &mut self.key.named("setting").with(number).dice())
    }

    /// Has `play` count each of these campaigns into a part of the counts, and hands the parts to `deliver`.
    pub fn deal<Part: Default + Send>(
        &self,
        campaigns: Range<u64>,
        play: impl Fn(&mut Deal, &mut Part) -> Result<(), Foul> + Sync,
        mut deliver: impl FnMut(Part) + Send,
    ) -> Result<(), Halt> {
        let many = self.position.needs_many_settings(self.scenario);
        let play = |desk: &mut Desk, campaign: u64, part: &mut Part| {
            let number = if many { campaign / CAMPAIGNS_OF_A_SETTING } else { 0 };
            let training = training_of(if many { number } else { campaign }, self.cast.trainings());
            if desk.setting.take_if(|setting| setting.0 != number).is_some() {
                desk.tables.clear();
            }
            let (_, setting) = desk.setting.get_or_insert_with(|| (number, self.setting(number)));
            let table = match desk.tables.entry(training) {
                Entry::Occupied(seated) => seated.into_mut(),
                Entry::Vacant(free) => free.insert(self.table(setting.scenario(), training)?),
            };
            play(
                &mut Deal { campaign, training, game: setting.deal(Luck::keyed(self.key.with(campaign))), table },
                part,
            )
        };
        let bar = self.lab.host.begin(Task::Playing, campaigns.end - campaigns.start);
        sim::share_out(campaigns, play, |played, part| {
            bar.advance(played);
            deliver(part);
        })
    }
}

/// Observations filed under numbers of the user's choosing, and kept apart by training.
#[derive(Default)]
pub(super) struct Counts(BTreeMap<([usize; 3], usize), Mean>);

impl Counts {
    pub fn add(&mut self, under: [usize; 3], training: usize, value: i64) {
        self.0.entry((under, training)).or_default().add(value);
    }

    pub fn merge(&mut self, other: &Counts) {
        other.0.iter().for_each(|(key, mean)| self.0.entry(*key).or_default().merge(mean));
    }

    pub fn estimate(&self, under: [usize; 3], scale: Scale, confidence: Confidence) -> Estimate {
        stats::estimate(self.0.range((under, 0)..=(under, usize::MAX)).map(|(_, mean)| *mean), scale, confidence)
    }
}
