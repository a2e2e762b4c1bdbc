//! Seeded random statements for a small board, for property tests.

use fastrand::Rng;
use slide_api::Document;

/// Each leaves the cell at 3, 1 empty, for a hole or a stop. The last has no `c`, and the second a gate.
const BOARDS: &str = "\
board { A A b . / . c . . / . . . d }
board { b A A . / c . - d / . . . . }
board { . b . d / A A . . / . . # . }";

const TARGETS: &str = "\
target A at bottom
target A at right
target b at 3, 4
target d at left and A at 3, 2
target b out";

/// There is at least one line for every statement about rules.
pub const RULES: &str = "\
or target d at top
labeled all
unlabeled all
labeled b
alike b c
alike c d
joined A
tiles b
horizontal A
horizontal all
vertical b c
vertical red
free all
free b
lengthwise A
upward d
downward b
leftward c d
rightward red
stepwise b
glide all
glide red
dock d
gate A
gate b c
fence right of 2, 2
fence below 1, 3
confine d { d d d d / d d d d / . d d d }
exit b at top
exit all at left
exit d at bottom when b out
exit red at right when any 1 out
colour red b c
colour red d
colour blue all
lock d until b c out
lock A until odd out
hide e in b
hole b at 3, 1
hole c at 3, 1
stop at 2, 3
push A
push all up to 1
passive d
tilt
wrap rows
fall d
match b
moves finger
moves unit straight
moves pushes";

/// Text that says nothing of how blocks move.
pub const REMARKS: &str = "\
tag easy
tag world
author \"Ann\"
author \"Bo  Bo\"
note \"a note\"
source \"a book\"
allow duplicate-puzzle
expect 1..
expect solvable";

pub fn any_line(lines: &str, rng: &mut Rng) -> String {
    rng.choice(Vec::from_iter(lines.lines())).unwrap().to_owned()
}

pub fn board_and_target(rng: &mut Rng) -> Vec<String> {
    vec![any_line(BOARDS, rng), any_line(TARGETS, rng)]
}

pub fn is_valid(text: &str) -> bool {
    Document::new("", text).valid_puzzles().is_ok()
}
