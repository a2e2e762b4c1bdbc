//! Whole pictures. Each puzzle's tray and blocks are defined once, and used in every diagram.

use std::fmt::Write;

use slide_model::{BlockId, Cell};

use super::board::{CELL, translation};
use super::paper::{GUTTER, PAGE, Paper, Plate};
use crate::listing::Frame;
use crate::scene::Arrangement;
use crate::{Listing, Scene};

/// How many pixels a cell takes, where there is room.
const LARGE_CELL: i32 = 44;
const SMALL_CELL: i32 = 24;

pub(super) struct Drawing<'a> {
    pub scene: Scene<'a>,
    /// Tells this puzzle's definitions from those of the others.
    number: usize,
}

impl<'a> Drawing<'a> {
    fn begin(number: usize, listing: &'a Listing, paper: &mut Paper) -> Self {
        let scene = Scene::new(&listing.puzzle);
        let mut parts = format!(
            r#"<g id="t{number}">{}</g><g id="m{number}">{}</g>"#,
            scene.tray(),
            scene.target_marks()
        );
        for block in 0..listing.puzzle.blocks().len() {
            let _ = write!(parts, r#"<g id="b{number}-{block}">{}</g>"#, scene.block(block, &[]));
        }
        paper.define(&parts);
        paper.skip(if number > 0 { GUTTER } else { 0 });
        paper.make_room(PAGE[1] / 4);
        paper.write(&listing.title, 22, r#"class="words" font-weight="700""#);
        for line in [&listing.summary].into_iter().chain(&listing.about) {
            paper.write(line, 13, r#"class="faint""#);
        }
        paper.skip(GUTTER / 2);
        Self { scene, number }
    }

    /// Its cells are this large, unless two boards would then not fit across, or one down the page.
    fn width(&self, cell: i32, paper: &Paper) -> i32 {
        let [width, height] = self.scene.extent();
        let tallest = (PAGE[1] * 2 / 3 * width / height).max(1);
        (width * cell / CELL).min((paper.text_width() - GUTTER) / 2).min(tallest)
    }

    /// These blocks, on the tray with the target's marks.
    pub fn board(&self, blocks: &str) -> String {
        format!(r##"<use href="#t{0}"/><use href="#m{0}"/>{blocks}"##, self.number)
    }

    pub fn block(&self, block: BlockId, corner: Cell, inside: &str) -> String {
        format!(r##"<use href="#b{}-{block}" {}>{inside}</use>"##, self.number, translation(corner))
    }

    fn blocks(&self, shown: &Arrangement) -> String {
        shown.blocks.iter().map(|&(block, corner)| self.block(block, corner, "")).collect()
    }

    fn start(&self) -> String {
        self.board(&self.blocks(&Arrangement::whole(self.scene.puzzle.start())))
    }

    fn with_targets(&self, caption: &str, board: String) -> Vec<Plate> {
        let plate = |caption, board| Plate { caption, board, footnotes: Vec::new() };
        let targets = self.scene.captioned_targets().map(|(caption, target)| {
            let (blocks, conditions) = (self.blocks(target), self.scene.conditions(target));
            plate(caption, format!(r##"<use href="#t{}"/>{blocks}{conditions}"##, self.number))
        });
        [plate(caption.to_owned(), board)].into_iter().chain(targets).collect()
    }

    fn diagram(&self, frame: &Frame) -> String {
        let block = |(block, &corner): (BlockId, &Cell)| {
            let is_moving = frame.steps.iter().any(|step| step.block == block);
            match is_moving.then_some("ring").or(frame.locked[block].then_some("shade")) {
                Some(layer) => {
                    format!("<g {}>{}</g>", translation(corner), self.scene.block(block, &[layer]))
                }
                None => self.block(block, corner, ""),
            }
        };
        let arrows =
            frame.movers().map(|(block, steps)| self.scene.arrow(frame.position[block], steps));
        self.board(&frame.position.iter().enumerate().map(block).collect::<String>())
            + &arrows.collect::<String>()
    }
}

/// Each puzzle's start beside its target. If it has a solution, the start plays that.
pub fn pictures(title: &str, listings: &[Listing]) -> String {
    let mut paper = Paper::new(false);
    for (number, listing) in listings.iter().enumerate() {
        let drawing = Drawing::begin(number, listing, &mut paper);
        let plates = match &listing.solution {
            Some(solution) => drawing.with_targets("solution", drawing.animated(&solution.route)),
            None => drawing.with_targets("start", drawing.start()),
        };
        paper.plates(&plates, drawing.scene.extent(), drawing.width(LARGE_CELL, &paper));
    }
    paper.finish(title)
}

/// The board before each move, with an arrow. No diagram straddles two pages of A4.
pub fn sheet(title: &str, listings: &[Listing], every: Option<usize>) -> String {
    let mut paper = Paper::new(true);
    for (number, listing) in listings.iter().enumerate() {
        let drawing = Drawing::begin(number, listing, &mut paper);
        let (extent, width) = (drawing.scene.extent(), drawing.width(SMALL_CELL, &paper));
        paper.plates(&drawing.with_targets("start", drawing.start()), extent, width);
        let Some(solution) = listing.solution.as_ref().filter(|it| !it.notation.is_empty()) else {
            continue;
        };
        let pace = solution.pace(&listing.puzzle, every, 1);
        pace.remark().iter().for_each(|remark| paper.write(remark, 13, r#"class="faint""#));
        paper.skip(GUTTER / 2);
        let plate = |frame: &Frame| Plate {
            caption: solution.caption(frame),
            board: drawing.diagram(frame),
            footnotes: solution.footnotes(frame, (width as usize / 6).max(10)),
        };
        let plates: Vec<Plate> = solution.frames(&listing.puzzle, pace).iter().map(plate).collect();
        paper.plates(&plates, extent, width);
    }
    paper.finish(title)
}
