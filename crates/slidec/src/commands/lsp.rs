//! `slidec lsp`: the language server.

use std::io;

use clap::Args;
use slide_lsp::Ending;

use crate::options::CacheFlag;
use crate::status::Status;

#[derive(Args)]
pub struct Arguments {
    /// Speak on standard input and output, as the server always does
    #[arg(long)]
    stdio: bool,
    /// Some editors add this
    #[arg(long = "clientProcessId", hide = true)]
    client_process_id: Option<String>,
    #[command(flatten)]
    cache: CacheFlag,
}

/// The protocol asks for exit code 1 if there was no `shutdown`.
pub fn run(arguments: &Arguments) -> io::Result<Status> {
    Ok(match slide_lsp::serve(!arguments.cache.no_cache)? {
        Ending::Orderly => Status::Success,
        Ending::Abrupt => Status::FileError,
    })
}
