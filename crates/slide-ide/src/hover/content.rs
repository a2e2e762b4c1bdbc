//! The result of a hover.

use std::sync::Arc;

use slide_syntax::Span;

use crate::query::Query;

#[derive(Debug)]
pub struct Hover {
    pub span: Span,
    pub markdown: String,
    /// The searches whose results it shows, the most important first.
    pub queries: Vec<Arc<Query>>,
    /// Whether one of those is pending, so that hovering again later may say more.
    pub is_pending: bool,
}

impl Hover {
    pub(super) fn without_search(span: Span, markdown: String) -> Self {
        Self { span, markdown, queries: Vec::new(), is_pending: false }
    }
}
