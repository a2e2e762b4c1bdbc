"""A Gymnasium environment, which importing this module registers.

>>> import gymnasium, slidec.gym
>>> env = gymnasium.make("slidec/Puzzle-v0", puzzles=slidec.scramble(3, 3, count=9))
"""

import operator
from collections.abc import Iterable
from typing import Any, Literal

import gymnasium
import numpy as np
from numpy.typing import NDArray

from slidec import _native
from slidec._errors import NotApplicableError, OptionError
from slidec._puzzle import Puzzle
from slidec._records import Metric

Observation = NDArray[np.int32]
Info = dict[str, Any]

GATE, WALL, EMPTY = -2, -1, 0


class Count(int):
    """A vector environment puts plain integers into an array that cannot hold None."""


class PuzzleEnv(gymnasium.Env[Observation, np.int64]):
    """Plays one of some puzzles in each episode, a step at a time.

    An action is four times the index of a block, plus 0 to 3 for up, down, left and
    right. The first layer of an observation has one more than each block's index, and
    the second one more than its name's index in `names`. In both, 0 is empty, -1 is a
    wall and -2 a gate.
    """

    def __init__(
        self,
        puzzles: Puzzle | Iterable[Puzzle],
        reward: Literal["sparse", "distance"] = "sparse",
        metric: Metric | None = None,
        moves_left: bool = True,
        render_mode: Literal["ansi", "rgb_array"] | None = None,
    ) -> None:
        self.puzzles = [puzzles] if isinstance(puzzles, Puzzle) else list(puzzles)
        if not self.puzzles:
            raise OptionError("`puzzles` is empty")
        if reward not in ("sparse", "distance"):
            raise OptionError(f"`reward` is `sparse` or `distance`, and not `{reward}`")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise OptionError(f"`{render_mode}` is neither `ansi` nor `rgb_array`")
        self.render_mode = render_mode
        self._metric, self._is_sparse = metric, reward == "sparse"
        self._counts = moves_left or not self._is_sparse

        names: set[str] = set()
        rows = columns = blocks = self._actions = 1
        for puzzle in self.puzzles:
            game = puzzle.play(metric=metric)
            board, own = game.board(), game._native.block_names()
            names.update(own)
            rows, columns = max(rows, len(board)), max(columns, len(board[0]))
            blocks = max(blocks, len(own))
            self._actions = max(self._actions, len(game._native.legal_steps()))
        self.names = sorted(names, key=lambda name: (len(name), name))
        self._shape = (2, rows, columns)
        most = max(blocks, len(names))
        self.observation_space = gymnasium.spaces.Box(GATE, most, self._shape, np.int32)
        self.action_space = gymnasium.spaces.Discrete(self._actions)
        self._begin(self.puzzles[0])

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """`options["puzzle"]` is one of the puzzles, its index or its name."""
        super().reset(seed=seed)
        choice = (options or {}).get("puzzle")
        if choice is None:
            choice = self.np_random.integers(len(self.puzzles))
        self._begin(self._chosen(choice))
        self._count()
        if self._counts and self._verdict == "no-target":
            raise NotApplicableError(f'"{self.puzzle.name}" has no target')
        return self._observe(), self._info()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, Info]:
        """An illegal action changes nothing. The target or a dead end terminates."""
        number, before = operator.index(action), self._left
        if not 0 <= number < self._actions:
            raise OptionError(f"there is no action {number}")
        has_moved = self.game._native.make_step(number)
        if has_moved:
            self._count()
        is_solved, is_lost = self.game.is_solved(), self._verdict == "unsolvable"
        if self._is_sparse:
            reward = int(is_solved and has_moved)
        elif before is not None and self._left is not None:
            reward = before - self._left
        else:
            reward = -int(is_lost and has_moved)
        return self._observe(), float(reward), is_solved or is_lost, False, self._info()

    def render(self) -> Any:
        if self.render_mode != "rgb_array":
            return self.render_mode and self.game.render("text")
        width, pixels = _native.pixels(self.game.render("svg"))
        return np.frombuffer(pixels, np.uint8).reshape(-1, width, 4)[:, :, :3].copy()

    def _chosen(self, choice: Any) -> Puzzle:
        if not isinstance(choice, str | Puzzle):
            return self.puzzles[operator.index(choice)]
        for puzzle in self.puzzles:
            if puzzle is choice or isinstance(choice, str) and puzzle.name == choice:
                return puzzle
        raise OptionError(f"{choice!r} is not among the puzzles")

    def _begin(self, puzzle: Puzzle) -> None:
        self.puzzle, self.game = puzzle, puzzle.play(metric=self._metric)
        self._left: int | None = None
        self._verdict = "undecided"
        board, names = self.game.board(), self.game._native.block_names()
        self._size = (len(board), len(board[0]))
        # A negative cell indexes these rows from their ends.
        layers = [range(1, len(names) + 1), [self.names.index(it) + 1 for it in names]]
        self._codes = np.array([[EMPTY, *it, GATE, WALL] for it in layers], np.int32)

    def _count(self) -> None:
        if not self._counts:
            return
        is_known, self._left = self.game._native.known_moves_left()
        if is_known:
            self._verdict = "unsolvable" if self._left is None else "solvable"
            return
        distance = self.game.distance()
        self._verdict = distance.verdict
        self._left = distance.upper if distance.lower == distance.upper else None

    def _observe(self) -> Observation:
        rows, columns = self._size
        cells = np.frombuffer(self.game._native.cells(), np.int32)
        observation = np.full(self._shape, WALL, np.int32)
        observation[:, :rows, :columns] = self._codes.take(cells.reshape(self._size), 1)
        return observation

    def _info(self) -> Info:
        legal = bytearray(self.game._native.legal_steps().ljust(self._actions, b"\0"))
        left = None if self._left is None else Count(self._left)
        return {"action_mask": np.frombuffer(legal, np.int8), "moves_left": left}


gymnasium.register("slidec/Puzzle-v0", entry_point="slidec.gym:PuzzleEnv")
