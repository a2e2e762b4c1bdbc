//! Small boards, and what can be reached on them.

use std::collections::{BTreeSet, HashSet};

use slide_model::{
    BlockSpec, Board, Cell, Class, ClassId, Game, Grid, Label, Position, Puzzle, Shape, Size,
    Symmetry, Terrain,
};

/// What each open cell holds, in reading order.
pub type Contents = Vec<Option<ClassId>>;

/// Every connected shape of up to so many cells, once for all its mirror images and turns.
pub fn connected(max_cells: usize) -> Vec<Shape> {
    let mut shapes = vec![Shape::rectangle(Size::new(1, 1))];
    for count in 1..max_cells {
        let mut larger = BTreeSet::new();
        for shape in shapes.iter().filter(|shape| shape.cells().len() == count) {
            let around = shape.cells().iter().flat_map(|cell| cell.neighbours());
            for extra in around.filter(|&cell| !shape.contains(cell)) {
                let image = |symmetry: Symmetry| {
                    let cells = shape.cells().iter().chain([&extra]);
                    Shape::from_cells(cells.map(|&cell| symmetry.cell(cell, Size::new(1, 1)))).0
                };
                larger.extend(Symmetry::of(Size::new(1, 1)).map(image).min());
            }
        }
        shapes.extend(larger);
    }
    shapes
}

/// Every two connected shapes with a wall between them.
pub fn split(max_cells: usize) -> Vec<Shape> {
    let (halves, mut shapes) = (connected(max_cells - 1), Vec::new());
    for (index, left) in halves.iter().enumerate() {
        for right in &halves[..=index] {
            if left.cells().len() + right.cells().len() <= max_cells {
                let beyond = right.cells_at(Cell::new(0, left.size().columns + 1));
                shapes.push(Shape::from_cells(left.cells().iter().copied().chain(beyond)).0);
            }
        }
    }
    shapes
}

/// Rows are separated by `/`, and `#` is a wall.
pub fn drawn(picture: &str) -> Shape {
    let cells = (0..).zip(picture.split('/')).flat_map(|(row, text)| {
        let open = (0..).zip(text.chars()).filter(|&(_, symbol)| symbol != '#');
        open.map(move |(column, _)| Cell::new(row, column))
    });
    Shape::from_cells(cells).0
}

/// Tiles with the same number are identical. The puzzle numbers its classes in its own way.
pub fn puzzle(shape: &Shape, contents: &[Option<usize>]) -> Puzzle {
    let terrain = |cell| if shape.contains(cell) { Terrain::Floor } else { Terrain::Wall };
    let class = Class::free(Shape::rectangle(Size::new(1, 1)));
    let tiles = shape.cells().iter().zip(contents).filter_map(|(&corner, &number)| {
        let name = number?.to_string();
        Some(BlockSpec::new(name, class.clone(), Label::Named, corner))
    });
    Puzzle::new(Board::new(Grid::from_fn(shape.size(), terrain)), tiles.collect())
}

pub fn contents(game: &Game) -> Contents {
    let class = |cell| game.occupant(cell).map(|tile| game.puzzle().blocks()[tile].class);
    game.puzzle().board().open_cells().map(class).collect()
}

pub struct ReachableStates {
    pub states: HashSet<Contents>,
    pub positions: Vec<Position>,
}

impl ReachableStates {
    pub fn of(puzzle: &Puzzle) -> Self {
        let mut states = HashSet::from([contents(&Game::new(puzzle))]);
        let (mut positions, mut done) = (vec![puzzle.start().clone()], 0);
        while let Some(position) = positions.get(done) {
            done += 1;
            let game = Game::at(puzzle, position.clone());
            for step in game.legal_steps() {
                let mut next = game.clone();
                next.play(step).unwrap();
                if states.insert(contents(&next)) {
                    positions.push(next.position().clone());
                }
            }
        }
        Self { states, positions }
    }
}
