//! The open files. Edits only change text; it is parsed when someone next looks at it.

use std::collections::HashMap;
use std::sync::Arc;

use ropey::Rope;
use serde_json::Value;
use slide_syntax::ColumnUnit;
use tower_lsp::lsp_types::{Position, TextDocumentContentChangeEvent, Url};

use crate::searches::Searches;
use crate::settings::Settings;
use crate::snapshot::{Edition, Snapshot};

pub struct Workspace {
    pub settings: Settings,
    pub unit: ColumnUnit,
    searches: Arc<Searches>,
    files: HashMap<Url, OpenFile>,
    openings: u32,
}

struct OpenFile {
    /// A rope, since one message may bring a change for every line.
    text: Rope,
    edition: Edition,
    snapshot: Option<Arc<Snapshot>>,
    /// The text has changed since the snapshot was taken.
    stale: bool,
}

fn character_at(text: &Rope, position: Position, unit: ColumnUnit) -> usize {
    let line = position.line as usize;
    text.get_line(line).map_or(text.len_chars(), |rest| {
        text.line_to_char(line) + unit.up_to(position.character, rest.chars()).count()
    })
}

impl Workspace {
    pub fn new(settings: Settings, searches: Arc<Searches>) -> Self {
        Self { settings, unit: ColumnUnit::Utf16, searches, files: HashMap::new(), openings: 0 }
    }

    pub fn open(&mut self, uri: Url, version: i32, text: String) {
        self.openings += 1;
        let edition = Edition { version, opening: self.openings };
        self.files
            .insert(uri, OpenFile { text: text.into(), edition, snapshot: None, stale: true });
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
                file.text = change.text.into();
                continue;
            };
            let [start, end] =
                [range.start, range.end].map(|at| character_at(&file.text, at, self.unit));
            file.text.remove(start.min(end)..end.max(start));
            file.text.insert(start.min(end), &change.text);
        }
        (file.edition.version, file.stale) = (version, true);
        self.searches.announce();
    }

    pub fn close(&mut self, uri: &Url) {
        self.files.remove(uri);
        self.searches.move_on();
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

    pub fn edition(&self, uri: &Url) -> Option<Edition> {
        self.files.get(uri).map(|file| file.edition)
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
            file.edition,
            String::from(&file.text),
            self.unit,
            earlier.as_deref(),
            &self.searches,
        );
        let snapshot = Arc::clone(file.snapshot.insert(Arc::new(snapshot)));

        drop(earlier);
        self.searches.move_on();
        // Of many new puzzles none is the one being edited, but the first need not wait for others.
        let is_busy = !self.searches.activity().0.is_empty();
        let first = snapshot.changed.iter().find_map(|&puzzle| snapshot.order(puzzle));
        if let Some(order) = first.filter(|_| snapshot.changed.len() == 1 || is_busy) {
            self.searches.hurry(order);
        }
        self.queue_all(Some(uri));
        Some(snapshot)
    }

    fn reschedule(&self) {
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
