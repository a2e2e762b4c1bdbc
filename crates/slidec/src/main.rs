//! The `slidec` program: its allocator, and a call to the command line in `lib.rs`.

mod allocator;

use std::process::ExitCode;

fn main() -> ExitCode {
    slide_api::internal::native::set_allocator_trim(allocator::trim);
    slide_cli::run(std::env::args_os()).into()
}
