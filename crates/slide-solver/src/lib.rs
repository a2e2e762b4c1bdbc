//! The search engines. Internal to `slidec`: nothing here is a stable interface.
//!
//! Callers put [`Question`]s to [`Findings`], within a [`Budget`] and on [`Resources`] of their
//! own making. Which engine answers is this crate's business. It knows nothing of text.

mod answer;
mod bfs;
mod bits;
mod budget;
mod combinatorics;
pub mod design;
mod findings;
pub mod graph;
mod host;
mod limit;
mod memory;
mod resources;
mod routes;
pub mod scramble;
mod solve;
mod space;
#[cfg(test)]
mod test_host;
mod tiles;

pub use answer::{Answer, Bounds, Obstruction, UnsolvableReason};
pub use budget::{Budget, Progress};
pub use findings::{Findings, HardestStart, Question, search};
pub use host::{Clock, Executor, Host, TableBuffer, TableBytes, TableCache, TableId};
pub use limit::Limit;
pub use resources::Resources;
pub use solve::{default_method, is_unsolvable_in_theory};
pub use tiles::human::{MethodMismatch, check_method};
pub use tiles::ida::largest_patterns;
pub use tiles::pdb::{Pattern, build as build_table};
