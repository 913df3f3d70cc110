//! Advice in words, and as `advice.csv`.

use super::{front_cells, front_name};
use crate::game::{Face, Front, Order};
use crate::report::{Cell, Sheet, Table, words};
use crate::scenario::{Domain, Kind, Place, Scenario, Side};
use crate::sorting::Arrange;
use crate::study::forecast::{Action, Advice, Decision, FACES, Question};

/// Its name in the sheet, and for people.
fn names(decision: Decision) -> [&'static str; 2] {
    match decision {
        Decision::Loyalty => ["loyalty", "Your declaration"],
        Decision::Order => ["order", "the order"],
        Decision::Move => ["move", "the move"],
        Decision::MoveAfterWithdrawing => ["move_after_withdrawing", "if you withdraw"],
        Decision::MoveAfterStanding => ["move_after_standing", "if you stand and there is no battle"],
        Decision::MoveAfterBattle => ["move_after_battle", "after a battle"],
    }
}

pub(super) fn heading(scenario: &Scenario, advice: &Advice) -> String {
    format!("Advice for {}", scenario.side(advice.side).name)
}

/// For a side that has no question to answer.
pub(super) fn none(scenario: &Scenario, advice: &Advice) -> String {
    format!(
        "There is no advice for {}, with no order to write and no move to make this turn.",
        scenario.side(advice.side).name
    )
}

pub(super) fn lead(scenario: &Scenario, advice: &Advice) -> String {
    let mixed = advice.questions.iter().any(|question| question.choices.iter().all(|choice| choice.faces < FACES));
    let die = if mixed {
        " Where it says to roll a die, no choice was shown to cost much, and always making the same one would let the enemy read you."
    } else {
        ""
    };
    let limits = match scenario.side(advice.side).limits.is_empty() {
        true => "",
        false => " Each box was tried by itself, so check that its moves and the others' together keep to your limits.",
    };
    let declarations = advice.switches.map_or(String::new(), |switches| {
        format!(
            " Orders and moves assume that you {}, and that the others declare as their commanders would. When the turn \
             has come to its orders, bring the position up to date, add `stage = \"orders\"`, and forecast again.",
            describe(scenario, scenario.side(advice.side), None, &Action::Declare { switch: switches })
        )
    });
    format!(
        "This uses only what that side knows. Each score is for the whole campaign, with all other choices left to the commander.{die}{limits}{declarations}"
    )
}

pub(super) fn title(scenario: &Scenario, question: &Question) -> String {
    let what = names(question.decision)[1];
    question.front.map_or(what.into(), |front| format!("{}, {what}", front_name(scenario, front)))
}

/// A sentence or two for each order, and for each move that can follow from the orders advised.
pub(super) fn in_words(scenario: &Scenario, advice: &Advice) -> Vec<String> {
    let advises = |front: Option<Front>, order: Order| {
        let orders = advice.questions.iter().filter(|it| (it.front, it.decision) == (front, Decision::Order));
        orders
            .flat_map(|question| &question.choices)
            .all(|choice| choice.action != Action::Order(order) || choice.faces > 0)
    };
    let may_come_up = |question: &&Question| match question.decision {
        Decision::Loyalty | Decision::Order | Decision::Move => true,
        Decision::MoveAfterWithdrawing => advises(question.front, Order::Withdraw),
        Decision::MoveAfterStanding | Decision::MoveAfterBattle => advises(question.front, Order::Fight),
    };
    let side = scenario.side(advice.side);
    let sentence = |question: &Question| {
        let describe = |action| describe(scenario, side, question.front, action);
        let (advised, mut rolled) = (question.choices.iter().filter(|choice| choice.faces > 0), 0);
        let ways = advised.map(|choice| {
            let (first, last) = (rolled + 1, rolled + choice.faces);
            rolled = last;
            let roll = match choice.faces {
                FACES => String::new(),
                1 => format!("on {first}, "),
                _ => format!("on {first}-{last}, "),
            };
            format!("{roll}{}, scoring {}", describe(&choice.action), words::interval(&choice.score))
        });
        let ways: Vec<String> = ways.collect();
        let rejected = question
            .choices
            .iter()
            .find(|choice| choice.faces == 0 && matches!(question.decision, Decision::Loyalty | Decision::Order));
        let instead = rejected.map(|choice| {
            let looks_better = question.choices.iter().all(|other| other.score.value <= choice.score.value);
            let why = if looks_better { " That is no clear gain, so the commander's habit stands." } else { "" };
            format!(" To {} would score {}.{why}", describe(&choice.action), words::interval(&choice.score))
        });
        let die = if ways.len() > 1 { "roll a die; " } else { "" };
        format!("{}: {die}{}.{}", title(scenario, question), ways.join("; "), instead.unwrap_or_default())
    };
    advice.questions.iter().filter(may_come_up).map(sentence).collect()
}

/// Every choice that was tried.
pub(super) fn table(scenario: &Scenario, side: &Side, question: &Question) -> Table {
    let rows = question.choices.iter().map(|choice| {
        let share = if choice.faces > 0 { format!("{} in {FACES}", choice.faces) } else { String::new() };
        [describe(scenario, side, question.front, &choice.action), share, words::interval(&choice.score)]
    });
    Table::new([&title(scenario, question), "How often", "Score"]).rows(rows)
}

