//! A challenge as it is printed: its start, its target, its own rules and its par.

use askama::Template;

use super::challenge::Challenge;
use super::diagram::Names;
use super::rules::CommonRules;

#[derive(Template)]
#[template(path = "booklet/challenge.html")]
struct Panel<'a> {
    challenge: &'a Challenge<'a>,
    common: &'a CommonRules,
    own_rules: Vec<String>,
    solution_page: Option<usize>,
}

impl Challenge<'_> {
    /// `solution_page` is `None` in a book without solutions.
    pub fn html(&self, common: &CommonRules, solution_page: Option<usize>) -> String {
        let mut own_rules = self.rules();
        own_rules.retain(|rule| !common.sentences.contains(rule));
        Panel { challenge: self, common, own_rules, solution_page }.to_string()
    }
}
