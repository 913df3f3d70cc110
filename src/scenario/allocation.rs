//! Which placements still let a side meet every limit by the end of set-up [5.2.2].
//!
//! This is a flow with lower and upper bounds. One complete legal set-up is kept as a witness; a counter may go
//! elsewhere exactly when others can make room, that is, when the residual graph has a path back to its place.

use super::{Column, CounterId, CounterSet, Force, Kind, Limit, MAX_COLUMNS, MAX_COUNTERS, Matrix, Side};

/// Combat counters flow into a column's combat node and on to its whole node, which the others enter directly.
type Node = usize;
const SINK: Node = 2 * MAX_COLUMNS;
/// For each node, the nodes that it can pass a counter on to, as bits.
type Graph = [u32; SINK + 1];

fn node(column: usize, combat: bool) -> Node {
    2 * column + usize::from(!combat)
}

fn next_towards_sink(from: Node) -> Node {
    if from.is_multiple_of(2) { from + 1 } else { SINK }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Allocation {
    width: usize,
    combat: CounterSet,
    unplaced: CounterSet,
    may_start: [CounterSet; MAX_COLUMNS],
    witness: [CounterSet; MAX_COLUMNS],
    /// The least and most that may flow on from each node.
    bounds: [(u8, u8); SINK],
}

impl Side {
    /// Whether a force's counters may stand in a column, other than afloat.
    pub fn may_stand(&self, force: &Force, matrix: &Matrix, column: Column) -> bool {
        matrix.bears(column, force.domain) && self.nations[force.nation].columns[column.index()]
    }

    /// The counters that set-up may put in a column, limits apart.
    pub fn may_start_in(&self, matrix: &Matrix, column: Column) -> CounterSet {
        self.counters_where(|force| {
            force.raised_by.is_none()
                && force.column.is_none_or(|fixed| fixed == column)
                && self.may_stand(force, matrix, column)
        })
    }

    pub fn counters_where(&self, wanted: impl Fn(&Force) -> bool) -> CounterSet {
        self.counter_ids().filter(|&counter| wanted(self.force_of(counter))).collect()
    }
}

impl Allocation {
    /// Finds a legal set-up, or a limit that can't be met along with the others. A counter with no legal column
    /// is left out.
    pub fn new(matrix: &Matrix, side: &Side) -> Result<Allocation, Limit> {
        let mut allocation = Allocation {
            width: matrix.width(),
            combat: side.counters_where(|force| force.kind == Kind::Combat),
            unplaced: CounterSet::EMPTY,
            may_start: Default::default(),
            witness: Default::default(),
            bounds: [(0, MAX_COUNTERS as u8); SINK],
        };
        for column in 0..matrix.width() {
            let welcome = side.may_start_in(matrix, Column::new(column));
            allocation.may_start[column] = welcome;
            allocation.witness[column] = welcome - allocation.unplaced;
            allocation.unplaced |= welcome;
        }
        let narrow = |count: usize| count.min(MAX_COUNTERS + 1) as u8;
        for limit in &side.limits {
            allocation.bounds[node(limit.column.index(), limit.combat_only)] =
                (narrow(limit.least), narrow(limit.most));
        }
        for limit in &side.limits {
            if limit.least > limit.most || !allocation.meet(node(limit.column.index(), limit.combat_only)) {
                return Err(*limit);
            }
        }
        Ok(allocation)
    }

    /// For each column, the unplaced counters that may go there next.
    pub fn openings(&self) -> [CounterSet; MAX_COLUMNS] {
        let mut reach = self.graph();
        for via in self.nodes() {
            // All nodes at once is quicker than only those in use.
            let onward = reach[via] | 1 << via;
            reach.iter_mut().for_each(|reach| *reach |= onward & (*reach >> via & 1).wrapping_neg());
            reach[via] = onward;
        }
        let mut openings = [CounterSet::EMPTY; MAX_COLUMNS];
        for (to, opening) in openings.iter_mut().enumerate().take(self.width) {
            for from in (0..2 * self.width).filter(|from| reach[2 * to + from % 2] >> from & 1 == 1) {
                *opening |= self.movable(from, to);
            }
        }
        openings
    }

    /// Puts a counter in a column for good, or returns false if some limit could then not be met.
    pub fn place(&mut self, counter: CounterId, column: Column) -> bool {
        let (one, to) = (CounterSet::of(counter), column.index());
        let from = (0..self.width).find(|&from| self.witness[from].meets(one & self.unplaced & self.may_start[to]));
        let Some(from) = from else { return false };
        let combat = self.combat.meets(one);
        if from != to && !self.pass_on(node(to, combat), node(from, combat)) {
            return false;
        }
        self.witness[from] -= one;
        self.witness[to] |= one;
        self.unplaced -= one;
        true
    }

    fn nodes(&self) -> impl Iterator<Item = Node> + use<> {
        (0..2 * self.width).chain([SINK])
    }

    fn flow(&self, from: Node) -> u8 {
        let there = self.witness[from / 2];
        (if from.is_multiple_of(2) { there & self.combat } else { there }).len() as u8
    }

    /// The unplaced counters that enter at this node and could be put in another column instead.
    fn movable(&self, from: Node, to: usize) -> CounterSet {
        let free = self.witness[from / 2] & self.unplaced & self.may_start[to];
        if from.is_multiple_of(2) { free & self.combat } else { free - self.combat }
    }

    fn graph(&self) -> Graph {
        let mut graph = [0; SINK + 1];
        for from in 0..2 * self.width {
            let (next, flow, (least, most)) = (next_towards_sink(from), self.flow(from), self.bounds[from]);
            graph[from] |= u32::from(flow < most) << next;
            graph[next] |= u32::from(flow > least) << from;
            for to in 0..self.width {
                graph[from] |= u32::from(!self.movable(from, to).is_empty()) << (2 * to + from % 2);
            }
        }
        graph
    }

    /// Rearranges the witness until one node's flow is within its bounds, spoiling no other.
    fn meet(&mut self, from: Node) -> bool {
        let ((least, most), next) = (self.bounds[from], next_towards_sink(from));
        while !(least..=most).contains(&self.flow(from)) {
            let (start, end) = if self.flow(from) > most { (from, next) } else { (next, from) };
            if !self.pass_on(start, end) {
                return false;
            }
        }
        true
    }

    /// Passes one counter's worth along a shortest path, if there is one.
    fn pass_on(&mut self, start: Node, end: Node) -> bool {
        let graph = self.graph();
        let mut came_from = [None; SINK + 1];
        came_from[start] = Some(start);
        let mut queue = arrayvec::ArrayVec::<Node, { SINK + 1 }>::from_iter([start]);
        let mut visited = 0;
        while let Some(&from) = queue.get(visited) {
            visited += 1;
            for to in self.nodes().filter(|to| graph[from] >> to & 1 == 1) {
                if came_from[to].is_none() {
                    came_from[to] = Some(from);
                    queue.push(to);
                }
            }
        }
        let mut to = end;
        while to != start {
            let Some(from) = came_from[to] else { return false };
            if from != SINK && to != SINK && from / 2 != to / 2 {
                let moved = self.movable(from, to / 2).iter().take(1).collect();
                self.witness[from / 2] -= moved;
                self.witness[to / 2] |= moved;
            }
            to = from;
        }
        true
    }
}
