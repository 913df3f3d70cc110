//! How the primer is learnt: in rounds, on made-up scenarios. Most are like the standard game, and some have optional
//! rules.

use super::method::{Method, between};
use super::school::{Course, School, Seat};
use crate::commander::trained::net::{NEURONS, Net, ONE};
use crate::commander::trained::{Fact, Lore, Topic};
use crate::dice::{Dice, Key};
use crate::scenario::Scenario;
use std::fmt::Write;

const SIDES: [&str; 2] = ["blue", "red"];

/// Pairs are for its start and its end.
struct Stage {
    rounds: usize,
    rates: (f32, f32),
    /// What temperatures are multiplied by.
    warmths: (f32, f32),
}

const STAGES: [Stage; 2] = [
    Stage { rounds: 32, rates: (0.014, 0.01), warmths: (2.2, 1.2) },
    Stage { rounds: 100, rates: (0.011, 0.002), warmths: (1.3, 0.9) },
];

/// How the two armies of a course compare.
#[derive(Clone, Copy, PartialEq)]
enum Match {
    Mirrored,
    Loose,
    /// Numbers against interior lines, the commonest uneven design.
    Uneven,
}

const MATCHES: [Match; 5] = [Match::Uneven, Match::Loose, Match::Mirrored, Match::Uneven, Match::Loose];

/// The method for each round.
pub(super) fn syllabus() -> impl Iterator<Item = Method> {
    STAGES.into_iter().flat_map(|Stage { rounds, rates, warmths }| {
        (0..rounds).map(move |round| {
            let [rate, warmth] = [rates, warmths].map(|span| between(span, round as f32 / rounds as f32));
            Method {
                batch: 512,
                rates: (rate, rate),
                net_pace: 1.0,
                table_pace: 0.0,
                whims: (0.25, 0.25),
                patience: 0.85,
                temperatures: [0.004, 0.001, 0.0014, 0.0004, 0.0004].map(|least| least * warmth),
                cooling: 1.0,
                memory: 0.1,
                ..Method::SELF_PLAY
            }
        })
    })
}

/// Where learning starts from nothing. Each neuron has a random slope for each fact, and a faint say in each option.
pub(super) fn beginner() -> Lore {
    let (mut net, mut dice) = (Net::silent(), Key::default().named("primer").dice());
    let mut draw = |most: f32| most * ONE * (2.0 * dice.fraction() - 1.0);
    for topic in Topic::ALL {
        for rows in net.0[topic.fact_rows()].chunks_mut(Fact::VALUES) {
            let slopes = [(); NEURONS].map(|()| draw(0.035));
            for (row, value) in rows.iter_mut().zip(-6i8..) {
                row.0 = slopes.map(|slope| (slope * f32::from(value)).round() as i16);
            }
        }
        net.0[topic.option_rows()].iter_mut().for_each(|row| row.0.fill_with(|| draw(0.05).round() as i16));
    }
    Lore::of(net)
}

/// Two schools learn side by side from so many campaigns each, and then pool what they have learnt.
pub(super) fn learn_round(lore: &Lore, round: usize, method: Method, courses: u64, campaigns: u64) -> Lore {
    let learn = |school: u64| {
        let key = Key::new(round as u64).named("primer").with(school);
        let course =
            |course| Course::new(&made_up(MATCHES[course as usize % MATCHES.len()], &mut key.with(course).dice()));
        let courses: Vec<_> = (0..courses).map(course).collect();
        let mut school = School::new(vec![lore.clone()], vec![Seat::Pupil(0), Seat::Pupil(0)], method);
        school.study(&courses, campaigns, key.named("campaigns"), &()).unwrap();
        school.lore(0)
    };
    let (mut lore, other) = rayon::join(|| learn(0), || learn(1));
    let weights = lore.net.0.iter_mut().flat_map(|row| &mut row.0).chain(&mut lore.judge);
    let others = other.net.0.iter().flat_map(|row| &row.0).chain(&other.judge);
    weights.zip(others).for_each(|(weight, &other)| *weight = weight.midpoint(other));
    lore
}

fn pick<T: Copy>(dice: &mut Dice, choices: &[T]) -> T {
    choices[dice.below(choices.len())]
}

fn made_up(armies: Match, dice: &mut Dice) -> Scenario {
    let uneven = armies == Match::Uneven;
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
    let plans = if uneven { [(1.1 * strength, Some(3)), (0.94 * strength, Some(2))] } else { [(strength, None); 2] };
    let first_dice = dice.clone();
    for (side, (strength, shift)) in SIDES.iter().zip(plans) {
        if armies == Match::Mirrored {
            *dice = first_dice.clone();
        }
        lines.push(army(dice, side, strength, shift, scouting));
    }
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
    let strength = strength * (0.91 + 0.18 * dice.uniform());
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
