use crate::commander::tests::scenarios::random_scenario;
use crate::commander::{Spec, Table};
use crate::dice::Dice;
use crate::game::{Front, Game, Luck, Piece, Rulebook};
use crate::position::{Position, Setting};
use crate::scenario::{Line, Place, Player, Scenario};
use crate::sorting::Arrange;

fn table(scenario: &Scenario, commander: &str) -> Table {
    let recruiter = commander.parse::<Spec>().unwrap().recruiter(None).unwrap();
    Table::new(scenario.players().map(|seat| recruiter.recruit(scenario, seat, 0).unwrap()).collect())
}

/// Shows `check` a campaign as some of its turns begin, and when it is over.
fn stopping(scenario: &Scenario, commander: &str, number: u64, every: usize, check: impl Fn(&Rulebook, &Game)) {
    let (book, mut table) = (Rulebook::new(scenario), table(scenario, commander));
    let mut game = Game::new(&book);
    game.keep_events();
    game.reset(Luck::new(1, number));
    for turn in (number as usize % every..).step_by(every) {
        table.play_until(&mut game, Line::new(turn)).unwrap();
        check(&book, &game);
        if game.is_over() {
            return;
        }
    }
}

fn reads_back(book: &Rulebook, game: &Game) {
    let (scenario, whole) = (book.scenario(), Position::of(book, game));
    let known =
        scenario.players().flat_map(|side| [whole.known_to(scenario, side), Position::as_seen(book, game, side)]);
    for position in known.chain([whole.clone()]) {
        let text = position.to_toml(scenario);
        let read = Position::parse(&text, "", scenario)
            .unwrap_or_else(|faults| panic!("{faults}\n{text}\n{}", scenario.to_toml()));
        assert_eq!(read.to_toml(scenario), text);
        assert_eq!(read, position, "{text}");

        let setting = Setting::new(&read, scenario, &[], &mut Dice::seeded(1));
        let mut dealt = setting.deal(Luck::new(1, 1));
        if game.is_over() {
            let hides_points = read.known_to.is_some() && !scenario.deck.is_empty();
            assert!(dealt.is_over() && (hides_points || dealt.winners() == game.winners()), "{text}");
            continue;
        }
        for player in scenario.players() {
            let [true_one, dealt_one] =
                [game, &dealt].map(|game| stands(game, player, read.sides[player.index()].hidden.is_none()));
            assert_eq!(dealt_one, true_one, "{text}");
        }
        table(setting.scenario(), "random").play(&mut dealt).unwrap();
    }
}

/// What a player has, in an order that doesn't depend on which of its like counters is which.
fn stands(game: &Game, player: Player, with_faces: bool) -> String {
    let (view, holdings) = (game.view(player), game.holdings(player));
    let show =
        |piece: &Piece| Some(format!("{:?} {:?}", piece.place?, with_faces.then_some((piece.figures, piece.quality))));
    let mut pieces: Vec<String> = holdings.pieces.iter().filter_map(show).collect();
    pieces.arrange();
    let own = with_faces.then_some(holdings.replacements);
    format!(
        "{:?}",
        (
            pieces,
            view.line(),
            view.points(player),
            view.coalition(),
            holdings.cards.len(),
            own,
            game.tableau().deck.len()
        )
    )
}

#[test]
fn positions_of_every_built_in_scenario_read_back_unchanged_and_deal_the_same_table() {
    for (number, name) in (0..).zip(Scenario::built_in_names()) {
        stopping(&Scenario::built_in(name).unwrap(), "steady", number, 2, reads_back);
    }
}

#[test]
fn so_do_those_of_any_mix_of_rules() {
    for seed in 0..60 {
        stopping(&random_scenario(seed), "random", seed, 3, reads_back);
    }
}

#[test]
fn an_invader_is_not_told_of_a_battlefield_that_only_another_has_seen() {
    let scenario = Scenario::from_toml(
        "format = 1
        name = 'Two invaders'
        matrix = { turns = 5, columns = ['A', 'B'] }
        rules = { home_territory.defender = 'home', diplomacy.switch_cost = 0 }
        terrain = { fields.hills.favour.home = 2, pools = { A = ['hills', 'open'], B = ['hills', 'open'] } }
        cards.spy = { kind = 'spy', count = 15 }
        sides.home = { forces.line = { count = 2, figures = 100 } }
        sides.east = { coalition = 'invaders', forces.line = { count = 2, figures = 100 } }
        sides.west = { coalition = 'invaders', forces.line = { count = 2, figures = 100 } }",
    )
    .unwrap();
    let seen_by_just_one = std::cell::Cell::new(0);
    for number in 0..10 {
        stopping(&scenario, "random", number, 1, |book, game| {
            let invaders = [1, 2].map(Player::new);
            let positions = invaders.map(|invader| Position::as_seen(book, game, invader));
            for (index, (_, viewers)) in game.tableau().fields.iter().enumerate().skip(2 * positions[0].turn.index()) {
                let told = positions.each_ref().map(|position| position.fields[index].is_some());
                assert_eq!(told, invaders.map(|invader| viewers.contains(invader)));
                seen_by_just_one.update(|count| count + usize::from(told[0] != told[1]));
            }
        });
    }
    assert!(seen_by_just_one.get() > 0);
}

