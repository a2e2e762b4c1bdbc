//! Divides the board into connected regions, and finds which rule applies to each. It does not
//! depend on the target.

use slide_model::{BlockId, Board, Cell, ClassId, Grid, Position, Puzzle};

use super::biconnected::{BiconnectedComponent, PartFinder};

pub struct Decomposition<'a> {
    pub puzzle: &'a Puzzle,
    pub start: &'a Position,
    pub occupants: Grid<Option<BlockId>>,
    pub regions: Vec<Region>,
    /// One tile of each class, by [`ClassId`].
    pub examples: Vec<BlockId>,
}

/// Some cells, and the tiles that can never leave them, in the order of those cells.
pub struct TileGroup {
    pub cells: Vec<Cell>,
    pub tiles: Vec<BlockId>,
    pub classes: Vec<ClassId>,
}

pub struct Region {
    pub group: TileGroup,
    pub kind: RegionKind,
}

pub enum RegionKind {
    /// There is no gap.
    Full,
    /// The group's cells are in order along the corridor.
    Corridor,
    /// The group's cells are in order round the ring.
    Ring,
    /// Every arrangement can be reached.
    Unrestricted,
    /// The parts form a tree with the gap at its root, and each is listed after its parent.
    OneGap(Vec<Part>),
    /// There are several gaps and an articulation point. No rule covers this.
    Unclassified,
}

/// A biconnected component of a region that has one gap.
pub struct Part {
    /// The first cell is the part's root, the one nearest to the gap. The tiles are those on the
    /// other cells.
    pub group: TileGroup,
    pub parent: Option<usize>,
    pub kind: PartKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PartKind {
    /// Every arrangement can be reached, because the part is a single edge, or has identical tiles
    /// that hide the parity.
    Unrestricted,
    /// The tiles can only rotate.
    Cycle,
    /// Just the even permutations can be reached.
    Even,
}

impl<'a> Decomposition<'a> {
    pub fn of(puzzle: &'a Puzzle, start: &'a Position) -> Self {
        let mut examples = vec![0; puzzle.classes().len()];
        for (tile, block) in puzzle.blocks().iter().enumerate().rev() {
            examples[block.class] = tile;
        }
        let occupants = puzzle.occupants(start);
        let mut decomposition = Self { puzzle, start, occupants, regions: Vec::new(), examples };
        let mut finder = PartFinder::new(puzzle.board());
        let regions = connected_cells(puzzle.board()).into_iter();
        decomposition.regions =
            regions.map(|cells| decomposition.region(cells, &mut finder)).collect();
        decomposition
    }

    pub fn class_at(&self, cell: Cell) -> Option<ClassId> {
        self.occupants[cell].map(|tile| self.puzzle.blocks()[tile].class)
    }

    fn region(&self, cells: Vec<Cell>, finder: &mut PartFinder) -> Region {
        let region = |cells, kind| Region { group: self.group(cells, 0), kind };
        let gaps: Vec<Cell> =
            cells.iter().copied().filter(|&cell| self.occupants[cell].is_none()).collect();
        let Some(&gap) = gaps.first() else { return region(cells, RegionKind::Full) };

        let exits = |cell: Cell| open_neighbours(self.puzzle.board(), cell).count();
        let is_narrow = cells.iter().all(|&cell| exits(cell) <= 2);
        if is_narrow && let Some(&end) = cells.iter().find(|&&cell| exits(cell) < 2) {
            let onward = finder.parts_around(end).into_iter().map(|bridge| bridge.cells[1]);
            return region([end].into_iter().chain(onward).collect(), RegionKind::Corridor);
        }
        let mut components = finder.parts_around(gap);
        let mut classes = cells.iter().filter_map(|&cell| self.class_at(cell));
        let are_alike = classes.next().is_none_or(|first| classes.all(|class| class == first));
        match gaps.len() {
            // A lone 2×2 is a rectangle too, and is best explained as one.
            1 if !is_narrow || cells.len() == 4 => {
                let parts = components.into_iter().map(|component| self.part(component));
                region(cells, RegionKind::OneGap(parts.collect()))
            }
            _ if is_narrow => region(components.remove(0).cells, RegionKind::Ring),
            _ if components.len() == 1 || are_alike => region(cells, RegionKind::Unrestricted),
            _ => region(cells, RegionKind::Unclassified),
        }
    }

    fn part(&self, BiconnectedComponent { cells, parent, cycles }: BiconnectedComponent) -> Part {
        let group = self.group(cells, 1);
        let kind = match cycles {
            0 => PartKind::Unrestricted,
            // The rotations of three tiles are exactly their even permutations, so a 2×2 is `Even`.
            1 if group.tiles.len() > 3 => PartKind::Cycle,
            _ if group.class_sizes().len() < group.tiles.len() => PartKind::Unrestricted,
            // Wilson's one exception has an odd cycle, so it cannot be drawn on a grid.
            _ => PartKind::Even,
        };
        Part { group, parent, kind }
    }

    fn group(&self, cells: Vec<Cell>, skipped_cells: usize) -> TileGroup {
        let tiles: Vec<BlockId> =
            cells[skipped_cells..].iter().filter_map(|&cell| self.occupants[cell]).collect();
        let classes = tiles.iter().map(|&tile| self.puzzle.blocks()[tile].class).collect();
        TileGroup { cells, tiles, classes }
    }
}

impl TileGroup {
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
