"""A program written against the Python package 0.3. It passes with every later one."""

import threading
from pathlib import Path

import gymnasium
import pytest
import slidec
import slidec.gym

RULES = Path(__file__).parent / "rules.slide"
SIX = "board { 4 1 2 / 5 . 3 }\ntarget ordered\n"


def test_making():
    template = slidec.load(RULES)[0]
    made = slidec.generate(
        template, count=1, extra_moves=1, blocks=5, vary=["exits", "turns"], seed=1
    )
    assert isinstance(made, slidec.Collection)
    assert (made.seed, made.shortfall, made[0].solve().length) == (1, None, 6)
    watching = {"progress": lambda _: None, "cancel": threading.Event()}
    tiles = slidec.scramble(3, 3, count=2, moves="6..7", exclude=made, **watching)
    packed = slidec.pack(
        [*tiles, *tiles], sort="difficulty", reverse=True, unique=True, name="Level"
    )
    assert [it.name for it in slidec.parse(packed.text)] == ["Level 1", "Level 2"]


def test_measuring():
    [puzzle] = slidec.parse(SIX)
    analysis = puzzle.analyze(reachable=True, only=["diameter"])
    assert isinstance(analysis, slidec.Analysis) and analysis.diameter == 21
    assert puzzle.check(prove=True, remember=False).moves["unit"] == 5
    grade = puzzle.grade("LURRD", each_move=True)
    assert (grade.letters, grade.distances) == ("gap", [4, 3, 2, 1, 0])
    assert "<answer>" in puzzle.describe(metric="unit")
    assert puzzle.render("png")[1:4] == b"PNG"


def test_playing():
    game = slidec.parse(SIX)[0].play()
    game.move("R")
    assert (game.best_moves(), game.position().solve().length) == (["D"], 4)
    assert "<svg" in game.render("svg") and "5" in game.render("text")


def test_the_environment():
    env = gymnasium.make(
        "slidec/Puzzle-v0", puzzles=slidec.parse(SIX), reward="distance", metric="unit"
    )
    observation, info = env.reset(seed=1, options={"puzzle": 0})
    assert observation[0].tolist() == [[1, 2, 3], [4, 0, 5]]
    assert (info["moves_left"], info["action_mask"][15]) == (5, 1)
    assert env.step(15)[1:4] == (1, False, False)


def test_errors():
    with pytest.raises(slidec.OptionError):
        slidec.parse(SIX)[0].solve(metric="miles")
    with pytest.raises(slidec.NotApplicableError):
        slidec.parse(SIX)[0].solve(metric="pushes")
