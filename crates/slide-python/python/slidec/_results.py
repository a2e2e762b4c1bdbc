"""From the JSON of a result to its class."""

from decimal import Decimal
from typing import TypeVar

from slidec._calls import Fields
from slidec._records import (
    Analysis,
    Diagnostic,
    Distance,
    Grade,
    Report,
    Solution,
    TargetDistances,
)

Record = TypeVar(
    "Record", Diagnostic, Report, Solution, Grade, Distance, Analysis, TargetDistances
)

COUNTS = {"states", "configurations", "optimal_solutions", "distinct_solutions"}


def record_from(kind: type[Record], fields: Fields) -> Record:
    fields.pop("type", None)
    if fields.get("diagnostics"):
        fields["diagnostics"] = [
            record_from(Diagnostic, it) for it in fields["diagnostics"]
        ]
    if fields.get("target"):
        fields["target"] = record_from(TargetDistances, fields["target"])
    # JSON has these counts as text, since they may not fit in 64 bits. int() refuses
    # text of many thousand digits, which the count for a large board has.
    for count in fields.keys() & COUNTS:
        fields[count] = int(Decimal(fields[count]))
    return kind(**fields)
