//! What only slidec's own front ends need. Nothing here is a stable interface.

pub mod binding;
pub mod compare;
pub mod design;
mod document;
mod dot;
#[cfg(feature = "native")]
pub mod native;
mod operations;

pub use self::document::{
    DocumentExt, DuplicateFinder, RepeatFilter, document_with_default_name, expect_edit,
    solution_edit,
};
pub use self::dot::dot_graph;
pub use self::operations::{
    check_counts, generate_flags, scramble_with_command, start_may_fit, unsearched_report,
};
pub use crate::booklet::check_challenge;
pub use crate::import::import_position;
pub use crate::memory::parse_size;
pub use crate::naming::shell_word;
pub use crate::record::json_line;
pub use crate::render::check_animation;
pub use crate::render::text::{TextStyles, styled_text};
pub use crate::solver::MAX_THREADS;
pub use slide_solver::lock;

/// The words of messages, so that every front end writes them alike.
pub mod text {
    pub use slide_check::describe::{board, cell, counted, grouped, stage, target_is_lost};
    pub use slide_render::markdown::escaped as markdown_escaped;
    pub use slide_render::words::of_move as move_in_words;
    pub use slide_syntax::{closest, grid_lines, listed, normalized, printable, quoted, truncated};

    /// Completes "before …".
    pub fn limit(limit: crate::Limit) -> &'static str {
        slide_check::describe::limit(limit.into())
    }
}

/// What a host needs to answer the queries of `slide-ide` on its own thread.
pub mod searching {
    pub use slide_solver::{Host, Resources, search};
}

/// Files and edits to them.
pub mod syntax {
    pub use slide_check::Code;
    pub use slide_syntax::{DiffLine, Edit, Encoding, LineDiff, MAX_FILE_BYTES, decode};
}

/// Boards in characters, for the terminal.
pub mod drawing {
    pub use slide_render::{
        Canvas, CellStyle, Diagram, Highlight, SWATCHES, Scene, StyledText, side_by_side,
    };
}

/// A game step by step, for the trainer.
pub mod game {
    pub use slide_model::{BlockId, Cell, Direction, MAX_SIDE, Motion, Puzzle, Size, Step};

    pub use super::operations::{model_of, start_game};
    #[cfg(feature = "native")]
    pub use crate::game::planner::BackgroundPlanner;
    pub use crate::game::state::{GameState, Plan};
}
