//! What `tune` aims for: a score near the target, and other metrics within their bounds.

use crate::form::{find, suggest};
use crate::numeral;
use crate::scenario::{Player, Scenario};
use crate::sim::{Measure, Metric};
use crate::stats::Estimate;
use crate::study::Measured;

/// Bounds on a metric, from `--require`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Requirement {
    pub metric: Metric,
    pub least: f64,
    pub most: f64,
}

impl Requirement {
    /// Reads `battles=5..9`, `draw_rate=..0.1` or `losses.union=..400`. A side's metric that names no side binds each.
    pub(super) fn parse(typed: &str, scenario: &Scenario) -> Result<Vec<Self>, String> {
        let form = || "write a metric, `=` and a range, such as `battles=5..9` or `draw_rate=..0.1`".to_string();
        let (name, range) = typed.rsplit_once('=').ok_or_else(form)?;
        let (least, most) = range.split_once("..").filter(|_| range.trim() != "..").ok_or_else(form)?;
        let end = |typed: &str, open: f64| match typed.trim() {
            "" => Ok(open),
            number if number.contains(',') && numeral::whole(number).is_some() => {
                Err(format!("`{number}` can be read two ways; leave the comma out, or make it a point"))
            }
            number => numeral::decimal(number).filter(|end| end.is_finite()).ok_or_else(form),
        };
        let (least, most) = (end(least, f64::NEG_INFINITY)?, end(most, f64::INFINITY)?);
        if least > most {
            return Err("write the smaller end of the range first".into());
        }
        let mut metrics = Metric::all(&[scenario]);
        let mut names: Vec<_> = metrics.iter().map(|metric| metric.name()).collect();
        names.dedup();
        let (name, side) = match name.split_once('.') {
            Some((side, name)) if find(name, &names).is_some() && scenario.player(side).is_some() => (name, Some(side)),
            Some((name, side)) => (name, Some(side)),
            None => (name, None),
        };
        let unknown = || format!("this scenario has no metric `{}`; {}", name.trim(), suggest(name, &names));
        let name = names[find(name, &names).ok_or_else(unknown)?];
        metrics.retain(|metric| metric.name() == name);
        if let Some(side) = side {
            let keys: Vec<_> = scenario.sides.iter().map(|side| side.key.as_str()).collect();
            let index =
                find(side, &keys).ok_or_else(|| format!("there is no side `{side}`; {}", suggest(side, &keys)))?;
            metrics.retain(|metric| metric.side.is_some_and(|side| side.index() == index));
        }
        match metrics.is_empty() {
            true => Err(format!("`{name}` belongs to no side; leave the side out")),
            false => Ok(metrics.into_iter().map(|metric| Requirement { metric, least, most }).collect()),
        }
    }

    pub fn admits(&self, value: f64) -> bool {
        (self.least..=self.most).contains(&value)
    }

    /// Whether a figure's interval lies partly inside the bounds and partly outside.
    pub fn is_in_doubt(&self, figure: &Estimate) -> bool {
        figure.low <= self.most && figure.high >= self.least && !(self.admits(figure.low) && self.admits(figure.high))
    }
}

/// What was measured of one candidate.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reading {
    /// The first side's.
    pub score: Estimate,
    /// The first side's points less the second's. It still moves where the score is stuck at 0 or 1.
    pub lead: f64,
    /// One for each requirement.
    pub required: Vec<Estimate>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Goal {
    pub target: f64,
    /// How far from the target the score may be.
    pub within: f64,
    pub requirements: Vec<Requirement>,
}

impl Goal {
    pub(super) fn read(&self, measured: &Measured) -> Reading {
        // A metric of a rule that this candidate turns off has no row, and never happens.
        let figure = |metric| measured.figure(metric).unwrap_or(Estimate::exact(0.0, measured.campaigns));
        let points = |side| figure(Metric { measure: Measure::VictoryPoints, side: Some(Player::new(side)) }).value;
        let required = self.requirements.iter().map(|wanted| figure(wanted.metric)).collect();
        Reading { score: measured.score(Player::new(0)), lead: points(0) - points(1), required }
    }

    pub fn distance(&self, score: &Estimate) -> f64 {
        (score.value - self.target).abs()
    }

    /// How near the target the search wants a score, so that luck seldom spoils its confirmation.
    pub(super) fn reach(&self) -> f64 {
        self.within * 2.0 / 3.0
    }

    /// The requirements that a reading fails.
    pub fn unmet<'a>(&'a self, reading: &'a Reading) -> impl Iterator<Item = &'a Requirement> {
        let pairs = self.requirements.iter().zip(&reading.required);
        pairs.filter(|(requirement, figure)| !requirement.admits(figure.value)).map(|(requirement, _)| requirement)
    }

    /// Whether only luck may have kept a reading from the goal.
    pub fn may_be_met(&self, reading: &Reading) -> bool {
        let mut pairs = self.requirements.iter().zip(&reading.required);
        self.distance(&reading.score) - reading.score.margin() <= self.reach()
            && pairs.all(|(wanted, figure)| wanted.admits(figure.value) || wanted.is_in_doubt(figure))
    }

