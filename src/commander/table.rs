//! Commanders seated round a game.

use super::Commander;
use super::random::Random;
use crate::dice::Dice;
use crate::game::{Attention, Foul, Front, Game, Moves, Order, Question, Seats, View};
use crate::scenario::{Line, Player};
use std::any::Any;

pub(crate) struct Table {
    /// By player.
    commanders: Vec<Box<dyn Commander>>,
    all_random: bool,
}

impl Table {
    pub fn new(commanders: Vec<Box<dyn Commander>>) -> Self {
        Table { all_random: commanders.iter().all(|commander| (&**commander as &dyn Any).is::<Random>()), commanders }
    }

    /// Plays to the end, from wherever the game stands.
    pub fn play(&mut self, game: &mut Game) -> Result<(), Foul> {
        self.play_on(game, None)
    }

    /// Plays until this turn is about to begin, or the campaign is over.
    pub fn play_until(&mut self, game: &mut Game, turn: Line) -> Result<(), Foul> {
        self.play_on(game, Some(turn))
    }

    /// Plays to the end, and shows `watch` the game as each turn is about to begin, and when it is over.
    pub fn play_watched<'a>(&mut self, game: &mut Game<'a>, mut watch: impl FnMut(&mut Game<'a>)) -> Result<(), Foul> {
        self.take_command(game)?;
        for turn in (0..).map(Line::new) {
            game.play(self, Some(turn))?;
            watch(game);
            if game.is_over() {
                break;
            }
        }
        Ok(())
    }

    fn play_on(&mut self, game: &mut Game, until: Option<Line>) -> Result<(), Foul> {
        // A call through the trait object would cost more than all that `Random` does, so it is called directly.
        if self.all_random {
            return game.play_quickly(&mut Everyone(Random), until);
        }
        self.take_command(game)?;
        game.play_quickly(self, until)
    }

    pub fn take_command(&mut self, game: &Game) -> Result<(), Foul> {
        for (index, commander) in self.commanders.iter_mut().enumerate() {
            let player = Player::new(index);
            commander.begin(&game.view(player), &mut game.planning_dice(player))?;
        }
        Ok(())
    }
}

impl Seats for Table {
    #[inline]
    fn attention(&self, player: Player) -> Attention {
        self.commanders[player.index()].attention()
    }

    #[inline]
    fn deploy(&mut self, view: &View, moves: &mut Moves, dice: &mut Dice) -> Result<(), Foul> {
        self.commanders[view.player().index()].deploy(view, moves, dice)
    }

    #[inline]
    fn order(&mut self, view: &View, front: Front, dice: &mut Dice) -> Result<Order, Foul> {
        self.commanders[view.player().index()].order(view, front, dice)
    }

    #[inline]
    fn answer(&mut self, view: &View, question: &Question, dice: &mut Dice) -> Result<u32, Foul> {
        self.commanders[view.player().index()].answer(view, question, dice)
    }
}

/// One commander in every seat.
struct Everyone<C>(C);

impl<C: Commander> Seats for Everyone<C> {
    #[inline(always)]
    fn attention(&self, _player: Player) -> Attention {
        self.0.attention()
    }

    #[inline(always)]
    fn deploy(&mut self, view: &View, moves: &mut Moves, dice: &mut Dice) -> Result<(), Foul> {
        self.0.deploy(view, moves, dice)
    }

    #[inline(always)]
    fn order(&mut self, view: &View, front: Front, dice: &mut Dice) -> Result<Order, Foul> {
        self.0.order(view, front, dice)
    }

    fn answer(&mut self, view: &View, question: &Question, dice: &mut Dice) -> Result<u32, Foul> {
        self.0.answer(view, question, dice)
    }
}
