//! Finding a solution: the `solution` record.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use slide_check::ChosenRoute;
use slide_model::{self as model, BlockId, NamedStage, Route};
use slide_solver::Question;

use crate::enums::{Method, Metric};
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::record::Record;
use crate::report::Report;
use crate::solver::Solver;

/// Which solution to find.
#[derive(Clone, Debug)]
pub struct SolveOptions {
    pub(crate) metric: Option<Metric>,
    pub(crate) method: Method,
    pub(crate) is_by_hand: bool,
    effort: Option<u32>,
    weight: Option<f64>,
}

impl SolveOptions {
    /// The values that [`Self::weight`] may have.
    pub const WEIGHTS: RangeInclusive<f64> = 1.0..=1000.0;

    /// How to count moves. The default is the puzzle's own metric.
    #[must_use]
    pub fn metric(self, metric: impl Into<Option<Metric>>) -> Self {
        Self { metric: metric.into(), ..self }
    }

    /// How to find the solution. The default is [`Method::Optimal`].
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self { method, is_by_hand: false, ..self }
    }

    /// In place of a method, takes the solution that is written in the puzzle, with its author's stages, and
    /// searches for nothing. Of several, it prefers one in the chosen metric, then one `by hand`, and then the first.
    #[must_use]
    pub fn by_hand(self) -> Self {
        Self { method: Method::Optimal, is_by_hand: true, ..self }
    }

    /// How many units of its fixed schedule [`Method::Quick`] runs. The default is 1, and 0 counts
    /// as 1. Each further unit takes two to five times as long, and never gives a longer route.
    #[must_use]
    pub fn effort(self, effort: u32) -> Self {
        Self { effort: Some(effort.max(1)), ..self }
    }

    /// What [`Method::AStar`] multiplies its heuristic by, from 1 to 1000. Its solution is at most
    /// this many times as long as the optimum. The default is 1.
    #[must_use]
    pub fn weight(self, weight: f64) -> Self {
        Self { weight: Some(weight), ..self }
    }

    /// An option that was set although it does nothing for the method, with the method that it is for.
    pub fn unused(&self) -> Option<(&'static str, Method)> {
        let effort = self.effort.map(|_| ("effort", Method::Quick));
        let weight = self.weight.map(|_| ("weight", Method::AStar));
        effort.into_iter().chain(weight).find(|&(_, method)| method != self.method)
    }
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self {
            metric: None,
            method: Method::Optimal,
            is_by_hand: false,
            effort: None,
            weight: None,
        }
    }
}

/// The result of [`Solver::solve`], whether or not it found a solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solved {
    /// The verdict, which says why there is no solution if there is none.
    pub report: Report,
    /// If the method ran out of time or memory, this may be a solution by another method, or one
    /// that is written in the puzzle.
    pub solution: Option<Solution>,
    pub(crate) puzzle: Puzzle,
    pub(crate) asked_method: Method,
}

/// A sequence of moves that solves a puzzle. It has been replayed against the rules.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(tag = "type", rename = "solution")]
#[non_exhaustive]
#[schemars(rename = "Solution")]
pub struct Solution {
    /// The path of the puzzle's document.
    pub path: String,
    /// The puzzle's name.
    pub name: String,
    /// How its moves are counted.
    pub metric: Metric,
    /// How it was found. `None`, which is `hand` in JSON, if it is written in the puzzle.
    #[serde(serialize_with = "method_or_hand")]
    #[schemars(schema_with = "method_or_hand_schema")]
    pub method: Option<Method>,
    /// Whether it is proved to be a shortest solution.
    pub optimal: bool,
    /// The number of moves.
    pub length: u32,
    /// Each move as a `solution` statement writes it, such as `b:D2L`.
    pub moves: Vec<String>,
    /// Its stages in order: a human method's, the author's, or those that the moves of a long solution suggest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stages: Option<Vec<Stage>>,
    /// The number of nodes that [`Method::AStar`] expanded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expanded: Option<u64>,
    #[serde(skip)]
    pub(crate) route: Route,
    #[serde(skip)]
    pub(crate) named_stages: Vec<NamedStage>,
    /// The stages are neither a method's nor the author's.
    #[serde(skip)]
    pub(crate) are_stages_inferred: bool,
}

/// A part of a solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Stage {
    /// What it achieves, such as "park 3 in the corner".
    pub name: String,
    /// The index of its first move, from 0.
    pub start: usize,
    /// Its number of moves, which may be 0.
    pub length: usize,
    /// The names of the blocks that it is about.
    pub tiles: Vec<String>,
    /// The tiles that a human method never moves after it, besides those that earlier stages locked.
    pub locks: Vec<String>,
}

