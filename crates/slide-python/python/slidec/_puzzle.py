"""A puzzle, and the searches on it."""

import json
from collections.abc import Iterable, Sequence
from threading import Event
from typing import Any, Literal, cast, overload

from slidec import _native
from slidec._calls import as_json, call, listed
from slidec._game import Game
from slidec._records import Analysis, Grade, Metric, Report, Solution
from slidec._results import record_from
from slidec._watching import OnProgress, watcher

Method = Literal["optimal", "quick", "layers", "fringe", "astar", "hand"]
Figure = Literal["components", "diameter", "distances", "hardest", "idle", "structure"]
Format = Literal[
    "picture", "animation", "svg", "html", "markdown", "text", "boards", "moves"
]


class Puzzle:
    """A board with its blocks, rules and target. Get one from `load` or `parse`.

    Every search takes the same limits. `time_limit` is in seconds; the default is 60,
    and 0 lifts it. `memory_limit` is in bytes, or text such as "512M"; the default is
    half of the machine's. `threads` is one for each core by default.
    """

    def __init__(self, native: _native.Puzzle) -> None:
        self._native = native

    @property
    def name(self) -> str:
        """Its name, or one taken from its file."""
        return self._native.name()

    @property
    def tags(self) -> list[str]:
        """The words of its `tag` statements."""
        return cast("list[str]", json.loads(self._native.summary())["tags"])

    @property
    def metric(self) -> Metric:
        """How it counts moves, unless a search is told otherwise."""
        return cast("Metric", json.loads(self._native.summary())["metric"])

    @property
    def text(self) -> str:
        """`.slide` text that holds only this puzzle, after its file's defaults."""
        return self._native.text()

    def describe(self, *, metric: Metric | None = None) -> str:
        """The board, the rules, the target and the notation, in plain words."""
        return cast("str", call(self._native, "describe", metric=metric))

    def check(
        self,
        *,
        metric: Metric | None = None,
        stats: bool = False,
        prove: bool = False,
        time_limit: float | None = None,
        memory_limit: int | str | None = None,
        threads: int | None = None,
        remember: bool = False,
    ) -> Report:
        """Proves the verdict and the optimal counts, and tests each `expect`.

        `metric` is counted besides the puzzle's own, and `stats` counts the states.
        `prove` spends the time limit on the optimum of a large tile puzzle, which
        otherwise gets bounds. `remember` shares results with the command's cache.
        """
        return record_from(
            Report,
            call(
                self._native,
                "check",
                metric=metric,
                stats=stats,
                prove=prove,
                time_limit=time_limit,
                memory_limit=memory_limit,
                threads=threads,
                remember=remember,
            ),
        )

    def solve(
        self,
        *,
        metric: Metric | None = None,
        method: Method | None = None,
        effort: int | None = None,
        weight: float | None = None,
        time_limit: float | None = None,
        memory_limit: int | str | None = None,
        threads: int | None = None,
        remember: bool = False,
    ) -> Solution:
        """Finds a solution, which by default is optimal.

        `effort` is for the method "quick", and `weight` for "astar".
        """
        return record_from(
            Solution,
            call(
                self._native,
                "solve",
                metric=metric,
                method=method,
                effort=effort,
                weight=weight,
                time_limit=time_limit,
                memory_limit=memory_limit,
                threads=threads,
                remember=remember,
            ),
        )

    def analyze(
        self,
        *,
        metric: Metric | None = None,
        reachable: bool = False,
        only: Figure | Iterable[Figure] = (),
        time_limit: float | None = None,
        memory_limit: int | str | None = None,
        threads: int | None = None,
        remember: bool = False,
        progress: OnProgress | None = None,
        cancel: Event | None = None,
    ) -> Analysis:
        """The figures of its state graph, as `slidec analyze` finds them."""
        options = as_json(
            metric=metric,
            reachable=reachable,
            only=listed(only),
            time_limit=time_limit,
            memory_limit=memory_limit,
            threads=threads,
            remember=remember,
        )
        found = self._native.analyze(options, watcher(progress, cancel))
        return record_from(Analysis, json.loads(found))

    def grade(
        self,
        answer: str | Sequence[str | int | Sequence[str | int]] | None,
        *,
        letters: Literal["auto", "tile", "gap"] = "auto",
        each_move: bool = False,
        prove: bool = False,
        metric: Metric | None = None,
        time_limit: float | None = None,
        memory_limit: int | str | None = None,
        threads: int | None = None,
        remember: bool = False,
    ) -> Grade:
        """Marks an answer, which is moves or "no solution". `None` has no moves.

        `letters` says whose direction a bare letter gives. With "auto" it may be the
        tile's or the gap's. `each_move` also finds the `distances`.
        """
        moves = answer if answer is None or isinstance(answer, str) else list(answer)
        return record_from(
            Grade,
            call(
                self._native,
                "grade",
                moves=moves,
                letters=letters,
                each_move=each_move,
                prove=prove,
                metric=metric,
                time_limit=time_limit,
                memory_limit=memory_limit,
                threads=threads,
                remember=remember,
            ),
        )

    def export(
        self,
        *,
        metric: Metric | None = None,
        method: Method | None = None,
        effort: int | None = None,
        weight: float | None = None,
        prove: bool = False,
        time_limit: float | None = None,
        memory_limit: int | str | None = None,
        threads: int | None = None,
        remember: bool = False,
    ) -> dict[str, Any]:
        """The level that `slidec export` writes, with its counts and a solution."""
        level: dict[str, Any] = call(
            self._native,
            "export",
            metric=metric,
            method=method,
            effort=effort,
            weight=weight,
            prove=prove,
            time_limit=time_limit,
            memory_limit=memory_limit,
            threads=threads,
            remember=remember,
        )
        return level

    @overload
    def render(self, format: Literal["png"]) -> bytes: ...
    @overload
    def render(
        self,
        format: Format = "picture",
        *,
        metric: Metric | None = None,
        method: Method | None = None,
        every: int | None = None,
        time_limit: float | None = None,
        memory_limit: int | str | None = None,
        threads: int | None = None,
    ) -> str: ...
    def render(
        self,
        format: str = "picture",
        *,
        metric: Metric | None = None,
        method: Method | None = None,
        every: int | None = None,
        time_limit: float | None = None,
        memory_limit: int | str | None = None,
        threads: int | None = None,
    ) -> str | bytes:
        """Draws the puzzle as a picture or a PNG, or a solution in any other format."""
        if format == "png":
            return _native.png(self.render())
        text: str = call(
            self._native,
            "render",
            format=format,
            metric=metric,
            method=method,
            every=every,
            time_limit=time_limit,
            memory_limit=memory_limit,
            threads=threads,
        )
        return text

    def play(self, *, metric: Metric | None = None) -> Game:
        """Starts a game."""
        return Game(self._native.play(as_json(metric=metric)), Puzzle)

    def __deepcopy__(self, _: object) -> "Puzzle":
        return self

    def __reduce__(self) -> tuple[object, tuple[str, str, str]]:
        return _restored, (self._native.path(), self.name, self.text)

    def __repr__(self) -> str:
        return f"<slidec.Puzzle {self.name!r}>"

    def _repr_svg_(self) -> str:
        """Jupyter calls this to draw the puzzle."""
        return self.render()


def _restored(path: str, name: str, text: str) -> Puzzle:
    """Stored pickles name this function, so it must keep its name and its module."""
    return Puzzle(_native.restore(path, name, text)[0])
