//! Completes a target that leaves a choice, by assigning every tile one home.

use slide_model::{BlockId, Cell, Direction, Game, Goal, Grid, Placement, Puzzle, Size};

use super::arrangement::Arrangement;
use super::method_check::check_tile_rectangle;
use crate::combinatorics::swaps_to_sort;
use crate::proofs::FreeTiles;

/// A solvable arrangement whose solved position meets the target, if there is one. The board
/// must be a rectangle of tiles with one gap. Tiles may be identical, and the target may be
/// partial or have several goals.
pub fn assign_homes(puzzle: &Puzzle) -> Option<Arrangement> {
    check_tile_rectangle(*FreeTiles::new(puzzle)?).ok()?;
    let mut goals = puzzle.target()?.pinned_goals(puzzle.board());
    goals.find_map(|goal| PartialAssignment::of(puzzle, &goal)?.complete())
}

/// Whether the permutation has the parity of the gap's distance from home.
fn is_solvable(arrangement: &Arrangement) -> bool {
    let Arrangement { homes, gap } = arrangement;
    let indices = homes.values().iter().map(|&home| Some(homes.size().index(home)));
    swaps_to_sort(indices.collect()) % 2 == gap.manhattan_distance(arrangement.gap_home()) % 2
}

/// The homes that a goal fixes, and the choices that it leaves. A tile is identified by the cell
/// where it starts.
struct PartialAssignment {
    size: Size,
    gap: Cell,
    gap_home: Option<Cell>,
    /// Each tile that has a home, and that home.
    fixed: Vec<(Cell, Cell)>,
    /// By `Direction`, the tiles that may end anywhere on that edge.
    edge_tiles: [Vec<Cell>; 4],
    /// The tiles that may end anywhere.
    free_tiles: Vec<Cell>,
    /// The cells that the goal gives to no particular tile, nor to the gap.
    unassigned_cells: Vec<Cell>,
    /// Two tiles of one class, whose homes can be exchanged to change the parity.
    identical_pair: Option<(Cell, Cell)>,
}

impl PartialAssignment {
    /// `None` if the goal contradicts itself.
    fn of(puzzle: &Puzzle, goal: &Goal) -> Option<Self> {
        let (game, size, start) = (Game::new(puzzle), puzzle.board().size(), puzzle.start());
        let gap_home = goal.empty.first().copied();
        let mut is_taken = Grid::filled(size, false);
        for home in goal.corners().map(|(_, home)| home).chain(gap_home) {
            if *is_taken.get(home)? {
                return None;
            }
            is_taken[home] = true;
        }
        if goal.empty.iter().any(|&cell| Some(cell) != gap_home) {
            return None;
        }

        let mut spare = puzzle.members();
        let identical_pair = spare.iter().find(|class| class.len() > 1);
        let identical_pair = identical_pair.map(|class| (start[class[0]], start[class[1]]));
        // A tile that stands where one of its class is wanted stays there.
        let mut stays = vec![false; start.len()];
        for tile in goal.corners().filter_map(|(class, home)| game.block_at(class, home)) {
            stays[tile] = true;
        }
        for class in &mut spare {
            class.retain(|&tile| !stays[tile]);
            class.reverse();
        }
        let mut fixed = Vec::new();
        let mut edge_tiles: [Vec<Cell>; 4] = Default::default();
        for requirement in &goal.requirements {
            let mut take = || spare[requirement.class].pop().map(|tile: BlockId| start[tile]);
            match requirement.placement {
                Placement::Corner(home) if game.block_at(requirement.class, home).is_some() => {
                    fixed.push((home, home));
                }
                Placement::Corner(home) => fixed.push((take()?, home)),
                Placement::Edge(edge) => edge_tiles[edge as usize].push(take()?),
                Placement::Out => return None,
            }
        }
        let mut free_tiles: Vec<Cell> = spare.iter().flatten().map(|&tile| start[tile]).collect();
        free_tiles.sort_unstable();
        let unassigned_cells = size.cells().filter(|&cell| !is_taken[cell]).collect();
        let gap = game.gaps().next()?;
        Some(Self {
            size,
            gap,
            gap_home,
            fixed,
            edge_tiles,
            free_tiles,
            unassigned_cells,
            identical_pair,
        })
    }

