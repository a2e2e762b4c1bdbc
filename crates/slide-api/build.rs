//! Hashes the source that decides a remembered result. Builds of different commits may have one version
//! number, and must still not trust each other's results.
#![allow(
    clippy::disallowed_macros,
    clippy::disallowed_methods,
    reason = "only the library is pure"
)]

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use walkdir::WalkDir;

fn main() -> std::io::Result<()> {
    let mut hasher = DefaultHasher::new();
    env!("CARGO_PKG_VERSION").hash(&mut hasher);
    // A published crate has no neighbours, and there the version says it all.
    for folder in ["src", "../slide-model/src", "../slide-solver/src"] {
        if Path::new(folder).is_dir() {
            println!("cargo::rerun-if-changed={folder}");
            for entry in WalkDir::new(folder).sort_by_file_name() {
                let path = entry?.into_path();
                path.is_file().then(|| std::fs::read(&path)).transpose()?.hash(&mut hasher);
            }
        }
    }
    println!("cargo::rustc-env=SLIDEC_SOURCE_HASH={:x}", hasher.finish());
    Ok(())
}
