//! A handle that keeps the searches for a query running.

use std::sync::Arc;

use slide_ide::Query;

use super::cache::CacheEntry;

/// Dropping it cancels the searches that no other subscription needs.
pub struct Subscription {
    pub query: Arc<Query>,
    pub(super) entry: Arc<CacheEntry>,
}

impl Subscription {
    pub(super) fn new(query: Arc<Query>, entry: Arc<CacheEntry>) -> Self {
        entry.wanted().add(&query.questions);
        Self { query, entry }
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        self.entry.wanted().remove(&self.query.questions);
    }
}
