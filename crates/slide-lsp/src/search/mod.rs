//! Answers slide-ide's queries on background threads.

mod job;
mod manager;
mod state;

pub use self::manager::SearchManager;
