//! An SVG that is filled from the top down, on one endless page or on pages of A4.

use std::collections::HashSet;
use std::fmt::Write;

use super::style::{SCOPE, board_style, scoped};
use crate::escape::escaped;
use crate::scene::Scene;
use crate::wrap::{text_width, wrapped_to_width};

/// A4, at 96 pixels to the inch. The document gives this size to the browser in pixels, since any
/// rounding of millimetres would add up from page to page.
pub const PAGE: [i32; 2] = [794, 1123];
pub const GUTTER: i32 = 18;
const CAPTION_LINE: i32 = 16;

const STYLE: &str = "\
.paper { fill: #fff; }
.words { fill: currentColor; }
.faint { fill: currentColor; fill-opacity: 0.7; }
";

/// A board with words above and below it.
pub struct CaptionedBoard {
    pub caption: String,
    pub board: String,
    pub footnotes: Vec<String>,
}

pub struct PageLayout {
    body: String,
    /// The ids under which parts have been defined. Puzzles that look alike share theirs.
    defined: HashSet<String>,
    is_paged: bool,
    margin: i32,
    /// How far to the right and down it has been filled.
    filled: [i32; 2],
}

impl PageLayout {
    pub fn new(is_paged: bool) -> Self {
        let margin = if is_paged { 48 } else { 20 };
        Self { body: String::new(), defined: HashSet::new(), is_paged, margin, filled: [margin; 2] }
    }

    pub fn text_width(&self) -> i32 {
        PAGE[0] - 2 * self.margin
    }

    pub fn define(&mut self, id: &str, parts: &str) {
        if self.defined.insert(id.to_owned()) {
            let _ = writeln!(self.body, "<defs>{parts}</defs>");
        }
    }

    pub fn skip(&mut self, height: i32) {
        self.filled[1] += height;
    }

    /// Starts a new page unless this height still fits on the current one.
    pub fn ensure_room(&mut self, height: i32) {
        let used = self.filled[1] % PAGE[1];
        if self.is_paged && used > self.margin && used + height > PAGE[1] - self.margin {
            self.filled[1] += PAGE[1] - used;
        }
        let used = self.filled[1] % PAGE[1];
        self.filled[1] += if self.is_paged { (self.margin - used).max(0) } else { 0 };
    }

    pub fn write(&mut self, text: &str, size: i32, attributes: &str) {
        for line in wrapped_to_width(text, size, self.text_width()) {
            self.ensure_room(size * 3 / 2);
            let (x, y) = (self.margin, self.filled[1] + size);
            let _ = writeln!(
                self.body,
                r#"<text {attributes} x="{x}" y="{y}" font-size="{size}">{}</text>"#,
                escaped(&line)
            );
            self.filled =
                [self.filled[0].max(x + text_width(&line, size)), self.filled[1] + size * 3 / 2];
        }
    }

