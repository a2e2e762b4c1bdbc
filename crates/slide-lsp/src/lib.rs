//! The language server. Internal to `slidec`: only the protocol is a stable interface.
//!
//! `features` are plain functions of a `Snapshot`, `searches` run behind them on other threads,
//! and `protocol` is the one adapter to tower-lsp.

mod demand;
mod features;
mod job;
mod protocol;
mod searches;
mod settings;
mod snapshot;
mod study;
mod workspace;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use protocol::{Ending, serve};

/// The server outlives a panic, and so must its locks.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
