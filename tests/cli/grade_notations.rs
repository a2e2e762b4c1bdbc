//! How `grade` reads answers, as students and language models write them.

use serde_json::json;

use crate::harness::piped;

const SIX: &str = "[[4,1,2],[5,0,3]]";
const SWAPPED: &str = "board { 2 1 3 / 4 5 . }\ntarget ordered";
const CARS: &str = "board { ..B... / ..B... / AAB... / ...... / ...... / ...... }\nlengthwise all\ntarget A at right";
const ICE: &str = "board { S..# / .... / #... }\nglide S\ntarget S at 3, 3";

#[track_caller]
fn assert_all(result: &str, board: &str, answers: &[&str]) {
    let row = |answer| json!({ "id": answer, "board": board, "answer": answer }).to_string() + "\n";
    let run = piped("grade - --format json", answers.iter().map(row).collect::<String>()).exits(0);
    let marks = run.records("grade");
    let others = Vec::from_iter(marks.iter().filter(|it| it["result"] != result));
    assert!(marks.len() == answers.len() && others.is_empty(), "{others:#?}");
}

#[test]
fn each_sample_gets_the_result_that_it_wants() {
    let run = piped("grade - --format json", include_str!("grade_answers.jsonl")).exits(0);
    assert_eq!(run.records("grade").len(), 21);
    assert_eq!(run.each("grade", "result"), run.each("grade", "want"));
}

#[test]
fn moves_may_be_a_list() {
    #[rustfmt::skip]
    assert_all("solved", SIX, &[
        "* 5\n* 4\n* 1\n* 2\n* 3", "+ R\n+ D\n+ L\n+ L\n+ U", "→ R\n→ D\n→ L\n→ L\n→ U",
        "1.R 2.D 3.L 4.L 5.U", "1. R\n1. D\n1. L\n1. L\n1. U", "1 R\n2 D\n3 L\n4 L\n5 U",
        "(1) R (2) D (3) L (4) L (5) U", "5. 4. 1. 2. 3.", "5 → 4 → 1 → 2 → 3", "R > D > L > L > U",
        "**Step 1:** R D\n**Step 2:** L L U", "Move 1: 5\nMove 2: 4 1 2 3",
        "| Step | Move |\n|---|---|\n| 1 | R |\n| 2 | D |\n| 3 | L2 |\n| 4 | U |",
        "<ul><li>R D</li><li>L L U</li></ul>",
    ]);
}

#[test]
fn moves_may_come_with_their_length() {
    #[rustfmt::skip]
    assert_all("solved", SIX, &[
        "5 RDLLU", "5: R D L L U", "5 moves: LURRD", "RDLLU\n5", "R D L L U (5 steps)",
        "5\n5 4 1 2 3", "5\n5\n4\n1\n2\n3", "5; 5 4 1 2 3", "5 4 1 2 3 (5 steps)",
        "Minimum number of moves = 5\nR\nD\nL\nL\nU", "R\nD\nL\nL\nU\nTotal moves: 5",
        "path_to_goal: ['Left', 'Up', 'Right', 'Right', 'Down']\ncost: 5\nrunning_time: 0.0012",
        r#"{"moves": ["R", "D", "L", "L", "U"], "length": 5}"#,
    ]);
    assert_all("solved", CARS, &["2\nB+3 A+4", "7\nB:D3 A:R4", "B+3 A+4 (2 moves)"]);
    assert_all("incomplete", SIX, &["4\nRDLL", "5\n4\n1\n2\n3\n5"]);
    assert_all("unreadable", SIX, &["4\nRDLLU", "5 5 4 1 2 3", "4", "31"]);
}

#[test]
fn tiles_may_move_in_words() {
    #[rustfmt::skip]
    assert_all("solved", SIX, &[
        "Move the empty space left, then up, then right twice, and finally down.",
        "0 left, 0 up, 0 right, 0 right, 0 down", "east south west west north",
        "Slide 5 right into the gap. Slide 4 down. Slide 1 left. Slide 2 left. Slide 3 up.",
        "5R 4D 1L 2L 3U", "R D 2L U", "right, down, left x2, up", "1 right, 1 down, 2 left, 1 up",
        "Right (R), Down (D), Left (L), Left (L), Up (U)", "R D L L U\nRDLLU",
    ]);
    #[rustfmt::skip]
    assert_all("illegal", SIX, &[
        "blank right, down, left, left, up", "4 right, 4 down, 1 left, 2 left, 3 up",
        "5 left, 4 up, 1 right, 2 right, 3 down", "R D L L U x2",
    ]);
    let letters = "board { D A B / E . C }\ntarget { A B C / D E . }";
    assert_all("solved", letters, &["E D A B C", "E right, D down, A left, B left, C up"]);
}

