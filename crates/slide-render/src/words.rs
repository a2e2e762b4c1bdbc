//! Moves in words, for someone who holds the real puzzle. Its pieces may carry no names, so each is
//! also described by its shape and its place.

use std::collections::BTreeSet;

use slide_model::{
    BlockId, Cell, Condition, Departures, Effect, Game, Metric, Puzzle, Route, Shape, Shift, Slide,
    Step, is_numbered_tile,
};

use crate::consequences;
use crate::openings::first_of_each_name;

/// A sentence for each move.
pub fn of_route(puzzle: &Puzzle, route: &Route, metric: Metric) -> impl Iterator<Item = String> {
    route.moves(metric).scan(Game::new(puzzle), |game, steps| play_and_describe(game, steps))
}

/// The game is as it stands before the move, which must be legal.
pub fn of_move(game: &Game, steps: &[Step]) -> String {
    play_and_describe(&mut game.clone(), steps).expect("the move is legal")
}

fn play_and_describe(game: &mut Game, steps: &[Step]) -> Option<String> {
    let puzzle = game.puzzle();
    let has_conditions = puzzle.classes().iter().any(|class| class.conditions().next().is_some());
    let before = has_conditions.then(|| puzzle.departures(game.position()));
    let (chosen, others): (Vec<Slide>, Vec<Slide>) =
        game.play_move(steps).ok()?.into_iter().partition(Slide::is_chosen);
    let mut sentences = match &chosen[..] {
        [] => vec![format!("Tilt the board {}.", steps[0].direction.name())],
        _ if puzzle.is_tile_puzzle() => vec![of_slides(puzzle, &chosen)],
        _ if turns_lines(puzzle) => {
            return Some(Vec::from_iter(chosen.iter().map(|it| of_turn(it.shift))).join(" "));
        }
        _ => chosen
            .chunk_by(|a, b| a.shift.block == b.shift.block)
            .map(|own| of_slides(puzzle, own))
            .collect(),
    };
    sentences
        .extend(consequences::sentences(puzzle, &Vec::from_iter(others.iter().map(|it| it.shift))));
    sentences.extend(before.and_then(|before| what_opens(game, before)));
    Some(sentences.join(" "))
}

/// A sentence for the locks and the doors that were shut before, and are now open for good.
fn what_opens(game: &Game, before: Departures) -> Option<String> {
    const MAX_NAMES: usize = 6;
    let (puzzle, now) = (game.puzzle(), game.puzzle().departures(game.position()));
    let opens = |conditions: &[Condition]| {
        conditions.iter().all(|it| it.is_monotone() && it.holds(now))
            && !conditions.iter().all(|it| it.holds(before))
    };
    let waiting = || {
        first_of_each_name(puzzle).into_iter().filter(|&block| game.position()[block] != Cell::OUT)
    };
    let unlocked = waiting().filter(|&block| opens(&puzzle.class_of(block).locks));
    let mut names = Vec::from_iter(unlocked.map(|block| puzzle.blocks()[block].name.as_str()));
    let unlocks = match names.len() {
        0 => None,
        1 => Some(format!("unlocks {}", names[0])),
        2..=MAX_NAMES => names.pop().map(|last| format!("unlocks {} and {last}", names.join(", "))),
        count => Some(format!("unlocks {count} blocks")),
    };
    let exits = waiting().flat_map(|block| &puzzle.class_of(block).exits);
    let doors =
        match Vec::from_iter(BTreeSet::from_iter(exits.filter(|exit| opens(exit.when.as_slice()))))
            [..]
        {
            [] => None,
            [only] => Some(format!("opens the exit at {only}")),
            ref several => Some(format!("opens {} exits", several.len())),
        };
    let effects = Vec::from_iter(unlocks.into_iter().chain(doors));
    (!effects.is_empty()).then(|| format!("That {}.", effects.join(", and ")))
}

/// Pushes can be undone only on a full board that wraps.
fn turns_lines(puzzle: &Puzzle) -> bool {
    puzzle.is_reversible() && puzzle.has_pushers()
}

fn of_turn(Shift { from, direction, distance, .. }: Shift) -> String {
    let (line, number) =
        if direction.is_horizontal() { ("row", from.row) } else { ("column", from.column) };
    let by = if distance > 1 { format!(" {distance} cells") } else { String::new() };
    format!("Turn {line} {} {}{by}.", number + 1, direction.name())
}

fn of_slides(puzzle: &Puzzle, slides: &[Slide]) -> String {
    let name = |block: BlockId| puzzle.blocks()[block].name.as_str();
    let (first, last) = (slides[0].shift, slides[slides.len() - 1].shift);
    let (block, shape) = (first.block, &puzzle.class_of(first.block).shape);
    let place = |shift: Shift| {
        let cell = shift.from + puzzle.class_of(shift.block).shape.cells()[0];
        format!("row {}, column {}", cell.row + 1, cell.column + 1)
    };
    let shares_name = |block: BlockId| puzzle.blocks()[block].ordinal.is_some();
    if last.block != block {
        let (direction, blocks) = (first.direction.name(), slides.iter().map(|it| it.shift.block));
        if blocks.clone().any(shares_name) {
            return format!("Push {} tiles {direction}, from {}.", slides.len(), place(last));
        }
        let others = Vec::from_iter(blocks.take(slides.len() - 1).map(name));
        return format!("Push tiles {} and {} {direction}.", others.join(", "), name(last.block));
    }
    let is_numbered = is_numbered_tile(name(block), shape);
    let subject = if is_numbered && !shares_name(block) {
        format!("tile {}", name(block))
    } else if puzzle.blocks().len() > 1 && puzzle.only_choice().is_some() {
        name(block).to_owned()
    } else {
        format!("the {} {} ({})", noun(shape), name(block), place(first))
    };
    let leg = |&Slide { shift: Shift { direction, distance, effect, .. }, .. }: &Slide| {
        let direction = direction.name();
        match distance {
            _ if effect == Effect::Exits => format!("{direction} and out through its exit"),
            _ if effect == Effect::Drops => format!("{direction} and into its hole"),
            1 => direction.to_owned(),
            cells => format!("{direction} {cells} cells"),
        }
    };
    let legs = Vec::from_iter(slides.iter().map(leg));
    format!("Slide {subject} {}.", legs.join(", then "))
}

/// A name cannot contain a space, so no name can be mistaken for these phrases.
pub fn mentions_coordinates(sentence: &str) -> bool {
    sentence.contains("(row ") || sentence.starts_with("Turn ") || sentence.contains(", from row ")
}

fn noun(shape: &Shape) -> &'static str {
    let size = shape.size();
    let corners = [0, size.rows - 1]
        .into_iter()
        .flat_map(|row| [0, size.columns - 1].map(|column| shape.contains(Cell::new(row, column))));
    let is_thin =
        shape.cells().len() as i16 == size.rows + size.columns - 1 && shape.parts().len() == 1;
    match (shape.is_rectangle(), size.rows.cmp(&size.columns)) {
        _ if shape.is_single() => "small square",
        (true, std::cmp::Ordering::Equal) => "big square",
        (true, std::cmp::Ordering::Greater) => "tall block",
        (true, std::cmp::Ordering::Less) => "wide block",
        _ if is_thin && corners.filter(|&is_filled| is_filled).count() == 3 => "L-shaped block",
        _ => "odd-shaped block",
    }
}
