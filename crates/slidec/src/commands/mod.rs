pub mod check;
pub mod explain;
pub mod fmt;
pub mod lsp;
pub mod solve;
pub mod tables;
