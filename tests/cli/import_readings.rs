//! Texts with more than one possible reading: `import` takes the right one, asks, or refuses.

use crate::harness::{Folder, Run, after_each_fix, checked, piped};
use crate::import_samples::{assert_says, sample};

const START: &str = "1 3 4\n8 6 2\n7 0 5\n";
const GOAL: &str = "1 2 3\n8 0 4\n7 6 5\n";
const CARS: &str = "AA..B.\n....B.\nXX..BC\n.....C\n...DDD\n......\n";
const CARS_GOAL: &str = "......\n......\n....XX\n......\n......\n......\n";
const KLOTSKI: &str = "ARRB\nARRB\nCHHD\nCabD\nc..d\n";

#[track_caller]
fn imported(flags: &str, text: &str) -> String {
    assert_says(flags, text, 0, &[]).stdout
}

#[track_caller]
fn lengths(slide: &str, metric: &str) -> Vec<u64> {
    let puzzles = checked(slide).exits(0).records("puzzle");
    puzzles.iter().map(|puzzle| puzzle["moves"][metric].as_u64().unwrap()).collect()
}

/// What each flag gives that the messages about this text tell the user to add.
#[track_caller]
fn following_the_advice(text: &str, exit: i32) -> Vec<String> {
    let messages = assert_says("", text, exit, &[]).stderr;
    let follow = |advice: &str| {
        let (flag, value) = advice.split('`').next().unwrap().split_once(' ').unwrap();
        let folder = Folder::new();
        let mut command = folder.command("import -");
        command.args([flag, value.trim_matches('"')]);
        Run::of(command, text).exits(0).stdout
    };
    messages.split("add `").skip(1).map(follow).collect()
}

/// A 6×6 board with these rows, from the third down.
fn from_exit_row(rows: [&str; 3]) -> String {
    format!("KK....\n......\n{}\n......\n", rows.join("\n"))
}

#[test]
fn labels_say_which_board_is_the_goal() {
    let clean = imported("", &format!("{START}\n{GOAL}"));
    let flat = |board: &str| board.trim().replace('\n', " ");
    let list = |board: &str| format!("[[{}]]", board.trim().replace(' ', ",").replace('\n', "],["));
    for text in [
        format!("Initial state:\n{START}Goal state:\n{GOAL}"),
        format!("GOAL\n{GOAL}\nSTART\n{START}"),
        format!("# goal\n{GOAL}# start\n{START}"),
        format!("{START}Target:\n{GOAL}"),
        format!("From:\n{START}To:\n{GOAL}"),
        format!("Homework 1\n\n**Final**\n{GOAL}\n**Initial**\n{START}"),
        format!("Start date: 2024\nTarget moves: 5\n{START}\n{GOAL}"),
        format!("3\n{START}Goal:\n{GOAL}"),
        format!("Goal: {}\nStart: {}", flat(GOAL), flat(START)),
        format!("const goalState = {};\nconst initial_state = {};", list(GOAL), list(START)),
        format!("{}\n\n{}", flat(START), flat(GOAL)),
        format!("{START}\n{GOAL}").replace(' ', "  "),
    ] {
        assert_eq!(imported("", &text), clean, "{text}");
    }
    let corner = "....\n....\n....\nRR..\nRR..\n";
    assert_eq!(
        imported("", &format!("Goal\n{corner}Start\n{KLOTSKI}")),
        imported("", &format!("{KLOTSKI}\n{corner}"))
    );
    let (arrows, square) = (sample("toronto-arrows.txt"), corner.replace('R', "1"));
    assert_eq!(
        imported("", &format!("Goal:\n{square}Start:\n{arrows}")),
        imported("", &format!("{arrows}\n{square}"))
    );
}

