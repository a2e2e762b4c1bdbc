//! A position of the standard numbered puzzle, as a plain list of numbers.

use slide_model::{
    BlockSpec, Board, Class, Goal, Grid, Label, Placement, Puzzle, Requirement, Shape, Size,
    Target, Terrain,
};

/// The number on each cell, in reading order.
pub type Numbers = Vec<u16>;

pub const GAP: u16 = 0;

/// The solved position.
pub fn ordered(size: Size) -> Numbers {
    (1..size.area() as u16).chain([GAP]).collect()
}

/// The puzzle that starts at this position. Its target is the numbers in order, and then the gap.
pub fn to_puzzle(size: Size, numbers: &[u16]) -> Puzzle {
    let tiles = || size.cells().zip(numbers).filter(|&(_, &number)| number != GAP);
    let class = Class::free(Shape::rectangle(Size::new(1, 1)));
    let specs = tiles().map(|(corner, number)| {
        BlockSpec::new(number.to_string(), class.clone(), Label::Named, corner)
    });
    let puzzle = Puzzle::new(Board::new(Grid::filled(size, Terrain::Floor)), specs.collect());

    let mut classes = vec![0; puzzle.blocks().len()];
    for ((_, &number), block) in tiles().zip(puzzle.blocks()) {
        classes[usize::from(number) - 1] = block.class;
    }
    let homes = classes.into_iter().zip(size.cells());
    let requirements = homes
        .map(|(class, home)| Requirement { class, placement: Placement::Corner(home) })
        .collect();
    puzzle.with_target(Target { goals: vec![Goal { requirements, ..Goal::default() }] })
}

/// The neighbours of each cell. Cells are given by their index in reading order.
pub fn neighbours(size: Size) -> Vec<Vec<usize>> {
    let around = size.cells().map(|cell| cell.neighbours().into_iter());
    around
        .map(|cells| {
            cells.filter(|&cell| size.contains(cell)).map(|cell| size.index(cell)).collect()
        })
        .collect()
}
