//! The state graph of a puzzle: the `analysis` record.

use schemars::JsonSchema;
use serde::Serialize;
use slide_check::describe;
use slide_model::{self as model, Game, Position, PuzzleSymmetry};
use slide_solver::graph::{
    self, ConfigurationCount, ExtremalPairs, Figures, GoalDistances, GraphScope, StructureLimits,
};
use slide_solver::idle::idle_blocks;
use slide_solver::{Budget, Resources};
use slide_write::Anonymizer;

use crate::enums::{Limit, Metric};
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::record::Record;
use crate::solver::Solver;
use crate::values::{BigCount, Board};

/// A part of an [`Analysis`] that can be asked for by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Figure {
    /// The number of configurations, and the components with their sizes.
    Components,
    /// The diameter and its extremal pairs.
    Diameter,
    /// The states at each distance from the target, the optimal solutions and the dead ends.
    Distances,
    /// The hardest start.
    Hardest,
    /// The idle blocks. They are found only if they are asked for.
    Idle,
    /// The distinct solutions and the bottlenecks.
    Structure,
}

impl Figure {
    /// Every value. A later release may add more.
    pub const ALL: &[Self] = &[
        Self::Components,
        Self::Diameter,
        Self::Distances,
        Self::Hardest,
        Self::Idle,
        Self::Structure,
    ];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        ["components", "diameter", "distances", "hardest", "idle", "structure"][self as usize]
    }

    fn why_undefined(self, puzzle: &model::Puzzle) -> Option<&'static str> {
        match self {
            Self::Components | Self::Diameter => {
                (!puzzle.is_reversible()).then_some("moves that can be undone")
            }
            _ => puzzle.target().is_none().then_some("a target"),
        }
    }
}

/// Which graph [`Solver::analyze`] describes, and which of its figures.
#[derive(Clone, Debug, Default)]
pub struct AnalyzeOptions {
    metric: Option<Metric>,
    reachable: bool,
    only: Vec<Figure>,
}

impl AnalyzeOptions {
    /// What counts as an edge. The default is the puzzle's own metric, or `unit` in place of `pushes`.
    #[must_use]
    pub fn metric(self, metric: impl Into<Option<Metric>>) -> Self {
        Self { metric: metric.into(), ..self }
    }

    /// Whether to keep to the states that the start can reach. A puzzle with moves that cannot be undone
    /// always does. So does one with blocks in lanes and over 5 million configurations, unless
    /// [`Figure::Components`] is asked for by name.
    #[must_use]
    pub fn reachable(self, reachable: bool) -> Self {
        Self { reachable, ..self }
    }

    /// Finds just these figures, which may be far quicker. With none, it finds all but the idle blocks.
    #[must_use]
    pub fn only(self, figures: impl IntoIterator<Item = Figure>) -> Self {
        Self { only: figures.into_iter().collect(), ..self }
    }

    fn wants(&self, figure: Figure) -> bool {
        self.only.contains(&figure) || self.only.is_empty() && figure != Figure::Idle
    }

    pub(crate) fn resolve<'a>(
        &self,
        puzzle: &'a Puzzle,
    ) -> Result<(&'a model::Puzzle, model::Metric), Error> {
        let (model, metric) = (puzzle.model()?, puzzle.metric_or_own(self.metric));
        match describe::why_unsupported(model, metric, model::Method::Optimal) {
            Some(why) => Err(Error::Unsupported(why)),
            None if graph::has_graph(model, metric) => Ok((model, metric)),
            None if self.metric.is_none() => Ok((model, model::Metric::Unit)),
            None => Err(Error::Unsupported("every edge of a state graph is one move, and in `pushes` a step may be free; analyze it in `unit`".to_owned())),
        }
    }

    pub(crate) fn scope(
        &self,
        puzzle: &model::Puzzle,
        resources: &Resources,
        budget: &Budget,
    ) -> GraphScope {
        match (self.reachable, self.only.contains(&Figure::Components)) {
            (true, _) => GraphScope::Reachable,
            (false, true) => GraphScope::Whole.for_puzzle(puzzle),
            (false, false) => GraphScope::usual(puzzle, resources, budget),
        }
    }
}

