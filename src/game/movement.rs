//! Who places or moves when [3.1, 3.2]: one side after the other, or both in turn.

use super::gate::Gate;
use super::luck::Purpose;
use super::routes::{Exit, Manner, Way};
use super::sheet::{Legs, Sheet};
use super::state::Stage;
use super::turn::Flow;
use super::umpire::Umpire;
use super::{Front, Game, Moves, RuleUse, Seats};
use crate::battle::Flag;
use crate::scenario::{CounterSet, MAX_PLAYERS, Player, PlayerSet};

#[derive(Clone, Copy)]
pub(super) enum Sequence {
    /// One coalition moves, and the other's counters stay for now.
    Only(Flag),
    /// This coalition moves, then the other.
    Before(Flag),
    /// A toss, then one counter each in turn.
    InTurn,
}

/// The set-up, or the moves out of one box, under way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Movement {
    /// `None` at set-up.
    pub from: Option<Front>,
    pub battle: bool,
    pub in_turn: bool,
    /// Whose go it is; `None` before the toss.
    pub next: Option<Flag>,
    /// The players with counters still to go.
    pub waiting: PlayerSet,
    /// For each player, how often it has been asked, and how many counters have gone in turn. These key its dice.
    pub asked: [u8; MAX_PLAYERS],
    pub made: [u8; MAX_PLAYERS],
}

impl Default for Movement {
    fn default() -> Self {
        let none = [0; MAX_PLAYERS];
        Movement {
            from: None,
            battle: false,
            in_turn: true,
            next: None,
            waiting: PlayerSet::EMPTY,
            asked: none,
            made: none,
        }
    }
}

impl Game<'_> {
    fn begin_set_up(&mut self) {
        self.stage = Stage::SetUp;
        self.movement = Movement::default();
        self.allocations.clear();
        for (player, roster) in self.book.rosters() {
            self.camps[player.index()].hand = roster.deployed;
            if !roster.deployed.is_empty() {
                self.movement.waiting |= PlayerSet::of(player);
            }
            if roster.allocation.is_some() {
                self.allocations.resize(player.index(), None);
                self.allocations.push(roster.allocation);
            }
        }
    }

    fn begin_movement(&mut self, from: Front, sequence: Sequence, battle: bool) {
        let both = || self.present(from, Flag::First) | self.present(from, Flag::Second);
        let (waiting, next) = match sequence {
            Sequence::Only(flag) => (self.present(from, flag), Some(flag)),
            Sequence::Before(flag) => (both(), Some(flag)),
            Sequence::InTurn => (both(), None),
        };
        for player in waiting.iter() {
            let stack = self.stack(from, player);
            let camp = &mut self.camps[player.index()];
            (camp.hand, camp.face_up) = (stack, camp.face_up - stack);
        }
        self.movement =
            Movement { from: Some(from), battle, in_turn: next.is_none(), next, waiting, ..Movement::default() };
    }

    /// Asks again and again, until a player has sent its whole hand or has failed to send any. It has just been
    /// asked about the hand `before`.
    #[inline(never)]
    fn insist(
        &self,
        seats: &mut impl Seats,
        player: Player,
        moves: &mut Moves,
        mut before: CounterSet,
        mut asked: u8,
    ) -> Flow {
        let (purpose, place) = dice_key(moves.from);
        while !moves.hand.is_empty() {
            if moves.hand == before {
                return Err(self.foul(player, "sent no counter to a box that it may go to"));
            }
            (before, asked) = (moves.hand, asked + 1);
            seats.deploy(&self.view(player), moves, &mut self.luck.ponder(player, purpose, place, asked.into()))?;
        }
        Ok(())
    }

    /// The gate for a player's next decision, if it needs one.
    fn open_gate(&mut self, player: Player, ways: &[Way]) -> Option<Box<Gate>> {
        let Some(from) = self.movement.from else {
            return Some(Box::new(Gate::for_set_up((*self.allocations.get(player.index())?)?)));
        };
        let gate = self.gate_for(player, from, ways);
        if self.movement.asked[player.index()] == 0 && gate.bars(self.camps[player.index()].hand, ways) {
            self.count_use(RuleUse::LimitedMoves, 1);
        }
        Some(Box::new(gate))
    }
}

#[inline(always)]
fn dice_key(from: Option<Front>) -> (Purpose, Front) {
    from.map_or((Purpose::Placement, Front::default()), |from| (Purpose::Move, from))
}

