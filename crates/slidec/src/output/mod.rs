//! What the commands print.

pub mod analysis;
pub mod comparison;
mod console;
mod content;
mod destination;
mod github;
pub mod listing;
mod remedy;
mod reporter;
mod snippet;
pub mod style;
pub mod table;
pub mod title;

pub use self::console::Console;
pub use self::content::Content;
pub use self::destination::{Destination, OutputFlag, OutputFormat};
pub use self::reporter::{DiagnosticFormat, Reporter};
