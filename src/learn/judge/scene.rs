//! What the judge is told of the true state as a turn begins.

use super::situation::Situation;
use crate::commander::trained::Briefing;
use crate::commander::trained::grades::{Race, Unit, whole};
use crate::game::{Front, Game, HORIZON, Sight, with_sight};
use crate::scenario::{Column, Domain, MAX_COLUMNS, Place, Player, PlayerSet};

/// How many there are to pick from. Those for the board come first, then those for the points, then the swings.
pub(super) const TERMS: usize = 2048;
const POINTS_TERMS: usize = 1700;
const SWING_TERMS: usize = TERMS - 16;
const KNOTS: usize = 13;
/// Bands of the lines likely to be played after this one.
const TIME: &[i32] = &[0, 1, 2, 3, 4, 6];
/// Leads in half points: that over nobody, and the allowance that makes one over an ally as safe as one over an enemy.
const UNRIVALLED: i32 = 40;
const ALLY_ALLOWANCE: i32 = 8;

/// One of the judge's rows, and how much of it.
#[derive(Clone, Copy)]
pub(super) struct Term {
    index: u32,
    pub share: f32,
}

impl Term {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.index as usize % TERMS
    }
}

#[derive(Clone, Default)]
pub(in crate::learn) struct Scene {
    pub(super) board: Vec<Term>,
    pub(super) points: Vec<Term>,
    /// Only for a judge with a network.
    pub(super) situation: Situation,
    lead: i32,
}

/// Which of so many bands a quantity falls in, and how many there are.
type Grade = (usize, usize);

#[inline(always)]
fn graded(value: i32, edges: &[i32]) -> Grade {
    (edges.iter().map(|&edge| usize::from(value >= edge)).sum(), edges.len() + 1)
}

#[inline(always)]
fn counted(count: usize, bands: usize) -> Grade {
    (count.min(bands - 1), bands)
}

/// Lays tables out one after another.
struct Layout(usize);

impl Layout {
    /// The first of `rows` for this combination of grades.
    #[inline(always)]
    fn find<const N: usize>(&mut self, grades: [Grade; N], rows: usize) -> u32 {
        let (index, size) = grades.into_iter().fold((0, 1), |(index, size), (band, of)| (index * of + band, size * of));
        self.0 += size * rows;
        (self.0 - (size - index) * rows) as u32
    }

    #[inline(always)]
    fn cell<const N: usize>(&mut self, grades: [Grade; N]) -> Term {
        Term { index: self.find(grades, 1), share: 1.0 }
    }

    /// A curve for each combination of grades, straight between whole numbers from -6 to 6.
    #[inline(always)]
    fn curve<const N: usize>(&mut self, grades: [Grade; N], at: f32) -> [Term; 2] {
        let along = (at + 6.0).clamp(0.0, 11.999);
        let (index, past) = (self.find(grades, KNOTS) + whole(along) as u32, along - whole(along) as f32);
        [Term { index, share: 1.0 - past }, Term { index: index + 1, share: past }]
    }
}

/// One column. Each pair is the player's coalition, then the other.
#[derive(Clone, Copy, Default)]
struct Theatre {
    now: [f32; 2],
    soon: [f32; 2],
    seems: [f32; 2],
    /// Whether it is on this line, and whether more of it come on the next, as bits.
    present: usize,
}

/// Half doublings.
#[inline(always)]
fn edge([own, enemy]: [f32; 2], unit: Unit) -> f32 {
    let ratio = (own + 0.05 * unit.strength) / (enemy + 0.05 * unit.strength);
    (ratio.to_bits() as i32 - 1f32.to_bits() as i32) as f32 / (1 << 22) as f32
}

/// One strength against another, in five bands. A little of the unit on each side keeps empty boxes finite.
#[inline(always)]
fn odds(own: f32, enemy: f32, unit: f32) -> Grade {
    let ratio = (own + 0.02 * unit) / (enemy + 0.02 * unit);
    ([0.5, 0.8125, 1.25, 1.875].iter().map(|&edge| usize::from(ratio >= edge)).sum(), 5)
}

impl Scene {
    pub(super) fn observe(&mut self, game: &Game, player: Player, briefing: &Briefing) {
        let view = game.view(player);
        let enemy = view.enemies().first().map(|enemy| game.view(enemy));
        with_sight!(view, |sight| self.take_in(game, sight, enemy.map(|enemy| sight.alike(enemy)), briefing));
    }

    /// The same for the network, in a game of two sides.
    pub(super) fn observe_situation(&mut self, game: &Game, player: Player, briefing: &Briefing) {
        let (view, situation) = (game.view(player), &mut self.situation);
        with_sight!(view, |sight| situation.observe([sight, sight.alike(game.view(sight.rival()))], briefing));
    }

