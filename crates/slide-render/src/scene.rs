//! What every diagram of one puzzle shares: its blocks' colours, and how its target is shown.

use std::collections::BTreeMap;

use slide_model::{
    Block, BlockId, Cell, CellSet, Direction, ExampleBlock, Game, Goal, Placement, Position,
    Puzzle, Shape,
};

use crate::colours::COLOURS;
use crate::openings::{Opening, first_of_each_name, openings};
use crate::paint::Paint;
use crate::short_names::abbreviated_names;

/// The colour of the first block that the target requires. Other classes avoid it if they can.
pub(crate) const MAIN_BLOCK_COLOUR: usize = 5;
/// The other colours, in an order that keeps similar hues apart.
pub(crate) const OTHER_COLOURS: [usize; COLOURS - 1] = [1, 3, 2, 6, 4, 0, 7];
pub(crate) const GREY: usize = COLOURS - 1;
/// More outlines than this would hide the board.
const MAX_OVERLAY_BLOCKS: usize = 4;
const MAX_NAMES: usize = 12;
const MAX_TARGETS: usize = 3;
/// A challenge has room for this many, and as many regions.
const MAX_CHALLENGE_TARGETS: usize = 8;
pub(crate) const MAX_REGIONS: usize = 8;

pub struct Scene<'a> {
    pub puzzle: &'a Puzzle,
    /// The colour of each block. Unless their author has coloured them, interchangeable blocks look
    /// alike, as the pieces of a real puzzle do.
    pub colours: Vec<Paint>,
    pub(crate) targets: Vec<PartialPosition>,
    /// How many goals have no diagram. The last caption gives their number.
    unshown_goals: usize,
    /// Each different region, with the blocks that are confined to it.
    pub(crate) regions: Vec<(Vec<BlockId>, PartialPosition)>,
    pub(crate) openings: Vec<Opening>,
    /// The short name of each block, for wherever the whole name would not fit.
    pub(crate) short_names: Vec<String>,
    /// For each block, whether its diagrams bear its name.
    pub(crate) shows_name: Vec<bool>,
    /// A longer list of names is cut short.
    pub(crate) max_names: usize,
    /// Whether a picture goes with the words, and shows what they leave out.
    pub(crate) has_picture: bool,
}

/// What one diagram shows: all the blocks of a position, only those that a goal requires, or a region.
#[derive(Clone, Default)]
pub(crate) struct PartialPosition {
    pub blocks: Vec<(BlockId, Cell)>,
    /// Blocks that may touch this edge anywhere, and are drawn at one such place.
    pub edges: Vec<(BlockId, Direction)>,
    pub empty: Vec<Cell>,
    pub floats: bool,
    /// Blocks that must have left the board.
    pub out: Vec<BlockId>,
    /// Cells that some blocks may not enter.
    pub closed: CellSet,
    /// The position, if this is all of one. Only then are locks and doors shown to be shut.
    pub whole: Option<Position>,
}

impl PartialPosition {
    pub fn of_position(position: &Position) -> Self {
        let on_board = position.iter().copied().enumerate().filter(|&(_, at)| at.is_on_board());
        Self { blocks: on_board.collect(), whole: Some(position.clone()), ..Self::default() }
    }

    fn of_goal(puzzle: &Puzzle, goal: &Goal) -> Self {
        let mut shown =
            Self { empty: goal.empty.clone(), floats: goal.floating.is_some(), ..Self::default() };
        let members = puzzle.members();
        for ExampleBlock { block, placement, corner } in goal.example(puzzle) {
            let lane = |block: BlockId| puzzle.class_of(block).lane(puzzle.start()[block]);
            let has_one_place = |edge: Direction| {
                let mut class = members[puzzle.blocks()[block].class].iter();
                lane(block).is_some()
                    && puzzle.class_of(block).axes.allow(edge)
                    && class.all(|&other| lane(other) == lane(block))
            };
            if let Placement::Edge(edge) = placement
                && !has_one_place(edge)
            {
                shown.edges.push((block, edge));
            }
            shown.out.extend((placement == Placement::Out).then_some(block));
            shown.blocks.extend(corner.map(|corner| (block, corner)));
        }
        shown
    }
}

