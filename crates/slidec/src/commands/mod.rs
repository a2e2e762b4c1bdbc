pub mod check;
pub mod compare;
pub mod explain;
pub mod fmt;
pub mod lsp;
pub mod scramble;
pub mod solve;
pub mod tables;
