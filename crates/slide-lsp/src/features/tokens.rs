//! Semantic tokens. Each block has a colour, and no two that touch have the same.

use std::borrow::Cow;
use std::collections::HashMap;

use slide_check::{Role, Word};
use slide_render::{COLOURS, block_colours};
use slide_syntax::{Span, normalized};
use tower_lsp::lsp_types::{SemanticToken, SemanticTokenType, SemanticTokensLegend};

use crate::snapshot::Snapshot;

const KINDS: [&str; 8] =
    ["comment", "keyword", "string", "number", "operator", "wall", "gap", "gate"];
const COMMENT: usize = 0;

pub fn legend() -> SemanticTokensLegend {
    let blocks = (0..COLOURS).map(|colour| SemanticTokenType::from(format!("block{colour}")));
    let token_types = KINDS.into_iter().map(SemanticTokenType::new).chain(blocks).collect();
    SemanticTokensLegend { token_types, token_modifiers: Vec::new() }
}

pub fn semantic_tokens(snapshot: &Snapshot, within: Span) -> Vec<SemanticToken> {
    let document = &snapshot.document;
    let mut marks: Vec<(Span, usize)> =
        document.tree().comments.iter().map(|&span| (span, COMMENT)).collect();
    let last = document.puzzle_at(within.end);
    let first = document.puzzle_at(within.start);
    for puzzle in [None]
        .into_iter()
        .chain(snapshot.puzzles().map(Some))
        .filter(|puzzle| (first..=last).contains(puzzle))
    {
        let reading = document.reading(puzzle);
        let colours = colours(snapshot.text(), &reading.grids());
        marks.extend(reading.words().into_iter().map(|Word { span, role }| {
            let name = &snapshot.text()[span];
            let kind = match role {
                Role::Keyword => 1,
                Role::Text => 2,
                Role::Number => 3,
                Role::Directions => 4,
                Role::Wall => 5,
                Role::Gap => 6,
                Role::Gate => 7,
                Role::Block => {
                    KINDS.len()
                        + colours
                            .get(&normalized(name))
                            .copied()
                            .unwrap_or(slide_render::default_colour(name))
                }
            };
            (span, kind)
        }));
    }
    marks.retain(|(span, _)| within.start <= span.end && span.start <= within.end);
    marks.sort_unstable();
    encode(snapshot, &marks)
}

fn colours<'a>(text: &'a str, grids: &[Vec<Vec<Word>>]) -> HashMap<Cow<'a, str>, usize> {
    let mut ids: HashMap<Cow<str>, usize> = HashMap::new();
    let mut usual = Vec::new();
    let mut id = |word: &Word| {
        let new = |name: &Cow<str>| {
            usual.push(slide_render::default_colour(name));
            usual.len() - 1
        };
        (word.role == Role::Block)
            .then(|| *ids.entry(normalized(&text[word.span])).or_insert_with_key(new))
    };
    let pictures: Vec<Vec<Vec<Option<usize>>>> = grids
        .iter()
        .map(|rows| rows.iter().map(|row| row.iter().map(&mut id).collect()).collect())
        .collect();
    let colours = block_colours(&pictures, &usual);
    ids.values_mut().for_each(|id| *id = colours[*id]);
    ids
}

/// Each token is placed from the one before, which also keeps a very long line from being
/// measured again and again.
fn encode(snapshot: &Snapshot, marks: &[(Span, usize)]) -> Vec<SemanticToken> {
    let lines = snapshot.document.lines();
    let (mut last_line, mut last_start) = (0, 0);
    let token = |&(span, kind): &(Span, usize)| {
        let line = lines.line_of(span.start);
        let from =
            if line == last_line { last_start } else { lines.line(snapshot.text(), line).start };
        let delta_line = line - last_line;
        (last_line, last_start) = (line, span.start);
        let (delta_start, length) =
            (snapshot.width(Span::new(from, span.start)), snapshot.width(span));
        SemanticToken {
            delta_line,
            delta_start,
            length,
            token_type: kind as u32,
            token_modifiers_bitset: 0,
        }
    };
    marks.iter().map(token).collect()
}
