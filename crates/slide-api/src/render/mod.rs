//! Pictures and listings of puzzles and solutions.

mod listing;
mod options;
pub(crate) mod text;

use slide_render::svg::{self, MAX_ANIMATED_STEPS};
use slide_render::{html, markdown};
use slide_syntax::{grouped, printable};

use self::text::{NoStyles, styled_text};
use crate::error::Error;

pub use self::listing::Listing;
pub use self::options::{RenderFormat, RenderOptions};

pub(crate) const DEFAULT_TITLE: &str = "Sliding puzzles";

/// Draws the listings as one document.
///
/// ```
/// use slide_api::{RenderFormat, RenderOptions, SolveOptions, Solver, parse, render};
///
/// let puzzles = parse("puzzle \"Tiny\"\nboard { A . . }\ntarget A at right")?;
/// let picture = render([puzzles[0].listing()?], &RenderOptions::new(RenderFormat::Picture))?;
/// assert!(picture.contains("<svg"));
///
/// let solved = Solver::default().solve(&puzzles[0], &SolveOptions::default())?;
/// let text = render([solved.into_listing()], &RenderOptions::new(RenderFormat::Moves))?;
/// assert_eq!(text, "Tiny: 2 unit moves, optimal\n  A:R A:R\n");
/// # Ok::<(), slide_api::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Unsupported`] if there is no listing, or a picture would have to play a solution of
/// more than 50,000 steps.
pub fn render(
    listings: impl IntoIterator<Item = Listing>,
    options: &RenderOptions,
) -> Result<String, Error> {
    let listings = Vec::from_iter(listings);
    let title = match (&listings[..], &options.title) {
        ([], _) => return Err(Error::Unsupported("there is no puzzle to draw".to_owned())),
        ([only], _) => only.0.title.clone(),
        (_, Some(title)) => printable(title).into_owned(),
        (_, None) => DEFAULT_TITLE.to_owned(),
    };
    let unwrapped = |listings: Vec<Listing>| Vec::from_iter(listings.into_iter().map(|it| it.0));
    Ok(match options.format {
        RenderFormat::Picture => {
            listings.iter().try_for_each(Listing::check_animation)?;
            svg::pictures(&title, &unwrapped(listings))
        }
        RenderFormat::Sheet => svg::sheet(&title, &unwrapped(listings), options.every),
        RenderFormat::Map => svg::maps(&title, &unwrapped(listings)),
        RenderFormat::Html => html::page(&title, &unwrapped(listings)),
        RenderFormat::Markdown => markdown::document(&title, &unwrapped(listings), options.every),
        RenderFormat::Text | RenderFormat::Boards | RenderFormat::Moves => {
            let each = listings.iter().map(|listing| styled_text(listing, options, &NoStyles));
            each.collect::<Vec<String>>().join("\n")
        }
    })
}

/// Turns an SVG picture of this library's into PNG, at twice its size. The font is built in, so the result is the same on
/// every machine. That font lacks most emoji and East Asian scripts.
///
/// # Errors
///
/// [`Error::Unsupported`] if it would have more than 50 million pixels.
#[cfg(feature = "png")]
pub fn png(svg: &str) -> Result<Vec<u8>, Error> {
    slide_render::png::Raster::of(svg).map(|it| it.png()).map_err(Error::Unsupported)
}

impl Listing {
    /// Tests whether a picture can play the listing's solution.
    ///
    /// # Errors
    ///
    /// If the solution is too long for that.
    pub fn check_animation(&self) -> Result<(), Error> {
        if self.0.solution.as_ref().is_some_and(|it| it.route.steps.len() > MAX_ANIMATED_STEPS) {
            let most = grouped(MAX_ANIMATED_STEPS);
            return Err(Error::Unsupported(format!(
                "only a solution of up to {most} steps is animated"
            )));
        }
        Ok(())
    }
}
