//! A block's shape, its rule, its legal moves, the blocks like it, and whether it is idle.

use slide_check::Entry;
use slide_check::describe::quoted_name;
use slide_model::{
    Axes, BlockId, Class, Colour, Condition, Game, Grid, Label, Motion, NO_PUSH_LIMIT, Puzzle,
    Terrain,
};
use slide_solver::Question;
use slide_syntax::{Span, counted, listed, normalized};

use super::content::Hover;
use crate::markdown::{bullet_list, picture};
use crate::query::{Query, SearchResults};
use crate::snapshot::Snapshot;

const MAX_EXITS: usize = 8;

pub fn hover(
    snapshot: &Snapshot,
    entry: &Entry,
    name_span: Span,
    results: &dyn SearchResults,
) -> Option<Hover> {
    let puzzle = entry.puzzle.as_ref()?;
    let game = Game::new(puzzle);
    let name = normalized(&snapshot.text()[name_span]);
    // On the board, the cell tells which of several tiles with one name is meant.
    let on_board = entry.cells.as_ref()?.iter().find(|(_, span)| **span == name_span);
    let id = match on_board {
        Some((cell, _)) => game.occupant(cell)?,
        None => puzzle.blocks().iter().position(|block| block.name == name)?,
    };
    let mut hover = Hover::without_search(name_span, description(&game, id));
    if entry.has_target() && puzzle.without(id).is_some() {
        let metric = entry.own_metric();
        let query = Query::new(&entry.name, puzzle.clone(), vec![Question::Idle(metric, id)]);
        hover.is_pending = results.is_pending(&query);
        if results.findings(query.puzzle_id).is_idle(metric, id) {
            hover.markdown += &format!(
                "\n\nIt is **idle**: without it, the optimum in {} would be the same.",
                metric.plural()
            );
        } else if hover.is_pending {
            hover.markdown += "\n\n*Still testing whether the puzzle needs it.*";
        }
        hover.queries.push(query);
    }
    Some(hover)
}

/// The blocks that a colour stands for.
pub fn colour_hover(entry: &Entry, text: &str, span: Span) -> Option<Hover> {
    let colour = Colour::from_name(&text[span])?;
    let blocks = entry
        .puzzle
        .as_ref()?
        .blocks()
        .iter()
        .filter(|it| it.colour == Some(colour) && it.is_first_of_name());
    let names = Some(listed(blocks.map(|block| format!("`{}`", block.name)), "and"))
        .filter(|it| !it.is_empty())?;
    Some(Hover::without_search(span, format!("**Colour** {colour}: {names}")))
}

/// What the block has to do with locks, layers and holes.
fn waits(puzzle: &Puzzle, id: BlockId) -> Vec<String> {
    let (class, name) =
        (puzzle.class_of(id), |block: BlockId| format!("`{}`", puzzle.blocks()[block].name));
    let mut facts = Vec::from_iter(class.locks.iter().map(|&lock| {
        let verb = if lock.is_monotone() { "is locked until" } else { "can move only while" };
        format!("{verb} {}", puzzle.condition_in_words(lock, &quoted_name))
    }));
    let waits_for_it = |other: &BlockId| {
        let names_it = |it| matches!((it, class.key), (Condition::KeysOut(keys), Some(key)) if keys.contains(key));
        puzzle.blocks()[*other].is_first_of_name()
            && puzzle.class_of(*other).conditions().any(names_it)
    };
    let waiting = || listed((0..puzzle.blocks().len()).filter(waits_for_it).map(name), "and");
    facts.extend(class.key.map(|_| format!("is a key for {}", waiting())));
    facts.extend(
        puzzle
            .blocks()
            .iter()
            .position(|it| it.inner == Some(id))
            .map(|it| format!("is hidden in {}", name(it))),
    );
    facts.extend(
        puzzle.blocks()[id]
            .inner
            .map(|inner| format!("leaves {} behind when it goes out", name(inner))),
    );
    facts.extend(
        class.holes.iter().take(MAX_EXITS).map(|hole| format!("drops into the hole at {hole}")),
    );
    facts
}

