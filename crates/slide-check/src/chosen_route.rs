//! Which route to show for a puzzle.

use slide_model::{Method, Metric, Route};
use slide_solver::Findings;

use crate::entry::Entry;

#[derive(Clone, Copy, Debug)]
pub struct ChosenRoute<'a> {
    pub route: &'a Route,
    /// `None` is `by hand`.
    pub method: Option<Method>,
    pub is_optimal: bool,
}

impl<'a> ChosenRoute<'a> {
    /// The route that was asked for or, where that search ran out, the shortest by another method.
    pub fn found(findings: &'a Findings, metric: Metric, method: Method) -> Option<Self> {
        let by = |method| {
            let answer = findings.route(metric, method)?;
            Some(Self {
                route: answer.route()?,
                method: Some(method),
                is_optimal: answer.optimum().is_some(),
            })
        };
        by(method).or_else(|| {
            let quick = |route| Self { route, method: Some(Method::Quick), is_optimal: false };
            let others = Method::USUAL.into_iter().filter_map(by);
            others
                .chain(findings.bounding_route(metric).map(quick))
                .min_by_key(|it| it.route.length(metric))
        })
    }

    /// Like [`Self::found`], but if the search that was asked for gave no route, the author's own
    /// solutions are candidates too.
    pub fn of(
        entry: &'a Entry,
        findings: &'a Findings,
        metric: Metric,
        method: Method,
    ) -> Option<Self> {
        let written = entry.solutions.iter().filter(|solution| solution.solves);
        let written = written.map(|it| Self { route: &it.route, method: None, is_optimal: false });
        let all = Self::found(findings, metric, method).into_iter().chain(written);
        all.min_by_key(|it| (it.method != Some(method), it.route.length(metric)))
    }

    pub fn method_name(&self) -> &'static str {
        self.method.map_or("hand", Method::name)
    }
}
