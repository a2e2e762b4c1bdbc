//! The one writer of `.slide` text. Internal to `slidec`: nothing here is a stable interface.
//!
//! What it writes is already formatted.

mod anonymizer;
mod barriers;
mod board;
pub mod conversion;
mod moves;
mod puzzle_source;
mod rule_statements;
mod stage_comments;
mod statement_edits;
mod statements;
mod wrap;

pub use anonymizer::Anonymizer;
pub use barriers::{cell_statements, exit_place, fence_statements};
pub use board::{board_cells, gap_symbol, letter_name, one_line};
pub use moves::{moves, spell};
pub use puzzle_source::PuzzleSource;
pub use rule_statements::colour_word;
pub use stage_comments::{is_generated_stage_comment, stage_comment, stage_name_in};
pub use statement_edits::{commenting_out, insertion_after, removal};
pub use statements::{braced, comment, move_lines, shell_word, solution, solution_in_stages};
pub use wrap::wrapped;
