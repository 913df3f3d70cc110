//! Worlds are sampled at the decisions of real campaigns, and held against the truth.

use super::reading::read;
use super::rivals::threaded;
use super::{Army, Chain, Habits, Imagination, Trail};
use crate::commander::tests::scenarios::random_scenario;
use crate::commander::{Spec, Table, trained};
use crate::dice::Dice;
use crate::game::{
    Attention, BoxResult, Event, Foul, Front, Game, Luck, Moves, Order, Question, Rulebook, Seats, View,
};
use crate::scenario::{Card, CounterSet, Domain, Kind, Line, Place, Player, PlayerSet, Scenario};
use std::sync::Arc;

fn table(scenario: &Scenario, commander: &str) -> Table {
    let recruiter = commander.parse::<Spec>().unwrap().recruiter(None).unwrap();
    Table::new(scenario.players().map(|seat| recruiter.recruit(scenario, seat, 0).unwrap()).collect())
}

/// The built-in scenarios, and so many with random mixes of every rule.
fn scenarios(random: u64) -> impl Iterator<Item = Scenario> {
    Scenario::built_in_names().map(|name| Scenario::built_in(name).unwrap()).chain((0..random).map(random_scenario))
}

/// Shows each decision, as text, to `watch` before the table makes it.
struct Watched<F> {
    table: Table,
    watch: F,
}

impl<F: FnMut(&View, String) -> Result<(), Foul>> Seats for Watched<F> {
    fn attention(&self, _: Player) -> Attention {
        Attention::FULL
    }

    fn deploy(&mut self, view: &View, moves: &mut Moves, dice: &mut Dice) -> Result<(), Foul> {
        (self.watch)(view, format!("{:?}", (moves.from(), moves.hand(), moves.routes().collect::<Vec<_>>())))?;
        self.table.deploy(view, moves, dice)
    }

    fn order(&mut self, view: &View, front: Front, dice: &mut Dice) -> Result<Order, Foul> {
        (self.watch)(view, format!("{front:?}"))?;
        self.table.order(view, front, dice)
    }

    fn answer(&mut self, view: &View, question: &Question, dice: &mut Dice) -> Result<u32, Foul> {
        let asked = match question {
            // These depend on the counters of allies, and on the pursuers of a secret army.
            Question::Scouts { front, .. } | Question::Pursuit { front, .. } => format!("{front:?}"),
            _ => format!("{question:?}"),
        };
        (self.watch)(view, asked)?;
        self.table.answer(view, question, dice)
    }
}

/// What a player sees of the table, apart from the record.
fn sight(view: &View) -> String {
    let others = view.allies() | view.enemies();
    let fronts =
        view.matrix().places().flat_map(|place| view.domains().iter().map(move |&domain| Front { place, domain }));
    let look = |front| {
        let counts: Vec<usize> = others.iter().map(|other| view.count(front, other)).collect();
        let turned_up: Vec<_> = view.turned_up(front).iter().map(|face| (face.kind, face.force)).collect();
        (view.counters(front), view.strength(view.counters(front)), counts, turned_up, view.ground(front))
    };
    let others: Vec<_> = others.iter().map(|other| (view.points(other), view.cards_held_by(other))).collect();
    format!("{:?}", (fronts.map(look).collect::<Vec<_>>(), others, view.cards().collect::<Vec<_>>()))
}

/// The steps of each counter that doesn't fit them.
fn misfits(chain: &Chain) -> String {
    let steps = |counter| chain.steps_of(counter).map(|step| format!("  {:?}\n", chain.trail.steps[step].act));
    let misfits = chain.marchers().filter(|marcher| marcher.faults > 0);
    misfits.map(|marcher| format!("{marcher:?}\n{}", steps(marcher.counter).collect::<String>())).collect()
}

#[test]
fn the_truth_fits_every_trail_and_leaves_each_counter_as_it_is() {
    for (number, scenario) in (0..).zip(scenarios(200)).filter(|(_, it)| it.sides.iter().all(|side| !side.secret_army))
    {
        let book = Rulebook::new(&scenario);
        let mut game = Game::new(&book);
        game.keep_events();
        game.reset(Luck::new(1, number));
        table(&scenario, "random").play_until(&mut game, Line::new(scenario.matrix.turns - 1)).unwrap();
        for player in scenario.players().filter(|_| !game.is_over()) {
            let trail = &read(&book, &game.view(player), game.events(), PlayerSet::of(player)).trails[0];
            let chain = Chain::new(Army::new(&book, player), trail, &mut Dice::seeded(1));
            assert!(chain.is_consistent(), "{}\n{}", misfits(&chain), scenario.to_toml());
            let unseen_changes = !scenario.deck.is_empty() || scenario.side(player).replacements.is_some();
            for (marcher, piece) in chain.marchers().zip(game.holdings(player).pieces) {
                assert_eq!(marcher.piece.place, piece.place, "{}", scenario.to_toml());
                assert!(unseen_changes || marcher.piece.figures == piece.figures, "{}", scenario.to_toml());
            }
        }
    }
}

