//! Messages say what is so, and fixes change only what they say.

use crate::harness::{
    EASY, ENDLESS, Folder, KLOTSKI, ONLY_A_PROOF_SETTLES, UNSOLVABLE, checked, piped,
};

#[test]
fn a_fix_for_one_puzzle_leaves_shared_defaults_alone() {
    for text in [
        "board { 1 2 3 / 5 4 . }\npuzzle \"Odd\"\ntarget ordered\npuzzle \"Fine\"\ntarget { 1 2 3 / 5 . 4 }\n",
        "target A at right\npuzzle \"Odd\"\nboard { a . }\npuzzle \"Fine\"\nboard { A . . }\n",
    ] {
        assert_eq!(checked(text).exits(1).each("diagnostic", "fixes"), ["[]"], "{text}");
    }
}

#[test]
fn an_empty_cell_in_a_floating_target_makes_another_puzzle() {
    let puzzle = |name, last| {
        format!("puzzle \"{name}\"\nboard {{ A . # }}\ntarget anywhere {{ ? A {last} }}\n")
    };
    assert!(checked(puzzle("a", "?") + &puzzle("b", "_") + "expect unsolvable\n").is_clean());
}

#[test]
fn pasted_text_is_not_promised_a_fix_that_is_not_applied() {
    let help = checked("[[1,2],[0,3]]").each("diagnostic", "help").remove(0);
    assert!(help.starts_with("`slidec import`") && help.contains("in an editor"), "{help}");
}

#[test]
fn an_allowed_undecided_still_explains_its_exit_code() {
    let text = format!("{ENDLESS}{ONLY_A_PROOF_SETTLES}allow undecided\n");
    let run = piped("check - --time-limit 0.05 --format concise", text).exits(3);
    assert!(run.stderr.contains("a limit ran out"), "{run:?}");
}

#[test]
fn rounded_numbers_that_differ_are_told_apart() {
    let tiles =
        Vec::from_iter((1..=36).map(|n| if n % 6 == 0 { format!("{n} /") } else { n.to_string() }));
    let board = tiles.join(" ").replace("36 /", ".");
    let run = checked(format!(
        "board {{ {board} }}\nexpect states 185996663394950608733999724075417600000001\n"
    ));
    assert!(
        run.each("diagnostic", "message")[0].ends_with("which is 1 fewer than expected"),
        "{run:?}"
    );
}

#[test]
fn a_bound_of_zero_is_not_printed() {
    let run = piped("check - --time-limit 0.000001", ENDLESS);
    assert!(
        ["least 0", "than 0", "between 0"].iter().all(|it| !run.stdout.contains(it)),
        "{run:?}"
    );
}

#[test]
fn blocks_are_described_as_they_are() {
    let classes = |text: &str| checked(text).each("puzzle", "classes").remove(0);
    assert_eq!(
        classes(KLOTSKI),
        "1 labeled 2×2, 4 unlabeled 2×1, 1 unlabeled 1×2, 4 unlabeled 1×1"
    );
    assert_eq!(
        classes("board { L.TTT.SS / LL.T.SS. / ab...... }\nalike a b\n"),
        "1 unlabeled 4-cell T, 1 unlabeled 4-cell shape within 2×3, 1 unlabeled 3-cell L, 2 alike 1×1"
    );
}

#[test]
fn a_quiet_check_shows_only_problems_and_a_repeated_flag_takes_its_last_value() {
    let folder = Folder::new().with("good.slide", EASY).with("bad.slide", UNSOLVABLE);
    let shown = folder.run("check --quiet").exits(1).stdout;
    assert!(shown.contains("wrong parity") && !shown.contains("good"), "{shown}");
    assert_eq!(
        folder.run("check --quiet --format concise --quiet --format json").records("puzzle").len(),
        2
    );
}

#[test]
fn a_list_for_excel_starts_with_a_byte_order_mark() {
    let plain = piped("list - --format csv", EASY).stdout;
    assert_eq!(piped("list - --format csv --bom", EASY).stdout, format!("\u{feff}{plain}"));
    piped("list - --format json --bom", EASY).exits(2);
}

#[test]
fn design_keeps_to_its_limits_while_it_lists_the_blocks() {
    for (limit, which) in [("--time-limit 0.001", "time"), ("--memory-limit 1M", "memory")] {
        let run =
            Folder::new().run(&format!("design --rows 5 --columns 5 --shapes polyominoes {limit}"));
        assert!(run.exits(3).stderr.contains(&format!("{which} limit ran out while the blocks")));
    }
}

#[test]
fn an_exit_behind_walls_gets_a_warning() {
    for (board, rules, is_blocked) in [
        ("A . # / . . .", "exit A at right 1", true),
        ("A . # . / . . # #", "exit A at right 1", true),
        ("A . # / A . .", "exit A at right", true),
        ("A . . / A . #", "exit A at right 1", false),
        ("A . # / . . .", "exit A at right 1..2", false),
        ("A b . / A . #", "exit all at right 1", false),
    ] {
        let text = format!("board {{ {board} }}\n{rules}\ntarget A at left\nexpect 0\n");
        let codes = piped("check - --format json", &text).exits(0).codes();
        assert_eq!(codes, Vec::from_iter(is_blocked.then_some("blocked-exit")), "{text}");
    }
}

#[test]
fn a_hidden_block_with_the_rules_of_a_visible_one_is_not_looked_for_behind_walls() {
    let text =
        "board { A . . / # . . }\nhide B in A\nexit A at right\nexit B at right\ntarget all out\n";
    assert!(checked(text).exits(0).codes().is_empty());
}

#[test]
fn a_sokoban_level_that_is_pasted_wrongly_is_told_as_one() {
    let said = |text: &str| crate::harness::piped("check -", text).exits(1).stdout;
    let lacks_a_goal = said("######\n#@$$.#\n##   #\n ####\n");
    assert!(lacks_a_goal.contains("correct the level"), "{lacks_a_goal}");
    let in_braces = said("board {\n######\n#@$ .#\n######\n}\n");
    assert!(in_braces.contains("Sokoban level in its usual symbols"), "{in_braces}");
}
