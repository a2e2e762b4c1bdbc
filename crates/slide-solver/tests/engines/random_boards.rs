//! Random boards with blocks on them, and no target yet.

use slide_model::{
    Axes, BlockSpec, Board, Cell, Class, Fences, Grid, Label, Puzzle, Shape, Size, Symmetry,
    Terrain,
};

use crate::rng::Rng;

/// Walls, gates, polyominoes, axis locks and labels, all mixed.
pub fn any(rng: &mut Rng, longest_side: i16) -> Puzzle {
    let size = Size::new(rng.within(1..=longest_side), rng.within(2..=longest_side));
    with_symmetries(rng, size, &[])
}

/// The terrain and the set of blocks are unchanged by each of these symmetries.
pub fn with_symmetries(rng: &mut Rng, size: Size, symmetries: &[Symmetry]) -> Puzzle {
    with_rules(rng, size, symmetries, Fences::default(), class)
}

/// The fences must be symmetric already. `class` chooses each block.
pub fn with_rules(
    rng: &mut Rng,
    size: Size,
    symmetries: &[Symmetry],
    fences: Fences,
    class: impl Fn(&mut Rng) -> Class,
) -> Puzzle {
    let mut terrain = Grid::filled(size, Terrain::Floor);
    for kind in [Terrain::Wall, Terrain::Wall, Terrain::Gate, Terrain::Gate] {
        if size.area() > 6 && rng.one_in(3) {
            let images =
                orbit(cell(rng, size), symmetries, |&at, symmetry| symmetry.cell(at, size));
            images.into_iter().for_each(|at| terrain[at] = kind);
        }
    }
    let board = Board::new(terrain).with_fences(fences);
    let mut empty: Vec<Cell> = board.open_cells().collect();
    let gaps = 1 + rng.below(size.area() / 4 + 2);
    let mut specs = Vec::new();
    for attempt in 0..30 {
        if empty.is_empty() {
            break;
        }
        let class = class(rng);
        let corner = rng.pick(&empty) - class.shape.cells()[0];
        let images = orbit((class, corner), symmetries, |(class, corner), symmetry| {
            (class.mirrored(symmetry, size), symmetry.corner(*corner, class.shape.size(), size))
        });
        let cells: Vec<Cell> = images.iter().flat_map(|(c, at)| c.shape.cells_at(*at)).collect();
        let left: Vec<Cell> = empty.iter().copied().filter(|at| !cells.contains(at)).collect();
        let fits = images.iter().all(|(class, corner)| board.fits(class, *corner));
        if fits && left.len() + cells.len() == empty.len() && left.len() >= gaps {
            empty = left;
            let (label, share_a_name) = (label(rng), rng.one_in(2));
            specs.extend(images.into_iter().enumerate().map(|(image, (class, corner))| {
                let name = format!("{attempt}x{}", if share_a_name { 0 } else { image });
                BlockSpec::new(name, class, label, corner)
            }));
        }
    }
    Puzzle::new(board, specs)
}

/// One gap among 1×1 blocks, of which some may be identical, and sometimes a wall.
pub fn tiles(rng: &mut Rng) -> Puzzle {
    let (rows, columns) = rng.pick(&[(2, 2), (2, 3), (3, 2), (1, 5), (3, 3), (2, 4), (3, 4)]);
    let size = Size::new(rows, columns);
    let mut terrain = Grid::filled(size, Terrain::Floor);
    if rng.one_in(3) {
        terrain[cell(rng, size)] = Terrain::Wall;
    }
    let board = Board::new(terrain);
    let mut cells: Vec<Cell> = board.open_cells().collect();
    rng.shuffle(&mut cells);
    let distinct = if size.area() <= 6 && !rng.one_in(3) { 6 } else { rng.below(3) };
    let specs = cells[1..].iter().enumerate().map(|(tile, &corner)| {
        BlockSpec::new(tile.min(distinct).to_string(), free(Size::new(1, 1)), Label::Named, corner)
    });
    Puzzle::new(board, specs.collect())
}

