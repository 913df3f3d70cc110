//! `arena`'s standings.

use super::html::{self, HeatMap, Page, Shading, Tone};
use super::{Cell, Report, Sheet, Table, words};
use crate::scenario::{Premises, Scenario};
use crate::study::arena::{Findings, Meeting, Standing};

const HOW_TO_READ: &str = "Each row's score against each column, over all seats.";

pub(crate) fn report(scenario: &Scenario, found: &Findings, seed: u64) -> Report {
    let (standings, even) = (&found.standings, 1.0 / scenario.sides.len() as f64);
    let verdict = verdict(standings);
    let notes: Vec<String> = circle(standings).into_iter().chain([basis(scenario, found, seed)]).collect();
    let mut report = Report::new(format!("{}: which commander is stronger?", scenario.name()));
    report.verdict(&verdict);
    let on_design = super::summary::cautions_on_design(&Premises::of([scenario]));
    let cautions: Vec<String> = shortfall(found).into_iter().chain(on_design).chain(found.cautions.clone()).collect();
    cautions.iter().for_each(|caution| _ = report.caution(caution));
    report.table(cross_table(standings)).paragraph(format!("{HOW_TO_READ} Even is {even:.2}."));
    notes.iter().for_each(|note| _ = report.paragraph(note));

    let page = Page::new(scenario.name(), "Which commander is stronger?")
        .verdict(Tone::Plain, &verdict, &notes)
        .warnings(cautions)
        .section("Standings", "Each commander's score, averaged over its opponents.", ranking(standings))
        .section(
            "Head to head",
            &format!("{HOW_TO_READ} A framed score is clearly not even."),
            heat_map(standings, even),
        )
        .section("By seat", "The first commander's score in each seat.", by_seat(scenario, standings));
    report.page = Some(page.finish());
    report.commanders = Some(standings.iter().map(name).collect());

    let mut scores = Sheet::new("arena.csv", ["commander", "opponent", "score", "low", "high", "n"]);
    let mut seats = Sheet::new("arena_seats.csv", ["commander", "opponent", "side", "score", "low", "high", "n"]);
    for (commander, opponent, meeting) in meetings(standings) {
        let names = || [commander, opponent].map(|standing| Cell::from(name(standing)));
        scores.row_with(names(), &meeting.score);
        for (side, score) in scenario.sides.iter().zip(&meeting.seats) {
            seats.row_with(names().into_iter().chain([Cell::from(&side.key)]), score);
        }
    }
    report.sheet(scores).sheet(seats);
    report
}

fn name(standing: &Standing) -> String {
    standing.commander.to_string()
}

fn meetings(standings: &[Standing]) -> impl Iterator<Item = (&Standing, &Standing, &Meeting)> {
    standings.iter().flat_map(move |commander| {
        let met = standings.iter().zip(&commander.against);
        met.filter_map(move |(opponent, meeting)| Some((commander, opponent, meeting.as_ref()?)))
    })
}

/// Among many sides a commander can gain just by being the odd one out, so it must also do better than the other does.
fn beats(standings: &[Standing], one: usize, other: usize) -> bool {
    let both = standings[one].against[other].as_ref().zip(standings[other].against[one].as_ref());
    both.is_some_and(|(ours, theirs)| ours.strict.low > theirs.strict.high.max(1.0 / ours.seats.len() as f64))
}

fn verdict(standings: &[Standing]) -> String {
    let everyone = 0..standings.len();
    let wins = |one: usize| everyone.clone().filter(|&other| beats(standings, one, other)).count();
    let champion = everyone.clone().find(|&one| wins(one) + 1 == standings.len()).map(|one| &standings[one]);
    let leader = champion.unwrap_or(&standings[0]);
    let (leading, score) = (name(leader), words::interval(&leader.score));
    let conquerors: Vec<_> =
        everyone.clone().filter(|&other| beats(standings, other, 0)).map(|other| name(&standings[other])).collect();
    match standings {
        [one, other] if champion.is_none() => {
            format!("Can't tell {} from {}: the first scores {score}.", name(one), name(other))
        }
        [_, other] => format!("{leading} is stronger: it scores {score} against {}.", name(other)),
        _ if champion.is_some() => format!("{leading} beats every other entrant, and scores {score} on average."),
        _ if conquerors.is_empty() => {
            format!("{leading} has the best average, {score}, but does not clearly beat every other entrant.")
        }
        _ => format!("{leading} has the best average, {score}, but loses to {}.", words::list(conquerors)),
    }
}