#[test]
fn a_sampled_world_shows_the_same_and_asks_the_same_and_can_be_played_out() {
    // Where every army list is open, and where one must be guessed as well.
    let (mut sampled, mut inconsistent) = ([0; 2], [0; 2]);
    for (number, scenario) in (0..).zip(scenarios(100)) {
        let secret = usize::from(scenario.sides.iter().any(|side| side.secret_army));
        let (book, mut dice) = (Rulebook::new(&scenario), Dice::seeded(number));
        let imaginations: Vec<_> = scenario.players().map(|player| Imagination::new(&scenario, player)).collect();
        let watch = |view: &View, asked: String| {
            if !dice.chance(0.08) {
                return Ok(());
            }
            let worlds = imaginations[view.player().index()].worlds(view, 1, &mut dice);
            sampled[secret] += 1;
            inconsistent[secret] += usize::from(!worlds.consistent);
            let mut world = worlds.games(view).next().unwrap();
            let shown = sight(&world.view(view.player()));
            assert!(!worlds.consistent || shown == sight(view), "{shown}\n{}\n{}", sight(view), scenario.to_toml());

            let mut first = None;
            let watch = |seen: &View, asked| {
                first = first.take().or((seen.player() == view.player()).then_some(asked));
                Ok(())
            };
            world.reroll(Luck::new(2, number));
            world.play(&mut Watched { table: table(worlds.book.scenario(), "random"), watch }, None)?;
            let may_differ = scenario.rules.pursuit.is_some() && scenario.has_secrets_from(view.player());
            assert!(may_differ || first.as_ref() == Some(&asked), "{first:?}, not {asked}\n{}", scenario.to_toml());
            Ok(())
        };
        let mut game = Game::new(&book);
        game.reset(Luck::new(1, number));
        game.play(&mut Watched { table: table(&scenario, "random"), watch }, None).unwrap();
    }
    println!("{inconsistent:?} of {sampled:?} worlds contradict something");
    assert!(sampled[0] > 200 && inconsistent[0] * 100 <= sampled[0] && inconsistent[1] * 10 <= sampled[1]);
}

#[test]
fn a_long_record_of_many_shifts_and_battles_is_almost_always_threaded() {
    let scenario = Scenario::built_in("virginia").unwrap();
    let (book, [viewer, enemy]) = (Rulebook::new(&scenario), [0, 1].map(Player::new));
    let recruiter = trained(vec![Arc::new(crate::learn::train(&scenario, None, 0, Default::default(), &()).unwrap())]);
    let mut table = Table::new([viewer, enemy].map(|seat| recruiter.recruit(&scenario, seat, 0).unwrap()).into());
    let (mut game, mut dice, mut tried, mut failed) = (Game::new(&book), Dice::seeded(1), 0, 0);
    game.keep_events();
    for campaign in 0..500 {
        game.reset(Luck::new(1, campaign));
        table.play_until(&mut game, Line::new(scenario.matrix.turns - 2)).unwrap();
        for [viewer, enemy] in [[viewer, enemy], [enemy, viewer]].into_iter().filter(|_| !game.is_over()) {
            let view = game.view(viewer);
            let trail = &read(&book, &view, &view.record().collect::<Vec<_>>(), PlayerSet::of(enemy)).trails[0];
            tried += 1;
            failed += usize::from(!threaded(Army::new(&book, enemy), trail, &mut dice).is_consistent());
        }
    }
    assert!(tried > 300 && failed * 300 <= tried, "{failed} of {tried}");
}

/// The mean square error of the worlds' average count of enemy combat counters in each box, at the given turn's orders.
fn error_of_belief(commander: &str, turn: usize, watched: u64) -> f64 {
    let (scenario, [viewer, enemy]) = (Scenario::built_in("standard").unwrap(), [0, 1].map(Player::new));
    let (book, mut imagination) = (Rulebook::new(&scenario), Imagination::new(&scenario, viewer));
    let (mut table, mut game, mut dice) = (table(&scenario, commander), Game::new(&book), Dice::seeded(1));
    game.keep_events();
    for campaign in 0..watched {
        game.reset(Luck::new(2, campaign));
        table.play(&mut game).unwrap();
        imagination.habits[enemy.index()].watch_play(&book, &game, enemy);
    }
    let armed = |game: &Game, place| {
        let view = game.view(enemy);
        (view.counters(Front { place, domain: Domain::Ground }) & view.all(Kind::Combat)).len() as f64
    };
    let mut errors = Vec::new();
    for campaign in 0..30 {
        game.reset(Luck::new(1, campaign));
        table.play_until(&mut game, Line::new(turn)).unwrap();
        let view = game.view(viewer);
        let worlds = imagination.worlds(&view, 30, &mut dice);
        let worlds: Vec<Game> = worlds.games(&view).collect();
        for place in (0..3).map(|column| Place::new(turn, column)) {
            let mean = worlds.iter().map(|world| armed(world, place)).sum::<f64>() / worlds.len() as f64;
            errors.push((mean - armed(&game, place)).powi(2));
        }
    }
    errors.iter().sum::<f64>() / errors.len() as f64
}

