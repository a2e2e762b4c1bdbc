//! Each `--puzzle` and `--tag` that matches nothing is an error, even if the others match.

use slide_api::Document;
use slide_syntax::{closest, normalized, quoted};

use crate::options::Selection;

pub struct UnmatchedFilters<'a> {
    selection: &'a Selection,
    names: Vec<Filter<'a>>,
    tags: Vec<Filter<'a>>,
}

struct Filter<'a> {
    word: &'a str,
    /// The most similar name or tag so far, to suggest.
    nearest: Option<String>,
}

impl<'a> UnmatchedFilters<'a> {
    pub fn new(selection: &'a Selection) -> Self {
        let filters =
            |words: &'a [String]| words.iter().map(|word| Filter { word, nearest: None }).collect();
        Self { selection, names: filters(&selection.names), tags: filters(&selection.tags) }
    }

    pub fn match_against(&mut self, document: &Document) {
        for puzzle in 0..document.puzzle_count() {
            remove_matching(&mut self.names, document.puzzle_name(puzzle));
            if !self.tags.is_empty() {
                for tag in document.puzzle_tags(puzzle) {
                    remove_matching(&mut self.tags, &tag);
                }
            }
        }
    }

    /// `selected` is how many puzzles met the whole selection.
    pub fn messages(&self, selected: usize) -> Vec<String> {
        let names = self.names.iter().map(|filter| filter.message("named"));
        let mut messages: Vec<String> =
            names.chain(self.tags.iter().map(|filter| filter.message("tagged"))).collect();
        if messages.is_empty() && selected == 0 && !self.selection.names.is_empty() {
            messages.push("no puzzle matches both `--puzzle` and `--tag`".to_owned());
        }
        messages
    }
}

impl Filter<'_> {
    fn message(&self, verb: &str) -> String {
        let hint = self.nearest.as_ref().map(|near| format!("; did you mean {}?", quoted(near)));
        format!("no puzzle is {verb} {}{}", quoted(self.word), hint.unwrap_or_default())
    }
}

fn remove_matching(filters: &mut Vec<Filter>, found: &str) {
    filters.retain(|filter| normalized(filter.word) != normalized(found));
    for filter in filters {
        let candidates = filter.nearest.as_deref().into_iter().chain([found]);
        filter.nearest = closest(filter.word, candidates).map(String::from);
    }
}
