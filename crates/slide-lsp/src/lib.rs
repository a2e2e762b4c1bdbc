//! The language server. Internal to `slidec`: only the protocol is a stable interface.
//!
//! The editor features are in `slide-ide`. Here, `protocol` adapts them to tower-lsp, `workspace`
//! holds the open files, and `search` answers the features' queries on background threads.

mod file_snapshot;
mod protocol;
mod search;
mod settings;
mod workspace;

pub use protocol::{Ending, serve};
