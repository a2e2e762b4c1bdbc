//! From `.slide` text to verdicts and diagnostics. Internal to `slidec`: nothing here is a stable
//! interface.
//!
//! A [`Document`] is lowered to an [`Entry`] for each puzzle. The solver answers an entry's
//! [`questions`], and [`verify`] compares the answers with what its author wrote. Every front end
//! shows the result, and this crate knows none of them.

mod chosen_route;
mod code;
mod count;
pub mod describe;
mod diagnostic;
mod distinct;
mod document;
mod duplicate_detector;
pub mod edits;
mod entry;
mod fixes;
mod foreign_format;
mod lower;
pub mod merge;
pub mod questions;
mod remedy;
mod report;
mod scope;
mod seen_diagnostics;
mod verify;
mod word_classifier;
mod written_stages;

pub use chosen_route::ChosenRoute;
pub use code::{Code, Severity};
pub use count::Count;
pub use diagnostic::{Diagnostic, SpanLabel};
pub use document::Document;
pub use duplicate_detector::DuplicateDetector;
pub use entry::{Entry, Expectation, Metadata, WrittenSolution};
pub use fixes::apply_fixes;
pub use lower::{AXES, GROUPING, MOTION, Replay, ReplayError, read_moves, written_colour};
pub use remedy::Remedy;
pub use report::{Report, Verdict};
pub use seen_diagnostics::SeenDiagnostics;
pub use verify::{first_error, static_diagnostics, verify};
pub use word_classifier::{Role, Word, WordClassifier};