pub(super) fn sheet(scenario: &Scenario, advice: &[Advice]) -> Sheet {
    let header = [
        "side",
        "turn",
        "column",
        "domain",
        "decision",
        "choice",
        "share",
        "cost",
        "cost_low",
        "cost_high",
        "score",
        "low",
        "high",
        "n",
    ];
    let mut sheet = Sheet::new("advice.csv", header);
    for (side, question) in
        advice.iter().flat_map(|advice| advice.questions.iter().map(|it| (scenario.side(advice.side), it)))
    {
        for choice in &question.choices {
            let what: [Cell; 2] =
                [names(question.decision)[0].into(), describe(scenario, side, question.front, &choice.action).into()];
            let figures =
                [f64::from(choice.faces) / f64::from(FACES), choice.cost.value, choice.cost.low, choice.cost.high];
            let cells = [(&side.key).into()].into_iter().chain(front_cells(scenario, question.front)).chain(what);
            sheet.row_with(cells.chain(figures.map(Cell::from)), &choice.score);
        }
    }
    sheet
}

/// `fight`, `move all 3 lines down`, or `move 2 foot to line 7 of Center, and the rest straight on`.
fn describe(scenario: &Scenario, side: &Side, from: Option<Front>, action: &Action) -> String {
    let moves = match action {
        Action::Declare { switch: true } => return "switch coalition".into(),
        Action::Declare { switch: false } => return "stay loyal".into(),
        Action::Order(Order::Fight) => return "fight".into(),
        Action::Order(Order::Withdraw) => return "withdraw".into(),
        Action::Moves(moves) => moves,
    };
    let from = from.expect("moves are out of a box");
    let mut parties: Vec<((Place, bool), Vec<&Face>)> = Vec::new();
    for (face, to, steps) in moves {
        match parties.iter_mut().find(|party| party.0 == (*to, *steps < 1)) {
            Some(party) => party.1.push(face),
            None => parties.push(((*to, *steps < 1), vec![face])),
        }
    }
    parties.arrange_by_key(|((to, _), faces)| (faces.len(), to.column == from.place.column, *to));
    let stack: Vec<&Face> = moves.iter().map(|(face, ..)| face).collect();
    let mut legs: Vec<String> = Vec::new();
    for ((to, hurried), faces) in &parties {
        let who = match parties.len() {
            1 => "all".into(),
            count if legs.len() + 1 == count => "and the rest".into(),
            _ => counters(side, faces, &stack),
        };
        let way = match to.line.index() - from.place.line.index() {
            1 if to.column == from.place.column => "straight on".into(),
            lines if to.column == from.place.column => format!("{lines} lines down"),
            _ => format!("to line {} of {}", to.line, scenario.matrix.columns[to.column.index()].name),
        };
        legs.push(format!("{who} {way}{}", if *hurried { means_of_haste(scenario, from) } else { "" }));
    }
    format!("move {}", legs.join(", "))
}

/// Whether troops can be shipped is known only once the sea in their box is settled.
fn means_of_haste(scenario: &Scenario, from: Front) -> &'static str {
    let is_port = from.domain == Domain::Ground && scenario.matrix.is_shared(from.place.column);
    match (is_port, scenario.rules.forced_march) {
        (false, _) => " by forced march",
        (true, None) => " by ship (if you have the better of it at sea)",
        (true, Some(_)) => " by ship (or by forced march, if you can't)",
    }
}

/// `2 line (80 figures) and 1 general`. The brackets tell them from others of their force in the `stack`.
fn counters(side: &Side, party: &[&Face], stack: &[&Face]) -> String {
    let alike = |one: &&Face, other: &&Face| {
        (one.force, one.figures, one.quality) == (other.force, other.figures, other.quality)
    };
    let group = |faces: &[&Face]| {
        let (face, count) = (faces[0], faces.len());
        let name = match (face.force.map_or("counter", |force| &side.forces[force].key), count) {
            ("phony", 2..) => "phonies",
            ("general", 2..) => "generals",
            (key, _) => key,
        };
        match marks(face, stack).join(", ") {
            marks if marks.is_empty() => format!("{count} {name}"),
            marks => format!("{count} {name} ({marks})"),
        }
    };
    words::list(party.chunk_by(alike).map(group))
}

/// What sets a counter apart from others of its force in a stack.
fn marks(face: &Face, stack: &[&Face]) -> Vec<String> {
    let fellows = || stack.iter().filter(|other| face.kind == Kind::Combat && other.force == face.force);
    let (total, pursuers) = (face.figures.total(), face.figures.pursuers);
    let as_large = || fellows().filter(|other| other.figures.total() == total);
    let marks = [
        fellows().any(|other| other.figures.total() != total).then(|| format!("{total} figures")),
        as_large().any(|other| other.figures != face.figures).then(|| format!("{pursuers} pursuers")),
        fellows().any(|other| other.quality != face.quality).then(|| format!("quality {}", face.quality)),
    ];
    marks.into_iter().flatten().collect()
}