/// One player's part in the movement under way.
#[derive(Clone, Copy)]
pub(super) struct March<'a> {
    pub player: Player,
    /// `None` at set-up.
    pub from: Option<Front>,
    pub manner: Manner,
    pub exit: &'a Exit,
}

impl March<'_> {
    /// The list, if its [`Sheet`] needs one.
    #[inline(always)]
    pub fn room_in<'s>(&self, legs: &'s mut Legs) -> Option<&'s mut Legs> {
        (!self.exit.is_simple).then_some(legs)
    }
}

/// How much of its hand a player must decide on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ask {
    Some,
    All,
}

impl<'a, S: Seats, const PLAIN: bool> Umpire<'_, 'a, S, PLAIN> {
    #[inline(always)]
    pub(super) fn move_out(&mut self, from: Front, sequence: Sequence, battle: bool) -> Flow {
        if self.on_last_line() {
            return Ok(());
        }
        if !PLAIN {
            self.begin_movement(from, sequence, battle);
        }
        match sequence {
            Sequence::Only(flag) => self.move_coalition(flag, from, battle),
            Sequence::Before(flag) => {
                let mut next = flag;
                loop {
                    self.move_coalition(next, from, battle)?;
                    next = next.enemy();
                    if next == flag {
                        return Ok(());
                    }
                }
            }
            Sequence::InTurn => {
                if PLAIN && !self.is_watched(Some(from)) {
                    let marches = [
                        self.march(Player::new(0), Some(from), battle),
                        self.march(Player::new(1), Some(from), battle),
                    ];
                    if battle || (marches[0].exit.is_simple && marches[1].exit.is_simple) {
                        let hands = [self.stack(from, Player::new(0)), self.stack(from, Player::new(1))];
                        return self.move_unwatched(marches, hands, battle);
                    }
                }
                if PLAIN {
                    self.begin_movement(from, sequence, battle);
                }
                self.deputy().alternate()
            }
        }
    }

    /// For ordinary moves that are too rare to deserve a copy of [`Self::move_out`] each.
    #[inline(never)]
    pub(super) fn move_out_at_leisure(mut self, from: Front, sequence: Sequence) -> Flow {
        self.move_out(Self::grounded(from), sequence, false)
    }

    #[inline(always)]
    pub(super) fn set_up(&mut self) -> Flow {
        if PLAIN && !self.is_watched(None) {
            let marches = [self.march(Player::new(0), None, false), self.march(Player::new(1), None, false)];
            let hands = [0, 1].map(|side| Self::narrow(self.book.roster(Player::new(side)).deployed));
            if marches.iter().zip(hands).all(|(march, hand)| march.exit.is_simple && !hand.is_empty()) {
                self.stage = Stage::SetUp;
                return self.move_unwatched(marches, hands, false);
            }
        }
        self.begin_set_up();
        self.deputy().finish_movement()
    }

    /// Goes on with whatever movement is under way.
    #[inline(never)]
    pub(super) fn finish_movement(mut self) -> Flow {
        let Movement { from, battle, in_turn, next, waiting, .. } = self.movement;
        match (from, next) {
            _ if waiting.is_empty() => Ok(()),
            (Some(from), Some(flag)) if !in_turn => {
                for flag in [flag, flag.enemy()] {
                    if waiting.meets(self.coalition(flag)) {
                        self.deputy().move_coalition_at_leisure(flag, from, battle)?;
                    }
                }
                Ok(())
            }
            _ => self.alternate(),
        }
    }

    /// Whether anyone can tell in what order counters go.
    #[inline(always)]
    pub(super) fn is_watched(&self, from: Option<Front>) -> bool {
        self.keeps_events() || !self.watchers[usize::from(from.is_some())].is_empty()
    }

    #[inline(always)]
    fn move_coalition(&mut self, flag: Flag, from: Front, battle: bool) -> Flow {
        if PLAIN {
            let march = self.march(Player::new(flag.index()), Some(from), battle);
            let at_once = battle || march.exit.is_simple;
            let left = match at_once {
                true => self.move_some(march, from, 0, battle.then_some(&mut Legs::new()))?,
                false => CounterSet::ALL,
            };
            if left.is_empty() {
                return Ok(());
            }
            self.movement.asked[flag.index()] = at_once.into();
        }
        self.deputy().move_coalition_at_leisure(flag, from, battle)
    }

    /// Its players go in order of rank, each until it has nothing left to move.
    #[inline(never)]
    fn move_coalition_at_leisure(self, flag: Flag, from: Front, battle: bool) -> Flow {
        self.quickly(
            #[inline(always)]
            move |umpire| umpire.move_by_rank(flag, from, battle),
        )
    }

    #[inline(always)]
    fn move_by_rank(mut self, flag: Flag, from: Front, battle: bool) -> Flow {
        let mut legs = Legs::new();
        loop {
            let player = self.senior(flag, self.movement.waiting & self.coalition(flag));
            let (march, asked) = (self.march(player, Some(from), battle), self.movement.asked[player.index()]);
            let left = self.move_some(march, from, asked, march.room_in(&mut legs))?;
            (self.camps[player.index()].hand, self.movement.asked[player.index()]) = (left, asked + 1);
            if left.is_empty() {
                self.movement.waiting -= PlayerSet::of(player);
                if !self.movement.waiting.meets(self.coalition(flag)) {
                    return Ok(());
                }
            }
        }
    }

    /// Asks once for a player's moves and makes them. Returns the counters still to go.
    #[inline(always)]
    fn move_some(&mut self, march: March<'a>, from: Front, asked: u8, legs: Option<&mut Legs>) -> Flow<CounterSet> {
        let hand = self.stack(from, march.player);
        let (sheet, left) = self.ask_for_moves(march, hand, asked, Ask::Some, legs)?;
        self.make_moves(march, &sheet, hand - left);
        Ok(left)
    }

    /// Nobody can tell in what order the counters go, so both sides decide, and then both move.
    #[inline(always)]
    fn move_unwatched(&mut self, [first, second]: [March<'a>; 2], hands: [CounterSet; 2], listed: bool) -> Flow {
        let (one, other) = (&mut Legs::new(), &mut Legs::new());
        let (one, _) = self.ask_for_moves(first, hands[0], 0, Ask::All, listed.then_some(one))?;
        let (other, _) = self.ask_for_moves(second, hands[1], 0, Ask::All, listed.then_some(other))?;
        self.make_moves(first, &one, hands[0]);
        self.make_moves(second, &other, hands[1]);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn hand(&self, player: Player) -> CounterSet {
        Self::narrow(self.camps[player.index()].hand)
    }

    #[inline(always)]
    pub(super) fn march(&self, player: Player, from: Option<Front>, battle: bool) -> March<'a> {
        let routes = &self.game.book.routes;
        let shipped = self.has_fleets() && from.is_some_and(|from| self.may_ship(player, from));
        let manner = Manner { battle, shipped };
        let exit = match from {
            None => routes.onto_matrix(player),
            Some(from) => routes.out_of(self.slot_of(from, player), from.domain, manner, self.has_fleets()),
        };
        March { player, from, manner, exit }
    }

    /// Returns what a player wrote for a hand, and the counters that it left. It has been `asked` so often before.
    #[inline(always)]
    pub(super) fn ask_for_moves<'s>(
        &mut self,
        march: March<'a>,
        hand: CounterSet,
        asked: u8,
        ask: Ask,
        mut legs: Option<&'s mut Legs>,
    ) -> Flow<(Sheet<'s>, CounterSet)> {
        let March { player, from, manner, exit } = march;
        let mut gate =
            if !PLAIN && self.book.roster(player).gated { self.open_gate(player, exit.ways()) } else { None };
        let ((purpose, place), sheet) = (dice_key(from), Sheet::new(legs.as_deref_mut()));
        let mut moves = Moves { from, manner, exit, hand, sheet, gate: gate.as_deref_mut() };
        let (game, seats) = (&*self.game, &mut *self.seats);
        let mut dice = game.luck.ponder(player, purpose, place, asked.into());
        seats.deploy(&game.view(player), &mut moves, &mut dice)?;
        let mut left = Self::narrow(moves.hand);
        if !left.is_empty() && (left == hand || ask == Ask::All) {
            std::hint::cold_path();
            moves.aside(|moves| game.insist(seats, player, moves, hand, asked))?;
            left = CounterSet::EMPTY;
        }
        let [one, two, three] = moves.sheet.by_route;
        let by_route = [Self::narrow(one), Self::narrow(two), Self::narrow(three)];
        if let Some(allocation) = gate.and_then(|gate| gate.allocation()) {
            self.allocations[player.index()] = Some(allocation);
        }
        Ok((Sheet { by_route, legs }, left))
    }
}
