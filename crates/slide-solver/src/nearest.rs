//! How near an unsolvable puzzle comes to its target. A search lists every place on which a block
//! ever stands, and each requirement is measured against those.

use serde::{Deserialize, Serialize};
use slide_model::{Cell, ClassId, Direction, Goal, Metric, Placement, Puzzle, Requirement};

use crate::budget::Budget;
use crate::hash_index::HashIndex;
use crate::limit::Limit;
use crate::resources::Resources;
use crate::space::key::{Key, with_key_words};
use crate::space::layout::Layout;
use crate::space::movegen::new_generator;
use crate::space::state_space::StateSpace;
use crate::tracked_vec::TrackedVec;

/// This is only advice, so it is given up beyond this many states, or states times blocks.
const MAX_STATES: usize = 5_000_000;
const MAX_WORK: usize = 100_000_000;

/// A state takes about this many times as long where a step may move several blocks.
const GROUP_STEP_COST: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NearestApproach {
    /// No block of the class gets nearer to its place than this corner, which is so many cells away.
    /// For a block that must leave, the place is an exit or a hole, and it may reach that and still be stuck.
    Block { requirement: Requirement, corner: Cell, distance: u32 },
    /// Each wanted block can get to its place, but the whole target never holds.
    NotAllAtOnce,
}

/// `None` if every goal floats or asks only for empty cells.
pub fn nearest_approach(
    puzzle: &Puzzle,
    resources: &Resources,
    budget: &Budget,
) -> Result<Option<NearestApproach>, Limit> {
    let is_measurable = |goal: &&Goal| goal.floating.is_none() && !goal.requirements.is_empty();
    let goals = Vec::from_iter(puzzle.goals().filter(is_measurable));
    if goals.is_empty() {
        return Ok(None);
    }
    let corners = visited_corners(puzzle, resources, budget)?;
    let nearest = |&requirement: &Requirement| {
        let each = corners[requirement.class].iter();
        let (distance, corner) = each.map(|&it| (distance(puzzle, requirement, it), it)).min()?;
        let is_met = match requirement.placement {
            Placement::Out => corners[requirement.class].contains(&Cell::OUT),
            _ => distance == 0,
        };
        (!is_met).then_some((distance, requirement, corner))
    };
    // A goal is as far off as its farthest block, and the nearest goal is the one to report.
    let farthest_block =
        |goal: &&Goal| goal.requirements.iter().filter_map(nearest).max_by_key(|it| it.0);
    Ok(goals.iter().map(farthest_block).min_by_key(|block| block.map(|it| it.0)).map(|block| {
        block.map_or(NearestApproach::NotAllAtOnce, |(distance, requirement, corner)| {
            NearestApproach::Block { requirement, corner, distance }
        })
    }))
}

/// The cells from a corner to the place that is required, counted along rows and columns and ignoring obstacles.
fn distance(puzzle: &Puzzle, Requirement { class, placement }: Requirement, corner: Cell) -> u32 {
    let (class, board) = (&puzzle.classes()[class], puzzle.board().size());
    let size = class.shape.size();
    let against = |edge| match edge {
        Direction::Up => Cell::new(0, corner.column),
        Direction::Down => Cell::new(board.rows - size.rows, corner.column),
        Direction::Left => Cell::new(corner.row, 0),
        Direction::Right => Cell::new(corner.row, board.columns - size.columns),
    };
    let is_at_an_exit =
        |at: &Cell| Direction::ALL.iter().any(|&edge| class.is_at_exit(*at, edge, board));
    match placement {
        _ if !corner.is_on_board() => u32::MAX,
        Placement::Corner(wanted) => corner.manhattan_distance(wanted),
        Placement::Edge(edge) => corner.manhattan_distance(against(edge)),
        Placement::Out => {
            let ways_out = board.corners_for(size).filter(is_at_an_exit).chain(class.holes.iter());
            ways_out.map(|at| corner.manhattan_distance(at)).min().unwrap_or(u32::MAX)
        }
    }
}

/// For each [`ClassId`], the corners at which its blocks stand in some reachable state.
fn visited_corners(
    puzzle: &Puzzle,
    resources: &Resources,
    budget: &Budget,
) -> Result<Vec<Vec<Cell>>, Limit> {
    let layout = Layout::reachable(puzzle, &resources.memory, budget)?;
    let mut is_visited = TrackedVec::filled(&resources.memory, layout.places.len(), false)?;
    with_key_words!(layout.packing.words(), N => visit::<N>(&layout, &mut is_visited, resources, budget)?);
    let mut corners = vec![Vec::new(); puzzle.classes().len()];
    let starts = puzzle.blocks().iter().zip(puzzle.start()).map(|(block, &at)| (block.class, at));
    let places = (0..).zip(is_visited.iter()).filter(|it| *it.1).map(|it| it.0);
    let reached = places.map(|place| (layout.group_of(place).class, layout.corner(place)));
    starts.chain(reached).for_each(|(class, corner): (ClassId, Cell)| corners[class].push(corner));
    Ok(corners)
}

fn visit<const N: usize>(
    layout: &Layout,
    is_visited: &mut [bool],
    resources: &Resources,
    budget: &Budget,
) -> Result<(), Limit> {
    let space = StateSpace { layout, metric: Metric::Unit, symmetries: &[] };
    let mut generator = new_generator::<N>(space, &resources.memory, budget)?;
    let mut states = HashIndex::<Key<N>>::new(&resources.memory, 0)?;
    states.insert(&layout.packing.pack(&layout.start))?;
    let cost = if layout.puzzle.has_group_rules() { GROUP_STEP_COST } else { 1 };
    let (mut done, mut children) = (0, Vec::new());
    while done < states.keys().len() {
        budget.check()?;
        if states.keys().len() > MAX_STATES.min(MAX_WORK / layout.start.len().max(1)) / cost {
            return Err(Limit::Work);
        }
        children.clear();
        let parents = &states.keys()[done..];
        let expanded = generator.expand(parents, &mut children, 1024);
        for parent in &parents[..expanded] {
            layout.packing.unpack(parent).for_each(|place| is_visited[place as usize] = true);
        }
        generator.check()?;
        done += expanded;
        children.iter().try_for_each(|child| states.insert(child).map(drop))?;
    }
    Ok(())
}
