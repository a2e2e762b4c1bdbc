//! The SVG elements of one board: its background, its blocks, and what is drawn over them.

use std::fmt::Write;

use slide_model::{Axes, BlockId, Cell, Class, Direction, Effect, Motion, Shape, Slide, Terrain};
use unicode_width::UnicodeWidthStr;

use super::barriers::svg_closed_cells;
use super::outline;
use super::units::{BORDER, CELL, OPENING_DEPTH, WRAP_BORDER, point, translation};
use crate::escape::escaped;
use crate::keyframes::Keyframe;
use crate::partial_position::PartialPosition;
use crate::scene::{Scene, label_cells};

/// A longer name is drawn in its short form.
const MAX_NAME_WIDTH: usize = 12;

/// A box is this much smaller than other blocks, so that the outline of a goal shows round it.
const BOX_INSET: i32 = 4;

impl Scene<'_> {
    pub(crate) fn svg_border(&self) -> i32 {
        let plain = if self.puzzle.board().wrap().is_any() { WRAP_BORDER } else { BORDER };
        if self.openings.iter().all(|it| it.stretch.line.is_some()) { plain } else { OPENING_DEPTH }
    }

    /// The width and the height, including the border.
    pub(crate) fn svg_size(&self) -> [i32; 2] {
        self.svg_inner_size().map(|length| length + 2 * self.svg_border())
    }

    pub(crate) fn svg_inner_size(&self) -> [i32; 2] {
        let size = self.puzzle.board().size();
        point(Cell::new(size.rows, size.columns))
    }

    pub(crate) fn svg_background(&self) -> String {
        let [width, height] = self.svg_inner_size().map(|it| it + 6);
        format!(
            r#"<rect class="tray" x="-3" y="-3" width="{width}" height="{height}" rx="7"/>{}{}"#,
            self.svg_terrain(),
            self.svg_openings()
        )
    }

    /// The walls, the gates, the holes, the rough ground and the fences.
    pub(crate) fn svg_terrain(&self) -> String {
        let (board, mut svg) = (self.puzzle.board(), String::new());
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
        svg + &self.svg_ground() + &self.svg_fences()
    }

    /// The block's outline, with these attributes. Gliders and dockers are rounder than other blocks.
    pub(crate) fn svg_outline(&self, block: BlockId, attributes: &str) -> String {
        let class = self.puzzle.class_of(block);
        self.svg_inset_outline(
            block,
            attributes,
            self.inset() + if self.is_box(class) { BOX_INSET } else { 0 },
        )
    }

    fn inset(&self) -> i32 {
        if self.puzzle.board().fences().is_empty() { 2 } else { 4 }
    }

    /// Whether its blocks move only when they are pushed.
    fn is_box(&self, class: &Class) -> bool {
        class.is_passive && self.puzzle.has_pushers()
    }

    fn svg_inset_outline(&self, block: BlockId, attributes: &str, inset: i32) -> String {
        let class = self.puzzle.class_of(block);
        let radius = if class.motion == Motion::Stepwise { 6 } else { CELL / 2 - inset };
        format!(r#"<path {attributes} d="{}"/>"#, outline::path(&class.shape, inset, radius))
    }

    /// The blocks inside this one that a picture has room for, each with how far it is inset.
    fn visible_layers(&self, block: BlockId) -> impl Iterator<Item = (BlockId, i32)> {
        self.puzzle.layers_of(block).skip(1).zip([11, 15])
    }

    /// A block without its name. It has an arrowhead for each way that it may go if it keeps to a lane, dots
    /// from piece to piece if it is in several, and the blocks inside it in their own colours.
    pub(crate) fn svg_body(&self, block: BlockId) -> String {
        let class = self.puzzle.class_of(block);
        let is_marked = |&way: &Direction| class.axes != Axes::Free && class.axes.allow(way);
        let head = match class.axes {
            Axes::OneWay(_) => r#"class="one-way" d="M9 -8L17 0L9 8Z""#,
            Axes::Free | Axes::Horizontal | Axes::Vertical => r#"class="lane" d="M9 -4L14 0L9 4Z""#,
        };
        let arrowhead = |way: Direction| {
            let [x, y] = point(class.shape.foremost(way)).map(|it| it + CELL / 2);
            let angle = [-90, 90, 180, 0][way as usize];
            format!(r#"<path {head} transform="translate({x} {y}) rotate({angle})"/>"#)
        };
        let centres =
            Vec::from_iter(label_centres(&class.shape).iter().map(|[x, y]| format!("{x} {y}")));
        let link = (centres.len() > 1)
            .then(|| format!(r#"<path class="link" d="M{}"/>"#, centres.join("L")));
        let outline = self.svg_outline(block, &self.colours[block].fill("piece"));
        let layer = |(inner, inset): (BlockId, i32)| {
            format!(
                r#"<path {} d="{}"/>"#,
                self.colours[inner].fill("layer"),
                outline::path(&class.shape, inset, 4)
            )
        };
        link.into_iter()
            .chain([outline])
            .chain(class.is_passive.then(|| {
                self.svg_inset_outline(block, r#"class="crate""#, self.inset() + BOX_INSET + 3)
            }))
            .chain(self.visible_layers(block).map(layer))
            .chain(self.svg_key(block))
            .chain(Direction::ALL.into_iter().filter(is_marked).map(arrowhead))
            .collect()
    }

    /// A block with its corner at the origin. Each of `layers` is the CSS class of another copy of
    /// its outline, drawn under its name.
    pub(crate) fn svg_block(&self, block: BlockId, layers: &[&str]) -> String {
        let mut svg = self.svg_body(block);
        svg.extend(
            layers.iter().map(|classes| self.svg_outline(block, &format!(r#"class="{classes}""#))),
        );
        let whole = &self.puzzle.blocks()[block].name;
        let name = if whole.width() > MAX_NAME_WIDTH { &self.short_names[block] } else { whole };
        svg + &self.svg_name(block, name)
    }

    /// A name in the middle of each part of a block.
    pub(crate) fn svg_name(&self, block: BlockId, name: &str) -> String {
        let (shape, mut svg) = (&self.puzzle.class_of(block).shape, String::new());
        let room =
            if shape.is_rectangle() { i32::from(shape.size().columns) * CELL } else { CELL } - 10;
        let size = (room * 5 / 3 / name.width().max(1) as i32).min(18);
        let uppermost = self.visible_layers(block).last().map_or(block, |(inner, _)| inner);
        let classes = self.colours[uppermost].name_classes();
        for [x, y] in label_centres(shape) {
            let baseline = y + size * 7 / 20;
            let _ = write!(
                svg,
                r#"<text class="{classes}" x="{x}" y="{baseline}" font-size="{size}">{}</text>"#,
                escaped(name)
            );
        }
        svg
    }

    /// Dashed outlines where the target requires blocks.
    pub(crate) fn svg_target_overlay(&self) -> String {
        let Some(target_overlay) = self.target_overlay() else { return String::new() };
        let is_pinned = |(block, _): &&(BlockId, Cell)| {
            target_overlay.edges.iter().all(|edge| edge.0 != *block)
        };
        let outlines = target_overlay.blocks.iter().filter(is_pinned).map(|&(block, corner)| {
            let (halo, dashed) = (
                self.svg_inset_outline(block, r#"class="halo""#, self.inset()),
                self.svg_inset_outline(block, &self.colours[block].stroke("ghost"), self.inset()),
            );
            format!("<g {}>{halo}{dashed}</g>", translation(corner))
        });
        outlines.collect::<String>() + &self.svg_conditions(target_overlay)
    }

    /// A bar along each edge that a block must touch, a cross on each cell that must be empty, and
    /// a shade on each that is closed.
    pub(crate) fn svg_conditions(&self, target: &PartialPosition) -> String {
        let [right, bottom] = self.svg_inner_size().map(|length| length + 3);
        let bars = target.edges.iter().map(|&(block, edge)| {
            let line = match edge {
                Direction::Up => format!("M4 -3H{}", right - 7),
                Direction::Down => format!("M4 {bottom}H{}", right - 7),
                Direction::Left => format!("M-3 4V{}", bottom - 7),
                Direction::Right => format!("M{right} 4V{}", bottom - 7),
            };
            format!(r#"<path {} d="{line}"/>"#, self.colours[block].stroke("exit"))
        });
        let cross = |&cell: &Cell| {
            format!(r#"<path class="vacant" {} d="M14 14L26 26M26 14L14 26"/>"#, translation(cell))
        };
        bars.chain(target.empty.iter().map(cross)).collect::<String>()
            + &svg_closed_cells(&target.closed)
    }

    /// An arrow for one block's slides, and rays where it then matches.
    pub(crate) fn svg_path(&self, slides: &[Slide], keyframe: &Keyframe) -> String {
        match slides {
            [] => String::new(),
            [before @ .., last] if last.shift.effect == Effect::Matches => {
                let rays = r#"d="M4 4l6 6M36 4l-6 6M4 36l6 -6M36 36l-6 -6"/>"#;
                let at = translation(last.shift.from);
                self.svg_path(before, keyframe)
                    + &format!(r#"<path class="glow" {at} {rays}<path class="burst" {at} {rays}"#)
            }
            [.., last] => {
                // It stops short of the name of another block that stands where this one ends.
                let is_ahead = |other: &Slide| {
                    other.shift.block != last.shift.block
                        && keyframe.position[other.shift.block] == last.shift.end
                };
                self.svg_arrow(slides, if keyframe.slides.iter().any(is_ahead) { -13 } else { -3 })
            }
        }
    }

    /// An arrow that starts beside a block's name and follows its slides, but no further than the rim. Its tip
    /// is so far beyond the middle of the last cell.
    fn svg_arrow(&self, slides: &[Slide], mut overshoot: i32) -> String {
        let first = slides[0].shift;
        let centre = label_centres(&self.puzzle.class_of(first.block).shape)[0];
        let at = |corner: Cell, direction: Direction, along: i32, across: i32| {
            let ([x, y], Cell { row, column }) = (point(corner), direction.offset());
            let (dx, dy) = (i32::from(column), i32::from(row));
            format!(
                "{} {}",
                x + centre[0] + along * dx - across * dy,
                y + centre[1] + along * dy + across * dx
            )
        };
        let (mut path, mut here, mut direction) =
            (format!("M{}", at(first.from, first.direction, 14, 0)), first.from, first.direction);
        for &Slide { shift, .. } in slides {
            if shift.direction != direction {
                let _ = write!(path, "L{}", at(here, direction, 0, 0));
            }
            direction = shift.direction;
            if shift.wraps() {
                here = self
                    .puzzle
                    .board()
                    .size()
                    .ray(shift.from, direction)
                    .last()
                    .unwrap_or(shift.from);
                overshoot = CELL / 2 + WRAP_BORDER - 5;
                break;
            }
            here = shift.last_seen();
        }
        let [tip, left, right] = [(0, 0), (-8, -7), (-8, 7)]
            .map(|(along, across)| at(here, direction, along + overshoot, across));
        let _ = write!(path, "L{tip}M{left}L{tip}L{right}");
        format!(r#"<path class="glow" d="{path}"/><path class="arrow" d="{path}"/>"#)
    }
}

fn label_centres(shape: &Shape) -> Vec<[i32; 2]> {
    match shape.is_rectangle() {
        true => vec![point(Cell::new(shape.size().rows, shape.size().columns)).map(|it| it / 2)],
        false => {
            label_cells(shape).into_iter().map(|cell| point(cell).map(|it| it + CELL / 2)).collect()
        }
    }
}
