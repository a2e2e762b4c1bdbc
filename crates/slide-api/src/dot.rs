//! A state graph in the language of Graphviz.

use std::collections::{HashSet, VecDeque};
use std::fmt::Write;

use slide_model::{Game, Metric};
use slide_solver::graph::{GraphScope, StateGraph};
use slide_solver::{Budget, Limit, Resources};
use slide_syntax::{grid_lines, printable};
use slide_write::{board_cells, spell};

use crate::analyze::AnalyzeOptions;
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::solver::Solver;

/// The text is held twice on its way out, and the graph needs room beside it.
const SHARE_OF_MEMORY: usize = 6;

/// The result of [`Solver::dot`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DotGraph {
    /// The graph, or what ran out before it was whole.
    pub text: Result<String, crate::enums::Limit>,
    /// Whether the graph is only what the start can reach.
    pub reachable: bool,
}

impl Solver {
    /// Writes the puzzle's state graph for Graphviz. The start has a thick outline, and states that meet
    /// the target are filled. Each edge has its move, as it is played from the board at its tail.
    ///
    /// # Errors
    ///
    /// If the puzzle is invalid, or the metric does not apply to it.
    pub fn dot(&self, puzzle: &Puzzle, options: &AnalyzeOptions) -> Result<DotGraph, Error> {
        let (model, metric) = options.resolve(puzzle)?;
        let search = |resources: &Resources, budget: &Budget| {
            let scope = options.scope(model, resources, budget);
            let graph = StateGraph::new(model, metric, scope, resources, budget);
            let text = graph
                .and_then(|it| write_graph(puzzle.name(), model, metric, &it, resources, budget));
            DotGraph { text: text.map_err(Into::into), reachable: scope == GraphScope::Reachable }
        };
        Ok(self.run(puzzle.name(), search, |graph| graph.text.is_ok()))
    }
}

fn write_graph(
    name: &str,
    puzzle: &slide_model::Puzzle,
    metric: Metric,
    graph: &StateGraph,
    resources: &Resources,
    budget: &Budget,
) -> Result<String, Limit> {
    let (start, solved) = (graph.start(), graph.solved()?);
    let is_directed = !puzzle.is_reversible();
    let (kind, edge) = if is_directed { ("digraph", "->") } else { ("graph", "--") };
    let mut text = format!("{kind} \"{}\" {{\n", escaped(name));
    text += "  node [shape=box, fontname=monospace];\n";
    text += "  edge [dir=forward, fontname=monospace];\n";
    // A board is the one that play first reaches, so that its blocks have the names that they had before.
    let mut is_reached = vec![false; graph.vertices().len()];
    let (mut queue, mut roots) =
        (VecDeque::from([(start, puzzle.start().clone())]), graph.vertices());
    let mut is_written = is_reached.clone();
    is_reached[start as usize] = true;
    while let Some((vertex, position)) = queue
        .pop_front()
        .or_else(|| roots.find(|&it| !is_reached[it as usize]).map(|it| (it, graph.position(it))))
    {
        budget.check()?;
        (is_reached[vertex as usize], is_written[vertex as usize]) = (true, true);
        let game = Game::at(puzzle, position);
        let rows = grid_lines(&board_cells(&game));
        let label: String = rows.iter().map(|row| escaped(row) + "\\l").collect();
        let outline = if vertex == start { ", penwidth=3" } else { "" };
        let is_solved = solved.binary_search(&vertex).is_ok();
        let fill = if is_solved { ", style=filled, fillcolor=palegreen" } else { "" };
        let _ = writeln!(text, "  {vertex} [label=\"{label}\"{outline}{fill}];");
        let mut others = HashSet::<u32>::from_iter(graph.neighbours(vertex).iter().copied());
        others.retain(|&other| is_directed || !is_written[other as usize]);
        for (steps, position) in game.moves(metric) {
            budget.check()?;
            let Some(other) = graph.vertex(&position).filter(|it| others.remove(it)) else {
                continue;
            };
            let _ = writeln!(
                text,
                "  {vertex} {edge} {other} [label=\"{}\"];",
                escaped(&spell(puzzle, &steps))
            );
            if !std::mem::replace(&mut is_reached[other as usize], true) {
                queue.push_back((other, position));
            }
        }
        if text.len() > resources.memory_bytes() / SHARE_OF_MEMORY {
            return Err(Limit::Memory);
        }
    }
    Ok(text + "}\n")
}

/// Graphviz reads entities such as `&lt;` even within quotes.
fn escaped(text: &str) -> String {
    printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
