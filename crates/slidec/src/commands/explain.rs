//! `slidec explain`: the page of a diagnostic code.

use std::io;

use clap::{Args, ColorChoice};
use slide_api::Explanation;
use slide_syntax::closest;

use crate::output::{Console, Destination, style};
use crate::status::Status;

#[derive(Args)]
pub struct Arguments {
    /// A code as diagnostics show it, such as split-block. Without one, all are listed
    code: Option<String>,
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> io::Result<Status> {
    let mut console = Console::new(color, Destination::default());
    match &arguments.code {
        Some(name) => {
            let Explanation { code, severity, page, .. } =
                Explanation::of(name).ok_or_else(|| unknown(name))?;
            let heading = console.palette.paint(style::STRONG, &format!("{severity}[{code}]"));
            console.print(&format!("{heading}\n\n{page}"))?;
        }
        None => {
            let width = Explanation::all().map(|it| it.code.len()).max().unwrap_or(0);
            for Explanation { code, severity, page, .. } in Explanation::all() {
                let summary = page.lines().next().unwrap_or_default();
                console.print(&format!("{code:width$}  {severity:7}  {summary}\n"))?;
            }
        }
    }
    console.finish().map(|()| Status::Success)
}

fn unknown(name: &str) -> io::Error {
    io::Error::other(match closest(name, Explanation::all().map(|it| it.code)) {
        Some(code) => format!("there is no code `{name}`; did you mean `{code}`?"),
        None => format!("there is no code `{name}`; `slidec explain` lists them all"),
    })
}
