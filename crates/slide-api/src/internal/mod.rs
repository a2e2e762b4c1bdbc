//! What only slidec's own front ends need. Nothing here is a stable interface.

mod memory;
#[cfg(feature = "native")]
pub mod native;

pub use self::memory::parse_size;

/// Raising a thread limit beyond this would only cost address space.
pub const MAX_THREADS: u16 = 1024;
