//! Polygons, and the operations on them that the parts need.

use i_triangle::i_overlay::core::fill_rule::FillRule;
use i_triangle::i_overlay::core::overlay_rule::OverlayRule;
use i_triangle::i_overlay::core::simplify::Simplify;
use i_triangle::i_overlay::core::single::SingleIntOverlay;
use i_triangle::i_overlay::i_float::int::angle::Angle;
use i_triangle::i_overlay::i_float::int::point::IntPoint;
use i_triangle::i_overlay::mesh::int::outline::offset::IntOutlineOffset;
use i_triangle::i_overlay::mesh::int::stroke::offset::IntStrokeOffset;
use i_triangle::i_overlay::mesh::int::style::{
    IntLineCap, IntLineJoin, IntOutlineStyle, IntStrokeStyle,
};
use slide_model::Cell;

pub const MILLIMETRE: i32 = 1000;
/// Corners stay sharp down to this angle, which is 45 degrees.
const MITER: IntLineJoin = IntLineJoin::Miter(Angle::from_bits(Angle::QUARTER_TURN.bits() / 2));
const IN_RANGE: &str = "the largest board in the largest cells is within the range of coordinates";

pub type Point = IntPoint<i32>;
/// A closed contour, or an open line of an engraving.
pub type Path = Vec<Point>;
/// An outer contour and then its holes, which run the other way round.
pub type Polygon = Vec<Path>;

pub fn point([x, y]: [i32; 2]) -> Point {
    Point::new(x, y)
}

pub fn rectangle([left, top]: [i32; 2], [right, bottom]: [i32; 2]) -> Path {
    [[left, top], [right, top], [right, bottom], [left, bottom]].map(point).to_vec()
}

/// The top left corner of a cell, where cells have this side.
pub fn corner_of(cell: Cell, side: i32) -> [i32; 2] {
    [i32::from(cell.column) * side, i32::from(cell.row) * side]
}

/// The area that these cells cover.
pub fn area_of(cells: impl IntoIterator<Item = Cell>, side: i32) -> Vec<Polygon> {
    let square = |cell| rectangle(corner_of(cell, side), corner_of(cell + Cell::new(1, 1), side));
    Vec::from_iter(cells.into_iter().map(square)).simplify(FillRule::NonZero, Default::default())
}

pub fn difference(area: &[Polygon], removed: &[Polygon]) -> Vec<Polygon> {
    area.overlay(removed, OverlayRule::Difference, FillRule::NonZero)
}

pub fn intersection(area: &[Polygon], other: &[Polygon]) -> Vec<Polygon> {
    area.overlay(other, OverlayRule::Intersect, FillRule::NonZero)
}

/// Moves every edge outward by the distance, or inward if that is negative.
pub fn offset(area: &[Polygon], distance: i32) -> Vec<Polygon> {
    area.outline(&IntOutlineStyle::new(distance).line_join(MITER)).expect(IN_RANGE)
}

/// The area that a pen of this width covers along the lines.
pub fn stroke(lines: &[Path], width: i32) -> Vec<Polygon> {
    let style = IntStrokeStyle::new(width).line_join(MITER);
    let style = style.start_cap(IntLineCap::Square).end_cap(IntLineCap::Square);
    lines.stroke(&style, false).expect(IN_RANGE)
}

/// The least and the greatest coordinates of some points, of which there must be at least one.
pub fn bounds<'a>(points: impl IntoIterator<Item = &'a Point>) -> [[i32; 2]; 2] {
    points.into_iter().fold([[i32::MAX; 2], [i32::MIN; 2]], |[[left, top], [right, bottom]], it| {
        [[left.min(it.x), top.min(it.y)], [right.max(it.x), bottom.max(it.y)]]
    })
}

pub fn millimetres(micrometres: impl Into<i64>) -> f64 {
    micrometres.into() as f64 / f64::from(MILLIMETRE)
}
