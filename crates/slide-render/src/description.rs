//! A whole puzzle in plain words, for a reader who has no picture and must write an answer.

use slide_model::{
    Axes, BlockId, Game, Goal, Grid, Metric, Motion, Placement, Puzzle, Terrain, fence_in_words,
};
use unicode_width::UnicodeWidthStr;

use crate::legend::places;
use crate::scene::Scene;
use crate::task::what_one_move_does;

/// `board` has the cells of the start, as `.slide` text writes them.
pub fn description(puzzle: &Puzzle, metric: Metric, board: &[Vec<&str>]) -> String {
    let scene = Scene::in_words(puzzle);
    let size = puzzle.board().size();
    let lead = format!(
        "This is a sliding puzzle on a board of {} by {} cells (rows by columns). Rows are numbered from 1 at the top, and columns from 1 at the left.",
        size.rows, size.columns
    );
    let rules = String::from_iter(rules(&scene).iter().map(|rule| format!("\n- {rule}")));
    [
        lead,
        grid(board),
        key(puzzle),
        format!("Rules:{rules}"),
        target(puzzle),
        notation(puzzle, metric),
    ]
    .join("\n\n")
        + "\n"
}

fn grid(rows: &[Vec<&str>]) -> String {
    let width = rows.iter().flatten().map(|it| it.width()).max().unwrap_or(0);
    let line = |row: &Vec<&str>| {
        Vec::from_iter(row.iter().map(|it| " ".repeat(width - it.width()) + it)).join(" ")
    };
    Vec::from_iter(rows.iter().map(line)).join("\n")
}

fn key(puzzle: &Puzzle) -> String {
    let mut sentences = vec!["A dot is an empty cell.".to_owned()];
    let terrain = [
        (Terrain::Wall, "A # is a wall, which never moves."),
        (Terrain::Gate, "A - is a gate, which is empty."),
    ];
    sentences.extend(
        terrain.into_iter().filter(|it| puzzle.board().has(it.0)).map(|it| it.1.to_owned()),
    );
    let shared = Vec::from_iter(
        puzzle.blocks().iter().filter(|it| it.ordinal == Some(1)).map(|it| it.name.as_str()),
    );
    sentences.push(match shared[..] {
        [] => "The cells that have one name are one rigid block.".to_owned(),
        [first, ..] => format!(
            "Each cell named {} is a block of its own. Such blocks are told apart as {first}.1, {first}.2 and so on, in reading order on the board above. \
             The cells that have any other name are one rigid block.",
            shared.join(" or ")
        ),
    });
    sentences.join(" ")
}

fn rules(scene: &Scene) -> Vec<String> {
    let (puzzle, board) = (scene.puzzle, scene.puzzle.board());
    let any =
        |has_rule: &dyn Fn(&slide_model::Class) -> bool| puzzle.classes().iter().any(has_rule);
    let mut all = vec![
        "Unless a rule below says otherwise, a step slides one block by one cell, up, down, left or right, into empty cells. Blocks never turn, overlap or go over the rim.".to_owned(),
    ];
    all.extend(
        board
            .fences()
            .iter()
            .map(|it| format!("No block can cross the fence {}.", fence_in_words(it))),
    );
    all.extend(scene.regions.iter().map(|(blocks, region)| {
        format!(
            "{} may not enter these cells: {}.",
            scene.listed(blocks),
            places(region.closed.iter())
        )
    }));
    all.extend(scene.legend());
    let details = [
        (
            any(&|it| matches!(it.axes, Axes::Horizontal | Axes::Vertical) && it.is_lengthwise())
                && puzzle.classes().iter().all(|it| it.is_lengthwise()),
            "Lengthwise is left and right for a wide block, and up and down for a tall one.",
        ),
        (
            any(&|it| it.motion != Motion::Stepwise),
            "A glide of any length is one step, which ends where the block can go no further.",
        ),
        (
            any(&|it| it.motion == Motion::Dock),
            "For a block that must be stopped by another, a glide that would end at a wall or the rim is illegal.",
        ),
        (any(&|it| it.matches), "A block that vanishes has left the board."),
        (
            board.tilts(),
            "In a tilt a block goes one cell, unless it glides. A tilt must move something.",
        ),
        (
            puzzle.has_pushers(),
            "A push moves the blocks in the way by one cell, and each must be free to go that way under its own rules. A pushed block uses no exit.",
        ),
        (
            puzzle.has_exits(),
            "To leave by an exit is one more step, from beside it. The whole block must fit through, and it never comes back.",
        ),
        (
            !board.holes().is_empty(),
            "A block that comes onto its hole leaves at once, even in a glide. A step that would bring any other onto a hole is illegal.",
        ),
    ];
    all.extend(details.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()));
    all
}

