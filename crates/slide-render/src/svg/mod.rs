//! Pictures as SVG: a puzzle, its solution animated, or a sheet of diagrams to print.

mod animation;
mod barriers;
mod board;
mod documents;
mod drawing;
pub(crate) mod ground;
mod layout;
pub(crate) mod locks;
pub(crate) mod outline;
pub(crate) mod style;
pub(crate) mod units;

pub use self::animation::MAX_ANIMATED_STEPS;
pub use self::documents::{maps, pictures, position, sheet};
pub use self::style::board_style;
