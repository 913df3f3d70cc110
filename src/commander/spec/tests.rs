use super::*;
use proptest::prelude::*;
use proptest::string::string_regex;
use proptest::test_runner::RngSeed;

#[test]
fn however_it_is_typed_a_commander_has_one_name() {
    for (typed, canonical) in [
        (" Steady ", "steady"),
        ("MASS", "mass:columns=1"),
        ("mass: Columns = 2 ,", "mass:columns=2"),
        ("steady:shift=No,blunder=10%,bluff=yes", "steady:shift=never,blunder=0.1"),
        ("steady:ignore=Forced March+terrain", "steady:ignore=terrain+forced_march"),
        ("random:blunder=0", "random"),
        ("trained:budget=2e6", "trained:budget=2000000"),
        ("trained:budget=500k", "trained:budget=500000"),
        ("trained:budget=1.5M", "trained:budget=1500000"),
        ("trained:file=Bob's a,b=c.json,trainings=3", "trained:trainings=3,file=Bob's a,b=c.json"),
        ("trained:file=C:\\Games\\Policy.json", "trained:file=C:\\Games\\Policy.json"),
        ("exec:command=Bot --mix=1,2 -x,timeout=3", "exec:timeout=3,command=Bot --mix=1,2 -x"),
        ("trained:file=x,tile=1/policy.json", "trained:file=x,tile=1/policy.json"),
        ("exec:command=bot 'a,blunder=1',bluff=never", "exec:bluff=never,command=bot 'a,blunder=1'"),
    ] {
        assert_eq!(typed.parse::<Spec>().unwrap().to_string(), canonical);
    }
}

#[test]
fn a_slip_is_named_with_its_remedy() {
    for (typed, remedy) in [
        ("", "use `trained`, "),
        ("stedy", "did you mean `steady`?"),
        ("mass,columns=2", "write `mass:columns=2`"),
        ("mass:column=2", "did you mean `columns`?"),
        ("mass:columns=13", "from 1 to 12"),
        ("mass:columns=1.5", "a whole number"),
        ("trained:budget=60.000", "a whole number"),
        ("mass:columns=1,columns=2", "given twice"),
        ("spread:columns=2", "`spread` has no option `columns`"),
        ("steady:bluff", "as in `bluff=never`"),
        ("steady:never_bluffs", "did you mean `bluff`?"),
        ("steady:bluff=often", "give `never`"),
        ("steady:blunder=nan", "from 0 to 1"),
        ("steady:blunder=0,1", "with no comma"),
        ("steady:ignore=terain", "did you mean `terrain`?"),
        ("steady:ignore=theatre_order", "nothing to ignore"),
        ("trained:policy.json", "write `trained:file=policy.json`"),
        ("exec", "needs a program"),
        ("exec:command=bot --fast,blunders=1", "did you mean `blunder`? If it is for the program"),
        ("trained:file=policy.json,budjet=1", "did you mean `budget`?"),
        ("exec:command= ", "needs a value"),
    ] {
        let fault = typed.parse::<Spec>().unwrap_err();
        assert!(fault.contains(remedy), "`{typed}` gave: {fault}");
    }
}

#[test]
fn every_kind_can_be_named() {
    for &(name, keys) in KINDS {
        let typed = if keys.contains(&"command") { format!("{name}:command=bot") } else { name.into() };
        assert!(typed.parse::<Spec>().unwrap().to_string().starts_with(name));
    }
}

#[test]
fn a_program_is_never_started_from_here() {
    let foul = "exec:command=bot".parse::<Spec>().unwrap().recruiter(None).err().unwrap();
    assert!(foul.to_string().starts_with("only the command line"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_refused_or_reads_back_from_its_canonical_name(
        name in string_regex("(steady|Mass|trained|exec|exec:command=x|trained:file=x|\\PC{0,4})[:,]?").unwrap(),
        options in string_regex("(,?(file|command|blunder|shift|ignore|columns|timeout|budget)=|never|terrain|[0-9]|[-,=:+ '\".%é])*").unwrap(),
    ) {
        if let Ok(spec) = format!("{name}{options}").parse::<Spec>() {
            prop_assert_eq!(spec.to_string().parse(), Ok(spec));
        }
    }
}

#[test]
fn slips_in_punctuation_get_advice_that_works() {
    for (typed, advice) in [
        ("random,red=spread", "give each side its own --commander"),
        ("red:random", "write `red=random`"),
        ("steady:ignore=terrain,pursuit", "`ignore=terrain+pursuit`"),
    ] {
        let said = typed.parse::<Spec>().unwrap_err();
        assert!(said.contains(advice), "{typed}: {said}");
    }
}
