//! The battle models that `battle` and `distil` are asked about.

use super::{Desk, Failure};
use crate::battle;
use crate::form::{find, same, suggest};
use crate::scenario::{BattleTable, Change, Scenario, Variation};
use crate::sorting::Arrange;
use std::path::Path;
use std::str::FromStr;

const PREFIX: &str = "battle.";
/// What `fit` and `distil` leave in their folders.
const TABLE_IN_A_REPORT: &str = "battle.toml";

/// A model as the user named it.
#[derive(Clone)]
pub(super) struct Named {
    pub name: String,
    pub table: BattleTable,
    /// The scenario that it came from, if any.
    pub scenario: Option<Scenario>,
    /// What was typed after its name.
    options: Vec<Change>,
}

impl Named {
    /// Takes a model's name with any `:key=value,...`, a table's CSV, a `battle.toml` or its folder, or a scenario.
    pub fn find(desk: &Desk, typed: &str) -> Result<Named, Failure> {
        let (model, options) = typed.split_once(':').unwrap_or((typed, ""));
        let (models, scenarios) = (battle::names(), Vec::from_iter(Scenario::built_in_names()));
        if let Some(index) = find(model, &models) {
            return Named::with_options(models[index], options);
        }
        let path = Path::new(typed);
        let file = if path.is_dir() { path.join(TABLE_IN_A_REPORT) } else { path.into() };
        let alone = |table| Named { name: typed.into(), table, scenario: None, options: Vec::new() };
        if file.extension().is_some_and(|end| ["csv", "tsv", "txt"].iter().any(|known| end.eq_ignore_ascii_case(known)))
        {
            let mut table = BattleTable::of_model("table");
            table.set("file", typed.into());
            return Ok(alone(table));
        }
        if file.is_file()
            && let Some(mut table) = BattleTable::of_file(&desk.read_text(typed, &file)?, &file.to_string_lossy())?
        {
            table.inline_file(&reader(desk, file.parent().unwrap_or(Path::new(""))))?;
            return Ok(alone(table));
        }
        if !path.exists() && find(typed, &scenarios).is_none() {
            let remedy = suggest(model, &[models, scenarios].concat());
            return Err(Failure::input(format!("there is no battle model, scenario or file `{typed}`\n  {remedy}")));
        }
        let scenario = desk.scenario(typed)?;
        let table = BattleTable::of_scenario(&scenario);
        Ok(Named {
            name: format!("{} in {}", table.model_name(), scenario.name()),
            table,
            scenario: Some(scenario),
            options: Vec::new(),
        })
    }

    /// The model of a scenario that names none.
    pub fn usual() -> Named {
        Named::built_in(battle::names()[0])
    }

    pub fn built_in(model: &str) -> Named {
        Named { name: model.into(), table: BattleTable::of_model(model), scenario: None, options: Vec::new() }
    }

    fn with_options(model: &str, options: &str) -> Result<Named, Failure> {
        let mut named = Named::built_in(model);
        for (index, option) in options.split(',').filter(|option| !option.trim().is_empty()).enumerate() {
            let change: Change = option.parse().map_err(|_| {
                Failure::input(format!(
                    "`{option}` is no setting for `{model}`\n  write it like `odds:slope=2,draw_band=0.5`"
                ))
            })?;
            named.table.set(parameter(&change.path), change.value.clone());
            named.name += &format!("{}{change}", if index == 0 { ':' } else { ',' });
            named.options.push(change);
        }
        Ok(named)
    }

    /// The model's own spelling of the parameter at this path, if it takes it.
    pub fn key(&self, path: &str) -> Option<&'static str> {
        let keys = self.table.keys();
        find(parameter(path), &keys).map(|index| keys[index])
    }

    pub fn caveat(&self) -> Option<String> {
        battle::caveat(&self.table.model_name()).map(Into::into)
    }

    pub fn change(&mut self, key: &str, change: &Change) {
        let model = self.table.model_name();
        self.table.set(key, change.value.clone());
        if let Some(rest) = self.name.strip_prefix(&model) {
            self.name = self.table.model_name() + rest;
        }
    }

    /// Reads any file that the command line named for it.
    pub fn take_in_file(&mut self, desk: &Desk) -> Result<(), Failure> {
        Ok(self.table.inline_file(&reader(desk, Path::new("")))?)
    }
}

