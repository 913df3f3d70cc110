//! A feel for a battle model, from trying it at a few odds.

use crate::battle::{self, Battle, BattleModel, BattleResult, Flag, Pools, Unit};
use crate::dice::Key;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

const TRIALS: u64 = 1000;
const UNITS: usize = 4;
/// In each unit of the stronger and of the weaker army.
const FIGURES: [u32; 2] = [125, 75];

/// An army's lead is its strength less the enemy's, over both together: from -1 to 1. Its edge in an outcome is the
/// chance of that for itself, less the chance for the enemy. Edges are taken to grow in step with the lead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Feel {
    /// The edge in wins, routs included, for each unit of lead.
    pub wins: f32,
    /// The same in routs.
    pub routs: f32,
    /// What a fortress multiplies its owner's strength by, in effect, since only the owner scores for a draw.
    pub fortress: f32,
}

impl Feel {
    /// A slow built-in model is tried only once, however many commanders meet it.
    pub fn new(model: &dyn BattleModel, has_fortresses: bool) -> Feel {
        static KNOWN: Mutex<BTreeMap<(u64, bool), Feel>> = Mutex::new(BTreeMap::new());
        let Some(fingerprint) = battle::fingerprint(model) else { return Feel::try_out(model, has_fortresses) };
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        *known.entry((fingerprint.number(), has_fortresses)).or_insert_with(|| Feel::try_out(model, has_fortresses))
    }

    fn try_out(model: &dyn BattleModel, has_fortresses: bool) -> Feel {
        let [more, less] = FIGURES;
        let lead = (more - less) as f32 / (more + less) as f32;
        // Trying it both ways round with the same dice cancels most of their luck.
        let ([wins, routs], [losses, flights]) = (edges(model, [more, less], false), edges(model, [less, more], false));
        let (wins, routs) = ((wins - losses).max(0.0) / (2.0 * lead), (routs - flights).max(0.0) / (2.0 * lead));
        let shelter = if has_fortresses { edges(model, [more; 2], true)[0] } else { 0.0 };
        let lead = (shelter / (wins + routs + f32::EPSILON)).clamp(0.0, 0.5);
        Feel { wins, routs, fortress: (1.0 + lead) / (1.0 - lead) }
    }
}

/// The first army's edges in wins and in routs. In its fortress a draw is as good as a win.
fn edges(model: &dyn BattleModel, figures: [u32; 2], fortified: bool) -> [f32; 2] {
    let (mut battle, mut edges) = (Battle::default(), [0.0; 2]);
    (battle.field.fortified, battle.field.defender) = (fortified, fortified.then_some(Flag::First));
    for trial in 0..TRIALS {
        for (army, rest) in battle.armies.iter_mut().zip(figures) {
            army.units.clear();
            army.generals_lost = 0;
            army.units.resize(UNITS, Unit::new(Pools { rest, pursuers: 0 }, 1.0));
        }
        let result = model.fight(&mut battle, &mut Key::new(trial).dice());
        let sign = result.winner().map_or(f32::from(fortified), |winner| [1.0, -1.0][winner.index()]);
        edges[0] += sign;
        edges[1] += sign * f32::from(matches!(result, BattleResult::Rout(_)));
    }
    edges.map(|sum| sum / TRIALS as f32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::Profile;
    use crate::dice::Dice;
    use std::sync::Arc;

    /// Draws within 3:2, and otherwise the larger army routs the smaller.
    struct Decisive;

    impl BattleModel for Decisive {
        fn fight(&self, battle: &mut Battle, _: &mut Dice) -> BattleResult {
            let ahead = |flag: &Flag| battle.power(*flag, 0.0) > 1.5 * battle.power(flag.enemy(), 0.0);
            Flag::BOTH.into_iter().find(ahead).map_or(BattleResult::Draw, BattleResult::Rout)
        }
    }

    /// The same, under another's profile.
    struct Disguised(Arc<dyn BattleModel>);

    impl BattleModel for Disguised {
        fn fight(&self, battle: &mut Battle, dice: &mut Dice) -> BattleResult {
            Decisive.fight(battle, dice)
        }

        fn profile(&self) -> Profile {
            self.0.profile()
        }
    }

    #[test]
    fn a_model_is_not_taken_for_one_whose_profile_it_hands_on() {
        let stock = battle::build("two-deck", &toml::Table::new()).ok().unwrap();
        assert_ne!(Feel::new(&*stock, false), Feel::new(&Decisive, false));
        assert_eq!(Feel::new(&Disguised(stock), false), Feel::new(&Decisive, false));
    }

    #[test]
    fn the_feel_follows_the_model_and_gives_a_fortress_its_draws() {
        // A lead of 1/4 always routs, and the certain draw at evens is worth a lead of 1/8.
        assert_eq!(Feel::new(&Decisive, false), Feel { wins: 4.0, routs: 4.0, fortress: 1.0 });
        assert!((Feel::new(&Decisive, true).fortress - 9.0 / 7.0).abs() < 1e-6);
    }
}
