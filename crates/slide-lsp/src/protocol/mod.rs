//! The adapter between tower-lsp and slide-ide.

mod capabilities;
mod client_support;
mod commands;
mod configuration;
mod edits;
mod handlers;
mod input;
mod middleware;
mod preview;
mod progress;
mod publish;
mod serve;
mod server;
mod to_lsp;

pub use self::middleware::Ending;
pub use self::serve::serve;
