#!/usr/bin/env python3
"""Check collections of two sizes, to see that time grows in proportion.

Needs cargo, hyperfine and GNU time.
"""

import tempfile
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


if __name__ == "__main__":
    main()
