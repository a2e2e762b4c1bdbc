//! The one writer of `.slide` text. What it writes is already formatted.

mod edits;
mod restart;
mod statements;
mod wrap;

pub use self::edits::{
    continuation, expect_edit, replacement, solution_edit, solution_insertion, solution_to_replace,
};
pub use self::restart::{RestartRefusal, restart_edits};
pub use self::statements::{comment, move_lines, solution};
pub use self::wrap::wrapped;
pub use crate::notation::anonymizer::Anonymizer;
pub use crate::notation::board::{board_cells, letter_name, one_line};
pub use crate::notation::moves::{moves, spell};
pub use crate::puzzle_source::PuzzleSource;
pub use crate::statement_edits::{insertion_after, removal};
