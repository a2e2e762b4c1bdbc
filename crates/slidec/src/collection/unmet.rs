//! Each `--puzzle` and `--tag` that matches nothing is a slip, even if the others match.

use slide_check::Document;
use slide_syntax::{closest, normalized, quoted};

use crate::options::Selection;

pub struct Unmet<'a> {
    selection: &'a Selection,
    names: Vec<Wish<'a>>,
    tags: Vec<Wish<'a>>,
}

struct Wish<'a> {
    word: &'a str,
    nearest: Option<String>,
}

impl<'a> Unmet<'a> {
    pub fn new(selection: &'a Selection) -> Self {
        let wishes =
            |words: &'a [String]| words.iter().map(|word| Wish { word, nearest: None }).collect();
        Self { selection, names: wishes(&selection.names), tags: wishes(&selection.tags) }
    }

    pub fn look_in(&mut self, document: &Document) {
        for puzzle in 0..document.puzzle_count() {
            strike_off(&mut self.names, document.name(puzzle));
            if !self.tags.is_empty() {
                document.tags(puzzle).iter().for_each(|tag| strike_off(&mut self.tags, tag));
            }
        }
    }

    /// `chosen` is how many puzzles met the whole selection.
    pub fn complaints(&self, chosen: usize) -> Vec<String> {
        let names = self.names.iter().map(|wish| wish.complaint("named"));
        let mut complaints: Vec<String> =
            names.chain(self.tags.iter().map(|wish| wish.complaint("tagged"))).collect();
        if complaints.is_empty() && chosen == 0 && !self.selection.names.is_empty() {
            complaints.push("no puzzle matches both `--puzzle` and `--tag`".to_owned());
        }
        complaints
    }
}

impl Wish<'_> {
    fn complaint(&self, verb: &str) -> String {
        let hint = self.nearest.as_ref().map(|near| format!("; did you mean {}?", quoted(near)));
        format!("no puzzle is {verb} {}{}", quoted(self.word), hint.unwrap_or_default())
    }
}

fn strike_off(wishes: &mut Vec<Wish>, found: &str) {
    wishes.retain(|wish| normalized(wish.word) != normalized(found));
    for wish in wishes {
        let candidates = wish.nearest.as_deref().into_iter().chain([found]);
        wish.nearest = closest(wish.word, candidates).map(String::from);
    }
}
