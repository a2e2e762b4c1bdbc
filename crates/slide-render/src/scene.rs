//! What every diagram of one puzzle shares: its blocks' colours, and how its target is shown.

use slide_model::{
    Axes, BlockId, Cell, Direction, ExampleBlock, Goal, Placement, Position, Puzzle, Shape,
};

use crate::colours::COLOURS;
use crate::short_names::abbreviated_names;

/// The colour of the first block that the target requires. Other classes avoid it if they can.
const MAIN_BLOCK_COLOUR: usize = 5;
/// The other colours, in an order that keeps similar hues apart.
const OTHER_COLOURS: [usize; COLOURS - 1] = [1, 3, 2, 6, 4, 0, 7];
/// More outlines than this would hide the board.
const MAX_OVERLAY_BLOCKS: usize = 4;
const MAX_TARGETS: usize = 3;

pub struct Scene<'a> {
    pub puzzle: &'a Puzzle,
    /// The colour of each block. Interchangeable blocks look alike, as the pieces of a real puzzle
    /// do.
    pub colours: Vec<usize>,
    pub(crate) targets: Vec<PartialPosition>,
    /// The short name of each block, for text diagrams.
    pub(crate) short_names: Vec<String>,
}

/// What one diagram shows: all the blocks of a position, or only those that a goal requires.
#[derive(Clone, Default)]
pub(crate) struct PartialPosition {
    pub blocks: Vec<(BlockId, Cell)>,
    /// Blocks that may touch this edge anywhere, and are drawn at one such place.
    pub edges: Vec<(BlockId, Direction)>,
    pub empty: Vec<Cell>,
    pub floats: bool,
}

impl PartialPosition {
    pub fn of_position(position: &Position) -> Self {
        Self { blocks: position.iter().copied().enumerate().collect(), ..Self::default() }
    }

    fn of_goal(puzzle: &Puzzle, goal: &Goal) -> Self {
        let mut shown =
            Self { empty: goal.empty.clone(), floats: goal.floating.is_some(), ..Self::default() };
        for ExampleBlock { block, placement, corner } in goal.example(puzzle) {
            if let (Placement::Edge(edge), Axes::Free) = (placement, puzzle.class_of(block).axes) {
                shown.edges.push((block, edge));
            }
            shown.blocks.extend(corner.map(|corner| (block, corner)));
        }
        shown
    }
}

impl<'a> Scene<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let goals = puzzle.target().into_iter().flat_map(|target| &target.goals).take(MAX_TARGETS);
        let targets: Vec<PartialPosition> =
            goals.map(|goal| PartialPosition::of_goal(puzzle, goal)).collect();
        let required = targets.first().map_or(&[][..], |target| &target.blocks);
        let class_of = |block: BlockId| puzzle.blocks()[block].class;

        let mut by_class = vec![None; puzzle.classes().len()];
        if puzzle.classes().len() > 4
            && required.len() > MAX_OVERLAY_BLOCKS
            && puzzle.has_only_free_tiles()
        {
            // Tiles that belong in one row share a colour.
            by_class.fill(Some(COLOURS - 1));
            for &(block, home) in required {
                by_class[class_of(block)] =
                    Some(OTHER_COLOURS[home.row as usize % (OTHER_COLOURS.len() - 1)]);
            }
        } else if let [(main_block, _), ..] = *required
            && required.len() <= MAX_OVERLAY_BLOCKS
        {
            by_class[class_of(main_block)] = Some(MAIN_BLOCK_COLOUR);
        }
        let mut others = OTHER_COLOURS.into_iter().cycle();
        let colour =
            |block| *by_class[class_of(block)].get_or_insert_with(|| others.next().unwrap_or(0));
        let colours = (0..puzzle.blocks().len()).map(colour).collect();
        Self { puzzle, colours, targets, short_names: abbreviated_names(puzzle) }
    }

    /// The target, if it is simple enough to be outlined on the board itself.
    pub(crate) fn target_overlay(&self) -> Option<&PartialPosition> {
        match &self.targets[..] {
            [only] if !only.floats && only.blocks.len() <= MAX_OVERLAY_BLOCKS => Some(only),
            _ => None,
        }
    }

    /// What to draw for each goal of the target, with its caption.
    pub(crate) fn captioned_targets(&self) -> impl Iterator<Item = (String, &PartialPosition)> {
        let all = self.puzzle.target().map_or(0, |target| target.goals.len());
        self.targets.iter().enumerate().map(move |(index, target)| {
            let mut caption = if index == 0 { "target" } else { "or" }.to_owned();
            caption += match target.edges[..] {
                _ if target.floats => ", anywhere",
                [] => "",
                _ => ", for example",
            };
            let unshown = if index + 1 == MAX_TARGETS { all - MAX_TARGETS } else { 0 };
            (if unshown > 0 { format!("{caption} (or {unshown} more)") } else { caption }, target)
        })
    }
}

/// For each part of a shape, the cell nearest its middle, where a name fits.
pub(crate) fn label_cells(shape: &Shape) -> Vec<Cell> {
    let middle = |part: Vec<Cell>| {
        let sum = |of: fn(&Cell) -> i16| part.iter().map(|cell| i64::from(of(cell))).sum::<i64>();
        let (count, rows, columns) = (part.len() as i64, sum(|it| it.row), sum(|it| it.column));
        let off = |at: i16, sum: i64| (i64::from(at) * count - sum).pow(2);
        part.iter()
            .copied()
            .min_by_key(|cell| (off(cell.row, rows) + off(cell.column, columns), *cell))
    };
    shape.parts().into_iter().filter_map(middle).collect()
}
