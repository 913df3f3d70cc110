//! Measures how often each kind of interval holds a truth that is known.

use super::*;
use crate::dice::Dice;

const TRIALS: usize = 1000;

/// With 1,000 trials, a true 95% is measured to within 0.021 (three standard errors).
#[track_caller]
fn assert_covers(truth: f64, at_most: f64, mut trial: impl FnMut(&mut Dice) -> Estimate) {
    let mut dice = Dice::seeded(7);
    let covered = (0..TRIALS).filter(|_| trial(&mut dice).contains(truth)).count() as f64 / TRIALS as f64;
    assert!((0.929..=at_most).contains(&covered), "covered {covered}");
}

fn tosses(chance: f64, count: u64, dice: &mut Dice) -> Mean {
    Mean::of_share((0..count).filter(|_| dice.chance(chance)).count() as u64, count)
}

#[test]
fn shares_are_covered_with_stopping_on() {
    for chance in [0.5, 0.9] {
        assert_covers(chance, 0.975, |dice| {
            let mut seen = Mean::default();
            let mut estimates = looks(100, 100_000).map(|count| {
                seen.merge(&tosses(chance, count - seen.count(), dice));
                estimate([seen], Scale::SHARE, Confidence::USUAL)
            });
            estimates.find(|share| share.margin() <= 0.03).expect("the precision is reached")
        });
    }
}

#[test]
fn small_samples_and_rare_events_are_covered() {
    for (chance, count) in [(0.5, 1), (0.5, 3), (0.2, 10), (0.05, 50), (0.003, 1000), (0.01, 1000)] {
        assert_covers(chance, 1.0, |dice| estimate([tosses(chance, count, dice)], Scale::SHARE, Confidence::USUAL));
    }
}

#[test]
fn the_luck_of_training_is_covered() {
    assert_covers(0.5, 0.975, |dice| {
        let training = |_| tosses(0.3 + 0.2 * (dice.uniform() + dice.uniform()), 200, dice);
        estimate((0..8).map(training), Scale::SHARE, Confidence::USUAL)
    });
}

/// A die of battles, each of a die of figures, and `extra` figures more in one battle of every other campaign.
fn battles(extra: i64, dice: &mut Dice) -> PairedRatio {
    let mut pair = PairedRatio::default();
    for _ in 0..400 {
        let count = i64::from(dice.roll(6));
        let figures: i64 = (0..count).map(|_| i64::from(dice.roll(6))).sum();
        let observed = [[figures, count], [figures + extra * i64::from(dice.toss()), count]];
        for (ratio, [top, bottom]) in [&mut pair.base, &mut pair.variant].into_iter().zip(observed) {
            ratio.top.add(top);
            ratio.bottom.add(bottom);
            ratio.products += i128::from(top * bottom);
        }
        for (row, base) in pair.products.iter_mut().zip(observed[0]) {
            (0..2).for_each(|part| row[part] += i128::from(base * observed[1][part]));
        }
    }
    pair
}

#[test]
fn ratios_and_their_paired_differences_are_covered() {
    let scale = Scale::counts(1.0);
    assert_covers(3.5, 0.975, |dice| estimate([battles(0, dice).base], scale, Confidence::USUAL));
    assert_covers(1.0, 0.975, |dice| estimate([battles(7, dice)], scale.difference(), Confidence::USUAL));
}

#[test]
fn the_mean_of_something_that_seldom_happens_is_covered() {
    assert_covers(3.5, 1.0, |dice| {
        let mut ratio = Ratio::default();
        for campaign in 0..200 {
            let happened = i64::from(campaign == 0 || dice.chance(0.01));
            let turn = happened * i64::from(dice.roll(6));
            ratio.top.add(turn);
            ratio.bottom.add(happened);
            ratio.products += i128::from(turn);
        }
        estimate([ratio], Scale::between(1.0, 6.0), Confidence::USUAL)
    });
}

#[test]
fn corrected_intervals_all_hold_together() {
    assert_covers(0.5, 0.985, |dice| {
        let findings = (0..10).map(|_| estimate([tosses(0.5, 500, dice)], Scale::SHARE, Confidence::among(10)));
        findings.min_by_key(|finding| finding.contains(0.5)).expect("ten findings")
    });
}
