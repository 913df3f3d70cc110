use super::*;
use crate::battle::{self, BattleResult, Matchup};
use crate::dice::Dice;

fn fit(rows: &str) -> Fit {
    Fit::new(&Log::read(&format!("strength_a,strength_b,winner,rout\n{rows}")).unwrap().battles)
}

/// A log of battles fought by `odds`, with a player's own scatter in the losses.
fn simulate(typed: &toml::Table, count: usize, dice: &mut Dice) -> Vec<Fought> {
    let model = battle::build("odds", typed).unwrap();
    let fight = |_| {
        let figures = [(); 2].map(|_| 5000 + dice.roll(10_000));
        let mut battle = Matchup::new(figures).battle();
        let result = model.fight(&mut battle, dice);
        let share = |army: usize| f64::from(battle.armies[army].units[0].lost.total()) / f64::from(figures[army]);
        let losses = [0, 1].map(|army| Some(share(army) * (0.8 + 0.4 * dice.uniform())));
        let rout = Some(matches!(result, BattleResult::Rout(_)));
        Fought { strengths: figures.map(f64::from), losses, winner: result.winner(), rout }
    };
    (0..count).map(fight).collect()
}

#[test]
fn intervals_hold_the_true_parameters_about_95_times_in_100() {
    const LOGS: usize = 60;
    let mut dice = Dice::seeded(1);
    let mut held = [0; 7];
    for typed in ["", "slope = 0.8\ndraw_band = 0.15\nrout_edge = 1.5\nwinner_loss = 0.35"] {
        let mut truth = battle::defaults("odds").unwrap();
        truth.extend(typed.parse::<toml::Table>().unwrap());
        for _ in 0..LOGS {
            let fit = Fit::new(&simulate(&truth, 100, &mut dice));
            for (held, (key, fitted)) in held.iter_mut().zip(fit.parameters()) {
                *held += usize::from((fitted.low..=fitted.high).contains(&truth[key].as_float().unwrap()));
            }
        }
    }
    assert!(held.iter().all(|&held| held >= 2 * LOGS * 88 / 100), "{held:?}");
    assert!(held.iter().sum::<usize>() < 7 * 2 * LOGS * 98 / 100, "too wide: {held:?}");
}

#[test]
fn a_log_at_one_odds_has_a_closed_form() {
    // At 2:1 the stronger side's chances of winning and of losing are 6 in 10 and 2 in 10.
    let fit = fit(&["2,1,a,\n".repeat(6), "1,2,draw,\n".repeat(2), "1,2,a,\n".repeat(2)].concat());
    let (win, lose) = (f64::ln(6.0 / 4.0), f64::ln(2.0 / 8.0));
    assert!((fit.slope.value - (win - lose) / 2.0 / f64::ln(2.0)).abs() < 1e-4, "{fit:?}");
    assert!((fit.draw_band.value + (win + lose) / 2.0).abs() < 1e-4, "{fit:?}");
    assert_eq!((fit.rout_edge.n, fit.steadied), (0, false));
}

#[test]
fn a_one_sided_log_sets_only_a_lower_limit_and_stays_finite() {
    let fit = fit(&"3,2,a,no\n2,4,b,no\n".repeat(10));
    assert!(fit.steadied && fit.slope.high.is_infinite() && fit.slope.low > 1.0, "{fit:?}");
    assert!(fit.slope.value < 15.0 && fit.rout_edge.value < 20.0, "{fit:?}");
}

#[test]
fn even_battles_say_nothing_of_the_slope() {
    let fit = fit("5,5,a,no\n5,5,b,yes\n7,7,draw,no\n5,5,a,no");
    assert_eq!(fit.slope, Fitted::assumed(3.0));
    // A quarter are drawn and a quarter are routs.
    assert!(
        (fit.draw_band.value - f64::ln(5.0 / 3.0)).abs() < 1e-4 && (fit.rout_edge.value - f64::ln(7.0)).abs() < 1e-4
    );
}

