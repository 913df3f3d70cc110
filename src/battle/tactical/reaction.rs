//! Don Bailey's STURM, as Wally Simon tells it (PW Review, July 2002): whatever happens to a unit, it draws a card to
//! see what it does about it.

use super::deck::Deck;
use super::field::{Field, Layout, Piece, Pieces, Sighting, tell};
use super::fire::Fire;
use super::{Scale, System, Usual, Victory};
use crate::battle::parameters::Reader;

#[derive(Clone, Copy)]
enum Card {
    Fire,
    FallBack,
    Hold,
}

#[derive(Clone, Copy)]
enum Trigger {
    FiredOn,
    Approached,
    FriendFellBack,
    Assaulted,
}

pub(in crate::battle) struct Reaction {
    deck: Deck<Card, 3>,
    unit_hits: u32,
    dash: f64,
    assault_hits: u32,
    fire: Fire,
    layout: Layout,
}

impl System for Reaction {
    const USUAL: Usual = Usual {
        units: "units",
        scale: Scale { unit_figures: 60.0, fewest_units: 5, most_units: 10, edge_weight: 0.75 },
        bounds: 6,
        victory: Victory::USUAL,
        needs_defender: false,
    };

    fn read(reader: &mut Reader) -> Self {
        let deck = [
            (Card::Fire, reader.whole("fire_cards", 5, 0..=50, "The reaction cards that say fire")),
            (Card::FallBack, reader.whole("fall_back_cards", 2, 0..=50, "The reaction cards that say fall back")),
            (Card::Hold, reader.whole("hold_cards", 3, 0..=50, "The reaction cards that say hold")),
        ];
        if deck[1].1 + deck[2].1 == 0 {
            reader.fault("hold_cards", "no card would end a firefight", "raise `hold_cards` or `fall_back_cards`");
        }
        Reaction {
            deck: Deck::new(deck),
            unit_hits: reader.whole("unit_hits", 6, 1..=100, "The hits that destroy a unit"),
            dash: reader.share("dash", 0.4, "The chance that a unit with a target presses on instead of firing"),
            assault_hits: reader.whole("assault_hits", 2, 0..=100, "The hits for losing an assault"),
            fire: Fire::read(reader, 2, 0.3, 0.15),
            layout: Layout::read(reader),
        }
    }

    fn play(&self, field: &mut Field) {
        field.deploy(self.layout, |_| self.unit_hits);
        let mut game = Game { rules: self, field, deck: self.deck };
        while game.field.next_bound() {
            for flag in game.field.toss() {
                game.field.map.army(flag).iter().for_each(|piece| game.act(piece));
            }
        }
    }
}

struct Game<'a, 'f> {
    rules: &'a Reaction,
    field: &'a mut Field<'f>,
    deck: Deck<Card, 3>,
}

impl Game<'_, '_> {
    /// A unit's own move: it fires, approaches or assaults, and the enemy reacts.
    fn act(&mut self, piece: Piece) {
        if !self.field.map.stands(piece) {
            return;
        }
        let range = self.rules.fire.range;
        let mut target = self.field.target(piece, range);
        let moves = target.is_none_or(|target| target.range > 0 && self.field.dice.chance(self.rules.dash));
        let moved = moves && self.field.advance(piece);
        if moved {
            target = self.field.target(piece, range);
        }
        match target {
            Some(Sighting { piece: enemy, range: 0 }) => self.assault(piece, enemy),
            Some(target) if moved => self.react(target.piece, piece, Trigger::Approached),
            Some(target) => {
                self.shoot(piece, target);
                self.react(target.piece, piece, Trigger::FiredOn);
            }
            None => {}
        }
    }

    fn shoot(&mut self, piece: Piece, target: Sighting) {
        let hit = self.rules.fire.hits(self.field, piece, target);
        tell!(self.field, "  {piece} fires at {} and {}.", target.piece, if hit { "hits" } else { "misses" });
        self.field.hurt(target.piece, hit.into());
    }

    /// It comes to blows only if both are still there when the reactions are over.
    fn assault(&mut self, piece: Piece, enemy: Piece) {
        self.react(enemy, piece, Trigger::Assaulted);
        let map = &self.field.map;
        if map.stands(piece) && map.stands(enemy) && map.cell(piece) == map.cell(enemy) {
            let (winner, loser) = self.rules.fire.melee(self.field, [piece, enemy], [1.0; 2]);
            tell!(self.field, "  {winner} beats {loser} hand to hand.");
            let watching = self.field.map.beside(loser);
            self.field.hurt(loser, self.rules.assault_hits);
            self.field.fall_back(loser);
            self.alarm(watching);
        }
    }

