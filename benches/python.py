#!/usr/bin/env python3
"""Measure the Python package against the command, on random 8-puzzles.

Needs cargo, and a release build of the package in the running Python:
pip install .
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measure import build_slidec, duration, output_of, print_head, print_row

PUZZLES = 10_000
RUNS = 5
SCRIPT = "import slidec, sys; print(sum(it.solve().length for it in slidec.load(sys.argv[1])))"


def seconds(command: list[str]) -> float:
    began = time.monotonic()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.monotonic() - began


def main() -> None:
    slidec = str(build_slidec())
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "eights.slide"
        size = ["--rows=3", "--columns=3", f"--count={PUZZLES}", "--seed=1"]
        file.write_text(output_of([slidec, "scramble", *size]))
        commands = [
            [sys.executable, "-c", SCRIPT, str(file)],
            [slidec, "solve", str(file)],
        ]
        runs = [[seconds(command) for command in commands] for _ in range(RUNS)]
    python, command = map(statistics.median, zip(*runs, strict=True))
    print_head("Python, one at a time", "`slidec solve`", "ratio")
    print_row(duration(python), duration(command), f"{python / command:.2f}")


if __name__ == "__main__":
    main()
