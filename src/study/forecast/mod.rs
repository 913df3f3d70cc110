//! We are on turn 5: who is winning, and what should I order?

mod advice;
mod battles;
mod certainty;
mod dealer;
mod mix;
mod plans;
mod script;
#[cfg(test)]
mod tests;

pub(crate) use advice::{Action, Advice, Decision, Question};
pub(crate) use battles::{BattleWorth, Fortune};
pub(crate) use mix::FACES;

use super::{Cast, Lab, Lapse, Measured, Plan};
use crate::position::Position;
use crate::scenario::{Player, PlayerSet, Scenario};
use crate::sim::{Halt, Summary, Tally};
use battles::Battles;
use certainty::Certainty;
use dealer::{Counts, Dealer};

const CAMPAIGNS: u64 = 20_000;
const QUICK_CAMPAIGNS: u64 = 2_000;

pub(crate) struct Forecast {
    pub cast: Cast,
    pub lapse: Option<Lapse>,
    pub measured: Measured,
    /// Who comes first, if nothing can change that any more.
    pub certain: Option<PlayerSet>,
    pub battles: Vec<BattleWorth>,
    pub advice: Vec<Advice>,
}

/// Each of the `advised` is told what to do from its own knowledge alone.
pub(crate) fn forecast(
    lab: &Lab,
    scenario: &Scenario,
    position: &Position,
    advised: &[Player],
) -> Result<Forecast, Halt> {
    let plan = lab.plan(Plan::fixed(if lab.quick { QUICK_CAMPAIGNS } else { CAMPAIGNS }));
    let dealer = Dealer::new(lab, scenario, position.clone(), "forecast")?;
    let reader = if let [only] = advised { Some(*only) } else { position.known_to };
    let (battles, blank) = (Battles::in_position(scenario, position, reader), Summary::new(scenario));
    let mut fought = Counts::default();
    let mut measured = lab.measure_by(&dealer.cast, plan, |campaigns, summary| {
        dealer.deal(
            campaigns,
            |deal, (summaries, fought): &mut (Vec<Summary>, Counts)| {
                let game = deal.play_on()?;
                summaries.resize(summaries.len().max(deal.training + 1), blank.clone());
                summaries[deal.training].record(deal.campaign, &[game.outcome()]);
                battles.try_out(deal, &game, fought)
            },
            |(summaries, more)| {
                summaries.iter().enumerate().for_each(|(training, counts)| summary.absorb(training, counts));
                fought.merge(&more);
            },
        )
    })?;
    let certainty = Certainty::of(&dealer);
    certainty.inspect(|certainty| certainty.impose(&mut measured));
    let certain = certainty.map(|certainty| certainty.winners);
    let lapse = if certain.is_some() { None } else { lab.lapse(&dealer.cast)? };

    let advise = |&side: &Player| {
        lab.stage(format!("Advice for {}", scenario.side(side).name));
        let dealer = Dealer::new(lab, scenario, position.known_to(scenario, side), "advice")?;
        advice::advise(&dealer, side, plan.likely().div_ceil(2))
    };
    let advice = advised.iter().map(advise).collect::<Result<_, _>>()?;
    Ok(Forecast { measured, certain, lapse, battles: battles.worths(&fought), advice, cast: dealer.cast })
}
