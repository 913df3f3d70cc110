//! `battle`, `distil` and `fit`, as a designer runs them.

use crate::support::{Row, Site};

fn figure<'a>(rows: &'a [Row], wanted: &[(&str, &str)]) -> &'a Row {
    let mut found = rows.iter().filter(|row| wanted.iter().all(|&(column, cell)| row[column] == *cell));
    let row = found.next().unwrap_or_else(|| panic!("no row has {wanted:?}"));
    assert!(found.next().is_none(), "several rows have {wanted:?}");
    row
}

fn logistic(edge: f64) -> f64 {
    1.0 / (1.0 + f64::exp(-edge))
}

/// Sixty battles at 2:1, of which the stronger side wins 36 and loses 12.
fn club_log() -> String {
    let ten = ["Ford,200,100,20,40,a,no\n"; 5].concat()
        + "Mill,100,200,70,20,b,yes\nOaks,200,100,30,30,draw,no\nOaks,100,200,26,28,draw,no\n"
        + "Hill,200,100,44,22,b,no\nMoor,100,200,20,70,a,yes\n";
    format!("battle,strength_a,strength_b,losses_a,losses_b,winner,rout\n{}", ten.repeat(6))
}

#[test]
fn given_forces_get_the_chances_and_losses_of_the_formula() {
    let site = Site::new();
    let said = site.run("battle --figures 600:400 --quality 1:1.1 --generals 1:0 --battles 50000 --out a");
    assert!(said.contains("With 600 against 400, of 100 battles A wins"), "{said}");
    let (rows, edge) = (site.rows("a/battle.csv"), 3.0 * f64::ln(1.5));
    let [win, lose, rout] = [edge - 0.4, -edge - 0.4, edge - 2.5].map(logistic);
    let draw = 1.0 - win - lose;
    let lost = (0.15 * win + 0.2 * draw + 0.3 * lose + 0.2 * logistic(-edge - 2.5)) / 1.5_f64.sqrt();
    for (metric, side, expected) in [
        ("win_rate", "a", win),
        ("win_rate", "b", lose),
        ("rout_rate", "a", rout),
        ("draw_rate", "", draw),
        ("score", "b", lose + draw / 2.0),
        ("loss_share", "a", lost),
        ("losses", "a", 600.0 * lost),
    ] {
        let row = figure(&rows, &[("metric", metric), ("side", side)]);
        let [value, low, high] = ["value", "low", "high"].map(|column| row.number(column));
        assert!(low < value && value < high && (value / expected - 1.0).abs() < 0.04, "{metric} {side}: {value}");
    }
}

#[test]
fn a_sweep_varies_only_the_models_that_take_the_parameter_and_names_what_it_skips() {
    let site = Site::new();
    let said =
        site.run("battle odds two-deck --odds 1,2 --vary battle.out_of_ammunition=0.1,0.7,2 --battles 500 --out a");
    assert!(said.contains("Skipped two-deck with battle.out_of_ammunition=2"), "{said}");
    let rows = site.rows("a/battle.csv");
    let lost = |model, setting| {
        let case = [("model", model), ("battle.out_of_ammunition", setting), ("odds", "1")];
        figure(&rows, &[&case[..], &[("metric", "loss_share"), ("side", "a")]].concat()).number("value")
    };
    assert!(lost("two-deck", "0.1") > lost("two-deck", "0.7") + 0.02 && lost("odds", "") > 0.2);
    assert_eq!(rows.len(), 3 * 2 * 11);
}

#[test]
fn a_model_can_be_named_in_many_ways() {
    let site = Site::new();
    site.write("crt.csv", "Odds;Result;Loss;Enemy loss\n1:1;win;10%;0,5\n");
    site.write("battle.toml", "[battle]\nmodel = \"table\"\nfile = \"crt.csv\"\n");
    for (out, named) in
        ["crt.csv", "battle.toml", "--model table:file=crt.csv", "--set file=crt.csv --set battle.model=table"]
            .into_iter()
            .enumerate()
    {
        let said = site.run(&format!("battle {named} --figures 20:10 --battles 10 --out {out}"));
        assert!(said.contains("A wins 100,"), "{named}: {said}");
    }
    assert!(site.run("battle castle-war --battles 10").contains("calculated-risk in Castle War"));
}

