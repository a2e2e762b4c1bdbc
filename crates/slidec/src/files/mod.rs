//! Finding, reading and rewriting files.

mod atomic;
mod hard_links;
mod paths;
mod source_file;
mod walk;

pub use self::atomic::{
    survive_size_limit, try_writing, write_atomically, write_beside, write_new,
};
pub use self::paths::{
    descriptor, failure, is_read_from, is_stdin, link_chain, read_bytes, shown, stem,
};
pub use self::source_file::SourceFile;
pub use self::walk::{find, real_path, tracked};
