//! The tiles under a person's fingers: walking the gap, pushing a tile, and noting each stage.

use slide_model::{
    BlockId, Cell, Direction, Grid, Position, Puzzle, Route, Stage, StageKind, Step,
};

use crate::tiles::Arrangement;

/// From farther than this the gap heads straight for its goal, so that no search grows with the
/// board.
const NEAR: u32 = 4;

pub struct Tray {
    occupants: Grid<Option<BlockId>>,
    position: Position,
    gap: Cell,
    /// The tile that belongs in each cell.
    owners: Grid<Option<BlockId>>,
    /// Where the gap may not go.
    held: Grid<bool>,
    route: Route,
    /// During a search, the cells reached, each with the index of the one before it.
    trail: Vec<(Cell, usize)>,
}

impl Tray {
    pub fn new(puzzle: &Puzzle, arrangement: &Arrangement) -> Self {
        let (size, position) = (puzzle.board().size(), puzzle.start().clone());
        let mut owners = Grid::filled(size, None);
        for (tile, &cell) in position.iter().enumerate() {
            owners[arrangement.homes[cell]] = Some(tile);
        }
        Self {
            occupants: puzzle.occupants(&position),
            position,
            gap: arrangement.gap,
            owners,
            held: Grid::filled(size, false),
            route: Route::default(),
            trail: Vec::new(),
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

    pub fn owner(&self, home: Cell) -> Option<BlockId> {
        self.owners[home]
    }

    pub fn hold(&mut self, cell: Cell, is_held: bool) {
        self.held[cell] = is_held;
    }

    /// Makes a stage of the steps since the last one. Without steps, it counts only if it locks.
    pub fn end_stage(&mut self, kind: StageKind, tiles: &[BlockId]) {
        let start = self.route.stages.last().map_or(0, |stage| stage.steps.end);
        let stage = Stage { kind, steps: start..self.route.steps.len(), tiles: tiles.to_vec() };
        stage.locks().iter().for_each(|&tile| self.held[self.position[tile]] = true);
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

    /// Pushes the tile a cell at a time, from whichever useful side the gap gets to first.
    pub fn bring(&mut self, tile: BlockId, goal: Cell) {
        while self.position[tile] != goal {
            let at = self.position[tile];
            self.held[at] = true;
            self.walk_gap(at, |cell| {
                cell.manhattan_distance(at) == 1
                    && cell.manhattan_distance(goal) < at.manhattan_distance(goal)
            });
            self.held[at] = false;
            self.slide_from(at);
        }
    }

    pub fn walk_gap_to(&mut self, goal: Cell) {
        self.walk_gap(goal, |cell| cell == goal);
    }

    /// The cells that will do all lie at or beside `landmark`.
    fn walk_gap(&mut self, landmark: Cell, will_do: impl Fn(Cell) -> bool) {
        while let Some(next) = self.stride_towards(landmark) {
            self.slide_from(next);
        }
        self.shortest_walk(will_do).into_iter().for_each(|cell| self.slide_from(cell));
    }

    /// Keeps to the diagonal, from which two sides of the landmark are equally near.
    fn stride_towards(&self, landmark: Cell) -> Option<Cell> {
        let distance = Some(self.gap.manhattan_distance(landmark)).filter(|&far| far > NEAR)?;
        (self.gap.neighbours().into_iter())
            .filter(|&next| self.is_open(next) && next.manhattan_distance(landmark) < distance)
            .min_by_key(|next| {
                next.row.abs_diff(landmark.row).max(next.column.abs_diff(landmark.column))
            })
    }

    /// Breadth-first. Cells are held once reached and released after, so nothing else is visited.
    fn shortest_walk(&mut self, will_do: impl Fn(Cell) -> bool) -> Vec<Cell> {
        self.trail.push((self.gap, 0));
        self.held[self.gap] = true;
        let mut index = 0;
        loop {
            let &(cell, _) = self.trail.get(index).expect("the gap is never shut in");
            if will_do(cell) {
                break;
            }
            for next in cell.neighbours() {
                if self.is_open(next) {
                    self.held[next] = true;
                    self.trail.push((next, index));
                }
            }
            index += 1;
        }
        let mut walk = Vec::new();
        while index > 0 {
            let (cell, previous) = self.trail[index];
            walk.push(cell);
            index = previous;
        }
        walk.reverse();
        self.trail.drain(..).for_each(|(cell, _)| self.held[cell] = false);
        walk
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.held.get(cell) == Some(&false)
    }
}
