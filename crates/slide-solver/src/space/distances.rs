//! How far a block is from some places if no other block is in its way.

use std::collections::{BTreeSet, VecDeque};

use slide_model::{Axes, Cell, Direction};

use super::layout::Layout;
use super::place::{NOWHERE, PlaceId};

/// This is further than any block can be.
pub const UNREACHED: u16 = u16::MAX;

/// What counts as one in a distance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DistanceUnit {
    Cell,
    /// A straight slide that may stop anywhere.
    Slide,
}

/// Lowers the distance of each place to its distance from the nearest of the wanted ones. This is a
/// breadth-first search that starts from those and follows the steps backwards.
pub fn measure_distances(
    layout: &Layout,
    wanted: &[PlaceId],
    unit: DistanceUnit,
    distances: &mut [u16],
) {
    wanted.iter().for_each(|&place| distances[place as usize] = 0);
    let mut queue = VecDeque::from_iter(wanted.iter().copied());
    let next = |place: PlaceId, direction: Direction| {
        Some(layout.places[place as usize].next[direction as usize]).filter(|&it| it != NOWHERE)
    };
    let behind = |place: PlaceId, direction: Direction| match layout.class_at(place).axes {
        Axes::OneWay(_) if !layout.corner(place).is_on_board() => None,
        Axes::OneWay(_) => {
            let corner = layout.corner(place).step(direction.opposite());
            let before = layout.place(layout.group_of(place).class, corner);
            before.filter(|&before| next(before, direction) == Some(place))
        }
        // On the board, any other block can step back to wherever it can step from.
        Axes::Free | Axes::Horizontal | Axes::Vertical => {
            next(place, direction.opposite()).filter(|&it| !layout.is_out(it))
        }
    };
    while let Some(place) = queue.pop_front() {
        let further = distances[place as usize] + 1;
        for direction in Direction::ALL {
            let at_exits = layout.is_out(place).then(|| {
                let places = layout.group_of(place).places.clone();
                places.filter(move |&other| next(other, direction) == Some(place))
            });
            for nearest in at_exits.into_iter().flatten().chain(behind(place, direction)) {
                let line = std::iter::successors(Some(nearest), |&it| behind(it, direction));
                for origin in line.take(if unit == DistanceUnit::Cell { 1 } else { usize::MAX }) {
                    let distance = &mut distances[origin as usize];
                    // A nearer place covers the rest of the line itself.
                    if *distance < further {
                        break;
                    }
                    if std::mem::replace(distance, further) > further {
                        queue.push_back(origin);
                    }
                }
            }
        }
    }
    // A hidden block may come out anywhere.
    let classes = BTreeSet::from_iter(wanted.iter().map(|&place| layout.group_of(place).class));
    for hidden in classes.into_iter().filter_map(|class| layout.place(class, Cell::HIDDEN)) {
        let on_board = layout.group_of(hidden).places.start as usize..hidden as usize;
        distances[hidden as usize] = distances[on_board].iter().copied().min().unwrap_or(UNREACHED);
    }
}
