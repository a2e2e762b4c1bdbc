//! The flags and the messages of every command that reads another format.

use std::io;
use std::path::PathBuf;

use clap::Args;
use slide_api::{
    ExtraNumber, ImportChoice, ImportError, ImportFormat, ImportMessage, ImportOptions,
    ImportReading, ImportSetting, Imported, TileTarget,
};
use slide_syntax::{decode, grouped, listed};

use crate::files;
use crate::output::Reporter;
use crate::status::Status;
use crate::value_parsers::one_of;

/// More messages than this about one file would hide the first, which usually explains the rest.
const MAX_MESSAGES: usize = 20;

#[derive(Args)]
#[command(next_help_heading = "Other formats")]
pub struct ImportFlags {
    /// Which format it is [default: detected]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(ImportFormat::ALL, ImportFormat::name))]
    from: Option<ImportFormat>,
    /// Where numbered tiles are to go: ordered, gap-first, spiral, or a board such as '1 2 3/8 0 4/7 6 5'
    #[arg(long, value_parser = tile_target)]
    target: Option<String>,
    /// The file that holds the goal of a Berkeley tray
    #[arg(long, value_name = "FILE")]
    pub target_file: Option<PathBuf>,
    /// The Rush Hour car that must leave [default: X, or else the one along the exit row]
    #[arg(long, value_name = "NAME")]
    car: Option<String>,
    /// What the one number too many on a line of tiles is [default: detected]
    #[arg(long, value_name = "MEANING", value_parser = one_of(ExtraNumber::ALL, ExtraNumber::name))]
    extra_number: Option<ExtraNumber>,
}

fn tile_target(text: &str) -> Result<String, String> {
    match text.parse::<TileTarget>() {
        Err(error) if !text.contains(char::is_numeric) => Err(format!("{error}, or a board")),
        _ => Ok(text.to_owned()),
    }
}

impl ImportFlags {
    pub fn is_given(&self) -> bool {
        let Self { from, target, target_file, car, extra_number } = self;
        from.is_some()
            || target.is_some()
            || target_file.is_some()
            || car.is_some()
            || extra_number.is_some()
    }

    pub fn options(&self) -> io::Result<ImportOptions> {
        let mut options =
            ImportOptions::default().format(self.from).extra_number(self.extra_number);
        if let Some(target) = &self.target {
            options = options.target_from_text(target);
        }
        if let Some(name) = &self.car {
            options = options.car(name);
        }
        if let Some(path) = &self.target_file {
            let (text, _) = decode(&files::read_bytes(path)?)
                .map_err(|error| files::failure("read", path, &io::Error::other(error)))?;
            options = options.target_file_text(&text);
        }
        Ok(options)
    }

    /// Reports the notes or the error as being about `source`, and returns the text if there is any.
    pub fn report(
        &self,
        source: &str,
        outcome: Result<Imported, ImportError>,
        reporter: &mut Reporter,
    ) -> io::Result<Option<String>> {
        let error = match outcome {
            Ok(Imported { text, notes, skipped, .. }) => {
                first_lines(source, &notes).try_for_each(|note| reporter.note(&note))?;
                skipped.iter().try_for_each(|error| {
                    reporter.error(Status::FileError, &line(source, error))
                })?;
                return Ok(Some(text));
            }
            Err(error) => error,
        };
        let (status, message) = match error {
            ImportError::Inapplicable(setting, format) => {
                let purpose = match setting {
                    ImportSetting::Car => "`--car` is for `rush` and `amsterdam`",
                    ImportSetting::TargetFile => "`--target-file` is for `berkeley`",
                    _ => "`--target` is for numbered tiles",
                };
                (Status::Failed, format!("{purpose}, and this is `{format}`"))
            }
            ImportError::AlreadySlide => (Status::Failed, error.to_string()),
            ImportError::Ambiguous(ref formats) => {
                let formats = listed(formats.iter().map(|format| format!("`{format}`")), "or");
                let advice = Vec::from_iter(error.readings().iter().map(advice)).join("; ");
                (Status::Failed, format!("this could be {formats}; choose with `--from`: {advice}"))
            }

            ImportError::Unrecognized => (
                Status::FileError,
                format!("{error}; if it is one of them, `--from` shows what is wrong"),
            ),
            ImportError::Invalid { format, mut errors, .. } => {
                let is_question = errors.iter().all(|error| !error.readings.is_empty());
                if let Some(first) =
                    errors.first_mut().filter(|_| self.from.is_none() && !is_question)
                {
                    first.message += &format!(" (read as `{format}`; `--from` chooses the format)");
                }
                let status = if is_question { Status::Failed } else { Status::FileError };
                return first_lines(source, &errors)
                    .try_for_each(|error| reporter.error(status, &error))
                    .map(|()| None);
            }
            _ => (Status::FileError, error.to_string()),
        };
        reporter.error(status, &format!("{source}: {message}")).map(|()| None)
    }
}

fn first_lines(source: &str, messages: &[ImportMessage]) -> impl Iterator<Item = String> {
    let more = messages.len().saturating_sub(MAX_MESSAGES);
    let count = (more > 0).then(|| format!("{source}: and {} more", grouped(more)));
    messages.iter().take(MAX_MESSAGES).map(move |message| line(source, message)).chain(count)
}

/// `source:line: message`, with the flags that it points to.
fn line(
    source: &str,
    ImportMessage { line, message, setting, readings, .. }: &ImportMessage,
) -> String {
    let help = setting.map(|setting| match setting {
        ImportSetting::Car => "`--car NAME` chooses the red car".to_owned(),
        ImportSetting::TargetFile => "name it with `--target-file`".to_owned(),
        _ => "`--target` chooses the goal".to_owned(),
    });
    let readings = readings.iter().map(advice);
    Vec::from_iter([format!("{source}:{line}: {message}")].into_iter().chain(help).chain(readings))
        .join("; ")
}

/// The flag that selects a reading, as it must be typed.
fn advice(ImportReading { description, choice, .. }: &ImportReading) -> String {
    let (option, value) = choice.option_and_value();
    let flag = if matches!(choice, ImportChoice::Format(_)) { "from" } else { option };
    let quote = if value.contains(' ') { "\"" } else { "" };
    format!("add `--{} {quote}{value}{quote}` {description}", flag.replace('_', "-"))
}
