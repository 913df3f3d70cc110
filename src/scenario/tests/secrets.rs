//! What a player imagines in place of the secrets.

use super::*;
use crate::dice::Dice;
use crate::sorting::Arrange;

const BLUE: Player = Player::new(0);
const RED: Player = Player::new(1);

fn secretive() -> Scenario {
    small(
        "secret_army = true
        forces.late = { count = 2, figures = 50, arrives = 3 }
        limits.a = { column = 1, least = 1, secret = true }
        limits.b = { column = 2, least = 2 }
        [rules]
        events = true
        home_territory = { defender = 'red', known = [{ turn = 1 }] }
        [terrain]
        fields = { hill = {}, wood = {} }
        boxes = [['hill', '', ''], ['wood', 'hill', ''], ['', '', ''], ['', '', '']]",
    )
}

#[test]
fn changing_a_secret_leaves_the_imagined_scenario_unchanged() {
    let truth = secretive();
    assert!(truth.has_secrets_from(BLUE) && !truth.has_secrets_from(RED));
    let imagine = |scenario: &Scenario, seed| {
        let imagined = scenario.imagined_by(BLUE, &mut Dice::seeded(seed));
        (played(&imagined), imagined.to_json().to_string(), imagined.to_toml())
    };
    for secret in [
        &["sides.red.forces.line.quality=3"][..],
        &["sides.red.forces.line.count=5", "sides.red.forces.line.figures=80", "sides.red.phonies=1"],
        &["sides.red.forces.line.figures=75", "sides.red.forces.late.figures=100"],
        &["sides.red.phonies=0", "sides.red.generals=2"],
        &["sides.red.forces.late.column=East"],
        &["sides.red.limits.a.least=4"],
        &["terrain.boxes.2.1=hill", "terrain.boxes.4.3=wood"],
    ] {
        let other = changed(&truth, secret).unwrap();
        assert!((0..3).all(|seed| imagine(&other, seed) == imagine(&truth, seed)), "{secret:?}");
    }
    for open in ["sides.red.forces.line.figures=101", "sides.red.forces.late.arrives=2", "terrain.boxes.1.1=wood"] {
        assert_ne!(imagine(&changed(&truth, &[open]).unwrap(), 0).0, imagine(&truth, 0).0, "{open}");
    }
    assert_ne!(imagine(&truth, 0), imagine(&truth, 1));
}

#[test]
fn an_imagined_army_keeps_the_totals_and_what_the_backs_show() {
    let known = |side: &Side| {
        let starting = || side.counter_ids().map(|id| side.force_of(id)).filter(|force| force.raised_by.is_none());
        let mut backs: Vec<_> = starting().map(|force| (force.arrives, force.domain == Domain::Naval)).collect();
        backs.arrange();
        (backs, starting().map(|force| force.figures.total()).sum::<u32>(), side.counters.len())
    };
    let extremes = [
        "secret_army = true\nforces.a = { count = 100, figures = 1000000 }",
        "secret_army = true\nforces.a = { count = 100, figures = 1 }\nlimits.a = { column = 1, least = 104 }",
    ];
    for truth in [secretive(), Scenario::built_in("straits").unwrap(), small(extremes[0]), small(extremes[1])] {
        for seed in 0..4 {
            let imagined = truth.imagined_by(BLUE, &mut Dice::seeded(seed));
            assert_eq!(known(imagined.side(RED)), known(truth.side(RED)));
            assert_eq!(imagined.side(BLUE), truth.side(BLUE));
        }
    }
}

#[test]
fn a_secret_army_is_presumed_to_be_like_the_open_ones() {
    let scenario = Scenario::from_toml(
        "format = 1\nname = 'Coast'\nmatrix = { turns = 4, columns = ['A', 'B'] }\nrules.shared_fleets.columns = ['B']
        [sides.blue]
        forces.line = { count = 2, figures = 90, quality = 2 }
        forces.ships = { figures = 30, quality = 0.5, naval = true }
        [sides.red]
        secret_army = true
        forces.line = { figures = 100, quality = 5 }
        forces.ships = { count = 2, figures = 200, naval = true }",
    )
    .unwrap();
    // Its 500 figures are shared 3 to 1 to 1, and then doubled on land and halved at sea.
    let presumed = [Domain::Ground, Domain::Naval].map(|domain| scenario.presumed_strength(&scenario.sides[1], domain));
    assert_eq!(presumed.map(f64::round), [600.0, 100.0]);

    let (mut dice, mut imagined) = (Dice::seeded(1), [0.0; 2]);
    let larger = [
        "blue.forces.line.count=8",
        "blue.forces.ships.count=4",
        "red.forces.line.count=8",
        "red.forces.ships.count=8",
    ];
    let larger =
        larger.iter().fold(scenario, |scenario, change| changed(&scenario, &[&format!("sides.{change}")]).unwrap());
    for _ in 0..200 {
        for force in &larger.imagined_by(Player::new(0), &mut dice).sides[1].forces {
            imagined[force.domain as usize] += f64::from(force.figures.total()) * force.quality / 200.0;
        }
    }
    for domain in [Domain::Ground, Domain::Naval] {
        let times = imagined[domain as usize] / larger.presumed_strength(&larger.sides[1], domain);
        assert!((times - 1.0).abs() < 0.15, "{domain:?} is imagined {times} times as strong");
    }
}

#[test]
fn a_secret_army_that_is_unlike_the_open_ones_is_a_surprise() {
    let surprises =
        |changes: &[&str]| Premises::of([&changed(&small(""), changes).unwrap()]).quirks().collect::<Vec<_>>();
    let [secret, militia] = ["sides.red.secret_army=true", "sides.red.forces.line.quality=0.5"];
    assert_eq!([surprises(&[secret]).len(), surprises(&[militia]).len()], [0, 0]);
    let [surprise] = &surprises(&[secret, militia])[..] else { panic!("one side is secret") };
    assert!(surprise.contains("for 2.00 times their strength"), "{surprise}");
}
