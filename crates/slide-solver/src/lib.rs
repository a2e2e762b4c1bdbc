//! The search engines. Internal to `slidec`: nothing here is a stable interface.
//!
//! Callers put [`Question`]s to [`Findings`], within a [`Budget`] and on [`Resources`] of their
//! own making. Which engine answers is this crate's business. It knows nothing of text.

mod allocator;
mod answer;
mod blocks;
mod budget;
pub mod design;
mod findings;
pub mod graph;
mod memory;
mod resources;
pub mod scramble;
mod solve;
mod tables;
mod tiles;

pub use answer::{Answer, Bounds, Reason, Trap};
pub use budget::{Budget, Limit, Progress};
pub use findings::{Findings, HardestStart, Question};
pub use resources::{Resources, STACK_BYTES};
pub use solve::{is_unsolvable_in_theory, usual_method};
pub use tables::{TableFile, TableStore};
pub use tiles::human::{Misfit, suits};
pub use tiles::optimal::install_tables;
