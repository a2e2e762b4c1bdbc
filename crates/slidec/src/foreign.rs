//! The flags and the complaints of every command that reads another format.

use std::io;

use clap::Args;
use slide_check::Document;
use slide_check::import::{Conversion, Format, ImportError, TileTarget};
use slide_syntax::listed;

use crate::files::SourceFile;
use crate::options::one_of;
use crate::output::Reporter;

#[derive(Args)]
#[command(next_help_heading = "Other formats")]
pub struct Foreign {
    /// Which format it is [default: detected]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Format::ALL, Format::name))]
    from: Option<Format>,
    /// Where numbered tiles are to go [default: ordered, but spiral for npuzzle]
    #[arg(long, value_parser = one_of(TileTarget::ALL, TileTarget::name))]
    target: Option<TileTarget>,
}

impl Foreign {
    pub fn is_given(&self) -> bool {
        self.from.is_some() || self.target.is_some()
    }

    /// The text of `--position` as a file. `None` after a fault, which has then been reported.
    pub fn position(&self, text: &str, reporter: &mut Reporter) -> io::Result<Option<SourceFile>> {
        const SOURCE: &str = "<position>";
        let Some(conversion) = self.convert(text, SOURCE, "Position", reporter)? else {
            return Ok(None);
        };
        reporter.remarks(SOURCE, &conversion.notes, Reporter::notice)?;
        Ok(Some(SourceFile::given(SOURCE, conversion.text())))
    }

    /// `None` after a fault, which has then been reported as being in `source`.
    pub fn convert(
        &self,
        text: &str,
        source: &str,
        name: &str,
        reporter: &mut Reporter,
    ) -> io::Result<Option<Conversion>> {
        let names = |formats: &[Format], conjunction| {
            listed(formats.iter().map(|format| format!("`{}`", format.name())), conjunction)
        };
        let failure = |message: String| io::Error::other(format!("{source}: {message}"));
        let is_ours = || {
            let document = Document::new(text.to_owned(), "");
            document.puzzle_count() > 0 && document.tree().errors.is_empty()
        };
        match Conversion::of(text, name, self.from, self.target) {
            Ok(Conversion { format, .. })
                if self.target.is_some() && !matches!(format, Format::Tiles | Format::Npuzzle) =>
            {
                reporter.failure(&failure(format!(
                    "`--target` is for numbered tiles, and this is `{}`",
                    format.name()
                )))
            }
            Ok(conversion) => return Ok(Some(conversion)),
            Err(ImportError::Empty) => {
                reporter.fault(&format!("{source}: there is no puzzle here"))
            }
            Err(_) if is_ours() => {
                reporter.failure(&failure("this is .slide text already".to_owned()))
            }
            Err(ImportError::Unrecognised) => reporter.fault(&format!(
                "{source}: this does not look like {}; name one with `--from` to see what is amiss",
                names(&Format::ALL, "or")
            )),
            Err(ImportError::Ambiguous(formats)) => reporter.failure(&failure(format!(
                "this could be {}; choose with `--from`",
                names(&formats, "or")
            ))),
            Err(ImportError::Invalid { format, mut faults }) => {
                if self.from.is_none() {
                    faults[0].message +=
                        &format!(" (read as `{}`; `--from` chooses the format)", format.name());
                }
                reporter.remarks(source, &faults, Reporter::fault)
            }
        }
        .map(|()| None)
    }
}
