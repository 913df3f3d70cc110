//! The rules of a play sheet, with this scenario's figures and readings filled in.

use crate::report::html::{Table, bullets, facts};
use crate::scenario::{Force, ForcedMarch, Points, Rate, Scenario, Side, Surface, VictoryCheck};
use maud::{Markup, html};

const AWARDS: [[&str; 3]; 6] = [
    ["Both withdraw", "none", "toss, then by turns"],
    ["One withdraws", "1 to the other", "the withdrawing side"],
    ["Both fight, with no troops", "none", "toss, then by turns"],
    ["Both fight, one with no troops", "2 to the other", "the bluffer"],
    ["Both fight with troops: a battle", "win 1, rout 2, draw 1 each", "the loser; toss after a draw"],
    ["Only one side is there", "2", ""],
];

fn percent(rate: Rate) -> String {
    format!("{}%", (rate.share() * 1e4).round() / 100.0)
}

pub(super) fn basic(scenario: &Scenario) -> Markup {
    let victory = &scenario.victory;
    let winning = match scenario.rules.diplomacy {
        Some(_) => "Play every line. The player with the most points wins.".into(),
        None => format!(
            "Reach {} points while ahead. Failing that, a lead of {} after the last line wins; any less is a draw.",
            victory.target, victory.margin
        ),
    };
    let hurries = scenario.rules.forced_march.is_some() || scenario.matrix.has_column(Surface::Shared);
    let recovery = format!(
        "A counter regains {} of what it lost in the battle for each line of its battle move, rounded down. \
         A change of column counts as one line{}.",
        percent(scenario.rules.recovery),
        if hurries { ", but a counter that makes it in fewer lines than usual regains nothing" } else { "" },
    );
    let orders = "In each box of this line where both sides stand, each writes fight or withdraw in secret. \
                  Settle withdrawals first, then fights, then unopposed boxes.";
    let moves = "Every counter on this line moves 1 line down, or its army's number of lines into the next column. \
                 After a battle it may go up to 3 lines further.";
    html! {
        (facts([
            ("Winning [4.1]", winning.as_str()),
            ("Set-up [3.1]", "Toss for who starts, then take turns to lay one counter face down on line 1."),
            ("Orders [3.2]", orders),
            ("Moves [3.2.1]", moves),
            ("Recovery [3.2.2.4]", &recovery),
        ]))
        (Table::new(["In a box", "Points [4.2]", "Who moves first"]).rows(AWARDS.map(|row| row.map(String::from))))
    }
}

/// The name and gist of each optional rule that is on.
pub(super) fn optional(scenario: &Scenario) -> Vec<(&'static str, String)> {
    let rules = &scenario.rules;
    let when = |on: bool, gist: &str| on.then(|| gist.to_string());
    let any_side = |has: fn(&Side) -> bool| scenario.sides.iter().any(has);

    let key_boxes = "Add a box's mark to the points for a victory, draw or withdrawal there.";
    let limits = "Meet each army's limits by the end of set-up. No later change of column may break one.";
    let generals = "A general lost in battle comes back in the same column, a die roll of lines later.";
    let shared = "In a land-and-sea column, fleets and troops have their own orders and results, each for half the \
                  points. Whoever has the better of it at sea may ship its troops out: a forced march without loss. \
                  Battlefields have no effect on fleets, which never enter a land column.";
    let water = "Fleets never enter a land column, and troops are never set up on water. Troops cross it by shifting \
                 onto a friendly fleet, and next move to either shore. Afloat they neither fight nor score.";
    let sinking = if rules.sinking { " They lose the same share as their fleet does in battle." } else { "" };
    let scouting = "Before orders, each side secretly commits scouts in each box. For every full 10% that it has \
                    over the enemy, the stronger sees one counter; against none, it sees all.";
    let replacements = "An army may spend its pool on counters of this line or later, up to their starting size.";
    let events = "Each side draws a card as each turn opens, and plays it at once unless the card says otherwise.";
    let reduced = format!("A wiped-out counter regains only {} a line.", percent(rules.wiped_out_recovery));
    [
        ("Key boxes [5.2.1]", when(scenario.matrix.key_boxes.iter().any(|&mark| mark != 0), key_boxes)),
        ("Supply and politics [5.2.2]", when(any_side(|side| !side.limits.is_empty()), limits)),
        ("Loss of generals", when(scenario.may_risk_generals(), generals)),
        ("Diplomacy [5.8.2]", diplomacy(scenario)),
        ("Fleets [5.9.1]", when(scenario.matrix.has_column(Surface::Shared), shared)),
        ("Water [5.9.2]", when(scenario.matrix.has_column(Surface::Water), &format!("{water}{sinking}"))),
        ("Home territory [6.1]", home_territory(scenario)),
        ("Scouting [6.2]", when(rules.scouting, scouting)),
        ("Pursuit [7]", pursuit(scenario)),
        ("Forced march [8]", rules.forced_march.map(forced_march)),
        ("Replacements [9.2]", when(any_side(|side| side.replacements.is_some()), replacements)),
        ("Reduced recovery [9.3]", when(rules.wiped_out_recovery != rules.recovery, &reduced)),
        ("Random events [10]", when(!scenario.deck.is_empty(), events)),
    ]
    .into_iter()
    .filter_map(|(name, gist)| Some((name, gist?)))
    .collect()
}

