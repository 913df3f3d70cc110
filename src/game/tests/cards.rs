//! Random events [10]. With the usual seed, blue wins the toss for a deck of one card.

use super::*;

fn with_card(script: Script, card: &str) -> Script {
    script.set(&format!("cards.only = {{ {card} }}"))
}

/// Plays each card on the first of its targets that suits.
fn aiming(script: Script, suits: impl Fn(&View, Target) -> bool + 'static) -> Script {
    script.answers(move |view, question| match question {
        Question::Card { targets, .. } => targets.iter().position(|&it| suits(view, it)).map(|index| index as u32),
        _ => None,
    })
}

fn drawers(played: &Played) -> Vec<Player> {
    told!(played.events, Event::Drew { player, .. } => *player)
}

fn discards(played: &Played) -> usize {
    told!(played.events, Event::Discarded { .. } => ()).len()
}

#[test]
fn each_side_draws_a_card_a_turn_until_the_deck_is_empty() {
    let played = with_card(apart(), "kind = 'spy', count = 4").play(4);
    assert_eq!(drawers(&played), [BLUE, RED, BLUE, RED]);
    assert_eq!([BLUE, RED].map(|player| played.game.view(RED).cards_held_by(player)), [2, 2]);
}

#[test]
fn either_side_is_as_likely_to_get_the_last_card() {
    let script = with_card(apart(), "kind = 'spy', count = 3");
    let blues = script.seeds(3, 100).filter(|played| drawers(played)[2..] == [BLUE]).count();
    assert!((35..=65).contains(&blues), "{blues}");
}

#[test]
fn of_any_two_players_with_cards_either_is_as_likely_to_play_first() {
    let script = apart().set("sides.green.coalition = 'blue'").troops("green.foot", CENTER, 9);
    let script = with_card(script, "kind = 'disaster', count = 2");
    let is_in_file_order = |played: &Played| told!(played.events, Event::Played { player, .. } => *player).is_sorted();
    let neighbours = script.seeds(1, 450).filter(|played| drawers(played).contains(&RED));
    let (sorted, others): (Vec<_>, Vec<_>) = neighbours.map(|played| is_in_file_order(&played)).partition(|&it| it);
    assert!(sorted.len().abs_diff(others.len()) < 52, "{} against {}", sorted.len(), others.len());
}

#[test]
fn the_deck_is_shuffled() {
    let script = with_card(apart(), "kind = 'spy'").set("cards.others = { kind = 'secret_points', count = 3 }");
    let spies = script.seeds(1, 100).filter(|played| played.game.view(BLUE).cards().eq([Card::Spy])).count();
    assert!((12..=38).contains(&spies), "{spies}");
}

#[test]
fn a_toss_decides_who_plays_first_and_then_they_take_turns() {
    let script = aiming(with_card(duel().phony("blue.decoy", EAST), "kind = 'spy', count = 4"), |view, target| {
        view.line().index() == 1 && target != Target::Hold
    });
    let script = script.force("blue.foot", WEST, "count = 2, kind = 'phony'").force(
        "red.foot",
        WEST,
        "count = 2, kind = 'phony'",
    );
    let order = |played: &Played| told!(played.events, Event::Played { player, .. } => *player);
    let orders: std::collections::BTreeSet<_> = script.seeds(2, 12).map(|played| order(&played)).collect();
    assert_eq!(Vec::from_iter(orders), [[BLUE, RED, BLUE, RED], [RED, BLUE, RED, BLUE]]);
}

#[test]
fn a_spy_turns_up_counters_until_a_phony_shows_or_none_is_left() {
    let army = apart().force("red.foot", EAST, "count = 2, figures = 9").general("red.chief", CENTER);
    let spying = |script| aiming(with_card(script, "kind = 'spy'"), |_, target| target != Target::Hold);
    assert_eq!(spying(army.clone()).play(1).turned_up().len(), 3);
    for played in spying(army.phony("red.decoy", EAST)).seeds(1, 20).filter(|played| drawers(played) == [BLUE]) {
        let seen = played.turned_up();
        assert_eq!(seen.iter().position(|&(_, kind)| kind == Kind::Phony), Some(seen.len() - 1));
    }
}

#[test]
fn a_spy_may_be_held_and_sees_only_the_current_line() {
    let script = with_card(apart().force("red.late", WEST, "figures = 9, arrives = 5"), "kind = 'spy'");
    let script = aiming(script, |view, target| view.line().index() == 2 && target != Target::Hold);
    assert_eq!(script.play(2).turned_up(), []);
    assert_eq!(told!(script.play(4).events, Event::TurnedUp { front, .. } => spot(front.place)), [(3, EAST)]);
}

