//! The parts of a physical puzzle, for a laser cutter or a 3D printer.
//!
//! Lengths are whole micrometres, so that the geometry is exact. Until a file is written, `y` grows
//! downwards, as rows do.

mod caveats;
mod dxf;
mod engraving;
mod geometry;
mod parts;
mod sheet;
mod stl;
mod svg;

use slide_model::Puzzle;

pub use self::dxf::dxf;
pub use self::geometry::{MILLIMETRE, millimetres};
pub use self::parts::Dimensions;
pub use self::sheet::Sheet;
pub use self::stl::stl;
pub use self::svg::svg;
use crate::scene::Scene;

/// The parts laid out on a sheet, and a sentence for each thing that they cannot show or enforce.
/// The error is the reason that the puzzle cannot be made.
pub fn sheet(puzzle: &Puzzle, dimensions: Dimensions) -> Result<(Sheet, Vec<String>), String> {
    caveats::check_can_be_made(puzzle)?;
    let scene = Scene::new(puzzle);
    let engraver = engraving::Engraver::new(&scene, dimensions.cell);
    let parts = parts::parts(&scene, &engraver, dimensions);
    Ok((Sheet::new(parts, dimensions), caveats::caveats(&scene, &engraver)))
}
