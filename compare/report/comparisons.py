"""What is printed for `compare` and `validate`."""

from textwrap import indent

from ..experiment.results import Comparison, Row, written_out
from . import experiments, report_tables, summary
from .cells import STYLES
from .content import Content, drawn
from .grading import grading_table
from .sections import Section, sections_of
from .tables import Styled, Table, as_one_message


def row_by_row(report: Comparison, as_data: bool, details: bool) -> Content:
    if len(report.targets) > 1:
        table = grading_table(report, as_data)
    elif as_data:
        table = report_tables.data_table(report, details)
    else:
        table = report_tables.rows_table(report)
    closing = [*report_tables.derivation(report), *report_tables.remarks(report.rows)]
    closing += experiments.scores_in_words(report)
    closing += [*experiments.baseline_tally(report), _verdict(report)]
    return Content([table], [*_explanations(report), *_failures(report)], closing)


def times_table(section: Section, report: Comparison) -> Table:
    if section.has_instances:
        return experiments.instance_table(section, report)
    return summary.summary_table(section)


def at_a_glance(report: Comparison) -> Content:
    sections = sections_of(report)
    times = [times_table(section, report) for section in sections]
    more = list(map(experiments.statistics_table, sections)) if report.shows_stats else []
    more.append(experiments.baseline_table(report))
    closing = [*report_tables.remarks(report.rows), *filter(None, map(summary.lesson, sections))]
    closing += [*experiments.scoring(report), *experiments.baseline_tally(report), _verdict(report)]
    tables, legend = [*times, *filter(None, more)], summary.legend(sections, times)
    return Content(tables, _failures(report), closing, legend, compact=True)


def _verdict(report: Comparison) -> Styled:
    said = as_one_message(f"verdict: {report_tables.headline(report)}")
    return Styled(said, STYLES[report.verdict])


def _explanations(report: Comparison) -> list[str]:
    explained = [row for row in report.rows if row.explanation]
    return [
        f"{as_one_message(row.solver)}, n = {row.n}:\n{written_out(row.explanation or [])}"
        for row in explained
    ]


def _failures(report: Comparison) -> list[str]:
    return list(map(_failure, report_tables.alike_failures(report)))


def _failure(rows: list[Row]) -> str:
    example = rows[0].counterexample
    assert example is not None
    lines = [
        as_one_message(f"{report_tables.who_is_wrong(rows)}: {example.message}"),
        *drawn(example.board, example.drawing),
    ]
    if example.pattern:
        lines.append(as_one_message(f"pattern: {example.pattern}"))
    if example.output:
        lines += ["output:", indent(example.output, "  | ", lambda _: True)]
    return "\n".join([*lines, as_one_message(f"repeat: {example.command}")])
