//! Links the program at a fixed address on Linux.
//!
//! Otherwise the loader rewrites tens of thousands of pointers on every start, which takes a third
//! as long as solving Klotski. The heap, the stack and the libraries still get random addresses.

fn main() {
    println!("cargo::rerun-if-changed=crates/slidec/build.rs");
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
