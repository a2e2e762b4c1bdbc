"""Check, solve, grade and draw sliding puzzles: Klotski, Rush Hour and their kin.

>>> import slidec
>>> puzzle = slidec.parse("board { 4 1 2 / 5 . 3 }\\ntarget ordered")[0]
>>> puzzle.solve().length
5
"""

from slidec._errors import (
    Error,
    IllegalMoveError,
    ImportNote,
    InvalidPuzzleError,
    UnsupportedError,
)
from slidec._game import Game
from slidec._native import VERSION as __version__
from slidec._puzzle import Puzzle
from slidec._reading import format, import_text, load, parse
from slidec._records import Diagnostic, Distance, Grade, Report, Solution

__all__ = [
    "Diagnostic",
    "Distance",
    "Error",
    "Game",
    "Grade",
    "IllegalMoveError",
    "ImportNote",
    "InvalidPuzzleError",
    "Puzzle",
    "Report",
    "Solution",
    "UnsupportedError",
    "__version__",
    "format",
    "import_text",
    "load",
    "parse",
]
