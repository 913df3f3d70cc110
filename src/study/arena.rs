//! Which commander is stronger? Every entrant meets every other, in every seat, on the same luck.

use super::{Cast, Lab};
use crate::commander::Spec;
use crate::game::Outcome;
use crate::scenario::{Player, Scenario};
use crate::sim::{Halt, SCORE_PARTS, Tally, score_parts};
use crate::sorting::Arrange;
use crate::stats::{Confidence, Estimate, Mean, Sample, Scale, estimate};
use serde::{Deserialize, Serialize};

const MOST_ENTRANTS: usize = 12;
const CAMPAIGNS: u64 = 10_000;
/// With `--quick`, or a commander that is slow.
const FEW_CAMPAIGNS: u64 = 500;
/// Who makes up the numbers when fewer than two are entered.
const REGULARS: [&str; 6] = ["trained", "steady", "spread", "mass:columns=1", "mass:columns=2", "random"];

pub(crate) struct Findings {
    /// The strongest first.
    pub standings: Vec<Standing>,
    /// How many campaigns were played in each seating.
    pub campaigns: u64,
    pub trainings: usize,
    pub cautions: Vec<String>,
    /// The precision that the user asked for.
    pub asked: Option<f64>,
}

pub(crate) struct Standing {
    pub commander: Spec,
    /// The average over all its opponents.
    pub score: Estimate,
    /// In the order of the standings, with `None` for itself.
    pub against: Vec<Option<Meeting>>,
}

/// How one commander does with another in every other seat.
pub(crate) struct Meeting {
    pub score: Estimate,
    /// The same, widened so that those of all meetings hold together.
    pub strict: Estimate,
    /// By player.
    pub seats: Vec<Estimate>,
}

/// Where one commander's games against another are among the casts: for each seat, a cast's index.
#[derive(Clone, Serialize, Deserialize)]
struct Fixture {
    commander: usize,
    opponent: usize,
    casts: Vec<usize>,
    seats: Vec<Mean>,
    total: Mean,
}

#[derive(Clone, Serialize, Deserialize)]
struct Results {
    fixtures: Vec<Fixture>,
    /// By entrant.
    totals: Vec<Mean>,
}

impl Tally for Results {
    fn record(&mut self, _: u64, outcomes: &[Outcome]) {
        let mut totals = [0; MOST_ENTRANTS];
        for fixture in &mut self.fixtures {
            let mut total = 0;
            for (seat, (&cast, mean)) in fixture.casts.iter().zip(&mut fixture.seats).enumerate() {
                let parts = score_parts(&outcomes[cast], Player::new(seat));
                mean.add(parts);
                total += parts;
            }
            fixture.total.add(total);
            totals[fixture.commander] += total;
        }
        self.totals.iter_mut().zip(totals).for_each(|(mean, total)| mean.add(total));
    }

    fn merge(&mut self, other: &Self) {
        for (fixture, other) in self.fixtures.iter_mut().zip(&other.fixtures) {
            fixture.seats.iter_mut().zip(&other.seats).for_each(|(mean, other)| mean.merge(other));
            fixture.total.merge(&other.total);
        }
        self.totals.iter_mut().zip(&other.totals).for_each(|(mean, other)| mean.merge(other));
    }
}

pub(crate) fn arena(lab: &Lab, scenario: &Scenario, entered: &[Spec]) -> Result<Findings, Halt> {
    let entrants = field(entered)?;
    let teams = teams(lab, scenario, &entrants)?;
    let (casts, fixtures) = schedule(scenario, &teams);
    let campaigns = campaigns(lab, &entrants);
    let blank = Results { fixtures, totals: vec![Mean::default(); entrants.len()] };
    let tallies = lab.tally(&casts.iter().collect::<Vec<_>>(), blank, campaigns)?;

    let (seats, opponents) = (scenario.sides.len(), entrants.len() - 1);
    let pooled = [tallies.pooled()];
    let score = |trainings: &[Results], mean: &dyn Fn(&Results) -> Mean, games: usize, confidence| {
        estimate(trainings.iter().map(mean), Scale::SHARE.per((SCORE_PARTS * games as i64) as f64), confidence)
    };
    // With two sides, each meeting is the mirror of another.
    let all_together = Confidence::among(entrants.len() * opponents / if seats == 2 { 2 } else { 1 });
    let meeting = |pair: (usize, usize)| {
        let index = tallies.blank().fixtures.iter().position(|it| (it.commander, it.opponent) == pair)?;
        // The trainings of other entrants have no part in a meeting of two that don't learn.
        let trainings = if teams[pair.0].learns() || teams[pair.1].learns() { &tallies.trainings[..] } else { &pooled };
        let total = |confidence| score(trainings, &|results| results.fixtures[index].total, seats, confidence);
        let seat = |seat: usize| score(trainings, &|results| results.fixtures[index].seats[seat], 1, Confidence::USUAL);
        Some(Meeting {
            score: total(Confidence::USUAL),
            strict: total(all_together),
            seats: (0..seats).map(seat).collect(),
        })
    };
    let overall = |entrant: usize| {
        score(&tallies.trainings, &|results| results.totals[entrant], seats * opponents, Confidence::USUAL)
    };
    let mut ranking: Vec<usize> = (0..entrants.len()).collect();
    ranking.arrange_by(|&one, &other| overall(other).value.total_cmp(&overall(one).value));
    let standing = |&entrant: &usize| Standing {
        commander: entrants[entrant].clone(),
        score: overall(entrant),
        against: ranking.iter().map(|&opponent| meeting((entrant, opponent))).collect(),
    };
    let mut cautions = Vec::new();
    for caution in teams.iter().flat_map(|team| lab.cautions(team)) {
        if !cautions.contains(&caution) {
            cautions.push(caution);
        }
    }
    let trainings = teams.iter().map(Cast::trainings).max().unwrap_or(1);
    Ok(Findings {
        standings: ranking.iter().map(standing).collect(),
        campaigns,
        trainings,
        cautions,
        asked: lab.precision,
    })
}

