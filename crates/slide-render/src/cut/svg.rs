//! The sheet as SVG in millimetres, with red lines to cut and blue lines to engrave.

use std::fmt::Write;

use super::geometry::{Path, millimetres};
use super::sheet::{PlacedPart, Sheet};
use crate::escape::escaped;

/// In millimetres. A laser that is driven as a printer cuts only lines this thin, and scans wider ones.
const HAIRLINE: f64 = 0.025;

pub fn svg(title: &str, sheet: &Sheet) -> String {
    let [width, height] = sheet.size.map(millimetres);
    let engraved = sheet.parts.iter().map(|it| path(it, &it.part.engraving, ""));
    let cut = sheet.parts.iter().map(|it| path(it, &sheet.cuts(it), "Z"));
    // Engraving comes first, while the sheet still holds the parts in place.
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\" \
         width=\"{width}mm\" height=\"{height}mm\" viewBox=\"0 0 {width} {height}\">\n<title>{}</title>\n{}{}</svg>\n",
        escaped(title),
        layer("engrave", "#0000ff", &String::from_iter(engraved)),
        layer("cut", "#ff0000", &String::from_iter(cut)),
    )
}

fn layer(name: &str, colour: &str, paths: &str) -> String {
    format!(
        "<g id=\"{name}\" inkscape:groupmode=\"layer\" inkscape:label=\"{name}\" \
         fill=\"none\" stroke=\"{colour}\" stroke-width=\"{HAIRLINE}\">\n{paths}</g>\n"
    )
}

/// One element for all the lines, each of which is followed by `end`.
fn path(placed: &PlacedPart, lines: &[Path], end: &str) -> String {
    let mut data = String::new();
    for line in lines {
        for (index, &point) in line.iter().enumerate() {
            let [x, y] = placed.on_sheet(point).map(millimetres);
            let _ = write!(data, "{}{x} {y}", if index == 0 { 'M' } else { 'L' });
        }
        data += end;
    }
    match lines {
        [] => data,
        _ => format!("<path d=\"{data}\"><title>{}</title></path>\n", escaped(&placed.part.name)),
    }
}