#[test]
fn an_invaders_spy_may_see_any_one_battlefield_instead() {
    let script = with_card(apart(), "kind = 'spy'")
        .set("terrain.fields.hills = {}")
        .set("rules.home_territory.defender = 'red'");
    let played = aiming(script, |_, target| target == Target::Battlefield(at((7, EAST)))).play(1);
    assert_eq!(told!(played.record(BLUE), Event::Battlefield { place, .. } => spot(*place)), [(7, EAST)]);
    assert_eq!(played.turned_up(), []);
}

#[test]
fn a_disaster_costs_its_victims_in_one_box_a_tenth_of_each_pool_rounded_up() {
    let script = duel().force("red.foot", WEST, "figures = 52, pursuers = 11").troops("red.far", EAST, 100);
    for (victim, blue, red) in [("enemy", 100, (9, 36)), ("drawer", 90, (11, 41)), ("both", 90, (9, 36))] {
        let played = with_card(script.clone(), &format!("kind = 'disaster', victim = '{victim}'")).play(1);
        assert_eq!(
            (played.figures("blue.foot"), played.pools("red.foot"), played.figures("red.far")),
            (blue, red, 100)
        );
    }
}

#[test]
fn losses_by_card_are_not_recovered_with_those_of_a_battle() {
    let script = with_card(duel(), "kind = 'disaster', percent = 50").battle(DRAWN, [0.0, 0.2]);
    assert_eq!(script.moves("red.foot", 1, (5, WEST)).play(1).figures("red.foot"), 40 + 8);
}

#[test]
fn a_counter_emptied_by_a_card_is_no_troops_and_leaves_with_its_move() {
    let played = with_card(duel().troops("red.foot", WEST, 1), "kind = 'disaster'").play(1);
    assert_eq!((played.results(), played.spot("red.foot")), (vec![CalledBluff], None));
}

#[test]
fn a_supply_card_strikes_next_turn_at_three_or_more_combat_counters() {
    let script = |count: u32| {
        let army =
            apart().force("blue.foot", WEST, &format!("count = {count}, figures = 95")).phony("blue.decoy", WEST);
        with_card(army, "kind = 'supply', column = 'West'")
    };
    assert_eq!([1, 2, 3].map(|turns| script(3).play(turns).figures("blue.foot 1")), [95, 85, 85]);
    assert_eq!(script(2).play(2).figures("blue.foot 1"), 95);
    assert_eq!(script(3).moves("blue.foot 3", 1, (3, CENTER)).play(2).figures("blue.foot 1"), 95);
}

#[test]
fn a_reinforcement_goes_into_any_box_of_its_turn() {
    let script = with_card(apart(), "kind = 'reinforcement', turn = 4, figures = 60, quality = 1.2");
    let played = aiming(script, |_, target| target == Target::Box(at((4, EAST)))).play(1);
    let face = played.face("blue.reinforcement");
    assert_eq!((played.spot("blue.reinforcement"), face.figures.total(), face.quality), (Some((4, EAST)), 60, 1.2));
    assert_eq!((played.spot("red.reinforcement"), &played.questions[..]), (None, &[(BLUE, 0, 2)][..]));
    assert_eq!(played.game.outcome().losses[..2], [0, 0]);
}

#[test]
fn a_reinforcement_is_void_once_its_turn_is_over() {
    let played = with_card(apart(), "kind = 'reinforcement', turn = 1, phony = true, count = 3").play(2);
    assert_eq!((played.uses(RuleUse::CardsPlayed), discards(&played)), (2, 1));
}

#[test]
fn a_detachment_removes_one_counter_of_its_kind_from_its_column() {
    let army = apart().phony("blue.decoy", WEST).troops("blue.middle", CENTER, 9);
    let left = |card| {
        let played = with_card(army.clone(), card).play(1);
        (
            ["blue.foot", "blue.decoy", "blue.middle"].map(|it| played.spot(it).is_some()),
            played.game.outcome().losses[0],
        )
    };
    assert_eq!(left("kind = 'detachment', column = 'West'"), ([false, true, true], 100));
    assert_eq!(left("kind = 'detachment', column = 'West', phony = true"), ([true, false, true], 0));
}

#[test]
fn a_detached_counter_is_no_longer_among_its_sides_troops() {
    let played = with_card(apart(), "kind = 'detachment'").play(1);
    assert_eq!((played.game.view(BLUE).all(Kind::Combat).len(), played.points()), (0, vec![0.0, 2.0]));
}

#[test]
fn troops_that_fight_after_a_detachment_are_guessed_at_the_strength_that_they_showed() {
    let played = with_card(duel().phony("blue.decoy", WEST), "kind = 'detachment', phony = true").play(1);
    let guess = played.game.view(RED).enemy_estimate(ground((2, WEST)));
    assert_eq!((guess.counters, guess.combat, guess.strength), (1, 1.0, 100.0));
}

