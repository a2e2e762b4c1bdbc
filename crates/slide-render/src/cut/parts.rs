//! Which parts a puzzle has, at their finished sizes.

use slide_model::{Board, Cell, Exit, Shape};

use super::engraving::{Engraver, lines_around};
use super::geometry::{Path, Polygon, area_of, corner_of, difference, offset, rectangle};
use crate::scene::Scene;

/// The sizes to cut to, in micrometres.
#[derive(Clone, Copy, Debug)]
pub struct Dimensions {
    pub cell: i32,
    pub thickness: i32,
    /// The whole gap between two neighbouring blocks.
    pub clearance: i32,
    /// The whole width of the cut.
    pub kerf: i32,
}

pub struct Part {
    /// Such as "base" or "block A".
    pub name: String,
    pub outline: Vec<Polygon>,
    pub engraving: Vec<Path>,
}

/// The base, the pieces of the frame, the inner walls, and the blocks.
pub fn parts(scene: &Scene, engraver: &Engraver, dimensions: Dimensions) -> Vec<Part> {
    let (puzzle, side) = (scene.puzzle, dimensions.cell);
    let (board, rim) = (puzzle.board(), side / 2);
    let [width, height] = corner_of(Cell::new(board.size().rows, board.size().columns), side);
    let base = vec![vec![rectangle([-rim, -rim], [width + rim, height + rim])]];

    let inner_walls = inner_walls(board);
    let inside = board.open_cells().chain(inner_walls.iter().flatten().copied());
    let openings = scene.openings.iter().map(|opening| opening.stretch);
    let openings = openings.chain(scene.lane_exit().map(|opening| opening.stretch));
    let openings = openings.flat_map(|exit| cells_beyond(exit, board));
    let frame = difference(&base, &area_of(inside.chain(openings), side));
    let wall = |cells: Vec<Cell>| (engraver.wall(cells[0]), area_of(cells, side));
    let walls = Vec::from_iter(inner_walls.into_iter().map(wall));

    // A frame in one piece is glued flush with the edge of the base, and needs no mark.
    let marked =
        walls.iter().flat_map(|(_, area)| area).chain(frame.iter().filter(|_| frame.len() > 1));
    let mut engraving = Vec::from_iter(marked.flat_map(|polygon| lines_around(polygon)));
    engraving.extend(walls.iter().flat_map(|(sign, _)| sign.clone()).chain(engraver.base()));

    let mut parts = vec![Part { name: "base".to_owned(), outline: base, engraving }];
    let frame = Vec::from_iter(frame.into_iter().map(|piece| (Vec::new(), vec![piece])));
    parts.extend(numbered("frame", frame).chain(numbered("wall", walls)));
    parts.extend(puzzle.blocks().iter().enumerate().map(|(id, block)| {
        let cells = puzzle.class_of(id).shape.cells().iter().copied();
        Part {
            name: format!("block {}", block.unique_name()),
            outline: offset(&area_of(cells, side), -dimensions.clearance / 2),
            engraving: engraver.block(id),
        }
    }));
    parts
}

/// Each piece is its engraving and its outline.
fn numbered(noun: &str, pieces: Vec<(Vec<Path>, Vec<Polygon>)>) -> impl Iterator<Item = Part> {
    let is_alone = pieces.len() == 1;
    (1..).zip(pieces).map(move |(number, (engraving, outline))| Part {
        name: if is_alone { noun.to_owned() } else { format!("{noun} {number}") },
        outline,
        engraving,
    })
}

/// The cells of each wall that does not touch the rim.
fn inner_walls(board: &Board) -> Vec<Vec<Cell>> {
    let cells = Vec::from_iter(board.size().cells().filter(|&cell| board.is_wall(cell)));
    if cells.is_empty() {
        return Vec::new();
    }
    let (walls, corner) = Shape::from_cells(cells);
    let on_board = |part: Vec<Cell>| Vec::from_iter(part.into_iter().map(|cell| cell + corner));
    let is_inner = |cell: &Cell| cell.neighbours().iter().all(|&it| board.size().contains(it));
    walls.parts().into_iter().map(on_board).filter(|wall| wall.iter().all(is_inner)).collect()
}

/// The cells just outside an exit. The rim stays closed behind a wall.
fn cells_beyond(exit: Exit, board: &Board) -> impl Iterator<Item = Cell> {
    exit.cells(board.size())
        .filter(|&cell| !board.is_wall(cell))
        .map(move |cell| cell.step(exit.edge))
}
