//! Normalizes text as people save or paste it, and splits it into lines, fields and numbers.

use unicode_normalization::UnicodeNormalization;

use crate::line_message::LineMessage;

/// This allows for a title, a subtitle, a spreadsheet's `sep=` line and its column headings.
pub const MAX_TITLE_LINES: usize = 4;

#[derive(Clone, Debug)]
pub struct Line {
    pub number: usize,
    pub text: String,
    /// Whether a `#` at its start is a wall, and does not begin a comment.
    starts_with_wall: bool,
}

/// As [`split_lines`], with the rows that start with a wall marked.
pub fn normalized_lines(text: &str) -> Vec<Line> {
    let mut lines = split_lines(text);
    mark_walls(&mut lines);
    lines
}

/// Splits the text into lines, replacing look-alike characters and removing invisible ones.
pub fn split_lines(text: &str) -> Vec<Line> {
    let normalize = |character: char| match character {
        '\u{AD}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}' | '\u{FEFF}' | '\u{1A}' => {
            None
        }
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(character as u32 - 0xFEE0),
        '“' | '”' | '„' => Some('"'),
        '‘' | '’' => Some('\''),
        '‐'..='―' | '−' => Some('-'),
        '、' => Some(','),
        '·' | '・' => Some('.'),
        '\t' => Some('\t'),
        _ => Some(if character.is_whitespace() { ' ' } else { character }),
    };
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('…', "...");
    let lines = text.split(['\n', '\r', '\u{B}', '\u{C}', '\u{85}', '\u{2028}', '\u{2029}']);
    let line = |(number, text): (usize, &str)| {
        let normalized = text.chars().filter_map(normalize);
        let text: String =
            if text.is_ascii() { normalized.collect() } else { normalized.nfc().collect() };
        Line::new(number, text)
    };
    // Chat programs put a fence round what is pasted.
    let unfenced = (1..).zip(lines).filter(|(_, text)| !text.trim().starts_with("```"));
    unfenced.map(line).collect()
}

/// Tells rows that start with a wall from comments: a row has the shape of the row beside it. If
/// nothing else is drawn, every such line without a word is a row.
pub fn mark_walls(lines: &mut [Line]) {
    let mut lines = Vec::from_iter(lines.iter_mut().filter(|line| !line.is_blank()));
    let has_only_walls = lines.iter().all(|line| line.is_comment() || line.is_heading());
    for _direction in ["down", "up"] {
        for at in 0..lines.len() {
            if lines[at].is_comment() && !lines[at].text.contains("//") {
                lines[at].starts_with_wall = has_only_walls && !lines[at].is_prose()
                    || continues_picture(lines[at], &lines[..at]);
            }
        }
        lines.reverse();
    }
}

/// Whether a line that starts with `#` is another row after the last of those before it.
fn continues_picture(line: &Line, before: &[&mut Line]) -> bool {
    let is_text = |line: &Line| line.is_comment() || line.is_heading();
    let is_row = |row: &Line| !is_text(row) && row.compact_row().len() > 1;
    let Some((row, earlier)) = before.split_last().filter(|(row, _)| is_row(row)) else {
        return false;
    };
    let words = line.words();
    match words.len() {
        // `# 7` more often numbers a record, or a board whose size comes first.
        2 if words[0] == "#" => {
            line.has_shape_of(row)
                && row.words().iter().all(|word| word.len() <= 2)
                && earlier.last().is_none_or(|next| is_text(next) || next.has_shape_of(row))
        }
        // This row has lost the space after its wall.
        2.. if words[0] != "#" && words.len() + 1 == row.words().len() => !line.is_prose(),
        2.. if words[0] != "#" => false,
        _ => line.has_shape_of(row),
    }
}

impl Line {
    pub fn new(number: usize, text: impl Into<String>) -> Self {
        Self { number, text: text.into(), starts_with_wall: false }
    }

    /// A spreadsheet's empty row, which has only separators, is blank too.
    pub fn is_blank(&self) -> bool {
        self.text.chars().all(|character| " \t,;\"".contains(character))
    }