impl<'a> Scene<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let targets =
            puzzle.goals().take(MAX_TARGETS).map(|goal| PartialPosition::of_goal(puzzle, goal));
        let unshown_goals = puzzle.goals().count().saturating_sub(MAX_TARGETS);
        Self { unshown_goals, ..Self::with_targets(puzzle, targets.collect()) }
    }

    /// For a player who has only the diagrams to go by. They allow nothing that the puzzle forbids, and
    /// they show a goal that this solved game meets, so its route is a shortest one for them too.
    pub(crate) fn for_challenge(solved: &Game<'a>) -> Self {
        let (puzzle, board) = (solved.puzzle(), solved.puzzle().board());
        let drawable = || {
            puzzle.goals().flat_map(|goal| {
                let is_free = floats_freely(goal, puzzle);
                let pinned =
                    goal.offsets(board).filter(move |_| !is_free).map(|it| goal.pinned_at(it));
                let fits = |it: &Goal| {
                    it.corners().all(|(class, at)| board.fits(&puzzle.classes()[class], at))
                };
                is_free.then(|| goal.clone()).into_iter().chain(pinned.filter(fits))
            })
        };
        let is_met = |goal: &Goal| goal.offsets(board).any(|it| solved.meets(&goal.pinned_at(it)));
        let mut goals = Vec::from_iter(drawable().take(MAX_CHALLENGE_TARGETS));
        if !goals.iter().any(is_met) {
            goals.pop();
            goals.extend(drawable().find(is_met));
        }
        let targets = goals.iter().map(|goal| PartialPosition::of_goal(puzzle, goal)).collect();
        Self { max_names: usize::MAX, ..Self::with_targets(puzzle, targets) }
    }

    /// For a reader who has only words to go by, so no name and no list is cut short.
    pub(crate) fn in_words(puzzle: &'a Puzzle) -> Self {
        let short_names = puzzle.blocks().iter().map(|block| block.name.clone()).collect();
        Self {
            short_names,
            max_names: usize::MAX,
            has_picture: false,
            ..Self::with_targets(puzzle, Vec::new())
        }
    }

    fn with_targets(puzzle: &'a Puzzle, targets: Vec<PartialPosition>) -> Self {
        let required = targets.first().map_or(&[][..], |target| &target.blocks);
        let class_of = |block: BlockId| puzzle.blocks()[block].class;

        let mut by_class = vec![None; puzzle.classes().len()];
        if puzzle.classes().len() > 4
            && required.len() > MAX_OVERLAY_BLOCKS
            && (puzzle.properties().has_only_free_tiles || puzzle.board().wrap().is_any())
        {
            // Tiles that belong in one row share a colour.
            by_class.fill(Some(GREY));
            for &(block, home) in required {
                by_class[class_of(block)] =
                    Some(OTHER_COLOURS[home.row as usize % (OTHER_COLOURS.len() - 1)]);
            }
        } else if let [(main_block, _), ..] = *required
            && suits_overlay(puzzle, required)
        {
            by_class[class_of(main_block)] = Some(MAIN_BLOCK_COLOUR);
        }
        let mut others = OTHER_COLOURS.into_iter().cycle();
        if puzzle.has_exits() {
            let main_block = targets.first().and_then(|target| match target.out[..] {
                [only] => Some(only),
                _ => None,
            });
            main_block.into_iter().for_each(|it| by_class[class_of(it)] = Some(MAIN_BLOCK_COLOUR));
            colour_by_exits(puzzle, &mut by_class, &mut others);
        }
        // A colour that was only chosen could be mistaken for one that has a meaning.
        let has_own_colours = puzzle.blocks().iter().any(|block| block.colour.is_some());
        let colour = |block: &Block| match block.colour {
            Some(own) => Paint::Own(own),
            None if has_own_colours => Paint::Swatch(GREY),
            None => Paint::Swatch(
                *by_class[block.class].get_or_insert_with(|| others.next().unwrap_or(0)),
            ),
        };
        let colours = puzzle.blocks().iter().map(colour).collect();
        let (regions, openings) = (regions(puzzle), openings(puzzle));
        Self {
            puzzle,
            colours,
            targets,
            unshown_goals: 0,
            regions,
            openings,
            short_names: abbreviated_names(puzzle),
            shows_name: vec![true; puzzle.blocks().len()],
            max_names: MAX_NAMES,
            has_picture: true,
        }
    }

    /// The colour of an opening or a hole that these blocks may use. There must be one.
    pub(crate) fn colour_for(&self, users: &[BlockId]) -> Paint {
        let first = self.colours[users[0]];
        let differs = |&user: &BlockId| {
            self.puzzle.blocks()[user].colour != self.puzzle.blocks()[users[0]].colour
        };
        if users.iter().any(differs) { Paint::Swatch(GREY) } else { first }
    }

    /// The target, if it is simple enough to be outlined on the board itself.
    pub(crate) fn target_overlay(&self) -> Option<&PartialPosition> {
        match &self.targets[..] {
            [only] if !only.floats && suits_overlay(self.puzzle, &only.blocks) => Some(only),
            _ => None,
        }
    }

    /// What to draw for each goal of the target and then for each region, with its caption.
    pub(crate) fn captioned_targets(&self) -> impl Iterator<Item = (String, &PartialPosition)> {
        let goals = self.targets.iter().enumerate().map(move |(index, target)| {
            let mut caption = if index == 0 { "target" } else { "or" }.to_owned();
            caption += match target.edges[..] {
                _ if target.floats => ", anywhere",
                [] => "",
                _ => ", for example",
            };
            match target.out.len() {
                0 => {}
                count if count > 2 && count == self.puzzle.blocks().len() => caption += ": all out",
                count
                    if count > 1
                        && target
                            .out
                            .iter()
                            .all(|&it| self.short_names[it] == self.short_names[target.out[0]]) =>
                {
                    caption += &format!(": {count} of {} out", self.short_names[target.out[0]]);
                }
                _ => caption += &format!(": {} out", self.listed(&target.out)),
            }
            let unshown = if index + 1 == self.targets.len() { self.unshown_goals } else { 0 };
            (if unshown > 0 { format!("{caption} (or {unshown} more)") } else { caption }, target)
        });
        let regions =
            self.regions.iter().take(MAX_REGIONS).zip(1..).map(|((blocks, region), number)| {
                let caption = format!("closed to {}", self.listed(blocks));
                let unshown = if number == MAX_REGIONS { self.regions.len() - number } else { 0 };
                (
                    if unshown > 0 {
                        format!("{caption} ({unshown} more regions)")
                    } else {
                        caption
                    },
                    region,
                )
            });
        goals.chain(regions)
    }
}