/// The figures of a state graph. One is `None` if it was not asked for, or a limit ran out first.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(tag = "type", rename = "analysis")]
#[schemars(rename = "Analysis")]
#[non_exhaustive]
pub struct Analysis {
    /// The path of the puzzle's document.
    pub path: String,
    /// The puzzle's name.
    pub name: String,
    /// What counts as an edge.
    pub metric: Metric,
    /// Whether the graph is only what the start can reach.
    pub reachable: bool,
    /// Whether every figure that was asked for was found.
    pub complete: bool,
    /// The number of vertices.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub configurations: Option<BigCount>,
    /// The number of connected components.
    #[serde(skip_serializing_if = "is_no_number", serialize_with = "BigCount::as_number")]
    #[schemars(with = "Option<u64>")]
    pub components: Option<BigCount>,
    /// Each size of component with how many have it, the largest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub component_sizes: Option<Vec<(u32, u32)>>,
    /// The same for the components in which the target is met. The start's has the size `states`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target_component_sizes: Option<Vec<(u32, u32)>>,
    /// The greatest distance between two connected states.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diameter: Option<u32>,
    /// Up to 1,000 pairs of states that are that far apart. Mirror images count once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extremal_pairs: Option<Vec<[Board; 2]>>,
    /// Whether there are more pairs than those.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub more_extremal_pairs: Option<bool>,
    /// How many states the start can reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: Option<BigCount>,
    /// How many of those cannot reach the target. It is counted only if some moves cannot be undone,
    /// and then there are no configurations, components or diameter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dead_ends: Option<u32>,
    /// It is there if the puzzle has a target, and holds `None` if the start cannot reach that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Option<TargetDistances>>,
    /// The blocks that could each be taken away with no change in the optimum, by the names that a
    /// solution gives them. It holds `None` if the puzzle is unsolvable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idle_blocks: Option<Option<Vec<String>>>,
    /// A lower bound on the number of vertices, if there were too many to count.
    #[serde(skip)]
    pub configurations_at_least: Option<BigCount>,
    /// What ran out, if the analysis is not complete.
    #[serde(skip)]
    pub limit: Option<Limit>,
}

/// How far the states that the start can reach are from the target.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TargetDistances {
    /// The optimum from the start.
    pub moves: u32,
    /// How many solutions have that length.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimal_solutions: Option<BigCount>,
    /// How many of those differ in more than the order of their moves. Where counting them would be slow, it
    /// is done only if [`Figure::Structure`] is asked for by name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distinct_solutions: Option<BigCount>,
    /// The numbers of the moves, other than the last, after which every shortest solution is in the same state.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bottlenecks: Option<Vec<u32>>,
    /// The number of states at each distance from the target, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distances: Option<Vec<u32>>,
    /// The farthest of the states that leave the gates empty, and that no block has left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hardest_start: Option<Board>,
    /// The optimum from that state.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hardest_moves: Option<u32>,
    /// Whether some state is farther still, but cannot be shown on a board.
    #[serde(skip)]
    pub has_farther_states: bool,
}

impl crate::record::sealed::Sealed for Analysis {}
impl Record for Analysis {}

impl Solver {
    /// Whether an analysis of only what the start can reach has a chance within the memory limit.
    pub fn start_may_fit(&self, puzzle: &Puzzle) -> bool {
        puzzle.model().is_ok_and(|model| graph::start_may_fit(model, self.backend.resources()))
    }

