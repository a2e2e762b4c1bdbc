//! Ways to find a route.

use serde::{Deserialize, Serialize};

/// How a route is found. Only `Optimal`, and `AStar` at a weight of 1, promise the fewest moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Method {
    Optimal,
    Quick,
    Layers,
    Fringe,
    AStar,
}

impl Method {
    /// Those that a `solution` can name and that trainers offer. `AStar` is only for comparison.
    pub const USUAL: [Self; 4] = [Self::Optimal, Self::Quick, Self::Layers, Self::Fringe];

    pub fn name(self) -> &'static str {
        ["optimal", "quick", "layers", "fringe", "astar"][self as usize]
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::USUAL.into_iter().find(|method| method.name().eq_ignore_ascii_case(name))
    }
}

impl std::fmt::Display for Method {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