/// Cars that slide lengthwise, as in Rush Hour, among a few walls. Some lanes are long.
pub fn cars(rng: &mut Rng) -> Puzzle {
    let (rows, columns) = rng.pick(&[(4, 4), (5, 5), (6, 6), (3, 12), (12, 2), (8, 8)]);
    let size = Size::new(rows, columns);
    let mut terrain = Grid::filled(size, Terrain::Floor);
    (0..rng.below(3)).for_each(|_| terrain[cell(rng, size)] = Terrain::Wall);
    let board = Board::new(terrain);
    let mut empty: Vec<Cell> = board.open_cells().collect();
    let mut specs = Vec::new();
    for attempt in 0..size.area() * size.area() / 24 {
        let (length, corner) = (rng.within(1..=3), cell(rng, size));
        let class = match rng.one_in(2) {
            true => Class { axes: Axes::Horizontal, ..free(Size::new(1, length)) },
            false => Class { axes: Axes::Vertical, ..free(Size::new(length, 1)) },
        };
        let cells: Vec<Cell> = class.shape.cells_at(corner).collect();
        if empty.len() > cells.len() && cells.iter().all(|at| empty.contains(at)) {
            empty.retain(|at| !cells.contains(at));
            specs.push(BlockSpec::new(attempt.to_string(), class, label(rng), corner));
        }
    }
    Puzzle::new(board, specs)
}

/// A few loose blocks of any kind on an open board of this size.
pub fn sparse(rng: &mut Rng, size: Size, blocks: usize) -> Puzzle {
    let board = Board::new(Grid::filled(size, Terrain::Floor));
    let mut specs: Vec<BlockSpec> = Vec::new();
    while specs.len() < blocks {
        // All but the first are locked to an axis, or there would be too many states.
        let axes = if specs.is_empty() { Axes::Free } else { Axes::Vertical };
        let class = Class { axes, ..class(rng) };
        let corner = Cell::new(rng.within(0..=size.rows - 3), 3 * specs.len() as i16);
        specs.push(BlockSpec::new(specs.len().to_string(), class, label(rng), corner));
    }
    Puzzle::new(board, specs)
}

pub fn free(size: Size) -> Class {
    Class::free(Shape::rectangle(size))
}

pub fn cell(rng: &mut Rng, size: Size) -> Cell {
    Cell::new(rng.within(0..=size.rows - 1), rng.within(0..=size.columns - 1))
}

/// The item and all its images under these symmetries, each once.
pub fn orbit<T: PartialEq>(
    item: T,
    symmetries: &[Symmetry],
    image: impl Fn(&T, Symmetry) -> T,
) -> Vec<T> {
    let mut items = vec![item];
    while let Some(new) = (items.iter())
        .flat_map(|item| symmetries.iter().map(|&symmetry| image(item, symmetry)))
        .find(|image| !items.contains(image))
    {
        items.push(new);
    }
    items
}

pub fn class(rng: &mut Rng) -> Class {
    let shape = match rng.below(8) {
        0..3 => Shape::rectangle(Size::new(1, 1)),
        3..6 => Shape::rectangle(Size::new(rng.within(1..=2), rng.within(1..=2))),
        // Any few cells of a small box: they need not touch.
        _ => {
            let mut cells: Vec<Cell> = Size::new(2, rng.within(2..=3)).cells().collect();
            rng.shuffle(&mut cells);
            Shape::from_cells(cells[..2 + rng.below(2)].iter().copied()).0
        }
    };
    let axes =
        if rng.one_in(5) { rng.pick(&[Axes::Horizontal, Axes::Vertical]) } else { Axes::Free };
    Class { axes, passes_gates: rng.one_in(2), ..Class::free(shape) }
}

fn label(rng: &mut Rng) -> Label {
    match rng.below(6) {
        0..4 => Label::Unlabeled,
        4 => Label::Named,
        _ => Label::Group(rng.below(2)),
    }
}
