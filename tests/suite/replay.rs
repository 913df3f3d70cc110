//! `replay` tells the very campaign that a run played.

use crate::support::Site;
use serde_json::Value;

fn events(site: &Site, arguments: &str) -> Vec<Value> {
    site.run(&format!("replay {arguments} --format jsonl"))
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn campaign_k_agrees_with_row_k_of_its_run() {
    let site = Site::new();
    for (scenario, commander) in
        [("peninsula", "random"), ("italian-wars", "steady"), ("virginia", "trained:budget=100,trainings=3")]
    {
        let options = format!("{scenario} --commander {commander} --seed 7");
        site.run(&format!("run {options} --campaigns 300 --each --out run"));
        let rows = site.rows("run/campaigns.csv");
        for campaign in [1, 2, 3, 300] {
            let (row, told) = (&rows[campaign - 1], events(&site, &format!("run --campaign {campaign}")));
            let (header, end) = (&told[0], told.last().unwrap());
            let keys =
                Vec::from_iter(header["players"].as_array().unwrap().iter().map(|it| it["key"].as_str().unwrap()));
            for (index, key) in keys.iter().enumerate() {
                assert_eq!(end["points"][index], row.number(&format!("victory_points_{key}")), "{scenario} {campaign}");
            }
            let winner = match &end["winners"].as_array().unwrap()[..] {
                [only] => keys[only.as_u64().unwrap() as usize - 1],
                _ => "draw",
            };
            let battles = told.iter().filter(|event| event["event"] == "battle").count() as f64;
            assert_eq!(
                (winner, battles, end["turn"].as_f64().unwrap()),
                (&*row["winner"], row.number("battles"), row.number("turns"))
            );
        }
        assert_eq!(site.run(&format!("replay {options} --campaign 2")), site.run("replay run --campaign 2"));
    }
}

#[test]
fn campaigns_count_from_one() {
    assert!(Site::new().fail("replay standard --campaign 0", 2).contains("from 1"));
}

#[test]
fn every_kind_of_event_is_in_the_manual() {
    let site = Site::new();
    for scenario in ["peninsula", "italian-wars", "louis-xiv --set rules.pursuit=true"] {
        for event in &events(&site, &format!("{scenario} --commander random"))[1..] {
            let kind = format!("`{}`", event["event"].as_str().unwrap());
            let rows = include_str!("../../docs/scenario.md").split_once("| `event` |").unwrap().1;
            let row =
                rows.lines().find(|row| row.split('|').nth(1).is_some_and(|cell| cell.contains(&kind))).expect(&kind);
            let mut keys = event.as_object().unwrap().keys().filter(|key| !["event", "turn"].contains(&key.as_str()));
            assert!(keys.all(|key| row.contains(&format!("`{key}`"))), "{event}");
        }
    }
}

#[test]
fn the_story_tells_only_the_favour_that_counted() {
    let site = Site::new();
    site.write(
        "hill.toml",
        "format = 1
        name = 'Hill'
        matrix = { turns = 1, columns = ['A'] }
        terrain = { fields.hill.favour = { duke = 2, count = 5 }, pools.A = ['hill'] }
        sides.duke = { coalition = 'crown', forces.line.figures = 100 }
        sides.count = { coalition = 'crown', forces.line.figures = 100 }
        sides.rebel = { coalition = 'rebels', forces.line.figures = 400 }",
    );
    let story = site.run("replay hill.toml --commander spread");
    assert!(story.contains("power x 2 for duke and count") && !story.contains("x 5"), "{story}");
}
