//! Corrals: areas that boxes shut off from the pusher.
//!
//! Suppose that a corral is not finished, that the first of its boxes to move can only go inwards, and
//! that the pusher can make each such push now. One of them must be made some time, and making it first
//! hinders no other. So only those pushes need be tried, and with none the position is lost. Solvers of
//! Sokoban call this a PI-corral.

use slide_model::Direction;

use super::floor::{Floor, Square};
use super::position::{Position, Push};

/// A set of squares that is emptied in no time.
pub struct Corral {
    /// A square is in the set if it has the current stamp.
    stamps: Vec<u64>,
    stamp: u64,
}

pub struct Corrals {
    current: Corral,
    best: Corral,
    /// The squares of the corral that is being grown.
    squares: Vec<Square>,
    /// The empty squares that have been part of some corral of this position.
    tried: Corral,
}

impl Corral {
    fn new(floor: &Floor) -> Self {
        Self { stamps: vec![0; floor.len()], stamp: 1 }
    }

    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.stamps[usize::from(square)] == self.stamp
    }

    /// Returns whether the square is new.
    #[inline]
    fn insert(&mut self, square: Square) -> bool {
        std::mem::replace(&mut self.stamps[usize::from(square)], self.stamp) != self.stamp
    }

    fn clear(&mut self) {
        self.stamp += 1;
    }
}

impl Corrals {
    pub fn new(floor: &Floor) -> Self {
        Self {
            current: Corral::new(floor),
            best: Corral::new(floor),
            squares: Vec::new(),
            tried: Corral::new(floor),
        }
    }

    /// The PI-corral, with its boxes, that has the fewest of these pushes.
    pub fn most_urgent(&mut self, position: &Position, pushes: &[Push]) -> Option<&Corral> {
        self.tried.clear();
        let mut fewest = usize::MAX;
        for seed in position.boxes.iter().flat_map(|&square| position.floor.around(square)) {
            if position.is_shut_off(seed) && !self.tried.contains(seed) && self.grow(position, seed)
            {
                let count = pushes.iter().filter(|push| self.current.contains(push.square)).count();
                if count < fewest {
                    fewest = count;
                    std::mem::swap(&mut self.current, &mut self.best);
                }
            }
        }
        (fewest != usize::MAX).then_some(&self.best)
    }

    /// Grows a corral from an empty square, and returns whether it is a PI-corral. It takes in whatever
    /// else keeps one of its boxes from being pushed now.
    fn grow(&mut self, position: &Position, seed: Square) -> bool {
        let (floor, corral, squares) = (position.floor, &mut self.current, &mut self.squares);
        corral.clear();
        corral.insert(seed);
        squares.clear();
        squares.push(seed);
        let (mut flooded, mut tested, mut is_own_area) = (0, 0, true);
        while let Some(&square) = squares.get(tested) {
            // Whether a box can be pushed depends on what is in the corral, so areas are filled first.
            while let Some(&at) = squares.get(flooded) {
                flooded += 1;
                if !position.has_box(at) {
                    if is_own_area {
                        self.tried.insert(at);
                    }
                    squares.extend(
                        floor
                            .around(at)
                            .into_iter()
                            .filter(|&it| it != floor.wall() && corral.insert(it)),
                    );
                }
            }
            (tested, is_own_area) = (tested + 1, false);
            for direction in Direction::ALL.into_iter().filter(|_| position.has_box(square)) {
                let (behind, ahead) =
                    (floor.next(square, direction.opposite()), floor.next(square, direction));
                if behind == floor.wall()
                    || floor.is_dead(ahead)
                    || corral.contains(behind)
                    || corral.contains(ahead) && position.has_box(ahead)
                {
                    continue;
                }
                let in_the_way = match (position.can_reach(behind), position.can_reach(ahead)) {
                    (true, true) => return false,
                    (true, false) => ahead,
                    (false, _) => behind,
                };
                squares.extend(corral.insert(in_the_way).then_some(in_the_way));
            }
        }
        squares.iter().any(|&square| position.has_box(square) != floor.is_goal(square))
    }
}
