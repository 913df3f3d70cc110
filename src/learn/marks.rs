//! What each turn of a campaign was worth to one player, beyond what could be expected.

use super::judge::{Judge, Scene};
use super::method::Method;
use crate::battle::Flag;
use crate::commander::trained::Briefing;
use crate::game::{Front, Game};
use crate::scenario::Player;

/// How quickly the measure of what battle dice are worth forgets, for each turn.
const FORGETTING: f32 = 1e-4;

#[derive(Default)]
pub(super) struct Marks {
    /// By turn, with the player's coalition and how well the first one rolled in the turn's battles.
    turns: Vec<(Scene, Flag, f32)>,
    /// For set-up and then each turn: to decisions before its results, and to its moves.
    pub advantages: Vec<[f32; 2]>,
    /// Running means of luck times surprise, and of luck squared. Their ratio is what luck is worth.
    pub luck_moments: [f32; 2],
}

impl Marks {
    /// Takes in the game as a turn is about to begin.
    pub fn observe(&mut self, game: &Game, player: Player, judge: &Judge, briefing: &Briefing) {
        let view = game.view(player);
        let turn = view.line().index();
        self.turns.resize_with(self.turns.len().max(turn + 1), || (Scene::default(), Flag::First, 0.0));
        let (scene, flag, luck) = &mut self.turns[turn];
        judge.observe(scene, game, player, briefing);
        (*flag, *luck) = (view.coalition(), 0.0);
    }

    /// Works back from the end of a campaign, correcting the judge on the way. `opening` is the player's usual
    /// prospects once set-up is over.
    #[inline(always)]
    pub fn work_out(&mut self, game: &Game, player: Player, judge: &mut Judge, opening: &mut f32, method: &Method) {
        let view = game.view(player);
        for settled in view.resolutions().iter().filter(|settled| settled.result.is_battle()) {
            let front = Front { place: settled.place, domain: settled.domain };
            self.turns[settled.place.line.index()].2 += game.fortune_at(front);
        }
        let turns = view.line().index() + 1;
        self.advantages.clear();
        self.advantages.resize(turns + 1, [0.0; 2]);
        let mut worth = game.score(player) as f32;
        for turn in (0..turns).rev() {
            let (scene, flag, luck) = &self.turns[turn];
            let mut hearing = judge.hear(scene);
            // Moves in the turn that ended the campaign changed nothing.
            if turn + 1 < turns {
                let reviewed = hearing.review(&self.turns[turn + 1].0);
                self.advantages[turn + 1][1] = worth - reviewed.score;
                hearing.correct(&reviewed, worth, method.judge_rate);
            }
            // The dice average 0 whatever is decided, so taking them out removes noise and adds no bias.
            let expected = hearing.foresee();
            let luck = [*luck, -*luck][flag.index()] * expected.score * (1.0 - expected.score);
            let ([product, square], surprise) = (&mut self.luck_moments, worth - expected.score);
            let earned = surprise - luck * *product / (*square + 1e-4);
            *product += FORGETTING * (luck * surprise - *product);
            *square += FORGETTING * (luck * luck + 1e-12 - *square);

            self.advantages[turn + 1][0] = earned;
            hearing.correct(&expected, expected.score + earned, method.judge_rate);
            worth = expected.score + method.patience * earned;
            hearing.close();
        }
        self.advantages[0][0] = worth - *opening;
        *opening += 0.02 * (worth - *opening);
    }
}