fn group_rules(class: &Class) -> impl Iterator<Item = String> {
    let pushes = match class.push_limit {
        0 => None,
        NO_PUSH_LIMIT => Some("pushes any blocks that are in its way".to_owned()),
        limit => Some(format!("pushes up to {}", counted(limit, "block"))),
    };
    let others = [
        class.is_passive.then_some("is passive, so the player cannot choose it"),
        class.falls.map(|_| "falls after each step"),
        class.matches.then_some("vanishes when it comes to rest beside another of its name"),
    ];
    pushes.into_iter().chain(others.into_iter().flatten().map(String::from))
}

fn description(game: &Game, id: BlockId) -> String {
    let puzzle = game.puzzle();
    let (block, class) = (&puzzle.blocks()[id], puzzle.class_of(id));

    let label = if block.label == Label::Named {
        "labeled"
    } else if block.label == Label::Unlabeled {
        "unlabeled"
    } else {
        "group-labeled"
    };
    let colour = block.colour.map(|colour| format!("{colour} ")).unwrap_or_default();
    let mut parts =
        vec![format!("**Block** `{}`: {label} {colour}{}", block.unique_name(), class.shape)];
    if !class.shape.is_rectangle() {
        let cells = Grid::from_fn(class.shape.size(), |cell| {
            if class.shape.contains(cell) { block.name.as_str() } else { "." }
        });
        parts.push(picture(&cells.rows().map(<[&str]>::to_vec).collect::<Vec<_>>()));
    }
    let only = if class.axes == Axes::Free { "" } else { "only " };
    let mut facts = vec![format!("slides {only}{}", class.axes.ways())];
    if puzzle.board().has(Terrain::Gate) {
        facts.push(
            if class.passes_gates { "may pass gates" } else { "may not pass gates" }.to_owned(),
        );
    }
    match class.motion {
        Motion::Stepwise => {}
        Motion::Glide => facts.push("glides until something stops it".to_owned()),
        Motion::Dock => facts.push("glides, but only if another block stops it".to_owned()),
    }
    facts.extend(group_rules(class));
    facts.extend(waits(puzzle, id));
    facts.extend(class.exits.iter().take(MAX_EXITS).map(|exit| {
        let when =
            exit.when.map(|it| format!(", when {}", puzzle.condition_in_words(it, &quoted_name)));
        format!("may leave at {exit}{}", when.unwrap_or_default())
    }));
    if class.exits.len() > MAX_EXITS {
        facts.push(format!("may leave at {} more", class.exits.len() - MAX_EXITS));
    }
    facts.push(interchangeable_blocks(puzzle, id));
    let moves = game.legal_slides().filter(|steps| steps[0].block == id);
    facts.push(
        match listed(moves.map(|steps| format!("`{}`", slide_write::spell(puzzle, &steps))), "and")
        {
            _ if puzzle.board().tilts() => "moves with the others when the board tilts".to_owned(),
            none if none.is_empty() => "has no legal move at the start".to_owned(),
            moves => format!("legal moves at the start: {moves}"),
        },
    );
    parts.push(bullet_list(&facts));
    if !class.closed.is_empty() {
        let is_closed = |cell| class.closed.contains(cell) || puzzle.board().is_wall(cell);
        let cells =
            Grid::from_fn(puzzle.board().size(), |it| if is_closed(it) { "#" } else { "." });
        parts.push("It is confined, and cannot enter the cells marked `#`:".to_owned());
        parts.push(picture(&cells.rows().map(<[&str]>::to_vec).collect::<Vec<_>>()));
    }
    parts.join("\n\n")
}

fn interchangeable_blocks(puzzle: &Puzzle, id: BlockId) -> String {
    let blocks = puzzle.blocks();
    let others =
        (0..blocks.len()).filter(|&other| other != id && blocks[other].class == blocks[id].class);
    match listed(others.map(|other| format!("`{}`", blocks[other].unique_name())), "and") {
        none if none.is_empty() => "interchangeable with no other block".to_owned(),
        others => format!("interchangeable with {others}"),
    }
}
