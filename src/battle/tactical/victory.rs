//! The victory rule [3.2.2.2-3]: an army that breaks is routed, and otherwise casualties and objectives are scored.

use super::field::{Field, tell};
use crate::battle::model::reaches;
use crate::battle::parameters::Reader;
use crate::battle::{BattleResult, Flag};

#[derive(Clone, Copy)]
pub(super) struct Victory {
    pub objective_points: f64,
    pub margin: f64,
    pub break_loss: f64,
}

impl Victory {
    pub const USUAL: Victory = Victory { objective_points: 10.0, margin: 4.0, break_loss: 0.5 };

    pub fn read(reader: &mut Reader, usual: Victory) -> Self {
        let mut points = |key, default, about| reader.real(key, default, 0.0..=1000.0, about);
        Victory {
            objective_points: points(
                "objective_points",
                usual.objective_points,
                "The points for holding every objective; each 1% that the enemy loses is worth 1",
            ),
            margin: points("margin", usual.margin, "A lead of fewer points than this is a draw"),
            break_loss: reader.real("break_loss", usual.break_loss, 0.01..=1.0, "The share lost that breaks an army"),
        }
    }

    pub fn judge(&self, field: &mut Field) -> BattleResult {
        let broken = Flag::BOTH.map(|flag| field.is_broken(flag));
        if broken[0] != broken[1] {
            let winner = Flag::first_if(broken[1]);
            tell!(field, "{} breaks and leaves the table.", winner.enemy().letter());
            return BattleResult::Rout(winner);
        }
        let points = Flag::BOTH.map(|flag| {
            let casualties = 100.0 * field.share_lost(flag.enemy());
            let objectives = self.objective_points * field.map.share_held(flag);
            tell!(field, "{} scores {casualties:.0} for casualties and {objectives:.0} for objectives.", flag.letter());
            casualties + objectives
        });
        let winner = Flag::with_more(points).filter(|_| reaches((points[0] - points[1]).abs(), self.margin));
        winner.map_or(BattleResult::Draw, BattleResult::Win)
    }
}

#[cfg(test)]
mod tests {
    use super::super::staging::{A1, B1, Stage};
    use super::*;

    /// One unit a side, of 100 points each.
    fn result(damage: [u32; 2], holder: Option<Flag>) -> BattleResult {
        let mut stage = Stage::new([1, 1]).held_by(holder);
        let mut field = stage.field(100);
        field.hurt(A1, damage[0]);
        field.hurt(B1, damage[1]);
        Victory::USUAL.judge(&mut field)
    }

    #[test]
    fn a_lead_below_the_margin_draws() {
        assert_eq!(result([25, 28], None), BattleResult::Draw);
        assert_eq!(result([25, 30], None), BattleResult::Win(Flag::First));
    }

    #[test]
    fn objectives_are_scored_with_casualties() {
        assert_eq!(result([25, 30], Some(Flag::Second)), BattleResult::Win(Flag::Second));
        assert_eq!(result([25, 35], Some(Flag::Second)), BattleResult::Draw);
    }

    #[test]
    fn an_army_that_breaks_alone_is_routed() {
        assert_eq!(result([60, 49], None), BattleResult::Rout(Flag::Second));
        assert_eq!(result([70, 60], None), BattleResult::Win(Flag::Second));
    }
}
