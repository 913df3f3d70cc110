//! N. R. Smith's North Africa notes for solitaire Advanced Squad Leader (1999): one side advances on a position whose
//! defenders are only suspects until the dice say what they are.

mod board;
mod game;
mod suspects;
mod tables;
#[cfg(test)]
mod tests;
mod weather;

use super::field::Field;
use super::fire::{Fire, LONGEST_RANGE};
use super::{Scale, System, Usual, Victory};
use crate::battle::parameters::Reader;
use board::Board;
use game::Game;
use weather::Dust;

pub(in crate::battle) struct Desert {
    boards: [Board; 6],
    objectives: u32,
    unit_hits: u32,
    armour: f64,
    dash: f64,
    /// Its range is that of troops.
    fire: Fire,
    mortar_range: u32,
    sight: u32,
    gun_on_armour: f64,
    small_arms_on_armour: f64,
    support_fire: f64,
    /// By [`tables::Works`].
    works_cover: [u32; 5],
    dig_target: u32,
    activation_range: u32,
    long_range_chance: f64,
    armour_at_hand: f64,
    elite_quality: f64,
    conscript_quality: f64,
    leader_units: u32,
    command_range: u32,
    initiative: f64,
    month: u32,
    dust: Dust,
    weather_chance: f64,
}

impl System for Desert {
    const HAS_GRADES: bool = true;
    const USUAL: Usual = Usual {
        units: "units",
        scale: Scale { unit_figures: 60.0, fewest_units: 6, most_units: 10, edge_weight: 0.75 },
        bounds: 8,
        victory: Victory { break_loss: 0.6, ..Victory::USUAL },
        needs_defender: true,
    };

    fn read(reader: &mut Reader) -> Self {
        let mut cover = |key, default, about| reader.whole(key, default, 0..=10, about);
        let works_cover = [
            cover("foxhole_cover", 2, "The levels of cover of a foxhole; natural cover is 1"),
            cover("sangar_cover", 2, "The levels of cover of a sangar"),
            cover("trench_cover", 3, "The levels of cover of a trench"),
            cover("pillbox_cover", 4, "The levels of cover of a pillbox"),
            cover("strong_pillbox_cover", 5, "The levels of cover of a strong pillbox"),
        ];
        let rules = Desert {
            boards: Board::all(),
            works_cover,
            objectives: reader.whole("objectives", 2, 1..=4, "How many hillocks are objectives"),
            unit_hits: reader.whole("unit_hits", 4, 1..=100, "The hits that destroy a unit"),
            armour: reader.share("armour", 0.3, "The share of the attacker's units that are armour"),
            dash: reader.share("dash", 0.4, "The chance that an attacker with a far target presses on instead"),
            fire: Fire::read(reader, 2, 0.45, 0.15),
            mortar_range: reader.whole("mortar_range", 3, 1..=LONGEST_RANGE, "A light mortar's range, in hexes"),
            sight: reader.whole("sight", 4, 1..=LONGEST_RANGE, "The hexes seen in clear air, and heavy weapons' range"),
            gun_on_armour: reader.real("gun_on_armour", 1.5, 0.0..=10.0, "Multiplies a gun's fire on armour"),
            small_arms_on_armour: reader.share("small_arms_on_armour", 0.5, "Multiplies light fire on armour"),
            support_fire: reader.real("support_fire", 1.25, 0.0..=10.0, "Multiplies machine-gun fire on others"),
            dig_target: reader.whole("dig_target", 7, 0..=14, "To dig in, 2d6 + 2 must be this or less"),
            activation_range: reader.whole("activation_range", 2, 1..=4, "An attacker this near activates a suspect"),
            long_range_chance: reader.share(
                "long_range_chance",
                0.25,
                "The chance that troops on the move draw far fire",
            ),
            armour_at_hand: reader.share("armour_at_hand", 0.7, "The chance of armour able to kill a given vehicle"),
            elite_quality: reader.real(
                "elite_quality",
                1.25,
                0.0..=100.0,
                "A counter of this quality or more is elite",
            ),
            conscript_quality: reader.real("conscript_quality", 0.8, 0.0..=100.0, "This quality or less is conscript"),
            leader_units: reader.whole("leader_units", 3, 1..=32, "The attacker has a leader for this many units"),
            command_range: reader.whole("command_range", 3, 0..=LONGEST_RANGE, "The hexes that a leader commands"),
            initiative: reader.share("initiative", 0.5, "The chance that troops out of command act"),
            month: reader.whole("month", 6, 1..=12, "The month, from 1; May to September bring sandstorms"),
            dust: Dust::ALL[reader.choice("dust", &Dust::NAMES, "The dust as the battle begins")],
            weather_chance: reader.share("weather_chance", 0.1, "The chance of a weather event in each bound"),
        };
        reader.in_order(("conscript_quality", rules.conscript_quality), ("elite_quality", rules.elite_quality));
        rules
    }

    fn play(&self, field: &mut Field) {
        let mut game = Game::set_up(self, field);
        while game.field.next_bound() {
            game.play_bound();
        }
    }
}
