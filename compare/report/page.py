"""The report page of `compare` and `validate`, and what a notebook displays.

In its long tables a name, its verdict and its time come first, since a phone has room for no more.
"""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from markupsafe import Markup

from ...models.wording import duration
from ...solvers.job import Task
from ..experiment.referees import REFEREES, UP_TO_SYMMETRY
from ..experiment.results import Comparison, Row, Verdict, worst, written_out
from . import runs, summary, verdicts
from .contests import Contest, contests_of
from .files import write_whole
from .machine import machine
from .tables import Cell, Styled, Table, in_blocks
from .templating import render

TABLE_WIDTH, NAME_WIDTH, PROBLEM_WIDTH = 100, 28, 200  # characters; the first fit a page of A4
SIGNS = {
    Verdict.AGREE: "✓",
    Verdict.DISAGREE: "✗",
    Verdict.INCONCLUSIVE: "?",
    Verdict.DECLINED: "–",
}
SHEET_COLUMNS = (
    *("submission", "verdict", "marks", "time", "task", "first wrong at", "agrees at"),
    *("declines", "out of time", "problem"),
)
RUN_COLUMNS = (
    *("solver", "n", "verdict", "time", "instance", "seed", "task", "found", "classes", "build"),
    *("solve", "vs CP-SAT", "held against", "model"),
)
NUMBERS = ("n", "seed", "time", "found", "classes", "build", "solve", "vs CP-SAT", "first wrong at")
OEIS = "OEIS is the On-Line Encyclopedia of Integer Sequences, which has the published counts."


@dataclass(frozen=True)
class Overview:
    """What the page shows of a contest, ahead of its single runs."""

    contest: Contest
    meaning: str
    times: list[Table]
    key: list[str]
    statistics: list[Table]
    charts: dict[str, Markup]  # by caption


@dataclass(frozen=True)
class Submission:
    name: str
    verdict: Styled
    refutations: list[verdicts.Refutation]
    conclusions: list[verdicts.Conclusion]
    notes: list[str]
    runs: Table | None
    explanations: dict[int, str]


def save_report(report: Comparison, path: Path) -> None:
    folder = _shared_folder(report)
    report = _with_names_in(folder, report)
    contests = contests_of(_with_a_known_task(report) if report.is_graded else report)
    graded = report.targets if report.is_graded else []
    rows = [] if graded else report.rows  # that have no submission's section to stand in
    page = render(
        "report.html",
        report=report,
        sign=SIGNS[report.verdict],
        folder=folder,
        conclusions=verdicts.conclusions(report),
        fastest=summary.who_is_fastest(report, contests),
        sheet=_grading_sheet(report) if graded else None,
        submissions=[_submission(report, target) for target in graded],
        some_are_left_out=sum(len(contest.rows) for contest in contests) < len(report.rows),
        overviews=[_overview(contest, contests) for contest in contests],
        changes=runs.baseline_table(report),
        changes_in_words=runs.baseline_tally(report),
        refutations=verdicts.refutations(report, rows),
        runs=[] if graded else [_runs_table(report, each.rows, each.title) for each in contests],
        explanations=_explanations(rows),
        key=_key_to_the_runs(report),
        remarks=[*verdicts.remarks(rows), *_notes(report, None)],
        machine=machine({row.solver for row in report.rows}),
    )
    write_whole(path, page.encode())


def report_fragment(report: Comparison) -> str:
    contests = [] if report.is_graded else contests_of(report)
    times = list(map(summary.times_table, contests))
    return render(
        "fragment.html",
        sign=SIGNS[report.verdict],
        headline=verdicts.headline(report),
        tables=[_grading_sheet(report)] if report.is_graded else times,
        remarks=[summary.legend(contests, times), *verdicts.remarks(report.rows), *report.notes],
        refutations=verdicts.refutations(report, report.rows),
    )


def _overview(contest: Contest, contests: list[Contest]) -> Overview:
    from .chart import inline_charts  # with Matplotlib, which a notebook's tables need not load

    report, times = contest.report, summary.times_table(contest)
    statistics = summary.statistics_table(contest) if report.is_an_experiment else None
    return Overview(
        contest,
        _meaning(report, contest.referee.task),
        in_blocks(times, TABLE_WIDTH, NAME_WIDTH),
        [summary.legend([contest], [times], in_full=True), *_sources(contest.rows)],
        in_blocks(statistics, TABLE_WIDTH, NAME_WIDTH) if statistics else [],
        inline_charts(contest, contests),
    )


def _notes(report: Comparison, target: str | None) -> list[str]:
    """Those of one submission's section; or for None, those that have no section."""
    sections = report.targets if report.is_graded else []
    notes = [note for note in report.noted if not note.is_in_a_row]
    own = [note for note in notes if target == (note.target if note.target in sections else None)]
    return list(dict.fromkeys(note.text for note in own))


