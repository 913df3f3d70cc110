//! Whether campaigns are worth playing out: comebacks, changes of lead, and the boxes that decide them.

use super::sums::add_counts;
use super::turns::leader;
use super::{Tallies, Tally};
use crate::battle::Flag;
use crate::game::Outcome;
use crate::scenario::{Line, Player, PlayerSet, Points, Scenario};
use crate::stats::{Confidence, Estimate, Mean, Scale};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DramaFigures {
    /// The turn after which a campaign is half over.
    pub halfway: usize,
    /// The share of campaigns won by a side that was behind at halfway.
    pub comebacks: Estimate,
    /// How often in a campaign the lead passes to another side, from the end of one turn to the end of a later one.
    pub lead_changes: Estimate,
    /// By turn, the share of campaigns whose winner leads from the end of that turn on.
    pub settled: Vec<Estimate>,
    /// By box, the share of campaigns whose winner would lose its winning lead had the runner-up got its points there.
    pub decisive: Vec<Estimate>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Drama {
    players: usize,
    /// By player, whether it starts in the first coalition.
    starts_first: Vec<bool>,
    width: usize,
    /// In half points: the target, and the lead that wins short of it. With diplomacy any lead wins.
    victory: [i32; 2],
    campaigns: u64,
    comebacks: u64,
    /// The sum, and the sum of squares.
    lead_changes: [u64; 2],
    /// By the turn on which the winner took the lead for good.
    settled: Vec<u64>,
    decisive: Vec<u64>,
}

impl Drama {
    pub fn new(scenario: &Scenario) -> Self {
        let (matrix, victory) = (&scenario.matrix, &scenario.victory);
        let margin = if scenario.rules.diplomacy.is_some() { 1 } else { victory.margin.halves().max(1) };
        Drama {
            players: scenario.sides.len(),
            starts_first: scenario.sides.iter().map(|side| side.coalition == Flag::First).collect(),
            width: matrix.width(),
            victory: [victory.target.halves(), margin],
            campaigns: 0,
            comebacks: 0,
            lead_changes: [0; 2],
            settled: vec![0; matrix.turns],
            decisive: vec![0; matrix.boxes()],
        }
    }

    fn halfway(&self) -> usize {
        self.settled.len().div_ceil(2)
    }

    /// A player's coalition once a turn's declarations were made.
    fn coalition_of(&self, player: Player, outcome: &Outcome, turn: Line) -> PlayerSet {
        let is_first = |player: Player| {
            let switches = outcome.switches.iter().take(turn.index() + 1);
            switches.fold(self.starts_first[player.index()], |first, switched| first != switched.contains(player))
        };
        (0..self.players).map(Player::new).filter(|&other| is_first(other) == is_first(player)).collect()
    }

    fn record_win(&mut self, outcome: &Outcome, winner: Player) {
        let leads = |points: &[_; _]| leader(&points[..self.players]) == winner.index();
        let since = outcome.standings.iter().rposition(|points| !leads(points)).map_or(0, |turn| turn + 1);
        // Secret points can win it for a side that never led.
        self.settled[since.min(outcome.turns - 1)] += 1;
        if let Some(points) = outcome.standings.get(self.halfway() - 1) {
            self.comebacks += u64::from(points[..self.players].iter().any(|&other| other > points[winner.index()]));
        }

        let others = (0..self.players).map(Player::new).filter(|&player| player != winner);
        let Some(second) = others.clone().map(|player| outcome.points[player.index()]).max() else { return };
        let runners_up: PlayerSet = others.filter(|player| outcome.points[player.index()] == second).collect();
        let lead = outcome.points[winner.index()] - second;
        let [target, margin] = self.victory;
        let needed = if outcome.points[winner.index()].halves() >= target { 1 } else { margin };
        // A shared box is settled twice, on the same line.
        for line in outcome.resolutions.chunk_by(|one, next| one.place.line == next.place.line) {
            let allies = self.coalition_of(winner, outcome, line[0].place.line);
            for column in 0..self.width {
                let here = line.iter().filter(|settled| settled.place.column.index() == column);
                // Points that the runner-up got too, as an ally, decided nothing between them.
                let won = here.filter(|settled| {
                    let is_shared = (runners_up - (settled.scorers & allies)).is_empty();
                    settled.scorers.contains(winner) && !is_shared
                });
                let swing: i32 = won.map(|settled| 2 * settled.award.halves()).sum();
                self.decisive[line[0].place.line.index() * self.width + column] +=
                    u64::from(lead.halves() - swing < needed);
            }
        }
    }
}

/// Allies often score alike, so several may hold the lead. It has changed hands once none of them is on top.
pub(super) fn lead_changes<'a>(standings: impl Iterator<Item = &'a [Points]>) -> u64 {
    let (mut holders, mut changes) = (PlayerSet::EMPTY, 0);
    for points in standings {
        let most = points.iter().max();
        let top: PlayerSet = (0..points.len()).filter(|&player| points.get(player) == most).map(Player::new).collect();
        if holders.meets(top) {
            holders = holders & top;
        } else if top.len() < points.len() {
            changes += u64::from(!holders.is_empty());
            holders = top;
        }
    }
    changes
}

