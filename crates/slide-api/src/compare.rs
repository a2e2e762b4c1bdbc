//! The lengths of each method's solutions side by side: the `comparison` record.

use std::collections::BTreeMap;

use serde::Serialize;
use slide_check::describe;
use slide_model as model;
use slide_solver::{Answer, Question};

use crate::enums::{Method, Metric};
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::record::Record;
use crate::report::Report;
use crate::solve::SolveOptions;
use crate::solver::Solver;

/// The moves that each method took on one puzzle, if it solved it.
pub type Lengths = BTreeMap<Method, u32>;

/// The result of [`Solver::compare`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Measured {
    /// The verdict, and whether the searches were complete.
    pub report: Report,
    /// How the moves were counted.
    pub metric: Metric,
    /// What each method took.
    pub lengths: Lengths,
}

/// One method's figures over a set of puzzles.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename = "comparison")]
#[non_exhaustive]
pub struct Comparison {
    /// How the moves were counted.
    pub metric: Metric,
    /// The method that the figures are of.
    pub method: Method,
    /// How many puzzles it solved.
    pub puzzles: usize,
    /// The mean length of its solutions.
    pub average: f64,
    /// The length of its shortest solution.
    pub fewest: u32,
    /// The length of its longest solution.
    pub most: u32,
    /// How it compares with the quick method.
    pub to_quick: Option<Ratio>,
    /// How it compares with the optimum.
    pub to_optimal: Option<Ratio>,
}

/// How two methods compare, over the puzzles that both solved.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Ratio {
    /// The ratio of their total moves.
    pub ratio: f64,
    /// The number of those puzzles.
    pub puzzles: usize,
}

impl crate::record::sealed::Sealed for Comparison {}
impl Record for Comparison {}

impl Solver {
    /// Solves the puzzle by each of the methods that applies to it, in place of the options' own.
    ///
    /// # Errors
    ///
    /// If the puzzle is invalid, or the metric or the weight does not apply to it.
    pub fn compare(
        &self,
        puzzle: &Puzzle,
        methods: &[Method],
        options: &SolveOptions,
    ) -> Result<Measured, Error> {
        use model::Method::{AStar, Fringe, Layers, Optimal, Quick};
        let (solver, metric) = (self.tuned_by(options)?, puzzle.metric_or_own(options.metric));
        let model = puzzle.to_solve(metric, Optimal)?;
        // The cheapest come first, since they share one time limit.
        let methods = [Layers, Fringe, Quick, Optimal, AStar].into_iter().filter(|&method| {
            methods.contains(&method.into())
                && model.is_some_and(|it| describe::why_unsupported(it, metric, method).is_none())
        });
        // The optimum needs no route, and it is no failure if it stays out of reach.
        let question = |method| match model {
            Some(model) if method == Optimal => Question::count_or_estimate(model, metric),
            _ => Question::Route(metric, method),
        };
        let (asked, findings) =
            solver.answer_checks(puzzle, methods.clone().map(question).collect());
        let length = |method| match method {
            Optimal => findings.count(metric).and_then(Answer::optimum),
            _ => Some(findings.route(metric, method)?.route()?.length(metric)),
        };
        Ok(Measured {
            report: Report::new(puzzle, &asked, &findings),
            metric: metric.into(),
            lengths: methods.filter_map(|method| Some((method.into(), length(method)?))).collect(),
        })
    }
}

impl Comparison {
    /// A row for each method that solved any of the puzzles, which were all counted in this metric.
    pub fn of(metric: Metric, puzzles: &[Lengths]) -> Vec<Self> {
        let row = |&method: &Method| {
            let lengths = || puzzles.iter().filter_map(|lengths| lengths.get(&method).copied());
            let count = lengths().count();
            Some(Comparison {
                metric,
                method,
                puzzles: count,
                fewest: lengths().min()?,
                most: lengths().max()?,
                average: lengths().map(f64::from).sum::<f64>() / count as f64,
                to_quick: ratio(puzzles, method, Method::Quick),
                to_optimal: ratio(puzzles, method, Method::Optimal),
            })
        };
        Method::ALL.iter().filter_map(row).collect()
    }
}

fn ratio(puzzles: &[Lengths], method: Method, base: Method) -> Option<Ratio> {
    let pairs = || puzzles.iter().filter_map(|one| one.get(&method).zip(one.get(&base)));
    let total: f64 = pairs().map(|(&length, _)| f64::from(length)).sum();
    let base_total: f64 = pairs().map(|(_, &length)| f64::from(length)).sum();
    (base_total > 0.0).then(|| Ratio { ratio: total / base_total, puzzles: pairs().count() })
}
