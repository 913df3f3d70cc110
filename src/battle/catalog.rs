//! The built-in models by name, and their parameters as a `[battle]` table gives them.

use super::parameters::{Parameter, ParameterFault, Reader, suggest};
use super::tactical::{CalculatedRisk, CounterFire, Desert, Reaction, Swath, Tactical, TwoDeck};
use super::{BattleModel, lanchester::Lanchester, odds::Odds, table::Table};
use std::sync::Arc;

struct Entry {
    name: &'static str,
    summary: &'static str,
    read: fn(&mut Reader) -> Arc<dyn BattleModel>,
}

/// The default first.
const MODELS: &[Entry] = &[
    Entry {
        name: "odds",
        summary: "One roll, shifted by the odds: our assumption about tabletop play",
        read: |reader| Arc::new(Odds::tabletop(reader)),
    },
    Entry {
        name: "historical",
        summary: "`odds` as fitted to 239 battles of 1600-1899, where numbers counted for little",
        read: |reader| Arc::new(Odds::historical(reader)),
    },
    Entry {
        name: "table",
        summary: "A combat results table: your own, typed in or kept in a spreadsheet",
        read: |reader| Arc::new(Table::read(reader)),
    },
    Entry {
        name: "lanchester",
        summary: "Rounds of attrition, between the linear and the square law, until a side breaks",
        read: |reader| Arc::new(Lanchester::read(reader)),
    },
    Entry {
        name: "two-deck",
        summary: "Wally Simon's companies, moved and fired by two decks of cards",
        read: |reader| Arc::new(Tactical::<TwoDeck>::read(reader)),
    },
    Entry {
        name: "reaction",
        summary: "Don Bailey's STURM, where a card says how each unit reacts",
        read: |reader| Arc::new(Tactical::<Reaction>::read(reader)),
    },
    Entry {
        name: "counter-fire",
        summary: "Wally Simon's battalions, which buy return fire with tokens",
        read: |reader| Arc::new(Tactical::<CounterFire>::read(reader)),
    },
    Entry {
        name: "swath",
        summary: "Wally Simon's assault groups of the far future, which fire into swaths",
        read: |reader| Arc::new(Tactical::<Swath>::read(reader)),
    },
    Entry {
        name: "calculated-risk",
        summary: "Chris Engle's medieval fights: roll as many dice as you dare",
        read: |reader| Arc::new(Tactical::<CalculatedRisk>::read(reader)),
    },
    Entry {
        name: "desert",
        summary: "N. R. Smith's attack on a hidden position in North Africa",
        read: |reader| Arc::new(Tactical::<Desert>::read(reader)),
    },
];

fn entry(model: &str) -> Option<&'static Entry> {
    MODELS.iter().find(|entry| entry.name == model)
}

pub(crate) fn names() -> Vec<&'static str> {
    MODELS.iter().map(|entry| entry.name).collect()
}

/// Every built-in battle model by name, at its default parameters.
///
/// ```
/// use sandtable::{Army, Battle, BattleResult, Dice, Flag, Pools, Unit};
///
/// let mut battle = Battle::default();
/// battle.armies = [5000, 10].map(|rest| Army::new([Unit::new(Pools { rest, pursuers: 0 }, 1.0)], 0));
/// let (_, odds) = sandtable::battle_models().find(|(name, _)| *name == "odds").unwrap();
/// assert_eq!(odds.fight(&mut battle, &mut Dice::seeded(1)), BattleResult::Rout(Flag::First));
/// ```
pub fn battle_models() -> impl Iterator<Item = (&'static str, Arc<dyn BattleModel>)> {
    MODELS.iter().map(|entry| (entry.name, (entry.read)(&mut Reader::new(&toml::Table::new()))))
}

/// What a model is, in one line.
pub(crate) fn summary(model: &str) -> Option<&'static str> {
    entry(model).map(|entry| entry.summary)
}

/// What any report that rests on a model must say of it.
pub(crate) fn caveat(model: &str) -> Option<&'static str> {
    (model == "historical").then_some(
        "The historical model is fitted to notable battles that both sides chose to fight, so numbers seem to count for \
         less than they do. Contains information from the CDB90 Battle Dataset (Jeffrey B. Arnold, \
         github.com/jrnold/CDB90; original data: US Army Concepts Analysis Agency), made available under the ODC \
         Attribution License (opendatacommons.org/licenses/by).",
    )
}

/// Every key that a model takes, or `None` for an unknown model.
pub(crate) fn parameters(model: &str) -> Option<Vec<Parameter>> {
    let nothing = toml::Table::new();
    let mut reader = Reader::new(&nothing);
    (entry(model)?.read)(&mut reader);
    Some(reader.asked)
}

/// Every parameter of a model that has a default, with it, or `None` for an unknown model.
#[cfg(test)]
pub(crate) fn defaults(model: &str) -> Option<toml::Table> {
    let pair = |parameter: Parameter| Some((parameter.key.to_owned(), parameter.default?));
    Some(parameters(model)?.into_iter().filter_map(pair).collect())
}

/// Builds a model from the keys of its table other than `model`, or lists every fault in them.
pub(crate) fn build(model: &str, parameters: &toml::Table) -> Result<Arc<dyn BattleModel>, Vec<ParameterFault>> {
    let Some(entry) = entry(model) else {
        let problem = format!("there is no battle model `{model}`");
        return Err(vec![ParameterFault { key: "model".into(), problem, remedy: suggest(model, &names()) }]);
    };
    let mut reader = Reader::new(parameters);
    let built = (entry.read)(&mut reader);
    let faults = reader.finish(model);
    if faults.is_empty() { Ok(built) } else { Err(faults) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faults(model: &str, typed: &str) -> Vec<String> {
        let faults = build(model, &typed.parse().unwrap()).err().unwrap_or_default();
        faults.iter().map(|fault| format!("{}: {}; {}", fault.key, fault.problem, fault.remedy)).collect()
    }

    #[test]
    fn every_model_accepts_its_own_defaults_and_a_general_risk() {
        for model in names() {
            let defaults = defaults(model).unwrap();
            assert!(defaults.contains_key("general_risk"), "{model}");
            assert!(build(model, &defaults).is_ok(), "{model}");
        }
    }

    #[test]
    fn every_fault_is_listed_with_its_remedy() {
        assert_eq!(
            faults("odds", "slop = 2\nslope = nan\ndraw_band = '1'\nrout_loss = 50"),
            [
                "slope: `slope` can't be nan; write a number from 0 to 50, such as 3",
                "draw_band: `draw_band` can't be the text \"1\"; write a number from 0 to 50, such as 0.4",
                "rout_loss: `rout_loss` can't be 50; write a number from 0 to 1, such as 0.5",
                "slop: the `odds` battle model has no parameter `slop`; did you mean `slope`?",
            ]
        );
        assert_eq!(faults("Odd", ""), ["model: there is no battle model `Odd`; did you mean `odds`?"]);
    }

    #[test]
    fn a_whole_number_will_do_for_a_real_one_but_not_the_other_way_round() {
        assert!(faults("lanchester", "exponent = 2\nrounds = 6").is_empty());
        assert_eq!(["rounds = 6.5", "rounds = 6.000"].map(|typed| faults("lanchester", typed).len()), [1, 1]);
    }
}
