//! The `BattleModel` trait, and what passes through it.

use super::Bonuses;
use crate::dice::{Dice, Key};
use serde::{Deserialize, Serialize};
use std::any::{Any, TypeId};
use std::sync::Arc;

/// Stands in for the tabletop. Points, pursuit and recovery belong to the campaign, never to a model.
pub trait BattleModel: Any + Send + Sync {
    /// Fights the battle, and gives each [`Army`] its losses, which start at 0.
    ///
    /// Both armies have figures. All luck must come from `dice`. Commanders also call this on made-up battles, to
    /// size the model up.
    fn fight(&self, battle: &mut Battle, dice: &mut Dice) -> BattleResult;

    /// Fights the same battle that [`fight`](Self::fight) would with these dice, and tells it a line at a time.
    /// Only the command line asks for that.
    #[doc(hidden)]
    fn narrate(&self, battle: &mut Battle, dice: &mut Dice, _story: &mut Vec<String>) -> BattleResult {
        self.fight(battle, dice)
    }

    /// What training needs to know about the model.
    fn profile(&self) -> Profile {
        Profile::default()
    }
}

impl BattleModel for Arc<dyn BattleModel> {
    #[inline]
    fn fight(&self, battle: &mut Battle, dice: &mut Dice) -> BattleResult {
        (**self).fight(battle, dice)
    }

    #[inline]
    fn narrate(&self, battle: &mut Battle, dice: &mut Dice, story: &mut Vec<String>) -> BattleResult {
        (**self).narrate(battle, dice, story)
    }

    #[inline]
    fn profile(&self) -> Profile {
        (**self).profile()
    }
}

/// The same for any two slow built-in models of one name and the same parameters. A model of the user's own has none, even
/// if it hands on a built-in one's profile.
pub(crate) fn fingerprint(model: &dyn BattleModel) -> Option<Key> {
    let (owner, fingerprint) = model.profile().fingerprint?;
    (owner == (model as &dyn Any).type_id()).then_some(fingerprint)
}

/// What training needs to know about a battle model.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    pub(crate) slow: bool,
    pub(crate) bonuses: Bonuses,
    /// The figures in the larger army between which a battle's size can matter.
    pub(crate) sizes: [f64; 2],
    /// Whether some qualities have effects of their own, beyond their part in an army's power.
    pub(crate) has_grades: bool,
    /// For a slow built-in model: its type, and its [`fingerprint`].
    pub(super) fingerprint: Option<(TypeId, Key)>,
}

impl Default for Profile {
    fn default() -> Self {
        Profile {
            slow: false,
            bonuses: Bonuses::default(),
            sizes: [20.0, 20_000.0],
            has_grades: false,
            fingerprint: None,
        }
    }
}

impl Profile {
    /// For a model that takes a microsecond or more. Commanders then train against a table distilled from it.
    ///
    /// The table is made from battles of one unit a side, with no generals or pursuers.
    pub fn slow() -> Self {
        Profile { slow: true, ..Profile::default() }
    }

    /// Tells such a table the share that a general adds to power (0.1 by default), and each one's chance of being lost
    /// (0 by default).
    ///
    /// # Panics
    /// If the bonus is not from 0 to 10, or the risk from 0 to 1.
    #[must_use]
    pub fn generals(self, bonus: f64, risk: f64) -> Self {
        assert!((0.0..=10.0).contains(&bonus), "a general's bonus is from 0 to 10, and not {bonus}");
        assert!((0.0..=1.0).contains(&risk), "a general's risk is from 0 to 1, and not {risk}");
        Profile { bonuses: Bonuses { general_bonus: bonus, general_risk: risk, ..self.bonuses }, ..self }
    }

    /// For a quick model to which only ratios matter.
    pub(super) fn of_ratios(bonuses: Bonuses) -> Self {
        Profile { bonuses, sizes: [1.0; 2], ..Profile::default() }
    }
}

/// One of the two armies in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flag {
    /// The first side, or the coalition that it starts in.
    First,
    /// The other.
    Second,
}

impl Flag {
    /// Both, in order.
    pub const BOTH: [Flag; 2] = [Flag::First, Flag::Second];

