//! Questions about a puzzle, what is known of their answers, and the searches that find out more.

mod bounding;
mod harder_start;
mod inference;
mod question;
mod reorder;
mod search;
mod store;

pub use self::question::{Event, Question};
pub use self::search::{search, search_with_updates};
pub use self::store::{Findings, HardestStart};
