//! Listings as plain text: moves in words, or rows of diagrams.

use std::fmt::Write;

use slide_model::BlockId;

use crate::listing::Frame;
use crate::parts::{BEARINGS, Part, parts};
use crate::{Canvas, Diagram, Highlight, Listing, Scene, StyledText, side_by_side};

/// Where the text is going.
#[derive(Clone, Copy)]
pub struct Page<'a> {
    pub columns: usize,
    /// `--every`.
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
        let pictures = [start].into_iter().chain(Canvas::targets(scene));
        let diagrams: Vec<Diagram> =
            pictures.map(|(caption, it)| self.diagram(caption, &it)).collect();
        side_by_side(&diagrams, self.columns)
    }

    /// The board as it stands in the frame, with no move marked.
    pub(crate) fn still(&self, scene: &Scene, frame: &Frame) -> String {
        let mark =
            |block: BlockId| if frame.locked[block] { Highlight::Locked } else { Highlight::None };
        let caption = if frame.steps.is_empty() {
            "solved".to_owned()
        } else {
            format!("after move {}", frame.moves.start)
        };
        side_by_side(
            &[self.diagram(caption, &Canvas::of(scene, &frame.position, &mark))],
            self.columns,
        )
    }

    /// The start and the target, and then numbered moves. Diagrams come between them only on request.
    pub fn in_words(&self, listing: &Listing) -> String {
        let scene = Scene::new(&listing.puzzle);
        let mut text = format!("\n{}", self.start_and_target(&scene));
        let Some(solution) = listing.solution.as_ref().filter(|it| !it.notation.is_empty()) else {
            return text;
        };
        let pace = solution.pace(&listing.puzzle, self.every, usize::MAX);
        text.extend(pace.remark().map(|remark| format!("\n{remark}\n")));
        let digits = solution.notation.len().to_string().len();
        for part in parts(listing, solution, pace) {
            let _ = match part {
                Part::Bearings => writeln!(text, "\n{BEARINGS}"),
                Part::Stage(name) => writeln!(text, "\n{name}"),
                Part::Break => writeln!(text),
                Part::Move(number, words) => writeln!(text, "  {number:>digits$}. {words}"),
                Part::Board(frame) if self.every.is_some() => {
                    write!(text, "\n{}", self.still(&scene, &frame))
                }
                Part::Board(_) => Ok(()),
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
        let pace = solution.pace(&listing.puzzle, self.every, 1);
        text.extend(pace.remark().map(|remark| format!("\n{remark}\n")));
        let diagram = |frame: &Frame| {
            let mark = |block: BlockId| match frame.steps.iter().find(|step| step.block == block) {
                Some(step) => Highlight::Moving(step.direction),
                None if frame.locked[block] => Highlight::Locked,
                None => Highlight::None,
            };
            let canvas = Canvas::of(&scene, &frame.position, &mark);
            let mut diagram = self.diagram(solution.caption(frame), &canvas);
            solution
                .footnotes(frame, canvas.width().max(16))
                .into_iter()
                .for_each(|it| diagram.push(it));
            diagram
        };
        let diagrams: Vec<Diagram> =
            solution.frames(&listing.puzzle, pace).iter().map(diagram).collect();
        text + "\n" + &side_by_side(&diagrams, self.columns)
    }
}
