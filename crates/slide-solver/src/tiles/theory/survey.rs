//! Cuts the board into regions, and finds which rule holds in each. No target is involved.

use slide_model::{BlockId, Board, Cell, ClassId, Grid, Position, Puzzle};

use super::parts::{Cutter, Outline};

pub struct Survey<'a> {
    pub puzzle: &'a Puzzle,
    pub start: &'a Position,
    pub occupants: Grid<Option<BlockId>>,
    pub regions: Vec<Region>,
    /// One tile of each class, by [`ClassId`].
    pub examples: Vec<BlockId>,
}

/// Some cells, and the tiles that can never leave them, in the order of those cells.
pub struct Zone {
    pub cells: Vec<Cell>,
    pub tiles: Vec<BlockId>,
    pub classes: Vec<ClassId>,
}

pub struct Region {
    pub zone: Zone,
    pub kind: RegionKind,
}

pub enum RegionKind {
    /// There is no gap.
    Full,
    /// The cells are in order, as are those of a ring.
    Corridor,
    Ring,
    /// Every arrangement can be reached.
    Free,
    /// The parts are rooted at the gap, each after its parent.
    OneGap(Vec<Part>),
    /// Several gaps, and cells that cut the region in two. No rule covers it.
    Maze,
}

pub struct Part {
    /// The first cell is the door. The tiles are those on the others.
    pub zone: Zone,
    pub parent: Option<usize>,
    pub kind: PartKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PartKind {
    /// A bridge, or twins that absorb the parity: every arrangement can be reached.
    Free,
    Cycle,
    /// Just the even permutations can be reached.
    Even,
}

impl<'a> Survey<'a> {
    pub fn of(puzzle: &'a Puzzle, start: &'a Position) -> Self {
        let mut examples = vec![0; puzzle.classes().len()];
        for (tile, block) in puzzle.blocks().iter().enumerate().rev() {
            examples[block.class] = tile;
        }
        let occupants = puzzle.occupants(start);
        let mut survey = Self { puzzle, start, occupants, regions: Vec::new(), examples };
        let mut cutter = Cutter::new(puzzle.board());
        let regions = connected_cells(puzzle.board()).into_iter();
        survey.regions = regions.map(|cells| survey.region(cells, &mut cutter)).collect();
        survey
    }

    pub fn class_at(&self, cell: Cell) -> Option<ClassId> {
        self.occupants[cell].map(|tile| self.puzzle.blocks()[tile].class)
    }

    fn region(&self, cells: Vec<Cell>, cutter: &mut Cutter) -> Region {
        let region = |cells, kind| Region { zone: self.zone(cells, 0), kind };
        let gaps: Vec<Cell> =
            cells.iter().copied().filter(|&cell| self.occupants[cell].is_none()).collect();
        let Some(&gap) = gaps.first() else { return region(cells, RegionKind::Full) };

        let exits = |cell: Cell| open_neighbours(self.puzzle.board(), cell).count();
        let is_narrow = cells.iter().all(|&cell| exits(cell) <= 2);
        if is_narrow && let Some(&end) = cells.iter().find(|&&cell| exits(cell) < 2) {
            let onward = cutter.parts_around(end).into_iter().map(|bridge| bridge.cells[1]);
            return region([end].into_iter().chain(onward).collect(), RegionKind::Corridor);
        }
        let mut outlines = cutter.parts_around(gap);
        let mut classes = cells.iter().filter_map(|&cell| self.class_at(cell));
        let are_alike = classes.next().is_none_or(|first| classes.all(|class| class == first));
        match gaps.len() {
            // A lone 2×2 is a rectangle too, and is best explained as one.
            1 if !is_narrow || cells.len() == 4 => {
                let parts = outlines.into_iter().map(|outline| self.part(outline));
                region(cells, RegionKind::OneGap(parts.collect()))
            }
            _ if is_narrow => region(outlines.remove(0).cells, RegionKind::Ring),
            _ if outlines.len() == 1 || are_alike => region(cells, RegionKind::Free),
            _ => region(cells, RegionKind::Maze),
        }
    }

    fn part(&self, Outline { cells, parent, cycles }: Outline) -> Part {
        let zone = self.zone(cells, 1);
        let kind = match cycles {
            0 => PartKind::Free,
            // The turns of three tiles are just their even permutations.
            1 if zone.tiles.len() > 3 => PartKind::Cycle,
            _ if zone.class_sizes().len() < zone.tiles.len() => PartKind::Free,
            // Wilson's one exception has an odd cycle, so it cannot be drawn on a grid.
            _ => PartKind::Even,
        };
        Part { zone, parent, kind }
    }

    fn zone(&self, cells: Vec<Cell>, doors: usize) -> Zone {
        let tiles: Vec<BlockId> =
            cells[doors..].iter().filter_map(|&cell| self.occupants[cell]).collect();
        let classes = tiles.iter().map(|&tile| self.puzzle.blocks()[tile].class).collect();
        Zone { cells, tiles, classes }
    }
}

impl Zone {
    pub fn class_sizes(&self) -> Vec<usize> {
        let mut classes = self.classes.clone();
        classes.sort_unstable();
        classes.chunk_by(|a, b| a == b).map(<[ClassId]>::len).collect()
    }
}

fn open_neighbours(board: &Board, cell: Cell) -> impl Iterator<Item = Cell> {
    cell.neighbours().into_iter().filter(|&next| !board.is_wall(next))
}

fn connected_cells(board: &Board) -> Vec<Vec<Cell>> {
    let mut seen = Grid::filled(board.size(), false);
    let mut is_new = |cell: Cell| !std::mem::replace(&mut seen[cell], true);
    let mut regions = Vec::new();
    for first in board.open_cells() {
        if !is_new(first) {
            continue;
        }
        let (mut cells, mut done) = (vec![first], 0);
        while let Some(&cell) = cells.get(done) {
            done += 1;
            cells.extend(open_neighbours(board, cell).filter(|&next| is_new(next)));
        }
        regions.push(cells);
    }
    regions
}
