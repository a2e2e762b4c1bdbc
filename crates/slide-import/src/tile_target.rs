//! The usual target arrangements of numbered tiles.

use slide_model::{Cell, Direction, Goal, Placement, Puzzle, Requirement, Size, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileTarget {
    Ordered,
    GapFirst,
    /// Clockwise from the top left corner, inwards.
    Spiral,
}

impl TileTarget {
    pub const ALL: [Self; 3] = [Self::Ordered, Self::GapFirst, Self::Spiral];

    pub fn name(self) -> &'static str {
        ["ordered", "gap-first", "spiral"][self as usize]
    }

    /// The same tiles with this target. Their names must be the numbers from 1.
    pub fn applied_to(self, puzzle: &Puzzle) -> Puzzle {
        let is_floor = |cell| !puzzle.board().is_wall(cell);
        let homes = self.homes(puzzle.board().size(), puzzle.blocks().len(), is_floor);
        let requirements = puzzle.blocks().iter().filter_map(|tile| {
            let home = *homes.get(tile.name.parse::<usize>().ok()?.checked_sub(1)?)?;
            Some(Requirement { class: tile.class, placement: Placement::Corner(home) })
        });
        let goal = Goal { requirements: requirements.collect(), ..Goal::default() };
        puzzle.clone().with_target(Target { goals: vec![goal] })
    }

    /// The home of each tile from 1.
    pub(crate) fn homes(
        self,
        size: Size,
        tiles: usize,
        is_floor: impl Fn(Cell) -> bool,
    ) -> Vec<Cell> {
        let mut cells = if self == Self::Spiral { spiral(size) } else { size.cells().collect() };
        cells.retain(|&cell| is_floor(cell));
        if self == Self::GapFirst { cells.split_off(cells.len() - tiles) } else { cells }
    }
}

fn spiral(size: Size) -> Vec<Cell> {
    let directions = [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
    let (mut cells, mut at, mut sides) =
        (Vec::new(), Cell::new(0, -1), [size.columns, size.rows - 1]);
    for (turn, direction) in directions.into_iter().cycle().enumerate() {
        if cells.len() == size.area() {
            break;
        }
        for _ in 0..sides[turn % 2] {
            at = at.step(direction);
            cells.push(at);
        }
        sides[turn % 2] -= 1;
    }
    cells
}
