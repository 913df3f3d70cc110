//! When to switch sides, and whom to bribe [5.8.2].
//!
//! Only first place counts, and allies score alike. So joining the leaders is no use to a player who trails them, while
//! a leader can gain by leaving its ally behind. Each line-up is judged by the chance that it gives of coming first.

use super::coming_fronts;
use crate::dice::Dice;
use crate::game::{BoxResult, Front, Gift, View};
use crate::scenario::{Card, Column, MAX_PLAYERS, Place, Player, PlayerSet};

/// The gain in that chance below which a player stays loyal.
const LOYALTY: f64 = 0.15;
/// What a gift counts for when its receiver picks a side. Promises don't bind, but a bribe sways a waverer.
const GOODWILL: f64 = 0.1;
/// The most that a whim moves that choice either way.
const FICKLENESS: f64 = 0.04;
/// How far, in points, the gap between two players may stray from its forecast: at the least, and for each turn that
/// they have left as enemies.
const LEAST_SPREAD: f64 = 1.0;
const SPREAD_A_TURN: f64 = 1.0;
/// The secret points that a card in another's hand is taken for.
const HELD_CARD: f64 = 0.5;

/// Who has what on one front of each column, as far as the player can tell.
struct Theatre {
    present: PlayerSet,
    strength: [f64; MAX_PLAYERS],
    total: f64,
    /// The points for every box left in the column, if each is won so.
    withdrawal: f64,
    unopposed: f64,
}

struct Prospects<'a> {
    view: &'a View<'a>,
    theatres: Vec<Theatre>,
    everyone: PlayerSet,
    /// The player's coalition as it stands.
    friends: PlayerSet,
    /// By player, with secret points as far as they are known.
    points: [f64; MAX_PLAYERS],
    /// The points to expect at the end if nobody switches.
    loyal: [f64; MAX_PLAYERS],
}

pub(super) fn switches(view: &View, dice: &mut Dice) -> bool {
    Prospects::of(view).temptation(view.player()) > FICKLENESS * (2.0 * dice.uniform() - 1.0)
}

/// One gift a turn at most, to the waverer whose choice matters most to the giver.
pub(super) fn gift(view: &View, gifts: &[Gift]) -> u32 {
    let giver = view.player();
    if view.gifts().iter().any(|gift| gift.0 == giver) || view.rules().diplomacy.is_none_or(|rule| !rule.switching) {
        return 0;
    }
    let prospects = Prospects::of(view);
    if prospects.temptation(giver) > 0.0 {
        return 0;
    }
    // A player may be offered a point and several cards.
    let mut temptations = [None; MAX_PLAYERS];
    let mut worth = |to: Player, points| {
        let temptation = *temptations[to.index()].get_or_insert_with(|| prospects.temptation(to));
        prospects.worth_of_bribe(to, temptation, points)
    };
    super::best(gifts.iter().map(|&gift| match gift {
        Gift::Point(to) => worth(to, 1.0),
        Gift::Card(to, card) => worth(to, secret_points(card)),
        Gift::Nothing => 0.0,
    }))
}

fn secret_points(card: Card) -> f64 {
    card.secret_points().into()
}

impl<'a> Prospects<'a> {
    fn of(view: &'a View<'a>) -> Self {
        let friends = view.allies() | PlayerSet::of(view.player());
        let everyone = friends | view.enemies();
        let mut points = [0.0; MAX_PLAYERS];
        for player in everyone.iter() {
            let own = || view.cards().map(secret_points).sum();
            let secret = if player == view.player() { own() } else { HELD_CARD * view.cards_held_by(player) as f64 };
            points[player.index()] = f64::from(view.points(player)) + secret;
        }
        let mut theatres = Vec::new();
        for (column, &domain) in (0..view.columns()).flat_map(|at| view.domains().iter().map(move |kind| (at, kind))) {
            let fronts =
                (view.line().index()..view.turns()).map(|line| Front { place: Place::new(line, column), domain });
            let all = |result| fronts.clone().map(|front| f64::from(view.worth(front, result))).sum();
            let (withdrawal, unopposed) = (all(BoxResult::Withdrawal), all(BoxResult::Unopposed));
            let mut theatre =
                Theatre { present: PlayerSet::EMPTY, strength: [0.0; _], total: 0.0, withdrawal, unopposed };
            for front in coming_fronts(view, Column::new(column), domain) {
                for player in everyone.iter().filter(|&player| view.count(front, player) > 0) {
                    theatre.present |= PlayerSet::of(player);
                    theatre.strength[player.index()] += match player == view.player() {
                        true => view.strength(view.counters(front)),
                        false => view.estimate_for(player, front).strength,
                    };
                }
            }
            theatre.total = theatre.strength_of(theatre.present);
            theatres.push(theatre);
        }
        let prospects = Prospects { view, theatres, everyone, friends, points, loyal: points };
        Prospects { loyal: prospects.forecast(None, points), ..prospects }
    }

