#!/usr/bin/env python3
"""Measure routes and verdicts on puzzles that are too large for a proof.

Needs cargo and g++, and a folder with corpus/ and baseline/, which this repository
does not hold. Prints a Markdown table for each part.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measure import (
    ROOT,
    build_slidec,
    compiled,
    duration,
    output_of,
    print_head,
    print_row,
)

MEMORY = ["--memory-limit", "4G"]
QUICK = ["--method", "quick"]
BLOCK_EFFORT = 4
# This puzzle also gets one more unit of effort.
LARGEST_CLIMB = "Climb Pro 24"
TILE_EFFORT = 3
BEAM_WIDTH = 30_000
# The puzzles of routes.slide after these are the ones that need the most effort.
USUAL_PUZZLES = 10


@dataclass(frozen=True)
class Setup:
    slidec: Path
    data: Path
    scratch: Path

    @property
    def routes(self) -> Path:
        return self.data / "corpus" / "routes.slide"


def names_in(file: Path) -> list[str]:
    return re.findall(r'^puzzle "(.*)"', file.read_text(), re.MULTILINE)


def excerpt(file: Path, puzzles: slice) -> str:
    """The file's defaults, and some of its puzzles."""
    defaults, *each = re.split(r"^(?=puzzle )", file.read_text(), flags=re.MULTILINE)
    return "".join([defaults, *each[puzzles]])


def timed(slidec: Path, *words: str | Path) -> tuple[dict[str, Any], float]:
    """The last record that a command prints, and its time. A limit is no failure."""
    began = time.monotonic()
    command = [str(slidec), *map(str, words), *MEMORY, "--format", "json"]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode not in (0, 3):
        sys.exit(f"{command} exited with {done.returncode}")
    return json.loads(done.stdout.splitlines()[-1]), time.monotonic() - began


def solve(setup: Setup, file: Path, name: str, effort: int) -> tuple[int, float]:
    """The length is 0 if no route was found."""
    options = [*QUICK, f"--effort={effort}", "--time-limit=600"]
    record, seconds = timed(setup.slidec, "solve", file, "--puzzle", name, *options)
    return int(record.get("length", 0)), seconds


def lengths(setup: Setup) -> None:
    print_head("puzzle", "effort 1", f"effort {BLOCK_EFFORT}")
    for name in names_in(setup.routes)[:USUAL_PUZZLES]:
        results = [solve(setup, setup.routes, name, it) for it in (1, BLOCK_EFFORT)]
        print_row(name, *(f"{moves}, {seconds:.1f} s" for moves, seconds in results))
    moves, seconds = solve(setup, setup.routes, LARGEST_CLIMB, BLOCK_EFFORT + 1)
    print(f"\n{LARGEST_CLIMB}, effort {BLOCK_EFFORT + 1}: {moves}, {seconds:.1f} s")


def hardest(setup: Setup) -> None:
    print_head("puzzle", "least effort with a route", "moves", "time")
    for name in names_in(setup.routes)[USUAL_PUZZLES:]:
        for effort in range(1, 7):
            moves, seconds = solve(setup, setup.routes, name, effort)
            if moves:
                break
        print_row(name, str(effort), str(moves or "none"), duration(seconds))


def verdicts(setup: Setup) -> None:
    print_head("puzzle", "verdict beside a busy process", "bounds")
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
        try:
            for name in names_in(setup.routes)[:USUAL_PUZZLES]:
                options = ["--puzzle", name, "--time-limit=15"]
                record, _ = timed(setup.slidec, "check", setup.routes, *options)
                print_row(name, record["verdict"], json.dumps(record.get("bounds")))
        finally:
            busy.kill()


def beam(setup: Setup) -> None:
    """The yardstick does not count its states, so each layer is taken to be full."""
    puzzle = setup.scratch / "climb.slide"
    puzzle.write_text(excerpt(setup.routes, slice(1, 2)))
    baseline = setup.data / "baseline"
    yardstick = compiled(baseline / "routes.cpp", setup.scratch)
    text = output_of([str(setup.slidec), "export", str(puzzle), *QUICK])
    example = ["--release", "--quiet", "-p", "slide-native", "--example", "beam_rate"]

    def pipe(stdin: str, *words: str | Path) -> str:
        return subprocess.check_output(words, input=stdin, text=True, cwd=ROOT)

    places = pipe(text, sys.executable, baseline / "places.py")
    report = pipe(places, yardstick, "beam", str(BEAM_WIDTH))
    moves, their_time = map(float, re.findall(r"[\d.]+", report))
    states, our_time = map(
        float, pipe(puzzle.read_text(), "cargo", "run", *example).split()
    )
    ours, theirs = states / our_time, moves * BEAM_WIDTH / their_time
    print_head("slidec, states a second", "yardstick", "times as many")
    print_row(f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.1f}")


def tiles(setup: Setup) -> None:
    print_head("tiles", "mean length", "DeepCubeA's", "longer by", "slowest board")
    for count in [24, 35, 48]:
        file = setup.data / "corpus" / f"deepcubea{count}.slide"
        theirs = [int(it) for it in re.findall(r"DeepCubeA: (\d+)", file.read_text())]
        ours = [solve(setup, file, name, TILE_EFFORT) for name in names_in(file)]
        total = sum(moves for moves, _ in ours)
        means = (f"{it / len(ours):.2f}" for it in (total, sum(theirs)))
        slowest = duration(max(seconds for _, seconds in ours))
        print_row(str(count), *means, f"{total / sum(theirs) - 1:.1%}", slowest)


PARTS: dict[str, Callable[[Setup], None]] = {
    part.__name__: part for part in [lengths, hardest, verdicts, beam, tiles]
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--data", type=Path, required=True, metavar="DIR")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no part is called {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as scratch:
        data = arguments.data.resolve()
        setup = Setup(build_slidec(), data, Path(scratch))
        for part in arguments.parts or PARTS:
            PARTS[part](setup)


if __name__ == "__main__":
    main()
