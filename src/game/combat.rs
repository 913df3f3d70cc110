//! A battle in the campaign [3.2.2]: what goes to the battle model, and what follows from its result.

use super::event::Casualty;
use super::luck::Purpose;
use super::movement::Sequence;
use super::turn::Flow;
use super::umpire::Umpire;
use super::{BoxResult, Event, Front, Game, RuleUse, Seats};
use crate::battle::{BattleResult, Flag, Odds, Pools, Unit};
use crate::scenario::{CounterId, CounterSet, Domain, Line, Place, Player, PlayerSet};

/// The figures that each coalition brought to a battle, and lost in it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Toll {
    pub brought: [u64; 2],
    pub lost: [u64; 2],
}

impl<S: Seats, const PLAIN: bool> Umpire<'_, '_, S, PLAIN> {
    #[inline(always)]
    pub(super) fn fight_battle(mut self, front: Front) -> Flow {
        let front = Self::grounded(front);
        let (result, toll) = match &self.game.book.odds {
            Some(odds) if PLAIN => self.fight_by_odds(front, odds),
            _ => self.deputy().quickly(
                #[inline(always)]
                move |umpire| umpire.fight_on_table(front),
            ),
        };
        let [first, second] = toll.brought;
        self.totals.battles += 1;
        self.totals.battle_figures += first + second;
        self.totals.lopsided_battles += u32::from(first.max(second) > 2 * first.min(second));
        if self.has_fleets() && front.domain == Domain::Naval {
            self.count_use(RuleUse::NavalBattles, 1);
        }
        match result.winner() {
            Some(winner) if self.rules().pursuit.is_some() => {
                self.begin_pursuit(front, result, winner, toll);
                self.finish_pursuit()
            }
            _ => self.conclude_battle(front, result, toll),
        }
    }

    #[inline(always)]
    fn fight_on_table(mut self, front: Front) -> (BattleResult, Toll) {
        let brought = [self.form_up(front, Flag::First), self.form_up(front, Flag::Second)];
        let model = self.lay_out_battlefield(front);
        let mut dice = self.luck.roll(Purpose::Battle, front, 0);
        let result = model.fight(&mut self.table, &mut dice);
        self.tell(|game| Event::Battle { front, result, counters: game.casualties(front) });
        (result, Toll { brought, lost: [self.take_losses(front, Flag::First), self.take_losses(front, Flag::Second)] })
    }

    /// The same battle. This model needs only totals, so the counters needn't be copied to the table and back.
    #[inline(always)]
    fn fight_by_odds(&mut self, front: Front, odds: &Odds) -> (BattleResult, Toll) {
        let (mut toll, mut powers, mut fighting) = (Toll::default(), [0.0; 2], [CounterSet::EMPTY; 2]);
        for (side, player) in [0, 1].map(|side| (side, Player::new(side))) {
            let (stack, roster) = (self.stack(front, player), self.book.roster(player));
            fighting[side] = stack & self.armed(player);
            let army = &self.troops[roster.first..];
            for troops in fighting[side].iter().map(|counter| &army[counter.index()]) {
                toll.brought[side] += u64::from(troops.figures.total());
                powers[side] += f64::from(troops.figures.total()) * troops.quality;
            }
            powers[side] *= odds.leadership(stack.meets(roster.generals));
        }
        let (result, shares) = odds.decide(powers, 1.0, &mut self.luck.roll(Purpose::Battle, front, 0));
        for (side, player) in [0, 1].map(|side| (side, Player::new(side))) {
            let losses = |_, figures: Pools| figures.share(shares[side]);
            toll.lost[side] = self.game.suffer_in_battle(player, fighting[side], losses);
        }
        (result, toll)
    }

    /// Gives the points and makes the moves, after any pursuit.
    #[inline(always)]
    pub(super) fn conclude_battle(mut self, front: Front, result: BattleResult, toll: Toll) -> Flow {
        if self.has_fleets() && self.rules().sinking {
            self.sink_passengers(front, toll);
        }
        if self.estimates.are_kept() {
            self.deputy().quickly(
                #[inline(always)]
                move |umpire| umpire.learn_from_battle(front),
            );
        }
        let sequence = match result.winner() {
            Some(winner) => {
                let loser = winner.enemy().index();
                let rout = matches!(result, BattleResult::Rout(_)) | (toll.lost[loser] == toll.brought[loser]);
                self.totals.routs += u32::from(rout);
                self.settle(front, if rout { BoxResult::Rout } else { BoxResult::Win }, Some(winner))?;
                Sequence::Before(winner.enemy())
            }
            None => {
                self.settle_paying(front, BoxResult::Draw, None, self.paid_for_draw(front, toll))?;
                Sequence::InTurn
            }
        };
        if self.rules().general_losses && self.table.armies.iter().any(|army| army.generals_lost > 0) {
            self.lose_generals(front);
        }
        self.move_out(front, sequence, true)
    }

