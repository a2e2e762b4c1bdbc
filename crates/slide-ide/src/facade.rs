//! Every feature, in one place.

use std::collections::HashMap;
use std::sync::Arc;

use slide_check::Diagnostic;
use slide_syntax::{Edit, Span};

use crate::actions::{self, Action};
use crate::completion::{Completions, completions};
use crate::diagnostics::diagnostics;
use crate::formatting::format;
use crate::harder::Harder;
use crate::hints::{self, CodeLens, InlayHint};
use crate::hover::{Hover, hover};
use crate::map::MapSearch;
use crate::outline::{Fold, Symbol, folds, symbols};
use crate::play::Play;
use crate::preview::{self, Preview, preview};
use crate::query::{Query, SearchResults};
use crate::references::{References, references};
use crate::rename;
use crate::semantic_tokens::{SemanticToken, semantic_tokens};
use crate::snapshot::Snapshot;
use crate::update::Standing;

/// One version of a text, with what the searches have found so far.
#[derive(Clone, Copy)]
pub struct Ide<'a> {
    pub snapshot: &'a Snapshot,
    pub results: &'a dyn SearchResults,
}

impl Ide<'_> {
    pub fn diagnostics(self) -> Vec<Diagnostic> {
        diagnostics(self.snapshot, self.results)
    }

    pub fn hover(self, offset: u32) -> Option<Hover> {
        hover(self.snapshot, offset, self.results)
    }

    pub fn completions(self, offset: u32) -> Completions {
        completions(self.snapshot, offset)
    }

    pub fn actions(self, selection: Span) -> Vec<Action> {
        actions::actions(self.snapshot, selection, self.results)
    }

    /// A short search that decides whether an action is worth offering here.
    pub fn query_before_actions(self, offset: u32, has_spare_time: bool) -> Option<Arc<Query>> {
        actions::query_before_actions(self.snapshot, offset, has_spare_time, self.results)
    }

    pub fn inlay_hints(self, within: Span) -> Vec<InlayHint> {
        hints::inlay_hints(self.snapshot, within, self.results)
    }

    pub fn are_hints_pending(self, within: Span) -> bool {
        hints::are_hints_pending(self.snapshot, within, self.results)
    }

    pub fn code_lenses(self) -> Vec<CodeLens> {
        hints::code_lenses(self.snapshot, self.results)
    }

    pub fn semantic_tokens(self, within: Span) -> Vec<SemanticToken> {
        semantic_tokens(self.snapshot, within)
    }

    pub fn references(self, offset: u32) -> Option<References> {
        references(self.snapshot, offset)
    }

    /// The edits, or a sentence that says why the block cannot have this name.
    pub fn rename(self, offset: u32, new_name: &str) -> Result<Vec<Edit>, String> {
        rename::rename(self.snapshot, offset, new_name)
    }

    pub fn warning_before_rename(self, offset: u32) -> Option<String> {
        rename::warning(self.snapshot, offset)
    }

    pub fn symbols(self) -> Vec<Symbol> {
        symbols(self.snapshot, self.results)
    }

    pub fn folds(self) -> Vec<Fold> {
        folds(self.snapshot)
    }

    /// `None` if the text has syntax errors.
    pub fn format(self) -> Option<Vec<Edit>> {
        format(self.snapshot)
    }

    pub fn preview(self, offset: u32) -> Option<Preview> {
        preview(self.snapshot, offset)
    }

    /// The title of each puzzle, with where it stands.
    pub fn titles(self) -> Vec<(u32, String)> {
        preview::titles(self.snapshot)
    }

    /// For each name of the puzzle with this index, the colour that it has on the drawn board, and whether that is dark.
    pub fn board_colours(self, puzzle: usize) -> HashMap<String, (u32, bool)> {
        preview::board_colours(self.snapshot, puzzle)
    }

    pub fn standing(self, puzzle: usize) -> Option<Standing> {
        Standing::of(self.snapshot, puzzle, self.results)
    }

    /// The error is a sentence that says why the puzzle with this index cannot be made harder.
    pub fn harder(self, puzzle: usize) -> Result<Harder, &'static str> {
        Harder::new(self.snapshot, puzzle).ok_or("Give the puzzle a target first.")
    }

    /// `None` unless the puzzle with this index is valid.
    pub fn map(self, puzzle: usize) -> Option<MapSearch> {
        MapSearch::new(self.snapshot, puzzle)
    }

    /// Replays steps, by their numbers, on the puzzle with this index. `None` unless the puzzle has a
    /// target, the steps are legal and the method suits the puzzle.
    pub fn play(self, puzzle: usize, steps: &[usize], method: Option<&str>) -> Option<Play> {
        Play::new(self.snapshot, puzzle, steps, method)
    }
}
