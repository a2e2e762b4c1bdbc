//! Calls each feature in process. In a fixture's text, `$0` marks the cursor.

mod actions;
mod completion;
mod diagnostics;
mod drawing;
mod fixture;
mod formatting;
mod hints;
mod hover;
mod outline;
mod preview;
mod references;
mod semantic_tokens;
mod snapshot;
