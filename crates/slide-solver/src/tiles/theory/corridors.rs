//! Corridors and rings, where tiles can spread out in any way but never pass each other.

use slide_model::ClassId;

use super::goal_grid::CellGoal;
use super::work_limit::WorkLimit;

/// What a goal wants along a corridor or a ring. A *wildcard* is a cell that may hold anything.
pub struct LineGoal {
    /// The wanted classes in order, each with the number of wildcards since the one before.
    wanted: Vec<(usize, ClassId)>,
    wildcards_after: usize,
}

impl LineGoal {
    pub fn of(cell_goals: impl Iterator<Item = CellGoal>) -> Self {
        let (mut wanted, mut wildcards) = (Vec::new(), 0);
        for cell_goal in cell_goals {
            match cell_goal {
                CellGoal::Any => wildcards += 1,
                CellGoal::Empty => {}
                CellGoal::Tile(class) => wanted.push((std::mem::take(&mut wildcards), class)),
            }
        }
        Self { wanted, wildcards_after: wildcards }
    }

    /// Whether the tiles, in this order, can meet the goal. Those that are not wanted must fit on
    /// the wildcards. `None` if the work limit is reached.
    pub fn fits_corridor(&self, tiles: &[ClassId], work: &WorkLimit) -> Option<bool> {
        // Dynamic programming: `counts` has the possible numbers of tiles up to and including the
        // last wanted one, in ascending order. Only identical tiles make more than one possible.
        let (mut counts, mut next) = (vec![0], Vec::new());
        for &(wildcards, class) in &self.wanted {
            let mut tried = 0;
            for count in counts.drain(..) {
                let choices = count.max(tried)..tiles.len().min(count + wildcards + 1);
                work.spend(1 + choices.len())?;
                tried = choices.end;
                next.extend(choices.filter(|&at| tiles[at] == class).map(|at| at + 1));
            }
            if next.is_empty() {
                return Some(false);
            }
            std::mem::swap(&mut counts, &mut next);
        }
        Some(counts.iter().any(|count| count + self.wildcards_after >= tiles.len()))
    }

    /// The same for some rotation of the tiles. There must be enough gaps for the empty cells.
    pub fn fits_ring(mut self, tiles: &[ClassId], work: &WorkLimit) -> Option<bool> {
        if self.wanted.len() == tiles.len() {
            return Some(is_rotation(self.wanted.iter().map(|&(_, class)| class), tiles));
        }
        // Cut the ring open at the first wanted cell, and try each tile there.
        let Some((wildcards, first)) = self.wanted.first_mut() else { return Some(true) };
        self.wildcards_after += std::mem::take(wildcards);
        let first = *first;
        for rotation in tiles.repeat(2).windows(tiles.len()).take(tiles.len()) {
            if rotation[0] == first && self.fits_corridor(rotation, work)? {
                return Some(true);
            }
        }
        Some(false)
    }
}

/// Uses substring search, which takes linear time however many tiles are identical.
fn is_rotation(wanted: impl Iterator<Item = ClassId>, tiles: &[ClassId]) -> bool {
    let letter = |class| char::from_u32(class as u32).expect("a board has at most 2^14 classes");
    let tiles: String = tiles.iter().copied().map(letter).collect();
    tiles.repeat(2).contains(&wanted.map(letter).collect::<String>())
}

/// The number of distinct rotations of a ring of tiles.
pub fn rotation_count(tiles: &[ClassId]) -> usize {
    let count = tiles.len();
    let repeats = |&by: &usize| count.is_multiple_of(by) && tiles[by..] == tiles[..count - by];
    (1..=count).find(repeats).unwrap_or(1)
}
