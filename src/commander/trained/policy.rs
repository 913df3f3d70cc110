//! What one training leaves behind, and its stored form.

use super::net::{NEURONS, Net, Neurons, STRONGEST};
use super::size::Size;
use super::solution::Solution;
use super::weights::{HEAVIEST, LANES, POLICY_ROWS, Row};
use crate::scenario::Scenario;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

/// How many weights the trainer's judge of positions has in its tables, and how many rows in its network.
pub(crate) const JUDGE_WEIGHTS: usize = 4096;
pub(crate) const JUDGE_NET_ROWS: usize = 2884;

/// One training, for every side. It can be played, and trained further, on any scenario with as many sides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Policy {
    pub sides: Vec<Lore>,
}

impl Policy {
    pub fn fits(&self, scenario: &Scenario) -> bool {
        self.sides.len() == scenario.sides.len()
    }

    pub fn is_solved(&self) -> bool {
        self.sides.iter().all(|lore| lore.solution.is_some())
    }

    /// Whether training on a scenario can go on from it. Only a tiny game can be learnt without a network.
    pub fn can_start(&self, scenario: &Scenario) -> bool {
        self.fits(scenario) && (Size::of(scenario) == Size::Tiny || self.sides.iter().all(|lore| lore.net.is_some()))
    }
}

/// What one side has learnt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub(crate) struct Lore {
    /// A tiny game is learnt without one.
    pub net: Option<Net>,
    pub table: Vec<Row>,
    /// Play doesn't use these, but further training starts from them.
    pub judge: Vec<i16>,
    /// A tiny game, or one of more than two sides, is judged without one.
    pub judge_net: Option<Vec<Neurons>>,
    /// For a game that was solved. It overrules the network and the table.
    pub solution: Option<Solution>,
}

impl Lore {
    /// The judge's network, if it has one and can use it. That knows only campaigns of two sides.
    pub fn judge_net_for(&self, sides: usize) -> Option<&[Neurons]> {
        self.judge_net.as_deref().filter(|_| sides == 2)
    }

    /// Any network, and nothing else learnt.
    pub fn of(net: Option<Net>) -> Self {
        let (table, judge) = (vec![[0; LANES]; POLICY_ROWS], vec![0; JUDGE_WEIGHTS]);
        Lore { net, table, judge, judge_net: None, solution: None }
    }
}

/// Each is one string, which stays small however the JSON round it is laid out.
#[derive(Serialize, Deserialize)]
struct Stored {
    /// Base64 of 16-bit weights, low byte first. It may be null, but not left out.
    #[serde(deserialize_with = "Option::deserialize")]
    net: Option<String>,
    /// Weights as words, where `_N` is N zeros. So is the judge.
    table: String,
    judge: String,
    /// As `net`, but it may be left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    judge_net: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    solution: Option<Solution>,
}

fn encode(rows: &[Neurons]) -> String {
    BASE64_STANDARD.encode(rows.iter().flat_map(|row| row.0).flat_map(i16::to_le_bytes).collect::<Vec<_>>())
}

fn decode<const ROWS: usize>(text: &str) -> Result<Box<[Neurons; ROWS]>, String> {
    let bytes = BASE64_STANDARD.decode(text).map_err(|error| format!("a network can't be read: {error}"))?;
    if bytes.len() != 2 * ROWS * NEURONS {
        return Err(format!("a network has the wrong size: {} weights are needed", ROWS * NEURONS));
    }
    let rows = bytes.as_chunks().0.as_chunks().0.iter().map(|row| Neurons(row.map(i16::from_le_bytes)));
    let rows: Vec<_> = rows.collect();
    match rows.iter().flat_map(|row| row.0).find(|weight| !(-STRONGEST..=STRONGEST).contains(weight)) {
        Some(weight) => Err(format!("a network has the weight {weight}, and none may be beyond {STRONGEST}")),
        None => Ok(rows.try_into().expect("it has that length")),
    }
}

fn pack(weights: &[i16]) -> String {
    let runs = weights.chunk_by(|one, other| *one == 0 && *other == 0);
    let words = runs.map(|run| if run.len() > 1 { format!("_{}", run.len()) } else { run[0].to_string() });
    words.collect::<Vec<_>>().join(" ")
}

fn unpack(text: &str, count: usize, heaviest: i16) -> Result<Vec<i16>, String> {
    let mut weights = Vec::with_capacity(count);
    for word in text.split_whitespace() {
        let run = match word.strip_prefix('_') {
            Some(zeros) => zeros.parse().ok().filter(|&zeros| zeros <= count).map(|zeros| (0, zeros)),
            None => {
                word.parse().ok().filter(|weight| (-heaviest..=heaviest).contains(weight)).map(|weight| (weight, 1))
            }
        };
        let (weight, times) = run.ok_or_else(|| format!("`{word:.20}` is not a weight"))?;
        weights.extend(std::iter::repeat_n(weight, times));
        if weights.len() > count {
            break;
        }
    }
    if weights.len() == count {
        Ok(weights)
    } else {
        Err(format!("a table has the wrong size: {count} weights are needed"))
    }
}

impl From<Lore> for Stored {
    fn from(lore: Lore) -> Self {
        Stored {
            net: lore.net.map(|net| encode(&net.0[..])),
            table: pack(lore.table.as_flattened()),
            judge: pack(&lore.judge),
            judge_net: lore.judge_net.as_deref().map(encode),
            solution: lore.solution,
        }
    }
}

impl TryFrom<Stored> for Lore {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        let table = unpack(&stored.table, POLICY_ROWS * LANES, HEAVIEST)?;
        let judge = unpack(&stored.judge, JUDGE_WEIGHTS, i16::MAX)?;
        let net = stored.net.as_deref().map(decode).transpose()?.map(Net);
        let judge_net = stored.judge_net.as_deref().map(decode::<JUDGE_NET_ROWS>).transpose()?;
        let (table, judge_net) = (table.as_chunks().0.to_vec(), judge_net.map(|rows| rows.to_vec()));
        Ok(Lore { net, table, judge, judge_net, solution: stored.solution })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commander::trained::net::NET_ROWS;

    #[test]
    fn lore_reads_back_whole() {
        let mut net = Net::silent();
        net.0[NET_ROWS - 1].0[..2].copy_from_slice(&[-STRONGEST, 300]);
        for mut lore in [Some(net), None].map(Lore::of) {
            lore.table[7] = [0, -HEAVIEST, 0, 0, 3, 3, 0, 1];
            lore.judge[JUDGE_WEIGHTS - 1] = -9000;
            lore.judge_net = lore.net.as_ref().map(|net| vec![net.0[NET_ROWS - 1]; JUDGE_NET_ROWS]);
            assert_eq!(serde_json::from_str::<Lore>(&serde_json::to_string(&lore).unwrap()).unwrap(), lore);
        }
    }

    #[test]
    fn damaged_weights_are_refused() {
        for text in ["1 2", "1 2 3 4", "1 x 3", "1 2 101", "_99999999999999"] {
            assert!(unpack(text, 3, 100).is_err(), "{text}");
        }
        assert_eq!(unpack("_2 -100", 3, 100), Ok(vec![0, 0, -100]));
        let mut net = Net::silent();
        net.0[5].0[9] = STRONGEST + 1;
        for (text, cause) in [(&*encode(&net.0[..]), "beyond"), ("AAAA", "wrong size"), ("AA A", "can't be read")] {
            assert!(decode::<NET_ROWS>(text).unwrap_err().contains(cause), "{cause}");
        }
    }
}
