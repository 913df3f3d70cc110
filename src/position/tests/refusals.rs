use crate::dice::Dice;
use crate::game::{Front, Luck};
use crate::position::{Position, Setting};
use crate::scenario::{Domain, Place, Player, Scenario};

const SCENARIO: &str = r#"
format = 1
name = "Ulm"
matrix = { turns = 10, columns = ["North", "Wing 2"] }
terrain.fields.hills = { losses = 0.5 }
terrain.pools.North = ["hills", "open"]
cards.agent = { kind = "spy", count = 2 }
cards.rain = { kind = "disaster", count = 20 }
[sides.france]
phonies = 2
forces.line = { count = 3, figures = 100, pursuers = 10 }
forces.guard = { figures = 50, arrives = 6, column = "North" }
limits.supply = { column = "Wing 2", most = 2 }
[sides.austria]
generals = 1
forces.line = { count = 3, figures = 100 }
forces.russians = { figures = 100, arrives = 7 }
"#;

const POSITION: &str = r#"format = 1
turn = 4
known_to = "france"
[sides.france]
points = 3
cards = ["agent"]
counters = [
  { box = "North", force = "line", count = 2, figures = 80 },
  { box = "5 Wing 2", force = "line" },
  { box = "6 North", force = "guard" },
  { box = "4 Wing 2", force = "phonies", count = 2 },
]
[sides.austria]
points = 2
face_down = { North = 3, "5 Wing 2" = 1, "7 North" = 1 }
counters = [{ box = "North", force = "line", count = 2, figures = 70 }]
[battlefields]
4 = ["hills", "?"]
"#;

#[test]
fn a_box_may_be_typed_with_a_space_that_does_not_break() {
    let written = |text: &str| parse(text).unwrap().to_toml(&Scenario::from_toml(SCENARIO).unwrap());
    assert_eq!(written(&POSITION.replace("5 Wing 2", "5\u{a0}Wing 2")), written(POSITION));
}

#[test]
fn a_counter_that_is_turned_up_stays_so_when_written_and_when_dealt() {
    let scenario = Scenario::from_toml(SCENARIO).unwrap();
    let at_orders = POSITION.replace("turn = 4", "turn = 4\nstage = 'orders'");
    let position = parse(&at_orders.replace("figures = 70", "figures = 70, turned_up = true")).unwrap();
    assert_eq!(parse(&position.to_toml(&scenario)).as_ref(), Ok(&position));

    let setting = Setting::new(&position, &scenario, &[], &mut Dice::seeded(1));
    let north = Front { place: Place::new(3, 0), domain: Domain::Ground };
    assert_eq!(setting.deal(Luck::default()).view(Player::new(0)).turned_up(north).len(), 2);

    let ahead = at_orders.replace("force = \"guard\"", "force = \"guard\", turned_up = true");
    assert!(parse(&ahead).unwrap_err().contains("only counters on this turn's line"));
}

fn parse(text: &str) -> Result<Position, String> {
    Position::parse(text, "ulm.toml", &Scenario::from_toml(SCENARIO).unwrap()).map_err(|faults| faults.to_string())
}

#[test]
fn an_impossible_position_is_refused_with_its_line_and_cause() {
    let cases = [
        ("force = \"guard\"", "force = \"gaurd\"", 10, "has no force `gaurd`\n  did you mean `guard`?"),
        ("figures = 80", "figures = 80, turned_up = true", 8, "no counter is face up as a turn begins"),
        ("figures = 80", "figures = 101", 8, "above full strength"),
        ("figures = 80", "figures = 80, pursuers = 11", 8, "from 0 to 10 can be pursuers"),
        ("\"5 Wing 2\", force", "\"3 Wing 2\", force", 9, "line 3 is past"),
        ("\"5 Wing 2\", force", "\"9 Wing 2\", force", 9, "can't have got as far as line 9"),
        ("\"5 Wing 2\", force", "\"11 Wing 2\", force", 9, "there is no line 11"),
        ("\"5 Wing 2\", force", "\"5 Wing 3\", force", 9, "no column `Wing 3`"),
        ("\"6 North\"", "\"5 North\"", 10, "is set up on line 6"),
        ("\"6 North\"", "\"6 Wing 2\"", 10, "is set up in North"),
        ("count = 2, figures = 80", "count = 3", 9, "makes 4 counters of `line`"),
        (
            "\"North\", force = \"line\", count = 2, figures = 80",
            "\"Wing 2\", force = \"line\", count = 2",
            7,
            "at most 2",
        ),
        ("\"phonies\", count = 2", "\"phonies\", figures = 2", 11, "only a combat counter"),
        ("points = 3", "points = 3.5", 5, "whole number"),
        ("points = 3", "ponts = 3", 5, "did you mean `points`?"),
        ("turn = 4", "turn = 12", 2, "only 10 turns"),
        ("format = 1", "format = 2", 1, "newer sandtable"),
        ("known_to = \"france\"", "known_to = \"prussia\"", 3, "no side `prussia`"),
        ("known_to = \"france\"", "", 15, "`known_to`"),
        ("[\"agent\"]", "[\"rain\"]", 6, "can't be held"),
        ("[\"agent\"]", "[\"agent\", \"agent\", \"agent\"]", 6, "the deck has 2"),
        ("points = 2", "cards_held = 2\npoints = 2", 14, "only 1 of the cards"),
        ("North = 3", "North = 4", 15, "make 6 counters"),
        ("North = 3", "North = 1", 16, "2 counters were seen in 4 North, but only 1"),
        ("\"7 North\" = 1", "\"4 North\" = 1", 15, "given twice"),
        ("\"7 North\" = 1", "\"6 North\" = 1", 15, "can't fill these boxes"),
        ("\"hills\", \"?\"", "\"hills\", \"hills\"", 18, "the scenario gives it `open`"),
        ("\"hills\", \"?\"", "\"hills\"", 18, "needs 2 battlefields"),
    ];
    parse(POSITION).unwrap();
    for (sound, faulty, line, cause) in cases {
        assert!(POSITION.contains(sound), "{sound}");
        let refusal = parse(&POSITION.replacen(sound, faulty, 1)).expect_err(faulty);
        assert!(
            refusal.starts_with(&format!("ulm.toml, line {line}:")) && refusal.contains(cause),
            "{faulty}: {refusal}"
        );
    }
}

