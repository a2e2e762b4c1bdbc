//! The state that all handlers and background tasks share.

use std::sync::{Arc, Mutex, OnceLock};

use slide_ide::Ide;
use slide_native::lock;
use tokio::sync::Notify;
use tower_lsp::Client;
use tower_lsp::lsp_types::Url;

use super::client_support::ClientSupport;
use crate::file_snapshot::FileSnapshot;
use crate::search::SearchManager;
use crate::settings::Settings;
use crate::workspace::Workspace;

pub struct Server {
    pub client: Client,
    pub workspace: Mutex<Workspace>,
    pub searches: Arc<SearchManager>,
    /// It is notified whenever a file's text changes.
    pub edited: Notify,
    /// It is set by the `initialize` request.
    pub client_support: OnceLock<ClientSupport>,
}

impl Server {
    pub fn new(client: Client, remembers: bool) -> Arc<Self> {
        let settings = Settings::default();
        let searches = SearchManager::new(settings.limits, remembers);
        let workspace = Mutex::new(Workspace::new(settings, Arc::clone(&searches)));
        Arc::new(Self {
            client,
            workspace,
            searches,
            edited: Notify::new(),
            client_support: OnceLock::new(),
        })
    }

    pub fn file(&self, uri: &Url) -> Option<Arc<FileSnapshot>> {
        lock(&self.workspace).snapshot(uri)
    }

    pub fn ide<'a>(&'a self, file: &'a FileSnapshot) -> Ide<'a> {
        Ide { snapshot: &file.snapshot, results: &*self.searches }
    }

    pub fn settings(&self) -> Settings {
        lock(&self.workspace).settings
    }

    pub fn client_support(&self) -> ClientSupport {
        self.client_support.get().copied().unwrap_or_default()
    }
}
