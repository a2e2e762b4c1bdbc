//! Works around what tower-lsp gets wrong: it keeps running after `exit`, refuses `"params": null`,
//! never answers a `$/` request, waits for running requests after the editor has gone, and hangs on
//! a panic.

use std::io;
use std::panic::AssertUnwindSafe;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use slide_native::machine::is_running;
use tokio::io::{AsyncRead, ReadBuf};
use tokio::sync::mpsc::UnboundedSender;
use tower_lsp::jsonrpc::{Error, Request, Response};
use tower_service::Service;

use super::input::{NOT_A_REQUEST, NOT_JSON};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The editor sent `shutdown`, and then `exit`.
    Orderly,
    Abrupt,
}

pub struct Middleware<S> {
    inner: S,
    ending: Ending,
    ending_sender: UnboundedSender<Ending>,
}

impl<S> Middleware<S> {
    pub fn new(inner: S, ending_sender: UnboundedSender<Ending>) -> Self {
        Self { inner, ending: Ending::Abrupt, ending_sender }
    }
}

impl<S> Service<Request> for Middleware<S>
where
    S: Service<Request, Response = Option<Response>, Future: Send + 'static>,
{
    type Response = Option<Response>;
    type Error = S::Error;
    type Future = BoxFuture<'static, Result<Option<Response>, S::Error>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        self.inner.poll_ready(context)
    }

    fn call(&mut self, request: Request) -> Self::Future {
        let (method, id, params) = request.into_parts();
        if let Some(id) = id.clone().filter(|_| method.starts_with("$/")) {
            let error = match &*method {
                NOT_JSON => Error::parse_error(),
                NOT_A_REQUEST => Error::invalid_request(),
                _ => Error::method_not_found(),
            };
            return async move { Ok(Some(Response::from_error(id, error))) }.boxed();
        }
        let takes_params = match &*method {
            "initialize" => {
                let editor =
                    params.as_ref().and_then(|it| it["processId"].as_u64()?.try_into().ok());
                // In a container, the editor's process cannot be seen even while it runs.
                if let Some(editor) = editor.filter(|&editor| is_running(editor)) {
                    tokio::spawn(end_with_process(editor, self.ending_sender.clone()));
                }
                true
            }
            "shutdown" => {
                self.ending = Ending::Orderly;
                false
            }
            "exit" => {
                let _ = self.ending_sender.send(self.ending);
                false
            }
            _ => true,
        };
        let mut request = Request::build(method);
        if let Some(id) = id.clone() {
            request = request.id(id);
        }
        if let Some(params) = params.filter(|params| takes_params && !params.is_null()) {
            request = request.params(params);
        }
        let failed = |_| Ok(id.map(|id| Response::from_error(id, Error::internal_error())));
        AssertUnwindSafe(self.inner.call(request.finish()))
            .catch_unwind()
            .map(|outcome| outcome.unwrap_or_else(failed))
            .boxed()
    }
}

/// Another process may hold our input open after the editor has died.
async fn end_with_process(editor: u32, ending_sender: UnboundedSender<Ending>) {
    while is_running(editor) {
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
    let _ = ending_sender.send(Ending::Abrupt);
}

/// Input that reports an abrupt ending when it reaches the end of the stream.
pub struct EofNotifier<R> {
    inner: R,
    ending_sender: UnboundedSender<Ending>,
}

impl<R> EofNotifier<R> {
    pub fn new(inner: R, ending_sender: UnboundedSender<Ending>) -> Self {
        Self { inner, ending_sender }
    }
}

impl<R: AsyncRead + Unpin> AsyncRead for EofNotifier<R> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let capacity = buffer.remaining();
        let outcome = ready!(Pin::new(&mut self.inner).poll_read(context, buffer));
        if capacity > 0 && buffer.remaining() == capacity {
            let _ = self.ending_sender.send(Ending::Abrupt);
        }
        Poll::Ready(outcome)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use tower_lsp::jsonrpc::{ErrorCode, Result};
    use tower_lsp::lsp_types::{InitializeParams, InitializeResult};
    use tower_lsp::{LanguageServer, LspService};

    use super::*;

    struct PanickingServer;

    #[tower_lsp::async_trait]
    impl LanguageServer for PanickingServer {
        async fn initialize(&self, _: InitializeParams) -> Result<InitializeResult> {
            Ok(InitializeResult::default())
        }

        async fn shutdown(&self) -> Result<()> {
            Ok(())
        }
    }

    impl PanickingServer {
        async fn panic(&self) -> Result<()> {
            panic!("as the test asks")
        }
    }

    #[tokio::test]
    async fn a_panic_is_answered_with_an_error_and_the_next_request_is_served() {
        let (service, _socket) = LspService::build(|_| PanickingServer)
            .custom_method("panic", PanickingServer::panic)
            .finish();
        let mut middleware = Middleware::new(service, tokio::sync::mpsc::unbounded_channel().0);
        let initialize = Request::build("initialize").id(1).params(json!({ "capabilities": {} }));
        middleware.call(initialize.finish()).await.unwrap();

        let answer =
            middleware.call(Request::build("panic").id(2).finish()).await.unwrap().unwrap();
        assert_eq!(answer.error().unwrap().code, ErrorCode::InternalError);
        let answer =
            middleware.call(Request::build("shutdown").id(3).finish()).await.unwrap().unwrap();
        assert!(answer.is_ok());
    }
}
