"""Progress and cancellation of long work."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from threading import Event


@dataclass(frozen=True)
class Progress:
    """How far the work has come."""

    puzzles: int
    """How many have been made, or measured for a pack."""
    states: int
    """How many the running searches have visited."""


OnProgress = Callable[[Progress], object]


def watcher(progress: OnProgress | None, cancel: Event | None) -> Callable[[str], bool]:
    """The native module calls the result now and then, and stops if it says so."""

    def watch(fields: str) -> bool:
        if progress is not None:
            progress(Progress(**json.loads(fields)))
        return cancel is not None and cancel.is_set()

    return watch
