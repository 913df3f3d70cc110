//! What the next tabletop battle is worth: the campaign's chances after each of its results.

use super::dealer::{Counts, Deal};
use super::script::Script;
use crate::battle::Flag;
use crate::game::{BoxResult, Foul, Front, Game, Order, Resolution};
use crate::position::Position;
use crate::scenario::{Domain, Place, Player, PlayerSet, Scenario, Surface};
use crate::sim::{SCORE, score_parts};
use crate::stats::{Confidence, Estimate, Scale};

/// How a battle went for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fortune {
    Rout,
    Win,
    Draw,
    Loss,
    Routed,
}

impl Fortune {
    const ALL: [Fortune; 5] = [Fortune::Rout, Fortune::Win, Fortune::Draw, Fortune::Loss, Fortune::Routed];

    fn of(settled: &Resolution, side: Player) -> Option<Fortune> {
        match (settled.result, settled.scorers.contains(side)) {
            _ if !settled.present.contains(side) => None,
            (BoxResult::Rout, true) => Some(Fortune::Rout),
            (BoxResult::Win, true) => Some(Fortune::Win),
            (BoxResult::Draw, _) => Some(Fortune::Draw),
            (BoxResult::Win, false) => Some(Fortune::Loss),
            (BoxResult::Rout, false) => Some(Fortune::Routed),
            _ => None,
        }
    }
}

pub(crate) struct BattleWorth {
    /// A box of this turn, in which both sides are taken to stand; or `None` for the side's next battle, wherever that is.
    pub front: Option<Front>,
    /// The side whose fortune it is.
    pub side: Player,
    /// The results that came about, best first.
    pub results: Vec<AfterBattle>,
}

pub(crate) struct AfterBattle {
    pub fortune: Fortune,
    /// How likely it is, if there is a battle.
    pub chance: Estimate,
    /// By player.
    pub scores: Vec<Estimate>,
}

/// The battles that may come next, each with the side that it is told for. The last is on no particular front.
pub(super) struct Battles {
    battles: Vec<(Option<Front>, Player)>,
    everyone: PlayerSet,
}

/// Where a result's chance is filed, after each player's score.
const CHANCE: usize = usize::MAX;

impl Battles {
    /// Each is told for the `reader`, if that side is in it.
    pub fn in_position(scenario: &Scenario, position: &Position, reader: Option<Player>) -> Battles {
        let foremost = |players: PlayerSet| reader.filter(|&reader| players.contains(reader)).or(players.first());
        let is_first = |player: Player| position.sides[player.index()].coalition(scenario.side(player)) == Flag::First;
        let mut battles = Vec::new();
        for domain in [Domain::Naval, Domain::Ground] {
            for &column in &scenario.matrix.order {
                let front = Front { place: Place { line: position.turn, column }, domain };
                let is_there =
                    |player: &Player| position.sides[player.index()].backs().iter().any(|stack| stack.0 == front);
                let present: PlayerSet = scenario.players().filter(is_there).collect();
                let afloat = domain == Domain::Ground && scenario.matrix.surface(column) == Surface::Water;
                let contested = !afloat && present.iter().any(is_first) && !present.iter().all(is_first);
                battles.extend(foremost(present).filter(|_| contested).map(|side| (Some(front), side)));
            }
        }
        battles.push((None, reader.unwrap_or_default()));
        Battles { battles, everyone: scenario.players().collect() }
    }

    /// `played` is the deal as the commanders played it by themselves.
    pub fn try_out(&self, deal: &mut Deal, played: &Game, counts: &mut Counts) -> Result<(), Foul> {
        for (battle, &(front, side)) in self.battles.iter().enumerate() {
            let stand = |front| {
                deal.play(&mut Script { front, orders: Some((self.everyone, Order::Fight)), ..Script::default() })
            };
            let forced = front.map(stand).transpose()?;
            let outcome = forced.as_ref().unwrap_or(played).outcome();
            let there = |settled: &&Resolution| {
                front.is_none_or(|front| (settled.place, settled.domain) == (front.place, front.domain))
            };
            let Some(fortune) = outcome.resolutions.iter().filter(there).find_map(|settled| Fortune::of(settled, side))
            else {
                continue;
            };
            for player in self.everyone.iter() {
                counts.add([battle, fortune as usize, player.index()], deal.training, score_parts(&outcome, player));
            }
            for other in Fortune::ALL {
                counts.add([battle, other as usize, CHANCE], deal.training, (other == fortune).into());
            }
        }
        Ok(())
    }

    /// Those of this turn, if any came about; or else whichever comes next.
    pub fn worths(&self, counts: &Counts) -> Vec<BattleWorth> {
        let worth = |(battle, &(front, side)): (usize, &(Option<Front>, Player))| {
            let estimate = |fortune: Fortune, what, scale| {
                counts.estimate([battle, fortune as usize, what], scale, Confidence::USUAL)
            };
            let after = |fortune| AfterBattle {
                fortune,
                chance: estimate(fortune, CHANCE, Scale::SHARE),
                scores: self.everyone.iter().map(|player| estimate(fortune, player.index(), SCORE)).collect(),
            };
            BattleWorth {
                front,
                side,
                results: Fortune::ALL.map(after).into_iter().filter(|after| after.scores[0].n > 0).collect(),
            }
        };
        let mut worths: Vec<BattleWorth> =
            self.battles.iter().enumerate().map(worth).filter(|worth| !worth.results.is_empty()).collect();
        if worths.len() > 1 {
            worths.retain(|worth| worth.front.is_some());
        }
        worths
    }
}
