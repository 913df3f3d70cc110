//! Deals whole games from a position, guessing afresh each time at whatever it leaves out.

use super::muster::Muster;
use super::{Position, Standing};
use crate::battle::Pools;
use crate::belief::{Army, Chain, Habits, Pack, Trail, revise};
use crate::dice::Dice;
use crate::game::{Front, Game, Guess, Holdings, Luck, Rulebook, Tableau};
use crate::scenario::{Card, CounterSet, Domain, FieldId, Kind, Line, Place, Player, PlayerSet, Scenario, Side};

/// The tries for each counter that a hidden side's arrangement is given to forget where it started.
const SWEEPS: usize = 24;
/// At which cards brought reinforcements. One is enough unless hidden sides compete for cards, or an army is secret.
const MOST_GUESSES: usize = 100;
/// An onlooker's guess at a stack is the mean of this many arrangements.
const ARRANGEMENTS: usize = 64;
/// As [`Guess::doubt`], for a counter that has been seen.
const DOUBT_OF_THE_SEEN: f64 = 0.1;

/// A position with one guess at the scenario's secrets, and at the counters that cards have brought.
pub(crate) struct Setting {
    book: Rulebook,
    /// With hidden sides' counters off the matrix, and only the cards that are known.
    tableau: Tableau,
    /// By player.
    sides: Vec<Unknowns>,
    /// By box, with terrain: the battlefields that it may have.
    pools: Vec<Vec<FieldId>>,
    /// How many cards are left to draw.
    undrawn: usize,
    appearances: Vec<(Player, Front, Guess)>,
}

struct Unknowns {
    /// Present if the side is hidden.
    trail: Option<Trail>,
    in_play: CounterSet,
    cards: usize,
}

impl Position {
    /// Whether settings of it differ in more than their luck, so that a forecast needs many.
    pub fn needs_many_settings(&self, scenario: &Scenario) -> bool {
        self.known_to.is_some_and(|viewer| scenario.has_secrets_from(viewer)) || self.has_hidden_reinforcements()
    }

    fn has_hidden_reinforcements(&self) -> bool {
        self.sides.iter().filter_map(|standing| standing.hidden.as_ref()).any(|hidden| hidden.reinforcements > 0)
    }
}

impl Setting {
    /// `habits` are by player, and may be empty. Of `scenario` it uses only what the position's side may know.
    pub fn new(position: &Position, scenario: &Scenario, habits: &[Habits], dice: &mut Dice) -> Setting {
        Setting::with_guesses(position, scenario, habits, MOST_GUESSES, dice)
    }

    /// With the cards that every setting falls back on. So if this one has no [misfits](Self::misfits), none has.
    pub(super) fn of_last_resort(position: &Position, scenario: &Scenario) -> Setting {
        Setting::with_guesses(position, scenario, &[], 0, &mut Dice::seeded(0))
    }

    fn with_guesses(
        position: &Position,
        scenario: &Scenario,
        habits: &[Habits],
        guesses: usize,
        dice: &mut Dice,
    ) -> Setting {
        let mut scenario =
            position.known_to.map_or_else(|| scenario.clone(), |viewer| scenario.imagined_by(viewer, dice));
        let names = scenario.card_names();
        let is_imagined = |(side, standing): &(&mut Side, &Standing)| side.secret_army && standing.hidden.is_some();
        for (side, standing) in scenario.sides.iter_mut().zip(&position.sides).filter(is_imagined) {
            allow_for_new_fleets(side, standing);
        }
        let (musters, mut deck) = muster(position, &scenario, guesses, dice);
        for ((side, _), muster) in
            scenario.sides.iter_mut().zip(&position.sides).zip(&musters).filter(|it| is_imagined(&it.0))
        {
            revise(side, &muster.glimpses(), dice);
        }
        let every_card: Vec<usize> = (0..names.len()).collect();

        let book = Rulebook::new(&scenario);
        let (mut holdings, mut sides, mut appearances, mut shortages) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for ((player, standing), muster) in scenario.players().zip(&position.sides).zip(&musters) {
            let side = scenario.side(player);
            let trail = standing.hidden.as_ref().map(|_| {
                let mut trail = muster.trail(&book, player);
                habits.get(player.index()).into_iter().for_each(|habits| habits.weigh(&mut trail, side));
                trail
            });
            sides.push(Unknowns { trail, in_play: muster.in_play(), cards: standing.cards_held() });
            holdings.push(Holdings {
                pieces: muster.pieces(side),
                left: Vec::new(),
                cards: standing.cards.iter().filter_map(|name| take(&mut deck, &names, name)).collect(),
                replacements: replacements(standing, side, position.turn),
            });
            let card = |name| names.iter().position(|known| known == name);
            shortages
                .extend(standing.shortages.iter().filter_map(|(column, name)| Some((player, *column, card(name)?))));
            let seen = standing.as_seen(&side.forces);
            let outside = standing
                .hidden
                .is_none()
                .then(|| Muster::new(&scenario, side, &seen, position.turn, [&every_card, &[]], dice));
            appearances.extend(appear(&book, player, outside.as_ref().unwrap_or(muster), dice));
        }

        let (pools, fields) = battlefields(position, &scenario);
        let coalition = |(side, standing): (&Side, &Standing)| standing.coalition(side);
        let tableau = Tableau {
            turn: position.turn,
            at_orders: position.at_orders,
            points: position.points(),
            coalitions: scenario.sides.iter().zip(&position.sides).map(coalition).collect(),
            holdings,
            seen: musters.iter().map(Muster::seen).collect(),
            deck,
            shortages,
            fields,
        };
        let undrawn = names.len().saturating_sub(position.draws() * sides.len());
        Setting { book, tableau, sides, pools, undrawn, appearances }
    }

