//! What kind of results a command writes, to warn if the name of the file promises another.

use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Text,
    Svg,
    Dxf,
    Stl,
    Html,
    Json,
    JsonLines,
}

impl Content {
    /// The warning, if programs would take a file of this name for something else.
    pub fn mismatch(self, path: &Path) -> Option<String> {
        let extension = path.extension()?.to_string_lossy().to_lowercase();
        let fits = match extension.as_str() {
            "svg" => self == Self::Svg,
            "dxf" => self == Self::Dxf,
            "stl" => self == Self::Stl,
            "html" | "htm" => self == Self::Html,
            "json" => self == Self::Json,
            "jsonl" => self == Self::JsonLines,
            "csv" | "md" | "slide" => self == Self::Text,
            "doc" | "docx" | "odt" | "rtf" | "xls" | "xlsx" | "ods" | "ppt" | "pptx" | "dwg"
            | "obj" | "3mf" | "step" | "eps" | "ps" | "ai" | "bmp" | "tif" | "tiff" | "mp4"
            | "zip" | "gz" | "yaml" | "yml" | "toml" | "tex" => false,
            _ => true,
        };
        let (what, usual) = match self {
            Self::Text => ("plain text", "txt"),
            Self::Svg => ("SVG", "svg"),
            Self::Dxf => ("DXF", "dxf"),
            Self::Stl => ("STL", "stl"),
            Self::Html => ("HTML", "html"),
            Self::Json => ("JSON", "json"),
            Self::JsonLines => ("JSON Lines, with one record on each line", "jsonl"),
        };
        (!fits).then(|| {
            format!(
                "{} holds {what}, despite its name; the usual ending is .{usual}",
                path.display()
            )
        })
    }
}