#[test]
fn upsets_give_a_slope_of_zero_and_tiny_logs_still_make_a_model() {
    assert_eq!(fit(&"2,1,b,no\n".repeat(5)).slope.low, 0.0);
    for rows in ["2,1,a,yes", "1,1,draw,no", "1,1000000000,a,no", "2,1,draw,no\n3,1,draw,no"] {
        let keys = fit(rows).parameters().map(|(key, fitted)| (key.to_owned(), fitted.value.into())).collect();
        assert!(battle::build("odds", &keys).is_ok(), "{rows}");
    }
}

#[test]
fn an_advantage_that_numbers_do_not_explain_is_noticed() {
    let battles =
        |rows: &str| Log::read(&format!("strength_a,strength_b,winner\n{}", rows.repeat(10))).unwrap().battles;
    let bias = |battles: Vec<Fought>| Fit::new(&battles).bias_to_first(&battles);
    assert_eq!(bias(battles("1,1,a\n1,1,a\n1,1,a\n1,1,b\n")), Some(0.25));
    assert_eq!(bias(battles("2,1,a\n2,1,a\n2,1,a\n2,1,b\n")), None);
    let no_routs =
        "strength_a,strength_b,winner,rout\n".to_owned() + &"1,1,a,no\n1,1,a,no\n1,1,a,no\n1,1,b,no\n".repeat(10);
    assert!(bias(Log::read(&no_routs).unwrap().battles).is_some());
    assert_eq!(bias(battles("2,1,a\n3,1,a\n")), None);
}

#[test]
fn bands_take_the_stronger_armys_view_and_never_split_equal_odds() {
    let rows = ["5,5,a\n".repeat(3), "3,2,a\n2,3,a\n".repeat(5), "1,3,b\n3,1,draw\n".repeat(4), "9,1,a\n".repeat(2)];
    let battles = Log::read(&format!("strength_a,strength_b,winner\n{}", rows.concat())).unwrap().battles;
    let bands = Band::all(&battles, &OddsParameters::TABLETOP);
    let seen: Vec<_> = bands.iter().map(|band| (band.odds, band.score.value, band.score.n)).collect();
    assert_eq!(seen, [([1.5; 3], 0.5, 10), ([3.0, 3.0, 9.0], 0.8, 10)]);
}

#[test]
fn the_score_at_the_logs_own_odds_is_as_sure_as_the_log() {
    // 16 wins, 82 draws and 2 losses score 0.57, with a standard error of 0.02.
    let rows = "2,1,a,\n".repeat(16) + &"2,1,draw,\n".repeat(82) + &"2,1,b,\n".repeat(2);
    let [score, low, high] = fit(&rows).score(2.0);
    assert!([score - 0.57, low - 0.533, high - 0.612].iter().all(|error| error.abs() < 0.006), "{score} {low} {high}");
}

#[test]
fn the_two_armies_of_a_draw_are_one_case() {
    let draw = |share| Fought { strengths: [1.0; 2], losses: [Some(share); 2], winner: None, rout: None };
    let (_, fitted) = Fit::new(&[0.1, 0.2, 0.3].map(draw)).parameters().last().unwrap();
    // Student's interval for three values with a standard deviation of 0.1 reaches 0.248.
    assert!(fitted.n == 3 && (fitted.high - 0.448).abs() < 0.002, "{fitted:?}");
}

#[test]
fn losses_of_defeats_that_may_be_routs_are_used_unless_others_tell_the_two_apart() {
    let defeat = |share, rout| Fought { strengths: [1.0; 2], losses: [None, share], winner: Some(Flag::First), rout };
    let loser_loss = |graded| {
        let fit = Fit::new(&[defeat(Some(0.7), None), defeat(Some(0.7), None), defeat(graded, Some(false))]);
        ((fit.model().loser_loss * 100.0).round(), fit.defeats)
    };
    assert_eq!([loser_loss(None), loser_loss(Some(0.2))], [(70.0, [0, 2]), (20.0, [1, 2])]);
}
