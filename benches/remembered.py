#!/usr/bin/env python3
"""Time a first check of a collection, and then the commands that its results serve.

Needs cargo.
"""

import argparse
import os
import re
from pathlib import Path

from measure import build_slidec, duration, own_cache, print_head, print_row, timed


def seconds(slidec: Path, command: str, text: str) -> float:
    return timed([str(slidec), command, "-"], text)[1]


def disguised(text: str) -> str:
    """The same puzzles in reverse, with other names, and each board on one line."""
    defaults, *puzzles = re.split(r'\npuzzle "', text)
    text = '\npuzzle "Not '.join([defaults, *reversed(puzzles)])

    def on_one_line(grid: re.Match[str]) -> str:
        return "{ " + " / ".join(grid[1].splitlines()) + " }"

    return re.sub(r"{\n([^{}/]*)\n}", on_one_line, text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collection", type=Path, help="a .slide file that checks clean")
    text, slidec = parser.parse_args().collection.read_text(), build_slidec()
    del os.environ["SLIDEC_NO_CACHE"]
    print_head("run", "time", "ratio to the first")
    first = seconds(slidec, "check", text)
    print_row("the first check", duration(first), "")
    entries = set(own_cache().rglob("*.result"))
    for name, command, source in [
        ("a second check", "check", text),
        ("list", "list", text),
        ("export", "export", text),
        (
            "a check after renaming, reordering and reformatting",
            "check",
            disguised(text),
        ),
    ]:
        later = seconds(slidec, command, source)
        print_row(name, duration(later), f"{later / first:.3f}")
    if set(own_cache().rglob("*.result")) != entries:
        raise SystemExit(
            "a later run searched for a puzzle that the first had not kept"
        )


if __name__ == "__main__":
    main()