#[test]
fn a_car_may_have_a_distance() {
    #[rustfmt::skip]
    assert_all("solved", CARS, &[
        "b+3, a+4", "B+2 B-1 B+2 A+4", "B↓3 A→4", "B D 3 A R 4", "B 3 down, A 4 right", "B+3 -> A+4",
        "1. B down 3.\n2. A right 4.", "B down down down, A right four",
        "Move B down by 3 cells, then move car A to the right 4 spaces.",
        r#"[{"car": "B", "direction": "down", "steps": 3}, {"car": "A", "direction": "R", "steps": 4}]"#,
    ]);
    assert_all("illegal", CARS, &["B-3 A+4", "B+2 A+4", "B+3 A+5", "B+3 Z+1 A+4"]);
    assert_all("unreadable", CARS, &["B+3 or A+4", "B+3\nzz:R\nA+4", "DDDRRRR", "I go right"]);

    let like_directions = CARS.replace('B', "D").replace('A', "R");
    assert_all("solved", &like_directions, &["DD3 RR4", "D D3 R R4", "D down 3, R right 4"]);
    assert_all("incomplete", &like_directions, &["D down"]);
    let numbered =
        "board { . . 2 . / 1 1 2 . / . . . . / . . . . }\nlengthwise all\ntarget 1 at right";
    assert_all("solved", numbered, &["2 down 2, 1 right 2", "2+2 1+2", "2 D 2 D 1 R 1 R"]);
}

#[test]
fn the_only_block_needs_no_name() {
    assert_all("solved", ICE, &["RD", "→↓", "2\nR D", "right 2, down 2", "S right, down"]);
    assert_all("illegal", ICE, &["L U", "right 3, down", "S:R2D"]);
}

#[test]
fn an_answer_is_found_in_a_longer_text() {
    #[rustfmt::skip]
    assert_all("solved", SIX, &[
        "<think>Up, then left? No.</think>\nRDLLU", "\\[ \\boxed{R \\to D \\to L \\to L \\to U} \\]",
        "If I move 3 left, it is worse.\n\n**Final Answer:** R, D, L, L, U",
        "Sure! Here's the solution:\n\n```\nR D L L U\n```\n\nThis solves the puzzle in 5 moves.",
        "The board is\n4 1 2\n5 . 3\nSo the answer is RDLLU.", "I used A* search.\nLURRD",
        "Answer: RDLLU\nExplanation: tile 5 goes right first.", "Q1: RDLLU", "Answer - RDLLU",
        "I will put it inside <answer> and </answer>. <answer>RDLLU",
    ]);
    #[rustfmt::skip]
    assert_all("incomplete", SIX, &[
        "<answer>RDLL</answer> RDLLU", "Answer: RDLLU\nAnswer: RDL", "<think>RDLLU</think>RDL", "[]",
    ]);
}

#[test]
fn what_could_change_the_moves_is_never_skipped() {
    #[rustfmt::skip]
    assert_all("unreadable", SIX, &[
        "RDLLU or RRRR", "RDLLU\nthen go up once more", "RDLLU\nsideways", "sideways\nRDLLU",
        "Slide something up first.\nRDLLU", "RDLLU\nno solution", "not RDLLU",
        "Solution: RRRR\nAlternative solution: RDLLU", "First moves: U\nRemaining moves: RDLLU",
    ]);
}

#[test]
fn what_is_in_no_known_notation_is_not_illegal() {
    #[rustfmt::skip]
    assert_all("unreadable", SIX, &[
        "1 2 3\n4 5 0", "4 1 2\n5 . 3", "(2,1),(1,1),(1,2)", "I go right", "Done", ">>>", "N/A",
        "R R sideways", "R R zz:U",
    ]);
}

#[test]
fn an_answer_may_say_that_there_is_no_solution() {
    #[rustfmt::skip]
    let claims = [
        "No solution.", "no solution exists", "UNSOLVABLE", "Answer: -1", "Unsolvable - odd parity",
        "It cannot be solved because the parity is odd.", "The answer is no solution.",
        "It has 1 inversion, which is odd. Therefore, it is not solvable.",
        "\\boxed{\\text{No solution}}", "It is impossible to reach the goal state.",
    ];
    assert_all("no-solution", SWAPPED, &claims);
    assert_all("wrong-verdict", SIX, &claims);
    #[rustfmt::skip]
    assert_all("unreadable", SWAPPED, &[
        "not unsolvable", "Is it unsolvable?", "I found no solution", "not solved", "no answer",
        "If the parity is odd, it is unsolvable.", "Unsolvable. Wait, actually it is solvable.",
    ]);
}

#[test]
fn a_number_that_may_be_a_tile_makes_no_move_illegal() {
    #[rustfmt::skip]
    assert_all("unreadable", SIX, &[
        "5 right, 4 down, 1 and 2 left, 3 up", "five right, four down, one left, two left, three up",
        "5 moves", "3 moves",
    ]);
}

#[test]
fn directions_that_are_said_to_be_the_tiles_are_not_the_gaps() {
    assert_all("illegal", SIX, &["tile left, tile up, tile right, tile right, tile down"]);
    assert_all("solved", SIX, &["blank tile left, up, right, right, down"]);
}
