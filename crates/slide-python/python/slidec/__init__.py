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
    NotApplicableError,
    OptionError,
    ShortfallWarning,
    UnsupportedError,
)
from slidec._game import Game
from slidec._making import Collection, generate, pack, scramble
from slidec._native import VERSION as __version__
from slidec._puzzle import Puzzle
from slidec._reading import format, import_text, load, parse
from slidec._records import Analysis, Diagnostic, Distance, Grade, Report, Solution
from slidec._watching import Progress

analyze = Puzzle.analyze

__all__ = [
    "Analysis",
    "Collection",
    "Diagnostic",
    "Distance",
    "Error",
    "Game",
    "Grade",
    "IllegalMoveError",
    "ImportNote",
    "InvalidPuzzleError",
    "NotApplicableError",
    "OptionError",
    "Progress",
    "Puzzle",
    "Report",
    "ShortfallWarning",
    "Solution",
    "UnsupportedError",
    "__version__",
    "analyze",
    "format",
    "generate",
    "import_text",
    "load",
    "pack",
    "parse",
    "scramble",
]
