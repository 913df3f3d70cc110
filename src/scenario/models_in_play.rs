//! Which battle models the boxes are fought with, where battlefields may have their own.

use super::{FieldId, Place, Player, Scenario};
use crate::battle::BattleModel;
use std::sync::Arc;

/// The name of a model that a program has put in place of the file's.
const REPLACED: &str = "own";

/// A model, and how many boxes it can be expected to have.
struct Share<'a> {
    name: &'a str,
    model: &'a dyn BattleModel,
    boxes: f64,
}

impl Scenario {
    pub(crate) fn replace_model(&mut self, model: Arc<dyn BattleModel>) {
        (self.model, self.model_name) = (model, REPLACED.into());
    }

    /// Whether the file's `[battle]` table no longer says how battles go.
    pub(crate) fn has_replaced_model(&self) -> bool {
        self.model_name == REPLACED
    }

    /// Of the models that some battle could be fought with: the scenario's own first.
    pub(crate) fn model_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        self.add_model_names(&mut names);
        names
    }

    /// Adds those that the list lacks.
    pub(super) fn add_model_names(&self, names: &mut Vec<String>) {
        for Share { name, .. } in self.shares(|_| true).into_iter().filter(|share| share.boxes > 0.0) {
            names.extend((!names.iter().any(|known| known == name)).then(|| name.into()));
        }
    }

    /// Whether any box could be fought with the scenario's own model.
    pub(crate) fn uses_main_model(&self) -> bool {
        self.shares(|_| true)[0].boxes > 0.0
    }

    /// The scenario's own, or those of the battlefields if they leave it no box.
    pub(crate) fn main_model_name(&self) -> String {
        if self.uses_main_model() { self.model_name.clone() } else { self.model_names().join("+") }
    }

    /// The one that most boxes have, as far as a player knows before set-up.
    pub(crate) fn commonest_model(&self, player: Player) -> &dyn BattleModel {
        let shares = self.shares(|place| self.sees_ground(player, place));
        shares.iter().fold(&shares[0], |best, next| if next.boxes > best.boxes { next } else { best }).model
    }

    /// The scenario's own, and then one for each battlefield that has a model. An unseen box goes by its column's pool.
    fn shares(&self, is_seen: impl Fn(Place) -> bool) -> Vec<Share<'_>> {
        let mut own = Share { name: &self.model_name, model: &*self.model, boxes: 0.0 };
        let Some(terrain) = &self.terrain else { return vec![Share { boxes: self.matrix.boxes() as f64, ..own }] };
        let mut by_field = vec![0.0; terrain.fields.len()];
        for (place, pool) in self.matrix.places().zip(&terrain.boxes) {
            let pool: &[FieldId] = if is_seen(place) { pool } else { &terrain.guesses[place.column.index()] };
            pool.iter().for_each(|&field| by_field[usize::from(field)] += 1.0 / pool.len() as f64);
            // Fleets in a shared column meet on open water.
            own.boxes += f64::from(self.matrix.is_shared(place.column));
        }
        let mut others = Vec::new();
        for (field, boxes) in terrain.fields.iter().zip(by_field) {
            match &field.model {
                Some((name, model)) => others.push(Share { name, model: &**model, boxes }),
                None => own.boxes += boxes,
            }
        }
        [own].into_iter().chain(others).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_model_that_no_box_has_is_not_in_play() {
        let with_pools = |first: &str| {
            let pools = format!("{{ 'Wing 1' = ['{first}'], Center = ['town'], 'Wing 2' = ['town'] }}");
            let terrain =
                format!("{{ fields = {{ town.battle.model = 'lanchester', heath = {{}} }}, pools = {pools} }}");
            Scenario::built_in("standard").unwrap().set("terrain", &terrain).unwrap()
        };
        let (mixed, towns) = (with_pools("heath"), with_pools("town"));
        assert_eq!([mixed.model_names(), towns.model_names()], [vec!["odds", "lanchester"], vec!["lanchester"]]);
        assert_eq!([mixed.uses_main_model(), towns.uses_main_model()], [true, false]);
        assert_eq!([mixed.main_model_name(), towns.main_model_name()], ["odds", "lanchester"]);
        assert_eq!([&mixed, &towns].map(|scenario| scenario.check_acts("battle.slope").is_ok()), [true, false]);
        assert!(!std::ptr::addr_eq(mixed.commonest_model(Player::new(0)), &*mixed.model));
    }
}
