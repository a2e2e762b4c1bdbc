//! Which source files import from which, and the cycles among them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;

use crate::module_tree::ModuleTree;

pub struct ImportGraph<'a> {
    /// For each file, the files that it imports from, each with one path that shows it.
    edges: BTreeMap<&'a Path, BTreeMap<&'a Path, String>>,
}

impl<'a> ImportGraph<'a> {
    pub fn of(tree: &'a ModuleTree) -> Self {
        let mut edges: BTreeMap<&Path, BTreeMap<&Path, String>> = BTreeMap::new();
        for (id, module) in tree.modules.iter().enumerate() {
            let imported = edges.entry(&module.file).or_default();
            for path in &module.mentions {
                let file = tree.resolve(id, path).map(|owner| tree.modules[owner].file.as_path());
                if let Some(file) = file.filter(|&file| file != module.file) {
                    imported.entry(file).or_insert_with(|| path.join("::"));
                }
            }
        }
        Self { edges }
    }

    /// Each file with a file that it imports from.
    pub fn imports(&self) -> impl Iterator<Item = (&'a Path, &'a Path)> {
        self.edges.iter().flat_map(|(&file, imported)| imported.keys().map(move |&it| (file, it)))
    }

    /// Enough cycles to name every file that is part of one, each with the imports that form it.
    pub fn cycles(&self) -> Vec<String> {
        let (mut named, mut cycles) = (BTreeSet::new(), Vec::new());
        for &file in self.edges.keys() {
            if !named.contains(file)
                && let Some(cycle) = self.shortest_cycle(file)
            {
                cycles.push(self.describe(&cycle));
                named.extend(cycle);
            }
        }
        cycles
    }

    /// Breadth-first search. The cycle begins and ends with `start`.
    fn shortest_cycle(&self, start: &'a Path) -> Option<Vec<&'a Path>> {
        let (mut frontier, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
        while let Some(chain) = frontier.pop_front() {
            for &next in self.edges[chain[chain.len() - 1]].keys() {
                let longer = [&chain[..], &[next]].concat();
                if next == start {
                    return Some(longer);
                } else if seen.insert(next) {
                    frontier.push_back(longer);
                }
            }
        }
        None
    }

    fn describe(&self, cycle: &[&Path]) -> String {
        let files: Vec<String> = cycle.iter().map(|file| file.display().to_string()).collect();
        let imports = cycle.windows(2).map(|pair| {
            format!("\n    {} uses `{}`", pair[0].display(), self.edges[pair[0]][pair[1]])
        });
        files.join(" -> ") + &imports.collect::<String>()
    }
}
