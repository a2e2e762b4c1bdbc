//! `--exclude`: the puzzles that a command which makes new ones must not repeat.

use std::io;
use std::path::PathBuf;

use clap::Args;
use slide_api::Puzzle;
use slide_syntax::printable;
use slide_write::shell_word;

use crate::output::Reporter;
use crate::single_puzzle::read;

#[derive(Args)]
pub struct ExcludeFlag {
    /// Repeat no puzzle of this file or folder; may be repeated
    #[arg(long, value_name = "PATH")]
    exclude: Vec<PathBuf>,
}

impl ExcludeFlag {
    pub fn is_given(&self) -> bool {
        !self.exclude.is_empty()
    }

    pub fn puzzles(&self, reporter: &mut Reporter) -> io::Result<Vec<Puzzle>> {
        let mut puzzles = Vec::new();
        if self.is_given() {
            for path in reporter.inputs(&self.exclude)? {
                puzzles.extend(read(path?, None, reporter)?);
            }
        }
        Ok(puzzles)
    }

    /// As they stand in a command, each after a space.
    pub fn flags(&self) -> String {
        let flag = |path: &PathBuf| {
            format!(" --exclude {}", printable(&shell_word(&path.to_string_lossy())))
        };
        self.exclude.iter().map(flag).collect()
    }
}
