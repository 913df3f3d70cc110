//! A summary and its verdict, in the words that every report uses.

use super::html::Tone;
use super::{Cell, Sheet, Table, words};
use crate::commander::{Spec, SpecKind};
use crate::game::RuleUse;
use crate::scenario::{Player, PlayerSet, Premises, Scenario};
use crate::sim::{Figure, Measure, Metric};
use crate::study::{Cast, End, Lab, Lapse, MOST_TRAININGS, Measured, Verdict};

const MOSTLY_DRAWN: &str = "Most campaigns have no one winner, which by itself evens the scores of those who tie";

/// `summary.csv`.
pub(crate) fn sheet(scenario: &Scenario, figures: &[Figure]) -> Sheet {
    let mut sheet = Sheet::new("summary.csv", ["metric", "side", "value", "low", "high", "n"]);
    figures.iter().for_each(|figure| sheet.row_with(cells(scenario, figure.metric), &figure.estimate));
    sheet
}

/// The `metric` and `side` cells.
pub(crate) fn cells(scenario: &Scenario, metric: Metric) -> [Cell; 2] {
    [metric.name().into(), metric.side.map(|side| &scenario.side(side).key).into()]
}

/// A metric's name for people, with its side's.
pub(crate) fn label(scenario: &Scenario, metric: Metric) -> String {
    let name = measure_name(metric);
    metric.side.map_or(name.clone(), |side| format!("{name}, {}", scenario.side(side).name))
}

fn measure_name(metric: Metric) -> String {
    let name = match metric.measure {
        Measure::WinRate => "share won",
        Measure::DrawRate => "share drawn",
        Measure::Losses => "figures lost",
        Measure::LopsidedBattles => "battles past 2:1",
        Measure::BattleFigures => "figures in a battle",
        Measure::EarlyFinishRate => "share ended early",
        Measure::Turns => "turns played",
        Measure::SwitchRate => "share in which it switched",
        _ => metric.name(),
    };
    name[..1].to_uppercase() + &name[1..].replace('_', " ")
}

/// The figures of each side, a row for each.
pub(crate) fn sides_table(scenario: &Scenario, measured: &Measured) -> Table {
    let measures = [Measure::Score, Measure::VictoryPoints, Measure::Losses];
    let header = measures.map(|measure| measure_name(Metric { measure, side: None }));
    let row = |player: Player| {
        let figures =
            measures.iter().filter_map(move |&measure| measured.figure(Metric { measure, side: Some(player) }));
        [scenario.side(player).name.clone()].into_iter().chain(figures.map(|estimate| words::interval(&estimate)))
    };
    Table::new(["Side".into()].into_iter().chain(header)).rows(scenario.players().map(row))
}

/// The figures that [`sides_table`] leaves out.
pub(crate) fn campaign_table(scenario: &Scenario, measured: &Measured) -> Table {
    use Measure::*;
    let rest =
        measured.figures.iter().filter(|it| !matches!(it.metric.measure, Score | WinRate | VictoryPoints | Losses));
    let rows = rest.map(|figure| [label(scenario, figure.metric), words::interval(&figure.estimate)]);
    Table::new(["In a campaign", "Mean (95% interval)"]).rows(rows)
}

/// `France and Venice`.
pub(crate) fn names(scenario: &Scenario, sides: PlayerSet) -> String {
    words::list(sides.iter().map(|side| &scenario.side(side).name))
}

/// Whether it is fair, in one sentence.
pub(crate) fn verdict(scenario: &Scenario, measured: &Measured, tolerance: f64) -> (Tone, String) {
    match Verdict::of(&measured.scores(), tolerance) {
        Verdict::Fair => (Tone::Good, "It is fair.".into()),
        Verdict::Favours(sides) => (Tone::Bad, format!("It is not fair: it favours {}.", names(scenario, sides))),
        Verdict::Handicaps(sides) => (Tone::Bad, format!("It is not fair: it is hard on {}.", names(scenario, sides))),
        Verdict::CantTell => (Tone::Unsure, "Can't tell yet whether it is fair.".into()),
    }
}

/// `Of 100 campaigns France wins 44, Austria 43, and 13 are drawn.`
pub(crate) fn of_a_hundred(scenario: &Scenario, measured: &Measured) -> String {
    let shares = results(measured);
    let counts = words::of_a_hundred(&shares);
    let wins = scenario.sides.iter().zip(&counts).enumerate().map(|(index, (side, count))| {
        format!("{} {count}", if index == 0 { side.does("wins") } else { side.name.clone() })
    });
    let drawn = match counts.last() {
        Some(1) => "1 is".into(),
        Some(0) if shares.last().is_some_and(|&share| share > 0.0) => "hardly any are".into(),
        Some(0) | None => "none are".into(),
        Some(count) => format!("{count} are"),
    };
    let tie = if scenario.sides.len() == 2 { "drawn" } else { "tied" };
    format!("Of 100 campaigns {}, and {drawn} {tie}.", wins.collect::<Vec<_>>().join(", "))
}