    pub fn is_comment(&self) -> bool {
        const SPREADSHEET_ERRORS: [&str; 6] =
            ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!"];
        let text = self.text.trim_start_matches([' ', '\t', '"']);
        (text.starts_with('#') && !self.starts_with_wall || text.starts_with("//"))
            && !SPREADSHEET_ERRORS.iter().any(|error| text.starts_with(error))
    }

    /// A line that is mostly numbers is a mistyped record, which must not be skipped as a title.
    pub fn may_be_title(&self) -> bool {
        let fields = self.fields();
        let numbers = fields.iter().filter(|field| number(field).is_some()).count();
        self.text.contains(char::is_alphabetic) && 2 * numbers <= fields.len()
    }

    /// Whether the line contains a real word, rather than only a row of blocks.
    pub fn is_prose(&self) -> bool {
        self.text.split(|character: char| !character.is_alphabetic()).any(|word| {
            let mut letters: Vec<char> = word.chars().collect();
            letters.dedup();
            letters.len() >= 3 && word.chars().any(|letter| !letter.is_uppercase())
        })
    }

    /// Whether the line is prose whose words are too short to be whole boards.
    pub fn is_heading(&self) -> bool {
        self.is_prose() && self.text.split([' ', '\t', ',', ';']).all(|word| word.len() < 16)
    }

    /// Whether the line has as many cells as that row, and could be a row of the same picture.
    pub fn has_shape_of(&self, row: &Self) -> bool {
        let is_capitalised = || {
            let mut letters = self.text.trim_start_matches([' ', '"', '#']).chars();
            letters.next().is_some_and(char::is_uppercase)
                && letters.take(3).filter(|letter| letter.is_lowercase()).count() == 3
        };
        match (self.words().len(), row.words().len()) {
            (1, 1) => self.compact_row().len() == row.compact_row().len() && !is_capitalised(),
            (own, other) => {
                let has_same_fields = || self.fields().len() == row.fields().len();
                (own == other || self.delimiter().is_some() && has_same_fields())
                    && !self.is_prose()
            }
        }
    }

    /// Whether the line is a row like that one with a remark beside it, as in `PXXQ.O <- exit`.
    pub fn annotates_row_like(&self, row: &Self) -> bool {
        let is_like_row = |words: &[String]| {
            let part = Self::new(self.number, words.join(" "));
            let mut cells = part.compact_row().into_iter().zip(row.compact_row());
            part.has_shape_of(row) && cells.any(|(own, other)| own == other || own == '.')
        };
        let count = row.words().len();
        row.compact_row().len() > 2 && count > 0 && self.words().windows(count).any(is_like_row)
    }

    /// Whether the line is that title again, but for its numbers, as `Case 2` is `Case 1`.
    pub fn repeats(&self, title: &Self) -> bool {
        let is_letter = |character: &char| character.is_alphabetic();
        self.text.chars().filter(is_letter).eq(title.text.chars().filter(is_letter))
    }

    pub fn message(&self, message: impl Into<String>) -> LineMessage {
        LineMessage::new(self.number, message)
    }

    /// The fields that are not empty. A spreadsheet may hold several in one cell.
    pub fn words(&self) -> Vec<String> {
        self.fields().iter().flat_map(|field| field.split_whitespace()).map(String::from).collect()
    }

    /// The line's words, if they are `N` whole numbers.
    pub fn numbers<const N: usize>(&self) -> Option<[u64; N]> {
        let numbers: Option<Vec<u64>> = self.words().iter().map(|word| number(word)).collect();
        numbers?.try_into().ok()
    }

    /// A row of a picture, with a character for each cell and a space for a spreadsheet's empty one.
    pub fn picture_row(&self) -> Vec<char> {
        let fields = self.fields();
        let row: String =
            match self.delimiter().is_some() && fields.iter().all(|it| it.chars().count() <= 1) {
                true => fields.iter().map(|field| field.chars().next().unwrap_or(' ')).collect(),
                false => self.text.replace(['"', ',', ';', '\t'], ""),
            };
        row.trim_end().chars().collect()
    }

    /// A row of a picture in which no cell is a space, without the punctuation of source code.
    pub fn compact_row(&self) -> Vec<char> {
        self.text.chars().filter(|character| !" \t,;\"'[]{}()".contains(*character)).collect()
    }

