//! Campaigns whose result nothing can change any more.

use super::dealer::Dealer;
use crate::game::{BoxResult, Front, Game, Luck};
use crate::position::Position;
use crate::scenario::{Place, Player, PlayerSet, Points, Scenario};
use crate::sim::Measure;
use crate::stats::Estimate;
use crate::study::Measured;
use std::ops::Add;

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
        if game.is_over() && (known > Known::Result || scenario.is_won_on(&position.points())) {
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
    if scenario.rules.diplomacy.is_some() {
        return None;
    }
    let (view, victory, names) = (game.view(Player::new(0)), &scenario.victory, scenario.card_names());
    let most = |place: Place| {
        let fronts = if scenario.matrix.is_shared(place.column) { 2 } else { 1 };
        let worth = [BoxResult::Rout, BoxResult::Unopposed]
            .map(|result| view.worth(Front { place, ..Front::default() }, result));
        Points::from_halves(fronts * worth[0].max(worth[1]).halves())
    };
    let places = scenario.matrix.places().filter(|place| place.line >= position.turn);
    let left = places.map(most).fold(Points::ZERO, Add::add);
    scenario.players().find(|leader| {
        let [own, other] = [leader.index(), 1 - leader.index()].map(|side| &position.sides[side]);
        let held = own.cards.iter().filter_map(|held| names.iter().position(|name| name == held));
        let secret = held.map(|card| scenario.deck[card].secret_points()).fold(Points::ZERO, Add::add);
        // Secret points count only at the end, so they can't stop the other from reaching the target first.
        let open = other.points + left;
        let (least, theirs) = (own.points + secret, open + scenario.secret_points() - secret);
        (open < victory.target || open <= own.points)
            && least > theirs
            && (least - theirs >= victory.margin || least >= victory.target)
    })
}
