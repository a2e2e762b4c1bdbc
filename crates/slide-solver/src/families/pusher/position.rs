//! The boxes and the pusher on the floor: where it can walk, and which pushes lose at once.

use slide_model::Direction;

use super::floor::{Floor, Square};

/// What a square holds, unless that is the length of the walk to it.
const UNREACHED: u16 = u16::MAX - 2;
const BOX: u16 = u16::MAX - 1;
const WALL: u16 = u16::MAX;

/// The box on this square goes one cell.
#[derive(Clone, Copy)]
pub struct Push {
    pub square: Square,
    pub direction: Direction,
}

#[derive(Clone)]
pub struct Position<'a> {
    pub floor: &'a Floor<'a>,
    pub pusher: Square,
    pub boxes: Vec<Square>,
    contents: Vec<u16>,
    /// The squares that the pusher can reach, nearest first.
    reached: Vec<Square>,
    /// Scratch space for a flood fill: its queue, and for each square the number of the last fill that met it.
    queue: Vec<Square>,
    met_in: Vec<u64>,
    fill: u64,
}

impl<'a> Position<'a> {
    pub fn new(floor: &'a Floor<'a>) -> Self {
        let (pusher, boxes, reached, queue, fill) = Default::default();
        Self {
            floor,
            pusher,
            boxes,
            contents: vec![WALL; floor.len()],
            reached,
            queue,
            met_in: vec![0; floor.len()],
            fill,
        }
    }

    #[inline]
    pub fn set(&mut self, pusher: Square, boxes: impl Iterator<Item = Square>) {
        self.pusher = pusher;
        self.boxes.clear();
        self.boxes.extend(boxes);
        self.contents[..usize::from(self.floor.wall())].fill(UNREACHED);
        self.boxes.iter().for_each(|&square| self.contents[usize::from(square)] = BOX);
    }

    #[inline]
    pub fn has_box(&self, square: Square) -> bool {
        self.contents[usize::from(square)] == BOX
    }

    #[inline]
    pub fn can_reach(&self, square: Square) -> bool {
        self.contents[usize::from(square)] < UNREACHED
    }

    /// Whether the square is empty, and the pusher cannot walk to it.
    #[inline]
    pub fn is_shut_off(&self, square: Square) -> bool {
        self.contents[usize::from(square)] == UNREACHED
    }

    #[inline]
    pub fn walk_length(&self, square: Square) -> u32 {
        self.contents[usize::from(square)].into()
    }

    /// A breadth-first search from the pusher, which the questions about walks need.
    pub fn find_walks(&mut self) {
        self.reached.resize(self.floor.len(), 0);
        let (contents, reached) = (&mut self.contents[..], &mut self.reached[..]);
        (contents[usize::from(self.pusher)], reached[0]) = (0, self.pusher);
        let (mut done, mut count) = (0, 1);
        while done < count {
            let further = contents[usize::from(reached[done])] + 1;
            // Whether a square is new cannot be predicted, so nothing here branches on it.
            for next in self.floor.around(reached[done]) {
                let content = &mut contents[usize::from(next)];
                let is_new = *content == UNREACHED;
                *content = std::hint::select_unpredictable(is_new, further, *content);
                reached[count] = next;
                count += usize::from(is_new);
            }
            done += 1;
        }
        self.reached.truncate(count);
    }

    /// A shortest walk, which goes straight on where it can.
    pub fn walk_to(&self, mut square: Square) -> Vec<Direction> {
        let mut walk: Vec<Direction> = Vec::new();
        while square != self.pusher {
            let before = |way: Direction| self.floor.next(square, way.opposite());
            let mut ways = walk.last().copied().into_iter().chain(Direction::ALL);
            let way =
                ways.find(|&way| self.walk_length(before(way)) + 1 == self.walk_length(square));
            square = before(*walk.push_mut(way.expect("the pusher can walk there")));
        }
        walk.reverse();
        walk
    }

    /// The pushes that the pusher can walk to, less those onto a dead square or into a deadlock.
    pub fn list_pushes(&mut self, pushes: &mut Vec<Push>) {
        pushes.clear();
        for index in 0..self.boxes.len() {
            let square = self.boxes[index];
            for direction in Direction::ALL {
                let (behind, ahead) = (
                    self.floor.next(square, direction.opposite()),
                    self.floor.next(square, direction),
                );
                let push = Push { square, direction };
                if self.can_reach(behind)
                    && !self.floor.is_dead(ahead)
                    && !self.has_box(ahead)
                    && !self.after(push, |it| it.is_deadlocked(ahead))
                {
                    pushes.push(push);
                }
            }
        }
    }

    /// The lowest of the squares that the pusher can reach after the push.
    pub fn first_reachable_after(&mut self, push: Push) -> Square {
        self.after(push, |position| {
            position.flood(push.square, |content| content < BOX);
            position.queue.iter().copied().min().unwrap_or(push.square)
        })
    }

    /// Whether the box is one of some that hold each other for good, and one of those is on no goal.
    pub fn is_deadlocked(&mut self, square: Square) -> bool {
        let floor = self.floor;
        let can_move = |square: Square, is_fixed: &dyn Fn(Square) -> bool| {
            floor.around(square).chunks(2).any(|ends| {
                !ends.iter().any(|&end| is_fixed(end))
                    && !ends.iter().all(|&end| floor.is_dead(end))
            })
        };
        if can_move(square, &|it| self.contents[usize::from(it)] >= BOX) {
            return false;
        }
        // Every box that touches it is presumed frozen, until it is seen to have room.
        self.flood(square, |content| content == BOX);
        let (frozen, met_in, fill) = (&mut self.queue, &mut self.met_in, self.fill);
        while let Some(index) = frozen.iter().position(|&it| {
            can_move(it, &|end| end == floor.wall() || met_in[usize::from(end)] == fill)
        }) {
            if frozen[index] == square {
                return false;
            }
            met_in[usize::from(frozen.swap_remove(index))] = 0;
        }
        frozen.iter().any(|&it| !floor.is_goal(it))
    }

    /// Asks a question with the box pushed.
    #[inline]
    fn after<T>(&mut self, push: Push, ask: impl FnOnce(&mut Self) -> T) -> T {
        let (from, to) =
            (usize::from(push.square), usize::from(self.floor.next(push.square, push.direction)));
        self.contents.swap(from, to);
        let answer = ask(self);
        self.contents.swap(from, to);
        answer
    }

    /// Lists in `queue` the squares that are connected to the first by those whose contents pass the test.
    #[inline]
    fn flood(&mut self, first: Square, belongs: impl Fn(u16) -> bool) {
        self.fill += 1;
        self.queue.resize(self.floor.len(), 0);
        let (queue, met_in, contents) =
            (&mut self.queue[..], &mut self.met_in[..], &self.contents[..]);
        (queue[0], met_in[usize::from(first)]) = (first, self.fill);
        let (mut done, mut count) = (0, 1);
        while done < count {
            for next in self.floor.around(queue[done]) {
                let met = &mut met_in[usize::from(next)];
                let is_new = belongs(contents[usize::from(next)]) & (*met != self.fill);
                *met = std::hint::select_unpredictable(is_new, self.fill, *met);
                queue[count] = next;
                count += usize::from(is_new);
            }
            done += 1;
        }
        self.queue.truncate(count);
    }
}
