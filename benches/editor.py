#!/usr/bin/env python3
"""Time the language server as an editor sees it, and print a Markdown table.

Needs Linux, for its /proc, and cargo unless --slidec is given.
"""

import argparse
import itertools
import random
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from lsp_client import Editor, editing
from measure import YARDSTICKS, build_slidec, duration, own_cache, print_head, print_row

SAMPLES = 20
RAPID_EDITS = 1000
IDLE_SECONDS = 2
TYPO = "bord\n"
# The counts are all false, so each shows as a diagnostic as soon as it is known.
KLOTSKI_RULES = "target R at 4, 2\nexpect unit 0, straight 0, finger 0\n"
KLOTSKI = "ARRB/ARRB/CHHD/CabD/c..d"


def row(measure: str, result: str, target: str = "") -> None:
    print_row(measure, result, target)


def spread(times: list[float]) -> str:
    return f"{duration(statistics.median(times))}, at worst {duration(max(times))}"


def seconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def wander(board: str) -> Iterator[str]:
    """Positions along a random walk. None comes twice, even with like blocks exchanged."""
    chance = random.Random(1)
    width = board.index("/") + 1
    names = sorted(set(board) - set("./#"))

    def cells(name: str) -> list[int]:
        return [at for at, cell in enumerate(board) if cell == name]

    def layout() -> frozenset[tuple[int, ...]]:
        return frozenset(tuple(cells(name)) for name in names)

    seen = {layout()}
    while True:
        name, step = chance.choice(names), chance.choice([1, -1, width, -width])
        onto = [at + step for at in cells(name)]
        if all(0 <= at < len(board) and board[at] in (name, ".") for at in onto):
            cleared = board.replace(name, ".")
            board = "".join(name if at in onto else c for at, c in enumerate(cleared))
            if layout() not in seen:
                seen.add(layout())
                yield board


def klotski(slidec: Path) -> None:
    def source(board: str) -> str:
        return f"board {{ {board} }}\n{KLOTSKI_RULES}"

    def edit(text: str) -> None:
        editor.write(text)
        editor.wait_for(lambda codes: codes == ["expectation-failed"] * 3)

    def check(text: str) -> None:
        command = [str(slidec), "check", "-"]
        subprocess.run(command, input=text.encode(), capture_output=True, check=False)

    texts = [source(board) for board in itertools.islice(wander(KLOTSKI), SAMPLES)]
    with editing(slidec, source(KLOTSKI)) as editor:
        editor.wait_for(lambda codes: len(codes) == 3)
        edits = [seconds(partial(edit, text)) for text in texts]
    checks = [seconds(partial(check, text)) for text in texts]
    row("Klotski: `slidec check`", spread(checks))
    target = duration(statistics.median(checks) + 0.1)
    row("Klotski: from an edit to three counts", spread(edits), f"under {target}")


def probe(editor: Editor, offset: int) -> tuple[float, float]:
    """The time of a hover on the `puzzle` here, and of a syntax error typed above it."""

    def mistype() -> None:
        editor.edit(offset, offset, TYPO)
        editor.wait_for(lambda codes: "unknown-statement" in codes)

    times = seconds(partial(editor.hover, offset)), seconds(mistype)
    editor.edit(offset, offset + len(TYPO), "")
    editor.wait_for(lambda codes: "unknown-statement" not in codes)
    # Nobody types again in the same instant.
    time.sleep(0.02)
    return times


def report(situation: str, probes: list[tuple[float, float]]) -> None:
    hovers, errors = zip(*probes, strict=True)
    row(f"{situation}: hover", spread(list(hovers)), "under 50 ms")
    row(f"{situation}: syntax error", spread(list(errors)), "under 50 ms")


def long_search(slidec: Path, hard: str) -> None:
    # The typo goes into another puzzle, so that the search goes on.
    small = 'puzzle "Small"\nboard { A . }\ntarget A at right\n'
    text = small + hard[hard.index("puzzle") :]
    with editing(slidec, text, timeLimit=0) as editor:
        editor.wait_until(lambda: editor.searching)
        probes = [probe(editor, len(small)) for _ in range(SAMPLES)]
        if "Still searching" not in editor.hover(len(small)):
            sys.exit("the long search ended too soon")
    report("During a long search", probes)


def large_file(slidec: Path, text: str) -> None:
    starts = [found.start() for found in re.finditer("^puzzle", text, re.MULTILINE)]
    places = random.Random(1).sample(starts[1:], 2 * SAMPLES)
    name = f"{len(starts):,} Rush Hour puzzles"
    during = []
    # Each probe has a server of its own, since a few of them outlast the checking.
    for offset in places[:SAMPLES]:
        with editing(slidec, text) as editor:
            editor.wait_for(lambda _: True)
            during.append(probe(editor, offset))
    report(f"{name}, being checked", during)
    with editing(slidec, text) as editor:
        editor.wait_for(lambda _: True)
        while editor.cpu_seconds_during(0.5) > 0:
            pass
        report(f"{name}, checked", [probe(editor, at) for at in places[SAMPLES:]])


def rapid_edits(slidec: Path, hard: str) -> None:
    head, grid, tail = re.split(r"(?<=board \{)([^}]*)", hard)
    board = "/".join(line.replace(" ", "") for line in grid.strip().splitlines())
    name = f"{RAPID_EDITS:,} rapid edits"
    with editing(slidec, hard, memoryLimit="256M") as editor:
        for position in itertools.islice(wander(board), RAPID_EDITS):
            editor.write(f"{head}{position}{tail}")
            time.sleep(0.005)
        # Whether it is solved or a limit runs out, the last version earns a diagnostic.
        editor.write(f"{editor.text}expect finger 0\n")
        waited = seconds(lambda: editor.wait_for(bool))
        codes = ", ".join(f"`{one['code']}`" for one in editor.published["diagnostics"])
        editor.wait_until(lambda: not editor.searching)
        time.sleep(1)
        cpu = editor.cpu_seconds_during(IDLE_SECONDS)
        busy = [one for one in editor.threads() if one[0] == "search" or one[1] == "R"]
        peak = editor.peak_mebibytes()
    row(f"{name}: peak memory", f"{peak:.0f} MiB", "within 256 MiB")
    row(f"{name}: last diagnostics", f"{codes} after {duration(waited)}", "shown")
    row(f"{name}: threads running once idle", str(len(busy)), "0")
    row(f"{name}: CPU in {IDLE_SECONDS} idle seconds", duration(cpu), "0")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--slidec", type=Path, metavar="PATH", help="use this binary, and build none"
    )
    parser.add_argument(
        "--data",
        type=Path,
        metavar="DIR",
        help="a folder with corpus/rush-hour.slide, which is not in this repository",
    )
    arguments = parser.parse_args()
    corpus = arguments.data and arguments.data / "corpus" / "rush-hour.slide"
    for path in filter(None, [corpus, arguments.slidec]):
        if not path.is_file():
            parser.error(f"{path} is not a file")
    own_cache()
    slidec = arguments.slidec.resolve() if arguments.slidec else build_slidec()
    hard = (YARDSTICKS / "mini-climb-pro.slide").read_text()

    print_head("measure", f"result (times are medians of {SAMPLES})", "target")
    klotski(slidec)
    long_search(slidec, hard)
    if corpus:
        large_file(slidec, corpus.read_text())
    else:
        print("skipping Rush Hour: its input needs --data DIR", file=sys.stderr)
    rapid_edits(slidec, hard)


if __name__ == "__main__":
    main()
