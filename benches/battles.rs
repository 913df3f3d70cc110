//! Battles a second for every built-in model, with 500 figures a side.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sandtable::{Army, Battle, BattleModel, BattleResult, Dice, Flag, Pools, Unit, battle_models};

const FIGURES: u32 = 500;

fn even_battle() -> Battle {
    let mut battle = Battle::default();
    battle.armies.fill(Army::new([Unit::new(Pools { rest: FIGURES, pursuers: 0 }, 1.0)], 0));
    battle
}

fn refight(model: &dyn BattleModel, battle: &mut Battle, dice: &mut Dice) -> BattleResult {
    battle.armies.iter_mut().for_each(Army::clear_losses);
    model.fight(battle, dice)
}

/// A model that had stopped fighting would be very fast.
fn assert_fights(name: &str, model: &dyn BattleModel) {
    let (mut battle, mut dice) = (even_battle(), Dice::seeded(1));
    let winners: Vec<_> = (0..2000).map(|_| refight(model, &mut battle, &mut dice).winner()).collect();
    let [first, second] = Flag::BOTH.map(|flag| winners.iter().filter(|&&winner| winner == Some(flag)).count());
    assert!(first.min(second) > 400 && first.abs_diff(second) < 180, "{name} won {first} to {second}");
}

fn battles(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("battles");
    group.throughput(Throughput::Elements(1));
    for (name, model) in battle_models() {
        assert_fights(name, &*model);
        let (mut battle, mut dice) = (even_battle(), Dice::seeded(1));
        group.bench_function(name, |bencher| bencher.iter(|| refight(&*model, &mut battle, &mut dice)));
    }
    group.finish();
}

criterion_group!(benches, battles);
criterion_main!(benches);