#[test]
fn titles_and_labels_make_collections() {
    for (text, wanted) in [
        ("Start:\n1 2\n0 3\n\nStart:\n0 2\n1 3", [1, 2]),
        ("# 1\n1 2 3\n4 0 5\n\n# 2\n1 2 3\n0 4 5", [1, 2]),
        ("Case 1\n1 2 0 3\nCase 2\n0 2 1 3", [1, 2]),
        ("p1 = [[1,2],[0,3]]\n\np2 = [[0,2],[1,3]]", [1, 2]),
        ("Goal: 0 2/1 3\nStart: 1 2/3 0\nStart: 1 2/0 3", [2, 1]),
        ("Case 1\nStart: 1 2/0 3\nGoal: 0 2/1 3\nCase 2\nStart: 1 0/3 2\nGoal: 0 2/1 3", [1, 3]),
    ] {
        assert_eq!(lengths(&imported("", text), "unit"), wanted, "{text}");
    }
    let levels = format!("Level 1\n{CARS}Level 2\n{}", sample("rush-x-off-the-middle.txt"));
    assert_eq!(lengths(&imported("", &levels), "straight"), [4, 2]);
}

#[test]
fn a_goal_is_never_left_out_as_a_title() {
    for (text, complaint) in [
        (format!("Goal: spiral\n{START}"), ":1: this goal cannot be read"),
        (format!("Goal: take D to the left\n{CARS}"), ":1: this goal cannot be read"),
        ("Goal:\n1A9BF0C".to_owned(), ":1: this goal cannot be read"),
        (format!("Goal:\n{GOAL}"), ":1: it is not clear which board"),
        (format!("Start:\n{START}Goal:\n"), ":5: no board follows"),
        (format!("Start:\n{START}Goal:\n{GOAL}\n{START}"), ":10: another board follows the goal"),
        (format!("Start:\n{START}Goal:\n1 2\n3 0"), ":6: this goal cannot be used"),
    ] {
        assert_says("", &text, 1, &[complaint]);
    }
    let replaced =
        assert_says("--target ordered", "Start: 1 2/0 3\nGoal: 0 2/1 3", 0, &["replaces"]);
    assert_eq!(replaced.stdout, imported("", "1 2/0 3"));
}

#[test]
fn a_row_that_starts_with_a_wall_is_no_comment() {
    for (text, row) in [
        ("# 1 2\n3 4 5\n6 0 7", "  # 1 2\n"),
        ("1,2,3\n4,0,5\n#,7,6", "  # 7 6\n"),
        ("1 2 3/4 0 5/# 7 6", "  # 7 6\n"),
        ("1 2\n0 3\n# 4", "  # 4\n"),
        ("# # # #\n# 1 2 #\n# 0 3 #\n# # # #", "  # . 3 #\n"),
        (&CARS.replace("...DDD", "#..DDD"), "  # . . D D D\n"),
    ] {
        assert!(imported("", text).contains(row), "{text}");
    }
    for (comment, name) in [
        ("# 1", "itb-tucil3.txt"),
        ("#-----", "jimslide-remarks.txt"),
        ("# an easy", "tiles-dash-gap.txt"),
        ("# 1 2 3 4 5 6 7 8 x", "tiles-x-gap.txt"),
    ] {
        let text = sample(name);
        assert_eq!(imported("", &format!("{comment}\n{text}")), imported("", &text), "{name}");
    }
}

#[test]
fn a_doubtful_row_is_refused_and_not_dropped() {
    for (text, complaint) in [
        ("W W 6\n1 2 3\n4 0 5", ":1: `W` is neither"),
        ("1 2 3\n4 0 5\n#7 6", ":3:"),
        (&CARS.replace("XX..BC", "xxbc."), ":3: this row is 5 wide"),
        ("1 2 3\n4 0 5\nx 7 6", ":3: `x` may be a wall"),
        ("1 2 3\n4 # 5\n7 8 6", "`#` is a wall"),
        (&format!("efgh\n{KLOTSKI}"), ":1: this line may be a row or a title"),
        ("\"#####\"\n\"#*a #\"\n#  b#\n\"##-##\"\n\"    .\"", ":3: this row is not in quotes"),
    ] {
        assert_says("", text, 1, &[complaint]);
    }
}

