//! The parts of a physical puzzle.

use std::fmt;
use std::ops::RangeInclusive;

use slide_render::cut::{self, Dimensions, MILLIMETRE, Sheet, millimetres};
use slide_syntax::printable;

use crate::error::Error;
use crate::puzzle::Puzzle;

/// The sizes for [`Puzzle::cut`], in millimetres.
#[derive(Clone, Debug)]
pub struct CutOptions {
    cell: f64,
    thickness: f64,
    clearance: f64,
    kerf: f64,
}

impl CutOptions {
    /// The side of a cell, from 5 to 200. The default is 20.
    #[must_use]
    pub fn cell(self, cell: f64) -> Self {
        Self { cell, ..self }
    }

    /// The height of the solids in STL, from 0.5 to 100. The default is 4.
    #[must_use]
    pub fn thickness(self, thickness: f64) -> Self {
        Self { thickness, ..self }
    }

    /// The whole gap between two neighbouring blocks, up to a fifth of a cell. The default is 0.4.
    #[must_use]
    pub fn clearance(self, clearance: f64) -> Self {
        Self { clearance, ..self }
    }

    /// The whole width of the cut in SVG and DXF, up to a fifth of a cell. The default is 0.15.
    #[must_use]
    pub fn kerf(self, kerf: f64) -> Self {
        Self { kerf, ..self }
    }

    fn in_micrometres(&self) -> Result<Dimensions, Error> {
        let checked = |name: &str, value: f64, range: RangeInclusive<f64>| {
            if !range.contains(&value) {
                let (least, most) = range.into_inner();
                let message = format!("the {name} must be from {least} to {most} mm, not {value}");
                return Err(Error::WrongOption(message));
            }
            Ok((value * f64::from(MILLIMETRE)).round() as i32)
        };
        let cell = checked("cell", self.cell, 5.0..=200.0)?;
        let gaps = 0.0..=millimetres(cell / 5);
        Ok(Dimensions {
            cell,
            thickness: checked("thickness", self.thickness, 0.5..=100.0)?,
            clearance: checked("clearance", self.clearance, gaps.clone())?,
            kerf: checked("kerf", self.kerf, gaps)?,
        })
    }
}

impl Default for CutOptions {
    fn default() -> Self {
        Self { cell: 20.0, thickness: 4.0, clearance: 0.4, kerf: 0.15 }
    }
}

/// A base, a frame, any inner walls and the blocks, laid out on one sheet.
pub struct Parts {
    title: String,
    sheet: Sheet,
    caveats: Vec<String>,
}

impl Puzzle {
    /// The parts to cut or print, to make this puzzle.
    ///
    /// ```
    /// use slide_api::{CutOptions, parse};
    ///
    /// let puzzles = parse("board { A A . / b . . }\ntarget A at 2, 2")?;
    /// let parts = puzzles[0].cut(&CutOptions::default().cell(25.0))?;
    /// assert_eq!(parts.count(), 4);
    /// assert!(parts.to_svg().contains(r#"id="cut""#));
    /// # Ok::<(), slide_api::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the puzzle is invalid, or has a fence, a block in several pieces or over 2,500 blocks, or
    /// if a size is out of range.
    pub fn cut(&self, options: &CutOptions) -> Result<Parts, Error> {
        let (sheet, caveats) =
            cut::sheet(self.model()?, options.in_micrometres()?).map_err(Error::Unsupported)?;
        Ok(Parts { title: printable(self.name()).into_owned(), sheet, caveats })
    }
}

impl Parts {
    /// How many parts there are.
    pub fn count(&self) -> usize {
        self.sheet.part_count()
    }

    /// The width and the height of the sheet, in millimetres.
    pub fn sheet_size(&self) -> [f64; 2] {
        self.sheet.size.map(millimetres)
    }

    /// A sentence for each rule that the parts cannot enforce, and each thing that they do not show.
    pub fn caveats(&self) -> &[String] {
        &self.caveats
    }

    /// SVG in millimetres, with the layers `cut`, in red, and `engrave`, in blue.
    pub fn to_svg(&self) -> String {
        cut::svg(&self.title, &self.sheet)
    }

    /// DXF in millimetres, with the layers `CUT`, in red, and `ENGRAVE`, in blue.
    pub fn to_dxf(&self) -> String {
        cut::dxf(&self.sheet)
    }

    /// Binary STL in millimetres, with a closed solid for each part. It ignores the kerf.
    pub fn to_stl(&self) -> Vec<u8> {
        cut::stl(&self.sheet)
    }
}

impl fmt::Debug for Parts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parts").field("title", &self.title).finish_non_exhaustive()
    }
}
