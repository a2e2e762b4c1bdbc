#!/usr/bin/env python3
"""Measure random play on 8-puzzles, with the exact moves left after every step.

Needs a release build of the package in the running Python: pip install ".[gym]"
"""

import random
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

import gymnasium
import slidec
import slidec.gym
from measure import own_cache, print_head, print_row

EPISODES = 1000
STEPS = 100
RUNS = 5


def in_environment(puzzles: list[slidec.Puzzle]) -> None:
    env = gymnasium.make("slidec/Puzzle-v0", puzzles=puzzles, reward="distance")
    for index in range(EPISODES):
        _, info = env.reset(options={"puzzle": index})
        for _ in range(STEPS):
            *_, info = env.step(random.choice(info["action_mask"].nonzero()[0]))


def in_game(puzzles: list[slidec.Puzzle]) -> None:
    for puzzle in puzzles:
        game = puzzle.play()
        for _ in range(STEPS):
            game.move(random.choice(game.legal_moves()))
            game.moves_left()


def rate(play: Callable[[list[slidec.Puzzle]], None], seed: int) -> float:
    puzzles = slidec.scramble(3, 3, count=EPISODES, seed=seed)
    began = time.perf_counter()
    play(puzzles)
    return EPISODES * STEPS / (time.perf_counter() - began)


def rates(play: Callable[[list[slidec.Puzzle]], None]) -> list[float]:
    """Each run has its own process, since the package keeps its tables of distances."""
    found = []
    for seed in range(RUNS):
        with ProcessPoolExecutor(max_workers=1) as pool:
            found.append(pool.submit(rate, play, seed).result())
    return found


def main() -> None:
    own_cache()
    print_head("played by", "steps a second", "in the slowest run")
    for name, play in [("the environment", in_environment), ("`Game`", in_game)]:
        found = rates(play)
        print_row(name, f"{statistics.median(found):,.0f}", f"{min(found):,.0f}")


if __name__ == "__main__":
    main()
