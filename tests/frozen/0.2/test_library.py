"""A program written against the Python package 0.2. It passes with every later one."""

import copy
import pickle
from pathlib import Path

import pytest
import slidec

HERE = Path(__file__).parent
SIX = 'puzzle "Six"\ntag small\nboard { 4 1 2 / 5 . 3 }\ntarget ordered\n'
LIMITS = {"time_limit": 60, "memory_limit": "256M", "threads": 1}
# A pickle of a puzzle, as this release writes it with protocol 0.
PICKLED = b"cslidec._puzzle\n_restored\n(Va.slide\nVa\nVboard { A . }\\u000atarget A at right\ntR."


def has(record, **fields):
    return {name: getattr(record, name) for name in fields} == fields


def test_reading():
    [puzzle] = slidec.parse(SIX)
    assert isinstance(puzzle, slidec.Puzzle) and isinstance(slidec.__version__, str)
    assert has(puzzle, name="Six", tags=["small"], metric="unit", text=SIX)
    assert slidec.load(HERE / "rules.slide")[0].name == "Fences"
    assert slidec.format("TARGET  ordered") == "target ordered\n"
    assert pickle.loads(PICKLED).solve().length == 1


def test_importing():
    options = {
        "format": "tiles",
        "name": "Six",
        "target": "ordered",
        "extra_number": None,
    }
    assert slidec.import_text("4 1 2/5 0 3", **options, car=None)[0].name == "Six"
    tray, goal = ((HERE / f"berkeley.{it}").read_text() for it in ["txt", "goal"])
    assert slidec.import_text(tray, target_text=goal)[0].solve().length == 7
    with pytest.warns(slidec.ImportNote):
        slidec.import_text("[[4,1,2],[5,0,3]]")


def test_searching():
    [puzzle] = slidec.parse(SIX)
    report = puzzle.check(metric="multi", stats=True, **LIMITS)
    assert isinstance(report, slidec.Report) and report.moves["multi"] == 4
    assert has(
        report, name="Six", line=1, tags=["small"], verdict="solvable", bounds={}
    )
    assert has(
        report, states=360, rows=2, columns=3, blocks=5, author=None, diameter=None
    )
    assert has(report, reason=None, complete=True, diagnostics=[])

    solution = puzzle.solve(metric="unit", method="astar", weight=1, **LIMITS)
    assert isinstance(solution, slidec.Solution) and solution.expanded >= 5
    assert has(solution, verdict="solvable", method="astar", optimal=True, length=5)
    assert has(solution, metric="unit", moves=list("RDLLU"), stages=None, complete=True)
    assert puzzle.solve(method="quick", effort=1).length >= 5
    stage = puzzle.solve(method="fringe").stages[0]
    assert stage.keys() >= {"name", "start", "length", "tiles", "locks"}

    grade = puzzle.grade(list("LURRD"), letters="gap", metric="unit", **LIMITS)
    assert isinstance(grade, slidec.Grade)
    assert has(grade, result="solved", length=5, optimum=5, optimal=True, moves_left=0)
    assert has(grade, first_bad_move=None, message=None)
    assert puzzle.export(metric="unit", method="optimal", **LIMITS)["type"] == "level"
    for kind in [
        "picture",
        "animation",
        "svg",
        "html",
        "markdown",
        "text",
        "boards",
        "moves",
    ]:
        assert "Six" in puzzle.render(
            kind, metric="unit", method="optimal", every=2, **LIMITS
        )


def test_playing():
    game = slidec.parse(SIX)[0].play(metric="unit")
    assert isinstance(game, slidec.Game)
    assert (game.hint(**LIMITS), len(game.legal_moves())) == ("R", 3)
    game.move("R")
    copy.copy(game).move(["D", "L"])
    assert (game.moves(), game.moves_left(**LIMITS)) == (["R"], 4)
    assert isinstance(game.distance(**LIMITS), slidec.Distance)
    assert has(game.distance(), verdict="solvable", lower=4, upper=4)
    assert game.undo() and game.redo() and not game.is_solved()
    game.restart()
    assert game.board() == [["4", "1", "2"], ["5", ".", "3"]]


def test_errors():
    with pytest.raises(slidec.InvalidPuzzleError) as raised:
        slidec.parse("board { A . }\ngoal A at right")
    diagnostic = raised.value.diagnostics[0]
    assert isinstance(diagnostic, slidec.Diagnostic)
    assert isinstance(raised.value, slidec.Error) and isinstance(
        raised.value, ValueError
    )
    assert has(diagnostic, severity="error", code="unknown-statement", line=2, column=1)
    assert diagnostic.fixes[0]["edits"][0]["text"] == "target"
    with pytest.raises(slidec.InvalidPuzzleError):
        slidec.import_text("")
    with pytest.raises(slidec.IllegalMoveError):
        slidec.parse(SIX)[0].play().move("U")
    with pytest.raises(slidec.UnsupportedError):
        slidec.parse(SIX)[0].solve(metric="miles")
