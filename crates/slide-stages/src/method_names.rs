//! The names of the stages of `layers` and `fringe`.

use slide_model::{Direction, Puzzle, Stage, StageKind};

/// "park 3 in the corner".
pub fn stage_name(puzzle: &Puzzle, stage: &Stage) -> String {
    let names: Vec<String> =
        stage.tiles.iter().map(|&tile| puzzle.blocks()[tile].unique_name()).collect();
    stage_words(stage.kind, &names)
}

fn stage_words(kind: StageKind, names: &[impl AsRef<str>]) -> String {
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    let Some((&last, others)) = names.split_last() else { return String::new() };
    let first = names[0];
    match kind {
        StageKind::Keep if others.is_empty() => format!("leave {last} in place"),
        StageKind::Keep => format!("leave {} and {last} in place", others.join(", ")),
        StageKind::Place => format!("place {first}"),
        StageKind::ClearCorner => format!("take {last} out of the corner"),
        StageKind::ParkFirst => format!("park {first} in the corner"),
        StageKind::Free => format!("free {last}"),
        StageKind::ParkSecond(Direction::Up) => format!("park {last} above {first}"),
        StageKind::ParkSecond(Direction::Down) => format!("park {last} below {first}"),
        StageKind::ParkSecond(side) => format!("park {last} {} of {first}", side.name()),
        StageKind::SlideHome => format!("slide {first} and {last} home"),
        StageKind::Turn => "turn the last 2×2".to_owned(),
        StageKind::Finish => "reach the target".to_owned(),
    }
}

/// Whether the text describes a stage that has moves, whatever its tiles are called.
pub fn is_stage(text: &str) -> bool {
    const ANY: &str = "?";
    let kinds = [
        StageKind::Place,
        StageKind::ClearCorner,
        StageKind::ParkFirst,
        StageKind::Free,
        StageKind::SlideHome,
        StageKind::Turn,
        StageKind::Finish,
    ];
    kinds.into_iter().chain(Direction::ALL.map(StageKind::ParkSecond)).any(|kind| {
        let pattern = stage_words(kind, &[ANY, ANY]);
        let (expected, found) = (pattern.split(' '), text.split(' '));
        expected.clone().count() == found.clone().count()
            && expected.zip(found).all(|(expected, found)| expected == ANY || expected == found)
    })
}
