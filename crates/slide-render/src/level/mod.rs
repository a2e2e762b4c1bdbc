//! A puzzle and a route as plain data, for a game to load. The comments become its schema's.
//!
//! `slide-api` re-exports these types, so unlike the rest of this crate they must stay compatible.

mod rules;
mod solution;

use schemars::JsonSchema;
use serde::Serialize;
use slide_model::{
    Axes, Block, Cell, Class, Direction, Exit, Goal, Placement, Puzzle, Requirement, Terrain, Wrap,
};

pub use self::rules::LevelCondition;
use self::rules::listed_rules;
pub use self::solution::{LevelShift, LevelSlide, LevelStep, slides, steps};

/// The board, the blocks and the targets of a level. A cell is a row and a column, from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LevelLayout {
    /// The rules that a loader must know besides those of a `level-2`: `one-way`, `lock`, `exit-when`,
    /// `inner-exit`, `hide`, `hole`, `stop`, `push`, `passive`, `tilt`, `wrap`, `fall` and `match`. A later
    /// release may add more. Only a `level-3` has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<Vec<&'static str>>,
    /// The height of the board.
    pub rows: usize,
    /// The width of the board.
    pub columns: usize,
    /// The cells that no block may enter. A cell is a row and a column, counted from 0 at the top left.
    pub walls: Vec<[u16; 2]>,
    /// The cells that only a block that passes gates may enter.
    pub gates: Vec<[u16; 2]>,
    /// Each fence, as the two cells that it separates. No block may cross one, or lie on both sides of it.
    /// A `level` does not have this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fences: Option<Vec<Vec<[u16; 2]>>>,
    /// Every hole. A step that would bring a block onto one that is not its own is illegal. Only a `level-3`
    /// has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holes: Option<Vec<[u16; 2]>>,
    /// The cells on which a glide ends, if the block did not cover them already. Only a `level-3` has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stops: Option<Vec<[u16; 2]>>,
    /// Which lines wrap round, if any do.
    #[schemars(extend("enum" = ["rows", "columns", "both"]))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wrap: Option<&'static str>,
    /// The blocks, in reading order. Hidden ones come last.
    pub blocks: Vec<LevelBlock>,
    /// The level is solved when any one of these holds. `target anywhere` has one for each offset.
    pub targets: Vec<LevelTarget>,
}

/// A block of a level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LevelBlock {
    /// Unique in the level: the name, or `o.2` if several blocks share it.
    pub id: String,
    /// Its name on the board.
    pub name: String,
    /// Blocks of one class are interchangeable.
    pub class: usize,
    /// Its colour, if it has one: a word such as `red`, or a code such as `#1e90ff`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colour: Option<String>,
    /// Where it starts, in reading order. A hidden block has no cells.
    pub cells: Vec<[u16; 2]>,
    /// The ways in which it may slide. Only a `level-3` has blocks that go one way.
    #[schemars(extend("enum" = Axes::ALL.map(Axes::name)))]
    pub axes: &'static str,
    /// Whether it may enter a gate.
    pub passes_gates: bool,
    /// A `level` does not have these.
    #[serde(flatten)]
    pub extended_rules: Option<LevelBlockRules>,
    /// The holes into which it drops, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holes: Option<Vec<[u16; 2]>>,
    /// It cannot move unless all of these hold, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub locks: Option<Vec<LevelCondition>>,
    /// The id of the block inside it, if there is one. That is left where this one stood when it leaves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hides: Option<String>,
    /// The most other blocks that one of its steps may push, if it can push.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pushes: Option<usize>,
    /// The player cannot choose it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub passive: bool,
    /// It drops as far as it can after each step.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub falls: bool,
    /// It leaves once nothing falls, if it shares an edge with another of its name.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub matches: bool,
}

/// The region, the exits and the motion of a block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LevelBlockRules {
    /// The cells that it may not enter, besides walls and gates.
    pub closed: Vec<[u16; 2]>,
    /// It may leave the board where its bounding box lies within one of these.
    pub exits: Vec<LevelExit>,
    /// A glider goes as far as it can. So does a docker, but only if a block is what stops it.
    #[schemars(extend("enum" = ["stepwise", "glide", "dock"]))]
    pub motion: &'static str,
}

/// An opening in the rim, or in an inner wall.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LevelExit {
    /// The edge that it lies on.
    #[schemars(extend("enum" = Direction::ALL.map(Direction::edge_name)))]
    pub edge: &'static str,
    /// Its first column at the top or the bottom, and its first row at a side.
    pub first: u16,
    /// Its last column or row.
    pub last: u16,
    /// For an exit in an inner wall, the last row or column before it. The board is taken to end there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u16>,
    /// The exit is closed while this is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<LevelCondition>,
}

/// One way to solve a level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LevelTarget {
    /// Each of these needs a block of its own.
    pub blocks: Vec<LevelRequirement>,
    /// The cells that no block may cover.
    pub empty: Vec<[u16; 2]>,
}

/// Where some block of a class must be. It has cells or an edge, or is out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LevelRequirement {
    /// The class of the block.
    pub class: usize,
    /// The block must cover exactly these cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<Vec<[u16; 2]>>,
    /// The block must touch this edge.
    #[schemars(extend("enum" = Direction::ALL.map(Direction::edge_name)))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edge: Option<&'static str>,
    /// The block must have left the board.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub out: bool,
}

