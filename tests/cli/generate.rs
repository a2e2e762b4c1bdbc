//! `generate`. `crates/slide-solver/tests` compares its levels with plain search.

use serde_json::Value;

use crate::harness::{EASY, Folder, NO_TARGET, ROOT, checked, guide, piped};

const CARS: &str = "board { AA.B. / XX.B. / C..DD / C.EEE / ..... }\nlengthwise all\ntarget X at right\nmoves straight\n";
const ELBOW: &str = "board { ARRB / ARRB / LLab / LcdC / ..eC }\ntarget R at 4, 2\nmoves finger\n";

fn example(name: &str) -> String {
    std::fs::read_to_string(format!("{ROOT}/examples/{name}.slide")).unwrap()
}

/// The records of the puzzles, which must be formatted and free of warnings.
#[track_caller]
fn clean(pack: &str) -> Vec<Value> {
    piped("fmt --check -", pack).exits(0);
    let run = piped("check - --deny-warnings --format json", pack).exits(0);
    assert_eq!(pack.matches("\nexpect ").count(), run.records("puzzle").len());
    run.records("puzzle")
}

fn moves(puzzles: &[Value], metric: &str) -> Vec<u64> {
    puzzles.iter().map(|puzzle| puzzle["moves"][metric].as_u64().unwrap()).collect()
}

#[test]
fn a_pack_is_graded_named_and_tagged_and_its_comment_makes_it_again() {
    let folder = Folder::new().with("cars.slide", CARS);
    let pack = folder
        .run("generate cars.slide --count 5 --moves 8..,..4 --name Jam's$1 --tag easy --tag x-1")
        .exits(0)
        .stdout;
    let puzzles = clean(&pack);
    let lengths = moves(&puzzles, "straight");
    assert!(
        lengths.is_sorted() && lengths.len() == 5 && lengths[1] <= 4 && lengths[2] >= 8,
        "{pack}"
    );
    assert_eq!(
        (&puzzles[4]["name"], &puzzles[4]["tags"]),
        (&"Jam's$1 5".into(), &["easy", "x-1"].into())
    );
    #[cfg(unix)]
    assert_eq!(
        folder.shell(&format!("{} --threads 1", &pack.lines().next().unwrap()[3..])).stdout,
        pack
    );
}

#[test]
fn every_rule_and_form_of_target_is_kept() {
    let anywhere =
        "board { a.# / b.. / .c. }\nglide all\ntarget anywhere { a b }\nor target c at top\n";
    let tiles = "board { 1 2 3 / 4 5 . }\ntarget ordered\nmoves multi\n";
    for (template, flags, kept) in [
        (example("gate"), "--count 2 --moves 8..", "gate L"),
        (example("fences"), "--count 2 --moves 4..6", "fence right of 4..5, 4 and below 2, 1..2"),
        (example("regions"), "--count 2 --moves 4..8", "confine B {"),
        (example("exits"), "--count 2 --moves 6..9", "target all out"),
        (example("glides"), "--count 2 --moves 4.. --puzzle Docking", "dock all"),
        (anywhere.to_owned(), "--count 2 --moves 2..", "target anywhere {"),
        (tiles.to_owned(), "--count 1 --moves 6", "target ordered"),
    ] {
        let pack = piped(&format!("generate - --seed 1 {flags}"), template).exits(0).stdout;
        assert_eq!(pack.matches(kept).count(), clean(&pack).len(), "{pack}");
    }
}

#[test]
fn the_hardest_arrangement_of_an_unsolvable_draft_is_proved() {
    let draft = checked(ELBOW).exits(1).record("diagnostic");
    assert!(draft["help"].as_str().unwrap().contains("--same-blocks --hardest"), "{draft}");
    assert!(draft["note"].as_str().unwrap().contains("the nearest that `R` gets is"), "{draft}");

    let run = piped("generate - --same-blocks --hardest", ELBOW).exits(0);
    assert!(run.stderr.contains("the search was exhaustive"), "{}", run.stderr);
    let puzzles = clean(&run.stdout);
    assert!(moves(&puzzles, "finger")[0] >= 73);
    assert_eq!(puzzles[0]["blocks"], checked(ELBOW).record("puzzle")["blocks"]);
}

#[test]
fn the_wanted_block_keeps_its_name_among_others_like_it() {
    let alike = "board { A . B / c c . / . d . }\nalike A B\ntarget B at 3, 3";
    for (template, flags, target) in [
        (
            "board { X a . / . . . / . . . }\nunlabeled all\ntarget X at 1, 3",
            "--count 1 --moves 4",
            "target X at 1, 3",
        ),
        (alike, "--count 4 --moves 2..", "target B at 3, 3"),
        (alike, "--hardest --same-blocks", "target B at 3, 3"),
    ] {
        let pack = piped(&format!("generate - --seed 1 {flags}"), template).exits(0).stdout;
        assert_eq!(pack.matches(target).count(), clean(&pack).len(), "{pack}");
    }
}

