//! Tells the editor about searches that take a while.

use std::sync::Arc;
use std::time::Duration;

use slide_check::describe::counted;
use tower_lsp::lsp_types::notification::Progress;
use tower_lsp::lsp_types::request::WorkDoneProgressCreate;
use tower_lsp::lsp_types::{
    ProgressParams, ProgressParamsValue, ProgressToken, WorkDoneProgress, WorkDoneProgressBegin,
    WorkDoneProgressCreateParams, WorkDoneProgressEnd, WorkDoneProgressReport,
};

use super::Server;

/// Anything quicker than this would only flicker.
const INTERVAL: Duration = Duration::from_millis(250);

pub async fn report_progress(server: Arc<Server>) {
    let mut news = server.searches.news();
    for number in 0_u64.. {
        if status(&server).is_none() && news.changed().await.is_err() {
            return;
        }
        tokio::time::sleep(INTERVAL).await;
        let Some(message) = status(&server) else { continue };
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
            let message @ Some(_) = status(&server) else { break };
            send(WorkDoneProgress::Report(WorkDoneProgressReport {
                message,
                ..Default::default()
            }))
            .await;
        }
        send(WorkDoneProgress::End(WorkDoneProgressEnd::default())).await;
    }
}

fn status(server: &Server) -> Option<String> {
    let (running, waiting) = server.searches.activity();
    let largest = running.iter().max_by_key(|search| search.progress.states())?;
    let largest = slide_check::describe::progress(&largest.name, &largest.progress);
    Some(if waiting == 0 {
        largest
    } else {
        format!("{largest}; {} waiting", counted(waiting, "puzzle"))
    })
}
