#!/usr/bin/env python3
"""Time slidec against yardstick programs, and print the ratios as a Markdown table.

Needs cargo, g++, hyperfine and GNU time. A ratio below 1 means that slidec is faster.
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from measure import (
    GNU_TIME,
    ROOT,
    YARDSTICKS,
    Command,
    build_slidec,
    compiled,
    duration,
    median_seconds,
    output_of,
    peak_mebibytes,
    print_head,
    print_row,
)

YARDSTICK_ROOT = ROOT / "target" / "tools" / "yardsticks"


@dataclass(frozen=True)
class Workload:
    """`{inputs}` in `slidec`, and `yardstick_stdin`, refer to the folder of inputs."""

    name: str
    slidec: tuple[str, ...]
    # Builds the yardstick in a scratch folder, and returns its path.
    yardstick: Callable[[Path], Path]
    yardstick_arguments: tuple[str, ...] = ()
    yardstick_stdin: str | None = None
    runs: int = 5
    # The folder under --data with inputs that this repository may not hold.
    data_folder: str | None = None
    only_on_request: bool = False
    # The table cache starts empty, and then slidec is run with these arguments.
    set_up: tuple[str, ...] = ()
    empty_cache_for_each_run: bool = False


def bfs(scratch: Path) -> Path:
    return compiled(YARDSTICKS / "bfs.cpp", scratch)


def sweep(scratch: Path) -> Path:
    return compiled(YARDSTICKS / "sweep.cpp", scratch)


@cache
def slidy(scratch: Path) -> Path:
    install = ["cargo", "install", "--quiet", "--locked", "--root", str(YARDSTICK_ROOT)]
    output_of([*install, "slidy-cli", "--version", "0.4.0"])
    return YARDSTICK_ROOT / "bin" / "slidy"


def against_slidy(
    name: str,
    slidec: tuple[str, ...],
    runs: int,
    set_up: tuple[str, ...] = (),
    yardstick_arguments: tuple[str, ...] = (),
) -> Workload:
    """slidy always solves Korf's hundred, whatever slidec does."""
    return Workload(
        name,
        slidec,
        yardstick=slidy,
        yardstick_arguments=("solve", *yardstick_arguments),
        yardstick_stdin="../baseline/korf100.slidy.txt",
        runs=runs,
        data_folder="corpus",
        only_on_request=True,
        set_up=set_up,
        empty_cache_for_each_run=not set_up,
    )


def against_bfs(
    name: str, runs: int, data_folder: str | None = None, only_on_request: bool = False
) -> Workload:
    return Workload(
        name,
        slidec=("check", f"{{inputs}}/{name}.slide", "--time-limit", "0"),
        yardstick=bfs,
        yardstick_stdin=f"{name}.txt",
        runs=runs,
        data_folder=data_folder,
        only_on_request=only_on_request,
    )


def design(rows: int, columns: int, runs: int) -> Workload:
    return Workload(
        f"design-{rows}x{columns}",
        slidec=("design", f"--rows={rows}", f"--columns={columns}"),
        yardstick=sweep,
        yardstick_arguments=(str(rows), str(columns)),
        runs=runs,
        only_on_request=True,
    )


KLOTSKI_BLOCKS = ("5", "4", "2x2*1", "2x1*4", "1x2*1", "1x1*4")
ANALYZE = ("analyze", "{inputs}/klotski.slide", "--metric=unit")
KORF = ("check", "{inputs}/korf100.slide")
KORF_MULTI = ("check", "{inputs}/korf100-multi.slide")
ANTIPODES = ("check", "{inputs}/antipodes.slide")
LARGE_TABLES = ("tables", "build", "4x4")

WORKLOADS = [
    against_bfs("klotski", runs=50),
    against_bfs("maxi-ma", runs=20),
    against_bfs("climb-12", runs=5),
    against_bfs("rush-hour", runs=5, data_folder="baseline"),
    against_bfs("mini-climb-pro", runs=3, only_on_request=True),
    Workload("analyze-klotski", ANALYZE, sweep, KLOTSKI_BLOCKS, runs=20),
    design(5, 4, runs=3),
    design(6, 4, runs=1),
    against_slidy("korf100-empty-cache", KORF, runs=3),
    against_slidy("tables-4x4", LARGE_TABLES, runs=1),
    against_slidy("korf100-large-tables", KORF, runs=10, set_up=LARGE_TABLES),
    against_slidy("antipodes", ANTIPODES, runs=1, set_up=LARGE_TABLES),
    against_slidy("korf100-multi", KORF_MULTI, 1, KORF_MULTI, ("-m", "mtm")),
]


