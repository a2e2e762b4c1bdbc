//! Stands in front of tower-lsp, for what it gets wrong: it lives on after `exit`, refuses
//! `"params": null`, waits for running requests after the editor has gone, and hangs on a panic.

use std::io;
use std::panic::AssertUnwindSafe;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::io::{AsyncRead, ReadBuf};
use tokio::sync::mpsc::UnboundedSender;
use tower_lsp::jsonrpc::{Error, Request, Response};
use tower_service::Service;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// `shutdown`, and then `exit`.
    Orderly,
    Abrupt,
}

pub struct Guard<S> {
    inner: S,
    ending: Ending,
    endings: UnboundedSender<Ending>,
}

impl<S> Guard<S> {
    pub fn new(inner: S, endings: UnboundedSender<Ending>) -> Self {
        Self { inner, ending: Ending::Abrupt, endings }
    }
}

impl<S> Service<Request> for Guard<S>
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
        let takes_params = match &*method {
            "shutdown" => {
                self.ending = Ending::Orderly;
                false
            }
            "exit" => {
                let _ = self.endings.send(self.ending);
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

/// Input that says when it has ended.
pub struct Watched<R> {
    inner: R,
    endings: UnboundedSender<Ending>,
}

impl<R> Watched<R> {
    pub fn new(inner: R, endings: UnboundedSender<Ending>) -> Self {
        Self { inner, endings }
    }
}

impl<R: AsyncRead + Unpin> AsyncRead for Watched<R> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let room = buffer.remaining();
        let outcome = ready!(Pin::new(&mut self.inner).poll_read(context, buffer));
        if room > 0 && buffer.remaining() == room {
            let _ = self.endings.send(Ending::Abrupt);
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

    struct Panicky;

    #[tower_lsp::async_trait]
    impl LanguageServer for Panicky {
        async fn initialize(&self, _: InitializeParams) -> Result<InitializeResult> {
            Ok(InitializeResult::default())
        }

        async fn shutdown(&self) -> Result<()> {
            Ok(())
        }
    }

    impl Panicky {
        async fn explode(&self) -> Result<()> {
            panic!("as the test asks")
        }
    }

    #[tokio::test]
    async fn a_panic_is_answered_with_an_error_and_the_next_request_is_served() {
        let (service, _socket) =
            LspService::build(|_| Panicky).custom_method("explode", Panicky::explode).finish();
        let mut guard = Guard::new(service, tokio::sync::mpsc::unbounded_channel().0);
        let initialize = Request::build("initialize").id(1).params(json!({ "capabilities": {} }));
        guard.call(initialize.finish()).await.unwrap();

        let answer = guard.call(Request::build("explode").id(2).finish()).await.unwrap().unwrap();
        assert_eq!(answer.error().unwrap().code, ErrorCode::InternalError);
        let answer = guard.call(Request::build("shutdown").id(3).finish()).await.unwrap().unwrap();
        assert!(answer.is_ok());
    }
}
