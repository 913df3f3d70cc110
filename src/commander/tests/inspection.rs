//! Puts each decision of a campaign to a commander's double as well, in a campaign whose hidden facts have been
//! changed. The two must be shown the same, and decide the same.

use crate::commander::Table;
use crate::dice::Dice;
use crate::game::{
    Attention, BoxResult, Event, Face, Foul, Front, Game, Ground, Guess, Moves, Order, Question, Seats, View,
};
use crate::scenario::{CounterSet, Domain, Kind, Place, Player, Points};

/// One decision, as its player met it.
#[derive(Debug, PartialEq)]
pub(super) struct Note {
    pub player: Player,
    asked: String,
    luck: u64,
    sight: Option<Sight>,
    decided: String,
}

/// The answer of every public method of a view.
#[derive(Debug, PartialEq)]
struct Sight {
    standing: String,
    fronts: Vec<FrontSight>,
    faces: Vec<Face>,
    record: Vec<Event>,
}

#[derive(Debug, PartialEq)]
struct FrontSight {
    front: Front,
    own: (CounterSet, f64, bool),
    counts: (Vec<usize>, usize),
    estimates: [Guess; 2],
    turned_up: Vec<Face>,
    ground: (Ground, i32, Points),
}

impl Sight {
    fn of(view: &View) -> Sight {
        let players = || (view.allies() | view.enemies()).iter().chain([view.player()]);
        let look = |front: Front| FrontSight {
            front,
            own: (view.counters(front), view.strength(view.counters(front)), view.is_exposed(front)),
            counts: (players().map(|player| view.count(front, player)).collect(), view.enemy_count(front)),
            estimates: [view.enemy_estimate(front), view.allied_estimate(front)],
            turned_up: view.turned_up(front),
            ground: (view.ground(front), view.modifier(front.place), view.worth(front, BoxResult::Win)),
        };
        let look = |front| {
            let seen: FrontSight = look(front);
            assert_eq!(seen.estimates[0].counters as usize, seen.counts.1, "the guess at {front:?} has lost count");
            seen
        };
        let places = (0..view.turns()).flat_map(|line| (0..view.columns()).map(move |at| Place::new(line, at)));
        let fronts = places.flat_map(|place| [Domain::Ground, Domain::Naval].map(|domain| Front { place, domain }));
        let others: Vec<_> = players().map(|player| (view.points(player), view.cards_held_by(player))).collect();
        let own = (view.all(Kind::Combat), view.cards().collect::<Vec<_>>(), view.replacements());
        let politics = (view.coalition(), view.allies(), view.enemies(), view.gifts());
        Sight {
            standing: format!("{:?}", (view.line(), view.resolutions().last(), others, own, politics)),
            fronts: fronts.map(look).collect(),
            faces: view.side().counter_ids().map(|counter| view.face(counter)).collect(),
            record: view.record().collect(),
        }
    }
}

impl Note {
    /// Says how another note of what should be the same decision differs, if it does.
    pub fn compare(&self, other: &Note) -> Result<(), Foul> {
        fn first_difference<T: PartialEq + std::fmt::Debug>(ones: &[T], others: &[T]) -> Option<String> {
            let at = (0..ones.len().max(others.len())).find(|&at| ones.get(at) != others.get(at))?;
            Some(format!("{:?}, or {:?}", ones.get(at), others.get(at)))
        }
        let shown = self.sight.as_ref().zip(other.sight.as_ref()).and_then(|(one, other)| {
            (first_difference(&[&one.standing], &[&other.standing]))
                .or_else(|| first_difference(&one.fronts, &other.fronts))
                .or_else(|| first_difference(&one.faces, &other.faces))
                .or_else(|| first_difference(&one.record, &other.record))
        });
        let [one, two] = [self, other].map(|note| [(note.player, &note.asked, note.luck)]);
        match shown.or_else(|| first_difference(&one, &two)) {
            Some(leak) => Err(Foul::new(format!("hidden facts changed what was shown: {leak}"))),
            None if self.decided == other.decided => Ok(()),
            None => Err(Foul::new(format!(
                "hidden facts changed the answer to {}: {}, or {}",
                self.asked, self.decided, other.decided
            ))),
        }
    }
}

