//! The map of the states that a puzzle's start can reach.

use slide_check::describe;
use slide_model::{self as model, Game, Method, Route, state_hash};
use slide_render::map::StateMap;
use slide_solver::graph::StateGraph;
use slide_solver::{Answer, Budget, Limit, Question, Resources};
use slide_syntax::{counted, grouped};

use crate::analyze::AnalyzeOptions;
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::render::Listing;
use crate::solve::SolveOptions;
use crate::solver::Solver;

/// A page with more states than this would be too large for a browser.
const MAX_STATES: usize = 1_000_000;
/// What a state takes beyond the solver's own memory, on its way into a page.
const BYTES_PER_STATE: usize = 400;

/// The result of [`Solver::map`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Mapped {
    /// For [`render`](crate::render()), as a map or as HTML. Otherwise it is a clause that says why there is no map.
    pub listing: Result<Listing, String>,
}

impl Solver {
    /// Lays out the states that the start can reach, so that the shape of their graph shows. Of the options,
    /// only the metric counts.
    ///
    /// ```
    /// use slide_api::{AnalyzeOptions, RenderFormat, RenderOptions, Solver, parse, render};
    ///
    /// let puzzles = parse("board { 4 1 2 / 5 . 3 }\ntarget ordered")?;
    /// let mapped = Solver::default().map(&puzzles[0], &AnalyzeOptions::default())?;
    /// let picture = render(mapped.listing, &RenderOptions::new(RenderFormat::Map))?;
    /// assert!(picture.contains("360 states"));
    /// # Ok::<(), slide_api::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the puzzle is invalid, or the metric does not apply to it.
    pub fn map(&self, puzzle: &Puzzle, options: &AnalyzeOptions) -> Result<Mapped, Error> {
        let (model, metric) = options.resolve(puzzle)?;
        let solve = || {
            let solved = self.solve(
                puzzle,
                &SolveOptions::default().metric(crate::enums::Metric::from(metric)),
            )?;
            Ok::<_, Error>(solved.into_listing())
        };
        let listing = match self.state_map(puzzle.name(), model, metric) {
            Ok(map) => {
                let Listing(listing) =
                    if puzzle.has_target() { solve()? } else { puzzle.listing()? };
                Ok(Listing(slide_render::Listing { map: Some(map), own_metric: metric, ..listing }))
            }
            Err(why) => Err(why),
        };
        Ok(Mapped { listing })
    }

    /// The metric must have a graph. The error is a clause that says why there is no map.
    #[doc(hidden)]
    pub fn state_map(
        &self,
        name: &str,
        puzzle: &model::Puzzle,
        metric: model::Metric,
    ) -> Result<StateMap, String> {
        let search =
            |resources: &Resources, budget: &Budget| lay_out(puzzle, metric, resources, budget);
        let mut map = self
            .run(name, search, |map| matches!(map, Ok(_) | Err(Limit::Work)))
            .map_err(|limit| match limit {
                Limit::Work => format!(
                    "the start reaches more than {} states, which is too many for a map",
                    grouped(MAX_STATES)
                ),
                limit => format!("{} before the map was made", describe::limit(limit)),
            })?;
        if map.distances.contains(&0) {
            let findings =
                self.answer(name, Some(puzzle), &[Question::Route(metric, Method::Optimal)]);
            if let Some(route) = findings.route(metric, Method::Optimal).and_then(Answer::route) {
                add_route(&mut map, puzzle, route);
            }
        }
        Ok(map)
    }
}

fn lay_out(
    puzzle: &model::Puzzle,
    metric: model::Metric,
    resources: &Resources,
    budget: &Budget,
) -> Result<StateMap, Limit> {
    let max_states = MAX_STATES.min(resources.memory_bytes() / BYTES_PER_STATE);
    let graph = StateGraph::of_start(puzzle, metric, max_states, resources, budget);
    let graph = graph.map_err(|it| {
        if it == Limit::Work && max_states < MAX_STATES { Limit::Memory } else { it }
    })?;
    let points = graph.points()?;
    let (mut edges, mut parents, mut hashes) =
        (Vec::new(), vec![u32::MAX; points.len()], Vec::new());
    for vertex in graph.vertices() {
        budget.check()?;
        hashes.push(state_hash(puzzle, &graph.position(vertex)));
        for &next in graph.neighbours(vertex) {
            // The vertices are in the order of a breadth-first search, so the first to reach one is nearest the start.
            parents[next as usize] = vertex.min(parents[next as usize]);
            edges.extend((vertex < next || !puzzle.is_reversible()).then_some([vertex, next]));
        }
    }
    let distances =
        puzzle.target().map(|_| graph.distances_to_target()).transpose()?.unwrap_or_default();
    let size_in_words = counted(points.len(), "state");
    Ok(StateMap {
        metric,
        size_in_words,
        points,
        edges,
        parents,
        hashes,
        distances,
        route: Vec::new(),
    })
}

/// The way to each state of the route becomes the route itself, so that a click there stays on the solution.
fn add_route(map: &mut StateMap, puzzle: &model::Puzzle, route: &Route) {
    let (mut game, mut state) = (Game::new(puzzle), 0);
    map.route.push(state);
    for steps in route.moves(map.metric) {
        game.play_all(steps).expect("the route is legal");
        let (hash, left) = (state_hash(puzzle, game.position()), map.distances[state as usize] - 1);
        let is_next = |&it: &usize| map.hashes[it] == hash && map.distances[it] == left;
        let next = (state as usize..map.hashes.len())
            .find(is_next)
            .expect("a shortest route leads away from the start");
        map.parents[next] = std::mem::replace(&mut state, next as u32);
        map.route.push(state);
    }
}
