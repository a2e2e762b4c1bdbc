//! Each operation by its name. A result is its JSON record, with the fields that the command line
//! gives by other means.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use slide_syntax::{printable, truncated};

use super::failure::Failure;
use super::options::Options;
use crate::check::CheckOptions;
use crate::diagnostic::Diagnostic;
use crate::document::parse;
use crate::enums::Verdict;
use crate::error::Error;
use crate::game::{Game, MovesLeft};
use crate::puzzle::Puzzle;
use crate::record::json_line;
use crate::render::{RenderFormat, RenderOptions, render};
use crate::report::Report;
use crate::solver::Solver;

pub struct Imported {
    pub puzzles: Vec<Puzzle>,
    pub text: String,
    /// What was skipped, renamed or assumed.
    pub notes: Vec<String>,
}

pub fn import(text: &str, options: &Options) -> Result<Imported, Failure> {
    let imported = crate::import::import(text, &options.for_import()?)?;
    let notes = imported.notes.iter().map(ToString::to_string).collect();
    Ok(Imported { puzzles: parse(&imported.text)?, text: imported.text, notes })
}

/// What is known of a puzzle without a search.
pub fn summary(puzzle: &Puzzle) -> String {
    json_line(&json!({ "tags": puzzle.tags(), "metric": puzzle.metric() }))
}

pub fn play(puzzle: &Puzzle, options: &Options) -> Result<Game, Failure> {
    Ok(puzzle.play_in(options.metric()?.unwrap_or(puzzle.metric()))?)
}

/// A record, with what its report says beside it.
#[derive(Serialize)]
struct WithReport<'a, T> {
    #[serde(flatten)]
    record: T,
    reason: Option<&'a str>,
    complete: bool,
    diagnostics: &'a [Diagnostic],
}

fn with_report(record: impl Serialize, report: &Report) -> String {
    let Report { reason, complete, diagnostics, .. } = report;
    json_line(&WithReport { record, reason: reason.as_deref(), complete: *complete, diagnostics })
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
            Ok(with_report(&report, &report))
        }
        "solve" => solve(puzzle, options, solver),
        "grade" => Ok(json_line(&solver.grade(puzzle, &options.moves(), &options.for_grade()?)?)),
        "export" => Ok(json_line(&solver.export(puzzle, &options.for_solve()?)?.level)),
        "render" => Ok(json_line(&draw(puzzle, options, solver)?)),
        _ => unreachable!("the libraries call no other operation"),
    }
}

fn solve(puzzle: &Puzzle, options: &Options, solver: &Solver) -> Result<String, Failure> {
    #[derive(Serialize)]
    struct WithVerdict<T> {
        #[serde(flatten)]
        record: T,
        verdict: Verdict,
    }

    let options = options.for_solve()?;
    let solved = solver.solve(puzzle, &options)?;
    let (report, verdict) = (&solved.report, solved.report.verdict);
    Ok(match &solved.solution {
        Some(record) => with_report(WithVerdict { record, verdict }, report),
        None => {
            let record = json!({
                "type": "solution", "path": puzzle.path(), "name": puzzle.name(),
                "metric": options.metric.unwrap_or(puzzle.metric()), "method": options.method,
                "optimal": false, "length": null, "moves": null,
            });
            with_report(WithVerdict { record, verdict }, report)
        }
    })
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
        return Err(Failure::unsupported(format!("`{name}` is no format; choose from {known}")));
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
        "distance" => {
            let (verdict, lower, upper) = match game.moves_left(solver) {
                MovesLeft::Exactly(moves) => (Verdict::Solvable, Some(moves), Some(moves)),
                MovesLeft::Within(it) if it.upper.is_some() => {
                    (Verdict::Solvable, Some(it.lower), it.upper)
                }
                MovesLeft::Within(it) => (Verdict::Undecided, Some(it.lower), None),
                MovesLeft::Unsolvable => (Verdict::Unsolvable, None, None),
                MovesLeft::NoTarget => (Verdict::NoTarget, None, None),
            };
            json!({ "verdict": verdict, "lower": lower, "upper": upper })
        }
        _ => unreachable!("the libraries call no other operation"),
    };
    Ok(json_line(&result))
}
