//! One thing that `tune` may change, and the values that it may take.

use super::marks::MarkLimits;
use crate::scenario::{Change, Place, Scenario, Value, Variation};
use crate::sim::Halt;
use crate::sorting::Arrange;
use crate::study::variants::key_box_path;

const MOST_VALUES: u64 = 100_000;
/// A setting with more values than this is searched coarsely far off, and finely nearby.
const LISTED_IN_FULL: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct Setting {
    pub path: String,
    /// The written value is always among them, since leaving it alone is always allowed.
    values: Vec<Value>,
    pub written: usize,
    /// Whether the values are numbers, and so in order.
    pub ordered: bool,
    /// Its box, if it is a key-box mark.
    pub place: Option<Place>,
}

impl Setting {
    pub fn varied(scenario: &Scenario, variation: &Variation) -> Result<Self, Halt> {
        if variation.len() > MOST_VALUES {
            let (size, most) = (variation.len(), MOST_VALUES);
            return Err(Halt::Refused(format!(
                "`{variation}` has {size} values, and the most is {most}: use a larger step"
            )));
        }
        let path = scenario.canonical_path(&variation.path)?;
        Ok(Setting::new(path, scenario.get(&variation.path)?, variation.values().collect()))
    }

    pub fn mark(scenario: &Scenario, place: Place, limits: &MarkLimits) -> Self {
        let values = (-1..=1).filter(|&modifier| limits.admits(place, modifier)).map(Value::from).collect();
        let written = scenario.matrix.modifier(place).into();
        Setting { place: Some(place), ..Setting::new(key_box_path(place), written, values) }
    }

    fn new(path: String, written: Value, mut values: Vec<Value>) -> Self {
        let is_written =
            |value: &Value| *value == written || value.number().is_some_and(|n| written.number() == Some(n));
        if !values.iter().any(is_written) {
            values.push(written.clone());
        }
        let ordered = values.iter().all(|value| value.number().is_some());
        if ordered {
            values.arrange_by(|one, other| one.number().unwrap_or(0.0).total_cmp(&other.number().unwrap_or(0.0)));
        }
        Setting { path, written: values.iter().position(is_written).unwrap_or(0), values, ordered, place: None }
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn change(&self, choice: usize) -> Change {
        Change::new(&self.path, self.values[choice].clone())
    }

    /// NaN if the value is no number.
    pub fn number(&self, choice: usize) -> f64 {
        self.values[choice].number().unwrap_or(f64::NAN)
    }

    pub fn choice_of(&self, number: f64) -> Option<usize> {
        let slack = 1e-9 * number.abs().max(1.0);
        let choice = self.values.partition_point(|value| value.number().is_some_and(|known| known < number - slack));
        (choice < self.len() && self.number(choice) <= number + slack).then_some(choice)
    }

    pub fn steps(&self, choice: usize) -> usize {
        if self.ordered { choice.abs_diff(self.written) } else { usize::from(choice != self.written) }
    }

    /// The choices worth a look from this one.
    pub fn choices_from(&self, choice: usize) -> Vec<usize> {
        let last = self.len() - 1;
        let mut choices: Vec<usize> = (0..=last.min(LISTED_IN_FULL)).collect();
        if last > LISTED_IN_FULL {
            choices.iter_mut().for_each(|part| *part = *part * last / LISTED_IN_FULL);
            let strides = std::iter::successors(Some(1usize), |stride| Some(stride + stride.div_ceil(2)));
            for stride in strides.take_while(|stride| stride * 8 <= last) {
                choices.extend([choice.saturating_sub(stride), (choice + stride).min(last)]);
            }
            choices.push(self.written);
            choices.arrange();
            choices.dedup();
        }
        choices.retain(|&other| other != choice);
        choices
    }

    /// Whether two choices are no further apart than the coarse search steps.
    pub fn are_close(&self, one: usize, other: usize) -> bool {
        one.abs_diff(other) <= self.len() / LISTED_IN_FULL
    }

    /// The choices that show its reach: both ends, or all where they have no order.
    pub fn extremes(&self) -> Vec<usize> {
        let is_extreme = |choice: &usize| !self.ordered || [0, self.len() - 1].contains(choice);
        (0..self.len()).filter(is_extreme).filter(|&choice| choice != self.written).take(LISTED_IN_FULL).collect()
    }

    /// Coordinates that are 0 as written, and about 1 apart for choices as different as can be.
    pub fn describe(&self, choice: usize, features: &mut Vec<f64>) {
        if self.ordered {
            let span = self.number(self.len() - 1) - self.number(0);
            let along = if span > 0.0 { (self.number(choice) - self.number(self.written)) / span } else { 0.0 };
            // The second lets a rise act differently from a fall.
            features.extend([along, along.abs() / 2.0]);
        } else {
            let others = (0..self.len()).filter(|&other| other != self.written);
            features.extend(others.map(|other| f64::from(other == choice) / 2.0));
        }
    }
}
