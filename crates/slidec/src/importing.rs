//! The flags and the messages of every command that reads another format.

use std::io;

use clap::Args;
use slide_api::{ImportError, ImportFormat, ImportOptions, Imported, TileTarget};

use crate::options::one_of;
use crate::output::Reporter;

#[derive(Args)]
#[command(next_help_heading = "Other formats")]
pub struct ImportFlags {
    /// Which format it is [default: detected]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(ImportFormat::ALL, ImportFormat::name))]
    from: Option<ImportFormat>,
    /// Where numbered tiles are to go [default: ordered, but spiral for npuzzle]
    #[arg(long, value_parser = one_of(TileTarget::ALL, TileTarget::name))]
    target: Option<TileTarget>,
}

impl ImportFlags {
    pub fn is_given(&self) -> bool {
        self.from.is_some() || self.target.is_some()
    }

    pub fn options(&self, name: &str) -> ImportOptions {
        ImportOptions::default().name(name).format(self.from).target(self.target)
    }

    /// Reports the notes or the error as being about `source`, and returns the text if there is any.
    pub fn report(
        &self,
        source: &str,
        outcome: Result<Imported, ImportError>,
        reporter: &mut Reporter,
    ) -> io::Result<Option<String>> {
        let error = match outcome {
            Ok(Imported { text, notes, .. }) => {
                return reporter
                    .import_messages(source, &notes, Reporter::warning)
                    .map(|()| Some(text));
            }
            Err(error) => error,
        };
        let failure = |message: String| io::Error::other(format!("{source}: {message}"));
        match error {
            ImportError::NotTiles(format) => reporter.failure(&failure(format!(
                "`--target` is for numbered tiles, and this is `{format}`"
            ))),
            ImportError::AlreadySlide => reporter.failure(&failure(error.to_string())),
            ImportError::Ambiguous(_) => {
                reporter.failure(&failure(format!("{error}; choose with `--from`")))
            }
            ImportError::Unrecognised => reporter.input_error(&format!(
                "{source}: {error}; name one with `--from` to see what is wrong"
            )),
            ImportError::Invalid { format, mut errors, .. } => {
                if let Some(first) = errors.first_mut().filter(|_| self.from.is_none()) {
                    first.message += &format!(" (read as `{format}`; `--from` chooses the format)");
                }
                reporter.import_messages(source, &errors, Reporter::input_error)
            }
            _ => reporter.input_error(&format!("{source}: {error}")),
        }
        .map(|()| None)
    }
}