    /// Tries each way to give the four corners to edges, and each home for the gap. Few tries fail,
    /// because with seven unassigned cells or more, some swap always corrects the parity.
    fn complete(&self) -> Option<Arrangement> {
        (0..16).find_map(|corner_choices| {
            let mut edges: [Vec<Cell>; 4] = Default::default();
            for &cell in &self.unassigned_cells {
                if let Some(edge) = self.edge_of(cell, corner_choices) {
                    edges[edge as usize].push(cell);
                }
            }
            let room = |edge: usize| edges[edge].len().checked_sub(self.edge_tiles[edge].len());
            let room = [room(0)?, room(1)?, room(2)?, room(3)?];
            let is_spare = |&cell: &Cell| {
                self.edge_of(cell, corner_choices).is_none_or(|edge| room[edge as usize] > 0)
            };
            match self.gap_home {
                Some(gap_home) => self.complete_with(gap_home, &edges),
                None => (self.unassigned_cells.iter().copied().rev().filter(is_spare))
                    .find_map(|gap_home| self.complete_with(gap_home, &edges)),
            }
        })
    }

    /// The edge that a cell belongs to. A corner of the board can serve only one of its two edges,
    /// and a bit of `corner_choices` says which.
    fn edge_of(&self, cell: Cell, corner_choices: usize) -> Option<Direction> {
        let mut edges = Direction::ALL.into_iter().filter(|&e| !self.size.contains(cell.step(e)));
        let corner = 2 * usize::from(cell.row > 0) + usize::from(cell.column > 0);
        if corner_choices >> corner & 1 == 0 { edges.next() } else { edges.next_back() }
    }

    /// Assigns the remaining homes, and then swaps two of them if the parity is wrong.
    fn complete_with(&self, gap_home: Cell, edges: &[Vec<Cell>; 4]) -> Option<Arrangement> {
        let mut comes_from: Grid<Option<Cell>> = Grid::filled(self.size, None);
        comes_from[gap_home] = Some(self.gap);
        self.fixed.iter().for_each(|&(tile, home)| comes_from[home] = Some(tile));
        for (tiles, cells) in self.edge_tiles.iter().zip(edges) {
            let homes = cells.iter().filter(|&&cell| cell != gap_home);
            tiles.iter().zip(homes).for_each(|(&tile, &home)| comes_from[home] = Some(tile));
        }
        let mut displaced = Vec::new();
        for &tile in &self.free_tiles {
            match comes_from[tile] {
                None => comes_from[tile] = Some(tile),
                Some(_) => displaced.push(tile),
            }
        }
        let mut displaced = displaced.into_iter();
        let mut homes = Grid::filled(self.size, gap_home);
        for home in self.size.cells() {
            comes_from[home] = comes_from[home].or_else(|| displaced.next());
            homes[comes_from[home]?] = home;
        }

        let mut arrangement = Arrangement { homes, gap: self.gap };
        if !is_solvable(&arrangement) {
            let on_one_edge = edges.iter().find_map(|cells| {
                let homes = cells.iter().filter(|&&cell| cell != gap_home);
                let mut tiles = homes.filter_map(|&home| comes_from[home]);
                tiles.next().zip(tiles.next())
            });
            let free = self.free_tiles.last_chunk().map(|&[one, other]| (one, other));
            let (one, other) = free.or(self.identical_pair).or(on_one_edge)?;
            let homes = &mut arrangement.homes;
            (homes[one], homes[other]) = (homes[other], homes[one]);
        }
        Some(arrangement)
    }
}
