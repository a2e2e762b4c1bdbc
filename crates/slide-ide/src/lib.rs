//! The editor features, as plain functions from text and byte offsets to spans and plain data.
//! Internal to `slidec`: nothing here is a stable interface.
//!
//! Every feature reads a [`Snapshot`], which is one version of one text. This crate knows no editor
//! protocol, and uses no files, clock or threads, so it also runs in a browser.
//!
//! It starts no search either. A feature returns what it can say now, together with a [`Query`] for
//! whatever it needs to know. The front end runs those searches, makes their outcome available
//! through [`SearchResults`], and calls the feature again.

pub mod actions;
pub mod completion;
pub mod deferred_edit;
pub mod diagnostics;
pub mod formatting;
pub mod hints;
pub mod hover;
mod keywords;
pub mod lookahead;
pub mod markdown;
pub mod outline;
pub mod play;
pub mod preview;
pub mod progress;
mod query;
pub mod references;
pub mod rename;
mod restart;
pub mod semantic_tokens;
mod snapshot;
mod summary;

pub use query::{PuzzleId, Query, SEARCH_FAILED, SearchResults};
pub use snapshot::Snapshot;

// Front ends depend on no core crate, so they take the core's part of this interface from here.
pub use slide_check::{Diagnostic, Remedy};
pub use slide_model::Puzzle;
pub use slide_solver::{Findings, Progress, Question};
pub use slide_syntax::{ColumnUnit, Edit, LineEnding, LineIndex, Location, Span, printable};