#[test]
fn every_spelling_of_cars_gives_one_result() {
    let rows = Vec::from_iter(CARS.lines().map(|row| Vec::from_iter(row.chars())));
    let cells = |row: &Vec<char>| Vec::from_iter(row.iter().map(char::to_string)).join(",");
    for spelling in [
        CARS.replace('.', "_"),
        CARS.replace('.', "0").replace('\n', ""),
        CARS.trim().replace('\n', "/"),
        CARS.replace("BC\n", "BC\n\n"),
        format!("Start:\n{CARS}"),
        format!("{rows:?}"),
        Vec::from_iter(rows.iter().map(cells)).join("\n").replace('.', ""),
    ] {
        assert_eq!(imported("", &spelling), imported("", CARS), "{spelling}");
    }
    let padded = rows.iter().map(|row| format!(",{}\n", cells(row).replace('.', "")));
    assert_says("", &format!(",,,,,,\n{}", String::from_iter(padded)), 2, &["margins"]);
}

#[test]
fn a_red_car_that_conventions_disagree_on_is_asked_for() {
    for (rows, candidates) in [
        (["AA....", "XX.F..", "...F.."], &["X", "A"][..]),
        (["DD....", "RR.F..", "...F.."], &["D", "R"]),
        (["DD....", "AA.F..", "...F.."], &["D", "A"]),
        (["dd....", "xx.f..", "...f.."], &["d", "x"]),
        (["DD....", "...X..", "...X.."], &["D"]),
    ] {
        let answers = following_the_advice(&from_exit_row(rows), 2);
        assert_eq!(answers.len(), candidates.len(), "{rows:?}");
        for (answer, car) in answers.iter().zip(candidates) {
            assert!(answer.contains(&format!("target {car} at right")), "{answer}");
        }
    }
    let several = format!("{CARS}\n{}\n{CARS}", from_exit_row(["AA....", "XX.F..", "...F.."]));
    assert_says("", &several, 2, &["`A` is the red car on every board"]);
}

#[test]
fn each_flag_that_is_advised_gives_the_reading_that_it_promises() {
    let units = |text: &str, exit| {
        Vec::from_iter(following_the_advice(text, exit).iter().map(|it| lengths(it, "unit")))
    };
    let titled = "Leicht\n1 2\n0 3\n\nSchwer\n0 2\n1 3\n";
    assert_eq!(units(titled, 2), [vec![1], vec![1], vec![1, 2]]);
    let answers = following_the_advice(titled, 2);
    assert_eq!(answers[0], imported("", "1 2\n0 3\n\n0 2\n1 3"));
    assert_eq!(answers[1], imported("", "0 2\n1 3\n\n1 2\n0 3"));
    assert_eq!(units("1 2\n0 3\n\n0 2\n1 3", 0), [[1, 2]]);

    let [cars, blocks] = &following_the_advice(&sample("rush-zeros-target.txt"), 2)[..] else {
        panic!("two readings were expected")
    };
    let in_units = |slide: &str| lengths(&slide.replace("moves straight", "moves unit"), "unit");
    assert_eq!((in_units(cars), in_units(blocks)), (vec![10], vec![8]));
    assert_eq!(lengths(&following_the_advice("..B.\nXXB.\n....\n.CC.", 2)[0], "straight"), [3]);
}

#[test]
fn cars_are_never_sent_to_the_grid_format() {
    let framed = |left: &str, right: &str, edge: &str| {
        let rows = CARS.lines().map(|row| format!("{left}{row}{right}\n"));
        format!("{edge}\n{}{edge}\n", String::from_iter(rows))
    };
    for text in [
        framed("|", "|", "+------+"),
        framed("#", "#", "########"),
        CARS.replace('.', " "),
        CARS.replace('X', "*"),
        CARS.replace("......\n", ""),
    ] {
        let run = piped("import -", &text);
        assert!(run.exit != 0 && !run.stderr.contains("draw one"), "{text}{run:?}");
    }
    let mistyped = format!("{}\n{CARS_GOAL}", CARS.replace("...DDD", "..E.DD"));
    assert_says("", &mistyped, 2, &["look like cars"]);
    let off_lane = "....XX\n......\n......\n......\n......\n......\n";
    assert_says("--from rush", &format!("{CARS}\n{off_lane}"), 1, &["in this lane"]);
    assert!(!imported("", &format!("{CARS}\n{off_lane}")).contains("lengthwise"));
}

#[test]
fn a_target_does_not_hide_a_letter_for_each_shape() {
    let text = sample("klotski-letter-per-shape.txt") + "\n....\n....\n....\n.CC.\n.CC.";
    assert_says("", &text, 2, &["several Klotski blocks"]);
}

