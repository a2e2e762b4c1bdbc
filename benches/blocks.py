#!/usr/bin/env python3
"""Measure how the block engine scales, and print a Markdown table for each part.

Needs cargo, hyperfine and GNU time.
"""

import argparse
import json
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

from measure import (
    YARDSTICKS,
    Command,
    build_slidec,
    duration,
    median_seconds,
    output_of,
    peak_mebibytes,
    print_head,
    print_row,
)

UNLIMITED = ["--time-limit", "0"]
LONG_PUZZLE = YARDSTICKS / "mini-climb-pro.slide"


def count_states(slidec: Path, name: str, arguments: list[str], scratch: Path) -> None:
    words = [str(slidec), "check", "--stats", *UNLIMITED, *arguments]
    states = int(json.loads(output_of([*words, "--format", "json"]))["states"])
    seconds = median_seconds(Command(words), 20 if states < 10**6 else 3, scratch)
    rate = f"{states / seconds / 1e6:.1f} million"
    peak = f"{peak_mebibytes(words, scratch):.0f} MiB"
    print_row(name, f"{states:,}", duration(seconds), rate, peak)


def widths(slidec: Path, scratch: Path) -> None:
    print_head("board", "states", "time", "states a second", "peak memory")
    file = YARDSTICKS / "widths.slide"
    for name in re.findall(r'^puzzle "(.*)"', file.read_text(), re.MULTILINE):
        count_states(slidec, name, [str(file), "--puzzle", name], scratch)


def growth(slidec: Path, scratch: Path) -> None:
    print_head("puzzle", "states", "time", "states a second", "peak memory")
    for name in ["klotski", "maxi-ma", "climb-12", "mini-climb-pro"]:
        text = (YARDSTICKS / f"{name}.slide").read_text()
        board = text[text.index("board {") : text.index("target {")]
        file = scratch / "board.slide"
        file.write_text(f"{board}allow no-target\n")
        count_states(slidec, f"`{name}`", [str(file)], scratch)


def routes(slidec: Path, scratch: Path) -> None:
    print_head("`mini-climb-pro`", "time", "peak memory")
    for command, threads in [("check", 2), ("solve", 2), ("solve", 1)]:
        words = [str(slidec), command, str(LONG_PUZZLE), f"--threads={threads}"]
        words += UNLIMITED
        seconds = median_seconds(Command(words), 3, scratch)
        peak = f"{peak_mebibytes(words, scratch):.0f} MiB"
        print_row(f"`{command} --threads {threads}`", duration(seconds), peak)


PARTS: dict[str, Callable[[Path, Path], None]] = {
    part.__name__: part for part in [widths, growth, routes]
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, help="one part (default: all)")
    only = parser.parse_args().only
    slidec = build_slidec()
    with tempfile.TemporaryDirectory() as scratch:
        for name in [only] if only else PARTS:
            PARTS[name](slidec, Path(scratch))


if __name__ == "__main__":
    main()
