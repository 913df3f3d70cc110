//! `forecast`, from positions that `replay` writes and that people type.

use crate::browser;
use crate::support::Site;
use std::collections::BTreeSet;

const QUICKLY: &str = "--commander steady --campaigns 120";

#[test]
fn a_replayed_position_is_forecast_with_advice_and_the_worth_of_each_battle() {
    let site = Site::new();
    site.write("turn3.toml", site.run("replay virginia --commander steady --position-at 3 --side union"));
    let told = site.run(&format!("forecast virginia --position turn3.toml {QUICKLY} --out one --threads 1"));
    assert!(told.contains("campaigns from here") && told.contains("Advice for Union"), "{told}");

    let scores = site.rows("one/summary.csv");
    assert!((scores[0].number("value") + scores[1].number("value") - 1.0).abs() < 1e-9);
    let advice = site.rows("one/advice.csv");
    assert!(advice.iter().any(|row| row["decision"] == "order" && row["choice"] == "withdraw"));
    for question in
        advice.chunk_by(|one, next| (&one["column"], &one["decision"]) == (&next["column"], &next["decision"]))
    {
        assert!((question.iter().map(|row| row.number("share")).sum::<f64>() - 1.0).abs() < 1e-4);
        assert!(question.iter().all(|row| row["side"] == "union" && row.number("low") <= row.number("score")));
    }
    assert!(!site.rows("one/next_battle.csv").is_empty());

    // The folder alone repeats it, at any number of threads.
    std::fs::remove_file(site.path("turn3.toml")).unwrap();
    site.run("forecast one --out two --threads 3");
    site.assert_same("one", "two");
    assert!(browser::open(&[site.path("one/report.html")])[0].text.contains("What the next battle is worth"));
}

/// The defender has eight counters and 400 figures, however its secrets are filled in.
fn scenario(army: &str, ground: &str) -> String {
    format!(
        r#"format = 1
        name = "Secrets"
        matrix = {{ turns = 5, columns = ["A", "B"] }}
        rules.home_territory = {{ defender = "home", phonies = 0 }}
        terrain.fields = {{ hills = {{ favour.home = 3.0 }}, marsh = {{ favour.invader = 3.0 }} }}
        terrain.pools = {{ A = ["hills", "marsh"], B = ["hills", "marsh"] }}
        terrain.boxes = [["", ""], ["{ground}", ""], ["", ""], ["", ""], ["", ""]]
        cards.spy = {{ kind = "spy", count = 6 }}
        cards.prize = {{ kind = "secret_points", count = 4, points = 2 }}
        sides.invader = {{ phonies = 1, forces.line = {{ count = 4, figures = 100 }} }}
        [sides.home]
        secret_army = true
        {army}"#
    )
}

fn position(home: &str, ground: &str) -> String {
    format!(
        r#"format = 1
        turn = 2
        battlefields.2 = ["{ground}", "{ground}"]
        [sides.invader]
        points = 2
        counters = [{{ box = "A", force = "line", count = 3 }}, {{ box = "B", force = "line" }}, {{ box = "B", force = "phony" }}]
        [sides.home]
        points = 1
        {home}"#
    )
}

#[test]
fn changing_what_the_advised_side_cannot_know_changes_no_advice() {
    let site = Site::new();
    let (few, many) = (
        "phonies = 6\nforces.guard = { count = 2, figures = 200 }",
        "phonies = 4\nforces.foot = { count = 4, figures = 100 }",
    );
    let row = |place, force, count| format!("{{ box = '{place}', force = '{force}', count = {count} }}");
    let worlds = [
        (few, "hills", "spy", [row("A", "guard", 2), row("A", "phony", 2), row("B", "phony", 4)].join(",")),
        (few, "hills", "prize", [row("B", "guard", 2), row("B", "phony", 2), row("A", "phony", 4)].join(",")),
        (many, "marsh", "spy", [row("A", "phony", 4), row("B", "foot", 4)].join(",")),
    ];
    for commander in ["steady", "trained:budget=100,trainings=2"] {
        let reports = worlds.each_ref().map(|(army, ground, card, counters)| {
            site.write("war.toml", scenario(army, ground));
            site.write("now.toml", position(&format!("cards = ['{card}']\ncounters = [{counters}]"), ground));
            site.run(&format!(
                "forecast war.toml --position now.toml --side invader --commander {commander} --campaigns 64 --out out"
            ));
            (site.read("out/advice.csv"), site.read("out/summary.csv"))
        });
        assert!(reports[0].0.lines().count() > 5);
        for other in &reports[1..] {
            assert_eq!(other.0, reports[0].0);
            assert_ne!(other.1, reports[0].1, "the forecast from the whole position does depend on them");
        }
    }
}

