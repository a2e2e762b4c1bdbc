pub mod check;
pub mod explain;
pub mod fmt;
pub mod solve;
