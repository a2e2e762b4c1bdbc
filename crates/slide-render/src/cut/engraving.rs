//! The lines to engrave: the target and the special cells on the base, and names and lanes on the blocks.

use std::collections::{BTreeMap, BTreeSet};

use slide_model::{Axes, BlockId, Cell, Direction, Label, Shape, Terrain};
use vector_text_core::Renderer;
use vector_text_newstroke::NewstrokeRenderer;

use super::geometry::{Path, Point, area_of, bounds, corner_of, offset, point};
use crate::openings::Opening;
use crate::physical::unturned;
use crate::scene::{Scene, label_cells};

/// Lengths in this file are in hundredths of a cell.
const CELL: i32 = 100;
const TARGET_INSET: i32 = 10;
const NAME_HEIGHT: i32 = 36;
const NAME_WIDTH: i32 = 60;
const EXIT_NAMES_HEIGHT: i32 = 20;
/// The height of a capital in the font's own units, and where its middle lies.
const FONT_HEIGHT: i32 = 21;
const FONT_MIDDLE: f64 = -1.5;
/// The font has no glyph from here on, and its renderer must not be asked for one.
const FONT_END: char = '\u{27FF}';

pub struct Engraver<'a> {
    scene: &'a Scene<'a>,
    /// The side of a cell, in micrometres.
    side: i32,
    /// The name that each block bears, if its shape does not tell a player enough.
    names: Vec<Option<&'a str>>,
}

impl<'a> Engraver<'a> {
    pub fn new(scene: &'a Scene<'a>, side: i32) -> Self {
        let (puzzle, members) = (scene.puzzle, scene.puzzle.members());
        let shapes = Vec::from_iter(puzzle.classes().iter().map(|class| unturned(&class.shape)));
        let mut class_counts: BTreeMap<&Shape, usize> = BTreeMap::new();
        shapes.iter().for_each(|shape| *class_counts.entry(shape).or_default() += 1);
        let name = |(id, is_known): (BlockId, bool)| {
            let block = &puzzle.blocks()[id];
            let has_double = class_counts[&shapes[block.class]] > 1;
            let bearer = if is_known { id } else { members[block.class][0] };
            (is_known || has_double && block.label != Label::Unlabeled)
                .then(|| scene.short_names[bearer].as_str())
        };
        let names = scene.blocks_known_by_name().into_iter().enumerate().map(name).collect();
        Self { scene, side, names }
    }

    /// The blocks that should bear a name for which the font has no letters.
    pub fn blocks_left_unnamed(&self) -> Vec<BlockId> {
        let is_left = |&block: &BlockId| self.names[block].is_some_and(|it| !is_in_font(it));
        (0..self.names.len()).filter(is_left).collect()
    }

    pub fn block(&self, block: BlockId) -> Vec<Path> {
        let class = self.scene.puzzle.class_of(block);
        let mut lines = self.name(block, Cell::new(0, 0));
        if class.axes != Axes::Free {
            let ways = Direction::ALL.into_iter().filter(|&way| class.axes.allow(way));
            lines.extend(ways.map(|way| self.arrowhead(class.shape.foremost(way), way)));
        }
        lines
    }

    /// A `#`, without which a small wall would look like a block.
    pub fn wall(&self, cell: Cell) -> Vec<Path> {
        let middle = corner_of(cell, self.side).map(|length| length + self.side / 2);
        text("#", middle, [NAME_WIDTH, NAME_HEIGHT].map(|length| self.scaled(length)))
    }

    pub fn base(&self) -> Vec<Path> {
        let (scene, board) = (self.scene, self.scene.puzzle.board());
        let mut lines = Vec::new();
        let targeted = scene.targets.iter().take(1).flat_map(|target| &target.blocks);
        let covered = BTreeSet::from_iter(
            targeted.flat_map(|&(it, corner)| scene.puzzle.class_of(it).shape.cells_at(corner)),
        );
        for gate in board.size().cells().filter(|&cell| board.terrain(cell) == Terrain::Gate) {
            let corners = [[[16, 40], [40, 16]], [[60, 84], [84, 60]]];
            lines.extend(corners.map(|line| self.line(gate, &line)));
            // The middle of a cell of the target is kept clear for a name.
            if !covered.contains(&gate) {
                lines.push(self.line(gate, &[[16, 84], [84, 16]]));
            }
        }
        for hole in board.holes().iter() {
            const OCTAGON: [[i32; 2]; 9] = [
                [37, 18],
                [63, 18],
                [82, 37],
                [82, 63],
                [63, 82],
                [37, 82],
                [18, 63],
                [18, 37],
                [37, 18],
            ];
            lines.push(self.line(hole, &OCTAGON));
        }
        for (rough, [x, y]) in board
            .stops()
            .iter()
            .flat_map(|it| [[22, 22], [78, 22], [22, 78], [78, 78]].map(|at| (it, at)))
        {
            lines.extend(
                [[[x - 6, y], [x + 6, y]], [[x, y - 6], [x, y + 6]]]
                    .map(|line| self.line(rough, &line)),
            );
        }
        lines.extend(scene.openings.iter().flat_map(|opening| self.users(opening)));
        let Some(target) = scene.targets.first() else { return lines };
        for &(block, corner) in &target.blocks {
            let area = area_of(scene.puzzle.class_of(block).shape.cells_at(corner), self.side);
            let inset = offset(&area, -self.scaled(TARGET_INSET));
            lines.extend(inset.iter().flat_map(|polygon| lines_around(polygon)));
            lines.extend(self.name(block, corner));
        }
        for &cell in &target.empty {
            let cross = [[[38, 38], [62, 62]], [[62, 38], [38, 62]]];
            lines.extend(cross.map(|line| self.line(cell, &line)));
        }
        lines
    }