#[test]
fn the_position_after_the_last_turn_is_certain() {
    let site = Site::new();
    let refusal = site.fail("replay standard --commander steady --position-at 40", 2);
    let after = refusal.split_once(", or ").unwrap().1.split(' ').next().unwrap();
    site.write("end.toml", site.run(&format!("replay standard --commander steady --position-at {after}")));
    site.run(&format!("forecast standard --position end.toml {QUICKLY} --out end"));
    let score = &site.rows("end/summary.csv")[0];
    assert_eq!([&score["low"], &score["high"]], [&score["value"]; 2]);
}

#[test]
fn bad_input_is_refused_with_a_remedy() {
    let site = Site::new();
    let position = site.run("replay standard --commander spread --position-at 2 --side blue");
    site.write("blue.toml", &position);
    site.write("past.toml", position.replacen("box = \"2 ", "box = \"1 ", 1));
    for (arguments, expected) in [
        ("forecast standard", "--position FILE"),
        ("forecast standard --position nowhere.toml", "nowhere.toml"),
        ("forecast standard --position past.toml", "past.toml, line 9: sides.blue.counters.1.box: line 1 is past"),
        ("forecast standard --position blue.toml --side red", "can't advise red"),
        ("forecast standard --position blue.toml --side bleu", "did you mean `blue`?"),
        ("forecast virginia --position blue.toml", "has no side `blue`"),
        ("replay standard --side blue", "--format html"),
        ("replay standard --position-at 0", "--position-at"),
    ] {
        let refusal = site.fail(arguments, 2);
        assert!(refusal.split_whitespace().collect::<Vec<_>>().join(" ").contains(expected), "{arguments}: {refusal}");
    }
}

#[test]
fn points_and_counts_that_look_mistyped_get_a_caution() {
    let site = Site::new();
    let forecast = |points: u32, face_down: u32| {
        let text = format!(
            "format = 1
            turn = 2
            known_to = 'blue'
            sides.blue = {{ points = {points}, counters = [{{ box = '3 Center', force = 'line', count = 12 }}] }}
            sides.red = {{ points = 0, face_down = {{ Center = {face_down} }} }}"
        );
        site.write("p.toml", text);
        site.run(&format!("forecast standard --position p.toml {QUICKLY} --out f"))
    };
    let (sound, mistyped) = (forecast(6, 20), forecast(7, 15));
    for caution in ["7 is more than the 6 to be had before turn 2", "leaves out 5 face-down counters of red"] {
        assert!(mistyped.contains(caution), "{mistyped}");
    }
    assert!(!sound.contains("Check the points") && !sound.contains("of red, taken"), "{sound}");
    assert!(sound.contains("There is no advice for blue"), "{sound}");
}

#[test]
fn many_sides_play_on_past_the_target_and_still_hear_what_is_left_out() {
    let site = Site::new();
    let whole = site.run("replay italian-wars --commander steady --position-at 8");
    let (last_row, mut lines) =
        (whole.lines().position(|line| line == "]").unwrap() - 1, Vec::from_iter(whole.lines()));
    lines.remove(last_row);
    let points = |line: &str| if line.starts_with("points") { "points = 30".into() } else { line.to_string() };
    site.write("p.toml", lines.into_iter().map(points).collect::<Vec<_>>().join("\n"));
    assert!(
        site.run(&format!("forecast italian-wars --position p.toml {QUICKLY}")).contains("The position leaves out")
    );
}

