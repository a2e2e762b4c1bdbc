//! The editor features, from text and byte offsets to spans and plain data. Internal to `slidec`:
//! nothing here is a stable interface.
//!
//! Every feature is a method of [`Ide`], and reads a [`Snapshot`], which is one version of one text. This
//! crate knows no editor protocol, and uses no files, clock or threads, so it also runs in a browser.
//!
//! It starts no search either. A feature returns what it can say now, together with a [`Query`] for
//! whatever it needs to know. The front end runs those searches, makes their outcome available
//! through [`SearchResults`], and calls the feature again.

mod actions;
mod completion;
mod deferred_edit;
mod diagnostics;
mod drawing;
mod facade;
mod formatting;
mod harder;
mod hints;
mod hover;
mod keywords;
mod map;
mod markdown;
mod outline;
mod play;
mod preview;
mod progress;
mod query;
mod references;
mod rename;
mod restart;
mod semantic_tokens;
mod snapshot;
mod solution_edit;
mod summary;
mod update;

pub use actions::Action;
pub use completion::{Completion, CompletionKind, Completions};
pub use deferred_edit::{DeferredEdit, PreparedEdit};
pub use diagnostics::full_message;
pub use drawing::{Gesture, Sketch};
pub use facade::Ide;
pub use harder::{Harder, Suggestion};
pub use hints::{CodeLens, InlayHint};
pub use hover::Hover;
pub use map::{MapOrRefusal, MapSearch};
pub use markdown::to_plain_text;
pub use outline::{Fold, Symbol, SymbolKind};
pub use play::Play;
pub use preview::{DrawnBoard, Preview};
pub use progress::status_line;
pub use query::{PuzzleId, Query, SEARCH_FAILED, SearchResults};
pub use references::References;
pub use semantic_tokens::{BLOCK_COLOURS, SemanticToken, TokenKind, block_hues};
// These are the types of other crates that the signatures above have.
pub use slide_api::internal::OnwardSearch;
pub use slide_check::{Diagnostic, Remedy};
pub use slide_render::player::Plan;
pub use slide_solver::{Findings, Progress, Question};
pub use slide_syntax::{Edit, Span};
pub use snapshot::Snapshot;
pub use update::Standing;
