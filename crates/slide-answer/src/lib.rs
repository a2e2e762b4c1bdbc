//! Reads an answer as a person or a program wrote it, and plays it as far as it is legal. Internal to
//! `slidec`: nothing here is a stable interface.
//!
//! `markup` removes tags and LaTeX, `lexer` makes tokens, and `passage` finds the moves among any
//! prose, or a `claim` that there is no solution. `readings` lists what the moves could mean, each
//! by `parser`, and `play` chooses among those.

mod claim;
mod lexer;
mod markup;
mod names;
mod parser;
mod passage;
mod play;
mod readings;
mod token;

pub use self::parser::BadMove;
pub use self::play::{MEMORY_PER_BYTE, Outcome, PlayedAnswer, play_answer};
pub use self::readings::Subject;
