//! Solutions for people to read, and pictures. `tests/player` tries the HTML in a browser.

use insta::assert_snapshot;
use pulldown_cmark::{Event, Options, Parser, Tag};
use roxmltree::Document;

use crate::harness::{EASY, Folder, KLOTSKI, NO_TARGET, ROOT, UNSOLVABLE, guide, piped};

const DOORWAY: &str = "\
puzzle \"Doorway\"
board { L . a . / L L a . / # - - # }
gate L
moves finger
target L at 2, 2
";
const MARKUP: &str = "</script> a|b ]]> *c* _d_ `e` [f](g) <h> &amp; # \\";

fn with_markup() -> String {
    let quoted = MARKUP.replace('\\', "\\\\");
    let puzzle = |number| {
        format!(
            "puzzle \"{quoted} {number}\"\nnote \"1. {quoted}\"\n\
             board {{ * & . . }}\nlabeled all\ntarget * at 1, {number}\n"
        )
    };
    puzzle(2) + &puzzle(3)
}

fn solved(arguments: &str, puzzles: &str) -> String {
    piped(&format!("solve - {arguments}"), puzzles).exits(0).stdout
}

fn count(svg: &Document, class: &str) -> usize {
    svg.descendants().filter(|node| node.attribute("class") == Some(class)).count()
}

fn texts<'a>(svg: &'a Document) -> Vec<&'a str> {
    svg.descendants().filter(|node| node.has_tag_name("text")).filter_map(|it| it.text()).collect()
}

#[cfg(unix)]
#[test]
fn the_guides_commands_work_and_draw_its_picture() {
    let folder = Folder::new();
    folder
        .shell(&format!("ln -s '{ROOT}/examples'\n{}", guide("listings.md").block("sh")))
        .exits(0);
    let shown = std::fs::read_to_string(format!("{ROOT}/docs/images/doorway.svg")).unwrap();
    assert!(folder.text("doorway.svg") == shown, "docs/images/doorway.svg is out of date");
}

#[test]
fn words() {
    assert_snapshot!(solved("", DOORWAY));
}

#[test]
fn fences_regions_exits_and_glides_are_drawn_and_explained() {
    let puzzle = "board { A . . / . . b / c . . }\nfence below 1, 1 and right of 3, 1\nglide A\n\
                  confine c { # # # / . . . / . . . }\nexit A at right 1\nexit b c at bottom 2..3\n\
                  target all out\nmoves finger\n";
    assert_snapshot!(solved("", puzzle));
    let picture = piped("render -", puzzle).exits(0).stdout;
    let words = texts(&Document::parse(&picture).unwrap()).join(" ");
    for sentence in ["No block can cross a fence", "A must glide", "b and c may leave at"] {
        assert!(words.contains(sentence), "{sentence:?} is not in {words}");
    }
}

#[test]
fn booklet() {
    let tiles = "puzzle \"Five\"\nauthor \"Anon\"\nboard { 1 2 3 / . 4 5 }\ntarget ordered\n";
    assert_snapshot!(solved("--format markdown", &format!("{DOORWAY}{tiles}")));
}

#[test]
fn an_edge_target_is_drawn_where_there_is_room() {
    for (puzzle, row) in [
        ("board { A . / . . / B . }\ntarget A at top and B at top", "│ A │ B │"),
        ("board { A . . / . . . / # . . }\ntarget A at bottom", "│▒▒▒│ A │"),
    ] {
        let listing = solved("", puzzle);
        assert!(listing.contains(row), "{listing}");
    }
}

#[test]
fn long_names_stay_apart_in_a_picture() {
    let puzzle = "board { containerblockA containerblockB . }\ntarget containerblockB at right\n";
    let svg = piped("render -", puzzle).exits(0).stdout;
    assert!(svg.contains(">con…kA<") && svg.contains(">con…kB<"), "{svg}");
}

#[test]
fn names_that_differ_only_in_the_middle_stay_apart() {
    let puzzle = "board { aaaaaaaaaXaaaaaaaaa aaaaaaaaaYaaaaaaaaa . }\ntarget aaaaaaaaaYaaaaaaaaa at right\n";
    let text = piped("solve -", puzzle).exits(0).stdout;
    assert!(text.contains("aaa…aa~1") && text.contains("aaa…aa~2"), "{text}");
}

#[test]
fn long_names_stay_apart() {
    for (names, row) in [
        ("vehicle1 vehicle2", "│ veh…e1 │ veh…e2 │"),
        ("the1stcar the2ndcar", "│ the1…car │ the2…car │"),
    ] {
        let listing = solved("", &format!("board {{ {names} . }}\ntarget {{ _ ? ? }}"));
        assert!(listing.contains(row), "{listing}");
    }
}

