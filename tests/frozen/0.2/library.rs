//! A program written against `slide-api` 0.2. It must compile and pass with every later release.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use slide_api::*;

type Outcome = Result<(), Box<dyn std::error::Error>>;

const SIX: &str = "puzzle \"Six\"\ntag small\nboard { 4 1 2 / 5 . 3 }\ntarget ordered\n";

fn solver() -> Solver {
    let limits = Limits::default().time(Limits::DEFAULT_TIME).memory(256 << 20).threads(1);
    Solver::new(limits.table_folder(None).always_prove(true))
}

fn six() -> Puzzle {
    parse(SIX).unwrap().remove(0)
}

#[test]
fn reading() -> Outcome {
    let document = Document::new("a.slide", SIX);
    assert_eq!((document.path(), document.text(), document.puzzle_count()), ("a.slide", SIX, 1));
    assert_eq!((document.puzzles().len(), document.valid_puzzles()?.len()), (1, 1));
    assert_eq!((document.diagnostics(), document.format()?), (vec![], format(SIX)?));
    let puzzle: Puzzle = document.puzzle(0).unwrap();
    assert_eq!((puzzle.name(), puzzle.path(), puzzle.metric()), ("Six", "a.slide", Metric::Unit));
    assert_eq!((puzzle.tags(), puzzle.text()), (&["small".to_owned()][..], SIX.to_owned()));
    assert!(puzzle.is_valid() && puzzle.has_target() && puzzle.diagnostics().is_empty());

    let Err(Error::Invalid(errors)) = parse("board { A . }\ngoal A at right") else { panic!() };
    let Diagnostic { severity, code, range, fixes, labels, puzzle, .. } = &errors[0];
    let _: (&String, &String) = (&errors[0].path, &errors[0].message);
    let _: (&Option<String>, &Option<String>) = (&errors[0].help, &errors[0].note);
    let _: (&Option<String>, &Option<Remedy>) = (puzzle, &errors[0].remedy);
    assert_eq!(
        (*severity, *code, errors[0].is_error()),
        (Severity::Error, "unknown-statement", true)
    );
    let &Range { line, column, end_line, end_column, .. } = range;
    assert_eq!([line, column, end_line, end_column], [2_u32, 1, 2, 5]);
    let (Fix { title, edits, .. }, Label { text: label, .. }) = (&fixes[0], &labels[0]);
    let Edit { text, range: replaced, .. } = &edits[0];
    assert_eq!((text.as_str(), replaced, &labels[0].range), ("target", range, range));
    assert!(!title.is_empty() && !label.is_empty());
    Ok(())
}

#[test]
fn importing() -> Outcome {
    let options = ImportOptions::default().name("Six").file_stem("six").skip_bad(false);
    let options = options.format(ImportFormat::Tiles).target(TileTarget::Ordered);
    let Imported { format, text, notes, skipped, .. } =
        import("4 1 2/5 0 3", &options.extra_number(None::<ExtraNumber>))?;
    assert_eq!((format, parse(&text)?[0].name()), (ImportFormat::Tiles, "Six"));
    assert_eq!((notes, skipped), (vec![], vec![]));

    let options = ImportOptions::default();
    assert!(matches!(import("", &options), Err(ImportError::Empty)));
    assert!(matches!(import(SIX, &options), Err(ImportError::AlreadySlide)));
    assert!(matches!(import([0xFF], &options), Err(ImportError::Unreadable(_))));
    assert!(matches!(
        import("4 1 2/5 0 3", &options.clone().format(ImportFormat::Tiles).car("X")),
        Err(ImportError::Inapplicable(ImportSetting::Car, ImportFormat::Tiles))
    ));
    let Err(ImportError::Invalid { errors, .. }) = import("3\n1 2 3\n4 5 6\n7 0 8", &options)
    else {
        panic!()
    };
    let ImportMessage { line: 1.., readings, .. } = &errors[0] else { panic!() };
    let is_ordered = |it: &ImportReading| it.choice == ImportChoice::Target(TileTarget::Ordered);
    assert!(readings.iter().any(is_ordered));
    let tray = options.clone().target_file_text(include_str!("berkeley.goal"));
    assert_eq!(import(include_str!("berkeley.txt"), &tray)?.format, ImportFormat::Berkeley);
    import("4 1 2/5 0 3", &options.target_from_text("1 2 3/4 5 0"))?;
    Ok(())
}