    /// Boards under a heading, which stays on the page of the first of them.
    pub fn add_section(
        &mut self,
        heading: Option<&str>,
        boards: &[CaptionedBoard],
        scene: &Scene,
        width: i32,
    ) {
        const ROOM_FOR_WORDS: i32 = 9 * CAPTION_LINE;
        if let Some(heading) = heading {
            let [across, down] = scene.svg_size();
            self.ensure_room(down * width / across + ROOM_FOR_WORDS);
            self.write(heading, 14, r#"class="words" font-weight="700""#);
        }
        self.add_boards(boards, scene, width);
    }

    /// Words, each after a dot of its colour.
    pub fn add_legend(&mut self, entries: &[(&str, String)]) {
        let mut x = self.margin;
        for (colour, words) in entries {
            let width = text_width(words, 11) + GUTTER;
            if x + width > self.margin + self.text_width() {
                x = self.margin;
                self.skip(CAPTION_LINE);
            }
            let y = self.filled[1] + CAPTION_LINE / 2;
            let _ = writeln!(
                self.body,
                r#"<circle cx="{}" cy="{y}" r="5" fill="{colour}"/><text class="words" x="{}" y="{}" font-size="12">{}</text>"#,
                x + 5,
                x + 14,
                y + 4,
                escaped(words)
            );
            x += width;
        }
        self.skip(CAPTION_LINE + GUTTER / 2);
    }

    /// Shapes of this size, scaled to the width of the text.
    pub fn add_figure(&mut self, shapes: &str, [width, height]: [i32; 2]) {
        let (scale, [x, y]) =
            (f64::from(self.text_width()) / f64::from(width), [self.margin, self.filled[1]]);
        let _ = writeln!(
            self.body,
            r#"<g transform="translate({x} {y}) scale({scale:.5})">{shapes}</g>"#
        );
        self.filled = [x + self.text_width(), y + height * self.text_width() / width + GUTTER / 2];
    }

    /// A board with no caption, scaled to be `width` wide.
    pub fn add_bare_board(&mut self, board: &str, scene: &Scene, width: i32) {
        let ([across, down], border, [x, y]) =
            (scene.svg_size(), scene.svg_border(), [self.margin, self.filled[1]]);
        let scale = f64::from(width) / f64::from(across);
        let _ = writeln!(
            self.body,
            r#"<g transform="translate({x} {y}) scale({scale:.4}) translate({border} {border})">{board}</g>"#
        );
        self.filled = [x + width, y + down * width / across + GUTTER / 2];
    }

    /// Lays out boards of this scene in rows, each scaled to be `width` wide.
    pub fn add_boards(&mut self, boards: &[CaptionedBoard], scene: &Scene, width: i32) {
        let (extent, border) = (scene.svg_size(), scene.svg_border());
        let scale = f64::from(width) / f64::from(extent[0]);
        let longest = boards.iter().map(|it| text_width(&it.caption, 12)).max().unwrap_or(0);
        let (pitch, height) =
            (width.max(longest.min(self.text_width())) + GUTTER, extent[1] * width / extent[0]);
        for row in boards.chunks(((self.text_width() + GUTTER) / pitch).max(1) as usize) {
            let footnotes =
                row.iter().map(|captioned| captioned.footnotes.len() as i32).max().unwrap_or(0);
            let all = CAPTION_LINE + height + footnotes * (CAPTION_LINE - 3);
            self.ensure_room(all);
            for (x, captioned) in (self.margin..).step_by(pitch as usize).zip(row) {
                let _ = write!(self.body, r#"<g transform="translate({x} {})">"#, self.filled[1]);
                let _ = write!(
                    self.body,
                    r#"<text class="words" x="2" y="12" font-size="12"{}>{}</text>"#,
                    narrowed(&captioned.caption, 12, pitch - GUTTER),
                    escaped(&captioned.caption)
                );
                let _ = write!(
                    self.body,
                    r#"<g transform="translate(0 {CAPTION_LINE}) scale({scale:.4}) translate({border} {border})">{}</g>"#,
                    captioned.board
                );
                for (y, line) in (CAPTION_LINE + height + 11..)
                    .step_by(CAPTION_LINE as usize - 3)
                    .zip(&captioned.footnotes)
                {
                    let _ = write!(
                        self.body,
                        r#"<text class="faint" x="2" y="{y}" font-size="10">{}</text>"#,
                        escaped(line)
                    );
                }
                self.body += "</g>\n";
                self.filled[0] = self.filled[0].max(x + pitch - GUTTER);
            }
            self.skip(all + GUTTER / 2);
        }
    }

    pub fn finish(self, title: &str) -> String {
        let [width, height] = match self.is_paged {
            true => [PAGE[0], self.filled[1] + self.margin.min(PAGE[1] - self.filled[1] % PAGE[1])],
            false => [self.filled[0] + self.margin, self.filled[1] + self.margin - GUTTER / 2],
        };
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"{SCOPE}\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n\
             <title>{}</title>\n<style>\n{}</style>\n{}\n\
             <rect class=\"paper\" width=\"{width}\" height=\"{height}\"/>\n{}</svg>\n",
            escaped(title),
            style_sheet(),
            paper_style(),
            self.body
        )
    }
}

/// Sets the size of the paper, which no selector can confine to a picture. HTML knows no prefixes, so this
/// is a style sheet only where the picture is a document by itself.
fn paper_style() -> String {
    let [width, height] = PAGE;
    format!(
        r#"<svg:style xmlns:svg="http://www.w3.org/2000/svg">@page {{ size: {width}px {height}px; margin: 0; }}</svg:style>"#
    )
}

fn style_sheet() -> String {
    format!(
        "svg.{SCOPE} {{ color: #1d1d1f; font-family: system-ui, sans-serif; }}\n{}\
         @media screen and (prefers-color-scheme: dark) {{ svg.{SCOPE} {{ color: #e8e8ea; }} .{SCOPE} .paper {{ fill: #1c1c1e; }} }}\n",
        scoped(&(STYLE.to_owned() + &board_style()))
    )
}

/// The attributes that squeeze a line of text into a width, if it might be wider.
fn narrowed(text: &str, size: i32, width: i32) -> String {
    match text_width(text, size) > width {
        true => format!(r#" textLength="{width}" lengthAdjust="spacingAndGlyphs""#),
        false => String::new(),
    }
}
