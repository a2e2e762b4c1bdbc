//! Routes for block puzzles that are too large for a proof.
//!
//! A [`RouteSearch`] runs one fixed schedule of rounds. The first is an exact search, which settles
//! small puzzles. Each later round is a portfolio of independent tasks that run in parallel: at
//! first to find any route, and then to find a shorter one. Tasks stop on work done and not on
//! time, so the route depends neither on the machine nor on the number of threads.
//!
//! The portfolio needs moves that change one block. Layers, a lone pusher and matching tiles get rounds
//! of weighted A* instead, and a full board that wraps is sorted tile by tile. A board that is to be
//! cleared gets weighted A* first, and then both.

mod beam;
mod best_first;
mod bucket_queue;
mod expander;
mod greedy;
mod heuristic;
mod novelty;
mod obstruction;
mod portfolio;
mod problem;
mod schedule;
mod scorer;
mod search;
mod shorten;
mod subgoals;
#[cfg(test)]
mod tests;
mod tree;

pub use self::search::{RouteSearch, count_beam_states};
