//! Questions about a puzzle, what is known of their answers, and the searches that find out more.

mod inference;
mod question;
mod search;
mod store;

pub use self::question::Question;
pub use self::search::search;
pub use self::store::{Findings, HardestStart};
