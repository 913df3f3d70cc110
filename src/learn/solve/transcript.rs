//! Writes a solved chart down as a commander will look it up, by playing up to each decision to see how it looks.

use super::chart::{Chart, Scene};
use super::layouts::Layout;
use super::payoffs::plans;
use super::script::{Cue, Script, act};
use crate::commander::trained::{Choice, Juncture, Solution};
use crate::game::{Game, View};
use crate::learn::Watch;
use crate::scenario::{Column, Player};
use std::collections::BTreeMap;

/// A juncture that a side's own choices lead to less often than this is left to what the side has learnt.
const RAREST_JUNCTURE: f32 = 1e-5;

/// How often the side's own choices lead to each option.
#[derive(Default)]
struct Transcript(BTreeMap<Juncture, Vec<(Choice, f32)>>);

impl Transcript {
    fn note(&mut self, juncture: Juncture, choice: Choice, flow: f32) {
        let options = self.0.entry(juncture).or_default();
        match options.iter_mut().find(|(seen, _)| *seen == choice) {
            Some((_, total)) => *total += flow,
            None => options.push((choice, flow)),
        }
    }
}

impl Scene<'_> {
    /// Plays a campaign that passes through it with these layouts.
    fn stage(&self, game: &mut Game, layouts: [&Layout; 2], fights: &[Column], listen: &mut dyn FnMut(&View, Cue)) {
        let placements = [0, 1].map(|side| {
            let turns = self.toss.turns.iter().zip(&self.columns);
            layouts[side].dealt(turns.filter(|(mover, _)| mover.index() == side).map(|(_, &column)| column))
        });
        act(game, self.toss.luck, placements.each_ref().map(|placements| Script { placements, fights }), Some(listen));
    }
}

impl Chart<'_> {
    /// `None` if the watch stopped it.
    pub fn solution(&self, game: &mut Game, player: Player, watch: &dyn Watch) -> Option<Solution> {
        let (side, mut transcript) = (player.index(), Transcript::default());
        for (scene, first) in self.scenes.iter().filter(|(scene, _)| scene.mover().is_none_or(|mover| mover == player))
        {
            let spreads = self.spreads_at(scene.spreads);
            let plans = scene.mover().is_none().then(|| plans(spreads[side], spreads[1 - side]));
            for (index, layout) in spreads[side].layouts.iter().enumerate() {
                let flows: Vec<_> = self.contest.sides[side].flows(first[side] + index).collect();
                if flows.iter().sum::<f32>() < RAREST_JUNCTURE {
                    continue;
                }
                // Any of the enemy's layouts will do, since they look alike.
                let layouts = [0, 1].map(|seat| if seat == side { layout } else { &spreads[seat].layouts[0] });
                let Some(plans) = &plans else {
                    let mut asked = None;
                    let mut listen = |view: &View, _| asked = asked.or_else(|| Some(Juncture::of_placement(view)));
                    scene.stage(game, layouts, &[], &mut listen);
                    let juncture = asked.expect("the scripts stop short");
                    for (&(placement, _), flow) in layout.options.iter().zip(flows) {
                        transcript.note(juncture, juncture.placing(placement), flow);
                    }
                    continue;
                };
                for (plan, &flow) in plans[index * flows.len()..].iter().zip(&flows).filter(|(_, flow)| **flow > 0.0) {
                    scene.stage(game, layouts, &plan.fights, &mut |view, cue| match cue {
                        Cue::Order(front, order) if view.player() == player => {
                            let juncture = Juncture::of_order(view, front);
                            transcript.note(juncture, juncture.ordering(order), flow);
                        }
                        _ => {}
                    });
                }
            }
            watch.advance(0).then_some(())?;
        }
        Some(Solution::new(transcript.0.into_values()))
    }
}