#[test]
fn figures_from_the_historical_model_carry_its_credit_and_caveat() {
    let site = Site::new();
    for command in [
        "battle historical --battles 10",
        "run standard --set battle.model=historical --commander random --campaigns 10",
    ] {
        let said = site.run(command);
        assert!(said.contains("CDB90") && said.contains("both sides chose to fight"), "{said}");
    }
}

#[test]
fn threads_change_no_report() {
    let site = Site::new();
    for (command, file) in [("battle reaction --odds 1,2", "battle.csv"), ("distil lanchester", "table.csv")] {
        let [one, three] = [1, 3].map(|threads| {
            let out = format!("{file}-{threads}");
            site.run(&format!("{command} --battles 5000 --threads {threads} --out {out}"));
            [file, "report.html"].map(|file| site.read(&format!("{out}/{file}")))
        });
        assert!(one == three, "{command}");
    }
}

#[test]
fn a_story_is_the_first_battle_of_the_same_seed() {
    let site = Site::new();
    let story = site.run("battle swath --figures 90:80 --story --seed 5");
    site.run("battle swath --figures 90:80 --battles 1 --seed 5 --out a");
    let lost = figure(&site.rows("a/battle.csv"), &[("metric", "losses"), ("side", "b")]).number("value");
    assert!(story.contains("acts on card") && story.contains(&format!("B loses {lost} figures")), "{story}");
}

#[test]
fn bad_options_are_refused_with_a_remedy() {
    let site = Site::new();
    for (args, words) in [
        ("battle two-dek", "did you mean `two-deck`?"),
        ("battle --set slop=2", "did you mean `slope`?"),
        ("battle odds:slope=-1", "write a number from 0 to 50"),
        ("battle odds:slope", "write it like"),
        ("battle --vary slope=60,70", "write a number from 0 to 50"),
        ("battle --vary slope=0..50:0.000001", "more than 1000 variants"),
        ("battle --vary general_bonus=0,1", "--generals 1:0"),
        ("battle --figures 0:5", "each from 1 to 1000000"),
        ("battle --figures 5:5 --odds 2", "leave out --odds"),
        ("battle --odds 0..2", "keep A between"),
        ("battle --odds 1,5:1", "write a fraction with a point"),
        ("battle --quality nan:1", "each from 0.01 to 100"),
        ("battle --story --odds 1,2", "takes one odds"),
        ("battle missing.csv", "missing.csv"),
        ("distil swath --model desert", "one model"),
    ] {
        let said = site.fail(args, 2);
        assert!(said.contains(words), "{args}: {said}");
    }
}

#[test]
fn a_distilled_table_plays_a_campaign_as_its_original_does() {
    let site = Site::new();
    site.run("distil virginia --model counter-fire --battles 300000 --csv semicolon --out d");
    let score = |scenario: &str, out: &str| {
        site.run(&format!("run {scenario} --commander random --campaigns 20000 --out {out}"));
        figure(&site.rows(&format!("{out}/summary.csv")), &[("metric", "score"), ("side", "union")]).number("value")
    };
    let original = score("virginia --set battle.model=counter-fire", "a");
    let table = score("d/distilled.toml", "b");
    assert!((table - original).abs() < 0.015, "{table} against {original}");
    assert_eq!(score("virginia --set battle.model=table --set battle.file=d/table.csv", "c"), table);
}

#[test]
fn a_fit_finds_the_closed_form_and_its_table_is_a_model() {
    let site = Site::new();
    site.write("club.csv", club_log().replace(",yes", ",").replace(",no", ","));
    let said = site.run("fit club.csv --out f");
    assert!(said.contains("An army at 2:1 scores 0.70") && said.contains("says nothing of rout_edge"), "{said}");
    let slope = figure(&site.rows("f/fit.csv"), &[("parameter", "slope")]).number("value");
    assert!((slope - f64::ln(6.0) / f64::ln(4.0)).abs() < 1e-3, "{slope}");
    assert!(site.run("battle f --odds 2 --battles 200000").contains("A wins 60, B wins 20"));
    let scenario = "format = 1\nname = 'Ours'\nmatrix = { turns = 3, columns = ['North'] }\n\
        sides.a.forces.foot.figures = 10\nsides.b.forces.foot.figures = 10\n";
    site.write("ours.toml", format!("{scenario}{}", site.read("f/battle.toml")));
    site.run("run ours.toml --commander random --campaigns 10");
}

