//! The searches for the best way on from a position, as queries.

use std::sync::Arc;

use slide_solver::Findings;

use crate::query::Query;

/// A front end runs each [`Self::query`] and gives its findings to [`Self::record`], until there is
/// no query left.
pub struct LookaheadQueries {
    pub(crate) name: String,
    pub(crate) lookahead: slide_check::Lookahead,
}

impl LookaheadQueries {
    pub fn query(&self) -> Option<Arc<Query>> {
        let (puzzle, question) = self.lookahead.next_search()?;
        Some(Query::new(&self.name, puzzle, vec![question]))
    }

    /// Takes the findings of the last query, whose search must have ended.
    pub fn record(&mut self, findings: Arc<Findings>) {
        self.lookahead.record(findings);
    }
}
