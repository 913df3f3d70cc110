//! Plays some variants on the same campaign numbers, and so on the same luck.

use super::relay::{Worker, relay};
use super::{Halt, Metric, Shard, Tallies, Tally};
use crate::commander::{Recruiter, Table};
use crate::dice::Key;
use crate::game::{Foul, Game, Luck, Outcome, Rulebook};
use crate::scenario::{PlayerSet, Scenario};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

const LARGEST_CHUNK: u64 = 1 << 15;
/// Listed campaigns wait in memory until their turn comes.
const LARGEST_LISTED_CHUNK: u64 = 1 << 10;

/// A scenario and who plays it.
#[derive(Clone)]
pub(crate) struct Lineup<'a> {
    pub scenario: &'a Scenario,
    /// By player.
    pub seats: Vec<Arc<dyn Recruiter>>,
}

impl Lineup<'_> {
    pub fn trainings(&self) -> usize {
        self.seats.iter().map(|seat| seat.trainings()).max().unwrap_or(1)
    }

    /// The commanders of one training. A seat with fewer trainings than that goes round its own again.
    pub fn table(&self, training: usize) -> Result<Table, Foul> {
        let seats = self.scenario.players().zip(&self.seats);
        let commanders = seats.map(|(player, seat)| seat.recruit(self.scenario, player, training % seat.trainings()));
        Ok(Table::new(commanders.collect::<Result<_, _>>()?))
    }

    /// Hands over so many fresh campaigns on this thread, a training at a time, each with its number from 0.
    pub fn deal(
        &self,
        game: &mut Game,
        campaigns: usize,
        key: Key,
        mut play: impl FnMut(&mut Table, &mut Game, usize) -> Result<(), Foul>,
    ) -> Result<(), Halt> {
        let trainings = self.trainings();
        for training in 0..trainings.min(campaigns) {
            let mut table = self.table(training)?;
            for campaign in (training..campaigns).step_by(trainings) {
                Halt::check()?;
                game.reset(Luck::keyed(key.with(campaign as u64)));
                play(&mut table, game, campaign)?;
            }
        }
        Ok(())
    }
}

/// The training that a campaign uses.
#[inline]
pub(crate) fn training_of(campaign: u64, trainings: usize) -> usize {
    (campaign % trainings as u64) as usize
}

/// One campaign of the first variant, for a list of them all.
pub(crate) struct Listed {
    pub campaign: u64,
    pub winners: PlayerSet,
    /// For each of the batch's listed metrics.
    pub amounts: Vec<i64>,
}

pub(crate) struct Batch<'a> {
    pub lineups: Vec<Lineup<'a>>,
    pub seed: u64,
    pub shard: Shard,
    /// What to list of each campaign; with none, campaigns are not listed.
    pub listed: &'a [Metric],
}

impl Batch<'_> {
    /// Plays the shard's campaigns after `tallies.campaigns`, up to and including `upto`.
    ///
    /// Each time that the tallies grow, `observe` sees them and the campaigns just added. Whatever happens, they are
    /// left holding a complete prefix.
    pub fn play<T: Tally>(
        &self,
        upto: u64,
        tallies: &mut Tallies<T>,
        mut observe: impl FnMut(&Tallies<T>, &[Listed]) -> Result<(), Halt> + Send,
    ) -> Result<(), Halt> {
        let rulebooks: Vec<_> = self.lineups.iter().map(|lineup| Rulebook::new(lineup.scenario)).collect();
        let trainings = self.lineups.iter().map(Lineup::trainings).max().unwrap_or(1);
        let blank = tallies.blank().clone();
        let hire = || Clubroom {
            batch: self,
            blank: &blank,
            games: rulebooks.iter().map(Game::new).collect(),
            tables: (0..trainings).map(|_| Vec::new()).collect(),
        };
        let largest = if self.listed.is_empty() { LARGEST_CHUNK } else { LARGEST_LISTED_CHUNK };
        relay(self.shard.share(tallies.campaigns)..self.shard.share(upto), largest, hire, |end, chunk| {
            chunk.tallies.iter().for_each(|(training, counts)| tallies.absorb(*training, counts));
            tallies.campaigns = self.shard.campaign(end - 1);
            observe(tallies, &chunk.listed)
        })?;
        tallies.campaigns = tallies.campaigns.max(upto);
        Ok(())
    }
}

struct Chunk<T> {
    /// With the training of each.
    tallies: Vec<(usize, T)>,
    listed: Vec<Listed>,
}

/// One thread's games and commanders, used again and again.
struct Clubroom<'a, T> {
    batch: &'a Batch<'a>,
    blank: &'a T,
    /// By variant.
    games: Vec<Game<'a>>,
    /// By training and variant; empty until that training is first played.
    tables: Vec<Vec<Table>>,
}

impl<T: Tally> Worker for Clubroom<'_, T> {
    type Done = Chunk<T>;

    fn work(&mut self, chunk: Range<u64>, abandoned: &AtomicBool) -> Result<Chunk<T>, Halt> {
        let (shard, trainings) = (self.batch.shard, self.tables.len());
        let mut done = Chunk { tallies: Vec::new(), listed: Vec::new() };
        // One training's campaigns are played together, while its policy is in the processor's cache.
        for first in chunk.clone().take(trainings) {
            let training = training_of(shard.campaign(first), trainings);
            let mut tally = self.blank.clone();
            for campaign in (first..chunk.end).step_by(trainings).map(|index| shard.campaign(index)) {
                let played = self.play(campaign, training);
                // A commander that saw the request to stop may have answered anything.
                if crate::interrupt::requested() || abandoned.load(Ordering::Relaxed) {
                    return Err(Halt::Interrupted);
                }
                played.map_err(|foul| Halt::Failed(format!("in campaign {campaign}, {foul}")))?;
                self.record(campaign, &mut tally, &mut done.listed);
            }
            done.tallies.push((training, tally));
        }
        done.listed.sort_unstable_by_key(|listed| listed.campaign);
        Ok(done)
    }
}

impl<T: Tally> Clubroom<'_, T> {
    #[inline]
    fn play(&mut self, campaign: u64, training: usize) -> Result<(), Foul> {
        let (lineups, tables) = (&self.batch.lineups, &mut self.tables[training]);
        if tables.is_empty() {
            *tables = lineups.iter().map(|lineup| lineup.table(training)).collect::<Result<_, _>>()?;
        }
        let luck = Luck::new(self.batch.seed, campaign);
        for (game, table) in self.games.iter_mut().zip(tables) {
            game.reset(luck);
            table.play(game)?;
        }
        Ok(())
    }

    #[inline]
    fn record(&self, campaign: u64, tally: &mut T, listed: &mut Vec<Listed>) {
        let mut record = |outcomes: &[Outcome]| {
            tally.record(campaign, outcomes);
            if !self.batch.listed.is_empty() {
                let amounts = self.batch.listed.iter().map(|metric| metric.amount(&outcomes[0])).collect();
                listed.push(Listed { campaign, winners: outcomes[0].winners, amounts });
            }
        };
        match &self.games[..] {
            [only] => record(&[only.outcome()]),
            games => record(&games.iter().map(Game::outcome).collect::<Vec<_>>()),
        }
    }
}
