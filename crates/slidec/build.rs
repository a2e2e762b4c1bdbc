//! Flags for the linker.

fn main() {
    println!("cargo::rerun-if-changed=crates/slidec/build.rs");
    let target = std::env::var("TARGET").unwrap_or_default();
    if target.ends_with("-windows-msvc") {
        // The main thread gets the 8 MiB of stack that it has on other systems, instead of 1 MiB.
        println!("cargo::rustc-link-arg-bins=/STACK:8388608");
    }
}