#[test]
fn a_card_with_no_legal_target_is_discarded() {
    for card in
        ["kind = 'detachment', column = 'East'", "kind = 'detachment', phony = true", "kind = 'morale', column = 2"]
    {
        let played = with_card(apart(), card).play(1);
        assert_eq!((discards(&played), played.game.view(BLUE).cards().count()), (1, 0), "{card}");
    }
}

#[test]
fn the_enemy_cannot_tell_whether_a_card_brought_or_took_a_phony() {
    for card in ["kind = 'reinforcement'", "kind = 'detachment'", "kind = 'detachment', column = 'East'"] {
        let seen = |phony: bool| {
            let script = with_card(apart().phony("blue.decoy", WEST), &format!("{card}, phony = {phony}"));
            script.play(1).record(RED)
        };
        assert_eq!(seen(true), seen(false), "{card}");
    }
}

#[test]
fn morale_moves_quality_a_tenth_a_level_but_not_below_a_tenth() {
    for (levels, quality) in [(1, 1.1), (-1, 0.9), (-15, 0.1)] {
        let played = with_card(duel(), &format!("kind = 'morale', column = 'West', levels = {levels}")).play(1);
        assert_eq!(played.battles[0].armies[0].units[0].quality, quality);
    }
}

#[test]
fn spirits_rise_on_one_to_three_and_fall_on_four_to_six_for_either_side() {
    for (counter, enemy) in [("blue.foot", false), ("red.foot", true)] {
        let script =
            aiming(with_card(apart(), "kind = 'spirits'"), move |_, it| matches!(it, Target::Enemy(_)) == enemy);
        for (die, quality) in [(3, 1.1), (4, 0.9)] {
            let rolled = |played: &Played| {
                drawers(played) == [BLUE]
                    && told!(played.events, Event::QualityChanged { roll, .. } => *roll) == [Some(die)]
            };
            assert_eq!(script.play_when(1, rolled).face(counter).quality, quality);
        }
    }
}

#[test]
fn secret_points_count_only_after_the_last_line() {
    let script =
        |points: u32| with_card(duel().set("matrix.turns = 2"), &format!("kind = 'secret_points', points = {points}"));
    assert_eq!((script(9).play(1).points(), script(9).play(1).ending()), (vec![1.0, 1.0], None));
    assert_eq!(script(1).play(2).ending(), Some((Ending::Draw, vec![BLUE, RED])));
    assert_eq!([1, 2].map(|turns| script(1).play(turns).uses(RuleUse::CardsPlayed)), [0, 1]);
    assert_eq!(script(2).play(2).ending(), Some((Ending::Target, vec![BLUE])));
    assert_eq!(script(3).set("victory.target = 9").play(2).ending(), Some((Ending::Margin, vec![BLUE])));
    let beaten = script(9).set("victory.target = 1").battle(RED_WINS, [0.0; 2]).play(2);
    assert_eq!((beaten.ending(), beaten.points()), (Some((Ending::Target, vec![RED])), vec![0.0, 1.0]));
}

#[test]
fn a_target_that_is_checked_by_the_turn_is_checked_on_the_last_turn_before_secret_points() {
    let script = with_card(duel().set("matrix.turns = 2"), "kind = 'secret_points', points = 9");
    // Red wins the first battle, and the second is drawn.
    let beaten = script.set("victory.target = 2").set("victory.check = 'turn'").battle(RED_WINS, [0.0; 2]).play(2);
    assert_eq!((beaten.ending(), beaten.points()), (Some((Ending::Target, vec![RED])), vec![1.0, 2.0]));
}

#[test]
fn a_counter_that_a_card_has_emptied_can_be_neither_detached_nor_cheered() {
    for kind in ["detachment", "morale"] {
        let script = with_card(apart(), "kind = 'disaster', victim = 'drawer', percent = 100, count = 2");
        let script = script.set(&format!("cards.later = {{ kind = '{kind}', count = 2 }}"));
        let is_disaster = |card: &Card| matches!(card, Card::Disaster { .. });
        let emptied_first = |played: &Played| {
            let cards = told!(played.events, Event::Played { card, .. } => *card);
            cards.len() >= 2 && cards[..2].iter().all(|card| card.as_ref().is_some_and(is_disaster))
        };
        let discarded: Vec<_> = script.seeds(2, 40).filter(emptied_first).map(|played| discards(&played)).collect();
        assert!(discarded.contains(&2) && !discarded.contains(&0), "{kind}: {discarded:?}");
    }
}
