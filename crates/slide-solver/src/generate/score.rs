//! Scores an arrangement by the optimum of the hardest start that it offers.

use slide_model::{Metric, Position, Puzzle};

use crate::answer::Wanted;
use crate::budget::Budget;
use crate::exact;
use crate::graph::StateGraph;
use crate::graph::adjacency::Vertex;
use crate::limit::Limit;
use crate::resources::Resources;
use crate::rng::Rng;

/// How many other positions a score keeps, for changes to begin from.
const SAMPLES: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scoring {
    /// Lists the states that the arrangement can reach, and takes the one farthest from the target.
    Farthest,
    /// Solves the arrangement itself. That suits graphs that are too large to list.
    Forward,
}

#[derive(Clone)]
pub struct Scored {
    /// It starts at the position that was chosen.
    pub puzzle: Puzzle,
    pub moves: u32,
    /// Other positions from which the target can be reached.
    pub samples: Vec<Position>,
}

pub struct Scorer<'a> {
    pub metric: Metric,
    /// If the farthest start takes more moves than the first, one that takes the second is chosen.
    pub most_and_wanted: (u32, u32),
    pub resources: &'a Resources,
    pub budget: &'a Budget,
}

impl Scorer<'_> {
    /// The score, if there is a solvable start, and the number of states that were visited. It fails
    /// with [`Limit::Work`] if it needs more than `max_states`.
    pub fn score(
        &self,
        puzzle: Puzzle,
        scoring: Scoring,
        max_states: usize,
        rng: &mut Rng,
    ) -> Result<(Option<Scored>, usize), Limit> {
        match scoring {
            _ if !self.metric.applies_to(&puzzle) => Ok((None, 0)),
            Scoring::Farthest => self.farthest(&puzzle, max_states, rng),
            Scoring::Forward => self.forward(puzzle, max_states),
        }
    }

    fn farthest(
        &self,
        puzzle: &Puzzle,
        max_states: usize,
        rng: &mut Rng,
    ) -> Result<(Option<Scored>, usize), Limit> {
        let graph =
            StateGraph::of_start(puzzle, self.metric, max_states, self.resources, self.budget)?;
        let (solved, states) = (graph.solved()?, graph.vertices().len());
        if solved.is_empty() {
            return Ok((None, states));
        }
        graph.search_back_from(&solved, |bfs| {
            let (mut layers, (most, wanted)) = (bfs.layers(), self.most_and_wanted);
            if layers.len() - 1 > most as usize {
                layers.truncate(wanted as usize + 1);
            }
            let mut any_start = |layer: &[Vertex]| {
                let (before, after) = layer.split_at(rng.below(layer.len()));
                let mut positions = after.iter().chain(before).map(|&it| graph.position(it));
                positions.find(|position| puzzle.can_start_at(position))
            };
            let farthest =
                (0..layers.len()).rev().find_map(|it| Some((any_start(layers[it])?, it)));
            let scored = farthest.map(|(start, moves)| {
                let sample = |_| rng.pick(&layers).and_then(|layer| rng.pick(layer)).copied();
                let samples = (0..SAMPLES).filter_map(sample).map(|it| graph.position(it));
                let samples = samples.filter(|it| puzzle.can_start_at(it)).collect();
                Scored { puzzle: puzzle.starting_from(start), moves: moves as u32, samples }
            });
            Ok((scored, states))
        })
    }

    fn forward(&self, puzzle: Puzzle, max_states: usize) -> Result<(Option<Scored>, usize), Limit> {
        let Self { metric, resources, budget, .. } = *self;
        let (blocks, mut states) = (puzzle.blocks().len().max(1) as u64, 0);
        let answer = exact::solve(&puzzle, metric, Wanted::Count, resources, budget, &mut |next| {
            states = next.work / blocks;
            if states > max_states as u64 { Err(Limit::Work) } else { Ok(()) }
        });
        answer.limit().map_or(Ok(()), Err)?;
        let moves = answer.optimum().filter(|_| puzzle.can_start_at(puzzle.start()));
        Ok((moves.map(|moves| Scored { puzzle, moves, samples: Vec::new() }), states as usize))
    }
}
