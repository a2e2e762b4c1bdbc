//! The names and tags of puzzles that are made.

use slide_check::Document;
use slide_syntax::{normalized, printable, quoted};
use slide_write::{PuzzleSource, shell_word};

#[derive(Clone, Debug, Default)]
pub(crate) struct Naming {
    /// A puzzle is called this, and then its number.
    pub name: Option<String>,
    pub tags: Vec<String>,
}

impl Naming {
    /// Says why a file could not hold the name or a tag.
    pub fn check(&self) -> Result<(), String> {
        if let Some(name) = self.name.as_ref().filter(|name| printable(name) != **name) {
            return Err(format!(
                "the name {} has a line end or another control character",
                quoted(&printable(name))
            ));
        }
        let is_readable = |tag: &&String| {
            let document = Document::new(format!("puzzle \"\"\ntag {tag}\n"), "");
            document.all_syntax_errors().is_empty() && document.tags(0) == [normalized(tag)]
        };
        match self.tags.iter().find(|tag| !is_readable(tag)) {
            Some(tag) => Err(format!(
                "{} cannot be a tag; use letters, digits and hyphens",
                quoted(&printable(tag))
            )),
            None => Ok(()),
        }
    }

    /// The index counts from 0.
    pub fn source(
        &self,
        default_name: &str,
        index: usize,
        puzzle: slide_model::Puzzle,
    ) -> PuzzleSource {
        let name = format!("{} {}", self.name.as_deref().unwrap_or(default_name), index + 1);
        PuzzleSource { tags: self.tags.clone(), ..PuzzleSource::new(name, puzzle) }
    }

    /// The flags that give these names and tags, each after a space.
    pub fn flags(&self) -> String {
        let name = self.name.iter().map(|name| format!(" --name {}", shell_word(name)));
        name.chain(self.tags.iter().map(|tag| format!(" --tag {}", shell_word(tag)))).collect()
    }
}
