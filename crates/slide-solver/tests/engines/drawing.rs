//! Puzzles from pictures, and pictures of puzzles for when a test fails.

use std::collections::BTreeMap;

use slide_model::{
    BlockSpec, Board, Cell, Class, Goal, Grid, Label, Placement, Puzzle, Requirement, Shape, Size,
    Target, Terrain,
};

/// Rows are separated by `/`, and each character is a cell. Blocks that the target shows are
/// labeled.
pub fn puzzle(board: &str, target: &str) -> Puzzle {
    puzzle_with(board, target, |_| ())
}

/// `set_rules` changes the class of every block.
pub fn puzzle_with(board: &str, target: &str, set_rules: impl Fn(&mut Class)) -> Puzzle {
    let rows: Vec<Vec<char>> = board.split('/').map(|row| row.trim().chars().collect()).collect();
    let size = Size::new(rows.len() as i16, rows[0].len() as i16);
    let terrain = Grid::from_fn(size, |cell| match rows[cell.row as usize][cell.column as usize] {
        '#' => Terrain::Wall,
        _ => Terrain::Floor,
    });
    let specs = shapes_by_name(board).map(|(name, (shape, corner))| {
        let mut class = Class::free(shape);
        set_rules(&mut class);
        let label = if target.contains(name) { Label::Named } else { Label::Unlabeled };
        BlockSpec::new(name.into(), class, label, corner)
    });
    let puzzle = Puzzle::new(Board::new(terrain), specs.collect());
    let requirements = shapes_by_name(target).map(|(name, (_, corner))| {
        let block = puzzle.blocks().iter().find(|block| block.name.starts_with(name));
        Requirement { class: block.unwrap().class, placement: Placement::Corner(corner) }
    });
    let goal = Goal { requirements: requirements.collect(), ..Goal::default() };
    puzzle.with_target(Target { goals: vec![goal] })
}

fn shapes_by_name(grid: &str) -> impl Iterator<Item = (char, (Shape, Cell))> {
    let mut cells: BTreeMap<char, Vec<Cell>> = BTreeMap::new();
    for (row, text) in (0..).zip(grid.split('/')) {
        for (column, name) in (0..).zip(text.trim().chars()) {
            if name.is_alphanumeric() {
                cells.entry(name).or_default().push(Cell::new(row, column));
            }
        }
    }
    cells.into_iter().map(|(name, cells)| (name, Shape::from_cells(cells)))
}

pub fn picture(puzzle: &Puzzle) -> String {
    let occupants = puzzle.occupants(puzzle.start());
    let cells = Grid::from_fn(puzzle.board().size(), |cell| {
        let ground = match puzzle.board().terrain(cell) {
            Terrain::Floor => '.',
            Terrain::Wall => '#',
            Terrain::Gate => '-',
        };
        format!("{:>3}{ground}", occupants[cell].map_or(String::new(), |block| block.to_string()))
    });
    let mut lines: Vec<String> = cells.rows().map(<[String]>::concat).collect();
    for (id, members) in puzzle.members().iter().enumerate() {
        let Class {
            axes,
            passes_gates,
            motion,
            closed,
            exits,
            holes,
            locks,
            key,
            push_limit,
            is_passive,
            falls,
            matches,
            ..
        } = &puzzle.classes()[id];
        let [closed, holes] = [closed, holes].map(|cells| Vec::from_iter(cells.iter()));
        let inner = puzzle.blocks()[members[0]].inner;
        lines.push(format!(
            "class {id}: {members:?}, {axes:?}, passes gates: {passes_gates}, {motion:?}, \
             closed: {closed:?}, {exits:?}, holes: {holes:?}, {locks:?}, key: {key:?}, hides: {inner:?}, \
             pushes: {push_limit}, passive: {is_passive}, falls: {falls:?}, matches: {matches}"
        ));
    }
    lines.extend(puzzle.board().fences().iter().map(|fence| format!("fence {fence:?}")));
    lines.extend(puzzle.board().holes().iter().map(|hole| format!("hole at {hole}")));
    lines.extend(puzzle.board().stops().iter().map(|stop| format!("stop at {stop}")));
    lines.push(format!("{:?}, tilts: {}", puzzle.board().wrap(), puzzle.board().tilts()));
    format!("\n{}\n{:?}", lines.join("\n"), puzzle.target())
}
