//! From `.slide` text to verdicts and diagnostics. Internal to `slidec`: nothing here is a stable
//! interface.
//!
//! A [`Document`] is lowered to an [`Entry`] for each puzzle. The [`Scheduler`] answers an entry's
//! questions, and [`verify`] holds the answers against what its author wrote. The command line and
//! the language server are both views of that, and this crate knows neither.

mod code;
pub mod describe;
mod diagnostic;
mod document;
mod entry;
mod lower;
mod schedule;
mod verify;
pub mod write;

pub use code::{Code, Severity};
pub use diagnostic::{Diagnostic, Label};
pub use document::Document;
pub use entry::{About, Entry, Expectation, WrittenSolution};
pub use schedule::{Activity, Event, Scheduler, Turn};
pub use verify::{Count, Report, Verdict, verify};