YARDSTICK_TIMES: dict[str, float] = {}


def yardstick_seconds(command: Command, workload: Workload, scratch: Path) -> float:
    """Several workloads share one run of slidy, which is timed once."""
    key = f"{command.words} {command.stdin}"
    if key not in YARDSTICK_TIMES:
        if workload.yardstick is slidy:
            # Its first solve builds its own tables, which is not what is compared.
            easy = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"
            subprocess.run(
                command.words, input=easy.encode(), check=True, capture_output=True
            )
        YARDSTICK_TIMES[key] = median_seconds(command, workload.runs, scratch)
    return YARDSTICK_TIMES[key]


def measure(workload: Workload, slidec: Path, inputs: Path, scratch: Path) -> list[str]:
    ours = [str(slidec), *(word.format(inputs=inputs) for word in workload.slidec)]
    theirs = Command(
        [str(workload.yardstick(scratch)), *workload.yardstick_arguments],
        inputs / workload.yardstick_stdin if workload.yardstick_stdin else None,
    )
    tables = (
        scratch
        / "tables"
        / "-".join(workload.set_up[:2] or [workload.name]).replace("/", "")
    )
    os.environ["SLIDEC_CACHE_DIR"] = str(tables)
    if workload.set_up:
        output_of(
            [str(slidec), *(word.format(inputs=inputs) for word in workload.set_up)]
        )
    # Each run pays for keeping its results, as a user's does, but finds none there.
    os.environ.pop("SLIDEC_NO_CACHE", None)
    emptied = tables if workload.empty_cache_for_each_run else tables / "results"
    prepare = shlex.join(["rm", "-rf", str(emptied)])
    shutil.rmtree(tables / "results", ignore_errors=True)
    peak = peak_mebibytes(ours, scratch)
    our_time = median_seconds(Command(ours, prepare=prepare), workload.runs, scratch)
    their_time = yardstick_seconds(theirs, workload, scratch)
    return [
        workload.name,
        duration(our_time),
        f"{workload.yardstick.__name__}, {duration(their_time)}",
        f"{our_time / their_time:.3f}",
        f"{peak:.0f} MiB",
    ]


def chosen_workloads() -> list[tuple[Workload, Path]]:
    """The workloads that the arguments ask for, each with its folder of inputs."""
    known = {workload.name: workload for workload in WORKLOADS}
    usual = [name for name, workload in known.items() if not workload.only_on_request]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        metavar="WORKLOAD",
        help=f"any of {', '.join(known)} (default: {', '.join(usual)})",
    )
    parser.add_argument(
        "--data",
        type=Path,
        metavar="DIR",
        help="a folder with baseline/ and corpus/, for inputs not in this repository",
    )
    arguments = parser.parse_args()
    chosen = []
    for name in arguments.names or usual:
        if name not in known:
            parser.error(
                f"no workload is called {name}: choose from {', '.join(known)}"
            )
        workload = known[name]
        if workload.data_folder is None:
            chosen.append((workload, YARDSTICKS))
        elif arguments.data is None:
            print(f"skipping {name}: its input needs --data DIR", file=sys.stderr)
        elif (folder := arguments.data.resolve() / workload.data_folder).is_dir():
            chosen.append((workload, folder))
        else:
            parser.error(f"{folder} is not a folder")
    return chosen


def main() -> None:
    chosen = chosen_workloads()
    if not chosen:
        return
    for tool in ["cargo", "g++", "hyperfine", GNU_TIME]:
        if not shutil.which(tool):
            sys.exit(f"{tool} is not installed")
    slidec = build_slidec()
    print_head("workload", "slidec", "yardstick", "ratio", "slidec's peak memory")
    with tempfile.TemporaryDirectory() as scratch:
        for workload, inputs in chosen:
            print_row(*measure(workload, slidec, inputs, Path(scratch)))


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"`{shlex.join(error.cmd)}` exited with {error.returncode}")
