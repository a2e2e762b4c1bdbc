//! A puzzle as data that a game can load: the `level` record.

use schemars::JsonSchema;
use serde::Serialize;
use slide_check::{ChosenRoute, questions};
use slide_render::level::{self, LevelLayout, LevelSlide, LevelStep};
use slide_solver::Question;

use crate::enums::{Method, Metric, Verdict};
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::record::Record;
use crate::report::Report;
use crate::solve::{SolveOptions, method_or_hand, written_route};
use crate::solver::Solver;
use crate::values::{Bounds, PerMetric};

/// The JSON Schema of a [`Level`].
pub const LEVEL_SCHEMA: &str = include_str!("level.schema.json");

/// The result of [`Solver::export`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exported {
    /// The puzzle's diagnostics, and whether the searches were complete.
    pub report: Report,
    /// What the game loads.
    pub level: Level,
}

/// A puzzle with its counts and a solution, in a form that needs no parser.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Level {
    /// `level`, or `level-2` if it has fences, regions, exits, gliders or dockers, or `level-3` if it has
    /// any other rule. A loader that does not know those rules can then skip it.
    #[serde(rename = "type")]
    #[schemars(extend("enum" = ["level", "level-2", "level-3"]))]
    pub kind: &'static str,
    /// The path of the puzzle's document.
    pub path: String,
    /// The puzzle's name.
    pub name: String,
    /// The text of `author`.
    pub author: Option<String>,
    /// The text of `source`.
    pub source: Option<String>,
    /// The text of `note`.
    pub note: Option<String>,
    /// The puzzle's tags.
    pub tags: Vec<String>,
    /// The board, the blocks and the targets.
    #[serde(flatten)]
    pub layout: LevelLayout,
    /// Whether it can be solved.
    pub verdict: Verdict,
    /// The metric in which the solution is counted.
    pub metric: Metric,
    /// The proved optimum in each metric.
    pub moves: PerMetric<u32>,
    /// What is known in each metric whose optimum is not proved.
    pub bounds: PerMetric<Bounds>,
    /// A solution, if one was found.
    pub solution: Option<LevelSolution>,
}

/// The solution of a [`Level`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LevelSolution {
    /// How it was found. `None`, which is `hand` in JSON, if it is written in the puzzle.
    #[serde(serialize_with = "method_or_hand")]
    #[schemars(schema_with = "crate::solve::method_or_hand_schema")]
    pub method: Option<Method>,
    /// Whether it is proved to be a shortest solution.
    pub optimal: bool,
    /// The number of moves.
    pub length: u32,
    /// The moves, cut into straight slides of the blocks that the player chooses. A tilt has none.
    pub slides: Vec<LevelSlide>,
    /// What every block does in each step. Only a `level-3` has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<LevelStep>>,
}

impl crate::record::sealed::Sealed for Level {}
impl Record for Level {}

impl Solver {
    /// Describes the puzzle for a game, with its optimal counts and a solution.
    ///
    /// ```
    /// use slide_api::{SolveOptions, Solver, parse};
    ///
    /// let puzzles = parse("board { A A . . }\ntarget A at right")?;
    /// let level = Solver::default().export(&puzzles[0], &SolveOptions::default())?.level;
    /// assert_eq!(level.layout.blocks[0].cells, [[0, 0], [0, 1]]);
    /// assert_eq!(level.solution.unwrap().slides[0].direction, "right");
    /// # Ok::<(), slide_api::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::solve`], and if the targets and the regions cover more than a million cells.
    pub fn export(&self, puzzle: &Puzzle, options: &SolveOptions) -> Result<Exported, Error> {
        let (written, metric) = match options.is_by_hand {
            true => written_route(puzzle, options.metric).map(|(it, metric)| (Some(it), metric))?,
            false => (None, puzzle.metric_or_own(options.metric)),
        };
        let method = options.method.into();
        let (model, has_target) = (puzzle.model()?, puzzle.to_solve(metric, method)?.is_some());
        let layout = level::level(model).map_err(|why| Error::Unsupported(why.to_owned()))?;

        let puzzle = puzzle.also_reporting(metric);
        let route = (has_target && written.is_none()).then_some(Question::Route(metric, method));
        let questions = route.into_iter().chain(questions::for_counts(&puzzle.entry)).collect();
        let (asked, findings) = self.tuned_by(options)?.answer_checks(&puzzle, questions);
        let report = Report::new(&puzzle, &asked, &findings);
        let chosen = written.or_else(|| ChosenRoute::of(&puzzle.entry, &findings, metric, method));
        let solution = chosen.map(|chosen| LevelSolution {
            method: chosen.method.map(Method::from),
            optimal: chosen.is_optimal,
            length: chosen.route.length(metric),
            slides: level::slides(model, chosen.route, metric),
            steps: layout.rules.as_ref().map(|_| level::steps(model, chosen.route, metric)),
        });
        let Report { path, name, author, source, note, tags, verdict, moves, bounds, .. } =
            report.clone();
        let metric = metric.into();
        let level = Level {
            kind: level::kind(&layout),
            path,
            name,
            author,
            source,
            note,
            tags,
            layout,
            verdict,
            metric,
            moves,
            bounds,
            solution,
        };
        Ok(Exported { report, level })
    }
}
