//! Gives every tile one home, where the target leaves a choice.

use slide_model::{BlockId, Cell, Direction, Game, Goal, Grid, Placement, Puzzle, Size};

use super::theory::swaps_to_sort;
use super::{Arrangement, human};

impl Arrangement {
    /// On a plain rectangle with one gap: a solvable arrangement whose end meets the target, if
    /// there is one. Tiles may be twins, and the target partial or one of several.
    pub fn completed(puzzle: &Puzzle) -> Option<Self> {
        human::plain_rectangle(puzzle).ok()?;
        let mut goals = puzzle.target()?.pinned_goals(puzzle.board());
        goals.find_map(|goal| Draft::of(puzzle, &goal)?.completed())
    }

    /// Whether the permutation has the parity of the gap's distance from home.
    fn has_even_parity(&self) -> bool {
        let homes = self.homes.values().iter().map(|&home| Some(self.homes.size().index(home)));
        swaps_to_sort(homes.collect()) % 2 == self.gap.manhattan_distance(self.gap_home()) % 2
    }
}

/// What a goal settles, and what it leaves open. A tile is known by the cell where it starts.
struct Draft {
    size: Size,
    gap: Cell,
    gap_home: Option<Cell>,
    /// Each tile that has a home, and that home.
    settled: Vec<(Cell, Cell)>,
    /// By `Direction`, the tiles that may end anywhere on that edge.
    edge_tiles: [Vec<Cell>; 4],
    free_tiles: Vec<Cell>,
    open_cells: Vec<Cell>,
    twins: Option<(Cell, Cell)>,
}

impl Draft {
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
        let twins = spare.iter().find(|class| class.len() > 1);
        let twins = twins.map(|class| (start[class[0]], start[class[1]]));
        // A tile that stands where one of its class is wanted stays there.
        let mut stays = vec![false; start.len()];
        for tile in goal.corners().filter_map(|(class, home)| game.block_at(class, home)) {
            stays[tile] = true;
        }
        for class in &mut spare {
            class.retain(|&tile| !stays[tile]);
            class.reverse();
        }
        let mut settled = Vec::new();
        let mut edge_tiles: [Vec<Cell>; 4] = Default::default();
        for want in &goal.requirements {
            let mut take = || spare[want.class].pop().map(|tile: BlockId| start[tile]);
            match want.placement {
                Placement::Corner(home) if game.block_at(want.class, home).is_some() => {
                    settled.push((home, home));
                }
                Placement::Corner(home) => settled.push((take()?, home)),
                Placement::Edge(edge) => edge_tiles[edge as usize].push(take()?),
            }
        }
        let mut free_tiles: Vec<Cell> = spare.iter().flatten().map(|&tile| start[tile]).collect();
        free_tiles.sort_unstable();
        let open_cells = size.cells().filter(|&cell| !is_taken[cell]).collect();
        let gap = game.gaps().next()?;
        Some(Self { size, gap, gap_home, settled, edge_tiles, free_tiles, open_cells, twins })
    }

    /// Few tries fail: with seven open cells or more, some swap always mends the parity.
    fn completed(&self) -> Option<Arrangement> {
        (0..16).find_map(|sharing| {
            let mut edges: [Vec<Cell>; 4] = Default::default();
            for &cell in &self.open_cells {
                if let Some(edge) = self.edge_of(cell, sharing) {
                    edges[edge as usize].push(cell);
                }
            }
            let room = |edge: usize| edges[edge].len().checked_sub(self.edge_tiles[edge].len());
            let room = [room(0)?, room(1)?, room(2)?, room(3)?];
            let is_spare = |&cell: &Cell| {
                self.edge_of(cell, sharing).is_none_or(|edge| room[edge as usize] > 0)
            };
            match self.gap_home {
                Some(gap_home) => self.filled(gap_home, &edges),
                None => (self.open_cells.iter().copied().rev().filter(is_spare))
                    .find_map(|gap_home| self.filled(gap_home, &edges)),
            }
        })
    }

    /// A corner of the board can serve only one of its edges: a bit of `sharing` says which.
    fn edge_of(&self, cell: Cell, sharing: usize) -> Option<Direction> {
        let mut edges = Direction::ALL.into_iter().filter(|&e| !self.size.contains(cell.step(e)));
        let corner = 2 * usize::from(cell.row > 0) + usize::from(cell.column > 0);
        if sharing >> corner & 1 == 0 { edges.next() } else { edges.next_back() }
    }

    fn filled(&self, gap_home: Cell, edges: &[Vec<Cell>; 4]) -> Option<Arrangement> {
        let mut comes_from: Grid<Option<Cell>> = Grid::filled(self.size, None);
        comes_from[gap_home] = Some(self.gap);
        self.settled.iter().for_each(|&(tile, home)| comes_from[home] = Some(tile));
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
        if !arrangement.has_even_parity() {
            let on_one_edge = edges.iter().find_map(|cells| {
                let homes = cells.iter().filter(|&&cell| cell != gap_home);
                let mut tiles = homes.filter_map(|&home| comes_from[home]);
                tiles.next().zip(tiles.next())
            });
            let free = self.free_tiles.last_chunk().map(|&[one, other]| (one, other));
            let (one, other) = free.or(self.twins).or(on_one_edge)?;
            let homes = &mut arrangement.homes;
            (homes[one], homes[other]) = (homes[other], homes[one]);
        }
        Some(arrangement)
    }
}
