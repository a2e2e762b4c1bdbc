//! A program written against `slide-api` 0.3. It must compile and pass with every later release.

use slide_api::*;

type Outcome = Result<(), Box<dyn std::error::Error>>;

const SIX: &str = "puzzle \"Six\"\nboard { 4 1 2 / 5 . 3 }\ntarget ordered\n";
const RULES: &str = include_str!("rules.slide");

fn solver() -> Solver {
    Solver::new(Limits::default().table_folder(None).work_folder(None).remember(false))
}

fn six() -> Puzzle {
    parse(SIX).unwrap().remove(0)
}

#[test]
fn making() -> Outcome {
    let (solver, rules) = (solver(), parse(RULES)?);
    let options = GenerateOptions::new(1).count(1).extra_moves([1..=1]).blocks(5..=5);
    let options = options.vary([Vary::Exits, Vary::Turns]).symmetric(false).near(false);
    let made: Generated = solver.generate(&rules[0], &options.unique_solution(false))?;
    let report = solver.check(&parse(&made.text)?[0], &CheckOptions::default());
    assert_eq!(report.moves.get(Metric::Finger), Some(6));
    let options = ScrambleOptions::new(2, 3, 1).count(2).moves(5..=5).exclude([six()]);
    assert_eq!(parse(&solver.scramble(&options)?)?.len(), 2);
    Ok(())
}

#[test]
fn keeping_a_collection() -> Outcome {
    let options = PackOptions::default().moves(2..=5).metric(Metric::Unit).unique(true);
    let options = options.sort(Order::Difficulty).reverse(true).name("Level");
    let pack: Pack = solver().pack(&[six(), six()], &options)?;
    assert_eq!((parse(&pack.text()?)?[0].name(), pack.files()?.len()), ("Level 1", 1));

    let mut duplicates = Duplicates::default();
    let mut add = |it: Puzzle| duplicates.add(&it, it.fingerprint().unwrap()).map(|it| it.code);
    assert_eq!([add(six()), add(six())], [None, Some("duplicate-puzzle")]);
    assert_eq!(Explanation::of("bad-layer").map(|it| it.severity), Some(Severity::Error));
    Ok(())
}

#[test]
fn setting_a_puzzle_for_an_agent() -> Outcome {
    let (solver, puzzle) = (solver(), six());
    assert!(puzzle.describe()?.contains("<answer>"));
    let grade = solver.grade(
        &puzzle,
        "LU",
        &GradeOptions::default().letters(Letters::Gap).each_move(true),
    )?;
    assert_eq!(
        (grade.letters, grade.distances),
        (Some(Letters::Gap), Some(vec![Some(4), Some(3)]))
    );
    let claim = solver.grade(&puzzle, "no solution", &GradeOptions::default())?;
    assert_eq!(claim.result, GradeResult::WrongVerdict);

    let mut game = puzzle.play()?;
    game.make_move("R")?;
    assert_eq!(game.best_moves(&solver), Some(vec!["D".to_owned()]));
    let rest = solver.check(&game.to_puzzle()?, &CheckOptions::default());
    assert_eq!(rest.moves.get(Metric::Unit), Some(4));
    assert!(png(&game.svg())?.starts_with(b"\x89PNG") && game.diagram().contains('5'));
    Ok(())
}

#[test]
fn explaining() -> Outcome {
    let (solver, rules) = (solver(), parse(RULES)?);
    let written = solver.solve(&rules[4], &SolveOptions::default().by_hand())?.solution.unwrap();
    assert_eq!(written.length, 3);
    let pushes = solver.solve(&rules[4], &SolveOptions::default().metric(Metric::Pushes))?;
    assert_eq!(pushes.solution.unwrap().length, 2);
    let mapped: Mapped = solver.map(&six(), &AnalyzeOptions::default())?;
    assert!(mapped.listing.is_ok());
    Ok(())
}