    /// How much a player would gain by switching, less what holds it back.
    fn temptation(&self, player: Player) -> f64 {
        let givers = self.view.gifts().iter().filter(|gift| gift.1 == player).map(|gift| gift.0);
        let pull = |giver| if self.friends.contains(giver) == self.friends.contains(player) { -1.0 } else { 1.0 };
        let goodwill = GOODWILL * givers.collect::<PlayerSet>().iter().map(pull).sum::<f64>();
        self.chance_as_scored(player, Some(player)) - self.chance_as_scored(player, None) - LOYALTY + goodwill
    }

    /// What the player gains if a gift worth these points tips the receiver, and less than nothing if it wouldn't.
    fn worth_of_bribe(&self, to: Player, temptation: f64, worth: f64) -> f64 {
        let (giver, is_friend) = (self.view.player(), self.friends.contains(to));
        let leaning_away = if is_friend { temptation } else { -temptation };
        if f64::from(self.view.points(to)) < self.switch_cost() || !(0.0..GOODWILL).contains(&leaning_away) {
            return -1.0;
        }
        let mut paid = self.points;
        paid[giver.index()] -= worth;
        paid[to.index()] += worth;
        let (bribed, unbribed) = if is_friend { (None, Some(to)) } else { (Some(to), None) };
        self.chance(giver, bribed, paid) - self.chance_as_scored(giver, unbribed) - LOYALTY
    }

    fn switch_cost(&self) -> f64 {
        self.view.rules().diplomacy.map_or(0.0, |rule| rule.switch_cost.into())
    }

    /// A player's chance to come first, from these points, if `turncoat` switches.
    fn chance(&self, player: Player, turncoat: Option<Player>, points: [f64; MAX_PLAYERS]) -> f64 {
        self.chance_with(player, self.friends_after(turncoat), &self.forecast(turncoat, points))
    }

    /// The same from the points as they stand.
    fn chance_as_scored(&self, player: Player, turncoat: Option<Player>) -> f64 {
        match turncoat {
            None => self.chance_with(player, self.friends, &self.loyal),
            Some(_) => self.chance(player, turncoat, self.points),
        }
    }

    fn friends_after(&self, turncoat: Option<Player>) -> PlayerSet {
        let turned = turncoat.map_or(PlayerSet::EMPTY, PlayerSet::of);
        (self.friends - turned) | (turned - self.friends)
    }

    /// The points to expect at the end, from these, if `turncoat` switches.
    fn forecast(&self, turncoat: Option<Player>, mut points: [f64; MAX_PLAYERS]) -> [f64; MAX_PLAYERS] {
        let friends = self.friends_after(turncoat);
        turncoat.into_iter().for_each(|turncoat| points[turncoat.index()] -= self.switch_cost());
        for coalition in [friends, self.everyone - friends] {
            for theatre in self.theatres.iter().filter(|theatre| theatre.present.meets(coalition)) {
                let earned = theatre.yield_to(coalition);
                (coalition & theatre.present).iter().for_each(|member| points[member.index()] += earned);
            }
        }
        points
    }

    /// A player's chance to come first, if `friends` are one coalition and these points are expected.
    fn chance_with(&self, player: Player, friends: PlayerSet, points: &[f64; MAX_PLAYERS]) -> f64 {
        let turns_left = (self.view.turns() - self.view.line().index()) as f64;
        let ahead_of = |rival: Player, spread: f64| {
            let gap = (points[player.index()] - points[rival.index()]) / spread;
            0.5 + 0.5 * gap / (1.0 + gap * gap).sqrt()
        };
        // The enemies' fortunes rise and fall together, so only the best placed of them counts.
        let own = if friends.contains(player) { friends } else { self.everyone - friends };
        let enemies =
            (self.everyone - own).iter().map(|enemy| ahead_of(enemy, LEAST_SPREAD + SPREAD_A_TURN * turns_left));
        let allies = (own - PlayerSet::of(player)).iter().map(|ally| ahead_of(ally, LEAST_SPREAD));
        enemies.fold(1.0, f64::min) * allies.product::<f64>()
    }
}

impl Theatre {
    fn strength_of(&self, players: PlayerSet) -> f64 {
        players.iter().map(|player| self.strength[player.index()]).sum()
    }

    /// The points that a coalition's members here can expect.
    fn yield_to(&self, coalition: PlayerSet) -> f64 {
        if (self.present - coalition).is_empty() {
            return self.unopposed;
        }
        let share = (self.strength_of(coalition & self.present) + 1.0) / (self.total + 2.0);
        self.withdrawal * (0.65 + 3.0 * (share - 0.5)).clamp(0.1, 1.2)
    }
}
