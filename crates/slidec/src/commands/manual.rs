//! `slidec completions` and `slidec man`: the command line, described for shells and for `man`.

use std::io;

use clap::{Args, ColorChoice, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::options::Destination;
use crate::output::Console;
use crate::status::Status;

#[derive(Args)]
pub struct Completions {
    /// The shell to write for
    shell: Shell,
    #[command(flatten)]
    destination: Destination,
}

pub fn completions(arguments: &Completions, mut command: Command) -> io::Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "slidec", &mut script);
    print(&script, &arguments.destination)
}

/// One page, with a section for each command.
pub fn man(destination: &Destination, command: Command) -> io::Result<Status> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let (mut page, top) = (Vec::new(), Man::new(command.clone()));
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    top.render_synopsis_section(&mut page)?;
    top.render_options_section(&mut page)?;
    for subcommand in command.get_subcommands() {
        sections(subcommand, &mut page)?;
    }
    top.render_extra_section(&mut page)?;
    print(&page, destination)
}

fn sections(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let (mut parts, man) = (Vec::new(), Man::new(command.clone()));
    man.render_description_section(&mut parts)?;
    man.render_synopsis_section(&mut parts)?;
    man.render_options_section(&mut parts)?;
    let title = command.get_bin_name().unwrap_or(command.get_name()).to_uppercase();
    let parts = String::from_utf8_lossy(&parts).replace("\n.SH ", "\n.SS ");
    page.extend(parts.replacen(".SS DESCRIPTION", &format!(".SH \"{title}\""), 1).bytes());
    command.get_subcommands().try_for_each(|inner| sections(inner, page))
}

fn print(bytes: &[u8], destination: &Destination) -> io::Result<Status> {
    let mut console = Console::new(ColorChoice::Never, destination.output.clone());
    console.print_bytes(bytes)?;
    console.finish().map(|()| Status::Fine)
}
