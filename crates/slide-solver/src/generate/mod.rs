//! Makes puzzles from a template, by simulated annealing over sets of blocks or, where the blocks
//! are given and their graph is small enough, by looking at every start.
//!
//! Every bound here counts states and not time, and results are taken in a fixed order. So a seed
//! gives the same puzzles on any machine and any number of threads.
//!
//! | file | job |
//! |---|---|
//! | `sampling` | runs annealing attempts until the pack is full or they stop paying |
//! | `exhaustive` | chooses from the whole graph |
//! | `collector` | holds the levels so far, and refuses repeats |
//! | `anneal` | one attempt |
//! | `mutate`, `draft` | random arrangements, and random changes to one |
//! | `kit`, `variant` | the blocks, and the walls and exits, that an attempt works with |
//! | `score` | the hardest start that an arrangement offers |
//! | `template` | the template's own hardest start, which a search for the hardest must match |
//! | `level` | removes idle blocks, and tells which levels are the same |

mod anneal;
mod collector;
mod draft;
mod exhaustive;
mod kit;
mod level;
mod mutate;
mod request;
mod sampling;
mod score;
mod template;
mod variant;

use self::collector::Collector;
pub use self::collector::Pack;
pub use self::level::Level;
pub use self::mutate::fewest_blocks;
pub use self::request::{Measure, Quota, Request, Selection, Variety};
use crate::budget::Budget;
use crate::resources::Resources;

/// `on_change` is called, on any thread, whenever the pack has gained a level or a harder one.
pub fn generate(
    request: &Request,
    resources: &Resources,
    budget: &Budget,
    on_change: &(dyn Fn(&Pack) + Sync),
) -> Pack {
    let template = resources.view_of(request.template);
    let request =
        &Request { template: &template, selection: request.selection.clone(), ..*request };
    let mut collector = Collector::new(request, on_change);
    let outcome = collector.exclude(resources, budget).and_then(|()| {
        if request.only_rearranges() && exhaustive::fill(&mut collector, resources, budget)? {
            return Ok(());
        }
        let template = match request.selection {
            Selection::Hardest(_) => template::level(request, resources, budget),
            Selection::Grades(_) | Selection::Any(_) => Ok(None),
        };
        let sampled = sampling::fill(&mut collector, resources, budget);
        // It is offered last, since a search that starts with a strong level never ends early.
        if let Some(level) = template? {
            collector.pack.most_moves_seen = collector.pack.most_moves_seen.max(level.moves);
            collector.offer(0, level);
        }
        sampled
    });
    collector.finish(outcome.err())
}
