//! What a program needs to set puzzles for an agent and to score it, on the examples and on random walks in them.

use fastrand::Rng;
use slide_api::{
    CheckOptions, Error, Game, GradeOptions, GradeResult, MovesLeft, Puzzle, SolveOptions, Solver,
    parse, png,
};

use crate::{KLOTSKI, puzzle, solver};

const SMALL: [&str; 9] = [
    "exits",
    "fences",
    "gate",
    "glides",
    "group-rules",
    "phone-rules",
    "regions",
    "rush-hour",
    "tiles-2x3",
];

#[expect(clippy::disallowed_methods, reason = "only the library is pure")]
fn examples(is_wanted: impl Fn(&str) -> bool) -> Vec<Puzzle> {
    let files = std::fs::read_dir("../../examples").unwrap().map(|it| it.unwrap().path());
    let mut files =
        Vec::from_iter(files.filter(|it| is_wanted(it.file_stem().unwrap().to_str().unwrap())));
    files.sort();
    files.iter().flat_map(|it| parse(&std::fs::read_to_string(it).unwrap()).unwrap()).collect()
}

/// Calls `visit` at each position of a walk that now follows a hint and now strays, in each small example.
fn walk(mut visit: impl FnMut(&Puzzle, &mut Game, &Solver)) {
    let (solver, mut rng) = (solver(), Rng::with_seed(1));
    for puzzle in examples(|name| SMALL.contains(&name)) {
        let mut game = puzzle.play().unwrap();
        for _ in 0..10 {
            visit(&puzzle, &mut game, &solver);
            let next = game
                .hint(&solver)
                .filter(|_| rng.usize(..3) > 0)
                .or_else(|| rng.choice(game.legal_moves()));
            next.into_iter().for_each(|it| game.make_move(&it).unwrap());
        }
    }
}