#[test]
fn runs_join_through_exclude() {
    let folder = Folder::new().with("cars.slide", CARS);
    let command = "generate cars.slide --count 4 --moves 3..5 --seed 1";
    folder.run(&format!("{command} -o packs.slide")).exits(0);
    let more = folder.run(&format!("{command} --exclude packs.slide --name More")).exits(0).stdout;
    assert_eq!(clean(&format!("{}\n{more}", folder.text("packs.slide"))).len(), 8);
    let run = folder.run(&format!("{command} --exclude packs.slide -o packs.slide")).exits(2);
    assert!(run.stderr.contains("would overwrite"), "{}", run.stderr);
    let run = folder
        .with("bad.slide", "board { A")
        .run(&format!("{command} --exclude bad.slide"))
        .exits(1);
    assert_eq!(run.stdout, "");
}

#[test]
fn grades_that_cannot_be_filled_are_named_and_the_rest_is_written() {
    for (flags, why) in [
        ("", "the hardest start that was found takes 2"),
        ("--same-blocks", "the hardest arrangement of these blocks takes 2"),
    ] {
        let run = piped(&format!("generate - --count 2 --moves 1..2,50.. {flags}"), EASY).exits(3);
        assert!(
            run.stderr.contains("1 of 50.. moves") && run.stderr.contains(why),
            "{}",
            run.stderr
        );
        assert_eq!(clean(&run.stdout).len(), 1);
    }
    let folder = Folder::new()
        .with("a.slide", "board { A # . }\ntarget A at left and A at right")
        .with("old.slide", "old");
    folder.run("generate a.slide -o old.slide").exits(1);
    let run = folder
        .with("a.slide", "board { A # . }\ntarget A at right")
        .run("generate a.slide -o old.slide");
    assert!(run.exits(3).stderr.contains("no solvable arrangement"));
}

#[test]
fn a_request_that_makes_no_sense_says_why() {
    let two = format!("puzzle \"A\"\n{EASY}puzzle \"B\"\n{EASY}");
    for (template, flags, why) in [
        (NO_TARGET, "", "needs a target"),
        (&two, "", "choose one with `--puzzle NAME`"),
        (&two, "--puzzle C", "no puzzle named \"C\""),
        (EASY, "--moves 0", "no puzzle can take 0 moves"),
        (EASY, "--moves 9..3", "this range is empty"),
        (EASY, "--moves 1,2 --count 1", "cannot be shared among 2 grades"),
        (EASY, "--moves 1 --hardest", "cannot be used with"),
        (EASY, "--tag a{", "cannot be a tag"),
        (EASY, "--count 4000000000", "fit in a file"),
    ] {
        let run = piped(&format!("generate - {flags}"), template).exits(2);
        assert!(run.stderr.contains(why) && run.stdout.is_empty(), "{run:?}");
    }
}

#[test]
fn a_time_limit_keeps_the_hardest_so_far() {
    let run = piped("generate - --hardest --time-limit 1", example("rush-hour")).exits(3);
    assert!(run.stderr.contains("not exhaustive") && run.stderr.contains("time limit"), "{run:?}");
    assert_eq!(clean(&run.stdout).len(), 1);
}