#[test]
fn battles_leave_no_doubt_about_stacks_that_march_straight_on() {
    assert_eq!(error_of_belief("spread", 1, 0), 0.0);
}

#[test]
fn habits_sharpen_the_guess() {
    for (commander, turn) in [("mass:columns=1", 0), ("steady", 0)] {
        let [blind, informed] = [0, 300].map(|watched| error_of_belief(commander, turn, watched));
        println!("{commander}: {blind} blind, {informed} informed");
        assert!(informed < blind, "{commander}: {informed} against {blind}");
    }
}

#[test]
fn without_habits_every_arrangement_is_as_likely_as_any_other() {
    // Of 12 combat counters among 20, a stack of 2 has none with chance 8/20 x 7/19, and two with 12/20 x 11/19.
    let scenario = Scenario::built_in("standard").unwrap();
    let (book, player, mut dice) = (Rulebook::new(&scenario), Player::new(0), Dice::seeded(1));
    let stacks = [(0, 2), (1, 18)].map(|(column, backs)| {
        (Front { place: Place::new(0, column), domain: Domain::Ground }, backs, CounterSet::ALL)
    });
    let mut trail = Trail::of_stacks(&Army::new(&book, player), Line::new(0), stacks, CounterSet::EMPTY);
    Habits::default().weigh(&mut trail, scenario.side(player));
    let (mut chain, mut seen) = (Chain::new(Army::new(&book, player), &trail, &mut dice), [0.0; 3]);
    for _ in 0..3000 {
        chain.wander(2, &mut dice);
        seen[chain.tallies[0].armed] += 1.0 / 3000.0;
    }
    let expected: [f64; 3] = [56.0 / 380.0, 192.0 / 380.0, 132.0 / 380.0];
    assert!(seen.iter().zip(expected).all(|(seen, expected)| (seen - expected).abs() < 0.03), "{seen:?}");
}

/// Shows `check` some campaigns as their last turn begins, with the worlds that blue imagines there. No battle is fought,
/// so no counter is ever seen.
fn with_unseen_reinforcements(cards: &str, mut check: impl FnMut(&Game, &[Game])) {
    let side =
        |column| format!("{{ nations.n.columns = ['{column}'], forces.foot = {{ figures = 100, nation = 'n' }} }}");
    let scenario = Scenario::from_toml(&format!(
        "format = 1\nname = 'Apart'\nmatrix = {{ turns = 5, columns = ['A', 'B'] }}\nvictory.target = 99
        sides = {{ blue = {}, red = {} }}\n[cards]\ncheer = {{ kind = 'morale', levels = 1, count = 6 }}\n{cards}",
        side("A"),
        side("B")
    ))
    .unwrap();
    let (book, imagination) = (Rulebook::new(&scenario), Imagination::new(&scenario, Player::new(0)));
    let mut game = Game::new(&book);
    game.keep_events();
    for campaign in 0..100 {
        game.reset(Luck::new(1, campaign));
        table(&scenario, "random").play_until(&mut game, Line::new(4)).unwrap();
        let view = game.view(Player::new(0));
        let worlds = imagination.worlds(&view, 4, &mut Dice::seeded(campaign));
        assert!(worlds.consistent);
        check(&game, &worlds.games(&view).collect::<Vec<_>>());
    }
}

/// The figures of each of red's counters on the matrix, in the order of its list.
fn figures_of_red(game: &Game) -> Vec<u32> {
    let pieces = game.holdings(Player::new(1)).pieces;
    pieces.iter().filter(|piece| piece.place.is_some()).map(|piece| piece.figures.total()).collect()
}

#[test]
fn a_reinforcement_that_a_player_discarded_is_never_dealt_to_its_enemy() {
    let cards = "guard = { kind = 'reinforcement', turn = 2, figures = 900 }
        levy = { kind = 'reinforcement', figures = 50, count = 6 }";
    let mut telling = 0;
    with_unseen_reinforcements(cards, |game, worlds| {
        let is_guard = |event: &Event| matches!(event, Event::Discarded { card: Some(Card::Reinforcement { turn: Some(turn), .. }), .. } if turn.index() == 1);
        if game.view(Player::new(0)).record().any(|event| is_guard(&event)) {
            telling += usize::from(figures_of_red(game).len() > 1);
            assert!(worlds.iter().all(|world| !figures_of_red(world).contains(&900)));
        }
    });
    assert!(telling > 0);
}

