//! Recovery [3.2.2.4, 9.3] and replacements [9.2].

use super::*;

fn blue_loses(share: f64) -> Script {
    duel().battle(RED_WINS, [share, 0.0])
}

fn after_move(script: &Script, to: Spot) -> u32 {
    script.clone().moves("blue.foot", 1, to).play(1).figures("blue.foot")
}

#[test]
fn each_step_brings_back_a_fifth_of_the_loss_rounded_down_once() {
    let left = [2, 3, 4, 5].map(|turn| after_move(&blue_loses(0.33), (turn, WEST)));
    assert_eq!(left, [67 + 6, 67 + 13, 67 + 19, 67 + 26]);
}

#[test]
fn the_lines_spent_changing_column_are_one_step() {
    assert_eq!([3, 6].map(|turn| after_move(&blue_loses(0.5), (turn, CENTER))), [60, 90]);
    assert_eq!([4, 7].map(|turn| after_move(&blue_loses(0.5).set("sides.blue.shift = 3"), (turn, CENTER))), [60, 90]);
}

#[test]
fn each_pool_is_rounded_apart() {
    let played = blue_loses(0.5).force("blue.foot", WEST, "figures = 36, pursuers = 18").play(1);
    assert_eq!(played.pools("blue.foot"), (9 + 1, 9 + 1));
}

#[test]
fn a_whole_recovery_is_not_lost_to_floating_point() {
    assert_eq!(after_move(&blue_loses(0.9).set("rules.recovery = 0.7"), (2, WEST)), 10 + 63);
    assert_eq!(after_move(&blue_loses(0.05), (4, WEST)), 95 + 3);
}

#[test]
fn no_rate_brings_back_more_than_was_lost() {
    assert_eq!(after_move(&blue_loses(0.5).set("rules.recovery = 0.5"), (5, WEST)), 100);
}

#[test]
fn only_the_last_battles_loss_is_recovered_and_only_with_its_move() {
    assert_eq!(blue_loses(0.5).withdraws(RED, (2, WEST)).play(2).figures("blue.foot"), 60);
    assert_eq!(blue_loses(0.5).battle(RED_WINS, [0.5, 0.0]).play(2).figures("blue.foot"), 30 + 6);
}

#[test]
fn nothing_recovers_on_the_last_line_or_in_the_box_that_ends_the_campaign() {
    for ending in ["matrix.turns = 1", "victory.target = 1"] {
        assert_eq!(blue_loses(0.5).set(ending).play(1).game.outcome().losses[0], 50, "{ending}");
    }
}

#[test]
fn a_wiped_out_counter_recovers_too() {
    assert_eq!([2, 5].map(|turn| after_move(&blue_loses(1.0), (turn, WEST))), [20, 80]);
}

#[test]
fn a_counter_with_no_figures_after_its_move_leaves_the_game() {
    let script = blue_loses(1.0).troops("blue.foot", WEST, 4);
    assert_eq!(script.play(1).spot("blue.foot"), None);
    assert_eq!(script.play(2).results(), [Rout, Unopposed]);
    assert_eq!(script.moves("blue.foot", 1, (3, WEST)).play(1).spot("blue.foot"), Some((3, WEST)));
}

#[test]
fn reduced_recovery_slows_only_a_wiped_out_counter() {
    let reduced = |share| blue_loses(share).set("rules.reduced_recovery = true");
    assert_eq!([2, 5].map(|turn| after_move(&reduced(1.0), (turn, WEST))), [15, 60]);
    assert_eq!(after_move(&reduced(0.99), (2, WEST)), 1 + 19);
    let counted = |script: Script| script.play(1).uses(RuleUse::ReducedRecoveries);
    // Nothing comes back to a counter of two figures at either rate.
    assert_eq!([reduced(1.0), reduced(1.0).troops("blue.foot", WEST, 2)].map(counted), [1, 0]);
}

/// Blue is left with 12 of 20 pursuers and 48 of 80 others, and then left in peace.
fn depleted(pool: u32, from: usize) -> Script {
    let script =
        blue_loses(0.5).force("blue.foot", WEST, "figures = 100, pursuers = 20").moves("red.foot", 1, (6, CENTER));
    script.set(&format!("sides.blue.replacements = {{ figures = {pool}, from = {from} }}"))
}

fn takes_all(_: &View, question: &Question) -> Option<u32> {
    Some(*question.answers().end())
}

#[test]
fn replacements_fill_each_pool_up_to_its_start_from_their_turn() {
    let script = depleted(500, 3).answers(takes_all);
    assert_eq!(script.play(2).pools("blue.foot"), (12, 48));
    let played = script.play(3);
    assert_eq!((played.pools("blue.foot"), played.game.view(BLUE).replacements()), ((20, 80), 460));
    assert_eq!((played.uses(RuleUse::Replacements), played.game.outcome().losses[0]), (40, 0));
}

#[test]
fn replacements_are_offered_to_the_best_troops_first() {
    let script = blue_loses(0.5).force("blue.guard", WEST, "figures = 100, quality = 1.2");
    let played = script.set("sides.blue.replacements = { figures = 15, from = 2 }").answers(takes_all).play(2);
    // Each lost 50, and got back 10 with its move.
    assert_eq!([played.figures("blue.foot"), played.figures("blue.guard")], [60, 75]);
}

#[test]
fn unspent_replacements_carry_over_until_the_pool_is_empty() {
    let script = depleted(25, 2).answers(|_, question| match *question {
        Question::Replacements { pursuers: false, most, .. } => Some(most.min(10)),
        _ => None,
    });
    assert_eq!([2, 3, 4, 5].map(|turns| script.play(turns).figures("blue.foot")), [70, 80, 85, 85]);
}

#[test]
fn replacements_reach_a_counter_on_a_later_line_but_not_one_that_has_left_the_game() {
    let played = depleted(500, 2).moves("blue.foot", 1, (5, WEST)).answers(takes_all).play(2);
    assert_eq!((played.spot("blue.foot"), played.figures("blue.foot")), (Some((5, WEST)), 100));
    let gone =
        blue_loses(1.0).troops("blue.foot", WEST, 4).set("sides.blue.replacements.figures = 9").answers(takes_all);
    assert_eq!(gone.play(3).figures("blue.foot"), 0);
}
