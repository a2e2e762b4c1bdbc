//! The background tasks that tell the editor about new results.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use slide_ide::SEARCH_FAILED;
use slide_native::lock;
use slide_syntax::printable;
use tower_lsp::lsp_types::{Diagnostic, MessageType, Url};

use super::server::Server;
use super::to_lsp;
use crate::file_snapshot::{FileSnapshot, FileVersion};

/// Results that come close together are sent together. An edit does not wait.
const DEBOUNCE: Duration = Duration::from_millis(5);
/// Editors answer a refresh by asking for every lens and hint again, so those are rarer.
const MIN_REFRESH_INTERVAL: Duration = Duration::from_millis(250);

/// This is the only task that sends diagnostics, so old ones can never arrive after new ones.
pub async fn publish_diagnostics(server: Arc<Server>) {
    let mut changes = server.searches.watch_changes();
    let mut published: HashMap<Url, (FileVersion, Vec<Diagnostic>)> = HashMap::new();
    loop {
        let open = lock(&server.workspace).uris();
        let closed: Vec<Url> =
            published.extract_if(|uri, _| !open.contains(uri)).map(|(uri, _)| uri).collect();
        for uri in closed {
            server.client.publish_diagnostics(uri, Vec::new(), None).await;
        }
        for uri in open {
            let current = AssertUnwindSafe(|| {
                server.file(&uri).map(|file| (file.version, current_diagnostics(&server, &file)))
            });
            if let Ok(Some(current)) = catch_unwind(current)
                && published.get(&uri) != Some(&current)
            {
                published.insert(uri.clone(), current.clone());
                server.client.publish_diagnostics(uri, current.1, Some(current.0.number)).await;
            }
        }
        for name in server.searches.take_failures() {
            let message = format!("\"{}\": {SEARCH_FAILED}.", printable(&name));
            server.client.show_message(MessageType::ERROR, message).await;
        }
        let _ = tokio::time::timeout(DEBOUNCE, server.edited.notified()).await;
        if changes.changed().await.is_err() {
            return;
        }
    }
}

fn current_diagnostics(server: &Server, file: &FileSnapshot) -> Vec<Diagnostic> {
    let found = server.ide(file).diagnostics();
    found
        .iter()
        .map(|diagnostic| to_lsp::diagnostic(file, diagnostic, server.client_support()))
        .collect()
}

/// Asks the editor to fetch hints and lenses again whenever a search has found an answer.
pub async fn refresh_hints_and_lenses(server: Arc<Server>) {
    let support = server.client_support();
    let mut changes = server.searches.watch_changes();
    let mut shown = (0, server.settings());
    while changes.changed().await.is_ok() {
        tokio::time::sleep(2 * DEBOUNCE).await;
        let current = (server.searches.answer_count(), server.settings());
        if std::mem::replace(&mut shown, current) == current {
            continue;
        }
        let began = Instant::now();
        if support.refreshes_hints {
            let _ = server.client.inlay_hint_refresh().await;
        }
        if support.refreshes_lenses {
            let _ = server.client.code_lens_refresh().await;
        }
        if server.searches.has_queued_puzzles() {
            tokio::time::sleep(MIN_REFRESH_INTERVAL.saturating_sub(began.elapsed())).await;
        }
    }
}