/// The share that each side wins alone, then the share drawn.
pub(crate) fn results(measured: &Measured) -> Vec<f64> {
    let results =
        measured.figures.iter().filter(|it| matches!(it.metric.measure, Measure::WinRate | Measure::DrawRate));
    results.map(|figure| figure.estimate.value).collect()
}

/// The score that the verdict turns on, against the fair range; and what would settle a verdict that is open.
pub(crate) fn grounds(scenario: &Scenario, measured: &Measured, tolerance: f64) -> String {
    let (scores, even) = (measured.scores(), 1.0 / scenario.sides.len() as f64);
    let verdict = Verdict::of(&scores, tolerance);
    let furthest = |player: &Player| (scores[player.index()].value - even).abs() + scores[player.index()].margin();
    let sides = match verdict {
        Verdict::Favours(sides) | Verdict::Handicaps(sides) => sides,
        _ if scores.len() == 2 => PlayerSet::of(Player::new(0)),
        _ => scenario.players().collect(),
    };
    let player = sides.iter().max_by(|one, other| furthest(one).total_cmp(&furthest(other))).unwrap_or_default();
    let (score, side_scores) = (scores[player.index()], scenario.side(player).does("scores"));
    let meaning = if scores.len() == 2 { "wins plus half the draws" } else { "first places, with ties split" };
    let [least, most] = [(even - tolerance).max(0.0), even + tolerance].map(words::share);
    let grounds = format!("{side_scores} {}, counting {meaning}; fair is {least} to {most}.", words::interval(&score));
    if verdict != Verdict::CantTell {
        return grounds;
    }
    let from_edge = ((score.value - even).abs() - tolerance).abs();
    match [0.02, 0.01, 0.005, 0.002].into_iter().find(|&it| it <= (score.margin() / 2.0).min(from_edge.max(0.005))) {
        _ if measured.end == End::Interrupted || shortfall(measured).is_some() => grounds,
        Some(precision) if !measured.may_grow && luck_of_training(measured) > precision => {
            let more = if measured.dice_margin > precision { "campaigns, or more trainings," } else { "trainings" };
            format!("{grounds} The interval straddles the edge; more {more} may settle it.")
        }
        Some(precision) => format!("{grounds} The interval straddles the edge; --precision {precision} may settle it."),
        None => {
            format!("{grounds} It lies right on the edge, so a small change would settle it sooner than more play.")
        }
    }
}

/// The part of the first side's margin that no number of campaigns would shrink.
fn luck_of_training(measured: &Measured) -> f64 {
    let margin = if measured.trainings > 1 { measured.score(Player::new(0)).margin() } else { 0.0 };
    (margin.powi(2) - measured.dice_margin.powi(2)).max(0.0).sqrt()
}

/// Who played, on which battle model, and how much.
pub(crate) fn assumptions(cast: &Cast, measured: &Measured, seed: u64) -> String {
    assumptions_with(&cast.scenario().model_names(), cast, measured, seed)
}

/// The same, where several versions of the scenario used these battle models between them.
pub(crate) fn assumptions_with(models: &[String], cast: &Cast, measured: &Measured, seed: u64) -> String {
    let trainings = match measured.trainings {
        _ if !cast.learns() => String::new(),
        trainings => format!(" and {}", words::counted(trainings as u64, "independent training")),
    };
    let caveats = models.iter().filter_map(|model| crate::battle::caveat(model));
    let caveats: String = caveats.map(|caveat| format!(" {caveat}")).collect();
    let campaigns = words::counted(measured.campaigns, "campaign");
    let (commanders, models) = (commanders(cast), self::models(models));
    format!("This assumes {commanders}, and {models}. It rests on {campaigns}{trainings}, with seed {seed}.{caveats}")
}

/// `the odds battle model`.
pub(crate) fn models(names: &[String]) -> String {
    format!("the {} battle model{}", words::list(names), if names.len() == 1 { "" } else { "s" })
}

/// `trained commanders on both sides`, or who commands each.
pub(crate) fn commanders(cast: &Cast) -> String {
    match cast.specs() {
        [first, rest @ ..] if rest.iter().all(|spec| spec == first) => {
            format!("{first} commanders on {} sides", if rest.len() == 1 { "both" } else { "all" })
        }
        specs => words::list(
            specs.iter().zip(&cast.scenario().sides).map(|(spec, side)| format!("{spec} for {}", side.name)),
        ),
    }
}

/// What limits the trust to put in a balance that these commanders found.
pub(crate) fn cautions(lab: &Lab, cast: &Cast, lapse: Option<&Lapse>) -> Vec<String> {
    [cautions_on_design(&Premises::of([cast.scenario()])), cautions_on_play(lab, cast, lapse)].concat()
}

