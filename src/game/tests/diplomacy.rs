//! Coalition diplomacy [5.8.2].

use super::*;

const GREEN: Player = Player::new(2);

/// Green starts as blue's ally, in this column.
fn with_green(script: Script, column: usize) -> Script {
    script.set("sides.green.coalition = 'blue'").troops("green.foot", column, 50)
}

fn switching(script: Script, who: &'static [Player], turn: usize) -> Script {
    script.answers(move |view, question| {
        (*question == Question::Loyalty && view.line().index() + 1 == turn && who.contains(&view.player())).then_some(1)
    })
}

#[test]
fn allies_fight_as_one_and_each_in_the_box_gets_the_points_in_full() {
    let played = with_green(duel(), WEST).battle(BLUE_ROUTS_RED, [0.0; 2]).play(1);
    assert_eq!((played.battles[0].armies[0].figures(), played.points()), (150, vec![2.0, 0.0, 2.0]));
    assert_eq!(with_green(duel(), WEST).play(1).points(), [1.0, 1.0, 1.0]);
}

#[test]
fn an_ally_elsewhere_gets_nothing_but_a_phony_in_the_box_is_enough() {
    let away =
        with_green(duel(), WEST).force("green.foot", WEST, "figures = 9, arrives = 2").battle(BLUE_WINS, [0.0; 2]);
    assert_eq!(away.play(1).points(), [1.0, 0.0, 0.0]);
    assert_eq!(away.phony("green.decoy", WEST).play(1).points(), [1.0, 0.0, 1.0]);
}

#[test]
fn the_highest_rank_in_the_box_gives_the_order() {
    let script = with_green(duel(), WEST).withdraws(GREEN, (1, WEST));
    assert_eq!(script.play(1).results(), [Draw]);
    let outranked = script.clone().set("sides.green.rank = 1").set("sides.blue.rank = 3");
    assert_eq!(outranked.play(1).results(), [Withdrawal]);
    assert_eq!(
        script.troops("blue.foot", EAST, 9).play(1).orders,
        [(GREEN, ground((1, WEST))), (RED, ground((1, WEST)))]
    );
}

#[test]
fn a_switch_costs_two_points_and_counts_from_that_turn() {
    let played = switching(with_green(apart(), WEST), &[GREEN], 2).play(2);
    assert_eq!((played.results()[2], played.points()), (Draw, vec![3.0, 4.0, 2.0 - 2.0 + 1.0]));
    assert_eq!(played.game.view(GREEN).allies(), PlayerSet::of(RED));
    assert_eq!(played.game.outcome().switches, [PlayerSet::EMPTY, PlayerSet::of(GREEN)]);
}

#[test]
fn turns_with_everyone_in_one_coalition_are_counted() {
    let script = Script::new().troops("blue.foot", WEST, 100).troops("red.foot", EAST, 100);
    let turncoat = |who| switching(with_green(script.clone(), WEST), who, 2).play(4).uses(RuleUse::TurnsOfPeace);
    assert_eq!([turncoat(&[RED]), turncoat(&[GREEN])], [3, 0]);
}

#[test]
fn a_player_needs_two_points_to_switch() {
    let script = with_green(duel(), WEST);
    assert_eq!([2, 3].map(|turn| switching(script.clone(), &[GREEN], turn).play(3).uses(RuleUse::Switches)), [0, 1]);
}

#[test]
fn all_declare_at_once() {
    let script = with_green(apart(), CENTER).answers(|view, question| {
        assert_eq!(
            (view.enemies().contains(RED), view.coalition() == Flag::First),
            (view.player() != RED, view.player() != RED)
        );
        (*question == Question::Loyalty).then_some(1)
    });
    assert_eq!(script.play(2).game.view(RED).coalition(), Flag::First);
}

#[test]
fn every_line_is_played_even_if_a_coalition_empties_and_most_points_wins() {
    let played = switching(with_green(apart(), CENTER).phony("green.decoy", WEST), &[RED], 2).play(10);
    assert_eq!((played.points(), played.ending()), (vec![20.0, 18.0, 40.0], Some((Ending::MostPoints, vec![GREEN]))));
}

