//! Moves in words, for someone who holds the real puzzle. Its pieces may carry no names, so each is
//! also described by its shape and its place.

use slide_model::{BlockId, Game, Metric, Puzzle, Route, Shape, Step, Travel, is_numbered_tile};

/// A sentence for each move.
pub fn of_route(puzzle: &Puzzle, route: &Route, metric: Metric) -> impl Iterator<Item = String> {
    route.moves(metric).scan(Game::new(puzzle), |game, steps| {
        let words = of_move(game, steps);
        game.play_all(steps).ok().map(|()| words)
    })
}

/// The game is as it stands before the move.
pub fn of_move(game: &Game, steps: &[Step]) -> String {
    let puzzle = game.puzzle();
    let name = |block: BlockId| puzzle.blocks()[block].name.as_str();
    let (Step { block, direction }, last) = (steps[0], steps[steps.len() - 1]);
    let shape = &puzzle.class_of(block).shape;
    let place = |block: BlockId| {
        let first = game.position()[block] + shape.cells()[0];
        format!("row {}, column {}", first.row + 1, first.column + 1)
    };
    let shares_name = |block: BlockId| puzzle.blocks()[block].ordinal.is_some();
    if last.block != block {
        let direction = direction.name();
        if steps.iter().any(|step| shares_name(step.block)) {
            return format!("Push {} tiles {direction}, from {}.", steps.len(), place(last.block));
        }
        let others: Vec<&str> =
            steps[..steps.len() - 1].iter().map(|step| name(step.block)).collect();
        return format!("Push tiles {} and {} {direction}.", others.join(", "), name(last.block));
    }
    let is_numbered = is_numbered_tile(name(block), shape);
    let subject = if is_numbered && !shares_name(block) {
        format!("tile {}", name(block))
    } else {
        format!("the {} {} ({})", noun(shape), name(block), place(block))
    };
    let leg = |(step, Travel { distance, leaves }): (Step, Travel)| {
        let direction = step.direction.name();
        match distance {
            _ if leaves => format!("{direction} and out through its exit"),
            1 => direction.to_owned(),
            cells => format!("{direction} {cells} cells"),
        }
    };
    let legs = Vec::from_iter(game.slides_of(steps).map(leg));
    format!("Slide {subject} {}.", legs.join(", then "))
}

/// A name cannot contain a space, so no name can be mistaken for these phrases.
pub fn mentions_coordinates(sentence: &str) -> bool {
    sentence.contains("(row ") || sentence.contains(", from row ")
}

fn noun(shape: &Shape) -> &'static str {
    let size = shape.size();
    let corners = [0, size.rows - 1].into_iter().flat_map(|row| {
        [0, size.columns - 1].map(|column| shape.contains(slide_model::Cell::new(row, column)))
    });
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
