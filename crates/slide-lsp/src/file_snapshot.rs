//! One version of an open file: slide-ide's snapshot, addressed by URI, line and column.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use slide_api::internal::Subscription;
use slide_ide::{Query, Snapshot, Span};
use slide_syntax::{ColumnUnit, Location};
use tower_lsp::lsp_types::{Position, Range, Url};

use crate::search::SearchManager;

/// Tells one text of a file from every other. The editor's version number alone does not, since it
/// starts again when the file is opened again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileVersion {
    pub number: i32,
    /// It is different each time that a file is opened.
    pub open_id: u32,
}

pub struct FileSnapshot {
    pub uri: Url,
    pub version: FileVersion,
    pub snapshot: Snapshot,
    /// For each valid puzzle, the subscription that keeps its `check` searches running.
    pub subscriptions: Vec<Option<Arc<Subscription>>>,
    column_unit: ColumnUnit,
}

impl FileSnapshot {
    pub fn new(
        uri: Url,
        version: FileVersion,
        text: String,
        column_unit: ColumnUnit,
        previous: Option<&Self>,
        searches: &SearchManager,
    ) -> Self {
        let path = uri.to_file_path().unwrap_or_else(|()| uri.path().into());
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let snapshot = Snapshot::new(text, &name, previous.map(|file| &file.snapshot), searches);
        // An unchanged puzzle still has the same query, and so keeps its subscription.
        let reusable: HashMap<*const Query, &Arc<Subscription>> = previous
            .iter()
            .flat_map(|file| file.subscriptions.iter().flatten())
            .map(|subscription| (Arc::as_ptr(&subscription.query), subscription))
            .collect();
        let subscribe = |puzzle| {
            let query = snapshot.check_query(puzzle)?;
            Some(match reusable.get(&Arc::as_ptr(query)) {
                Some(&subscription) => Arc::clone(subscription),
                None => Arc::new(searches.subscribe(query)),
            })
        };
        let subscriptions = snapshot.puzzles().map(subscribe).collect();
        Self { uri, version, snapshot, subscriptions, column_unit }
    }

    pub fn subscription_at(&self, offset: u32) -> Option<&Subscription> {
        self.subscriptions.get(self.snapshot.puzzle_at(offset)?)?.as_deref()
    }

    pub fn offset(&self, position: Position) -> u32 {
        let location = Location { line: position.line, column: position.character };
        self.snapshot.lines().offset(self.snapshot.text(), location, self.column_unit)
    }

    pub fn span(&self, range: Range) -> Span {
        Span::new(self.offset(range.start), self.offset(range.end))
    }

    pub fn position(&self, offset: u32) -> Position {
        let Location { line, column } =
            self.snapshot.lines().location(self.snapshot.text(), offset, self.column_unit);
        Position::new(line, column)
    }

    pub fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    /// How many columns this part of one line takes.
    pub fn width(&self, span: Span) -> u32 {
        self.column_unit.columns(&self.snapshot.text()[span])
    }
}
