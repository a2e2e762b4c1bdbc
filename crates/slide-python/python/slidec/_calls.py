"""Calls to the native module, with JSON for their options and results."""

import json
from collections.abc import Iterable
from typing import Any

from slidec import _native

Fields = dict[str, Any]


def plain(value: Any) -> object:
    """NumPy's arrays and numbers, which JSON does not know, as Python's own."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"an option cannot be of the type {type(value).__name__}")
    return value.tolist()


def listed(words: str | Iterable[str]) -> list[str]:
    """Text is a list with commas, as for the command."""
    return words.split(",") if isinstance(words, str) else list(words)


def as_json(**options: object) -> str:
    given = {key: it for key, it in options.items() if it is not None}
    return json.dumps(given, default=plain)


def call(
    native: _native.Puzzle | _native.Game, operation: str, **options: object
) -> Any:
    return json.loads(native.call(operation, as_json(**options)))
