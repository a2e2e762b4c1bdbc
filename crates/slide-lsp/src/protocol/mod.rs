//! The adapter between tower-lsp and the features.

mod abilities;
mod editing;
mod guard;
mod handlers;
mod input;
mod previewing;
mod progress;
mod publish;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use tower_lsp::lsp_types::Url;
use tower_lsp::{Client, LspService};

use self::abilities::Abilities;
pub use self::guard::Ending;
use self::guard::{Guard, Watched};
use self::handlers::Handlers;
use crate::lock;
use crate::searches::Searches;
use crate::settings::Settings;
use crate::snapshot::Snapshot;
use crate::workspace::Workspace;

/// Requests that wait for a search must not hold up the rest, nor their own cancellation.
const MOST_REQUESTS_AT_ONCE: usize = 256;
const RELAY_BYTES: usize = 64 << 10;
/// Time for the last answers to be written.
const PARTING: Duration = Duration::from_millis(50);

/// Speaks the protocol on standard input and output until the editor says `exit` or goes away.
pub fn serve(table_folder: Option<PathBuf>) -> std::io::Result<Ending> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let ending = runtime.block_on(async {
        let (service, socket) =
            LspService::build(|client| Handlers(Server::new(client, table_folder)))
                .custom_method("slide/preview", Handlers::preview)
                .custom_method("slide/plan", Handlers::plan)
                .custom_method("slide/fewestLeft", Handlers::fewest_left)
                .custom_method("slide/insertPlayed", Handlers::insert_played)
                .finish();
        let (endings, mut ended) = tokio::sync::mpsc::unbounded_channel();
        let (relayed, relay) = tokio::io::duplex(RELAY_BYTES);
        tokio::spawn(input::relay(tokio::io::stdin(), relay));
        let input = Watched::new(relayed, endings.clone());
        let server = tower_lsp::Server::new(input, tokio::io::stdout(), socket)
            .concurrency_level(MOST_REQUESTS_AT_ONCE);
        let mut serving = std::pin::pin!(server.serve(Guard::new(service, endings)));
        tokio::select! {
            () = &mut serving => ended.try_recv().ok(),
            ending = ended.recv() => {
                let _ = tokio::time::timeout(PARTING, serving).await;
                ending
            }
        }
    });
    // A read of standard input may be waiting, and would hold up an orderly shutdown for ever.
    runtime.shutdown_background();
    Ok(ending.unwrap_or(Ending::Abrupt))
}

struct Server {
    client: Client,
    workspace: Mutex<Workspace>,
    searches: Arc<Searches>,
    abilities: OnceLock<Abilities>,
}

impl Server {
    fn new(client: Client, table_folder: Option<PathBuf>) -> Arc<Self> {
        let settings = Settings::default();
        let searches = Searches::new(settings.allowance, table_folder);
        let workspace = Mutex::new(Workspace::new(settings, Arc::clone(&searches)));
        Arc::new(Self { client, workspace, searches, abilities: OnceLock::new() })
    }

    fn snapshot(&self, uri: &Url) -> Option<Arc<Snapshot>> {
        lock(&self.workspace).snapshot(uri)
    }

    fn settings(&self) -> Settings {
        lock(&self.workspace).settings
    }

    fn abilities(&self) -> Abilities {
        self.abilities.get().copied().unwrap_or_default()
    }
}
