//! The tally behind `turns.csv`: the race for points, when campaigns end, and when players switch.

use super::sums::{Sums, add_counts, add_sums};
use super::{Tallies, Tally};
use crate::game::{Outcome, RuleUse};
use crate::scenario::{Line, Player, Points, Scenario};
use crate::stats::{Confidence, Estimate, Mean, Scale};
use serde::{Deserialize, Serialize};

/// How things stand after one turn. A campaign that is already over counts as it ended.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TurnFigures {
    pub turn: Line,
    /// By player, without secret points.
    pub points: Vec<Estimate>,
    /// By player, the chance of having more points than anyone else.
    pub leading: Vec<Estimate>,
    /// The chance that this is the last turn played.
    pub ending: Estimate,
    /// The chance that it or an earlier one is.
    pub over: Estimate,
    /// By player, the chance of switching coalition on this turn. Empty where nobody may.
    pub switching: Vec<Estimate>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Turns {
    players: usize,
    campaigns: u64,
    /// By turn, the campaigns that were taken up after it, from a position.
    skipped: Vec<u64>,
    /// By turn.
    ended: Vec<u64>,
    /// By turn and player.
    points: Vec<Sums>,
    /// By turn and leader; one more leader stands for a tie.
    leads: Vec<u64>,
    /// By turn and player.
    switches: Vec<u64>,
}

impl Turns {
    pub fn new(scenario: &Scenario) -> Self {
        let (turns, players) = (scenario.matrix.turns, scenario.sides.len());
        Turns {
            players,
            campaigns: 0,
            skipped: vec![0; turns],
            ended: vec![0; turns],
            points: vec![Sums::default(); turns * players],
            leads: vec![0; turns * (players + 1)],
            switches: vec![0; turns * players],
        }
    }

    /// Inlined with `players` a constant, the two-sided case unrolls.
    #[inline(always)]
    fn race(&mut self, outcome: &Outcome, skipped: usize, players: usize) {
        let Some(last) = outcome.standings.len().checked_sub(1) else { return };
        let (sums, leads) = (&mut self.points[skipped * players..], &mut self.leads[skipped * (players + 1)..]);
        let turns = sums.chunks_exact_mut(players).zip(leads.chunks_exact_mut(players + 1));
        for (played, (sums, leads)) in turns.enumerate() {
            let points = &outcome.standings[played.min(last)][..players];
            sums.iter_mut().zip(points).for_each(|(sums, points)| sums.add(points.halves()));
            leads[leader(points)] += 1;
        }
    }
}

/// The index of whoever has more points than anyone else, or else the number of players.
#[inline(always)]
pub(super) fn leader(points: &[Points]) -> usize {
    let (mut leader, mut most) = (0, points[0]);
    for (player, &held) in points.iter().enumerate().skip(1) {
        let level = std::hint::select_unpredictable(held == most, points.len(), leader);
        leader = std::hint::select_unpredictable(held > most, player, level);
        most = most.max(held);
    }
    leader
}

impl Tally for Turns {
    #[inline]
    fn record(&mut self, _: u64, outcomes: &[Outcome]) {
        let outcome = &outcomes[0];
        self.campaigns += 1;
        self.ended[outcome.turns.saturating_sub(1)] += 1;
        let skipped = outcome.turns.saturating_sub(outcome.standings.len());
        self.skipped[..skipped].iter_mut().for_each(|count| *count += 1);
        match self.players {
            2 => self.race(outcome, skipped, 2),
            players => self.race(outcome, skipped, players),
        }
        for (turn, switchers) in (outcome.turns.saturating_sub(outcome.switches.len())..).zip(outcome.switches) {
            switchers.iter().for_each(|player| self.switches[turn * self.players + player.index()] += 1);
        }
    }

    fn merge(&mut self, other: &Self) {
        self.campaigns += other.campaigns;
        add_counts(&mut self.skipped, &other.skipped);
        add_counts(&mut self.ended, &other.ended);
        add_sums(&mut self.points, &other.points);
        add_counts(&mut self.leads, &other.leads);
        add_counts(&mut self.switches, &other.switches);
    }
}

impl Tallies<Turns> {
    /// For each turn, from the first that was played.
    pub(super) fn figures(&self, scenario: &Scenario) -> Vec<TurnFigures> {
        let played = |&turn: &usize| self.trainings.iter().any(|turns| turns.skipped[turn] < turns.campaigns);
        (0..scenario.matrix.turns).filter(played).map(|turn| self.one_turn(scenario, turn)).collect()
    }

    fn one_turn(&self, scenario: &Scenario, turn: usize) -> TurnFigures {
        let players = self.blank.players;
        let count = |turns: &Turns| turns.campaigns - turns.skipped[turn];
        let share = |hits: &dyn Fn(&Turns) -> u64| {
            self.estimate(|turns| Mean::of_share(hits(turns), count(turns)), Scale::SHARE, Confidence::USUAL)
        };
        let points = |player: Player| {
            let mean = |turns: &Turns| turns.points[turn * players + player.index()].over(count(turns));
            self.estimate(mean, Scale::counts(2.0).per(2.0), Confidence::USUAL)
        };
        let leading = |player: Player| share(&|turns| turns.leads[turn * (players + 1) + player.index()]);
        let switching = |player: Player| share(&|turns| turns.switches[turn * players + player.index()]);
        TurnFigures {
            turn: Line::new(turn),
            points: scenario.players().map(points).collect(),
            leading: scenario.players().map(leading).collect(),
            ending: share(&|turns| turns.ended[turn]),
            over: share(&|turns| turns.ended[..=turn].iter().sum()),
            switching: scenario.players().filter(|_| RuleUse::Switches.in_force(scenario)).map(switching).collect(),
        }
    }
}
