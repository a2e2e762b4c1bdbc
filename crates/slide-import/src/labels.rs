//! Recognises the lines, such as `Start:` and `goal_state = […]`, that say what a board is for.

use crate::lines::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Start,
    Goal,
}

pub struct Label {
    pub role: Role,
    /// The board, if it begins on the label's own line.
    pub rest: Option<Line>,
    /// Whether the line might as well be a title, such as `Final`, or a row that spells a word.
    pub is_doubtful: bool,
}

const MAX_WORDS: usize = 6;
const MAX_BYTES: usize = 60;
/// The shortest board on one line is like `1 2/0 3`.
const MIN_BOARD_BYTES: usize = 7;

/// The words that may go with a role's word and leave it a label.
const FILLERS: [&str; 13] = [
    "the",
    "is",
    "state",
    "board",
    "position",
    "configuration",
    "config",
    "grid",
    "layout",
    "matrix",
    "node",
    "arrangement",
    "tiles",
];

/// The role that a word names, and whether the word has no other use above a board.
fn role_of(word: &str) -> Option<(Role, bool)> {
    Some(match word {
        "start" | "starting" | "initial" | "init" => (Role::Start, true),
        "goal" | "target" => (Role::Goal, true),
        "begin" | "source" | "from" | "input" | "current" | "scrambled" => (Role::Start, false),
        "final" | "end" | "finish" | "solved" | "desired" | "destination" | "to" => {
            (Role::Goal, false)
        }
        _ => return None,
    })
}

impl Label {
    /// `next` is the first line below that is not blank.
    pub fn of(line: &Line, next: Option<&Line>) -> Option<Self> {
        let (role, is_firm, rest) = parse(line)?;
        let rest = rest.map(|rest| &rest[rest.find(['[', '(', '{']).unwrap_or(0)..]);
        let is_bare = rest.is_none();
        let rest = rest.map(|rest| Line::new(line.number, rest.trim_matches([' ', '\t', '*'])));
        let rest = rest.filter(|rest| !rest.is_blank());
        let has_board = match &rest {
            Some(rest) => {
                let is_top_row = next.is_some_and(|row| rest.has_shape_of(row));
                is_list(rest)
                    || is_top_row && rest.words().len() > 1
                    || !rest.is_heading() && rest.text.len() >= MIN_BOARD_BYTES
            }
            None => !line.is_comment() || next.is_some_and(|next| !next.is_comment()),
        };
        let may_be_row = is_bare && next.is_some_and(|row| line.has_shape_of(row));
        let is_doubtful = may_be_row || !is_firm && (is_bare || line.is_comment());
        has_board.then_some(Self { role, rest, is_doubtful })
    }
}

/// Whether the line announces or describes a goal, so that it must not be left out as a title.
pub fn states_goal(line: &Line) -> bool {
    let names_car_or_exit = line.text.split_once([':', '=']).is_some_and(|(head, _)| {
        ["exit", "red car", "main car", "target car"].contains(&words(head).join(" ").as_str())
    });
    !line.is_comment() && (names_car_or_exit || matches!(parse(line), Some((Role::Goal, true, _))))
}

/// The role, whether its word has no other use, and what follows any `:` or `=`.
fn parse(line: &Line) -> Option<(Role, bool, Option<&str>)> {
    let text = line.text.trim_matches([' ', '\t', '=']);
    let (head, rest) = text.split_once([':', '=']).map_or((text, None), |(a, b)| (a, Some(b)));
    let words = (head.len() <= MAX_BYTES).then(|| words(head))?;
    let mut roles = words.iter().filter_map(|word| role_of(word));
    let (role, is_firm) = roles.clone().rfind(|&(_, is_firm)| is_firm).or_else(|| roles.next())?;
    let others = words.iter().filter(|word| !FILLERS.contains(&word.as_str())).count() - 1;
    // `Enter the goal:` is a label, and `Target moves: 12` is not.
    let awaits_board =
        rest.map(|rest| Line::new(0, rest)).is_some_and(|it| it.is_blank() || is_list(&it));
    let is_label = others == 0 || is_firm && awaits_board && words.len() <= MAX_WORDS;
    is_label.then_some((role, is_firm, rest))
}

fn is_list(line: &Line) -> bool {
    line.text.contains(['[', '{']) || line.words().len() >= 4 && !line.is_prose()
}

/// The words in lower case, with `goalState` and `goal_state` as two.
fn words(text: &str) -> Vec<String> {
    let (mut spaced, mut follows_lower_case) = (String::new(), false);
    for character in text.chars() {
        if follows_lower_case && character.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if character.is_alphabetic() { character.to_ascii_lowercase() } else { ' ' });
        follows_lower_case = character.is_lowercase();
    }
    spaced.split_whitespace().map(String::from).collect()
}
