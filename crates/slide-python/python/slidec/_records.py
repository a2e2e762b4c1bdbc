"""The results, whose fields have the names of the command's JSON records."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal, TypeVar

Metric = Literal["unit", "straight", "finger", "multi"]
Method = Literal["optimal", "quick", "layers", "fringe", "astar"]
Verdict = Literal["solvable", "unsolvable", "undecided", "no-target", "invalid"]


@dataclass(frozen=True, kw_only=True)
class Diagnostic:
    """An error or a warning about the text. Lines and columns count from 1."""

    path: str
    puzzle: str | None
    severity: Literal["error", "warning"]
    code: str
    message: str
    help: str | None
    note: str | None
    line: int
    column: int
    end_line: int
    end_column: int
    fixes: list[dict[str, Any]]


@dataclass(frozen=True, kw_only=True)
class Report:
    """The verdict on a puzzle, with its proved `moves` and other metrics' `bounds`.

    `reason` says why it is unsolvable. `complete` is false if a limit ran out before
    the verdict or an `expect` was decided; the report may have `bounds` even so.
    """

    path: str
    name: str
    line: int
    tags: list[str]
    verdict: Verdict
    moves: dict[Metric, int]
    bounds: dict[Metric, list[int | None]]
    reason: str | None
    complete: bool
    diagnostics: list[Diagnostic]
    rows: int
    columns: int
    blocks: int
    classes: str
    states: int | None = None
    configurations: int | None = None
    components: int | None = None
    diameter: int | None = None
    author: str | None = None
    source: str | None = None
    note: str | None = None


@dataclass(frozen=True, kw_only=True)
class Solution:
    """The result of a search. With no solution, `length` and `moves` are `None`."""

    path: str
    name: str
    verdict: Verdict
    metric: Metric
    method: Method | Literal["hand"]
    optimal: bool
    length: int | None
    moves: list[str] | None
    reason: str | None
    complete: bool
    diagnostics: list[Diagnostic]
    stages: list[dict[str, Any]] | None = None
    expanded: int | None = None


@dataclass(frozen=True, kw_only=True)
class Grade:
    """The marks of an answer. A figure is `None` if it is undefined or out of reach."""

    result: Literal[
        "solved",
        "incomplete",
        "illegal",
        "unreadable",
        "no-solution",
        "wrong-verdict",
        "undecided",
    ]
    length: int | None
    optimum: int | None
    optimal: bool | None
    first_bad_move: int | None
    moves_left: int | None
    message: str | None
    letters: Literal["tile", "gap"] | None = None


@dataclass(frozen=True, kw_only=True)
class Distance:
    """Whether a position can be solved, with bounds on the fewest moves left."""

    verdict: Verdict
    lower: int | None
    upper: int | None


Record = TypeVar("Record", Diagnostic, Report, Solution, Grade, Distance)


def record_from(kind: type[Record], fields: dict[str, Any]) -> Record:
    fields.pop("type", None)
    if fields.get("diagnostics"):
        fields["diagnostics"] = [
            record_from(Diagnostic, it) for it in fields["diagnostics"]
        ]
    # JSON has these counts as text, since they may not fit in 64 bits. int() refuses
    # text of many thousand digits, which the count for a large board has.
    for count in fields.keys() & {"states", "configurations"}:
        fields[count] = int(Decimal(fields[count]))
    return kind(**fields)
