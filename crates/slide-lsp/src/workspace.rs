//! The open files. An edit only changes the text, which is parsed when it is next needed.

use std::collections::HashMap;
use std::sync::Arc;

use ropey::Rope;
use serde_json::Value;
use slide_syntax::ColumnUnit;
use tower_lsp::lsp_types::{Position, TextDocumentContentChangeEvent, Url};

use crate::file_snapshot::{FileSnapshot, FileVersion};
use crate::search::SearchManager;
use crate::settings::Settings;

pub struct Workspace {
    pub settings: Settings,
    /// What a setting goes back to when it is removed.
    initial_settings: Settings,
    /// An editor may give the same settings in several ways, and should be warned once.
    last_warnings: Vec<String>,
    pub column_unit: ColumnUnit,
    searches: Arc<SearchManager>,
    files: HashMap<Url, OpenFile>,
    open_count: u32,
}

struct OpenFile {
    /// This is a rope, since one message may bring a change for every line.
    text: Rope,
    version: FileVersion,
    snapshot: Option<Arc<FileSnapshot>>,
    /// The text has changed since the snapshot was taken.
    is_stale: bool,
}

fn character_at(text: &Rope, position: Position, unit: ColumnUnit) -> usize {
    let line = position.line as usize;
    text.get_line(line).map_or(text.len_chars(), |rest| {
        text.line_to_char(line) + unit.up_to(position.character, rest.chars()).count()
    })
}

impl Workspace {
    pub fn new(settings: Settings, searches: Arc<SearchManager>) -> Self {
        Self {
            settings,
            initial_settings: settings,
            last_warnings: Vec::new(),
            column_unit: ColumnUnit::Utf16,
            searches,
            files: HashMap::new(),
            open_count: 0,
        }
    }

    pub fn open(&mut self, uri: Url, version: i32, text: String) {
        self.open_count += 1;
        let version = FileVersion { number: version, open_id: self.open_count };
        self.files
            .insert(uri, OpenFile { text: text.into(), version, snapshot: None, is_stale: true });
        self.searches.notify_change();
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
                [range.start, range.end].map(|at| character_at(&file.text, at, self.column_unit));
            file.text.remove(start.min(end)..end.max(start));
            file.text.insert(start.min(end), &change.text);
        }
        (file.version.number, file.is_stale) = (version, true);
        self.searches.notify_change();
    }

    pub fn close(&mut self, uri: &Url) {
        self.files.remove(uri);
        self.searches.discard_stale();
        self.reschedule();
    }

    pub fn configure_initially(&mut self, given: &Value) -> Vec<String> {
        let warnings = self.configure(given);
        self.initial_settings = self.settings;
        warnings
    }

    /// Replaces the settings. Returns a warning for each that has become invalid.
    pub fn configure(&mut self, given: &Value) -> Vec<String> {
        self.settings = self.initial_settings;
        let mut warnings = self.settings.update(given);
        self.searches.set_limits(self.settings.limits);
        self.reschedule();
        let earlier = std::mem::replace(&mut self.last_warnings, warnings.clone());
        warnings.retain(|warning| !earlier.contains(warning));
        warnings
    }

    pub fn uris(&self) -> Vec<Url> {
        self.files.keys().cloned().collect()
    }

    pub fn version(&self, uri: &Url) -> Option<FileVersion> {
        self.files.get(uri).map(|file| file.version)
    }

    /// The file as it is now. Taking a new snapshot starts the searches that it needs.
    pub fn snapshot(&mut self, uri: &Url) -> Option<Arc<FileSnapshot>> {
        let file = self.files.get_mut(uri)?;
        if !std::mem::take(&mut file.is_stale) {
            return file.snapshot.clone();
        }
        let previous = file.snapshot.take();
        let snapshot = FileSnapshot::new(
            uri.clone(),
            file.version,
            String::from(&file.text),
            self.column_unit,
            previous.as_deref(),
            &self.searches,
        );
        let snapshot = Arc::clone(file.snapshot.insert(Arc::new(snapshot)));

        drop(previous);
        self.searches.discard_stale();
        // A single changed puzzle is the one being edited, so it starts at once. If many changed,
        // the first starts at once only if it would otherwise wait for another search.
        let changed = snapshot.snapshot.changed_puzzles();
        let first = changed.iter().find_map(|&puzzle| snapshot.subscriptions[puzzle].as_ref());
        if let Some(first) = first.filter(|_| changed.len() == 1 || self.searches.is_busy()) {
            self.searches.prioritize(first);
        }
        self.queue_all(Some(uri));
        Some(snapshot)
    }

    fn reschedule(&self) {
        self.queue_all(None);
        self.searches.notify_change();
    }

    fn queue_all(&self, first: Option<&Url>) {
        let mut snapshots: Vec<&Arc<FileSnapshot>> =
            self.files.values().filter_map(|file| file.snapshot.as_ref()).collect();
        snapshots.sort_by_key(|snapshot| Some(&snapshot.uri) != first);
        let subscriptions = snapshots.into_iter().flat_map(|file| &file.subscriptions).flatten();
        self.searches.replace_queue(subscriptions);
    }
}
