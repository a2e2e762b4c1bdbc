//! The records of `--format json`, one to a line. Their fields are a stable interface.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Map, Value, json};
use slide_check::{ChosenRoute, Count, Diagnostic, Entry, Report, describe, write};
use slide_model::{BlockId, Game, Method, Metric, Puzzle, Route, Statistic};
use slide_render::level;
use slide_solver::graph::{ConfigurationCount, GraphScope};
use slide_syntax::Span;

use super::analysis::View;
use super::comparison::{Ratio, Row};
use super::lines::position;
use crate::files::SourceFile;

pub fn diagnostic(file: &SourceFile, entry: Option<&Entry>, diagnostic: &Diagnostic) -> String {
    let fixes = diagnostic.fixes.iter().map(|fix| {
        let edits =
            fix.edits.iter().map(|edit| placed(json!({ "text": edit.text }), file, edit.span));
        json!({ "title": fix.title, "edits": edits.collect::<Value>() })
    });
    let record = json!({
        "type": "diagnostic",
        "path": file.name,
        "puzzle": entry.map(|entry| &entry.name),
        "severity": diagnostic.code.severity().name(),
        "code": diagnostic.code.name(),
        "message": diagnostic.message,
        "help": diagnostic.help,
    });
    let mut record = placed(record, file, diagnostic.span());
    record["note"] = json!(diagnostic.note);
    record["fixes"] = fixes.collect();
    line(&record)
}

/// The proved optima, and the bounds on the rest.
fn counts(report: &Report) -> (Map<String, Value>, Map<String, Value>) {
    let (mut moves, mut bounds) = (Map::new(), Map::new());
    for (metric, count) in &report.counts {
        match count {
            Count::Optimal(length) => moves.insert(metric.to_string(), json!(length)),
            Count::Within(known) => {
                bounds.insert(metric.to_string(), json!([known.lower, known.upper]))
            }
        };
    }
    (moves, bounds)
}

pub fn puzzle(file: &SourceFile, entry: &Entry, report: &Report) -> String {
    let (moves, bounds) = counts(report);
    let mut record = json!({
        "type": "puzzle",
        "path": file.name,
        "name": entry.name,
        "line": position(file, entry.span.start).0,
        "tags": entry.about.tags,
        "verdict": report.verdict.name(),
        "moves": moves,
        "bounds": bounds,
    });
    for (statistic, value) in &report.statistics {
        record[statistic.name()] = match statistic {
            Statistic::States | Statistic::Configurations => json!(value.to_string()),
            Statistic::Components | Statistic::Diameter(_) => json!(u64::try_from(value).ok()),
        };
    }
    if let Some(puzzle) = &entry.puzzle {
        record["rows"] = json!(puzzle.board().size().rows);
        record["columns"] = json!(puzzle.board().size().columns);
        record["blocks"] = json!(puzzle.blocks().len());
    }
    let about = &entry.about;
    let classes = entry.puzzle.as_ref().map(describe::classes);
    for (field, text) in [
        ("classes", &classes),
        ("author", &about.author),
        ("source", &about.source),
        ("note", &about.note),
    ] {
        if let Some(text) = text {
            record[field] = json!(text);
        }
    }
    line(&record)
}

/// An object with one more field, which is too large to hold as a `Value`.
#[derive(Serialize)]
struct Joined<T> {
    #[serde(flatten)]
    fields: Value,
    #[serde(flatten)]
    last: BTreeMap<&'static str, T>,
}

fn joined<T>(fields: Value, name: &'static str, last: T) -> Joined<T> {
    Joined { fields, last: [(name, last)].into() }
}

pub fn level(
    file: &SourceFile,
    entry: &Entry,
    puzzle: &Puzzle,
    report: &Report,
    metric: Metric,
    choice: Option<ChosenRoute>,
) -> Result<String, &'static str> {
    let ((moves, bounds), about) = (counts(report), &entry.about);
    let heading = json!({
        "type": "level",
        "path": file.name,
        "name": entry.name,
        "author": about.author,
        "source": about.source,
        "note": about.note,
        "tags": about.tags,
    });
    let answers = json!({
        "verdict": report.verdict.name(),
        "metric": metric.name(),
        "moves": moves,
        "bounds": bounds,
    });
    let solution = choice.map(|choice| {
        let about = json!({
            "method": choice.method_name(),
            "optimal": choice.is_optimal,
            "length": choice.route.length(metric),
        });
        joined(about, "slides", level::slides(puzzle, choice.route, metric))
    });
    let fields =
        [heading, level::level(puzzle)?, answers].into_iter().flat_map(|part| match part {
            Value::Object(fields) => fields,
            _ => Map::new(),
        });
    Ok(line(&joined(Value::Object(fields.collect()), "solution", solution)))
}