#[test]
fn a_log_from_another_spreadsheet_gives_the_same_fit() {
    let site = Site::new();
    let saved = format!("Our games\n\n{}", club_log().replace(',', ";").replace("Ford", "Liège").to_uppercase());
    site.write("clean.csv", club_log());
    site.write("wide.csv", format!("\u{feff}{saved}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    site.write("windows.csv", saved.replace('\n', "\r\n").chars().map(|letter| letter as u8).collect::<Vec<_>>());
    let fits = ["clean", "wide", "windows"].map(|log| {
        site.run(&format!("fit {log}.csv --out {log}"));
        site.read(&format!("{log}/battle.toml"))
    });
    assert!(fits.iter().all(|fit| *fit == fits[0]), "{fits:?}");
}

#[test]
fn a_poor_log_says_what_it_cannot_tell_and_a_bad_row_is_named() {
    let site = Site::new();
    for (rows, words) in [
        ("3,2,a\n2,5,b\n", "too one-sided to set an upper limit on slope"),
        ("5,5,a\n5,5,b\n5,5,draw\n", "every battle in the log was at even odds"),
        ("2,1,b\n", "With only 1 battle,"),
    ] {
        site.write("log.csv", format!("strength_a,strength_b,winner\n{rows}"));
        let said = site.run("fit log.csv");
        assert!(said.contains(words) && said.contains("Can't tell") && !said.contains("NaN"), "{said}");
    }
    site.write("log.csv", "strength_a,strength_b,winner\n3,2,a\n3,2,France\n");
    assert!(site.fail("fit log.csv", 2).contains("log.csv, line 3: `winner` can't be \"France\""));
}

#[test]
fn every_page_draws_cleanly() {
    let site = Site::new();
    site.write("club.csv", club_log());
    let commands = [
        "battle all --battles 50",
        "battle lanchester --vary exponent=1..2:0.5 --battles 50",
        "battle desert --story",
        "distil odds --battles 20000",
        "fit club.csv",
    ];
    let page = |(out, command)| {
        site.run(&format!("{command} --out {out}"));
        site.path(&format!("{out}/report.html"))
    };
    let shown = crate::browser::open(&commands.into_iter().enumerate().map(page).collect::<Vec<_>>());
    let headings =
        ["How much do numbers count?", "What does exponent change?", "Bound 1", "The check", "How well does it fit?"];
    for (shown, heading) in shown.iter().zip(headings) {
        assert!(shown.text.contains(heading), "{}", shown.text);
    }
}

#[test]
fn a_model_that_takes_no_notice_of_the_ground_is_named() {
    let (site, battle) = (Site::new(), "battle odds swath --odds 1:1 --battles 10 --out b");
    assert!(site.run(&format!("{battle} --ground fortress")).contains("makes no difference to odds."));
    for heeded in ["", "--ground fortress --set fortress_bonus=0.3", "--ground defended --vary defender_bonus=0,1"] {
        assert!(!site.run(&format!("{battle} {heeded}")).contains("ground makes"), "{heeded}");
    }
    let lopsided = "battle table:defender_bonus=0.5 --ground defended --quality 8:1 --odds 1:8 --battles 10";
    assert!(!site.run(lopsided).contains("ground makes"));
}

#[test]
fn a_parameter_is_given_only_once() {
    for (command, how) in [
        ("battle odds:slope=1,Slope=5", "twice in `odds:"),
        ("battle odds --set slope=1 --set battle.slope=5", "twice with --set"),
        ("battle odds --vary slope=1,2 --vary slope=3,4", "twice with --vary"),
        ("battle odds:slope=9 --set slope=1", "both in `odds:slope=9` and with --set"),
        ("battle odds:slope=9 --vary slope=0,3", "both in `odds:slope=9` and with --vary"),
        ("battle odds --set battle.slope=9 --vary slope=0,3", "both with --set and with --vary"),
        ("distil odds --set slope=1 --set slope=5", "twice with --set"),
    ] {
        let said = Site::new().fail(command, 2);
        assert!(said.contains(&format!("is given {how}")), "{said}");
    }
}

#[test]
fn a_model_that_is_named_twice_fights_once() {
    let site = Site::new();
    site.run("battle odds --battles 10 --out once");
    site.run("battle odds ODDS odds: --battles 10 --out twice");
    assert_eq!(site.read("once/battle.csv"), site.read("twice/battle.csv"));
}

#[test]
fn columns_of_a_log_that_were_not_read_are_named_if_they_may_be_the_missing_ones() {
    let site = Site::new();
    site.write("log.csv", "strength_a,strength_b,winner,Casualties A\n100,80,a,5\n90,100,b,30\n100,120,a,9\n");
    let said = site.run("fit log.csv");
    assert!(said.contains("not read: casualties_a") && said.contains("losses_a, losses_b or rout"), "{said}");
}

#[test]
fn a_table_for_a_scenario_is_checked_in_campaigns_of_it() {
    let said = Site::new().run("distil standard --battles 40k");
    assert!(said.contains("Over 500 campaigns between steady commanders, blue scores"), "{said}");
    assert!(!said.contains("not from the table"), "{said}");
}

#[test]
fn another_model_keeps_what_the_scenario_says_of_generals() {
    let site = Site::new();
    site.run("distil french-and-indian-war --model lanchester --battles 2000 --out d");
    assert!(site.read("d/distilled.toml").contains("general_risk = 0.1"));
}

#[test]
fn a_fit_says_what_its_model_cannot_match() {
    let site = Site::new();
    site.write(
        "log.csv",
        format!("strength_a,strength_b,losses_a,losses_b,winner\n{}", "100,200,60,130,a\n".repeat(40)),
    );
    let said = site.run("fit log.csv");
    assert!(said.contains("fits this log badly") && said.contains("`winner_loss` is at its limit"), "{said}");
}

#[test]
fn numbers_count_for_less_where_draws_outweigh_a_steep_slope() {
    let site = Site::new();
    let battles = "200,100,draw\n100,200,draw\n100,100,draw\n400,100,a\n100,400,b\n".repeat(60);
    site.write("log.csv", format!("strength_a,strength_b,winner\n{battles}"));
    assert!(site.run("fit log.csv").contains("Numbers count for less"));
}

#[test]
fn models_that_differ_only_at_other_odds_are_not_called_alike() {
    let said = Site::new().run("battle odds --vary slope=1,6 --odds 1:1,3:1 --battles 2000");
    assert!(said.contains("score runs from 0.7"), "{said}");
}

#[test]
fn distil_makes_every_change_that_it_is_given_however_it_is_spelt() {
    let site = Site::new();
    let table = |changes: &str, out: &str| {
        site.run(&format!("distil standard {changes} --battles 2000 --out {out}"));
        site.read(&format!("{out}/table.csv"))
    };
    let spelt_oddly = table("--set Battle.slope=1 --set name=Ours", "a");
    assert!(spelt_oddly == table("--set slope=1", "b") && spelt_oddly != table("", "c"));
    assert!(site.read("a/distilled.toml").contains("Ours"));
}

#[test]
fn a_variation_may_mend_what_a_setting_would_break() {
    Site::new().run("battle two-deck --set fewest_units=20 --vary most_units=20,30 --odds 1 --battles 10");
}

#[test]
fn ground_that_tells_only_at_uneven_odds_is_not_said_to_be_ignored() {
    let site = Site::new();
    site.write("t.csv", "odds,result,loss,enemy_loss\n1:2,lose,0.3,0.1\n1:1,draw,0.2,0.2\n2:1,win,0.1,0.3\n");
    site.run("battle t.csv --odds 3:2 --ground defended --battles 100 --out b");
    assert!(!site.read("b/report.html").contains("makes no difference"));
}
