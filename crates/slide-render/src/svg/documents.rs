//! Complete SVG documents.

use slide_model::{Position, Puzzle};

use super::drawing::PuzzleDrawing;
use super::layout::{CaptionedBoard, GUTTER, PageLayout};
use crate::keyframes::Keyframe;
use crate::listing::Listing;
use crate::outline::{Milestone, OUTLINE_HEADING};
use crate::wrap::wrapped;

/// How many pixels a cell takes, where there is room.
const LARGE_CELL: i32 = 44;
const SMALL_CELL: i32 = 24;

/// Each puzzle's start beside its target. If there is a solution, the start is animated to play it.
pub fn pictures(title: &str, listings: &[Listing]) -> String {
    let mut layout = PageLayout::new(false);
    for (number, listing) in listings.iter().enumerate() {
        let drawing = PuzzleDrawing::begin(number, listing, &mut layout);
        let boards = match &listing.solution {
            Some(solution) => drawing.with_targets("solution", drawing.animated(&solution.route)),
            None => drawing.with_targets("start", drawing.start()),
        };
        layout.add_boards(&boards, &drawing.scene, drawing.width(LARGE_CELL, &layout));
    }
    layout.finish(title)
}

/// One board, with no words.
pub fn position(title: &str, puzzle: &Puzzle, position: &Position) -> String {
    let mut layout = PageLayout::new(false);
    let drawing = PuzzleDrawing::new(puzzle, &[], &mut layout);
    layout.add_bare_board(
        &drawing.at(position),
        &drawing.scene,
        drawing.width(LARGE_CELL, &layout),
    );
    layout.finish(title)
}

/// The board before each move, with an arrow. No diagram straddles two pages of A4.
pub fn sheet(title: &str, listings: &[Listing], every: Option<usize>) -> String {
    let mut layout = PageLayout::new(true);
    for (number, listing) in listings.iter().enumerate() {
        let drawing = PuzzleDrawing::begin(number, listing, &mut layout);
        let (scene, width) = (&drawing.scene, drawing.width(SMALL_CELL, &layout));
        layout.add_boards(&drawing.with_targets("start", drawing.start()), scene, width);
        let Some(solution) = listing.solution.as_ref().filter(|it| !it.notation.is_empty()) else {
            continue;
        };
        let milestone = |Milestone { caption, name, board }| CaptionedBoard {
            caption,
            board: drawing.diagram(&Keyframe { slides: Vec::new(), ..board }),
            footnotes: wrapped(name.split(' '), footnote_width(width)),
        };
        let outline = Vec::from_iter(solution.outline(&listing.puzzle).into_iter().map(milestone));
        if !outline.is_empty() {
            layout.add_section(Some(OUTLINE_HEADING), &outline, scene, width);
        }
        let interval = solution.diagram_interval(&listing.puzzle, every, 1);
        interval.notice().iter().for_each(|notice| layout.write(notice, 13, r#"class="faint""#));
        layout.skip(GUTTER / 2);
        let captioned = |keyframe: &Keyframe| CaptionedBoard {
            caption: solution.caption(keyframe),
            board: drawing.diagram(keyframe),
            footnotes: solution.footnotes(keyframe, footnote_width(width)),
        };
        for (heading, keyframes) in
            solution.by_stage(&solution.keyframes(&listing.puzzle, interval))
        {
            layout.add_section(
                heading.as_deref(),
                &Vec::from_iter(keyframes.iter().map(captioned)),
                scene,
                width,
            );
        }
    }
    layout.finish(title)
}

/// Each puzzle's start and target, above its map if it has one.
pub fn maps(title: &str, listings: &[Listing]) -> String {
    let mut layout = PageLayout::new(false);
    for (number, listing) in listings.iter().enumerate() {
        let drawing = PuzzleDrawing::begin(number, listing, &mut layout);
        let width = drawing.width(SMALL_CELL, &layout);
        layout.add_boards(&drawing.with_targets("start", drawing.start()), &drawing.scene, width);
        if let Some(map) = &listing.map {
            layout.write(&map.caption(), 13, r#"class="faint""#);
            layout.add_legend(&map.legend());
            let picture = map.picture();
            layout.add_figure(&picture.shapes, picture.size);
        }
    }
    layout.finish(title)
}

/// How many characters fit under a board.
fn footnote_width(board_width: i32) -> usize {
    (board_width as usize / 6).max(10)
}
