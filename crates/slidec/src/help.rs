//! The top-level help, with the commands grouped by what the user wants to do.

use std::fmt::Write;

use clap::Command;

const GROUPS: [(&str, &[&str]); 6] = [
    ("Check and solve", &["check", "solve", "play", "explain"]),
    ("Make puzzles", &["generate", "scramble", "design", "analyze"]),
    ("Print and build", &["render", "booklet", "cut"]),
    ("Teach", &["grade", "compare"]),
    ("Keep a collection", &["import", "fmt", "list", "pack", "export"]),
    ("Set up", &["lsp", "cache", "tables", "completions", "man"]),
];

/// clap has one heading for all commands, so the list is written into its template instead.
pub fn with_grouped_commands(command: Command) -> Command {
    let (heading, literal) =
        (command.get_styles().get_header(), command.get_styles().get_literal());
    let width = command.get_subcommands().map(|it| it.get_name().len()).max().unwrap_or(0);
    let mut template = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    for (title, names) in GROUPS {
        let _ = writeln!(template, "\n{heading}{title}:{heading:#}");
        for name in names {
            let about = command.find_subcommand(name).and_then(Command::get_about);
            let about = about.expect("each command of a group exists, and is described");
            let _ = writeln!(template, "  {literal}{name:width$}{literal:#}  {about}");
        }
    }
    let _ = write!(
        template,
        "\n`slidec COMMAND --help` describes a command's flags.\n\n\
         {heading}Options:{heading:#}\n{{options}}{{after-help}}"
    );
    command.help_template(template)
}
