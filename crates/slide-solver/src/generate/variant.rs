//! The template with other walls, and with its exits elsewhere.

use std::collections::{BTreeMap, BTreeSet};

use slide_model::{Board, Cell, Direction, Exit, Grid, Puzzle, Shape, Size, Symmetry, Terrain};

use super::request::Variety;
use crate::rng::Rng;

/// How often a wall or an exit is tried somewhere else before it is given up.
const TRIES: usize = 40;

/// Its blocks stand where the template's do, which may now be on walls. `None` if the exits found no room.
pub fn variant(template: &Puzzle, variety: &Variety, rng: &mut Rng) -> Option<Puzzle> {
    let mirror =
        variety.is_symmetric.then(|| rng.pick(&variety.mirrors(template)).copied()).flatten();
    let (movable, mut placed) = stretches(template, variety);
    let mut board = template.board().clone();
    if variety.walls {
        board = board.with_terrain(new_walls(template, &placed, mirror, rng));
    }
    let mut moved: BTreeMap<Exit, Vec<Exit>> = BTreeMap::new();
    let mut waiting = Vec::from_iter(movable);
    rng.shuffle(&mut waiting);
    while let Some(stretch) = waiting.pop() {
        let edges = Vec::from_iter(
            Direction::ALL
                .into_iter()
                .filter(|&it| variety.turns || suits_users(template, stretch, it)),
        );
        let new = (0..TRIES)
            .find_map(|_| place(stretch, *rng.pick(&edges)?, &board, &placed, mirror, rng))?;
        placed.extend(&new);
        // The mirror image goes to another exit of the same width if there is one, and else to the same blocks.
        let can_be_twin = |other: &Exit| width(*other) == width(stretch) && new.len() == 2;
        match waiting.iter().position(can_be_twin) {
            Some(twin) => {
                moved.extend([(stretch, vec![new[0]]), (waiting.remove(twin), vec![new[1]])]);
            }
            None => _ = moved.insert(stretch, new),
        }
    }
    template.with_rules_changed(board, |spec| {
        let images = |&exit: &Exit| match moved.get(&Exit { when: None, ..exit }) {
            Some(new) => Vec::from_iter(new.iter().map(|&it| Exit { when: exit.when, ..it })),
            None => vec![exit],
        };
        spec.class.exits =
            BTreeSet::from_iter(spec.class.exits.iter().flat_map(images)).into_iter().collect();
    })
}

fn width(exit: Exit) -> i16 {
    exit.last - exit.first + 1
}

/// The places of the exits that may move, and of those that may not. One in an inner wall stays, and so
/// does one for a block that must keep its lane.
fn stretches(template: &Puzzle, variety: &Variety) -> (BTreeSet<Exit>, Vec<Exit>) {
    let (mut movable, mut fixed) = (BTreeSet::new(), BTreeSet::new());
    for (class, is_named) in template.classes().iter().zip(template.named_classes()) {
        for &exit in &class.exits {
            let stays =
                !variety.exits || exit.line.is_some() || is_named && class.axes.lane().is_some();
            if stays { &mut fixed } else { &mut movable }.insert(Exit { when: None, ..exit });
        }
    }
    (&movable - &fixed, fixed.into_iter().collect())
}

/// Whether some block that uses this exit could go towards that edge.
fn suits_users(template: &Puzzle, stretch: Exit, edge: Direction) -> bool {
    let is_this = |exit: &Exit| Exit { when: None, ..*exit } == stretch;
    template.classes().iter().any(|class| class.axes.allow(edge) && class.exits.iter().any(is_this))
}

