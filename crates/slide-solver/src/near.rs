//! The puzzles that are one change away from a given one, each with its optimum.

use std::cmp::Reverse;
use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use slide_model::{
    BlockId, BlockSpec, CanonicalForm, Cell, Class, Game, Grid, Label, Metric, Puzzle, Terrain,
};

use crate::answer::Wanted;
use crate::budget::Budget;
use crate::limit::Limit;
use crate::resources::Resources;
use crate::solve;

/// Those that add least come first, and win a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    Move {
        block: BlockId,
        corner: Cell,
    },
    /// A quarter turn clockwise, after which its corner is here.
    Turn {
        block: BlockId,
        corner: Cell,
    },
    Remove(BlockId),
    MoveWall {
        from: Cell,
        to: Cell,
    },
    RemoveWall(Cell),
    /// One more block like this one, or like it when it is turned.
    Add {
        like: BlockId,
        is_turned: bool,
        corner: Cell,
    },
    AddWall(Cell),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Neighbours {
    /// The changes that leave a puzzle of at least one move, each with its optimum, the hardest first. No two
    /// give the same puzzle.
    pub found: Vec<(Change, u32)>,
    /// What kept some changes from being judged.
    pub limit: Option<Limit>,
}

/// A change is given up after `max_work`, of which a unit is one block of one state.
pub fn neighbours(
    puzzle: &Puzzle,
    metric: Metric,
    max_work: u64,
    resources: &Resources,
    budget: &Budget,
) -> Neighbours {
    const BATCH_SIZE: usize = 64;
    let puzzle = &*resources.view_of(puzzle);
    let form = |puzzle: &Puzzle| CanonicalForm::of(&puzzle.without_unused_labels(), metric);
    let (mut neighbours, mut seen) = (Neighbours::default(), HashSet::from([form(puzzle)]));
    let (mut changes, one_thread) = (changes(puzzle).peekable(), resources.with_max_threads(1));
    while changes.peek().is_some() {
        if let Err(limit) = budget.check() {
            neighbours.limit = Some(limit);
            break;
        }
        let batch = changes
            .by_ref()
            .take(BATCH_SIZE)
            .filter_map(|it| Some((it, it.applied_to(puzzle, "")?)));
        let batch =
            Vec::from_iter(batch.filter(|(_, it)| metric.applies_to(it) && seen.insert(form(it))));
        let optimum = |index: usize| {
            budget.check()?;
            let changed = batch[index].1.without_unused_labels();
            let answer =
                solve::optimal(&changed, metric, Wanted::Count, &one_thread, budget, &mut |next| {
                    next.within(max_work)
                });
            answer.limit().map_or(Ok(answer.optimum()), Err)
        };
        for (&(change, _), optimum) in batch.iter().zip(resources.map_tasks(batch.len(), optimum)) {
            match optimum {
                Ok(moves) => {
                    neighbours.found.extend(moves.filter(|&it| it > 0).map(|it| (change, it)));
                }
                Err(limit) => neighbours.limit = Some(limit),
            }
        }
    }
    neighbours.found.sort_by_key(|&(_, moves)| Reverse(moves));
    neighbours
}

