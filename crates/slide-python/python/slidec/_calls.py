"""Calls to the native module, with JSON for their options and results."""

import json
from typing import Any

from slidec import _native


def as_json(**options: object) -> str:
    return json.dumps({key: it for key, it in options.items() if it is not None})


def call(
    native: _native.Puzzle | _native.Game, operation: str, **options: object
) -> Any:
    return json.loads(native.call(operation, as_json(**options)))