/// A parameter may be named with or without `battle.` before it.
pub(super) fn parameter(path: &str) -> &str {
    let prefixed = path.split_at_checked(PREFIX.len()).filter(|(prefix, _)| prefix.eq_ignore_ascii_case(PREFIX));
    prefixed.map_or(path, |(_, key)| key)
}

/// Reads each value of a repeated option.
pub(super) fn parsed<T: FromStr<Err = String>>(option: &str, typed: &[String]) -> Result<Vec<T>, Failure> {
    let parse = |typed: &String| {
        typed.parse().map_err(|remedy| Failure::input(format!("{option} can't be `{typed}`\n  {remedy}")))
    };
    typed.iter().map(parse).collect()
}

/// The path of a parameter in a scenario.
pub(super) fn path_of(key: &str) -> String {
    format!("{PREFIX}{key}")
}

/// Makes each change in every model that takes its parameter. Some model must. The model itself is changed first.
/// No parameter may be given twice, whether there, after a model's name or among those to be `varied`.
pub(super) fn set(models: &mut [Named], changes: &[Change], varied: &[Variation]) -> Result<(), Failure> {
    models.iter().try_for_each(|model| check_once(model, changes, varied))?;
    let (first, rest): (Vec<_>, Vec<_>) = changes.iter().partition(|change| same(parameter(&change.path), "model"));
    for change in first.into_iter().chain(rest) {
        check_taken(models.iter(), &change.path)?;
        for model in &mut *models {
            if let Some(key) = model.key(&change.path) {
                model.change(key, change);
            }
        }
    }
    Ok(())
}

fn check_once(model: &Named, changes: &[Change], varied: &[Variation]) -> Result<(), Failure> {
    let (in_name, with_vary) = (format!("in `{}`", model.name), "with --vary");
    let mut given: Vec<_> = model.options.iter().map(|option| (parameter(&option.path), in_name.as_str())).collect();
    given.extend(changes.iter().map(|change| (parameter(&change.path), "with --set")));
    given.extend(varied.iter().map(|variation| (parameter(&variation.path), with_vary)));
    for (index, &(key, second)) in given.iter().enumerate() {
        if let Some(&(_, first)) = given[..index].iter().find(|(earlier, _)| same(earlier, key)) {
            let how = if first == second { format!("twice {first}") } else { format!("both {first} and {second}") };
            let remedy =
                if first == with_vary { "give all its values in one list" } else { "leave out one of the two" };
            return Err(Failure::input(format!("`{key}` is given {how}\n  {remedy}")));
        }
    }
    Ok(())
}

pub(super) fn check_taken<'a>(models: impl Iterator<Item = &'a Named> + Clone, path: &str) -> Result<(), Failure> {
    if models.clone().any(|model| model.key(path).is_some()) {
        return Ok(());
    }
    let mut keys = Vec::new();
    for model in models {
        if model.table.keys() == ["model"] {
            // It is the model that is unknown.
            model.table.build()?;
        }
        keys.extend(model.table.keys());
    }
    keys.arrange();
    keys.dedup();
    Err(Failure::input(format!("no battle model here has a parameter `{path}`\n  {}", suggest(parameter(path), &keys))))
}

fn reader<'a>(desk: &'a Desk, folder: &'a Path) -> impl Fn(&str) -> Result<Vec<u8>, String> + 'a {
    move |name| {
        let path = folder.join(name);
        // A pipe or a terminal could keep us waiting for ever.
        if !path.is_file() {
            return Err("there is no such file".into());
        }
        desk.read_text(&path.to_string_lossy(), &path).map(String::into_bytes).map_err(|failure| failure.to_string())
    }
}
