//! The Manhattan distance heuristic with linear conflicts. It needs no pattern database, so it
//! serves easy positions and boards of any size.
//!
//! When pushes are counted, it instead bounds the vertical and the horizontal pushes separately,
//! each from the Manhattan distance along its axis, and uses the fact that they alternate.

use slide_model::{Cell, Direction};

use crate::tiles::ida::canonical::{CanonicalBoard, Problem};
use crate::tiles::ida::node_counter::{Interruption, NodeCounter};
use crate::tiles::ida::tree::SearchTree;
use crate::tiles::pdb::CostModel;

/// A node here costs several times as much as one with pattern databases, so it counts as this many.
const NODE_WEIGHT: u64 = 8;

pub struct ManhattanTree {
    start: State,
}

/// A node is stored as the moves that lead to it, which take less room than a large board.
#[derive(Clone)]
pub struct Path {
    moves: Vec<(Direction, usize)>,
    moves_left: u32,
    is_goal: bool,
}

impl ManhattanTree {
    pub fn new(problem: &Problem) -> Self {
        let board = problem.board;
        let homes = problem.tiles.iter().map(|&home| board.size.cell(home.into())).collect();
        let conflicts = [board.size.rows, board.size.columns].map(|lines| vec![0; lines as usize]);
        let gap = board.size.cell(problem.gap);
        let mut start = State {
            board,
            homes,
            gap,
            distances: [0; 2],
            conflicts,
            conflict_total: 0,
            tails: Vec::new(),
        };
        for (cell, home) in board.size.cells().zip(&start.homes).filter(|&(cell, _)| cell != gap) {
            (0..2).for_each(|axis| {
                start.distances[axis] +=
                    u32::from(coordinate(cell, axis).abs_diff(coordinate(*home, axis)));
            });
        }
        (0..board.size.rows).for_each(|row| start.count_linear_conflicts(0, row));
        (0..board.size.columns).for_each(|column| start.count_linear_conflicts(1, column));
        Self { start }
    }

    fn state_at(&self, path: &Path) -> State {
        let mut state = self.start.clone();
        for &(direction, new_gap) in &path.moves {
            while state.gap != state.board.size.cell(new_gap) {
                state.step(direction);
            }
        }
        state
    }
}

impl SearchTree for ManhattanTree {
    type Node = Path;

    fn start_heuristic(&self) -> u32 {
        self.start.heuristic(None)
    }

    fn root(&self, moves: u32) -> Path {
        Path { moves: Vec::new(), moves_left: moves, is_goal: self.start.is_solved() }
    }

    fn gap(&self, path: &Path) -> usize {
        path.moves
            .last()
            .map_or(self.start.board.size.index(self.start.gap), |&(_, new_gap)| new_gap)
    }

    fn is_goal(&self, path: &Path) -> bool {
        path.is_goal
    }

    fn children(&self, path: &Path) -> Vec<Path> {
        let mut children = Vec::new();
        let last = path.moves.last().map(|&(direction, _)| direction);
        let (mut state, mut cursor) = (self.state_at(path), MoveCursor::after(last));
        while let Some(direction) = state.next_child(&mut cursor, path.moves_left) {
            let moves =
                [&path.moves[..], &[(direction, state.board.size.index(state.gap))]].concat();
            children.push(Path {
                moves,
                moves_left: path.moves_left - 1,
                is_goal: state.is_solved(),
            });
        }
        children
    }

    fn reaches_goal(&self, path: &Path, counter: &mut NodeCounter) -> Result<bool, Interruption> {
        self.state_at(path).search(
            path.moves.last().map(|&(direction, _)| direction),
            path.moves_left,
            counter,
        )
    }
}

/// How far the search has got through the moves from one node.
#[derive(Clone, Copy)]
struct MoveCursor {
    /// The direction of the move that led to the node.
    last: Option<Direction>,
    /// How many of [`Direction::ALL`] have been tried in full.
    directions_done: u8,
    /// How many steps the gap has taken in the current direction.
    steps: u16,
}

impl MoveCursor {
    fn after(last: Option<Direction>) -> Self {
        Self { last, directions_done: 0, steps: 0 }
    }
}

/// The row for axis 0, and the column for axis 1.
fn coordinate(cell: Cell, axis: usize) -> i16 {
    if axis == 0 { cell.row } else { cell.column }
}

/// A position, with the terms of the heuristic, which are updated at each step.
#[derive(Clone)]
struct State {
    board: CanonicalBoard,
    homes: Vec<Cell>,
    gap: Cell,
    /// The total Manhattan distance of the tiles from their homes, in rows and in columns.
    distances: [u32; 2],
    /// The linear conflicts of each row and each column: how many of the tiles that belong in it
    /// must leave it to let others pass.
    conflicts: [Vec<u32>; 2],
    conflict_total: u32,
    /// Scratch space for finding a longest increasing subsequence.
    tails: Vec<i16>,
}