    /// A player must come ahead of its allies as well as its enemies, and secret points often settle that. These terms
    /// use the same rows as those for the points of two sides.
    fn rank_among_many(&mut self, game: &Game, player: Player) {
        let points = |player: Player| {
            let view = game.view(player);
            view.cards().fold(view.points(player), |sum, card| sum + card.secret_points()).halves()
        };
        let (view, own) = (game.view(player), points(player));
        let lead_over = |others: PlayerSet| others.iter().map(|other| own - points(other)).min();
        let [allies, enemies] = [view.allies(), view.enemies()].map(|others| lead_over(others).unwrap_or(UNRIVALLED));
        let (mut layout, lines) = (Layout(POINTS_TERMS), view.turns() - 1 - view.line().index());
        let [a, b] = layout.curve([graded(lines as i32, TIME)], allies as f32 * 0.5);
        let [c, d] = layout.curve([counted(lines, 12)], enemies as f32 * 0.75 / view.columns() as f32);
        let both = layout.cell([allies, enemies].map(|lead| graded(lead, &[-7, -3, 0, 1, 4, 8])));
        self.points.clear();
        self.points.extend_from_slice(&[a, b, c, d, both]);
        self.lead = enemies.min(allies + ALLY_ALLOWANCE);
    }

    /// The term for the points that changed hands between this scene and another.
    #[inline(always)]
    pub(super) fn swing_to(&self, next: &Scene) -> Term {
        Term { index: SWING_TERMS as u32 + ((next.lead - self.lead) / 2 + 7).clamp(0, 14) as u32, share: 1.0 }
    }

    #[inline(always)]
    fn take_in<const PLAIN: bool>(
        &mut self,
        game: &Game,
        sight: Sight<PLAIN>,
        enemy: Option<Sight<PLAIN>>,
        briefing: &Briefing,
    ) {
        let (race, line) = (Race::of(sight), sight.line().index());
        let time = graded(race.lines, TIME);
        self.board.clear();
        for &domain in sight.domains() {
            let mut theatres = [Theatre::default(); MAX_COLUMNS];
            let theatres = &mut theatres[..sight.columns()];
            for (side, sight) in [Some(sight), enemy].into_iter().enumerate() {
                if let Some(sight) = sight {
                    survey(sight, side, domain, theatres);
                }
            }
            self.describe(theatres, time, briefing.units[domain as usize], line, briefing);
        }
        if sight.players() > 2 {
            return self.rank_among_many(game, sight.player());
        }
        let (mut layout, lead) = (Layout(POINTS_TERMS), race.lead as f32 * 0.75 / sight.columns() as i32 as f32);
        let needs = [0, 1].map(|side| graded(race.needs[side], &[3, 5, 7, 9, 13, 17]));
        let [a, b] = layout.curve([time], lead);
        let [c, d] = layout.curve([counted(sight.turns() - 1 - line, 12)], lead);
        self.points.clear();
        self.points.extend_from_slice(&[a, b, c, d, layout.cell(needs)]);
        debug_assert!(layout.0 <= SWING_TERMS);
        self.lead = race.lead;
    }

    #[inline(always)]
    fn describe(&mut self, theatres: &[Theatre], time: Grade, unit: Unit, line: usize, briefing: &Briefing) {
        let (mut edges, mut totals) = ([f32::MIN; MAX_COLUMNS], [0.0; 2]);
        for (theatre, slot) in theatres.iter().zip(&mut edges) {
            *slot = edge(theatre.soon, unit);
            totals = [totals[0] + theatre.soon[0], totals[1] + theatre.soon[1]];
        }
        let mut layout = Layout(0);
        self.board.extend_from_slice(&layout.curve([time], 3.0 * edge(totals, unit)));
        for (column, theatre) in theatres.iter().enumerate() {
            let better = edges.iter().filter(|&&other| other > edges[column]).count() as u32;
            let rank = counted((3 * (2 * better + 1) / (2 * theatres.len() as u32)) as usize, 3);
            let Theatre { soon, seems, .. } = *theatre;
            let ratio = odds(soon[0], soon[1], unit.strength);
            let [own_guise, enemy_guise] = [0, 1].map(|side| odds(seems[side], soon[side], 8.0 * unit.strength));
            let mut layout = Layout(layout.0);
            let [a, b] = layout.curve([time], edge(theatre.now, unit));
            let [c, d] = layout.curve([time, rank], edges[column]);
            let cells = [
                layout.cell([time, counted(theatre.present, 16)]),
                layout.cell([time, ratio, own_guise]),
                layout.cell([time, ratio, enemy_guise]),
                layout.cell([graded(briefing.locale(Place::new(line, column)).prize, &[-1, 0, 1, 2]), ratio]),
                layout.cell([counted(column, 6), counted(line, 12), ratio]),
            ];
            self.board.extend_from_slice(&[a, b, c, d, cells[0], cells[1], cells[2], cells[3], cells[4]]);
            debug_assert!(layout.0 <= POINTS_TERMS);
        }
    }
}

/// Each coalition is as one of its own players sees it, which is the truth unless it has allies.
#[inline(always)]
fn survey<const PLAIN: bool>(sight: Sight<PLAIN>, side: usize, domain: Domain, theatres: &mut [Theatre]) {
    for (first, theatres) in (0..).step_by(3).zip(theatres.chunks_mut(3)) {
        let now = sight.panorama(Column::new(first), domain, 0);
        let soon = sight.panorama(Column::new(first), domain, HORIZON);
        for (lane, theatre) in theatres.iter_mut().enumerate() {
            theatre.now[side] = now.own.as_array()[lane];
            theatre.soon[side] = soon.own.as_array()[lane];
            theatre.seems[side] = soon.apparent.as_array()[lane];
            let [relieved, _] = sight.company(Front { place: Place::new(sight.line().index(), first + lane), domain });
            theatre.present |= (usize::from(!now.counters[lane].is_empty()) | usize::from(relieved) << 1) << (2 * side);
        }
    }
}
