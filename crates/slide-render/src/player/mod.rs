//! What the player is given, on a page or in an editor. The scripts beside this file are the player.

use std::fmt::Write;

use serde_json::{Value, json};
use slide_model::{Direction, Puzzle, Step};

use crate::escape::escaped;
use crate::listing::Solution;
use crate::scene::Scene;
use crate::svg::units::translation;
use crate::words;

/// More moves than this would not be read, and would make up most of the page.
pub(crate) const MAX_MOVES_IN_WORDS: usize = 20_000;

/// Encodes a step for the player: four times its block, plus its direction.
fn number_of(step: Step) -> usize {
    4 * step.block + step.direction as usize
}

/// Decodes a step from the player. `None` if the puzzle has no such block.
pub fn step_of(puzzle: &Puzzle, number: usize) -> Option<Step> {
    (number / 4 < puzzle.blocks().len())
        .then(|| Step { block: number / 4, direction: Direction::ALL[number % 4] })
}

/// HTML for the board, whose blocks the player moves, and for the diagrams of the target and
/// the legend.
pub fn boards(scene: &Scene) -> String {
    let ([width, height], border) = (scene.svg_size(), scene.svg_border());
    let open = |class: &str| {
        format!(
            r#"<svg class="{class}" viewBox="-{border} -{border} {width} {height}" width="{width}" height="{height}">{}"#,
            scene.svg_background()
        )
    };
    let mut html = format!("<div class=\"boards\">{}{}", open("board"), scene.svg_target_overlay());
    for (block, &corner) in scene.puzzle.start().iter().enumerate() {
        let _ = write!(
            html,
            r#"<g class="block" {}>{}</g>"#,
            translation(corner),
            scene.svg_block(block, &["shade", "ring"])
        );
    }
    html += r#"</svg><div class="targets">"#;
    for (caption, target) in scene.captioned_targets() {
        let _ = write!(
            html,
            "<figure><figcaption>{}</figcaption>{}",
            escaped(&caption),
            open("target")
        );
        for &(block, corner) in &target.blocks {
            let _ = write!(html, "<g {}>{}</g>", translation(corner), scene.svg_block(block, &[]));
        }
        let _ = write!(html, "{}</svg></figure>", scene.svg_conditions(target));
    }
    html += "</div></div>";
    html.extend(
        scene.legend().iter().map(|it| format!(r#"<p class="legend">{}</p>"#, escaped(it))),
    );
    html
}

/// The solution as JSON for the player. Its route must begin at the puzzle's start.
pub fn plan(puzzle: &Puzzle, solution: &Solution) -> Value {
    let Solution { route, metric, .. } = solution;
    let moves =
        route.moves(*metric).map(|steps| Value::from_iter(steps.iter().copied().map(number_of)));
    let stages = route.staged_moves(*metric).zip(&solution.stage_names).map(|((stage, moves), name)| {
        json!({ "name": name, "start": moves.start, "end": moves.end, "tiles": stage.tiles, "locks": stage.locks() })
    });
    json!({
        "optimal": solution.is_optimal,
        "moves": Value::from_iter(moves),
        "words": Value::from_iter(words::of_route(puzzle, route, *metric).take(MAX_MOVES_IN_WORDS)),
        "stages": Value::from_iter(stages),
    })
}
