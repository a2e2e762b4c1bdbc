#!/usr/bin/env python3
"""Time the puzzles in which a step moves several blocks, and print a Markdown table.

Needs cargo and g++. A yardstick runs once for each level and metric, and must find the same count.
"""

import argparse
import random
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

from measure import (
    YARDSTICKS,
    build_slidec,
    compiled,
    duration,
    print_head,
    print_row,
    timed,
)

TORUS = "wrap\npush all\ntarget ordered\n"
# Twelve turns from the solved board, and no fewer will do.
TWELVE_TURNS = (
    "board { 12 16 5 10 / 3 9 11 4 / 8 14 15 2 / 13 1 7 6 }\n"
    + TORUS
    + "expect unit 12\n"
)


def rows_of(statement: str, puzzle: str) -> list[str]:
    grid: str = re.findall(rf"^{statement} {{ (.*) }}", puzzle, re.MULTILINE)[0]
    return grid.split(" / ")


def counts_of(puzzle: str) -> list[tuple[str, str]]:
    """The exact counts that it expects, each after its metric."""
    claims = " ".join(re.findall(r"^expect (.*)", puzzle, re.MULTILINE))
    return re.findall(r"(unit|pushes) (\d+)\b(?!\.)", claims)


def as_sokoban(puzzle: str) -> str:
    plain, on_goal = str.maketrans(".", " "), str.maketrans("@$", "+*")
    return "".join(
        "".join(
            cell.translate(on_goal if wanted == "$" else plain)
            for cell, wanted in zip(row, goals, strict=True)
        )
        + "\n"
        for row, goals in zip(
            rows_of("board", puzzle), rows_of("target", puzzle), strict=True
        )
    )


def as_vexed(puzzle: str) -> str:
    return "\n".join(rows_of("board", puzzle)) + "\n"


def compare(
    slidec: Path, collection: Path, yardstick: Path, picture: Callable[[str], str]
) -> None:
    """Only the counts that the collection gives are searched for."""
    defaults, *puzzles = re.split(r"\n(?=puzzle )", collection.read_text())
    text, theirs = defaults + "\n", 0.0
    for puzzle in filter(counts_of, puzzles):
        metrics = " ".join(metric for metric, _ in counts_of(puzzle))
        text += f"{puzzle}\nmoves {metrics}\n"
        for metric, count in counts_of(puzzle):
            argument = metric.replace("unit", "moves")
            arguments = [argument] if picture is as_sokoban else []
            found, seconds = timed([str(yardstick), *arguments], picture(puzzle))
            if found.split()[0] != count:
                raise SystemExit(f"{yardstick.name} gives {found} for {puzzle}")
            theirs += seconds
    ours = timed([str(slidec), "check", "-"], text)[1]
    against = f"{yardstick.name}, {duration(theirs)}"
    print_row(collection.stem, duration(ours), against, f"{ours / theirs:.3f}")


def random_torus(side: int) -> str:
    tiles = random.Random(1).sample(range(1, side * side + 1), side * side)
    rows = (" ".join(map(str, tiles[row::side])) for row in range(side))
    return f"board {{ {' / '.join(rows)} }}\n{TORUS}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="a folder that has corpus/")
    data, slidec = parser.parse_args().data, build_slidec()
    print_head("workload", "slidec", "yardstick", "ratio")
    workloads = [
        ("a 4×4 torus of 12 moves", "check", TWELVE_TURNS),
        ("a random 10×10 torus", "solve --method quick", random_torus(10)),
    ]
    if data:
        workloads.append(("tilt", "check", (data / "corpus/tilt.slide").read_text()))
    for name, command, text in workloads:
        seconds = timed([str(slidec), *command.split(), "-"], text)[1]
        print_row(name, duration(seconds), "", "")
    with tempfile.TemporaryDirectory() as scratch:
        for name, program, picture in [
            ("sokoban", "sokoban", as_sokoban),
            ("microban", "sokoban", as_sokoban),
            ("vexed", "vexed", as_vexed),
        ]:
            if data:
                yardstick = compiled(YARDSTICKS / f"{program}.cpp", Path(scratch))
                compare(slidec, data / f"corpus/{name}.slide", yardstick, picture)


if __name__ == "__main__":
    main()