#[test]
fn only_a_card_that_names_its_turn_explains_a_counter_put_on_a_later_line() {
    let cards = "guard = { kind = 'reinforcement', turn = 5, figures = 900 }
        levy = { kind = 'reinforcement', figures = 50, count = 4 }";
    let mut guards = 0;
    with_unseen_reinforcements(cards, |game, worlds| {
        guards += usize::from(figures_of_red(game).contains(&900));
        assert!(worlds.iter().all(|world| figures_of_red(world) == figures_of_red(game)));
    });
    assert!(guards > 0);
}

#[test]
fn a_counter_that_a_card_emptied_or_took_away_is_not_the_troops_that_held_a_box() {
    let [blue, red] = [0, 1].map(Player::new);
    for cards in [
        "flood = { kind = 'disaster', victim = 'drawer', count = 9 }",
        "recall = { kind = 'detachment', count = 9 }\nrumour = { kind = 'detachment', phony = true, count = 9 }",
    ] {
        let scenario = Scenario::from_toml(&format!(
            "format = 1\nname = 'A'\nmatrix = {{ turns = 3, columns = ['A', 'B', 'C'] }}\nvictory.target = 99
            rules.phonies_score = false\nsides.blue.forces.foot.figures = 100
            sides.red = {{ phonies = 3, forces.foot.figures = 100, forces.picket.figures = 1 }}\n[cards]\n{cards}"
        ))
        .unwrap();
        let book = Rulebook::new(&scenario);
        let (mut game, mut dice, mut held) = (Game::new(&book), Dice::seeded(1), 0);
        game.keep_events();
        for campaign in 0..200 {
            game.reset(Luck::new(1, campaign));
            table(&scenario, "random").play_until(&mut game, Line::new(1)).unwrap();
            let view = game.view(blue);
            let trail = &read(&book, &view, &view.record().collect::<Vec<_>>(), PlayerSet::of(red)).trails[0];
            let mut chain = Chain::new(Army::new(&book, red), trail, &mut dice);
            chain.mend(&mut dice);
            chain.wander(6, &mut dice);
            let unopposed = view.resolutions().iter().filter(|settled| settled.result == BoxResult::Unopposed);
            for settled in unopposed.filter(|settled| settled.scorers.contains(red)) {
                let mut troops = chain.marchers().filter(|marcher| marcher.piece.figures.total() > 0);
                let was_there = |counter| chain.fronts_of(counter).any(|front| front.place == settled.place);
                assert!(troops.any(|marcher| was_there(marcher.counter)), "campaign {campaign} with {cards}");
                held += 1;
            }
        }
        assert!(held > 0);
    }
}

#[test]
fn one_card_never_raises_counters_for_two_sides() {
    let scenario = Scenario::from_toml(
        "format = 1\nname = 'A'\nmatrix = { turns = 4, columns = ['A', 'B', 'C'] }
        sides.blue = { coalition = 'west', forces.foot.figures = 100 }
        sides.red = { coalition = 'east', forces.foot.figures = 100 }
        sides.grey = { coalition = 'east', forces.foot.figures = 100 }
        [cards]
        guard = { kind = 'reinforcement', figures = 900 }
        early = { kind = 'reinforcement', figures = 300, turn = 2 }
        levy = { kind = 'reinforcement', figures = 50, count = 3 }
        cheer = { kind = 'morale', count = 4 }",
    )
    .unwrap();
    let (book, imagination) = (Rulebook::new(&scenario), Imagination::new(&scenario, Player::new(0)));
    let (mut game, mut telling) = (Game::new(&book), 0);
    game.keep_events();
    for campaign in 0..200 {
        game.reset(Luck::new(1, campaign));
        table(&scenario, "random").play_until(&mut game, Line::new(2)).unwrap();
        let view = game.view(Player::new(0));
        let worlds = imagination.worlds(&view, 4, &mut Dice::seeded(campaign));
        assert!(worlds.consistent, "campaign {campaign}");
        for world in worlds.games(&view) {
            let [red, grey] = [1, 2].map(Player::new).map(|player| {
                let (side, pieces) = (scenario.side(player), world.holdings(player).pieces);
                let in_play = side.counter_ids().filter(|counter| pieces[counter.index()].place.is_some());
                in_play.filter_map(|counter| side.force_of(counter).raised_by).collect::<Vec<_>>()
            });
            assert!(red.iter().all(|card| !grey.contains(card)), "{red:?} and {grey:?}");
            telling += usize::from(!red.is_empty() && !grey.is_empty());
        }
    }
    assert!(telling > 0);
}
