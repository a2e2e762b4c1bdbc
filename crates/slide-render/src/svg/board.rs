//! The parts of one board: its tray, its blocks, and what is drawn over them.

use std::fmt::Write;

use slide_model::{BlockId, Cell, Direction, Shape, Step, Terrain};
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use super::{escaped, outline};
use crate::Scene;
use crate::scene::{Arrangement, label_cells};

pub const CELL: i32 = 40;
/// The room round the cells, for the rim.
pub const RIM: i32 = 6;
const LONGEST_NAME: usize = 12;

pub fn point(cell: Cell) -> [i32; 2] {
    [i32::from(cell.column) * CELL, i32::from(cell.row) * CELL]
}

pub fn translation(cell: Cell) -> String {
    let [x, y] = point(cell);
    format!("transform=\"translate({x} {y})\"")
}

impl Scene<'_> {
    /// The width and the height, with the rim.
    pub(crate) fn extent(&self) -> [i32; 2] {
        let size = self.puzzle.board().size();
        point(Cell::new(size.rows, size.columns)).map(|length| length + 2 * RIM)
    }

    pub(crate) fn tray(&self) -> String {
        let (board, [width, height]) =
            (self.puzzle.board(), self.extent().map(|it| it - 2 * RIM + 6));
        let mut svg = format!(
            r#"<rect class="tray" x="-3" y="-3" width="{width}" height="{height}" rx="7"/>"#
        );
        let cells =
            |terrain| board.size().cells().filter(move |&cell| board.terrain(cell) == terrain);
        if board.has(Terrain::Wall) {
            let (walls, corner) = Shape::from_cells(cells(Terrain::Wall));
            let _ = write!(
                svg,
                r#"<path class="wall" {} d="{}"/>"#,
                translation(corner),
                outline::path(&walls, 0, 3)
            );
        }
        for gate in cells(Terrain::Gate) {
            let _ = write!(
                svg,
                r#"<path class="gate" {} d="M4 18L18 4M4 36L36 4M22 36L36 22"/>"#,
                translation(gate)
            );
        }
        svg
    }

    /// The block's outline, with these classes.
    pub(crate) fn figure(&self, block: BlockId, classes: &str) -> String {
        format!(
            r#"<path class="{classes}" d="{}"/>"#,
            outline::path(&self.puzzle.class_of(block).shape, 2, 6)
        )
    }

    /// With its corner at the origin. `layers` are classes of further copies, under its name.
    pub(crate) fn block(&self, block: BlockId, layers: &[&str]) -> String {
        let mut svg = self.figure(block, &format!("piece c{}", self.colours[block]));
        svg.extend(layers.iter().map(|classes| self.figure(block, classes)));
        let (shape, name) = (&self.puzzle.class_of(block).shape, &self.puzzle.blocks()[block].name);
        let name = name.unicode_truncate(LONGEST_NAME).0;
        let room =
            if shape.is_rectangle() { i32::from(shape.size().columns) * CELL } else { CELL } - 10;
        let size = (room * 5 / 3 / name.width().max(1) as i32).min(18);
        for [x, y] in middles(shape) {
            let baseline = y + size * 7 / 20;
            let _ = write!(
                svg,
                r#"<text class="name" x="{x}" y="{baseline}" font-size="{size}">{}</text>"#,
                escaped(name)
            );
        }
        svg
    }

    /// Dashed outlines where blocks are wanted.
    pub(crate) fn target_marks(&self) -> String {
        let Some(ghosts) = self.ghosts() else { return String::new() };
        let is_pinned =
            |(block, _): &&(BlockId, Cell)| ghosts.edges.iter().all(|edge| edge.0 != *block);
        let outlines = ghosts.blocks.iter().filter(is_pinned).map(|&(block, corner)| {
            let (halo, ghost) = (
                self.figure(block, "halo"),
                self.figure(block, &format!("ghost k{}", self.colours[block])),
            );
            format!("<g {}>{halo}{ghost}</g>", translation(corner))
        });
        outlines.collect::<String>() + &self.conditions(ghosts)
    }

    /// A bar along each edge that a block must touch, and a cross on each cell that must be empty.
    pub(crate) fn conditions(&self, target: &Arrangement) -> String {
        let [right, bottom] = self.extent().map(|length| length - 2 * RIM + 3);
        let bars = target.edges.iter().map(|&(block, edge)| {
            let line = match edge {
                Direction::Up => format!("M4 -3H{}", right - 7),
                Direction::Down => format!("M4 {bottom}H{}", right - 7),
                Direction::Left => format!("M-3 4V{}", bottom - 7),
                Direction::Right => format!("M{right} 4V{}", bottom - 7),
            };
            format!(r#"<path class="exit k{}" d="{line}"/>"#, self.colours[block])
        });
        let cross = |&cell: &Cell| {
            format!(r#"<path class="vacant" {} d="M14 14L26 26M26 14L14 26"/>"#, translation(cell))
        };
        bars.chain(target.empty.iter().map(cross)).collect()
    }

    /// From beside the block's name, along its steps.
    pub(crate) fn arrow(&self, corner: Cell, steps: &[Step]) -> String {
        let middle = middles(&self.puzzle.class_of(steps[0].block).shape)[0];
        let at = |corner: Cell, way: Direction, along: i32, aside: i32| {
            let ([x, y], Cell { row, column }) = (point(corner), way.offset());
            let (dx, dy) = (i32::from(column), i32::from(row));
            format!(
                "{} {}",
                x + middle[0] + along * dx - aside * dy,
                y + middle[1] + along * dy + aside * dx
            )
        };
        let (mut path, mut here, mut way) =
            (format!("M{}", at(corner, steps[0].direction, 14, 0)), corner, steps[0].direction);
        for step in steps {
            if step.direction != way {
                let _ = write!(path, "L{}", at(here, way, 0, 0));
            }
            (here, way) = (here.step(step.direction), step.direction);
        }
        // It stops short of the name of a tile that is pushed ahead.
        let [tip, left, right] =
            [(0, 0), (-8, -7), (-8, 7)].map(|(along, aside)| at(here, way, along - 3, aside));
        let _ = write!(path, "L{tip}M{left}L{tip}L{right}");
        format!(r#"<path class="glow" d="{path}"/><path class="arrow" d="{path}"/>"#)
    }
}

fn middles(shape: &Shape) -> Vec<[i32; 2]> {
    match shape.is_rectangle() {
        true => vec![point(Cell::new(shape.size().rows, shape.size().columns)).map(|it| it / 2)],
        false => {
            label_cells(shape).into_iter().map(|cell| point(cell).map(|it| it + CELL / 2)).collect()
        }
    }
}
