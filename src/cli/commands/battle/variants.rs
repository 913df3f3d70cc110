//! Each model with every choice of the varied parameters.

use crate::battle::{Ground, Matchup};
use crate::cli::models::{self, Named};
use crate::cli::{Desk, Failure};
use crate::report::words;
use crate::scenario::{Change, Variation};
use crate::study::battle::Contender;

const MOST_VARIANTS: u64 = 1000;

type Variant = (Named, Vec<Change>);

/// At least one contender, with any caveat on their models and a caution for each variant that had to be skipped.
pub(super) fn contenders(
    desk: &Desk,
    models: Vec<Named>,
    variations: &[Variation],
    matchup: &Matchup,
) -> Result<(Vec<Contender>, Vec<String>), Failure> {
    let mut variants: Vec<Variant> = Vec::new();
    for mut model in models {
        model.take_in_file(desk)?;
        // A fault that no variation mends is no reason to skip a variant.
        let mends = |change: Change| {
            let Some(key) = model.key(&change.path).filter(|&key| key != "model") else { return false };
            let mut mended = model.clone();
            mended.change(key, &change);
            mended.table.build().is_ok()
        };
        if !variations.iter().flat_map(Variation::ends).any(mends) {
            model.table.build()?;
        }
        variants.push((model, Vec::new()));
    }
    let (first, rest): (Vec<_>, Vec<_>) =
        variations.iter().partition(|each| variants[0].0.key(&each.path) == Some("model"));
    for variation in first.into_iter().chain(rest) {
        variants = vary(variants, variation, matchup)?;
    }
    let caveat = variants.iter().find_map(|(named, _)| named.caveat());
    let (mut contenders, mut cautions, mut first_fault) = (Vec::new(), Vec::from_iter(caveat), None);
    for (mut named, varied) in variants {
        named.take_in_file(desk)?;
        match named.table.build() {
            Ok(model) => contenders.push(Contender { name: named.name, varied, model }),
            Err(error) => {
                let changes: Vec<String> = varied.iter().map(Change::to_string).collect();
                cautions.push(format!(
                    "Skipped {} with {}: {}.",
                    named.name,
                    changes.join(", "),
                    error.faults()[0].problem
                ));
                first_fault.get_or_insert(error);
            }
        }
    }
    cautions.extend(heedless_of_ground(&contenders, matchup));
    match first_fault {
        Some(error) if contenders.is_empty() => Err(error.into()),
        _ => Ok((contenders, cautions)),
    }
}

fn heedless_of_ground(contenders: &[Contender], matchup: &Matchup) -> Option<String> {
    let models = contenders.chunk_by(|one, other| one.name == other.name);
    let heedless =
        models.filter(|variants| variants.iter().all(|variant| matchup.ground_is_ignored_by(&*variant.model)));
    let names: Vec<_> = heedless.map(|variants| &variants[0].name).collect();
    let key = if Ground::of(&matchup.field) == Ground::Fortress { "fortress_bonus" } else { "defender_bonus" };
    (!names.is_empty()).then(|| {
        format!("The ground makes no difference to {}. To make it count, add --set {key}=0.3, say.", words::list(names))
    })
}

/// A model that doesn't take the parameter stays as one variant.
fn vary(variants: Vec<Variant>, variation: &Variation, matchup: &Matchup) -> Result<Vec<Variant>, Failure> {
    models::check_taken(variants.iter().map(|(model, _)| model), &variation.path)?;
    let mut more = Vec::new();
    for (model, varied) in variants {
        let Some(key) = model.key(&variation.path) else {
            more.push((model, varied));
            continue;
        };
        let path = models::path_of(key);
        let refuse = |problem: &str, remedy: &str| Err(Failure::input(format!("`{path}` {problem}\n  {remedy}")));
        if let Some((why, remedy)) = idle(key, matchup) {
            return refuse(&format!("can't act, because {why}"), remedy);
        } else if variation.len().saturating_add(more.len() as u64) > MOST_VARIANTS {
            return refuse(&format!("makes more than {MOST_VARIANTS} variants"), "take longer steps, or vary less");
        }
        for value in variation.values() {
            let (mut model, change) = (model.clone(), Change::new(&path, value));
            model.change(key, &change);
            more.push((model, varied.iter().cloned().chain((key != "model").then_some(change)).collect()));
        }
    }
    Ok(more)
}

/// Why a parameter that every model takes would make no difference here, and the remedy.
fn idle(key: &str, matchup: &Matchup) -> Option<(&'static str, &'static str)> {
    let ground = Ground::of(&matchup.field);
    match key {
        "general_bonus" if (matchup.generals[0] > 0) == (matchup.generals[1] > 0) => {
            Some(("both armies have a general, or neither has", "add `--generals 1:0`"))
        }
        "general_risk" => Some(("a general is lost only after the battle", "vary it in `sandtable sweep`")),
        "defender_bonus" if ground == Ground::Open => Some(("nobody holds the ground", "add `--ground defended`")),
        "fortress_bonus" if ground != Ground::Fortress => Some(("there is no fortress", "add `--ground fortress`")),
        _ => None,
    }
}
