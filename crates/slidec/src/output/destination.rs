//! `--output`: where results go, and the format that the name of the file chooses.

use std::io;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::content::{Content, ending};
use crate::files;

#[derive(Args)]
pub struct OutputFlag {
    /// Write the results to this file instead of standard output
    #[arg(id = "output", long, short, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(not_a_raster))]
    pub path: Option<PathBuf>,
}

/// The values of a command's `--format`.
pub trait OutputFormat: ValueEnum + Copy {
    fn content(self) -> Content;
}

/// A place whose name suits the results that it gets. The default is standard output.
#[derive(Default)]
pub struct Destination {
    pub(super) file: Option<PathBuf>,
    /// Whether JSON records, which are printed as lines, are to be stored as one list.
    pub(super) is_json_list: bool,
}

impl OutputFlag {
    /// The format that was asked for, or else the one that the file's name promises.
    pub fn choose<F: OutputFormat>(
        &self,
        asked: Option<F>,
        default: F,
    ) -> io::Result<(F, Destination)> {
        let is_promised =
            |format: &F| self.path.as_ref().is_some_and(|it| format.content().is_promised_by(it));
        let promised = F::value_variants().iter().copied().find(is_promised);
        let format = asked.or(promised).unwrap_or(default);
        let contents = Vec::from_iter(F::value_variants().iter().map(|it| it.content()));
        Ok((format, self.destination(format.content(), asked.is_some(), &contents)?))
    }

    /// For a command that writes only this content. `is_asked_for` says whether `--format` named it.
    pub fn holding(&self, content: Content, is_asked_for: bool) -> io::Result<Destination> {
        self.destination(content, is_asked_for, &[content])
    }

    fn destination(
        &self,
        content: Content,
        is_asked_for: bool,
        choices: &[Content],
    ) -> io::Result<Destination> {
        let is_file =
            |path: &&PathBuf| !files::is_stdin(path) && files::descriptor(path) != Some(1);
        let Some(path) = self.path.as_ref().filter(is_file) else {
            return Ok(Destination::default());
        };
        let leads_to_puzzles = files::descriptor(path).is_none()
            && files::link_chain(path).any(|it| Content::Slide.is_promised_by(&it));
        let problem = if leads_to_puzzles && content != Content::Slide {
            format!("is a file of puzzles, and would get {}", content.name())
        } else if content != Content::Png && Content::Png.is_promised_by(path) {
            format!("would get {}, and only `render` writes PNG", content.name())
        } else if content.is_belied_by(path) && !is_asked_for {
            let proviso = if choices.len() > 1 { " and with no `--format`" } else { "" };
            format!("would get {}, despite its name{proviso}", content.name())
        } else {
            let is_json_list =
                content == Content::Records && !is_asked_for && ending(path) == "json";
            return Ok(Destination { file: Some(path.clone()), is_json_list });
        };
        let mut endings =
            Vec::from_iter(choices.iter().map(|it| format!(".{}", it.usual_ending())));
        endings.dedup();
        let endings = slide_syntax::listed(endings, "or");
        Err(io::Error::other(format!(
            "{} {problem}; after `--output`, name a file that ends in {endings}",
            path.display()
        )))
    }
}

fn not_a_raster(path: PathBuf) -> Result<PathBuf, String> {
    match ending(&path).as_str() {
        kind @ ("jpg" | "jpeg" | "gif" | "webp" | "pdf") => Err(format!(
            "slidec writes no {}; write a .svg or .html file, and convert it or print it from a browser",
            kind.to_uppercase()
        )),
        _ => Ok(path),
    }
}

/// JSON Lines as one list, still with a record on each line.
pub(super) fn as_json_list(lines: &[u8]) -> Vec<u8> {
    let records = Vec::from_iter(lines.split(|&byte| byte == b'\n').filter(|it| !it.is_empty()));
    [b"[\n", &records.join(&b",\n"[..])[..], b"\n]\n"].concat()
}
