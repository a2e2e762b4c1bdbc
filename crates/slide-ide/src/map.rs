//! The map that a preview shows beside its player.

use slide_api::Solver;
use slide_model::{Metric, Puzzle};
use slide_render::map::LiveMap;
use slide_solver::graph::graph_metric;

use crate::snapshot::Snapshot;

/// It holds all that it needs, so that it can be run on another thread.
pub struct MapSearch {
    name: String,
    puzzle: Puzzle,
    metric: Metric,
}

impl MapSearch {
    pub(crate) fn new(snapshot: &Snapshot, index: usize) -> Option<Self> {
        let entry = snapshot.entry(index)?;
        let metric = graph_metric(entry.puzzle.as_ref()?, entry.own_metric());
        Some(Self { name: entry.name, puzzle: entry.puzzle?, metric })
    }

    pub fn run(&self, solver: &Solver) -> MapOrRefusal {
        match solver.state_map(&self.name, &self.puzzle, self.metric) {
            Ok(map) => MapOrRefusal::Map(Box::new(LiveMap::new(&map))),
            Err(why) => MapOrRefusal::Refusal(format!("There is no map: {why}.")),
        }
    }
}

#[derive(Debug, serde::Serialize)]
#[serde(untagged)]
pub enum MapOrRefusal {
    Map(Box<LiveMap>),
    /// A sentence that says why there is none.
    Refusal(String),
}
