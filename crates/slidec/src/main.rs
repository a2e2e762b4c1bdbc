//! The `slidec` program: its allocator, and a call to the command line in `lib.rs`.

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: slide_cli::ExitOnFailure = slide_cli::ExitOnFailure;

fn main() -> ExitCode {
    slide_cli::run(std::env::args_os()).into()
}
