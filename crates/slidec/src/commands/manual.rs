//! `slidec completions` and `slidec man`: the command line, described for shells and for `man`.

use std::io;

use clap::{Args, ColorChoice, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::output::{Console, Content, OutputFlag};
use crate::status::Status;

#[derive(Args)]
pub struct Completions {
    /// The shell to write for
    shell: Shell,
    #[command(flatten)]
    output: OutputFlag,
}

pub fn completions(arguments: &Completions, mut command: Command) -> io::Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "slidec", &mut script);
    print(&script, &arguments.output)
}

/// One page, with a section for each command.
pub fn man(output: &OutputFlag, command: Command) -> io::Result<Status> {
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
    print(&page, output)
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

fn print(bytes: &[u8], output: &OutputFlag) -> io::Result<Status> {
    let mut console = Console::new(ColorChoice::Never, output.holding(Content::Text, false)?);
    console.print_bytes(bytes)?;
    console.finish().map(|()| Status::Success)
}
