//! Battlefields [2.2, 5.4, 5.7], and who has seen them [6.1].

use super::luck::Purpose;
use super::{Event, Front, Game, RuleUse};
use crate::battle::{BattleModel, Battlefield, Flag};
use crate::scenario::{Domain, Field, Place, Player, PlayerSet};

impl<'a> Game<'a> {
    pub(super) fn draw_battlefields(&mut self) {
        let Some(terrain) = &self.book.scenario.terrain else { return };
        self.fields.clear();
        for (place, pool) in self.matrix().places().zip(&terrain.boxes) {
            let field = match pool[..] {
                [fixed] => fixed,
                _ => {
                    pool[self.luck.roll(Purpose::Battlefield, Front { place, ..Front::default() }, 0).below(pool.len())]
                }
            };
            let viewers = match &self.rules().home_territory {
                Some(home) if !home.known[self.fields.len()] => {
                    self.coalitions[self.coalition_of(home.defender).index()]
                }
                _ => self.everyone(),
            };
            self.fields.push((field, viewers));
        }
    }

    pub(super) fn tell_battlefields(&mut self) {
        if self.keeps_events {
            for place in self.matrix().places() {
                self.tell_battlefield(
                    place,
                    self.fields.get(self.matrix().index(place)).map_or(PlayerSet::EMPTY, |field| field.1),
                );
            }
        }
    }

    fn tell_battlefield(&mut self, place: Place, viewers: PlayerSet) {
        if let Some(field) = self.field_in(place) {
            self.tell(|_| Event::Battlefield { place, field: field.key.clone(), viewers });
        }
    }

    #[inline]
    pub(super) fn knows_battlefield(&self, player: Player, place: Place) -> bool {
        self.fields.is_empty() || self.fields[self.matrix().index(place)].1.contains(player)
    }

    /// Shows a battlefield to those of a coalition who haven't seen it.
    pub(super) fn show_battlefield(&mut self, flag: Flag, place: Place) {
        let (index, members) = (self.matrix().index(place), self.coalitions[flag.index()]);
        let Some((_, viewers)) = self.fields.get_mut(index) else { return };
        let newcomers = members - *viewers;
        *viewers |= members;
        if !newcomers.is_empty() {
            self.tell_battlefield(place, newcomers);
        }
    }

    #[inline]
    fn field_in(&self, place: Place) -> Option<&'a Field> {
        let terrain = self.book.scenario.terrain.as_ref()?;
        Some(&terrain.fields[usize::from(self.fields[self.matrix().index(place)].0)])
    }

    /// In a shared column the battlefield is the land, and fleets meet on open water.
    #[inline]
    pub(super) fn field_applies(&self, front: Front) -> bool {
        front.domain == Domain::Ground || !self.matrix().is_shared(front.place.column)
    }

    #[inline]
    pub(super) fn field_of(&self, front: Front) -> Option<&'a Field> {
        self.field_in(front.place).filter(|_| self.field_applies(front))
    }

    /// Sets the table's ground for a battle, and returns the model to fight it with.
    #[inline(always)]
    pub(super) fn lay_out_battlefield(&mut self, front: Front) -> &'a dyn BattleModel {
        let usual = &*self.book.scenario.model;
        self.table.field = Battlefield::default();
        self.field_of(front).and_then(|field| self.lay_out(front, field)).unwrap_or(usual)
    }

    /// Returns the battlefield's own model, if it has one.
    fn lay_out(&mut self, front: Front, field: &'a Field) -> Option<&'a dyn BattleModel> {
        let ground = Battlefield {
            favour: Flag::BOTH.map(|flag| field.favour[self.book.senior(self.present(front, flag)).index()]),
            losses: field.losses,
            defender: field.fortress.or(field.defender).map(|defender| self.coalition_of(defender)),
            fortified: field.fortress.is_some(),
        };
        self.table.field = ground;
        self.count_use(RuleUse::TerrainBattles, u64::from(ground != Battlefield::default() || field.model.is_some()));
        self.count_use(RuleUse::Sieges, u64::from(ground.fortified));
        for flag in Flag::BOTH {
            self.show_battlefield(flag, front.place);
        }
        field.model.as_ref().map(|(_, model)| &**model)
    }
}
