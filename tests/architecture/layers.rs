//! Crates, and the modules of the solver, use only what lies below them.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::import_graph::ImportGraph;
use crate::module_tree::ModuleTree;

/// Each crate, and those of ours that it may depend on.
/// No front end has slide-solver or slide-check, so none can search or judge but through the library.
const CRATES: [(&str, &str); 21] = [
    ("slide-bindgen", ""),
    ("slide-model", ""),
    ("slide-syntax", ""),
    ("slide-player", "slide-model"),
    ("slide-import", "slide-model"),
    ("slide-render", "slide-model"),
    ("slide-solver", "slide-model"),
    ("slide-native", "slide-model slide-solver"),
    ("slide-stages", "slide-model slide-syntax"),
    ("slide-write", "slide-model slide-syntax slide-stages slide-import slide-solver"),
    ("slide-check", "slide-model slide-syntax slide-stages slide-solver slide-write"),
    ("slide-answer", "slide-model slide-syntax slide-check"),
    (
        "slide-api",
        "slide-model slide-syntax slide-stages slide-import slide-render slide-solver slide-native slide-write slide-check slide-answer",
    ),
    (
        "slide-ide",
        "slide-api slide-model slide-syntax slide-stages slide-render slide-solver slide-write slide-check",
    ),
    ("slide-design", "slide-api slide-model slide-syntax slide-solver slide-write"),
    ("slide-binding", "slide-api slide-syntax"),
    ("slide-lsp", "slide-api slide-ide slide-native slide-syntax"),
    ("slide-wasm", "slide-api slide-binding"),
    ("slide-playground", "slide-api slide-ide slide-binding slide-syntax"),
    (
        "slidec",
        "slide-api slide-design slide-lsp slide-model slide-native slide-render slide-syntax slide-write",
    ),
    ("slide-python", "slide-api slide-binding slide-native slide-render slidec"),
];

#[test]
fn each_crate_depends_only_on_those_that_it_may() {
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version=1"];
    let output = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    assert_eq!(packages.len(), CRATES.len());
    for package in packages {
        let (name, allowed) = CRATES.iter().find(|(name, _)| package["name"] == *name).unwrap();
        let dependencies = package["dependencies"].as_array().unwrap().iter();
        for ours in dependencies.filter(|it| it["path"].is_string() && it["kind"].is_null()) {
            assert!(
                allowed.split(' ').any(|it| ours["name"] == it),
                "{name} uses {}",
                ours["name"]
            );
        }
    }
}

/// The layers are the rows of the table in the crate's own documentation, so that stays true.
#[test]
fn each_module_of_the_solver_imports_only_from_its_layer_and_those_below() {
    let folder = Path::new("crates/slide-solver/src");
    let root = fs::read_to_string(folder.join("lib.rs")).unwrap();
    let rows =
        Vec::from_iter(root.lines().filter_map(|it| it.strip_prefix("//! |")?.split('|').next()));
    let depth = |file: &Path| {
        let top = Path::new(file.strip_prefix(folder).unwrap().iter().next().unwrap());
        let name = format!("`{}`", top.file_stem().unwrap().display());
        let row = rows.iter().position(|row| row.contains(&name));
        row.unwrap_or_else(|| panic!("{name} is in no layer"))
    };
    let tree = ModuleTree::parse(&folder.join("lib.rs"), &|path| fs::read_to_string(path).ok());
    let graph = ImportGraph::of(&tree);
    let imports = Vec::from_iter(graph.imports().filter(|(file, _)| !file.ends_with("lib.rs")));
    let upward =
        Vec::from_iter(imports.iter().filter(|(file, imported)| depth(imported) < depth(file)));
    assert!(imports.len() > 100 && upward.is_empty(), "{upward:#?}");
}
