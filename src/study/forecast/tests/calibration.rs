//! Forecasts from positions of simulated campaigns, held against how those campaigns ended.

use super::BLUE;
use crate::commander::Table;
use crate::game::{Game, Luck, Rulebook};
use crate::position::Position;
use crate::scenario::{Line, Player, Scenario};
use crate::study::Lab;
use crate::study::forecast::dealer::Dealer;
use std::collections::BTreeMap;

const CAMPAIGNS_OF_A_FORECAST: u64 = 32;
const BANDS: usize = 5;

/// Set `SANDTABLE_CALIBRATION` to `SCENARIO COMMANDER POSITIONS` for another trial, and see it with `--nocapture`.
fn trial() -> (Scenario, String, u64) {
    let asked = std::env::var("SANDTABLE_CALIBRATION").unwrap_or("standard steady 400".into());
    let [scenario, commander, positions] = asked.split(' ').collect::<Vec<_>>()[..] else { panic!("{asked}") };
    (Scenario::built_in(scenario).unwrap(), commander.into(), positions.parse().unwrap())
}

/// The turn, and the first side's lead in half points.
fn standing(game: &Game) -> (Line, i32) {
    let view = game.view(BLUE);
    (view.line(), (view.points(BLUE) - view.points(Player::new(1))).halves())
}

/// The mean score from each turn and lead, over many other campaigns: the best that those alone can foretell.
fn by_points(book: &Rulebook, tables: &mut [Table], campaigns: u64) -> impl Fn((Line, i32)) -> f64 + use<> {
    let (mut seen, mut game) = (BTreeMap::<_, [f64; 2]>::new(), Game::new(book));
    for campaign in 0..campaigns {
        let mut standings = Vec::new();
        game.reset(Luck::new(2, campaign));
        let table = &mut tables[campaign as usize % tables.len()];
        table.play_watched(&mut game, |game| standings.extend((!game.is_over()).then(|| standing(game)))).unwrap();
        for standing in standings {
            let [sum, count] = seen.entry(standing).or_default();
            (*sum, *count) = (*sum + game.score(BLUE), *count + 1.0);
        }
    }
    move |standing| seen.get(&standing).map_or(f64::from(standing.1 > 0), |[sum, count]| sum / count)
}

#[test]
fn forecasts_are_calibrated_and_beat_the_points_alone() {
    let (scenario, commander, positions) = trial();
    let (lab, book) = (Lab::for_tests(&scenario, &commander), Rulebook::new(&scenario));
    let cast = lab.cast(&scenario).unwrap();
    let mut tables: Vec<Table> =
        (0..cast.trainings() as u64).map(|campaign| lab.table(&cast, campaign).unwrap()).collect();
    let baseline = by_points(&book, &mut tables, 10 * positions);

    // A dealer is costly to make, so each serves all the positions of its turn and viewer.
    let (viewers, mut dealers) = ([None, Some(BLUE)], BTreeMap::new());
    let (mut forecasts, mut guesses, mut results) = ([Vec::new(), Vec::new()], Vec::new(), Vec::new());
    for campaign in 0..positions {
        let (mut game, mut taken) = (Game::new(&book), None);
        let turn = Line::new(1 + (campaign / 8) as usize % (scenario.matrix.turns - 4));
        game.keep_events();
        game.reset(Luck::new(1, campaign));
        let take = |game: &mut Game| {
            if !game.is_over() && game.view(BLUE).line() == turn {
                taken = Some((
                    standing(game),
                    viewers.map(|viewer| Position::taken(&book, game, viewer).to_toml(&scenario)),
                ));
            }
        };
        tables[campaign as usize % cast.trainings()].play_watched(&mut game, take).unwrap();
        let Some((standing, texts)) = taken else { continue };
        guesses.push(baseline(standing));
        results.push(game.score(BLUE));
        for (text, forecasts) in texts.iter().zip(&mut forecasts) {
            let position = Position::parse(text, "", &scenario).unwrap();
            let new = || Dealer::seated(&lab, &scenario, position.clone(), cast.clone(), "test").unwrap();
            let dealer = dealers.entry((turn, position.known_to)).or_insert_with(new);
            dealer.position = position;
            let (first, mut sum) = (campaign * CAMPAIGNS_OF_A_FORECAST, 0.0);
            let campaigns = first..first + CAMPAIGNS_OF_A_FORECAST;
            dealer
                .deal(
                    campaigns,
                    |deal, part: &mut f64| deal.play_on().map(|game| *part += game.score(BLUE)),
                    |part| sum += part,
                )
                .unwrap();
            forecasts.push(sum / CAMPAIGNS_OF_A_FORECAST as f64);
        }
    }

    let brier = |forecasts: &[f64]| {
        forecasts.iter().zip(&results).map(|(one, other)| (one - other).powi(2)).sum::<f64>() / results.len() as f64
    };
    println!("{} positions; Brier score from the turn and the points: {:.4}", results.len(), brier(&guesses));
    let mut faults = Vec::new();
    for (name, forecasts) in ["whole", "one-sided"].into_iter().zip(&forecasts) {
        println!("{name}: Brier score {:.4}", brier(forecasts));
        faults.extend((brier(forecasts) >= brier(&guesses)).then(|| format!("{name} forecasts don't beat the points")));
        for band in 0..BANDS {
            let is_in_band =
                |(forecast, _): &(&f64, &f64)| ((*forecast * BANDS as f64) as usize).min(BANDS - 1) == band;
            let (said, came): (Vec<f64>, Vec<f64>) = forecasts.iter().zip(&results).filter(is_in_band).unzip();
            let count = said.len() as f64;
            let [said, came] = [said, came].map(|scores| scores.iter().sum::<f64>() / count);
            println!("  forecast {said:.3}, came {came:.3}, of {count}");
            // Three standard errors, and a little for forecasts that fall in a band by their own luck.
            let allowed = 3.0 * (said * (1.0 - said) / count).sqrt() + 0.02;
            faults.extend(
                (count < 20.0 || (said - came).abs() > allowed)
                    .then(|| format!("{name}: {said} came {came} of {count}")),
            );
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
