//! Puzzles and numbers in words, the same in every front end.

use slide_model::{
    Axes, Block, BlockId, Cell, Class, Direction, Game, Label, Method, Metric, Motion, Puzzle,
    Terrain,
};
use slide_solver::near::Change;
use slide_solver::{Bounds, Limit, MethodMismatch, check_method};
use slide_syntax::{counted, grid_lines, listed, printable, truncated};
use slide_write::board_cells;

use crate::count::Count;

/// "116 unit, 90 straight, 81 finger moves", or "16 unit moves, 7 pushes".
pub fn counts(counts: &[(Metric, Count)]) -> String {
    let runs = counts.chunk_by(|a, b| a.0 != Metric::Pushes && b.0 != Metric::Pushes);
    let phrase = |run: &[(Metric, Count)]| match *run {
        [(metric @ Metric::Pushes, count)] => moves(count, metric),
        _ => counts_of_moves(run),
    };
    Vec::from_iter(runs.map(phrase)).join(", ")
}

/// "1 unit move", or "at least 7 pushes".
pub fn moves(count: Count, metric: Metric) -> String {
    format!("{count} {}", if count == Count::Optimal(1) { metric.noun() } else { metric.plural() })
}

fn counts_of_moves(counts: &[(Metric, Count)]) -> String {
    // Bounds take many words, so equal ones are given once.
    let share_bounds =
        |a: &(Metric, Count), b: &(Metric, Count)| a.1 == b.1 && matches!(a.1, Count::Within(_));
    let phrase = |run: &[(Metric, Count)]| {
        format!("{} {}", run[0].1, listed(run.iter().map(|(metric, _)| metric.to_string()), "or"))
    };
    let each: Vec<String> = counts.chunk_by(share_bounds).map(phrase).collect();
    let noun = if matches!(counts.last(), Some((_, Count::Optimal(1)))) { "move" } else { "moves" };
    format!("{} {noun}", each.join(", "))
}

/// "Klotski: depth 12, 3,456 states", for a search that is running.
pub fn progress(name: &str, depth: u32, states: u64, route_length: Option<u32>) -> String {
    let verdict = route_length.map_or_else(String::new, |upper| {
        format!(
            "solvable in {} moves; ",
            Count::from(Bounds { lower: upper.min(depth + 1), upper: Some(upper) })
        )
    });
    format!("{}: {verdict}depth {depth}, {}", printable(&truncated(name)), counted(states, "state"))
}

pub fn quoted_name(name: &str) -> String {
    format!("`{}`", truncated(name))
}

/// "the time limit ran out", as the start of a sentence that goes on with "before …".
pub fn limit(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "the time limit ran out",
        Limit::Memory => "the memory limit ran out",
        Limit::Cancelled => "the search was interrupted",
        Limit::Work => "the quick search gave up",
        Limit::Disk => "the work folder failed",
    }
}

/// "1 labeled 2×2, 4 unlabeled 2×1, …": what the counts take to be interchangeable.
pub fn classes(puzzle: &Puzzle) -> String {
    let mut kinds: Vec<(usize, String)> = Vec::new();
    let mut members = puzzle.members();
    let is_labeled = |blocks: &[usize]| {
        blocks.len() == 1 && puzzle.blocks()[blocks[0]].label != Label::Unlabeled
    };
    members.sort_by_key(|blocks| {
        (!is_labeled(blocks), std::cmp::Reverse(puzzle.class_of(blocks[0]).shape.cells().len()))
    });
    for blocks in members {
        let class = puzzle.class_of(blocks[0]);
        let labeled = is_labeled(&blocks);
        let label = if labeled {
            "labeled"
        } else if puzzle.blocks()[blocks[0]].label != Label::Unlabeled {
            "alike"
        } else {
            "unlabeled"
        };
        let axes = if class.axes == Axes::Free {
            String::new()
        } else {
            format!(" {}", class.axes.name())
        };
        let kind = format!("{label}{axes} {}{}", class.shape, special_rules(puzzle, blocks[0]));
        // Only labeled blocks can be counted together without seeming interchangeable.
        match kinds.iter_mut().find(|(_, earlier)| labeled && *earlier == kind) {
            Some((count, _)) => *count += 1,
            None => kinds.push((blocks.len(), kind)),
        }
    }
    match kinds.len() {
        0 => "no blocks".to_owned(),
        _ => kinds
            .iter()
            .map(|(count, kind)| format!("{count} {kind}"))
            .collect::<Vec<String>>()
            .join(", "),
    }
}

