//! Draws the boards of one puzzle. Its background and blocks are defined once in `<defs>`, and
//! every diagram refers to them.

use slide_model::{BlockId, Cell, NamedStage, Position, Puzzle};
use xxhash_rust::xxh3::Xxh3Default;

use super::layout::{CaptionedBoard, GUTTER, PAGE, PageLayout};
use super::style::SCOPE;
use super::units::{CELL, translation};
use crate::keyframes::Keyframe;
use crate::listing::Listing;
use crate::partial_position::PartialPosition;
use crate::scene::Scene;

pub(super) struct PuzzleDrawing<'a> {
    pub scene: Scene<'a>,
    /// Begins the id of each definition. It is a hash of them all, since ids are shared by every
    /// picture on a page, and pictures are made apart from each other.
    id: String,
}

impl<'a> PuzzleDrawing<'a> {
    /// Defines its parts, including the blocks that these stages lock.
    pub fn new(puzzle: &'a Puzzle, stages: &[NamedStage], layout: &mut PageLayout) -> Self {
        let scene = Scene::new(puzzle);
        let blocks =
            (0..puzzle.blocks().len()).map(|it| (it.to_string(), scene.svg_block(it, &[])));
        let locked = stages
            .iter()
            .flat_map(|stage| &stage.locks)
            .map(|&it| (format!("{it}s"), scene.svg_block(it, &["shade"])));
        let ground = [
            ("t".to_owned(), scene.svg_background()),
            ("m".to_owned(), scene.svg_target_overlay()),
        ];
        let parts = Vec::from_iter(ground.into_iter().chain(blocks).chain(locked));
        let mut hasher = Xxh3Default::new();
        parts
            .iter()
            .for_each(|(name, svg)| [name, svg].iter().for_each(|it| hasher.update(it.as_bytes())));
        let id = format!("s{:012x}", hasher.digest() >> 16);
        // A copy that `<use>` makes has no ancestors for a selector to match, so each has the scope too.
        let definition = |(name, svg): &(String, String)| {
            format!(r#"<g id="{id}-{name}" class="{SCOPE}">{svg}</g>"#)
        };
        layout.define(&id, &String::from_iter(parts.iter().map(definition)));
        Self { scene, id }
    }

    /// The same, and writes the listing's heading.
    pub fn begin(number: usize, listing: &'a Listing, layout: &mut PageLayout) -> Self {
        let stages = listing.solution.as_ref().map_or(&[][..], |solution| &solution.stages);
        let Self { scene, id } = Self::new(&listing.puzzle, stages, layout);
        layout.skip(if number > 0 { GUTTER } else { 0 });
        layout.ensure_room(PAGE[1] / 4);
        layout.write(&listing.title, 22, r#"class="words" font-weight="700""#);
        for line in [&listing.summary].into_iter().chain(&listing.details()).chain(&scene.legend())
        {
            layout.write(line, 13, r#"class="faint""#);
        }
        layout.skip(GUTTER / 2);
        Self { scene, id }
    }

    /// The width of a board whose cells are `cell` pixels wide, reduced if necessary so that two
    /// boards fit across the page and one fits down it.
    pub fn width(&self, cell: i32, layout: &PageLayout) -> i32 {
        let [width, height] = self.scene.svg_size();
        let tallest = (PAGE[1] * 2 / 3 * width / height).max(1);
        (width * cell / CELL).min((layout.text_width() - GUTTER) / 2).min(tallest)
    }

    /// These blocks, on the background with the target overlay.
    pub fn board(&self, blocks: &str) -> String {
        format!(r##"<use href="#{0}-t"/><use href="#{0}-m"/>{blocks}"##, self.id)
    }

    pub fn block(&self, block: BlockId, corner: Cell, inside: &str) -> String {
        let start = format!(r##"<use href="#{}-{block}" {}"##, self.id, translation(corner));
        if inside.is_empty() { start + "/>" } else { format!("{start}>{inside}</use>") }
    }

    fn blocks(&self, shown: &PartialPosition) -> String {
        let blocks = shown.blocks.iter().map(|&(block, corner)| self.block(block, corner, ""));
        blocks.chain([self.scene.svg_signs(shown)]).collect()
    }

    pub fn start(&self) -> String {
        self.at(self.scene.puzzle.start())
    }

    pub fn at(&self, position: &Position) -> String {
        self.board(&self.blocks(&PartialPosition::of_position(position)))
    }

    pub fn with_targets(&self, caption: &str, board: String) -> Vec<CaptionedBoard> {
        let captioned = |caption, board| CaptionedBoard { caption, board, footnotes: Vec::new() };
        let targets = self.scene.captioned_targets().map(|(caption, target)| {
            let (blocks, conditions) = (self.blocks(target), self.scene.svg_conditions(target));
            captioned(caption, format!(r##"<use href="#{}-t"/>{blocks}{conditions}"##, self.id))
        });
        [captioned(caption.to_owned(), board)].into_iter().chain(targets).collect()
    }

    pub fn diagram(&self, keyframe: &Keyframe) -> String {
        let block = |(block, corner): (BlockId, Cell)| match keyframe.slide_of(block) {
            Some(_) => {
                format!("<g {}>{}</g>", translation(corner), self.scene.svg_block(block, &["ring"]))
            }
            None if keyframe.locked[block] => {
                format!(r##"<use href="#{}-{block}s" {}/>"##, self.id, translation(corner))
            }
            None => self.block(block, corner, ""),
        };
        let arrows = keyframe.paths().map(|slides| self.scene.svg_path(slides, keyframe));
        let shown = PartialPosition::of_position(&keyframe.position);
        self.board(&shown.blocks.iter().copied().map(block).collect::<String>())
            + &self.scene.svg_signs(&shown)
            + &arrows.collect::<String>()
    }
}