    /// The scenario that its games are of.
    pub fn scenario(&self) -> &Scenario {
        self.book.scenario()
    }

    /// The hidden sides whose counters can't be arranged as the position says.
    pub(super) fn misfits(&self) -> Vec<Player> {
        let misfit = |&player: &Player| {
            let trail = self.sides[player.index()].trail.as_ref();
            trail.is_some_and(|trail| !arrange(&self.book, player, trail, &mut Dice::seeded(0)).is_consistent())
        };
        self.scenario().players().filter(misfit).collect()
    }

    pub fn deal(&self, luck: Luck) -> Game<'_> {
        let (mut tableau, dice) = (self.tableau.clone(), &mut luck.world.named("position").dice());
        let mut pack = Pack::of(&self.scenario().deck, std::mem::take(&mut tableau.deck));
        for ((player, unknowns), holdings) in self.scenario().players().zip(&self.sides).zip(&mut tableau.holdings) {
            if let Some(trail) = &unknowns.trail {
                let mut chain = arrange(&self.book, player, trail, dice);
                chain.wander(SWEEPS, dice);
                holdings.pieces.iter_mut().zip(chain.places()).for_each(|(piece, place)| piece.place = place);
            }
            for counter in unknowns.in_play.iter() {
                let piece = &mut holdings.pieces[counter.index()];
                piece.figures = piece.place.map_or(Pools::default(), |_| piece.figures);
            }
            let cards = &mut holdings.cards;
            cards.extend((cards.len()..unknowns.cards).map_while(|_| pack.take(Card::may_be_held, dice)));
        }
        pack.thin_to(self.undrawn, dice);
        tableau.deck = pack.into_deck();
        for ((field, _), pool) in tableau.fields.iter_mut().zip(&self.pools) {
            *field = pool[dice.below(pool.len())];
        }
        Game::from_tableau(&self.book, &tableau, &self.appearances, luck)
    }
}

/// The cards that are still to be accounted for, and those that were played by nobody in particular. Neither has any that
/// raised a listed counter.
fn sort_out_cards(position: &Position, scenario: &Scenario) -> (Vec<usize>, Vec<usize>) {
    let (names, mut raising, mut played) = (scenario.card_names(), Vec::new(), Vec::new());
    let (mut deck, mut unseen): (Vec<usize>, Vec<&String>) = ((0..names.len()).collect(), Vec::new());
    for (side, standing) in scenario.sides.iter().zip(&position.sides) {
        let forces = standing.counters.iter().chain(&standing.lost).filter_map(|listed| listed.force);
        let mut own: Vec<usize> = forces.filter_map(|force| side.forces[force].raised_by).collect();
        deck.retain(|card| !own.contains(card));
        unseen.extend(standing.played.iter().filter(|name| take(&mut own, &names, name).is_none()));
        raising.extend(own);
    }
    for name in unseen {
        take(&mut deck, &names, name);
    }
    for name in &position.played {
        if take(&mut raising, &names, name).is_none() {
            played.extend(take(&mut deck, &names, name));
        }
    }
    (deck, played)
}

/// Takes out the first of some cards that has this name. `names` are those of the whole deck.
fn take(cards: &mut Vec<usize>, names: &[String], name: &str) -> Option<usize> {
    cards.iter().position(|&card| names[card] == name).map(|at| cards.remove(at))
}

