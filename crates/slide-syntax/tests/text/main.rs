//! The parser, the formatter and the encodings, through the crate's public functions.

mod encodings;
mod formatting;
mod invariants;
mod meaning;
mod properties;
mod random_texts;
mod recovery;
