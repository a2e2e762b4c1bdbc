//! The search engines. Internal to `slidec`: nothing here is a stable interface.
//!
//! A caller gives [`search`] a puzzle and a [`Question`], with a [`Budget`] and [`Resources`], and
//! reads the result from [`Findings`]. This crate chooses the engine. It knows nothing of text, and
//! gets its clock, threads and table files from a [`Host`].
//!
//! The modules are in layers, and a lower layer never imports a higher one:
//!
//! | modules | job |
//! |---|---|
//! | [`scramble`] | random tile puzzles |
//! | `findings` | chooses the searches for a question, and holds their results |
//! | [`generate`] | makes puzzles from a template |
//! | [`idle`], [`near`], `nearest` | the blocks that make no difference, the puzzles that are one change away, and how near an unsolvable puzzle comes |
//! | [`design`] | searches for the hardest puzzles on a board |
//! | [`graph`] | the whole state graph: its components, diameter and distances |
//! | `solve` | chooses an engine, and replays its route |
//! | `routes` | heuristic search, for a short route where a proof is out of reach |
//! | `exact` | chooses among the next four, for the optimum of any block puzzle |
//! | `fewer_blocks` | proofs that leave most blocks of a large board out |
//! | `families` | engines for one pusher among boxes, for matching tiles, and for a full board that wraps |
//! | `bfs` | frontier search, where one block moves at a time and moves can be undone; it is pruned by pattern databases, and can go on disk |
//! | `general` | A* over all visited states, for any puzzle |
//! | `tiles` | the tile engines: theory, IDA*, pattern databases, beam search and human methods |
//! | `space` | packed states, move generation, symmetry and goal tests for the block engines |
//! | `answer`, `budget`, `resources`, `host`, `work_folder`, `memory`, `limit`, `next_layer`, `hash_index`, `tracked_vec` | what searches take and return, and containers that keep to the memory limit |
//! | `bits`, `combinatorics`, `lock`, `rng` | small general tools |
//! | `proofs` | what each short cut assumes of a puzzle |

mod answer;
mod bfs;
mod bits;
mod budget;
mod combinatorics;
pub mod design;
mod exact;
mod families;
mod fewer_blocks;
mod findings;
mod general;
pub mod generate;
pub mod graph;
mod hash_index;
mod host;
pub mod idle;
mod limit;
mod lock;
mod memory;
pub mod near;
mod nearest;
mod next_layer;
mod proofs;
mod resources;
mod rng;
mod routes;
pub mod scramble;
mod solve;
mod space;
#[cfg(test)]
mod test_host;
mod tiles;
mod tracked_vec;
mod work_folder;

pub use answer::{Answer, Bounds, Obstruction, UnsolvableReason};
pub use budget::{Budget, Progress};
pub use findings::{Event, Findings, HardestStart, Question, search, search_with_updates};
pub use host::{Clock, Executor, Host, TableBuffer, TableBytes, TableCache, TableId};
pub use limit::Limit;
pub use lock::lock;
pub use memory::may_allocation_fail;
pub use nearest::NearestApproach;
pub use resources::{Resources, Thresholds};
pub use routes::count_beam_states;
pub use solve::{default_method, is_unsolvable_in_theory};
pub use tiles::ida::largest_patterns;
pub use tiles::method_check::{MethodMismatch, check_method};
pub use tiles::pdb::{Pattern, build as build_table};
pub use work_folder::{Checkpoint, ChunkFile, SearchFiles, SearchId, WorkFolder};
