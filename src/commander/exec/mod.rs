//! `exec`: a commander in another program, spoken to in lines of JSON. docs/bot-protocol.md is the contract.
//!
//! Nothing here can start a program. The command line does that, and hands over a [`Wire`].

mod program;
mod replies;
mod requests;
#[cfg(test)]
pub(super) mod tests;

pub(crate) use program::Program;

use super::Commander;
use crate::dice::Dice;
use crate::game::{Foul, Front, Moves, Order, Question, View};
use crate::scenario::{Player, Scenario};
use serde_json::{Value, json};

/// Changes only when a program written for the last version would break.
const PROTOCOL: u32 = 1;
/// How much of a faulty line an error shows, in characters.
const EXCERPT: usize = 200;

/// The way to a running program.
pub(crate) trait Wire {
    /// Sends a line, and returns the line that comes back, or else what the program did instead.
    fn exchange(&mut self, line: String) -> Result<String, String>;
}

pub(crate) struct Exec<W> {
    wire: W,
    /// What errors call it.
    name: String,
    /// The parts of the scenario that are open to its seat.
    briefing: Value,
    /// How much of this campaign's record it has been sent.
    told: usize,
}

impl<W: Wire> Exec<W> {
    pub fn new(wire: W, command: &str, scenario: &Scenario, seat: Player) -> Self {
        let name = format!("`{command}`, playing {},", scenario.side(seat).name);
        Exec { wire, name, briefing: json!(scenario.briefing(seat)), told: 0 }
    }

    /// Puts a decision, along with the view and some luck.
    fn consult<T>(
        &mut self,
        mut request: Value,
        view: &View,
        dice: &mut Dice,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<T, Foul> {
        let events: Vec<_> = view.record_from(self.told).collect();
        self.told += events.len();
        request["seed"] = json!(dice.bits() as u32);
        request["view"] = requests::view(view);
        request["events"] = json!(events);
        self.exchange(&request, view, read)
    }

    fn exchange<T>(
        &mut self,
        request: &Value,
        view: &View,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<T, Foul> {
        let asked = || format!("`{}` on turn {}", request["type"].as_str().unwrap_or_default(), view.line());
        let reply = self.wire.exchange(request.to_string());
        let reply = reply.map_err(|fault| Foul::new(format!("{} was sent {} and {fault}", self.name, asked())))?;
        let reply = reply.trim_start_matches('\u{feff}').trim();
        read(reply).map_err(|fault| {
            let shown = |letter: char| if letter.is_control() { ' ' } else { letter };
            let excerpt: String = reply.chars().take(EXCERPT).map(shown).collect();
            Foul::new(format!("{} gave an illegal answer to {}: {fault}\n  It wrote: {excerpt}", self.name, asked()))
        })
    }
}

impl<W: Wire + 'static> Commander for Exec<W> {
    fn begin(&mut self, view: &View, dice: &mut Dice) -> Result<(), Foul> {
        self.told = 0;
        let request = json!({
            "type": "begin",
            "protocol": PROTOCOL,
            "player": view.player(),
            "seed": dice.bits() as u32,
            "scenario": self.briefing,
        });
        self.exchange(&request, view, replies::greeting)
    }

    fn deploy(&mut self, view: &View, moves: &mut Moves, dice: &mut Dice) -> Result<(), Foul> {
        self.consult(requests::deploy(moves), view, dice, |reply| replies::moves(reply, moves))
    }

    fn order(&mut self, view: &View, front: Front, dice: &mut Dice) -> Result<Order, Foul> {
        self.consult(json!({ "type": "order", "front": front }), view, dice, replies::order)
    }

    fn answer(&mut self, view: &View, question: &Question, dice: &mut Dice) -> Result<u32, Foul> {
        let request = requests::question(question, super::sensible::answer(view, question, dice));
        self.consult(request, view, dice, |reply| replies::answer(reply, question))
    }
}
