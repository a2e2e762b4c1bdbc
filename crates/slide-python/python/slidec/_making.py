"""The operations that make a collection of puzzles."""

import json
import secrets
import warnings
from collections.abc import Iterable
from threading import Event
from typing import Literal

from slidec import _native
from slidec._calls import as_json, listed
from slidec._errors import OptionError, ShortfallWarning
from slidec._puzzle import Puzzle
from slidec._reading import parse
from slidec._records import Metric
from slidec._watching import OnProgress, watcher

Range = int | str | range
"""A number, text such as "8..12" or "15..", or `range(8, 13)`."""
Vary = Literal["exits", "colours", "turns", "walls", "rules"]
Order = Literal["file", "name", "size", "difficulty", "extra-moves"]


class Collection(list[Puzzle]):
    """A list of puzzles, with the text that held them all when they were made."""

    text: str
    shortfall: str | None
    """A sentence that says what is missing or in doubt, and why, if anything is."""
    seed: int | None
    """It makes the same puzzles again."""


def _ranges(given: Range | list[Range] | None) -> object:
    if isinstance(given, list):
        return [_ranges(it) for it in given]
    # Some would mean the ends of one range by a pair, and some two grades.
    if isinstance(given, tuple) or isinstance(given, range) and given.step != 1:
        raise OptionError(f'{given} is no range of moves; write one as in "8..12"')
    return f"{given.start}..{given.stop - 1}" if isinstance(given, range) else given


def _make(
    operation: str,
    puzzles: Iterable[Puzzle],
    excluded: Iterable[Puzzle],
    progress: OnProgress | None,
    cancel: Event | None,
    seed: int | None,
    **options: object,
) -> Collection:
    made = json.loads(
        _native.make(
            operation,
            [it._native for it in puzzles],
            [it._native for it in excluded],
            as_json(seed=str(seed), **options),
            watcher(progress, cancel),
        )
    )
    result = Collection(parse(made["text"]))
    result.text, result.shortfall, result.seed = made["text"], made["shortfall"], seed
    if result.shortfall and not (cancel and cancel.is_set()):
        warnings.warn(result.shortfall, ShortfallWarning, stacklevel=3)
    return result


def generate(
    template: Puzzle,
    *,
    count: int | None = None,
    moves: Range | list[Range] | None = None,
    extra_moves: Range | list[Range] | None = None,
    blocks: Range | None = None,
    vary: Vary | Iterable[Vary] = (),
    symmetric: bool = False,
    unique_solution: bool = False,
    hardest: bool = False,
    near: bool = False,
    same_blocks: bool = False,
    effort: int | None = None,
    seed: int | None = None,
    name: str | None = None,
    tags: str | Iterable[str] = (),
    exclude: Iterable[Puzzle] = (),
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    progress: OnProgress | None = None,
    cancel: Event | None = None,
) -> Collection:
    """Makes puzzles that have the template's board, rules and target.

    The options are the flags of `slidec generate`. A list of ranges has one for each
    grade. There is no time limit unless one is given.
    """
    return _make(
        "generate",
        [template],
        exclude,
        progress,
        cancel,
        secrets.randbits(64) if seed is None else seed,
        count=count,
        moves=_ranges(moves),
        extra_moves=_ranges(extra_moves),
        blocks=_ranges(blocks),
        vary=listed(vary),
        symmetric=symmetric,
        unique_solution=unique_solution,
        hardest=hardest,
        near=near,
        same_blocks=same_blocks,
        effort=effort,
        name=name,
        tags=listed(tags),
        time_limit=time_limit or 0,
        memory_limit=memory_limit,
        threads=threads,
    )


def scramble(
    rows: int,
    columns: int,
    *,
    count: int = 1,
    moves: Range | None = None,
    seed: int | None = None,
    name: str | None = None,
    tags: str | Iterable[str] = (),
    exclude: Iterable[Puzzle] = (),
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    progress: OnProgress | None = None,
    cancel: Event | None = None,
) -> Collection:
    """Makes random solvable puzzles of numbered tiles, as `slidec scramble` does."""
    return _make(
        "scramble",
        [],
        exclude,
        progress,
        cancel,
        secrets.randbits(64) if seed is None else seed,
        rows=rows,
        columns=columns,
        count=count,
        moves=_ranges(moves),
        name=name,
        tags=listed(tags),
        time_limit=time_limit,
        memory_limit=memory_limit,
        threads=threads,
    )


def pack(
    puzzles: Iterable[Puzzle],
    *,
    moves: Range | None = None,
    metric: Metric | None = None,
    sort: Order = "file",
    reverse: bool = False,
    unique: bool = False,
    name: str | None = None,
    prove: bool = False,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    threads: int | None = None,
    remember: bool = False,
    progress: OnProgress | None = None,
    cancel: Event | None = None,
) -> Collection:
    """Chooses, sorts and renames puzzles of any files, as `slidec pack` does."""
    return _make(
        "pack",
        puzzles,
        [],
        progress,
        cancel,
        None,
        moves=_ranges(moves),
        metric=metric,
        sort=sort,
        reverse=reverse,
        unique=unique,
        name=name,
        prove=prove,
        time_limit=time_limit,
        memory_limit=memory_limit,
        threads=threads,
        remember=remember,
    )
