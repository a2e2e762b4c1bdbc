//! A generated level as `.slide` text.

use std::collections::HashSet;

use slide_check::write::{PuzzleSource, letter_name};
use slide_check::{Document, Entry};
use slide_model::{CanonicalForm, Claim, Interval, Metric, Puzzle};

use super::options::GenerateOptions;

/// A target that places more blocks than this is easier to read as a drawing.
const MAX_CONDITIONS: usize = 3;

pub struct LevelWriter<'a> {
    pub template: &'a Entry,
    pub options: &'a GenerateOptions,
}

impl LevelWriter<'_> {
    pub fn text(&self, index: usize, level: &Puzzle, moves: u32) -> String {
        let metrics = &self.template.metrics;
        let has_default_metrics = *metrics == [Metric::Unit, Metric::Straight, Metric::Finger];
        let level = if self.options.same_blocks { level.clone() } else { lettered(level) };
        let source = PuzzleSource {
            metrics: if has_default_metrics { Vec::new() } else { metrics.clone() },
            claims: vec![Claim::Moves(self.template.own_metric(), Interval::exactly(moves))],
            max_conditions: MAX_CONDITIONS,
            ..self.options.naming.source("Level", index, level)
        };
        source.text()
    }

    /// Whether the level's text is free of mistakes and means the same. It is not if, for example,
    /// no block that may pass the board's gates is left.
    pub fn can_write(&self, level: &Puzzle) -> bool {
        let entry = Document::new(self.text(0, level, 1), "").entry(0);
        let form = |puzzle: &Puzzle| {
            CanonicalForm::of(&puzzle.without_unused_labels(), self.template.own_metric())
        };
        entry.diagnostics.is_empty() && entry.puzzle.as_ref().map(form) == Some(form(level))
    }
}

/// Gives each block that the target does not name a letter of its own, in reading order.
fn lettered(level: &Puzzle) -> Puzzle {
    let is_named = level.named_classes();
    let named = level.blocks().iter().filter(|block| is_named[block.class]);
    let kept: HashSet<&str> = named.map(|block| block.name.as_str()).collect();
    let letters = (0..).map(letter_name).filter(|letter| !kept.contains(letter.as_str()));
    let mut specs = level.specs_at(level.start());
    let mut others =
        Vec::from_iter(specs.iter_mut().zip(level.blocks()).filter(|it| !is_named[it.1.class]));
    others.sort_by_key(|(spec, _)| spec.corner + spec.class.shape.cells()[0]);
    others.into_iter().zip(letters).for_each(|((spec, _), letter)| spec.name = letter);
    level.with_blocks(specs).expect("the named blocks are unchanged")
}
