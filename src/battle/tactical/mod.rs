//! Published miniatures systems, played die by die. Each is a [`System`]; the field, the mustering of units and the
//! victory rule are shared.

mod calculated_risk;
mod counter_fire;
mod deck;
mod desert;
mod field;
mod fire;
mod muster;
mod reaction;
#[cfg(test)]
mod staging;
mod swath;
mod two_deck;
mod victory;

pub(super) use {
    calculated_risk::CalculatedRisk, counter_fire::CounterFire, desert::Desert, reaction::Reaction, swath::Swath,
    two_deck::TwoDeck,
};

use super::parameters::Reader;
use super::{Battle, BattleModel, BattleResult, Bonuses, Flag, Profile};
use crate::dice::{Dice, Key};
use field::{Field, tell};
use muster::Scale;
use victory::Victory;

/// One set of tabletop rules, with a doctrine for both sides.
pub(super) trait System: Send + Sync + 'static {
    const USUAL: Usual;
    /// As [`Profile::has_grades`].
    const HAS_GRADES: bool = false;

    fn read(reader: &mut Reader) -> Self;

    /// Deploys both armies and plays every bound.
    fn play(&self, field: &mut Field);
}

/// A system's defaults for the parameters that all of them take.
pub(super) struct Usual {
    /// What it calls its units.
    units: &'static str,
    scale: Scale,
    bounds: u32,
    victory: Victory,
    /// Whether one side always holds the ground, by a toss if the battlefield names none.
    needs_defender: bool,
}

/// A system as a battle model.
pub(super) struct Tactical<S> {
    system: S,
    scale: Scale,
    bounds: u32,
    victory: Victory,
    bonuses: Bonuses,
    fingerprint: Key,
}

impl<S: System> Tactical<S> {
    pub fn read(reader: &mut Reader) -> Self {
        Tactical {
            system: S::read(reader),
            scale: Scale::read(reader, S::USUAL.scale),
            bounds: reader.whole("bounds", S::USUAL.bounds, 1..=200, "The bounds after which the battle is scored"),
            victory: Victory::read(reader, S::USUAL.victory),
            bonuses: Bonuses::read(reader),
            fingerprint: reader.fingerprint(),
        }
    }

    fn play(&self, battle: &mut Battle, dice: &mut Dice, story: Option<&mut Vec<String>>) -> BattleResult {
        let figures = [0, 1].map(|army| battle.armies[army].figures() as f64);
        let muster = self.scale.muster(figures, self.bonuses.powers(battle), dice);
        let holder = battle.field.defender.or_else(|| S::USUAL.needs_defender.then(|| Flag::first_if(dice.toss())));
        let mut field = Field::new(battle, muster, holder, (self.bounds, self.victory.break_loss), dice, story);
        for flag in Flag::BOTH {
            let (units, edge) = (muster.units[flag.index()], muster.edge[flag.index()]);
            let role = if holder == Some(flag) { ", and holds the ground" } else { "" };
            tell!(field, "{} fields {units} {} with an edge of {edge:.2}{role}.", flag.letter(), S::USUAL.units);
        }
        self.system.play(&mut field);
        let result = self.victory.judge(&mut field);
        let lost = Flag::BOTH.map(|flag| field.share_lost(flag));
        battle.settle(lost, self.bonuses.general_risk, dice);
        result
    }
}

impl<S: System> BattleModel for Tactical<S> {
    fn fight(&self, battle: &mut Battle, dice: &mut Dice) -> BattleResult {
        self.play(battle, dice, None)
    }

    fn narrate(&self, battle: &mut Battle, dice: &mut Dice, story: &mut Vec<String>) -> BattleResult {
        self.play(battle, dice, Some(story))
    }

    fn profile(&self) -> Profile {
        let sizes =
            [self.scale.fewest_units, self.scale.most_units].map(|units| f64::from(units) * self.scale.unit_figures);
        Profile {
            slow: true,
            bonuses: self.bonuses,
            sizes,
            has_grades: S::HAS_GRADES,
            fingerprint: Some((std::any::TypeId::of::<Self>(), self.fingerprint)),
        }
    }
}

/// A whole number whose mean is `amount`.
fn round_by_chance(amount: f64, dice: &mut Dice) -> u32 {
    (amount + dice.uniform()) as u32
}