/// " (glides, exit at left)", or nothing.
fn special_rules(puzzle: &Puzzle, block: BlockId) -> String {
    let class = puzzle.class_of(block);
    let has_exit = |&edge: &Direction| class.exits.iter().any(|exit| exit.edge == edge);
    let edges = Direction::ALL.into_iter().filter(has_exit).map(|it| it.edge_name().to_owned());
    let exits = format!("exit at {}", listed(edges, "and"));
    let rules = [
        (class.passes_gates, "passes gates"),
        (class.motion == Motion::Glide, "glides"),
        (class.motion == Motion::Dock, "docks"),
        (!class.closed.is_empty(), "confined"),
        (!class.locks.is_empty(), "locked"),
        (class.key.is_some(), "key"),
        (puzzle.blocks()[block].inner.is_some(), "hides another"),
        (!class.holes.is_empty(), "has a hole"),
        (class.push_limit > 0, "pushes"),
        (class.is_passive, "passive"),
        (class.falls.is_some(), "falls"),
        (class.matches, "matches"),
        (!class.exits.is_empty(), exits.as_str()),
    ];
    match Vec::from_iter(rules.into_iter().filter_map(|(holds, rule)| holds.then_some(rule)))[..] {
        [] => String::new(),
        ref rules => format!(" ({})", rules.join(", ")),
    }
}

/// The first reason why a move cannot be undone, if there is one.
pub fn why_irreversible(puzzle: &Puzzle) -> Option<String> {
    if puzzle.is_reversible() {
        return None;
    } else if puzzle.board().tilts() {
        return Some("this board tilts".to_owned());
    }
    let of_class = |class: &Class| match class.motion {
        _ if class.push_limit > 0 => Some("pushes"),
        _ if class.falls.is_some() => Some("falls"),
        _ if class.matches => Some("matches"),
        _ if matches!(class.axes, Axes::OneWay(_)) => Some("moves only one way"),
        Motion::Glide => Some("glides"),
        Motion::Dock => Some("docks"),
        Motion::Stepwise if !class.exits.is_empty() => Some("has an exit"),
        Motion::Stepwise => (!class.locks.is_empty()).then_some("has a lock"),
    };
    let of_block = |block: &Block| {
        Some(format!("{} {}", quoted_name(&block.name), of_class(&puzzle.classes()[block.class])?))
    };
    let of_board =
        || (!puzzle.board().holes().is_empty()).then(|| "this board has a hole".to_owned());
    puzzle.blocks().iter().find_map(of_block).or_else(of_board)
}

/// A sentence for a position from which it is proved that the target cannot be reached.
pub fn target_is_lost(puzzle: &Puzzle) -> &'static str {
    match puzzle.is_reversible() {
        true => "The target cannot be reached.",
        false => "This is a dead end: the target cannot be reached from here.",
    }
}

/// The first reason why this is not a tile puzzle.
pub fn why_not_tiles(puzzle: &Puzzle) -> String {
    if let Some(why) = why_irreversible(puzzle) {
        return why;
    } else if !puzzle.board().fences().is_empty() {
        return "this board has a fence".to_owned();
    } else if !puzzle.board().stops().is_empty() {
        return "this board has rough ground".to_owned();
    } else if puzzle.board().wrap().is_any() {
        return "this board wraps".to_owned();
    }
    for block in puzzle.blocks() {
        let (class, name) = (&puzzle.classes()[block.class], truncated(&block.name));
        if !class.shape.is_single() {
            return format!("`{name}` is {}", class.shape);
        } else if class.axes != Axes::Free {
            return format!("`{name}` is {}", class.axes.name());
        } else if !class.closed.is_empty() {
            return format!("`{name}` is confined");
        } else if class.is_passive {
            return format!("`{name}` is passive");
        }
    }
    match puzzle.board().has(Terrain::Gate) {
        true => "this board has a gate".to_owned(),
        false => format!("this board has {}", counted(puzzle.gap_count(), "empty cell")),
    }
}

