//! From `.slide` text to verdicts and diagnostics. Internal to `slidec`: nothing here is a stable
//! interface.
//!
//! A [`Document`] is lowered to an [`Entry`] for each puzzle. The [`Scheduler`] answers an entry's
//! questions, and [`verify`] holds the answers against what its author wrote. The command line and
//! the language server are both views of that, and this crate knows neither.

mod choice;
mod code;
pub mod describe;
mod diagnostic;
mod document;
mod entry;
pub mod import;
mod likeness;
pub mod limits;
mod lower;
mod mend;
mod pasted;
mod reading;
mod schedule;
mod verify;
pub mod write;

pub use choice::Choice;
pub use code::{Code, Severity};
pub use diagnostic::{Diagnostic, Label, Repeats};
pub use document::Document;
pub use entry::{About, Entry, Expectation, WrittenSolution};
pub use likeness::{Likeness, Originals};
pub use mend::mend;
pub use reading::{Reading, Role, Word};
pub use schedule::{Activity, Batch, Event, Priority, Scheduler, Turn};
pub use verify::{Count, Report, Verdict, verify};
