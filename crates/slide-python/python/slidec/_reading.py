"""From text and files to puzzles."""

import os
import warnings
from pathlib import Path

from slidec import _native
from slidec._calls import as_json
from slidec._errors import ImportNote
from slidec._puzzle import Puzzle


def parse(text: str) -> list[Puzzle]:
    """The puzzles of `.slide` text. A mistake raises `InvalidPuzzleError`."""
    return [Puzzle(it) for it in _native.parse(text)]


def load(path: str | os.PathLike[str]) -> list[Puzzle]:
    """The puzzles of a `.slide` file. A mistake raises `InvalidPuzzleError`."""
    shown = os.fsencode(path).decode(errors="replace")
    return [Puzzle(it) for it in _native.load(shown, Path(path).read_bytes())]


def import_text(
    text: str,
    *,
    format: str | None = None,
    name: str | None = None,
    target: str | None = None,
    target_text: str | None = None,
    car: str | None = None,
    extra_number: str | None = None,
    skip_bad: bool = False,
) -> list[Puzzle]:
    """The puzzles of text in any format of `slidec import`.

    For a board of tiles that is a list of lists, pass `str(board)`.
    Whatever had to be assumed is an `ImportNote` warning, and so is each bad puzzle
    of a collection that `skip_bad` leaves out.
    """
    options = as_json(
        format=format,
        name=name,
        target=target,
        target_text=target_text,
        car=car,
        extra_number=extra_number,
        skip_bad=skip_bad,
    )
    puzzles, notes = _native.import_text(text, options)
    for note in notes:
        warnings.warn(note, ImportNote, stacklevel=2)
    return [Puzzle(it) for it in puzzles]


def format(text: str) -> str:
    """The text in its canonical layout, as `slidec fmt` writes it."""
    return _native.format(text)
