//! A graph's diameter, and the pairs of positions that lie that far apart.
//!
//! Components are searched in order of their bounds on the diameter. One that is an image of a
//! component that has been searched is skipped.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use slide_model::{Position, PuzzleSymmetry};

use super::adjacency::Vertex;
use super::components::Components;
use super::eccentricity::FarthestPairs;
use super::graph_bfs::GraphBfs;
use super::orbits::{Orbits, relabel};
use super::state_graph::StateGraph;
use crate::limit::Limit;
use crate::proofs::Reversible;
use crate::tracked_vec::TrackedVec;

/// A graph of small diameter can have millions of extremal pairs, and finding each takes a search.
pub const MAX_PAIRS: usize = 1000;
/// A pair has an image under each of eight symmetries, and each image can be reversed.
const MAX_CLASS_SIZE: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExtremalPairs {
    pub diameter: u32,
    /// One pair from each equivalence class under reversal and the symmetries, up to 1,000.
    pub pairs: Vec<[Position; 2]>,
    pub has_more_pairs: bool,
    /// The symmetries of the puzzle that map the graph onto itself.
    pub symmetries: Vec<PuzzleSymmetry>,
}

pub struct DiameterSearch<'s, 'a> {
    graph: &'s StateGraph<'a>,
    orbits: Orbits<'a>,
    symmetries: Vec<PuzzleSymmetry>,
}

impl<'s, 'a> DiameterSearch<'s, 'a> {
    pub fn new(graph: Reversible<&'s StateGraph<'a>>) -> Result<Self, Limit> {
        let (graph, puzzle) = (*graph, graph.layout.puzzle);
        let mut symmetries = PuzzleSymmetry::all(puzzle);
        symmetries.retain(|each| graph.vertex(&each.apply(puzzle, puzzle.start())).is_some());
        Ok(Self { graph, orbits: Orbits::of(graph)?, symmetries })
    }

    pub fn diameter(&mut self, all: &Components, bfs: &mut GraphBfs) -> Result<u32, Limit> {
        Ok(self.farthest_pairs(all, bfs, 0)?.distance)
    }

    pub fn extremal_pairs(
        mut self,
        all: &Components,
        bfs: &mut GraphBfs,
    ) -> Result<ExtremalPairs, Limit> {
        let farthest_pairs = self.farthest_pairs(all, bfs, MAX_CLASS_SIZE * MAX_PAIRS + 1)?;
        let mut classes = BTreeSet::new();
        for pair in farthest_pairs.pairs.iter().flat_map(|&pair| self.with_relabelings(pair)) {
            self.graph.budget.check()?;
            classes.insert(self.canonical_pair(&pair));
            if classes.len() > MAX_PAIRS {
                break;
            }
        }
        Ok(ExtremalPairs {
            diameter: farthest_pairs.distance,
            has_more_pairs: classes.len() > MAX_PAIRS,
            pairs: classes.into_iter().take(MAX_PAIRS).collect(),
            symmetries: self.symmetries,
        })
    }

    fn farthest_pairs(
        &mut self,
        all: &Components,
        bfs: &mut GraphBfs,
        max_pairs: usize,
    ) -> Result<FarthestPairs, Limit> {
        let (graph, memory) = (self.graph, &self.graph.resources.memory);
        let mut largest_bound_first = TrackedVec::new(memory);
        largest_bound_first.extend(&all.list)?;
        largest_bound_first
            .sort_unstable_by_key(|each| (Reverse(each.max_diameter), each.peripheral));
        let mut is_covered = TrackedVec::filled(memory, all.list.len(), false)?;
        let mut farthest_pairs = FarthestPairs::new(0, max_pairs);
        for component in largest_bound_first.iter() {
            if component.max_diameter < farthest_pairs.threshold() {
                break;
            }
            if is_covered[all.numbers[component.peripheral as usize] as usize] {
                continue;
            }
            bfs.search_from(&[component.peripheral])?;
            farthest_pairs.search_component(
                bfs,
                |vertex| self.orbits.is_first_visit(vertex),
                memory,
            )?;
            let peripheral = graph.position(component.peripheral);
            let images =
                self.symmetries.iter().map(|it| it.apply(graph.layout.puzzle, &peripheral));
            for image in images.filter_map(|image| graph.vertex(&image)) {
                is_covered[all.numbers[image as usize] as usize] = true;
            }
        }
        Ok(farthest_pairs)
    }

    /// The pair, and its image under each permutation of interchangeable classes.
    fn with_relabelings(&self, pair: [Vertex; 2]) -> impl Iterator<Item = [Position; 2]> {
        let [near, far] = pair.map(|vertex| self.graph.position(vertex));
        let own = [near.clone(), far.clone()];
        std::iter::once(own).chain(self.orbits.others_in_orbit(pair[0]).map(move |relabeled| {
            let relabeled = self.graph.position(relabeled);
            let far = relabel(self.graph.layout.puzzle, &near, &relabeled, &far);
            [relabeled, far]
        }))
    }

    fn canonical_pair(&self, pair: &[Position; 2]) -> [Position; 2] {
        let image = |symmetry: &PuzzleSymmetry| {
            let mut image =
                pair.each_ref().map(|end| symmetry.apply(self.graph.layout.puzzle, end));
            image.sort_unstable();
            image
        };
        self.symmetries.iter().map(image).min().expect("the identity is a symmetry")
    }
}
