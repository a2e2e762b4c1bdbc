#!/usr/bin/env python3
"""Time the largest proofs, in memory and on disk, and print a Markdown table.

Needs Linux, cargo unless --slidec is given, and a folder with corpus/ and faults/,
which this repository does not hold. Every run begins with an empty cache.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measure import build_slidec, duration, output_of, print_head, print_row

CLIMBS = [f"--puzzle=Climb 15 ({letter})" for letter in "abcd"]


@dataclass(frozen=True)
class Run:
    puzzles: list[dict[str, Any]]
    seconds: float
    mebibytes: int

    def __str__(self) -> str:
        return f"{duration(self.seconds)}, {self.mebibytes} MiB"

    @property
    def counts(self) -> list[Any]:
        return [puzzle["moves"] for puzzle in self.puzzles]


def check(slidec: Path, *words: str | Path) -> Run:
    with tempfile.TemporaryDirectory() as cache:
        began = time.monotonic()
        with subprocess.Popen(
            [slidec, "check", "--format=json", *words],
            stdout=subprocess.PIPE,
            env=os.environ | {"SLIDEC_CACHE_DIR": cache},
        ) as process:
            records = [json.loads(line) for line in process.stdout or []]
            usage = os.wait4(process.pid, 0)[2]
        puzzles = [record for record in records if record["type"] == "puzzle"]
        return Run(puzzles, time.monotonic() - began, usage.ru_maxrss >> 10)


def compare(name: str, ours: Run, theirs: Run) -> None:
    if ours.counts != theirs.counts or not all(ours.counts):
        sys.exit(f"{name}: {ours.counts} against {theirs.counts}")
    print_row(name, str(ours), str(theirs), f"{ours.seconds / theirs.seconds:.2f}")


def against_earlier(slidec: Path, earlier: Path, corpus: Path) -> None:
    routes = corpus / "routes.slide"
    theirs = check(earlier, routes, *CLIMBS, "--time-limit=0")
    compare("the four Climb 15", check(slidec, routes, *CLIMBS), theirs)
    pairs = [
        [check(it, corpus / "large.slide") for it in (slidec, earlier)]
        for _ in range(7)
    ]
    medians = [
        sorted(runs, key=lambda run: run.seconds)[3]
        for runs in zip(*pairs, strict=True)
    ]
    compare("large.slide", *medians)


def deepest_layer(folder: Path) -> int:
    names = (path.name for path in folder.glob("*/forward-*"))
    return max((int(re.sub(r"\D", "", name)) for name in names), default=0)


def on_disk(slidec: Path, corpus: Path, folder: Path) -> None:
    climb: list[str | Path] = [corpus / "routes.slide", CLIMBS[0], "--time-limit=0"]
    words = [*climb, "--memory-limit=128M", f"--work-dir={folder}", "--no-cache"]
    in_memory, whole = check(slidec, *climb), check(slidec, *words)
    compare("Climb 15 (a) on disk, against in memory", whole, in_memory)
    with subprocess.Popen([slidec, "check", *words]) as process:
        time.sleep(whole.seconds / 2)
        process.kill()
    name = f"the same, after a kill at layer {deepest_layer(folder)}"
    compare(name, check(slidec, *words), whole)


def jams(slidec: Path, file: Path) -> None:
    puzzles = check(slidec, file, "--time-limit=10").puzzles
    unsettled = [it for it in puzzles if it["bounds"] or it["verdict"] == "undecided"]
    bounds = json.dumps([it["bounds"] for it in unsettled])
    print_row(file.name, f"{len(puzzles) - len(unsettled)} settled", bounds, "")


def published_rules(slidec: Path, corpus: Path) -> None:
    print_row("rules.slide", str(check(slidec, corpus / "rules.slide")), "", "")


def many_blocks(slidec: Path, data: Path, file: Path) -> None:
    script = data / "faults" / "many-blocks.py"
    file.write_text(output_of([sys.executable, str(script), "64"]))
    runs = [check(slidec, file) for _ in range(5)]
    seconds = duration(statistics.median(run.seconds for run in runs))
    print_row("4,096 blocks", f"{seconds}, {runs[0].mebibytes} MiB", "", "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, metavar="DIR")
    parser.add_argument("--slidec", type=Path)
    parser.add_argument("--earlier", type=Path, metavar="SLIDEC")
    arguments = parser.parse_args()
    slidec, corpus = arguments.slidec or build_slidec(), arguments.data / "corpus"
    print_head("proof", "slidec", "against", "ratio")
    with tempfile.TemporaryDirectory() as scratch:
        many_blocks(slidec, arguments.data, Path(scratch, "many.slide"))
        on_disk(slidec, corpus, Path(scratch))
    jams(slidec, corpus / "jams.slide")
    jams(slidec, corpus / "jams-locked.slide")
    published_rules(slidec, corpus)
    if arguments.earlier:
        against_earlier(slidec, arguments.earlier, corpus)


if __name__ == "__main__":
    main()
