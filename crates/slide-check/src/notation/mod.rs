//! How the `.slide` language spells boards and moves. Messages and the writer both use this.

pub mod anonymizer;
pub mod barriers;
pub mod board;
pub mod moves;