/// Musters every side, and gives the cards that are then still to be accounted for. If so many `guesses` fail to fit, it
/// goes on with dice that are always the same.
fn muster<'a>(
    position: &'a Position,
    scenario: &Scenario,
    guesses: usize,
    dice: &mut Dice,
) -> (Vec<Muster<'a>>, Vec<usize>) {
    let (cards, sides) = (sort_out_cards(position, scenario), || scenario.sides.iter().zip(&position.sides));
    let guess = |dice: &mut Dice| {
        let (mut deck, mut played) = cards.clone();
        let muster = |(side, standing)| {
            let muster = Muster::new(scenario, side, standing, position.turn, [&deck, &played], dice);
            let used = muster.cards_used(side);
            [&mut deck, &mut played].into_iter().for_each(|cards| cards.retain(|card| !used.contains(card)));
            muster
        };
        (sides().map(muster).collect(), deck)
    };
    if !position.has_hidden_reinforcements() || position.is_over(scenario) {
        return guess(dice);
    }
    let fits = |(musters, _): &(Vec<Muster>, _)| {
        sides().zip(musters).all(|((side, standing), muster)| standing.hidden.is_none() || muster.fits(scenario, side))
    };
    let fitting = |guesses, dice: &mut Dice| (0..guesses).map(|_| guess(dice)).find(fits);
    let fixed = &mut Dice::seeded(0);
    fitting(guesses, dice).or_else(|| fitting(MOST_GUESSES, fixed)).unwrap_or_else(|| guess(fixed))
}

/// Cards are imagined to bring troops. More naval backs than were set up show that they bring this army fleets.
fn allow_for_new_fleets(side: &mut Side, standing: &Standing) {
    let at_sea = standing.backs().into_iter().filter(|(front, _)| front.domain == Domain::Naval);
    if at_sea.map(|(_, backs)| backs).sum::<usize>() > side.backs(Domain::Naval) {
        side.forces.iter_mut().filter(|force| force.raised_by.is_some()).for_each(|force| force.domain = Domain::Naval);
    }
}

fn arrange<'a>(book: &'a Rulebook, player: Player, trail: &'a Trail, dice: &mut Dice) -> Chain<'a> {
    let mut chain = Chain::new(Army::new(book, player), trail, dice);
    chain.mend(dice);
    chain
}

/// A hidden side that has had the chance to spend its pool is taken to have spent half, or all if it is still short.
fn replacements(standing: &Standing, side: &Side, turn: Line) -> u32 {
    let Some(pool) = side.replacements else { return 0 };
    let is_short =
        |listed: &super::Listed| listed.force.is_some_and(|force| listed.figures != side.forces[force].figures);
    standing.replacements.unwrap_or(match standing.hidden {
        Some(_) if pool.from < turn && standing.counters.iter().any(is_short) => 0,
        Some(_) if pool.from < turn => pool.figures / 2,
        _ => pool.figures,
    })
}

/// For each box, what its battlefield may be; and one of those, with who knows it.
fn battlefields(position: &Position, scenario: &Scenario) -> (Vec<Vec<FieldId>>, Vec<(FieldId, PlayerSet)>) {
    let pools = scenario.terrain.iter().flat_map(|terrain| &terrain.boxes);
    let battlefield = |((place, given), pool): ((Place, &Option<FieldId>), &Vec<FieldId>)| {
        let told = position.known_to.is_some_and(|viewer| given.is_some() && !scenario.sees_ground(viewer, place));
        let sees = |&player: &Player| told || position.revealed.contains(&place) || scenario.sees_ground(player, place);
        let pool = given.map_or_else(|| pool.clone(), |given| vec![given]);
        let first = pool[0];
        (pool, (first, scenario.players().filter(sees).collect()))
    };
    scenario.matrix.places().zip(&position.fields).zip(pools).map(battlefield).unzip()
}

/// What an onlooker who knows nothing of a side's habits would guess of each of its stacks.
fn appear(book: &Rulebook, player: Player, muster: &Muster, dice: &mut Dice) -> Vec<(Player, Front, Guess)> {
    let (side, trail) = (book.scenario().side(player), muster.trail(book, player));
    let (pieces, seen) = (muster.pieces(side), muster.seen());
    let mut stacks: Vec<_> = muster
        .backs()
        .into_iter()
        .map(|(front, backs)| (player, front, Guess { counters: backs as u32, ..Guess::default() }))
        .collect();
    let unseen = [Domain::Ground, Domain::Naval].map(|domain| Guess::at_secret_counter(book.scenario(), side, domain));
    let (mut chain, share) = (arrange(book, player, &trail, dice), 1.0 / ARRANGEMENTS as f64);
    for _ in 0..ARRANGEMENTS {
        chain.wander(2, dice);
        for (counter, place) in side.counter_ids().zip(chain.places()) {
            let (force, piece) = (side.force_of(counter), pieces[counter.index()]);
            let stack =
                stacks.iter_mut().find(|(_, front, _)| (Some(front.place), front.domain) == (place, force.domain));
            if let Some((.., estimate)) = stack {
                let (combat, strength) = match unseen[force.domain as usize] {
                    Guess { combat, strength, .. } if side.secret_army && !seen.contains(counter) => (combat, strength),
                    _ => (f64::from(force.kind == Kind::Combat), f64::from(piece.figures.total()) * piece.quality),
                };
                estimate.combat += share * combat;
                estimate.strength += share * strength;
                estimate.doubt += share * if seen.contains(counter) { DOUBT_OF_THE_SEEN } else { 1.0 };
            }
        }
    }
    stacks
}
