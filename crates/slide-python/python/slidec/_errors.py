"""The exceptions. "Unsolvable" and "undecided" are results, and raise none."""

import json
from collections.abc import Sequence

from slidec._records import Diagnostic
from slidec._results import record_from


class Error(ValueError):
    """The base of this package's exceptions."""


class InvalidPuzzleError(Error):
    """The text has mistakes. For `.slide` text, `diagnostics` lists them all."""

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics)


class IllegalMoveError(Error):
    """A move in a game cannot be read, or cannot be made."""


class UnsupportedError(Error):
    """The base of `OptionError` and `NotApplicableError`."""


class OptionError(UnsupportedError):
    """An option is wrong, whatever the puzzle."""


class NotApplicableError(UnsupportedError):
    """What was asked for does not apply to this puzzle."""


class ShortfallWarning(UserWarning):
    """A collection is less than was asked for."""


class ImportNote(UserWarning):
    """An import skipped, renamed or assumed something."""


def from_json(text: str) -> Error:
    """The native module calls this to make its exceptions."""
    failure = json.loads(text)
    classes = {
        "illegal-move": IllegalMoveError,
        "wrong-option": OptionError,
        "not-applicable": NotApplicableError,
    }
    if failure["kind"] in classes:
        return classes[failure["kind"]](failure["message"])
    diagnostics = [record_from(Diagnostic, it) for it in failure["diagnostics"]]
    return InvalidPuzzleError(failure["message"], diagnostics)