fn target(puzzle: &Puzzle) -> String {
    match &Vec::from_iter(puzzle.goals().map(|goal| demands(puzzle, goal)))[..] {
        [] => "There is no target.".to_owned(),
        [only] => format!("Target: {only}"),
        all => format!("Target, which is any one of these:\n\n{}", all.join("\n\nOr: ")),
    }
}

fn demands(puzzle: &Puzzle, goal: &Goal) -> String {
    let mut assigned = goal.assign_blocks(puzzle);
    assigned.retain(|&(_, placement)| !goal.is_all_out || placement != Placement::Out);
    let subject = |block: BlockId| match &puzzle.blocks()[block] {
        shared if shared.ordinal.is_some() => format!("one of the blocks {}", shared.name),
        own => own.name.clone(),
    };
    let mut cells = Grid::from_fn(goal.floating.unwrap_or(puzzle.board().size()), |_| "?");
    goal.walls.iter().for_each(|&cell| cells[cell] = "#");
    goal.empty.iter().for_each(|&cell| cells[cell] = ".");
    let mut parts = Vec::from_iter(
        goal.is_all_out.then(|| "every block that can leave must have left the board".to_owned()),
    );
    for &(block, placement) in &assigned {
        match placement {
            Placement::Corner(corner) => puzzle
                .class_of(block)
                .shape
                .cells_at(corner)
                .for_each(|cell| cells[cell] = &puzzle.blocks()[block].name),
            Placement::Edge(edge) => {
                parts.push(format!("{} must touch the {} edge", subject(block), edge.edge_name()));
            }
            Placement::Out => parts.push(format!("{} must have left the board", subject(block))),
        }
    }
    if goal.corners().next().is_none() && goal.empty.is_empty() {
        return parts.join(", and ") + ".";
    }
    let place = if goal.floating.is_some() { "some part of the board" } else { "the board" };
    parts.push(format!("{place} must match this, where a ? may be anything"));
    format!(
        "{}:\n\n{}",
        parts.join(", and "),
        grid(&Vec::from_iter(cells.rows().map(<[&str]>::to_vec)))
    )
}

fn notation(puzzle: &Puzzle, metric: Metric) -> String {
    let legal = Game::new(puzzle).legal_steps().next();
    let (letter, way) =
        legal.map_or(('R', "right"), |it| (it.direction.letter(), it.direction.name()));
    let name = || {
        puzzle
            .blocks()
            .get(legal.map_or(0, |it| it.block))
            .map_or("A".to_owned(), |it| it.unique_name())
    };
    let (form, counting) = match puzzle.board().tilts() {
        true => (
            format!(
                "each tilt as U, D, L or R, for up, down, left or right. For example, `{letter}` tilts the board {way}."
            ),
            "is one tilt",
        ),
        false => (
            format!(
                "each as the name of a block, a colon, and its steps: U, D, L or R, for up, down, left or right. For example, `{0}:{letter}` is one step of {0} {way}. \
                 Steps of one block may be joined, with counts, so that R2D is two steps right and one down.",
                name()
            ),
            what_one_move_does(metric),
        ),
    };
    let lines = match metric {
        Metric::Multi => " Write a step for each tile of the line, the one beside the gap first.",
        _ => "",
    };
    format!(
        "A move {counting}.{lines} Use as few moves as you can.\n\n\
         Answer with your moves in order, with spaces between them, inside <answer> and </answer>. Write {form} \
         If the target cannot be reached, answer `no solution`."
    )
}