fn cells(cells: impl IntoIterator<Item = Cell>) -> Vec<[u16; 2]> {
    cells.into_iter().map(|cell| [cell.row as u16, cell.column as u16]).collect()
}

fn pinned_goals(puzzle: &Puzzle) -> impl Iterator<Item = Goal> {
    puzzle.target().into_iter().flat_map(|target| target.pinned_goals(puzzle.board()))
}

/// Fails, with the reason, if the targets and the regions are too large to list cell by cell.
pub(crate) fn check_size(puzzle: &Puzzle) -> Result<(), &'static str> {
    let area = |requirement: &Requirement| puzzle.classes()[requirement.class].shape.cells().len();
    let mut cell_counts = pinned_goals(puzzle)
        .map(|goal| goal.requirements.iter().map(area).sum::<usize>() + goal.empty.len());
    let cells_left = cell_counts
        .try_fold(1_000_000, usize::checked_sub)
        .ok_or("its targets, at all their offsets, cover more than a million cells")?;
    (0..puzzle.blocks().len())
        .map(|block| puzzle.class_of(block))
        .map(|class| class.closed.iter().count() + class.holes.iter().count())
        .try_fold(cells_left, usize::checked_sub)
        .ok_or("the regions of its blocks close more than a million cells")?;
    Ok(())
}

/// The board, the blocks and the targets, or why they are too many to list.
pub fn level(puzzle: &Puzzle) -> Result<LevelLayout, &'static str> {
    check_size(puzzle)?;
    let (board, size) = (puzzle.board(), puzzle.board().size());
    let is_basic = puzzle.properties().is_basic;
    let [walls, gates] = [Terrain::Wall, Terrain::Gate]
        .map(|terrain| cells(size.cells().filter(|&cell| board.terrain(cell) == terrain)));
    let rules = Some(listed_rules(puzzle)).filter(|rules| !rules.is_empty());
    let blocks = puzzle.blocks().iter().zip(puzzle.start()).map(|(block, &corner): (&Block, _)| {
        let class = &puzzle.classes()[block.class];
        LevelBlock {
            id: block.unique_name(),
            name: block.name.clone(),
            class: block.class,
            cells: cells(class.shape.cells_at(corner)),
            axes: class.axes.name(),
            passes_gates: class.passes_gates,
            extended_rules: (!is_basic).then(|| block_rules(puzzle, class)),
            colour: block.colour.map(|colour| colour.to_string()),
            holes: (!class.holes.is_empty()).then(|| cells(class.holes.iter())),
            locks: (!class.locks.is_empty())
                .then(|| class.locks.iter().map(|&it| LevelCondition::new(puzzle, it)).collect()),
            pushes: (class.push_limit > 0)
                .then(|| usize::from(class.push_limit).min(puzzle.blocks().len() - 1)),
            passive: class.is_passive,
            falls: class.falls.is_some(),
            matches: class.matches,
            hides: block.inner.map(|inner| puzzle.blocks()[inner].unique_name()),
        }
    });
    let requirement = |&Requirement { class, placement }: &Requirement| match placement {
        Placement::Corner(at) => {
            let covered = cells(puzzle.classes()[class].shape.cells_at(at));
            LevelRequirement { class, cells: Some(covered), edge: None, out: false }
        }
        Placement::Edge(edge) => {
            LevelRequirement { class, cells: None, edge: Some(edge.edge_name()), out: false }
        }
        Placement::Out => LevelRequirement { class, cells: None, edge: None, out: true },
    };
    let target = |goal: Goal| LevelTarget {
        blocks: goal.requirements.iter().map(requirement).collect(),
        empty: cells(goal.empty),
    };
    Ok(LevelLayout {
        rows: size.rows as usize,
        columns: size.columns as usize,
        walls,
        gates,
        fences: (!is_basic).then(|| board.fences().iter().map(cells).collect()),
        holes: rules.is_some().then(|| cells(board.holes().iter())),
        stops: rules.is_some().then(|| cells(board.stops().iter())),
        rules,
        wrap: match board.wrap() {
            Wrap { rows: true, columns: true } => Some("both"),
            Wrap { rows: true, .. } => Some("rows"),
            Wrap { columns, .. } => columns.then_some("columns"),
        },
        blocks: blocks.collect(),
        targets: pinned_goals(puzzle).map(target).collect(),
    })
}

/// The `type` of a level's record.
pub fn kind(layout: &LevelLayout) -> &'static str {
    match (&layout.rules, &layout.fences) {
        (Some(_), _) => "level-3",
        (None, Some(_)) => "level-2",
        (None, None) => "level",
    }
}

fn block_rules(puzzle: &Puzzle, class: &Class) -> LevelBlockRules {
    let exit = |&Exit { edge, first, last, line, when }: &Exit| LevelExit {
        line: line.map(|line| line as u16),
        when: when.map(|condition| LevelCondition::new(puzzle, condition)),
        edge: edge.edge_name(),
        first: first as u16,
        last: last as u16,
    };
    LevelBlockRules {
        closed: cells(class.closed.iter()),
        exits: class.exits.iter().map(exit).collect(),
        motion: class.motion.name(),
    }
}
