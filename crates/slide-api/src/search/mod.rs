//! Questions that an editor asks again and again, and the cache of their answers.
#![allow(missing_docs, reason = "this is exported only through `internal`")]

mod cache;
mod query;
mod wanted;

pub use self::cache::{Cache, CacheEntry, Subscription};
pub use self::query::{PuzzleId, Query};
