use super::*;
use crate::commander::{Commander, Recruiter};
use crate::game::Foul;
use crate::scenario::Player;
use crate::sim::{Shard, Summary};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

const FIRST: Player = Player::new(0);
const LEARNER: &str = "trained:budget=100,trainings=2";

/// Equal armies, so the true score is 0.5.
fn mirrored() -> Scenario {
    let army = "phonies = 1\nforces.line = { count = 3, figures = 100 }";
    let matrix = "matrix = { turns = 3, columns = ['A', 'B'] }\nvictory.margin = 1";
    Scenario::from_toml(&format!("format = 1\nname = 'Mirror'\n{matrix}\n[sides.a]\n{army}\n[sides.b]\n{army}"))
        .unwrap()
}

#[test]
fn intervals_of_real_campaigns_cover_with_stopping_on() {
    const RUNS: u64 = 300;
    let (scenario, mut covered) = (mirrored(), [0; 2]);
    // It changes single results, but favours nobody.
    let variant = scenario.with("battle.draw_band", 1.5).unwrap();
    let lab = Lab::for_tests(&scenario, "random");
    let cast = lab.cast(&scenario).unwrap();
    let variants = [cast.adapted(&variant).unwrap()];
    for seed in 0..RUNS {
        let lab = Lab { seed, ..lab.clone() };
        let score = lab.measure(&cast, Plan::to(0.06, 100, 10_000)).unwrap().score(FIRST);
        let difference = lab.compare_casts(&cast, &variants, Plan::to(0.015, 600, 10_000)).unwrap()[0].score(FIRST);
        covered[0] += u64::from(score.contains(0.5));
        covered[1] += u64::from(difference.contains(0.0));
    }
    // Three standard errors either side of 95%. On fewer campaigns than these, intervals are wider on purpose.
    println!("{covered:?}");
    assert!(covered.iter().all(|count| (274..=296).contains(count)), "{covered:?} of {RUNS}");
}

#[test]
fn a_change_that_changes_nothing_gives_exactly_nothing() {
    let scenario = mirrored();
    let variants = [scenario.with("sides.a.shift", 2).unwrap(), scenario.with("name", "Renamed").unwrap()];
    for commander in ["random", LEARNER] {
        let lab = Lab::for_tests(&scenario, commander);
        let comparisons = lab.compare(&lab.cast(&scenario).unwrap(), &variants, Plan::fixed(200)).unwrap();
        assert!(comparisons[0].identical && comparisons[0].score(FIRST).margin() == 0.0);
        // The renamed one is trained and played apart, but from the same policies and on the same luck.
        assert!(!comparisons[1].identical && comparisons[1].variant.figures == comparisons[1].base.figures);
    }
}

#[test]
fn a_variant_gets_the_same_answer_in_any_company() {
    let scenario = mirrored();
    let variants: Vec<_> =
        (1..=20).map(|step| scenario.with("sides.a.forces.line.figures", 20 * step).unwrap()).collect();
    let (lab, plan) = (Lab::for_tests(&scenario, "random"), Plan::to(0.02, 100, 5000));
    let cast = lab.cast(&scenario).unwrap();
    let together = lab.compare(&cast, &variants, plan).unwrap();
    assert!(together[5].variant.campaigns < together[19].variant.campaigns, "a small change is settled sooner");
    for index in [0, 5, 19] {
        assert_eq!(
            lab.compare(&cast, &variants[index..=index], plan).unwrap()[0].differences,
            together[index].differences
        );
        let alone = Plan::fixed(together[index].variant.campaigns);
        assert_eq!(
            lab.measure(&cast.adapted(&variants[index]).unwrap(), alone).unwrap().figures,
            together[index].variant.figures
        );
    }
}

#[test]
fn a_precision_adds_trainings_unless_their_number_was_given() {
    // Such short trainings of this lopsided game come out far apart.
    let scenario = mirrored().set("sides.a.shift", "1").unwrap();
    let measure = |commander| {
        let lab = Lab { precision: Some(0.01), trainings: Some(3), ..Lab::for_tests(&scenario, commander) };
        lab.measure(&lab.cast(&scenario).unwrap(), lab.plan(Plan::fixed(1))).unwrap()
    };
    let (given, open) = (measure("trained:budget=300,trainings=3"), measure("trained:budget=300"));
    assert_eq!((given.trainings, given.end), (3, End::TrainingNoise));
    assert!(open.trainings > 3 && open.score(FIRST).margin() < given.score(FIRST).margin(), "{open:?}");
}

/// Journals in memory, which every role shares.
#[derive(Default)]
struct Journals(Mutex<BTreeMap<Fingerprint, Vec<String>>>);

struct Clerk<'a>(&'a Journals, Role);

impl Host for Clerk<'_> {
    fn role(&self) -> Role {
        self.1
    }

    fn recall(&self, key: Fingerprint) -> Vec<String> {
        let kept = self.0.0.lock().unwrap().get(&key).cloned();
        kept.filter(|_| !matches!(self.1, Role::Shard(_))).unwrap_or_default()
    }

    fn keep(&self, key: Fingerprint, json: &str) -> Result<(), Halt> {
        self.0.0.lock().unwrap().entry(key).or_default().push(json.into());
        Ok(())
    }
}

struct Absent;

impl Recruiter for Absent {
    fn recruit(&self, _: &Scenario, _: Player, _: usize) -> Result<Box<dyn Commander>, Foul> {
        Err(Foul::new("nobody came"))
    }
}

#[test]
fn what_the_journal_holds_is_not_played_again() {
    let (scenario, journals) = (mirrored(), Journals::default());
    let lab = Lab { host: &Clerk(&journals, Role::Whole), ..Lab::for_tests(&scenario, "random") };
    let cast = lab.cast(&scenario).unwrap();
    let playable = cast.seating(FIRST, "", lab.recruiters(&cast).unwrap().remove(0));
    let unplayable = cast.seating(FIRST, "", Arc::new(Absent));
    let plan = Plan::to(0.05, 100, 1000);
    assert_eq!(lab.measure(&playable, plan), lab.measure(&unplayable, plan));
    assert!(lab.fresh("other luck").measure(&unplayable, plan).is_err());
}

#[test]
fn shards_that_learnt_differently_are_not_merged() {
    let (scenario, journals) = (mirrored(), Journals::default());
    let tally = |role| {
        let lab = Lab { host: &Clerk(&journals, role), ..Lab::for_tests(&scenario, LEARNER) };
        lab.tally(&[&lab.cast(&scenario)?], Summary::new(&scenario), 30).map(|tallies| tallies.figures(&scenario))
    };
    for shard in ["1/3", "2/3", "3/3"] {
        tally(Role::Shard(shard.parse::<Shard>().unwrap())).unwrap();
    }
    assert!(tally(Role::Merge(3)).is_ok());
    for entries in journals.0.lock().unwrap().values_mut() {
        let mut entry: serde_json::Value = serde_json::from_str(&entries[2]).unwrap();
        entry["weights"]["0"] = 1.into();
        entries[2] = entry.to_string();
    }
    assert!(tally(Role::Merge(3)).unwrap_err().to_string().starts_with("shards 1 and 3 learnt different policies"));
}
