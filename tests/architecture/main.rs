//! The code is in layers and has no import cycle, so it can be read from the bottom up.

mod import_graph;
mod layers;
mod module_tree;

use std::path::Path;

use import_graph::ImportGraph;
use module_tree::ModuleTree;

/// Each cycle of the crate with this root file, as `a.rs -> b.rs -> a.rs`.
fn cycles(root: &Path, read: &dyn Fn(&Path) -> Option<String>) -> Vec<String> {
    ImportGraph::of(&ModuleTree::parse(root, read)).cycles()
}

#[test]
fn no_crate_has_an_import_cycle() {
    // Cargo runs a test in the folder of its package, which is the root of the workspace.
    let crates = std::fs::read_dir("crates").unwrap().map(|entry| entry.unwrap().path());
    let mut roots: Vec<_> = crates
        .flat_map(|folder| ["src/lib.rs", "src/main.rs"].map(|root| folder.join(root)))
        .filter(|root| root.exists())
        .collect();
    roots.sort();
    assert!(!roots.is_empty());
    let read = |path: &Path| std::fs::read_to_string(path).ok();
    let found: Vec<String> = roots.iter().flat_map(|root| cycles(root, &read)).collect();
    assert!(found.is_empty(), "import cycles:\n\n{}\n", found.join("\n\n"));
}

/// The first line of each cycle in a crate that consists of these files.
fn cycles_among(files: &[(&str, &str)]) -> Vec<String> {
    let read = |path: &Path| {
        files.iter().find(|(name, _)| Path::new(name) == path).map(|(_, text)| text.to_string())
    };
    let first_line = |cycle: &String| cycle.lines().next().unwrap().replace('\\', "/");
    cycles(Path::new("lib.rs"), &read).iter().map(first_line).collect()
}

#[test]
fn a_cycle_is_found_however_the_import_is_written() {
    let root = ("lib.rs", "mod a; mod b; pub use a::A as Renamed; pub use a::*;");
    let a = ("a.rs", "use crate::b::B; pub struct A(B); define!(Generated);");
    for b in [
        "use super::a::{self, A};",
        "use crate::Renamed;",
        "use crate::A;",
        "use crate::a::Generated;",
        "use crate::a::*;",
        "use crate::a; fn f(_: a::A) {}",
        "fn f() { self::super::a::A::new(); }",
        "fn f() { println!(\"{}\", (crate::a::A::NAME)); }",
        "mod inline { use super::super::a::A; }",
    ] {
        let text = format!("pub struct B; {b}");
        assert_eq!(cycles_among(&[root, a, ("b.rs", &text)]), ["a.rs -> b.rs -> a.rs"], "{b}");
    }
}

#[test]
fn a_child_and_its_parent_can_form_a_cycle() {
    let files = [
        ("lib.rs", "mod parent;"),
        ("parent/mod.rs", "mod child; struct Shared; fn f() { child::g(); }"),
        ("parent/child.rs", "use super::Shared; pub fn g() {}"),
    ];
    assert_eq!(cycles_among(&files), ["parent/child.rs -> parent/mod.rs -> parent/child.rs"]);
}

#[test]
fn re_exports_test_code_and_doc_comments_form_no_cycle() {
    let files = [
        ("lib.rs", "mod a; mod b; pub use a::A; pub use b::b;"),
        ("a.rs", "use crate::b; pub struct A;"),
        ("b.rs", "/// See [`crate::A`].\npub fn b() {} #[cfg(test)] mod tests { use crate::A; }"),
    ];
    assert_eq!(cycles_among(&files), [""; 0]);
}
