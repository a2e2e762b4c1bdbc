//! Decides where in a checked file a solution, an expectation or a new start belongs, and what it
//! replaces. The statements themselves come from `slide-write`.

mod restart;
mod solutions;

pub use self::restart::{RestartRefusal, restart_edits};
pub use self::solutions::{
    OldMoves, continuation, expect_edit, replacement, solution_edit, solution_to_replace,
};
