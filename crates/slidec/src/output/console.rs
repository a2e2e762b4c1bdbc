//! Standard output or the `--output` file, standard error, and the progress line between them.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::AutoStream;
use clap::ColorChoice;
use indicatif::{ProgressBar, ProgressStyle};
use slide_api::SearchProgress;
use slide_syntax::{counted, printable};

use super::destination::{Destination, as_json_list};
use super::style::{self, Palette};
use crate::{files, interrupt};

const BUFFER_BYTES: usize = 64 << 10;

pub struct Console {
    pub palette: Palette,
    pub stderr_palette: Palette,
    /// A file is written once, whole, at the end.
    file: Option<PathBuf>,
    is_json_list: bool,
    pending: Vec<u8>,
    progress: Option<ProgressBar>,
}

impl Console {
    pub fn new(color: ColorChoice, Destination { file, is_json_list }: Destination) -> Self {
        let palette = |supported: anstream::ColorChoice| Palette {
            colored: color == ColorChoice::Always
                || color == ColorChoice::Auto && supported != anstream::ColorChoice::Never,
        };
        let results = if file.is_some() {
            anstream::ColorChoice::Never
        } else {
            AutoStream::choice(&io::stdout())
        };
        let (palette, stderr_palette) =
            (palette(results), palette(AutoStream::choice(&io::stderr())));
        Self { palette, stderr_palette, file, is_json_list, pending: Vec::new(), progress: None }
    }

    /// Makes sure, before the work begins, that its results can be written and will replace no input.
    pub fn check_destination<'a>(
        &self,
        mut inputs: impl Iterator<Item = &'a PathBuf>,
    ) -> io::Result<()> {
        let Some(output) = &self.file else { return Ok(()) };
        files::try_writing(output)?;
        match inputs.find(|input| files::is_read_from(input, output)) {
            Some(input) => Err(io::Error::other(format!(
                "--output would overwrite the input {}",
                files::shown(input)
            ))),
            None => Ok(()),
        }
    }

    /// Refuses to replace a file that looks like an input, which is what `--output *.csv` would do to the
    /// first of them. `objection` is given the file that would be replaced, and says why it looks like one.
    pub fn check_replaced_file(
        &self,
        objection: impl Fn(&Path) -> Option<&'static str>,
    ) -> io::Result<()> {
        let found = self.file_to_replace().and_then(|file| Some((file, objection(file)?)));
        found.map_or(Ok(()), |(file, why)| {
            Err(io::Error::other(format!("{} {why}", files::shown(file))))
        })
    }

    pub(super) fn file_to_replace(&self) -> Option<&PathBuf> {
        self.file.as_ref().filter(|file| file.is_file() && files::descriptor(file).is_none())
    }

    pub fn prints_to_terminal(&self) -> bool {
        self.file.is_none() && io::stdout().is_terminal()
    }

    pub fn has_nothing_pending(&self) -> bool {
        self.pending.is_empty()
    }

    /// The width of the terminal, if that is where the results go.
    pub fn columns(&self) -> u16 {
        let terminal =
            terminal_size::terminal_size_of(io::stdout()).filter(|_| self.file.is_none());
        terminal.map_or(80, |(width, _)| width.0)
    }

    pub fn print(&mut self, text: &str) -> io::Result<()> {
        self.print_bytes(text.as_bytes())
    }

    pub fn print_bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.pending.extend_from_slice(bytes);
        if self.pending.len() >= BUFFER_BYTES { self.flush() } else { Ok(()) }
    }

    /// Prints to standard error, after the results so far.
    pub fn print_to_stderr(&mut self, text: &str) -> io::Result<()> {
        self.flush()?;
        let print = || AutoStream::always(io::stderr().lock()).write_all(text.as_bytes());
        match self.above_progress(print) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(error),
            // A run that has outlived its terminal still has its files to write.
            _ => Ok(()),
        }
    }

    pub fn show_progress(&mut self, done: usize, running: &[SearchProgress]) -> io::Result<()> {
        let done = (done > 0).then(|| format!("{} done", counted(done, "puzzle")));
        let largest = running.iter().max_by_key(|search| search.states);
        let parts: Vec<String> = done.into_iter().chain(largest.map(ToString::to_string)).collect();
        self.show_status(parts.join(" · "))
    }

    pub fn shows_status() -> bool {
        io::stderr().is_terminal()
    }

    /// A line that stays at the foot of the terminal, if there is one.
    pub fn show_status(&mut self, status: String) -> io::Result<()> {
        self.flush()?;
        if !Self::shows_status() {
            return Ok(());
        }
        let bar = self.progress.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
            ProgressBar::new_spinner()
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
        });
        bar.set_message(status);
        bar.tick();
        Ok(())
    }

    pub fn clear_status(&mut self) {
        if let Some(bar) = self.progress.take() {
            bar.finish_and_clear();
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.clear_status();
        let Some(file) = &self.file else { return self.flush() };
        files::write_atomically(file, &self.stored_bytes())
    }

    /// Leaves the `--output` file as it was, and writes the results so far beside it.
    pub fn finish_beside(mut self) -> io::Result<()> {
        self.clear_status();
        let Some(file) = self.file_to_replace().cloned() else { return self.finish() };
        let mut message = format!("{} is left as it was", file.display());
        if !self.pending.is_empty() {
            let partial = files::write_beside(&file, &self.stored_bytes())?;
            message += &format!(", and the results so far are in {}", partial.display());
        }
        self.warning(&message)
    }

    fn stored_bytes(&self) -> Cow<'_, [u8]> {
        if self.is_json_list { as_json_list(&self.pending).into() } else { self.pending[..].into() }
    }

    pub fn warning(&mut self, text: &str) -> io::Result<()> {
        let label = self.stderr_palette.paint(style::WARNING, "warning:");
        self.print_to_stderr(&format!("{label} {}\n", printable(text)))
    }

    /// Sends what has been printed, unless it goes to a file.
    pub fn flush(&mut self) -> io::Result<()> {
        if self.file.is_none() && !self.pending.is_empty() {
            self.above_progress(|| {
                let mut stdout = AutoStream::always(io::stdout().lock());
                stdout.write_all(&self.pending).and_then(|()| stdout.flush())
            })
            .map_err(|error| {
                io::Error::new(error.kind(), format!("cannot write the results: {error}"))
            })?;
            self.pending.clear();
        }
        Ok(())
    }

    fn above_progress(&self, write: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        let outcome = match &self.progress {
            Some(bar) => bar.suspend(write),
            None => write(),
        };
        // A signal often ends the terminal or the rest of the pipeline too, and what was found must
        // still reach its files.
        if interrupt::stop_signal().is_some() { Ok(()) } else { outcome }
    }
}
