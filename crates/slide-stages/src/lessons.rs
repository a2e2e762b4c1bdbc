//! What each stage of `layers` and `fringe` is for.

use slide_model::{Cell, Game, Lesson, Puzzle, Route, Stage, StageKind};

/// One for each stage of the route.
pub fn lessons(puzzle: &Puzzle, route: &Route) -> Vec<Lesson> {
    let (mut game, mut lessons) = (Game::new(puzzle), Vec::<Lesson>::new());
    let mut line_start = 0;
    for stage in &route.stages {
        game.play_all(&route.steps[stage.steps.clone()]).expect("the route is legal");
        let cells = Vec::from_iter(stage.tiles.iter().map(|&tile| game.position()[tile]));
        let marked = match stage.kind {
            StageKind::ParkFirst => &cells[..1],
            StageKind::ClearCorner | StageKind::Free | StageKind::ParkSecond(_) => &cells[1..],
            _ => &cells,
        };
        lessons.push(Lesson {
            line: "the target".to_owned(),
            why: why(puzzle, stage),
            cells: marked.to_vec(),
        });
        // A line ends with the one stage that locks several tiles.
        if stage.locks().len() > 1 {
            let line = line_through(&cells);
            lessons[line_start..].iter_mut().for_each(|lesson| lesson.line.clone_from(&line));
            line_start = lessons.len();
        }
    }
    lessons
}

fn line_through(cells: &[Cell]) -> String {
    match cells {
        [first, second] if first.row == second.row => format!("row {}", first.row + 1),
        [first, _] => format!("column {}", first.column + 1),
        _ => "the last 2×2".to_owned(),
    }
}

fn why(puzzle: &Puzzle, stage: &Stage) -> String {
    let [first, last] = [stage.tiles.first(), stage.tiles.last()]
        .map(|it| it.map_or("", |&tile| &puzzle.blocks()[tile].name));
    match stage.kind {
        StageKind::Keep => "What is home already stays there.".to_owned(),
        StageKind::Place => format!(
            "{first} goes straight home. For each step, bring the gap round in front of it, and leave the finished tiles alone."
        ),
        StageKind::ClearCorner => {
            format!(
                "{last} is home too soon, and would shut {first} out. It leaves the corner, so that the two can go in together."
            )
        }
        StageKind::ParkFirst => {
            format!("{first} is parked in {last}'s home, so that both can slide in together.")
        }
        StageKind::Free => {
            format!(
                "{last} is stuck in the dead end beside {first}. The gap goes round both to get it out, and {first} comes back."
            )
        }
        StageKind::ParkSecond(_) => format!(
            "{last} waits right behind {first}, ready to follow it in. Leave {first} where it is."
        ),
        StageKind::SlideHome => format!(
            "The gap goes to {first}'s home. Then {first} slides in, and {last} follows into the corner."
        ),
        StageKind::Turn => {
            "The last three tiles can only circle, so send them round until they are home."
                .to_owned()
        }
        StageKind::Finish => "The target leaves some tiles out, so it is met early.".to_owned(),
    }
}
