use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use slide_api::Limits;
use slide_api::{
    AnalyzeOptions, CheckOptions, Document, Error, GenerateOptions, Method, Metric, SolveOptions,
    Solver, Verdict,
};

use crate::{KLOTSKI, limits, puzzle, solver};

#[test]
fn a_solver_without_the_system_gives_the_same_solution() {
    let solve = |solver: Solver| {
        solver.solve(&puzzle(KLOTSKI), &SolveOptions::default()).unwrap().solution.unwrap().moves
    };
    let moves = solve(Solver::with_clock(limits(), || Duration::ZERO));
    assert_eq!((moves.len(), &moves), (81, &solve(solver())));
}

#[test]
fn a_search_that_is_stopped_is_undecided_and_no_error() {
    let cancelled = solver().with_cancel(Arc::new(AtomicBool::new(true)));
    let report = cancelled.check(&puzzle(KLOTSKI), &CheckOptions::default());
    assert_eq!((report.verdict, report.complete), (Verdict::Undecided, false));
}

#[test]
fn extreme_limits_do_not_panic() {
    let least = limits().threads(0).memory(0).time(Duration::ZERO);
    let most = limits().threads(usize::MAX).memory(usize::MAX).time(Duration::MAX);
    let check = |limits| Solver::new(limits).check(&puzzle(KLOTSKI), &CheckOptions::default());
    assert_eq!(check(least).verdict, Verdict::Undecided);
    assert_eq!(check(most).moves.get(Metric::Finger), Some(81));
}

#[test]
fn what_does_not_apply_to_a_puzzle_is_an_error() {
    let (solver, klotski, options) = (solver(), puzzle(KLOTSKI), SolveOptions::default());
    let errors = [
        solver.solve(&klotski, &options.clone().metric(Metric::Multi)).err(),
        solver.export(&klotski, &options.method(Method::Layers)).err(),
        solver.analyze(&klotski, &AnalyzeOptions::default().metric(Metric::Multi)).err(),
        klotski.play_in(Metric::Multi).err(),
    ];
    assert!(errors.iter().all(|error| matches!(error, Some(Error::Unsupported(_)))), "{errors:?}");
}

#[test]
fn an_invalid_puzzle_carries_its_diagnostics() {
    let invalid = Document::new("a.slide", "board { A . A }").puzzle(0).unwrap();
    let Err(Error::Invalid(errors)) = solver().solve(&invalid, &SolveOptions::default()) else {
        panic!("a split block is an error");
    };
    assert_eq!((errors[0].code, errors[0].range.line), ("split-block", 1));
    assert_eq!(solver().check(&invalid, &CheckOptions::default()).verdict, Verdict::Invalid);
}

#[test]
fn sizes_are_read_in_every_released_form() {
    for text in ["512M", "512mb", "512 MiB", "0.5G", ".5G", "+512M", "512.M", " 512M", "536870912"]
    {
        assert_eq!(Limits::memory_from_text(text), Ok(512 << 20), "{text}");
    }
    assert_eq!(Limits::memory_from_text("99999999999999T"), Ok(usize::MAX));
    for text in ["", "G", "512", "-1G", "1X", "1G2"] {
        assert!(Limits::memory_from_text(text).is_err(), "{text}");
    }
}

#[test]
fn an_export_has_the_solution_that_the_same_options_give() {
    let (solver, tiles) = (solver(), puzzle("board { 8 6 7 / 2 5 4 / 3 . 1 }\ntarget ordered"));
    let options = SolveOptions::default().method(Method::AStar).weight(20.0);
    let length = solver.solve(&tiles, &options).unwrap().solution.unwrap().length;
    assert!(length > 31);
    assert_eq!(solver.export(&tiles, &options).unwrap().level.solution.unwrap().length, length);
    assert!(solver.export(&tiles, &options.weight(0.5)).is_err());
}

#[test]
fn the_text_of_a_puzzle_has_its_own_comments() {
    let head = "// The file.\ntarget A at right // A default.\n\n";
    let puzzles = [
        "// About one.\npuzzle \"1\"\nboard { A . } // Its board.\n// Its last word.\n\n",
        "// A heading.\n\n// About two.\n  puzzle \"2\"\nboard { A . . }\n",
        "// About three.\npuzzle \"3\"\nboard { A . . . }\n\n// The end.\n",
    ];
    for line_end in ["\n", "\r\n", "\r"] {
        let text = |puzzles: &str| format!("{head}{puzzles}").replace('\n', line_end);
        let found = slide_api::parse(&text(&puzzles.concat())).unwrap();
        assert_eq!(Vec::from_iter(found.iter().map(slide_api::Puzzle::text)), puzzles.map(text));
    }
}

#[test]
fn the_hardest_is_never_easier_than_its_template() {
    let template =
        "board { ARRBB / ARabB / CCdDD / CcefD / EE.FF / #...# }\ntarget R at 5, 2\nmoves finger";
    let (template, stop) = (puzzle(template), Arc::new(AtomicBool::new(false)));
    let own = solver().check(&template, &CheckOptions::default()).moves.get(Metric::Finger);
    let options = GenerateOptions::new(1).same_blocks(true).hardest(true);
    let stop_at_the_first = |_| stop.store(true, Relaxed);
    let stoppable = Solver::new(limits().time(None)).with_cancel(Arc::clone(&stop));
    let pack = stoppable.generate_with_progress(&template, &options, stop_at_the_first).unwrap();
    assert!(pack.moves[0] >= own.unwrap(), "{pack:?}");
    let made = solver().check(&puzzle(&pack.text), &CheckOptions::default());
    assert_eq!(made.moves.get(Metric::Finger), Some(pack.moves[0]));
}

#[test]
fn a_template_is_warned_of_what_would_spoil_every_level() {
    let jam = |rules: &str| {
        puzzle(&format!(
            "board {{ A . / B . }}\ncolour red A\ncolour blue B\nexit red at right\n{rules}"
        ))
    };
    let options = GenerateOptions::new(1).extra_moves([0..=1]);
    let both = options.warnings(&jam("target all out"));
    assert!(
        both[0].starts_with("in the template, ") && both[1].contains("`moves finger`"),
        "{both:?}"
    );
    let clean = jam("exit blue at left\ntarget all out\nmoves finger");
    assert_eq!(options.warnings(&clean), [""; 0]);
}
