//! A commander of your own: `cargo run --release --example commander`.

use sandtable::{
    Attention, Commander, CounterSet, Dice, Foul, Front, Kind, Moves, Order, Player, Scenario, Simulation, View,
};
use std::error::Error;

/// Holds one column with phonies alone, and fights wherever it is not much outnumbered.
struct Economist;

impl Commander for Economist {
    fn deploy(&mut self, view: &View, moves: &mut Moves, dice: &mut Dice) -> Result<(), Foul> {
        let routes = moves.routes().len();
        if let Some(straight_on) = moves.straight_on() {
            moves.send(moves.hand(), straight_on);
        } else if routes > 1 {
            let screened = dice.below(routes);
            moves.send(view.all(Kind::Phony), screened);
            for (dealt, counter) in moves.hand().iter().enumerate() {
                moves.send(CounterSet::of(counter), (screened + 1 + dealt % (routes - 1)) % routes);
            }
        }
        // `send` moves only what the rules allow, so anything left takes the first route that is open to it.
        for route in 0..routes {
            moves.send(moves.hand(), route);
        }
        Ok(())
    }

    fn order(&mut self, view: &View, front: Front, dice: &mut Dice) -> Result<Order, Foul> {
        let strength = view.strength(view.counters(front)) * view.ground(front).advantage;
        let stands = strength > 0.0 && strength >= 0.8 * view.enemy_estimate(front).strength;
        Ok(Order::fight_if(stands || dice.chance(0.1)))
    }

    /// Optional: it reads neither the record nor the enemy's moves one by one.
    fn attention(&self) -> Attention {
        Attention::NONE
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let (blue, red) = (Player::new(0), Player::new(1));
    let simulation = Simulation::new(&Scenario::built_in("standard")?).commander(blue, || Economist);
    for rival in ["random", "spread", "mass:columns=2", "steady"] {
        let score = simulation.clone().built_in(red, rival).run(10_000)?.score(blue);
        println!("against {rival}: {:.3} ({:.3} to {:.3})", score.value, score.low, score.high);
    }
    Ok(())
}

#[test]
fn it_plays_every_built_in_scenario_and_beats_spread() -> Result<(), Box<dyn Error>> {
    let first = Player::new(0);
    for name in Scenario::built_in_names() {
        let scenario = Scenario::built_in(name)?;
        let rivals = scenario.players().fold(Simulation::new(&scenario), |all, player| all.built_in(player, "spread"));
        let score = rivals.commander(first, || Economist).run(20)?.score(first);
        assert!(name != "standard" || score.low > 0.5, "{score:?}");
    }
    Ok(())
}