    pub fn delimiter(&self) -> Option<u8> {
        let unquoted = || self.text.split('"').step_by(2);
        b"\t;,"
            .iter()
            .copied()
            .find(|&separator| unquoted().any(|part| part.contains(separator as char)))
    }

    /// A spreadsheet's cells, empty ones included, or else the words.
    pub fn fields(&self) -> Vec<String> {
        let Some(delimiter) = self.delimiter() else {
            return self.text.replace('"', " ").split_whitespace().map(String::from).collect();
        };
        if !self.text.contains('"') {
            return self
                .text
                .split(delimiter as char)
                .map(|field| field.trim().to_owned())
                .collect();
        }
        let mut format = csv::ReaderBuilder::new();
        let mut reader =
            format.has_headers(false).delimiter(delimiter).from_reader(self.text.as_bytes());
        let record = reader.records().flatten().next().unwrap_or_default();
        record.iter().map(|field| field.trim().trim_matches('"').to_owned()).collect()
    }
}

/// The first lines that are neither blank nor comments, which are enough to find a signature in.
pub fn opening_lines(lines: &[Line]) -> Vec<&Line> {
    lines.iter().filter(|line| !line.is_blank() && !line.is_comment()).take(40).collect()
}

/// The opening lines from the first that matches, if no more than a title comes before it.
pub fn from_header(lines: &[Line], is_header: impl Fn(&Line) -> bool) -> Option<Vec<&Line>> {
    let mut lines = opening_lines(lines);
    let header = lines.iter().take(MAX_TITLE_LINES + 1).position(|line| is_header(line))?;
    let rest = lines.split_off(header);
    lines.iter().all(|line| line.may_be_title()).then_some(rest)
}

/// Whether at least half of the lines match, ignoring blank lines, comments and a few title lines.
pub fn most_lines_match(lines: &[Line], is_match: impl Fn(&Line) -> bool) -> bool {
    let meaningful = lines.iter().filter(|line| !line.is_blank() && !line.is_comment());
    let matches: Vec<bool> = meaningful.take(200).map(is_match).collect();
    let Some(first) = matches.iter().position(|&is_match| is_match) else { return false };
    let match_count = matches.iter().filter(|&&is_match| is_match).count();
    first <= MAX_TITLE_LINES && 2 * match_count >= matches.len() - first
}

/// Removes the blank line that word processors and mail programs leave after every line.
pub fn single_spaced(lines: &[Line]) -> Vec<&Line> {
    let is_double = lines.iter().filter(|line| !line.is_blank()).count() > 2
        && lines.windows(2).all(|pair| pair[0].is_blank() || pair[1].is_blank());
    let is_padding = |at: usize| is_double && at > 0 && !lines[at - 1].is_blank();
    (0..lines.len()).filter(|&at| !is_padding(at)).map(|at| &lines[at]).collect()
}

/// Expands pictures that are written on one line, with `/` between rows, to a line for each row.
pub fn split_at_slashes(lines: Vec<&Line>) -> Vec<Line> {
    let is_picture = |line: &Line| line.text.contains('/') && !line.text.contains("//");
    let is_other = |line: &Line| line.is_blank() || line.is_heading() && line.text.contains(' ');
    if !lines.iter().all(|line| is_picture(line) || is_other(line)) {
        return lines.into_iter().cloned().collect();
    }
    let rows = |line: &Line| match is_picture(line) || line.is_blank() {
        true => {
            let rows = line.text.split('/').map(str::trim).chain([""]);
            let mut rows = Vec::from_iter(rows.map(|text| Line::new(line.number, text)));
            mark_walls(&mut rows);
            rows
        }
        false => vec![line.clone()],
    };
    lines.into_iter().flat_map(rows).collect()
}

/// A whole number, perhaps with the `.0` that a spreadsheet adds.
pub fn number(field: &str) -> Option<u64> {
    let whole = [".0", ",0", ".00", ",00"].iter().find_map(|zeros| field.strip_suffix(zeros));
    let digits = whole.unwrap_or(field);
    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().ok())?
}

/// A word from the input in backticks, shortened to suit a message.
pub fn backticked(word: &str) -> String {
    let ellipsis = if word.chars().nth(40).is_some() { "…" } else { "" };
    format!("`{}{ellipsis}`", word.chars().take(40).collect::<String>())
}
