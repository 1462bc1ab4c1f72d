"""The grading sheet, with a line for each of several targets."""

import re
from pathlib import PurePath

from ..experiment.results import Comparison, Row, Verdict, first_failing, worst
from .records import problem
from .report_tables import STOPS, sizes_with
from .tables import Cell, Table

PROBLEM_WIDTH = 100
COLUMNS = ("first_failing_n", "agrees at", "declines", "seconds", "problem")


def grading_table(report: Comparison, as_data: bool) -> Table:
    headers = ["target", "verdict", "task", *COLUMNS]
    if as_data:
        headers = ["target", "verdict", *COLUMNS, "task"]
    grades = [grade(target, report.rows_of(target), as_data) for target in report.targets]
    rows = [[each[header] for header in headers] for each in grades]
    return Table(headers, rows, right=["first_failing_n", "seconds"])


def grade(
    target: str, rows: list[Row], as_data: bool = False, width: int = PROBLEM_WIDTH
) -> dict[str, Cell]:
    failing = first_failing(rows)
    has_answered = any(row.count is not None or row.method for row in rows)
    seconds = round(sum(row.solve_seconds or 0 for row in rows), 4)
    return {
        "target": target,
        "verdict": str(worst(rows)),
        "task": rows[0].task if has_answered else "",
        "first_failing_n": failing.n if failing else None,
        "agrees at": sizes_with(rows, Verdict.AGREE),
        "declines": sizes_with(rows, Verdict.DECLINED),
        "seconds": seconds if as_data else why_untimed(rows) or seconds,
        "problem": _problem(target, rows, width),
    }


def file_of(target: str) -> str:
    """Its name without that of a function."""
    return re.sub(r":[\w.]+$", "", target)


def why_untimed(rows: list[Row]) -> str | None:
    """A total would flatter a program that has not run to its end."""
    stops = {row.stopped_by for row in rows if row.stopped}
    return next((STOPS[stop] for stop in STOPS if stop in stops), None)


def _problem(target: str, rows: list[Row], width: int) -> str:
    verdict = worst(rows)
    deciding = first_failing(rows) or next((row for row in rows if row.verdict == verdict), None)
    if deciding is None:
        return "nothing was compared" if rows else "the run was interrupted before it had an answer"
    said = "" if verdict == Verdict.AGREE else " ".join((problem(deciding) or "").split())
    if len(said) >= width:  # its name has a column already, so the room goes to the error
        file = r"\S*" + re.escape(PurePath(file_of(target)).name)
        said = re.sub(f"{file}(?=[ ,])", "it", re.sub(f"^{file}, ", "", said))
    return said if len(said) < width else said[: width - len("...")] + "..."
