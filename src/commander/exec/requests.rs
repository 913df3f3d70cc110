//! What a program is told.

use crate::game::{BoxResult, Front, Moves, Question, View};
use crate::scenario::PlayerSet;
use serde_json::{Value, json};

pub(super) fn view(view: &View) -> Value {
    let players = view.allies() | view.enemies() | PlayerSet::of(view.player());
    let places = view.matrix().places().filter(|place| place.line >= view.line());
    let fronts = places.flat_map(|place| view.domains().iter().map(move |&domain| Front { place, domain }));
    let occupied = fronts.filter(|&front| players.iter().any(|player| view.count(front, player) > 0));
    let described = occupied.map(|front| {
        json!({
            "front": front,
            "counts": players.iter().map(|player| view.count(front, player)).collect::<Value>(),
            "own": view.counters(front),
            "strength": view.strength(view.counters(front)),
            "enemy": view.enemy_estimate(front),
            "allied": view.allied_estimate(front),
            "turned_up": view.turned_up(front),
            "ground": view.ground(front),
            "win": view.worth(front, BoxResult::Win),
        })
    });
    let counters = view.side().counter_ids().map(|counter| view.face(counter));
    json!({
        "turn": view.line(),
        "coalition": view.coalition(),
        "enemies": view.enemies(),
        "points": players.iter().map(|player| view.points(player)).collect::<Vec<_>>(),
        "fronts": described.collect::<Value>(),
        "counters": counters.collect::<Vec<_>>(),
        "cards": view.cards().collect::<Vec<_>>(),
        "replacements": view.replacements(),
    })
}

pub(super) fn deploy(moves: &Moves) -> Value {
    let open = (0..moves.routes().len()).filter(|&route| !moves.allowed(route).is_empty());
    let routes = open.map(|index| {
        let route = moves.route(index);
        json!({ "route": index, "to": route.to, "steps": route.steps, "allowed": moves.allowed(index) })
    });
    json!({
        "type": "deploy",
        "from": moves.from(),
        "after_battle": moves.after_battle(),
        "shipped": moves.shipped(),
        "hand": moves.hand(),
        "routes": routes.collect::<Value>(),
    })
}

pub(super) fn question(question: &Question, suggested: u32) -> Value {
    let mut request = json!(question);
    request["type"] = json!("question");
    (request["least"], request["most"]) = (json!(question.answers().start()), json!(question.answers().end()));
    request["suggested"] = json!(suggested);
    request
}