/// Every change for which there is room. A block that the target names keeps its shape and its lane.
fn changes(puzzle: &Puzzle) -> impl Iterator<Item = Change> {
    let (board, start, is_named) = (puzzle.board(), puzzle.start(), puzzle.named_classes());
    let game = std::rc::Rc::new(Game::new(puzzle));
    let gaps = Vec::from_iter(
        game.gaps()
            .filter(|&it| board.terrain(it) == Terrain::Floor && !board.holes().contains(it)),
    );
    let corners = move |class: Class, lifted: Option<BlockId>| {
        let game = std::rc::Rc::clone(&game);
        let is_free = move |cell| {
            board.terrain(cell) == Terrain::Floor && [None, lifted].contains(&game.occupant(cell))
        };
        board
            .size()
            .corners_for(class.shape.size())
            .filter(move |&at| class.shape.cells_at(at).all(&is_free) && board.fits(&class, at))
    };
    let blocks = (0..start.len()).filter(|&block| start[block].is_on_board());
    let (named, others): (Vec<BlockId>, Vec<BlockId>) =
        blocks.partition(|&it| is_named[puzzle.blocks()[it].class]);
    let class = |block: BlockId| puzzle.class_of(block).clone();
    let can_turn = |&block: &BlockId| class(block).turned().shape != class(block).shape;
    let walls = Vec::from_iter(board.size().cells().filter(|&cell| board.is_wall(cell)));

    let mut changes: Vec<Box<dyn Iterator<Item = Change>>> = Vec::new();
    for &block in named.iter().chain(&others) {
        let lane = class(block).lane(start[block]).filter(|_| named.contains(&block));
        let places = corners(class(block), Some(block))
            .filter(move |&at| lane.is_none() || puzzle.class_of(block).lane(at) == lane);
        changes.push(Box::new(places.map(move |corner| Change::Move { block, corner })));
    }
    for block in others.iter().copied().filter(can_turn) {
        let turned = class(block).turned();
        let (old, new) = (
            HashSet::<Cell>::from_iter(class(block).shape.cells_at(start[block])),
            turned.shape.clone(),
        );
        let places = corners(turned, Some(block))
            .filter(move |&at| new.cells_at(at).any(|it| old.contains(&it)));
        changes.push(Box::new(places.map(move |corner| Change::Turn { block, corner })));
    }
    changes.push(Box::new(others.clone().into_iter().map(Change::Remove)));
    let gaps_for_walls = gaps.clone();
    let moves_of =
        move |from| gaps_for_walls.clone().into_iter().map(move |to| Change::MoveWall { from, to });
    changes.push(Box::new(
        walls
            .clone()
            .into_iter()
            .map(Change::RemoveWall)
            .chain(walls.into_iter().flat_map(moves_of)),
    ));
    let mut kinds = HashSet::new();
    let is_plain = |&&it: &&BlockId| {
        puzzle.blocks()[it].inner.is_none() && class(it).key.is_none() && class(it).push_limit == 0
    };
    for &like in if others.is_empty() { &named } else { &others }.iter().filter(is_plain) {
        for is_turned in [false, true].into_iter().take(1 + usize::from(can_turn(&like))) {
            let kind = if is_turned { class(like).turned() } else { class(like) };
            if kinds.insert((kind.clone(), kind.matches.then_some(puzzle.blocks()[like].class))) {
                changes.push(Box::new(corners(kind, None).map(move |corner| Change::Add {
                    like,
                    is_turned,
                    corner,
                })));
            }
        }
    }
    changes.into_iter().flatten().chain(gaps.into_iter().map(Change::AddWall))
}

impl Change {
    /// A new block gets this name, unless it is one more tile of a name that several have. `None` if the target
    /// or a condition would lose a block that it names, or the start would not be at rest.
    pub fn applied_to(self, puzzle: &Puzzle, new_name: &str) -> Option<Puzzle> {
        // Hidden blocks come last, so a visible block's number is also that of its spec.
        let mut specs = puzzle.specs_at(puzzle.start());
        let with_walls = |removed: Option<Cell>, added: Option<Cell>| {
            let terrain = Grid::from_fn(puzzle.board().size(), |cell| match Some(cell) {
                it if it == removed => Terrain::Floor,
                it if it == added => Terrain::Wall,
                _ => puzzle.board().terrain(cell),
            });
            puzzle.with_rules_changed(puzzle.board().clone().with_terrain(terrain), |_| ())
        };
        let changed = match self {
            Self::Move { block, corner } => {
                specs[block].corner = corner;
                puzzle.with_blocks(specs)
            }
            Self::Turn { block, corner } => {
                specs[block].for_each_layer(&mut |spec| spec.class = spec.class.turned());
                specs[block].corner = corner;
                puzzle.with_blocks(specs)
            }
            Self::Remove(block)
                if puzzle.layers_of(block).any(|it| puzzle.class_of(it).key.is_some()) =>
            {
                None
            }
            Self::Remove(block) => {
                specs.remove(block);
                puzzle.with_blocks(specs)
            }
            Self::Add { like, is_turned, corner } => {
                let mut copy = BlockSpec { corner, ..specs[like].clone() };
                if puzzle.blocks()[like].ordinal.is_none() {
                    (copy.name, copy.label) = (new_name.to_owned(), Label::Unlabeled);
                }
                copy.class = if is_turned { copy.class.turned() } else { copy.class };
                specs.push(copy);
                puzzle.with_blocks(specs)
            }
            Self::MoveWall { from, to } => with_walls(Some(from), Some(to)),
            Self::RemoveWall(cell) => with_walls(Some(cell), None),
            Self::AddWall(cell) => with_walls(None, Some(cell)),
        };
        changed.filter(|it| it.can_start_at(it.start()))
    }
}
