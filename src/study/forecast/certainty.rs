//! Campaigns whose result nothing can change any more.

use super::dealer::Dealer;
use crate::game::{BoxResult, Front, Game, Luck};
use crate::position::Position;
use crate::scenario::{Place, Player, PlayerSet, Points, Scenario};
use crate::sim::Measure;
use crate::stats::Estimate;
use crate::study::Measured;

#[derive(Clone, Copy)]
pub(super) struct Certainty {
    pub winners: PlayerSet,
    known: Known,
    is_over: bool,
}

/// What is beyond doubt. Each takes in those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Known {
    Result,
    Points,
    Everything,
}

impl Certainty {
    /// There is one if the campaign is over, or if one of two sides would win even if the other took every point left.
    pub fn of(dealer: &Dealer) -> Option<Self> {
        let (scenario, position, setting) = (dealer.scenario, &dealer.position, dealer.setting(0));
        let game = setting.deal(Luck::default());
        let known = match position.known_to {
            None => Known::Everything,
            Some(_) if scenario.secret_points() == Points::ZERO => Known::Points,
            Some(_) => Known::Result,
        };
        if game.is_over() && (known > Known::Result || position.is_won_on_points(scenario)) {
            return Some(Certainty { winners: game.winners(), known, is_over: true });
        }
        let leader = out_of_reach(scenario, position, &game)?;
        Some(Certainty { winners: PlayerSet::of(leader), known: Known::Result, is_over: false })
    }

    /// Takes the doubt out of the figures that it settles.
    pub fn impose(self, measured: &mut Measured) {
        let winners = self.winners;
        for figure in &mut measured.figures {
            let won = figure.metric.side.is_some_and(|side| winners.contains(side));
            let value = match figure.metric.measure {
                Measure::Score => f64::from(won) / winners.len() as f64,
                Measure::WinRate => f64::from(won && winners.len() == 1),
                Measure::DrawRate => f64::from(winners.len() > 1),
                Measure::VictoryPoints if self.known >= Known::Points => figure.estimate.value,
                // Counters that had no line left to move to are not in the position, and yet were not lost.
                Measure::Losses if self.is_over => {
                    figure.estimate = Estimate::exact(f64::NAN, 0);
                    continue;
                }
                _ if self.known == Known::Everything && !figure.estimate.value.is_nan() => figure.estimate.value,
                _ => continue,
            };
            debug_assert!((figure.estimate.value - value).abs() < 1e-9, "{figure:?} is not certain");
            figure.estimate = Estimate::exact(value, figure.estimate.n);
        }
    }
}

/// The one of two sides that can't be caught.
fn out_of_reach(scenario: &Scenario, position: &Position, game: &Game) -> Option<Player> {
    let points = |player: Player| position.sides[player.index()].points;
    let leader =
        scenario.players().max_by_key(|&player| points(player)).filter(|_| scenario.rules.diplomacy.is_none())?;
    let (view, trailer) = (game.view(leader), scenario.players().find(|&player| player != leader)?);
    let places = scenario.matrix.places().filter(|place| place.line >= position.turn);
    let most = |place: Place| {
        let fronts = if scenario.matrix.is_shared(place.column) { 2 } else { 1 };
        let worth = [BoxResult::Rout, BoxResult::Unopposed]
            .map(|result| view.worth(Front { place, ..Front::default() }, result));
        Points::from_halves(fronts * worth[0].max(worth[1]).halves())
    };
    let lead = points(leader) - points(trailer) - scenario.secret_points();
    let lead = places.map(most).fold(lead, |lead, lost| lead - lost);
    (lead > Points::ZERO && lead >= scenario.victory.margin).then_some(leader)
}
