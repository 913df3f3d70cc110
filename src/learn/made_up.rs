//! Scenarios to learn the primers on. Most are like the standard game. The others range as widely as designers do, since
//! a network makes anything of a fact that it has never met.

use crate::dice::Dice;
use crate::scenario::Scenario;
use std::fmt::Write;

const SIDES: [&str; 2] = ["blue", "red"];

/// How the two armies of a course compare.
#[derive(Clone, Copy, PartialEq)]
enum Match {
    Mirrored,
    Loose,
    /// Numbers against interior lines, the commonest uneven design.
    Uneven,
    /// Armies, shifts and a matrix of any reasonable size.
    Wild,
}

const MATCHES: [Match; 7] =
    [Match::Uneven, Match::Loose, Match::Wild, Match::Mirrored, Match::Uneven, Match::Loose, Match::Wild];

/// What is settled about an army before its list is drawn up.
struct Levy<'a> {
    side: &'a str,
    strength: f64,
    shift: Option<u32>,
    scouting: bool,
    wild: bool,
    /// The columns that a limit or a nation may name.
    columns: &'a [String],
}

fn pick<T: Copy>(dice: &mut Dice, choices: &[T]) -> T {
    choices[dice.below(choices.len())]
}

/// The number says how the armies compare, so that any few courses in a row have each kind.
pub(super) fn made_up(number: u64, fleets: bool, dice: &mut Dice) -> Scenario {
    let armies = MATCHES[number as usize % MATCHES.len()];
    let (uneven, wild) = (armies == Match::Uneven, armies == Match::Wild);
    let turns = if wild { 3 + dice.roll(13) as usize } else { pick(dice, &[7, 8, 8, 9, 10, 10, 10, 10, 11, 12]) };
    let width = pick(dice, if wild { &[2, 2, 3, 3, 3, 3, 4, 4, 5] } else { &[2, 3, 3, 3, 3, 3, 3, 3, 3, 4] });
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
    let rare = if fleets { 0.2 } else { 0.06 };
    let rules = [
        (0.15, "rules.pursuit = { enabled = true, divisor = 5 }"),
        (0.08, "rules.forced_march = true"),
        (0.03, "rules.phonies_score = false"),
        (rare, "rules.scouting = true"),
        (rare, "rules.events = true\nrules.ready_deck = true"),
    ];
    lines.extend(rules.iter().filter(|(chance, _)| dice.chance(*chance)).map(|(_, rule)| rule.to_string()));
    let strait = fleets && width > 2 && dice.toss();
    if strait {
        lines.push(format!("rules.water = {{ columns = [{:?}], sinking = {} }}", columns[1], dice.toss()));
    } else if fleets {
        lines.push(format!("rules.shared_fleets.columns = {:?}", &order[..pick(dice, &[1, 2, 2, width])]));
    }
    if !lines.iter().any(|line| line.contains("forced_march")) && dice.chance(0.06) {
        lines.push("rules.forced_march = true\nrules.forced_march_fast_only = true".into());
    }
    if wild {
        lines.push(format!("battle = {{ model = 'odds', slope = {} }}", pick(dice, &[2, 3, 3, 4, 6])));
    }
    if !strait && dice.chance(0.15) {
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
        let shift = if strait { Some(pick(dice, &[1, 1, 2])) } else { shift };
        let columns = if fleets { &[] } else { &columns[..] };
        lines.push(army(dice, Levy { side, strength, shift, scouting, wild, columns }));
        if fleets {
            lines.push(fleet(dice));
        }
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

fn army(dice: &mut Dice, Levy { side, strength, shift, scouting, wild, columns }: Levy) -> String {
    let strength = strength * (0.91 + 0.18 * dice.uniform());
    let count = if wild { 4 + dice.below(15) } else { 8 + dice.below(7) };
    let phonies = if wild { dice.below(count) } else { count / 2 - 1 + dice.below(3) };
    let generals = pick(dice, &[0, 1, 2, 2, 2, 2, 2, 3]);
    let shifts: &[u32] = if wild { &[1, 1, 1, 2, 2, 2, 3, 4] } else { &[1, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3] };
    let shift = match shift {
        None if wild && columns.len() > 2 && dice.chance(0.3) => {
            format!("{:?}", columns[1..].iter().map(|_| pick(dice, shifts)).collect::<Vec<_>>())
        }
        _ => shift.unwrap_or(pick(dice, shifts)).to_string(),
    };
    let mut text = format!("[sides.{side}]\ngenerals = {generals}\nphonies = {phonies}\nshift = {shift}\n");
    let horse = if scouting || dice.toss() { 2 } else { 0 };
    let reserve = if dice.chance(0.12) { count / pick(dice, &[3, 3, 5]) } else { 0 };
    let figures = (strength / (count as f64 + 0.4 * f64::from(horse) - 0.3 * reserve as f64)) as u32;
    let guards = if wild && dice.toss() { count / 3 } else { 0 };
    let (foot, quality) = (count - reserve - guards, if guards > 0 { 0.9 } else { 1.0 });
    _ = writeln!(text, "forces.foot = {{ count = {foot}, figures = {figures}, quality = {quality} }}");
    let mut nation = "";
    if wild && !columns.is_empty() {
        let column = &columns[dice.below(columns.len())];
        match dice.below(8) {
            0 => _ = writeln!(text, "limits.supply = {{ column = '{column}', most = {} }}", 1 + count / 3),
            1 if guards > 0 => {
                nation = ", nation = 'ally'";
                _ = writeln!(text, "nations.ally.columns = ['{column}']");
            }
            _ => {}
        }
    }
    _ = writeln!(text, "forces.guards = {{ count = {guards}, figures = {figures}, quality = 1.2 {nation} }}");
    _ = writeln!(text, "forces.reserve = {{ count = {reserve}, figures = {figures}, arrives = {} }}", 1 + dice.roll(3));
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

fn fleet(dice: &mut Dice) -> String {
    let (ships, figures, sails, admirals) = (1 + dice.roll(3), 45 + dice.roll(20), dice.roll(2), dice.below(2));
    format!(
        "forces.ships = {{ count = {ships}, figures = {figures}, naval = true }}
        forces.sails = {{ kind = 'phony', count = {sails}, naval = true }}
        forces.admiral = {{ kind = 'general', count = {admirals}, naval = true }}"
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Side;

    #[test]
    fn the_primers_meet_every_usual_shift_and_armies_that_are_confined() {
        let mut dice = Dice::seeded(1);
        let scenarios: Vec<_> = (0..280).map(|number| made_up(number, number % 4 == 0, &mut dice)).collect();
        let on_land = scenarios.iter().filter(|scenario| !scenario.matrix.has_fleets());
        let meets = |test: &dyn Fn(&Side) -> bool| on_land.clone().flat_map(|scenario| &scenario.sides).any(test);
        assert!((1..=4).all(|lines| meets(&|side| side.nations[0].shift.contains(&lines))));
        assert!(meets(&|side| !side.limits.is_empty()) && meets(&|side| side.nations.len() > 1));
    }
}
