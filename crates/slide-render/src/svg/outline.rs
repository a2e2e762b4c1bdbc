//! The edge of a set of cells, as one path with rounded corners.

use std::collections::BTreeSet;
use std::fmt::Write;

use slide_model::{Cell, Direction, Shape};

use super::units::CELL;

/// Going round a shape this way keeps it on the right.
const CLOCKWISE: [Direction; 4] =
    [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
/// The corner of a cell at which each of those sides begins.
const SIDE_STARTS: [Cell; 4] = [Cell::new(0, 0), Cell::new(0, 1), Cell::new(1, 1), Cell::new(1, 0)];

/// The path runs `inset` inside the edge. Holes run the other way round, so they stay unfilled.
pub fn path(shape: &Shape, inset: i32, radius: i32) -> String {
    let mut sides: BTreeSet<(Cell, usize)> = BTreeSet::new();
    for &cell in shape.cells() {
        let is_open = |&side: &usize| !shape.contains(cell.step(CLOCKWISE[(side + 3) % 4]));
        sides.extend((0..4).filter(is_open).map(|side| (cell + SIDE_STARTS[side], side)));
    }
    let mut path = String::new();
    while let Some(&first) = sides.first() {
        let (mut here, mut command) = (first, 'M');
        loop {
            let (end, side) = (here.0.step(CLOCKWISE[here.1]), here.1);
            // Where cells touch only at a corner, turning right keeps them apart.
            let turns = [1, 0, 3].map(|turn| (end, (side + turn) % 4));
            here = turns.into_iter().find(|next| sides.contains(next)).expect("an edge is closed");
            sides.remove(&here);
            if here.1 != side {
                let [before, at, after] = corner(end, side, here.1, inset, radius);
                let _ = write!(path, "{command}{before}Q{at} {after}");
                command = 'L';
            }
            if here == first {
                break;
            }
        }
        path.push('Z');
    }
    path
}

/// Where the rounding begins, the corner itself, and where it ends.
fn corner(point: Cell, from: usize, to: usize, inset: i32, radius: i32) -> [String; 3] {
    let scaled = |side: usize, by: i32| {
        let offset = CLOCKWISE[side % 4].offset();
        [i32::from(offset.column) * by, i32::from(offset.row) * by]
    };
    let (first, second) = (scaled(from + 1, inset), scaled(to + 1, inset));
    let x = i32::from(point.column) * CELL + first[0] + second[0];
    let y = i32::from(point.row) * CELL + first[1] + second[1];
    [scaled(from, -radius), [0, 0], scaled(to, radius)]
        .map(|[dx, dy]| format!("{} {}", x + dx, y + dy))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn loops_and_corners(rows: &[&str]) -> (usize, usize) {
        let cells = (0..).zip(rows).flat_map(|(row, text)| {
            (0..)
                .zip(text.chars())
                .filter(|it| it.1 == 'x')
                .map(move |(column, _)| Cell::new(row, column))
        });
        let path = path(&Shape::from_cells(cells).0, 2, 4);
        (path.matches('Z').count(), path.matches('Q').count())
    }

    #[test]
    fn a_block_has_one_outline_and_one_more_for_each_hole_or_loose_part() {
        assert_eq!(loops_and_corners(&["xx", "xx"]), (1, 4));
        assert_eq!(loops_and_corners(&["x.", "xx"]), (1, 6));
        assert_eq!(loops_and_corners(&["xxx", "x.x", "xxx"]), (2, 8));
        assert_eq!(loops_and_corners(&["x.", ".x"]), (2, 8));
        assert_eq!(loops_and_corners(&["xx.", "x.x", "xxx"]), (1, 10));
    }
}
