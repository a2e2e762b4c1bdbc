//! Warnings about rules that are valid, but that seem to lack another.

use slide_model::{Block, Cell, Colour, Motion, Puzzle};
use slide_syntax::Keyword;

use super::context::Lowering;
use super::drawn_board::DrawnBoard;
use crate::code::Code;
use crate::describe::quoted_name;
use crate::diagnostic::Diagnostic;

impl Lowering<'_> {
    pub(super) fn warn_of_slips(&mut self, puzzle: &Puzzle, drawn_board: &DrawnBoard) {
        self.diagnostics.extend(left_behind(puzzle, drawn_board));
        let has_no_glider = puzzle.classes().iter().all(|class| class.motion == Motion::Stepwise);
        let stop = self.scope.own.iter().find(|it| it.is(Keyword::Stop)).filter(|_| has_no_glider);
        self.diagnostics.extend(stop.map(|stop| {
            Diagnostic::new(
                Code::NoGlider,
                "no block glides, so this has no effect",
                stop.keyword.span,
                "rough ground",
            )
            .help("say which blocks do, as in `glide all`")
        }));
    }
}

/// Where there are holes or pushers, coloured obstacles are usual.
fn left_behind(puzzle: &Puzzle, drawn_board: &DrawnBoard) -> Option<Diagnostic> {
    puzzle.blocks_to_clear().filter(|_| {
        puzzle.has_exits() && puzzle.board().holes().is_empty() && !puzzle.has_pushers()
    })?;
    let is_named = puzzle.named_classes();
    let is_forgotten = |&(block, &corner): &(&Block, &Cell)| {
        let looks_wanted = corner == Cell::HIDDEN
            || block.colour.is_some() && block.colour != Colour::from_name("grey");
        looks_wanted && !puzzle.classes()[block.class].can_leave() && !is_named[block.class]
    };
    let (block, _) = puzzle.blocks().iter().zip(puzzle.start()).find(is_forgotten)?;
    let message =
        format!("{} has no exit, so `all out` leaves it on the board", quoted_name(&block.name));
    let warning = Diagnostic::new(
        Code::LeftBehind,
        message,
        drawn_board.span_of(drawn_board.lookup(&block.name)?),
        "this block",
    );
    Some(
        warning.help(match block.colour {
            Some(colour) => {
                format!("add an exit for {colour}, or make the block grey if it is an obstacle")
            }
            None => {
                "give it an exit, or a colour that has one; `hide` takes the name of a new block"
                    .to_owned()
            }
        }),
    )
}
