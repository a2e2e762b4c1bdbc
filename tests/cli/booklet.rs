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
