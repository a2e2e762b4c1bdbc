//! A board on which the human methods move the gap and the tiles. It records the steps and stages.

use slide_model::{
    BlockId, Cell, Direction, Grid, Position, Puzzle, Route, Stage, StageKind, Step,
};

use crate::tiles::arrangement::Arrangement;

/// From farther away than this, the gap heads straight for its destination. That keeps the
/// breadth-first search small on a board of any size.
const MAX_SEARCH_DISTANCE: u32 = 4;

pub struct TileBoard {
    occupants: Grid<Option<BlockId>>,
    position: Position,
    gap: Cell,
    /// The tile that belongs in each cell.
    wanted_tiles: Grid<Option<BlockId>>,
    /// The cells that the gap may not enter.
    blocked: Grid<bool>,
    route: Route,
    /// During a breadth-first search, the cells reached, each with the index of the one before it.
    bfs_queue: Vec<(Cell, usize)>,
}

impl TileBoard {
    pub fn new(puzzle: &Puzzle, arrangement: &Arrangement) -> Self {
        let (size, position) = (puzzle.board().size(), puzzle.start().clone());
        let mut wanted_tiles = Grid::filled(size, None);
        for (tile, &cell) in position.iter().enumerate() {
            wanted_tiles[arrangement.homes[cell]] = Some(tile);
        }
        Self {
            occupants: puzzle.occupants(&position),
            position,
            gap: arrangement.gap,
            wanted_tiles,
            blocked: Grid::filled(size, false),
            route: Route::default(),
            bfs_queue: Vec::new(),
        }
    }

    pub fn into_route(self) -> Route {
        self.route
    }

    pub fn gap(&self) -> Cell {
        self.gap
    }

    pub fn cell_of(&self, tile: BlockId) -> Cell {
        self.position[tile]
    }

    pub fn occupant(&self, cell: Cell) -> Option<BlockId> {
        self.occupants[cell]
    }

    pub fn wanted_tile(&self, home: Cell) -> Option<BlockId> {
        self.wanted_tiles[home]
    }

    pub fn set_blocked(&mut self, cell: Cell, is_blocked: bool) {
        self.blocked[cell] = is_blocked;
    }

    /// Makes a stage of the steps since the last one. A stage without steps is recorded only if it
    /// locks a tile.
    pub fn end_stage(&mut self, kind: StageKind, tiles: &[BlockId]) {
        let start = self.route.stages.last().map_or(0, |stage| stage.steps.end);
        let stage = Stage { kind, steps: start..self.route.steps.len(), tiles: tiles.to_vec() };
        stage.locks().iter().for_each(|&tile| self.blocked[self.position[tile]] = true);
        if !stage.steps.is_empty() {
            self.route.stages.push(stage);
        } else if !stage.locks().is_empty() {
            self.route.stages.push(Stage { kind: StageKind::Keep, ..stage });
        }
    }

    /// Slides the tile in this cell into the gap beside it.
    pub fn slide_from(&mut self, cell: Cell) {
        let (block, direction) = (self.occupants[cell].take())
            .zip(Direction::between(cell, self.gap))
            .expect("a tile lies beside the gap");
        self.occupants[self.gap] = Some(block);
        self.position[block] = self.gap;
        self.gap = cell;
        self.route.steps.push(Step { block, direction });
    }

    /// Moves the tile towards the goal one cell at a time, each time into the nearest cell for the
    /// gap that is closer to the goal.
    pub fn move_tile(&mut self, tile: BlockId, goal: Cell) {
        while self.position[tile] != goal {
            let at = self.position[tile];
            self.blocked[at] = true;
            self.walk_gap(at, |cell| {
                cell.manhattan_distance(at) == 1
                    && cell.manhattan_distance(goal) < at.manhattan_distance(goal)
            });
            self.blocked[at] = false;
            self.slide_from(at);
        }
    }

    pub fn walk_gap_to(&mut self, goal: Cell) {
        self.walk_gap(goal, |cell| cell == goal);
    }

    /// Moves the gap to the nearest cell that is a goal. All such cells lie at or beside
    /// `destination`.
    fn walk_gap(&mut self, destination: Cell, is_goal: impl Fn(Cell) -> bool) {
        while let Some(next) = self.step_towards(destination) {
            self.slide_from(next);
        }
        self.shortest_gap_path(is_goal).into_iter().for_each(|cell| self.slide_from(cell));
    }

    /// The gap's next cell while it is far away. It keeps to the diagonal, from which two sides of
    /// the destination are equally near.
    fn step_towards(&self, destination: Cell) -> Option<Cell> {
        let distance = Some(self.gap.manhattan_distance(destination))
            .filter(|&far| far > MAX_SEARCH_DISTANCE)?;
        (self.gap.neighbours().into_iter())
            .filter(|&next| self.is_open(next) && next.manhattan_distance(destination) < distance)
            .min_by_key(|next| {
                next.row.abs_diff(destination.row).max(next.column.abs_diff(destination.column))
            })
    }

    /// Breadth-first search. It marks visited cells as blocked and unblocks them afterwards, so
    /// that it never has to clear a whole grid.
    fn shortest_gap_path(&mut self, is_goal: impl Fn(Cell) -> bool) -> Vec<Cell> {
        self.bfs_queue.push((self.gap, 0));
        self.blocked[self.gap] = true;
        let mut index = 0;
        loop {
            let &(cell, _) = self.bfs_queue.get(index).expect("the gap is never shut in");
            if is_goal(cell) {
                break;
            }
            for next in cell.neighbours() {
                if self.is_open(next) {
                    self.blocked[next] = true;
                    self.bfs_queue.push((next, index));
                }
            }
            index += 1;
        }
        let mut walk = Vec::new();
        while index > 0 {
            let (cell, previous) = self.bfs_queue[index];
            walk.push(cell);
            index = previous;
        }
        walk.reverse();
        self.bfs_queue.drain(..).for_each(|(cell, _)| self.blocked[cell] = false);
        walk
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.blocked.get(cell) == Some(&false)
    }
}
