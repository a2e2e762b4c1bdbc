//! Tile puzzles that are settled by rule: the reasons, the fixes and the counts.

use crate::harness::{after_each_fix, checked, piped, plain};

#[test]
fn each_rule_gives_its_reason_and_a_swap_that_works() {
    for (board, words) in [
        ("1 3 2 . .", "in a corridor"),
        ("2 1 3 / 4 # 5 / 6 7 .", "round a ring"),
        ("1 2 3 4 / 6 5 . #", "wrong parity"),
        ("5 2 3 4 / # 1 6 .", "`5` can never get there"),
    ] {
        let text = format!("board {{ {board} }}\ntarget ordered\nallow starts-solved\n");
        let diagnostic = checked(&text).exits(1).record("diagnostic");
        assert!(plain(&diagnostic["message"]).contains(words), "{diagnostic}");
        let run = checked(&after_each_fix(&text, &diagnostic)[0]);
        assert!(run.is_clean(), "{board}: {}", run.stdout);
    }
}

#[test]
fn a_twin_is_swapped_by_its_name() {
    let text = "board { o x o . }\ntiles o\ntarget { x o o _ }\n";
    let fixed = after_each_fix(text, &checked(text).record("diagnostic"));
    assert_eq!(fixed, [text.replace("o x o .", "x o o .")]);
}

#[test]
fn any_of_some_twins_may_be_the_ones_left_out() {
    assert!(checked("board { o o 1 / 2 3 . }\ntiles o\ntarget { o ? 1 / 3 2 _ }\n").is_clean());
}

#[test]
fn gaps_cannot_cross_a_wall() {
    let run = checked("board { 1 . # 2 . }\ntarget { _ _ # ? ? }\n").exits(1);
    assert!(run.each("diagnostic", "message")[0].contains("too few gaps"), "{}", run.stdout);
}

#[test]
fn states_that_no_search_could_count_come_from_a_formula() {
    let board = "board { 1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 14 15 . }";
    let text = format!("{board}\nexpect states 10461394944000\n");
    assert!(piped("check - --format json --memory-limit 1M", text).is_clean());
}

#[test]
fn a_lock_that_can_never_open_is_found_without_a_search() {
    let text = "board { Aabcd. / .efgh. / ...... / ...... / ...... / ...... }\nlabeled all\nexit all at top\n\
                lock A until any 9 out\ntarget A out";
    let run = crate::harness::piped("check - --time-limit 0.1", text).exits(1);
    assert!(run.stdout.contains("the lock on `A` can never open"), "{}", run.stdout);
    assert!(
        format!("{}{}", run.stdout, run.stderr).contains("waits until at least 9 blocks have left")
    );
}
