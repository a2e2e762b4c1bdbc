//! What every picture of one puzzle shares: its blocks' colours, and how its target is shown.

use slide_model::{
    Axes, BlockId, Cell, Direction, ExampleBlock, Goal, Placement, Position, Puzzle, Shape,
};

use crate::{COLOURS, names};

/// The colour of the first block that the target wants. No other class gets it if it can be helped.
const HERO: usize = 5;
/// The rest, in an order that keeps like hues apart.
const OTHERS: [usize; COLOURS - 1] = [1, 3, 2, 6, 4, 0, 7];
/// More outlines than this would hide the board.
const MOST_GHOSTS: usize = 4;
const MOST_TARGETS: usize = 3;

pub struct Scene<'a> {
    pub puzzle: &'a Puzzle,
    /// By block. Interchangeable blocks look alike, as the pieces of a real puzzle do.
    pub colours: Vec<usize>,
    pub(crate) targets: Vec<Arrangement>,
    /// By block, for text diagrams.
    pub(crate) short_names: Vec<String>,
}

/// Some of the blocks, somewhere.
#[derive(Clone, Default)]
pub(crate) struct Arrangement {
    pub blocks: Vec<(BlockId, Cell)>,
    /// Blocks that may touch this edge anywhere, and are drawn at one such place.
    pub edges: Vec<(BlockId, Direction)>,
    pub empty: Vec<Cell>,
    pub floats: bool,
}

impl Arrangement {
    pub fn whole(position: &Position) -> Self {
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
        let goals = puzzle.target().into_iter().flat_map(|target| &target.goals).take(MOST_TARGETS);
        let targets: Vec<Arrangement> =
            goals.map(|goal| Arrangement::of_goal(puzzle, goal)).collect();
        let wanted = targets.first().map_or(&[][..], |target| &target.blocks);
        let class_of = |block: BlockId| puzzle.blocks()[block].class;

        let mut by_class = vec![None; puzzle.classes().len()];
        if puzzle.classes().len() > 4 && wanted.len() > MOST_GHOSTS && puzzle.has_only_free_tiles()
        {
            // Tiles that belong in one row share a colour.
            by_class.fill(Some(COLOURS - 1));
            for &(block, home) in wanted {
                by_class[class_of(block)] = Some(OTHERS[home.row as usize % (OTHERS.len() - 1)]);
            }
        } else if let [(hero, _), ..] = *wanted
            && wanted.len() <= MOST_GHOSTS
        {
            by_class[class_of(hero)] = Some(HERO);
        }
        let mut others = OTHERS.into_iter().cycle();
        let colour =
            |block| *by_class[class_of(block)].get_or_insert_with(|| others.next().unwrap_or(0));
        let colours = (0..puzzle.blocks().len()).map(colour).collect();
        Self { puzzle, colours, targets, short_names: names::abbreviated(puzzle) }
    }

    /// The target, if it is plain enough to be marked on the board itself.
    pub(crate) fn ghosts(&self) -> Option<&Arrangement> {
        match &self.targets[..] {
            [only] if !only.floats && only.blocks.len() <= MOST_GHOSTS => Some(only),
            _ => None,
        }
    }

    /// Each picture of the target, with its caption.
    pub(crate) fn captioned_targets(&self) -> impl Iterator<Item = (String, &Arrangement)> {
        let all = self.puzzle.target().map_or(0, |target| target.goals.len());
        self.targets.iter().enumerate().map(move |(index, target)| {
            let mut caption = if index == 0 { "target" } else { "or" }.to_owned();
            caption += match target.edges[..] {
                _ if target.floats => ", anywhere",
                [] => "",
                _ => ", for example",
            };
            let unshown = if index + 1 == MOST_TARGETS { all - MOST_TARGETS } else { 0 };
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
