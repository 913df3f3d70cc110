//! The event deck: the file's own cards, and the ready-made ones.

use super::{File, line, number, points, sides};
use crate::form::Node;
use crate::scenario::{Card, MAX_CARDS, MAX_COUNTERS, Matrix, Points, Victim};

/// A card, with what a reinforcement says of its counter.
#[derive(Clone, Copy)]
pub(super) struct Dealt {
    pub card: Card,
    pub figures: Option<u32>,
    pub quality: Option<f64>,
}

/// Cards that name no turn, column or size, and so suit any scenario, with the copies of each in one pack.
const READY_PACK: [(Card, usize); 13] = [
    (Card::Spy, 4),
    (Card::Disaster { victim: Victim::Enemy, percent: 10 }, 2),
    (Card::Disaster { victim: Victim::Drawer, percent: 10 }, 1),
    (Card::Disaster { victim: Victim::Both, percent: 10 }, 1),
    (Card::Supply { column: None, counters: 3, percent: 10 }, 2),
    (Card::Reinforcement { turn: None, phony: false }, 1),
    (Card::Reinforcement { turn: None, phony: true }, 2),
    (Card::Detachment { column: None, phony: false }, 1),
    (Card::Detachment { column: None, phony: true }, 1),
    (Card::Morale { column: None, levels: 1 }, 2),
    (Card::Morale { column: None, levels: -1 }, 2),
    (Card::Spirits, 3),
    (Card::SecretPoints { points: Points::whole(1) }, 2),
];

pub(super) fn deck(file: File, matrix: &Matrix) -> Vec<Dealt> {
    if !file.plays("events") {
        return Vec::new();
    }
    let copies = |card: &Node| vec![own_card(file, card); card["count"].count()];
    let mut deck: Vec<Dealt> = file.0["cards"].values().flat_map(copies).collect();
    if file.plays("ready_deck") {
        add_ready_cards(&mut deck, file, matrix);
    }
    deck
}

/// Adds enough packs to last the campaign, less any reinforcements that the largest army has no room for.
fn add_ready_cards(deck: &mut Vec<Dealt>, file: File, matrix: &Matrix) {
    let raises = |card: &Card| matches!(card, Card::Reinforcement { .. });
    let largest = file.players().map(|player| sides::side(file, player, matrix, deck).counters.len()).max();
    let mut room = MAX_COUNTERS.saturating_sub(largest.unwrap_or(0));
    let pack: Vec<Card> = READY_PACK.iter().flat_map(|&(card, copies)| vec![card; copies]).collect();
    let wanted = deck.len() + matrix.turns * file.players().count();
    while deck.len() < wanted && deck.len() + pack.len() <= MAX_CARDS {
        for &card in &pack {
            if !raises(&card) || room > 0 {
                room -= usize::from(raises(&card));
                deck.push(Dealt { card, figures: None, quality: None });
            }
        }
    }
}

fn own_card(file: File, written: &Node) -> Dealt {
    let column = file.column(&written["column"]);
    let (percent, phony) = (written["percent"].count() as u32, written["phony"].is_on());
    let victim = match written["victim"].text() {
        Some("drawer") => Victim::Drawer,
        Some("both") => Victim::Both,
        _ => Victim::Enemy,
    };
    let card = match written["kind"].text().unwrap_or_default() {
        "spy" => Card::Spy,
        "disaster" => Card::Disaster { victim, percent },
        "supply" => Card::Supply { column, counters: written["counters"].count() as u32, percent },
        "reinforcement" => Card::Reinforcement { turn: line(&written["turn"]), phony },
        "detachment" => Card::Detachment { column, phony },
        "morale" => Card::Morale { column, levels: number(&written["levels"]) as i32 },
        "spirits" => Card::Spirits,
        _ => Card::SecretPoints { points: points(&written["points"]) },
    };
    Dealt {
        card,
        figures: written["figures"].whole().map(|figures| figures as u32),
        quality: written["quality"].number(),
    }
}