#[test]
fn a_whole_position_tells_no_commander_what_a_secret_army_is_worth() {
    let [weak, strong] = ["0.5", "2"].map(|quality| {
        let secret = Scenario::built_in("standard").unwrap().set("sides.red.secret_army", "true").unwrap();
        let (scenario, guessed) =
            (secret.set("sides.red.forces.line.quality", quality).unwrap(), std::cell::Cell::new(0.0));
        stopping(&scenario, "random", 0, 99, |book, game| {
            if !game.is_over() {
                let setting = Setting::new(&Position::of(book, game), &scenario, &[], &mut Dice::seeded(1));
                let dealt = setting.deal(Luck::new(1, 1));
                guessed.set(dealt.view(Player::new(0)).enemy_estimate(Default::default()).strength);
            }
        });
        guessed.get()
    });
    assert!(weak > 0.0 && weak == strong, "{weak} and {strong}");
}

#[test]
fn a_secret_army_with_no_troops_on_land_may_be_brought_fleets() {
    let scenario = Scenario::from_toml(
        "format = 1
        name = 'Secret navy'
        matrix = { turns = 4, columns = ['A', 'B'] }
        rules.shared_fleets.columns = ['A', 'B']
        cards.help = { kind = 'reinforcement', count = 8 }
        sides.blue.forces.line = { count = 4, figures = 100 }
        sides.red = { secret_army = true, phonies = 2, forces.ships = { count = 4, figures = 100, naval = true } }",
    )
    .unwrap();
    (0..3).for_each(|number| stopping(&scenario, "random", number, 1, reads_back));
}

#[test]
fn the_quality_that_a_secret_army_has_shown_is_expected_of_the_rest_in_a_position_too() {
    let scenario = Scenario::built_in("standard").unwrap().set("sides.red.secret_army", "true").unwrap();
    let [weak, usual] = [0.5, 1.0].map(|quality| {
        let text = format!(
            "format = 1\nturn = 2\nknown_to = 'blue'
            [sides.blue]
            points = 3
            counters = [{{ box = '2 Center', force = 'line', count = 12 }}]
            [sides.red]
            points = 3
            face_down = {{ '2 Wing 1' = 14, '2 Center' = 6 }}
            counters = [{{ count = 6, figures = 100, quality = {quality}, seen_in = ['2 Center'] }}]"
        );
        let position = Position::parse(&text, "", &scenario).unwrap_or_else(|faults| panic!("{faults}"));
        let setting = Setting::new(&position, &scenario, &[], &mut Dice::seeded(1));
        let front = Front { place: Place::new(1, 0), ..Front::default() };
        setting.deal(Luck::new(1, 1)).view(Player::new(0)).enemy_estimate(front).strength
    });
    // The first guess counts as 120 figures of quality 1, and 600 have shown 0.5.
    assert!((weak / usual - 420.0 / 720.0).abs() < 0.01, "{weak} and {usual}");
}

#[test]
fn a_target_that_was_reached_on_the_last_turn_is_not_overturned_by_secret_points() {
    let changes = [
        ("matrix.turns", "2"),
        ("victory", "{ target = 3, check = 'turn' }"),
        ("cards.prize", "{ kind = 'secret_points', points = 9 }"),
    ];
    let scenario = Scenario::built_in("standard").unwrap().set_all(&changes).unwrap();
    (0..20).for_each(|campaign| stopping(&scenario, "random", campaign, 3, reads_back));
}

#[test]
fn a_position_names_every_card_that_its_side_has_used_up() {
    let scenario = Scenario::from_toml(
        "format = 1
        name = 'Unseen cards'
        matrix = { turns = 4, columns = ['A'] }
        cards.guard = { kind = 'reinforcement', turn = 2, count = 4 }
        cards.recall = { kind = 'detachment', count = 4 }
        sides.blue.forces.line = { count = 4, figures = 100 }
        sides.red.forces.line = { count = 4, figures = 100 }",
    )
    .unwrap();
    for number in 0..6 {
        stopping(&scenario, "random", number, 1, |book, game| {
            let (whole, seen) = (Position::of(book, game), Position::as_seen(book, game, Player::new(0)));
            let drawn = scenario.deck.len() - game.tableau().deck.len();
            assert_eq!([whole.used_up().count(), seen.used_up().count()], [drawn, drawn / 2]);
            reads_back(book, game);
        });
    }
}
