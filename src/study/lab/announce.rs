//! Says how long a study will take, from a moment's trial of its work. No result depends on it.

use super::{Cast, Lab, Plan, Role};
use crate::learn::{self, Lot};
use crate::sim::{Halt, Summary, speed};
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

const TRAINING_TRIAL: Duration = Duration::from_millis(80);
/// Shorter, since even a run with nothing to learn pays for it.
const PLAYING_TRIAL: Duration = Duration::from_millis(25);

impl Lab<'_> {
    /// The study trains `base`, and plays so many variants adapted from it, or with none the base itself.
    pub fn announce(&self, base: &Cast, variants: u64, plan: Plan) -> Result<(), Halt> {
        self.announce_all(&[(base, variants, plan)])
    }

    /// The same for a study of several parts.
    pub fn announce_all(&self, parts: &[(&Cast, u64, Plan)]) -> Result<(), Halt> {
        self.announce_after(parts, |_| 0.0)
    }

    /// The same for a study in which each seat also learns from its part of so many campaigns.
    pub fn announce_with_lessons(&self, cast: &Cast, campaigns: u64, plan: Plan) -> Result<(), Halt> {
        self.announce_after(&[(cast, 0, plan)], |threads| {
            let against_rivals = self.playing_pace(cast).unwrap_or(0.0) * threads as f64;
            campaigns as f64 * (training_pace(cast) + against_rivals) / threads.min(cast.specs().len()) as f64
        })
    }

    /// `other_work` gives the seconds that the rest takes on so many threads.
    fn announce_after(&self, parts: &[(&Cast, u64, Plan)], other_work: impl Fn(usize) -> f64) -> Result<(), Halt> {
        if !self.host.listens() || matches!(self.host.role(), Role::Merge(_)) {
            return Ok(());
        }
        let shards = if let Role::Shard(shard) = self.host.role() { shard.count() } else { 1 };
        let threads = rayon::current_num_threads().min(std::thread::available_parallelism().map_or(1, usize::from));
        let (mut seconds, mut schoolings) = (other_work(threads), BTreeSet::new());
        for &(base, variants, plan) in parts {
            let mut untaught = self.untaught(base.pupils(&base.every_training()));
            untaught.retain(|(schooling, training)| schoolings.insert((schooling.key, *training)));
            let adapting = base.learners().map(|learnt| learnt.adapting.0 as f64 * learnt.trainings as f64);
            let lessons = untaught.iter().map(|(schooling, _)| schooling.budget() as f64).sum::<f64>()
                + variants as f64 * adapting.fold(0.0, f64::max);
            if lessons > 0.0 {
                let at_once = (threads as u64 * shards).min(base.trainings() as u64);
                seconds += lessons * training_pace(base) / at_once as f64;
            }
            seconds += variants.max(1) as f64 * plan.likely() as f64 * self.playing_pace(base)? / shards as f64;
        }
        let why = if schoolings.is_empty() { "" } else { " The commanders must first learn the scenario." };
        self.say(format!("This should take {}.{why}", roughly(seconds)));
        Ok(())
    }

    /// Seconds a campaign, on all threads.
    fn playing_pace(&self, cast: &Cast) -> Result<f64, Halt> {
        let novice = cast.learns().then(|| learn::train(cast.scenario(), None, 0, Lot::default(), &()));
        let lineup = self.lineup(cast, novice.flatten().map(Arc::new).as_ref())?;
        let timed = speed::time(lineup, Summary::new(cast.scenario()), PLAYING_TRIAL);
        // A commander's foul is left for the study to meet, in a campaign of its own.
        Halt::check().map(|()| timed.map_or(0.0, |(rate, _)| 1.0 / rate))
    }
}

/// Seconds a campaign, on one thread.
fn training_pace(cast: &Cast) -> f64 {
    let (start, done) = (OnceLock::new(), AtomicU64::new(0));
    let progress = |campaigns: u64| {
        done.fetch_add(campaigns, Ordering::Relaxed);
        start.get_or_init(Instant::now).elapsed() < TRAINING_TRIAL
    };
    learn::train(cast.scenario(), None, learn::DEFAULT_BUDGET, Lot::default(), &progress);
    start.get().map_or(0.0, |start| start.elapsed().as_secs_f64()) / done.into_inner().max(1) as f64
}

fn roughly(seconds: f64) -> String {
    match seconds {
        ..7.5 => "a few seconds at most".into(),
        ..55.0 => format!("up to about {} seconds", (seconds / 5.0).round() * 5.0),
        ..90.0 => "up to about a minute".into(),
        ..5400.0 => format!("up to about {:.0} minutes", (seconds / 60.0).max(2.0)),
        ..172_800.0 => format!("up to about {:.0} hours", (seconds / 3600.0).max(2.0)),
        _ => format!("up to about {:.0} days", seconds / 86_400.0),
    }
}
