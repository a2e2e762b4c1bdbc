//! The explicit state graph, held in memory: its connected components, its diameter, and the distance
//! of each state from the target.

pub(crate) mod adjacency;
mod analysis;
pub(crate) mod components;
mod configuration_count;
mod distance_table;
pub(crate) mod eccentricity;
mod extremal_pairs;
mod goal_distances;
pub(crate) mod graph_bfs;
mod orbits;
mod pivot_mds;
mod scope;
mod solution_classes;
mod solution_graph;
mod state_graph;
mod state_index;
mod statistics;
mod structure;

pub use self::analysis::{Analysis, Figures};
pub use self::configuration_count::ConfigurationCount;
pub use self::distance_table::DistanceTable;
pub use self::extremal_pairs::ExtremalPairs;
pub use self::goal_distances::GoalDistances;
pub use self::scope::{GraphScope, graph_metric, has_graph, start_may_fit};
pub use self::state_graph::StateGraph;
pub(crate) use self::statistics::{goal_distances, measure};
pub use self::structure::{Structure, StructureLimits};
