//! Whether a scenario is fair.

use crate::scenario::{Player, PlayerSet};
use crate::stats::Estimate;

/// What the sides' scores say, against an even share and a tolerance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// Every side's whole interval lies within the tolerance of even.
    Fair,
    /// These sides' whole intervals lie above that.
    Favours(PlayerSet),
    /// No side is clearly too strong, but these ones' whole intervals lie below. It takes three sides or more.
    Handicaps(PlayerSet),
    /// An interval straddles the edge.
    CantTell,
}

impl Verdict {
    /// `scores` has one for each player.
    pub fn of(scores: &[Estimate], tolerance: f64) -> Self {
        let even = 1.0 / scores.len() as f64;
        let (least, most) = (even - tolerance, even + tolerance);
        let sides = || (0..scores.len()).map(Player::new);
        let strong: PlayerSet = sides().filter(|side| scores[side.index()].low > most).collect();
        let weak: PlayerSet = sides().filter(|side| scores[side.index()].high < least).collect();
        if !strong.is_empty() {
            Verdict::Favours(strong)
        } else if !weak.is_empty() {
            Verdict::Handicaps(weak)
        } else if scores.iter().all(|score| least <= score.low && score.high <= most) {
            Verdict::Fair
        } else {
            Verdict::CantTell
        }
    }

    /// Whether other scores show it to be untrue of them, even if they settle no verdict of their own.
    pub fn is_refuted_by(self, scores: &[Estimate], tolerance: f64) -> bool {
        let (even, score) = (1.0 / scores.len() as f64, |side: Player| scores[side.index()]);
        let is_ruled_out = match self {
            Verdict::Favours(sides) => sides.iter().all(|side| score(side).high <= even + tolerance),
            Verdict::Handicaps(sides) => sides.iter().all(|side| score(side).low >= even - tolerance),
            Verdict::Fair | Verdict::CantTell => false,
        };
        is_ruled_out || self.contradicts(Verdict::of(scores, tolerance))
    }

    /// Whether both are settled, and tell different stories. Of several sides, one may name more than the other, or name
    /// the weak where the other names the strong.
    pub fn contradicts(self, other: Verdict) -> bool {
        use Verdict::*;
        match (self, other) {
            (CantTell, _) | (_, CantTell) | (Fair, Fair) => false,
            (Fair, _) | (_, Fair) => true,
            (Favours(ours), Favours(theirs)) | (Handicaps(ours), Handicaps(theirs)) => !ours.meets(theirs),
            (Favours(strong), Handicaps(weak)) | (Handicaps(weak), Favours(strong)) => strong.meets(weak),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(low: f64, high: f64) -> Estimate {
        Estimate { value: (low + high) / 2.0, low, high, n: 100 }
    }

    fn sides(indices: &[usize]) -> PlayerSet {
        indices.iter().copied().map(Player::new).collect()
    }

    #[test]
    fn only_a_whole_interval_settles_it() {
        let verdict = |low: f64, high: f64| Verdict::of(&[score(low, high), score(1.0 - high, 1.0 - low)], 0.05);
        assert_eq!(verdict(0.46, 0.54), Verdict::Fair);
        assert_eq!(verdict(0.49, 0.551), Verdict::CantTell);
        assert_eq!(verdict(0.54, 0.70), Verdict::CantTell);
        assert_eq!(verdict(0.56, 0.58), Verdict::Favours(sides(&[0])));
        assert_eq!(verdict(0.40, 0.44), Verdict::Favours(sides(&[1])));
    }

    #[test]
    fn scores_that_are_in_doubt_only_at_the_far_edge_refute_a_verdict() {
        let refute = |verdict: Verdict, low: f64, high: f64| {
            verdict.is_refuted_by(&[score(low, high), score(1.0 - high, 1.0 - low)], 0.05)
        };
        for verdict in [Verdict::Favours(sides(&[0])), Verdict::Handicaps(sides(&[1]))] {
            assert!(refute(verdict, 0.38, 0.47) && refute(verdict, 0.46, 0.54), "{verdict:?}");
            assert!(!refute(verdict, 0.38, 0.56) && !refute(verdict, 0.56, 0.6), "{verdict:?}");
        }
        assert!(!refute(Verdict::Fair, 0.38, 0.47));
    }

    #[test]
    fn one_weak_side_of_three_is_unfair() {
        let scores = [score(0.36, 0.38), score(0.25, 0.27), score(0.36, 0.38)];
        assert_eq!(Verdict::of(&scores, 0.05), Verdict::Handicaps(sides(&[1])));
    }

    #[test]
    fn allies_that_are_both_too_strong_are_both_named_whichever_is_luckier() {
        let [one, other] = [[0.48, 0.49], [0.49, 0.48]].map(|[second, third]| {
            Verdict::of(&[score(0.01, 0.02), score(second, second + 0.02), score(third, third + 0.02)], 0.05)
        });
        assert_eq!([one, other], [Verdict::Favours(sides(&[1, 2])); 2]);
    }

    #[test]
    fn verdicts_contradict_only_if_they_can_not_be_of_the_same_imbalance() {
        use Verdict::*;
        let allies = Favours(sides(&[1, 2]));
        for agreeing in [allies, Favours(sides(&[2])), Handicaps(sides(&[0])), CantTell] {
            assert!(!allies.contradicts(agreeing) && !agreeing.contradicts(allies), "{agreeing:?}");
        }
        for opposed in [Fair, Favours(sides(&[0])), Handicaps(sides(&[1]))] {
            assert!(allies.contradicts(opposed) && opposed.contradicts(allies), "{opposed:?}");
        }
    }
}
