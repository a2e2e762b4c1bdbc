//! Moves in words, for someone who holds the real puzzle. Its pieces may carry no names, so each is
//! also described by its shape and its place.

use slide_model::{
    BlockId, Game, Metric, Puzzle, Route, Shape, Shift, Slide, Step, is_numbered_tile,
};

/// A sentence for each move.
pub fn of_route(puzzle: &Puzzle, route: &Route, metric: Metric) -> impl Iterator<Item = String> {
    route.moves(metric).scan(Game::new(puzzle), |game, steps| {
        game.play_move(steps).ok().map(|slides| of_slides(game.puzzle(), &slides))
    })
}

/// The game is as it stands before the move, which must be legal.
pub fn of_move(game: &Game, steps: &[Step]) -> String {
    of_slides(game.puzzle(), &game.clone().play_move(steps).expect("the move is legal"))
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
    } else {
        format!("the {} {} ({})", noun(shape), name(block), place(first))
    };
    let leg = |&Slide { shift: Shift { direction, distance, leaves, .. }, .. }: &Slide| {
        let direction = direction.name();
        match distance {
            _ if leaves => format!("{direction} and out through its exit"),
            1 => direction.to_owned(),
            cells => format!("{direction} {cells} cells"),
        }
    };
    let legs = Vec::from_iter(slides.iter().map(leg));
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