/// An exit of the same width on this edge, and its mirror image if that is another. `None` if either
/// meets a wall or another exit.
fn place(
    old: Exit,
    edge: Direction,
    board: &Board,
    placed: &[Exit],
    mirror: Option<Symmetry>,
    rng: &mut Rng,
) -> Option<Vec<Exit>> {
    let (size, room) = (board.size(), width(Exit::whole_edge(edge, board.size())));
    let is_whole = old == Exit::whole_edge(old.edge, size);
    let length = if is_whole { room } else { width(old) };
    let first = rng.below(usize::try_from(room - length).ok()? + 1) as i16;
    let exit = Exit::new(edge, first, first + length - 1);
    let new = Vec::from_iter(
        [exit].into_iter().chain(mirror.map(|it| exit.mirrored(it, size)).filter(|&it| it != exit)),
    );
    let overlaps = |a: &Exit, b: &Exit| {
        (a.edge, a.line) == (b.edge, b.line) && a.first <= b.last && b.first <= a.last
    };
    let is_clear = |it: &Exit| {
        (is_whole || it.cells(size).all(|cell| !board.is_wall(cell)))
            && !placed.iter().any(|other| overlaps(it, other))
    };
    (new.iter().all(is_clear) && !new[1..].iter().any(|it| overlaps(it, &exit))).then_some(new)
}

/// Small rectangles of wall, which leave the floor in one piece. They cover up to an eighth of the board,
/// or half as much again as the template's do.
fn new_walls(
    template: &Puzzle,
    fixed_exits: &[Exit],
    mirror: Option<Symmetry>,
    rng: &mut Rng,
) -> Grid<Terrain> {
    let (board, size) = (template.board(), template.board().size());
    let is_kept = cells_to_keep(template, fixed_exits);
    let mut terrain = Grid::from_fn(size, |cell| match board.terrain(cell) {
        Terrain::Wall if !is_kept[cell] => Terrain::Floor,
        other => other,
    });
    let most = (size.area() / 8).max(3 * (size.area() - board.open_cells().count()) / 2);
    let mut left = most - rng.below(most + 1).min(rng.below(most + 1));
    for _ in 0..TRIES {
        let cells = rectangle(size, rng).into_iter();
        let cells = BTreeSet::from_iter(
            cells.flat_map(|it| [it, mirror.map_or(it, |by| by.cell(it, size))]),
        );
        if cells.len() > left
            || cells.iter().any(|&cell| is_kept[cell] || terrain[cell] != Terrain::Floor)
        {
            continue;
        }
        let floor = Vec::from_iter(
            size.cells().filter(|it| terrain[*it] != Terrain::Wall && !cells.contains(it)),
        );
        if !floor.is_empty() && Shape::from_cells(floor).0.parts().len() == 1 {
            cells.iter().for_each(|&cell| terrain[cell] = Terrain::Wall);
            left -= cells.len();
        }
    }
    terrain
}

/// Half of them lie in a corner, which changes the outline of the board and leaves it roomy.
fn rectangle(board: Size, rng: &mut Rng) -> Vec<Cell> {
    let [rows, columns] = [board.rows, board.columns].map(|side| side.min(1 + rng.below(2) as i16));
    let is_in_corner = rng.below(2) == 0;
    let [row, column] =
        [board.rows - rows, board.columns - columns].map(|last| match is_in_corner {
            true => last * rng.below(2) as i16,
            false => rng.below(last as usize + 1) as i16,
        });
    Size::new(rows, columns).cells().map(|offset| Cell::new(row, column) + offset).collect()
}

/// The cells that must stay as they are, since an exit, the target or another rule refers to them.
fn cells_to_keep(template: &Puzzle, fixed_exits: &[Exit]) -> Grid<bool> {
    let (board, size) = (template.board(), template.board().size());
    let at_exits = fixed_exits
        .iter()
        .flat_map(|exit| exit.cells(size).flat_map(|it| [it, it.step(exit.edge)]));
    let pinned = template.goals().filter(|goal| goal.floating.is_none()).flat_map(|goal| {
        let blocks =
            goal.corners().flat_map(|(class, at)| template.classes()[class].shape.cells_at(at));
        blocks.chain(goal.empty.iter().copied())
    });
    let regions = template.classes().iter().flat_map(|class| class.closed.iter());
    let mut is_kept = Grid::filled(size, false);
    let all = at_exits
        .chain(pinned)
        .chain(regions)
        .chain(board.holes().iter())
        .chain(board.stops().iter());
    all.filter(|&cell| size.contains(cell)).for_each(|cell| is_kept[cell] = true);
    is_kept
}
