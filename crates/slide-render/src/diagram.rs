//! Diagrams made of lines of text, and their layout side by side.

use unicode_width::UnicodeWidthStr;

const GUTTER: &str = "    ";

/// Its lines may hold colour codes, so each is kept with its width.
#[derive(Default)]
pub struct Diagram {
    lines: Vec<(String, usize)>,
}

impl Diagram {
    pub fn push(&mut self, line: String) {
        let width = line.width();
        self.lines.push((line, width));
    }

    pub(crate) fn push_painted(&mut self, line: String, width: usize) {
        self.lines.push((line, width));
    }

    /// Two equally tall drawings under a caption, with a sign between them halfway down.
    pub fn joined(caption: String, left: &[String], sign: &str, right: &[String]) -> Self {
        let width = left.iter().map(|line| line.width()).max().unwrap_or(0);
        let mut diagram = Self::default();
        diagram.push(caption);
        for (row, (near, far)) in left.iter().zip(right).enumerate() {
            let between = if row == (left.len() - 1) / 2 {
                sign.to_owned()
            } else {
                " ".repeat(sign.width())
            };
            diagram.push(format!("{near}{}  {between}  {far}", " ".repeat(width - near.width())));
        }
        diagram
    }
}

/// As many diagrams across as fit this many columns.
pub fn side_by_side(diagrams: &[Diagram], columns: usize) -> String {
    let width = diagrams.iter().flat_map(|it| &it.lines).map(|line| line.1).max().unwrap_or(0);
    let across = ((columns + GUTTER.len()) / (width + GUTTER.len())).max(1);
    let band = |band: &[Diagram]| {
        let line = |row: usize| {
            let part = |diagram: &Diagram| match diagram.lines.get(row) {
                Some((line, used)) => line.clone() + &" ".repeat(width - used),
                None => " ".repeat(width),
            };
            band.iter().map(part).collect::<Vec<String>>().join(GUTTER).trim_end().to_owned() + "\n"
        };
        (0..band.iter().map(|it| it.lines.len()).max().unwrap_or(0)).map(line).collect::<String>()
    };
    diagrams.chunks(across).map(band).collect::<Vec<String>>().join("\n")
}
