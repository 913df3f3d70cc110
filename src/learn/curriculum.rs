//! How the primer is learnt: in stages, on made-up scenarios. Most are like the standard game, and some have optional
//! rules.

use super::method::Method;
use super::school::{Course, School, Seat};
use crate::commander::trained::Lore;
use crate::dice::{Dice, Key};
use crate::scenario::Scenario;
use std::fmt::Write;

const SIDES: [&str; 2] = ["blue", "red"];

/// Each has courses of its own: the size of its first step, and what its temperatures are multiplied by.
pub(super) const STAGES: [(f32, f32); 6] =
    [(0.09, 3.0), (0.08, 1.8), (0.07, 1.2), (0.06, 1.0), (0.06, 1.0), (0.045, 1.0)];
/// From this stage on, half the courses set numbers against interior lines, the commonest uneven design.
const FIRST_UNEVEN_STAGE: usize = 4;

pub(super) fn learn_stage(lore: Lore, stage: usize, courses: u64, campaigns: u64) -> Lore {
    let (key, (rate, warmth)) = (Key::new(stage as u64).named("primer"), STAGES[stage]);
    let is_uneven = |course: u64| stage >= FIRST_UNEVEN_STAGE && course % 2 == 1;
    let course = |course| Course::new(&made_up(is_uneven(course), &mut key.with(course).dice()));
    let courses: Vec<_> = (0..courses).map(course).collect();
    let method = Method {
        batch: 256,
        rates: (rate, rate - 0.02),
        paces: [1.0, 0.0],
        whims: (0.3, 0.3),
        patience: 0.85,
        temperatures: [0.004, 0.001, 0.0014, 0.0004, 0.0004].map(|least| least * warmth),
        cooling: 1.0,
        ..Method::SELF_PLAY
    };
    let mut school = School::new(vec![lore], vec![Seat::Pupil(0), Seat::Pupil(0)], method);
    school.study(&courses, campaigns, key.named("campaigns"), &()).unwrap();
    school.lore(0)
}

fn pick<T: Copy>(dice: &mut Dice, choices: &[T]) -> T {
    choices[dice.below(choices.len())]
}

fn made_up(uneven: bool, dice: &mut Dice) -> Scenario {
    let (turns, width) = (pick(dice, &[7, 8, 9, 10, 10, 10, 10, 11, 12]), pick(dice, &[2, 3, 3, 3, 3, 3, 3, 3, 3, 4]));
    let columns: Vec<String> = (1..=width).map(|column| format!("Column {column}")).collect();
    let mut order = columns.clone();
    if dice.toss() {
        dice.shuffle(&mut order);
    }
    let mut lines = vec![
        "format = 1\nname = 'Made up'".to_string(),
        format!(
            "matrix = {{ turns = {turns}, columns = {columns:?}, order = {order:?} {} }}",
            key_boxes(dice, turns, width, if uneven { 0.15 } else { 0.4 })
        ),
    ];
    let rules = [
        (0.15, "rules.pursuit = { enabled = true, divisor = 5 }"),
        (0.1, "rules.forced_march = true"),
        (0.06, "rules.scouting = true"),
        (0.06, "rules.events = true\nrules.ready_deck = true"),
    ];
    lines.extend(rules.iter().filter(|(chance, _)| dice.chance(*chance)).map(|(_, rule)| rule.to_string()));
    if dice.chance(0.15) {
        lines.push(terrain(dice, &columns));
    }
    let scouting = lines.iter().any(|line| line.contains("scouting"));
    let strength = 1200.0 * f64::exp2(dice.uniform() - 0.5);
    let armies = if uneven { [(1.1 * strength, Some(3)), (0.94 * strength, Some(2))] } else { [(strength, None); 2] };
    lines.extend(SIDES.iter().zip(armies).map(|(side, (strength, shift))| army(dice, side, strength, shift, scouting)));
    let text = lines.join("\n");
    Scenario::from_toml(&text).unwrap_or_else(|faults| panic!("{faults}\n{text}"))
}

fn key_boxes(dice: &mut Dice, turns: usize, width: usize, chance_of_none: f64) -> String {
    if dice.chance(chance_of_none) {
        return String::new();
    }
    let leanings: Vec<i32> = (0..width).map(|_| pick(dice, &[-1, 0, 1])).collect();
    let mut modifier = |&leaning: &i32| pick(dice, &[0, 0, 0, 0, 0, 0, 0, leaning, leaning, leaning, 1, -1]);
    let rows: Vec<Vec<i32>> = (0..turns).map(|_| leanings.iter().map(&mut modifier).collect()).collect();
    format!(", key_boxes = {rows:?}")
}

fn terrain(dice: &mut Dice, columns: &[String]) -> String {
    let mut text = String::new();
    for side in SIDES {
        let fortress = if dice.toss() { format!(", fortress = '{side}'") } else { String::new() };
        _ = writeln!(text, "terrain.fields.{side} = {{ favour.{side} = {} {fortress} }}", pick(dice, &[1.1, 1.2, 1.3]));
    }
    for column in columns {
        _ = writeln!(text, "terrain.pools.'{column}' = {:?}", ["open", pick(dice, &SIDES), pick(dice, &SIDES)]);
    }
    text
}

fn army(dice: &mut Dice, side: &str, strength: f64, shift: Option<u32>, scouting: bool) -> String {
    let strength = strength * (0.88 + 0.24 * dice.uniform());
    let (count, generals) = (8 + dice.below(7), pick(dice, &[0, 1, 2, 2, 2, 2, 2, 3]));
    let (phonies, shift) = (count / 2 - 1 + dice.below(3), shift.unwrap_or(pick(dice, &[2, 2, 2, 2, 2, 2, 3, 3, 3])));
    let mut text = format!("[sides.{side}]\ngenerals = {generals}\nphonies = {phonies}\nshift = {shift}\n");
    let horse = if scouting || dice.toss() { 2 } else { 0 };
    let reserve = if dice.chance(0.12) { count / 3 } else { 0 };
    let figures = (strength / (count as f64 + 0.4 * f64::from(horse) - 0.3 * reserve as f64)) as u32;
    _ = writeln!(text, "forces.foot = {{ count = {}, figures = {figures} }}", count - reserve);
    _ = writeln!(text, "forces.reserve = {{ count = {reserve}, figures = {figures}, arrives = {} }}", 2 + dice.roll(3));
    let (riders, scouts) = (figures * 2 / 5, if scouting { 5 + dice.roll(15) } else { 0 });
    _ = writeln!(
        text,
        "forces.horse = {{ count = {horse}, figures = {riders}, pursuers = {riders}, fast = true, scouts = {scouts} }}"
    );
    if dice.chance(0.05) {
        _ = writeln!(text, "replacements = {{ from = 4, figures = 150 }}");
    }
    text
}
