//! `slidec lsp`: the language server.

use std::io;

use clap::Args;
use slide_lsp::Ending;
use slide_native::machine::cache_folder;

use crate::status::Status;

#[derive(Args)]
pub struct Arguments {
    /// Speak on standard input and output, as the server always does
    #[arg(long)]
    stdio: bool,
    /// Some editors add this
    #[arg(long = "clientProcessId", hide = true)]
    client_process_id: Option<String>,
}

/// The protocol asks for exit code 1 if there was no `shutdown`.
pub fn run() -> io::Result<Status> {
    Ok(match slide_lsp::serve(cache_folder())? {
        Ending::Orderly => Status::Success,
        Ending::Abrupt => Status::FileError,
    })
}