#[test]
fn every_fault_is_listed_at_once() {
    let faulty = POSITION
        .replace("figures = 80", "figures = 800")
        .replace("points = 2", "points = -2")
        .replace("6 North", "2 North");
    assert_eq!(parse(&faulty).unwrap_err().matches("ulm.toml, line").count(), 3);
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let saved =
        format!("\u{feff}{}", POSITION.replace('\n', "\r\n").replace("\"guard\"", "“Guard”").replace("North", "NORTH"));
    assert_eq!(parse(&saved), Ok(parse(POSITION).unwrap()));
}

#[test]
fn no_damage_to_a_file_makes_it_panic() {
    let (scenario, mut dice) = (Scenario::from_toml(SCENARIO).unwrap(), crate::dice::Dice::seeded(1));
    let (words, mut sound): (Vec<&str>, _) = (POSITION.split_inclusive([' ', '\n']).collect(), 0);
    for _ in 0..3000 {
        let (mut damaged, at) = (words.clone(), dice.below(words.len()));
        damaged[at] = [words[dice.below(words.len())], "", "0 ", "0\n", "0, ", "128, ", "11\n", "[]\n"][dice.below(8)];
        sound += usize::from(Position::parse(&damaged.concat(), "", &scenario).is_ok());
    }
    assert!((30..1500).contains(&sound), "{sound} of the damaged files were sound");
}

#[test]
fn a_reinforcement_that_was_played_is_used_up_once_with_or_without_its_counter() {
    let scenario = Scenario::from_toml(&format!("{SCENARIO}[cards.help]\nkind = 'reinforcement'\ncount = 2")).unwrap();
    let left = |played: &str, counter: &str| {
        let text = POSITION.replace("turn = 4", &format!("turn = 4\nplayed = [{played}]"));
        let text = text.replace("counters = [\n", &format!("counters = [{counter}\n"));
        let position = Position::parse(&text, "", &scenario).unwrap();
        let (setting, names) = (Setting::new(&position, &scenario, &[], &mut Dice::seeded(1)), scenario.card_names());
        let left = |campaign| setting.deal(Luck::new(1, campaign)).tableau().deck;
        (0..20).map(|campaign| left(campaign).iter().filter(|&&card| names[card] == "help").count()).max().unwrap()
    };
    let counter = "{ box = 'North', force = 'reinforcement' },";
    assert_eq!([left("", ""), left("'help'", ""), left("", counter), left("'help'", counter)], [2, 1, 1, 1]);
}

#[test]
fn a_hidden_reinforcement_comes_from_a_card_that_fits_its_line_and_is_not_used_up() {
    let scenario = |guard_turn: &str| {
        let cards = format!(
            "guard = {{ kind = 'reinforcement', figures = 900 {guard_turn} }}, dummy = {{ kind = 'reinforcement', phony = true }}"
        );
        let sides = "sides = { blue.forces.foot.figures = 100, red.forces.foot.figures = 100 }";
        Scenario::from_toml(&format!(
            "format = 1\nname = 'G'\nmatrix = {{ turns = 10, columns = ['A'] }}\ncards = {{ {cards} }}\n{sides}"
        ))
        .unwrap()
    };
    let guards_in_ten = |scenario: &Scenario, played: &str, face_down: &str| {
        let blue = "sides.blue = { points = 0, counters = [{ box = 'A', force = 'foot' }] }";
        let red = format!("sides.red = {{ points = 0, face_down = {{ {face_down} }} }}");
        let text = format!("format = 1\nturn = 2\nknown_to = 'blue'\nplayed = [{played}]\n{blue}\n{red}");
        let position = Position::parse(&text, "", scenario).unwrap();
        let has_guard = |seed: &u64| {
            let setting = Setting::new(&position, scenario, &[], &mut Dice::seeded(*seed));
            let pieces = setting.deal(Luck::default()).holdings(Player::new(1)).pieces;
            pieces.iter().any(|piece| piece.place.is_some() && piece.figures.total() == 900)
        };
        (0..10).filter(has_guard).count()
    };
    let (late, prompt) = (scenario(", turn = 10"), scenario(""));
    assert_eq!(["A = 2", "A = 1, '10 A' = 1"].map(|face_down| guards_in_ten(&late, "", face_down)), [0, 10]);
    assert_eq!(["'guard'", "'dummy'"].map(|played| guards_in_ten(&prompt, played, "A = 2")), [0, 10]);
    assert_eq!(guards_in_ten(&prompt, "'guard', 'dummy'", "A = 3"), 10);
}
