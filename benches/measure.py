"""Building slidec, and measuring the time and memory of whole processes."""

import atexit
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
YARDSTICKS = ROOT / "benches" / "yardsticks"
GNU_TIME = "/usr/bin/time"


@dataclass(frozen=True)
class Command:
    words: list[str]
    stdin: Path | None = None
    # Runs before each timed run.
    prepare: str = ":"


def output_of(words: list[str]) -> str:
    return subprocess.run(
        words, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def timed(words: list[str], text: str) -> tuple[str, float]:
    """What the command prints for this input, and its time."""
    began = time.monotonic()
    done = subprocess.run(words, input=text, capture_output=True, text=True, check=True)
    return done.stdout, time.monotonic() - began


@cache
def compiled(source: Path, scratch: Path) -> Path:
    """A yardstick that is written in C++."""
    binary = scratch / source.stem
    flags = ["-O3", "-march=native", "-std=c++17"]
    output_of(["g++", *flags, str(source), "-o", str(binary)])
    return binary


@cache
def own_cache() -> Path:
    """Keeps slidec from remembering any result, and from the user's own tables."""
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    os.environ.update(SLIDEC_CACHE_DIR=str(folder), SLIDEC_NO_CACHE="1")
    return folder


def build_slidec() -> Path:
    own_cache()
    build = ["cargo", "build", "--release", "--locked", "--package", "slidec"]
    lines = output_of([*build, "--message-format=json-render-diagnostics"]).splitlines()
    executables = (json.loads(line).get("executable") for line in lines)
    return Path(next(filter(None, executables)))


def median_seconds(command: Command, runs: int, scratch: Path) -> float:
    report = scratch / "times.json"
    options = ["--style=none", f"--export-json={report}"]
    # A cold start only shows in runs that are short enough to repeat often.
    options += [f"--runs={runs}", f"--warmup={runs // 10}"]
    options += [f"--prepare={command.prepare}"]
    # Older versions of hyperfine take input only through a shell, whose time they subtract.
    redirection = f" < {shlex.quote(str(command.stdin))}" if command.stdin else ""
    output_of(["hyperfine", *options, shlex.join(command.words) + redirection])
    return float(json.loads(report.read_text())["results"][0]["median"])


def peak_mebibytes(words: list[str], scratch: Path) -> float:
    report = scratch / "usage.txt"
    output_of([GNU_TIME, "-v", "-o", str(report), *words])
    found = re.search(
        r"Maximum resident set size \(kbytes\): (\d+)", report.read_text()
    )
    if not found:
        sys.exit(f"{GNU_TIME} -v did not report the peak memory")
    return int(found[1]) / 1024


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_head(*cells: str) -> None:
    print()
    print_row(*cells)
    print("|---" + "|---:" * (len(cells) - 1) + "|")
