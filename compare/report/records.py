"""A row as one flat record, for CSV and for a DataFrame."""

from typing import Any

from ..experiment.parameters import written
from ..experiment.results import Row

STATISTICS = ("variables", "constraints", "branches", "conflicts", "propagations")
NESTED = ("counterexample", "explanation", "parameters", "stats", "baseline", "spread_seconds")


def record(row: Row) -> dict[str, Any]:
    """The keys of its JSON, with the nested ones spread out. A stopped run has no `seconds`."""
    flat = {name: value for name, value in row.to_json().items() if name not in NESTED}
    has_a_time = row.solve_seconds is not None and not row.stopped
    flat["task"], flat["verdict"], flat["message"] = str(row.task), str(row.verdict), problem(row)
    flat["seconds"] = row.seconds if has_a_time else None
    flat["least_seconds"], flat["most_seconds"] = row.spread_seconds or (None, None)
    flat["parameters"] = " ".join(written(name, value) for name, value in row.parameters.items())
    flat |= row.parameters | dict.fromkeys(STATISTICS) | (row.stats or {})
    if row.baseline:
        flat["baseline_verdict"] = str(row.baseline.verdict)
        flat["baseline_seconds"] = row.baseline.seconds
        flat["changed"] = " ".join(row.baseline.changes)
    return flat


def problem(row: Row) -> str | None:
    return row.counterexample.message if row.counterexample else row.note
