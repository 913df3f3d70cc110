//! What goes into a battle, and what its result is worth [3.2.2, 4.2.4, 4.2.5].

use super::*;

#[test]
fn the_model_gets_the_combat_counters_and_generals_in_the_box() {
    let script =
        duel().force("blue.guard", WEST, "figures = 40, pursuers = 10, quality = 1.5").troops("blue.far", EAST, 9);
    let played = script.general("red.chief", WEST).phony("red.decoy", WEST).play(1);
    let [blue, red] = &played.battles[0].armies;
    assert_eq!((blue.units.len(), blue.figures(), blue.strength(), blue.generals), (2, 140, 160.0, 0));
    assert_eq!((red.units.len(), red.figures(), red.generals), (1, 100, 1));
    assert_eq!(blue.units[1].figures, Pools { rest: 30, pursuers: 10 });
}

#[test]
fn a_loser_with_no_figures_left_is_routed() {
    assert_eq!(duel().battle(BLUE_WINS, [0.1, 0.99]).play(1).results(), [Win]);
    let played = duel().battle(BLUE_WINS, [0.1, 1.0]).play(1);
    assert_eq!((played.results(), played.points()), (vec![Rout], vec![2.0, 0.0]));
}

#[test]
fn a_routs_survivors_stay_in_their_counters_and_recover() {
    let played = duel().battle(BLUE_ROUTS_RED, [0.0, 0.6]).moves("red.foot", 1, (3, WEST)).play(1);
    assert_eq!((played.spot("red.foot"), played.figures("red.foot")), (Some((3, WEST)), 40 + 24));
}

#[test]
fn a_draw_with_too_little_lost_by_both_together_scores_nothing() {
    let script = duel().troops("red.foot", WEST, 300).set("victory.minimum_activity = 0.1");
    assert_eq!(script.clone().battle(DRAWN, [0.39, 0.0]).play(1).points(), [0.0, 0.0]);
    assert_eq!(script.clone().battle(DRAWN, [0.1, 0.1]).play(1).points(), [1.0, 1.0]);
    assert_eq!(script.battle(RED_WINS, [0.0, 0.0]).play(1).points(), [0.0, 1.0]);
}

#[test]
fn the_outcome_counts_battles_and_net_losses() {
    let script = duel().troops("red.foot", WEST, 200).set("matrix.turns = 2");
    let played = script.battle(RED_WINS, [0.5, 0.0]).battle(BLUE_ROUTS_RED, [0.0, 0.1]).play(2);
    let Outcome { totals, losses, turns, .. } = played.game.outcome();
    assert_eq!((totals.battles, totals.routs, totals.battle_figures), (2, 1, 300 + 260));
    assert_eq!(totals.lopsided_battles, 1, "exactly 2:1 is not past it");
    assert_eq!((&losses[..2], turns), (&[40, 20][..], 2));
}

fn general_falls() -> Script {
    duel().general("blue.chief", WEST).generals_lost([1, 0])
}

fn roll(played: &Played) -> u32 {
    told!(played.events, Event::GeneralLost { roll, .. } => *roll)[0]
}

#[test]
fn a_lost_general_returns_in_the_same_column_a_die_roll_later() {
    for (die, turn) in [(1, 2), (6, 7)] {
        let played = general_falls().play_when(1, |played| roll(played) == die);
        assert_eq!(played.spot("blue.chief"), Some((turn, WEST)));
        assert_eq!(told!(played.events, Event::Moved { player: BLUE, .. } => ()).len(), 1);
    }
}

#[test]
fn a_lost_general_takes_no_troops_with_him_in_the_enemys_guess_and_brings_none_back() {
    let guess = |turns: usize, turn: usize| {
        let played = general_falls().play_when(turns, |played| roll(played) == 3);
        let Guess { counters, combat, strength, .. } = played.game.view(RED).enemy_estimate(ground((turn, WEST)));
        (counters, combat, strength.round())
    };
    assert_eq!([guess(1, 2), guess(1, 4), guess(3, 4)], [(1, 1.0, 100.0), (1, 0.0, 0.0), (2, 1.0, 100.0)]);
}

#[test]
fn a_general_whose_return_is_off_the_matrix_is_gone() {
    let script = general_falls().set("matrix.turns = 4");
    assert_eq!(script.play_when(1, |played| roll(played) == 3).spot("blue.chief"), Some((4, WEST)));
    assert_eq!(script.play_when(1, |played| roll(played) == 4).spot("blue.chief"), None);
}

#[test]
fn generals_need_not_be_lost() {
    let played = general_falls().set("rules.general_losses = false").play(1);
    assert_eq!((played.spot("blue.chief"), played.uses(RuleUse::GeneralsLost)), (Some((2, WEST)), 0));
}