/// Whether the target's blocks are few enough to be outlined on the board. There may be any number of
/// boxes, since their places are all alike and the player must see them to push.
fn suits_overlay(puzzle: &Puzzle, required: &[(BlockId, Cell)]) -> bool {
    let class = |&(block, _): &(BlockId, Cell)| puzzle.blocks()[block].class;
    required.len() <= MAX_OVERLAY_BLOCKS
        || required
            .iter()
            .all(|it| class(it) == class(&required[0]) && puzzle.class_of(it.0).is_passive)
}

/// Whether the goal's blocks and empty cells may lie at any offset. Walls in a pattern rule some out, and
/// so does a margin of cells that do not matter.
fn floats_freely(goal: &Goal, puzzle: &Puzzle) -> bool {
    let blocks = goal.corners().flat_map(|(class, at)| puzzle.classes()[class].shape.cells_at(at));
    let cells = Vec::from_iter(blocks.chain(goal.empty.iter().copied()));
    goal.floating.is_some()
        && goal.walls.is_empty()
        && !cells.is_empty()
        && goal.floating == Some(Shape::from_cells(cells).0.size())
}

/// Where blocks have different exits, those with the same ones share a colour with their openings, and
/// those with none are grey.
fn colour_by_exits(
    puzzle: &Puzzle,
    by_class: &mut [Option<usize>],
    unused: &mut impl Iterator<Item = usize>,
) {
    let classes = puzzle.classes();
    if classes.iter().all(|class| class.exits == classes[0].exits) {
        return;
    }
    let mut by_exits = BTreeMap::from([(&[][..], GREY)]);
    let mut unused = unused.filter(|&colour| colour != GREY);
    for (class, colour) in classes.iter().zip(by_class).filter(|(_, colour)| colour.is_none()) {
        *colour =
            Some(*by_exits.entry(&class.exits).or_insert_with(|| unused.next().unwrap_or(GREY)));
    }
}

fn regions(puzzle: &Puzzle) -> Vec<(Vec<BlockId>, PartialPosition)> {
    let mut confined: BTreeMap<&CellSet, Vec<BlockId>> = BTreeMap::new();
    for block in first_of_each_name(puzzle) {
        let closed = Some(&puzzle.class_of(block).closed).filter(|closed| !closed.is_empty());
        closed.into_iter().for_each(|closed| confined.entry(closed).or_default().push(block));
    }
    let region = |(closed, blocks): (&CellSet, _)| {
        (blocks, PartialPosition { closed: closed.clone(), ..PartialPosition::default() })
    };
    let mut regions = Vec::from_iter(confined.into_iter().map(region));
    regions.sort_by_key(|(blocks, _): &(Vec<BlockId>, _)| blocks[0]);
    regions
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
