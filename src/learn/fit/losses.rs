//! The base shares lost: for each, the one at which the model loses what the log did on average.

use super::likelihood::boundary;
use super::{Fitted, Fought};
use crate::battle::{Flag, OddsParameters};
use crate::stats::Confidence;

/// `winner_loss`, `loser_loss`, `rout_loss` and `draw_loss`. `graded` is how many [`defeats`] are known to be routs or not.
pub(super) fn fit(battles: &[Fought], graded: usize) -> [Fitted; 4] {
    let usual = OddsParameters::TABLETOP;
    let lost = |battle: &Fought, army: Flag| battle.winner == Some(army.enemy());
    // A log that doesn't tell routs from other defeats has one share for both.
    let routed = |battle: &Fought, wanted| graded == 0 || battle.rout == Some(wanted);
    let winner = base(battles, 0.5, usual.winner_loss, |battle, army| battle.winner == Some(army));
    let loser = base(battles, 1.0, usual.loser_loss, |battle, army| lost(battle, army) && routed(battle, false));
    let usual_rout = usual.rout_loss.max(loser.value);
    let rout = base(battles, 1.0, usual_rout, |battle, army| lost(battle, army) && routed(battle, true));
    [winner, loser, rout, base(battles, 0.5, usual.draw_loss, |battle, _| battle.winner.is_none())]
}

/// Of the defeats whose losses are given: how many are known to be routs or not, and how many may be either.
pub(super) fn defeats(battles: &[Fought]) -> [usize; 2] {
    let counted =
        |battle: &&Fought| battle.winner.is_some_and(|winner| battle.losses[winner.enemy().index()].is_some());
    [true, false].map(|known| battles.iter().filter(counted).filter(|battle| battle.rout.is_some() == known).count())
}

fn base(battles: &[Fought], cap: f64, usual: f64, counts: impl Fn(&Fought, Flag) -> bool) -> Fitted {
    // The two armies of a drawn battle are one case, since a fight is often bloody or light for both.
    let armies = |battle: &Fought| -> Vec<(f64, f64)> {
        let seen = |army: Flag| Some((battle.losses[army.index()]?, battle.odds(army.enemy()).sqrt()));
        Flag::BOTH.into_iter().filter(|&army| counts(battle, army)).filter_map(seen).collect()
    };
    let seen: Vec<_> = battles.iter().map(armies).filter(|armies| !armies.is_empty()).collect();
    let n = seen.len();
    if n == 0 {
        return Fitted::assumed(usual);
    }
    let excess = |base: f64| {
        let of_army = move |(share, pressure): &(f64, f64)| share - (base * pressure).min(cap);
        seen.iter().map(move |armies| armies.iter().map(of_army).sum::<f64>())
    };
    // The least base that leaves no more than this much of the log's losses unexplained.
    let explaining = |left: f64| boundary(0.0, 1.0, |base| excess(base).sum::<f64>() > left);
    let value = explaining(0.0);
    let scatter: f64 = excess(value).map(|excess| excess * excess).sum();
    let margin = Confidence::USUAL.multiplier(n as u64 - 1) * (scatter * n as f64 / (n - 1).max(1) as f64).sqrt();
    let [low, high] = if n == 1 { [0.0, 1.0] } else { [explaining(margin), explaining(-margin)] };
    Fitted { value, low, high, n }
}