#[test]
fn checking_and_solving() -> Outcome {
    let report: Report =
        solver().check(&six(), &CheckOptions::default().metric(Metric::Multi).states(true));
    assert_eq!((report.verdict, report.complete, report.line), (Verdict::Solvable, true, 1_u32));
    assert_eq!((report.moves.get(Metric::Multi), report.bounds.iter().count()), (Some(4_u32), 0));
    assert_eq!(report.states.as_ref().and_then(BigCount::to_u64), Some(360));
    assert_eq!([report.rows, report.columns, report.blocks], [2_usize, 3, 5].map(Some));
    assert!(report.reason.is_none() && report.diagnostics.is_empty());
    assert!(report.to_json().starts_with(r#"{"type":"puzzle""#) && !report.summary().is_empty());

    let options = SolveOptions::default().metric(Metric::Unit);
    let Solved { solution, .. } =
        solver().solve(&six(), &options.clone().method(Method::AStar).weight(1.0))?;
    let Solution { method, optimal, length, moves, expanded, .. } = solution.unwrap();
    assert_eq!((method, optimal, length), (Some(Method::AStar), true, 5_u32));
    assert!(moves.concat() == "RDLLU" && expanded >= Some(5_u64));
    let stages =
        solver().solve(&six(), &options.clone().method(Method::Fringe))?.solution.unwrap().stages;
    let Stage { start: 0_usize, name, tiles, .. } = &stages.unwrap()[0] else { panic!() };
    assert!(!name.is_empty() && !tiles.is_empty());
    let without_system = Solver::with_clock(Limits::default(), || Duration::ZERO);
    assert!(
        without_system.solve(&six(), &options.method(Method::Quick).effort(1))?.solution.is_some()
    );
    let progress: Vec<SearchProgress> =
        solver().with_cancel(Arc::new(AtomicBool::new(false))).progress();
    assert!(progress.is_empty());
    assert_eq!("finger".parse::<Metric>()?.name(), "finger");
    assert!(matches!("miles".parse::<Metric>(), Err(UnknownName { .. })) && Metric::ALL.len() >= 4);
    Ok(())
}

#[test]
fn grading_and_playing() -> Outcome {
    let options = GradeOptions::default().metric(Metric::Unit).letters(Letters::Gap);
    let grade: Grade = solver().grade(&six(), "LURRD", &options)?;
    assert_eq!(
        (grade.result, grade.optimal, grade.limit),
        (GradeResult::Solved, Some(true), None::<Limit>)
    );
    assert_eq!([grade.length, grade.optimum, grade.moves_left], [5_u32, 5, 0].map(Some));
    let grade = Grader::new(&solver(), &options.letters(Letters::Tile)).grade(&six(), "U")?;
    assert_eq!((grade.result, grade.first_bad_move), (GradeResult::Illegal, Some(1_usize)));

    let mut game: Game = six().play()?;
    assert!(matches!(game.make_move("U"), Err(Error::IllegalMove(_))));
    assert_eq!((game.legal_moves().len(), game.hint(&solver()).as_deref()), (3, Some("R")));
    game.make_move("R")?;
    assert_eq!(
        (game.moves(), game.moves_left(&solver())),
        (vec!["R".into()], MovesLeft::Exactly(4))
    );
    assert!(game.undo() && game.redo() && !game.is_solved());
    game.restart();
    assert_eq!(Board::rows(&game.board()), [["4", "1", "2"], ["5", ".", "3"]]);
    let blocks = parse("board { A A . }\ntarget A at right")?;
    assert!(matches!(blocks[0].play_in(Metric::Multi), Err(Error::Unsupported(_))));
    Ok(())
}

#[test]
fn analyzing_and_exporting() -> Outcome {
    let options = AnalyzeOptions::default().metric(Metric::Unit).reachable(false);
    let analysis: Analysis =
        solver().analyze(&six(), &options.only(Figure::ALL.iter().copied()))?;
    assert_eq!((analysis.complete, analysis.diameter), (true, Some(21_u32)));
    assert_eq!(analysis.component_sizes, Some(vec![(360_u32, 2_u32)]));
    let TargetDistances { moves, hardest_moves, .. } = analysis.target.flatten().unwrap();
    assert_eq!((moves, hardest_moves), (5_u32, Some(21)));

    let puzzles = parse("board { A . }\nexit A at right\ntarget A out")?;
    let Exported { level, .. } = solver().export(&puzzles[0], &SolveOptions::default())?;
    let Level { kind: "level-2", layout, solution, .. } = level else { panic!() };
    let LevelLayout { rows: 1, columns: 2, blocks, targets, .. } = layout else { panic!() };
    let LevelBlock { class: 0, axes: "free", cells, extended_rules, .. } = &blocks[0] else {
        panic!()
    };
    let Some(LevelBlockRules { motion: "stepwise", exits, .. }) = extended_rules else { panic!() };
    assert!(matches!(exits[..], [LevelExit { edge: "right", first: 0, last: 0, .. }]));
    let LevelTarget { blocks: wanted, empty, .. } = &targets[0];
    assert!(
        matches!(wanted[..], [LevelRequirement { class: 0, out: true, .. }]) && empty.is_empty()
    );
    let Some(LevelSolution { length: 2, slides, .. }) = solution else { panic!() };
    assert!(matches!(
        slides.last(),
        Some(LevelSlide { direction: "right", leaves: true, move_number: 2, .. })
    ));
    assert!(cells == &[[0_u16, 0]] && LEVEL_SCHEMA.contains("level-2"));
    Ok(())
}

#[test]
fn making_puzzles() -> Outcome {
    let options = ScrambleOptions::new(2, 3, 1).count(2).moves(6..=6).name("Mixed").tag("easy");
    let text: String = solver().scramble(&options)?;
    assert_eq!(parse(&text)?[1].name(), "Mixed 2");
    assert!(matches!(
        solver().scramble(&options.moves(99..=99)),
        Err(ScrambleError::Impossible(_))
    ));

    let draft = parse(include_str!("draft.slide"))?.remove(0);
    let options = GenerateOptions::new(1).same_blocks(true).effort(1).name("Hard").tag("wood");
    let Generated { moves, exhaustive, missing, limit, shortfall, text, .. } =
        solver().generate(&draft, &options.clone().hardest(true))?;
    assert_eq!((moves, exhaustive, missing), (vec![73_u32], true, vec![]));
    assert!(limit.is_none() && shortfall.is_none());
    let options = options.count(1).moves([3..=3]).exclude(parse(&text)?);
    let on_progress = |now: GenerateProgress| assert_eq!((now.found, now.most_moves), (1, 3));
    assert_eq!(solver().generate_with_progress(&draft, &options, on_progress)?.moves, [3]);
    Ok(())
}

#[test]
fn drawing_and_cutting() -> Outcome {
    use RenderFormat::{Boards, Html, Markdown, Moves, Picture, Sheet, Text};
    let listing = || solver().solve(&six(), &SolveOptions::default()).map(Solved::into_listing);
    for format in [Picture, Sheet, Html, Markdown, Text, Boards, Moves] {
        let options =
            RenderOptions::new(format).title("Two").every(NonZeroUsize::new(2)).columns(60);
        let listings: [Listing; 2] = [listing()?, six().listing()?];
        assert!(render(listings, &options)?.contains("Six"));
    }
    let options = BookletOptions::default().title("Book").per_page(BookletOptions::MAX_PER_PAGE);
    let options = options.solutions(false).paper(Paper::A4).paper(Paper::Letter);
    assert!(booklet([listing()?], &options)?.contains("Book"));

    let options = CutOptions::default().cell(25.0).thickness(3.0).clearance(0.5).kerf(0.1);
    let parts: Parts = six().cut(&options)?;
    assert!(parts.count() == 7 && parts.caveats().is_empty() && parts.sheet_size()[0] > 100.0);
    assert!(parts.to_svg().starts_with("<svg") && parts.to_dxf().contains("CUT"));
    assert!(parts.to_stl().len() > 84);
    Ok(())
}
