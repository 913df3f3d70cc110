//! Replacements [9.2].

use super::luck::Purpose;
use super::turn::Flow;
use super::{Event, Game, Question, RuleUse, Seats};
use crate::battle::Pools;
use crate::scenario::{CounterId, Player};

impl Game<'_> {
    pub(super) fn add_replacements(&mut self, seats: &mut impl Seats) -> Flow {
        for player in self.book.scenario.players() {
            let side = self.book.scenario.side(player);
            if side.replacements.is_none_or(|pool| pool.from > self.line) {
                continue;
            }
            let roster = self.book.roster(player);
            let (first, counters) = (2 * roster.first, &roster.by_worth);
            for pool in self.next_pool.max(first)..first + 2 * counters.len() {
                if self.camps[player.index()].replacements > 0 {
                    self.offer_replacements(seats, player, counters[(pool - first) / 2], pool % 2 == 1)?;
                }
                self.next_pool = pool + 1;
            }
        }
        Ok(())
    }

    fn offer_replacements(
        &mut self,
        seats: &mut impl Seats,
        player: Player,
        counter: CounterId,
        pursuers: bool,
    ) -> Flow {
        let now = self.troops(player, counter).figures;
        let missing = self.book.scenario.side(player).force_of(counter).figures.minus(now);
        let most = if pursuers { missing.pursuers } else { missing.rest }.min(self.camps[player.index()].replacements);
        let Some(place) = (most > 0).then(|| self.whereabouts(player, counter)).flatten() else { return Ok(()) };
        let repeat = 2 * counter.index() + usize::from(pursuers);
        let dice = self.luck.ponder(player, Purpose::Replacements, self.this_turn(), repeat);
        let given = self.ask(seats, player, Question::Replacements { counter, place, pursuers, most }, dice)?;
        if given > 0 {
            let figures =
                if pursuers { Pools { rest: 0, pursuers: given } } else { Pools { rest: given, pursuers: 0 } };
            self.set_figures(player, counter, now.plus(figures));
            self.camps[player.index()].replacements -= given;
            self.count_use(RuleUse::Replacements, given.into());
            self.tell(|_| Event::Replaced { player, counter, figures });
        }
        Ok(())
    }
}
