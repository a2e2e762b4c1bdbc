//! Semantic tokens. Each block has a colour: the nearest to its own, or else one that no neighbour has.

use std::borrow::Cow;
use std::collections::HashMap;

use slide_check::{Role, Word};
use slide_model::Colour;
use slide_render::{Paint, block_colours, default_colour};
use slide_syntax::{Span, normalized};

use crate::snapshot::Snapshot;

pub const BLOCK_COLOURS: usize = slide_render::COLOURS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SemanticToken {
    pub span: Span,
    pub kind: TokenKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TokenKind {
    Comment,
    Keyword,
    String,
    Number,
    Directions,
    Wall,
    Gap,
    Gate,
    /// The colour is below [`BLOCK_COLOURS`].
    Block {
        colour: usize,
    },
}

/// The hue of each kind of block token. Editors have their own shades of these, to suit their themes.
pub fn block_hues() -> [Colour; BLOCK_COLOURS] {
    let words = ["blue", "orange", "green", "pink", "yellow", "purple", "red", "cyan"];
    words.map(|word| Colour::from_name(word).expect("each is a colour"))
}

fn nearest_hue(colour: Colour) -> usize {
    let differences = block_hues().map(|hue| Paint::Own(hue).difference(Paint::Own(colour)));
    (0..BLOCK_COLOURS).min_by_key(|&hue| differences[hue]).unwrap_or(0)
}

/// The tokens that touch the span, in the order of the text.
pub fn semantic_tokens(snapshot: &Snapshot, within: Span) -> Vec<SemanticToken> {
    let (document, text) = (&snapshot.document, snapshot.text());
    let comment = |&span: &Span| SemanticToken { span, kind: TokenKind::Comment };
    let mut tokens: Vec<SemanticToken> = document.tree().comments.iter().map(comment).collect();
    let visible = document.puzzle_at(within.start)..=document.puzzle_at(within.end);
    let scopes = [None].into_iter().chain(snapshot.puzzles().map(Some));
    for scope in scopes.filter(|scope| visible.contains(scope)) {
        let classifier = document.reading(scope);
        let mut colours = colours_by_name(text, &classifier.grids());
        let coloured = scope
            .filter(|_| !classifier.colours().is_empty())
            .and_then(|it| document.entry(it).puzzle);
        let is_taken = |hue: &usize| classifier.colours().iter().any(|&it| nearest_hue(it) == *hue);
        let spare = (0..BLOCK_COLOURS).rfind(|hue| !is_taken(hue)).unwrap_or(0);
        for block in coloured.iter().flat_map(|puzzle| puzzle.blocks()) {
            colours.insert(block.name.clone().into(), block.colour.map_or(spare, nearest_hue));
        }
        tokens.extend(classifier.words().into_iter().map(|Word { span, role }| {
            let kind = match role {
                Role::Keyword => TokenKind::Keyword,
                Role::Colour => TokenKind::Block {
                    colour: Colour::from_name(&text[span]).map_or(0, nearest_hue),
                },
                Role::Text => TokenKind::String,
                Role::Number => TokenKind::Number,
                Role::Directions => TokenKind::Directions,
                Role::Wall => TokenKind::Wall,
                Role::Gap => TokenKind::Gap,
                Role::Gate => TokenKind::Gate,
                Role::Block => {
                    let name = &text[span];
                    let colour = colours.get(&normalized(name)).copied();
                    TokenKind::Block { colour: colour.unwrap_or_else(|| default_colour(name)) }
                }
            };
            SemanticToken { span, kind }
        }));
    }
    tokens.retain(|token| within.start <= token.span.end && token.span.start <= within.end);
    tokens.sort_unstable();
    tokens
}

fn colours_by_name<'a>(text: &'a str, grids: &[Vec<Vec<Word>>]) -> HashMap<Cow<'a, str>, usize> {
    let mut ids: HashMap<Cow<str>, usize> = HashMap::new();
    let mut default_colours = Vec::new();
    let mut id = |word: &Word| {
        let new_id = |name: &Cow<str>| {
            default_colours.push(default_colour(name));
            default_colours.len() - 1
        };
        (word.role == Role::Block)
            .then(|| *ids.entry(normalized(&text[word.span])).or_insert_with_key(new_id))
    };
    let id_grids: Vec<Vec<Vec<Option<usize>>>> = grids
        .iter()
        .map(|rows| rows.iter().map(|row| row.iter().map(&mut id).collect()).collect())
        .collect();
    let colours = block_colours(&id_grids, &default_colours);
    ids.values_mut().for_each(|id| *id = colours[*id]);
    ids
}
