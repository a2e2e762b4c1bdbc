#!/usr/bin/env python3
"""Time the map of a small graph and of a large one.

Needs cargo, hyperfine and GNU time.
"""

import tempfile
from pathlib import Path

from measure import (
    ROOT,
    Command,
    build_slidec,
    duration,
    median_seconds,
    peak_mebibytes,
    print_head,
    print_row,
)

# Its start reaches 604,800 states.
LARGE = "board { 1 2 3 4 5 / 6 a b c . }\nlabeled 2 3 4 5 6\ntarget 1 at 2, 5\n"


def main() -> None:
    slidec = build_slidec()
    print_head("map", "format", "time", "peak memory")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        (scratch / "large.slide").write_text(LARGE)
        for name, file, runs in [
            ("Klotski", ROOT / "examples" / "klotski.slide", 20),
            ("604,800 states", scratch / "large.slide", 3),
        ]:
            for form in ["svg", "html"]:
                output = str(scratch / f"map.{form}")
                words = [str(slidec), "analyze", str(file), "--output", output]
                seconds = median_seconds(Command(words), runs, scratch)
                memory = peak_mebibytes(words, scratch)
                print_row(name, form, duration(seconds), f"{memory:.0f} MiB")


if __name__ == "__main__":
    main()
