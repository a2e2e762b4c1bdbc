//! Chooses levels among all the arrangements of the template's blocks. One search back from the
//! solved states gives the optimum of every start.

use std::cmp::Reverse;
use std::collections::HashSet;

use slide_model::{Position, Puzzle};

use super::collector::Collector;
use super::level::{Level, is_one_level_per_component};
use super::request::{Measure, Selection};
use crate::budget::Budget;
use crate::graph::StateGraph;
use crate::graph::adjacency::Vertex;
use crate::graph::components::Components;
use crate::graph::graph_bfs::GraphBfs;
use crate::limit::Limit;
use crate::proofs::Reversible;
use crate::resources::Resources;
use crate::rng::Rng;
use crate::tracked_vec::TrackedVec;

/// Returns false, and does nothing, if there are too many arrangements.
pub fn fill(
    collector: &mut Collector,
    resources: &Resources,
    budget: &Budget,
) -> Result<bool, Limit> {
    let request = collector.request;
    let puzzle = request.template.without_unused_labels();
    let max_states = request.max_graph_states();
    let graph =
        match StateGraph::of_all_starts(&puzzle, request.metric, max_states, resources, budget) {
            Err(Limit::Work) => return Ok(false),
            other => other?,
        };
    collector.pack.is_exhaustive = true;
    let reversible = Reversible::new(&graph).filter(|_| is_one_level_per_component(&puzzle));
    let components = reversible.map(|graph| {
        Components::of(graph, &mut GraphBfs::new(&graph.adjacency, &resources.memory, budget)?)
    });
    let components = components.transpose()?;
    graph.search_back_from(&graph.solved()?, |distances| {
        let starts = Starts {
            puzzle: &puzzle,
            measure: request.measure,
            graph: &graph,
            distances,
            components: components.as_ref(),
        };
        starts.fill(collector, resources, budget)
    })?;
    Ok(true)
}

struct Starts<'a> {
    puzzle: &'a Puzzle,
    measure: Measure,
    graph: &'a StateGraph<'a>,
    distances: &'a GraphBfs<'a>,
    /// There are none if every start is a level of its own.
    components: Option<&'a Components<'a>>,
}

impl Starts<'_> {
    fn fill(
        &self,
        collector: &mut Collector,
        resources: &Resources,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let (request, grades) = (collector.request, collector.pack.missing.clone());
        let lanes = self.lanes(self.puzzle.start());
        let start_at = |vertex: Vertex| {
            let position = self.graph.position(vertex);
            (self.puzzle.can_start_at(&position) && self.lanes(&position) == lanes)
                .then_some(position)
        };
        let mut farthest_first = self.distances.reached().iter().rev();
        let hardest = farthest_first.find(|&&vertex| start_at(vertex).is_some());
        collector.pack.most_moves_seen = hardest.map_or(0, |&vertex| self.difficulty(vertex));
        // A component with a start for a hard grade has easier starts too, so hard grades choose first.
        let mut order = Vec::from_iter(grades.iter().enumerate());
        order.sort_by_key(|(_, grade)| Reverse(*grade.moves.start()));
        let component_count = self.components.map_or(0, |components| components.list.len());
        let mut is_used = TrackedVec::filled(&resources.memory, component_count, false)?;
        for (index, grade) in order {
            let mut candidates = TrackedVec::new(&resources.memory);
            let is_in_grade = |&&vertex: &&Vertex| {
                self.distances.distance(vertex) > 0
                    && grade.moves.contains(&self.difficulty(vertex))
            };
            self.distances
                .reached()
                .iter()
                .rev()
                .filter(is_in_grade)
                .try_for_each(|&it| candidates.push(it))?;
            let is_graded = matches!(request.selection, Selection::Grades(_));
            if is_graded {
                Rng::with_stream(request.seed, index as u64).shuffle(&mut candidates);
            }
            // Most starts have one of a few lengths, so a first pass takes each length only once.
            let first_pass = candidates.iter().filter(|_| is_graded).map(|&it| (it, true));
            let mut lengths = HashSet::new();
            for (vertex, needs_new_length) in
                first_pass.chain(candidates.iter().map(|&it| (it, false)))
            {
                let moves = self.distances.distance(vertex);
                let component = self.components.map(|it| it.numbers[vertex as usize] as usize);
                if collector.is_full(index) {
                    break;
                }
                if component.is_some_and(|it| is_used[it])
                    || needs_new_length && lengths.contains(&moves)
                {
                    continue;
                }
                budget.check()?;
                let Some(position) = start_at(vertex) else { continue };
                let start = self.puzzle.starting_from(position);
                if let Some(level) = Level::from_start(start, moves, request, resources, budget)? {
                    component.into_iter().for_each(|it| is_used[it] = true);
                    lengths.extend(collector.offer(index, level).then_some(moves));
                }
            }
        }
        Ok(())
    }

    fn difficulty(&self, vertex: Vertex) -> u32 {
        self.measure.of(self.puzzle, self.distances.distance(vertex))
    }

    /// The class and the lane of each block that must keep its lane.
    fn lanes(&self, position: &Position) -> Vec<(usize, i16)> {
        let is_named = self.puzzle.named_classes();
        let named =
            self.puzzle.blocks().iter().zip(position).filter(|(block, _)| is_named[block.class]);
        let mut lanes = Vec::from_iter(named.filter_map(|(block, &corner)| {
            Some((block.class, self.puzzle.classes()[block.class].lane(corner)?))
        }));
        lanes.sort_unstable();
        lanes
    }
}
