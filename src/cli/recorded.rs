//! A command's own options, as `run.json` keeps them.

use super::Failure;
use super::store::Manifest;
use crate::form::suggest;
use clap::{Arg, ArgMatches, Command};
use serde::Serialize;
use serde_json::Value;

pub(super) fn is_untyped(options: &impl Serialize) -> bool {
    serde_json::to_value(options).is_ok_and(|options| is_blank(&options))
}

fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::Array(items) => items.is_empty(),
        Value::Object(options) => options.values().all(is_blank),
        _ => false,
    }
}

/// Reads them as if they were typed. So they keep to the flags' limits, and one that an earlier version lacked is blank.
pub(super) fn recorded_options<O: clap::Args>(recorded: &Value) -> Result<O, Failure> {
    let matches = retyped(O::augment_args(Command::new("options")), recorded);
    let options = matches.and_then(|matches| O::from_arg_matches(&matches).map_err(|error| complaint(&error)));
    options.map_err(|fault| Failure::input(format!("the options in {} are damaged: {fault}", Manifest::FILE)))
}

fn retyped(command: Command, recorded: &Value) -> Result<ArgMatches, String> {
    let (mut flags, mut positional) = (Vec::new(), vec!["--".to_string()]);
    for (key, value) in recorded.as_object().ok_or("they are not a set of names and values")? {
        let Some(option) = command.get_arguments().find(|option| option.get_id() == key) else {
            let known: Vec<_> = command.get_arguments().map(|option| option.get_id().as_str()).collect();
            return Err(format!("there is no option `{key}`\n  {}", suggest(key, &known)));
        };
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let words = values.iter().filter(|value| !is_blank(value)).map(|value| word(option, value));
        if option.is_positional() { positional.extend(words) } else { flags.extend(words) }
    }
    let typed = flags.into_iter().chain(positional);
    command.no_binary_name(true).try_get_matches_from(typed).map_err(|error| complaint(&error))
}

fn word(option: &Arg, value: &Value) -> String {
    let text = match value {
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        _ => value.to_string(),
    };
    match option.get_long() {
        Some(flag) if *value == true => format!("--{flag}"),
        Some(flag) => format!("--{flag}={text}"),
        None => text,
    }
}

fn complaint(error: &clap::Error) -> String {
    error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: ").into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::numbers;
    use serde_json::json;

    #[derive(clap::Args, Debug, Default, PartialEq, Serialize)]
    struct Options {
        other: Option<String>,
        #[arg(long)]
        vary: Vec<String>,
        #[arg(long, value_parser = numbers::precision)]
        near_enough: Option<f64>,
        #[arg(long)]
        retrain: bool,
    }

    #[test]
    fn options_come_back_as_they_were_and_a_missing_one_is_blank() {
        let (other, vary) = (Some("--help".into()), vec!["a=1,2".into(), String::new(), "--retrain".into()]);
        let options = Options { other, vary, near_enough: Some(1e-6), retrain: true };
        assert_eq!(recorded_options(&json!(options)).ok(), Some(options));
        assert_eq!(recorded_options(&json!({})).ok(), Some(Options::default()));
    }

    #[test]
    fn an_option_that_could_not_be_typed_is_refused() {
        let faults = [
            (json!({ "near_enough": -1 }), "give a share"),
            (json!({ "retrian": true }), "did you mean `retrain`"),
            (json!({ "retrain": "yes" }), "--retrain"),
            (json!([]), "names and values"),
        ];
        for (recorded, cause) in faults {
            let fault = recorded_options::<Options>(&recorded).unwrap_err().to_string();
            assert!(fault.contains(cause), "{fault}");
        }
    }
}
