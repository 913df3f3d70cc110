//! Whether to switch coalition as the turn begins.

use super::Decision;
use super::trials::{Adviser, Candidate, Matter, Sightings, Survey, Trial};
use crate::game::{Foul, Front, View};
use crate::scenario::{Line, Place, Player};
use crate::sim::score_parts;
use crate::study::forecast::dealer::{Counts, Deal};
use crate::study::forecast::script::Script;

const LOYALTY: Matter = Matter { stack: 0, decision: Decision::Loyalty };

pub(super) struct LoyaltyAdviser {
    side: Player,
    turn: Line,
}

impl LoyaltyAdviser {
    pub fn new(view: &View) -> Self {
        LoyaltyAdviser { side: view.player(), turn: view.line() }
    }

    /// If the side gets to choose: its score with this declaration, and whether its commander would have switched.
    fn declare(&self, deal: &mut Deal, switch: bool) -> Result<Option<(i64, bool)>, Foul> {
        let front = Front { place: Place::new(self.turn.index(), 0), ..Front::default() };
        let mut script = Script { front, loyalty: Some((self.side, switch)), ..Script::default() };
        let score = score_parts(&deal.play(&mut script)?.outcome(), self.side);
        Ok(script.seen.would_switch.map(|own| (score, own)))
    }
}

impl Adviser for LoyaltyAdviser {
    fn survey(&self, deal: &mut Deal, survey: &mut Survey) -> Result<(), Foul> {
        if let Some((_, own)) = self.declare(deal, false)? {
            for switch in [false, true] {
                survey.note(LOYALTY, Candidate::Declare { switch }, Sightings { own: (switch == own).into(), open: 1 });
            }
        }
        Ok(())
    }

    fn try_out(&self, deal: &mut Deal, trials: &[Trial], _moves_too: bool, counts: &mut Counts) -> Result<(), Foul> {
        if let [trial] = trials
            && let Some((loyal, _)) = self.declare(deal, false)?
            && let Some((switched, _)) = self.declare(deal, true)?
        {
            trial.file_answers([loyal, switched], deal.training, counts);
        }
        Ok(())
    }

    fn front(&self, _matter: Matter) -> Option<Front> {
        None
    }
}
