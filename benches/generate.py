#!/usr/bin/env python3
"""Measure generate, and analyze --only. Needs cargo. Prints a Markdown table."""

import argparse
import re
import statistics
from pathlib import Path

from measure import ROOT, build_slidec, duration, print_head, print_row, timed

RUSH_HOUR = (ROOT / "examples" / "rush-hour.slide").read_text()
MAXI_MA = (ROOT / "benches" / "yardsticks" / "maxi-ma.slide").read_text()
ELBOW = "board { ARRB / ARRB / LLab / LcdC / ..eC }\ntarget R at 4, 2\nmoves finger\n"
PACK = "--count 100 --moves 4..8,9..14,15..22,23..32,33.."
JAM = (ROOT / "examples" / "colour-jam.slide").read_text()
VARIED = (
    "--count 60 --extra-moves 0..1,2..4,5..8,9.. --vary exits,colours,turns,walls,rules"
)
ANALYZE_RUNS = 9


def piped(slidec: Path, command: str, text: str) -> tuple[str, float]:
    return timed([str(slidec), *command.split(), "-"], text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="*", type=int, default=[1], metavar="SEED")
    seeds, slidec = parser.parse_args().seeds, build_slidec()
    print_head("template", "flags", "seed", "hardest", "time")
    for name, text, flags in [
        ("Rush Hour", RUSH_HOUR, PACK),
        ("Rush Hour", RUSH_HOUR, "--hardest"),
        ("Colour jam", JAM, VARIED),
        ("an L among Klotski's blocks", ELBOW, "--same-blocks --hardest"),
    ]:
        for seed in seeds:
            pack, seconds = piped(slidec, f"generate {flags} --seed {seed}", text)
            hardest = re.findall(r"^expect \w+ (\d+)", pack, re.MULTILINE)[-1]
            print_row(name, f"`{flags}`", str(seed), hardest, duration(seconds))

    commands = ["analyze --reachable --only hardest", "check --stats"]
    ours, base = (
        statistics.median(piped(slidec, it, MAXI_MA)[1] for _ in range(ANALYZE_RUNS))
        for it in commands
    )
    print()
    print_head(*(f"`{it}`" for it in commands), "ratio")
    print_row(duration(ours), duration(base), f"{ours / base:.1f}")


if __name__ == "__main__":
    main()
