//! Lays a graph out in the plane by Brandes and Pich's Pivot MDS: classical multidimensional scaling of the
//! distances from a few vertices that are far apart.

use std::cmp::Reverse;

use super::adjacency::AdjacencyLists;
use super::graph_bfs::GraphBfs;
use super::state_graph::StateGraph;
use crate::limit::Limit;
use crate::rng::Rng;
use crate::tracked_vec::TrackedVec;

const PIVOTS: usize = 50;
const POWER_ITERATIONS: usize = 300;
/// The third axis is shown slanted by this much, since states often differ in nothing else.
const SLANT: [f32; 2] = [0.12, 0.2];

type Vector = [f64; PIVOTS];

impl StateGraph<'_> {
    /// A point for each vertex, with the start in the top left quarter. The graph must be of what the start can reach.
    pub fn points(&self) -> Result<Vec<[f32; 2]>, Limit> {
        let is_directed = !self.layout.puzzle.is_reversible();
        let undirected =
            is_directed.then(|| self.adjacency.undirected(&self.resources.memory, self.budget));
        let undirected = undirected.transpose()?;
        let rows =
            self.centred_squared_distances(undirected.as_ref().unwrap_or(&self.adjacency))?;
        let mut products = [[0.0; PIVOTS]; PIVOTS];
        for batch in rows.chunks(4096) {
            self.budget.check()?;
            for row in batch.iter().map(|row| row.map(f64::from)) {
                for (sums, factor) in products.iter_mut().zip(row) {
                    sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += factor * value);
                }
            }
        }
        let axes = [(); 3].map(|()| take_main_axis(&mut products));
        let point = |row: &[f32; PIVOTS]| {
            let [x, y, z] = axes.each_ref().map(|axis| dot(axis, &row.map(f64::from)) as f32);
            [x + SLANT[0] * z, y + SLANT[1] * z]
        };
        let signs = point(&rows[self.start() as usize]).map(|at| -at.signum());
        Ok(rows.iter().map(point).map(|[x, y]| [x * signs[0], y * signs[1]]).collect())
    }

    /// A row for each vertex and a column for each pivot, every one of which has a mean of 0.
    fn centred_squared_distances(
        &self,
        graph: &AdjacencyLists,
    ) -> Result<TrackedVec<'_, [f32; PIVOTS]>, Limit> {
        let memory = &self.resources.memory;
        let mut rows = TrackedVec::filled(memory, graph.len(), [0.0; PIVOTS])?;
        let mut to_nearest_pivot = TrackedVec::filled(memory, graph.len(), u32::MAX)?;
        let (mut bfs, mut pivot) = (GraphBfs::new(graph, memory, self.budget)?, self.start());
        for column in 0..PIVOTS {
            bfs.search_from(&[pivot])?;
            let square = |vertex| f64::from(bfs.distance(vertex)).powi(2);
            let mean = self.vertices().map(square).sum::<f64>() / graph.len() as f64;
            for ((vertex, row), nearest) in
                (0..).zip(rows.iter_mut()).zip(to_nearest_pivot.iter_mut())
            {
                row[column] = (square(vertex) - mean) as f32;
                *nearest = bfs.distance(vertex).min(*nearest);
            }
            let farthest = self.vertices().min_by_key(|&it| Reverse(to_nearest_pivot[it as usize]));
            // A graph with few vertices has each as a pivot in turn.
            pivot = farthest
                .filter(|&it| to_nearest_pivot[it as usize] > 0)
                .unwrap_or((column % graph.len()) as u32);
        }
        for row in rows.iter_mut() {
            let mean = row.iter().sum::<f32>() / PIVOTS as f32;
            row.iter_mut().for_each(|value| *value -= mean);
        }
        Ok(rows)
    }
}

fn dot(these: &Vector, those: &Vector) -> f64 {
    these.iter().zip(those).map(|(this, that)| this * that).sum()
}

/// Finds the dominant eigenvector by power iteration, and deflates the matrix by it. It is scaled so that
/// lengths along different axes can be compared.
fn take_main_axis(matrix: &mut [Vector; PIVOTS]) -> Vector {
    let mut rng = Rng::new(0);
    let (mut vector, mut eigenvalue) = ([(); PIVOTS].map(|()| rng.below(1000) as f64), 0.0);
    for _ in 0..POWER_ITERATIONS {
        vector = matrix.each_ref().map(|row| dot(row, &vector));
        eigenvalue = dot(&vector, &vector).sqrt();
        if eigenvalue < 1e-6 {
            return [0.0; PIVOTS];
        }
        vector = vector.map(|value| value / eigenvalue);
    }
    for (row, factor) in matrix.iter_mut().zip(vector) {
        row.iter_mut().zip(vector).for_each(|(entry, value)| *entry -= eigenvalue * factor * value);
    }
    vector.map(|value| value / eigenvalue.sqrt().sqrt())
}
