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
mod stage_names;
mod statement_edits;
mod statements;
mod wrap;

pub use anonymizer::Anonymizer;
pub use board::{board_cells, gap_symbol, letter_name, one_line};
pub use moves::{moves, spell};
pub use puzzle_source::PuzzleSource;
pub use rule_statements::colour_word;
pub use stage_names::{stage_name, stage_names};
pub use statement_edits::{commenting_out, insertion_after, removal};
pub use statements::{braced, comment, is_stage_comment, move_lines, shell_word, solution};
pub use wrap::wrapped;
