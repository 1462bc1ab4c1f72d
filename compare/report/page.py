"""The report page of `compare` and `validate`, and what a notebook displays."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from os import PathLike

from markupsafe import Markup

from ..experiment.results import Check, Comparison, Row, written_out
from . import experiments, report_keys, report_tables, sheets, summary, verdicts
from .comparisons import times_table
from .files import checked_path, write_whole
from .machine import machine
from .sections import Section, sections_of
from .tables import Table, in_blocks
from .templating import render

TABLE_WIDTH, NAME_WIDTH = 100, 28  # characters; the first fit a page of A4


@dataclass(frozen=True)
class Overview:
    """What the page shows of one puzzle and task, ahead of its single runs."""

    section: Section
    meaning: str
    times: list[Table]
    key: list[str]
    statistics: list[Table]
    plots: dict[str, Markup]  # by caption


def save_report(report: Comparison, file: str | PathLike[str]) -> None:
    from .plots import plotter

    path, (folder, report) = checked_path(file, [".html"]), sheets.without_the_folder(report)
    is_graded = len(report.targets) > 1
    sections = sections_of(sheets.with_a_known_task(report) if is_graded else report)
    with warnings.catch_warnings(action="ignore"):  # of glyphs that only the browser will have
        plots_of = plotter(report, sections)
        overviews = [_overview(report, section, plots_of) for section in sections]
    unsaid = sheets.unsaid_notes(report)
    submissions = sheets.submissions(report, folder, unsaid) if is_graded else []
    placed = {note for submission in submissions for note in submission.notes}
    notes = [note for note in unsaid if note not in placed]
    page = render(
        "report.html",
        report=report,
        sign=sheets.SIGNS[report.verdict],
        folder=folder,
        verdict=verdicts.in_words(report),
        fastest=[*filter(None, map(summary.lesson, sections)), *experiments.scoring(report)],
        sheet=sheets.grading_sheet(report) if is_graded else None,
        submissions=submissions,
        some_are_left_out=sum(len(section.rows) for section in sections) < len(report.rows),
        overviews=overviews,
        changes=experiments.baseline_table(report),
        changes_in_words=experiments.baseline_tally(report),
        failures=[] if is_graded else verdicts.failures(report),
        runs=[] if is_graded else [sheets.runs_table(report, s.rows, s.title) for s in sections],
        key=report_keys.of_the_runs(report),
        remarks=[*([] if is_graded else report_tables.remarks(report.rows)), *notes],
        machine=machine(),
        explained=_explained,
    )
    write_whole(path, page.encode())


def _overview(
    report: Comparison, section: Section, plots_of: Callable[[Section], dict[str, Markup]]
) -> Overview:
    times = times_table(section, report)
    if report.targets:  # a program's unconfirmed claim of none would read as a fact
        times = replace(times, rows=[row for row in times.rows if row[0] != summary.FOUND])
    statistics = experiments.statistics_table(section) if report.is_an_experiment else None
    return Overview(
        section,
        report_keys.meaning_of(section.task, report),
        in_blocks(times, TABLE_WIDTH, NAME_WIDTH),
        report_keys.of_a_summary(section, times),
        in_blocks(statistics, TABLE_WIDTH, NAME_WIDTH) if statistics else [],
        plots_of(section),
    )


def _explained(rows: list[Row]) -> dict[int, str]:
    return {row.n: written_out(row.explanation) for row in rows if row.explanation}


def report_fragment(report: Comparison) -> str:
    if len(report.targets) > 1:
        tables = [sheets.grading_sheet(report)]
    else:
        tables = [times_table(section, report) for section in sections_of(report)]
    return render(
        "fragment.html",
        report=report,
        sign=sheets.SIGNS[report.verdict],
        headline=report_tables.headline(report),
        remarks=[*report_tables.remarks(report.rows), *report.notes],
        tables=tables,
        legend=summary.legend(sections_of(report), tables) if len(report.targets) <= 1 else "",
        failures=verdicts.failures(report),
    )


def checked_fragment(checked: Check) -> str:
    return render("checked.html", checked=checked)