#[test]
fn a_hole_may_be_for_a_block_whose_name_has_no_width() {
    let puzzle = "board { X . . }\nhole X at 1, 3\ntarget X out\n".replace('X', "\u{3164}");
    assert!(piped("render -", puzzle).exits(0).stdout.contains(r#"class="hole""#));
}

#[test]
fn a_push_of_namesakes_says_where_it_starts() {
    let listing = solved("", "board { o o . }\ntiles o\nmoves multi\ntarget { _ o o }");
    assert!(listing.contains("Push 2 tiles right, from row 1, column 1."), "{listing}");
}

#[test]
fn the_name_of_the_output_chooses_the_format() {
    let folder = Folder::new().with("a.slide", EASY);
    for (command, file, format) in [
        ("solve", "a.SVG", "svg"),
        ("solve", "a.md", "markdown"),
        ("solve", "a.txt", "text"),
        ("solve --format moves", "a.html", ""),
        ("list", "a.csv", "csv"),
        ("analyze", "a.gv", "dot"),
    ] {
        folder.run(&format!("{command} a.slide -o {file}")).exits(0);
        let flag = if format.is_empty() { "" } else { "--format" };
        let printed = folder.run(&format!("{command} a.slide {flag} {format}")).stdout;
        assert_eq!(folder.text(file), printed, "{file}");
    }
    assert!(folder.run("render a.slide -o a.jpg").exits(2).stderr.contains("writes no JPG"));
    assert!(
        folder
            .run("solve a.slide --format svg -o a.png")
            .exits(2)
            .stderr
            .contains("only `render` writes PNG")
    );
}

#[test]
fn a_sheet_has_an_arrow_for_each_move_that_it_draws() {
    for (every, diagrams) in [("", 81), ("--every 10", 9)] {
        let sheet = solved(&format!("--format svg --metric finger {every}"), KLOTSKI);
        assert_eq!(count(&Document::parse(&sheet).unwrap(), "arrow"), diagrams);
    }
}

#[test]
fn a_very_long_route_thins_its_diagrams_and_says_so() {
    let puzzle = piped("scramble --rows 12 --columns 12 --seed 1", "").stdout;
    for format in ["boards", "svg"] {
        let listing = solved(&format!("--method fringe --format {format}"), &puzzle);
        assert!(listing.contains("The route is long"), "{format}");
        assert!(listing.len() < 4 << 20, "{format}");
    }
}

#[test]
fn a_picture_needs_no_solution_and_draws_each_block_as_one_shape() {
    for puzzle in [UNSOLVABLE, NO_TARGET] {
        assert!(piped("render -", puzzle).exits(0).stdout.contains("start"));
    }
    let picture = piped("render -", DOORWAY).exits(0).stdout;
    let svg = Document::parse(&picture).unwrap();
    let classes = svg.descendants().filter_map(|node| node.attribute("class"));
    assert_eq!(classes.filter(|class| class.starts_with("piece")).count(), 2);
    assert!(count(&svg, "wall") > 0 && count(&svg, "gate") > 0);
    assert!(texts(&svg).contains(&"target"));
}

#[test]
fn an_animation_takes_the_block_to_its_target() {
    let picture = piped("render - --animate", EASY).exits(0).stdout;
    let svg = Document::parse(&picture).unwrap();
    let places: Vec<&str> = svg.descendants().filter_map(|node| node.attribute("values")).collect();
    assert_eq!(places, ["0 0;0 0;40 0;80 0;80 0"]);
}

#[test]
fn markup_stays_text_in_svg() {
    for command in ["solve - --format svg", "render -", "render - --animate"] {
        let picture = piped(command, with_markup()).exits(0).stdout;
        let svg = Document::parse(&picture).unwrap();
        let texts = texts(&svg);
        assert!(texts.join(" ").contains(&format!("{MARKUP} 3")), "{command}: {texts:?}");
        assert!(texts.contains(&"*") && texts.contains(&"&"), "{command}");
    }
}

#[test]
fn markup_stays_text_in_markdown() {
    let booklet = solved("--format markdown", &with_markup());
    let mut read = String::new();
    for event in Parser::new_ext(&booklet, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
        match event {
            Event::Text(text) => read += &text,
            Event::Start(Tag::Link { dest_url, .. }) => assert!(dest_url.starts_with("#puzzle-")),
            Event::Start(Tag::Emphasis | Tag::Table(_)) | Event::Code(_) => panic!("{event:?}"),
            _ => {}
        }
    }
    assert_eq!(read.matches(&format!("{MARKUP} 3")).count(), 2, "{read}");
    assert_eq!(read.matches(&format!("1. {MARKUP}")).count(), 2, "{read}");
    assert!(read.contains(" * ") && read.contains(" & "), "{read}");
}

#[test]
fn a_push_that_names_a_place_says_how_places_are_counted() {
    let run =
        piped("solve - --metric multi", "board { a a . }\ntiles a\ntarget { _ a a }\n").exits(0);
    assert!(run.stdout.contains("from row 1") && run.stdout.contains("Rows count from the top"));
}

#[test]
fn a_picture_and_a_listing_show_which_blocks_keep_to_a_lane() {
    let puzzle = "board { X X . / a . b }\nhorizontal X\nvertical a\ntarget X at right";
    let picture = piped("render -", puzzle).exits(0).stdout;
    assert_eq!(count(&Document::parse(&picture).unwrap(), "lane"), 4);
    let listing = solved("", puzzle);
    for sentence in ["X may slide only left and right.", "a may slide only up and down."] {
        assert!(listing.contains(sentence), "{listing}");
    }
}
