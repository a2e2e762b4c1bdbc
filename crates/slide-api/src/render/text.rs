//! Listings as text for a terminal.

use slide_render::StyledText;
use slide_render::terminal::Page;

use super::listing::Listing;
use super::options::{RenderFormat, RenderOptions};

/// Adds a terminal's colours to the parts of a listing. By default it adds none.
pub trait TextStyles: Sync {
    /// The name of the puzzle.
    fn title(&self, text: &str) -> String {
        text.to_owned()
    }

    /// A note, a credit or the tags.
    fn remark(&self, text: &str) -> String {
        text.to_owned()
    }

    /// A run of a diagram's characters that have one style.
    fn diagram(&self, part: &StyledText) -> String {
        part.text.clone()
    }
}

pub(crate) struct NoStyles;

impl TextStyles for NoStyles {}

/// Any format but `Moves` and `Boards` is taken as `Text`.
pub fn styled_text(
    Listing(listing): &Listing,
    options: &RenderOptions,
    styles: &dyn TextStyles,
) -> String {
    let heading = format!("{}: {}\n", styles.title(&listing.title), listing.summary);
    let Some(solution) = &listing.solution else { return heading };
    if options.format == RenderFormat::Moves {
        // Scripts join these lines, and a comment would then hide the moves after it.
        let stages = if solution.are_stages_inferred { &[][..] } else { &solution.stages };
        let lines = slide_write::move_lines(&solution.notation, stages);
        return heading + &lines.iter().map(|line| format!("  {line}\n")).collect::<String>();
    }
    let details: String = listing.details().iter().map(|it| styles.remark(it) + "\n").collect();
    let paint = |part: &StyledText| styles.diagram(part);
    let page = Page { columns: options.columns, every: options.every, paint: &paint };
    let body = match options.format {
        RenderFormat::Boards => page.in_boards(listing),
        _ => page.in_words(listing),
    };
    heading + &details + &body
}
