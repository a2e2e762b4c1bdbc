//! The open files. Edits only change text; it is parsed when someone next looks at it.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value;
use slide_syntax::{ColumnUnit, LineIndex, Location};
use tower_lsp::lsp_types::{Position, TextDocumentContentChangeEvent, Url};

use crate::searches::Searches;
use crate::settings::Settings;
use crate::snapshot::Snapshot;

pub struct Workspace {
    pub settings: Settings,
    pub unit: ColumnUnit,
    searches: Arc<Searches>,
    files: HashMap<Url, OpenFile>,
}

struct OpenFile {
    text: String,
    version: i32,
    snapshot: Option<Arc<Snapshot>>,
    /// The text has changed since the snapshot was taken.
    stale: bool,
}

impl Workspace {
    pub fn new(settings: Settings, searches: Arc<Searches>) -> Self {
        Self { settings, unit: ColumnUnit::Utf16, searches, files: HashMap::new() }
    }

    pub fn open(&mut self, uri: Url, version: i32, text: String) {
        self.files.insert(uri, OpenFile { text, version, snapshot: None, stale: true });
        self.searches.announce();
    }

    pub fn change(
        &mut self,
        uri: &Url,
        version: i32,
        changes: Vec<TextDocumentContentChangeEvent>,
    ) {
        let Some(file) = self.files.get_mut(uri) else { return };
        for change in changes {
            let Some(range) = change.range else {
                file.text = change.text;
                continue;
            };
            let lines = LineIndex::new(&file.text);
            let [start, end] = [range.start, range.end].map(|Position { line, character }| {
                lines.offset(&file.text, Location { line, column: character }, self.unit) as usize
            });
            file.text.replace_range(start.min(end)..end.max(start), &change.text);
        }
        (file.version, file.stale) = (version, true);
        self.searches.announce();
    }

    pub fn close(&mut self, uri: &Url) {
        self.files.remove(uri);
        self.searches.forget_glance();
        self.reschedule();
    }

    /// Returns a complaint for each setting that makes no sense.
    pub fn configure(&mut self, given: &Value) -> Vec<String> {
        let complaints = self.settings.update(given);
        self.searches.set_allowance(self.settings.allowance);
        self.reschedule();
        complaints
    }

    pub fn uris(&self) -> Vec<Url> {
        self.files.keys().cloned().collect()
    }

    pub fn version(&self, uri: &Url) -> Option<i32> {
        self.files.get(uri).map(|file| file.version)
    }

    /// The file as it is now. Taking a new snapshot starts the searches that it needs.
    pub fn snapshot(&mut self, uri: &Url) -> Option<Arc<Snapshot>> {
        let file = self.files.get_mut(uri)?;
        if !std::mem::take(&mut file.stale) {
            return file.snapshot.clone();
        }
        let earlier = file.snapshot.take();
        let snapshot = Snapshot::new(
            uri.clone(),
            file.version,
            file.text.clone(),
            self.unit,
            earlier.as_deref(),
            &self.searches,
        );
        let snapshot = Arc::clone(file.snapshot.insert(Arc::new(snapshot)));

        let edited = earlier.and_then(|earlier| {
            let same = earlier
                .text()
                .bytes()
                .zip(snapshot.text().bytes())
                .take_while(|(old, new)| old == new);
            snapshot.document.puzzle_at(same.count() as u32)
        });
        self.searches.forget_glance();
        self.searches.cancel_unwanted();
        if let Some(order) = edited.and_then(|puzzle| snapshot.order(puzzle)) {
            self.searches.hurry(order);
        }
        self.queue_all(Some(uri));
        Some(snapshot)
    }

    fn reschedule(&self) {
        self.searches.cancel_unwanted();
        self.queue_all(None);
        self.searches.announce();
    }

    fn queue_all(&self, first: Option<&Url>) {
        let mut snapshots: Vec<&Arc<Snapshot>> =
            self.files.values().filter_map(|file| file.snapshot.as_ref()).collect();
        snapshots.sort_by_key(|snapshot| Some(&snapshot.uri) != first);
        self.searches.queue(
            snapshots
                .into_iter()
                .flat_map(|file| file.puzzles().filter_map(|puzzle| file.order(puzzle))),
        );
    }
}
