//! Which route to show for a puzzle.

use slide_model::{Method, Metric, Route};
use slide_solver::Findings;

use crate::Entry;

#[derive(Clone, Copy, Debug)]
pub struct Choice<'a> {
    pub route: &'a Route,
    /// `None` is `by hand`.
    pub method: Option<Method>,
    pub is_optimal: bool,
}

impl<'a> Choice<'a> {
    /// The route that was asked for. Where the search ran out, the shortest that is known, whether
    /// another method found it or the author wrote it.
    pub fn of(
        entry: &'a Entry,
        findings: &'a Findings,
        metric: Metric,
        method: Method,
    ) -> Option<Self> {
        let found = |method| {
            let answer = findings.route(metric, method)?;
            Some(Self {
                route: answer.route()?,
                method: Some(method),
                is_optimal: answer.optimum().is_some(),
            })
        };
        found(method).or_else(|| {
            let written = entry.solutions.iter().filter(|solution| solution.solves);
            let written =
                written.map(|it| Self { route: &it.route, method: None, is_optimal: false });
            Method::ALL
                .into_iter()
                .filter_map(found)
                .chain(written)
                .min_by_key(|it| it.route.length(metric))
        })
    }

    pub fn method_name(&self) -> &'static str {
        self.method.map_or("hand", Method::name)
    }
}