fn diplomacy(scenario: &Scenario) -> Option<String> {
    let diplomacy = scenario.rules.diplomacy?;
    let gifts = if diplomacy.gifts { " As a turn opens, players may give away points and cards." } else { "" };
    let switching = match diplomacy.switching {
        true => format!(
            " All declare at once whether they change coalition. Points that it costs: {}.",
            diplomacy.switch_cost
        ),
        false => String::new(),
    };
    Some(format!(
        "In each box the highest rank present gives the coalition's order, and all its players there score in \
         full.{gifts}{switching}"
    ))
}

fn home_territory(scenario: &Scenario) -> Option<String> {
    let home = scenario.rules.home_territory.as_ref()?;
    let known = scenario.matrix.places().filter(|&place| home.known[scenario.matrix.index(place)]);
    let known: Vec<_> =
        known.map(|place| format!("{} {}", super::column_name(scenario, place.column), place.line)).collect();
    let except = if known.is_empty() { String::new() } else { format!(", except {}", known.join(", ")) };
    let defender_is = scenario.side(home.defender).does("is");
    Some(format!(
        "{defender_is} at home. Invaders give orders without seeing the battlefields{except}. A battle shows one, as can scouts or a spy."
    ))
}

fn pursuit(scenario: &Scenario) -> Option<String> {
    let pursuit = scenario.rules.pursuit?;
    let divided = if pursuit.divisor > 1 { format!(", divided by {}", pursuit.divisor) } else { String::new() };
    let recovered = if pursuit.recoverable { "can" } else { "can't" };
    let mut forces = scenario.sides.iter().flat_map(|side| &side.forces);
    // Any secret army might have one.
    let is_rated = scenario.has_secret_army() || forces.any(|force| force.pursuit_rating != 1.0);
    let rated = if is_rated {
        " In the difference, a pursuer counts as its force's pursuit rating, if it has one."
    } else {
        ""
    };
    Some(format!(
        "A winner with more pursuers left takes a toll: a die roll times the difference{divided}. Each point costs the \
         loser one pursuer or two other figures, which {recovered} be recovered.{rated}"
    ))
}

fn forced_march(who: ForcedMarch) -> String {
    match who {
        ForcedMarch::Anyone => "Troops may change column in fewer lines, losing 10% for good for each line saved. \
                                Fast troops, phonies and generals lose nothing."
            .into(),
        ForcedMarch::FastOnly => "Fast troops and phonies may change column in as little as one line.".into(),
    }
}

pub(super) fn readings(scenario: &Scenario) -> Markup {
    let (rules, victory) = (&scenario.rules, &scenario.victory);
    let either = |choice: bool, yes: &str, no: &str| if choice { yes } else { no }.to_string();
    let mut readings = vec![
        format!(
            "Phonies and generals on their own {} for an unopposed box.",
            either(rules.phonies_score, "score", "get nothing")
        ),
        "No move may leave the matrix, so nothing moves or recovers on the last line.".into(),
        "A side that holds its box against a withdrawal moves once all withdrawals are settled.".into(),
        "A combat counter with no figures left after its move is out of the game.".into(),
    ];
    if rules.diplomacy.is_none() {
        let when = either(victory.check == VictoryCheck::Box, "after every box", "only at the end of a turn");
        readings.push(format!("Check for victory {when}."));
        if scenario.secret_points() > Points::ZERO {
            readings
                .push("Secret points count only after the last line, and not if the target has been reached.".into());
        }
    }
    if victory.minimum_activity > 0.0 {
        let least = percent(Rate::new(victory.minimum_activity));
        let except = either(scenario.has_fortresses(), " The owner of a fortress scores there all the same.", "");
        readings.push(format!(
            "A drawn battle scores only if at least {least} of all the figures in it were lost.{except}"
        ));
    }
    if scenario.matrix.key_boxes.iter().any(|&mark| mark != 0) {
        let unopposed = either(rules.key_boxes_unopposed, "and for an unopposed box", "but not for an unopposed box");
        readings.push(format!("A key box's mark counts for a called bluff, {unopposed}. No award goes below 0."));
    }
    let is_reserve = |force: &Force| force.raised_by.is_none() && force.arrives.index() > 0;
    if scenario.sides.iter().any(|side| side.forces.iter().any(is_reserve)) {
        readings.push("Reserves are laid face down on their line during set-up, in the usual turns.".into());
    }
    if scenario.turns_counters_up() {
        let exposed = "A side that has turned up every enemy counter in a box, and found no troops, can call the bluff \
                       without troops of its own [4.2.6]. Both must have ordered fight.";
        readings.push(exposed.into());
    }
    if rules.pursuit.is_some() {
        readings.push("A pursuit's toll is rounded down, and falls on the loser's counters in proportion.".into());
    }
    bullets(readings)
}
