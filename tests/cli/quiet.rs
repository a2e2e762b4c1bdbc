//! A run does not search for what it will not show or test.

use fastrand::Rng;

use crate::harness::{ENDLESS, Folder, piped};
use crate::random_files::{RULES, any_line, board_and_target, is_valid};

#[test]
fn a_written_solution_needs_no_proof_unless_a_count_is_claimed() {
    let solved = piped("solve - --write --method quick", ENDLESS).exits(0).stdout;
    // With no limit, a proof would never end.
    for flags in ["--quiet", "--format concise", "--format github"] {
        for claim in ["", "expect solvable", "expect ..9999"] {
            piped(&format!("check - --time-limit 0 {flags}"), format!("{solved}\n{claim}"))
                .exits(0);
        }
    }
    piped("check - --quiet --time-limit 0.1", format!("{solved}\nexpect 60..")).exits(3);
}

#[test]
fn without_a_solution_the_first_route_is_enough() {
    let tiles = piped("scramble --rows 6 --columns 6 --seed 1", "").exits(0).stdout;
    for text in [ENDLESS, &tiles] {
        let run = piped("check - --quiet --time-limit 100000", text).exits(0);
        assert!(run.stdout.contains("1 solvable"), "{}", run.stdout);
    }
}

#[test]
fn a_quiet_check_finds_every_problem_that_a_full_one_does() {
    let claims = "expect 3\nexpect finger 2..\nexpect ..4\nexpect unsolvable\nexpect states 9\n\
                  solution { A:D }\nsolution by hand { A:DUD }\nsolution { A:DUD }\n// none";
    let (mut rng, mut text) = (Rng::with_seed(2), String::new());
    for number in 0..1500 {
        let mut lines = board_and_target(&mut rng);
        lines.extend([RULES, claims, claims].map(|it| any_line(it, &mut rng)));
        if is_valid(&lines.join("\n")) {
            text +=
                &format!("puzzle \"{number}\"\nallow duplicate-puzzle\n{}\n\n", lines.join("\n"));
        }
    }
    let folder = Folder::new().with("a.slide", text);
    let full = folder.run("check a.slide --format json --no-cache").exits(1);
    let describe = |it: &serde_json::Value| {
        format!("[{}]: {}", it["code"].as_str().unwrap(), it["message"].as_str().unwrap())
    };
    let expected = Vec::from_iter(full.records("diagnostic").iter().map(describe));
    let quiet = folder.run("check a.slide --format concise --no-cache").exits(1).stdout;
    assert_eq!(Vec::from_iter(quiet.lines().map(|it| &it[it.find('[').unwrap()..])), expected);
    for code in ["expectation-failed", "suboptimal-solution", "unsolvable", "starts-solved"] {
        assert!(quiet.contains(code), "no puzzle has {code}");
    }
}