impl Solver {
    /// Finds a solution.
    ///
    /// ```
    /// use slide_api::{SolveOptions, Solver, parse};
    ///
    /// let puzzles = parse("board { A A . / . b . }\nmoves finger\ntarget A at 2, 1")?;
    /// let solved = Solver::default().solve(&puzzles[0], &SolveOptions::default())?;
    /// assert_eq!(solved.solution.unwrap().moves, ["b:RU", "A:D"]);
    /// # Ok::<(), slide_api::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the puzzle is invalid, or the metric, the method or the weight does not apply to it. By hand, also if
    /// it has no written solution that reaches the target.
    pub fn solve(&self, puzzle: &Puzzle, options: &SolveOptions) -> Result<Solved, Error> {
        if options.is_by_hand {
            return Solved::by_hand(puzzle, options.metric);
        }
        let (metric, method) = (puzzle.metric_or_own(options.metric), options.method.into());
        let model = puzzle.to_solve(metric, method)?;
        let asked = [Question::Route(metric, method)];
        let findings = self.tuned_by(options)?.answer(puzzle.name(), model, &asked);
        let chosen = model.zip(ChosenRoute::of(&puzzle.entry, &findings, metric, method));
        Ok(Solved {
            report: Report::new(puzzle, &asked, &findings),
            solution: chosen.map(|(model, chosen)| Solution {
                expanded: findings.expanded_nodes().filter(|_| chosen.method == Some(method)),
                ..Solution::new(puzzle, model, metric, chosen)
            }),
            puzzle: puzzle.clone(),
            asked_method: options.method,
        })
    }

    pub(crate) fn tuned_by(&self, options: &SolveOptions) -> Result<Self, Error> {
        let weight = options.weight.unwrap_or(1.0);
        if !SolveOptions::WEIGHTS.contains(&weight) {
            let message = format!("a weight is from 1 to 1000, and {weight} is not");
            return Err(Error::WrongOption(message));
        }
        // The weight is rounded down, so that the bound on a route's length still holds.
        let weight_per_mille = (weight * 1000.0 + 1e-6) as u32;
        let mut solver = self.clone();
        (solver.effort, solver.weight_per_mille) = (options.effort.unwrap_or(1), weight_per_mille);
        Ok(solver)
    }
}

/// The solution that [`SolveOptions::by_hand`] takes, and the metric in which it is counted.
pub(crate) fn written_route(
    puzzle: &Puzzle,
    metric: Option<Metric>,
) -> Result<(ChosenRoute<'_>, model::Metric), Error> {
    puzzle.model()?;
    let metric = metric.map(model::Metric::from);
    let solving = puzzle.entry.solutions.iter().filter(|written| written.solves);
    let written = solving.min_by_key(|it| (metric != Some(it.metric), it.method.is_some()));
    let why = "the method `hand` lists the puzzle's own `solution`, and it has none that reaches the target";
    let written = written.ok_or_else(|| Error::Unsupported(why.to_owned()))?;
    let metric = metric.unwrap_or(written.metric);
    puzzle.to_solve(metric, model::Method::Optimal)?;
    Ok((ChosenRoute { route: &written.route, method: None, is_optimal: false }, metric))
}

impl Solved {
    fn by_hand(puzzle: &Puzzle, metric: Option<Metric>) -> Result<Self, Error> {
        let (model, (chosen, metric)) = (puzzle.model()?, written_route(puzzle, metric)?);
        Ok(Self {
            report: puzzle.unsearched_report(),
            solution: Some(Solution::new(puzzle, model, metric, chosen)),
            puzzle: puzzle.clone(),
            asked_method: Method::Optimal,
        })
    }
}

impl Solution {
    fn new(
        puzzle: &Puzzle,
        model: &model::Puzzle,
        metric: model::Metric,
        ChosenRoute { route, method, is_optimal }: ChosenRoute,
    ) -> Self {
        let method = method.map(Method::from);
        let written = puzzle.entry.solutions.iter().find(|it| std::ptr::eq(&it.route, route));
        let starts = written.map(|it| it.stages(&puzzle.source.document)).unwrap_or_default();
        let named_stages = match starts.is_empty() {
            true => slide_stages::stages(model, route, metric),
            false => slide_stages::of_author(&starts, route, metric),
        };
        let has_stages =
            !named_stages.is_empty() || matches!(method, Some(Method::Layers | Method::Fringe));
        Self {
            path: puzzle.path().to_owned(),
            name: puzzle.name().to_owned(),
            metric: metric.into(),
            method,
            optimal: is_optimal,
            length: route.length(metric),
            moves: slide_write::moves(model, route, metric),
            stages: has_stages
                .then(|| named_stages.iter().map(|it| Stage::new(model, it)).collect()),
            named_stages,
            are_stages_inferred: starts.is_empty() && route.stages.is_empty(),
            expanded: None,
            route: route.clone(),
        }
    }
}

impl crate::record::sealed::Sealed for Solution {}
impl Record for Solution {}

impl Stage {
    fn new(puzzle: &model::Puzzle, stage: &NamedStage) -> Self {
        let names = |blocks: &[BlockId]| {
            blocks.iter().map(|&it| puzzle.blocks()[it].unique_name()).collect()
        };
        Self {
            name: stage.name.clone(),
            start: stage.moves.start,
            length: stage.moves.len(),
            tiles: names(&stage.blocks),
            locks: names(&stage.locks),
        }
    }
}

pub(crate) fn method_name(method: Option<Method>) -> &'static str {
    method.map_or("hand", Method::name)
}

pub(crate) fn method_or_hand_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    let methods = Method::ALL.iter().copied().map(Some).chain([None]);
    schemars::json_schema!({ "type": "string", "enum": Vec::from_iter(methods.map(method_name)) })
}

pub(crate) fn method_or_hand<S: Serializer>(
    method: &Option<Method>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(method_name(*method))
}
