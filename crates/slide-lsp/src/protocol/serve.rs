//! Starts and stops the server.

use std::time::Duration;

use tower_lsp::LspService;

use super::handlers::Handlers;
use super::input;
use super::middleware::{Ending, EofNotifier, Middleware};
use super::server::Server;

/// Requests that wait for a search must not hold up the rest, nor their own cancellation, so
/// there is no limit.
const MAX_CONCURRENT_REQUESTS: usize = usize::MAX;
const INPUT_BUFFER_BYTES: usize = 64 << 10;
/// This leaves time for the last responses to be written.
const SHUTDOWN_GRACE_PERIOD: Duration = Duration::from_millis(50);

/// Speaks the protocol on standard input and output until the editor says `exit` or goes away.
/// It shares the command's remembered results if it `remembers`.
pub fn serve(remembers: bool) -> std::io::Result<Ending> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let ending = runtime.block_on(async {
        let (service, socket) =
            LspService::build(|client| Handlers { server: Server::new(client, remembers) })
                .custom_method("slide/preview", Handlers::preview)
                .custom_method("slide/plan", Handlers::plan)
                .custom_method("slide/fewestLeft", Handlers::fewest_left)
                .custom_method("slide/draw", Handlers::draw)
                .custom_method("slide/standing", Handlers::standing)
                .custom_method("slide/harder", Handlers::harder)
                .custom_method("slide/map", Handlers::map)
                .custom_method("slide/insertPlayed", Handlers::insert_played)
                .finish();
        let (ending_sender, mut ending_receiver) = tokio::sync::mpsc::unbounded_channel();
        let (reader, writer) = tokio::io::duplex(INPUT_BUFFER_BYTES);
        tokio::spawn(input::forward_valid_messages(tokio::io::stdin(), writer));
        let input = EofNotifier::new(reader, ending_sender.clone());
        let server = tower_lsp::Server::new(input, tokio::io::stdout(), socket)
            .concurrency_level(MAX_CONCURRENT_REQUESTS);
        let mut serving = std::pin::pin!(server.serve(Middleware::new(service, ending_sender)));
        tokio::select! {
            () = &mut serving => ending_receiver.try_recv().ok(),
            ending = ending_receiver.recv() => {
                let _ = tokio::time::timeout(SHUTDOWN_GRACE_PERIOD, serving).await;
                ending
            }
        }
    });
    // A read of standard input may be waiting, and would hold up an orderly shutdown for ever.
    runtime.shutdown_background();
    Ok(ending.unwrap_or(Ending::Abrupt))
}