/// The size, and the classes of blocks.
pub fn board(puzzle: &Puzzle) -> String {
    let rule = match (puzzle.board().tilts(), puzzle.board().wrap().is_any()) {
        (true, _) => " that tilts",
        (_, true) => " that wraps",
        _ => "",
    };
    format!("{} board{rule}: {}", puzzle.board().size(), classes(puzzle))
}

/// The metric must be one that does not apply.
pub fn why_not_counted(puzzle: &Puzzle, metric: Metric) -> String {
    match metric {
        Metric::Multi => {
            format!("`multi` counts moves only in a tile puzzle, and {}", why_not_tiles(puzzle))
        }
        Metric::Pushes => {
            "`pushes` counts the steps that push, and no block here can push".to_owned()
        }
        _ => format!("`{metric}` goes by the chosen block, and a tilt has none"),
    }
}

/// Why the puzzle cannot be solved in this metric or by this method, if it cannot.
pub fn why_unsupported(puzzle: &Puzzle, metric: Metric, method: Method) -> Option<String> {
    if !metric.applies_to(puzzle) {
        return Some(why_not_counted(puzzle, metric));
    }
    if (method, metric) == (Method::AStar, Metric::Multi) {
        return Some("`astar` counts single steps, so it cannot solve in `multi`".to_owned());
    }
    let why = match check_method(method, puzzle).err()? {
        MethodMismatch::NoFixedHomes => {
            return Some(format!(
                "`{method}` needs distinct tiles, and one target that places them all; `quick` and `optimal` work on any puzzle"
            ));
        }
        MethodMismatch::NotTiles => why_not_tiles(puzzle),
        MethodMismatch::Walls => "this board has a wall".to_owned(),
        MethodMismatch::Corridor => format!("this board is {}", puzzle.board().size()),
    };
    Some(format!(
        "`{method}` needs a rectangle of 1×1 tiles, at least 2×2 and with one gap, and {why}; \
         `quick` and `optimal` work on any puzzle"
    ))
}

/// The position as the rows of a grid, unless that is too large for a message.
pub(crate) fn small_board(game: &Game) -> Option<String> {
    let size = game.puzzle().board().size();
    let lines = (size.rows <= 12).then(|| grid_lines(&board_cells(game)))?;
    lines.iter().all(|line| line.chars().count() <= 72).then(|| lines.join("\n"))
}

/// "move B to row 2, column 3". A block's place is that of its first cell.
pub fn change(puzzle: &Puzzle, change: Change) -> String {
    let first_cell = |block: BlockId, is_turned: bool, corner: Cell| {
        let class = puzzle.class_of(block);
        corner + if is_turned { class.turned().shape.cells()[0] } else { class.shape.cells()[0] }
    };
    let name = |block: BlockId| match &puzzle.blocks()[block] {
        own if own.ordinal.is_none() => own.name.clone(),
        shared => format!("the {} at {}", shared.name, puzzle.start()[block]),
    };
    match change {
        Change::Move { block, corner } => {
            format!("move {} to {}", name(block), first_cell(block, false, corner))
        }
        Change::Turn { block, corner } => {
            format!("turn {}, and put it at {}", name(block), first_cell(block, true, corner))
        }
        Change::Remove(block) => format!("remove {}", name(block)),
        Change::Add { like, is_turned, corner } => {
            let (turned, name) =
                (if is_turned { "turned " } else { "" }, &puzzle.blocks()[like].name);
            format!("add a {turned}copy of {name} at {}", first_cell(like, is_turned, corner))
        }
        Change::MoveWall { from, to } => format!("move the wall at {from} to {to}"),
        Change::RemoveWall(cell) => format!("remove the wall at {cell}"),
        Change::AddWall(cell) => format!("add a wall at {cell}"),
    }
}