def _explanations(rows: list[Row]) -> dict[int, str]:
    return {row.n: written_out(row.explanation) for row in rows if row.explanation}


def _signed(verdict: Verdict) -> Styled:
    text = f"{SIGNS[verdict]}\N{NO-BREAK SPACE}{verdict}"
    return Styled(text, runs.STYLES.get(verdict, "muted"))


# Several submissions


def _shared_folder(report: Comparison) -> str:
    """With its last separator. A command has none."""
    if not report.is_graded or any("{n}" in name or "{file}" in name for name in report.targets):
        return ""
    # The names are taken as they were typed, which `commonpath` would not do.
    folder = os.path.commonprefix(report.targets).rpartition(os.sep)[0]  # noqa: RUF071
    return folder and folder + os.sep


def _with_names_in(folder: str, report: Comparison) -> Comparison:
    """Each target gets its name within the folder. Messages stay as the terminal has them."""
    names = {target: target.removeprefix(folder) for target in report.targets}
    rows = [
        replace(row, solver=name, label=name) if (name := names.get(row.label)) else row
        for row in report.rows
    ]
    noted = [replace(note, target=note.target and names.get(note.target)) for note in report.noted]
    return replace(report, targets=list(names.values()), rows=rows, noted=noted)


def _with_a_known_task(report: Comparison) -> Comparison:
    """Without the submissions that gave no answer at all, unless a limit was what stopped them."""
    judged = (Verdict.AGREE, Verdict.DISAGREE)
    telling = [row for row in report.rows if row.verdict in judged or row.outcome.status.is_a_limit]
    kept = {row.solver for row in telling}
    return replace(report, rows=[row for row in report.rows if row.solver in kept])


def _grading_sheet(report: Comparison) -> Table:
    lines = []
    for target in report.targets:
        rows, grade = report.rows_of(target), runs.grade(report, target, width=PROBLEM_WIDTH)
        total = sum(row.solve_seconds or 0 for row in rows)
        grade["submission"], grade["first wrong at"] = target, grade["first_failing_n"]
        grade["verdict"] = _signed(worst(rows))
        grade["time"] = runs.why_untimed(rows) or duration(total or None)
        lines.append(grade)
    return Table.of(lines, SHEET_COLUMNS, right=NUMBERS).without_empty_columns()


def _submission(report: Comparison, target: str) -> Submission:
    rows = report.rows_of(target)
    has_run = any(row.solve_seconds is not None for row in rows)
    return Submission(
        name=target,
        verdict=_signed(worst(rows)),
        refutations=verdicts.refutations(report, rows),
        conclusions=verdicts.conclusions_on(report, target),
        notes=_notes(report, target),
        runs=_runs_table(report, rows) if has_run else None,
        explanations=_explanations(rows),
    )


# Every run


def _runs_table(report: Comparison, rows: list[Row], title: str = "") -> Table:
    """Without a title, the rows are all of one submission."""
    headers = [name for name in RUN_COLUMNS if title or name not in ("solver", "task")]
    lines = [_run(report, row) for row in rows]
    return Table.of(lines, headers, right=NUMBERS, title=title).without_empty_columns()


def _run(report: Comparison, row: Row) -> dict[str, Cell]:
    cells = runs.cells_of(row)
    is_timed = row.solve_seconds is not None and not (row.stopped or row.derived)
    has_a_build = is_timed and row.build_seconds is not None
    return cells | {
        "solver": row.label,
        "verdict": _signed(row.verdict),
        "time": runs.timed(row, row.seconds if is_timed else None),
        "seed": row.seed if "seed" in report.varied else None,
        "build": cells["build"] if has_a_build else None,
        "solve": duration(row.solve_seconds) if has_a_build else None,
        "held against": cells["reference"],
        "model": cells["model"] if row.label == row.solver else None,  # or its label names it
    }


def _key_to_the_runs(report: Comparison) -> dict[str, str]:
    """Only the terms that occur are explained."""
    rows = report.rows
    key = {f"task {row.task}": _meaning(report, row.task) for row in rows}
    key["time"] = "It is the time to build the model, if there is one, and to solve it."
    if any(row.compiled for row in rows):
        key["build"] = "For a program it is the time to compile it, which does not count."
    if any(row.spread_seconds for row in rows):
        key["±"] = "A short run is repeated. This is half the range of its times."
    if any(row.speed for row in rows):
        key["vs CP-SAT"] = "It is CP-SAT's time divided by this run's, so above 1× is faster."
    said = ["It names what the answer was checked against.", *_sources(rows)]
    return key | {"held against": " ".join(said)}


def _meaning(report: Comparison, task: Task) -> str:
    if report.up_to_symmetry and task in UP_TO_SYMMETRY:
        return "Every board must be valid, and each solution must be there, or an image of it."
    return REFEREES[task].meaning


def _sources(rows: list[Row]) -> list[str]:
    return [OEIS] if any(row.published_count is not None for row in rows) else []
