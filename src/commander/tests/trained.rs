//! What a policy is able to do, whatever it has learnt. A plan that it can't express is missing from every verdict.

use super::{campaign, table};
use crate::commander::trained::Lore;
use crate::commander::{Policy, trained};
use crate::game::{Front, Rulebook};
use crate::scenario::{Domain, Line, Place, Player, Scenario};
use std::collections::BTreeSet;
use std::sync::Arc;

/// How many of the first side's counters a policy with no opinion ever sets up in the first column, on one line.
fn counts_set_up(scenario: &Scenario, line: usize, domain: Domain) -> BTreeSet<usize> {
    let blank = trained(vec![Arc::new(Policy { sides: vec![Lore::of(None); 2] })]);
    let (book, mut table) = (Rulebook::new(scenario), table(scenario, &[&blank]));
    let count = |number| {
        let mut game = campaign(&book, number);
        table.play_until(&mut game, Line::new(0)).unwrap();
        game.view(Player::new(0)).counters(Front { place: Place::new(line, 0), domain }).len()
    };
    (0..400).map(count).collect()
}

#[test]
fn a_small_fleet_or_reserve_beside_a_large_army_can_be_split_every_way() {
    let standard = Scenario::built_in("standard").unwrap();
    let reserve = standard.set("sides.blue.forces.late", "{ count = 3, figures = 100, arrives = 4 }").unwrap();
    assert_eq!(counts_set_up(&reserve, 3, Domain::Ground), [0, 1, 2, 3].into());

    let fleet = Scenario::built_in("peninsula").unwrap().set("sides.france.forces.sails.count", "0").unwrap();
    assert_eq!(counts_set_up(&fleet, 0, Domain::Naval), [0, 1, 2].into());
}
