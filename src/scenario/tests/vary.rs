//! Lists, ranges and totals.

use super::*;

#[test]
fn lists_and_ranges_give_exact_values() {
    for (typed, expected) in [
        ("1..4", "1 2 3 4"),
        ("-2..2:2", "-2 0 2"),
        ("0.1..0.4:0.1", "0.1 0.2 0.3 0.4"),
        ("-0.5 .. 1 : 0.5", "-0.5 0 0.5 1"),
        ("1..1.250:0.125", "1 1.125 1.25"),
        ("3..3", "3"),
        ("1, 5,10", "1 5 10"),
        ("odds,Queen's Road,\"a,b\"", "odds Queen's Road a,b"),
        ("[2,3],[3,2]", "[2, 3] [3, 2]"),
    ] {
        let variation: Variation = format!("a.b={typed}").parse().unwrap();
        assert_eq!(variation.values().map(|value| value.to_string()).collect::<Vec<_>>().join(" "), expected);
        assert_eq!(variation.to_string().parse(), Ok(variation));
    }
    assert_eq!("a=0..999999999:0.000001".parse::<Variation>().unwrap().len(), 999_999_999_000_001);
}

#[test]
fn a_senseless_list_or_range_is_refused_with_its_cause() {
    for (typed, expected) in [
        ("a", "write a path, `=` and a value"),
        ("a=", "write a path, `=` and a value"),
        ("a=1,,2", "a value is missing"),
        ("a=0,5,0,6", "write fractions with a point"),
        ("a=0,5..1,5", "is not a range"),
        ("a=1...4", "is not a range"),
        ("a=1..", "is not a range"),
        ("a=1.000..3.000", "write 1 or 1000"),
        ("a=1000..3000:1.000", "write 1 or 1000"),
        ("a=4..1", "smaller end"),
        ("a=1..4:0", "above 0"),
        ("a=0.8..1.2", "add a step"),
        ("a=1..10:4", "steps of 4 miss the end"),
    ] {
        let said = typed.parse::<Variation>().unwrap_err();
        assert!(said.contains(expected), "{typed} gave: {said}");
    }
}

#[test]
fn a_total_counts_changed_and_unchanged_values_however_they_are_spelt() {
    let total: Total = "sides.red.phonies + sides.red.forces.line.count + sides.red.generals=6".parse().unwrap();
    let holds = |phonies: i32, count: i32| {
        let changes = [Change::new("Sides.Red.Phonies", phonies), Change::new("sides.red.forces.line.count", count)];
        total.holds(&small(""), &changes).unwrap()
    };
    assert_eq!([holds(1, 5), holds(-1, 7), holds(2, 5)], [true, true, false]);
    assert!("name=3".parse::<Total>().unwrap().holds(&small(""), &[]).is_err());
    assert!("a+=3".parse::<Total>().is_err() && "a+b=many".parse::<Total>().is_err());
}