    fn name(&self, block: BlockId, corner: Cell) -> Vec<Path> {
        let shape = &self.scene.puzzle.class_of(block).shape;
        let (first, size) = match shape.is_rectangle() {
            true => (corner, Cell::new(shape.size().rows, shape.size().columns)),
            false => (corner + label_cells(shape)[0], Cell::new(1, 1)),
        };
        let ([x, y], [width, height]) = (corner_of(first, self.side), corner_of(size, self.side));
        let room = width - self.scaled(CELL - NAME_WIDTH);
        let name = self.names[block].unwrap_or_default();
        text(name, [x + width / 2, y + height / 2], [room, self.scaled(NAME_HEIGHT)])
    }

    /// The names of the blocks that may use an opening, in its opening.
    fn users(&self, Opening { stretch, users, .. }: &Opening) -> Vec<Path> {
        let names = BTreeSet::from_iter(users.iter().filter_map(|&user| self.names[user]));
        let names = Vec::from_iter(names.into_iter().filter(|name| is_in_font(name))).join(" ");
        let [[left, top], [right, bottom]] =
            stretch.ends(self.scene.puzzle.board().size()).map(|end| corner_of(end, self.side));
        let [dx, dy] = corner_of(stretch.edge.offset(), self.side * 3 / 4);
        let middle =
            point([(left + right + self.side) / 2 + dx, (top + bottom + self.side) / 2 + dy]);
        let room = right - left + bottom - top + self.scaled(NAME_WIDTH);
        let placed = |it: Point| {
            middle + if stretch.edge.is_horizontal() { point([it.y, -it.x]) } else { it }
        };
        let lines = text(&names, [0, 0], [room, self.scaled(EXIT_NAMES_HEIGHT)]);
        lines.into_iter().map(|line| line.into_iter().map(placed).collect()).collect()
    }

    fn arrowhead(&self, cell: Cell, direction: Direction) -> Path {
        let [dx, dy] = corner_of(direction.offset(), 1);
        let at = |(along, across): (i32, i32)| {
            [CELL / 2 + along * dx - across * dy, CELL / 2 + along * dy + across * dx]
        };
        self.line(cell, &[(26, -10), (36, 0), (26, 10)].map(at))
    }

    fn line(&self, cell: Cell, points: &[[i32; 2]]) -> Path {
        let corner = point(corner_of(cell, self.side));
        points.iter().map(|it| corner + point(it.map(|length| self.scaled(length)))).collect()
    }

    fn scaled(&self, length: i32) -> i32 {
        self.side * length / CELL
    }
}

/// The contours of a polygon, as lines that end where they begin.
pub fn lines_around(polygon: &[Path]) -> impl Iterator<Item = Path> {
    polygon.iter().map(|contour| contour.iter().chain(contour.first()).copied().collect())
}

fn is_in_font(name: &str) -> bool {
    let has_glyph = |it: char| {
        it == ' '
            || it < FONT_END && !NewstrokeRenderer::render_text(&it.to_string(), ()).is_empty()
    };
    name.chars().all(has_glyph)
}

/// A text in single strokes, which need no font on the cutting machine. It is centred on a point,
/// and is as large as fits the width and the height. There are no lines if the font lacks a letter.
fn text(words: &str, [x, y]: [i32; 2], [width, height]: [i32; 2]) -> Vec<Path> {
    if words.is_empty() || !is_in_font(words) {
        return Vec::new();
    }
    let mut lines: Vec<Path> = Vec::new();
    for stop in NewstrokeRenderer::render_text(words, ()) {
        let at = point([stop.x, stop.y].map(i32::from));
        match lines.last_mut().filter(|_| stop.pen) {
            Some(line) => line.push(at),
            None => lines.push(vec![at]),
        }
    }
    lines.retain(|line| line.len() > 1);
    let [[left, _], [right, _]] = bounds(lines.iter().flatten());
    let scale = f64::from((height / FONT_HEIGHT).min(width / (right - left).max(1)));
    let middle = f64::from(left + right) / 2.0;
    for it in lines.iter_mut().flatten() {
        it.x = x + ((f64::from(it.x) - middle) * scale) as i32;
        it.y = y + ((f64::from(it.y) - FONT_MIDDLE) * scale) as i32;
    }
    lines
}
