//! Figures of the whole state graph, which do not depend on a target.

mod configurations;
mod diameter;
mod edges;

use num_bigint::BigUint;
use slide_model::{Figure, Metric, Puzzle};

pub use self::configurations::by_formula as configurations_by_formula;
use self::edges::Graph;
use crate::blocks::layout::Layout;
use crate::tiles::theory;
use crate::{Budget, Limit, Resources, blocks};

/// The figure asked for, with any others that come out on the way.
pub fn measure(
    puzzle: &Puzzle,
    figure: Figure,
    resources: &Resources,
    budget: &Budget,
) -> Result<Vec<(Figure, BigUint)>, Limit> {
    let memory = &resources.memory;
    let metric = match figure {
        Figure::States => {
            let states = match theory::reachable_states(puzzle) {
                Some(states) => states,
                None => blocks::count_states(puzzle, resources, budget)?.into(),
            };
            return Ok(vec![(figure, states)]);
        }
        Figure::Configurations => {
            return Ok(vec![(figure, configurations::count(puzzle, memory, budget)?)]);
        }
        Figure::Components => Metric::Unit,
        Figure::Diameter(metric) => metric,
    };
    // Refuse at once what could never be held.
    let vertices = configurations::by_formula(puzzle).unwrap_or_default();
    if vertices > BigUint::from(memory.limit() / edges::LEAST_VERTEX_BYTES) {
        return Err(Limit::Memory);
    }
    let layout = Layout::everywhere(puzzle, memory, budget)?;
    let graph = Graph::of(&layout, metric, memory, budget)?;
    let mut explorer = diameter::Explorer::new(&graph, memory, budget)?;
    let (mut components, mut diameter) = (0_u64, 0);
    while explorer.enter_next_component()? {
        components += 1;
        if figure != Figure::Components {
            diameter = explorer.diameter_beyond(diameter)?;
        }
    }
    let mut found =
        vec![(Figure::Configurations, graph.len().into()), (Figure::Components, components.into())];
    found.extend((figure != Figure::Components).then(|| (figure, diameter.into())));
    Ok(found)
}