    /// Returns the figures brought.
    #[inline(always)]
    fn form_up(&mut self, front: Front, flag: Flag) -> u64 {
        let (mut units, mut generals, mut brought) = (std::mem::take(&mut self.table.armies[flag.index()].units), 0, 0);
        units.clear();
        for player in self.members(flag) {
            let (stack, roster) = (self.stack(front, player), self.book.roster(player));
            generals += (stack & roster.generals).len() as u32;
            let army = &self.troops[roster.first..];
            for troops in (stack & self.armed(player)).iter().map(|counter| &army[counter.index()]) {
                brought += u64::from(troops.figures.total());
                units.push(Unit::new(troops.figures, troops.quality));
            }
        }
        let army = &mut self.table.armies[flag.index()];
        (army.units, army.generals, army.generals_lost) = (units, generals, 0);
        brought
    }

    /// Returns the figures lost.
    #[inline(always)]
    fn take_losses(&mut self, front: Front, flag: Flag) -> u64 {
        let (units, mut lost, mut first) = (std::mem::take(&mut self.table.armies[flag.index()].units), 0, 0);
        for player in self.members(flag) {
            let fighting = self.stack(front, player) & self.armed(player);
            // A model of the user's own may have put another army in this one's place.
            let losses = |index: usize, figures: Pools| {
                units.get(first + index).map_or(Pools::default(), |unit| unit.lost.zip(figures, u32::min))
            };
            lost += self.game.suffer_in_battle(player, fighting, losses);
            first += fighting.len();
        }
        self.table.armies[flag.index()].units = units;
        lost
    }
}

impl Game<'_> {
    /// `losses` is told each counter's place among them, and its figures. Returns the figures lost.
    #[inline(always)]
    fn suffer_in_battle(
        &mut self,
        player: Player,
        counters: CounterSet,
        losses: impl Fn(usize, Pools) -> Pools,
    ) -> u64 {
        let (army, mut lost) = (&mut self.troops[self.book.roster(player).first..], 0);
        for (index, counter) in counters.iter().enumerate() {
            let troops = &mut army[counter.index()];
            troops.lost = losses(index, troops.figures);
            troops.figures = troops.figures.zip(troops.lost, u32::wrapping_sub);
            lost += u64::from(troops.lost.total());
            if troops.figures == Pools::default() {
                self.camps[player.index()].spent |= CounterSet::of(counter);
            }
        }
        lost
    }

    /// The first roll of a battle on a front, from -0.5 to 0.5. Whatever anyone does, it averages 0.
    #[inline]
    pub fn fortune_at(&self, front: Front) -> f32 {
        self.luck.roll(Purpose::Battle, front, 0).uniform() as f32 - 0.5
    }

    fn paid_for_draw(&self, front: Front, toll: Toll) -> PlayerSet {
        let activity = (toll.lost[0] + toll.lost[1]) as f64 / (toll.brought[0] + toll.brought[1]) as f64;
        match self.field_of(front).and_then(|field| field.fortress) {
            Some(owner) => self.coalitions[self.coalition_of(owner).index()],
            None if activity >= self.book.scenario.victory.minimum_activity => self.everyone(),
            None => PlayerSet::EMPTY,
        }
    }

    /// A coalition's counters on a front that are among `which`, in army-list order.
    pub(super) fn each_counter(
        &self,
        front: Front,
        flag: Flag,
        which: impl Fn(Player) -> CounterSet,
    ) -> impl Iterator<Item = (Player, CounterId)> {
        self.coalitions[flag.index()].iter().flat_map(move |player| {
            (self.stack(front, player) & which(player)).iter().map(move |counter| (player, counter))
        })
    }

    fn casualties(&self, front: Front) -> Vec<Casualty> {
        let mut casualties = Vec::new();
        for flag in Flag::BOTH {
            let mut losses = self.table.armies[flag.index()].units.iter().map(|unit| unit.lost);
            let fighting = self.each_counter(front, flag, |player| self.armed(player));
            for (player, counter) in
                fighting.chain(self.each_counter(front, flag, |player| self.book.roster(player).generals))
            {
                let face = self.face(player, counter);
                casualties.push(Casualty { face, lost: losses.next().unwrap_or_default().zip(face.figures, u32::min) });
            }
        }
        casualties
    }

    /// A lost general returns in the same column, a die roll of lines later.
    fn lose_generals(&mut self, front: Front) {
        for flag in Flag::BOTH {
            // A model says only how many fell, and they may be different players' or nations'.
            let mut lost: Vec<_> = self.each_counter(front, flag, |player| self.book.roster(player).generals).collect();
            self.luck.roll(Purpose::General, front, 2 + flag.index()).shuffle(&mut lost);
            lost.truncate(self.table.armies[flag.index()].generals_lost as usize);
            let mut dice = self.luck.roll(Purpose::General, front, flag.index());
            for (player, counter) in lost {
                let roll = dice.roll(6);
                let returns = Some(self.line.index() + roll as usize).filter(|&line| line < self.matrix().turns);
                self.camps[player.index()].gone |= CounterSet::of(counter);
                let slot = returns.map(|line| self.slot(Place::new(line, front.place.column.index()), player));
                if let Some(slot) = slot {
                    self.board[slot] |= CounterSet::of(counter);
                }
                self.follow_lost_general(front, player, slot);
                self.count_use(RuleUse::GeneralsLost, 1);
                let returns = returns.map(Line::new);
                self.tell(|game| Event::GeneralLost { front, face: game.face(player, counter), roll, returns });
            }
        }
    }
}
