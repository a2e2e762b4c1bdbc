//! Lays the parts out on one sheet, in rows, the tallest first.

use std::cmp::Reverse;

use super::geometry::{MILLIMETRE, Path, Point, bounds, offset};
use super::parts::{Dimensions, Part};

/// The material that is left between two parts, and round them all.
const SPACING: i32 = 3 * MILLIMETRE;

pub struct Sheet {
    pub(super) parts: Vec<PlacedPart>,
    pub(super) dimensions: Dimensions,
    /// The width and the height, in micrometres.
    pub size: [i64; 2],
}

pub(super) struct PlacedPart {
    pub part: Part,
    /// Where the part's own origin lies on the sheet.
    origin: [i64; 2],
}

impl Sheet {
    pub(super) fn new(mut parts: Vec<Part>, dimensions: Dimensions) -> Self {
        let gap = i64::from(SPACING + dimensions.kerf);
        let extent = |part: &Part| bounds(part.outline.iter().flatten().flatten());
        let size = |part: &Part| {
            let [[left, top], [right, bottom]] = extent(part);
            [right - left, bottom - top].map(|length| i64::from(length) + gap)
        };
        parts.sort_by_cached_key(|part| Reverse(size(part)[1]));
        let area: i64 = parts.iter().map(size).map(|[width, height]| width * height).sum();
        let widest = parts.iter().map(|part| size(part)[0]).max().unwrap_or(0);
        // The base and the frame fit side by side, and many blocks make the sheet about square.
        let row_width = gap + (2 * widest).max(area.isqrt());

        let ([mut x, mut y], mut filled) = ([gap; 2], [gap; 2]);
        let place = |part: Part| {
            let ([width, height], [[left, top], _]) = (size(&part), extent(&part));
            if x + width > row_width {
                [x, y] = [gap, filled[1]];
            }
            let origin = [x - i64::from(left), y - i64::from(top)];
            x += width;
            filled = [filled[0].max(x), filled[1].max(y + height)];
            PlacedPart { part, origin }
        };
        let parts = parts.into_iter().map(place).collect();
        Self { parts, dimensions, size: filled }
    }

    pub fn part_count(&self) -> usize {
        self.parts.len()
    }

    /// The contours that the middle of the beam follows round a part. Holes come first, since a
    /// part may shift once it is free.
    pub(super) fn cuts(&self, placed: &PlacedPart) -> Vec<Path> {
        let widened = offset(&placed.part.outline, self.dimensions.kerf / 2);
        widened.into_iter().flat_map(|polygon| polygon.into_iter().rev()).collect()
    }
}

impl PlacedPart {
    pub fn on_sheet(&self, point: Point) -> [i64; 2] {
        [self.origin[0] + i64::from(point.x), self.origin[1] + i64::from(point.y)]
    }
}
