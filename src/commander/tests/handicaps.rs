//! Each handicap binds every commander.

use super::{COMMANDERS, Course, campaign, recruiter, table};
use crate::commander::Recruiter;
use crate::commander::handicap::Handicaps;
use crate::game::{BoxResult, Event, Order, Rulebook};
use crate::scenario::{Player, Scenario};
use std::sync::Arc;

const CAMPAIGNS: u64 = 6;
const NONE: Handicaps = Handicaps { never_withdraws: false, never_bluffs: false, never_shifts: false, blunder: 0.0 };

/// How often the first side does each thing that a handicap can forbid.
#[derive(Debug, Default)]
struct Habits {
    withdrawals: usize,
    called_bluffs: usize,
    shifts: usize,
    courses: Vec<Course>,
}

fn habits(book: &Rulebook, commander: &Arc<dyn Recruiter>) -> Habits {
    let (scenario, first, mut habits) = (book.scenario(), Player::new(0), Habits::default());
    let mut table = table(scenario, &[commander, &recruiter("spread", scenario)]);
    for number in 0..CAMPAIGNS {
        let mut game = campaign(book, number);
        game.keep_events();
        table.play(&mut game).unwrap();
        for event in game.events() {
            match *event {
                Event::Orders { orders: [Order::Withdraw, _], .. } => habits.withdrawals += 1,
                Event::Settled { resolution, .. } if resolution.result == BoxResult::CalledBluff => {
                    habits.called_bluffs += usize::from(!resolution.scorers.contains(first));
                }
                Event::Moved { player, from, to: Some(to), .. } if player == first => {
                    habits.shifts += usize::from(to.column != from.place.column);
                }
                _ => {}
            }
        }
        habits.courses.push(Course::of(&game));
    }
    habits
}

#[test]
fn a_handicap_stops_its_tactic_in_every_commander() {
    let book = Rulebook::new(&Scenario::built_in("standard").unwrap());
    let free = habits(&book, &recruiter("random", book.scenario()));
    assert!(free.withdrawals > 0 && free.called_bluffs > 0 && free.shifts > 0);
    for spec in COMMANDERS.iter().filter(|spec| !spec.contains("never")) {
        let able = recruiter(spec, book.scenario());
        let with = |handicaps: Handicaps| habits(&book, &handicaps.impose(able.clone()));
        assert_eq!(with(Handicaps { never_withdraws: true, ..NONE }).withdrawals, 0, "{spec}");
        assert_eq!(with(Handicaps { never_bluffs: true, ..NONE }).called_bluffs, 0, "{spec}");
        assert_eq!(with(Handicaps { never_shifts: true, ..NONE }).shifts, 0, "{spec}");
        let unhindered = with(NONE).courses;
        assert!(with(Handicaps { blunder: 1e-12, ..NONE }).courses == unhindered, "`{spec}` is upset by no blunder");
        assert!(with(Handicaps { blunder: 0.2, ..NONE }).courses != unhindered, "`{spec}` never blunders");
    }
}

#[test]
fn a_blunder_is_as_likely_as_asked() {
    let book = Rulebook::new(&Scenario::built_in("standard").unwrap());
    let mut table = table(book.scenario(), &[&recruiter("spread:blunder=0.3", book.scenario())]);
    let (mut orders, mut moves) = (Vec::new(), Vec::new());
    for number in 0..200 {
        let mut game = campaign(&book, number);
        game.keep_events();
        table.play(&mut game).unwrap();
        for event in game.events() {
            match *event {
                Event::Orders { orders: both, .. } => orders.extend(both.map(|order| order == Order::Withdraw)),
                Event::Moved { from, to: Some(to), battle_move: false, .. }
                    if from.place.column.index() == 1 && from.place.line.index() < 8 =>
                {
                    moves.push(to.column != from.place.column);
                }
                _ => {}
            }
        }
    }
    // Left to luck, an order is to withdraw half the time, and a move from the centre is a shift two times in three.
    for (slips, expected) in [(orders, 0.15), (moves, 0.2)] {
        let share = slips.iter().filter(|&&slip| slip).count() as f64 / slips.len() as f64;
        assert!((share - expected).abs() < 4.0 * (expected / slips.len() as f64).sqrt(), "{share}, not {expected}");
    }
}

#[test]
fn a_blunderer_commits_any_number_of_scouts() {
    let scouts = Scenario::built_in("standard").unwrap().set("sides.blue.forces.line.scouts", "100").unwrap();
    let book = Rulebook::new(&scouts.set("rules.scouting", "true").unwrap());
    let mut game = campaign(&book, 1);
    game.keep_events();
    table(book.scenario(), &[&recruiter("spread:blunder=1", book.scenario())]).play(&mut game).unwrap();
    assert!(game.events().iter().any(|event| matches!(event, Event::Scouted { scouts, .. } if scouts[0] % 100 != 0)));
}
