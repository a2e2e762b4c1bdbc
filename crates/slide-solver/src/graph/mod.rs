//! The state graph, held whole: its components, its diameter, and its distances from the target.

mod analysis;
mod atlas;
pub(crate) mod census;
mod components;
mod configurations;
mod descent;
pub(crate) mod diameter;
pub(crate) mod edges;
pub(crate) mod explorer;
mod extremes;
mod families;
pub(crate) mod index;

use num_bigint::BigUint;
use slide_model::{Figure, Metric, Puzzle};

pub use self::analysis::Analysis;
pub use self::atlas::{Atlas, Scope, start_may_fit};
pub use self::census::Census;
use self::components::Components;
pub use self::descent::Descent;
use self::explorer::Explorer;
pub use self::extremes::Extremes;
use self::extremes::Surveyor;
use crate::tiles::theory;
use crate::{Budget, Limit, Resources, blocks};

/// The figure asked for, with any others that come out on the way.
pub(crate) fn measure(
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
            return match Census::take(puzzle, None, memory, budget)? {
                Census::Exactly(count) => Ok(vec![(figure, count)]),
                Census::AtLeast(_) => Err(Limit::Memory),
            };
        }
        Figure::Components => {
            if let Some(all) = census::by_formula(puzzle)
                && let Some(states) = theory::reachable_states(puzzle)
                && let Some(count) = census::components_by_formula(puzzle, &all, &states)
            {
                return Ok(vec![(Figure::Configurations, all), (figure, count)]);
            }
            Metric::Unit
        }
        Figure::Diameter(metric) => metric,
    };
    let atlas = Atlas::new(puzzle, metric, Scope::Whole, resources, budget)?;
    let mut explorer = Explorer::new(&atlas.graph, memory, budget)?;
    let components = Components::of(&atlas, &mut explorer)?;
    let mut found = vec![
        (Figure::Configurations, atlas.graph.len().into()),
        (Figure::Components, components.each.len().into()),
    ];
    if figure != Figure::Components {
        found.push((figure, Surveyor::new(&atlas)?.diameter(&components, &mut explorer)?.into()));
    }
    Ok(found)
}

/// `None` if the start reaches no target.
pub(crate) fn descent(
    puzzle: &Puzzle,
    metric: Metric,
    resources: &Resources,
    budget: &Budget,
) -> Result<Option<Descent>, Limit> {
    let atlas = Atlas::new(puzzle, metric, Scope::Reachable, resources, budget)?;
    let mut explorer = Explorer::new(&atlas.graph, &resources.memory, budget)?;
    explorer.search_from(&[atlas.start()])?;
    Descent::of(&atlas, &mut explorer)
}