pub fn solution(
    file: &SourceFile,
    entry: &Entry,
    puzzle: &Puzzle,
    metric: Metric,
    choice: ChosenRoute,
) -> String {
    let route = choice.route;
    let moves = write::moves(puzzle, route, metric);
    let mut record = json!({
        "type": "solution",
        "path": file.name,
        "name": entry.name,
        "metric": metric.name(),
        "method": choice.method_name(),
        "optimal": choice.is_optimal,
        "length": moves.len(),
        "moves": moves,
    });
    if matches!(choice.method, Some(Method::Layers | Method::Fringe)) {
        record["stages"] = stages(puzzle, route, metric);
    }
    line(&record)
}

fn stages(puzzle: &Puzzle, route: &Route, metric: Metric) -> Value {
    let names = |tiles: &[BlockId]| -> Value {
        tiles.iter().map(|&tile| puzzle.blocks()[tile].unique_name()).collect()
    };
    let each = route.staged_moves(metric).map(|(stage, moves)| {
        json!({
            "name": describe::stage(puzzle, stage),
            "start": moves.start,
            "length": moves.len(),
            "tiles": names(&stage.tiles),
            "locks": names(stage.locks()),
        })
    });
    each.collect()
}

pub fn analysis(file: &SourceFile, view: &View) -> String {
    let View { entry, puzzle, metric, scope, analysis, .. } = view;
    let mut record = json!({
        "type": "analysis",
        "path": file.name,
        "name": entry.name,
        "metric": metric.name(),
        "reachable": *scope == GraphScope::Reachable,
        "complete": analysis.limit.is_none(),
    });
    if let Some(ConfigurationCount::Exactly(count)) = &analysis.configurations {
        record["configurations"] = json!(count.to_string());
    }
    if let Some(count) = analysis.components.as_ref().and_then(|count| u64::try_from(count).ok()) {
        record["components"] = json!(count);
    }
    if let Some(sizes) = &analysis.component_sizes {
        record["component_sizes"] = json!(sizes);
    }
    if let Some(extremes) = &analysis.extremes {
        let pairs =
            view.pairs().into_iter().map(|pair| json!(pair.map(|end| write::one_line(&end))));
        record["diameter"] = json!(extremes.diameter);
        record["extremal_pairs"] = pairs.collect();
        record["more_extremal_pairs"] = json!(extremes.has_more_pairs);
    }
    if let Some(states) = &analysis.states {
        record["states"] = json!(states.to_string());
    }
    if let Some(goal_distances) = analysis.goal_distances.as_ref().filter(|_| entry.has_target()) {
        record["target"] = json!(goal_distances.as_ref().map(|goal_distances| {
            let hardest =
                write::board_cells(&Game::at(puzzle, goal_distances.hardest_start.clone()));
            json!({
                "moves": goal_distances.optimum,
                "optimal_solutions": goal_distances.optimal_solutions.to_string(),
                "distances": goal_distances.layers,
                "hardest_start": write::one_line(&hardest),
                "hardest_moves": goal_distances.hardest_optimum,
            })
        }));
    }
    line(&record)
}

pub fn comparison(metric: Metric, row: &Row) -> String {
    let ratio = |ratio: Ratio| json!({ "ratio": ratio.value, "puzzles": ratio.puzzles });
    line(&json!({
        "type": "comparison",
        "metric": metric.name(),
        "method": row.method.name(),
        "puzzles": row.puzzles,
        "average": row.average,
        "fewest": row.fewest,
        "most": row.most,
        "to_quick": row.to_quick.map(ratio),
        "to_optimal": row.to_optimal.map(ratio),
    }))
}

fn placed(mut record: Value, file: &SourceFile, span: Span) -> Value {
    for (prefix, offset) in [("", span.start), ("end_", span.end)] {
        let (line, column) = position(file, offset);
        record[format!("{prefix}line")] = json!(line);
        record[format!("{prefix}column")] = json!(column);
    }
    record
}

/// JSON lets some characters through that a terminal would obey, so those are escaped too.
pub fn line(record: &impl Serialize) -> String {
    let plain = serde_json::to_string(record).expect("every key of a record is a string");
    let mut line = String::with_capacity(plain.len() + 1);
    for character in plain.chars() {
        match slide_syntax::is_control(character) {
            true => line += &format!("\\u{:04x}", character as u32),
            false => line.push(character),
        }
    }
    line + "\n"
}
