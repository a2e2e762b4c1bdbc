#!/usr/bin/env python3
"""Check collections of two sizes, to see that time grows in proportion.

Needs cargo, git, hyperfine and GNU time.
"""

import contextlib
import subprocess
import tempfile
import time
from pathlib import Path

from measure import (
    Command,
    build_slidec,
    duration,
    median_seconds,
    peak_mebibytes,
    print_head,
    print_row,
)

WALL_CELLS = 18
HOOK_RUNS = 5


def puzzle(number: int) -> str:
    """A small Rush Hour puzzle whose walls spell its number, so that no two are alike."""
    walls = "".join(".#"[number >> bit & 1] for bit in range(WALL_CELLS))
    rows = ["......", "..B..C", "AAB..C", walls[:6], walls[6:12], walls[12:]]
    board = "".join(f"  {' '.join(row)}\n" for row in rows)
    rules = "lengthwise all\nmoves straight\ntarget A at right\n"
    return f'puzzle "{number}"\nboard {{\n{board}}}\n{rules}expect solvable\n'


def one_file(count: int, scratch: Path) -> Path:
    file = scratch / f"{count}.slide"
    file.write_text("\n".join(map(puzzle, range(count))))
    return file


def many_files(count: int, scratch: Path) -> Path:
    folder = scratch / str(count)
    folder.mkdir()
    for number in range(count):
        (folder / f"{number}.slide").write_text(puzzle(number))
    return folder


def one_commit(slidec: Path, count: int, scratch: Path) -> float:
    """The time of the hook's check of one file, when so many are tracked."""
    with contextlib.chdir(many_files(count, scratch)):
        subprocess.run("git init --quiet && git add .", shell=True, check=True)
        hook = [str(slidec), "check", "--quiet", "--against-tracked", "0.slide"]
        began = time.monotonic()
        for _ in range(HOOK_RUNS):
            subprocess.run(hook, check=True, stdout=subprocess.DEVNULL)
        return (time.monotonic() - began) / HOOK_RUNS


def main() -> None:
    slidec = build_slidec()
    print_head("collection", "time", "a tenth as many", "ratio", "peak memory")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for make, count, name in [
            (one_file, 200_000, "puzzles in one file"),
            (many_files, 10_000, "files"),
        ]:
            whole, tenth = (
                [str(slidec), "check", "--deny-warnings", str(make(size, scratch))]
                for size in [count, count // 10]
            )
            long, short = (
                median_seconds(Command(words), 5, scratch) for words in [whole, tenth]
            )
            peak = f"{peak_mebibytes(whole, scratch):.0f} MiB"
            times = [duration(long), duration(short), f"{long / short:.1f}"]
            print_row(f"{count:,} {name}", *times, peak)
        long, short = (one_commit(slidec, size, scratch) for size in [50_000, 5_000])
        times = [duration(long), duration(short), f"{long / short:.1f}"]
        print_row("a commit of one of 50,000 files", *times, "")


if __name__ == "__main__":
    main()
