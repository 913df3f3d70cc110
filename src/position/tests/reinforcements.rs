use crate::dice::Dice;
use crate::game::Luck;
use crate::position::{Position, Setting};
use crate::scenario::{Player, Scenario};

/// With a card for each of turns 3 to 14, whose counter has as many figures as its turn, and perhaps more cards and sides.
fn dated(more: &str) -> Scenario {
    let card = |turn| format!("cards.corps{turn} = {{ kind = 'reinforcement', turn = {turn}, figures = {turn} }}\n");
    Scenario::from_toml(&format!(
        "format = 1\nname = 'Dated'\nmatrix = {{ turns = 14, columns = ['A'] }}\n{}
        sides.blue.forces.foot.figures = 100\nsides.red.forces.foot.figures = 100\n{more}",
        (3..=14).map(card).collect::<String>()
    ))
    .unwrap()
}

fn known_to_blue(rest: &str) -> String {
    let blue = "sides.blue = { points = 0, counters = [{ box = 'A', force = 'foot' }] }";
    format!("format = 1\nturn = 5\nknown_to = 'blue'\n{blue}\n{rest}")
}

/// For each of some settings, the figures of red's counters on the matrix.
fn dealt_to_red(scenario: &Scenario, text: &str) -> Vec<Vec<u32>> {
    let position = Position::parse(text, "", scenario).unwrap_or_else(|faults| panic!("{faults}"));
    let dealt = |seed| {
        let setting = Setting::new(&position, scenario, &[], &mut Dice::seeded(seed));
        assert_eq!(setting.misfits(), []);
        let pieces = setting.deal(Luck::default()).holdings(Player::new(1)).pieces;
        pieces.iter().filter(|piece| piece.place.is_some()).map(|piece| piece.figures.total()).collect()
    };
    (0..12).map(dealt).collect()
}

#[test]
fn each_back_on_a_far_line_gets_the_card_of_its_turn_and_the_rest_get_any_that_fits() {
    let red = "sides.red = { points = 0, face_down = { A = 2, '11 A' = 1, '12 A' = 1, '13 A' = 1, '14 A' = 1 } }";
    let dealt = dealt_to_red(&dated(""), &known_to_blue(red));
    assert!(dealt.iter().all(|figures| matches!(figures[..], [100, 3..=5, 11, 12, 13, 14])), "{dealt:?}");
    assert!(dealt.iter().any(|figures| *figures != dealt[0]));
}

#[test]
fn a_card_whose_turn_is_to_come_is_not_taken_for_a_reinforcement_that_was_lost() {
    let red = "sides.red = { points = 0, face_down = { '14 A' = 1 }, reinforcements = 3 }";
    assert_eq!(dealt_to_red(&dated(""), &known_to_blue(red)), [[14]; 12]);
}

#[test]
fn a_played_card_explains_a_back_that_no_other_can() {
    let red = "played = ['corps14']\nsides.red = { points = 0, face_down = { A = 1, '14 A' = 1 } }";
    assert_eq!(dealt_to_red(&dated(""), &known_to_blue(red)), [[100, 14]; 12]);
}

#[test]
fn one_hidden_side_leaves_another_the_card_that_it_needs() {
    let scenario = dated("sides.green = { coalition = 'red', forces.foot.figures = 100 }");
    // Any of three cards would do for red, but green needs two of them.
    let sides = "sides.red = { points = 0, face_down = { '6 A' = 2 } }
        sides.green = { points = 0, face_down = { A = 4 } }";
    assert_eq!(dealt_to_red(&scenario, &known_to_blue(sides)), [[100, 6]; 12]);
    let sides = "sides.red = { points = 0, face_down = { A = 1, '14 A' = 1 } }
        sides.green = { points = 0, face_down = { A = 1, '14 A' = 1 } }";
    let faults = Position::parse(&known_to_blue(sides), "", &scenario).unwrap_err().to_string();
    assert!(faults.contains("`reinforcements`") && faults.contains("`played`"), "{faults}");
}

#[test]
fn a_card_that_a_side_used_up_itself_brings_nothing_to_another_and_only_that_side_knows_it() {
    let (scenario, red) = (dated(""), "sides.red = { points = 0, face_down = { A = 2 } }");
    let text = known_to_blue(red).replacen("points = 0", "played = ['corps3', 'corps4'], points = 0", 1);
    assert_eq!(dealt_to_red(&scenario, &text), [[100, 5]; 12]);

    let whole = text.replace("known_to = 'blue'", "").replace("face_down = { A = 2 }", "counters = []");
    let whole = Position::parse(&whole, "", &scenario).unwrap();
    assert_eq!([0, 1].map(|side| whole.known_to(&scenario, Player::new(side)).used_up().count()), [2, 0]);

    let told = known_to_blue(&red.replace("points", "played = ['corps3'], points"));
    assert!(Position::parse(&told, "", &scenario).unwrap_err().to_string().contains("only red knows"));
}