impl Tally for Drama {
    fn record(&mut self, _: u64, outcomes: &[Outcome]) {
        let outcome = &outcomes[0];
        self.campaigns += 1;
        let changes = lead_changes(outcome.standings.iter().map(|points| &points[..self.players]));
        add_counts(&mut self.lead_changes, &[changes, changes * changes]);
        if let (Some(winner), 1) = (outcome.winners.first(), outcome.winners.len()) {
            self.record_win(outcome, winner);
        }
    }

    fn merge(&mut self, other: &Self) {
        self.campaigns += other.campaigns;
        self.comebacks += other.comebacks;
        add_counts(&mut self.lead_changes, &other.lead_changes);
        add_counts(&mut self.settled, &other.settled);
        add_counts(&mut self.decisive, &other.decisive);
    }
}

impl Tallies<Drama> {
    pub fn figures(&self) -> DramaFigures {
        let share = |hits: &dyn Fn(&Drama) -> u64| {
            self.estimate(|drama| Mean::of_share(hits(drama), drama.campaigns), Scale::SHARE, Confidence::USUAL)
        };
        let changes = |drama: &Drama| {
            Mean::from_sums(drama.campaigns, drama.lead_changes[0].into(), drama.lead_changes[1].into())
        };
        DramaFigures {
            halfway: self.blank.halfway(),
            comebacks: share(&|drama| drama.comebacks),
            lead_changes: self.estimate(changes, Scale::counts(1.0), Confidence::USUAL),
            settled: (0..self.blank.settled.len())
                .map(|turn| share(&|drama| drama.settled[..=turn].iter().sum()))
                .collect(),
            decisive: (0..self.blank.decisive.len()).map(|index| share(&|drama| drama.decisive[index])).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{BoxResult, Resolution, Totals};
    use crate::scenario::{Domain, MAX_PLAYERS, Place};

    #[test]
    fn a_lead_may_pass_between_allies_who_share_it() {
        let changes = |turns: &[[i32; 4]]| {
            let turns: Vec<_> = turns.iter().map(|points| points.map(Points::whole)).collect();
            lead_changes(turns.iter().map(|points| &points[..]))
        };
        assert_eq!(changes(&[[0, 0, 0, 0], [1, 1, 0, 0], [1, 1, 1, 1], [1, 1, 2, 2], [3, 1, 2, 2]]), 2);
        assert_eq!(changes(&[[1, 1, 0, 0], [2, 1, 0, 0], [2, 2, 0, 0], [3, 2, 0, 0]]), 0);
        assert_eq!(changes(&[[1, 0, 0, 0], [1, 1, 0, 0], [1, 2, 0, 0]]), 1);
    }

    #[test]
    fn a_comeback_is_counted_with_its_turn_and_its_deciding_boxes() {
        // One column. The first side takes 1, the second 2 and 2, then the first 2 and 5: it wins by 8 to 4.
        let awards = [(0, 1), (1, 2), (1, 2), (0, 2), (0, 5)];
        let (mut points, mut standings, mut resolutions) = ([Points::ZERO; MAX_PLAYERS], Vec::new(), Vec::new());
        for (line, (side, award)) in awards.into_iter().enumerate() {
            let (scorers, award) = (PlayerSet::of(Player::new(side)), Points::whole(award));
            points[side] += award;
            standings.push(points);
            let (place, domain, result) = (Place::new(line, 0), Domain::Ground, BoxResult::Unopposed);
            resolutions.push(Resolution { place, domain, result, winner: None, present: scorers, scorers, award });
        }
        // The first side's share of a drawn battle can go the other way too.
        resolutions[3].scorers |= PlayerSet::of(Player::new(1));
        let outcome = Outcome {
            winners: PlayerSet::of(Player::new(0)),
            points: &points,
            losses: [0; MAX_PLAYERS],
            turns: 5,
            early_finish: false,
            totals: &Totals::default(),
            resolutions: &resolutions,
            standings: &standings,
            switches: &[],
        };
        let won_with = |target: i32, margin: i32| {
            let (settled, decisive, victory) = (vec![0; 5], vec![0; 5], [2 * target, 2 * margin]);
            let mut drama = Drama {
                players: 2,
                starts_first: vec![true, false],
                width: 1,
                victory,
                campaigns: 0,
                comebacks: 0,
                lead_changes: [0; 2],
                settled,
                decisive,
            };
            drama.record(1, std::slice::from_ref(&outcome));
            drama
        };
        let drama = won_with(8, 3);

        assert_eq!((drama.comebacks, drama.lead_changes[0]), (1, 2));
        assert_eq!(drama.settled, [0, 0, 0, 0, 1], "3 to 4 after the fourth turn");
        assert_eq!(drama.decisive, [0, 0, 0, 1, 1], "2 points the other way make it 6 to 6");
        assert_eq!(won_with(20, 3).decisive, [1, 0, 0, 1, 1], "7 to 5 is short of the margin");
    }
}
