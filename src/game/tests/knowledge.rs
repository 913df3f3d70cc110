//! What a side knows [1.2].

use super::*;

fn mixed_stack() -> Script {
    duel().general("red.chief", WEST).phony("red.decoy", WEST)
}

#[test]
fn the_enemys_counters_can_be_counted_but_not_told_apart() {
    let played = mixed_stack().withdraws(RED, (1, WEST)).moves("red.decoy", 1, (3, CENTER)).play(1);
    assert_eq!([(2, WEST), (3, CENTER)].map(|spot| played.game.view(BLUE).enemy_count(ground(spot))), [2, 1]);
    let record = played.record(BLUE);
    assert_eq!(told!(record, Event::Placed { player: RED, counter, .. } => *counter), [None; 3]);
    assert_eq!(told!(record, Event::Moved { player: RED, journey, .. } => *journey), [None; 3]);
}

#[test]
fn a_battle_shows_combat_counters_generals_and_losses_but_no_phonies() {
    let record = mixed_stack().battle(DRAWN, [0.0, 0.3]).play(1).record(BLUE);
    let counters = told!(record, Event::Battle { counters, .. } => counters.clone()).concat();
    let shown =
        counters.iter().filter(|it| it.face.player == RED).map(|it| (it.face.kind, it.face.counter, it.lost.total()));
    assert_eq!(Vec::from_iter(shown), [(Kind::Combat, None, 30), (Kind::General, None, 0)]);
}

#[test]
fn a_secret_army_list_stays_secret_through_a_battle() {
    for secret in [false, true] {
        let played = duel().set(&format!("sides.red.secret_army = {secret}")).play(1);
        let counters = told!(played.record(BLUE), Event::Battle { counters, .. } => counters.clone()).concat();
        assert_eq!(
            (played.game.view(BLUE).army_list(RED).is_none(), counters[1].face.force.is_none()),
            (secret, secret)
        );
    }
}

#[test]
fn a_lines_orders_are_all_written_before_any_is_shown() {
    struct Listener(usize);
    impl Seats for Listener {
        fn attention(&self, _: Player) -> Attention {
            Attention::FULL
        }
        fn deploy(&mut self, _: &View, moves: &mut Moves, _: &mut crate::dice::Dice) -> Result<(), Foul> {
            let routes = moves.routes().len();
            (0..routes).for_each(|route| _ = moves.send(moves.hand(), route));
            Ok(())
        }
        fn order(&mut self, view: &View, _: Front, _: &mut crate::dice::Dice) -> Result<Order, Foul> {
            assert!(!view.record().any(|event| matches!(event, Event::Orders { .. } | Event::Settled { .. })));
            self.0 += 1;
            Ok(Order::Withdraw)
        }
        fn answer(&mut self, _: &View, _: &Question, _: &mut crate::dice::Dice) -> Result<u32, Foul> {
            unreachable!()
        }
    }
    let book = Rulebook::new(&duel().troops("blue.right", EAST, 9).troops("red.right", EAST, 9).scenario());
    let mut listener = Listener(0);
    Game::new(&book).play(&mut listener, Some(Line::new(1))).unwrap();
    assert_eq!(listener.0, 4);
}

#[test]
fn the_order_of_a_stacks_moves_does_not_tell_troops_from_phonies() {
    let seen = |shifter| {
        let played = mixed_stack().withdraws(RED, (1, WEST)).moves(shifter, 1, (3, CENTER)).play(1);
        told!(played.record(BLUE), Event::Moved { player: RED, to, .. } => to.map(spot))
    };
    for shifter in ["red.foot", "red.chief", "red.decoy"] {
        assert_eq!(seen(shifter), [(2, WEST), (2, WEST), (3, CENTER)].map(Some), "{shifter}");
    }
}

/// The strength that blue takes red to have in a box.
fn guessed(played: &Played, spot: Spot) -> f64 {
    played.game.view(BLUE).enemy_estimate(ground(spot)).strength.round()
}

/// Red's troops are in the West and its phonies in the East, though the army list doesn't say so.
fn hidden_main_body() -> Script {
    let red = Script::new().free_force("red.foot", "figures = 400").free_force("red.decoy", "kind = 'phony'");
    red.places("red.foot", (1, WEST)).places("red.decoy", (1, EAST))
}

#[test]
fn what_scouts_saw_is_remembered_after_the_move_and_tells_of_the_other_stacks() {
    let script = hidden_main_body().force("blue.horse", WEST, "figures = 9, scouts = 9").withdraws(BLUE, (1, WEST));
    let guesses = |script: Script| [WEST, EAST].map(|column| guessed(&script.play(1), (2, column)));
    assert_eq!(guesses(script.clone()), [200.0, 200.0]);
    let [west, east] = guesses(script.set("rules.scouting = true"));
    assert!(west == 400.0 && east < 20.0, "{west} and {east}");
}

#[test]
fn a_disaster_and_a_rest_are_allowed_for_in_the_guess() {
    let struck = apart().set("cards.only = { kind = 'disaster', victim = 'enemy', percent = 25 }").play(1);
    assert_eq!(guessed(&struck, (2, EAST)), 75.0);

    // Of 50 lost, 10 come back for each line of the move.
    let beaten = duel().battle(BLUE_WINS, [0.0, 0.5]);
    let after = |turn| guessed(&beaten.clone().moves("red.foot", 1, (turn, WEST)).play(1), (turn, WEST));
    assert_eq!([2, 3, 5].map(after), [60.0, 70.0, 90.0]);
}

#[test]
fn counters_that_must_start_in_a_column_are_known_to_be_there() {
    let script = apart().troops("red.guard", CENTER, 300).free_force("red.decoy", "kind = 'phony'");
    let played = script.places("red.decoy", (1, CENTER)).play(0);
    assert_eq!([CENTER, EAST].map(|column| guessed(&played, (1, column))), [300.0, 100.0]);
}

#[test]
fn the_quality_that_a_secret_army_shows_in_one_battle_is_expected_of_the_rest() {
    let militia = |script: Script, name, column| script.force(name, column, "figures = 100, quality = 0.5");
    let script = Script::new().set("sides.red.secret_army = true").troops("blue.foot", WEST, 100);
    let script = militia(militia(script, "red.west", WEST), "red.east", EAST);
    assert_eq!(guessed(&script.play(0), (1, EAST)), 100.0);
    // The first guess counts as 20 figures of quality 1, so the army's 200 are now taken to be worth 117.
    let east = guessed(&script.play(1), (2, EAST));
    assert!((60.0..=67.0).contains(&east), "{east}");
}
