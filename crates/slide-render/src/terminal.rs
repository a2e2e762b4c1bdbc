//! Listings as plain text: moves in words, or rows of diagrams.

use std::fmt::Write;

use slide_model::BlockId;

use crate::canvas::Canvas;
use crate::diagram::{Diagram, side_by_side};
use crate::instructions::{COORDINATES_NOTE, Instruction, instructions};
use crate::keyframes::Keyframe;
use crate::listing::{Listing, Solution};
use crate::outline::{Milestone, OUTLINE_HEADING};
use crate::scene::Scene;
use crate::styled_text::{Highlight, StyledText};
use crate::wrap::wrapped;

const MIN_FOOTNOTE_WIDTH: usize = 16;

/// The options of a text listing.
#[derive(Clone, Copy)]
pub struct Page<'a> {
    pub columns: usize,
    /// How many moves lie between diagrams, if the user chose that.
    pub every: Option<usize>,
    pub paint: &'a (dyn Fn(&StyledText) -> String + Sync),
}

impl Page<'_> {
    fn diagram(&self, caption: String, canvas: &Canvas) -> Diagram {
        let (mut diagram, width) = (Diagram::default(), canvas.width());
        diagram.push(caption);
        for row in &canvas.rows {
            diagram.push_painted(row.iter().map(self.paint).collect(), width);
        }
        diagram
    }

    pub(crate) fn start_and_target(&self, scene: &Scene) -> String {
        let start =
            ("start".to_owned(), Canvas::of(scene, scene.puzzle.start(), &|_| Highlight::None));
        let canvases = [start].into_iter().chain(Canvas::targets(scene));
        let diagrams: Vec<Diagram> =
            canvases.map(|(caption, it)| self.diagram(caption, &it)).collect();
        let legend = scene.legend().into_iter().flat_map(|it| wrapped(it.split(' '), self.columns));
        let legend: String = legend.map(|line| line + "\n").collect();
        side_by_side(&diagrams, self.columns) + if legend.is_empty() { "" } else { "\n" } + &legend
    }

    /// The board at the keyframe, with no move highlighted.
    fn still(scene: &Scene, keyframe: &Keyframe) -> Canvas {
        let highlight = |block: BlockId| {
            if keyframe.locked[block] { Highlight::Locked } else { Highlight::None }
        };
        Canvas::of(scene, &keyframe.position, &highlight)
    }

    pub(crate) fn outline(&self, scene: &Scene, solution: &Solution) -> Option<String> {
        let diagram = |Milestone { caption, name, board }| {
            let canvas = Self::still(scene, &board);
            let mut diagram = self.diagram(caption, &canvas);
            let lines = wrapped(name.split(' '), canvas.width().max(MIN_FOOTNOTE_WIDTH));
            lines.into_iter().for_each(|line| diagram.push(line));
            diagram
        };
        let diagrams = Vec::from_iter(solution.outline(scene.puzzle).into_iter().map(diagram));
        (!diagrams.is_empty()).then(|| side_by_side(&diagrams, self.columns))
    }

    fn headed_outline(&self, scene: &Scene, solution: &Solution) -> Option<String> {
        self.outline(scene, solution).map(|outline| format!("\n{OUTLINE_HEADING}\n\n{outline}"))
    }

    pub(crate) fn keyframe_diagram(&self, scene: &Scene, keyframe: &Keyframe) -> String {
        let caption = if keyframe.slides.is_empty() {
            "solved".to_owned()
        } else {
            format!("after move {}", keyframe.moves.start)
        };
        side_by_side(&[self.diagram(caption, &Self::still(scene, keyframe))], self.columns)
    }

    /// The start and the target, and then numbered moves. A diagram ends each stage.
    pub fn in_words(&self, listing: &Listing) -> String {
        let scene = Scene::new(&listing.puzzle);
        let mut text = format!("\n{}", self.start_and_target(&scene));
        let Some(solution) = listing.solution.as_ref().filter(|it| !it.notation.is_empty()) else {
            return text;
        };
        text.extend(self.headed_outline(&scene, solution));
        let interval = solution.interval_in_words(&listing.puzzle, self.every, usize::MAX);
        text.extend(interval.notice().map(|notice| format!("\n{notice}\n")));
        let digits = solution.notation.len().to_string().len();
        for instruction in instructions(listing, solution, interval) {
            let _ = match instruction {
                Instruction::CoordinatesNote => writeln!(text, "\n{COORDINATES_NOTE}"),
                Instruction::Stage(name) => writeln!(text, "\n{name}"),
                Instruction::ListStart => writeln!(text),
                Instruction::Move(number, words) => writeln!(text, "  {number:>digits$}. {words}"),
                Instruction::Board(keyframe) if self.every.is_some() || interval.follows_stages => {
                    write!(text, "\n{}", self.keyframe_diagram(&scene, &keyframe))
                }
                Instruction::Board(_) => Ok(()),
            };
        }
        text
    }

    /// The board before each move, with an arrow on the block that is to move.
    pub fn in_boards(&self, listing: &Listing) -> String {
        let scene = Scene::new(&listing.puzzle);
        let mut text = format!("\n{}", self.start_and_target(&scene));
        let Some(solution) = listing.solution.as_ref().filter(|it| !it.notation.is_empty()) else {
            return text;
        };
        text.extend(self.headed_outline(&scene, solution));
        let interval = solution.diagram_interval(&listing.puzzle, self.every, 1);
        text.extend(interval.notice().map(|notice| format!("\n{notice}\n")));
        let diagram = |keyframe: &Keyframe| {
            let highlight = |block: BlockId| match keyframe.slide_of(block) {
                Some(slide) => Highlight::Moving(slide.shift.direction),
                None if keyframe.locked[block] => Highlight::Locked,
                None => Highlight::None,
            };
            let canvas = Canvas::of(&scene, &keyframe.position, &highlight);
            let mut diagram = self.diagram(solution.caption(keyframe), &canvas);
            solution
                .footnotes(keyframe, canvas.width().max(MIN_FOOTNOTE_WIDTH))
                .into_iter()
                .for_each(|it| diagram.push(it));
            diagram
        };
        for (heading, keyframes) in
            solution.by_stage(&solution.keyframes(&listing.puzzle, interval))
        {
            text.extend(heading.map(|heading| format!("\n{heading}\n")));
            text += &format!(
                "\n{}",
                side_by_side(&Vec::from_iter(keyframes.iter().map(diagram)), self.columns)
            );
        }
        text
    }
}

/// One board, with no words and no colours.
pub fn position(scene: &Scene, position: &slide_model::Position) -> String {
    let line = |row: &Vec<StyledText>| {
        String::from_iter(row.iter().map(|it| it.text.as_str())).trim_end().to_owned() + "\n"
    };
    Canvas::of(scene, position, &|_| Highlight::None).rows.iter().map(line).collect()
}