/// The part of that which may differ between versions of the scenario. It can give secrets away.
pub(crate) fn cautions_on_design(premises: &Premises) -> Vec<String> {
    idle_rules(premises).into_iter().chain(premises.quirks()).collect()
}

/// The part which holds for them all.
pub(crate) fn cautions_on_play(lab: &Lab, cast: &Cast, lapse: Option<&Lapse>) -> Vec<String> {
    lapse.map(|lapse| unlearnt(cast, lapse)).into_iter().chain(lab.cautions(cast)).chain(yardsticks(cast)).collect()
}

/// Unwarned, a designer would take the verdict for that of another game.
fn idle_rules(premises: &Premises) -> Option<String> {
    let idle: Vec<_> = premises.idle_rules().map(str::to_lowercase).collect();
    let (rules, them) = if idle.len() == 1 { ("a rule", "it") } else { ("rules", "each") };
    (!idle.is_empty()).then(|| {
        format!(
            "The scenario has settings for {rules} that it does not play: {}. `sandtable check` says how to turn \
             {them} on, or off for good.",
            idle.join("; ")
        )
    })
}

fn unlearnt(cast: &Cast, Lapse { player, examiner, scores: [own, better], .. }: &Lapse) -> String {
    format!(
        "The commanders have not learnt this scenario well, so the score may be far out. Playing {}, the hand-written \
         {examiner} scores about {better:.2} where they score {own:.2}. Try a larger budget, as in --commander \
         trained:budget={}k.",
        cast.scenario().side(*player).name,
        (5 * cast.budget()).max(2 * crate::learn::usual_budget(cast.scenario())).max(500_000) / 1000
    )
}

fn yardsticks(cast: &Cast) -> Option<String> {
    let is_yardstick = |spec: &Spec| matches!(spec.kind, SpecKind::Random | SpecKind::Spread | SpecKind::Mass { .. });
    cast.specs().iter().all(is_yardstick).then(|| {
        "These commanders don't play to win, so people may find a very different balance. \
         Leave out --commander for ones that learn the scenario."
            .into()
    })
}

/// Draws pull every score to even, so a campaign that nobody can win passes for fair.
pub(crate) fn mostly_drawn(measured: &Measured) -> Option<String> {
    let draws = measured.figure(Metric { measure: Measure::DrawRate, side: None })?;
    (draws.low > 0.5).then(|| format!("{MOSTLY_DRAWN}."))
}

/// [`mostly_drawn`] for several versions, each with a phrase such as `after the change`.
pub(crate) fn mostly_drawn_in<'a>(versions: impl IntoIterator<Item = (impl ToString, &'a Measured)>) -> Option<String> {
    let drawn = versions.into_iter().filter(|(_, measured)| mostly_drawn(measured).is_some());
    let drawn: Vec<_> = drawn.map(|(when, _)| when.to_string()).collect();
    (!drawn.is_empty()).then(|| format!("{MOSTLY_DRAWN}. That is so {}.", words::list(drawn)))
}

/// A war that stops is no fun to play, however even the scores.
pub(crate) fn often_at_peace(scenario: &Scenario, measured: &Measured) -> Option<String> {
    let peace = measured.figure(Metric { measure: Measure::Rule(RuleUse::TurnsOfPeace), side: None })?;
    (5.0 * peace.low > scenario.matrix.turns as f64).then(|| {
        format!(
            "The war often stops: on average, everyone is in one coalition for {:.1} of the {} turns. A higher \
             `rules.diplomacy.switch_cost` may keep it going.",
            peace.value, scenario.matrix.turns
        )
    })
}

/// The remedy for an interval that is too wide to say anything.
pub(crate) fn more_would_tell(cast: &Cast) -> &'static str {
    if cast.learns() { "More trainings or campaigns would tell." } else { "More campaigns would tell." }
}

/// Why there is less than was asked for, if there is.
pub(crate) fn shortfall(measured: &Measured) -> Option<String> {
    let campaigns = words::counted(measured.campaigns, "campaign");
    let missed = |why: String| Some(format!("The precision of {} was not reached: {why}", measured.asked?));
    match measured.end {
        End::Interrupted => Some(format!("This report is partial: the run was interrupted after {campaigns}.")),
        End::CampaignCap => missed(format!("play stopped at the limit of {campaigns}.")),
        End::TrainingNoise => missed(format!(
            "what is left is the spread between {}, which more campaigns can't shrink. {}",
            words::counted(measured.trainings as u64, "training"),
            match measured.trainings {
                MOST_TRAININGS.. =>
                    "No more are added; a larger budget, as in trained:budget=N, may bring them closer.",
                _ => "Give the commander more trainings.",
            }
        )),
        End::FewTrainings => missed(format!(
            "{campaigns} are enough for the dice, but an interval over only {} is several times as wide. \
             Give the commander more trainings.",
            words::counted(measured.trainings as u64, "training"),
        )),
        End::Counted | End::Precise | End::Outside => None,
    }
}
