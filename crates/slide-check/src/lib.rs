//! From `.slide` text to verdicts and diagnostics. Internal to `slidec`: nothing here is a stable
//! interface.
//!
//! A [`Document`] is lowered to an [`Entry`] for each puzzle. The solver answers an entry's
//! [`questions`], and [`verify`] holds the answers against what its author wrote. The command line and
//! the language server are both views of that, and this crate knows neither.

mod canonical_form;
mod choice;
mod code;
pub mod describe;
mod diagnostic;
mod document;
mod entry;
mod fixes;
pub mod import;
mod lower;
mod pasted;
pub mod questions;
mod reading;
mod remedy;
mod verify;
pub mod write;

pub use canonical_form::{CanonicalForm, DuplicateDetector};
pub use choice::ChosenRoute;
pub use code::{Code, Severity};
pub use diagnostic::{Diagnostic, Label, SeenDiagnostics};
pub use document::Document;
pub use entry::{Entry, Expectation, Metadata, WrittenSolution};
pub use fixes::apply_fixes;
pub use reading::{Role, Word, WordClassifier};
pub use remedy::Remedy;
pub use verify::{Count, Report, Verdict, first_error, static_diagnostics, verify};