    /// 0 or 1.
    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }

    /// The opposing one.
    #[inline]
    pub fn enemy(self) -> Flag {
        Flag::first_if(self == Flag::Second)
    }

    /// What a story or a log calls the army.
    pub(crate) fn letter(self) -> char {
        ['A', 'B'][self.index()]
    }

    #[inline]
    pub(crate) fn first_if(first: bool) -> Flag {
        if first { Flag::First } else { Flag::Second }
    }

    /// Whose amount is the greater, on paper.
    #[inline]
    pub(crate) fn with_more([first, second]: [f64; 2]) -> Option<Flag> {
        (reaches(first, second) != reaches(second, first)).then(|| Flag::first_if(first > second))
    }
}

/// Whether one amount is at least another. Those that are equal on paper may differ in their last digits as floats.
#[inline]
pub(super) fn reaches(amount: f64, mark: f64) -> bool {
    amount >= mark * (1.0 - 1e-9)
}

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BattleResult {
    /// Neither army won.
    Draw,
    /// This army won. The campaign scores it as a rout if the other has no figures left.
    Win(Flag),
    /// This army won, and cleared the other off the table.
    Rout(Flag),
}

impl BattleResult {
    /// The army that won, if one did.
    #[inline]
    pub fn winner(self) -> Option<Flag> {
        match self {
            BattleResult::Draw => None,
            BattleResult::Win(winner) | BattleResult::Rout(winner) => Some(winner),
        }
    }
}

/// A counter's two pools of figures. Every percentage is taken, and rounded, of each apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pools {
    /// The figures that don't pursue.
    pub rest: u32,
    /// The figures that do.
    pub pursuers: u32,
}

impl Pools {
    /// All the figures.
    #[inline]
    pub fn total(self) -> u32 {
        self.rest + self.pursuers
    }

    /// This share of each pool, rounded to the nearest figure, halves up.
    #[inline]
    pub fn share(self, share: f64) -> Pools {
        // Adding 2^52 leaves the nearest whole number in a float's low bits. The nudge breaks ties upwards.
        let share = share.max(0.0) * (1.0 + 4.0 * f64::EPSILON);
        self.map(|figures| (f64::from(figures) * share + (1u64 << 52) as f64).to_bits() as u32)
    }

    #[inline]
    pub(crate) fn map(self, change: impl Fn(u32) -> u32) -> Pools {
        Pools { rest: change(self.rest), pursuers: change(self.pursuers) }
    }

    #[inline]
    pub(crate) fn zip(self, other: Pools, join: impl Fn(u32, u32) -> u32) -> Pools {
        Pools { rest: join(self.rest, other.rest), pursuers: join(self.pursuers, other.pursuers) }
    }

    #[inline]
    pub(crate) fn plus(self, other: Pools) -> Pools {
        self.zip(other, u32::wrapping_add)
    }

    #[inline]
    pub(crate) fn minus(self, other: Pools) -> Pools {
        self.zip(other, u32::saturating_sub)
    }
}

/// A combat counter on the table.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Unit {
    /// What it brought.
    pub figures: Pools,
    /// What each figure is worth; 1 is ordinary.
    pub quality: f64,
    /// What it lost.
    pub lost: Pools,
}

impl Unit {
    /// A unit that has lost nothing yet.
    #[inline]
    pub fn new(figures: Pools, quality: f64) -> Self {
        Unit { figures, quality, lost: Pools::default() }
    }
}

/// What one side brought to a battle.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Army {
    // A user's model can't reorder these, since losses go back to the counters by position.
    pub(crate) units: Vec<Unit>,
    pub(crate) generals: u32,
    pub(crate) generals_lost: u32,
}

impl Army {
    /// An army to test a model with.
    pub fn new(units: impl IntoIterator<Item = Unit>, generals: u32) -> Self {
        Army { units: units.into_iter().collect(), generals, generals_lost: 0 }
    }

    /// Its combat counters.
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// How many generals are with it.
    pub fn generals(&self) -> u32 {
        self.generals
    }

