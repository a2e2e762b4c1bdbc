//! The sheet as DXF of release 12, the one that every cutting program reads.

use std::fmt::{Display, Write};

use super::geometry::{Path, millimetres};
use super::sheet::{PlacedPart, Sheet};

/// The name of each layer, with its number in the DXF palette: blue and red.
const ENGRAVE: (&str, u8) = ("ENGRAVE", 5);
const CUT: (&str, u8) = ("CUT", 1);
/// The value of `$INSUNITS` for millimetres.
const MILLIMETRES: u8 = 4;
/// The value of `$MEASUREMENT`, by which some programs choose between inches and millimetres.
const METRIC: u8 = 1;
const LINE_TYPE: &str = "CONTINUOUS";

/// A DXF file is a list of values, each under the number of a group code.
struct Writer<'a> {
    text: String,
    sheet: &'a Sheet,
}

pub fn dxf(sheet: &Sheet) -> String {
    let mut dxf = Writer { text: String::new(), sheet };
    dxf.add(0, "SECTION").add(2, "HEADER");
    dxf.add(9, "$ACADVER").add(1, "AC1009").add(9, "$INSUNITS").add(70, MILLIMETRES);
    dxf.add(9, "$MEASUREMENT").add(70, METRIC);
    dxf.add(0, "ENDSEC").add(0, "SECTION").add(2, "TABLES");
    dxf.add(0, "TABLE").add(2, "LTYPE").add(70, 1);
    dxf.add(0, "LTYPE").add(2, LINE_TYPE).add(70, 0).add(3, "Solid line");
    // Its alignment is `A`, the only one that there is, and it has no dashes.
    dxf.add(72, b'A').add(73, 0).add(40, "0.0").add(0, "ENDTAB");
    dxf.add(0, "TABLE").add(2, "LAYER").add(70, 2);
    for (name, colour) in [ENGRAVE, CUT] {
        dxf.add(0, "LAYER").add(2, name).add(70, 0).add(62, colour).add(6, LINE_TYPE);
    }
    dxf.add(0, "ENDTAB").add(0, "ENDSEC").add(0, "SECTION").add(2, "ENTITIES");
    for placed in &sheet.parts {
        placed.part.engraving.iter().for_each(|line| dxf.polyline(ENGRAVE, placed, line));
    }
    for placed in &sheet.parts {
        sheet.cuts(placed).iter().for_each(|contour| dxf.polyline(CUT, placed, contour));
    }
    dxf.add(0, "ENDSEC").add(0, "EOF");
    dxf.text
}

impl Writer<'_> {
    fn add(&mut self, code: u8, value: impl Display) -> &mut Self {
        let _ = writeln!(self.text, "{code:>3}\n{value}");
        self
    }

    fn polyline(&mut self, layer: (&str, u8), placed: &PlacedPart, points: &Path) {
        let ((name, colour), is_closed) = (layer, layer == CUT);
        // Some programs go by an entity's colour and ignore its layer, so it has both.
        self.add(0, "POLYLINE").add(8, name).add(62, colour).add(66, 1);
        self.add(10, 0).add(20, 0).add(30, 0).add(70, u8::from(is_closed));
        for &point in points {
            let [x, y] = placed.on_sheet(point);
            let upward = self.sheet.size[1] - y;
            self.add(0, "VERTEX").add(8, name).add(10, millimetres(x)).add(20, millimetres(upward));
        }
        self.add(0, "SEQEND").add(8, name);
    }
}