#[cfg(unix)]
#[test]
#[ignore = "needs tmux; .ci/run installs it"]
fn progress_is_shown_and_ctrl_c_keeps_what_is_found() {
    let folder = Folder::new().with("a.slide", example("rush-hour")).with("pack.slide", "old");
    let command = "slidec generate a.slide --count 4 --moves 4..8,60.. --effort 1000 -o pack.slide";
    folder
        .shell(&format!(
            "tmux() {{ command tmux -S socket -f /dev/null \"$@\"; }}
         trap 'tmux kill-server' EXIT
         SHELL=/bin/sh tmux new-session -d 'trap : INT; {command}; echo \"status $?\"; read x'
         await() {{ until tmux capture-pane -p | grep -q \"$1\"; do sleep 0.1; done; }}
         await '2 puzzles found'
         tmux send-keys C-c
         await 'status 130'"
        ))
        .exits(0);
    assert_eq!(folder.text("pack.slide"), "old");
    assert_eq!(clean(&folder.text("pack.partial.slide")).len(), 2);
}

#[test]
fn scramble_names_and_tags_its_puzzles_too() {
    let text = piped("scramble --rows 2 --columns 3 --moves 5 --name Drill --tag week-1", "")
        .exits(0)
        .stdout;
    let puzzle = &clean(&text)[0];
    assert_eq!((&puzzle["name"], &puzzle["tags"]), (&"Drill 1".into(), &["week-1"].into()));
    assert!(
        piped("scramble --rows 2 --columns 3 --tag }", "")
            .exits(2)
            .stderr
            .contains("cannot be a tag")
    );
}

#[cfg(unix)]
#[test]
fn the_commands_of_the_guide_work() {
    let (folder, page) = (Folder::new(), guide("generating.md"));
    let folder = folder.with("draft.slide", page.block("slide draft.slide"));
    folder
        .shell(&format!("ln -s '{ROOT}/examples'\n{}", Vec::from_iter(page.blocks("sh")).concat()))
        .exits(0);
    assert_eq!(clean(&folder.text("pack.slide")).len(), 6);
    assert_eq!(clean(&folder.text("exercises.slide")).len(), 10);
}

#[test]
fn rearranged_blocks_spread_over_the_lengths_of_a_grade() {
    let template = "board { ARRB / ARRB / LLab / LcdC / ..eC }\ntarget R at 4, 2\nmoves finger";
    let pack =
        piped("generate - --same-blocks --count 5 --moves 1..12 --seed 1", template).exits(0);
    let mut lengths = Vec::from_iter(pack.stdout.lines().filter(|it| it.starts_with("expect")));
    lengths.dedup();
    assert_eq!(lengths.len(), 5, "{}", pack.stdout);
}

const JAM: &str = "board { a a b . c / d . b e c / d f f e . / . g h h . / i g . j . }
colour red a d h\ncolour blue b f i k\ncolour green c e g j\nhide k in h
exit red at top 1..2\nexit blue at right 2..3\nexit green at left 4..5
lock b until any 3 out\nlock f until j out\ntarget all out\nmoves finger\n";

fn levels(pack: &str) -> Vec<Value> {
    piped("export -", pack).exits(0).records("level-3")
}

fn blocks(level: &Value) -> &[Value] {
    level["blocks"].as_array().unwrap()
}

fn distinct(levels: &[Value], part: impl Fn(&Value) -> String) -> usize {
    std::collections::BTreeSet::from_iter(levels.iter().map(part)).len()
}

/// The edge and the range of each exit.
fn exits(level: &Value) -> std::collections::BTreeSet<(String, u64, u64)> {
    let all = blocks(level).iter().flat_map(|block| block["exits"].as_array().unwrap());
    all.map(|it| {
        (
            it["edge"].as_str().unwrap().to_owned(),
            it["first"].as_u64().unwrap(),
            it["last"].as_u64().unwrap(),
        )
    })
    .collect()
}

#[test]
fn a_varied_pack_is_graded_by_extra_moves_and_keeps_the_special_blocks() {
    let command = "generate - --count 9 --extra-moves 0,1..2,3.. --vary exits,colours,turns,walls,rules --blocks 8..10 --seed 1";
    let pack = piped(command, JAM).exits(0).stdout;
    assert!(pack.starts_with(&format!("// slidec {command}\n")), "{pack}");
    assert_eq!(piped(&format!("{command} --threads 1"), JAM).stdout, pack);
    let (optima, levels) = (moves(&clean(&pack), "finger"), levels(&pack));
    for (index, (level, optimum)) in levels.iter().zip(optima).enumerate() {
        let (blocks, having) =
            (blocks(level), |field| blocks(level).iter().filter(|it| !it[field].is_null()).count());
        assert!(
            [0..=0, 1..=2, 3..=99][index / 3].contains(&(optimum - blocks.len() as u64)),
            "{pack}"
        );
        assert!((8..=10).contains(&blocks.len()), "{pack}");
        assert_eq!(
            [having("locks"), having("hides"), having("colour")],
            [2, 1, blocks.len()],
            "{pack}"
        );
    }
    assert!(distinct(&levels, |it| it["walls"].to_string()) >= 5, "{pack}");
    assert!(distinct(&levels, |it| format!("{:?}", exits(it))) >= 8, "{pack}");
    let list = piped("list - --sort extra-moves --reverse --format csv", &pack).exits(0).stdout;
    let column =
        list.lines().next().unwrap().split(',').position(|head| head == "\"extra\"").unwrap();
    let extra = Vec::from_iter(
        list.lines().skip(1).map(|row| row.split(',').nth(column).unwrap().parse::<u32>().unwrap()),
    );
    assert!(extra.is_sorted_by(|a, b| a >= b) && extra[8] == 0 && extra[0] >= 3, "{list}");
}

#[test]
fn only_what_is_asked_for_varies() {
    let original = exits(&levels(JAM)[0]);
    let pack = piped("generate - --count 4 --extra-moves 1.. --vary colours --seed 1", JAM)
        .exits(0)
        .stdout;
    for level in levels(&pack) {
        assert!(
            exits(&level).is_subset(&original) && level["walls"] == serde_json::json!([]),
            "{pack}"
        );
    }
    let pack = piped(
        "generate - --count 3 --extra-moves 1.. --same-blocks --vary rules,turns --seed 1",
        JAM,
    )
    .exits(0)
    .stdout;
    assert!(clean(&pack).iter().all(|puzzle| puzzle["blocks"] == 11), "{pack}");
}

#[test]
fn a_symmetric_pack_has_mirrored_walls_and_exits() {
    let pack = piped(
        "generate - --count 6 --extra-moves 0.. --vary exits,walls --symmetric --seed 1",
        JAM,
    )
    .exits(0)
    .stdout;
    for level in levels(&pack) {
        let walls: Vec<[u64; 2]> = serde_json::from_value(level["walls"].clone()).unwrap();
        let is_mirrored = |axis: usize, [near, far]: [&str; 2]| {
            let image = |(edge, first, last): (String, u64, u64)| match edge.as_str() {
                side if side == near => (far.to_owned(), first, last),
                side if side == far => (near.to_owned(), first, last),
                _ => (edge, 4 - last, 4 - first),
            };
            walls.iter().all(|wall| {
                walls.contains(&[0, 1].map(|it| if it == axis { 4 - wall[it] } else { wall[it] }))
            }) && exits(&level).into_iter().map(image).all(|it| exits(&level).contains(&it))
        };
        assert!(is_mirrored(0, ["top", "bottom"]) || is_mirrored(1, ["left", "right"]), "{pack}");
    }
}

#[test]
fn flags_that_do_not_suit_the_template_are_refused() {
    for (flags, template, why) in [
        ("--extra-moves 1..2", CARS, "only for `target all out`"),
        ("--vary exits", CARS, "no exits to vary"),
        ("--symmetric --vary walls", JAM, "no mirror symmetry"),
        ("--blocks 26", JAM, "that many blocks"),
        ("--blocks 2..4", JAM, "at least 5 blocks"),
        ("--blocks 8 --moves 1..7", JAM, "at least 8 moves"),
    ] {
        let run = piped(&format!("generate - {flags}"), template).exits(2);
        assert!(run.stderr.contains(why), "{}", run.stderr);
    }
}

#[test]
fn a_time_limit_is_shared_among_the_grades() {
    let folder = Folder::new().with("cars.slide", CARS);
    let mut command = folder.command("generate cars.slide --count 3000 --moves 2..3,4..5,6..7 --seed 1 --threads 1 --time-limit 2");
    command.env("SLIDEC_WORK_CLOCK", "1");
    let lengths = moves(&clean(&crate::harness::Run::of(command, "").exits(3).stdout), "straight");
    assert!(
        [2..=3, 4..=5, 6..=7].iter().all(|grade| lengths.iter().any(|it| grade.contains(it))),
        "{lengths:?}"
    );
}

#[test]
fn a_few_arrows_are_in_every_level() {
    for vary in ["", "--vary rules,turns"] {
        let pack = piped(
            &format!("generate - --count 4 --extra-moves 0.. --seed 1 {vary}"),
            format!("{JAM}upward a\n"),
        )
        .exits(0)
        .stdout;
        for level in levels(&pack) {
            assert_eq!(
                blocks(&level).iter().filter(|it| it["axes"] != "free").count(),
                1,
                "{pack}"
            );
        }
    }
}

#[test]
fn near_gives_the_puzzles_that_are_one_change_away_and_the_hardest_first() {
    let template = "board { A . . / . . . }\nmoves unit\ntarget A at 1, 3\n";
    let pack = piped("generate - --near --count 99", template).stdout;
    let lengths = moves(&clean(&pack), "unit");
    assert!(lengths.iter().rev().is_sorted(), "{pack}");
    // Only a wall in the way costs two more moves.
    assert_eq!(lengths[..2], [4, 3], "{pack}");
    assert!(pack.contains("wall at row 1, column 2"), "{pack}");
    let again = piped("generate - --near --count 99 --threads 1", template).stdout;
    assert_eq!(pack.lines().skip(1).collect::<String>(), again.lines().skip(1).collect::<String>());
}
