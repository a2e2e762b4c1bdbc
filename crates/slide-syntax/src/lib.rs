//! The `.slide` language as text. Internal to `slidec`: nothing here is a stable interface.
//!
//! Bytes become text and back ([`decode`]), and text becomes a [`Tree`] ([`parse`]) or its
//! canonical layout ([`format`]). This crate knows nothing of what a puzzle means.

mod diff;
mod edit;
mod encoding;
mod error;
mod format;
mod grid;
mod keyword;
mod lexer;
mod line_index;
mod numbers;
mod parser;
mod span;
mod suggest;
mod text;
pub mod tree;

pub use diff::{DiffLine, LineDiff};
pub use edit::{Edit, Fix, LineEnding, apply_edits, with_line_feeds};
pub use encoding::{DecodeError, Encoding, MAX_FILE_BYTES, decode};
pub use error::{SyntaxError, SyntaxErrorKind};
pub use format::{format, format_part, grid_lines, names_out};
pub use grid::{GridLiteral, Row, Symbol};
pub use keyword::Keyword;
pub use lexer::{Token, TokenKind, is_name, tokens};
pub use line_index::{ColumnUnit, LineIndex, Location};
pub use numbers::{counted, grouped, in_runs};
pub use parser::parse;
pub use span::{Span, Spanned};
pub use suggest::closest;
pub use text::{is_control, listed, normalized, printable, quoted, truncated};
pub use tree::Tree;
