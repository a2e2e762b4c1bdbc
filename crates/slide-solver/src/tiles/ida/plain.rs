//! The kernel that needs no table, for easy positions and boards of any size.
//!
//! In steps, it adds taxicab distances and linear conflicts. In pushes, it bounds the vertical and
//! the horizontal ones apart, and uses that they alternate.

use slide_model::{Cell, Direction};

use super::deepening::{Kernel, Meter, Stop};
use super::frame::{Frame, Problem};
use crate::tiles::pdb::Costs;

pub struct Plain {
    start: Board,
}

/// The way to a position from the start, which is smaller than a large board.
#[derive(Clone)]
pub struct Path {
    moves: Vec<(Direction, usize)>,
    left: u32,
    is_goal: bool,
}

impl Plain {
    pub fn new(problem: &Problem) -> Self {
        let frame = problem.frame;
        let homes = problem.tiles.iter().map(|&home| frame.size.cell(home.into())).collect();
        let conflicts = [frame.size.rows, frame.size.columns].map(|lines| vec![0; lines as usize]);
        let gap = frame.size.cell(problem.gap);
        let mut start = Board {
            frame,
            homes,
            gap,
            distances: [0; 2],
            conflicts,
            conflict_total: 0,
            tails: Vec::new(),
        };
        for (cell, home) in frame.size.cells().zip(&start.homes).filter(|&(cell, _)| cell != gap) {
            (0..2).for_each(|axis| {
                start.distances[axis] += u32::from(along(cell, axis).abs_diff(along(*home, axis)));
            });
        }
        (0..frame.size.rows).for_each(|row| start.recount(0, row));
        (0..frame.size.columns).for_each(|column| start.recount(1, column));
        Self { start }
    }

    fn board_at(&self, path: &Path) -> Board {
        let mut board = self.start.clone();
        for &(way, stop) in &path.moves {
            while board.gap != board.frame.size.cell(stop) {
                board.step(way);
            }
        }
        board
    }
}

impl Kernel for Plain {
    type Node = Path;

    fn estimate(&self) -> u32 {
        self.start.estimate(None)
    }

    fn root(&self, moves: u32) -> Path {
        Path { moves: Vec::new(), left: moves, is_goal: self.start.is_solved() }
    }

    fn gap(&self, path: &Path) -> usize {
        path.moves.last().map_or(self.start.frame.size.index(self.start.gap), |&(_, stop)| stop)
    }

    fn is_goal(&self, path: &Path) -> bool {
        path.is_goal
    }

    fn children(&self, path: &Path) -> Vec<Path> {
        let mut children = Vec::new();
        let last = path.moves.last().map(|&(way, _)| way);
        let _ = self.board_at(path).try_moves(last, path.left, |board, way| {
            let moves = [&path.moves[..], &[(way, board.frame.size.index(board.gap))]].concat();
            children.push(Path { moves, left: path.left - 1, is_goal: board.is_solved() });
            Ok(false)
        });
        children
    }

    fn reaches_goal(&self, path: &Path, meter: &mut Meter) -> Result<bool, Stop> {
        self.board_at(path).search(path.moves.last().map(|&(way, _)| way), path.left, meter)
    }
}

/// The row for axis 0, and the column for axis 1.
fn along(cell: Cell, axis: usize) -> i16 {
    if axis == 0 { cell.row } else { cell.column }
}

#[derive(Clone)]
struct Board {
    frame: Frame,
    homes: Vec<Cell>,
    gap: Cell,
    /// How many rows, and how many columns, the tiles are from home in all.
    distances: [u32; 2],
    /// For each row and each column, how many of its own tiles must leave it to let others by.
    conflicts: [Vec<u32>; 2],
    conflict_total: u32,
    tails: Vec<i16>,
}

impl Board {
    fn is_solved(&self) -> bool {
        self.distances == [0; 2]
    }

    fn estimate(&self, last: Option<Direction>) -> u32 {
        if self.frame.costs == Costs::Steps {
            return self.distances[0] + self.distances[1] + 2 * self.conflict_total;
        }
        let vertical = self.distances[0].div_ceil(self.frame.size.rows as u32 - 1);
        let horizontal = self.distances[1].div_ceil(self.frame.size.columns as u32 - 1);
        let alternating = |first: u32, second: u32| (2 * first).saturating_sub(1).max(2 * second);
        match last.map(Direction::is_horizontal) {
            Some(true) => alternating(vertical, horizontal),
            Some(false) => alternating(horizontal, vertical),
            None => alternating(vertical, horizontal).min(alternating(horizontal, vertical)),
        }
    }

    fn search(
        &mut self,
        last: Option<Direction>,
        left: u32,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        // A node here costs several times what one does with tables.
        meter.count(8)?;
        Ok(self.is_solved()
            || self.try_moves(last, left, |board, way| board.search(Some(way), left - 1, meter))?)
    }

    /// Visits the board after each move that may still succeed, until a visit says yes.
    fn try_moves(
        &mut self,
        last: Option<Direction>,
        left: u32,
        mut visit: impl FnMut(&mut Self, Direction) -> Result<bool, Stop>,
    ) -> Result<bool, Stop> {
        let pushes = self.frame.costs == Costs::Pushes;
        for way in Direction::ALL {
            if last == Some(way.opposite()) || pushes && last == Some(way) {
                continue;
            }
            let mut steps = 0;
            while (pushes || steps == 0) && self.frame.size.contains(self.gap.step(way)) {
                self.step(way);
                steps += 1;
                if self.estimate(Some(way)) < left && visit(self, way)? {
                    return Ok(true);
                }
            }
            (0..steps).for_each(|_| self.step(way.opposite()));
        }
        Ok(false)
    }

    /// Moves the gap.
    fn step(&mut self, way: Direction) {
        let (size, axis) = (self.frame.size, usize::from(way.is_horizontal()));
        let (from, to) = (self.gap.step(way), self.gap);
        let home = along(self.homes[size.index(from)], axis);
        self.homes.swap(size.index(from), size.index(to));
        self.gap = from;
        let (before, after) = (along(from, axis).abs_diff(home), along(to, axis).abs_diff(home));
        self.distances[axis] = self.distances[axis] + u32::from(after) - u32::from(before);
        if self.frame.costs == Costs::Steps && (before == 0 || after == 0) {
            self.recount(axis, home);
        }
    }

    /// The tiles that can stay in a line are a longest run in order. Counting pairs would be too much.
    fn recount(&mut self, axis: usize, line: i16) {
        let size = self.frame.size;
        let mut own = 0;
        self.tails.clear();
        for at in 0..if axis == 0 { size.columns } else { size.rows } {
            let cell = if axis == 0 { Cell::new(line, at) } else { Cell::new(at, line) };
            let home = self.homes[size.index(cell)];
            if cell != self.gap && along(home, axis) == line {
                own += 1;
                let rank = along(home, 1 - axis);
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
