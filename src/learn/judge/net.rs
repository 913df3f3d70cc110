//! The judge's neural network. The tables weigh each column by itself, and so miss much of what a shift or a feint is
//! worth. This looks at three columns together, and adds its log odds to theirs.

use super::Moment;
use super::situation::{BOARD_FACTS, RACE_FACTS, Situation};
use crate::commander::trained::net::{Neurons, ONE, STRONGEST};
use crate::commander::trained::{Fact, JUDGE_NET_ROWS};
use crate::learn::amounts::Amounts;

/// The hidden layer is this many times as wide as a policy's.
pub(in crate::learn) const BREADTH: usize = 2;
/// There are rows for each fact of the board, for each of the race at either moment, and then for either's output.
pub(in crate::learn) const FACTS: usize = BOARD_FACTS + 2 * RACE_FACTS;
const OUTPUTS: usize = FACTS * Fact::VALUES;
const _: () = assert!(JUDGE_NET_ROWS == (OUTPUTS + 2) * BREADTH);
/// What the tables' step is multiplied by: for a fact's row, and for an output's, which every lesson reaches.
const FACT_PACE: f32 = 4.0;
const OUTPUT_PACE: f32 = 0.12;

/// A number for each neuron.
type Layer = [Amounts; BREADTH];
const SILENT: Layer = [Amounts::ZERO; BREADTH];

#[inline(always)]
fn add(layer: &mut Layer, more: &Layer, times: f32) {
    layer.iter_mut().zip(more).for_each(|(amounts, more)| amounts.add(more, times));
}

/// The row for each of some facts, of which the first has this index.
#[inline(always)]
fn rows_for(facts: &[Fact], first: usize) -> impl Iterator<Item = usize> {
    facts.iter().zip(first..).map(|(fact, index)| index * Fact::VALUES + fact.value())
}

/// Three columns of the board in hand. Both moments share it, so its rows are read once and corrected once.
#[derive(Clone)]
struct Window {
    sum: Layer,
    owed: Layer,
}

#[derive(Clone)]
pub(super) struct JudgeNet {
    rows: Box<[Layer; OUTPUTS + 2]>,
    windows: Vec<Window>,
}

impl JudgeNet {
    pub fn from_stored(stored: &[Neurons]) -> Self {
        let rows: Vec<Layer> = stored.as_chunks().0.iter().map(|row| row.each_ref().map(Amounts::of)).collect();
        JudgeNet { rows: rows.try_into().ok().expect("a stored network has every row"), windows: Vec::new() }
    }

    pub fn stored(&self) -> Vec<Neurons> {
        let most = f32::from(STRONGEST) / ONE;
        let round = |&(mut amounts): &Amounts| {
            let mut row = Neurons(Default::default());
            amounts.each().for_each(|amount| *amount = amount.clamp(-most, most));
            amounts.round_into(&mut row);
            row
        };
        self.rows.as_flattened().iter().map(round).collect()
    }

    pub fn memory(&mut self) -> impl Iterator<Item = &mut f32> {
        self.rows.as_flattened_mut().iter_mut().flat_map(Amounts::each)
    }

    /// Takes a board in hand.
    #[inline(always)]
    pub fn take_up(&mut self, situation: &Situation) {
        self.windows.clear();
        for facts in &situation.windows {
            self.windows.push(Window { sum: self.sum(rows_for(facts, 0)), owed: SILENT });
        }
    }

    /// Gives that board's rows the corrections that they are owed.
    #[inline(always)]
    pub fn put_down(&mut self, situation: &Situation) {
        for (facts, &Window { owed, .. }) in situation.windows.iter().zip(&self.windows) {
            for row in rows_for(facts, 0) {
                add(&mut self.rows[row], &owed, 1.0);
            }
        }
    }

    /// For the board in hand, with the race as it stands at that moment.
    #[inline(always)]
    pub fn log_odds(&self, moment: Moment, race: &[Fact; RACE_FACTS]) -> f32 {
        let (race, mut fired) = (self.sum(race_rows(moment, race)), SILENT);
        for window in &self.windows {
            add(&mut fired, &window.firing(&race), 1.0);
        }
        let mut heard = Amounts::ZERO;
        for (fired, output) in fired.iter_mut().zip(&self.rows[OUTPUTS + moment as usize]) {
            fired.blend(output, |fired, weight| fired * weight);
            heard.add(fired, 1.0);
        }
        heard.each().map(|heard| *heard).sum()
    }

    /// Takes a step towards higher log odds there.
    #[inline(always)]
    pub fn correct(&mut self, moment: Moment, race: &[Fact; RACE_FACTS], step: f32) {
        let (sum, output, mut owed) = (self.sum(race_rows(moment, race)), OUTPUTS + moment as usize, SILENT);
        // Windows add up, so together they would take too long a step.
        let step = step / self.windows.len() as f32;
        for window in &mut self.windows {
            let (firing, mut blame) = (window.firing(&sum), self.rows[output]);
            for (blame, firing) in blame.iter_mut().zip(&firing) {
                blame.blend(firing, |blame, fired| if fired > 0.0 { blame } else { 0.0 });
            }
            add(&mut window.owed, &blame, FACT_PACE * step);
            add(&mut owed, &blame, FACT_PACE * step);
            add(&mut self.rows[output], &firing, OUTPUT_PACE * step);
        }
        for row in race_rows(moment, race) {
            add(&mut self.rows[row], &owed, 1.0);
        }
    }

    #[inline(always)]
    fn sum(&self, rows: impl Iterator<Item = usize>) -> Layer {
        let mut sum = SILENT;
        for row in rows {
            add(&mut sum, &self.rows[row], 1.0);
        }
        sum
    }
}

#[inline(always)]
fn race_rows(moment: Moment, race: &[Fact; RACE_FACTS]) -> impl Iterator<Item = usize> {
    rows_for(race, BOARD_FACTS + moment as usize * RACE_FACTS)
}

impl Window {
    #[inline(always)]
    fn firing(&self, race: &Layer) -> Layer {
        let mut firing = self.sum;
        for (firing, race) in firing.iter_mut().zip(race) {
            firing.blend(race, |board, race| if board + race > 0.0 { board + race } else { 0.0 });
        }
        firing
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Dice, Key};
    use crate::learn::curriculum::beginning_judge;

    #[test]
    fn it_learns_what_neither_the_board_nor_the_race_tells_alone() {
        let (mut net, mut dice) = (JudgeNet::from_stored(&beginning_judge(Key::new(0))), Dice::seeded(1));
        let mut lesson = |net: &mut JudgeNet| {
            let [board, race] = [dice.toss(), dice.toss()];
            let situation = Situation { windows: vec![[Fact::flags([board]); _]], race: [Fact::flags([race]); _] };
            net.take_up(&situation);
            let error = |(moment, wanted): (Moment, bool)| {
                let error = f32::from(wanted) - net.log_odds(moment, &situation.race);
                net.correct(moment, &situation.race, 0.005 * error);
                error.abs()
            };
            let errors = [(Moment::Dawn, board != race), (Moment::Dusk, board)].map(error);
            net.put_down(&situation);
            errors[0].max(errors[1])
        };
        let mut worst = |net: &mut JudgeNet, lessons| (0..lessons).map(|_| lesson(net)).fold(0.0, f32::max);
        assert!(worst(&mut net, 5000) > 0.5);
        assert!(worst(&mut net, 20) < 0.05);
    }

    #[test]
    fn a_stored_network_reads_back_whole() {
        let stored = beginning_judge(Key::new(0));
        assert!(JudgeNet::from_stored(&stored).stored() == stored);
    }
}
