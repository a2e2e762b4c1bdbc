//! The host of the solver on an operating system. Internal to `slidec`: nothing here is a stable
//! interface.
//!
//! This crate implements the solver's traits for a clock, an executor, a table cache and a work folder. It also
//! reads the machine's limits, and its [`Scheduler`] shares the machine among searches.

mod allocator;
mod batch;
mod host;
pub mod machine;
mod results;
mod scheduler;
mod tables;
pub mod threads;
mod work;

pub use batch::{BatchEvent, run_batch};
pub use host::NativeHost;
pub use results::ResultFolder;
pub use scheduler::{Priority, Scheduler};
pub use slide_solver::{lock, may_allocation_fail};
pub use tables::{TableFile, TableFolder};
pub use work::DiskWorkFolder;
