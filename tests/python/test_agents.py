"""Making puzzles, and the environment, in the installed package."""

import json
import re
import subprocess
import sys
import threading
from pathlib import Path

import gymnasium
import pytest
import slidec
import slidec.gym
from gymnasium.utils.env_checker import check_env

ROOT = Path(__file__).parents[2]
SIX = "board { 4 1 2 / 5 . 3 }\ntarget ordered\n"
CARS = "board { AA.B. / XX.B. / C..DD / C.EEE / ..... }\nlengthwise all\ntarget X at right\n"


def example(file, name=None):
    puzzles = slidec.load(ROOT / "examples" / f"{file}.slide")
    return [it for it in puzzles if name in (None, it.name)]


def command(line, text="", **options):
    words = [ROOT / "target" / "debug" / "slidec", *line.split()]
    return subprocess.check_output(words, input=text.encode(), **options)


def test_the_scripts_of_the_guide_run_and_keep_the_parts_apart(tmp_path):
    guide = (ROOT / "docs" / "agents.md").read_text()
    data_set, environment = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    assert len(data_set.splitlines()) < 40
    run = [sys.executable, "-W", "error", "-c"]
    subprocess.run([*run, environment], check=True)
    printed = subprocess.check_output([*run, data_set], cwd=tmp_path, text=True)
    assert re.match(r"solved \d of 9,", printed)
    lines = [it for part in tmp_path.glob("*.jsonl") for it in part.open()]
    rows = [json.loads(it) for it in lines]
    puzzles = [slidec.parse(it["text"])[0] for it in rows]
    assert len(slidec.pack(puzzles, unique=True)) == 39
    assert all((tmp_path / it["picture"]).read_bytes()[1:4] == b"PNG" for it in rows)


def test_collections_are_those_of_the_command():
    made = slidec.generate(
        slidec.parse(CARS)[0], count=4, moves=[range(2, 5), 6], seed=1
    )
    assert (
        command("generate - --count 4 --moves 2..4,6 --seed 1", CARS)
        .decode()
        .endswith(made.text)
    )
    tiles = slidec.scramble(3, 3, count=3, moves="6..8", tags="easy")
    line = f"scramble --rows 3 --columns 3 --count 3 --moves 6..8 --tag easy --seed {tiles.seed}"
    assert command(line).decode().endswith(tiles.text)
    packed = slidec.pack(tiles, moves="7..", sort="difficulty", reverse=True)
    assert [it.solve().length for it in packed] == [8, 7]
    analysis = slidec.analyze(slidec.parse(SIX)[0])
    assert (analysis.diameter, analysis.states, analysis.target.moves) == (21, 360, 5)


def test_long_work_reports_progress_and_can_be_stopped():
    template, cancel = slidec.parse(CARS)[0], threading.Event()
    made = slidec.generate(
        template,
        count=100_000,
        progress=lambda it: it.puzzles and cancel.set(),
        cancel=cancel,
    )
    assert 0 < len(made) < 100_000 and made.shortfall
    with pytest.raises(ZeroDivisionError):
        slidec.generate(
            template, count=100_000, progress=lambda it: 1 / (it.puzzles == 0)
        )
    assert not template.analyze(cancel=cancel).complete
    with pytest.warns(slidec.ShortfallWarning, match="made 0 of 1"):
        assert slidec.generate(template, count=1, moves="90..", same_blocks=True) == []


def test_a_wrong_option_is_told_from_one_that_does_not_apply():
    cars = slidec.parse(CARS)[0]
    for options in [
        {"moves": (4, 8)},
        {"moves": "8..4"},
        {"vary": "all"},
        {"seed": -1},
        {"hardest": True, "moves": 4},
    ]:
        with pytest.raises(slidec.OptionError):
            slidec.generate(cars, **options)
    with pytest.raises(slidec.NotApplicableError):
        cars.solve(metric="multi")
    with pytest.raises(slidec.NotApplicableError):
        slidec.generate(cars, vary="exits")


def test_an_import_can_skip_bad_puzzles():
    lines = "1 2 3 4 5 6 7 0 8\n1 2 3 4 5 6 7 7 0\n"
    with pytest.warns(slidec.ImportNote):
        assert len(slidec.import_text(lines, format="tiles", skip_bad=True)) == 1


def test_a_png_is_the_same_without_any_fonts(tmp_path):
    text = f'puzzle "Six"\n{SIX}'
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    bare = {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf"), "HOME": str(tmp_path)}
    picture = slidec.parse(text)[0].render("png")
    assert picture == command("render - --format png", text, env=bare)
    assert picture != slidec.parse(text.replace("Six", "Sir"))[0].render("png")


@pytest.mark.parametrize("reward", ["sparse", "distance"])
@pytest.mark.parametrize(
    "source", [("tiles-3x3",), ("rush-hour",), ("group-rules", "Tray")]
)
def test_the_environment_passes_the_check_of_gymnasium(source, reward):
    env = gymnasium.make("slidec/Puzzle-v0", puzzles=example(*source), reward=reward)
    check_env(env.unwrapped)


def test_rewards_add_up_to_the_optimum():
    puzzles = slidec.parse(SIX) + example("rush-hour")
    env = gymnasium.make(
        "slidec/Puzzle-v0", puzzles=puzzles, reward="distance", render_mode="rgb_array"
    )
    observation, info = env.reset(options={"puzzle": puzzles[0]})
    assert observation[:, :2, :4].tolist() == [
        [[1, 2, 3, -1], [4, 0, 5, -1]],
        [[4, 1, 2, -1], [5, 0, 3, -1]],
    ]
    assert (info["moves_left"], info["action_mask"].nonzero()[0].tolist()) == (
        5,
        [5, 15, 18],
    )
    steps = [env.step(action) for action in [0, 15, 1, 6, 10, 16]]
    assert [it[1:3] for it in steps] == [(0, False), *[(1, False)] * 4, (1, True)]
    assert env.render().shape[2] == 3
    assert env.reset(options={"puzzle": "Market day"})[1]["moves_left"] == 25


def test_one_of_a_vector_of_environments_may_reach_a_dead_end():
    puzzles = slidec.parse("board { . A . }\nexit A at left\ntarget A at right\n")
    envs = gymnasium.make_vec("slidec/Puzzle-v0", num_envs=2, puzzles=puzzles)
    envs.reset(seed=1)
    envs.step([0, 2])
    assert list(envs.step([0, 2])[4]["moves_left"]) == [1, None]


def test_a_description_counts_in_the_metric_asked_for():
    puzzle = slidec.parse("board { A . . }\ntarget A at right\nmoves finger\n")[0]
    assert "round corners" in puzzle.describe()
    assert "one block one step" in puzzle.describe(metric="unit")


def test_a_dead_end_terminates():
    puzzle = slidec.parse("board { A . . }\nrightward A\ntarget A at 1, 2\n")[0]
    lost = slidec.parse(
        "board { A . / . . }\nglide A\nhole A at 2, 1\ntarget A at right"
    )[0]
    env = gymnasium.make("slidec/Puzzle-v0", puzzles=[puzzle, lost], reward="distance")
    env.reset(options={"puzzle": 1})
    _, reward, terminated, _, info = env.step(1)
    assert (reward, terminated, info["moves_left"]) == (-1, True, None)