    /// A unit reacts to an enemy, and then anyone who saw a friend fall back does.
    fn react(&mut self, piece: Piece, enemy: Piece, trigger: Trigger) {
        let watching = self.firefight(piece, Some(enemy), trigger);
        self.alarm(watching);
    }

    /// Panic can spread, but each unit sees a friend fall back only once in one chain of reactions.
    fn alarm(&mut self, mut watching: Pieces) {
        let mut alarmed = watching;
        // Both armies may be watching, so neither may always go first.
        while let Some(piece) = watching.draw(self.field.dice) {
            let more = self.firefight(piece, None, Trigger::FriendFellBack) - alarmed;
            watching |= more;
            alarmed |= more;
        }
    }

    /// Fire makes its target draw in turn, until a card ends it. Returns those who saw a friend fall back.
    fn firefight(&mut self, mut piece: Piece, mut enemy: Option<Piece>, mut trigger: Trigger) -> Pieces {
        while self.field.map.stands(piece) {
            let card = self.deck.draw(self.field.dice);
            let cause = ["is fired on", "sees the enemy approach", "sees a friend fall back", "is assaulted"];
            let answer = ["fire", "fall back", "hold"][card as usize];
            tell!(self.field, "  {piece} {} and draws: {answer}.", cause[trigger as usize]);
            let target = match (card, enemy) {
                (Card::Fire, Some(enemy)) => self.field.target_for_choice(piece, enemy, self.rules.fire.range),
                (Card::Fire, None) => self.field.target(piece, self.rules.fire.range),
                (Card::Hold, _) => None,
                (Card::FallBack, _) => {
                    let watching = self.field.map.beside(piece);
                    self.field.fall_back(piece);
                    return watching;
                }
            };
            let Some(target) = target else { break };
            self.shoot(piece, target);
            (piece, enemy, trigger) = (target.piece, Some(piece), Trigger::FiredOn);
        }
        Pieces::NONE
    }
}

#[cfg(test)]
mod tests {
    use super::super::staging::{A1, Stage, face_off, system};
    use super::*;

    /// What happens when A1 acts, this far from B's units.
    fn scene(typed: &str, units: [u32; 2], range: u32) -> Stage {
        let (rules, mut stage) = (system::<Reaction>(typed), Stage::new(units));
        let mut field = stage.field(rules.unit_hits);
        face_off(&mut field, range);
        Game { rules: &rules, field: &mut field, deck: rules.deck }.act(A1);
        stage
    }

    #[test]
    fn a_unit_reacts_to_fire_to_an_approach_and_to_an_assault() {
        let holding = "fire_cards = 0\nfall_back_cards = 0";
        assert_eq!(scene(&format!("{holding}\ndash = 0"), [1, 1], 2).told("B1 is fired on"), 1);
        assert_eq!(scene(holding, [1, 1], 3).told("B1 sees the enemy approach"), 1);
        let assault = scene(&format!("{holding}\ndash = 1"), [1, 1], 1);
        assert_eq!((assault.told("B1 is assaulted"), assault.told("hand to hand")), (1, 1));
    }

    #[test]
    fn each_friend_reacts_once_to_a_unit_falling_back() {
        let stage = scene("fire_cards = 0\nhold_cards = 0\ndash = 0", [1, 4], 2);
        assert_eq!((stage.told("sees a friend fall back"), stage.told("falls back to")), (3, 4));
    }

    #[test]
    fn a_firefight_goes_to_and_fro_until_a_card_ends_it() {
        let stage = scene("fire_cards = 50\nfall_back_cards = 0\nhold_cards = 1\ndash = 0\nhit_chance = 0", [1, 1], 2);
        let firers = stage.story.iter().filter(|line| line.contains("fires at")).map(|line| &line[2..4]);
        assert!(firers.zip(["A1", "B1"].iter().cycle()).all(|(firer, expected)| firer == *expected));
        assert!(stage.told("draws: fire") > 2 && stage.told("fires at") == stage.told("draws: fire") + 1);
        assert!(stage.story.last().unwrap().ends_with("draws: hold."));
    }
}