    /// How many of them were lost.
    pub fn generals_lost(&self) -> u32 {
        self.generals_lost
    }

    /// The figures that it brought.
    #[inline]
    pub fn figures(&self) -> u64 {
        self.units.iter().map(|unit| u64::from(unit.figures.total())).sum()
    }

    /// Figures times quality, before generals and ground.
    #[inline]
    pub fn strength(&self) -> f64 {
        self.units.iter().map(|unit| f64::from(unit.figures.total()) * unit.quality).sum()
    }

    /// Adds to one unit's losses, up to all its figures.
    ///
    /// # Panics
    /// If [`units`](Self::units) has none with this index.
    pub fn lose(&mut self, unit: usize, figures: Pools) {
        let unit = &mut self.units[unit];
        unit.lost = unit.lost.zip(figures, u32::saturating_add).zip(unit.figures, u32::min);
    }

    /// Makes each pool of each unit lose this share of the figures that it has left.
    ///
    /// # Panics
    /// If the share is not from 0 to 1.
    pub fn lose_share(&mut self, share: f64) {
        assert!((0.0..=1.0).contains(&share), "an army can lose a share from 0 to 1, and not {share}");
        for unit in &mut self.units {
            unit.lost = unit.lost.plus(unit.figures.minus(unit.lost).share(share));
        }
    }

    /// Loses one more general, if it has any left.
    pub fn lose_general(&mut self) {
        self.generals_lost = self.generals.min(self.generals_lost + 1);
    }

    /// Takes back every loss, so that it can fight again.
    #[inline]
    pub fn clear_losses(&mut self) {
        self.units.iter_mut().for_each(|unit| unit.lost = Pools::default());
        self.generals_lost = 0;
    }

    /// As [`Self::lose_share`], for an army that has lost nothing yet and a share that needs no test.
    #[inline]
    pub(crate) fn set_share_lost(&mut self, share: f64) {
        for unit in &mut self.units {
            unit.lost = unit.figures.share(share);
        }
    }
}

/// The ground that a battle is fought on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Battlefield {
    /// What each army's power is multiplied by.
    pub favour: [f64; 2],
    /// What the model should multiply both armies' losses by. Nothing else does.
    pub losses: f64,
    /// Who holds the ground, for models that have an attacker and a defender.
    pub defender: Option<Flag>,
    /// Whether the defender is in a fortress.
    pub fortified: bool,
}

impl Default for Battlefield {
    #[inline]
    fn default() -> Self {
        Battlefield { favour: [1.0; 2], losses: 1.0, defender: None, fortified: false }
    }
}

/// What an army's strength is multiplied by.
#[inline(always)]
pub(super) fn leadership(general_bonus: f64, has_general: bool) -> f64 {
    [1.0, 1.0 + general_bonus][usize::from(has_general)]
}

/// Two armies on a battlefield.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Battle {
    /// The armies, by [`Flag::index`].
    pub armies: [Army; 2],
    /// The ground.
    pub field: Battlefield,
}

impl Battle {
    /// An army's strength, raised by `general_bonus` if it has a general, times the ground's favour.
    #[inline]
    pub fn power(&self, flag: Flag, general_bonus: f64) -> f64 {
        let army = &self.armies[flag.index()];
        army.strength() * leadership(general_bonus, army.generals > 0) * self.field.favour[flag.index()]
    }

    /// Makes each army lose its share, times the ground's `losses`, and risks the generals.
    #[inline]
    pub(super) fn settle(&mut self, shares: [f64; 2], general_risk: f64, dice: &mut Dice) {
        for (army, share) in self.armies.iter_mut().zip(shares) {
            army.set_share_lost((share * self.field.losses).min(1.0));
        }
        self.risk_generals(general_risk, dice);
    }

    /// Loses each general who is left with this chance.
    #[inline]
    pub fn risk_generals(&mut self, risk: f64, dice: &mut Dice) {
        if risk > 0.0 {
            for army in &mut self.armies {
                army.generals_lost += (army.generals_lost..army.generals).filter(|_| dice.chance(risk)).count() as u32;
            }
        }
    }
}
