//! What the editor offers, as plain functions of a snapshot. None of them does any I/O.

pub mod actions;
pub mod completion;
pub mod diagnostics;
pub mod formatting;
pub mod hints;
pub mod hover;
mod keywords;
mod markdown;
pub mod names;
pub mod outline;
pub mod preview;
pub mod tasks;
pub mod tokens;
