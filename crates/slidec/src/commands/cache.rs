//! `slidec cache`: the folder of remembered results and pattern tables.

use std::io;

use clap::{Args, ColorChoice, Subcommand};
use slide_api::Solver;
use slide_native::ResultFolder;
use slide_syntax::printable;

use super::tables::{cache_folder, megabytes};
use crate::files;
use crate::output::{Console, Destination};
use crate::status::Status;

#[derive(Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Print the folder, such as for a CI cache
    Path,
    /// Remove every remembered result and every table
    Clear,
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let (folder, mut console) = (cache_folder()?, Console::new(color, Destination::default()));
    let shown = folder.display().to_string();
    let line = match arguments.action {
        Action::Path => shown,
        Action::Clear => {
            let tables = Solver::default().table_folder().map_or(Ok(0), |it| it.clear());
            let freed = tables.and_then(|it| Ok(it + ResultFolder::within(&folder).clear()?));
            let freed = freed.map_err(|error| files::failure("clear", &folder, &error))?;
            format!("removed {} from {shown}", megabytes(freed))
        }
    };
    console.print(&format!("{}\n", printable(&line)))?;
    console.finish().map(|()| Status::Success)
}
