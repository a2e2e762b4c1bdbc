//! `booklet`. `tests/player` prints one.

use crate::harness::{EASY, Folder, KLOTSKI, UNSOLVABLE, guide, piped};

/// The text between each `start` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
}

fn challenges(html: &str) -> Vec<&str> {
    between(html, r#"<article class="challenge">"#, "</article>")
}

#[test]
fn a_challenge_has_its_par_and_no_letters_and_its_solution_is_at_the_back() {
    let html = piped("booklet - --metric finger", KLOTSKI).exits(0).stdout;
    let [challenge] = challenges(&html)[..] else { panic!("{html}") };
    assert!(challenge.contains("Par 81") && challenge.contains("#page-4"), "{challenge}");
    assert!(!challenge.contains("<text"), "{challenge}");
    let back = html.split(r#"id="page-4""#).nth(1).unwrap();
    assert_eq!(between(back, r#"class="moves""#, "</div>").concat().matches("<span>").count(), 81);

    let html = piped("booklet - --solutions none", KLOTSKI).exits(0).stdout;
    assert!(html.contains("Par 116") && !html.contains("page-4") && !html.contains("Solution"));
}

#[test]
fn a_walk_after_the_last_push_adds_nothing_to_the_par() {
    let puzzle = "board { P b . / . . . }\npush P\npassive b\nmoves pushes\n\
                  target { . . b / P . . }\n";
    let html = piped("booklet -", puzzle).exits(0).stdout;
    assert!(html.contains("Par 1<"), "{html}");
}

#[test]
fn a_block_has_one_colour_whatever_its_name_or_direction() {
    let puzzles = "puzzle \"One\"\nboard { X . . / a a . / b . . }\ntarget X at right\n\
                   puzzle \"Two\"\nboard { q . p / q . . / M . . }\ntarget M at 3, 2\n";
    let html = piped("booklet -", puzzles).exits(0).stdout;
    let colours = |challenge: &str| {
        let start = challenge.split("<aside").next().unwrap();
        Vec::from_iter(between(start, "piece c", "\"").into_iter().map(String::from))
    };
    let [one, two] =
        challenges(&html).into_iter().map(colours).collect::<Vec<_>>().try_into().unwrap();
    assert_eq!([&one[0], &one[1], &one[2]], [&two[2], &two[0], &two[1]]);
    assert!(one[0] != one[1] && one[1] != one[2] && one[0] != one[2]);
}

#[test]
fn an_author_stands_once_and_all_text_stays_text() {
    let puzzle = |name: &str, board: &str| {
        format!("puzzle \"{name}\"\nauthor \"<b>Us\"\nboard {{ {board} }}\ntarget A at right\n")
    };
    let puzzles = puzzle("<i>1", "A .") + &puzzle("2", "A . .");
    let html = piped("booklet - --title </title><u>", puzzles).exits(0).stdout;
    assert_eq!(html.matches("&lt;b&gt;Us").count(), 1);
    assert!(html.contains("&lt;i&gt;1") && html.contains("&lt;/title&gt;&lt;u&gt;"));
}

#[test]
fn a_puzzle_without_a_solution_is_left_out_and_named() {
    let puzzles =
        format!("puzzle \"Never\"\n{UNSOLVABLE}expect unsolvable\npuzzle \"Easy\"\n{EASY}");
    let run = piped("booklet -", puzzles).exits(0);
    assert!(run.stderr.contains("\"Never\" is left out"), "{}", run.stderr);
    assert_eq!(challenges(&run.stdout).len(), 1);

    let folder = Folder::new().with("a.slide", UNSOLVABLE).with("book.html", "earlier");
    folder.run("booklet a.slide -o book.html").exits(1);
    folder.run("booklet a.slide -o book.html --per-page 13").exits(2);
    assert_eq!(folder.text("book.html"), "earlier");
}

#[cfg(unix)]
#[test]
fn the_guides_commands_work() {
    let (folder, page) = (Folder::new(), guide("printing-and-cutting.md"));
    folder
        .shell(&format!("ln -s '{}/examples'\n{}", crate::harness::ROOT, page.block("sh")))
        .exits(0);
    assert_eq!(challenges(&folder.text("book.html")).len(), 13);
}

#[test]
fn an_exit_and_its_blocks_keep_their_colour() {
    let puzzles = "exit A at left 1\nexit B at right 2\ntarget all out\n\
                   puzzle \"One\"\nboard { . A . / B . . }\npuzzle \"Two\"\nboard { B . . / . . A }\n\
                   puzzle \"Three\"\nboard { . . . / . B . }\n";
    let html = piped("booklet -", puzzles).exits(0).stdout;
    let colours =
        Vec::from_iter(challenges(&html).into_iter().map(|it| between(it, "piece c", "\"")));
    let [a, b] = colours[0][..] else { panic!("{colours:?}") };
    assert_ne!(a, b);
    assert_eq!(colours[1..], [vec![b, a], vec![b]]);
}

#[test]
fn numbered_tiles_are_not_called_interchangeable() {
    assert!(piped("booklet -", KLOTSKI).exits(0).stdout.contains("interchangeable"));
    let tiles = piped("booklet -", "board { 1 2 3 / 4 . 5 }\ntarget ordered").exits(0);
    assert!(!tiles.stdout.contains("interchangeable"));
}

/// The one challenge of a puzzle's booklet.
fn challenge(puzzle: &str) -> String {
    challenges(&piped("booklet -", puzzle).exits(0).stdout).concat()
}

#[test]
fn a_challenge_says_which_blocks_may_stand_in_for_the_wanted_one() {
    let alike = "board { A... / .B.. / c... }\nalike A B\nglide A B\ntarget A at 2, 4";
    let alike = piped("booklet -", alike).exits(0).stdout;
    assert!(alike.contains("A and B are interchangeable"), "{alike}");

    let lanes =
        "board { XX.A.. / ...A.. / YY.... }\nlengthwise all\nunlabeled all\ntarget X at right";
    let lanes = challenge(lanes);
    assert!(lanes.contains(r#"class="exit"#) && !lanes.contains("opening"), "{lanes}");

    let out = "board { A..B / .... }\nunlabeled all\nexit all at right 1\ntarget A out";
    let out = piped("booklet -", out).exits(0).stdout;
    assert!(out.contains("Bring any one block"), "{out}");
}

#[test]
fn a_challenge_shows_that_pieces_are_one_block() {
    let puzzle = "board { JoJ / ... / o.. }\ntiles o\njoined J\ntarget J at bottom";
    assert!(challenge(puzzle).contains(r#"class="link""#));
    assert!(piped("booklet -", puzzle).stdout.contains("The pieces of J are one block"));
}

#[test]
fn a_challenge_shows_the_target_that_its_par_reaches() {
    let places = ["4, 4", "4, 3", "3, 4", "4, 2", "3, 3", "2, 4", "4, 1", "3, 2", "2, 3", "1, 2"];
    for count in [5, 10] {
        let targets = places[10 - count..].join("\nor target A at ");
        let html =
            challenge(&format!("board {{ A... / .... / .... / .... }}\ntarget A at {targets}"));
        let diagrams = between(&html, "<figure>", "</figure>");
        assert!(html.contains("Par 1<") && !html.contains("more"), "{html}");
        assert_eq!(diagrams.len(), count.min(8));
        assert!(diagrams.iter().any(|it| it.contains(r#"<g transform="translate(40 0)">"#)));
    }
}

#[test]
fn a_pattern_that_needs_a_wall_is_shown_only_where_it_fits() {
    let html = challenge("board { A . . . / . . . # }\ntarget anywhere { A # }");
    assert!(!html.contains("anywhere") && html.contains("translate(80 40)"), "{html}");
}

#[test]
fn the_blocks_are_listed_even_if_each_bears_a_name() {
    let exits = "board { A A . / b . . }\nexit A at right 1\nexit b at bottom\ntarget all out";
    for (puzzle, kinds) in [(exits, 2), ("board { 1 2 3 / 4 . 5 }\ntarget ordered", 2)] {
        let html = piped("booklet -", puzzle).exits(0).stdout;
        let list = between(&html, r#"<ul class="block-set">"#, "</ul>").concat();
        assert_eq!(list.matches("<li>").count(), kinds, "{list}");
    }
}

#[test]
fn a_block_in_a_lane_does_not_stand_in_for_a_free_one() {
    let puzzle = "board { a . . / . . d / . . . }\nunlabeled all\nvertical d\ntarget a at 3, 3";
    let html = piped("booklet -", puzzle).exits(0).stdout;
    assert!(html.contains("and have the same arrowheads are interchangeable"));
}
