use super::{BLUE, forecast_from};
use crate::game::Order;
use crate::scenario::{Place, Scenario};
use crate::study::forecast::{Action, Decision, FACES};

/// What blue is told to do on every face of the die, in a position that it knows as `blue` and `red` say.
fn plain_advice(turn: u32, blue: &str, red: &str, decision: Decision, commander: &str) -> Action {
    let position = format!("format = 1\nturn = {turn}\nknown_to = 'blue'\n[sides.blue]\n{blue}\n[sides.red]\n{red}");
    let found = forecast_from(&Scenario::built_in("standard").unwrap(), &position, commander, &[BLUE]);
    let question = found.advice[0].questions.iter().find(|question| question.decision == decision).unwrap();
    assert_eq!(question.choices[0].faces, FACES);
    question.choices[0].action.clone()
}

#[test]
fn a_plainly_best_order_is_found_whatever_the_commander_would_do() {
    let red = |points| {
        format!(
            "points = {points}\nface_down = {{ Center = 3 }}\ncounters = [{{ box = 'Center', force = 'line', count = 3 }}]"
        )
    };
    for commander in ["random", "spread", "steady"] {
        // On the last line and two ahead, any point wins, and twelve counters against three will get one.
        let strong = "points = 10\ncounters = [{ box = 'Center', force = 'line', count = 12 }]";
        assert_eq!(plain_advice(10, strong, &red(8), Decision::Order, commander), Action::Order(Order::Fight));
        // Four ahead with a phony: to withdraw gives away one point and wins, and a called bluff gives two and draws.
        let weak = "points = 12\ncounters = [{ box = 'Center', force = 'phony' }]";
        assert_eq!(plain_advice(10, weak, &red(8), Decision::Order, commander), Action::Order(Order::Withdraw));
    }
}

#[test]
fn a_plainly_best_move_is_found() {
    // Nobody meets. Blue ends 4 ahead and wins if its one counter scores on every line, and 2 ahead if it shifts.
    let blue = "points = 4\ncounters = [{ box = 'Wing 1', force = 'line' }]";
    let red = "points = 4\nface_down = { '10 Wing 2' = 1 }";
    let Action::Moves(moves) = plain_advice(8, blue, red, Decision::Move, "random") else { panic!("it is a move") };
    assert_eq!(moves[0].1, Place::new(8, 0));
}

#[test]
fn a_mix_is_kept_where_the_order_makes_no_odds() {
    let position = super::late_position(15, 0);
    let found = forecast_from(&Scenario::built_in("standard").unwrap(), &position, "random", &[BLUE]);
    assert_eq!(found.advice[0].questions[0].choices.iter().map(|choice| choice.faces).collect::<Vec<_>>(), [3, 3]);
}

/// On the last turn, blue leads red, and has a phony in each box that red has troops in.
#[test]
fn it_advises_a_switch_of_coalition_only_where_that_wins() {
    let scenario = Scenario::from_toml(
        "format = 1\nname = 'Three'\nmatrix = { turns = 6, columns = ['A', 'B', 'C'] }
        sides.blue = { phonies = 3, forces.foot = { count = 1, figures = 100 } }
        sides.red.forces.foot = { count = 3, figures = 100 }
        sides.green = { coalition = 'blue', forces.foot = { count = 1, figures = 100 } }",
    )
    .unwrap();
    let everywhere =
        |force| ["A", "B", "C"].map(|column| format!("{{ box = '{column}', force = '{force}' }}")).join(",");
    let scores = |blue: u32| {
        let position = format!(
            "format = 1\nturn = 6\nsides.green = {{ points = 0, counters = [{{ box = 'A', force = 'foot' }}] }}
            sides.blue = {{ points = {blue}, counters = [{}] }}
            sides.red = {{ points = 7, counters = [{}] }}",
            everywhere("phony"),
            everywhere("foot")
        );
        let found = forecast_from(&scenario, &position, "steady:ignore=diplomacy,bluff=never", &[BLUE]);
        let question = &found.advice[0].questions[0];
        assert_eq!((question.decision, question.front), (Decision::Loyalty, None));
        // As red's ally it has an enemy only where green is.
        let orders = found.advice[0].questions.iter().filter(|question| question.decision == Decision::Order).count();
        assert_eq!(orders, if found.advice[0].switches == Some(true) { 1 } else { 3 });
        (question.choices[0].action.clone(), question.choices[0].score.value)
    };
    // As red's ally it pays 2, and then both gain alike. That wins from 3 ahead, and gains nothing from 1 ahead.
    assert_eq!(scores(10), (Action::Declare { switch: true }, 1.0));
    assert_eq!(scores(8).0, Action::Declare { switch: false });
}
