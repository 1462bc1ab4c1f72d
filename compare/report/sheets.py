"""The report's lists: the grading sheet, each submission's part, and a row for each run.

A name, its verdict and its time come first in a row, since a phone has room for no more.
"""

import os
import re
from copy import copy
from dataclasses import dataclass, replace

from ...models.wording import duration
from ...solvers.outcome import Status
from ..experiment.results import Comparison, Row, Verdict, first_failing, worst
from . import report_tables, verdicts
from .cells import STYLES
from .grading import file_of, grade, why_untimed
from .tables import Cell, Styled, Table

PROBLEM_WIDTH = 200
SIGNS = {
    Verdict.AGREE: "✓",
    Verdict.DISAGREE: "✗",
    Verdict.INCONCLUSIVE: "?",
    Verdict.DECLINED: "–",
}
NUMBERS = ("n", "seed", "time", "found", "classes", "build", "solve", "vs CP-SAT", "first wrong at")


@dataclass(frozen=True)
class Submission:
    name: str
    verdict: Styled
    rows: list[Row]
    findings: list[verdicts.Finding]
    notes: list[str]
    failure: verdicts.Failure | None
    runs: Table | None


def signed(verdict: Verdict) -> Styled:
    return Styled(f"{SIGNS[verdict]}\N{NO-BREAK SPACE}{verdict}", STYLES.get(verdict, "muted"))


def without_the_folder(report: Comparison) -> tuple[str, Comparison]:
    """The folder that several targets share, and the report with shorter names for them."""
    folder = os.path.dirname(report.targets[0]) if len(report.targets) > 1 else ""
    while folder and not all(target.startswith(folder + os.sep) for target in report.targets):
        folder = folder.rpartition(os.sep)[0]
    if not folder or any("{n}" in target for target in report.targets):
        return "", report
    folder += os.sep

    def short(text: str) -> str:
        return re.sub(rf"(?<!\S){re.escape(folder)}", "", text)

    def shortened(row: Row) -> Row:
        example = row.counterexample
        return replace(
            row,
            solver=row.solver.removeprefix(folder),
            label=row.label.removeprefix(folder),
            note=row.note and short(row.note),
            counterexample=example and replace(example, fault=short(example.fault)),
        )

    report = copy(report)
    report.targets = [target.removeprefix(folder) for target in report.targets]
    report.rows = list(map(shortened, report.rows))
    return folder, report


def with_a_known_task(report: Comparison) -> Comparison:
    """Without the submissions that gave no answer at all, unless a limit was what stopped them."""
    limits = (Status.TIME_LIMIT, Status.OTHER_LIMIT)
    judged = (Verdict.AGREE, Verdict.DISAGREE)
    telling = [row for row in report.rows if row.verdict in judged or row.stopped_by in limits]
    kept, report = {row.solver for row in telling}, copy(report)
    report.rows = [row for row in report.rows if row.solver in kept]
    return report


def grading_sheet(report: Comparison) -> Table:
    return _table([_graded(target, report.rows_of(target)) for target in report.targets])


def _graded(target: str, rows: list[Row]) -> dict[str, Cell]:
    graded = grade(target, rows, width=PROBLEM_WIDTH)
    total = sum(row.solve_seconds or 0 for row in rows)
    return {
        "submission": target,
        "verdict": signed(worst(rows)),
        "time": why_untimed(rows) or duration(total or None),
        "task": graded["task"],
        "first wrong at": graded["first_failing_n"],
        **{header: graded[header] for header in ("agrees at", "declines", "problem")},
    }


def unsaid_notes(report: Comparison) -> list[str]:
    """A command that may settle a row is given beside that row."""
    commands = tuple(row.to_settle for row in report.rows if row.to_settle)
    return [note for note in report.notes if not note.endswith(commands)]


def submissions(report: Comparison, folder: str, notes: list[str]) -> list[Submission]:
    return [_submission(report, folder, target, notes) for target in report.targets]


def _submission(report: Comparison, folder: str, target: str, notes: list[str]) -> Submission:
    rows = report.rows_of(target)
    failing = first_failing(rows)
    settled = [row for row in rows if row.verdict != Verdict.INCONCLUSIVE]
    said = [verdicts.established(report, target), *report_tables.remarks(settled)]
    if not rows:
        said.append("The run was interrupted before it had an answer.")
    file = rf"(?<!\S){re.escape(folder + file_of(target))}(?![\w.])"
    has_run = any(row.solve_seconds is not None for row in rows)
    return Submission(
        name=target,
        verdict=signed(worst(rows)),
        rows=rows,
        findings=[*map(verdicts.Finding, filter(None, said)), *verdicts.doubts(report, rows)],
        notes=[note for note in notes if re.search(file, note)],
        failure=failing and verdicts.failure(report, [failing]),
        runs=runs_table(report, rows) if has_run else None,
    )


def runs_table(report: Comparison, rows: list[Row], title: str = "") -> Table:
    """Without a title, the rows are all of one submission."""
    records = [_run(report, row) for row in rows]
    if not title:
        records = [record | {"solver": None, "task": None} for record in records]
    return _table(records, title)


def _run(report: Comparison, row: Row) -> dict[str, Cell]:
    is_timed = row.solve_seconds is not None and not (row.stopped or row.derived)
    has_a_build = is_timed and row.build_seconds is not None
    time = report_tables.timed(row, row.seconds if is_timed else None)
    return {
        "solver": row.label,
        "n": row.n,
        "verdict": signed(row.verdict),
        "time": "derived" if row.derived and not row.stopped else time,
        "instance": row.instance,
        "seed": row.seed if "seed" in report.varied else None,
        "task": row.task,
        "found": report_tables.found(row),
        "classes": row.classes,
        "build": duration(row.build_seconds) if has_a_build else None,
        "solve": duration(row.solve_seconds) if has_a_build else None,
        "vs CP-SAT": report_tables.ratio(row.speed) if is_timed and row.speed else None,
        "held against": report_tables.witnesses(row),
        "model": report_tables.model_of(row) if row.label == row.solver else None,
    }


def _table(records: list[dict[str, Cell]], title: str = "") -> Table:
    """A column that is empty throughout is left out."""
    headers = [key for key in records[0] if any(each[key] not in (None, "") for each in records)]
    rows = [[record[header] for header in headers] for record in records]
    return Table(headers, rows, right=NUMBERS, title=title)
