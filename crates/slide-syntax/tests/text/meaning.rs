//! What a text says, without its layout, in a form that can be compared.

use slide_syntax::tree::{Move, Names, Path, Place, StatementKind, TargetForm, Value, Wait};
use slide_syntax::{GridLiteral, Span, parse};

pub fn comments(text: &str) -> Vec<&str> {
    parse(text).comments.into_iter().map(|span| text[span].trim_end()).collect()
}

pub fn statements(text: &str) -> Vec<String> {
    let each = parse(text).statements.into_iter();
    each.map(|found| format!("{:?} {:?}", found.keyword.value, parts(text, &found.kind))).collect()
}

fn parts(text: &str, kind: &StatementKind) -> Vec<String> {
    let word = |span: Span| text[span].to_owned();
    let runs = |path: Path| path.runs(text).map(|run| run.value).collect::<Vec<_>>();
    let range = |value: Value| match value {
        Value::Exactly(number) => word(number),
        Value::Range { min, max } => format!("{:?}", [min, max].map(|end| end.map(word))),
    };
    let names = |names: &Names| parts(text, &StatementKind::Rule(names.clone())).join(" ");
    let wait = |wait: &Wait| match wait {
        Wait::Any(count) => format!("any: {}", word(*count)),
        Wait::Parity(parity) => format!("parity: {parity}"),
        Wait::Blocks(keys) => format!("keys: {}", names(keys)),
    };
    match kind {
        StatementKind::Text(string) => vec![string.value.clone()],
        StatementKind::Words(list) | StatementKind::Rule(Names::List(list)) => {
            list.iter().copied().map(word).collect()
        }
        StatementKind::Rule(Names::All(_)) | StatementKind::Target(TargetForm::Ordered(_)) => {
            Vec::new()
        }
        StatementKind::Fence(items) => (items.iter())
            .flat_map(|it| [it.side.to_string(), range(it.rows.value), range(it.columns.value)])
            .collect(),
        StatementKind::Confine(region) => vec![names(&region.names), cells(text, &region.grid)],
        StatementKind::Exit(exit) => {
            vec![
                names(&exit.names),
                format!("{} {:?}", exit.edge, exit.range.map(|it| range(it.value))),
                format!("{:?}", exit.line.map(|(unit, number)| (unit.value, word(number)))),
                format!("{:?}", exit.when.as_ref().map(wait)),
            ]
        }
        StatementKind::Colour(colouring) => {
            vec![word(colouring.colour).to_lowercase(), names(&colouring.names)]
        }
        StatementKind::Lock(lock) => vec![names(&lock.names), wait(&lock.until)],
        &StatementKind::Hide { inner, outer } => vec![word(inner), word(outer)],
        StatementKind::Ground(ground) => {
            let ranges = ground.areas.iter().flatten().map(|it| range(it.value));
            ground.names.iter().map(names).chain(ranges).collect()
        }
        StatementKind::Push(push) => {
            [names(&push.names)].into_iter().chain(push.limit.map(word)).collect()
        }
        StatementKind::BoardRule(lines) => vec![format!("{lines:?}")],
        StatementKind::Board(grid) => vec![cells(text, grid)],
        StatementKind::Target(TargetForm::Grid { anywhere, grid }) => {
            vec![anywhere.to_string(), cells(text, grid)]
        }
        StatementKind::Target(TargetForm::Conditions(conditions)) => (conditions.iter())
            .flat_map(|condition| match condition.place.value {
                Place::Cell { row, column } => [condition.name, row, column].map(word).to_vec(),
                Place::Edge(edge) => vec![word(condition.name), edge.to_string()],
                Place::Out => vec![word(condition.name), "out".to_owned()],
                Place::AllOut => vec!["all out".to_owned()],
            })
            .collect(),
        StatementKind::Moves(metrics) => metrics.iter().map(|m| m.value.to_string()).collect(),
        StatementKind::Expect(items) => (items.iter())
            .map(|item| {
                let ends = item.value.map(|value| range(value.value));
                format!("{:?} {ends:?}", item.subject.map(|subject| subject.value))
            })
            .collect(),
        StatementKind::Solution(solution) => {
            let header = [solution.metric, solution.method].map(|word| word.map(|word| word.value));
            let moves = solution.moves.iter().map(|written| match written.value {
                Move::Block { name, ordinal, path } => {
                    format!("{} {:?} {:?}", word(name), ordinal.map(word), runs(path))
                }
                Move::Tiles(path) => format!("{:?}", runs(path)),
                Move::Number | Move::Broken => word(written.span),
            });
            std::iter::once(format!("{header:?}")).chain(moves).collect()
        }
        StatementKind::Broken => vec!["broken".to_owned()],
    }
}

fn cells(text: &str, grid: &GridLiteral) -> String {
    let rows = grid.rows.iter().map(|row| row.words.iter().map(|&word| &text[word]).collect());
    format!("{} {:?}", grid.looks_compact(), rows.collect::<Vec<Vec<&str>>>())
}
