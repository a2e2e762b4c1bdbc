//! Tells the editor about searches that take a while.

use std::sync::Arc;
use std::time::Duration;

use tower_lsp::lsp_types::notification::Progress;
use tower_lsp::lsp_types::request::WorkDoneProgressCreate;
use tower_lsp::lsp_types::{
    ProgressParams, ProgressParamsValue, ProgressToken, WorkDoneProgress, WorkDoneProgressBegin,
    WorkDoneProgressCreateParams, WorkDoneProgressEnd, WorkDoneProgressReport,
};

use super::server::Server;

/// Anything quicker than this would only flicker.
const INTERVAL: Duration = Duration::from_millis(250);

pub async fn report_progress(server: Arc<Server>) {
    let mut changes = server.searches.watch_changes();
    for number in 0_u64.. {
        if server.searches.status_line().is_none() && changes.changed().await.is_err() {
            return;
        }
        tokio::time::sleep(INTERVAL).await;
        let Some(message) = server.searches.status_line() else { continue };
        let token = ProgressToken::String(format!("slidec/search/{number}"));
        let create = WorkDoneProgressCreateParams { token: token.clone() };
        if server.client.send_request::<WorkDoneProgressCreate>(create).await.is_err() {
            return;
        }
        let send = |progress| {
            let params = ProgressParams {
                token: token.clone(),
                value: ProgressParamsValue::WorkDone(progress),
            };
            server.client.send_notification::<Progress>(params)
        };
        let (title, message) = ("Searching".to_owned(), Some(message));
        send(WorkDoneProgress::Begin(WorkDoneProgressBegin {
            title,
            message,
            ..Default::default()
        }))
        .await;
        loop {
            tokio::time::sleep(INTERVAL).await;
            let message @ Some(_) = server.searches.status_line() else { break };
            send(WorkDoneProgress::Report(WorkDoneProgressReport {
                message,
                ..Default::default()
            }))
            .await;
        }
        // Without a message Helix clears its status line, where a refusal may just have appeared.
        send(WorkDoneProgress::End(WorkDoneProgressEnd { message: Some("done".to_owned()) })).await;
    }
}
