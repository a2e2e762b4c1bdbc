//! `slidec explain`: the page of a diagnostic code.

use std::io;

use clap::{Args, ColorChoice};
use slide_api::internal::syntax::Code;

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
            let code = Code::from_name(name).ok_or_else(|| unknown(name))?;
            let heading = console
                .palette
                .paint(style::STRONG, &format!("{}[{code}]", code.severity().name()));
            console.print(&format!("{heading}\n\n{}", code.page()))?;
        }
        None => {
            let width = Code::ALL.iter().map(|code| code.name().len()).max().unwrap_or(0);
            for code in Code::ALL {
                let summary = code.page().lines().next().unwrap_or_default();
                console.print(&format!(
                    "{:width$}  {:7}  {summary}\n",
                    code.name(),
                    code.severity().name()
                ))?;
            }
        }
    }
    console.finish().map(|()| Status::Success)
}

fn unknown(name: &str) -> io::Error {
    io::Error::other(match Code::closest(name) {
        Some(code) => format!("there is no code `{name}`; did you mean `{code}`?"),
        None => format!("there is no code `{name}`; `slidec explain` lists them all"),
    })
}
