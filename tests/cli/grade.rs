//! `grade`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::harness::{ENDLESS, Folder, Run, guide, piped};

const SIX: &str = "[[4,1,2],[5,0,3]]";
const SIX_SLIDE: &str = "puzzle \"Six\"\nboard { 4 1 2 / 5 . 3 }\ntarget ordered\n";
const EXERCISES: &str = "puzzle \"Six\"\nboard { 4 1 2 / 5 . 3 }\ntarget ordered\n\
                         puzzle \"Bend\"\nboard { A . . / # # . }\ntarget A at 2, 3\nmoves finger\n\
                         puzzle \"Pair\"\nboard { A . . / B . . }\ntarget A at 2, 3\n\
                         puzzle \"Door\"\nboard { A . }\nexit A at left\ntarget A at right\n";

fn marks(flags: &str, rows: &[Value]) -> Vec<Value> {
    let lines: String = rows.iter().map(|row| format!("{row}\n")).collect();
    let folder = Folder::new().with("e.slide", EXERCISES).with("a.jsonl", lines);
    folder.run(&format!("grade e.slide a.jsonl --format json {flags}")).exits(0).records("grade")
}

#[test]
fn a_line_is_answered_before_the_next_is_read() {
    let folder = Folder::new();
    let mut command = folder.command("grade - --format json");
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut ask = |line: &str| {
        writeln!(input, "{line}").unwrap();
        output.next().unwrap().unwrap()
    };
    assert!(ask("not JSON").contains(r#""result":"unreadable""#));
    assert_eq!(
        ask(r#"{"id": 7, "board": "[[4,1,2],[5,0,3]]", "answer": "R D L L U"}"#),
        r#"{"type":"grade","id":7,"result":"solved","length":5,"optimum":5,"optimal":true,"first_bad_move":null,"moves_left":0,"message":null,"letters":"tile"}"#
    );
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn every_notation_gives_the_same_marks() {
    let tiles = [
        json!("RDLLU"),
        json!("5 right, 4 down, 1 left, 2 left, 3 up"),
        json!([[5, "R"], [4, "D"], [1, "←"], [2, "L"], [3, "U"]]),
        json!("r, d, l2, u"),
        json!("Right Down LEFT left up"),
        json!("→↓←←↑"),
        json!("→ ↓ ← ← ↑"),
        json!("➡️ ⬇️ ⬅️ ⬅️ ⬆️"),
        json!("Right → Down → Left -> Left->Up"),
        json!("5 4 1 2 3"),
        json!("5-4-1-2-3"),
        json!("R-D-L-L-U"),
        json!("Right, down, left, left, up."),
        json!("Answer: **RDLLU**"),
        json!("```\nRDLLU\n```"),
        json!("1) R 2) D 3) L 4) L 5) U"),
        json!("1. 5\n2. 4\n3. 1\n4. 2\n5. 3"),
        json!("- right\n- down\n- left\n- left\n- up"),
        json!([5, 4, 1, 2, 3]),
        json!("['right', 'down', 'left', 'left', 'up']"),
        json!(["R", "D", "L", "L", "U"]),
        json!("(5, 4, 1, 2, 3)"),
        json!("5:R 4:down 1← 2: L 3:U"),
        json!("solution unit {\r\n R D // two\r\n L2 U }"),
    ];
    let blocks = [
        json!("A:R2D"),
        json!("A right, A right, A down"),
        json!([["A", "R2"], ["A", "↓"]]),
        json!("A→→↓"),
    ];
    let rows = |puzzle: &str, answers: &[Value]| {
        Vec::from_iter(answers.iter().map(|it| json!({ "puzzle": puzzle, "answer": it, "id": it })))
    };
    for mark in marks("", &[rows("Six", &tiles), rows("Bend", &blocks)].concat()) {
        assert_eq!((&mark["result"], &mark["optimal"]), (&json!("solved"), &json!(true)), "{mark}");
    }
    assert_eq!(marks("--letters gap", &rows("Six", &[json!("L U R R D")]))[0]["result"], "solved");
}

#[test]
fn directions_may_be_the_tiles_or_the_gaps_unless_a_flag_says_which() {
    let rows = ["RDLLU", "LURRD", "5 4 1 2 3"].map(|it| json!({ "puzzle": "Six", "answer": it }));
    for (flags, expected) in [
        ("", json!([["solved", "tile"], ["solved", "gap"], ["solved", null]])),
        ("--letters tile", json!([["solved", "tile"], ["illegal", "tile"], ["solved", null]])),
        ("--letters gap", json!([["illegal", "gap"], ["solved", "gap"], ["solved", null]])),
    ] {
        let marks = marks(flags, &rows);
        let found = Vec::from_iter(marks.iter().map(|it| [&it["result"], &it["letters"]]));
        assert_eq!(json!(found), expected);
        for message in marks.iter().filter_map(|it| it["message"].as_str()) {
            assert!(message.contains("right if its directions are those of"), "{message}");
        }
    }
}

#[test]
fn each_kind_of_wrong_answer_says_where_and_why() {
    for (puzzle, answer, figures, why) in [
        ("Six", "RL RDLLU", json!(["solved", 7, null, 0]), ""),
        ("Six", "", json!(["incomplete", 0, null, 5]), "do not end on the target"),
        ("Six", "R D", json!(["incomplete", 2, null, 3]), "do not end on the target"),
        ("Six", "RDDL", json!(["illegal", 2, 3, 3]), "no tile can move down"),
        ("Six", "5 4 3", json!(["illegal", 2, 3, 3]), "not beside the gap"),
        ("Six", "5 right", json!(["incomplete", 1, null, 4]), "do not end on the target"),
        ("Six", "right down left 2 up", json!(["unreadable", null, 1, null]), "mixes tile numbers"),
        ("Six", "5 9", json!(["illegal", 1, 2, 4]), "`9`"),
        ("Six", "54123", json!(["unreadable", null, 1, null]), "no block `54123`"),
        ("Six", "blank down", json!(["illegal", 0, 1, 5]), "the gap cannot move down"),
        ("Six", "[-5, 4]", json!(["unreadable", null, 1, null]), "`-5` is not a move"),
        ("Six", "L U R R", json!(["incomplete", 4, null, 1]), "do not end on the target"),
        ("Six", "5\nRDLL", json!(["unreadable", null, 1, null]), "nor the number of moves"),
        ("Bend", "A+2", json!(["unreadable", null, 1, null]), "keeps to no lane"),
        ("Six", "R sideways", json!(["unreadable", null, 2, null]), "`sideways` is not a move"),
        ("Bend", "A:R A:R2", json!(["illegal", 1, 2, 1]), "right edge"),
        (
            "Pair",
            "RRD",
            json!(["unreadable", null, 1, null]),
            "`RRD` needs both a block and a direction",
        ),
        ("Door", "A:L", json!(["incomplete", 1, null, null]), "the target is lost"),
    ] {
        let mark = &marks("", &[json!({ "puzzle": puzzle, "answer": answer })])[0];
        assert_eq!(
            json!(["result", "length", "first_bad_move", "moves_left"].map(|it| &mark[it])),
            figures,
            "{mark}"
        );
        assert!(
            mark["optimal"] == false && mark["message"].as_str().unwrap_or_default().contains(why),
            "{mark}"
        );
    }
}

#[test]
fn a_board_may_have_its_own_target_and_other_columns_are_kept() {
    let row = json!({ "Board": [[1, 0], [2, 3]], "target": "gap-first", "answer": "1", "type": "x", "input_type": 1, "length": [2] });
    let mark = &marks("", &[row])[0];
    let found = ["type", "result", "length", "input_input_type", "input_type", "input_length"]
        .map(|it| &mark[it]);
    assert_eq!(json!(found), json!(["grade", "solved", 1, "x", 1, [2]]));
}

#[test]
fn a_csv_gives_the_same_marks_however_a_spreadsheet_saved_it() {
    let clean = "name,puzzle,answer\nZoë,Six,\"R, D, L, L, U\"\nAl,Bend,A:R\n";
    let json = |bytes: &[u8]| {
        let folder = Folder::new().with("e.slide", EXERCISES).with("a.csv", bytes);
        let streamed = Run::of(folder.command("grade e.slide - --format json"), bytes).exits(0);
        assert_eq!(streamed, folder.run("grade e.slide a.csv --format json"));
        streamed.stdout
    };
    let expected = json(clean.as_bytes());
    assert!(expected.contains(r#""name":"Zoë","puzzle":"Six","result":"solved""#), "{expected}");
    for saved in [
        format!("\u{FEFF}{}", clean.replace('\n', "\r\n")).into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        format!("Quiz 3,,\n\n{clean}").into_bytes(),

        "sep=;\nname; Puzzle ;ANSWER;;\nZoë;Six;R, D, L, L, U;;\n;;;;\nAl;Bend;A:R".into(),
        ",,,\n,\"name\",\"puzzle\",\"answer\"\n,\"Zoë\",\"Six\",\"R\nD\nL\nL\nU\"\n\n,Al,Bend,A:R\n".into(),
        utf16("name\tpuzzle\tanswer\r\nZoë\tSix\tR, D, L, L, U\r\nAl\tBend\tA:R\r\n", u16::to_le_bytes),
    ] {
        assert_eq!(json(&saved), expected, "{}", String::from_utf8_lossy(&saved)); }
    let fenced =
        Folder::new().with("e.slide", EXERCISES).with("a.csv", format!("```csv\n{clean}```\n"));
    assert_eq!(fenced.run("grade e.slide a.csv --format json").stdout, expected);
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
}

/// The CSV that is written for these answers to the puzzle Six.
fn marked_csv(name: &str, answers: impl AsRef<[u8]>, flags: &str) -> Vec<u8> {
    let folder = Folder::new().with("e.slide", SIX_SLIDE).with(name, answers);
    folder.run(&format!("grade e.slide {name} -o marks.csv {flags}")).exits(0);
    folder.bytes("marks.csv")
}

const HEADINGS: &str =
    r#""result","length","optimum","optimal","first_bad_move","moves_left","message","letters""#;
const SOLVED: &str = r#""solved",5,5,"true","",0,"","tile""#;

#[test]
fn a_csv_is_written_back_in_the_form_that_it_came() {
    let answers = "Name ,,Answer,PUZZLE\nZoë,,RDLLU,Six\n";
    let marks = format!("\"Name \",\"\",\"PUZZLE\",{HEADINGS}\n\"Zoë\",\"\",\"Six\",{SOLVED}\n");
    let forms: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{FEFF}{}", text.replace(',', ";").replace('\n', "\r\n")).into(),
        |text| format!("sep=;\n{}", text.replace(',', ";")).into(),
        |text| utf16(&text.replace(',', "\t").replace('\n', "\r\n"), u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    for form in forms {
        let written = marked_csv("a.csv", form(answers), "");
        assert_eq!(written, form(&marks), "{}", String::from_utf8_lossy(&written));
    }
    for answers in [answers.to_owned(), format!("\u{FEFF}{answers}")] {
        assert_eq!(marked_csv("a.csv", answers, "--bom"), format!("\u{FEFF}{marks}").as_bytes());
    }
}

#[test]
fn a_quiz_export_with_repeated_headings_is_marked() {
    let own = "name,\"Which search\r\ndid you use?\",1.0,1.0 (2),1.0";
    let answers = format!("{own},answer\r\nAl,\"A*\r\nwith a table\",0.0,1,2,R D L L U\r\n");
    assert_eq!(
        String::from_utf8(marked_csv("a.csv", &answers, "")).unwrap(),
        format!(
            "\"name\",\"Which search\r\ndid you use?\",1.0,\"1.0 (2)\",1.0,{HEADINGS}\r\n\
             \"Al\",\"A*\r\nwith a table\",0.0,1,2,{SOLVED}\r\n"
        )
    );
    let folder = Folder::new().with("e.slide", SIX_SLIDE).with("a.csv", answers);
    let mark = folder.run("grade e.slide a.csv --format json").exits(0).record("grade");
    let cells = ["Which search\r\ndid you use?", "1.0", "1.0 (2)", "1.0 (3)"].map(|it| &mark[it]);
    assert_eq!(json!(cells), json!(["A*\r\nwith a table", "0.0", "1", "2"]));
}

#[test]
fn a_copied_cell_is_unaltered_unless_it_would_be_run() {
    let kept =
        ["-1.5", "+3", "-1,5", "-2e-3", "-10%", "-", "007", "a\tb\nc", "12345678901234567890123"];
    let formulas = ["=1+1", "-1+A1", "+SUM(A1)", "@x", " =1", "\t=1", "-inf", "-1-1"];
    let cells = kept.iter().chain(&formulas).chain(&["\u{1B}[2J"]);
    let answers: String = cells.map(|cell| format!("\"{cell}\",RDLLU\n")).collect();
    let marks = marked_csv("a.csv", format!("=note,answer\n{answers}"), "");
    let mut reader = csv::Reader::from_reader(&marks[..]);
    assert_eq!(&reader.headers().unwrap()[0], "'=note");
    let expected = kept.map(String::from).into_iter().chain(formulas.map(|it| format!("'{it}")));
    assert_eq!(
        Vec::from_iter(reader.records().map(|it| it.unwrap()[0].to_owned())),
        Vec::from_iter(expected.chain(["␛[2J".to_owned()]))
    );
}

#[test]
fn a_number_in_json_keeps_its_digits() {
    let own = r#""id":12345678901234567890123,"score":1.50,"ids":[98765432109876543210987]"#;
    let row = format!(r#"{{{own},"board":"{SIX}","answer":"RDLLU"}}"#);
    for answers in [row.clone(), format!("[\n{}\n]", row.replace(":[", ":[\n  "))] {
        let marks = piped("grade - --format json", &answers).exits(0).stdout;
        assert!(marks.starts_with(&format!(r#"{{"type":"grade",{own},"result""#)), "{marks}");
        let marks = piped("grade - --format csv", &answers).exits(0).stdout;
        assert!(marks.contains("\n12345678901234567890123,1.50,"), "{marks}");
    }
}

#[test]
fn the_run_says_how_many_answers_could_not_be_read() {
    let folder = Folder::new().with("e.slide", SIX_SLIDE).with("a.csv", "answer\nR\nhm\nR R\n?\n");
    let run = folder.run("grade e.slide a.csv").exits(0);
    assert_eq!(run.stderr, "warning: 2 of 4 answers could not be read\n");
}

#[test]
fn a_claim_that_a_limit_leaves_open_gets_no_verdict() {
    let folder = Folder::new().with("e.slide", ENDLESS).with("a.csv", "answer\nno solution\n");
    let run = folder.run("grade e.slide a.csv --format json --time-limit 0.000001").exits(3);
    assert_eq!(run.each("grade", "result"), ["undecided"]);
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_the_marks_so_far_and_adds_none() {
    let slide = format!("{SIX_SLIDE}puzzle \"Hard\"\n{ENDLESS}");
    // The run is stopped either while it waits for a row, or in a search.
    for last in ["", "c,Hard,no solution\n"] {
        for (format, mark) in
            [("text", "a, Six: solved"), ("json", "\"id\":\"a\""), ("csv", SOLVED)]
        {
            let folder = Folder::new().with("e.slide", &slide);
            let mut command =
                folder.command(&format!("grade e.slide - --format {format} -o marks"));
            let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
            let mut input = child.stdin.take().unwrap();
            write!(input, "id,puzzle,answer\na,Six,RDLLU\nb,None,R\n{last}").unwrap();
            // The error about the second row shows that the first is marked.
            let mut errors = BufReader::new(child.stderr.take().unwrap());
            errors.read_line(&mut String::new()).unwrap();
            folder.shell(&format!("kill -INT {}", child.id())).exits(0);
            assert_eq!(child.wait().unwrap().code(), Some(130));
            let marks = folder.text("marks");
            assert!(marks.contains(mark) && !marks.contains("Hard"), "{marks}");
        }
    }
}

#[test]
fn a_row_that_cannot_be_graded_is_reported_and_stops_no_other() {
    let answers = format!(
        "id,puzzle,board,answer\n1,Sixx,,R\n2,Six,,R, D\n3,,nonsense,R\n4,,,R\n5,,\"{SIX}\",RDLLU\n"
    );
    let run = Folder::new()
        .with("e.slide", EXERCISES)
        .with("a.csv", answers)
        .run("grade e.slide a.csv --format json")
        .exits(1);
    assert_eq!(
        run.each("grade", "result"),
        ["unreadable", "unreadable", "unreadable", "unreadable", "solved"]
    );
    for why in [
        "a.csv:2: no puzzle is named \"Sixx\"; did you mean \"Six\"?",
        "a.csv:3: the row has more cells",
        "a.csv:4: the board cannot be read",
        "a.csv:5: the row has neither",
    ] {
        assert!(run.stderr.contains(why), "{}", run.stderr);
    }
    assert!(piped("grade -", "id,moves\n1,R\n").exits(2).stderr.contains("a heading `answer`"));
    assert!(piped("grade -", "answer,Answer\n1,R\n").exits(2).stderr.contains("two columns"));
    assert!(piped("grade e.slide", "").exits(2).stderr.contains("a file of answers"));
}

#[test]
fn a_row_that_could_be_misread_is_refused_and_a_column_needs_no_heading() {
    let run = |answers: &str| {
        Folder::new()
            .with("e.slide", EXERCISES)
            .with("a.csv", answers)
            .run("grade e.slide a.csv --format json")
    };
    let unclosed = run("puzzle,answer,note\nSix,R,\nSix,RDLLU,\"oops\nSix,RDLLU,\n").exits(1);
    assert_eq!(unclosed.each("grade", "result"), ["incomplete", "unreadable"]);
    assert!(
        unclosed.stderr.contains("a.csv:3: a quote in this row is never closed"),
        "{}",
        unclosed.stderr
    );
    assert!(run("puzzle,board,answer\nSix,1 2/0 3,L\n").exits(1).stderr.contains("has both"));
    assert!(run("puzzle,answer,note\nSix, \"R, D\",\n").exits(1).stderr.contains("a space stands"));
    let late = run("puzzle,answer,\nSix,RDLLU,late").exits(0).record("grade");
    assert_eq!((&late["result"], &late["column 3"]), (&json!("solved"), &json!("late")));
}

#[cfg(unix)]
#[test]
fn the_guide_shows_what_its_commands_print() {
    let page = guide("grading.md");
    let folder = Folder::new()
        .with("exercises.slide", page.block("slide exercises.slide"))
        .with("answers.csv", page.block("csv answers.csv"));
    assert_eq!(folder.shell(page.block("sh")).exits(0).stdout, page.block("text"));
    folder.shell(page.block("sh exercises")).exits(0);
    assert!(folder.text("key.txt").contains("Hard 3"));
    assert_eq!(folder.text("marks.csv").lines().count(), 6);
}

#[test]
fn a_message_names_the_line_of_its_row_whatever_the_line_ends() {
    for end in ["\n", "\r\n", "\r"] {
        let rows = "\npuzzle,answer\nX,R\nSix,\"R\nD\"\n\n\nY,\"R\nD\"\nZ,\"R".replace('\n', end);
        let run =
            Folder::new().with("e.slide", EXERCISES).with("a.csv", rows).run("grade e.slide a.csv");
        let lines = run.stderr.split("a.csv:").skip(1).map(|rest| rest.split(':').next().unwrap());
        assert_eq!(Vec::from_iter(lines), ["3", "8", "10"], "{end:?}: {}", run.stderr);
    }
}

#[test]
fn a_file_with_no_answers_gets_a_warning() {
    for rows in ["", "id,answer\n"] {
        assert_eq!(piped("grade -", rows).exits(0).stderr, "warning: <stdin> has no answers\n");
    }
}

#[test]
fn a_flag_may_stand_between_the_files_and_a_forgotten_output_name_replaces_no_answers() {
    let answers = "answer\nL\n";
    let folder = Folder::new()
        .with("p.slide", "board { 1 2 / . 3 }\ntarget ordered")
        .with("a.csv", answers)
        .with("b.csv", answers);
    folder.run("grade p.slide --output a.csv b.csv").exits(2);
    assert_eq!(folder.text("a.csv"), answers);
    for marks in ["marks.csv", "marks.csv", "marks.jsonl", "marks.jsonl"] {
        folder.run(&format!("grade p.slide --output {marks} b.csv")).exits(0);
        assert!(folder.text(marks).contains("solved"));
    }
}

#[test]
fn each_move_gives_the_fewest_moves_left_after_it() {
    let marks = marks("--each-move", &[json!({ "puzzle": "Six", "answer": "RDUDLLU" })]);
    assert_eq!(marks[0]["distances"], json!([4, 3, 4, 3, 2, 1, 0]));
}

#[test]
fn an_answer_too_long_for_the_memory_limit_is_not_read_and_the_next_one_is() {
    let rows = format!("answer\n{}RDLLU\nRDLLU\n", "RL".repeat(20_000));
    let folder = Folder::new().with("six.slide", SIX_SLIDE).with("a.csv", rows);
    let results = |limit: &str, exit| {
        let run =
            folder.run(&format!("grade six.slide a.csv --format json --memory-limit {limit}"));
        run.exits(exit).each("grade", "result")
    };
    assert_eq!(results("4M", 3), ["unreadable", "solved"]);
    assert_eq!(results("64M", 0), ["solved", "solved"]);
}

#[test]
fn a_count_that_would_go_round_the_board_without_end_is_not_played() {
    let row = json!({"board": "board { A . }\nwrap\ntarget A at right", "answer": "A:R4000000001"});
    let mark = &marks("", &[row])[0];
    assert_eq!(mark["result"], "unreadable");
    assert!(mark["message"].as_str().unwrap().contains("10 million steps"), "{mark}");
}

#[test]
fn a_json_row_with_two_answers_is_not_guessed_at() {
    let row = format!(r#"{{"board": "{SIX}", "answer": "RDLLU", "answer": "R"}}"#);
    let mark = piped("grade - --format json", row).exits(1).record("grade");
    assert_eq!(mark["result"], "unreadable");
}

#[test]
fn a_heading_may_begin_with_a_bracket() {
    let folder =
        Folder::new().with("six.slide", SIX_SLIDE).with("a.csv", "[name],answer\nA,RDLLU\n");
    let mark = folder.run("grade six.slide a.csv --format json").exits(0).record("grade");
    assert_eq!([&mark["[name]"], &mark["result"]], ["A", "solved"]);
}

#[test]
fn the_words_of_the_prompt_may_be_repeated_after_the_answer() {
    let answer = "<answer>RDLLU</answer> That is between <answer> and </answer>.";
    assert_eq!(marks("", &[json!({"puzzle": "Six", "answer": answer})])[0]["result"], "solved");
}