#[test]
fn a_lead_of_one_wins_and_a_tie_is_shared() {
    let script = with_green(duel(), EAST).force("green.foot", EAST, "figures = 9, arrives = 2").set("matrix.turns = 2");
    assert_eq!(script.play(2).ending(), Some((Ending::MostPoints, vec![BLUE, RED, GREEN])));
    let played = script.battle(BLUE_ROUTS_RED, [0.0; 2]).play(2);
    assert_eq!((played.points(), played.ending()), (vec![3.0, 1.0, 2.0], Some((Ending::MostPoints, vec![BLUE]))));
}

fn blue_gives(script: Script, suits: fn(&Gift) -> bool) -> Script {
    script.answers(move |view, question| match question {
        Question::Gift { gifts } if view.player() == BLUE => gifts.iter().position(suits).map(|index| index as u32),
        _ => None,
    })
}

#[test]
fn a_player_may_give_away_the_points_that_it_has() {
    let played = blue_gives(with_green(apart(), CENTER), |gift| *gift == Gift::Point(RED)).play(2);
    assert_eq!((played.points(), played.uses(RuleUse::Gifts)), (vec![2.0, 6.0, 4.0], 2));
}

#[test]
fn a_card_that_is_given_counts_for_its_new_holder_and_others_do_not_see_it() {
    let script =
        with_green(apart(), CENTER).set("matrix.turns = 2").set("cards.prize = { kind = 'secret_points', points = 5 }");
    let blue_draws = |played: &Played| told!(played.events, Event::Drew { player, .. } => *player) == [BLUE];
    let played = blue_gives(script, |gift| matches!(gift, Gift::Card(GREEN, _))).play_when(2, blue_draws);
    assert_eq!(played.points(), [4.0, 4.0, 9.0]);
    let shown = |player| told!(played.record(player), Event::GaveCard { card, .. } => card.is_some());
    assert_eq!([GREEN, RED].map(shown), [[true], [false]]);
}

#[test]
fn with_every_option_a_turn_runs_in_the_published_order() {
    let script =
        with_green(duel(), CENTER).force("blue.foot", WEST, "figures = 100, scouts = 5").set("rules.scouting = true");
    let script = script.set("sides.blue.replacements.figures = 5").set("cards.cheer = { kind = 'morale', count = 4 }");
    let script =
        script.battle(DRAWN, [0.5, 0.0]).answers(|view, it| (view.player() == BLUE).then(|| *it.answers().end()));
    let played = script.play(2);
    let second_turn = played.events.rsplit(|event| matches!(event, Event::TurnBegan { .. })).next().unwrap();
    let kind = |event| serde_json::to_value(event).unwrap()["event"].as_str().unwrap().to_string();
    let kinds: Vec<String> = second_turn.iter().map(kind).collect();
    let expected = ["gave_point", "declared", "drew", "played", "replaced", "scouted", "orders", "battle", "settled"];
    let positions = expected.map(|wanted| kinds.iter().position(|kind| kind == wanted).expect(wanted));
    assert!(positions.is_sorted(), "{kinds:?}");
}

#[test]
fn either_of_two_allies_is_as_likely_to_lose_its_general() {
    let script =
        with_green(duel(), WEST).general("blue.chief", WEST).general("green.chief", WEST).generals_lost([1, 0]);
    let fallen = |played: &Played| told!(played.events, Event::GeneralLost { face, .. } => face.player);
    let blues = script.seeds(1, 100).filter(|played| fallen(played) == [BLUE]).count();
    assert!((35..=65).contains(&blues), "{blues}");
}

#[test]
fn the_ground_is_seen_to_favour_those_who_would_lead_there() {
    let advantages = |blue: usize| {
        let script = with_green(duel(), WEST).troops("blue.foot", blue, 100).set("terrain.pools.West = ['hills']");
        let played = script.set("terrain.fields.hills.favour = { blue = 4, green = 2 }").play(0);
        [(RED, 1), (RED, 2), (GREEN, 1)]
            .map(|(player, turn)| played.game.view(player).ground(ground((turn, WEST))).advantage)
    };
    assert_eq!(advantages(WEST), [0.25, 0.25, 4.0]);
    assert_eq!(advantages(EAST), [0.5, 0.5, 2.0]);
}
