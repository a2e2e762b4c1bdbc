"""A puzzle in play."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, cast, overload

from slidec import _native
from slidec._calls import call
from slidec._records import Distance
from slidec._results import record_from

if TYPE_CHECKING:
    from slidec._puzzle import Puzzle

Move = str | Mapping[str, object]


class Game:
    """A puzzle in play. Moves are written as in a `solution`, such as "a:D2L"."""

    def __init__(
        self, native: _native.Game, wrap: Callable[[_native.Puzzle], "Puzzle"]
    ) -> None:
        self._native, self._wrap = native, wrap

    def move(self, moves: Move | Sequence[Move]) -> None:
        """Makes one or more moves, or raises `IllegalMoveError` and makes none.

        A move is text, or a slide of an exported level.
        """
        if isinstance(moves, str):
            self._native.make_move(moves)
        else:
            each = [moves] if isinstance(moves, Mapping) else list(moves)
            call(self._native, "move", moves=each)

    def __copy__(self) -> "Game":
        return Game(self._native.copy(), self._wrap)

    def __deepcopy__(self, _: object) -> "Game":
        return self.__copy__()

    def undo(self) -> bool:
        """Takes back the last move. Returns whether there was one."""
        return cast("bool", call(self._native, "undo"))

    def redo(self) -> bool:
        """Makes the move that was last taken back. Returns whether there was one."""
        return cast("bool", call(self._native, "redo"))

    def restart(self) -> None:
        """Goes back to the start."""
        call(self._native, "restart")

    def board(self) -> list[list[str]]:
        """The cells of each row: a name, or "." if empty, "#" or "-"."""
        return cast("list[list[str]]", call(self._native, "board"))

    def is_solved(self) -> bool:
        """Whether the position meets the target."""
        return self._native.is_solved()

    def moves(self) -> list[str]:
        """The moves that have been made."""
        return cast("list[str]", call(self._native, "moves"))

    def legal_moves(self) -> list[str]:
        """Every straight slide that a block can make now."""
        return self._native.legal_moves()

    def position(self) -> "Puzzle":
        """A puzzle that starts from here."""
        return self._wrap(_native.parse(call(self._native, "position"))[0])

    @overload
    def render(self, format: Literal["svg", "text"] = "svg") -> str: ...
    @overload
    def render(self, format: Literal["png"]) -> bytes: ...
    def render(self, format: str = "svg") -> str | bytes:
        """Draws the current position alone."""
        if format == "png":
            return _native.png(self.render())
        return cast("str", call(self._native, "render", format=format))

    def _repr_svg_(self) -> str:
        """Jupyter calls this to draw the game."""
        return self.render()

    def best_moves(
        self,
        *,
        time_limit: float | None = None,
        memory_limit: int | str | None = None,
        threads: int | None = None,
    ) -> list[str] | None:
        """Every move that begins a shortest solution. `None` if that is not proved."""
        return cast(
            "list[str] | None",
            call(
                self._native,
                "best_moves",
                time_limit=time_limit,
                memory_limit=memory_limit,
                threads=threads,
            ),
        )

    def hint(
        self,
        *,
        time_limit: float | None = None,
        memory_limit: int | str | None = None,
        threads: int | None = None,
    ) -> str | None:
        """The next move of a solution. `None` if it is solved, or none was found."""
        return cast(
            "str | None",
            call(
                self._native,
                "hint",
                time_limit=time_limit,
                memory_limit=memory_limit,
                threads=threads,
            ),
        )

    def distance(
        self,
        *,
        time_limit: float | None = None,
        memory_limit: int | str | None = None,
        threads: int | None = None,
    ) -> Distance:
        """Whether the target can still be reached, and bounds on the moves left."""
        return record_from(
            Distance,
            call(
                self._native,
                "distance",
                time_limit=time_limit,
                memory_limit=memory_limit,
                threads=threads,
            ),
        )

    def moves_left(
        self,
        *,
        time_limit: float | None = None,
        memory_limit: int | str | None = None,
        threads: int | None = None,
    ) -> int | None:
        """The fewest moves left. If it is `None`, `distance` says why."""
        is_known, left = self._native.known_moves_left()
        if is_known:
            return left
        distance = self.distance(
            time_limit=time_limit, memory_limit=memory_limit, threads=threads
        )
        return distance.upper if distance.lower == distance.upper else None
