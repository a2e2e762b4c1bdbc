//! The move rules, with a module for each. A module has the rule's data, the obstacle that it puts in a
//! step's way, its mirror image, and the [properties](crate::Properties) that it keeps.
//!
//! To add a rule, give it a module and a field of `Class` or `Board`, and call it from [`apply`]. The
//! compiler then asks for its mirror image, its hash and its properties.

pub mod apply;
pub mod axes;
pub mod conditions;
pub mod exits;
pub mod fences;
pub mod groups;
pub mod holes;
pub mod layers;
pub mod locks;
pub mod motion;
pub mod obstacle;
mod push;
pub mod regions;
mod rounds;
pub mod settling;
pub mod slider;
pub mod stops;
pub mod terrain;
mod tilt;
pub mod wrap;
