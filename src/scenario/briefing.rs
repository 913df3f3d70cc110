//! The scenario as one player may know it.

// Each field is picked by name, so that a secret added to the scenario can't slip in.

pub use super::model::{ForcedMarch, Surface};
use super::{Column, Domain, Kind, Line, Player, Points, Scenario};
use crate::battle::Pools;
use serde::Serialize;

/// What a player is told before set-up.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Briefing {
    /// The scenario's title.
    pub name: String,
    /// How many lines the matrix has.
    pub turns: usize,
    /// By [`Column::index`].
    pub columns: Vec<Theatre>,
    /// The columns in resolving order.
    pub order: Vec<Column>,
    /// The key modifiers, by line and then column.
    pub key_boxes: Vec<Vec<i32>>,
    /// As [`View::target`](crate::View::target).
    pub target: Points,
    /// As [`View::margin`](crate::View::margin).
    pub margin: Points,
    /// The battle model's name, or `own` for one that a program has put in its place.
    pub battle_model: String,
    /// The rules in force.
    pub rules: Rules,
    /// The kinds of ground. Events say where they lie.
    pub battlefields: Vec<Field>,
    /// By [`Player::index`].
    pub sides: Vec<Side>,
}

/// A column.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Theatre {
    /// Its name.
    pub name: String,
    /// Who may be in it.
    pub surface: Surface,
}

/// The rules that a player must know in order to plan.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rules {
    /// Whether a stack with no troops scores for an unopposed box.
    pub phonies_score: bool,
    /// The share of a battle's losses that each step of rest brings back.
    pub recovery: f64,
    /// Who may force a march, if anyone.
    pub forced_march: Option<ForcedMarch>,
    /// What a pursuit's toll is divided by, if there is pursuit.
    pub pursuit_divisor: Option<u32>,
    /// Whether scouts turn counters up.
    pub scouting: bool,
    /// Whether troops afloat share their fleet's losses.
    pub sinking: bool,
    /// What a change of coalition costs, with three or more sides.
    pub switch_cost: Option<Points>,
}

/// A kind of battlefield.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Field {
    /// Its key in the file.
    pub key: String,
    /// What it multiplies power by, by [`Player::index`].
    pub favour: Vec<f64>,
    /// What it multiplies losses by.
    pub losses: f64,
    /// Whose fortress it is.
    pub fortress: Option<Player>,
}

/// One player's army.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Side {
    /// Its key in the file.
    pub key: String,
    /// Its name.
    pub name: String,
    /// 1 is the highest.
    pub rank: usize,
    /// The lines that it takes to cross each gap between columns.
    pub shift: Vec<usize>,
    /// How many counters it starts with.
    pub counters: usize,
    /// How many figures.
    pub figures: u64,
    /// By [`Face::force`](crate::Face::force). `None` for another player's secret army.
    pub forces: Option<Vec<Force>>,
}

/// Counters that start alike.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Force {
    /// Its key in the file.
    pub key: String,
    /// What is on their faces.
    pub kind: Kind,
    /// What is on their backs.
    pub domain: Domain,
    /// How many there are.
    pub count: usize,
    /// In each.
    pub figures: Pools,
    /// What each figure is worth.
    pub quality: f64,
    /// The scouting value of each.
    pub scouts: u32,
    /// Whether they lose nothing by a forced march.
    pub fast: bool,
    /// The line that they are set up on; `None` if a card raises them.
    pub arrives: Option<Line>,
}

impl Scenario {
    pub(crate) fn briefing(&self, seat: Player) -> Briefing {
        let Scenario { matrix, victory, rules, .. } = self;
        let theatre = |column: &super::Theatre| Theatre { name: column.name.clone(), surface: column.surface };
        let field = |field: &super::Field| Field {
            key: field.key.clone(),
            favour: field.favour.clone(),
            losses: field.losses,
            fortress: field.fortress,
        };
        Briefing {
            name: self.name.clone(),
            turns: matrix.turns,
            columns: matrix.columns.iter().map(theatre).collect(),
            order: matrix.order.clone(),
            key_boxes: matrix.key_boxes.chunks(matrix.width()).map(Vec::from).collect(),
            target: victory.target,
            margin: victory.margin,
            battle_model: self.model_name.clone(),
            rules: Rules {
                phonies_score: rules.phonies_score,
                recovery: rules.recovery.share(),
                forced_march: rules.forced_march,
                pursuit_divisor: rules.pursuit.map(|pursuit| pursuit.divisor),
                scouting: rules.scouting,
                sinking: rules.sinking,
                switch_cost: rules.diplomacy.map(|diplomacy| diplomacy.switch_cost),
            },
            battlefields: self.terrain.iter().flat_map(|terrain| &terrain.fields).map(field).collect(),
            sides: self.players().map(|player| side(self.side(player), player == seat)).collect(),
        }
    }
}

fn side(side: &super::Side, own: bool) -> Side {
    Side {
        key: side.key.clone(),
        name: side.name.clone(),
        rank: side.rank + 1,
        shift: side.nations[0].shift.clone(),
        counters: side.starting().count(),
        figures: side.starting_figures(),
        forces: (own || !side.secret_army).then(|| side.forces.iter().map(force).collect()),
    }
}

fn force(force: &super::Force) -> Force {
    Force {
        key: force.key.clone(),
        kind: force.kind,
        domain: force.domain,
        count: force.count,
        figures: force.figures,
        quality: force.quality,
        scouts: force.scouts,
        fast: force.fast,
        arrives: force.raised_by.is_none().then_some(force.arrives),
    }
}