impl State {
    fn is_solved(&self) -> bool {
        self.distances == [0; 2]
    }

    /// The admissible heuristic. `last` is the direction of the move that led here.
    fn heuristic(&self, last: Option<Direction>) -> u32 {
        if self.board.costs == CostModel::Steps {
            return self.distances[0] + self.distances[1] + 2 * self.conflict_total;
        }
        let vertical = self.distances[0].div_ceil(self.board.size.rows as u32 - 1);
        let horizontal = self.distances[1].div_ceil(self.board.size.columns as u32 - 1);
        let alternating = |first: u32, second: u32| (2 * first).saturating_sub(1).max(2 * second);
        match last.map(Direction::is_horizontal) {
            Some(true) => alternating(vertical, horizontal),
            Some(false) => alternating(horizontal, vertical),
            None => alternating(vertical, horizontal).min(alternating(horizontal, vertical)),
        }
    }

    /// Depth-first search for the goal. It keeps its own stack, because on a large board the bound
    /// can be hundreds of thousands of moves.
    fn search(
        &mut self,
        last: Option<Direction>,
        mut moves_left: u32,
        counter: &mut NodeCounter,
    ) -> Result<bool, Interruption> {
        let (mut cursor, mut ancestors) = (MoveCursor::after(last), Vec::new());
        loop {
            counter.add(NODE_WEIGHT)?;
            if self.is_solved() {
                return Ok(true);
            }
            let direction = loop {
                if let Some(direction) = self.next_child(&mut cursor, moves_left) {
                    break direction;
                }
                let Some(parent) = ancestors.pop() else { return Ok(false) };
                (cursor, moves_left) = (parent, moves_left + 1);
            };
            ancestors.push(cursor);
            (cursor, moves_left) = (MoveCursor::after(Some(direction)), moves_left - 1);
        }
    }

    /// Changes the state to the node's next child that the heuristic does not prune, and returns
    /// the direction of that move. If there is none, it restores the node's own state.
    #[inline]
    fn next_child(&mut self, cursor: &mut MoveCursor, moves_left: u32) -> Option<Direction> {
        let pushes = self.board.costs == CostModel::Pushes;
        while let Some(&direction) = Direction::ALL.get(usize::from(cursor.directions_done)) {
            let is_redundant = cursor.last == Some(direction.opposite())
                || pushes && cursor.last == Some(direction);
            if !is_redundant {
                while (pushes || cursor.steps == 0)
                    && self.board.size.contains(self.gap.step(direction))
                {
                    self.step(direction);
                    cursor.steps += 1;
                    if self.heuristic(Some(direction)) < moves_left {
                        return Some(direction);
                    }
                }
                (0..std::mem::take(&mut cursor.steps))
                    .for_each(|_| self.step(direction.opposite()));
            }
            cursor.directions_done += 1;
        }
        None
    }

    /// Moves the gap one cell.
    fn step(&mut self, direction: Direction) {
        let (size, axis) = (self.board.size, usize::from(direction.is_horizontal()));
        let (from, to) = (self.gap.step(direction), self.gap);
        let home = coordinate(self.homes[size.index(from)], axis);
        self.homes.swap(size.index(from), size.index(to));
        self.gap = from;
        let (before, after) =
            (coordinate(from, axis).abs_diff(home), coordinate(to, axis).abs_diff(home));
        self.distances[axis] = self.distances[axis] + u32::from(after) - u32::from(before);
        if self.board.costs == CostModel::Steps && (before == 0 || after == 0) {
            self.count_linear_conflicts(axis, home);
        }
    }

    /// Counts the linear conflicts of one line again. The tiles that can stay in it are a longest
    /// increasing subsequence. Counting the pairs that are out of order would overestimate.
    fn count_linear_conflicts(&mut self, axis: usize, line: i16) {
        let size = self.board.size;
        let mut own = 0;
        self.tails.clear();
        for at in 0..if axis == 0 { size.columns } else { size.rows } {
            let cell = if axis == 0 { Cell::new(line, at) } else { Cell::new(at, line) };
            let home = self.homes[size.index(cell)];
            if cell != self.gap && coordinate(home, axis) == line {
                own += 1;
                let rank = coordinate(home, 1 - axis);
                match self.tails.partition_point(|&tail| tail < rank) {
                    end if end == self.tails.len() => self.tails.push(rank),
                    within => self.tails[within] = rank,
                }
            }
        }
        let conflicts = own - self.tails.len() as u32;
        self.conflict_total = self.conflict_total + conflicts
            - std::mem::replace(&mut self.conflicts[axis][line as usize], conflicts);
    }
}