fn count(left: MovesLeft) -> Option<u32> {
    match left {
        MovesLeft::Exactly(moves) => Some(moves),
        MovesLeft::Unsolvable => None,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_puzzle_of_a_position_takes_the_moves_that_the_game_has_left() {
    let (mut made, mut looked_up) = (0, 0);
    walk(|puzzle, game, solver| {
        let left = count(game.moves_left(solver));
        looked_up += usize::from(game.known_moves_left().is_some());
        match game.to_puzzle() {
            Ok(rest) => {
                let report = solver.check(&rest, &CheckOptions::default());
                assert_eq!(report.moves.get(puzzle.metric()), left, "{}", rest.text());
                made += 1;
            }
            Err(error) => assert!(
                game.is_solved() || left.is_none() || error.to_string().ends_with("on a gate"),
                "{error}"
            ),
        }
    });
    assert!(made > 150 && looked_up > 100, "{made} {looked_up}");
}

#[test]
fn the_best_moves_are_those_that_leave_one_fewer() {
    walk(|puzzle, game, solver| {
        let (best, left) = (game.best_moves(solver).unwrap(), count(game.moves_left(solver)));
        assert_eq!(best.is_empty(), matches!(left, None | Some(0)), "{}", puzzle.name());
        let mut after = |next: &String| {
            let mut trial = game.clone();
            trial.make_move(next).unwrap();
            (count(trial.moves_left(solver)).map(|it| it + 1) == left, trial.board())
        };
        let reached = Vec::from_iter(best.iter().map(&mut after));
        assert!(reached.iter().all(|it| it.0), "{}: {best:?}", puzzle.name());
        if puzzle.metric() == slide_api::Metric::Straight {
            assert!(game.legal_moves().iter().map(after).all(|it| !it.0 || reached.contains(&it)));
        }
    });
}

#[test]
fn best_moves_that_lead_to_one_position_are_all_given() {
    let both_ways =
        "board { A . . }\nexit A at left\nexit A at right\ntarget all out\nmoves straight";
    let pair = "board { a . a }\ntiles all\nmatch all\ntarget all out\nmoves unit";
    for (text, moves) in [(both_ways, ["A:L", "A:R3"]), (pair, ["a.1:R", "a.2:L"])] {
        assert_eq!(puzzle(text).play().unwrap().best_moves(&solver()).unwrap(), moves);
    }
}

#[test]
fn a_best_move_in_pushes_ends_with_its_push() {
    let room = puzzle(
        "board { @ . . / . $ . / . . . }\npassive $\npush @ up to 1\nmoves pushes\ntarget $ at 3, 3",
    );
    let mut best = room.play().unwrap().best_moves(&solver()).unwrap();
    best.sort();
    assert_eq!(best, ["DR", "RD"]);
}

#[test]
fn a_free_walk_is_a_best_move_although_a_push_ends_in_the_same_position() {
    let row = puzzle("board { A B . }\npush all\ntarget A at 1, 2\nmoves pushes");
    assert_eq!(row.play().unwrap().best_moves(&solver()).unwrap(), ["B:R A:R"]);
}

#[test]
fn one_table_serves_other_starts_of_a_puzzle_but_no_other_puzzle() {
    let solver = solver();
    let left = |text: &str| {
        let mut game = puzzle(text).play().unwrap();
        (count(game.moves_left(&solver)), game.known_moves_left().is_some())
    };
    let first = "board { 4 1 2 / 5 . 3 }\ntarget ordered";
    assert_eq!([left(first), left(first)], [(Some(5), false), (Some(5), true)]);
    assert_eq!(left("board { 1 2 . / 4 5 3 }\ntarget ordered"), (Some(1), true));
    assert_eq!(left("board { 2 1 . / 4 5 3 }\ntarget ordered"), (None, false));
    assert_eq!(left("board { 1 2 . / 4 5 3 }\ntarget { 1 . 2 / 4 5 3 }"), (Some(1), false));
    assert_eq!(left("board { 1 2 . / 4 5 3 }\ntarget ordered\nhorizontal 3"), (None, false));
}

#[test]
fn a_hint_from_the_table_goes_on_with_the_last_move() {
    let lanes = puzzle(
        "board { A . . . / # # # # / B . . . }\nmoves finger\ntarget A at 1, 3 and B at 3, 3",
    );
    let solver = solver();
    for block in ["A", "B", "A", "B"] {
        let mut game = lanes.play().unwrap();
        game.make_move(&format!("{block}:R")).unwrap();
        assert_eq!(game.hint(&solver), Some(format!("{block}:R")));
    }
}

#[test]
fn a_grade_has_the_moves_left_after_each_move() {
    let options = GradeOptions::default().each_move(true);
    let six = puzzle("board { 4 1 2 / 5 . 3 }\ntarget ordered");
    let distances =
        |puzzle, answer| solver().grade(puzzle, answer, &options).unwrap().distances.unwrap();
    assert_eq!(distances(&six, "5 5 5 4 3"), [4, 5, 4, 3].map(Some));
    assert_eq!(distances(&six, "no solution"), []);
    assert_eq!(distances(&puzzle("board { . A . }\nrightward A\ntarget A at 1, 2"), "A:R"), [None]);
}

#[test]
fn the_moves_left_are_right_where_interchangeable_blocks_keep_to_different_lanes() {
    let (solver, options) = (solver(), GradeOptions::default().each_move(true));
    let distances = |text: &str, answer: &str| {
        let text = format!("{text}\nhorizontal all\ntarget C at 3, 1\nmoves unit");
        solver.grade(&puzzle(&text), answer, &options).unwrap().distances.unwrap()
    };
    let with_exits = "board { a . . / b . . / . . C }\nexit a b at right 1..2";
    assert_eq!(distances(with_exits, "b:RRR"), [2, 2, 2].map(Some));
    // The table that is made for the first of these starts must not answer for the second.
    assert_eq!(distances("board { a . . . / b . . . / . . . C }", "C:LLL"), [2, 1, 0].map(Some));
    assert_eq!(distances("board { a . . b / . . . . / . . . C }", "C:LLL"), [2, 1, 0].map(Some));
}

#[test]
fn a_description_gives_a_notation_that_is_graded() {
    let solver = solver();
    for puzzle in examples(|_| true) {
        let text = puzzle.describe().unwrap();
        let example = text.split("For example, `").nth(1).unwrap().split('`').next().unwrap();
        let mut game = puzzle.play().unwrap();
        assert_eq!(game.make_move(example), Ok(()), "{text}");
    }
    for puzzle in examples(|name| SMALL.contains(&name) || name == "unsolvable") {
        // Each step is written just as the description says, whatever shorter form the puzzle has.
        let tilts = puzzle.describe().unwrap().contains("each tilt as");
        let solution = solver.solve(&puzzle, &SolveOptions::default()).unwrap().solution;
        let mut game = puzzle.play().unwrap();
        solution.iter().flat_map(|it| &it.moves).for_each(|it| game.make_move(it).unwrap());
        let word = |step: &slide_model::Step| match tilts {
            true => step.direction.letter().to_string(),
            false => format!(
                "{}:{}",
                game.puzzle().blocks()[step.block].unique_name(),
                step.direction.letter()
            ),
        };
        let answer = if solution.is_some() {
            Vec::from_iter(game.played().steps.iter().map(word)).join(" ")
        } else {
            "no solution".to_owned()
        };
        let grade = solver
            .grade(
                &puzzle,
                &format!("Let me see. <answer>{answer}</answer>"),
                &GradeOptions::default(),
            )
            .unwrap();
        assert!(
            matches!(grade.result, GradeResult::Solved | GradeResult::NoSolution),
            "{}: {grade:?}",
            puzzle.name()
        );
    }
}

/// A rule that the words left out could be taken away with no change in them.
#[test]
fn a_description_changes_with_every_rule() {
    let mut tried = 0;
    for puzzle in examples(|_| true) {
        let (text, whole) = (puzzle.text(), puzzle.describe().unwrap());
        for line in 0..text.lines().count() {
            let kept = text.lines().enumerate().filter(|it| it.0 != line).map(|it| it.1);
            let Ok(other) = parse(&Vec::from_iter(kept).join("\n")) else { continue };
            if other
                .first()
                .is_some_and(|it| it.model().unwrap().key() != puzzle.model().unwrap().key())
            {
                assert_ne!(
                    other[0].describe().unwrap(),
                    whole,
                    "{}",
                    text.lines().nth(line).unwrap()
                );
                tried += 1;
            }
        }
    }
    assert!(tried > 100, "{tried}");
}

#[test]
fn a_description_gives_the_places_that_a_picture_would_show() {
    let text = "board { A . . . / . . . . / B . . . }\nglide A\nfence below 1, 2\nstop at 2, 2..3\nhole B at 1..3, 4\nconfine B { .#.. / .... / .... }\ntarget A at bottom and B out";
    let words = puzzle(text).describe().unwrap();
    for part in [
        "the fence below row 1, column 2",
        "B may not enter these cells: row 1, column 2.",
        "at row 2, column 2; row 2, column 3.",
        "the holes at row 1, column 4; row 2, column 4; row 3, column 4",
        "A must touch the bottom edge, and B must have left the board.",
    ] {
        assert!(words.contains(part), "{part}\n{words}");
    }
}

#[test]
fn a_position_is_drawn_alone() {
    let mut game = puzzle(KLOTSKI).play().unwrap();
    let before = (game.diagram(), png(&game.svg()).unwrap());
    assert!(game.make_step(4 * 6 + 1) && !game.make_step(0) && !game.make_step(999));
    assert!(before.0 != game.diagram() && before.1 != png(&game.svg()).unwrap());
    game.undo();
    assert_eq!(before, (game.diagram(), png(&game.svg()).unwrap()));
    assert!(before.1.starts_with(b"\x89PNG") && !game.svg().contains("target"));
}

#[test]
fn a_wrong_option_is_not_taken_for_one_that_does_not_apply() {
    let options = SolveOptions::default().method(slide_api::Method::AStar).weight(0.5);
    let error = solver().solve(&puzzle("board { 1 2 / . 3 }\ntarget ordered"), &options).err();
    assert!(matches!(error, Some(Error::WrongOption(_))), "{error:?}");
}