#[test]
fn sokoban_is_read_as_people_write_it() {
    for (levels, steps) in [
        ("; 1\n\n#####\n#@$.#\n#####\n\n; 2\n######\n#+$ *#\n#    #\n######", &[1, 5][..]),
        ("######\n#--.-#\n#-*$-#\n#@---#\n######\nTitle: Mine", &[3]),
        ("  ####\n###  #\n#@$ .#\n######\n----------\n#####\n#.$@#\n#####", &[2, 1]),
        ("#####\r\n\r\n#@$.#\r\n\r\n#####\r\n", &[1]),
        ("[\"#####\",\n \"#@$.#\",\n \"#####\"]", &[1]),
        ("#,#,#,#,#,#\n#,@,,$,.,#\n#,#,#,#,#,#", &[2]),
        ("5#|#@$.#|5#", &[1]),
        ("#######\n#@$.#*#\n#######", &[1]),
    ] {
        assert_eq!(lengths(&imported("", levels), "unit"), steps, "{levels}");
    }
    let level = "#####\n#@$.#\n#####";
    let other = "######\n#@$ .#\n######";
    for text in [
        format!("A set\nAuthor: Ann\n\n; One\n\n{level}\n\n; Two\n\n{other}\n"),
        format!(
            "Title: A set\n\n{level}\nTitle: One\nAuthor: Ann\n\n{other}\nTitle: Two\nAuthor: Ann\n"
        ),
        format!("Title: One\nAuthor: Ann\n{level}\n\nTitle: Two\nAuthor: Ann\n{other}\n"),
    ] {
        let slide = imported("", &text);
        let named = Vec::from_iter(
            slide.lines().filter(|it| it.starts_with("puzzle") || it.starts_with("author")),
        );
        assert_eq!(
            named,
            ["puzzle \"One\"", "author \"Ann\"", "puzzle \"Two\"", "author \"Ann\""],
            "{text}"
        );
        assert_eq!(lengths(&slide, "pushes"), [1, 2], "{text}");
    }
}

#[test]
fn a_sokoban_level_gets_its_own_title_and_author_and_no_other() {
    for (text, credits) in [
        ("1\nONE\nAuthor: A\n\n2\nTWO\nAuthor: B", "1/A/2/B"),
        ("; 1\n\nONE\nAuthor: A\n\n; 2\n\nTWO\nAuthor: B", "1/A/2/B"),
        ("1\nONE\nAuthor: A\n\n2\nTWO", "1/A/2"),
        ("Title: 1\nAuthor: A\nONE\n\nTitle: 2\nTWO", "1/A/2"),
        ("Title: 1\nAuthor: A\n\nONE\n\nTitle: 2\n\nTWO", "1/A/2"),
        ("Title: A set\nAuthor: A\n\n; 1\nONE\n\n; 2\nTWO\nAuthor: B", "1/A/2/B"),
        ("ONE\nTitle: The boxes'\nTWO\nTitle: 2", "The boxes'/2"),
        ("# Level 1 #\nONE\n\n# Level 2 #\nTWO", "Level 1/Level 2"),
    ] {
        let text =
            text.replace("ONE", "#####\n#@$.#\n#####").replace("TWO", "######\n#@$ .#\n######");
        let slide = imported("", &text);
        let named = slide.lines().filter(|it| it.starts_with("puzzle") || it.starts_with("author"));
        let named = Vec::from_iter(named.filter_map(|line| line.split('"').nth(1)));
        assert_eq!(named.join("/"), credits, "{text}");
    }
}

#[test]
fn a_sokoban_level_with_a_mistake_is_refused_with_the_cause() {
    for (level, cause) in [
        ("#####\n#@$.#\n#####\n\n######\n#@S .#\n######", "`S` is no Sokoban symbol"),
        ("#######\n#@$ .o#\n#######", "`o` is no Sokoban symbol"),
        ("#####\n#@$.#\n#####\n\n#####\n#..$#\n#####", "no player"),
        ("######\n#@$.@#\n######", "second player"),
        ("######\n#@$$.#\n######", "2 and 1"),
        ("####\n###  #\n#@$ .#\n######", "open"),
        ("########\n#@$.#$.#\n########", "walled off"),
        ("######\n#,.,#\n#,*$,#\n#@,#\n######", "comma"),
        ("\t####\n#####  #\n#@$   .#\n########", "tab"),
    ] {
        assert_says("", level, 1, &[cause]);
    }
    assert_eq!(lengths(&imported("", "#####\n#*@ #\n##-##\n    ."), "finger"), [2]);
}