    /// Builds the puzzle's state graph, and describes it.
    ///
    /// ```
    /// use slide_api::{AnalyzeOptions, Solver, parse};
    ///
    /// let puzzles = parse("board { 1 2 3 / 4 5 . }\ntarget ordered")?;
    /// let analysis = Solver::default().analyze(&puzzles[0], &AnalyzeOptions::default())?;
    /// assert_eq!(analysis.diameter, Some(21));
    /// assert_eq!(analysis.component_sizes, Some(vec![(360, 2)]));
    /// # Ok::<(), slide_api::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the puzzle is invalid, or the metric or a figure that is named does not apply to it.
    pub fn analyze(&self, puzzle: &Puzzle, options: &AnalyzeOptions) -> Result<Analysis, Error> {
        let (model, metric) = options.resolve(puzzle)?;
        if let Some((figure, needed)) =
            options.only.iter().find_map(|it| Some((it.name(), it.why_undefined(model)?)))
        {
            return Err(Error::Unsupported(format!("`{figure}` needs {needed}")));
        }
        let figures = Figures {
            components: options.wants(Figure::Components),
            diameter: options.wants(Figure::Diameter),
            goal_distances: options.wants(Figure::Distances) || options.wants(Figure::Hardest),
            structure: options.wants(Figure::Structure).then(|| match options.only.is_empty() {
                true => StructureLimits::cheap(model),
                false => StructureLimits::NONE,
            }),
        };
        let search = |resources: &Resources, budget: &Budget| {
            let idle =
                options.wants(Figure::Idle).then(|| idle_blocks(model, metric, resources, budget));
            let scope = options.scope(model, resources, budget);
            let mut found = graph::Analysis::of(model, metric, scope, figures, resources, budget);
            found.limit =
                found.limit.or(idle.as_ref().and_then(|idle| idle.as_ref().err().copied()));
            (found, idle.and_then(Result::ok), scope)
        };
        let is_settled = |(found, ..): &(graph::Analysis, _, _)| found.limit.is_none();
        // The memory may decide the scope.
        let memory = self.backend.resources().memory_bytes();
        let subject = ("analysis", metric, options.reachable, &options.only, memory);
        let run = || self.run(puzzle.name(), search, is_settled);
        let (mut found, idle, scope) = self.remembering(model, subject, run, is_settled);
        if !figures.components {
            (
                found.configurations,
                found.components,
                found.component_sizes,
                found.target_component_sizes,
            ) = Default::default();
        }
        let names = |blocks: Vec<usize>| {
            Vec::from_iter(blocks.iter().map(|&it| model.blocks()[it].unique_name()))
        };
        let (configurations, configurations_at_least) = match found.configurations {
            Some(ConfigurationCount::Exactly(count)) => (Some(BigCount(count)), None),
            Some(ConfigurationCount::AtLeast(count)) => (None, Some(BigCount(count))),
            None => (None, None),
        };
        let mut target = match found.goal_distances.filter(|_| puzzle.has_target()) {
            Some(distances) => Some(distances.map(|it| TargetDistances::new(model, it, options))),
            None => found.optimum.map(|it| it.map(TargetDistances::of_start_alone)),
        };
        if let (Some(Some(target)), Some(structure)) = (&mut target, found.structure) {
            target.distinct_solutions = structure.distinct_solutions.map(BigCount);
            target.bottlenecks = Some(structure.bottlenecks);
        }
        Ok(Analysis {
            path: puzzle.path().to_owned(),
            name: puzzle.name().to_owned(),
            metric: metric.into(),
            reachable: scope == GraphScope::Reachable,
            complete: found.limit.is_none(),
            configurations,
            components: found.components.map(BigCount),
            component_sizes: found.component_sizes,
            target_component_sizes: found.target_component_sizes,
            diameter: found.extremal_pairs.as_ref().map(|it| it.diameter),
            extremal_pairs: found.extremal_pairs.as_ref().map(|it| canonical_pairs(model, it)),
            more_extremal_pairs: found.extremal_pairs.as_ref().map(|it| it.has_more_pairs),
            states: found.states.map(BigCount),
            dead_ends: found.dead_ends.filter(|_| options.wants(Figure::Distances)),
            target,
            idle_blocks: idle.map(|blocks| blocks.map(names)),
            configurations_at_least,
            limit: found.limit.map(Limit::from),
        })
    }
}

impl TargetDistances {
    fn of_start_alone(moves: u32) -> Self {
        let (optimal_solutions, distances, hardest_start, hardest_moves) = Default::default();
        Self {
            moves,
            optimal_solutions,
            distinct_solutions: None,
            bottlenecks: None,
            distances,
            hardest_start,
            hardest_moves,
            has_farther_states: false,
        }
    }
    fn new(puzzle: &model::Puzzle, found: GoalDistances, options: &AnalyzeOptions) -> Self {
        let [distances, hardest] = [Figure::Distances, Figure::Hardest].map(|it| options.wants(it));
        let board =
            || Board::new(&slide_write::board_cells(&Game::at(puzzle, found.hardest_start)));
        Self {
            has_farther_states: (found.hardest_optimum as usize) < found.layers.len() - 1,
            optimal_solutions: distances.then_some(BigCount(found.optimal_solutions)),
            distances: distances.then_some(found.layers),
            hardest_start: hardest.then(board),
            hardest_moves: hardest.then_some(found.hardest_optimum),
            ..Self::of_start_alone(found.optimum)
        }
    }
}

/// Each pair is written as the least of its mirror images, and the least pair comes first, so that
/// the list does not depend on the order of the search.
fn canonical_pairs(puzzle: &model::Puzzle, found: &ExtremalPairs) -> Vec<[Board; 2]> {
    let anonymizer = Anonymizer::new(puzzle);
    let image = |pair: &[Position; 2], symmetry: &PuzzleSymmetry| {
        let mut image = pair.each_ref().map(|end| anonymizer.cells(&symmetry.apply(puzzle, end)));
        image.sort_unstable();
        image
    };
    let least = |pair| found.symmetries.iter().map(|symmetry| image(pair, symmetry)).min();
    let mut pairs = Vec::from_iter(found.pairs.iter().filter_map(least));
    pairs.sort_unstable();
    pairs.into_iter().map(|pair| pair.map(|end| Board::new(&end))).collect()
}

fn is_no_number(count: &Option<BigCount>) -> bool {
    count.as_ref().and_then(BigCount::to_u64).is_none()
}
