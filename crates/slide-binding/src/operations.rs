//! Each operation by its name.

use serde::Deserialize;
use serde_json::{Value, json};
use slide_api::{
    CheckOptions, Error, Game, Method, Puzzle, RenderFormat, RenderOptions, Solver, json_line,
    parse, render,
};
use slide_syntax::{printable, truncated};

use crate::failure::Failure;
use crate::options::Options;
use crate::records::{Distance, Report, Solution};

pub struct Imported {
    pub puzzles: Vec<Puzzle>,
    pub text: String,
    /// What was skipped, renamed or assumed.
    pub notes: Vec<String>,
}

pub fn import(text: &str, options: &Options) -> Result<Imported, Failure> {
    let imported = slide_api::import(text, &options.for_import()?)?;
    let notes = imported.skipped.iter().chain(&imported.notes).map(ToString::to_string).collect();
    Ok(Imported { puzzles: parse(&imported.text)?, text: imported.text, notes })
}

/// What is known of a puzzle without a search.
pub fn summary(puzzle: &Puzzle) -> String {
    json_line(&json!({ "name": puzzle.name(), "tags": puzzle.tags(), "metric": puzzle.metric() }))
}

pub fn play(puzzle: &Puzzle, options: &Options) -> Result<Game, Failure> {
    Ok(puzzle.play_in(options.metric()?.unwrap_or(puzzle.metric()))?)
}

pub fn on_puzzle(
    operation: &str,
    puzzle: &Puzzle,
    options: &Options,
    solver: &Solver,
) -> Result<String, Failure> {
    match operation {
        "check" => {
            let stats = options.stats.unwrap_or(false);
            let report = solver
                .check(puzzle, &CheckOptions::default().metric(options.metric()?).states(stats));
            Ok(json_line(&Report::new(report)))
        }
        "solve" => solve(puzzle, options, solver),
        "grade" => Ok(json_line(&solver.grade(puzzle, &options.moves(), &options.for_grade()?)?)),
        "export" => Ok(json_line(&solver.export(puzzle, &options.for_solve()?)?.level)),
        "render" => Ok(json_line(&draw(puzzle, options, solver)?)),
        "analyze" => Ok(json_line(&solver.analyze(puzzle, &options.for_analyze()?)?)),
        "describe" => {
            Ok(json_line(&puzzle.describe_in(options.metric()?.unwrap_or(puzzle.metric()))?))
        }
        _ => unreachable!("the libraries call no other operation"),
    }
}

fn solve(puzzle: &Puzzle, options: &Options, solver: &Solver) -> Result<String, Failure> {
    let solved = solver.solve(puzzle, &options.for_solve()?)?;
    let metric = options.metric()?.unwrap_or(puzzle.metric());
    Ok(json_line(&Solution::new(&solved, metric, options.method()?.unwrap_or(Method::Optimal))))
}

fn draw(puzzle: &Puzzle, options: &Options, solver: &Solver) -> Result<String, Failure> {
    use RenderFormat::{Boards, Html, Markdown, Moves, Picture, Sheet, Text};
    const FORMATS: [(&str, RenderFormat); 8] = [
        ("picture", Picture),
        ("animation", Picture),
        ("svg", Sheet),
        ("html", Html),
        ("markdown", Markdown),
        ("text", Text),
        ("boards", Boards),
        ("moves", Moves),
    ];
    let name = options.format.as_deref().unwrap_or("picture");
    let Some(&(_, format)) = FORMATS.iter().find(|(known, _)| *known == name) else {
        let known = FORMATS.map(|(name, _)| name).join(", ");
        return Err(Failure::wrong_option(format!(
            "`{name}` is no format; choose from {known}, png"
        )));
    };
    let listing = match name {
        "picture" => puzzle.listing()?,
        _ => solver.solve(puzzle, &options.for_solve()?)?.into_listing(),
    };
    Ok(render([listing], &RenderOptions::new(format).every(options.every()?))?)
}

/// Makes all of the moves, or none. Each is text or an exported slide.
fn make_moves(game: &mut Game, moves: &Value) -> Result<(), Error> {
    /// A slide is known by where it ends, since stored levels may have no `notation`.
    #[derive(Deserialize)]
    struct Slide {
        block: String,
        direction: String,
        distance: u16,
        #[serde(default)]
        leaves: bool,
    }

    match moves {
        Value::String(text) => game.make_move(text),
        Value::Array(list) if list.len() == 1 => make_moves(game, &list[0]),
        Value::Array(list) if !list.is_empty() => {
            let mut trial = game.clone();
            list.iter().try_for_each(|it| make_moves(&mut trial, it)).map(|()| *game = trial)
        }
        other => {
            let illegal = |why: &str| {
                Error::IllegalMove(
                    printable(&format!("{} {why}", truncated(&other.to_string()))).into_owned(),
                )
            };
            let Slide { block, direction, distance, leaves } =
                Slide::deserialize(other).map_err(|_| illegal("is neither a move nor a slide"))?;
            let notation = game.notation_of_slide(&block, &direction, distance, leaves);
            game.make_move(&notation.ok_or_else(|| illegal("is not a legal slide here"))?)
        }
    }
}

pub fn on_game(
    operation: &str,
    game: &mut Game,
    options: &Options,
    solver: &Solver,
) -> Result<String, Failure> {
    let result = match operation {
        "move" => make_moves(game, options.moves.as_ref().unwrap_or(&Value::Null))
            .map(|()| json!(null))?,
        "undo" => json!(game.undo()),
        "redo" => json!(game.redo()),
        "restart" => {
            game.restart();
            json!(null)
        }
        "board" => json!(game.board().rows()),
        "is_solved" => json!(game.is_solved()),
        "moves" => json!(game.moves()),
        "legal_moves" => json!(game.legal_moves()),
        "hint" => json!(game.hint(solver)),
        "best_moves" => json!(game.best_moves(solver)),
        "position" => json!(game.to_puzzle()?.text()),
        "render" => json!(match options.format.as_deref() {
            None | Some("svg") => game.svg(),
            Some("text") => game.diagram(),
            Some(name) =>
                return Err(Failure::wrong_option(format!(
                    "`{name}` is no format of a position; choose from svg, png, text"
                ))),
        }),
        "distance" => json!(Distance::from(game.moves_left(solver))),
        _ => unreachable!("the libraries call no other operation"),
    };
    Ok(json_line(&result))
}