    /// How far a reading is outside the requirements, each in shares of its bound, added up.
    pub fn overshoot(&self, reading: &Reading) -> f64 {
        let outside = |(Requirement { least, most, .. }, figure): (&Requirement, &Estimate)| {
            let bound = if figure.value.is_nan() { 0.0 } else { figure.value.clamp(*least, *most) };
            (figure.value - bound).abs().max(0.0) / bound.abs().max(0.1)
        };
        self.requirements.iter().zip(&reading.required).map(outside).sum()
    }

    pub(super) fn is_met(&self, reading: &Reading) -> bool {
        self.distance(&reading.score) <= self.reach() && self.unmet(reading).next().is_none()
    }

    /// Whether a reading on fresh luck is on target, as far as its interval lets one tell.
    pub fn seems_met(&self, reading: &Reading) -> bool {
        let allowance = reading.score.margin().min(self.within / 4.0);
        self.distance(&reading.score) + allowance <= self.within && self.unmet(reading).next().is_none()
    }

    /// What a reading on fresh luck says. The score may be as far as `tolerance` from the target and still be fair.
    pub(super) fn judge(&self, reading: &Reading, tolerance: f64) -> Standing {
        let (distance, margin) = (self.distance(&reading.score), reading.score.margin());
        if self.unmet(reading).next().is_some() {
            Standing::Misses
        } else if self.seems_met(reading) && distance + margin <= tolerance.max(self.within) {
            Standing::OnTarget
        } else if distance + margin <= tolerance {
            Standing::Near
        } else if distance - margin <= tolerance.max(self.within) {
            Standing::CantTell
        } else {
            Standing::Misses
        }
    }
}

/// How well an answer did when it was measured afresh, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// Near enough the target, with its whole interval within the tolerance of it.
    OnTarget,
    /// Off the target, but its whole interval is within the tolerance of it.
    Near,
    /// Its interval straddles the edge of the tolerance.
    CantTell,
    /// Beyond the tolerance, or outside a requirement.
    Misses,
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A metric, its side and its bounds.
    type Plain = (&'static str, Option<usize>, f64, f64);

    fn parsed(typed: &str) -> Result<Vec<Plain>, String> {
        let plain = |it: Requirement| (it.metric.name(), it.metric.side.map(|side| side.index()), it.least, it.most);
        Ok(Requirement::parse(typed, &Scenario::built_in("standard").unwrap())?.into_iter().map(plain).collect())
    }

    #[test]
    fn a_requirement_may_name_a_side_and_leave_an_end_open() {
        assert_eq!(parsed("Battles=5..9.5"), Ok(vec![("battles", None, 5.0, 9.5)]));
        assert_eq!(parsed("losses.red=10.."), Ok(vec![("losses", Some(1), 10.0, f64::INFINITY)]));
        assert_eq!(parsed("red.losses=10.."), parsed("losses.red=10.."));
        assert_eq!(parsed("losses=0..1"), Ok(vec![("losses", Some(0), 0.0, 1.0), ("losses", Some(1), 0.0, 1.0)]));
    }

    #[test]
    fn a_bound_may_be_a_percentage_or_have_a_decimal_comma_that_cannot_mark_thousands() {
        assert_eq!(parsed("draw_rate=0,05..20%"), Ok(vec![("draw_rate", None, 0.05, 0.2)]));
        assert!(parsed("losses=..1,200").unwrap_err().contains("two ways"));
    }

    #[test]
    fn an_answer_stands_by_its_distance_and_its_interval() {
        let goal = Goal { target: 0.5, within: 0.01, requirements: Vec::new() };
        let standing = |(value, margin): (f64, f64)| {
            let score = Estimate { value, low: value - margin, high: value + margin, n: 9 };
            goal.judge(&Reading { score, lead: 0.0, required: Vec::new() }, 0.05)
        };
        let found = [(0.492, 0.001), (0.5095, 0.001), (0.545, 0.01), (0.44, 0.005)].map(standing);
        assert_eq!(found, [Standing::OnTarget, Standing::Near, Standing::CantTell, Standing::Misses]);
        assert_eq!(standing((0.5, 0.2)), Standing::CantTell, "a lucky figure from a few campaigns");
    }

    #[test]
    fn a_requirement_that_luck_may_have_broken_leaves_hope() {
        let requirements = Requirement::parse("draw_rate=..0.1", &Scenario::built_in("standard").unwrap()).unwrap();
        let goal = Goal { target: 0.5, within: 0.01, requirements };
        let judged = [0.08, 0.095, 0.105, 0.12].map(|value| {
            let draws = Estimate { value, low: value - 0.01, high: value + 0.01, n: 9 };
            let reading = Reading { score: Estimate::exact(0.5, 9), lead: 0.0, required: vec![draws] };
            [goal.may_be_met(&reading), goal.requirements[0].is_in_doubt(&draws)]
        });
        assert_eq!(judged, [[true, false], [true, true], [true, true], [false, false]]);
    }

    #[test]
    fn a_faulty_requirement_is_refused() {
        assert_eq!(parsed("batles=1..2").unwrap_err(), "this scenario has no metric `batles`; did you mean `battles`?");
        for faulty in ["battles", "battles=5", "battles=..", "battles=9..5", "battles.red=1..2", "turns=nan..3"] {
            assert!(parsed(faulty).is_err(), "{faulty}");
        }
    }
}
