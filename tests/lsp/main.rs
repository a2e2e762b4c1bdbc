//! Speaks the protocol to the real `slidec lsp`, as an editor would.

mod actions;
mod capabilities;
mod client;
mod compatibility;
mod completion;
mod diagnostics;
mod everywhere;
mod fixtures;
#[path = "../frozen/mod.rs"]
mod frozen;
mod hover;
mod kept_work;
mod lifecycle;
mod names;
mod positions;
mod preview;
mod searches;
mod settings;
mod stale_actions;
mod text;
mod views;
mod wire;
