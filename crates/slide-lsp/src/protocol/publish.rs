//! The one task that sends diagnostics. Being the only one, it cannot send old ones after new.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tower_lsp::lsp_types::{Diagnostic, Url};

use super::Server;
use crate::features::diagnostics::diagnostics;
use crate::lock;
use crate::snapshot::Edition;

/// Results that come close together are sent together.
const PAUSE: Duration = Duration::from_millis(5);
/// Editors answer a refresh by asking for every lens and hint again, so those are rarer.
const REFRESH_PAUSE: Duration = Duration::from_millis(250);

pub async fn publish_diagnostics(server: Arc<Server>) {
    let mut news = server.searches.news();
    let mut published: HashMap<Url, (Edition, Vec<Diagnostic>)> = HashMap::new();
    loop {
        let open = lock(&server.workspace).uris();
        let closed: Vec<Url> =
            published.extract_if(|uri, _| !open.contains(uri)).map(|(uri, _)| uri).collect();
        for uri in closed {
            server.client.publish_diagnostics(uri, Vec::new(), None).await;
        }
        for uri in open {
            let current = AssertUnwindSafe(|| {
                server.snapshot(&uri).map(|file| (file.edition, diagnostics(&file)))
            });
            if let Ok(Some(current)) = catch_unwind(current)
                && published.get(&uri) != Some(&current)
            {
                published.insert(uri.clone(), current.clone());
                server.client.publish_diagnostics(uri, current.1, Some(current.0.version)).await;
            }
        }
        tokio::time::sleep(PAUSE).await;
        if news.changed().await.is_err() {
            return;
        }
    }
}

/// Asks the editor to fetch hints and lenses again whenever a search has news for them.
pub async fn refresh_counts(server: Arc<Server>) {
    let abilities = server.abilities();
    let mut news = server.searches.news();
    let mut shown = (0, server.settings());
    while news.changed().await.is_ok() {
        tokio::time::sleep(2 * PAUSE).await;
        let current = (server.searches.discoveries(), server.settings());
        if std::mem::replace(&mut shown, current) == current {
            continue;
        }
        let began = Instant::now();
        if abilities.refreshes_hints {
            let _ = server.client.inlay_hint_refresh().await;
        }
        if abilities.refreshes_lenses {
            let _ = server.client.code_lens_refresh().await;
        }
        if server.searches.activity().1 > 0 {
            tokio::time::sleep(REFRESH_PAUSE.saturating_sub(began.elapsed())).await;
        }
    }
}