/// Three that beat each other in turn, if there are any.
fn circle(standings: &[Standing]) -> Option<String> {
    let beaten_by = |one: usize| (0..standings.len()).filter(move |&other| beats(standings, one, other));
    let mut chains = (0..standings.len())
        .flat_map(|one| beaten_by(one).flat_map(move |two| beaten_by(two).map(move |three| [one, two, three])));
    let circle = chains.find(|&[one, _, three]| beats(standings, three, one))?;
    let [one, two, three] = circle.map(|index| name(&standings[index]));
    Some(format!("{one} beats {two}, which beats {three}, which beats {one}, so the ranking depends on who enters."))
}

fn widest_margin(found: &Findings) -> f64 {
    meetings(&found.standings).map(|(.., meeting)| meeting.score.margin()).fold(0.0, f64::max)
}

fn shortfall(found: &Findings) -> Option<String> {
    let asked = found.asked.filter(|&asked| widest_margin(found) > asked)?;
    let remedy = match found.trainings > 1 && found.campaigns as f64 >= asked.powi(-2) {
        true => "What is left is the spread between trainings, so give the commander more of them.",
        false => "Allow more --campaigns.",
    };
    Some(format!("The precision of {asked} was not reached. {remedy}"))
}

/// A score that is known no better than this says little.
const VAGUE: f64 = 0.1;

fn basis(scenario: &Scenario, found: &Findings, seed: u64) -> String {
    let seating = match scenario.sides.len() {
        2 => "Each pair played both ways round",
        _ => "Each commander took each seat in turn, with its opponent in all the others",
    };
    let trainings = match found.trainings {
        1 => String::new(),
        several => format!(" Learnt commanders had {several} independent trainings."),
    };
    let widest = widest_margin(found).max(0.001);
    let advice =
        if found.trainings > 1 && widest > VAGUE { " More trainings or campaigns would narrow that." } else { "" };
    format!(
        "{seating}, {} a seating, on the same luck (seed {seed}), with {}.{trainings} \
         Each score over all seats is good to {widest:.3} either way.{advice}",
        words::counted(found.campaigns, "campaign"),
        super::summary::models(&scenario.model_names()),
    )
}

/// Opponents are numbered, since a commander's name may be long.
fn cross_table(standings: &[Standing]) -> Table {
    let numbers = (1..=standings.len()).map(|number| number.to_string());
    let row = |(index, standing): (usize, &Standing)| {
        let scores =
            standing.against.iter().map(|met| met.as_ref().map_or("-".into(), |it| format!("{:.3}", it.score.value)));
        let opening = [(index + 1).to_string(), name(standing), format!("{:.3}", standing.score.value)];
        opening.into_iter().chain(scores).collect::<Vec<_>>()
    };
    let header = ["", "Commander", "Average"].map(String::from).into_iter().chain(numbers);
    Table::new(header).rows(standings.iter().enumerate().map(row))
}

fn ranking(standings: &[Standing]) -> Table {
    Table::new(["Commander", "Score"]).rows(standings.iter().map(|it| [name(it), words::interval(&it.score)]))
}

fn heat_map(standings: &[Standing], even: f64) -> HeatMap {
    let cell = |meeting: &Meeting| html::Cell {
        value: Some(meeting.score.value),
        text: format!("{:.2}", meeting.score.value),
        detail: format!("\u{b1}{:.3}", meeting.score.margin().max(0.001)),
        marked: !meeting.strict.contains(even),
    };
    let row =
        |it: &Standing| (name(it), it.against.iter().map(|met| met.as_ref().map(cell).unwrap_or_default()).collect());
    // Among more than two sides, each of two commanders may gain by being the odd one out.
    let keys = if even == 0.5 {
        ["The row is stronger", "The column is stronger"]
    } else {
        ["Above an even share", "Below an even share"]
    };
    let [above, below] = keys.map(String::from);
    let shading = Shading::Sides { centre: even, least_reach: 0.2, above, below };
    HeatMap::new("Commander", standings.iter().map(name).collect(), standings.iter().map(row).collect(), shading)
}

fn by_seat(scenario: &Scenario, standings: &[Standing]) -> Table {
    let seats = scenario.sides.iter().map(|side| format!("As {}", side.name));
    let row = |(commander, opponent, meeting): (&Standing, &Standing, &Meeting)| {
        [name(commander), name(opponent)]
            .into_iter()
            .chain(meeting.seats.iter().map(words::interval))
            .collect::<Vec<_>>()
    };
    Table::new(["Commander".into(), "Opponent".into()].into_iter().chain(seats)).rows(meetings(standings).map(row))
}
