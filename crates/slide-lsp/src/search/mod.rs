//! Answers slide-ide's queries on background threads, and caches the findings.

mod cache;
mod job;
mod limits;
mod manager;
mod state;
mod subscription;
mod wanted;

pub use self::limits::SearchLimits;
pub use self::manager::SearchManager;
pub use self::subscription::Subscription;
