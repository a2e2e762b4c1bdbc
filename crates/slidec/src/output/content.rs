//! The kinds of results that commands write, and which of them the ending of a file's name promises.

use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Text,
    Slide,
    Markdown,
    Csv,
    Dot,
    Svg,
    Png,
    Dxf,
    Stl,
    Html,
    /// A single value.
    Json,
    /// JSON records, which may be written as lines or as one list.
    Records,
}

/// The endings of formats that no command writes.
const FOREIGN_ENDINGS: &str = "\
    3mf 7z ai avif bmp bz2 c cpp cs css db doc docx dwg eps epub gcode go gz h ico ini ipynb java js \
    json5 lua mjs mov mp4 npy npz obj odp ods odt parquet pkl ply ppt pptx ps py rar rb rs rst rtf scad \
    sql sqlite step stp svgz tar tex tgz tif tiff toml ts tsv webm xls xlsx xml xz yaml yml zip zst";

impl Content {
    const ALL: [Self; 12] = [
        Self::Text,
        Self::Slide,
        Self::Markdown,
        Self::Csv,
        Self::Dot,
        Self::Svg,
        Self::Png,
        Self::Dxf,
        Self::Stl,
        Self::Html,
        Self::Json,
        Self::Records,
    ];

    /// The endings that promise this content, the usual one first. Plain text has none, since any
    /// text may be kept in a `.txt` file.
    fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Text => &[],
            Self::Slide => &["slide"],
            Self::Markdown => &["md", "markdown"],
            Self::Csv => &["csv"],
            Self::Dot => &["dot", "gv"],
            Self::Svg => &["svg"],
            Self::Png => &["png"],
            Self::Dxf => &["dxf"],
            Self::Stl => &["stl"],
            Self::Html => &["html", "htm"],
            Self::Json => &["json"],
            Self::Records => &["jsonl", "json", "ndjson"],
        }
    }

    pub fn usual_ending(self) -> &'static str {
        self.endings().first().unwrap_or(&"txt")
    }

    pub fn is_promised_by(self, path: &Path) -> bool {
        self.endings().contains(&ending(path).as_str())
    }

    /// Whether programs would take a file of this name for something else.
    pub fn is_belied_by(self, path: &Path) -> bool {
        let is_foreign = FOREIGN_ENDINGS.split(' ').any(|foreign| foreign == ending(path));
        !self.is_promised_by(path)
            && (is_foreign || Self::ALL.iter().any(|other| other.is_promised_by(path)))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "plain text",
            Self::Slide => "`.slide` text",
            Self::Markdown => "Markdown",
            Self::Csv => "CSV",
            Self::Dot => "DOT",
            Self::Svg => "SVG",
            Self::Png => "PNG",
            Self::Dxf => "DXF",
            Self::Stl => "STL",
            Self::Html => "HTML",
            Self::Json => "one JSON value",
            Self::Records => "JSON",
        }
    }
}

/// In lower case, and without its dot.
pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
