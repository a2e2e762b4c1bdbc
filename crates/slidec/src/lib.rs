//! The `slidec` command line: a file for each command, over `slide-api`. It is a library only so that
//! the Python package can carry the command. Nothing here is a stable interface.

mod against;
mod allocator;
mod collection;
mod commands;
mod excluding;
mod files;
mod help;
mod importing;
mod interrupt;
mod options;
mod output;
mod single_puzzle;
mod status;
mod value_parsers;

use std::ffi::OsString;
use std::io::{ErrorKind, Write};

use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};
use slide_syntax::printable;

use crate::commands::{
    analyze, booklet, cache, check, compare, cut, design, explain, export, fmt, generate, grade,
    import, list, lsp, manual, pack, play, render, scramble, solve, tables,
};
use crate::status::Status;

pub use crate::allocator::ExitOnFailure;

/// Check, solve and make sliding puzzles: Klotski, Rush Hour, the 15-puzzle and their kin.
#[derive(Parser)]
#[command(name = "slidec", version, args_override_self = true, max_term_width = 100, after_help = status::HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// When to colour the output. `auto` honours NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 99)]
    color: ColorChoice,
}

#[derive(Subcommand)]
enum Command {
    /// Prove whether each puzzle can be solved, and in how few moves
    Check(check::Arguments),
    /// Print a solution of each puzzle, or write it into the file
    Solve(solve::Arguments),
    /// Draw each puzzle as an SVG or PNG picture, or an animation
    Render(render::Arguments),
    /// Write a book of challenges and their solutions, to print
    Booklet(booklet::Arguments),
    /// Write the parts of a puzzle for a laser cutter or a 3D printer
    Cut(cut::Arguments),
    /// Play a puzzle in the terminal, with hints
    Play(play::Arguments),
    /// Compare the lengths of each method's solutions
    Compare(compare::Arguments),
    /// Mark answers from a spreadsheet or from another program
    Grade(grade::Arguments),
    /// Describe each puzzle's state graph, and find its hardest start
    Analyze(analyze::Arguments),
    /// Search every set of blocks for the hardest puzzles on a board
    Design(design::Arguments),
    /// Make a graded pack from a template, or find its hardest start
    Generate(generate::Arguments),
    /// Make random solvable tile puzzles
    Scramble(scramble::Arguments),
    /// Format files in the standard layout
    Fmt(fmt::Arguments),
    /// Print a table of the puzzles, with their optimal counts
    List(list::Arguments),
    /// Choose, sort, merge or split puzzles, as .slide text
    Pack(pack::Arguments),
    /// Turn another program's puzzles into .slide text
    Import(import::Arguments),
    /// Write each puzzle and its solution as JSON for a game
    Export(export::Arguments),
    /// Build, list or clear the tables that speed up tile puzzles
    Tables(tables::Arguments),
    /// Show or clear the folder of remembered results
    Cache(cache::Arguments),
    /// Explain a diagnostic code, or list them all
    Explain(explain::Arguments),
    /// Run the language server, for an editor
    Lsp(lsp::Arguments),
    /// Print the script that completes slidec's commands in a shell
    Completions(manual::Completions),
    /// Print the manual page
    Man(output::OutputFlag),
}

/// The first argument is the name of the program. Returns the exit code.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let matches = help::with_grouped_commands(Arguments::command()).get_matches_from(arguments);
    let Arguments { command, color } =
        Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    files::survive_size_limit();
    let outcome = match command {
        Command::Check(arguments) => check::run(&arguments, color),
        Command::Solve(arguments) => solve::run(&arguments, color),
        Command::Render(arguments) => render::run(&arguments, color),
        Command::Booklet(arguments) => booklet::run(&arguments, color),
        Command::Cut(arguments) => cut::run(&arguments, color),
        Command::Play(arguments) => play::run(&arguments, color),
        Command::Compare(arguments) => compare::run(&arguments, color),
        Command::Grade(arguments) => grade::run(&arguments, color),
        Command::Analyze(arguments) => analyze::run(&arguments, color),
        Command::Design(arguments) => design::run(&arguments, color),
        Command::Generate(arguments) => generate::run(&arguments, color),
        Command::Scramble(arguments) => scramble::run(&arguments, color),
        Command::Fmt(arguments) => fmt::run(&arguments, color),
        Command::Explain(arguments) => explain::run(&arguments, color),
        Command::Tables(arguments) => tables::run(&arguments, color),
        Command::List(arguments) => list::run(&arguments, color),
        Command::Import(arguments) => import::run(&arguments, color),
        Command::Export(arguments) => export::run(&arguments, color),
        Command::Pack(arguments) => pack::run(&arguments, color),
        Command::Cache(arguments) => cache::run(&arguments, color),
        Command::Lsp(arguments) => lsp::run(&arguments),
        Command::Completions(arguments) => manual::completions(&arguments, Arguments::command()),
        Command::Man(output) => manual::man(&output, Arguments::command()),
    };
    let status = outcome.unwrap_or_else(|error| {
        if error.kind() == ErrorKind::BrokenPipe {
            return Status::PipeClosed;
        }
        // If this fails too, there is nowhere left to say so.
        let _ = writeln!(std::io::stderr(), "error: {}", printable(&error.to_string()));
        Status::Failed
    });
    status.exit_code()
}
