//! The map of the states that a puzzle's start can reach.

mod live;
mod picture;
mod state_map;

pub use self::live::LiveMap;
pub use self::state_map::StateMap;