/// Passes decisions on to a table, and notes each.
pub(super) struct Clerk {
    pub table: Table,
    pub notes: Vec<Note>,
    /// Whether to note all that each view shows, which is slow.
    looks: bool,
    /// Whether to stop the campaign after each decision.
    interrupts: bool,
}

impl Clerk {
    pub fn new(table: Table, looks: bool) -> Clerk {
        Clerk { table, notes: Vec::new(), looks, interrupts: false }
    }

    fn note(&mut self, view: &View, asked: String, mut dice: Dice, decided: String) -> Result<(), Foul> {
        let sight = self.looks.then(|| Sight::of(view));
        self.notes.push(Note { player: view.player(), asked, luck: dice.bits(), sight, decided });
        if self.interrupts { Err(Foul::new("interrupted")) } else { Ok(()) }
    }
}

impl Seats for Clerk {
    fn attention(&self, player: Player) -> Attention {
        let attention = self.table.attention(player);
        if self.looks { Attention { estimates: true, record: true, ..attention } } else { attention }
    }

    fn deploy(&mut self, view: &View, moves: &mut Moves, dice: &mut Dice) -> Result<(), Foul> {
        let routes: Vec<_> = moves.routes().enumerate().map(|(index, route)| (route, moves.allowed(index).0)).collect();
        let asked = format!("{:?}", (moves.from(), moves.after_battle(), moves.shipped(), moves.hand().0, routes));
        let given = dice.clone();
        self.table.deploy(view, moves, dice)?;
        self.note(view, asked, given, format!("{:?}", moves.written()))
    }

    fn order(&mut self, view: &View, front: Front, dice: &mut Dice) -> Result<Order, Foul> {
        let given = dice.clone();
        let order = self.table.order(view, front, dice)?;
        self.note(view, format!("{front:?}"), given, format!("{order:?}")).map(|()| order)
    }

    fn answer(&mut self, view: &View, question: &Question, dice: &mut Dice) -> Result<u32, Foul> {
        let given = dice.clone();
        let answer = self.table.answer(view, question, dice)?;
        self.note(view, format!("{question:?}"), given, answer.to_string()).map(|()| answer)
    }
}

struct Inspector {
    real: Clerk,
    double: Clerk,
    dice: Dice,
}

/// Plays a campaign with the first table, and fails at the first decision that hidden facts change for the second.
/// With `looks`, it compares all that the views show too.
pub(super) fn inspect(mut game: Game, tables: [Table; 2], looks: bool) -> Result<(), Foul> {
    let [mut real, mut double] = tables.map(|table| Clerk::new(table, looks));
    real.table.take_command(&game)?;
    double.table.take_command(&game)?;
    double.interrupts = true;
    game.play(&mut Inspector { real, double, dice: Dice::seeded(1) }, None)
}

impl Inspector {
    fn both<T>(&mut self, view: &View, decide: impl FnOnce(&mut Clerk) -> Result<T, Foul>) -> Result<T, Foul> {
        let stopped = view.disguised(&mut self.dice).play(&mut self.double, None);
        let Some(disguised) = self.double.notes.pop() else {
            return Err(stopped.err().unwrap_or_else(|| Foul::new("a copy of the campaign skipped a decision")));
        };
        let decision = decide(&mut self.real)?;
        self.real.notes.remove(0).compare(&disguised).map(|()| decision)
    }
}

impl Seats for Inspector {
    fn attention(&self, player: Player) -> Attention {
        self.real.attention(player)
    }

    fn deploy(&mut self, view: &View, moves: &mut Moves, dice: &mut Dice) -> Result<(), Foul> {
        self.both(view, |clerk| clerk.deploy(view, moves, dice))
    }

    fn order(&mut self, view: &View, front: Front, dice: &mut Dice) -> Result<Order, Foul> {
        self.both(view, |clerk| clerk.order(view, front, dice))
    }

    fn answer(&mut self, view: &View, question: &Question, dice: &mut Dice) -> Result<u32, Foul> {
        self.both(view, |clerk| clerk.answer(view, question, dice))
    }
}
