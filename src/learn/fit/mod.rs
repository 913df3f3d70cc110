//! Fits the `odds` model to a record of battles, by maximum likelihood.

mod bands;
mod likelihood;
mod log;
mod losses;
#[cfg(test)]
mod tests;

pub(crate) use bands::Band;
pub(crate) use log::{Fought, Log};

use crate::battle::{Flag, Fortune, OddsParameters};
use likelihood::{DRAW_BAND, Observation, ROUT_EDGE, interval, outline, peak};

/// A parameter with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fitted {
    /// Always finite.
    pub value: f64,
    pub low: f64,
    /// Infinite where the log sets no upper limit.
    pub high: f64,
    /// The battles that it rests on. With none, the value is only an assumption.
    pub n: usize,
}

impl Fitted {
    fn assumed(value: f64) -> Self {
        Fitted { value, low: 0.0, high: f64::INFINITY, n: 0 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fit {
    pub slope: Fitted,
    pub draw_band: Fitted,
    pub rout_edge: Fitted,
    losses: [Fitted; 4],
    /// Of the defeats whose losses are given: those known to be routs or not, and the others. If there are none of the
    /// first, the others serve for both kinds. Otherwise they serve for neither.
    pub defeats: [usize; 2],
    /// Slopes and draw bands that are only just plausible together.
    outline: Vec<[f64; 2]>,
    /// Whether the log let a parameter run off without limit, so that one imaginary battle was added to hold it.
    pub steadied: bool,
}

impl Fit {
    /// There is at least one battle.
    pub fn new(battles: &[Fought]) -> Self {
        let mut observations: Vec<Observation> = battles.iter().map(observe).collect();
        let top = peak(&observations, None);
        let uneven = battles.iter().filter(|battle| battle.odds(Flag::First) != 1.0).count();
        let graded = battles.iter().filter(|battle| battle.winner.is_some() && battle.rout.is_some()).count();
        let counts = [uneven, battles.len(), graded];
        let intervals = [0, 1, 2].map(|parameter| interval(&observations, parameter, top));

        let outline = outline(&observations, intervals[0], top.1);
        let steadied = (0..3).any(|parameter| counts[parameter] > 0 && intervals[parameter][1].is_infinite());
        let mut best = top.0;
        if steadied {
            observations.extend(imaginary_battle());
            best = peak(&observations, None).0;
        }
        let usual = OddsParameters::TABLETOP;
        let assumed = [usual.slope, usual.draw_band, best[1] + usual.rout_edge - usual.draw_band];
        let [slope, draw_band, rout_edge] = [0, 1, 2].map(|parameter| {
            let ([low, high], n) = (intervals[parameter], counts[parameter]);
            let value = if n == 0 { assumed[parameter] } else { best[parameter].clamp(low, high) };
            let value = value.min(OddsParameters::MOST);
            if n == 0 { Fitted::assumed(value) } else { Fitted { value, low, high, n } }
        });
        let defeats = losses::defeats(battles);
        Fit { slope, draw_band, rout_edge, losses: losses::fit(battles, defeats[0]), defeats, outline, steadied }
    }

    /// Each parameter by its key in a `[battle]` table.
    pub fn parameters(&self) -> impl Iterator<Item = (&'static str, Fitted)> + use<> {
        let edges = [("slope", self.slope), ("draw_band", self.draw_band), ("rout_edge", self.rout_edge)];
        edges.into_iter().chain(["winner_loss", "loser_loss", "rout_loss", "draw_loss"].into_iter().zip(self.losses))
    }

    pub fn model(&self) -> OddsParameters {
        let [winner_loss, loser_loss, rout_loss, draw_loss] = self.losses.map(|fitted| fitted.value);
        let [slope, draw_band, rout_edge] = [self.slope, self.draw_band, self.rout_edge].map(|fitted| fitted.value);
        OddsParameters { slope, draw_band, rout_edge, winner_loss, loser_loss, rout_loss, draw_loss }
    }

    /// An army's score at these odds, and the ends of its 95% interval.
    pub fn score(&self, odds: f64) -> [f64; 3] {
        let (model, score) = (self.model(), self.model().score(odds));
        let edges = self.outline.iter().map(|&[slope, draw_band]| {
            OddsParameters { slope, draw_band, rout_edge: model.rout_edge.max(draw_band), ..model }.score(odds)
        });
        [score, edges.clone().fold(score, f64::min), edges.fold(score, f64::max)]
    }

    /// The shares lost that are at their most, and so may fall short of the log's.
    pub fn exhausted_losses(&self) -> impl Iterator<Item = &'static str> {
        self.parameters().skip(3).filter(|(_, fitted)| fitted.n > 0 && fitted.value > 0.999).map(|(key, _)| key)
    }

    /// Side `a`'s score less what the fit expects of it, if that is more than luck would explain.
    pub fn bias_to_first(&self, battles: &[Fought]) -> Option<f64> {
        let model = self.model();
        let surprises = battles.iter().map(|battle| battle.score(Flag::First) - model.score(battle.odds(Flag::First)));
        let (sum, squares) = surprises.fold((0.0, 0.0), |(sum, squares), gap| (sum + gap, squares + gap * gap));
        // A steadied slope expects less of the stronger army than the log shows, whichever side that is.
        let is_held_back = self.slope.n > 0 && self.slope.high.is_infinite();
        (!is_held_back && sum * sum > 1.96 * 1.96 * squares && sum.abs() > 0.02 * battles.len() as f64)
            .then(|| sum / battles.len() as f64)
    }
}

fn observe(battle: &Fought) -> Observation {
    let (above, below) = match (battle.winner, battle.rout) {
        (None, _) => (DRAW_BAND.map(|part| -part), Some(DRAW_BAND)),
        (Some(_), None) => (DRAW_BAND, None),
        (Some(_), Some(false)) => (DRAW_BAND, Some(ROUT_EDGE)),
        (Some(_), Some(true)) => (ROUT_EDGE, None),
    };
    Observation { log_odds: libm::log(battle.odds(battle.winner.unwrap_or(Flag::First))), above, below, weight: 1.0 }
}

/// One battle at 3:2, shared out over the five results as the default model would have it.
fn imaginary_battle() -> impl Iterator<Item = Observation> {
    Fortune::ALL.into_iter().zip(OddsParameters::TABLETOP.chances(1.5)).map(|(fortune, weight)| {
        let (winner, rout) = (fortune.result(Flag::First).winner(), matches!(fortune, Fortune::Rout | Fortune::Routed));
        Observation {
            weight,
            ..observe(&Fought { strengths: [3.0, 2.0], losses: [None; 2], winner, rout: Some(rout) })
        }
    })
}
