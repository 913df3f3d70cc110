//! What one training leaves behind, and its stored form.

use super::net::{NET_ROWS, NEURONS, Net, STRONGEST};
use super::size::Size;
use super::weights::{HEAVIEST, LANES, POLICY_ROWS, Row};
use crate::scenario::Scenario;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

/// How many weights the trainer's judge of positions has.
pub(crate) const JUDGE_WEIGHTS: usize = 4096;

/// One training, for every side. It can be played, and trained further, on any scenario with as many sides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Policy {
    pub sides: Vec<Lore>,
}

impl Policy {
    pub fn fits(&self, scenario: &Scenario) -> bool {
        self.sides.len() == scenario.sides.len()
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
}

impl Lore {
    /// Any network, and nothing else learnt.
    pub fn of(net: Option<Net>) -> Self {
        Lore { net, table: vec![[0; LANES]; POLICY_ROWS], judge: vec![0; JUDGE_WEIGHTS] }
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
}

fn encode(net: &Net) -> String {
    BASE64_STANDARD.encode(net.0.iter().flat_map(|row| row.0).flat_map(i16::to_le_bytes).collect::<Vec<_>>())
}

fn decode(text: &str) -> Result<Net, String> {
    let bytes = BASE64_STANDARD.decode(text).map_err(|error| format!("a network can't be read: {error}"))?;
    if bytes.len() != 2 * NET_ROWS * NEURONS {
        return Err(format!("a network has the wrong size: {} weights are needed", NET_ROWS * NEURONS));
    }
    let mut net = Net::silent();
    for (weight, &bytes) in net.0.iter_mut().flat_map(|row| &mut row.0).zip(bytes.as_chunks().0) {
        *weight = i16::from_le_bytes(bytes);
        if !(-STRONGEST..=STRONGEST).contains(weight) {
            return Err(format!("a network has the weight {weight}, and none may be beyond {STRONGEST}"));
        }
    }
    Ok(net)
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
        Stored { net: lore.net.as_ref().map(encode), table: pack(lore.table.as_flattened()), judge: pack(&lore.judge) }
    }
}

impl TryFrom<Stored> for Lore {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        let table = unpack(&stored.table, POLICY_ROWS * LANES, HEAVIEST)?;
        let judge = unpack(&stored.judge, JUDGE_WEIGHTS, i16::MAX)?;
        Ok(Lore { net: stored.net.as_deref().map(decode).transpose()?, table: table.as_chunks().0.to_vec(), judge })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lore_reads_back_whole() {
        let mut net = Net::silent();
        net.0[NET_ROWS - 1].0[..2].copy_from_slice(&[-STRONGEST, 300]);
        for mut lore in [Some(net), None].map(Lore::of) {
            lore.table[7] = [0, -HEAVIEST, 0, 0, 3, 3, 0, 1];
            lore.judge[JUDGE_WEIGHTS - 1] = -9000;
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
        for (text, cause) in [(&*encode(&net), "beyond"), ("AAAA", "wrong size"), ("AA A", "can't be read")] {
            assert!(decode(text).unwrap_err().contains(cause), "{cause}");
        }
    }
}
