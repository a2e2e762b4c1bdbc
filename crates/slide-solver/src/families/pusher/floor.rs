//! What the walls and the goals settle, wherever the boxes are.

use std::collections::VecDeque;

use slide_model::{Board, Cell, Direction, Grid};

use crate::budget::Budget;
use crate::limit::Limit;
use crate::memory::{MemoryPool, Reservation};

/// The table of sides grows with the square of this.
pub const MAX_CELLS: usize = 4096;

/// The number of an open cell. The live ones, from which a box could reach a goal, come first. One more
/// number stands for every wall.
pub type Square = u16;

/// The pushes that a box needs for a goal that it cannot reach.
pub const NEVER: u16 = u16::MAX;

pub struct Floor<'a> {
    cells: Vec<Cell>,
    squares: Grid<Square>,
    /// The neighbours of each square, by direction.
    next: Vec<[Square; 4]>,
    live_count: usize,
    is_goal: Vec<bool>,
    goal_count: usize,
    /// For a box on each square and the pusher on each, a side of the box that the pusher can walk to.
    sides: Vec<u8>,
    /// For a box on each square and the pusher on each of its sides, the pushes to each goal.
    pushes: Vec<u16>,
    _memory: Reservation<'a>,
}

/// The side of a pusher that is walled off from the box.
const NO_SIDE: u8 = 4;
const SIDES: usize = 5;

impl<'a> Floor<'a> {
    pub fn new(
        board: &Board,
        goals: &[Cell],
        memory: &'a MemoryPool,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let is_live = live_cells(board, goals);
        let mut cells = Vec::from_iter(board.open_cells());
        cells.sort_by_key(|&cell| !is_live[cell]);
        let (live_count, wall) =
            (cells.partition_point(|&cell| is_live[cell]), cells.len() as Square);
        let mut squares = Grid::filled(board.size(), wall);
        (0..).zip(&cells).for_each(|(square, &cell)| squares[cell] = square);
        let around =
            |cell: &Cell| cell.neighbours().map(|it| squares.get(it).copied().unwrap_or(wall));
        let mut is_goal = vec![false; cells.len() + 1];
        goals.iter().for_each(|&goal| is_goal[usize::from(squares[goal])] = true);

        let (side_count, push_count) = (live_count * cells.len(), live_count * SIDES * goals.len());
        let mut floor = Self {
            _memory: memory.reserve(side_count + push_count * size_of::<u16>())?,
            next: cells.iter().map(around).chain([[wall; 4]]).collect(),
            sides: vec![NO_SIDE; side_count],
            pushes: vec![NEVER; push_count],
            goal_count: goals.len(),
            cells,
            squares,
            live_count,
            is_goal,
        };
        let mut waiting = Vec::new();
        for square in 0..live_count as Square {
            budget.check()?;
            floor.find_sides(square, &mut waiting);
        }
        for (number, &goal) in goals.iter().enumerate() {
            budget.check()?;
            floor.count_pushes(number, floor.square(goal));
        }
        Ok(floor)
    }

    /// How many squares there are, the wall included.
    pub fn len(&self) -> usize {
        self.next.len()
    }

    pub fn live_count(&self) -> usize {
        self.live_count
    }

    pub fn goal_count(&self) -> usize {
        self.goal_count
    }

    #[inline]
    pub fn wall(&self) -> Square {
        self.cells.len() as Square
    }

    pub fn square(&self, cell: Cell) -> Square {
        self.squares[cell]
    }

    pub fn cell(&self, square: Square) -> Cell {
        self.cells[usize::from(square)]
    }

    #[inline]
    pub fn around(&self, square: Square) -> [Square; 4] {
        self.next[usize::from(square)]
    }

    #[inline]
    pub fn next(&self, square: Square, direction: Direction) -> Square {
        self.around(square)[direction as usize]
    }

    /// A wall is dead too.
    #[inline]
    pub fn is_dead(&self, square: Square) -> bool {
        usize::from(square) >= self.live_count
    }

    #[inline]
    pub fn is_goal(&self, square: Square) -> bool {
        self.is_goal[usize::from(square)]
    }

    /// The pushes to each goal for a box that has the floor to itself.
    #[inline]
    pub fn pushes(&self, square: Square, pusher: Square) -> &[u16] {
        &self.pushes[self.row(square, pusher)..][..self.goal_count]
    }

    #[inline]
    fn row(&self, square: Square, pusher: Square) -> usize {
        let side = self.sides[usize::from(square) * self.cells.len() + usize::from(pusher)];
        (usize::from(square) * SIDES + usize::from(side)) * self.goal_count
    }

    /// A flood fill from each side of a box on this square.
    fn find_sides(&mut self, square: Square, waiting: &mut Vec<Square>) {
        let wall = self.wall();
        let sides = &mut self.sides[usize::from(square) * usize::from(wall)..];
        for (side, first) in (0..).zip(self.next[usize::from(square)]) {
            waiting.push(first);
            while let Some(at) = waiting.pop() {
                if at != wall && at != square && sides[usize::from(at)] == NO_SIDE {
                    sides[usize::from(at)] = side;
                    waiting.extend(self.next[usize::from(at)]);
                }
            }
        }
    }

    /// A breadth-first search that pulls a box away from the goal.
    fn count_pushes(&mut self, number: usize, goal: Square) {
        (0..SIDES).for_each(|side| {
            self.pushes[(usize::from(goal) * SIDES + side) * self.goal_count + number] = 0;
        });
        let pushers = self.around(goal).into_iter().filter(|&it| it != self.wall());
        let mut queue = VecDeque::from_iter(pushers.map(|pusher| (goal, self.row(goal, pusher))));
        while let Some((square, row)) = queue.pop_front() {
            for direction in Direction::ALL {
                let before = self.next(square, direction);
                let pusher = self.next(before, direction);
                if pusher != self.wall() && self.row(square, before) == row {
                    let earlier = self.row(before, pusher);
                    if self.pushes[earlier + number] == NEVER {
                        self.pushes[earlier + number] = self.pushes[row + number] + 1;
                        queue.push_back((before, earlier));
                    }
                }
            }
        }
    }
}

/// The cells from which a box could be pushed to a goal, if the pusher could get to any side of it.
fn live_cells(board: &Board, goals: &[Cell]) -> Grid<bool> {
    let (mut is_live, mut waiting) = (Grid::filled(board.size(), false), goals.to_vec());
    while let Some(cell) = waiting.pop() {
        if !std::mem::replace(&mut is_live[cell], true) {
            let has_room = |&way: &Direction| {
                !board.is_wall(cell.step(way)) && !board.is_wall(cell.steps(way, 2))
            };
            waiting.extend(Direction::ALL.into_iter().filter(has_room).map(|way| cell.step(way)));
        }
    }
    is_live
}
