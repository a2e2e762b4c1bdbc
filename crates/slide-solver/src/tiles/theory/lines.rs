//! Corridors and rings, where tiles can spread out in any way but never pass each other.

use slide_model::ClassId;

use super::pattern::Slot;
use super::work::Work;

/// The cells of a line that want a tile. *Room* is cells that may hold anything.
pub struct Stops {
    /// Each with the room since the one before.
    wanted: Vec<(usize, ClassId)>,
    room_after: usize,
}

impl Stops {
    pub fn of(slots: impl Iterator<Item = Slot>) -> Self {
        let (mut wanted, mut room) = (Vec::new(), 0);
        for slot in slots {
            match slot {
                Slot::Any => room += 1,
                Slot::Empty => {}
                Slot::Tile(class) => wanted.push((std::mem::take(&mut room), class)),
            }
        }
        Self { wanted, room_after: room }
    }

    /// Whether each stop can have its tile, with room between them for those passed over.
    pub fn fit_corridor(&self, tiles: &[ClassId], work: &Work) -> Option<bool> {
        // How many tiles can lie up to and on the last stop, rising. Only twins give a choice.
        let (mut counts, mut next) = (vec![0], Vec::new());
        for &(room, class) in &self.wanted {
            let mut tried = 0;
            for count in counts.drain(..) {
                let choices = count.max(tried)..tiles.len().min(count + room + 1);
                work.spend(1 + choices.len())?;
                tried = choices.end;
                next.extend(choices.filter(|&at| tiles[at] == class).map(|at| at + 1));
            }
            if next.is_empty() {
                return Some(false);
            }
            std::mem::swap(&mut counts, &mut next);
        }
        Some(counts.iter().any(|count| count + self.room_after >= tiles.len()))
    }

    /// The same for some turn of the tiles. There must be gaps enough for the empty cells.
    pub fn fit_ring(mut self, tiles: &[ClassId], work: &Work) -> Option<bool> {
        if self.wanted.len() == tiles.len() {
            return Some(is_turn(self.wanted.iter().map(|&(_, class)| class), tiles));
        }
        // Cut the ring open at the first stop, and try each tile there.
        let Some((room, first)) = self.wanted.first_mut() else { return Some(true) };
        self.room_after += std::mem::take(room);
        let first = *first;
        for turn in tiles.repeat(2).windows(tiles.len()).take(tiles.len()) {
            if turn[0] == first && self.fit_corridor(turn, work)? {
                return Some(true);
            }
        }
        Some(false)
    }
}

/// Goes by way of strings, whose search takes linear time however many twins there are.
fn is_turn(wanted: impl Iterator<Item = ClassId>, tiles: &[ClassId]) -> bool {
    let letter = |class| char::from_u32(class as u32).expect("a board has at most 2^14 classes");
    let tiles: String = tiles.iter().copied().map(letter).collect();
    tiles.repeat(2).contains(&wanted.map(letter).collect::<String>())
}

/// How many different turns a ring of tiles has.
pub fn turns(tiles: &[ClassId]) -> usize {
    let count = tiles.len();
    let repeats = |&by: &usize| count.is_multiple_of(by) && tiles[by..] == tiles[..count - by];
    (1..=count).find(repeats).unwrap_or(1)
}