#[test]
fn positions_and_graded_boards_are_read_likewise() {
    let (folder, board) = (Folder::new(), sample("tiles-labelled.txt"));
    let solve = |text: &str| {
        let mut command = folder.command("solve --format json --position");
        command.arg(text);
        Run::of(command, "")
    };
    assert_eq!(solve(&board).exits(0).record("solution")["length"], 5);
    assert_eq!(solve(&sample("sokoban.txt")).exits(0).record("solution")["length"], 3);
    let answers = format!("board,answer\n\"{board}\",6 2 4 3 2\n");
    let run = Folder::new().with("answers.csv", answers).run("grade answers.csv");
    assert!(run.stdout.contains("optimal"), "{run:?}");
}

#[test]
fn the_quick_fix_keeps_a_labelled_goal_and_never_guesses() {
    for text in [
        format!("Start:\n{START}Target:\n{GOAL}"),
        format!("Target\n{GOAL}Start\n{START}"),
        format!("// goal\n{GOAL}// start\n{START}"),
    ] {
        let fixed = after_each_fix(&text, &checked(&text).record("diagnostic")).remove(0);
        assert_eq!(lengths(&fixed, "unit"), [5], "{text}");
    }
    for name in ["rush-zeros-target.txt", "princeton-3x3.txt"] {
        let (text, run) = (sample(name), checked(sample(name)));
        assert_eq!(run.codes(), ["foreign-format"], "{name}");
        assert!(after_each_fix(&text, &run.record("diagnostic")).is_empty(), "{name}");
    }
}

#[test]
fn a_row_with_a_remark_is_not_taken_for_a_title() {
    let spaced = String::from_iter(CARS.chars().flat_map(|cell| [cell, ' ']));
    for (board, row) in [(CARS, "XX..BC"), (CARS, "AA..B."), (&spaced, "X X . . B C")] {
        for annotated in [format!("{row} <- exit"), format!("exit row: {row}")] {
            for flags in ["", "--from rush", "--from rush --car A"] {
                let run = assert_says(flags, &board.replace(row, &annotated), 1, &[]);
                assert!(!run.stderr.contains("add `--from"), "{annotated}\n{}", run.stderr);
            }
        }
    }
}

#[test]
fn a_stated_exit_or_red_car_is_not_taken_for_a_title() {
    for title in ["Exit: left", "Red car: D"] {
        assert_says("", &format!("{title}\n{CARS}"), 1, &["this goal cannot be read"]);
    }
}

#[test]
fn the_borders_of_a_table_are_no_blocks() {
    let barred = |board: &str| {
        board.lines().map(|it| format!("| {} |\n", it.replace(' ', " | "))).collect::<String>()
    };
    let boxed = |board: &str| {
        format!("+---+---+---+\n{}", barred(board).replace('\n', "\n+---+---+---+\n"))
    };
    let clean = imported("", &format!("{START}\n{GOAL}"));
    assert_eq!(imported("", &format!("{}\n{}", barred(START), barred(GOAL))), clean);
    assert_eq!(
        imported("", &format!("{}\n{}", boxed(START), boxed(GOAL)).replace('0', " ")),
        clean
    );
    assert_eq!(
        imported("", &barred(START).replacen('\n', "\n|---|---|---|\n", 1)),
        imported("", START)
    );
}

#[test]
fn a_label_may_stand_before_the_top_row() {
    assert_eq!(
        imported("", &format!("Start: {START}Goal: {GOAL}")),
        imported("", &format!("{START}\n{GOAL}"))
    );
}

#[test]
fn a_forgotten_output_name_replaces_no_source() {
    let folder = Folder::new().with("1.txt", START).with("2.txt", GOAL);
    folder.run("import --output 1.txt 2.txt").exits(2);
    assert_eq!(folder.text("1.txt"), START);
}
