//! The parts of the library whose signatures have types of the core crates, for slidec's own front
//! ends. Nothing here is a stable interface, and nor is any method that the reference hides.

pub use crate::allowance::Allowance;
pub use crate::game::onward_search::OnwardSearch;
pub use crate::game::plan::Plan;
#[cfg(feature = "native")]
pub use crate::game::planner::BackgroundPlanner;
pub use crate::ranges::range_from_text;
pub use crate::render::text::{TextStyles, styled_text};
pub use crate::search::{Cache, CacheEntry, PuzzleId, Query, Subscription};