const DUEL: &str = "format = 1
    name = 'Duel'
    matrix = { turns = 2, columns = ['Left', 'Right'] }
    victory = { target = 100, margin = 1 }
    cards.spy = { kind = 'spy', count = 1 }
    sides.a = { phonies = 1, forces.foot = { count = 2, figures = 100 } }
    sides.b = { phonies = 1, forces.foot = { count = 2, figures = 100 } }";

fn duel(position: &str) -> Site {
    let site = Site::new();
    site.write("duel.toml", DUEL);
    site.write("now.toml", position);
    site
}

#[test]
fn a_bluff_that_a_spy_has_seen_through_is_called() {
    let score = |shown: &str| {
        let site = duel(&format!(
            "format = 1
            turn = 2
            stage = 'orders'
            played = ['spy']
            sides.a = {{ points = 0, counters = [{{ box = 'Left', force = 'phony' }}] }}
            sides.b = {{ points = 1, counters = [{{ box = 'Left', force = 'phony', {shown} = true }}] }}"
        ));
        site.run("forecast duel.toml --position now.toml --commander spread --campaigns 40 --out f");
        site.rows("f/summary.csv")[0].number("value")
    };
    // Both stand. A called bluff gives 2 points, and two bluffs give none.
    assert_eq!(["turned_up", "seen"].map(score), [1.0, 0.0]);
}

#[test]
fn advice_is_for_the_side_asked_about_and_tells_its_counters_apart() {
    let site = duel(
        "format = 1
        turn = 1
        stage = 'orders'
        sides.a = { points = 0, counters = [{ box = 'Left', force = 'foot', count = 2 }] }
        sides.b.points = 0
        sides.b.counters = [{ box = 'Left', force = 'foot', quality = 1.2 }, { box = 'Left', force = 'foot' }]",
    );
    site.run("forecast duel.toml --set matrix.turns=6 --position now.toml --side b --commander random --campaigns 200 --out f");
    assert!(site.rows("f/next_battle.csv").iter().all(|row| row["result_for"] == "b"));
    let advice = site.rows("f/advice.csv");
    let choices: BTreeSet<_> = advice.iter().map(|row| (&row["decision"], &row["choice"])).collect();
    assert_eq!(choices.len(), advice.len(), "{choices:?}");
    assert!(choices.iter().any(|choice| choice.1.contains("1 foot (quality 1.2)")), "{choices:?}");

    let replay = site.command("replay f --position-at 1").output().unwrap();
    assert!(String::from_utf8_lossy(&replay.stderr).contains("That report is from `forecast`"));
}

#[test]
fn a_finished_position_gives_no_figure_for_losses() {
    let site = Site::new();
    site.write("end.toml", site.run("replay virginia --commander steady --campaign 3 --position-at 11"));
    site.run("forecast virginia --commander steady --position end.toml --campaigns 10 --out f");
    let losses: Vec<_> = site.rows("f/summary.csv").into_iter().filter(|row| row["metric"] == "losses").collect();
    assert!(losses.len() == 2 && losses.iter().all(|row| row["value"].is_empty()), "{losses:?}");
}

#[test]
fn no_caution_tells_a_side_anything_of_a_secret_army() {
    let site = Site::new();
    let secret = "standard --set sides.red.secret_army=true --set rules.scouting=true --commander steady";
    site.write("p.toml", site.run(&format!("replay {secret} --position-at 1 --side blue")));
    let [plain, unusual] = ["quality=1", "quality=0.5 --set sides.red.forces.line.pursuers=50"].map(|line| {
        site.run(&format!(
            "forecast {secret} --set sides.red.forces.line.{line} --position p.toml --campaigns 20 --out f"
        ))
    });
    assert_eq!(plain, unusual);
}
