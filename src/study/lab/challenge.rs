//! Learns answers to a cast.

use super::proctor::Proctor;
use super::{Cast, Lab, Task};
use crate::dice::Key;
use crate::learn::exploit::{Challenger, challengers};
use crate::parallel;
use crate::scenario::Player;
use crate::sim::Halt;

impl Lab<'_> {
    /// By player, candidates for the best answer to the rest of the cast. Each seat learns for `budget` campaigns.
    pub fn challengers(&self, cast: &Cast, budget: u64) -> Result<Vec<Vec<Challenger>>, Halt> {
        let (scenario, rivals) = (cast.scenario(), self.recruiters(cast)?);
        let bar = self.host.begin(Task::Training, budget.saturating_mul(rivals.len() as u64));
        // An outside program may have been edited since, though its command is the same.
        let is_known = cast.specs().iter().all(|spec| spec.program().is_none());
        let key = is_known.then(|| cast.key().and_data(&("challenge", budget)));
        let learn = |seat: usize| {
            let (player, luck) = (Player::new(seat), Key::new(self.seed).named("challenge").with(seat as u64));
            let incumbents = self.policies(cast, player)?;
            let proctor = Proctor { host: self.host, bar: &*bar, key };
            let found = challengers(scenario, &rivals, player, &incumbents, budget, luck, &proctor);
            Halt::check()?;
            found?.ok_or(Halt::Interrupted)
        };
        parallel::try_each(0..rivals.len(), learn)
    }
}
