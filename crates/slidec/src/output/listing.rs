//! Puzzles and their solutions, handed to the renderer and painted for the terminal.

use anstyle::{Ansi256Color, Style};
use slide_check::describe::{self, counted};
use slide_check::{ChosenRoute, Entry, Report, write};
use slide_model::{Metric, Puzzle};
use slide_render::{CellStyle, Highlight, Listing, SWATCHES, Solution, StyledText};
use slide_syntax::printable;

use super::style;

const BLACK: Ansi256Color = Ansi256Color(16);
const GREY: Ansi256Color = Ansi256Color(246);

/// With no route, the summary says why not, if the report knows.
pub fn of(
    entry: &Entry,
    puzzle: &Puzzle,
    report: &Report,
    found: Option<(Metric, ChosenRoute)>,
) -> Listing {
    let summary = match (found, &report.reason) {
        (Some((metric, choice)), _) => summary(metric, choice),
        (None, Some(why)) => format!("unsolvable: {why}"),
        (None, None) if report.unsettled => "no solution was found within the limits".to_owned(),
        (None, None) => {
            format!("{} board, {}", puzzle.board().size(), counted(puzzle.blocks().len(), "block"))
        }
    };
    let about = &entry.about;
    let credits = [("By", &about.author), ("Source:", &about.source)].into_iter();
    let credits = credits.filter_map(|(lead, text)| Some(format!("{lead} {}", text.as_ref()?)));
    let tags = (!about.tags.is_empty()).then(|| format!("Tags: {}", about.tags.join(", ")));
    let notes = about.note.iter().flat_map(|note| note.lines()).map(String::from);
    let solution = found.map(|(metric, choice)| Solution {
        route: choice.route.clone(),
        metric,
        is_optimal: choice.is_optimal,
        notation: write::moves(puzzle, choice.route, metric),
        stage_names: describe::stages(puzzle, choice.route),
    });
    Listing {
        title: printable(&entry.name).into_owned(),
        summary,
        about: notes.chain(credits).chain(tags).map(|it| printable(&it).into_owned()).collect(),
        puzzle: puzzle.clone(),
        own_metric: entry.own_metric(),
        solution,
    }
}

fn summary(metric: Metric, choice: ChosenRoute) -> String {
    let length = counted(choice.route.length(metric), &format!("{metric} move"));
    if choice.is_optimal {
        format!("{length}, optimal")
    } else {
        format!("{length}, by {}", choice.method_name())
    }
}

/// What a document with these listings, from these files, is called.
pub fn title(listings: &[Listing], stems: &[String]) -> String {
    match (listings, stems) {
        ([only], _) => only.title.clone(),
        (_, [only]) if only != "stdin" => printable(only).into_owned(),
        _ => "Sliding puzzles".to_owned(),
    }
}

/// A block brings both its fill and its ink, so it reads the same on any background.
pub fn style_of(ink: CellStyle) -> Style {
    let CellStyle::Block { colour, mark } = ink else {
        return if ink == CellStyle::Ground { style::FAINT } else { Style::new() };
    };
    let fill = Ansi256Color(SWATCHES[colour].terminal);
    match mark {
        Highlight::None => BLACK.on(fill),
        Highlight::Locked => BLACK.on(GREY),
        Highlight::Moving(_) | Highlight::Chosen | Highlight::BeingPlaced => BLACK.on(fill).bold(),
    }
}

pub fn painted(patch: &StyledText, palette: style::Palette) -> String {
    let is_plain = patch.ink == CellStyle::Line
        || patch.ink == CellStyle::Ground && patch.text.trim().is_empty();
    if is_plain { patch.text.clone() } else { palette.paint(style_of(patch.ink), &patch.text) }
}