fn field(entered: &[Spec]) -> Result<Vec<Spec>, Halt> {
    if let Some((_, twice)) = entered.iter().enumerate().find(|&(index, spec)| entered[..index].contains(spec)) {
        return Err(Halt::Refused(format!(
            "`{twice}` is entered twice\n  To see it play itself, use `sandtable run`."
        )));
    }
    if entered.len() > MOST_ENTRANTS {
        return Err(Halt::Refused(format!("{} entrants are too many\n  The limit is {MOST_ENTRANTS}.", entered.len())));
    }
    let regulars = REGULARS.iter().filter_map(|name| name.parse().ok()).filter(|spec| !entered.contains(spec));
    Ok(entered.iter().cloned().chain(regulars.filter(|_| entered.len() < 2)).collect())
}

/// Each entrant in every seat. Those with the same recipe, and only other handicaps, are trained once.
fn teams(lab: &Lab, scenario: &Scenario, entrants: &[Spec]) -> Result<Vec<Cast>, Halt> {
    let mut teams: Vec<Cast> = Vec::new();
    for spec in entrants {
        let team = lab.cast_of(scenario, &vec![spec.clone(); scenario.sides.len()])?;
        teams.push(teams.iter().fold(team, |team, earlier| team.schooled_with(earlier)));
    }
    Cast::agree_on_trainings(&mut teams)?;
    Ok(teams)
}

/// Of two sides, one seating serves both commanders' fixtures.
fn schedule(scenario: &Scenario, teams: &[Cast]) -> (Vec<Cast>, Vec<Fixture>) {
    let (mut casts, mut fixtures) = (Vec::<Cast>::new(), Vec::new());
    let pairs = (0..teams.len()).flat_map(|one| (0..teams.len()).map(move |other| (one, other)));
    for (commander, opponent) in pairs.filter(|(one, other)| one != other) {
        let index_of = |seat| {
            let cast = teams[opponent].with_seat_of(seat, &teams[commander]);
            casts.iter().position(|other| other.specs() == cast.specs()).unwrap_or_else(|| {
                casts.push(cast);
                casts.len() - 1
            })
        };
        let (casts, seats) = (scenario.players().map(index_of).collect(), vec![Mean::default(); scenario.sides.len()]);
        fixtures.push(Fixture { commander, opponent, casts, seats, total: Mean::default() });
    }
    (casts, fixtures)
}

/// A precision is turned into the count that meets it however the scores fall, since there are many to watch.
fn campaigns(lab: &Lab, entrants: &[Spec]) -> u64 {
    let precise = lab.precision.map(|precision| precision.powi(-2).ceil() as u64);
    let usual = if lab.quick || entrants.iter().any(Spec::is_slow) { FEW_CAMPAIGNS } else { CAMPAIGNS };
    precise.into_iter().chain(lab.campaigns).min().unwrap_or(usual)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(scenario: &str, entrants: &[&str], campaigns: u64) -> Findings {
        let scenario = Scenario::built_in(scenario).unwrap();
        let lab = Lab { campaigns: Some(campaigns), ..Lab::for_tests(&scenario, "random") };
        arena(&lab, &scenario, &entrants.iter().map(|spec| spec.parse().unwrap()).collect::<Vec<_>>()).unwrap()
    }

    #[test]
    fn each_pair_gets_its_known_score_and_the_reverse_its_complement() {
        let found = play("standard", &["random", "mass:columns=2", "mass:columns=1"], 1000);
        let names: Vec<_> = found.standings.iter().map(|standing| standing.commander.to_string()).collect();
        assert_eq!(names, ["mass:columns=1", "mass:columns=2", "random"]);
        let score = |one: usize, other: usize| found.standings[one].against[other].as_ref().unwrap().score;
        assert!((score(0, 1).value - 0.61).abs() < 2.0 * score(0, 1).margin() && score(0, 1).margin() < 0.03);
        assert!((score(0, 1).value + score(1, 0).value - 1.0).abs() < 1e-12);
        assert!((found.standings[0].score.value - (score(0, 1).value + score(0, 2).value) / 2.0).abs() < 1e-12);
    }

    #[test]
    fn equals_come_out_exactly_even_however_unfair_the_scenario() {
        for (scenario, even) in [("virginia", 0.5), ("italian-wars", 0.25)] {
            let found = play(scenario, &["spread", "spread:withdraw=never"], 100);
            let meeting = found.standings[0].against[1].as_ref().unwrap();
            assert!((meeting.score.value - even).abs() < 1e-12, "{:?}", meeting.score);
            assert!(meeting.seats.iter().any(|seat| (seat.value - even).abs() > 1e-6));
        }
    }
}
